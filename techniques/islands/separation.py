"""Rules for all islands that need only shades: one seed each, no touching, and a least size."""

from collections.abc import Iterator
from itertools import combinations, permutations

from stepsolver.engine.propagator import BROKEN, Inference, Propagator
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands import words
from stepsolver.techniques.islands.island_map import IslandPropagator, island_map
from stepsolver.techniques.islands.island_rules import island_rules
from stepsolver.techniques.shading.shading_rules import ShadingRules
from stepsolver.techniques.shading.windows import CHECKERED, Windows

SEPARATION = Technique(
    "island-separation",
    "Islands stay apart",
    1.5,
    "When every island holds exactly one marked cell, two marked cells are on different islands. A cell that would "
    "join their islands is water.",
)
NO_TOUCH = Technique(
    "islands-never-touch",
    "Islands never touch",
    2.0,
    "Where islands may not touch at a corner, two island cells on a diagonal are one island. If the other diagonal "
    "were water, that island would wall one of its two cells in. So no 2x2 block is a checkerboard.",
)
MIN_SIZE = Technique(
    "island-minimum",
    "Least island size",
    2.0,
    "An island that is still smaller than the rules allow must grow, so it takes any cell that it cannot do "
    "without. A gap in the water that is too small for an island is water too.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    islands = island_rules(rules)
    if islands.seedings:
        yield from (Separation(rules), NoTouch(rules)) if islands.no_touch else (Separation(rules),)
    if islands.least:
        yield MinSize(rules)
    if islands.no_touch and islands.one_sea:
        bans = dict.fromkeys(CHECKERED, cited(*islands.no_touch, *islands.one_sea))
        yield Windows(ShadingRules(rules), NO_TOUCH, bans, words.CHECKERBOARD)


class Separation(IslandPropagator):
    """A cell that would join the groups of two seeds is water."""

    technique = SEPARATION
    wakes_on = "shades"
    cost = 30

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known = island_map(grid)
        for rule, seeds in self.islands.seedings:
            seeded = {group: known.exits(group) for group in known.groups if group & seeds}
            for group in seeded:
                if (group & seeds).bit_count() > 1:
                    yield Inference(BROKEN, self.because(group, [rule], words.two_seeds, rule, group))
            for group, other in combinations(seeded, 2):
                if between := seeded[group] & seeded[other]:
                    reason = self.because(group | other, [rule], words.two_seeds, rule, group | other)
                    yield Inference(self.plane.paint(between, True), reason)


class NoTouch(IslandPropagator):
    """A cell at a corner of one seed's group does not join another's."""

    technique = NO_TOUCH
    wakes_on = "shades"
    cost = 30

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known, islands, plane = island_map(grid), self.islands, self.plane
        for rule, seeds in islands.seedings:
            seeded = [(group, known.exits(group), plane.halo(group)) for group in known.groups if group & seeds]
            for (group, exits, _), (other, _, halo) in permutations(seeded, 2):
                if exits & halo:
                    reason = self.because(group | other, [rule, *islands.no_touch], words.touching, rule, group, other)
                    yield Inference(plane.paint(exits & halo, True), reason)


class MinSize(IslandPropagator):
    """A group that is too small takes each cell without which it stays so, and too small a gap is water."""

    technique = MIN_SIZE
    wakes_on = "shades"
    cost = 40

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known, plane, least, rules = island_map(grid), self.plane, self.islands.min_size, self.islands.least
        dry = known.land | known.undecided
        for room in plane.groups(dry):
            if room.bit_count() < least:
                reason = self.because(plane.grow(room), rules, words.cramped, room)
                yield Inference(BROKEN if room & known.land else plane.paint(room, True), reason)
        for group in (group for group in known.groups if group.bit_count() < least):
            near = members(self._nearest(group, dry) & known.undecided)
            left = {cell: self._nearest(group, dry ^ 1 << cell) for cell in near}
            if needed := [cell for cell in near if left[cell].bit_count() < least]:
                reason = self.because(plane.grow(union(map(left.__getitem__, needed))), rules, words.too_small, group)
                yield Inference(plane.paint(bitset(needed), False), reason)

    def _nearest(self, cells: int, room: int) -> int:
        """The cells nearest to a group, out to where they are enough for an island."""
        while cells.bit_count() < self.islands.min_size and cells != (cells := self.plane.grow(cells) & room):
            pass
        return cells
