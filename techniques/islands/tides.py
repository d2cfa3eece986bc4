"""Digits whose shade would spread too far: high water into a pool, and low land into too tall an island."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations, product
from typing import Generic, NamedTuple, Self

from stepsolver.core.bitset import bitset, lowest, members
from stepsolver.core.board import House
from stepsolver.core.deduction import Marks, Technique
from stepsolver.core.primitives import Links, NoBlock, Primitive, Skyline
from stepsolver.core.rules import Rules
from stepsolver.core.words import named
from techniques.islands.chart import Chart
from techniques.islands.heights import Heights, shore_rule
from techniques.islands.skyline import readings
from techniques.islands.skyline_words import Outlook
from techniques.islands.spread import F, Spread, Ties, reach, refuted, ties_of
from techniques.islands.survey import Sighting, Story, Surveyor
from techniques.islands.view import supported

HIGH_WATER = Technique(
    "high-water",
    "High water",
    4.0,
    "Where island beats water across every shore, a high digit in the water floods each neighbour that cannot "
    "exceed it, and dots carry the water on. The digit cannot be water if that fills a 2x2 block, or leaves two "
    "blocks that need the same island digit in one house.",
)
LOW_LAND = Technique(
    "low-land",
    "Low land",
    4.1,
    "Where island beats water across every shore, a low digit on an island takes in each neighbour that cannot be "
    "lower, and dots carry the island on. An island that holds or borders every place for a house's 9 is 9 high. "
    "The digit cannot be land if an outside clue has no room for so wide or so tall an island.",
)

_BY_DIGIT = 0.3
"""Added to the rating when only some of a cell's digits are supposed."""
_TALL_DIGITS = 3
"""So many of the largest digits are looked for round an island."""


class Home(NamedTuple):
    """The places of a digit in a house."""

    rank: int
    house: House
    places: int


Objection = tuple[Outlook, Home | None]
"""A clue that an island breaks, and the digit that makes the island too tall, if it takes one."""


class Coast(NamedTuple):
    """The rules that spread a shade, and those that it can break."""

    shore: Links | None
    ties: Ties
    ban: NoBlock | None
    lines: tuple[tuple[Skyline, int], ...]


@lru_cache(maxsize=64)
def _coast(rules: Rules, only: tuple[int, ...] | None) -> Coast:
    stated = [p for p in rules.primitives if only is None or p.source.clue in (None, *only)]
    links = tuple(p for p in stated if isinstance(p, Links))
    return Coast(
        shore_rule(rules.board, links),
        ties_of(rules.board, tuple(link for link in links if link.relation != "shore")),
        next((p for p in stated if isinstance(p, NoBlock) and p.shaded), None),
        tuple((p, bitset(p.cells)) for p in stated if isinstance(p, Skyline)),
    )


