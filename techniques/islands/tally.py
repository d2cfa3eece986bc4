"""The digits that an island of a given size can hold under its clues."""

from collections.abc import Iterator
from functools import lru_cache
from operator import or_
from typing import NamedTuple

from stepsolver.model.bitset import members
from stepsolver.model.geometry import Plane
from stepsolver.model.primitives import Island, Measure

Terms = tuple[tuple[int, Island], ...]
"""Clues, each with the position of its cell among the island's cells."""


class Totals:
    """Adds cells up where digits may repeat. A state is the set of sums of ranks so far."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.moves = lru_cache(maxsize=1 << 10)(self._moves)

    def _moves(self, ranks: int) -> list[tuple[int, int, int]]:
        """For each rank: its bit, how far adding it shifts a state, and the states that can take it."""
        return [(1 << rank, rank, -1) for rank in members(ranks)]

    def goal(self, low: int, high: int, top: int | None) -> int:
        """The states with a sum of ranks in this range that may have this top rank."""
        return (2 << high) - (1 << max(low, 0)) if high >= max(low, 0) else 0

    def certain(self, states: int) -> int:
        """The ranks that all of these states hold."""
        return 0


class Sets(Totals):
    """Adds cells up where no digit repeats. A state is the family of the sets of ranks used so far."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.having = [0] * size
        self.by_sum = [1] + [0] * (size * (size - 1) // 2)
        for rank in range(size):
            half = 1 << rank
            self.having[:rank] = [family | family << half for family in self.having[:rank]]
            self.having[rank] = (1 << half) - 1 << half
            self.by_sum = [old | new << half for old, new in zip(self.by_sum, [0] * rank + self.by_sum, strict=False)]
        everything = (1 << (1 << size)) - 1
        self._lacking = [everything ^ family for family in self.having]

    def _moves(self, ranks: int) -> list[tuple[int, int, int]]:
        return [(1 << rank, 1 << rank, self._lacking[rank]) for rank in members(ranks)]

    def goal(self, low: int, high: int, top: int | None) -> int:
        return sum(self.by_sum[max(low, 0) : max(high + 1, 0)]) & (-1 if top is None else self.having[top])

    def certain(self, states: int) -> int:
        return sum([1 << rank for rank, family in enumerate(self._lacking) if not states & family])


@lru_cache(maxsize=8)
def _adder(size: int, distinct: bool) -> Totals:
    return Sets(size) if distinct else Totals(size)


class Fit(NamedTuple):
    """The ranks left to each cell and to any further cell, and those that the island must hold.

    `sets` is the family of the sets of ranks that it can hold, if no digit repeats.
    """

    cells: tuple[int, ...]
    further: int
    certain: int
    sets: int

    def merged(self, other: "Fit | None") -> "Fit":
        if other is None:
            return self
        cells = tuple(map(or_, self.cells, other.cells))
        return Fit(cells, self.further | other.further, self.certain & other.certain, self.sets | other.sets)


class _Case(NamedTuple):
    masks: tuple[int, ...]
    low: int
    high: int
    top: int | None


@lru_cache(maxsize=1 << 14)
def fit(plane: Plane, terms: Terms, masks: tuple[int, ...], more: int, pool: int, distinct: bool) -> Fit | None:
    """How cells with these ranks, and `more` cells with ranks from `pool`, can make an island; None if they cannot."""
    board, size, found = plane.board, len(masks) + more, None
    adder = _adder(board.size, distinct)
    for case in _cases(plane, terms, masks, size):
        under = board.unshaded if case.top is None else (2 << case.top) - 1
        slots = [mask & under for mask in (*case.masks, *[pool] * more)]
        goal = adder.goal(case.low - size * board.low, case.high - size * board.low, case.top)
        free = not distinct and case.low <= size * board.low and case.high >= size * board.digits[-1]
        ends = int(all(slots)) if free else _narrow(adder, slots, goal)
        top = 0 if case.top is None else 1 << case.top
        if ends and (not top or any(slot & top for slot in slots)):
            further = slots[-1] if more else 0
            found = Fit(tuple(slots[: len(masks)]), further, adder.certain(ends) | top, ends * distinct).merged(found)
    return found


def _narrow(adder: Totals, slots: list[int], goal: int) -> int:
    """Keep in each slot the ranks that lead to the goal, and return the states of the goal that are reached."""
    reached = [1]
    for slot in slots:
        states, before = 0, reached[-1]
        for _, shift, free in adder.moves(slot):
            states |= (before & free) << shift
        reached.append(states)
    ends = wanted = reached.pop() & goal
    for position in reversed(range(len(slots) if ends else 0)):
        kept = before = 0
        for bit, shift, free in adder.moves(slots[position]):
            if states := wanted >> shift & free & reached[position]:
                kept |= bit
                before |= states
        slots[position], wanted = kept, before
    return ends


def _cases(plane: Plane, terms: Terms, masks: tuple[int, ...], size: int) -> Iterator[_Case]:
    """One case for each height that is asked about, and for each total that a cell must show."""
    board = plane.board
    low, high = size * board.low, size * board.digits[-1]
    for _, clue in terms:
        if isinstance(clue.total, tuple):
            low, high = max(low, clue.total[0]), min(high, clue.total[1])
        if (product := clue.size_times_total) is not None:
            low, high = max(low, -(-product // size)), min(high, product // size)
    shown = any(clue.total == "digit" for _, clue in terms)
    totals = [(total, total) for total in range(low, min(high, board.digits[-1]) + 1)] if shown else [(low, high)]
    tops = range(board.size) if any(clue.height for _, clue in terms) else [None]
    for low, high in totals:
        for top in tops if low <= high else ():
            pinned = list(masks)
            for position, clue in terms:
                pinned[position] &= _showing(plane, clue.size, size)
                pinned[position] &= _showing(plane, clue.total, low)
                pinned[position] &= _showing(plane, clue.height, (top or 0) + board.low)
            if all(pinned):
                yield _Case(tuple(pinned), low, high, top)


def _showing(plane: Plane, measure: Measure, amount: int) -> int:
    """The ranks that a clue's cell can have if the island has this amount of a measure."""
    if isinstance(measure, tuple):
        return -(measure[0] <= amount <= measure[1])
    return 1 << amount >> plane.board.low if measure else -1
