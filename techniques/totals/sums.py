"""A total as groups of cells that see each other, and the candidates that can meet it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import comb
from operator import itemgetter
from typing import NamedTuple

from stepsolver.engine.removals import beyond
from stepsolver.model.bitset import bitset, highest, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.primitives import Table, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals import groups
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.groups import Cap, Capped, Group, Mixed, OneShade, Support, support_of, totals_of

Layout = tuple[tuple[int, ...], ...]
"""Cells parted into groups, in each of which no digit repeats."""

_MOST_DIGIT_SETS = 600
_MOST_CAPS = 4
_WIDE = 1000


class Part(NamedTuple):
    cells: tuple[int, ...]
    group: Group
    read: Callable[[Masks], tuple[int, ...]]

    def amounts(self, masks: Masks, keep: int = ANY) -> list[int]:
        """What the cells can add, least first."""
        return [self.group.base + total for total in members(totals_of(self.group, self.read(masks), keep))]


class Sum:
    """A total under one layout. Cells of different groups are taken to be free of each other, which is sound.

    With `several`, its one group never counts just one cell. Each group keeps to its share of `cap`, whose sets
    are of cells.
    """

    def __init__(self, size: int, total: Total, layout: Layout, several: bool = False, cap: Cap | None = None) -> None:
        tables, self.parts = dict(zip(total.cells, _tamed(total), strict=True)), list[Part]()
        for cells in layout:
            own = tuple(tables[cell] for cell in cells)
            group = groups.group_of(size, own, several, cap and share_of(cap, size, cells, own))
            self.parts.append(Part(cells, group, _reader(cells)))
        self.base = sum(part.group.base for part in self.parts)
        self.span = sum(part.group.span for part in self.parts)
        self.goal = goal_between(total.low - self.base, total.high - self.base, self.span, total.negate)
        self.bans_repeats = len(self.parts) == 1 and not isinstance(self.parts[0].group, OneShade)
        self.cost = sum(_cost(part) for part in self.parts)

    def reach(self, masks: Masks) -> int:
        """The set of the totals above `base` that the cells can make."""
        reached = 1
        for _, group, read in self.parts:
            reached = _plus(reached, totals_of(group, read(masks), ANY))
        return reached

    def greatest(self, masks: Masks) -> int | None:
        """The most that the cells can make; None if some group cannot be filled."""
        return self.base + highest(reached) if (reached := self.reach(masks)) else None

    def at_least(self, amount: int) -> int:
        """The goal of making this much or more."""
        return goal_between(amount - self.base, self.span, self.span)

    def allowed(self, masks: Masks, goal: int, keep: int = ANY) -> list[int] | None:
        """For each part, the set of its totals that lead to the goal. `keep` limits the first part's digit sets."""
        steps, reached = [], 1
        for _, group, read in self.parts:
            steps.append((reached, totals := totals_of(group, read(masks), keep)))
            reached, keep = _plus(reached, totals), ANY
        if not (needed := reached & goal):
            return None
        found = []
        for reached, totals in reversed(steps):
            needed, allowed = _leading_to(reached, totals, needed)
            found.append(allowed)
        return found[::-1]

    def fit(self, masks: Masks, goal: int, keep: int = ANY) -> list[Support] | None:
        """What is left of each part, or None if the goal cannot be met."""
        if (allowed := [goal] if len(self.parts) == 1 else self.allowed(masks, goal, keep)) is None:
            return None
        found = []
        for (_, group, read), totals in zip(self.parts, allowed, strict=True):
            found.append(support := support_of(group, read(masks), keep, totals))
            if 0 in support.masks:
                return None
            keep = ANY
        return found

    def removals(self, masks: Masks, goal: int) -> Removals | None:
        """The candidates that take no part in meeting the goal, or None if it cannot be met."""
        fit = self.fit(masks, goal)
        return None if fit is None else self.unfit(masks, fit)

    def owed_to(self, masks: Masks, goal: int) -> Removals:
        """Those of its removals that the ban on repeats does not make with no help from the goal."""
        cuts = self.removals(masks, goal)
        return beyond(cuts, self.removals(masks, ANY) or ()) if cuts else ()

    def unfit(self, masks: Masks, fit: list[Support]) -> Removals:
        found: list[tuple[int, int]] = []
        for (cells, _, read), (kept, _) in zip(self.parts, fit, strict=True):
            if kept != read(masks):
                found += [(cell, gone) for cell, left in zip(cells, kept, strict=True) if (gone := masks[cell] ^ left)]
        return tuple(found)


