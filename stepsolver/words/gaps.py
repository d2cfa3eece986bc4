"""Why some cells cannot all take values with gaps between them: they have too few sets of clashing values to draw on.

A *level* is a position in a sorted list of values. Sets of levels and of cells are integers.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board
from stepsolver.model.memo import union
from stepsolver.words.phrases import counted, listed, named


class Group(NamedTuple):
    """Cells that keep to some levels. Each of `twins` is a pair of levels of which they can hold only one."""

    cells: int
    levels: int
    twins: Sequence[int] = ()


class Gaps(NamedTuple):
    """`near` has, for each level, itself and those beside it. What is said of the `whole` holds of all `groups`."""

    board: Board
    values: Sequence[int]
    near: Sequence[int]
    whole: Group
    groups: Sequence[Group]

    def shortfall(self, without: int, besides: int = 0) -> str:
        """A clause on cells that lack room `without` some levels, or `besides` one. Empty if no count shows that."""
        if count := self._count(self.groups, without, besides):
            return count
        for cell in (group for group in self.groups if (group.cells.bit_count(), group.levels.bit_count()) == (1, 2)):
            pinned = ([*self.groups, cell._replace(levels=1 << level)] for level in members(cell.levels))
            one, other = (self._count(groups, without, besides) for groups in pinned)
            if one and other:
                first, second = (self.values[level] for level in members(cell.levels))
                return f"with {first} in {self.board.names[lowest(cell.cells)]}, {one}, and {second} fails likewise"
        return ""

    def _barred(self, levels: int) -> int:
        return reduce(and_, (self.near[level] for level in members(levels)), -bool(levels))

    def _count(self, groups: Sequence[Group], without: int, besides: int) -> str:
        whole, bars = self.whole, {g.cells: self._barred(g.levels) for g in groups if g.cells.bit_count() == 1}
        rest = whole._replace(cells=whole.cells & ~union(cell for cell in bars if bars[cell]))
        for cells, levels, twins in (*(group for group in groups if group.cells not in bars), whole, rest):
            gone = without | self._barred(besides) | union(bars[cell] for cell in bars if not cell & cells)
            pairs = (*twins, *whole.twins)
            clashes = [near | union(pair for pair in pairs if pair >> at & 1) for at, near in enumerate(self.near)]
            sets = _clashing_sets(levels & whole.levels & ~gone, clashes)
            if 0 < len(sets) < cells.bit_count() - bool(levels & besides):
                who = named(self.board, members(cells))
                who = f"its {counted(cells.bit_count(), 'cell')}" if cells == whole.cells else who
                sources = f"{'one each ' * bool(sets[1:])}from {value_sets(self.values, sets, 'and')}"
                if not sets[1:] and sets[0].bit_count() == 1:
                    return f"{who} have only value {self.values[lowest(sets[0])]} between them"
                return f"{who} have room for only {counted(len(sets), 'value')}, {sources}"
        return ""


def value_sets(values: Sequence[int], sets: Iterable[int], last: str) -> str:
    """As in "{1, 2} or {4, 5}"."""
    return listed((f"{{{', '.join(str(values[level]) for level in members(levels))}}}" for levels in sets), last)


def _clashing_sets(pool: int, clashes: Sequence[int]) -> list[int]:
    """The fewest sets that cover a pool, where all in a set clash."""
    if not pool:
        return []
    first = lowest(pool)
    near = members(clashes[first] & pool & ~(1 << first))
    sets = (bitset((first, *more)) for size in range(len(near) + 1) for more in combinations(near, size))
    whole = [own for own in sets if all(not own & ~clashes[one] for one in members(own))]
    largest = (own for own in whole if not any(own | other == other != own for other in whole))
    return min(([own, *_clashing_sets(pool ^ own, clashes)] for own in largest), key=len)
