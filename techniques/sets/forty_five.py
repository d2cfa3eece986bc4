"""Choosing the derived equations that are worth a person's while."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from typing import get_args

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.removals import as_premises
from stepsolver.model.bitset import members
from stepsolver.model.deduction import MOST_CLUES, Deduction
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets.derived import (
    MOST_COMBINED,
    RULE_OF_45,
    Derived,
    DerivedTotal,
    deductions,
    technique_of,
)
from stepsolver.techniques.sets.linear import Greed, Linear, Slots
from stepsolver.techniques.sets.remainders import remainders
from stepsolver.techniques.totals.lookahead import required_digits
from stepsolver.techniques.totals.regions import regions_of

_FEW = 4
_MOST_CELLS = 12
_IN_TRIALS = 24
_ON_LADDER = 100
_MOST_JOINED = 5
_COSTLY = 150
_SIGHT_CLUES = 4
"""Room for the clues through which cells outside an equation see into it."""
_LATE = 0.4
"""What it adds to the rating that an equation is of use only once some of its cells are known."""

_Key = tuple[tuple[int, int], ...]


def propagators(rules: Rules) -> Iterator[Propagator]:
    if not (slots := Slots(rules)).totals:
        return
    regions = [Linear.of_region(rules.board, region, 1 + slots.split) for region in regions_of(rules)]
    found = (
        linear for region in regions for linear in _reductions(slots, region, slots.totals, slots.all, _MOST_CELLS)
    )
    for position, equation in enumerate(_best(rules, slots, [*found, *_joined(rules, slots)])):
        yield (total := DerivedTotal(equation))
        total.used = "both" if position < _IN_TRIALS and total.cost <= _COSTLY else "ladder"
        if equation.equates:
            yield Finder(equation.technique, equation.twins)
        if 1 < len(equation.cells) <= MOST_COMBINED and len(total.clues) <= MOST_CLUES - _SIGHT_CLUES:
            yield from (own for own in required_digits(equation) if not own.crosses or len(equation.cells) <= _FEW)
    yield from remainders(slots, regions)
    yield Finder(RULE_OF_45._replace(rating=round(RULE_OF_45.rating + _LATE, 1)), _Late(rules, slots, regions).find)


def _reductions(slots: Slots, region: Linear, totals: Sequence[Linear], live: int, most: int) -> Iterator[Linear]:
    """What totals leave of a region, where that is at most so many cells that are `live`."""
    if slots.cells(region.slots & live & ~union(total.slots for total in totals)).bit_count() <= most:
        for linear in (region.reduced(totals, live, greed) for greed in get_args(Greed)):
            if linear.used and 0 < slots.cells(linear.slots & live).bit_count() <= most:
                yield linear


def _joined(rules: Rules, slots: Slots) -> Iterator[Linear]:
    """Differences of totals that share cells, and sums of totals that crowd into one house."""
    for total, other in combinations(slots.totals, 2):
        if slots.cells(common := total.slots & other.slots).bit_count() > 1:
            yield from (both for times in (1, -1) if not (both := total.added(other, times)).slots & common)
    for house in rules.houses:
        crowd = [total for total in slots.totals if total.plus & house.bits]
        crowd = sorted(crowd, key=lambda total: -(total.plus & house.bits).bit_count())[:_MOST_JOINED]
        for some in (some for count in range(2, len(crowd) + 1) for some in combinations(crowd, count)):
            joined = reduce(lambda total, other: total.added(other, 1), some)
            if (joined.plus & house.bits).bit_count() > 2 and joined.slots & ~house.bits:
                yield joined


def _key(linear: Linear, live: int) -> _Key:
    """The same for an equation and its negation."""
    slots = members(linear.slots & live)
    sign = -1 if slots and linear.weights[slots[0]] < 0 else 1
    return tuple((slot, sign * linear.weights[slot]) for slot in slots)


def _best(rules: Rules, slots: Slots, found: Sequence[Linear]) -> list[Derived]:
    """The equations with few cells or little room, the most telling first."""
    seen = {_key(total, slots.all) for total in slots.totals}
    ranked: list[tuple[float, int, Derived]] = []
    for linear in found:
        count = slots.cells(linear.slots).bit_count()
        if not 0 < count <= _MOST_CELLS or (key := _key(linear, slots.all)) in seen:
            continue
        equation = Derived(rules, slots, linear)
        restated = any(set(term.rule.cells) == set(equation.cells) for term in linear.used)
        if restated or not equation.readable or len(equation.clues_with(equation.layout)) > MOST_CLUES:
            continue
        seen.add(key)
        room, looseness = _room(equation), count + len(equation.layout) - 1
        small = linear.region.plus and (count <= _FEW or looseness <= MOST_COMBINED)
        if small or room < rules.board.size or (count <= _FEW and any(term.times < 0 for term in linear.used)):
            ranked.append((min(looseness, 2 + room / 2 + count / 4), len(ranked), equation))
        elif slots.split and len(equation.layout) == 1:
            ranked.append((looseness, len(ranked), equation))
    return [equation for *_, equation in sorted(ranked)[:_ON_LADDER]]


def _room(equation: Derived) -> int:
    """How far the equation is from the least or the greatest that its groups can make."""
    size, least, most = equation.board.size, 0, 0
    for cells in equation.layout:
        table = equation.tables[cells[0]]
        least += sum(sorted(map(min, table[:size], table[-size:]))[: len(cells)])
        most += sum(sorted(map(max, table[:size], table[-size:]))[-len(cells) :])
    return min(equation.total.low - least, most - equation.total.low)


class _Late:
    """Takes totals from regions afresh, now that known cells cost nothing."""

    def __init__(self, rules: Rules, slots: Slots, regions: Sequence[Linear]) -> None:
        self._rules, self._slots = rules, slots
        self._regions = [
            (round(technique_of(region).rating + _LATE, 1), region, near, union(x.slots for x in (region, *near)))
            for region in sorted(regions, key=lambda region: technique_of(region).rating)
            if (near := [total for total in slots.totals if total.slots & region.slots])
        ]
        self._last: dict[int, tuple[int, dict[_Key, Linear]]] = {}

    def find(self, grid: Grid) -> Iterator[Deduction]:
        ceiling, live, tried = grid.ceiling, self._slots.live(grid.masks), set[_Key]()
        for index, (rating, region, near, reach) in enumerate(self._regions):
            if rating > ceiling:
                return
            grid.clock.spend(30)
            if index not in self._last or self._last[index][0] != live & reach:
                late = [x for x in _reductions(self._slots, region, near, live, MOST_COMBINED) if x.slots & ~live]
                self._last[index] = live & reach, {_key(linear, live): linear for linear in late[::-1]}
            for key, linear in self._last[index][1].items():
                for deduction in () if key in tried else self._deduce(grid, linear):
                    deduction.rating = round(deduction.rating + _LATE, 1)
                    ceiling = min(ceiling, deduction.rating)
                    yield deduction
                tried.add(key)

    def _deduce(self, grid: Grid, linear: Linear) -> list[Deduction]:
        equation = Derived(self._rules, self._slots, linear, grid.masks)
        if not (equation.cells and equation.readable) or len((total := DerivedTotal(equation)).clues) > MOST_CLUES:
            return []
        grid.clock.spend(100 + total.cost)
        found = total.inferences(grid)
        return deductions(grid, total, as_premises(grid.rules, grid.gone(equation.settled))) if found else []
