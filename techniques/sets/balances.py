"""Choosing the balances that are worth a person's while, for the ladder and for trials."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from weakref import WeakKeyDictionary

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.clock import Clock
from stepsolver.model.deduction import MOST_CLUES, Deduction
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Distinct
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets.balance import SETS_AT_LIMIT, Balance
from stepsolver.techniques.sets.floors import Choice, choices_of
from stepsolver.techniques.sets.sieve import Count, Sieve
from stepsolver.techniques.totals.cuts import deduction_of
from stepsolver.techniques.totals.sums import Layout

_LARGEST_BOARD = 9
_FEWEST_CLUES = 2
_MOST_COUNTS = 60
_MOST_HOUSES = 12
_MOST_CELLS = 18
_MOST_GROUPS = 8
_LONGEST = 360
_IN_TRIALS = 8
_SPARE_IN_TRIALS = 10
_AFRESH = 0.8
"""Houses are chosen again once no more than this share of the false candidates is left."""


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    """Only for plain digits, on a board that its boxes cover."""
    board = rules.board
    suited = not board.shading and board.size <= _LARGEST_BOARD and len(board.houses) == 3 * board.size
    if not suited or len(choices := choices_of(rules)) < _FEWEST_CLUES:
        return
    balances = _Balances(rules, choices)
    yield Finder(SETS_AT_LIMIT, balances.use)
    yield Finder(SETS_AT_LIMIT, balances.renew, costly=True)
    yield from (_Deferred(balances, place) for place in range(_IN_TRIALS))


class _Balances:
    """The balances of the empty grid, and for each grid in play those chosen when it was last stuck."""

    def __init__(self, rules: Rules, choices: list[Choice]) -> None:
        self._rules, self._choices = rules, choices
        self._empty = [rules.board.full] * len(rules.board.cells)
        self._later = WeakKeyDictionary[Clock, tuple[int, list[Balance]]]()

    @cached_property
    def _first(self) -> tuple[list[Balance], int]:
        """With the work that they took, which every grid is charged so that a path owes nothing to earlier solves."""
        clock = Clock()
        return self._chosen(self._empty, clock), clock.work

    @cached_property
    def for_trials(self) -> list[Balance]:
        """The tightest of those that rest on more clues than the rule of 45 usually does."""
        spares = {b: b.spare(self._empty) or 0 for b in self._first[0] if len(b.clues) > _FEWEST_CLUES}
        tight = (balance for balance, spare in spares.items() if spare <= _SPARE_IN_TRIALS)
        return sorted(tight, key=lambda balance: 3 * spares[balance] + len(balance.cells))

    def use(self, grid: Grid) -> Iterator[Deduction]:
        """The balance that removes most for its size."""
        first, work = self._first
        if grid.clock not in self._later:
            grid.clock.spend(work)
            self._later[grid.clock] = _false_candidates(self._empty), []
        balances = first + self._later[grid.clock][1]
        grid.clock.spend(sum(len(balance.cells) for balance in balances))
        if useful := [(balance, cuts) for balance in balances if (cuts := balance.narrow(grid.masks))]:
            best = max(useful, key=lambda pair: sum(mask.bit_count() for _, mask in pair[1]) / pair[0].size)
            yield deduction_of(grid, *best)

    def renew(self, grid: Grid) -> Iterator[Deduction]:
        left = _false_candidates(grid.masks)
        if grid.clock in self._later and left <= _AFRESH * self._later[grid.clock][0]:
            self._later[grid.clock] = left, self._chosen(grid.masks, grid.clock)
        return self.use(grid)

    def _chosen(self, masks: Masks, clock: Clock) -> list[Balance]:
        board, chosen = self._rules.board, []
        for count in islice(Sieve(board, self._choices, masks, clock).counts(), _MOST_COUNTS):
            if not _readable(count):
                continue
            clock.spend(500)
            ways = [
                Balance(board, count, way) for way in dict.fromkeys(self._layouts(count)) if len(way) <= _MOST_GROUPS
            ]
            tightest = min(ways, key=lambda balance: balance.spare(masks) or 0, default=None)
            if tightest and len(tightest.explain(masks, ()).text) <= _LONGEST:
                chosen.append(tightest)
        return chosen

    def _layouts(self, count: Count) -> Iterator[Layout]:
        """Group cells of one weight by houses and cited cages, largest first, with each kind of house winning ties."""
        board, clues = self._rules.board, count.clues
        areas = [house.bits for house in board.houses]
        areas += [bitset(rule.cells) for rule in self._rules.all(Distinct) if rule.source.clue in clues]
        sides = [bitset(c for c, own in enumerate(count.weights) if own == weight) for weight in {*count.weights} - {0}]
        for first in range(0, 3 * board.size, board.size):
            groups, turned = [], areas[first:] + areas[:first]
            for side in sides:
                left = side
                while left:
                    groups.append(max([area & left for area in turned], key=int.bit_count))
                    left ^= groups[-1]
            yield tuple(sorted(tuple(members(group)) for group in groups))


def _readable(count: Count) -> bool:
    houses, cells = sum(map(len, count.region)), sum(map(bool, count.weights))
    few = len(count.clues) <= MOST_CLUES and houses <= _MOST_HOUSES and cells <= _MOST_CELLS
    return few and bool(count.floors and houses and cells)


def _false_candidates(masks: Masks) -> int:
    return sum(map(int.bit_count, masks)) - len(masks)


class _Deferred(Watcher):
    """One of the balances for trials, if there are that many. A puzzle that needs no trials never looks for them."""

    technique = SETS_AT_LIMIT
    used = "trials"

    def __init__(self, balances: _Balances, place: int) -> None:
        self._balances, self._place = balances, place

    @cached_property
    def _balance(self) -> Balance | None:
        return next(iter(self._balances.for_trials[self._place :]), None)

    @cached_property
    def cells(self) -> tuple[int, ...]:  # type: ignore[override]
        return self._balance.cells if self._balance else (0,)

    @cached_property
    def clues(self) -> tuple[int, ...]:  # type: ignore[override]
        return self._balance.clues if self._balance else ()

    @cached_property
    def cost(self) -> int:  # type: ignore[override]
        return self._balance.cost if self._balance else 1

    def narrow(self, masks: Masks) -> Cuts | None:
        return self._balance.narrow(masks) if self._balance else ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        assert self._balance
        return self._balance.explain(masks, wanted)
