"""The rule of 45 where a few marked cells, such as doublers, are worth something other than their digit.

Totals are taken away as if nothing were marked. Each marked cell in them then *shifts* the equation, by the gap
between its value and its digit. A digit has one marked cell, and so has a house, which limits the whole shift.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import MOST_CLUES
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.sets import words
from stepsolver.techniques.sets.derived import technique_of, total_of
from stepsolver.techniques.sets.linear import Greed, Linear, Term
from stepsolver.techniques.shading.quotas import Quota, Quotas, quotas_of
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.equation_words import lines_of
from stepsolver.techniques.totals.regions import regions_of

_MOST_CELLS = 4
_MOST_KEPT = 40
_HARDER = 0.6
"""What the marked cells add to the rating."""

_Levels = list[tuple[int, int]]
"""The shifts that one quota's marked cell can make, greatest first, each with its candidates as in `Grid.packed`."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    board, quotas = rules.board, quotas_of(rules)
    if not (board.worth and quotas.each == 1 and (quotas.of_houses or quotas.of_digits)):
        return
    totals = sorted(filter(None, (_unmarked(quotas, t) for t in rules.all(Total))), key=lambda t: -len(t.weights))
    found: dict[frozenset[Term], Linear] = {}
    for region in regions_of(rules) if totals else ():
        for greed in get_args(Greed):
            linear = Linear.of_region(board, region).reduced(totals, board.everywhere, greed)
            if linear.used and len(linear.weights) <= _MOST_CELLS and len(linear.clues) <= MOST_CLUES - _MOST_CELLS:
                found.setdefault(frozenset(linear.used), linear)
    empty = Grid.empty(rules)
    sides = (MarkedBalance(rules, one, sign) for one in found.values() for sign in (1, -1))
    yield from sorted((side for side in sides if side.ways), key=lambda side: side.least_spare(empty))[:_MOST_KEPT]


def _unmarked(quotas: Quotas, total: Total) -> Linear | None:
    """An exact total as it would be with nothing marked, if each cell then adds its digit or takes it away."""
    board, weights = quotas.board, {}
    for cell, table in zip(total.cells, total.tables, strict=True):
        plain = lines_of(board, table[board.size * (not quotas.marked) :][: board.size])
        if plain[:1] not in ([(1, 0)], [(-1, 0)]):
            return None
        weights[cell] = plain[0][0]
    return Linear.of(weights, total.low, Term(total, total.low)) if total.exact else None


class MarkedBalance(Propagator):
    """The cells that are left and the shift must reach the constant, so neither can fall far below its greatest.

    With a `sign` of -1 the equation is negated. `ways` part the marked cells: by their digits, or by a kind of house.
    """

    used = "ladder"

    def __init__(self, rules: Rules, linear: Linear, sign: int) -> None:
        board, self._quotas = rules.board, quotas_of(rules)
        self._board, self._linear, self._sign, self._least = board, linear, sign, sign * linear.constant
        self._left, self._plane = Equation(rules, total_of(board, linear, sign)), plane_of(board)
        """The cells that are left, in the equation as it would be with no shift."""
        technique = technique_of(linear)
        self.technique = technique._replace(rating=round(technique.rating + _HARDER, 1))
        self.variables, self.clues = tuple(board.cells), cited(linear.clues, self._left.clues_with(self._left.layout))
        self.cost = 30 + self._left.sum.cost
        shifts = self._shifts()
        cells = bitset(place % len(board.cells) for place in shifts)
        houses = [[quota for quota in kind if quota.cells & cells] for kind in self._quotas.by_kind()]
        ways = filter(None, (min(houses, key=len, default=[]), self._quotas.of_digits) if shifts else ())
        self.ways = [(way, [self._levels(quota, shifts) for quota in way]) for way in ways]

    def _shifts(self) -> dict[int, int]:
        """What each marked candidate adds to the equation, by its place in `Grid.packed`."""
        board, mask, found = self._board, self._quotas.mask, dict[int, int]()
        for total, _, _, times, _ in self._linear.used:
            assert isinstance(total, Total)
            for cell, table in zip(total.cells, total.tables, strict=True):
                for candidate in members(mask):
                    plain = table[(candidate + board.size) % (2 * board.size)]
                    place = candidate * len(board.cells) + cell
                    found[place] = found.get(place, 0) + self._sign * times * (table[candidate] - plain)
        return {place: shift for place, shift in found.items() if shift}

    def _levels(self, quota: Quota, shifts: dict[int, int]) -> _Levels:
        own = quota.cells * self._plane.spaced[quota.mask]
        levels = {0: own}
        for place, shift in shifts.items():
            if own >> place & 1:
                levels[shift], levels[0] = levels.get(shift, 0) | 1 << place, levels[0] ^ 1 << place
        return sorted(levels.items(), reverse=True)

    def _spare(self, grid: Grid, levels: Sequence[_Levels]) -> tuple[int, list[int]] | None:
        """By how much the equation can be exceeded, and each quota's greatest shift. None if a part is empty."""
        packed, most = grid.packed, self._left.sum.greatest(grid.masks)
        best = [shift for own in levels for shift in [shift for shift, places in own if places & packed][:1]]
        if most is None or len(best) < len(levels):
            return None
        return most + sum(best) - self._least, best

    def least_spare(self, grid: Grid) -> int:
        return min((found[0] for _, levels in self.ways if (found := self._spare(grid, levels))), default=0)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        left, masks = self._left.sum, grid.masks
        for way, levels in self.ways:
            if not (found := self._spare(grid, levels)):
                continue
            (spare, best), removals = found, BROKEN
            pairs = [(shift - most, places) for own, most in zip(levels, best, strict=True) for shift, places in own]
            if spare >= 0:
                cuts = left.owed_to(masks, left.at_least(self._least - sum(best)))
                short = union(places for loss, places in pairs if loss < -spare)
                removals = merged((*cuts, *self._plane.unpack(short & grid.packed)))
            if removals or spare < 0:
                higher = union(places for loss, places in pairs if loss > 0)
                yield Inference(removals, partial(self._reason, grid, way, best, spare, higher))

    def _reason(self, grid: Grid, way: list[Quota], best: list[int], spare: int, higher: int, _: Removals) -> Reason:
        def told() -> Wording:
            # It reads best with the clues added, so that a larger value is a larger shift.
            turn = -1 if sum(term.times for term in self._linear.used) < 0 else 1
            left = Equation(grid.rules, total_of(self._board, self._linear, turn))
            shifts = [turn * self._sign * shift for shift in best]
            return words.marked_balance(left, grid.masks, self._linear, way, turn == self._sign, shifts, spare)

        return Reason(told, merged((*self._plane.unpack(higher), *grid.gone(self._left.cells))))
