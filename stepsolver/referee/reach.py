"""Literals for what an island reaches: which cells share it with a given cell, and how tall it is."""

from itertools import combinations

from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.shading import PATIENCE, anchor, border, groups


class Flood:
    """`wet[cell]` holds exactly when the cell's island has a cell whose `sources` literal holds.

    Clauses spread it across an island. Cuts stop it from appearing on an island without a source, but only under
    the guards given to `require`. Islands are of the cells that are not `off`, which by default means shaded.
    """

    def __init__(self, grid: Cells, sources: list[int], off: list[int] | None = None) -> None:
        self._grid, self._sources, self._rejected = grid, sources, 0
        board, formula, self._off = grid.board, grid.formula, off or grid.shaded
        self.wet = [FALSE] * len(sources)
        for group in groups(board, (cell for cell in board.cells if self._off[cell] != TRUE)):
            if any(sources[cell] != FALSE for cell in group):
                for cell in group:
                    self.wet[cell] = -self._off[cell] if sources[cell] == TRUE else formula.new()
        for cell, wet in enumerate(self.wet):
            formula.add(-wet, -self._off[cell])
            formula.add(wet, -sources[cell], self._off[cell])
            for other in board.neighbours[cell]:
                formula.add(-wet, self._off[other], self.wet[other])
            self._cut([cell])

    def require(self, guard: int) -> None:
        self._grid.formula.inspect(guard, self._inspect)

    def _inspect(self) -> bool:
        holds = self._grid.formula.holds
        parts = groups(self._grid.board, (cell for cell, wet in enumerate(self.wet) if holds(wet)))
        unfounded = [part for part in parts if not any(holds(self._sources[cell]) for cell in part)]
        for part in unfounded:
            self._cut(part)
        self._rejected += bool(unfounded)
        if unfounded and self._rejected == PATIENCE:
            anchor(self._grid, self._sources, self.wet, TRUE)
        return not unfounded

    def _cut(self, group: list[int]) -> None:
        formula = self._grid.formula
        ways = [self.wet[cell] for cell in border(self._grid.board, group)]
        ways += [formula.all_of(self._sources[cell], -self._off[cell]) for cell in group]
        for cell in group:
            formula.add(-self.wet[cell], *ways)


def distinct_anywhere(grid: Cells, off: list[int], guard: int) -> None:
    """One literal for each pair of cells follows from their sharing an island, and bars equal digits."""
    board, formula = grid.board, grid.formula
    for area in groups(board, (cell for cell in board.cells if off[cell] != TRUE)):
        joined = {(cell, cell): -off[cell] for cell in area}
        for cell, other in combinations(area, 2):
            joined[cell, other] = joined[other, cell] = literal = formula.new()
            if grid.apart(cell, other) != TRUE:
                for digit, same in zip(grid.digits[cell], grid.digits[other], strict=True):
                    formula.add(-guard, -literal, -digit, -same)
        for (cell, other), literal in joined.items():
            for step in board.neighbours[other]:
                if step != cell and (cell, step) in joined:
                    formula.add(-guard, -literal, off[step], joined[cell, step])


class Reach:
    """The floods that island rules share."""

    def __init__(self, grid: Cells) -> None:
        self._grid = grid
        self._islands: dict[int, Flood] = {}
        self._heights: dict[int, Flood] = {}

    def island(self, root: int, guard: int) -> list[int]:
        """For each cell, whether it is on the root's island."""
        if root not in self._islands:
            self._islands[root] = Flood(self._grid, [TRUE if c == root else FALSE for c in self._grid.board.cells])
        self._islands[root].require(guard)
        return self._islands[root].wet

    def tall(self, rank: int, guard: int) -> list[int]:
        """For each cell, whether it is on an island that holds this rank or a higher one."""
        grid = self._grid
        if not rank:
            return [-shaded for shaded in grid.shaded]
        if rank not in self._heights:
            high = grid.board.spread(grid.board.unshaded >> rank << rank)
            self._heights[rank] = Flood(grid, [grid.within(cell, high) for cell in grid.board.cells])
            for wet, lower in zip(self._heights[rank].wet, self.tall(rank - 1, FALSE), strict=True):
                grid.formula.add(-wet, lower)
        self._heights[rank].require(guard)
        return self._heights[rank].wet

    def walks(self, root: int, longest: int) -> list[dict[int, int]]:
        """For each length, whether unshaded cells lead from the root to a cell in that many steps.

        A walk may double back, so it stands for every shorter walk of the same parity.
        """
        grid, formula = self._grid, self._grid.formula
        layers = [{root: -grid.shaded[root]}]
        for _ in range(longest):
            last = layers[-1]
            layer = {
                cell: formula.all_of(
                    -grid.shaded[cell], formula.any_of(last.get(other, FALSE) for other in grid.board.neighbours[cell])
                )
                for cell in border(grid.board, last)
            }
            if len(layers) % 2 == 0:
                layer[root] = layers[0][root]
            layers.append({cell: literal for cell, literal in layer.items() if literal != FALSE})
        return layers
