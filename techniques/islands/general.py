"""Rules for all islands that need only shades: one seed each, a least size, and no touching."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import Connected, Island, Islands, NoBlock, Primitive
from stepsolver.techniques.islands.chart import Chart
from stepsolver.techniques.islands.charter import Charter
from stepsolver.techniques.islands.survey import Sighting, Story, Surveyor, area
from stepsolver.words.phrases import counted, named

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

_charters = lru_cache(maxsize=256)(Charter)


class IslandSurveyor(Surveyor):
    """Watchers of the same clues share one charter, and with it all that is worked out about each island."""

    def prepare(self) -> Iterable[Primitive]:
        stated = (*self.stated(Islands), *self.stated(Island), *self.stated(NoBlock))
        self.charter = _charters(self.plane, stated)
        return stated


class Separation(IslandSurveyor):
    """A clue's cell is land, and a cell that would join the groups of two seeds is water."""

    technique = SEPARATION
    reads = "shades"
    cost = 30

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        charter = self.charter
        if (charter.seeds | charter.measured) & ~chart.land:
            for rule in (*charter.measures, *(rule for rule, _ in charter.seedings)):
                yield Sighting(chart.raising(bitset(rule.cells)), partial(self._marked, rule))
        for rule, seeds in charter.seedings:
            taken = 0
            groups = [group for group in chart.groups if group & seeds]
            for index, group in enumerate(groups):
                if (group & seeds).bit_count() > 1:
                    yield Sighting(None, partial(self._crowded, rule, group, group & seeds))
                exits = chart.exits(group)
                for other in groups[:index] if exits & taken else ():
                    tell = partial(self._between, rule, group | other, (group | other) & seeds)
                    yield Sighting(chart.flooding(exits & chart.exits(other)), tell)
                taken |= exits

    def _marked(self, rule: Primitive, cells: int) -> Story:
        return Story(f"{rule.source.name} puts {named(self.board, members(cells))} on an island.", cells, (rule,))

    def _crowded(self, rule: Primitive, group: int, seeds: int, _: int) -> Story:
        text = f"{named(self.board, members(seeds)[:2])} are joined, but {rule.source.name} gives each its own island."
        return Story(text, group, (rule,), area(group))

    def _between(self, rule: Primitive, groups: int, seeds: int, cells: int) -> Story:
        text = f"{rule.source.name} gives {named(self.board, members(seeds)[:2])} an island each, and "
        return Story(f"{text}{named(self.board, members(cells), 'or')} would join them.", groups, (rule,), area(groups))


class NoTouch(IslandSurveyor):
    """No window is a checkerboard, and cells diagonal to one island do not join another.

    Needs the water connected. A checkerboard's two land cells would be one island, which rings one of its water cells.
    """

    technique = NO_TOUCH
    reads = "shades"
    cost = 30

    def prepare(self) -> Iterable[Primitive]:
        self.one_sea = tuple(rule for rule in self.stated(Connected) if rule.shaded)[:1]
        return *super().prepare(), *self.one_sea

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        if not (self.charter.no_touch and self.one_sea):
            return
        yield from self._corners(chart)
        for rule, seeds in self.charter.seedings:
            groups = [(group, self.plane.halo(group)) for group in chart.groups if group & seeds]
            for group, _ in groups:
                exits = chart.exits(group)
                for other, halo in groups:
                    if halo & exits and other != group:
                        tell = partial(self._touching, rule, group, other)
                        yield Sighting(chart.flooding(halo & exits), tell)

    def _corners(self, chart: Chart) -> Iterator[Sighting]:
        plane, size = self.plane, self.board.size
        dry, wet = ~chart.water, ~chart.land
        for first, second, third, fourth in ((0, size + 1, 1, size), (1, size, 0, size + 1)):
            possible = plane.windows & dry >> first & dry >> second & wet >> third & wet >> fourth
            land, water = chart.land, chart.water
            possible &= land >> first & land >> second | water >> third & water >> fourth
            for corner in members(possible):
                free = plane.window(corner) & chart.undecided
                tell = partial(self._checkerboard, corner + first, corner + second, plane.window(corner))
                if not free:
                    yield Sighting(None, tell)
                elif free.bit_count() == 1:
                    yield Sighting(plane.paint(free, lowest(free) - corner in (first, second)), tell)

    def _checkerboard(self, first: int, second: int, window: int, _: int) -> Story:
        others = members(window ^ bitset((first, second)))
        text = (
            f"islands never touch at a corner, so as land {named(self.board, (first, second))} are one island. "
            f"It would part water at {' from water at '.join(self.board.names[cell] for cell in others)}."
        )
        return Story(text, window, (*self.charter.no_touch, *self.one_sea), area(window))

    def _touching(self, rule: Primitive, group: int, other: int, cells: int) -> Story:
        name = self.charter.name
        text = f"{named(self.board, members(cells), 'or')} would join {name(group)} and touch {name(other)}, "
        text += f"but {rule.source.name} keeps those two apart, even at a corner."
        return Story(text, group | other, (rule, *self.charter.no_touch), area(group | other))


class MinSize(IslandSurveyor):
    """A group that is too small takes each cell without which it stays so, and too small a gap is water."""

    technique = MIN_SIZE
    reads = "shades"
    cost = 40

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        plane, least = self.plane, self.charter.min_size
        for room in plane.groups(chart.land | chart.undecided):
            if room.bit_count() < least:
                yield Sighting(None if room & chart.land else chart.flooding(room), partial(self._cramped, room))
                continue
            for group in chart.groups:
                if group & room and group.bit_count() < least:
                    yield from self._growth(chart, group, room)

    def _growth(self, chart: Chart, group: int, room: int) -> Iterator[Sighting]:
        near = self._first_cells(group, room)
        short = {cell: self._first_cells(group, room ^ 1 << cell) for cell in members(near & chart.undecided)}
        needed = {cell: left for cell, left in short.items() if left.bit_count() < self.charter.min_size}
        if needed:
            yield Sighting(chart.raising(bitset(needed)), partial(self._small, group, needed))

    def _first_cells(self, cells: int, room: int) -> int:
        """The cells nearest to a group, out to where they are enough for an island."""
        while cells.bit_count() < self.charter.min_size and cells != (cells := self.plane.grow(cells) & room):
            pass
        return cells

    def _cramped(self, room: int, _: int) -> Story:
        text = f"every island has at least {self.charter.min_size} cells, and the water leaves room for only "
        text += f"{counted(room.bit_count(), 'cell')} at {named(self.board, members(room), most=4)}."
        return Story(text, self.plane.grow(room), self.charter.least, area(room))

    def _small(self, group: int, needed: dict[int, int], cells: int) -> Story:
        text = f"every island has at least {self.charter.min_size} cells, and {self.charter.name(group)} cannot get "
        text += f"that many unless it takes {named(self.board, members(cells), most=5)}."
        grounds = bitset(cell for left in needed.values() for cell in members(self.plane.grow(left)))
        return Story(text, grounds, self.charter.least, area(group))
