"""How the heights of islands and the cells bind each other."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from operator import getitem
from typing import NamedTuple

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut, plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union, unions
from stepsolver.model.primitives import Links
from stepsolver.model.quantities import IslandHeight
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands import skyline_words as words
from stepsolver.techniques.islands.island_map import in_order, island_map
from stepsolver.techniques.islands.visibility import WATER
from stepsolver.techniques.shading.carry import everywhere

HEIGHT = Technique(
    "island-height",
    "Island height",
    2.9,
    "An island is as high as its highest digit, so no lower than any cell on it, and no higher than the best that it "
    "can reach. A cap on its height binds all its cells, and a cell that would join it to something higher is water.",
)
SUMMIT = Technique(
    "summit",
    "Summit",
    3.4,
    "An island that must be tall has to reach a cell that can hold its top digit. Where island beats water across "
    "every shore, that digit exceeds all its neighbours, which leaves it few places.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    if rules.added(IslandHeight):
        yield from (heights := Heights(rules), Summits(heights))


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


class Heights(Propagator):
    """An island has a cell that shows its height and none higher, and all its cells have the same height.

    Its only clue is the shore rule, where one puts land above water across every edge of the grid.
    """

    technique = HEIGHT
    cost = 60

    def __init__(self, rules: Rules) -> None:
        board, area = rules.board, len(rules.board.cells)
        self.board, self.plane = board, plane_of(board)
        self.at = {height.cell: height.variable for height in rules.added(IslandHeight)}
        self.cells, self.variables = bitset(self.at), (*board.cells, *self.at.values())
        self.spaced = [unions([1 << bit * area + cell for bit in range(board.size + 1)]) for cell in self.at]
        shores = (link for link in rules.all(Links) if link.relation == "shore")
        self.clues = cited(*next(everywhere(board, shores), []))
        crowds = [max((beside & house.bits).bit_count() for house in board.houses) for beside in self.plane.beside]
        self.peaks = [bitset(cell for cell, crowd in enumerate(crowds) if crowd <= rank) for rank in range(board.size)]
        """For each rank, the cells where it leaves enough smaller digits for the neighbours that share a house."""
        self.levels = lru_cache(maxsize=4)(self._levels)

    def _levels(self, grid: Grid) -> tuple[list[int], list[Level]]:
        """For each value of a height, the cells that still have it; and each rank's level."""
        plane, size, area, levels = self.plane, self.board.size, len(self.board.cells), []
        packed = sum(map(getitem, self.spaced, map(grid.masks.__getitem__, self.at.values())))
        stated = [packed >> shift & self.cells for shift in range(0, area * (size + 1), area)]
        high, dry = plane.everywhere, plane.everywhere if self.clues else grid.shades[0]
        for rank, (as_land, as_water) in enumerate(zip(grid.planes, grid.planes[size:], strict=False)):
            summits = as_land & self.peaks[rank] & ~plane.next_to(high & dry) if self.clues else as_land
            high &= ~as_land
            barred = high | self.cells ^ stated[rank + 1]
            room = plane.everywhere & ~(barred | plane.grow(plane.flood(barred & dry, dry)))
            levels.append(Level(high, barred, dry, room, summits & room, plane.flood(summits & room, room)))
            dry &= ~as_water
        return stated, levels

    def infer(self, grid: Grid) -> Iterator[Inference]:
        at, paint, (stated, levels), (land, water) = self.at, self.plane.paint, self.levels(grid), grid.shades
        wet, high = stated[0], union(stated[1:])
        shades = [*paint(self.cells & ~(wet | land), False), *paint(self.cells & ~(high | water), True)]
        shades += [(at[cell], WATER) for cell in in_order(wet & land)]
        shades += [(at[cell], self.board.unshaded << 1) for cell in in_order(high & water)]
        if shades:
            yield Inference(tuple(shades), self._shades)
        over, under, tall_enough = defaultdict[int, int](int), defaultdict[int, int](int), self.cells & ~high
        for rank, level in reversed(list(enumerate(levels))):
            tall_enough |= level.fits
            for cell in in_order(grid.planes[rank] & ~tall_enough):
                over[cell] |= 1 << rank
            for cell in in_order(stated[rank + 1] & ~(level.fits | water)):
                (under if tall_enough >> cell & 1 else over)[at[cell]] |= 2 << rank
        for gone in filter(None, (over, under)):
            yield Inference(tuple(gone.items()), partial(self._reason, grid), partial(self._ideas, grid))

    def _shades(self, wanted: Removals) -> Reason:
        cells = [cell for cell, height in self.at.items() if {cell, height} & dict(wanted).keys()]
        return Reason(words.only_land, reads=(*cells, *map(self.at.__getitem__, cells)), clues=())

    def _denied(self, grid: Grid, variable: int, gone: int) -> tuple[int, int, int | None]:
        """A removal as a cell and heights denied to its island, with a cell of that island whose cap denies them."""
        if variable in self.board.cells:
            cell, ranks = variable, self.board.unshaded & -(gone & -gone)
        else:
            cell, ranks = grid.rules.quantity(variable).cell, gone >> 1
        joined = [*in_order(island_map(grid).joined(1 << cell) & self.cells & grid.shades[0]), cell]
        caps = {other: grid.masks[self.at[other]] >> 1 for other in joined if other in self.at}
        cap = min(caps, key=lambda other: caps[other].bit_length(), default=None)
        return cell, ranks, cap if cap is not None and caps[cap] < ranks & -ranks else None

    def _ideas(self, grid: Grid, wanted: Removals) -> list[Removals]:
        """All that one cap removes is one idea, and so is the rest of what one cell's island loses."""
        ideas = defaultdict[int, Removals](tuple)
        for removal in wanted:
            cell, _, cap = self._denied(grid, *removal)
            ideas[cell if cap is None else ~cap] += (removal,)
        return list(ideas.values())

    def _reason(self, grid: Grid, wanted: Removals) -> Reason:
        cells, denied, caps = zip(*(self._denied(grid, *removal) for removal in wanted), strict=True)
        board, ranks, cap = self.board, union(denied), caps[0]
        if cap is None or len(set(caps)) > 1:
            limits, reads = self.limits(grid, cells[0], ranks)
            return Reason(partial(words.limited, grid, self.at, cells[0], limits, bool(self.clues)), reads=reads)
        land = bitset(other for cell in cells for other in self.plane.route(1 << cell, 1 << cap, grid.shades[0])[1:])
        under = (ranks & -ranks) - 1
        premises = (*self.plane.paint(land, False), (self.at[cap], (board.unshaded ^ under) << 1))
        return Reason(partial(words.capped, grid, cap, under, bitset(cells)), premises, clues=())

    def limits(self, grid: Grid, cell: int, ranks: int) -> tuple[words.Limits, set[int]]:
        """What keeps any island through a cell from these heights, and the variables that show it."""
        plane, levels, reads = self.plane, self.levels(grid)[1], {cell}

        def walk(start: int, level: Level, ends: int) -> tuple[int, ...]:
            """From a cell to one of `ends` that an island of this height would have to take in with it."""
            found = plane.route(1 << start, ends, level.dry)
            reads.update(found, [self.at[end] for end in found[-1:] if not level.too_high >> end & 1])
            return found

        floor, ties, topless = tuple[int, ...](), dict[int, tuple[int, ...]](), 0
        for rank in reversed(members(ranks)):
            if floor := walk(cell, level := levels[rank], level.too_high):
                break
            if tie := walk(cell, level, level.barred):
                ties[tie[-1]] = tie
                continue
            room, topless = plane.flood(1 << cell, level.room), topless | 1 << rank
            reads.update(members(room), *(walk(wall, level, level.barred) for wall in members(plane.grow(room) ^ room)))
        return words.Limits(floor, list(ties.values()), topless), reads


