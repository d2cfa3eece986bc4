"""Unknowns that clues share: what a total lets one be, what it asks of the total, and unknowns that differ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.model.primitives import Case, Cases, Total, Unknowns
from stepsolver.model.quantities import UnknownValue
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases import unknown_words
from stepsolver.techniques.cases.alternatives import MOST_ARGUED, UNKNOWN, forms_of
from stepsolver.techniques.cases.cell import Barred
from stepsolver.techniques.cases.one_case import OneCase, Packing
from stepsolver.techniques.totals.equation import Equation, total_of_unknown

UNKNOWNS_DIFFER = Technique(
    "unknowns-differ",
    "Unknowns that differ",
    2.2,
    "When unknowns must differ, a value that one has is closed to the rest. So are two values that two of them share, "
    "or three that three do.",
)

_MOST_SPANS_KEPT = 300


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(Cases):
        if rule.unknown:
            yield from _of_clue(rules, rule, rules.unknowns[rule.unknown])
    for declared in rules.all(Unknowns):
        yield from (Differing(declared, [rules.unknowns[one] for one in group]) for group in declared.groups)


def _of_clue(rules: Rules, rule: Cases, quantity: UnknownValue) -> Iterator[Propagator]:
    if never := bitset(place for place, case in enumerate(rule.cases) if not case.possible):
        tell = partial(unknown_words.never, rule, quantity)
        yield Barred(UNKNOWN, cited(rule), (quantity.variable,), never, tell)
    if found := total_of_unknown(rule):
        yield UnknownTotal(rules, rule, *found)
    elif never != quantity.full:
        yield from forms_of(rules, [rule])


class UnknownTotal(Propagator):
    """A total that is `scale` times an unknown. Neighbouring values are argued together, as one range."""

    technique = UNKNOWN

    def __init__(self, rules: Rules, rule: Cases, total: Total, scale: int) -> None:
        assert rule.unknown
        self._rule, self._total, self._scale, self._quantity = rule, total, scale, rules.unknowns[rule.unknown]
        self.variables, self.clues = (*total.cells, self._quantity.variable), cited(rule)
        self._packing, self._spans = Packing(rules.board, total.cells), Memo(self._span, _MOST_SPANS_KEPT)
        self._sum = Equation(Rules(rules.board), self._between(rule.unknown.low, rule.unknown.high)).sum
        self.cost = 20 + 3 * self._sum.cost

    def _between(self, low: int, high: int) -> Total:
        return replace(self._total, low=low * self._scale, high=high * self._scale)

    def _span(self, mask: int) -> OneCase:
        """The case that the unknown lies from the first of these values to the last."""
        low, *_, high = self._quantity.values(mask) * 2
        case = Case(unknown_words.span(low, high), (), (self._between(low, high),))
        return OneCase(self._packing, case, self._total.source, "this clue")

    def _ranges(self, mask: int, apart: int) -> list[int]:
        """The values of `mask`, parted wherever one of `apart` lies between them."""
        groups = groupby(members(mask | apart), lambda place: mask >> place & 1)
        return [bitset(group) for inside, group in groups if inside]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        quantity, packed = self._quantity, self._packing.begin(grid, 2 * self._sum.cost)
        totals = (self._sum.base + total for total in members(self._sum.reach(grid.masks)))
        values = (total // self._scale for total in totals if not total % self._scale)
        made = bitset(value - quantity.low for value in values if quantity.low <= value <= quantity.high)
        left = grid.masks[quantity.variable]
        if left & ~made:
            removal = (quantity.variable, left & ~made)
            yield Inference((removal,), partial(self._limit, grid, made), partial(self._ideas, made))
            return
        ranges = self._ranges(left, made & ~left)
        cases = [self._spans[own] for own in (ranges if len(ranges) <= MOST_ARGUED else [left])]
        gone = packed
        for case in cases:
            gone &= -1 if (outcome := case.outcome(packed)) is None else outcome
        if gone:
            tell = partial(unknown_words.asked, self._rule, cases, packed)
            removals = BROKEN if gone == packed else self._packing.unpack(gone)
            yield Inference(removals, lambda wanted: Reason(partial(tell, wanted)))

    def _ideas(self, made: int, wanted: Removals) -> list[Removals]:
        """The values beyond the least and greatest total are one idea, and the gaps between are another."""
        ((variable, mask),) = wanted
        inside = (1 << made.bit_length()) - (made & -made) if made else 0
        return [((variable, part),) for part in (mask & ~inside, mask & inside) if part]

    def _limit(self, grid: Grid, made: int, wanted: Removals) -> Reason:
        ranges, packed = self._ranges(wanted[0][1], made), self._packing.read(grid.masks)
        cases = [self._spans[own] for own in ranges[: MOST_ARGUED + 1]]
        if len(cases) > 2 or any(case.outcome(packed) is not None for case in cases):
            return Reason(partial(unknown_words.makes, grid, self._rule, self._quantity.values(made)))
        return Reason(partial(unknown_words.asked, self._rule, cases, packed, ()))


class Differing(Propagator):
    """Unknowns that have only as many values between them as there are unknowns use those values up."""

    technique = UNKNOWNS_DIFFER

    def __init__(self, rule: Unknowns, group: Sequence[UnknownValue]) -> None:
        self._group, self.variables, self.clues = group, tuple(one.variable for one in group), cited(rule)
        self._low, self.cost = min(one.low for one in group), 3 * len(group)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        left = {one: grid.masks[one.variable] << one.low - self._low for one in self._group}
        for values in sorted({own for own in left.values() if own.bit_count() <= MOST_ARGUED}, key=int.bit_count):
            owners = [one for one, own in left.items() if not own & ~values][: values.bit_count()]
            cuts = ((one.variable, values >> one.low - self._low & one.full) for one in left if one not in owners)
            if len(owners) == values.bit_count() and (removals := tuple(cut for cut in cuts if cut[1])):
                premises = tuple((one.variable, one.full & ~(values >> one.low - self._low)) for one in owners)
                tell = partial(unknown_words.used_up, owners, [self._low + place for place in members(values)])
                yield Inference(removals, partial(_stated, Reason(tell, premises)))


def _stated(reason: Reason, _: Removals) -> Reason:
    return reason