class Tide(Surveyor, Generic[F]):
    """Spreads one cell's candidates of one shade, and looks for a fault. `reach` is all that it could take in.

    The plain form supposes the shade alone. It comes first, as one shade often settles what many digits would.
    """

    used = "ladder"
    shaded: bool

    def __init__(self, rules: Rules, cell: int, only: tuple[int, ...] | None = None, *, by_digit: bool) -> None:
        self.cell, self.coast, self.by_digit = cell, _coast(rules, only), by_digit
        self.reach = reach(self.coast.ties, rules.board, cell)
        if by_digit:
            self.technique = self.technique._replace(rating=round(self.technique.rating + _BY_DIGIT, 1))
        else:
            self.cost //= 3
        super().__init__(rules, only)

    @abstractmethod
    def fault(self, spread: Spread) -> F | None:
        """What is wrong with a spread, if anything."""

    @abstractmethod
    def tell(self, spread: Spread, fault: F, cells: int, /) -> Story:
        """The argument against a spread."""

    def citing(self, clues: tuple[int, ...]) -> Self:
        return type(self)(self.rules, self.cell, clues, by_digit=self.by_digit)

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        for spread, fault in self._refuted(chart) if self.coast.shore else ():
            yield Sighting(((self.cell, spread.core[self.cell]),), partial(self.tell, spread, fault))

    def _refuted(self, chart: Chart) -> Iterator[tuple[Spread, F]]:
        if self.by_digit:
            yield from refuted(chart, self.coast.ties, self.cell, self.shaded, self.fault)
        elif chart.undecided >> self.cell & 1:
            own = chart.masks[self.cell] & self.board.shade_mask(self.shaded)
            if fault := self.fault(spread := Spread(chart, self.coast.ties, self.cell, own)):
                yield spread, fault

    def _told(self, spread: Spread, cells: list[int]) -> str:
        assert self.coast.shore
        return spread.told(cells, self.coast.shore)

    def _links(self, cells: int) -> list[Primitive]:
        """The shore rule, and the ties of these cells."""
        shore, ties = self.coast.shore, self.coast.ties
        return [shore, *(link for cell in members(cells) for tie in ties[cell] for link in tie.links)] if shore else []


class HighWater(Tide[tuple[int, ...]]):
    """A candidate goes if the water that it spreads leaves some 2x2 block no land."""

    technique = HIGH_WATER
    shaded = True
    cost = 40

    def prepare(self) -> Iterable[Primitive]:
        near = self.plane.halo(self.reach)
        self.cells = tuple(members(near))
        return [self.coast.ban, *self._links(near)] if self.coast.ban else []

    def fault(self, spread: Spread) -> tuple[int, ...] | None:
        """A block that the spread fills, or two whose last cells need one digit and see each other."""
        if not self.coast.ban or spread.cells.bit_count() == 1:
            return None
        plane, water, size = self.plane, spread.chart.water | spread.cells, self.board.size
        reached = spread.cells | spread.cells >> 1
        reached |= reached >> size
        if pools := plane.full_windows(water) & reached:
            return (lowest(pools),)
        needs = []
        for corner in members(reached & plane.windows):
            if (dry := plane.window(corner) & ~water).bit_count() == 1:
                needs.append((corner, lowest(dry), spread.opposed(lowest(dry))))
        for (corner, cell, digits), (other_corner, other, others) in combinations(needs, 2):
            if digits == others and digits.bit_count() == 1 and plane.peers[cell] >> other & 1:
                return corner, other_corner
        return None

    def tell(self, spread: Spread, fault: tuple[int, ...], _: int) -> Story:
        board, plane, corners = self.board, self.plane, fault
        blocks = bitset(cell for corner in corners for cell in members(plane.window(corner)))
        dry = blocks & ~spread.chart.water & ~spread.cells
        cells = spread.behind(blocks & ~spread.chart.water | plane.grow(dry) & bitset(spread.core) | 1 << spread.cell)
        land, water = board.shade_word(False), board.shade_word(True)
        if dry:
            digit = board.digits_in(spread.opposed(lowest(dry)))[0]
            ending = (
                f"{spread.stranded(members(dry))}The 2x2 blocks at {named(board, corners)} cannot be all {water}, so "
                f"{named(board, members(dry))} are {land}. Both would have to be {digit}, and they see each other."
            )
        else:
            ending = f"The 2x2 block at {named(board, corners)} would be all {water}."
        grounds = blocks | bitset(cells)
        marks = Marks(areas=(tuple(members(blocks)),), cells=tuple(cells))
        assert self.coast.ban
        return Story(f"{self._told(spread, cells)} {ending}", grounds, (self.coast.ban, *self._links(grounds)), marks)


