"""A total together with the rest of a house: digits that it must hold, and digits that it must leave."""

from collections.abc import Iterator, Sequence
from itertools import product

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Wording, worded
from stepsolver.engine.removals import covers, present
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals import digit_sets, house_words
from stepsolver.techniques.totals.combinations import COMBINATIONS, combinations_of
from stepsolver.techniques.totals.equation import Equation, equations
from stepsolver.techniques.totals.groups import OneShade, Support
from stepsolver.techniques.totals.house_words import Limit
from stepsolver.techniques.totals.lookahead import REQUIRED_DIGIT, required_digits
from stepsolver.techniques.totals.regions import distinct_houses
from stepsolver.techniques.totals.sums import layout_of

TOTAL_IN_HOUSE = Technique(
    "total-in-house",
    "Total within a house",
    3.5,
    "The rest of a house limits the combinations of a total in it. A digit with no other place must be among them, "
    "and a combination may not take every candidate of another cell.",
)
CLASHING_TOTALS = Technique(
    "clashing-totals",
    "Clashing combinations",
    3.9,
    "Two totals in one house cannot share a digit. "
    "A combination of one that overlaps every combination of the other can go.",
)

_MOST_CLASHING = 6


def propagators(rules: Rules) -> Iterator[Propagator]:
    """One for each house that holds two or more cells of a total's group, and one for two groups in one house."""
    found = []
    for equation in equations(rules):
        if not equation.total.counts and not equation.total.negate and len(equation.layout) < len(equation.cells):
            inside = bitset(equation.cells)
            houses = (
                house for house in distinct_houses(rules) if 1 < (house.bits & inside).bit_count() < len(house.cells)
            )
            found += [own for house in houses if (own := TotalInHouse(equation, house)).useful]
    yield from found
    pairs: dict[object, tuple[TotalInHouse, TotalInHouse]] = {}
    for own, other in product([own for own in found if not bitset(own.group) & ~own.house.bits], repeat=2):
        if own.house is other.house and not set(own.group) & set(other.group):
            pairs.setdefault((own.equation, own.group, other.equation, other.group), (own, other))
    yield from (ClashingTotals(*pair) for pair in pairs.values())


class TotalInHouse(Propagator):
    """A total's group in a house must take each digit that has no other place there, and may not take all the
    candidates of another cell of the house. Digits that it then needs leave the rest of the house.
    """

    technique = TOTAL_IN_HOUSE
    seldom = True

    def __init__(self, equation: Equation, house: House) -> None:
        self.equation, self.house = equation, house
        required = (form for form in required_digits(equation) if not form.crosses)
        self.easier = (*combinations_of(equation).forms, *required)
        layout = layout_of(equation.rules, equation.total, house.bits)
        self.sum = equation.sum if layout == equation.layout else equation.sum_over(layout)
        self.group = layout[0]
        self._rest = [cell for cell in house.cells if cell not in self.group]
        self._beyond = [index for index, cell in enumerate(self.group) if cell not in house.cells]
        self.useful = len(self.group) - len(self._beyond) > 1 and not isinstance(self.sum.parts[0].group, OneShade)
        self.variables = tuple(dict.fromkeys((*equation.cells, *house.cells)))
        self.clues, self.cost = cited(equation.clues_with(layout), house), min(self.sum.cost, 40) + 12

    def limits(self, masks: Masks, family: int) -> list[Limit]:
        """What the house says against some of the digit sets in `family`."""
        size, everything = self.equation.board.size, self.equation.board.unshaded
        elsewhere, found, most = 0, [], len(self.group)
        beyond = 0
        for index in self._beyond:
            beyond |= masks[self.group[index]]
        for cell in self._rest:
            elsewhere |= (ranks := (masks[cell] | masks[cell] >> size) & everything)
            few = 1 < ranks.bit_count() <= most and not ranks & (beyond | beyond >> size)
            if few and family & (taking := digit_sets.holding(size, ranks)):
                found.append(Limit(~taking, ranks, cell))
        for rank in members(everything ^ elsewhere):
            if family & (without := digit_sets.lacking(size)[rank]):
                found.append(Limit(~without, 1 << rank, None))
        return found

    def infer(self, grid: Grid) -> Iterator[Inference]:
        """What the total's own cells lose is one idea, and what it takes from the house another."""
        masks = grid.masks
        if fit := self.sum.fit(masks, self.sum.goal):
            limits = self.limits(masks, fit[0].family)
            for removals in self._removals(masks, limits, fit):
                yield Inference(removals, worded(self._words, masks, limits))

    def _removals(self, masks: Masks, limits: Sequence[Limit], fit: list[Support] | None) -> list[Removals]:
        fit = self.sum.fit(masks, self.sum.goal, house_words.allowed_by(limits)) if limits else fit
        if fit is None:
            return [BROKEN]
        size = self.equation.board.size
        taken = digit_sets.common(size, fit[0].family)
        for index in self._beyond:
            taken &= ~(fit[0].masks[index] | fit[0].masks[index] >> size)
        outward = present(masks, [(cell, taken | taken << size) for cell in self._rest]) if taken else ()
        # The total's own propagator makes its own removals, which a trial should not list twice.
        inward = self.sum.unfit(masks, fit) if limits or self.sum is not self.equation.sum else ()
        return [removals for removals in (inward, outward) if removals]

    def _words(self, masks: Masks, limits: Sequence[Limit], wanted: Removals) -> Wording:
        fit = self.sum.fit(masks, self.sum.goal)
        few = needed(limits, lambda some: any(covers(masks, gone, wanted) for gone in self._removals(masks, some, fit)))
        wording = house_words.in_house(self.equation, self.sum, self.house, masks, few, wanted)
        outward = wanted and wanted[0][0] in self._rest
        return wording._replace(technique=None if few else REQUIRED_DIGIT if outward else COMBINATIONS)


class ClashingTotals(TotalInHouse):
    """Two groups in one house share no digit, so each needs a combination that misses one of the other's."""

    technique = CLASHING_TOTALS
    used = "ladder"

    def __init__(self, own: TotalInHouse, other: TotalInHouse) -> None:
        super().__init__(own.equation, own.house)
        self.other, self.easier, self.cost = other, (), own.cost + other.cost
        self.variables = tuple(dict.fromkeys(own.variables + other.variables))
        self.clues = cited(own.clues, other.clues)

    def limits(self, masks: Masks, family: int) -> list[Limit]:
        other = self.other
        fit = other.sum.fit(masks, other.sum.goal)
        if fit is None or fit[0].family.bit_count() > _MOST_CLASHING:
            return []
        room = union(digit_sets.avoiding(self.equation.board.size, ranks) for ranks in members(fit[0].family))
        return [Limit(room, 0, None, (other.equation, other.sum))] if family & ~room else []
