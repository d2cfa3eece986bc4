"""How the heights of islands and the cells bind each other."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from operator import or_

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.quantities import IslandHeight
from stepsolver.model.rules import Rules
from stepsolver.techniques.islands import height_words as words
from stepsolver.techniques.islands.island_map import island_map
from stepsolver.techniques.islands.levels import Levels
from stepsolver.techniques.islands.visibility import WATER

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
        yield from (Heights(levels := Levels(rules)), Summits(levels))


class Heights(Propagator):
    """An island has a cell that shows its height and none higher, and all its cells have the same height.

    Only the least and the greatest height are stated. One between them that is impossible goes when it becomes either.
    """

    technique = HEIGHT
    cost = 60

    def __init__(self, levels: Levels) -> None:
        self.levels, self.board, self.plane, self.at = levels, levels.board, levels.plane, levels.at
        self.variables, self.clues = (*self.board.cells, *self.at.values()), levels.shore
        self._same_shade = Memo(self._passing)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        at, cells, (stated, levels), (land, water) = self.at, self.levels.cells, self.levels.of(grid), grid.shades
        wet, high = stated[0], union(stated[1:])
        for shaded, by_cell, by_height in ((False, land & cells, cells ^ wet), (True, water & cells, cells ^ high)):
            for cell in members(by_cell ^ by_height):
                yield self._same_shade[cell, shaded, by_height >> cell & 1]
        over, under = defaultdict[int, int](int), defaultdict[int, int](int)
        fits = [level.fits for level in levels]
        tall_enough, low_enough = cells & ~high, list(accumulate(fits, or_))
        for rank in reversed(range(len(levels))):
            tall_enough |= fits[rank]
            for cell in members(grid.planes[rank] & ~tall_enough):
                over[cell] |= 1 << rank
            for cell in members(stated[rank + 1] & ~(tall_enough & low_enough[rank] | water)):
                (under if tall_enough >> cell & 1 else over)[at[cell]] |= 2 << rank
        for gone in filter(None, (over, under)):
            yield Inference(tuple(gone.items()), partial(self._reason, grid), partial(self._ideas, grid))

    def _passing(self, key: tuple[int, bool, int]) -> Inference:
        """A cell's shade and whether it has a height say the same, so one passes to the other."""
        cell, shaded, to_cell = key
        own = (cell, self.board.shade_mask(not shaded))
        height = (self.at[cell], self.board.unshaded << 1 if shaded else WATER)
        reason = Reason(partial(words.only_land, self.board, *key), (height if to_cell else own,), clues=())
        return Inference((own if to_cell else height,), lambda _: reason)

    def _denied(self, grid: Grid, variable: int, gone: int) -> tuple[int, int, int | None]:
        """A removal as a cell and heights denied to its island, with a cell of that island whose cap denies them."""
        if variable in self.board.cells:
            cell, ranks = variable, self.board.unshaded & -(gone & -gone)
        else:
            cell, ranks = grid.rules.quantity(variable).cell, gone >> 1
        joined = [*members(island_map(grid).joined(1 << cell) & self.levels.cells & grid.shades[0]), cell]
        caps = {other: grid.masks[self.at[other]] >> 1 for other in joined if other in self.at}
        cap = min(caps, key=lambda other: caps[other].bit_length(), default=None)
        return cell, ranks, cap if cap is not None and caps[cap] < ranks & -ranks else None

    def _ideas(self, grid: Grid, wanted: Removals) -> list[Removals]:
        """All that one cap removes is one idea, as are the heights that no island has, and the rest for each cell."""
        ideas = defaultdict[int | None, Removals](tuple)
        for removal in wanted:
            cell, ranks, cap = self._denied(grid, *removal)
            ideas[None if ranks <= self.levels.too_low else cell if cap is None else ~cap] += (removal,)
        return list(ideas.values())

    def _reason(self, grid: Grid, wanted: Removals) -> Reason:
        cells, denied, caps = zip(*(self._denied(grid, *removal) for removal in wanted), strict=True)
        ranks, cap = union(denied), caps[0]
        if ranks <= self.levels.too_low:
            return Reason(partial(words.too_low, self.levels), ())
        if cap is None or len(set(caps)) > 1:
            return self.limited(grid, cells[0], ranks)
        land = bitset(other for cell in cells for other in self.plane.route(1 << cell, 1 << cap, grid.shades[0])[1:])
        under = (ranks & -ranks) - 1
        premises = (*self.plane.paint(land, False), (self.at[cap], (self.board.unshaded ^ under) << 1))
        return Reason(partial(words.capped, grid, cap, under, bitset(cells), land), premises, clues=())

    def limited(self, grid: Grid, cell: int, ranks: int, closed: int = 0, premises: Removals = ()) -> Reason:
        limits = self.levels.limits(grid, cell, ranks, closed)
        premises += tuple(premise for limit in limits for premise in limit.premises)
        on_land = not any(limit.room or bitset(limit.walk[1:]) & ~grid.shades[0] for limit in limits)
        wording = partial(words.limited, self.levels, grid, cell, limits, closed)
        return Reason(wording, premises, clues=() if on_land else None)


class Summits(Heights):
    """An island on a line of sight takes the only place for its top, and every cell that all ways there pass."""

    technique = SUMMIT

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known, plane, (_, levels) = island_map(grid), self.plane, self.levels.of(grid)
        for group in (group for group in known.groups if group & self.levels.cells):
            own = {rank: level for rank, level in enumerate(levels) if level.fits & group}
            near = union([level.summits for level in own.values()]) & plane.grow(group)
            if not own or (len(own) > 1 and near & group and near & near - 1):
                continue
            places = union([plane.flood(group, level.fits) & level.summits for level in own.values()])
            reason = partial(self._topped, grid, lowest(group & self.levels.cells))
            if places.bit_count() == 1:
                yield Inference(((lowest(places), grid.board.full ^ bitset(own)),), partial(reason, 0))
            elif len(own) == 1 and (removals := known.claiming(places, *own)):
                yield Inference(removals, partial(reason, 0))
            room = union([level.fits for level in own.values()])
            for cell in () if places & group else members(bitset(plane.route(group, places, room)) & ~known.land):
                if not plane.flood(group, room ^ 1 << cell) & places:
                    yield Inference(plane.paint(1 << cell, False), partial(reason, 1 << cell))

    def _topped(self, grid: Grid, cell: int, closed: int, _: Removals) -> Reason:
        return self.limited(grid, cell, self.board.unshaded, closed, self.plane.paint(1 << cell, False))
