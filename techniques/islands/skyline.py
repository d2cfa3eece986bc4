"""Clues that count the islands seen along a line."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from operator import and_, itemgetter

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut, plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.primitives import Skyline
from stepsolver.model.quantities import IslandHeight
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands import skyline_words as words
from stepsolver.techniques.islands.visibility import WATER, View, from_lowest, plainest, supported

RUNS = Technique(
    "island-runs",
    "Runs and islands",
    2.0,
    "Every island that an outside clue sees needs its own run of island cells on the line, with water between. "
    "An island that is met twice counts once. So a clue of k needs k runs and at least 2k-1 cells.",
)
HEIGHT_BOUNDS = Technique(
    "height-bounds",
    "Height bounds",
    3.0,
    "Compare what is known of the heights along a clue's line, to count the fewest and the most islands that could "
    "be seen. A shade or a height that would make the count wrong is ruled out. Nothing is seen behind the "
    "largest digit, and a clue of 1 allows no island taller than the first.",
    ("tallest-blocks", "one-island-seen"),
)
STAIRCASE = Technique(
    "staircase",
    "Staircase",
    3.6,
    "The islands that a clue sees rise one after another, so an early one must leave room for taller ones behind "
    "it. That caps its height.",
)
JUST_ENOUGH = Technique(
    "just-enough-runs",
    "Just enough runs",
    4.2,
    "When a line has no island to spare for its clue, its runs must all be different islands. A cell that would "
    "join two of them, anywhere in the grid, is water.",
)


Suppose = Callable[[View], list[View]]
Bridge = tuple[int, int, int]
"""Two positions on a line, and the cells that would join their groups."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    if lines := [LineOfSight(rules, clue) for clue in rules.all(Skyline)]:
        yield from (IslandRuns(lines), *lines, SharedIslands(lines))


class LineOfSight(Propagator):
    """The heights along a row or column must let the clue's number of islands rise above all before them.

    An island is at least as high as its cell on the line, so the tallest is at least as high as any digit that the
    line cannot put in water.
    """

    technique = HEIGHT_BOUNDS
    cost = 22

    def __init__(self, rules: Rules, clue: Skyline) -> None:
        board, variables = rules.board, {height.cell: height.variable for height in rules.added(IslandHeight)}
        self.board, self.clue, self.clues, self.every = board, clue, cited(clue), board.unshaded << 1
        self.heights = tuple(variables[cell] for cell in clue.cells)
        self.variables, self.apart = clue.cells + self.heights, tuple(range(board.size))
        self.cells_in, self._heights_in = itemgetter(*clue.cells), itemgetter(*self.heights)
        self._options = Memo[int, int](lambda mask: from_lowest(mask) << 1 & self.every | (mask > board.unshaded))
        self.barred = Memo(self._barred, 4000)

    def view(self, grid: Grid, firsts: tuple[int, ...]) -> View:
        masks = self.cells_in(grid.masks)
        options = tuple(map(and_, map(self._options.__getitem__, masks), self._heights_in(grid.masks)))
        return View(options, firsts, 1 << (self.board.unshaded & ~(union(masks) >> self.board.size)).bit_length())

    def allows(self, view: View) -> bool:
        return bool(supported(view, self.clue.low, self.clue.high)[0])

    def infer(self, grid: Grid) -> Iterator[Inference]:
        view = self.view(grid, self.apart)
        for options, removals in self.barred[view].items():
            yield Inference(removals, partial(self.reason, grid, view, options))

    def _barred(self, view: View) -> dict[int, Removals]:
        """Each set of options that some positions cannot have, with the removals that say so."""
        support, found = supported(view, self.clue.low, self.clue.high), defaultdict[int, Removals](tuple)
        if not support[0]:
            return {0: BROKEN} if all(view.options) else {}
        for cell, height, options, left in zip(self.clue.cells, self.heights, view.options, support, strict=True):
            over = self.every >> left.bit_length() << left.bit_length()
            if options & ~left & WATER:
                found[WATER] += ((cell, self.board.shaded),)
            if options & over:
                found[over] += ((cell, over >> 1), (height, over)) if left > WATER else ((cell, over >> 1),)
            if options & (under := self.every & ~(from_lowest(left & self.every) | over)):
                found[under] += ((height, under),)
        return found

    def reason(self, grid: Grid, view: View, options: int, wanted: Removals) -> Reason:
        """Why no position that `wanted` speaks of has these options."""
        positions = sorted({self.variables.index(variable) % self.board.size for variable, _ in wanted})

        def suppose(view: View) -> list[View]:
            return [view.given(position, view.options[position] & options) for position in positions] or [view]

        opening = partial(words.supposing, self.board, [self.clue.cells[position] for position in positions], options)
        if options in (0, WATER, self.every):
            technique = None
        else:
            technique = STAIRCASE if options >> self.board.size and self.clue.low > 1 else HEIGHT_BOUNDS
        return self.miscount(grid, view, suppose, opening, technique)

    def miscount(
        self, grid: Grid, view: View, suppose: Suppose, opening: Callable[[], str], name: Technique | None
    ) -> Reason:
        """Each of the views supposed shows the wrong number of islands."""
        view = plainest(view, self.every, lambda looser: not any(map(self.allows, suppose(looser))))
        by_runs = view.least == WATER and {options & self.every for options in view.options} <= {0, self.every}

        def wording() -> Wording:
            told = words.miscount(grid, self.clue, view, opening(), suppose(view))
            return told._replace(technique=name or (RUNS if by_runs else HEIGHT_BOUNDS))

        return Reason(wording, tuple(self._premises(grid, view)), clues=self.clues)

    def _premises(self, grid: Grid, view: View) -> Iterator[tuple[int, int]]:
        """What gives a view. A cell's own candidates are cited before its height."""
        cells, size = self.clue.cells, self.board.size
        for cell, height, options, first in zip(cells, self.heights, view.options, view.firsts, strict=True):
            gone = (self.every | WATER) ^ options
            by_cell = gone & ~self._options[grid.masks[cell]]
            yield cell, (1 << by_cell.bit_length()) - 1 >> 1 | self.board.shaded * (by_cell & WATER)
            yield cell, view.least >> 1 << size
            yield height, gone ^ by_cell
            if cells[first] != cell:
                yield from joining(grid, cell, cells[first])


