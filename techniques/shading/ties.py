"""Cells that the clues make alike or opposite, whatever their digits."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links, Primitive, Segments
from stepsolver.model.relations import Relations
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.classes import said, traces_of
from stepsolver.techniques.shading.laws import cited
from stepsolver.techniques.shading.related_shade import RELATED_SHADE
from stepsolver.words.phrases import listed

LINE_END = Technique(
    "line-end",
    "End of a segmented line",
    1.6,
    "On some lines a run of one shade cannot be a single cell. The cell at the end of such a line has only one "
    "neighbour on it, so the two share a shade.",
)


class StatedTies:
    """Unlike the grid's relations these are known from the start, so a watcher may rely on them."""

    def __init__(self, rules: Rules) -> None:
        self.board, self.relations = rules.board, Relations()
        self._ends = {line: ends for line in rules.all(Segments) if (ends := _end_ties(line))}
        self._stated_by: dict[Related, Primitive] = {}
        for link in rules.all(Links):
            if link.relation in ("alike", "opposite"):
                self._add(link, (Related(a, b, link.relation == "opposite") for a, b in pairwise(link.cells)))
        for line, ends in self._ends.items():
            self._add(line, ends)

    def _add(self, rule: Primitive, ties: Iterable[Related]) -> None:
        for tie in ties:
            if self.relations.opposite(tie.cell, tie.other) is None:
                self.relations.add(tie)
                self._stated_by[tie] = rule

    def among(self, cells: Iterable[int]) -> list[Related]:
        """A tie from each of the cells to the last related one before it."""
        ties, last = [], dict[int, int]()
        for cell in cells:
            root = self.relations.find(cell)[0]
            if root in last:
                ties.append(Related(last[root], cell, bool(self.relations.opposite(last[root], cell))))
            last[root] = cell
        return ties

    def _rules(self, ties: Iterable[Related]) -> list[Primitive]:
        return [self._stated_by[link] for tie in ties for link in self.relations.chain(tie.cell, tie.other)]

    def clues(self, ties: Iterable[Related]) -> tuple[int, ...]:
        return cited(*self._rules(ties))

    def told(self, ties: list[Related]) -> str:
        """As in "By the white dot between r1c1 and r1c2, r1c1 and r1c2 are alike."."""
        sources = list(dict.fromkeys(rule.source for rule in self._rules(ties)))
        names = [sources[0].name] if len(sources) == 1 else [f"their {source.noun}s" for source in sources]
        return f"By {listed(dict.fromkeys(names))}, {said(self.board, ties)}."

    def watchers(self) -> list[Watcher]:
        return [StatedTie(self, tie) for tie in self._stated_by]

    def finders(self) -> Iterator[Finder]:
        if self._ends:
            yield Finder(LINE_END, self._line_ends)

    def _line_ends(self, grid: Grid) -> Iterator[Deduction]:
        for line, ends in self._ends.items():
            if news := tuple(tie for tie in ends if not grid.knows(tie)):
                text = (
                    f"On {line.source.name}, {line.says.rstrip('.')}. No run can be an end cell alone, so each end of "
                    "the line matches the next cell."
                )
                yield Deduction(LINE_END, (), news, text, cited(line), Marks(traces=traces_of(news)))


class StatedTie(Watcher):
    """One cell's shade gives that of a cell tied to it."""

    technique = RELATED_SHADE
    reads = "shades"
    cost = 2

    def __init__(self, stated: StatedTies, tie: Related) -> None:
        self.stated, self.board, self.tie = stated, stated.board, tie
        self.cells, self.clues = (tie.cell, tie.other), stated.clues([tie])

    def narrow(self, masks: Masks) -> Cuts | None:
        for cell, other in (self.cells, self.cells[::-1]):
            if (shade := self.board.shade_of(masks[cell])) is not None:
                gone = masks[other] & self.board.shade_mask(shade == self.tie.opposite)
                return None if gone == masks[other] else ((other, gone),) if gone else ()
        return ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        known = [Shade(cell, shade) for cell in self.cells if (shade := self.board.shade_of(masks[cell])) is not None]
        text = f"{self.stated.told([self.tie])} {'' if wanted else 'But '}{said(self.board, known)}."
        return Reason(text, Marks(traces=traces_of([self.tie])))


def _end_ties(line: Segments) -> list[Related]:
    """Both ends of a line with their neighbours, if neither end can be a segment by itself."""
    cells = line.cells
    lone = (line.piece((end,), shaded) for end in (cells[0], cells[-1]) for shaded in (True, False))
    if line.closed or len(cells) < 2 or any(piece is not None for piece in lone):
        return []
    return [Related(cell, other, False) for cell, other in dict.fromkeys((cells[:2], cells[-2:]))]