class Summits(Propagator):
    """An island on a line of sight takes the only place for its top, and every cell that all ways there pass."""

    technique = SUMMIT
    cost = 65

    def __init__(self, heights: Heights) -> None:
        self._heights, self.variables, self.clues = heights, heights.variables, heights.clues

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known, plane, (_, levels) = island_map(grid), self._heights.plane, self._heights.levels(grid)
        for group in (group for group in known.groups if group & self._heights.cells):
            own = {rank: level for rank, level in enumerate(levels) if level.fits & group}
            near = union([level.summits for level in own.values()]) & plane.grow(group)
            if not own or (len(own) > 1 and near & group and near & near - 1):
                continue
            places = union(plane.flood(group, level.fits) & level.summits for level in own.values())
            reason = partial(self._reason, grid, group, ranks := bitset(own), places)
            if places.bit_count() == 1:
                yield Inference(((lowest(places), grid.board.full ^ ranks),), partial(reason, False))
            elif len(own) == 1 and (removals := known.claiming(places, *own)):
                yield Inference(removals, partial(reason, False))
            room = union(level.fits for level in own.values())
            route = members(bitset(plane.route(group, places, room)) & ~known.land)
            if needed := bitset(cell for cell in route if not plane.flood(group, room ^ 1 << cell) & places):
                yield Inference(plane.paint(needed, False), partial(reason, True))

    def _reason(self, grid: Grid, group: int, ranks: int, places: int, on_way: bool, wanted: Removals) -> Reason:
        cell = lowest(group & self._heights.cells)
        reads = self._heights.limits(grid, cell, grid.board.unshaded)[1].union(members(group))
        return Reason(partial(words.summit, grid.board, cell, ranks, places, cells_cut(wanted) * on_way), reads=reads)
