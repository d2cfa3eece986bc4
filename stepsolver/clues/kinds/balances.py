"""Clues that set one total against another: split-pea lines, average arrows and magic squares."""

from collections.abc import Iterable
from math import isqrt

from stepsolver.clues.base import Placed, Reading, refuse_repeats
from stepsolver.clues.builder import Builder, Line, in_one_house, once, scaled
from stepsolver.clues.kinds.sums import equal_totals, spelled, vet_spelling
from stepsolver.clues.selecting import Selecting
from stepsolver.model.board import Board
from stepsolver.model.primitives import Case, Cases, Primitive


class SplitPea(Selecting):
    type_name = "split-pea"
    noun = "split-pea line"
    fewest = 3

    def clause(self, board: Board) -> str:
        ends = "values" if self.spells_values(board) else "digits"
        return f"the inner {self.unit(board)}s add up to the number that the two end {ends} spell, in either order"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        ends, of_values = (cells[0], cells[-1]), self.spells_values(grid.board)
        totals = (spelled(grid, order, of_values) for order in (ends, ends[::-1]))
        return len(cells) > 2 and sum(grid.on(cells[1:-1])) in totals

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if len(cells) < 3:
            return [builder.impossible(cells)]
        board, ends, inner = builder.board, (cells[0], cells[-1]), builder.terms(cells[1:-1])
        cases = tuple(
            Case(
                f"in {board.names[order[0]]}",
                (),
                (builder.total(inner, 0, 0, builder.spelling(order, inner, self.spells_values(board))),),
            )
            for order in (ends, ends[::-1])
        )
        return [Cases(builder.source, cells, cases, "the tens digit", "length", "is at one end or the other")]

    def vet(self, board: Board) -> None:
        super().vet(board)
        vet_spelling(board, 2, self.spells_values(board))


class AverageArrow(Selecting):
    type_name = "average-arrow"
    noun = "average arrow"
    ignores_sign = True
    fewest = 2

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)} in its circle is the average of those along the shaft"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        head, *shaft = grid.on(cells)
        return sum(shaft) == head * len(shaft)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        head, shaft = cells[0], cells[1:]
        if len(shaft) < 2:
            return builder.equation((head,), shaft) if shaft else []
        return [builder.total(builder.terms(shaft), 0, 0, [(head, scaled(builder.tables[head], len(shaft)))])]


class MagicSquare(Placed):
    type_name = "magic-square"
    noun = "magic square"

    def names(self, board: Board) -> Iterable[str]:
        yield f"the {self.noun} at {board.names[min(self.cells)]}"

    def says(self, board: Board) -> str:
        return f"in a {self.noun}, the {self.unit(board)}s of every row, column and long diagonal have the same total"

    def _lines(self) -> dict[str, Line]:
        cells, side = tuple(sorted(self.cells)), isqrt(len(self.cells))
        rows = {f"row {at + 1}": cells[at * side : (at + 1) * side] for at in range(side)}
        columns = {f"column {at + 1}": cells[at::side] for at in range(side)}
        diagonals = {"the falling diagonal": cells[:: side + 1], "the rising diagonal": cells[side - 1 : -1 : side - 1]}
        return rows | columns | diagonals

    def check(self, grid: Reading) -> bool:
        return len({sum(grid.on(line)) for line in self._lines().values()}) == 1

    def state(self, builder: Builder) -> Iterable[Primitive]:
        """Where the square is a house, its rows share out the house's total."""
        board, lines, side = builder.board, self._lines(), isqrt(len(self.cells))
        whole = sum(set(board.digits))
        if builder.unit != "digits" or len(self.cells) != board.size or not in_one_house(board, self.cells):
            yield from equal_totals(builder, list(lines.values()))
            return
        for name, line in lines.items():
            own = builder.named(f"{name} of {builder.source.name} ({whole}/{side} = {whole // side})")
            yield own.total(builder.terms(line), whole // side, whole // side)

    def vet(self, board: Board) -> None:
        super().vet(board)
        refuse_repeats(board, self.cells)
        rows, columns = (once(divmod(cell, board.size)[axis] for cell in self.cells) for axis in (0, 1))
        if not 1 < len(rows) == len(columns) or len(self.cells) != len(rows) ** 2:
            raise ValueError("`cells` must list every cell of a square, such as the nine of a 3x3 box.")
