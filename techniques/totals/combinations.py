"""Everything that one total allows."""

from functools import cached_property

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Technique
from stepsolver.techniques.totals import bounds, ways
from stepsolver.techniques.totals.equation import Equation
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


class OneCombination(bounds.EasyForm):
    """If just one set of different digits makes the total, the cells hold no other digit."""

    def __init__(self, equation: Equation) -> None:
        super().__init__(equation, ONE_COMBINATION)
        self.clues, self.cost = equation.clues_with(equation.layout), equation.sum.cost

    def narrow(self, masks: Masks) -> Cuts | None:
        layout = self.equation.sum
        fit = layout.fit(masks, layout.goal)
        if fit is None or fit[0].family.bit_count() > 1:
            return ()
        others = ~self.equation.board.spread(fit[0].family.bit_length() - 1)
        return tuple((cell, masks[cell] & others) for cell in self.cells if masks[cell] & others)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, layout = self.equation, self.equation.sum
        text = ways.spelled(
            equation, layout.parts[0], ways.ways_of(equation, layout.parts[0], masks, layout.goal) or []
        )
        anywhere = layout.fit([equation.board.full] * len(masks), layout.goal)
        if anywhere and anywhere[0].family.bit_count() == 1:
            return equation.reason(f"With no digit repeated, that can only be {text}.")
        return equation.reason(f"The candidates allow only {text}.")


class Combinations(Watcher):
    """A candidate stays only if the other cells can complete the total with it.

    Cells that see each other are grouped and take different digits; between groups digits may repeat.
    """

    technique = COMBINATIONS

    def __init__(self, equation: Equation) -> None:
        self.equation, self._sum = equation, equation.sum
        self.cells, self.clues, self.cost = equation.cells, equation.clues_with(equation.layout), equation.sum.cost
        self._parted = equation.total.distinct and not self._sum.bans_repeats

    @cached_property
    def simpler(self) -> tuple[Watcher, ...]:  # type: ignore[override]
        equation, total = self.equation, self.equation.total
        forms: list[Watcher] = [bounds.LastCell(equation, bounds.LAST_CELL)]
        if len(self._sum.parts) == 1 and isinstance(self._sum.parts[0].group, Plain):
            forms.append(OneCombination(equation))
        if not total.negate:
            forms.append(bounds.Bounds(equation, bounds.COUNT_BOUNDS if total.counts else bounds.TOTAL_BOUNDS))
        if equation.exact and not total.counts:
            forms.append(bounds.Parity(equation))
        if not total.negate and len(equation.layout) < len(self.cells):
            forms.append(bounds.CrowdedBounds(equation))
        return tuple(forms)

    def narrow(self, masks: Masks) -> Cuts | None:
        if self._parted and self._repeats(masks):
            return None
        return self._sum.cuts(masks, self._sum.goal)

    def _repeats(self, masks: Masks) -> bool:
        known = [ranks for cell in self.cells if (ranks := self.equation.board.ranks(masks[cell])).bit_count() == 1]
        return len(set(known)) < len(known)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        if self._parted and self._repeats(masks):
            return self.equation.reason("Its digits may not repeat, but one does.")
        return self.equation.reason(*ways.argument(self.equation, self._sum, masks, wanted))