class LowLand(Tide[Objection]):
    """A candidate goes if the island that it spreads cannot be fitted into some clue's line.

    The island is at least as high as any digit of a house whose places are all on it or beside it: land there
    joins it, and water there is lower than it.
    """

    technique = LOW_LAND
    shaded = False
    cost = 80

    def prepare(self) -> Iterable[Primitive]:
        return [*(clue for clue, _ in self.coast.lines), *self._links(self.reach)]

    def fault(self, spread: Spread) -> Objection | None:
        assert self.coast.shore
        return _horizon(spread.chart, self.coast.lines, self.coast.shore).objection(spread)

    def tell(self, spread: Spread, fault: Objection, _: int) -> Story:
        board, chart, cells, (outlook, home) = self.board, spread.chart, list(spread.sources), fault
        for cell in reversed(cells[1:]):
            fewer = [other for other in cells if other != cell]
            island = chart.joined(bitset(fewer))
            spare = spread.behind(bitset(fewer)) == fewer and not (home and home.places & ~self.plane.grow(island))
            if spare and not _fits(outlook, island, home):
                cells = fewer
        island = chart.joined(bitset(cells))
        text, grounds = self._told(spread, cells), island
        if home:
            digit, alone = home.rank + board.low, home.places.bit_count() == 1
            where = f"{'the' if alone else 'every'} place for the {digit} of {home.house.name}"
            high = f"{'at least ' * (home.rank < board.size - 1)}{digit} high"
            text += f" That island holds or borders {where}, so it is {high}."
            grounds |= home.house.bits
        story = outlook.holding(island, home.rank if home else 0)
        return Story(
            f"{text} {story.text}",
            story.cells | grounds,
            (*story.primitives, *self._links(bitset(cells))),
            story.marks._replace(areas=(tuple(members(island)),), cells=tuple(members(home.places if home else 0))),
        )


class Horizon:
    """The clues' lines in one position, and what they say of each island that is tried on them."""

    def __init__(self, chart: Chart, lines: tuple[tuple[Skyline, int], ...], shore: Links) -> None:
        heights = Heights(chart, shore=True)
        read = readings(chart, lines, chart.stack.of_layers(heights.fits))
        self._outlooks = [
            (line, Outlook(chart, heights, clue, reading.view, (shore,)))
            for (_, line), (clue, reading) in zip(lines, read, strict=True)
            if not reading.broken
        ]
        self._homes = _homes(chart)
        self._objections: dict[int, Objection | None] = {}

    def objection(self, spread: Spread) -> Objection | None:
        island = spread.chart.joined(spread.cells)
        if island not in self._objections:
            self._objections[island] = self._object(island, spread.chart.plane.grow(island))
        return self._objections[island]

    def _object(self, island: int, with_shore: int) -> Objection | None:
        crossed = [outlook for line, outlook in self._outlooks if line & island]
        tallest = next((home for home in self._homes if not home.places & ~with_shore), None) if crossed else None
        for outlook in crossed:
            if not _fits(outlook, island, tallest):
                return outlook, tallest if _fits(outlook, island, None) else None
        return None


_horizon = lru_cache(maxsize=4)(Horizon)


def _homes(chart: Chart) -> list[Home]:
    """The places of the largest digits in each house, the largest digit first."""
    ranks = range(chart.board.size)[::-1][:_TALL_DIGITS]
    return [
        Home(rank, house, places)
        for rank in ranks
        for house in chart.board.houses
        if (places := (chart.as_land[rank] | chart.as_water[rank]) & house.bits)
    ]


def _fits(outlook: Outlook, island: int, home: Home | None) -> bool:
    view = outlook.view.holding(outlook.positions(island), home.rank if home else 0)
    return bool(supported(view, outlook.clue.low, outlook.clue.high)[0])


def rungs(rules: Rules) -> Iterator[Surveyor]:
    coast = _coast(rules, None)
    for cell, by_digit in product(rules.board.cells, (False, True)) if coast.shore else ():
        if coast.ban:
            yield HighWater(rules, cell, by_digit=by_digit)
        if coast.lines:
            yield LowLand(rules, cell, by_digit=by_digit)
