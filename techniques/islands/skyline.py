"""Clues that count the islands seen along a line."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.model.bitset import bitset, highest, lowest, members
from stepsolver.model.geometry import Plane
from stepsolver.model.primitives import Links, Primitive, Skyline
from stepsolver.techniques.islands.chart import Chart, cells_with, ranks_in, stack_of
from stepsolver.techniques.islands.heights import Heights, shore_rule
from stepsolver.techniques.islands.skyline_words import HEIGHT_BOUNDS, RUNS, Outlook
from stepsolver.techniques.islands.survey import Sighting, Surveyor
from stepsolver.techniques.islands.view import WATER, View, supported


class Reading(NamedTuple):
    """What a clue allows along its line, as sets of cells.

    `caps` pairs undecided cells with the ranks left to them as land, and `islands` a known land cell's position
    with the ranks that its island's height could have, and those that the clue allows.
    """

    view: View
    broken: bool
    land: int
    water: int
    caps: tuple[tuple[int, int], ...]
    islands: tuple[tuple[int, int, int], ...]


@lru_cache(maxsize=1 << 14)
def _read(plane: Plane, clue: Skyline, fits: int, land: int, water: int, crossings: tuple[int, ...]) -> Reading:
    """Each of `crossings` is the line's cells in or beside one group that the line meets."""
    layers, cells = stack_of(plane).layers(fits), clue.cells
    options = tuple(ranks_in(layers, 1 << cell) << 1 | (not land >> cell & 1) for cell in cells)
    firsts = list(range(len(cells)))
    for crossing in crossings:
        positions = [position for position, cell in enumerate(cells) if crossing >> cell & 1]
        first = next(position for position in positions if land >> cells[position] & 1)
        for position in positions:
            firsts[position] = min(firsts[position], first)
    view = View(options, tuple(firsts))
    support = supported(view, clue.low, clue.high)
    raised = sunk = 0
    caps: dict[int, int] = {}
    islands = []
    for position, (cell, before, after) in enumerate(zip(cells, options, support, strict=True)):
        if land >> cell & 1:
            islands += [(position, before >> 1, after >> 1)] if before != after else []
        elif after == WATER:
            sunk |= 1 << cell & ~water
        else:
            raised |= (not after & WATER) << cell
            if after and highest(after) < highest(before):
                ranks = (1 << highest(after)) - 1
                caps[ranks] = caps.get(ranks, 0) | 1 << cell
    limits = tuple((capped, ranks) for ranks, capped in caps.items())
    return Reading(view, not support[0], raised, sunk, limits, tuple(islands))


class SkylineSurveyor(Surveyor):
    """Reads each clue's line, given the heights that its cells' islands could have, and finds the shades it forces."""

    def prepare(self) -> Iterable[Primitive]:
        self.lines = [(clue, bitset(clue.cells)) for clue in self.stated(Skyline)]
        return [clue for clue, _ in self.lines]

    def _readings(self, chart: Chart, fits: int) -> Iterator[tuple[Skyline, Reading]]:
        plane, land, water, column = self.plane, chart.land, chart.water, chart.stack.column
        shores = [(group, plane.grow(group) & ~water) for group in chart.groups if group & group - 1]
        for clue, line in self.lines:
            crossings = tuple([shore & line for group, shore in shores if group & line])
            yield clue, _read(plane, clue, fits & line * column, land & line, water & line, crossings)

    def _shades(self, outlook: Outlook, reading: Reading) -> Iterator[Sighting]:
        chart = outlook.chart
        if reading.broken:
            yield Sighting(None, outlook.broken)
            return
        if reading.land:
            yield Sighting(chart.raising(reading.land), partial(outlook.shade, False))
        if reading.water:
            yield Sighting(chart.flooding(reading.water), partial(outlook.shade, True))
        if outlook.clue.low > 1:
            yield from self._bridges(outlook)

    def _bridges(self, outlook: Outlook) -> Iterator[Sighting]:
        """A cell is water if joining the groups beside it would leave too few islands to see."""
        chart, clue, view = outlook.chart, outlook.clue, outlook.view
        met = [
            (position, chart.exits(chart.joined(1 << cell)))
            for position, cell in enumerate(clue.cells)
            if chart.land >> cell & 1 and view.firsts[position] == position
        ]
        for index, (first, exits) in enumerate(met):
            for second, other_exits in met[index + 1 :]:
                bridges = exits & other_exits
                if bridges and not supported(view.joining(second, first), clue.low, clue.high)[0]:
                    yield Sighting(chart.flooding(bridges), partial(outlook.bridge, first, second))


