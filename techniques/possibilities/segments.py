"""Lines that the shading cuts into segments, each with a rule of its own."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks, Technique
from stepsolver.core.primitives import Segments
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import counted, listed, options
from techniques.possibilities.case_words import case_by_case
from techniques.possibilities.option import Fullest, Option
from techniques.possibilities.phrases import as_many_as_fit

SEGMENTS = Technique(
    "segment-cases",
    "Possible segments",
    3.6,
    "The shading cuts this line into segments, and each must obey the rule by itself. List the segments that a cell "
    "could lie in. What none of them allows is impossible, which often shows where a segment must end.",
)

_MOST_LISTED = 3
_MOST_ARGUED = 2


class _Stretch(NamedTuple):
    start: int
    length: int
    shaded: bool


class SegmentsThrough(Watcher):
    """The segments that can cover one cell of a line.

    One of them is real, so the cell keeps only what they allow; so do other cells, where all of them agree.
    """

    technique = SEGMENTS

    def __init__(self, line: "SegmentedLine", position: int) -> None:
        self.line, self.board, self.position = line, line.rules.board, position
        self.stretches = list(line.through(position))
        self.cells = tuple(dict.fromkeys(cell for stretch in self.stretches for cell, _ in line.needs(stretch)))
        self.cells = self.cells or (line.rule.cells[position],)
        self.clues = () if line.rule.source.clue is None else (line.rule.source.clue,)
        self.cost = 20 + min(len(self.stretches), 60) // 3

    def _fitting(self, masks: Masks) -> Iterator[_Stretch]:
        """The stretches that the shades allow, shortest first."""
        line, room = self.line, {}
        for shaded in (True, False):
            room[shaded] = line.room(masks, self.position, shaded)
        for stretch in self.stretches:
            back, ahead = room[stretch.shaded]
            behind = (self.position - stretch.start) % len(line.rule.cells)
            if behind < back and stretch.length - behind <= ahead:
                yield stretch

    def narrow(self, masks: Masks) -> Cuts | None:
        doubtful: list[tuple[int, int]] | None = None
        for stretch in self._fitting(masks):
            if (outcome := self.line.option(stretch).outcome(masks)) is not None:
                doubtful = doubtful or [(cell, masks[cell]) for cell, _ in self.line.needs(stretch)]
                doubtful = [(cell, left) for cell, cut in doubtful if (left := cut & ~outcome[cell])]
                if not doubtful:
                    return ()
        return None if doubtful is None else tuple(doubtful)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        line, board = self.line, self.board
        name = board.names[line.rule.cells[self.position]]
        opening = f"On {line.rule.source.name}, {line.rule.says.rstrip('.')}."
        fitting = [stretch for stretch in self._fitting(masks) if line.option(stretch).fits(masks)]
        alive = [stretch for stretch in fitting if line.option(stretch).outcome(masks)]
        doubtful = [stretch for stretch in fitting if not wanted or line.option(stretch).would_keep(masks, wanted)]
        if not fitting:
            return Reason(f"{opening} The shades around {name} leave it no run of a length that could obey this.")
        among = fitting if len(fitting) <= _MOST_LISTED or not alive else alive
        if wanted and (len(among) > _MOST_LISTED or (among is alive and len(doubtful) <= _MOST_LISTED)):
            among = doubtful
            supposed = listed((f"{options(board, cut)} in {board.names[cell]}" for cell, cut in wanted[:3]), "or")
            needed = f"would have to be {self._named(among)}" if among else "would have no length that could obey this"
            claim = f"With {supposed}, the run through {name} {needed}."
        elif among is fitting:
            counted_only = 1 < len(doubtful) == len(fitting) <= _MOST_ARGUED
            runs = counted(len(among), "possible run") if counted_only else f"only {self._named(among)}"
            claim = f"Through {name}, the shades leave {runs}."
        else:
            claim = f"The run through {name} can be filled only as {self._named(among)}."
        claims = [
            (self._named([stretch]), line.option(stretch), wanted if stretch in alive else None)
            for stretch in sorted(among, key=alive.__contains__)
            if stretch in doubtful
        ]
        supposing = "if it is" if len(among) > 1 else ""
        sentences = case_by_case(masks, supposing, claims, [line.rule.source.name], stated=True)
        on_run = (sentence.replace("the line", "the run") for sentence in sentences)
        text = as_many_as_fit(f"{opening} {claim}", on_run, "The rest is checked in the same way.")
        sole = alive or fitting
        return Reason(text, Marks(cells=line.cells_of(sole[0]) if len(sole) == 1 else ()))

    def _named(self, stretches: list[_Stretch]) -> str:
        names, words = self.board.names, []
        shades = [f" ({self.board.shade_word(stretch.shaded)})" for stretch in stretches]
        shared = shades[0] if len(set(shades)) == 1 else ""
        for stretch, shade in zip(stretches[:_MOST_LISTED], shades, strict=False):
            cells = self.line.cells_of(stretch)
            span = f"{names[cells[0]]} alone" if len(cells) == 1 else f"{names[cells[0]]} to {names[cells[-1]]}"
            words.append(span if shared else span + shade)
        return listed([*words, *(["a longer one"] if len(stretches) > len(words) else [])], "or") + shared


class SegmentedLine:
    """A line's possible segments, shared by the watchers of its cells."""

    def __init__(self, rules: Rules, rule: Segments, fullest: Fullest) -> None:
        self.rules, self.rule, self._fullest = rules, rule, fullest
        self._options: dict[_Stretch, Option] = {}
        count = len(rule.cells)
        spans = [(start, length) for length in range(1, count) for start in range(count)]
        spans = [(start, length) for start, length in [*spans, (0, count)] if rule.closed or start + length <= count]
        stretches = (_Stretch(start, length, shaded) for start, length in spans for shaded in (True, False))
        self._stretches = [s for s in stretches if rule.piece(self.cells_of(s), s.shaded) is not None]

    def watchers(self) -> list[Watcher]:
        return [SegmentsThrough(self, position) for position in range(len(self.rule.cells))]

    def through(self, position: int) -> Iterable[_Stretch]:
        return (s for s in self._stretches if (position - s.start) % len(self.rule.cells) < s.length)

    def cells_of(self, stretch: _Stretch) -> tuple[int, ...]:
        return (self.rule.cells * 2)[stretch.start : stretch.start + stretch.length]

    def needs(self, stretch: _Stretch) -> list[tuple[int, int]]:
        """The stretch in its shade, and the cells just beyond it in the other."""
        board, cells, count = self.rules.board, self.rule.cells, len(self.rule.cells)
        beyond = [stretch.start - 1, stretch.start + stretch.length] if stretch.length < count else []
        ends = dict.fromkeys(cells[i % count] for i in beyond if self.rule.closed or 0 <= i < count)
        inside = [(cell, board.shade_mask(stretch.shaded)) for cell in self.cells_of(stretch)]
        return inside + [(cell, board.shade_mask(not stretch.shaded)) for cell in ends]

    def room(self, masks: Masks, position: int, shaded: bool) -> tuple[int, int]:
        """How many cells in a row, from this one backwards and forwards, can have this shade."""
        cells, shade, reach = self.rule.cells, self.rules.board.shade_mask(shaded), []
        for direction in (-1, 1):
            length = 0
            while length < len(cells) and masks[cells[(position + direction * length) % len(cells)]] & shade:
                length += 1
            reach.append(length)
        return reach[0], reach[1]

    def option(self, stretch: _Stretch) -> Option:
        if stretch not in self._options:
            primitives = self.rule.piece(self.cells_of(stretch), stretch.shaded) or ()
            self._options[stretch] = Option(self.needs(stretch), primitives, self._fullest)
        return self._options[stretch]
