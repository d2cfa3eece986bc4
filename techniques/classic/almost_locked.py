"""Almost locked sets: cells of one house with one digit more than cells. Without any one, the rest are locked."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from stepsolver.model.bitset import lowest, members
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union, unions
from stepsolver.techniques.classic.strong_links import Node, Strong

_MOST_CELLS = 7
_CROWDED = 9
"""Past this many empty cells a house has too many subsets, and only small sets are sought."""
_MOST_CELLS_IF_CROWDED = 3


class AlmostLocked(NamedTuple):
    """`nodes` has, for each of its ranks, the cells that may take it."""

    cells: int
    ranks: int
    nodes: dict[int, Node]

    def link(self, off: int, on: int) -> Strong:
        return Strong(self.nodes[off], self.nodes[on], None, self.cells)


@lru_cache(maxsize=256)
def subsets(cells: tuple[tuple[int, int], ...], room: int) -> list[tuple[int, int]]:
    """Each set of these (cell, ranks) pairs with at most `room` ranks in all, as its cells and its ranks."""
    found = [(0, 0)]
    for cell, own in cells:
        found += [(chosen | 1 << cell, ranks | own) for chosen, ranks in found if (ranks | own).bit_count() <= room]
    return found[1:]


@lru_cache(maxsize=128)
def _in_house(cells: tuple[tuple[int, int], ...]) -> list[AlmostLocked]:
    most = _MOST_CELLS_IF_CROWDED if len(cells) > _CROWDED else _MOST_CELLS
    spots: dict[int, int] = {}
    for cell, own in cells:
        for rank in members(own):
            spots[rank] = spots.get(rank, 0) | 1 << cell
    return [
        AlmostLocked(chosen, ranks, {rank: (rank, spots[rank] & chosen) for rank in members(ranks)})
        for chosen, ranks in subsets(cells, most + 1)
        if ranks.bit_count() == chosen.bit_count() + 1
    ]


_Tables = tuple[Memo[int, int], Memo[int, int]]


def _tables(grid: Grid, rank: int, owners: dict[int, int]) -> _Tables:
    """For some cells, the sets that have this rank in any of them, and the sets that can take it from any."""
    holding, killing, seeing, spots = [0] * len(grid.ranks), [0] * len(grid.ranks), grid.rules.seeing, grid.spots[rank]
    for cells, sets in owners.items():
        if victims := seeing[cells] & spots:
            for cell in members(cells):
                holding[cell] |= sets
            for cell in members(victims):
                killing[cell] |= sets
    return unions(holding), unions(killing)


def _partners(grid: Grid, node: Node, holding: Memo[int, int], killing: Memo[int, int]) -> tuple[int, int]:
    seen = grid.rules.seeing[node[1]] & (spots := grid.spots[node[0]])
    return holding[seen] & ~holding[spots ^ seen], killing[seen]


class Sets:
    """The almost locked sets of a position, smallest first. A set of them is an integer, by their places in `all`.

    `victims[node]` are the cells that lose a node's rank if the node is true. `partners[node]` are the sets that
    then lose that rank, and those that share a victim of that rank with it.
    """

    def __init__(self, grid: Grid) -> None:
        found: dict[int, AlmostLocked] = {}
        for house in grid.rules.houses:
            for one in _in_house(tuple((c, grid.ranks[c]) for c in members(house.bits & ~grid.placed))):
                found.setdefault(one.cells, one)
        self.all = sorted(found.values(), key=lambda one: one.cells.bit_count())
        self.of_size, owners = [0] * (_MOST_CELLS + 1), [defaultdict[int, int](int) for _ in grid.spots]
        for index, one in enumerate(self.all):
            self.of_size[one.cells.bit_count()] |= (bit := 1 << index)
            for rank, cells in one.nodes.values():
                owners[rank][cells] |= bit
        # No table refers to this object, which would leave it and all of them to the collector.
        self._grid, self._area, seeing, spots = grid, len(grid.ranks), grid.rules.seeing, grid.spots
        self.victims = Memo[Node, int](lambda node: seeing[node[1]] & spots[node[0]])
        tables = Memo[int, _Tables](lambda rank: _tables(grid, rank, owners[rank]))
        self.partners = Memo[Node, tuple[int, int]](lambda node: _partners(grid, node, *tables[node[0]]))
        self._kills_of: dict[int, int] = {}

    @cached_property
    def kills(self) -> list[int]:
        """For each set, the candidates that see all its places for their rank."""
        area = self._area
        return [sum(self.victims[node] << rank * area for rank, node in one.nodes.items()) for one in self.all]

    def reach(self, node: Node) -> int:
        """The candidates of other ranks that go when a true node locks some set."""
        if (locked := self.partners[node][0]) not in self._kills_of:
            self._kills_of[locked] = union(map(self.kills.__getitem__, members(locked)))
        return self._kills_of[locked] & ~(self._grid.board.everywhere << node[0] * self._area)

    def locked_by(self, node: Node, target: int) -> tuple[AlmostLocked, int]:
        """The smallest set by which a node reaches a target, and all that it kills of the target's rank."""
        index, area = next(i for i in members(self.partners[node][0]) if self.kills[i] & target), self._area
        return self.all[index], self.kills[index] & (1 << area) - 1 << lowest(target) // area * area

    def links(self) -> Iterator[Strong]:
        """The strong links inside each set, but for those with an end that no other cell sees."""
        for one in self.all:
            ends = [node for node in one.nodes.values() if self.victims[node]]
            yield from (Strong(off, on, None, one.cells) for off in ends for on in ends if off is not on)


almost_locked_sets = lru_cache(maxsize=1)(Sets)
