"""Which island could own each cell, where every island has one seed."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import covers
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands import growth_words as words
from stepsolver.techniques.islands.growth import Growth, growths
from stepsolver.techniques.islands.growth_words import Rival
from stepsolver.techniques.islands.island_map import IslandMap, island_map
from stepsolver.techniques.islands.island_rules import island_rules
from stepsolver.techniques.islands.measures import IslandGrowth, IslandShapes

OUT_OF_REACH = Technique(
    "out-of-reach",
    "Out of reach",
    3.0,
    "When every island holds one marked cell, all land belongs to one of those islands. A cell that none of them "
    "can grow to is water.",
)
ONLY_OWNER = Technique(
    "only-island",
    "Only one island reaches",
    4.2,
    "Loose land needs an island, and so does every 2x2 block, which cannot be all water. If only one island can get "
    "there, it must. That spends some of its cells, fixes part of its route and keeps it from going elsewhere.",
)

Reaches = dict[Growth, int]
"""The cells that each seed's island could take."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    if island_rules(rules).seedings:
        yield OnlyOwner(rules)


class OutOfReach(IslandGrowth):
    """Every land cell is on the island of some seed, so it is within that island's reach."""

    technique = OUT_OF_REACH

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known = island_map(grid)
        for _, seeds in self.islands.seedings:
            reaches = {growth: growth.reach for growth in growths(self.islands, known) if growth.group & seeds}
            if not seeds & ~known.land and all(growth.overall for growth in reaches):
                yield from self.share_out(known, reaches)

    def share_out(self, known: IslandMap, reaches: Reaches) -> Iterator[Inference]:
        lost = (known.land | known.undecided) & ~union(reaches.values())
        parts = [1 << cell for cell in members(lost & known.land)]
        for part in self.plane.groups(lost & known.undecided):
            parts += [part] if self.citable(known, reaches, part) else [1 << cell for cell in members(part)]
        for part in parts:
            if self.citable(known, reaches, part):
                removals = BROKEN if part & known.land else self.plane.paint(part, True)
                yield Inference(removals, partial(self._too_far, known, reaches, part))

    def rivals(self, known: IslandMap, reaches: Reaches, cells: int) -> list[Rival]:
        """The islands that only their own clues, and not walls or a rule for all, could keep from these cells."""
        plane, groups, found = self.plane, sum(growth.group for growth in reaches), []
        for growth, reach in reaches.items():
            closed = known.water | self.islands.denied_by(groups ^ growth.group)
            rings = plane.rings(growth.group, ~closed, self.islands.most(0) - growth.group.bit_count())
            if rings[-1] & cells:
                found.append(Rival(growth, reach, sum(not ring & cells for ring in rings)))
        return found

    def clues_for(self, known: IslandMap, reaches: Reaches, cells: int) -> tuple[int, ...]:
        """Those that show which islands can reach these cells."""
        rivals = self.rivals(known, reaches, cells)
        if duties := union(duty for rival in rivals for duty in rival.growth.site.duties):
            rivals += self.rivals(known, reaches, duties)
        return cited(*self.islands.general, *self.islands.measures_in(union(r.growth.site.land for r in rivals)))

    def citable(self, known: IslandMap, reaches: Reaches, cells: int) -> bool:
        return len(self.clues) <= MOST_CLUES or len(self.clues_for(known, reaches, cells)) <= MOST_CLUES

    def choices(self, known: IslandMap, reaches: Reaches, cells: int) -> Iterator[int]:
        """The seeds and the rivals; then also the shades round the cells, the rivals' room, and at last everything."""
        plane, near = self.plane, [rival.growth for rival in self.rivals(known, reaches, cells)]
        yield (read := cells | self.islands.seeds | union(growth.group for growth in near))
        farthest = max(self.islands.most(growth.group) for growth in reaches)
        approach = plane.rings(cells, ~known.water & ~union(growth.group for growth in reaches), farthest)[-1]
        yield (read := read | known.joined(plane.halo(approach) & known.land) | plane.grow(approach) & known.water)
        room = plane.halo(union(growth.reach for growth in near))
        yield from (read | room & ~known.undecided, read | room, plane.everywhere)

    def _too_far(self, known: IslandMap, reaches: Reaches, part: int, wanted: Removals) -> Reason:
        cells = cells_cut(wanted) or part
        wording = partial(words.too_far, known, next(iter(reaches)), self.rivals(known, reaches, cells), cells)
        reads = self.reads(known.grid, wanted, self.choices(known, reaches, cells))
        return Reason(wording, reads=reads, clues=self.clues_for(known, reaches, cells))


