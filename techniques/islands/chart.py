"""One position as sets of cells, shared by all the island watchers that look at it."""

from functools import cached_property, lru_cache

from stepsolver.core.bitset import bitset, members
from stepsolver.core.board import Masks
from stepsolver.core.watcher import Cuts
from techniques.shading.plane import Plane


class Stack:
    """A set of cells for each rank, all in one integer, so that part of a position is a cheap cache key."""

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.span = plane.size**2
        self.column = bitset(rank * self.span for rank in range(plane.size))
        self._columns: dict[int, int] = {}

    def of_masks(self, masks: tuple[int, ...]) -> int:
        """The stack of all candidates, the unshaded ones first."""
        columns, stack = self._columns, 0
        for cell, mask in enumerate(masks):
            if mask not in columns:
                columns[mask] = bitset(candidate * self.span for candidate in members(mask))
            stack |= columns[mask] << cell
        return stack

    def of_layers(self, layers: list[int]) -> int:
        return sum(layer << rank * self.span for rank, layer in enumerate(layers))

    def layers(self, stack: int) -> list[int]:
        everywhere, span = self.plane.everywhere, self.span
        return [stack >> rank * span & everywhere for rank in range(self.plane.size)]

    def part(self, stack: int, cells: int) -> int:
        return stack & cells * self.column


@lru_cache(maxsize=8)
def stack_of(plane: Plane) -> Stack:
    return Stack(plane)


def ranks_in(layers: list[int], cells: int) -> int:
    """The ranks whose layer has one of these cells."""
    ranks = 0
    for rank, layer in enumerate(layers):
        if layer & cells:
            ranks |= 1 << rank
    return ranks


class RanksByCell(dict[int, int]):
    """The ranks whose layer has a cell, found when first asked for."""

    def __init__(self, layers: list[int]) -> None:
        self._layers = layers

    def __missing__(self, cell: int) -> int:
        self[cell] = ranks_in(self._layers, 1 << cell)
        return self[cell]


def cells_with(layers: list[int], ranks: int) -> int:
    """The cells in the layer of any of these ranks."""
    cells = 0
    for rank, layer in enumerate(layers):
        if ranks >> rank & 1:
            cells |= layer
    return cells


class Chart:
    """`land` and `water` are the cells known to be so. A *group* is an edge-connected part of the known land."""

    def __init__(self, plane: Plane, masks: tuple[int, ...]) -> None:
        self.plane, self.board, self.masks, self.stack = plane, plane.board, masks, stack_of(plane)
        self.water, self.land = plane.known(masks, True)
        self.undecided = plane.everywhere ^ self.land ^ self.water

    @cached_property
    def candidates(self) -> int:
        return self.stack.of_masks(self.masks)

    @cached_property
    def as_land(self) -> list[int]:
        """For each rank, the cells that may be land with it."""
        return self.stack.layers(self.candidates)

    @cached_property
    def as_water(self) -> list[int]:
        return self.stack.layers(self.candidates >> self.stack.span * self.board.size)

    @property
    def groups(self) -> tuple[int, ...]:
        return groups_of(self.plane, self.land)

    def joined(self, cells: int) -> int:
        """The cells, and the groups that they are in or beside."""
        return self.plane.flood(cells, self.land)

    def exits(self, cells: int) -> int:
        """The undecided cells beside these."""
        return self.plane.grow(cells) & self.undecided & ~cells

    def flooding(self, cells: int) -> Cuts:
        """The removals that make these cells water."""
        return self.plane.paint(cells & ~self.water, True)

    def raising(self, cells: int) -> Cuts:
        """The removals that make these cells land."""
        return self.plane.paint(cells & ~self.land, False)

    def limiting(self, cells: int, ranks: int) -> Cuts:
        """The removals that leave these cells, as land, only these ranks."""
        others = self.board.unshaded & ~ranks
        return tuple((cell, others) for cell in members(cells & cells_with(self.as_land, others)))

    def claiming(self, places: int, rank: int) -> Cuts:
        """The removals that follow from one of these places being land with this rank."""
        board = self.board
        if places.bit_count() == 1:
            gone = board.full ^ 1 << rank
            return tuple((cell, gone) for cell in members(places) if self.masks[cell] & gone)
        seeing = self.as_land[rank] | self.as_water[rank]
        for cell in members(places):
            seeing &= self.plane.peers[cell]
        return tuple((cell, board.spread(1 << rank)) for cell in members(seeing))


@lru_cache(maxsize=256)
def groups_of(plane: Plane, land: int) -> tuple[int, ...]:
    return tuple(plane.groups(land))


_charts = lru_cache(maxsize=4)(Chart)


def chart_of(plane: Plane, masks: Masks) -> Chart:
    return _charts(plane, tuple(masks))
