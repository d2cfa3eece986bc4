"""How one island could still grow."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from stepsolver.model.bitset import bitset, highest, members
from stepsolver.model.primitives import Primitive
from stepsolver.techniques.islands.chart import Chart, RanksByCell, cells_with, ranks_in, stack_of
from stepsolver.techniques.islands.charter import Charter
from stepsolver.techniques.islands.tally import Fit, Terms, fit

_MOST_TRIES = 120
_MOST_OPEN = 14


class Site(NamedTuple):
    """All that bears on one island: its group, the cells open to it, the known land there, and their land digits.

    Each of `duties` is a set of cells of which the island must take at least one.
    """

    group: int
    zone: int
    land: int
    digits: int
    duties: tuple[int, ...] = ()


class Shape(NamedTuple):
    cells: int
    fit: Fit


def site_of(charter: Charter, chart: Chart, group: int) -> Site:
    zone, land = _surroundings(charter, chart.land, chart.water, group)
    return Site(group, zone, land, chart.stack.part(chart.candidates, zone | land))


@lru_cache(maxsize=1 << 13)
def _surroundings(charter: Charter, land: int, water: int, group: int) -> tuple[int, int]:
    """A site's zone and land, which only the shades decide."""
    plane, rivals = charter.plane, 0
    for _, seeds in charter.seedings:
        rivals |= seeds & ~group if seeds & group else 0
    rivals = plane.flood(rivals & land, land)
    free = ~(water | (plane.halo(rivals) if charter.no_touch else plane.grow(rivals))) | group
    zone = group
    for _ in range(charter.most(group) - group.bit_count()):
        if zone == (zone := plane.grow(zone) & free):
            break
    return zone, plane.flood(plane.grow(zone) & land, land) & ~rivals | group


@lru_cache(maxsize=1 << 13)
def _laid_out(charter: Charter, cells: int) -> tuple[list[int], Terms, bool]:
    """The cells in order, the clues among them, and whether they all see each other."""
    order = members(cells)
    terms = tuple((order.index(clue.cells[0]), clue) for clue in charter.measures_in(cells))
    return order, terms, all(not cells & ~(charter.plane.peers[cell] | 1 << cell) for cell in order)