class SkylineRuns(SkylineSurveyor):
    """Each island seen needs a run of land of its own on the line, and an island met again is not seen again."""

    technique = RUNS
    reads = "shades"
    cost = 100

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        fits = (chart.land | chart.undecided) * chart.stack.column
        for clue, reading in self._readings(chart, fits):
            yield from self._shades(Outlook(chart, None, clue, reading.view, ()), reading)


class SkylineHeights(SkylineSurveyor):
    """The heights that a line's islands could have must let the clue's number of them rise above all before.

    A cap on a height binds the whole island and whatever would join it. A floor makes the island reach a cell
    that can hold its top digit.
    """

    technique = HEIGHT_BOUNDS
    cost = 300

    def prepare(self) -> Iterable[Primitive]:
        shore = shore_rule(self.board, self.stated(Links))
        self.shore = (shore,) if shore else ()
        return [*super().prepare(), *self.shore]

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        heights = Heights(chart, bool(self.shore))
        for clue, reading in self._readings(chart, chart.stack.of_layers(heights.fits)):
            if any(reading[1:]) or clue.low > 1:
                yield from self._line(Outlook(chart, heights, clue, reading.view, self.shore), heights, reading)

    def _line(self, outlook: Outlook, heights: Heights, reading: Reading) -> Iterator[Sighting]:
        chart = outlook.chart
        yield from self._shades(outlook, reading)
        if reading.broken:
            return
        for cells, ranks in reading.caps:
            yield Sighting(chart.limiting(cells, ranks), partial(outlook.cap_on_line, ranks))
        for position, before, after in reading.islands:
            group = chart.joined(1 << outlook.clue.cells[position])
            ranks = (2 << highest(after)) - 1
            if before & ~ranks:
                exits = chart.exits(group)
                too_high = exits & ~cells_with(heights.fits, ranks)
                yield Sighting(chart.flooding(too_high), partial(outlook.cap_on_joining, position, ranks))
                yield Sighting(chart.limiting(group | exits, ranks), partial(outlook.cap, position, ranks))
            if lowest(before) < lowest(after):
                ranks = (ranks if before & ~ranks else self.board.unshaded) & -(1 << lowest(after))
                yield from self._summit(outlook, heights, position, ranks)

    def _summit(self, outlook: Outlook, heights: Heights, position: int, ranks: int) -> Iterator[Sighting]:
        chart, plane = outlook.chart, self.plane
        group = chart.joined(1 << outlook.clue.cells[position])
        tops = heights.tops(group, ranks)
        places = cells_with([tops.get(rank, 0) for rank in range(self.board.size)], ranks)
        tell = partial(outlook.summit, position, ranks, places)
        if len(tops) == 1:
            yield Sighting(chart.claiming(places, *tops), tell)
        elif places.bit_count() == 1:
            yield Sighting(((lowest(places), self.board.full ^ bitset(tops)),), tell)
        if not places & group:
            room = cells_with(heights.fits, ranks)
            route = plane.route(group, places, room)[1:]
            needed = [
                cell
                for cell in members(bitset(route) & ~chart.land)
                if not plane.flood(group, room ^ 1 << cell) & places
            ]
            yield Sighting(chart.raising(bitset(needed)), partial(outlook.climb, position, ranks, places))
