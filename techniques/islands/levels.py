"""Where an island of each height could lie, and what keeps the island through a cell from a height."""

from functools import lru_cache
from itertools import product
from operator import getitem
from typing import NamedTuple

from stepsolver.model.bitset import bitset, highest, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import unions
from stepsolver.model.primitives import Links
from stepsolver.model.quantities import IslandHeight
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading.carry import everywhere


class Level(NamedTuple):
    """Where an island of one height could lie.

    too_high: the cells that cannot be on it by their digits; `barred` adds those that cannot by their heights.
    dry:      the cells that cannot be water beside it, and so are on it if they are beside it.
    room:     the cells that it can take without taking a barred one.
    summits:  where its top could be. With the shore rule the top exceeds all its neighbours.
    fits:     the part of the room that reaches a summit.
    """

    too_high: int
    barred: int
    dry: int
    room: int
    summits: int
    fits: int


class Limit(NamedTuple):
    """Why the island through a cell has none of these ranks for its height.

    It would take the cells of `walk`, whose last has too high a digit or, if `tied`, another height. With no walk, it
    is kept within `room`, where it finds no top, by water and by the `walls` that keep it from other cells.
    """

    ranks: int
    premises: Removals
    walk: tuple[int, ...] = ()
    tied: bool = False
    room: int = 0
    walls: tuple["Limit", ...] = ()


class Levels:
    """`at` has the height variable of each of `cells`. `shore` cites the rule that land beats water, if any."""

    def __init__(self, rules: Rules) -> None:
        board, area = rules.board, len(rules.board.cells)
        self.board, self.plane = board, plane_of(board)
        self.at = {height.cell: height.variable for height in rules.added(IslandHeight)}
        self.cells = bitset(self.at)
        self.shore = cited(
            *next(everywhere(board, (link for link in rules.all(Links) if link.relation == "shore")), [])
        )
        crowds = [max((beside & house.bits).bit_count() for house in board.houses) for beside in self.plane.beside]
        self.peaks = [bitset(cell for cell, crowd in enumerate(crowds) if crowd <= rank) for rank in range(board.size)]
        """For each rank, the cells where it leaves enough smaller digits for the neighbours that share a house."""
        self.too_low = (1 << min(crowds)) - 1 if self.shore else 0
        """The ranks that leave too few smaller digits for a top in any cell."""
        self._spaced = [unions([1 << bit * area + cell for bit in range(board.size + 1)]) for cell in self.at]
        self.of, self._level = lru_cache(maxsize=16)(self._of), lru_cache(maxsize=1 << 13)(self._level_with)

    def _of(self, grid: Grid) -> tuple[list[int], list[Level]]:
        """For each value of a height, the cells that still have it; and each rank's level."""
        size, area, planes, levels = self.board.size, len(self.board.cells), grid.planes, []
        packed = sum(map(getitem, self._spaced, map(grid.masks.__getitem__, self.at.values())))
        stated = [packed >> shift & self.cells for shift in range(0, area * (size + 1), area)]
        high, dry = self.plane.everywhere, self.plane.everywhere if self.shore else grid.shades[0]
        for rank in range(size):
            levels.append(self._level(rank, planes[rank], high, dry, stated[rank + 1]))
            high, dry = levels[-1].too_high, dry & ~planes[size + rank]
        return stated, levels

    def _level_with(self, rank: int, as_land: int, no_lower: int, dry: int, stated: int) -> Level:
        plane, too_high = self.plane, no_lower & ~as_land
        summits = as_land & self.peaks[rank] & ~plane.next_to(no_lower & dry) if self.shore else as_land
        barred = too_high | self.cells ^ stated
        room = plane.everywhere & ~(barred | plane.grow(plane.flood(barred & dry, dry)))
        return Level(too_high, barred, dry, room, summits & room, plane.flood(summits & room, room))

    def limits(self, grid: Grid, cell: int, ranks: int, closed: int = 0) -> list[Limit]:
        """What keeps the island through a cell from each of these heights, if it may not take the `closed` cells."""
        found = []
        while ranks:
            limit = self._barring(grid, cell, rank := highest(ranks)) or self._topless(grid, cell, rank, closed)
            found.append(limit._replace(ranks=limit.ranks & ranks))
            ranks &= ~limit.ranks
        return found

    def _barring(self, grid: Grid, cell: int, rank: int) -> Limit | None:
        """The shortest walk to a cell that an island of this height would have to take and cannot; on land if any."""
        level, land, size, to_rank = self.of(grid)[1][rank], grid.shades[0], self.board.size, (2 << rank) - 1
        ways = product((land, level.dry), (level.too_high, level.barred))
        if not (walk := next(filter(None, (self.plane.route(1 << cell, ends, way) for way, ends in ways)), ())):
            return None
        dry = tuple((c, self.board.shaded if land >> c & 1 else to_rank >> 1 << size) for c in walk[1:])
        if level.too_high >> (end := walk[-1]) & 1:
            return Limit(to_rank, (*dry, (end, to_rank)), walk)
        left = grid.masks[self.at[end]] >> 1
        if not left >> rank:
            gone = self.board.unshaded & -(1 << left.bit_length())
        else:
            gone = 1 << rank if left & to_rank else (left & -left) - 1
        on_land = not bitset(walk[1:]) & ~land
        return Limit(gone if on_land else gone & to_rank, (*dry, (self.at[end], gone << 1)), walk, tied=True)

    def _topless(self, grid: Grid, cell: int, rank: int, closed: int) -> Limit:
        """The walls of the room, and why its cells are no summits. It says nothing of those that are."""
        if self.too_low >> rank:
            return Limit(self.too_low, (), room=self.plane.everywhere)
        plane, level = self.plane, self.of(grid)[1][rank]
        room, lower = plane.flood(1 << cell, level.room & ~closed), self.board.spread((1 << rank) - 1)
        bounds, water = plane.grow(room) & ~level.room, grid.shades[1]
        walls = tuple(filter(None, (self._barring(grid, wall, rank) for wall in members(bounds & ~water))))
        premises = [*plane.paint(bounds & water, True), *(premise for wall in walls for premise in wall.premises)]
        for spot in members(room & ~level.summits & (self.peaks[rank] if self.shore else -1)):
            higher = grid.masks[spot] >> rank & 1 and self.no_lower(grid, spot, rank)
            premises.append((lowest(higher), lower) if higher else (spot, 1 << rank))
        return Limit(1 << rank, tuple(premises), room=room, walls=walls)

    def no_lower(self, grid: Grid, cell: int, rank: int) -> int:
        """The neighbours of a cell that cannot be lower than this rank."""
        lower = self.board.spread((1 << rank) - 1)
        return bitset(other for other in self.board.neighbours[cell] if not grid.masks[other] & lower)