class Prospect:
    """The sizes that an island can have, each with its digits in `fits`, and the cells that it can `reach`.

    `overall` merges the fits, and is None if the island is impossible. Cells that can hold none of its further
    digits, or that would join it to land that it cannot take, are closed to it.
    """

    def __init__(self, charter: Charter, site: Site) -> None:
        self.charter, self.site, self.plane, self.group = charter, site, charter.plane, site.group
        self.layers = stack_of(self.plane).layers(site.digits)
        self.ranks = RanksByCell(self.layers)
        self.reach, most = site.zone, charter.most(self.group)
        while True:
            rings = self.plane.rings(self.group, self.reach, most - self.group.bit_count())
            self.fits = dict(self._sizes(rings, most))
            self.overall: Fit | None = None
            for found in self.fits.values():
                self.overall = found.merged(self.overall)
            self.slack = max(self.fits, default=0) - self.group.bit_count()
            if not self.overall:
                self.reach = self.group
                return
            before = rings[min(self.slack, len(rings) - 1)]
            self.reach = self._open(before, self.overall.further)
            if self.reach == before:
                return

    def _sizes(self, rings: list[int], most: int) -> Iterator[tuple[int, Fit]]:
        count = self.group.bit_count()
        most = min(most, rings[-1].bit_count())
        for size in range(max(count, self.charter.min_size), most + 1):
            ring = rings[min(size - count, len(rings) - 1)]
            dutiful = all(ring & duty for duty in self.site.duties)
            if dutiful and (found := self.filled(self.group, size - count, ranks_in(self.layers, ring ^ self.group))):
                yield size, found

    def filled(self, cells: int, more: int = 0, pool: int = 0) -> Fit | None:
        """How an island with these cells, and `more` others, can be filled."""
        order, terms, in_sight = _laid_out(self.charter, cells)
        masks = tuple(map(self.ranks.__getitem__, order))
        distinct = bool(self.charter.distinct) or len(masks) + more < 3 or (in_sight and not more)
        return fit(self.plane, terms, masks, more, pool, distinct)

    def _open(self, reach: int, further: int) -> int:
        plane, group = self.plane, self.group
        reach &= cells_with(self.layers, further) | group
        if others := self.site.land ^ group:
            reach &= ~plane.grow(plane.flood(others & ~reach, others)) | group
            for cell in members(plane.grow(group) & plane.grow(others) & reach):
                if not self.can_hold(plane.flood(1 << cell, self.site.land), further):
                    reach ^= 1 << cell
        for duty in self.site.duties:
            reach &= self._by_way_of(duty, reach)
        return reach | group

    def can_hold(self, cells: int, pool: int) -> bool:
        count = cells.bit_count()
        return any(self.filled(cells, size - count, pool) for size in self.fits if size >= count)

    def _by_way_of(self, duty: int, reach: int) -> int:
        """The cells that the island can take and still have enough cells left to reach one of `duty`."""
        out, back = self.plane.rings(self.group, reach, self.slack), self.plane.rings(duty & reach, reach, self.slack)
        taken = 0
        for spent in range(self.slack + 1):
            taken = self.plane.grow(taken) & reach
            for steps, ring in enumerate(out[: spent + 1]):
                taken |= ring & back[min(spent - steps, len(back) - 1)]
            taken |= self.group if taken else 0
        return taken

    @cached_property
    def needed(self) -> int:
        """The undecided cells without which the island would be too small, or fail a duty."""
        least, duties = min(self.fits), self.site.duties
        if least == self.group.bit_count():
            return 0
        free, found = self.reach & ~self.site.land, 0
        suspects = free if self.reach.bit_count() == least or duties else free & self.plane.pinches(self.reach)
        for cell in members(suspects):
            left = self.plane.rings(self.group, self.reach ^ 1 << cell, self.slack)[-1]
            if left.bit_count() < least or not all(left & duty for duty in duties):
                found |= 1 << cell
        return found

    @cached_property
    def shapes(self) -> list[Shape] | None:
        """Every shape that the island can take, with its digits; None if there are too many to go through."""
        if (self.reach & ~self.site.land).bit_count() > _MOST_OPEN:
            return None
        outlines = _outlines(self.charter, self.group, self.reach, self.site.land, bitset(self.fits), self.site.duties)
        return (
            None if outlines is None else [Shape(cells, found) for cells in outlines if (found := self.filled(cells))]
        )

    @property
    def primitives(self) -> tuple[Primitive, ...]:
        return *self.charter.measures_in(self.site.land), *self.charter.general

    def grounds(self, chart: Chart) -> int:
        """The cells that all this rests on: the zone, what borders it, and the land that keeps the island away."""
        near = self.plane.grow(self.site.zone)
        return near | chart.joined(self.plane.halo(near) & chart.land)

    @cached_property
    def holdings(self) -> list[tuple[int, int]]:
        """Each rank that the island must hold, with its places."""
        return [(rank, self.places(rank)) for rank in members(self.overall.certain if self.overall else 0)]

    def places(self, rank: int) -> int:
        """The cells where the island could hold this rank."""
        assert self.overall
        own = bitset(c for c, ranks in zip(members(self.group), self.overall.cells, strict=True) if ranks >> rank & 1)
        return own | (self.reach & ~self.group & self.layers[rank] if self.overall.further >> rank & 1 else 0)


@lru_cache(maxsize=1 << 12)
def _outlines(
    charter: Charter, group: int, reach: int, land: int, sizes: int, duties: tuple[int, ...]
) -> list[int] | None:
    """The sets of cells, of one of these sizes, that a group can grow into; None if they are too many."""
    plane, most, outlines = charter.plane, highest(sizes), list[int]()
    waiting = [(group, reach)]
    for _ in range(_MOST_TRIES):
        if not waiting:
            return outlines
        cells, room = waiting.pop()
        if sizes >> cells.bit_count() & 1 and all(cells & duty for duty in duties):
            outlines.append(cells)
        for cell in members(plane.grow(cells) & room & ~cells) if cells.bit_count() < most else ():
            grown = cells | 1 << cell
            if plane.beside[cell] & land & ~cells:
                grown |= plane.flood(1 << cell, land & ~cells)
            blocked = charter.no_block and plane.full_windows(grown)
            if grown.bit_count() <= most and not grown & ~room and not blocked:
                waiting.append((grown, room))
            room ^= 1 << cell
    return None


prospect_of = lru_cache(maxsize=1 << 12)(Prospect)
