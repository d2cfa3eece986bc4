"""Totals that need a change of shade along the border."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from stepsolver.engine.watcher import Watcher
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.techniques.totals.combinations import Combinations
from stepsolver.techniques.totals.cuts import known, loosened
from stepsolver.techniques.totals.equation import Equation, merged
from stepsolver.techniques.totals.houses import ClashingTotals
from stepsolver.words.phrases import listed

BORDER_CHANGES = Technique(
    "border-changes",
    "Totals that use up the border's changes",
    4.1,
    "In yin-yang the border changes shade at most twice. If totals keep each of two stretches of it from being all one "
    "shade, those stretches hold both changes, and each arc between them has one shade.",
)

_MOST_STRETCHES = 30


class _Test(NamedTuple):
    """A watcher of some totals, and the border cells from the first of theirs to the last."""

    watcher: Watcher
    equations: tuple[Equation, ...]
    start: int
    edges: int


class _Witness(NamedTuple):
    """A stretch of the border that cannot be all `shaded`: by a test or, without one, by its one cell's shade."""

    start: int
    edges: int
    shaded: bool
    test: _Test | None


class _Stretch(NamedTuple):
    edges: int
    start: int
    witnesses: tuple[_Witness, _Witness]


def hull(count: int, spans: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The start and the edges of the shortest stretch that covers these, on a border of `count` cells."""
    edges, start = min((max((other - start) % count + edges for other, edges in spans), start) for start, _ in spans)
    return start, edges


class Border:
    """Two stretches with no common edge that each hold both shades hold one change each, and leave none for the rest.

    Needs both shades connected.
    """

    def __init__(self, board: Board, totals: Sequence[Combinations], clashes: Sequence[ClashingTotals]) -> None:
        self._board, self._rim = board, board.rim
        watched: list[tuple[Watcher, tuple[Equation, ...]]] = [(total, (total.equation,)) for total in totals]
        watched += [(clash, (clash.equation, clash.other.equation)) for clash in clashes]
        self._tests = []
        for watcher, equations in watched:
            places = [[i for i, cell in enumerate(self._rim) if cell in e.tables] for e in equations]
            if all(len(some) > 1 for some in places) and all(equation.reads_shades for equation in equations):
                stretch = hull(len(self._rim), [(i, 0) for some in places for i in some])
                self._tests.append(_Test(watcher, equations, *stretch))

    def _cells(self, start: int, edges: int) -> list[int]:
        return [self._rim[(start + step) % len(self._rim)] for step in range(edges + 1)]

    def _breaks(self, test: _Test, masks: Masks, shaded: bool) -> bool:
        supposed = masks.copy()
        for cell in self._cells(test.start, test.edges):
            supposed[cell] &= self._board.shade_mask(shaded)
        return not all(supposed) or test.watcher.narrow(supposed) is None

    def _witnesses(self, grid: Grid, shaded: bool) -> list[_Witness]:
        other = [self._board.shade_of(grid.masks[cell]) == (not shaded) for cell in self._rim]
        found = [_Witness(place, 0, shaded, None) for place, is_other in enumerate(other) if is_other]
        for test in self._tests:
            grid.clock.spend(test.watcher.cost)
            covered = any((w.start - test.start) % len(self._rim) + w.edges <= test.edges for w in found)
            if not covered and self._breaks(test, grid.masks, shaded):
                found.append(_Witness(test.start, test.edges, shaded, test))
        return found

    def find(self, grid: Grid) -> Iterator[Deduction]:
        count, unshaded = len(self._rim), self._witnesses(grid, False)
        stretches = []
        for first in self._witnesses(grid, True):
            for second in unshaded:
                start, edges = hull(count, [first[:2], second[:2]])
                stretches.append(_Stretch(edges, start, (first, second)))
        stretches = sorted(stretches, key=lambda stretch: stretch[:2])[:_MOST_STRETCHES]
        for pair in sorted(combinations(stretches, 2), key=lambda pair: pair[0].edges + pair[1].edges):
            gaps = [(other.start - one.start) % count - one.edges for one, other in (pair, pair[::-1])]
            if min(gaps) >= 0 and any(witness.test for stretch in pair for witness in stretch.witnesses):
                arcs = [self._cells(one.start + one.edges, gap) for one, gap in zip(pair, gaps, strict=True)]
                if conclusions := _news(grid, arcs):
                    yield self._deduction(grid, pair, conclusions)
                    return

    def _deduction(self, grid: Grid, pair: Sequence[_Stretch], conclusions: tuple[Fact, ...]) -> Deduction:
        premises: list[Fact] = []
        witnesses = [witness for stretch in pair for witness in stretch.witnesses]
        for start, _, shaded, test in witnesses:
            premises += self._grounds(grid, test, shaded) if test else [Shade(self._rim[start], not shaded)]
        text = (
            f"Clockwise, {self._told(pair[0])}; and {self._told(pair[1])}. "
            "The border changes shade at most twice, so it does so once in each of those stretches and nowhere else."
        )
        clues = merged(*(witness.test.watcher.clues for witness in witnesses if witness.test))
        marks = Marks(areas=tuple(tuple(self._cells(stretch.start, stretch.edges)) for stretch in pair))
        return Deduction(BORDER_CHANGES, tuple(dict.fromkeys(premises)), conclusions, text, clues, marks)

    def _grounds(self, grid: Grid, test: _Test, shaded: bool) -> tuple[Fact, ...]:
        cells = test.watcher.cells
        return known(grid, loosened(grid, cells, lambda masks: self._breaks(test, masks, shaded)), cells)

    def _told(self, stretch: _Stretch) -> str:
        names, cells = self._board.names, self._cells(stretch.start, stretch.edges)
        causes = [e.total.source.name for w in stretch.witnesses if w.test for e in w.test.equations]
        shades = [f"the shade of {names[self._rim[w.start]]}" for w in stretch.witnesses if not w.test]
        given = listed(dict.fromkeys(causes + shades))
        return f"{names[cells[0]]} to {names[cells[-1]]} cannot be all one shade, given {given}"


def _news(grid: Grid, arcs: Sequence[Sequence[int]]) -> tuple[Fact, ...]:
    """That each arc has one shade and the two differ, as far as it is not known."""
    board, (first, second) = grid.board, arcs
    sides = dict.fromkeys(first, False) | dict.fromkeys(second, True)
    shades = {cell: board.shade_of(grid.masks[cell]) for cell in sides}
    anchor = next((cell for cell in sides if shades[cell] is not None), first[0])
    links = (Related(anchor, cell, side != sides[anchor]) for cell, side in sides.items() if shades[cell] is None)
    return tuple(link for link in links if link.other != anchor and not grid.knows(link))
