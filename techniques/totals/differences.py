"""Two counts, or two totals of one shade, that share most of their cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from operator import sub

from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import capital, counted, named, numbers
from techniques.totals.derived import JOINED_TOTALS
from techniques.totals.equation import Equation, merged
from techniques.totals.ways import placements

_MOST_CELLS = 6


class Difference(Watcher):
    """The cells that two totals share add the same to both, so the totals differ by what their other cells add."""

    technique = JOINED_TOTALS

    def __init__(self, first: Equation, second: Equation, shared: Sequence[int]) -> None:
        self._pair, self._shared, nothing = (first, second), tuple(shared), (0,) * len(first.board.digits)
        self.cells = tuple(cell for cell in dict.fromkeys(first.cells + second.cells) if cell not in shared)
        tables = tuple(tuple(map(sub, first.tables.get(c, nothing), second.tables.get(c, nothing))) for c in self.cells)
        low, high = first.total.low - second.total.high, first.total.high - second.total.low
        total = replace(first.total, cells=self.cells, tables=tables, low=low, high=high, target=(), distinct=False)
        equation = Equation(first.rules, total)
        self._sum, self._layout = equation.sum, equation.layout
        self.clues, self.cost = merged(equation.clues_with(equation.layout), second.clues), equation.sum.cost

    def narrow(self, masks: Masks) -> Cuts | None:
        return self._sum.cuts(masks, self._sum.goal)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        (first, second), board = self._pair, self._pair[0].board
        targets = first.total.target + second.total.target
        rest = [cell for cell in self.cells if sum(cell in e.cells and cell not in e.total.target for e in self._pair)]
        names = f"{capital(first.total.source.name)} and {second.total.source.name}"
        text = f"{names} share {counted(len(self._shared), 'cell')}, so they differ only by "
        text += f"the {first.total.measure} in {named(board, rest)}." if rest else "nothing."
        text += "".join(f" {self._amount(equation)}." for equation in self._pair if not equation.total.target)
        if len(targets) == 2 and any(set(targets) <= set(cells) for cells in self._layout):
            text += f" {named(board, targets)} see each other, so they cannot be equal."
        end = f"That cannot work with {placements(board, wanted)}." if wanted else "No candidates left can do that."
        return Reason(f"{text} {end}", Marks(areas=(self._shared,), cells=self.cells))

    def _amount(self, equation: Equation) -> str:
        total = equation.total
        return (
            f"The {'first' if equation is self._pair[0] else 'second'} is {numbers(range(total.low, total.high + 1))}"
        )


def differences(equations: Sequence[Equation]) -> Iterator[Watcher]:
    """Totals of plain digits are left to the linear equations."""
    shaded = [equation for equation in equations if equation.reads_shades and not equation.total.negate]
    for first, second in combinations(shaded, 2):
        shared = [cell for cell, table in first.tables.items() if second.tables.get(cell) == table]
        if len(shared) > 1 and 0 < len({*first.cells, *second.cells}) - len(shared) <= _MOST_CELLS:
            yield Difference(first, second, shared)
