"""What one island's own clues say about its size, its cells and its digits."""

from collections.abc import Iterable, Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import present
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands import growth_words as words
from stepsolver.techniques.islands import measure_words
from stepsolver.techniques.islands.growth import Growth, growths
from stepsolver.techniques.islands.island_map import IslandMap, IslandPropagator, island_map
from stepsolver.techniques.islands.island_rules import island_rules

GROWTH = Technique(
    "island-growth",
    "Island growth",
    2.4,
    "An island that is short of cells must grow. It takes every cell without which it would run out of room, and "
    "none that would bring more land, or other digits, than it can hold. Once it has them all, its shore is water.",
    ("island-finished",),
)
MEASURES = Technique(
    "island-digits",
    "Island size and digits",
    2.8,
    "An island's size, total and height limit each other: a product gives a few pairs of size and total, and each "
    "pair gives a few sets of digits. Keep the sizes that have room and the digits that occur in some set. A digit "
    "that is in every set lies somewhere within the island's reach.",
)
SHAPES = Technique(
    "island-shapes",
    "Island shapes",
    4.0,
    "When an island has only a few shapes left, list them. Drop those whose digits cannot work, and those whose shore "
    "would flood a 2x2 block or cut the water. A cell in all the rest is island, and a cell beside them all is water.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    if island_rules(rules).measures:
        yield from (IslandGrowth(rules), IslandSizes(rules), IslandShapes(rules))


class IslandGrowth(IslandPropagator):
    """An island has a size for which there are both room and digits, so it keeps to what those sizes allow."""

    technique = GROWTH
    cost = 300

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.variables += tuple(self.islands.sizes.values())

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known = island_map(grid)
        for growth in growths(self.islands, known):
            if growth.group & self.islands.measured:
                yield from self.about(known, growth)

    def about(self, known: IslandMap, growth: Growth) -> Iterator[Inference]:
        because = partial(partial, self.reason, known, growth)
        if not (overall := growth.overall):
            yield Inference(BROKEN, because(MEASURES, measure_words.impossible))
            return
        exits = known.exits(growth.group)
        if closed := exits & ~growth.reach:
            yield Inference(self.plane.paint(closed, True), because(GROWTH, words.refusals))
        if growth.needed:
            yield Inference(self.plane.paint(growth.needed, False), because(GROWTH, words.needs))
        own, joining = known.keeping(growth.group, overall.cells), known.limiting(exits & growth.reach, overall.further)
        for removals in filter(None, (own, joining)):
            yield Inference(removals, because(MEASURES, measure_words.own_digits))
        for places, removals in known.claims(growth.holdings):
            yield Inference(removals, because(MEASURES, partial(measure_words.holds, places)))

    def reason(self, known: IslandMap, growth: Growth, name: Technique, say: words.Say, wanted: Removals) -> Reason:
        grounds = growth.grounds(known)
        choices = [growth.group, known.joined(self.plane.grow(growth.reach)), grounds]
        if name is SHAPES:
            choices.append(grounds | known.land | known.water & self.plane.halo(grounds) | known.water & -known.water)
        clues = cited(*self.islands.measures_in(growth.site.land), *self.islands.general)
        wording = partial(words.on_growth, growth, name, say, wanted)
        return Reason(wording, reads=self.reads(known.grid, wanted, choices), clues=clues)

    def reads(self, grid: Grid, wanted: Removals, choices: Iterable[int]) -> Iterator[int]:
        """The first set of cells that is enough, or else the last with its sizes. A proof is too dear to trim far."""
        for cells in choices:
            if self.proves(grid.only([*members(cells), *dict(wanted)]), wanted):
                break
        else:
            yield from (size for cell, size in self.islands.sizes.items() if cells >> cell & 1)
        yield from members(cells)


class IslandSizes(IslandGrowth):
    """States the sizes that are left, for trials to suppose. Growth finds them for itself, so no trial runs this."""

    technique = MEASURES
    used = "ladder"

    def about(self, known: IslandMap, growth: Growth) -> Iterator[Inference]:
        sizes = [self.islands.sizes[cell] for cell in members(growth.group & self.islands.measured)]
        if growth.fits:
            gone = known.grid.rules.full[sizes[0]] & ~bitset(growth.fits)
            reason = partial(self.reason, known, growth, MEASURES, measure_words.sizes)
            yield Inference(tuple((size, gone) for size in sizes), reason)


class IslandShapes(IslandGrowth):
    """What holds in each of an island's few remaining shapes is true."""

    technique = SHAPES
    cost = 310

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._growth = IslandGrowth(rules)

    def covering(self, grid: Grid, wanted: Removals) -> Inference | None:
        """By the time that a step is told, the island may have no choice of shape left."""
        return super().covering(grid, wanted) or self._growth.covering(grid, wanted)

    def about(self, known: IslandMap, growth: Growth) -> Iterator[Inference]:
        if (shapes := growth.shapes_left(known)) is None:
            return
        reason = partial(self.reason, known, growth, SHAPES, partial(words.shapes, known, shapes))
        if not shapes:
            yield Inference(BROKEN, reason)
            return
        touched, inside, certain, left = -1, -1, -1, dict[int, int]()
        for cells, found in shapes.items():
            touched, inside, certain = touched & self.plane.grow(cells), inside & cells, certain & found.certain
            for cell, ranks in zip(members(cells), found.cells, strict=True):
                left[cell] = left.get(cell, 0) | ranks
        taken = union(shapes)
        shades = self.plane.paint(inside, False) + self.plane.paint(touched & ~taken, True)
        digits = ((cell, self.board.unshaded ^ left[cell]) for cell in members(touched & taken))
        for removals in filter(None, (present(known.masks, shades), present(known.masks, digits))):
            yield Inference(removals, reason)
        held = {r: union(found.places(cells, r) for cells, found in shapes.items()) for r in members(certain)}
        for places, removals in known.claims(held):
            say = partial(words.always_at, known, shapes, places)
            yield Inference(removals, partial(self.reason, known, growth, SHAPES, say))
