"""Lemmas on odd and even totals, which partial sums find only after very many conflicts."""

from collections.abc import Iterable

from stepsolver.model.bitset import bitset
from stepsolver.model.primitives import Table, Total
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE


def of_houses(grid: Cells, guards: Iterable[int]) -> None:
    board = grid.board
    for house, guard in zip(board.houses, guards, strict=True):
        _fix(grid, ((cell, board.digits) for cell in house.cells), sum(board.digits[: board.size]), guard)


def of_total(grid: Cells, rule: Total, guard: int) -> None:
    if rule.low == rule.high and not rule.negate:
        _fix(grid, zip(rule.cells, rule.tables, strict=True), rule.low, guard)


def _fix(grid: Cells, terms: Iterable[tuple[int, Table]], total: int, guard: int) -> None:
    formula, odd = grid.formula, FALSE
    for cell, table in terms:
        flips = grid.within(cell, bitset(candidate for candidate, value in enumerate(table) if value % 2))
        odd = formula.differ(odd, flips)
    formula.add(-guard, odd if total % 2 else -odd)
