"""What a group of cells with different digits can add up to, and which candidates reach a given total.

A group knows only its cells' tables, so clues of one shape share a group and its caches. Totals are counted up
from the group's `base`, which lets a set of them be one integer.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.primitives import Table
from stepsolver.techniques.totals import digit_sets
from stepsolver.techniques.totals.arms import amounts_of

_REMEMBERED = 1 << 15
_JUST_USED = 64


class Support(NamedTuple):
    """The candidates that remain in each cell, and the family of the digit sets that the group can hold."""

    masks: tuple[int, ...]
    family: int


class Cap(NamedTuple):
    """At most `most` cells hold a candidate of `mask`, in each of `sets`: positions among a group's cells."""

    sets: tuple[int, ...]
    mask: int
    most: int


class Group(ABC):
    """`keep` is the family of digit sets that may be used, and `allowed` a set of totals above `base`.

    A *state* is a set of digits, with a counter above it for each cap. It starts as `start`, each candidate adds its
    digit and its `tally`, and a counter that passes its cap sets a bit of `overflow`.
    """

    start = overflow = 0

    def tally(self, index: int, candidate: int) -> int:
        return 0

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
        self._amounts = amounts_of(self.tables[0], -1)

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        return self._amounts.advance(1, masks[0])

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        return Support((self._amounts.retreat(1, allowed, masks[0])[1],), digit_sets.ANY)


class Plain(Group):
    """Cells that count a digit alike in either shade, so that the set of digits fixes the total."""

    def __init__(self, size: int, tables: tuple[Table, ...]) -> None:
        super().__init__(size, tables)
        self._counted, self._by_total = -1, digit_sets.by_total(self.tables[0][:size], len(tables))

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        reached = self._reached(masks) & keep
        return sum([1 << total for total, family in self._by_total if reached & family])

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        needed = sum([family for total, family in self._by_total if allowed >> total & 1]) & self._reached(masks) & keep
        return Support(tuple(_kept(self.size, self._counted, masks, needed)), needed)

    def _reached(self, masks: tuple[int, ...]) -> int:
        return _families_along(self.size, self._counted, masks)[-1]


class OneShade(Plain):
    """Cells of which only one shade counts. Its digit sets are those of the counted cells.

    The other shade's digits are followed only in a whole house, where they are the rest.
    """

    def __init__(self, size: int, tables: tuple[Table, ...]) -> None:
        super().__init__(size, tables)
        self._whole_house, self._bars_uncounted = len(tables) == size, True
        shift, by_total = size * any(tables[0][size:]), Counter[int]()
        for count in range(len(tables) + 1):
            for total, family in digit_sets.by_total(tables[0][shift:][:size], count):
                by_total[total - self.base] |= family
        self._counted, self._by_total = (1 << size) - 1 << shift, tuple(by_total.items())

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        size, (kept, needed) = self.size, super().support(masks, keep, allowed)
        if self._whole_house:
            others = _kept(size, ~self._counted, masks, digit_sets.complements(size, needed))
        else:
            common = digit_sets.common(size, needed) if self._bars_uncounted else 0
            others = [self._counted | ~(common | common << size)] * len(masks)
        return Support(tuple(map(and_, kept, others)), needed)

    def _reached(self, masks: tuple[int, ...]) -> int:
        size, reached = self.size, super()._reached(masks)
        if self._whole_house:
            reached &= digit_sets.complements(size, _families_along(size, ~self._counted, masks)[-1])
        return reached


class Several(OneShade):
    """As `OneShade`, but with at least two cells counted."""

    def _reached(self, masks: tuple[int, ...]) -> int:
        return super()._reached(masks) & ~(1 | digit_sets.singles(self.size))


@lru_cache(maxsize=_REMEMBERED)
def _additions(size: int, mask: int) -> tuple[tuple[int, int], ...]:
    lacking = digit_sets.lacking(size)
    return tuple((1 << rank, lacking[rank]) for rank in members((mask | mask >> size) & (1 << size) - 1))


@lru_cache(maxsize=_JUST_USED)
def _families_along(size: int, counted: int, masks: tuple[int, ...]) -> list[int]:
    """The digit sets that the `counted` candidates can form among the first 0, 1, 2... cells."""
    layers = [family := 1]
    for mask in masks:
        larger = family if mask & ~counted else 0
        for bit, without in _additions(size, mask & counted):
            larger |= (family & without) << bit
        layers.append(family := larger)
    return layers


def _kept(size: int, counted: int, masks: tuple[int, ...], needed: int) -> list[int]:
    """The candidates with which the counted digits can be a needed set."""
    layers, kept = _families_along(size, counted, masks), list(masks)
    for index in range(len(masks) - 1, -1, -1):
        before, mask, ranks = layers[index], masks[index], 0
        earlier = skipping = needed & before if mask & ~counted else 0
        for bit, without in _additions(size, mask & counted):
            if sets := needed >> bit & without & before:
                earlier |= sets
                ranks |= bit
        kept[index] &= (ranks | ranks << size) & counted | (~counted if skipping else 0)
        needed = earlier
    return kept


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