class OnlyOwner(OutOfReach):
    """Loose land, and each window with no land yet, is a duty of the only island that can reach it."""

    technique = ONLY_OWNER
    cost = 320

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.easier, self._shapes = (OutOfReach(rules),), IslandShapes(rules)

    def covering(self, grid: Grid, wanted: Removals) -> Inference | None:
        """By the time that a step is told, the island may have done its duty."""
        return super().covering(grid, wanted) or self._shapes.covering(grid, wanted)

    def share_out(self, known: IslandMap, reaches: Reaches) -> Iterator[Inference]:
        yield from super().share_out(known, reaches)
        shaped, bound = {growth: self._shaped(known, growth) for growth in reaches}, Reaches()
        if shaped != reaches:
            yield from super().share_out(known, shaped)
        for growth, duties in self._duties(known, shaped):
            if duties:
                growth = growth.with_duties(duties)
                for removals, *_ in self._dutiful(known, growth):
                    yield Inference(removals, partial(self._obliged, known, shaped, growth))
            bound[growth] = self._shaped(known, growth) if duties else shaped[growth]
        if bound != shaped:
            yield from super().share_out(known, bound)

    def _shaped(self, known: IslandMap, growth: Growth) -> int:
        return union(growth.shapes_left(known) or [growth.reach])

    def _dutiful(self, known: IslandMap, growth: Growth) -> list[Inference]:
        return [*self.about(known, growth), *self._shapes.about(known, growth)]

    def _duties(self, known: IslandMap, reaches: Reaches) -> Iterator[tuple[Growth, tuple[int, ...]]]:
        plane, once, twice, loose = self.plane, 0, 0, known.land
        for growth, reach in reaches.items():
            once, twice, loose = once | reach, twice | once & reach, loose & ~growth.group
        windows = members(plane.full_windows(~known.land & ~twice)) if self.islands.no_pool else []
        needs = [1 << cell for cell in members(loose & ~twice)] + [plane.window(at) & ~known.water for at in windows]
        needs = sorted((need for need in needs if need & once), key=lambda need: (need & once).bit_count())
        for growth, reach in reaches.items():
            duties: list[int] = []
            for need in needs:
                if not need & once & ~reach and all(duty & once & ~need for duty in duties):
                    duties += [need] if self.citable(known, reaches, need | union(duties)) else []
            yield growth, tuple(duties)

    def _obliged(self, known: IslandMap, reaches: Reaches, growth: Growth, wanted: Removals) -> Reason:
        """The island's own reason, under the fewest duties that give it."""

        def showing(duties: list[int]) -> list[Inference]:
            found = self._dutiful(known, growth.with_duties(duties))
            return [inference for inference in found if covers(known.masks, inference.removals, wanted)]

        duties = needed(growth.site.duties[::-1], lambda fewer: bool(fewer and showing(fewer[::-1])))[::-1]
        own, cells = showing(duties)[0].reason(wanted), union(duties)
        growth = growth.with_duties(duties)
        rivals = {duty: self.rivals(known, reaches, duty) for duty in duties}
        wording = partial(words.obliged, known, growth, rivals, own.words)
        reads = self.reads(known.grid, wanted, self.choices(known, reaches, cells))
        return Reason(wording, reads=reads, clues=cited(own.clues, self.clues_for(known, reaches, cells)))
