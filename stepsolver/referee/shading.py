"""Clauses for the shading rules. Connectivity is enforced by cuts, added whenever a model falls apart."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, combinations

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board
from stepsolver.model.primitives import NoTouch, PerDigit, PerHouse, Shape
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic

PATIENCE = 60
"""How many models cuts may reject before `anchor` takes over."""
_MOST_PAIRED = 100
"""The most literals of which "at most one" is stated pair by pair."""


def groups(board: Board, cells: Iterable[int]) -> Iterator[list[int]]:
    """The parts of a set of cells that are joined by edges."""
    left = dict.fromkeys(cells)
    while left:
        group = [left.popitem()[0]]
        for cell in group:
            for other in board.neighbours[cell]:
                if other in left:
                    del left[other]
                    group.append(other)
        yield group


def border(board: Board, group: Collection[int]) -> list[int]:
    return sorted({other for cell in group for other in board.neighbours[cell]}.difference(group))


def small_groups(board: Board, most: int) -> list[tuple[int, ...]]:
    """Every joined group of up to `most` cells."""
    found: list[tuple[int, ...]] = []
    level: list[tuple[int, ...]] = [(cell,) for cell in board.cells]
    for _ in range(most):
        found += level
        level = sorted({tuple(sorted((*group, cell))) for group in level for cell in border(board, group)})
    return found


def anchor(grid: Cells, sources: list[int], inside: list[int], guard: int, most: int | None = None) -> None:
    """Under the guard, cells that are `inside` lead from each of them to a source, by a route of at `most` so many.

    Cuts do this more cheaply as a rule, but where the grid is wide open there can be exponentially many of them.
    """
    formula, near = grid.formula, grid.board.neighbours
    cells = [cell for cell, member in enumerate(inside) if member != FALSE]
    reached = {cell: formula.all_of(inside[cell], sources[cell]) for cell in cells}
    for _ in cells[1:most]:
        last, reached = reached, {cell: formula.new() for cell in cells}
        for cell, literal in reached.items():
            formula.add(-literal, inside[cell])
            formula.add(-literal, last[cell], *(last[other] for other in near[cell] if other in last))
    for cell, literal in reached.items():
        formula.add(-guard, -inside[cell], literal)


def no_block(grid: Cells, shaded: bool, guard: int) -> None:
    for window in grid.board.windows:
        grid.formula.add(-guard, *(-grid.shade(cell, shaded) for cell in window))


def no_checkerboard(grid: Cells, guard: int) -> None:
    for window in grid.board.windows:
        for shaded in (True, False):
            pattern = (shaded, not shaded, not shaded, shaded)
            grid.formula.add(-guard, *map(grid.shade, window, pattern))


def no_touch(grid: Cells, rule: NoTouch, guard: int) -> None:
    onward = ((0, 1), (1, 0), *(((1, -1), (1, 1)) if rule.corners else ()))
    for cell in grid.board.cells:
        for other in grid.board.around(cell, onward):
            grid.formula.add(-guard, -grid.shade(cell, rule.shaded), -grid.shade(other, rule.shaded))


def _exactly(grid: Cells, numbers: Arithmetic, literals: list[int], count: int, guard: int) -> None:
    if count == 1 and len(literals) <= _MOST_PAIRED:
        grid.formula.add(-guard, *literals)
        grid.formula.at_most_one(literals, guard)
    else:
        numbers.confine(numbers.count(literals), count, count, guard)


def per_house(grid: Cells, numbers: Arithmetic, rule: PerHouse, guard: int) -> None:
    for house in grid.board.houses:
        _exactly(grid, numbers, [grid.shade(cell, rule.shaded) for cell in house.cells], rule.count, guard)


def per_digit(grid: Cells, numbers: Arithmetic, rule: PerDigit, guard: int) -> None:
    for candidate in members(grid.board.shade_mask(rule.shaded)):
        _exactly(grid, numbers, [grid.within(cell, 1 << candidate) for cell in grid.board.cells], rule.count, guard)


def shape(grid: Cells, numbers: Arithmetic, rule: Shape, guard: int) -> None:
    formula, has = grid.formula, [grid.shade(cell, rule.shaded) for cell in grid.board.cells]
    ends = []
    for cell, near in enumerate(grid.board.neighbours):
        beside = [has[other] for other in near]
        formula.add(-guard, -has[cell], *beside)
        for three in combinations(beside, 3):
            formula.add(-guard, -has[cell], *(-literal for literal in three))
        ends.append(formula.all_of(has[cell], -numbers.count(beside).at_least(2)))
    formula.add(-guard, *has)
    for cell in rule.ends:
        formula.add(-guard, ends[cell])
    left = 0 if rule.closed else 2 - len(rule.ends)
    _exactly(grid, numbers, [end for cell, end in enumerate(ends) if cell not in rule.ends], left, guard)


def reach_border(grid: Cells, shaded: bool, guard: int) -> None:
    """A group that is off the border and has any of the shade has more of it beside it."""
    board, formula, rejected = grid.board, grid.formula, 0
    has, rim = [grid.shade(cell, shaded) for cell in board.cells], set(board.rim)

    def cut(parts: Iterable[Collection[int]]) -> bool:
        inland = [(part, border(board, part)) for part in parts if rim.isdisjoint(part)]
        for part, wall in inland:
            for cell in part:
                formula.add(-guard, -has[cell], *(has[other] for other in wall))
        return bool(inland)

    def inspector() -> bool:
        nonlocal rejected
        if not cut(groups(board, (cell for cell in board.cells if formula.holds(has[cell])))):
            return True
        if (rejected := rejected + 1) == PATIENCE:
            anchor(grid, [TRUE if cell in rim else FALSE for cell in board.cells], has, guard)
        return False

    cut(small_groups(board, 2))
    formula.inspect(guard, inspector)


def both_connected(grid: Cells, guard: int) -> None:
    """Lemmas for two connected shades: they never cross at a corner, and the rim changes shade at most twice."""
    no_checkerboard(grid, guard)
    rim = grid.board.rim
    for shaded in (True, False):
        pairs = zip(rim, rim[1:] + rim[:1], strict=True)
        changes = (grid.formula.all_of(grid.shade(a, shaded), -grid.shade(b, shaded)) for a, b in pairs)
        grid.formula.at_most_one(changes, guard)


def connected(grid: Cells, shaded: bool, guard: int, banned: int) -> None:
    """`banned` is the guard under which the other shade fills no 2x2 block."""
    for ban in (True, False):
        if (both := grid.formula.all_of(guard, banned if ban else -banned)) != FALSE:
            Connection(grid, shaded, both, ban)


class Connection:
    """Keeps one shade connected: a group that is walled in leaves none of that shade outside."""

    def __init__(self, grid: Cells, shaded: bool, guard: int, banned: bool) -> None:
        self._grid, self._board, self._formula, self._guard = grid, grid.board, grid.formula, guard
        self._rejected = 0
        self._has = [grid.shade(cell, shaded) for cell in grid.board.cells]
        # If the other shade fills no 2x2 block, each holds this one, which often shows a cell inside or outside a wall.
        self._blocks = [bitset(window) for window in grid.board.windows] if banned else []
        self._certain = bitset(cell for cell, literal in enumerate(self._has) if literal == TRUE)
        for group in small_groups(grid.board, 2):
            self._cut(group, ())
        grid.formula.inspect(guard, self._inspect)

    def _inspect(self) -> bool:
        parts = list(groups(self._board, (c for c, literal in enumerate(self._has) if self._formula.holds(literal))))
        if len(parts) < 2:
            return True
        for part in parts:
            self._cut(part, [other[0] for other in parts if other is not part][:1])
        self._rejected += 1
        if self._rejected == PATIENCE:
            anchor(self._grid, self._roots(), self._has, self._guard)
        return False

    def _roots(self) -> list[int]:
        """Literals that single out one cell of the shade: a certain one, or else the first."""
        if self._certain:
            return [TRUE if cell == lowest(self._certain) else FALSE for cell in self._board.cells]
        return [-earlier for earlier in self._before]

    def _cut(self, group: Collection[int], witnesses: Iterable[int]) -> None:
        wall, inside = border(self._board, group), bitset(group)
        gaps = [self._has[cell] for cell in wall]
        if TRUE in gaps:
            return
        if self._certain & ~inside or any(not block & inside for block in self._blocks):
            outside = [TRUE]
        else:
            outside = [self._before[min(group)], self._after[max(group)], *(self._has[cell] for cell in witnesses)]
        beyond = ~(inside | bitset(wall))
        occupied = self._certain & inside or any(block & inside and not block & beyond for block in self._blocks)
        for within in [TRUE] if occupied else [self._has[cell] for cell in group]:
            for without in outside:
                self._formula.add(-self._guard, -within, -without, *gaps)

    @cached_property
    def _before(self) -> list[int]:
        """For each cell, whether any earlier cell has the shade."""
        return self._so_far(self._has)

    @cached_property
    def _after(self) -> list[int]:
        return self._so_far(self._has[::-1])[::-1]

    def _so_far(self, literals: list[int]) -> list[int]:
        return list(accumulate(literals[:-1], lambda *pair: self._formula.any_of(pair), initial=FALSE))