class Capped(Group):
    """Cells with any tables, and no more marked cells than their houses may have.

    Few cells are marked, so the digit set nearly fixes the total. A *key* is a state's counters with, above them, the
    *excess* over what the first cell would add for those digits unmarked. Each key keeps its family of digit sets.
    """

    def __init__(self, size: int, tables: tuple[Table, ...], cap: Cap) -> None:
        super().__init__(size, tables)
        width = cap.most.bit_length() + 1
        units = [1 << size + width * position for position in range(len(cap.sets))]
        self.overflow = sum(units) << width - 1
        self.start, self._marked = self.overflow - sum(units) * (cap.most + 1), cap.mask
        self._tallies = [
            sum(unit for unit, own in zip(units, cap.sets, strict=True) if own >> index & 1)
            for index in range(len(tables))
        ]
        self._usual, self._shift = self.tables[0][size * (cap.mask & 1) :][:size], self.overflow.bit_length()
        self._by_total = digit_sets.by_total(self._usual, len(tables))

    def tally(self, index: int, candidate: int) -> int:
        return self._tallies[index] * (self._marked >> candidate & 1)

    def step(self, index: int, candidate: int) -> int:
        """What a candidate adds to a key."""
        excess = self.tables[index][candidate] - self._usual[candidate % self.size]
        return self.tally(index, candidate) + (excess << self._shift)

    def totals(self, masks: tuple[int, ...], keep: int) -> int:
        by_excess: dict[int, int] = {}
        for key, family in _keys_along(self, masks)[-1].items():
            by_excess[key >> self._shift] = by_excess.get(key >> self._shift, 0) | family & keep
        made = {total + excess for excess, own in by_excess.items() for total, sets in self._by_total if own & sets}
        return bitset(made)

    def support(self, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
        layers, kept = _keys_along(self, masks), [0] * len(masks)
        ends = ((key, own & keep & _making(self, allowed, key >> self._shift)) for key, own in layers[-1].items())
        needed = {key: own for key, own in ends if own}
        family = reduce(or_, needed.values(), 0)
        for index in range(len(masks) - 1, -1, -1):
            layer, earlier = layers[index], dict[int, int]()
            for step, moves in _steps(self, index, masks[index]):
                for key, wanted in needed.items():
                    if before := layer.get(key - step):
                        for candidate, bit, without in moves:
                            if sets := wanted >> bit & without & before:
                                earlier[key - step] = earlier.get(key - step, 0) | sets
                                kept[index] |= 1 << candidate
            needed = earlier
        return Support(tuple(kept), family)

    def making(self, allowed: int, excess: int) -> int:
        """The digit sets that make an allowed total with this excess."""
        return sum(sets for total, sets in self._by_total if total + excess >= 0 and allowed >> total + excess & 1)


_making = lru_cache(maxsize=_REMEMBERED)(Capped.making)


@lru_cache(maxsize=_REMEMBERED)
def _steps(group: Capped, index: int, mask: int) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """A cell's candidates by what they add to a key, each with its digit and the digit sets that lack it."""
    steps, lacking = dict[int, list[tuple[int, int, int]]](), digit_sets.lacking(group.size)
    for candidate in members(mask):
        rank = candidate % group.size
        steps.setdefault(group.step(index, candidate), []).append((candidate, 1 << rank, lacking[rank]))
    return list(steps.items())


@lru_cache(maxsize=_JUST_USED)
def _keys_along(group: Capped, masks: tuple[int, ...]) -> list[dict[int, int]]:
    """For the first 0, 1, 2... cells, the digit sets that they can hold under each key."""
    layers, overflow = [layer := {group.start: 1}], group.overflow
    for index, mask in enumerate(masks):
        larger: dict[int, int] = {}
        for step, moves in _steps(group, index, mask):
            for key, family in layer.items():
                if not (further := key + step) & overflow:
                    grown = larger.get(further, 0)
                    for _, bit, without in moves:
                        grown |= (family & without) << bit
                    if grown:
                        larger[further] = grown
        layers.append(layer := larger)
    return layers


def is_plain(size: int, tables: Sequence[Table]) -> bool:
    """Whether all the tables are one that ignores shades."""
    first = tables[0]
    return first[size:] in ((), first[:size]) and all(table == first for table in tables)


def is_one_shade(size: int, tables: Sequence[Table]) -> bool:
    """Whether all the tables are one that counts just one shade."""
    first = tables[0]
    return len(first) > size and any(first[:size]) != any(first[size:]) and all(table == first for table in tables)


def kind_of(size: int, tables: Sequence[Table]) -> type[Group]:
    if len(tables) == 1:
        return Lone
    if is_plain(size, tables):
        return Plain
    return OneShade if len(tables) > 2 and is_one_shade(size, tables) else Mixed


@lru_cache(maxsize=1024)
def group_of(size: int, tables: tuple[Table, ...], several: bool, cap: Cap | None) -> Group:
    if cap:
        return Capped(size, tables, cap)
    return (Several if several and tables[1:] else kind_of(size, tables))(size, tables)


@lru_cache(maxsize=_REMEMBERED)
def totals_of(group: Group, masks: tuple[int, ...], keep: int) -> int:
    return group.totals(masks, keep)


@lru_cache(maxsize=_REMEMBERED)
def support_of(group: Group, masks: tuple[int, ...], keep: int, allowed: int) -> Support:
    return group.support(masks, keep, allowed)