def share_of(cap: Cap, size: int, cells: tuple[int, ...], tables: Sequence[Table]) -> Cap | None:
    """The cap on one group, if it could bear on its total and is affordable."""
    if groups.is_plain(size, tables) or comb(size, min(len(cells), size // 2)) > _MOST_DIGIT_SETS:
        return None
    shares = {bitset(index for index, cell in enumerate(cells) if own >> cell & 1) for own in cap.sets}
    widest = (own for own in shares if all(own & ~other for other in shares - {own}))
    sets = sorted((own for own in widest if own.bit_count() > cap.most), key=lambda own: (-own.bit_count(), own))
    return cap._replace(sets=tuple(sets[:_MOST_CAPS])) if sets else None


def supposing(masks: Masks, cell: int, mask: int) -> Masks:
    return [*masks[:cell], mask, *masks[cell + 1 :]]


@lru_cache(maxsize=1 << 14)
def _plus(reached: int, totals: int) -> int:
    """Every sum of a number from each set."""
    further = 0
    for total in members(totals):
        further |= reached << total
    return further


@lru_cache(maxsize=1 << 15)
def _leading_to(reached: int, totals: int, needed: int) -> tuple[int, int]:
    """The numbers of `reached`, and those of `totals`, that take part in a needed sum."""
    earlier = allowed = 0
    for total in members(totals):
        if fitting := needed >> total & reached:
            earlier |= fitting
            allowed |= 1 << total
    return earlier, allowed


def goal_between(low: int, high: int, span: int, negate: bool = False) -> int:
    """The set of the numbers from 0 to `span` that are, or are not, between `low` and `high`."""
    low, high = max(low, 0), min(high, span)
    inside = (2 << high) - (1 << low) if low <= high else 0
    return inside ^ (2 << span) - 1 if negate else inside


def layout_of(rules: Rules, total: Total, first: int = 0) -> Layout:
    """Part a total's cells into groups that see each other, largest first. The set of cells `first` leads."""
    size = rules.board.size
    tables = dict(zip(total.cells, total.tables, strict=True))
    inside = bitset(total.cells)
    sees = {cell: inside ^ 1 << cell if total.distinct else rules.peers[cell] for cell in total.cells}
    shade_blind = all(groups.is_plain(size, [table]) for table in set(total.tables))
    kinds: dict[object, int] = {}
    for cell, table in tables.items():
        reads_digits = len({*table[:size]}) > 1 or len({*table[size:]}) > 1
        kind = cell if not reads_digits else table if shade_blind else (cell in total.target,)
        kinds[kind] = kinds.get(kind, 0) | 1 << cell
    found = [clique for cells in kinds.values() for clique in _cliques(rules, sees, cells, first)]
    found.sort(key=lambda cells: (-(bitset(cells) & first).bit_count(), -len(cells), cells))
    return tuple(piece for cells in found for piece in _affordable(size, cells, [tables[cell] for cell in cells]))


def _cliques(rules: Rules, sees: dict[int, int], left: int, first: int) -> Iterable[tuple[int, ...]]:
    def grown(clique: int) -> int:
        for cell in members(left & ~clique):
            if not clique & ~sees[cell]:
                clique |= 1 << cell
        return clique

    while left:
        if (left & first).bit_count() > 1:
            best = grown(left & first)
        elif (best := grown(0)) != left:
            seeds = sorted({seed for house in rules.houses if (seed := house.bits & left).bit_count() > 1})
            best = max([best, *map(grown, seeds)], key=int.bit_count)
        yield members(best)
        left ^= best


def _affordable(size: int, cells: tuple[int, ...], tables: Sequence[Table]) -> Layout:
    """Cut up a group that would have to keep totals for too many digit sets."""
    if groups.kind_of(size, tables) is not Mixed:
        return (cells,)
    most = next((count for count in range(size) if comb(size, count + 1) > _MOST_DIGIT_SETS), size)
    return tuple(cells[start : start + most] for start in range(0, len(cells), most))


def _tamed(total: Total) -> list[Table]:
    """The tables, with amounts far beyond what could fit (as in a long pill) drawn in to just beyond it."""
    tables = list(total.tables)
    for index, table in enumerate(total.tables):
        if max(table) - min(table) > _WIDE:
            others = tables[:index] + tables[index + 1 :]
            least, most = total.low - sum(map(max, others)) - 1, total.high - sum(map(min, others)) + 1
            tables[index] = tuple(min(max(amount, least), most) for amount in table)
    return tables


def _reader(cells: tuple[int, ...]) -> Callable[[Masks], tuple[int, ...]]:
    if len(cells) > 1:
        return itemgetter(*cells)
    (cell,) = cells
    return lambda masks: (masks[cell],)


def _cost(part: Part) -> int:
    count = len(part.cells)
    if isinstance(part.group, Mixed | Capped):
        return 16 * count * count
    return 3 + (6 if isinstance(part.group, OneShade) else 3) * count * max(1, 1 << part.group.size >> 12)
