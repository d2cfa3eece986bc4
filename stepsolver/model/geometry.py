"""Whole-board geometry on sets of cells held in one integer."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import ne

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.memo import Memo, intersections
from stepsolver.model.rules import Rules


class Plane:
    """Shifts and floods. A window is named by its top left cell. `peers` see each other with no clue's help."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.size = size = board.size
        self.everywhere = (1 << size * size) - 1
        self.has_left = bitset(cell for cell in board.cells if cell % size)
        self.has_right = self.has_left >> 1
        self.rim = bitset(board.rim)
        self.windows = bitset(window[0] for window in board.windows)
        self.beside = tuple(bitset(cells) for cells in board.neighbours)
        self.peers = Rules(board).peers
        self.seeing = intersections(self.peers)
        """For a set of cells, those that are peers of them all."""
        self._first_window = bitset(board.windows[0])
        self.spaced = Memo[int, int](lambda mask: bitset(candidate * size * size for candidate in members(mask)))
        """A mask as `pack` lays it out for the first cell."""
        self._last_packed: tuple[Sequence[int], int] = (0,) * size * size, 0

    def pack(self, masks: Sequence[int]) -> int:
        """All candidates as one integer, with bit `candidate * cells + cell`. It is made from the last one packed."""
        spaced, (last, packed) = self.spaced, self._last_packed
        for cell in compress(self.board.cells, map(ne, masks, last)):
            packed ^= spaced[masks[cell] ^ last[cell]] << cell
        self._last_packed = tuple(masks), packed
        return packed

    def unpack(self, packed: int) -> Removals:
        """Packed candidates as a mask for each cell that has any."""
        masks: dict[int, int] = {}
        for bit in members(packed):
            candidate, cell = divmod(bit, self.size * self.size)
            masks[cell] = masks.get(cell, 0) | 1 << candidate
        return tuple(masks.items())

    def paint(self, cells: int, shaded: bool) -> Removals:
        """The removals that give these cells a shade."""
        return cut_from(cells, self.board.shade_mask(not shaded))

    def grow(self, cells: int) -> int:
        """The cells and all that share an edge with them."""
        size = self.size
        sideways = (cells & self.has_right) << 1 | (cells & self.has_left) >> 1
        return (cells | sideways | cells << size | cells >> size) & self.everywhere

    def next_to(self, cells: int) -> int:
        """The cells that share an edge with one of these."""
        sideways = (cells & self.has_right) << 1 | (cells & self.has_left) >> 1
        return (sideways | cells << self.size | cells >> self.size) & self.everywhere

    def halo(self, cells: int) -> int:
        """The cells and all that share an edge or a corner with them."""
        wide = cells | (cells & self.has_right) << 1 | (cells & self.has_left) >> 1
        return (wide | wide << self.size | wide >> self.size) & self.everywhere

    def flood(self, seeds: int, within: int) -> int:
        """The seeds, and the cells of `within` that they reach through it by edges."""
        size = self.size
        within |= seeds
        from_left, from_right = within & self.has_left, within & self.has_right
        while True:
            grown = seeds | seeds << 1 & from_left | seeds >> 1 & from_right
            grown |= (grown << size | grown >> size) & within
            if grown == seeds:
                return seeds
            seeds = grown

    def rings(self, start: int, within: int, steps: int) -> list[int]:
        """The cells within no steps of `start`, within one step and so on, until there are no more."""
        found = [start]
        while len(found) <= steps and (grown := self.grow(found[-1]) & (within | start)) != found[-1]:
            found.append(grown)
        return found

    def groups(self, cells: int) -> list[int]:
        """The edge-connected parts of a set, in reading order."""
        found = []
        while cells:
            found.append(self.flood(cells & -cells, cells))
            cells ^= found[-1]
        return found

    def full_windows(self, cells: int) -> int:
        """The windows that lie wholly in a set."""
        pairs = cells & cells >> 1
        return pairs & pairs >> self.size & self.windows

    def window(self, corner: int) -> int:
        return self._first_window << corner

    def pinches(self, cells: int) -> int:
        """The cells whose neighbours in a set do not join up round them. Only these can cut the set in two."""
        size = self.size
        west, east = cells << 1 & self.has_left, cells >> 1 & self.has_right
        north, south = cells << size, cells >> size
        first, second = north & ~(west & west << size), east & ~(north & east << size)
        third, fourth = south & ~(east & east >> size), west & ~(south & west >> size)
        return cells & (first & second | third & fourth | (first | second) & (third | fourth))

    def nearest(self, start: int, cells: int) -> int:
        """The first of a set of cells among those closest to `start`."""
        while not start & cells:
            start = self.grow(start)
        return lowest(start & cells)

    def route(self, start: int, goal: int, within: int) -> tuple[int, ...]:
        """A shortest walk by edges from one set to another inside `within`, both ends included; empty if none."""
        layers = [start]
        while not layers[-1] & goal:
            layers.append(self.grow(layers[-1]) & (within | start))
            if layers[-1] == layers[-2]:
                return ()
        walk = [lowest(layers.pop() & goal)]
        while layers:
            walk.append(lowest(self.beside[walk[-1]] & layers.pop()))
        return tuple(reversed(walk))

    def strokes(self, cells: int) -> list[tuple[int, ...]]:
        """Lines that pass through a set's cells by edges and corners, for drawing a wall."""
        lines, left = [], cells
        while left:
            line = [min(members(left), key=lambda cell: (self.halo(1 << cell) & left).bit_count())]
            left ^= 1 << line[0]
            while onward := self.beside[line[-1]] & left or self.halo(1 << line[-1]) & left:
                line.append(lowest(onward))
                left ^= 1 << line[-1]
            if len(line) > 3 and self.halo(1 << line[0]) >> line[-1] & 1:
                line.append(line[0])
            lines.append(tuple(line))
        return lines


@lru_cache(maxsize=8)
def plane_of(board: Board) -> Plane:
    return Plane(board)


def cut_from(cells: int, mask: int) -> Removals:
    """The same candidates in each of these cells."""
    return tuple([(cell, mask) for cell in members(cells)])


def cells_cut(cuts: Iterable[tuple[int, int]]) -> int:
    return bitset(cell for cell, _ in cuts)
