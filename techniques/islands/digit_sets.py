"""The digits that an island of a given size can hold under its clues.

Cells are added up one by one. A *state* is the set of the sums of ranks so far or, where no digit repeats, the family
of the sets of ranks used so far. Either way, adding a rank is one shift.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import or_
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.geometry import Plane
from stepsolver.model.primitives import Island, Measure
from stepsolver.techniques.totals.digit_sets import by_total, common, holding, lacking

Terms = tuple[tuple[int, Island], ...]
"""Clues, each with the position of its cell among the island's cells."""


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

    def places(self, cells: int, rank: int) -> int:
        """Which of the cells that were fitted can hold a rank."""
        return bitset(cell for cell, ranks in zip(members(cells), self.cells, strict=True) if ranks >> rank & 1)


@lru_cache(maxsize=1 << 14)
def fit(plane: Plane, terms: Terms, masks: tuple[int, ...], more: int, pool: int, distinct: bool) -> Fit | None:
    """How cells with these ranks, and `more` cells with ranks from `pool`, can make an island; None if they cannot."""
    board, size, found = plane.board, len(masks) + more, None
    for pinned, low, high, top in _cases(plane, terms, masks, size):
        slots = [mask & 2 * top - 1 for mask in (*pinned, *[pool] * more)]
        low, high = low - size * board.low, high - size * board.low
        if distinct:
            ends = _narrow(board.size, slots, _sets(board.size, size, low, high) & holding(board.size, top))
        else:
            ends = _narrow(0, slots, (2 << high) - (1 << low)) if high - low < size * (board.size - 1) else all(slots)
        if ends and (not top or any(slot & top for slot in slots)):
            certain = top | (common(board.size, ends) if distinct else 0)
            found = Fit(tuple(slots[: len(masks)]), slots[-1] if more else 0, certain, ends * distinct).merged(found)
    return found


@lru_cache(maxsize=1 << 10)
def _sets(ranks: int, count: int, low: int, high: int) -> int:
    return sum(family for total, family in by_total(tuple(range(ranks)), count) if low <= total <= high)


@lru_cache(maxsize=1 << 11)
def _moves(distinct: int, ranks: int) -> list[tuple[int, int, int]]:
    """For each rank: its bit, how far adding it shifts a state, and the part of a state that can take it."""
    return [(1 << r, 1 << r, lacking(distinct)[r]) if distinct else (1 << r, r, -1) for r in members(ranks)]


def _narrow(distinct: int, slots: list[int], goal: int) -> int:
    """Keep in each slot the ranks that lead to the goal, and return the part of it that is reached.

    `distinct` is the number of ranks if none may repeat, and otherwise 0.
    """
    reached = [1]
    for slot in slots:
        states, before = 0, reached[-1]
        for _, shift, free in _moves(distinct, slot):
            states |= (before & free) << shift
        reached.append(states)
    ends = wanted = reached.pop() & goal
    for position in reversed(range(len(slots) if ends else 0)):
        kept = before = 0
        for bit, shift, free in _moves(distinct, slots[position]):
            if states := wanted >> shift & free & reached[position]:
                kept |= bit
                before |= states
        slots[position], wanted = kept, before
    return ends


def _cases(plane: Plane, terms: Terms, masks: tuple[int, ...], size: int) -> Iterator[tuple[list[int], int, int, int]]:
    """The cells' ranks, the least and greatest total, and the top rank as a set, which is empty if no clue asks.

    There is one case for each height that is asked about, and for each total that a cell must show.
    """
    board = plane.board
    low, high = size * board.low, size * board.digits[-1]
    for _, clue in terms:
        if isinstance(clue.total, tuple):
            low, high = max(low, clue.total[0]), min(high, clue.total[1])
        if (product := clue.size_times_total) is not None:
            low, high = max(low, -(-product // size)), min(high, product // size)
    shown = any(clue.total == "digit" for _, clue in terms)
    totals = [(total, total) for total in range(low, min(high, board.digits[-1]) + 1)] if shown else [(low, high)]
    tops = [1 << rank for rank in range(board.size)] if any(clue.height for _, clue in terms) else [0]
    for low, high in totals:
        for top in tops if low <= high else ():
            pinned = list(masks)
            for position, clue in terms:
                pinned[position] &= _showing(clue.size, size, board.low) & _showing(clue.total, low, board.low)
                pinned[position] &= _showing(clue.height, top.bit_length() - 1 + board.low, board.low)
            if all(pinned):
                yield pinned, low, high, top


def _showing(measure: Measure, amount: int, least_digit: int) -> int:
    """The ranks that a clue's cell can have if the island has this amount of a measure."""
    if isinstance(measure, tuple):
        return -(measure[0] <= amount <= measure[1])
    return 1 << amount >> least_digit if measure else -1
