"""The easy things to say about a total: its last cell, its least and greatest, and its parity."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial

from stepsolver.engine.propagator import Inference, Propagator, Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Table
from stepsolver.techniques.totals import bound_words
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.equation import Equation, amounts_in, inferred
from stepsolver.techniques.totals.groups import OneShade
from stepsolver.techniques.totals.sums import Sum, goal_between, supposing

LAST_CELL = Technique(
    "total-last-cell",
    "Last cell of a total",
    1.6,
    "When all but one of the cells in a total are known, subtract them. What is left over belongs to the last cell.",
)
COUNT_BOUNDS = Technique(
    "count-bounds",
    "Count bounds",
    1.9,
    "A count is at least the number of cells known to match, and at most the number that still can. "
    "When the clue sits at one of those limits, all the undecided cells go the same way.",
)
TOTAL_BOUNDS = Technique(
    "total-bounds",
    "Least and greatest total",
    2.4,
    "Add up the smallest candidates of a total, and see how much the clue leaves to spare. No cell can rise by more "
    "than that. The same works downward from the largest candidates, and can decide a cell's sign.",
)
TOTAL_PARITY = Technique(
    "total-parity",
    "Parity of a total",
    2.7,
    "A total is odd exactly when it has an odd number of odd parts, whatever their signs. "
    "When all the cells but one are known to be odd or even, the last one is too.",
)
CROWDED_BOUNDS = Technique(
    "crowded-bounds",
    "Least and greatest among different digits",
    2.8,
    "Cells that see each other cannot all take the smallest digit: three of them make at least 1+2+3. "
    "That tightens the least and the greatest that a total can be.",
)


@lru_cache(maxsize=1 << 12)
def _between(table: Table, low: int, high: int) -> int:
    return bitset(candidate for candidate, amount in enumerate(table) if low <= amount <= high)


@lru_cache(maxsize=256)
def _odd_in(table: Table) -> int:
    return bitset(candidate for candidate, amount in enumerate(table) if amount % 2)


class EasyForm(Propagator):
    def __init__(self, equation: Equation, technique: Technique) -> None:
        self.equation, self.technique, self.used = equation, technique, "ladder"
        self.variables, self.clues, self.cost = equation.cells, equation.clues, 2 + len(equation.cells)

    def amounts(self, masks: Masks) -> dict[int, tuple[int, ...]]:
        return {cell: amounts_in(table, masks[cell]) for cell, table in self.equation.tables.items()}


class LastCell(EasyForm):
    """When every other cell adds a known amount, the last must add what is left."""

    def infer(self, grid: Grid) -> Iterable[Inference]:
        total, amounts = self.equation.total, self.amounts(grid.masks)
        last, *more = [cell for cell, some in amounts.items() if some[1:]] or self.variables[:1]
        if more:
            return ()
        known = sum(some[0] for some in amounts.values()) - amounts[last][0]
        inside = _between(self.equation.tables[last], total.low - known, total.high - known)
        gone = grid.masks[last] & (inside if total.negate else ~inside)
        removals = None if gone == grid.masks[last] else ((last, gone),) if gone else ()
        return inferred(removals, partial(bound_words.last_cell, self.equation, amounts))


class Bounds(EasyForm):
    """No cell can rise further above its least than the total has to spare over all the leasts; nor fall likewise."""

    @cached_property
    def cell_by_cell(self) -> Sum:
        equation = self.equation
        return Sum(equation.board.size, equation.total, tuple((cell,) for cell in equation.cells))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        amounts = self.amounts(grid.masks)
        for rising in (True, False):
            yield from inferred(self.past(grid.masks, amounts, rising)[1], partial(self._words, grid.masks, rising))

    def past(
        self, masks: Masks, amounts: dict[int, tuple[int, ...]], rising: bool, lost: int = 0
    ) -> tuple[int, Removals | None]:
        """What there is to spare once `lost` is used up, and the candidates that would take more."""
        total, made = self.equation.total, sum(some[rising - 1] for some in amounts.values())
        if (room := (total.high - made if rising else made - total.low) - lost) < 0:
            return room, None
        limits = ((cell, some[rising - 1]) for cell, some in amounts.items() if some[-1] - some[0] > room)
        return room, tuple((c, masks[c] & ~_between(self.equation.tables[c], n - room, n + room)) for c, n in limits)

    def _words(self, masks: Masks, rising: bool, wanted: Removals) -> Wording:
        return bound_words.bounds(self.equation, self.cell_by_cell, masks, rising, wanted)


class Parity(EasyForm):
    """An exact total fixes the parity of one cell when all the others have a known parity."""

    def infer(self, grid: Grid) -> Iterable[Inference]:
        masks, odds = grid.masks, {cell: _odd_in(table) for cell, table in self.equation.tables.items()}
        undecided = [cell for cell, odd in odds.items() if masks[cell] & odd and masks[cell] & ~odd]
        odd_cells = [cell for cell, odd in odds.items() if not masks[cell] & ~odd]
        needs_odd = (self.equation.total.low + len(odd_cells)) % 2
        if undecided[1:] or not (undecided or needs_odd):
            return ()
        removals = tuple((cell, masks[cell] & (~odds[cell] if needs_odd else odds[cell])) for cell in undecided)
        return inferred(removals or None, partial(bound_words.parity, self.equation, odd_cells))


class CrowdedBounds(EasyForm):
    """As `Bounds`, but cells that see each other take different digits."""

    def __init__(self, equation: Equation, technique: Technique = CROWDED_BOUNDS) -> None:
        super().__init__(equation, technique)
        self.clues, self.cost = equation.clues_with(equation.layout), 2 * equation.sum.cost
        base, span, total = equation.sum.base, equation.sum.span, equation.total
        widest = max(max(table) - min(table) for table in total.tables)
        below, above = goal_between(0, total.high - base, span), equation.sum.at_least(total.low)
        self._goals = ((True, below, below >> widest), (False, above, above << widest))
        """Each way, the totals that are allowed, and those that leave more to spare than any one cell could use."""

    def infer(self, grid: Grid) -> Iterator[Inference]:
        layout, masks = self.equation.sum, grid.masks
        for rising, goal, roomy in self._goals:
            if not (reach := layout.reach(masks)) & roomy and layout.fit(masks, ANY) is not None:
                removals = self._by_amount(masks, goal, layout.owed_to(masks, goal))
                words = partial(bound_words.bounds, self.equation, layout, masks, rising)
                yield from inferred(removals if reach & goal else None, words)

    def _by_amount(self, masks: Masks, goal: int, removals: Removals) -> Removals:
        """Without the uncounted candidates that go only because their digit is counted elsewhere."""
        board, layout = self.equation.board, self.equation.sum
        if not any(isinstance(part.group, OneShade) for part in layout.parts):
            return removals
        halves = ((cell, mask & board.shade_mask(shaded)) for cell, mask in removals for shaded in (False, True))
        return merged(cut for cut in halves if cut[1] and not layout.reach(supposing(masks, *cut)) & goal)
