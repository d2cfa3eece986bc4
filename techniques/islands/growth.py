"""What one island's own clues say about its cells and digits."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from stepsolver.engine.watcher import Cuts
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.geometry import Plane
from stepsolver.techniques.islands import prospect_words as words
from stepsolver.techniques.islands.chart import Chart
from stepsolver.techniques.islands.charter import Charter
from stepsolver.techniques.islands.general import IslandSurveyor
from stepsolver.techniques.islands.prospect import Prospect, Shape, prospect_of, site_of
from stepsolver.techniques.islands.survey import Sighting, Story
from stepsolver.words.phrases import named

FINISHED = Technique(
    "island-finished",
    "Finished island",
    2.2,
    "An island that has all the cells that its clue allows is complete. Everything beside it is water.",
)
GROWTH = Technique(
    "island-growth",
    "Island growth",
    2.4,
    "An island that is short of cells must grow. It takes every cell without which it would run out of room, and "
    "none that would bring more land, or other digits, than it can hold.",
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

MOST_SHAPES = 12

Ending = Callable[[Prospect, int], str]
"""The last sentence of a story, given the cells concluded."""


class Growth(IslandSurveyor):
    """An island has a size for which there are both room and digits, so it keeps to what those sizes allow."""

    technique = FINISHED
    cost = 400

    def prospects(self, chart: Chart, marked: int) -> Iterator[Prospect]:
        return (_prospect(self.charter, chart, group) for group in chart.groups if group & marked)

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        for prospect in self.prospects(chart, self.charter.measured):
            yield from growth(chart, prospect)


@lru_cache(maxsize=64)
def _prospect(charter: Charter, chart: Chart, group: int) -> Prospect:
    return prospect_of(charter, site_of(charter, chart, group))


def growth(chart: Chart, prospect: Prospect) -> Iterator[Sighting]:
    tell, overall = partial(_story, chart, prospect), prospect.overall
    if not overall:
        yield Sighting(None, partial(tell, MEASURES, words.nothing_more))
        return
    exits = chart.exits(prospect.group)
    if exits and not prospect.slack:
        yield Sighting(chart.flooding(exits), partial(tell, FINISHED, words.complete))
    elif closed := exits & ~prospect.reach:
        yield Sighting(chart.flooding(closed), partial(tell, GROWTH, words.refusals))
    if prospect.needed:
        yield Sighting(chart.raising(prospect.needed), partial(tell, GROWTH, words.needs))
    if cuts := chart.keeping(prospect.group, overall.cells):
        yield Sighting(cuts, partial(tell, MEASURES, words.nothing_more))
    if cuts := chart.limiting(exits & prospect.reach, overall.further):
        yield Sighting(cuts, partial(tell, MEASURES, words.joiners))
    for rank, places in prospect.holdings:
        if cuts := chart.claiming(places, rank):
            yield Sighting(cuts, partial(tell, MEASURES, partial(words.holds, rank)))


def _story(chart: Chart, prospect: Prospect, technique: Technique, ending: Ending, cells: int) -> Story:
    charter = prospect.charter
    if ending is words.needs and not charter.terms(prospect.group):
        text = words.needs(prospect, cells, charter.name(prospect.group))
    else:
        summary = words.summary(prospect, digits=technique is MEASURES)
        text = " ".join(filter(None, (summary, words.other_sizes(prospect), ending(prospect, cells))))
    marks = Marks((tuple(members(prospect.group)),), (tuple(members(prospect.reach ^ prospect.group)),))
    cores = (prospect.group, chart.joined(chart.plane.grow(prospect.reach)))
    return Story(text, prospect.grounds(chart), prospect.primitives, marks, technique, cores)


class Shapes(Growth):
    """What holds in each of an island's few remaining shapes is true."""

    technique = SHAPES
    cost = 450

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        for prospect in self.prospects(chart, self.charter.measured):
            yield from shaping(chart, prospect)


def shapes_left(chart: Chart, prospect: Prospect) -> list[Shape] | None:
    """The island's shapes whose shore floods no window and leaves the water whole; None if they are many."""
    if not prospect.overall or not prospect.slack or prospect.shapes is None or len(prospect.shapes) > 3 * MOST_SHAPES:
        return None
    left = [shape for shape in prospect.shapes if _leaves_sea(chart.plane, chart.water, chart.undecided, shape.cells)]
    return left if len(left) <= MOST_SHAPES else None


@lru_cache(maxsize=1 << 14)
def _leaves_sea(plane: Plane, water: int, undecided: int, island: int) -> bool:
    water |= plane.grow(island) ^ island
    return not plane.full_windows(water) and not water & ~plane.flood(water & -water, undecided & ~island | water)


def shaping(chart: Chart, prospect: Prospect) -> Iterator[Sighting]:
    if (shapes := shapes_left(chart, prospect)) is None:
        return
    tell = partial(_shapes_story, chart, prospect, shapes)
    if not shapes:
        yield Sighting(None, partial(tell, ""))
        return
    yield Sighting(_common(chart, shapes), partial(tell, ""))
    certain = chart.board.unshaded
    for shape in shapes:
        certain &= shape.fit.certain
    for rank in members(certain):
        places = bitset(
            c for s in shapes for c, ranks in zip(members(s.cells), s.fit.cells, strict=True) if ranks >> rank & 1
        )
        if cuts := chart.claiming(places, rank):
            ending = f" Its {rank + chart.board.low} is always at {named(chart.board, members(places), 'or', 4)}."
            yield Sighting(cuts, partial(tell, ending))


def _common(chart: Chart, shapes: list[Shape]) -> Cuts:
    """What is left to the cells that every shape either holds or borders."""
    board, touched, inside = chart.board, -1, -1
    left: dict[int, int] = {}
    for cells, found in shapes:
        touched &= chart.plane.grow(cells)
        inside &= cells
        for cell, ranks in zip(members(cells), found.cells, strict=True):
            left[cell] = left.get(cell, 0) | ranks
    return tuple(
        (cell, (board.full if inside >> cell & 1 else board.unshaded) ^ left.get(cell, 0))
        for cell in members(touched & ~chart.water)
    )


def _shapes_story(chart: Chart, prospect: Prospect, shapes: list[Shape], ending: str, cells: int) -> Story:
    group, dropped = prospect.group, len(shapes) < len(prospect.shapes or ())
    text = f"{words.summary(prospect)} {words.shapes_that_fit(prospect, shapes, dropped, 0 if ending else cells)}"
    spread = bitset(cell for shape in shapes for cell in members(shape.cells ^ group))
    grounds = prospect.grounds(chart)
    if dropped:
        grounds |= chart.land | chart.water & chart.plane.halo(grounds) | chart.water & -chart.water
    marks = Marks((tuple(members(group)),), (tuple(members(spread)),))
    return Story(text + ending, grounds, prospect.primitives, marks, SHAPES)
