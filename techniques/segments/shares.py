"""Lines of equal segments that fill whole houses."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import EqualSegments
from stepsolver.model.quantities import SegmentTotal
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.segments import words

EQUAL_SHARES = Technique(
    "equal-shares",
    "Equal shares of a house",
    3.5,
    "When a line of equal runs fills a house, the runs share out the house's total, 45 with the digits 1 to 9. "
    "So the common total divides it, and is at least the largest digit: 9, 15 or 45.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(EqualSegments):
        left, houses = bitset(rule.cells), []
        for house in rules.houses:
            if not house.bits & ~left:
                left ^= house.bits
                houses.append(house)
        if not left and rule.values == rules.board.digits:
            yield EqualShares(rules.board, rules.added(SegmentTotal, rule)[0], houses)


class EqualShares(Propagator):
    """Needs each value to be its digit, so that the houses' total is known and no segment is less than a digit."""

    technique = EQUAL_SHARES
    used = "ladder"

    def __init__(self, board: Board, total: SegmentTotal, houses: list[House]) -> None:
        self.variables, self.clues = (total.variable,), cited(total.rule, *houses)
        whole = len(houses) * sum(set(board.digits))
        shares = bitset(share - total.low for share in range(board.digits[-1], whole + 1) if not whole % share)
        self._barred = total.full & ~shares
        self._reason = Reason(partial(words.equal_shares, board, total.rule, houses, whole), premises=())

    def infer(self, grid: Grid) -> Iterator[Inference]:
        yield Inference(((self.variables[0], self._barred),), lambda _: self._reason)
