"""Islands on which no digit repeats."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import Plane
from stepsolver.techniques.islands.chart import Chart, cells_of
from stepsolver.techniques.islands.general import IslandSurveyor
from stepsolver.techniques.islands.survey import Sighting, Story, area
from stepsolver.techniques.islands.tally import Fit, fit
from stepsolver.words.phrases import counted, listed, named

NO_REPEATS = Technique(
    "island-repeats",
    "No repeats on an island",
    1.7,
    "Where no digit repeats on an island, a digit placed on one leaves its other cells. A neighbour that would bring "
    "a repeat, by its own digit or by joining more land, is water. So is one that would make the island larger "
    "than the number of digits.",
)
SUBSETS = Technique(
    "island-subset",
    "Subset on an island",
    3.0,
    "An island without repeats works like part of a house. Cells on it that have only as many digits between them "
    "use those digits up, and so does a house whose places for a digit all lie on the island.",
)


class NoRepeats(IslandSurveyor):
    """The cells of a group, with any cell that joins it and the groups that come with that cell, all differ."""

    technique = NO_REPEATS
    cost = 100

    def ranks(self, chart: Chart, cell: int) -> int:
        """What the watcher takes a land cell's ranks to be. This one reads only cells that have a single digit."""
        ranks = chart.masks[cell] & self.board.unshaded
        return self.board.unshaded if ranks & ranks - 1 else ranks

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        once = twice = 0
        for group in chart.groups if self.charter.distinct else ():
            exits = chart.exits(group)
            twice |= once & exits
            once |= exits
            yield from self._within(chart, group, exits)
        for cell in members(twice):
            yield from self._joining(chart, chart.joined(1 << cell) ^ 1 << cell, 1 << cell)

    def _within(self, chart: Chart, group: int, exits: int) -> Iterator[Sighting]:
        every = self.board.unshaded
        tell = partial(self._used_up, chart, group)
        if not (found := self._fit(chart, group)):
            yield Sighting(None, tell)
            return
        if cuts := chart.keeping(group, found.cells) + chart.limiting(exits, every ^ found.certain):
            yield Sighting(cuts, tell)
        yield from self._located(chart, group, found)

    def _located(self, chart: Chart, group: int, found: Fit) -> Iterator[Sighting]:
        """What follows from where a group's certain digits lie. Placed digits add nothing to the sudoku rules."""
        yield from ()

    def _joining(self, chart: Chart, groups: int, bridge: int) -> Iterator[Sighting]:
        found = self._fit(chart, groups)
        cuts = chart.limiting(bridge, self.board.unshaded ^ found.certain if found else 0)
        yield Sighting(cuts, partial(self._joined, chart, groups))

    def _fit(self, chart: Chart, cells: int) -> Fit | None:
        return fit(self.plane, (), tuple([self.ranks(chart, cell) for cell in cells_of(cells)]), 0, 0, True)

    def _used(self, chart: Chart, cells: int) -> int:
        """The ranks that these cells must hold between them."""
        found = self._fit(chart, cells)
        return found.certain if found else 0

    def _shortage(self, chart: Chart, cells: int) -> str:
        """Which of these cells have too few digits between them."""
        board, ranks = self.board, 0
        for cell in members(cells):
            if self._fit(chart, cells ^ 1 << cell):
                ranks |= self.ranks(chart, cell)
            else:
                cells ^= 1 << cell
        if cells.bit_count() > board.size:
            return f"{counted(cells.bit_count(), 'cell')} share only {counted(board.size, 'digit')}"
        names, digits = named(board, members(cells), most=5), listed(board.digits_in(ranks))
        return f"{names} have only {digits} between them" if ranks & ranks - 1 else f"{names} are both {digits}"

    def _crowd(self, chart: Chart, cells: int, needs: Sequence[tuple[int, int]]) -> str:
        """The fewest of these cells that use up some ranks. Each need is those ranks, and the cells not to count."""
        board = self.board
        for cell in members(cells):
            fewer = cells ^ 1 << cell
            if not any(ranks & ~self._used(chart, fewer & ~others) for ranks, others in needs):
                cells = fewer
        if cells.bit_count() == board.size:
            return f"{counted(board.size, 'cell')} use up every digit"
        verb = "use up" if cells & cells - 1 else "is"
        return f"{named(board, members(cells), most=5)} {verb} {listed(board.digits_in(self._used(chart, cells)))}"

    def _why(self, chart: Chart, group: int, cells: int) -> str:
        """Why some cells, on the island of a group or joining it, lose digits."""
        if not self._fit(chart, group):
            return self._shortage(chart, group)
        needs = [(chart.masks[cell] & self._used(chart, group & ~(1 << cell)), 1 << cell) for cell in members(cells)]
        return self._crowd(chart, group, needs)

    def _used_up(self, chart: Chart, group: int, cells: int) -> Story:
        text = f"no digit repeats on {self.charter.name(group)}, where {self._why(chart, group, cells)}."
        if outside := cells & ~group:
            text += f" As island, {named(self.board, members(outside), 'or', 4)} would be part of it."
        return Story(text, group, self.charter.distinct, area(group))

    def _joined(self, chart: Chart, groups: int, bridge: int) -> Story:
        ends = named(self.board, members(self.plane.grow(bridge) & groups))
        text = f"as island, {named(self.board, members(bridge))} would join {ends} into one island without repeats, "
        return Story(f"{text}where {self._why(chart, groups, bridge)}.", groups, self.charter.distinct, area(groups))


