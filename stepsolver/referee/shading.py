"""Clauses for the shading rules. Connectivity is enforced by cuts, added whenever a model falls apart."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from stepsolver.model.bitset import bitset, lowest
from stepsolver.model.board import Board
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE

PATIENCE = 60
"""How many models cuts may reject before `anchor` takes over."""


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


def anchor(grid: Cells, sources: list[int], members: list[int], guard: int) -> None:
    """Under the guard, members lead from every member to a source.

    Cuts do this more cheaply as a rule, but where the grid is wide open there can be exponentially many of them.
    """
    formula, near = grid.formula, grid.board.neighbours
    cells = [cell for cell, member in enumerate(members) if member != FALSE]
    reached = {cell: formula.all_of(members[cell], sources[cell]) for cell in cells}
    for _ in cells[1:]:
        last, reached = reached, {cell: formula.new() for cell in cells}
        for cell, literal in reached.items():
            formula.add(-literal, members[cell])
            formula.add(-literal, last[cell], *(last[other] for other in near[cell] if other in last))
    for cell, literal in reached.items():
        formula.add(-guard, -members[cell], literal)


def no_block(grid: Cells, shaded: bool, guard: int) -> None:
    for window in grid.board.windows:
        grid.formula.add(-guard, *(-grid.shade(cell, shaded) for cell in window))


def no_checkerboard(grid: Cells, guard: int) -> None:
    for window in grid.board.windows:
        for shaded in (True, False):
            pattern = (shaded, not shaded, not shaded, shaded)
            grid.formula.add(-guard, *map(grid.shade, window, pattern))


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
