"""Two counts, or two totals of one shade, that share many of their cells."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product

from stepsolver.engine.propagator import Inference, Propagator, Wording
from stepsolver.engine.removals import merged, present, shared
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals import clue_words
from stepsolver.techniques.totals.equation import Equation, inferred, readings
from stepsolver.techniques.totals.equation_words import lines_of
from stepsolver.techniques.totals.sums import layout_of

JOINED_TOTALS = Technique(
    "joined-totals",
    "Two totals together",
    3.8,
    "Totals can be added or subtracted. Cells that they share cancel, and cells that see each other take different "
    "digits across both, so together they say more than either does. Likewise a count of one shade in a cage narrows "
    "the combinations of its total.",
)

_MOST_UNSHARED = 6


class Overlap(Propagator):
    """Totals that count the same shade of their shared cells differ only by their other cells. Totals that count
    opposite shades there count all of those cells between them. A candidate must suit some two readings.
    """

    technique = JOINED_TOTALS
    seldom = True

    def __init__(self, clues: Sequence[Sequence[Equation]], shared: tuple[int, ...]) -> None:
        self._shared, self._totals = shared, [clue[0].total for clue in clues]
        self._joins = [_joined(first, second, shared) for first, second in product(*clues)]
        self.variables = tuple(dict.fromkeys(cell for join in self._joins for cell in join.variables))
        self.clues = cited(*(join.clues_with(join.layout) for join in self._joins), *self._totals)
        self.cost = sum(join.sum.cost for join in self._joins) // 2

    def _open(self, grid: Grid) -> Iterator[tuple[Equation, Removals, Masks]]:
        """The readings that the shades allow, each with what it supposes gone and the masks that are left."""
        for join in self._joins:
            supposed = tuple((cell, grid.masks[cell] & ~mask) for cell, mask in join.needs)
            masks = grid.without(supposed).masks if supposed else grid.masks
            if all(masks[cell] for cell, _ in supposed):
                yield join, supposed, masks

    def infer(self, grid: Grid) -> Iterable[Inference]:
        gone: Removals | None = None
        for join, supposed, masks in self._open(grid):
            if (unfit := join.sum.removals(masks, join.sum.goal)) is not None:
                here = merged((*supposed, *unfit))
                if not (gone := here if gone is None else shared(gone, here)):
                    return ()
        return inferred(gone, partial(self._words, grid))

    def _words(self, grid: Grid, wanted: Removals) -> Wording:
        cases = [(join, masks) for join, _, masks in self._open(grid) if not wanted or present(masks, wanted)]
        return clue_words.overlap(grid, self._totals, self._shared, cases, wanted)


def _joined(first: Equation, second: Equation, shared: tuple[int, ...]) -> Equation:
    """Two readings subtracted if they count one shade in the shared cells, and added if they count both."""
    rules, size, one, other = first.rules, first.board.size, first.total, second.total
    sign, needs = -1 if first.tables[shared[0]] == second.tables[shared[0]] else 1, first.needs + second.needs
    tables, nothing = {}, (0,) * len(first.board.digits)
    for cell in dict.fromkeys(one.cells + other.cells):
        pairs = zip(first.tables.get(cell, nothing), second.tables.get(cell, nothing), strict=True)
        table = tuple(a + sign * b for a, b in pairs)
        if (shaded := first.board.shade_of(dict(needs).get(cell, first.board.full))) is not None:
            table = table[size * shaded :][:size] * 2
        if any(table):
            tables[cell] = table
    low, high = (other.low, other.high) if sign > 0 else (-other.high, -other.low)

    def over(cells: Iterable[int]) -> Total:
        own = {cell: tables[cell] for cell in cells if cell in tables}
        return Total(one.source, tuple(own), tuple(own.values()), one.low + low, one.high + high, one.measure)

    join = Equation(rules, over(tables), needs)
    join.layout = layout_of(rules, over(c for c in tables if c not in shared)) + layout_of(rules, over(shared))
    return join


def _suits(equation: Equation) -> bool:
    """Totals of plain digits are left to the linear equations."""
    written = all(lines_of(equation.board, table)[1:] for table in set(equation.total.tables))
    return equation.reads_shades and written and not equation.total.negate


def _shared(size: int, first: Sequence[Equation], second: Sequence[Equation]) -> tuple[int, ...]:
    """The cells that every two readings count in one shade throughout, or in opposite shades throughout."""
    cells = [cell for cell in first[0].cells if cell in second[0].tables and cell not in first[0].total.target]
    for one, other in product(first, second):
        pairs = {c: (one.tables[c], other.tables[c]) for c in cells if c in one.tables and c in other.tables}
        alike = [cell for cell, (a, b) in pairs.items() if a == b]
        cells = alike or [cell for cell, (a, b) in pairs.items() if a == b[size:] + b[:size]]
    return tuple(cells)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for first, second in combinations([clue for clue in readings(rules) if all(map(_suits, clue))], 2):
        one, other = set(first[0].cells), set(second[0].cells)
        shared = _shared(rules.board.size, first, second) if len(one & other) > 1 else ()
        if len(shared) > 1 and 0 < len(one | other) - len(shared) <= _MOST_UNSHARED:
            yield Overlap((first, second), shared)
