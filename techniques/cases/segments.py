"""Lines that the shading cuts into segments, each with a rule of its own."""

from collections.abc import Iterable

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.cases.case_words import case_by_case
from stepsolver.techniques.cases.phrases import as_many_as_fit
from stepsolver.techniques.cases.stretches import SegmentedLine, Stretch
from stepsolver.words.phrases import counted, listed, options

SEGMENTS = Technique(
    "segment-cases",
    "Possible segments",
    3.6,
    "The shading cuts this line into segments, and each must obey the rule by itself. List the segments that a cell "
    "could lie in. What none of them allows is impossible, which often shows where a segment must end.",
)

_MOST_LISTED = 3
_MOST_ARGUED = 2


class SegmentsThrough(Watcher):
    """The segments that can cover one cell of a line.

    One of them is real, so the cell keeps only what they allow; so do other cells, where all of them agree.
    """

    technique = SEGMENTS

    def __init__(self, line: SegmentedLine, position: int) -> None:
        self.line, self.board, self.position = line, line.board, position
        self.cells, self.clues = line.cells, line.clues

    def narrow(self, masks: Masks) -> Cuts | None:
        gone = self.line.removals(masks, 1 << self.position)[self.position]
        return None if gone is None else self.line.unpack(gone)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        line, board = self.line, self.board
        name = board.names[line.cells[self.position]]
        opening = f"On {line.rule.source.name}, {line.rule.says.rstrip('.')}."
        fitting = line.through(masks, self.position)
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
        return Reason(text, Marks(cells=sole[0].cells if len(sole) == 1 else ()))

    def _named(self, stretches: list[Stretch]) -> str:
        names, words = self.board.names, []
        shades = [f" ({self.board.shade_word(stretch.shaded)})" for stretch in stretches]
        shared = shades[0] if len(set(shades)) == 1 else ""
        for stretch, shade in zip(stretches[:_MOST_LISTED], shades, strict=False):
            cells = stretch.cells
            span = f"{names[cells[0]]} alone" if len(cells) == 1 else f"{names[cells[0]]} to {names[cells[-1]]}"
            words.append(span if shared else span + shade)
        return listed([*words, *(["a longer one"] if len(stretches) > len(words) else [])], "or") + shared


class AllSegments(Watcher):
    """The same for every cell of a line in one pass. A step is about one cell's segments."""

    technique = SEGMENTS

    def __init__(self, line: SegmentedLine) -> None:
        self.line, self.cells, self.clues = line, line.cells, line.clues
        filled = any(stretch.primitives for stretch in line.stretches)
        self.reads = "both" if filled else "shades"
        self.cost = 3 * len(line.cells) + (80 if filled else 5)
        self._everywhere = (1 << len(line.cells)) - 1

    def narrow(self, masks: Masks) -> Cuts | None:
        packed = 0
        for gone in self.line.removals(masks, self._everywhere).values():
            if gone is None:
                return None
            packed |= gone
        return self.line.unpack(packed)

    def _positions(self, masks: Masks, wanted: Cuts | None) -> list[int]:
        """The positions whose segments alone prove `wanted`."""
        found = self.line.removals(masks, self._everywhere).items()
        if wanted is None:
            return [position for position, gone in found if gone is None]
        goal = self.line.pack(masks, wanted)
        return [position for position, gone in found if goal is not None and gone is not None and not goal & ~gone]

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        return bool(self._positions(masks, wanted))

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """A removal is told from the cell with the fewest segments."""
        goal = self.line.pack(masks, wanted) or 0
        found = self.line.removals(masks, self._everywhere)
        useful = [position for position, gone in found.items() if gone and gone & goal]
        for position in sorted(useful, key=lambda at: len(self.line.through(masks, at))):
            if part := goal & (found[position] or 0):
                goal ^= part
                yield self.line.unpack(part)

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        if positions := self._positions(masks, wanted):
            return SegmentsThrough(self.line, min(positions, key=lambda at: len(self.line.through(masks, at))))
        return self

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        watcher = self.focused(masks, wanted)
        assert watcher is not self, "each idea is about one cell"
        return watcher.explain(masks, wanted)
