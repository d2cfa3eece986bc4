"""What a group of cells with different digits can add up to, and which candidates reach a given total.

A group knows only its cells' tables, so clues of one shape share a group and its caches. Totals are counted up
from the group's `base`, which lets a set of them be one integer.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import and_, or_
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.primitives import Table
from stepsolver.techniques.totals import digit_sets

_REMEMBERED = 1 << 15
_JUST_USED = 64


class Support(NamedTuple):
    """The candidates that remain in each cell, and the family of the digit sets that the group can hold."""

    masks: tuple[int, ...]
    family: int


class Group(ABC):
    """`keep` is the family of digit sets that may be used, and `allowed` a set of totals above `base`."""

    def __init__(self, size: int, tables: tuple[Table, ...]) -> None:
        self.size = size
        self.base = sum(map(min, tables))
        self.span = sum(map(max, tables)) - self.base
        self.tables = tuple(tuple(amount - least for amount in table) for table in tables for least in [min(table)])

    @abstractmethod
    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        """The set of the totals that the cells can make."""

    @abstractmethod
    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        """What takes part in an allowed total."""


class Lone(Group):
    """One cell."""

    def __init__(self, size: int, tables: tuple[Table, ...]) -> None:
        super().__init__(size, tables)
        table = self.tables[0]
        self._amounts = [(a, bitset(c for c, b in enumerate(table) if a == b)) for a in sorted(set(table))]

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        return sum([1 << amount for amount, giving in self._amounts if masks[0] & giving])

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        fitting = sum(giving for amount, giving in self._amounts if allowed >> amount & 1)
        return Support((masks[0] & fitting,), digit_sets.ANY)


class Plain(Group):
    """Cells that count a digit alike in either shade, so that the set of digits fixes the total."""

    def __init__(self, size: int, tables: tuple[Table, ...]) -> None:
        super().__init__(size, tables)
        self._by_total = digit_sets.by_total(self.tables[0][:size], len(tables))

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        reached = _families_along(self.size, masks)[-1] & keep
        return sum([1 << total for total, family in self._by_total if reached & family])

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        size, layers = self.size, _families_along(self.size, masks)
        needed = 0
        for total, family in self._by_total:
            if allowed >> total & 1:
                needed |= family
        final = needed = needed & layers[-1] & keep
        kept = list(masks)
        for index in range(len(masks) - 1, -1, -1):
            before, earlier, ranks = layers[index], 0, 0
            for bit, without in _additions(size, masks[index]):
                if fitting := needed >> bit & without & before:
                    earlier |= fitting
                    ranks |= bit
            kept[index] &= ranks | ranks << size
            needed = earlier
        return Support(tuple(kept), final)


@lru_cache(maxsize=_REMEMBERED)
def _additions(size: int, mask: int) -> tuple[tuple[int, int], ...]:
    lacking = digit_sets.lacking(size)
    return tuple((1 << rank, lacking[rank]) for rank in members((mask | mask >> size) & (1 << size) - 1))


@lru_cache(maxsize=_JUST_USED)
def _families_along(size: int, masks: tuple[int, ...]) -> list[int]:
    """The digit sets that the first 0, 1, 2... cells can hold."""
    layers = [family := 1]
    for mask in masks:
        larger = 0
        for bit, without in _additions(size, mask):
            larger |= (family & without) << bit
        layers.append(family := larger)
    return layers


class OneShade(Group):
    """Cells of which only one shade counts, so that the set of counted digits fixes the total.

    The other shade's digits are followed only in a whole house, where they are the rest. The group's digit set is
    not known, so `keep` is ignored.
    """

    def __init__(self, size: int, tables: tuple[Table, ...]) -> None:
        super().__init__(size, tables)
        self._counted = size if any(tables[0][size:]) else 0
        amounts = tables[0][self._counted :][:size]
        by_count = (digit_sets.by_total(amounts, count) for count in range(len(tables) + 1))
        by_total: dict[int, int] = {}
        for total, family in chain.from_iterable(by_count):
            by_total[total - self.base] = by_total.get(total - self.base, 0) | family
        self._by_total = sorted(by_total.items())

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        reached = self._reached(masks)
        return sum([1 << total for total, family in self._by_total if reached & family])

    def _reached(self, masks: tuple[int, ...]) -> int:
        size, counted = self.size, self._counted
        reached = _shade_along(size, counted, masks)[-1]
        if len(masks) == size:
            reached &= digit_sets.complements(size, _shade_along(size, size - counted, masks)[-1])
        return reached

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        size, counted, needed = self.size, self._counted, 0
        for total, family in self._by_total:
            if allowed >> total & 1:
                needed |= family
        needed &= self._reached(masks)
        kept = self._kept(masks, counted, needed)
        if len(masks) == size:
            others = self._kept(masks, size - counted, digit_sets.complements(size, needed))
        else:
            others = [~(digit_sets.common(size, needed) << size - counted)] * len(masks)
        return Support(tuple(map(and_, kept, others)), digit_sets.ANY)

    def _kept(self, masks: tuple[int, ...], shift: int, needed: int) -> list[int]:
        """The candidates with which the digits of one shade can be a needed set."""
        size, kept = self.size, list(masks)
        layers, own = _shade_along(size, shift, masks), (1 << size) - 1 << shift
        for index in range(len(masks) - 1, -1, -1):
            before, mask = layers[index], masks[index]
            earlier = needed & before if mask & ~own else 0
            fitting = ~own if earlier else 0
            for bit, without in _additions(size, mask & own):
                if sets := needed >> bit & without & before:
                    earlier |= sets
                    fitting |= bit << shift
            kept[index], needed = mask & fitting, earlier
        return kept


@lru_cache(maxsize=_JUST_USED)
def _shade_along(size: int, shift: int, masks: tuple[int, ...]) -> list[int]:
    """The digit sets that one shade can have among the first 0, 1, 2... cells."""
    layers, own = [family := 1], (1 << size) - 1 << shift
    for mask in masks:
        larger = family if mask & ~own else 0
        for bit, without in _additions(size, mask & own):
            larger |= (family & without) << bit
        layers.append(family := larger)
    return layers


class Mixed(Group):
    """Cells with any tables. Each digit set keeps the set of totals that it can make."""

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        return reduce(or_, self._final(masks, keep).values(), 0)

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        order, layers = _totals_along(self, masks)
        needed = {used: both for used, made in self._final(masks, keep).items() if (both := made & allowed)}
        final, kept = bitset(needed), list(masks)
        for index, layer in zip(order[::-1], layers[-2::-1], strict=True):
            earlier: dict[int, int] = {}
            mask = 0
            for bit, first, second in _moves(self, index, masks[index]):
                firsts = seconds = 0
                for used, wanted in needed.items():
                    if used & bit and (made := layer.get(fewer := used ^ bit)):
                        one, other = wanted >> first & made, wanted >> second & made
                        if one or other:
                            earlier[fewer] = earlier.get(fewer, 0) | one | other
                            firsts |= one
                            seconds |= other
                mask |= (bit if firsts else 0) | (bit << self.size if seconds else 0)
            kept[index] &= mask
            needed = earlier
        return Support(tuple(kept), final)

    def _final(self, masks: tuple[int, ...], keep: int) -> dict[int, int]:
        final = _totals_along(self, masks)[1][-1]
        return final if keep == digit_sets.ANY else {used: made for used, made in final.items() if keep >> used & 1}


@lru_cache(maxsize=_REMEMBERED)
def _moves(group: Group, index: int, mask: int) -> tuple[tuple[int, int, int], ...]:
    """Each digit that a cell may take, with what it adds unshaded and shaded. A lone shade stands for both."""
    size, table, moves = group.size, group.tables[index], []
    for rank in range(size):
        if amounts := [table[candidate] for candidate in (rank, rank + size) if mask >> candidate & 1]:
            moves.append((1 << rank, amounts[0], amounts[-1]))
    return tuple(moves)


@lru_cache(maxsize=_JUST_USED)
def _totals_along(group: Group, masks: tuple[int, ...]) -> tuple[list[int], list[dict[int, int]]]:
    """The cells, narrowest first, and the totals of each digit set that the first 0, 1, 2... of them can hold."""
    moves = [_moves(group, index, mask) for index, mask in enumerate(masks)]
    order = sorted(range(len(masks)), key=lambda index: len(moves[index]))
    layers = [layer := {0: 1}]
    for index in order:
        larger: dict[int, int] = {}
        for bit, first, second in moves[index]:
            for used, made in layer.items():
                if not used & bit:
                    larger[used | bit] = larger.get(used | bit, 0) | made << first | made << second
        layers.append(layer := larger)
    return order, layers


def is_plain(size: int, tables: Sequence[Table]) -> bool:
    """Whether all the tables are one that ignores shades."""
    first = tables[0]
    return first[size:] in ((), first[:size]) and all(table == first for table in tables)


def kind_of(size: int, tables: Sequence[Table]) -> type[Group]:
    first = tables[0]
    if len(tables) == 1:
        return Lone
    if is_plain(size, tables):
        return Plain
    one_shade = len(first) > size and not (any(first[:size]) and any(first[size:]))
    return OneShade if one_shade and len(tables) > 2 and all(table == first for table in tables) else Mixed


@lru_cache(maxsize=1024)
def group_of(size: int, tables: tuple[Table, ...]) -> Group:
    return kind_of(size, tables)(size, tables)


@lru_cache(maxsize=_REMEMBERED)
def totals_of(group: Group, masks: tuple[int, ...], keep: int) -> int:
    return group.totals(masks, keep)


@lru_cache(maxsize=_REMEMBERED)
def support_of(group: Group, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
    return group.support(masks, keep, allowed)
