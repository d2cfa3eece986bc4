"""Lines whose segments all have the same total."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import EqualSegments
from stepsolver.model.quantities import SegmentTotal
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases.cell import Barred
from stepsolver.techniques.segments import words
from stepsolver.techniques.segments.equal_line import EqualLine, Start, Usable
from stepsolver.techniques.strongest import propagator_for

SEGMENT_TOTALS = Technique(
    "segment-totals",
    "Equal segment totals",
    3.2,
    "When every run of one shade on a line has the same total, the most limited run sets it for all. A run that has "
    "reached that total must end, one that falls short must go on, and each keeps only the digits that can make it.",
    formerly=("segment-ends",),
)
SEGMENT_CUTTINGS = Technique(
    "segment-cuttings",
    "Cutting a line into equal runs",
    4.4,
    "Ask, for each possible total, whether the whole line can be cut into runs that make it. "
    "A total, a digit or a shade that no such cutting uses can go.",
)
EQUAL_SHARES = Technique(
    "equal-shares",
    "Equal shares of a house",
    3.5,
    "When a line of equal runs fills a house, the runs share out the house's total, 45 with the digits 1 to 9. "
    "So the common total divides it, and is at least the largest digit: 9, 15 or 45.",
)

_MOST_CELLS_TOGETHER = 4

_Step = tuple[Start, Start, int, int]
"""A segment as a step along the line: its start, the start of the next, its length and its totals."""


@propagator_for.register
def _strongest(rule: EqualSegments, rules: Rules) -> Propagator:
    return EqualTotals(EqualLine(rules, rule), whole=True)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(EqualSegments):
        yield _strongest(rule, rules)
        yield from _shares(rule, rules)


def _shares(rule: EqualSegments, rules: Rules) -> Iterator[Propagator]:
    """Needs each value to be its digit, so that the houses' total is known and no segment is less than a digit."""
    board, left, houses = rules.board, bitset(rule.cells), list[House]()
    for house in rules.houses:
        if not house.bits & ~left:
            left ^= house.bits
            houses.append(house)
    if not left and rule.values == board.digits:
        (total,), whole = rules.added(SegmentTotal, rule), len(houses) * sum(set(board.digits))
        shares = bitset(share - total.low for share in range(board.digits[-1], whole + 1) if not whole % share)
        wording = words.equal_shares(board, rule, houses, whole)
        yield Barred(EQUAL_SHARES, cited(rule, *houses), (total.variable,), total.full & ~shares, lambda _: wording)


class EqualTotals(Propagator):
    """The segment over each cell limits the total. A candidate needs a segment that makes an open total, and that has
    such a segment on either side. If `whole`, those must have the same total, and so on along the whole line.
    """

    def __init__(self, line: EqualLine, *, whole: bool) -> None:
        self._line, self._whole, self.clues, self.cost = line, whole, line.clues, 20 + 12 * len(line.cells)
        self.technique = SEGMENT_CUTTINGS if whole else SEGMENT_TOTALS
        self.easier = (EqualTotals(line, whole=False),) if whole else ()
        self._total = next((total.variable for total in line.rules.added(SegmentTotal, line.rule)), None)
        self.variables = line.cells if self._total is None else (*line.cells, self._total)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        line, masks = self._line, grid.masks
        totals = line.anything if self._total is None else masks[self._total]
        undecided = sum(line.board.shade_of(masks[cell]) is None for cell in line.cells)
        if self._whole and totals & totals - 1 and undecided * line.longest > BUDGETS.open_segments:
            return
        segments, along = line.reach(masks, totals)
        grid.clock.work += 3 * sum(map(len, along.values()))
        usable, reason = self._usable(segments, totals), partial(self._reason, masks, totals)
        if not usable:
            yield Inference(BROKEN, reason)
            return
        limits = [union(map(union, map(dict.values, usable.values())))] if self._whole else line.through(segments)
        for made in sorted(set(limits), key=int.bit_count):
            if self._total is not None and totals & ~made:
                yield Inference(((self._total, line.anything & ~made),), reason)
        if removals := line.unused(masks, totals, along, usable):
            yield Inference(removals, reason, self._ideas)

    def _usable(self, segments: Usable, totals: int) -> Usable:
        """All open totals are tried at once, as a set."""
        count, usable = len(self._line.cells), Usable()
        steps = [
            ((first, shaded), ((first + length) % count, not shaded), length, made & totals)
            for first, shaded in sorted(segments)
            for length, made in segments[first, shaded].items()
            if made & totals
        ]
        for start, _, length, made in self._way_back(self._way_back(steps)):
            usable.setdefault(start, {})[length] = made
        return usable

    def _way_back(self, steps: list[_Step]) -> list[_Step]:
        """The steps in reverse, each with only those of its totals with which another step arrives at its start.

        A step that comes round a loop, to a start that was passed, is taken on trust.
        """
        arriving = defaultdict[Start, int](int, {} if self._line.rule.closed else {(0, False): -1, (0, True): -1})
        passed, count, back = set[Start](), len(self._line.cells), list[_Step]()
        for start, end, _, made in steps:
            passed.add(start)
            if end in passed or not self._whole:
                arriving[end] |= made if self._whole else -1
        for start, end, length, made in steps:
            if left := made & arriving[start] if length < count else made:
                arriving[end] |= left
                back.append((end, start, length, left))
        return back[::-1]

    def _reason(self, masks: Masks, totals: int, wanted: Removals) -> Reason:
        if wanted and wanted[0][0] == self._total:
            return Reason(partial(words.total_limited, self._line, masks, totals, wanted[0][1]))
        return Reason(partial(words.misfits, self._line, masks, totals, wanted, limits=self._whole or not wanted))

    def _ideas(self, wanted: Removals) -> list[Removals]:
        """A few cells that follow each other on the line are told together."""
        ideas, place = list[Removals](), self._line.cells.index
        for cut in sorted(wanted, key=lambda cut: place(cut[0])):
            joins = ideas and place(cut[0]) == place(ideas[-1][-1][0]) + 1 and len(ideas[-1]) < _MOST_CELLS_TOGETHER
            ideas.append((*ideas.pop(), cut) if joins else (cut,))
        return ideas
