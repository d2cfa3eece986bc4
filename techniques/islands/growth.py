"""How one island could still grow."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from stepsolver.engine.budgets import BUDGETS
from stepsolver.model.bitset import bitset, highest, meeting, members
from stepsolver.model.geometry import Plane
from stepsolver.model.memo import Memo, union
from stepsolver.techniques.islands.digit_sets import Fit, Terms, fit
from stepsolver.techniques.islands.island_map import IslandMap
from stepsolver.techniques.islands.island_rules import IslandRules


class Site(NamedTuple):
    """All that bears on one island: its group, the cells open to it, and the known land there.

    `layers` has for each rank those of these cells that may be land with it, and `sizes` is the mask of the island's
    size. Each of `duties` is a set of cells of which the island must take at least one.
    """

    group: int
    zone: int
    land: int
    layers: tuple[int, ...]
    sizes: int
    duties: tuple[int, ...] = ()


@lru_cache(maxsize=8)
def growths(islands: IslandRules, known: IslandMap) -> list["Growth"]:
    """One for each group that holds a clue."""
    found = []
    for group in (group for group in known.groups if group & (islands.measured | islands.seeds)):
        zone, land, variables = _surroundings(islands, known.land, known.water, group)
        cells, sizes = zone | land, -1
        for variable in variables:
            sizes &= known.masks[variable]
        layers = tuple([layer & cells for layer in known.as_land])
        found.append(growth_of(islands, Site(group, zone, land, layers, sizes)))
    return found


@lru_cache(maxsize=1 << 13)
def _surroundings(islands: IslandRules, land: int, water: int, group: int) -> tuple[int, int, list[int]]:
    """A site's zone and land, which only the shades decide, and the variables for its size."""
    plane = islands.plane
    rivals = plane.flood(union(seeds & ~group for _, seeds in islands.seedings if seeds & group) & land, land)
    free = ~(water | islands.denied_by(rivals))
    zone = plane.rings(group, free, islands.most(group) - group.bit_count())[-1]
    variables = [islands.sizes[cell] for cell in members(group & islands.measured)]
    return zone, plane.flood(plane.grow(zone) & land, land) & ~rivals | group, variables


@lru_cache(maxsize=1 << 13)
def _laid_out(islands: IslandRules, cells: int) -> tuple[tuple[int, ...], Terms, bool]:
    """The cells in order, the clues among them, and whether they all see each other."""
    order = members(cells)
    terms = tuple((order.index(clue.cells[0]), clue) for clue in islands.measures_in(cells))
    return order, terms, all(not cells & ~(islands.plane.peers[cell] | 1 << cell) for cell in order)


