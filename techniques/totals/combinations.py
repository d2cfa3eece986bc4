"""Everything that one total allows."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial

from stepsolver.engine.propagator import Inference, Propagator
from stepsolver.engine.removals import present
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.links.shade_cases import ShadeCases
from stepsolver.techniques.strongest import propagator_for
from stepsolver.techniques.totals import bounds, words
from stepsolver.techniques.totals.blocks import BlockBounds
from stepsolver.techniques.totals.digit_counts import DigitCount, counted_digit
from stepsolver.techniques.totals.equation import Equation, equations, inferred
from stepsolver.techniques.totals.groups import Plain

ONE_COMBINATION = Technique(
    "single-combination",
    "Single combination",
    2.0,
    "Some totals can be made from different digits in only one way, such as 7 in three cells, 1+2+4. "
    "The cells hold just those digits.",
)
COMBINATIONS = Technique(
    "combinations",
    "Combinations",
    3.0,
    "List the ways in which the candidates can make a total, with different digits in cells that see each other. "
    "A candidate that is in none of them can go.",
)
OWN_DIGIT = Technique(
    "own-digit",
    "A total cannot repeat its own digit",
    3.1,
    "A digit that totals one shade of some cells that it sees cannot count just one of them, which would be the same "
    "digit again. So it counts at least two, and is larger than each.",
)
MARKED_TOTAL = Technique(
    "total-with-one-mark",
    "A total with one marked cell to a house",
    3.2,
    "Cells of a total that share a house have at most one doubler between them. That limits the total's least, its "
    "greatest and its combinations. The same holds for any other number of marked cells to a house.",
)
TOTAL_RELATES = Technique(
    "total-relates-shades",
    "A total read in both shades",
    3.1,
    "A total can tie two shades together before either is known: two signed cells that make 0 have opposite shades. "
    "And cells that are tied can be shaded in only two ways, so a candidate that fits the total in neither can go.",
    ("total-with-relations",),
)

_MOST_RELATED = 5
"""A larger total seldom ties two cells while more than this many shades are open."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    for equation in equations(rules):
        yield (own := OwnDigit(equation) if equation.counts_several else combinations_of(equation))
        if equation.reads_shades and not equation.capping:
            yield ShadeCases(own, TOTAL_RELATES, _MOST_RELATED)


@lru_cache(maxsize=512)
def combinations_of(equation: Equation) -> "Combinations":
    """The same one for all the techniques that have it as an easier form."""
    return Combinations(equation)


@propagator_for.register
def _strongest(rule: Total, rules: Rules) -> Propagator:
    if mask := counted_digit(rules.board, rule):
        return DigitCount(rules.board, rule, mask)
    equation = Equation(rules, rule)
    if (blocks := BlockBounds(equation, own_cells_only=True)).windows:
        return WithBlocks(blocks)
    return OwnDigit(equation) if equation.counts_several else Combinations(equation)


class OneCombination(bounds.EasyForm):
    """If just one set of different digits makes the total, the cells hold no other digit."""

    def __init__(self, equation: Equation) -> None:
        super().__init__(equation, ONE_COMBINATION)
        self.clues, self.cost = equation.clues_with(equation.layout), equation.sum.cost

    def infer(self, grid: Grid) -> Iterable[Inference]:
        layout = self.equation.sum
        fit = layout.fit(grid.masks, layout.goal)
        if fit is None or fit[0].family.bit_count() > 1:
            return ()
        others = ~grid.board.spread(fit[0].family.bit_length() - 1)
        removals = present(grid.masks, ((cell, others) for cell in self.variables))
        return inferred(removals, partial(words.one_combination, self.equation, grid.masks))


class Combinations(Propagator):
    """A candidate stays only if the other cells can complete the total with it.

    Cells that see each other are grouped and take different digits; between groups digits may repeat.
    """

    technique = COMBINATIONS

    def __init__(self, equation: Equation) -> None:
        self.equation, self._sum, self.variables = equation, equation.sum, equation.cells
        self.clues, self.cost = equation.clues_with(equation.layout), equation.sum.cost
        self.technique = MARKED_TOTAL if equation.capping else self.technique
        self._parted = equation.total.distinct and not self._sum.bans_repeats

    @cached_property
    def easier(self) -> tuple[Propagator, ...]:  # type: ignore[override]
        equation, total = self.equation, self.equation.total
        if equation.capping:
            plain = Combinations(equation.uncapped)
            return (*plain.forms, *([] if total.negate else [bounds.CrowdedBounds(equation, MARKED_TOTAL)]))
        forms: list[Propagator] = [bounds.LastCell(equation, bounds.LAST_CELL)]
        if len(self._sum.parts) == 1 and type(self._sum.parts[0].group) is Plain:
            forms.append(OneCombination(equation))
        if not total.negate:
            forms.append(bounds.Bounds(equation, bounds.COUNT_BOUNDS if total.counts else bounds.TOTAL_BOUNDS))
        if equation.exact and not total.counts:
            forms.append(bounds.Parity(equation, bounds.TOTAL_PARITY))
        if not total.negate and len(equation.layout) < len(self.variables):
            forms.append(bounds.CrowdedBounds(equation))
        return tuple(forms)

    def infer(self, grid: Grid) -> Iterable[Inference]:
        removals = None if self._parted and self._repeats(grid) else self._sum.removals(grid.masks, self._sum.goal)
        return () if removals == () else inferred(removals, partial(words.combinations_left, self.equation, grid.masks))

    def _repeats(self, grid: Grid) -> bool:
        known = [ranks for cell in self.variables if (ranks := grid.board.ranks(grid.masks[cell])).bit_count() == 1]
        return len(set(known)) < len(known)


class OwnDigit(Combinations):
    """The combinations of two or more counted cells."""

    technique = OWN_DIGIT

    def __init__(self, equation: Equation) -> None:
        super().__init__(Equation(equation.rules, equation.total, several=True))
        self.easier = (*combinations_of(equation).forms, bounds.CrowdedBounds(self.equation, OWN_DIGIT))


class WithBlocks(Combinations):
    """The combinations of a total that covers whole 2x2 blocks, and its bounds under the 2x2 rule."""

    def __init__(self, blocks: BlockBounds) -> None:
        super().__init__(blocks.equation)
        self._blocks, self.cost = blocks, self.cost + blocks.cost

    def infer(self, grid: Grid) -> Iterable[Inference]:
        return [*super().infer(grid), *self._blocks.infer(grid)]
