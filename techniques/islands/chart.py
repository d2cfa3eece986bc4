"""One position as sets of cells, shared by all the island watchers that look at it."""

from functools import cached_property, lru_cache
from itertools import compress, count
from operator import ne

from stepsolver.engine.watcher import Cuts
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.geometry import Plane


class Stack:
    """A set of cells for each rank, all in one integer, so that part of a position is a cheap cache key."""

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.span = plane.size**2
        self.column = bitset(rank * self.span for rank in range(plane.size))
        self._columns: dict[int, int] = {}
        self._latest = (0,) * self.span, 0

    def of_masks(self, masks: tuple[int, ...]) -> int:
        """The stack of all candidates, the unshaded ones first. It is made from the last one, which differs little."""
        columns, (last, stack) = self._columns, self._latest
        for cell in compress(count(), map(ne, masks, last)):
            if (change := masks[cell] ^ last[cell]) not in columns:
                columns[change] = bitset(candidate * self.span for candidate in members(change))
            stack ^= columns[change] << cell
        self._latest = masks, stack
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
        others, masks = self.board.unshaded & ~ranks, self.masks
        return tuple([(cell, others) for cell in cells_of(cells) if masks[cell] & others])

    def keeping(self, cells: int, ranks: tuple[int, ...]) -> Cuts:
        """The removals that leave these cells, as land, each only its own ranks."""
        every, masks = self.board.unshaded, self.masks
        pairs = zip(cells_of(cells), ranks, strict=True)
        return tuple([(cell, gone) for cell, own in pairs if (gone := masks[cell] & every & ~own)])

    def claiming(self, places: int, rank: int) -> Cuts:
        """The removals that follow from one of these places being land with this rank."""
        board, masks = self.board, self.masks
        if places.bit_count() == 1:
            cell, gone = places.bit_length() - 1, board.full ^ 1 << rank
            return ((cell, gone),) if masks[cell] & gone else ()
        digit = board.spread(1 << rank)
        return tuple([(cell, digit) for cell in _seeing(self.plane, places) if masks[cell] & digit])


@lru_cache(maxsize=1 << 12)
def cells_of(cells: int) -> tuple[int, ...]:
    return tuple(members(cells))


@lru_cache(maxsize=1 << 12)
def _seeing(plane: Plane, places: int) -> tuple[int, ...]:
    seeing = plane.everywhere
    for cell in members(places):
        seeing &= plane.peers[cell]
    return tuple(members(seeing))


@lru_cache(maxsize=256)
def groups_of(plane: Plane, land: int) -> tuple[int, ...]:
    return tuple(plane.groups(land))


_charts = lru_cache(maxsize=4)(Chart)


def chart_of(plane: Plane, masks: Masks) -> Chart:
    return _charts(plane, tuple(masks))