class IslandSubsets(NoRepeats):
    """As with placed digits, but from all candidates; and a house can confine a digit to one island."""

    technique = SUBSETS
    cost = 300

    def ranks(self, chart: Chart, cell: int) -> int:
        return chart.masks[cell] & self.board.unshaded

    def _within(self, chart: Chart, group: int, exits: int) -> Iterator[Sighting]:
        yield from super()._within(chart, group, exits)
        masks = chart.masks
        for house, elsewhere in _houses_across(self.plane, group):
            held = 0
            for cell in elsewhere:
                held |= masks[cell]
            for rank in members(self.board.unshaded ^ self.board.ranks(held)):
                if rest := chart.as_land[rank] & (group | exits) & ~house.bits:
                    yield Sighting(chart.limiting(rest, ~(1 << rank)), partial(self._confined, group, house, rank))

    def _located(self, chart: Chart, group: int, found: Fit) -> Iterator[Sighting]:
        for rank, places in _holdings(group, found.cells, found.certain):
            if (places & places - 1 or group.bit_count() == self.board.size) and (cuts := chart.claiming(places, rank)):
                yield Sighting(cuts, partial(self._holds, chart, group, rank, places))

    def _holds(self, chart: Chart, group: int, rank: int, places: int, _: int) -> Story:
        crowd = self._crowd(chart, group, [(1 << rank, 0)])
        text = f"no digit repeats on {self.charter.name(group)}, where {crowd}. "
        text += f"Its {rank + self.board.low} is at {named(self.board, members(places), 'or', 5)}."
        return Story(text, group, self.charter.distinct, area(group))

    def _confined(self, group: int, house: House, rank: int, _: int) -> Story:
        text = f"every place for {rank + self.board.low} in {house.name} is on {self.charter.name(group)}, "
        return Story(f"{text}where no digit repeats.", group | house.bits, self.charter.distinct, area(group))


@lru_cache(maxsize=1 << 10)
def _houses_across(plane: Plane, group: int) -> list[tuple[House, list[int]]]:
    """The houses that hold two or more cells of a group, each with its other cells."""
    houses = (house for house in plane.board.houses if (house.bits & group).bit_count() > 1)
    return [(house, members(house.bits & ~group)) for house in houses]


@lru_cache(maxsize=1 << 12)
def _holdings(group: int, held: tuple[int, ...], certain: int) -> list[tuple[int, int]]:
    """Each certain rank with its places, given the ranks that each cell of the group can hold."""
    pairs = list(zip(members(group), held, strict=True))
    return [(rank, bitset(cell for cell, ranks in pairs if ranks >> rank & 1)) for rank in members(certain)]