class Growth:
    """The sizes that an island can have, each with its digits in `fits`, and the cells that it can `reach`.

    `overall` merges the fits, and is None if the island is impossible. Cells that can hold none of its further
    digits, or that would join it to land that it cannot take, are closed to it.
    """

    def __init__(self, islands: IslandRules, site: Site) -> None:
        self.islands, self.site, self.plane, self.group = islands, site, islands.plane, site.group
        self.ranks = Memo[int, int](lambda cell: meeting(site.layers, 1 << cell))
        self.reach, most, self._reaches = site.zone, islands.most(self.group), list[int]()
        while True:
            self._reaches.append(self.reach)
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
        site, count = self.site, self.group.bit_count()
        for size in range(max(count, self.islands.min_size), min(most, rings[-1].bit_count()) + 1):
            ring = rings[min(size - count, len(rings) - 1)]
            allowed = site.sizes >> size & 1 and all(ring & duty for duty in site.duties)
            if allowed and (found := self.filled(site.group, size - count, meeting(site.layers, ring ^ site.group))):
                yield size, found

    def with_duties(self, duties: Iterable[int]) -> "Growth":
        return growth_of(self.islands, self.site._replace(duties=tuple(duties)))

    def room(self, size: int) -> int:
        """The cells that an island of this size could take, when it was found not to fit or else in the end."""
        for reach in self._reaches:
            rings = self.plane.rings(self.group, reach, self.islands.most(self.group) - self.group.bit_count())
            if size not in dict(self._sizes(rings, size)):
                break
        return rings[min(size - self.group.bit_count(), len(rings) - 1)]

    def filled(self, cells: int, more: int = 0, pool: int = 0, *, blank: bool = False) -> Fit | None:
        """How an island with these cells, and `more` others, can be filled. `blank` cells take any of the pool."""
        order, terms, in_sight = _laid_out(self.islands, cells)
        masks = (pool,) * len(order) if blank else tuple(map(self.ranks.__getitem__, order))
        distinct = bool(self.islands.distinct) or len(masks) + more < 3 or (in_sight and not more)
        return fit(self.plane, terms, masks, more, pool, distinct)

    def _open(self, reach: int, further: int) -> int:
        plane, group = self.plane, self.group
        reach &= union([layer for rank, layer in enumerate(self.site.layers) if further >> rank & 1]) | group
        if others := self.site.land ^ group:
            reach &= ~plane.grow(plane.flood(others & ~reach, others)) | group
            for cell in members(plane.grow(group) & plane.grow(others) & reach):
                if not self.can_hold(plane.flood(1 << cell, self.site.land), further):
                    reach ^= 1 << cell
        for duty in self.site.duties:
            reach &= _by_way_of(plane, group, reach, duty, self.slack)
        return reach | group

    def can_hold(self, cells: int, pool: int) -> bool:
        count = cells.bit_count()
        return any(self.filled(cells, size - count, pool) for size in self.fits if size >= count)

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
    def outlines(self) -> list[int] | None:
        """Every shape that the island has room for; None if there are too many to go through."""
        if (self.reach & ~self.site.land).bit_count() > BUDGETS.island_open_cells:
            return None
        return _outlines(self.islands, self.group, self.reach, self.site.land, bitset(self.fits), self.site.duties)

    @cached_property
    def shapes(self) -> dict[int, Fit] | None:
        """The outlines that digits fit, with those digits."""
        return None if self.outlines is None else {s: found for s in self.outlines if (found := self.filled(s))}

    def shapes_left(self, known: IslandMap) -> dict[int, Fit] | None:
        """The shapes whose shore floods no window and leaves the water whole; None if they are many."""
        shapes, most = self.shapes if self.slack > 0 else None, BUDGETS.island_shapes
        if shapes is None or len(shapes) > 3 * most:
            return None
        if self.islands.no_pool and self.islands.one_sea:
            shapes = {s: f for s, f in shapes.items() if not any(sea_fault(self.plane, known.land, known.water, s))}
        return shapes if len(shapes) <= most else None

    def grounds(self, known: IslandMap) -> int:
        """The cells that all this rests on: the zone, what borders it, and the land that keeps the island away."""
        near = self.plane.grow(self.site.zone)
        return near | known.joined(self.plane.halo(near) & known.land)

    @cached_property
    def holdings(self) -> dict[int, int]:
        """Each rank that the island must hold, with its places."""
        assert self.overall
        whole, room = self.overall, [layer & self.reach & ~self.group for layer in self.site.layers]
        return {r: whole.places(self.group, r) | room[r] * (whole.further >> r & 1) for r in members(whole.certain)}


@lru_cache(maxsize=1 << 13)
def _by_way_of(plane: Plane, group: int, reach: int, duty: int, slack: int) -> int:
    """The cells that a group can take and still have enough of its `slack` left to reach one of `duty`."""
    out, back, taken = plane.rings(group, reach, slack), plane.rings(duty & reach, reach, slack), 0
    for spent in range(slack + 1):
        taken = plane.grow(taken) & reach
        for steps, ring in enumerate(out[: spent + 1]):
            taken |= ring & back[min(spent - steps, len(back) - 1)]
        taken |= group if taken else 0
    return taken


@lru_cache(maxsize=1 << 14)
def sea_fault(plane: Plane, land: int, water: int, island: int) -> tuple[int, int]:
    """The windows that a finished island's shore would flood, and the water that it would shut into the less room."""
    water |= plane.grow(island) ^ island
    sea = plane.flood(water & -water, room := plane.everywhere & ~(land | island))
    return plane.full_windows(water), water & ~sea and water & min(room ^ sea, sea, key=int.bit_count)


@lru_cache(maxsize=1 << 12)
def _outlines(
    islands: IslandRules, group: int, reach: int, land: int, sizes: int, duties: tuple[int, ...]
) -> list[int] | None:
    """The sets of cells, of one of these sizes, that a group can grow into; None if they are too many."""
    plane, most, outlines = islands.plane, highest(sizes), list[int]()
    waiting = [(group, reach)]
    for _ in range(BUDGETS.island_outlines):
        if not waiting:
            return outlines
        cells, room = waiting.pop()
        if sizes >> cells.bit_count() & 1 and all(cells & duty for duty in duties):
            outlines.append(cells)
        for cell in members(plane.grow(cells) & room & ~cells) if cells.bit_count() < most else ():
            grown = cells | 1 << cell
            if plane.beside[cell] & land & ~cells:
                grown |= plane.flood(1 << cell, land & ~cells)
            blocked = islands.no_block and plane.full_windows(grown)
            if grown.bit_count() <= most and not grown & ~room and not blocked:
                waiting.append((grown, room))
            room ^= 1 << cell
    return None


growth_of = lru_cache(maxsize=1 << 12)(Growth)