def joining(grid: Grid, cell: int, other: int) -> Removals:
    """The land that a cell, if it were land, would be joined by to another."""
    plane = plane_of(grid.board)
    return plane.paint(bitset(plane.route(1 << cell, 1 << other, grid.shades[0])[1:]), False)


class SharedIslands(Propagator):
    """An island that a line meets again is not seen again. So a cell is water if the line needs it to part two."""

    technique = HEIGHT_BOUNDS
    cost = 23

    def __init__(self, lines: list[LineOfSight]) -> None:
        self.easier = tuple(lines) if self.used == "both" else ()
        self.variables = tuple(sorted({*lines[0].board.cells, *(height for line in lines for height in line.heights)}))
        self.clues, self._plane = cited(*(line.clue for line in lines)), plane_of(lines[0].board)
        self.meetings = lru_cache(maxsize=2000)(lambda *shades: [self._meet(line, *shades) for line in lines])

    def _meet(self, line: LineOfSight, land: int, water: int) -> tuple[LineOfSight, tuple[int, ...], list[Bridge]]:
        """The line, its view's `firsts`, and the bridges between its groups."""
        cells, firsts, shores = line.clue.cells, list(line.apart), dict[int, int]()
        for first, cell in enumerate(cells):
            if land >> cell & 1 and not any(shore >> cell & 1 for shore in shores.values()):
                group = self._plane.flood(1 << cell, land)
                shores[first], parted = self._plane.grow(group) & ~water, False
                for position in range(first, len(cells)):
                    if parted and shores[first] >> cells[position] & 1:
                        firsts[position] = min(firsts[position], first)
                    parted = parted or not group >> cells[position] & 1
        pairs = combinations(shores, 2) if line.clue.low > 1 else ()
        return line, tuple(firsts), [(a, b, shores[a] & shores[b]) for a, b in pairs if shores[a] & shores[b]]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for line, firsts, bridges in self.meetings(*grid.shades):
            if (again := firsts != line.apart) or bridges:
                view = line.view(grid, firsts)
                for options, removals in line.barred[view].items() if again else ():
                    yield Inference(removals, partial(line.reason, grid, view, options))
                for first, second, cells in bridges:
                    if not line.allows(view.joining(second, first)) and line.allows(view):
                        reason = partial(self._parting, line, grid, view, first, second)
                        yield Inference(self._plane.paint(cells, True), reason)

    def _parting(self, line: LineOfSight, grid: Grid, view: View, first: int, second: int, wanted: Removals) -> Reason:
        ends = line.clue.cells[first], line.clue.cells[second]
        opening = partial(words.joining, line.board, cells_cut(wanted), *ends)
        reason = line.miscount(grid, view, lambda view: [view.joining(second, first)], opening, JUST_ENOUGH)
        land = (premise for cell, _ in wanted for end in ends for premise in joining(grid, cell, end))
        return reason._replace(premises=(*(reason.premises or ()), *land))


class IslandRuns(SharedIslands):
    """Each island seen needs a run of land of its own on the line. This form reads and concludes only shades."""

    technique = RUNS
    wakes_on = "shades"
    used = "ladder"

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for line, firsts, _ in self.meetings(*grid.shades):
            masks, land = line.cells_in(grid.masks), grid.board.unshaded
            view = View(tuple(line.every * bool(mask & land) | (mask > land) for mask in masks), firsts)
            for options, removals in line.barred[view].items():
                if options in (0, WATER, line.every):
                    yield Inference(removals, partial(line.reason, grid, view, options))
