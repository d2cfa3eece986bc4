"""Choosing the derived equations that are worth a person's while."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import get_args

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Watcher
from stepsolver.model.bitset import members
from stepsolver.model.deduction import MOST_CLUES, Deduction
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets import derived
from stepsolver.techniques.sets.derived import Derived, DerivedTotal
from stepsolver.techniques.sets.limits import HOUSES_AT_LIMIT, Limits
from stepsolver.techniques.sets.linear import Greed, Linear, Slots
from stepsolver.techniques.sets.remainders import remainders
from stepsolver.techniques.totals.cuts import deduction_of, known
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.houses import RequiredDigit
from stepsolver.techniques.totals.regions import regions_of
from stepsolver.techniques.totals.starving import StarvedTotal

_FEW = 4
_MOST_CELLS = 12
_MOST_OPEN = 6
_IN_TRIALS = 24
_ON_LADDER = 100
_MOST_JOINED = 5
_COSTLY = 150
_SIGHT_CLUES = 4
"""Room for the clues through which cells outside an equation see into it."""
_LATE = 0.4
"""What it adds to the rating that an equation is of use only once some of its cells are known."""

_Key = tuple[tuple[int, int], ...]


def rungs(rules: Rules, equations: Sequence[Equation]) -> Iterator[Watcher | Finder]:
    slots = Slots(rules.board, equations)
    if not slots.totals:
        return
    regions = [slots.of_region(region) for region in regions_of(rules)]
    found = (linear for region in regions for linear in _reductions(region, slots.totals, slots.all))
    watchers = _best(rules, slots, [*found, *_joined(rules, slots)])
    for position, watcher in enumerate(watchers):
        if position >= _IN_TRIALS or watcher.cost > _COSTLY:
            watcher.used = "ladder"
        yield watcher
        if 1 < len(watcher.cells) <= derived.MOST_COMBINED:
            starved = StarvedTotal(watcher.equation)
            extras = [RequiredDigit(watcher.equation), *[starved] * (starved.useful and len(watcher.cells) <= _FEW)]
            yield from extras if len(watcher.clues) <= MOST_CLUES - _SIGHT_CLUES else ()
    yield from remainders(rules, slots, regions)
    late = derived.RULE_OF_45._replace(rating=round(derived.RULE_OF_45.rating + _LATE, 1))
    yield Finder(late, _Late(rules, slots, regions).find)
    yield Finder(HOUSES_AT_LIMIT, Limits(rules, slots).find)


def _reductions(region: Linear, totals: Sequence[Linear], live: int) -> Iterator[Linear]:
    for greed in get_args(Greed):
        if (linear := region.reduced(totals, live, greed)).used and linear.slots & live:
            yield linear


def _joined(rules: Rules, slots: Slots) -> Iterator[Linear]:
    """Differences of totals that share cells, and sums of totals that crowd into one house."""
    for total, other in combinations(slots.totals, 2):
        if slots.cells(total.slots & other.slots).bit_count() > 1:
            yield from (
                joined
                for times in (1, -1)
                if not (joined := total.added(other, times)).slots & total.slots & other.slots
            )
    for house in rules.houses:
        crowd = [total for total in slots.totals if total.plus & house.bits]
        crowd = sorted(crowd, key=lambda total: -(total.plus & house.bits).bit_count())[:_MOST_JOINED]
        for count in range(2, len(crowd) + 1):
            for first, *others in combinations(crowd, count):
                for other in others:
                    first = first.added(other, 1)
                if (first.plus & house.bits).bit_count() > 2 and first.slots & ~house.bits:
                    yield first


def _key(linear: Linear, live: int) -> _Key:
    """The same for an equation and its negation."""
    slots = members(linear.slots & live)
    sign = -1 if slots and linear.weights[slots[0]] < 0 else 1
    return tuple((slot, sign * linear.weights[slot]) for slot in slots)


def _best(rules: Rules, slots: Slots, found: Sequence[Linear]) -> list[DerivedTotal]:
    """The equations with few cells or little room, the most telling first."""
    seen = {_key(total, slots.all) for total in slots.totals}
    ranked: list[tuple[float, int, Derived]] = []
    for linear in found:
        count = slots.cells(linear.slots).bit_count()
        if not 0 < count <= _MOST_CELLS or (key := _key(linear, slots.all)) in seen:
            continue
        equation = Derived(rules, slots, linear)
        restated = any(set(used.cells) == set(equation.cells) for used, _ in linear.used)
        if restated or not equation.readable or len(equation.clues_with(equation.layout)) > MOST_CLUES:
            continue
        seen.add(key)
        room, looseness = _room(equation), count + len(equation.layout) - 1
        small = linear.region and (count <= _FEW or looseness <= derived.MOST_COMBINED)
        if small or room < rules.board.size or (count <= _FEW and any(times < 0 for _, times in linear.used)):
            ranked.append((min(looseness, 2 + room / 2 + count / 4), len(ranked), equation))
        elif slots.split and len(equation.layout) == 1:
            ranked.append((looseness, len(ranked), equation))
    return [DerivedTotal(equation) for *_, equation in sorted(ranked)[:_ON_LADDER]]


def _room(equation: Equation) -> int:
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
        self._regions = []
        for region in regions:
            if near := [total for total in slots.totals if total.slots & region.slots]:
                reach = region.slots
                for total in near:
                    reach |= total.slots
                self._regions.append((round(derived.technique_of(region).rating + _LATE, 1), region, near, reach))
        self._regions.sort(key=lambda entry: entry[0])
        self._last: dict[int, tuple[int, list[tuple[_Key, Linear]]]] = {}

    def find(self, grid: Grid) -> Iterator[Deduction]:
        ceiling = grid.ceiling
        live, tried = self._slots.live(grid.masks), set()
        for index, (rating, *_) in enumerate(self._regions):
            if rating > ceiling:
                return
            grid.clock.spend(30)
            for key, linear in self._equations(index, live):
                if key not in tried:
                    tried.add(key)
                    if deduction := self._deduce(grid, linear):
                        ceiling = min(ceiling, deduction.rating)
                        yield deduction

    def _equations(self, index: int, live: int) -> list[tuple[_Key, Linear]]:
        _, region, near, reach = self._regions[index]
        live &= reach
        if index not in self._last or self._last[index][0] != live:
            few = (
                x
                for x in _reductions(region, near, live)
                if self._slots.cells(x.slots & live).bit_count() <= _MOST_OPEN
            )
            self._last[index] = live, [(_key(linear, live), linear) for linear in few if linear.slots & ~live]
        return self._last[index][1]

    def _deduce(self, grid: Grid, linear: Linear) -> Deduction | None:
        equation = Derived(self._rules, self._slots, linear, grid.masks)
        if not equation.cells or not equation.readable:
            return None
        watcher = DerivedTotal(equation)
        grid.clock.spend(100 + watcher.cost)
        if len(watcher.clues) > MOST_CLUES or not (cuts := watcher.narrow(grid.masks)):
            return None
        deduction = deduction_of(grid, watcher, cuts, known(grid, grid.masks, equation.settled))
        deduction.rating = round(deduction.rating + _LATE, 1)
        return deduction
