"""Lines of equal runs that fill whole houses."""

from collections.abc import Iterator

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset
from stepsolver.model.board import House, Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import EqualSegments
from stepsolver.model.rules import Rules
from stepsolver.techniques.segments.segments import KnownRuns
from stepsolver.techniques.totals.equation import merged
from stepsolver.techniques.totals.regions import Region, distinct_houses, houses_named
from stepsolver.words.phrases import a_number, numbers

EQUAL_SHARES = Technique(
    "equal-shares",
    "Equal shares of a house",
    3.5,
    "When a line of equal runs fills a house, the runs share out the house's total, 45 with the digits 1 to 9. "
    "So the common total divides it, and is at least the largest digit: 9, 15 or 45.",
)


class EqualShares(KnownRuns):
    """The runs of a line that fills whole houses have a total that divides those houses' total.

    Needs each value to be its digit, so that the houses' total is known and no run is less than one of its digits.
    """

    technique = EQUAL_SHARES

    def __init__(self, rules: Rules, rule: EqualSegments, houses: tuple[House, ...]) -> None:
        super().__init__(rules, rule)
        digits = self.board.digits[: self.board.size]
        self._houses, self._whole, self._largest = houses, len(houses) * sum(digits), digits[-1]
        self._shares = [total for total in range(self._largest, self._whole + 1) if not self._whole % total]
        self.possible = bitset(self._shares)
        self.clues = merged(self.clues, Region(houses).clues)
        self.simpler = (KnownRuns(rules, rule),)

    def _statement(self) -> str:
        return (
            f"The equal runs of {self.rule.source.name} fill {houses_named(self._houses)}, so their total divides "
            f"{self._whole}. One holds {a_number(self._largest)}, which leaves {numbers(self._shares)}."
        )

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        return super().explain(masks, wanted)._replace(technique=None)


def equal_shares(rules: Rules) -> Iterator[Watcher]:
    for rule in rules.all(EqualSegments):
        left, houses = bitset(rule.cells), []
        for house in distinct_houses(rules):
            if not house.bits & ~left:
                left ^= house.bits
                houses.append(house)
        if not left and rule.values == rules.board.digits:
            yield EqualShares(rules, rule, tuple(houses))
