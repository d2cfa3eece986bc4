"""A rule for every area, read for one area: as it stands, with a cell added, and with a way out closed."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from stepsolver.engine.propagator import Inference, Propagator, Reason, Wording
from stepsolver.engine.removals import first_emptied, merged
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.clock import Clock
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.primitives import Areas
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading.area_limits import Area, AreaLimits, Limit, Places
from stepsolver.words.claims import nothing_left
from stepsolver.words.shades import being

AREA_RULE = Technique(
    "area-rule",
    "An area's rule",
    2.3,
    "A rule for every area binds the cells that are known to be in one, even while it can still grow. The room that is "
    "left around it caps its size, and so its digits and its total.",
)
AREA_JOIN = Technique(
    "area-join",
    "Joining an area",
    2.7,
    "A cell that takes a shade joins every area of that shade beside it. It cannot do so with a digit for which the "
    "joined area would break its rule.",
)
AREA_GROWTH = Technique(
    "area-growth",
    "An area must grow",
    2.9,
    "An area that would break its rule if one way out were closed must take that cell.",
)

_MOST_EXITS = 3
_MOST_SHADINGS = 500
_MOST_QUIET = 30_000
_FINDING = 5
"""The work of finding one area and its room."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(Areas):
        limits = AreaLimits(rules, rule)
        yield from (kind(limits) for kind in (AreaRule, AreaJoin, AreaGrowth))


class Supposed(NamedTuple):
    cell: int
    shaded: bool


_Reading = tuple[Area, Supposed | None, int, int]
"""An area, as it stands or under a supposition; its group's candidates, as in `Grid.packed`; and its `ample_room`."""


class OnAreas(Propagator):
    """Most readings are as they were in the last position. Those that gave nothing are remembered for one solve.

    Its `cost` covers a look at each, and one that must be read again is charged as that is done.
    """

    def __init__(self, limits: AreaLimits) -> None:
        self.limits, self.board, self.plane, self.shaded = limits, limits.board, limits.plane, limits.rule.shaded
        self._unknown = [limits.unknown.variable] if limits.unknown else []
        self.variables, self.clues = (*self.board.cells, *self._unknown), cited(limits.rule)
        self._planes = self.plane.spaced[self.board.full]
        self._clock, self._quiet = Clock(), set[object]()
        self._readings = Memo(self._readings_of, _MOST_SHADINGS)

    @abstractmethod
    def areas(self, own: int, other: int) -> Iterator[tuple[Area, Supposed | None]]:
        """Those to read, when these cells are known to have the rule's shade and the other."""

    @abstractmethod
    def read(self, grid: Grid, area: Area, supposed: Supposed | None, places: Places) -> Iterator[Inference]:
        """What follows from one of them."""

    def _readings_of(self, sides: tuple[int, int]) -> list[_Reading]:
        ample = self.limits.ample_room
        found = [(area, supposed, area.group * self._planes, ample(area)) for area, supposed in self.areas(*sides)]
        self._clock.work += _FINDING * (1 + len(found))
        return found

    def infer(self, grid: Grid) -> Iterator[Inference]:
        if grid.clock is not self._clock:
            self._clock, self._quiet = grid.clock, set()
            self._readings.clear()
        if len(self._quiet) > _MOST_QUIET:
            self._quiet.clear()
        packed, places = grid.packed, self.limits.places(grid)
        unknown = grid.masks[self._unknown[0]] if self._unknown else 0
        for area, supposed, reads, ample in self._readings[grid.sides(self.shaded)]:
            if ample and places.has_twice(area.room):
                key: object = supposed, packed & reads, ample
            else:
                key = area, supposed, packed & area.room * self._planes, unknown
            if key not in self._quiet:
                grid.clock.work += self.limits.cost
                if not (found := list(self.read(grid, area, supposed, places))):
                    self._quiet.add(key)
                yield from found

    def standing(self, own: int, other: int) -> Iterator[Area]:
        left = own
        while left:
            yield (area := self.limits.area_at(lowest(left), own, other))
            left &= ~area.group

    def reason(
        self, grid: Grid, area: Area, limit: Limit, supposed: Supposed | None, inner: Removals | None, wanted: Removals
    ) -> Reason:
        """Under a supposition, the limit is asked for `inner` if that is what breaks the rule."""
        plane, (own, other) = self.plane, grid.sides(self.shaded)
        walls = plane.grow(area.room) & other & self.limits.zones[lowest(area.group)] if limit.walled else 0
        digits = [(cell, mask & ~grid.masks[cell]) for cell, mask in limit.digits]
        variables = [*dict(inner or ()), *(self._unknown if limit.total else ())]
        shades = (*plane.paint(area.group & own, self.shaded), *plane.paint(walls, not self.shaded))
        told = partial(self._words, area, limit, supposed, wanted if inner is None else inner)
        clues = cited(self.clues, limit.total.clues if limit.total else ())
        return Reason(told, merged((*shades, *digits, *grid.gone(variables))), clues=clues)

    def _words(self, area: Area, limit: Limit, supposed: Supposed | None, wanted: Removals) -> Wording:
        board, text = self.board, limit.words(wanted)
        if supposed and wanted and wanted[0][0] != supposed.cell:
            text += f" {nothing_left(self.limits.rules, *wanted[0])}"
        if supposed:
            text = f"Take {board.names[supposed.cell]} as {being(board, supposed.shaded)}. {text}"
        houses = tuple(h.cells for h in board.houses if limit.total and (h.bits & area.group).bit_count() > 1)
        marks = Marks((members(area.group),), houses=houses, properties=())
        return Wording(text, marks, cause=f"{self.limits.words.name(area.group)} {limit.cause}")


class AreaRule(OnAreas):
    technique = AREA_RULE
    cost = 30
    seldom = True

    def areas(self, own: int, other: int) -> Iterator[tuple[Area, None]]:
        return ((area, None) for area in self.standing(own, other))

    def read(self, grid: Grid, area: Area, supposed: Supposed | None, places: Places) -> Iterator[Inference]:
        for limit in self.limits.of(grid, area, places):
            yield Inference(limit.removals, partial(self.reason, grid, area, limit, None, None))


class AreaJoin(OnAreas):
    technique = AREA_JOIN
    cost = 50
    seldom = True

    def areas(self, own: int, other: int) -> Iterator[tuple[Area, Supposed]]:
        rooms = (room for zone in self.limits.rule.zones for room in self.plane.groups(zone & ~other))
        cramped = union(room for room in rooms if room.bit_count() < self.board.size)
        for cell in members((self.plane.next_to(own) | cramped) & ~own & ~other):
            yield self.limits.area_at(cell, own | 1 << cell, other), Supposed(cell, self.shaded)

    def read(self, grid: Grid, area: Area, supposed: Supposed | None, places: Places) -> Iterator[Inference]:
        assert supposed
        cell, shade = supposed.cell, self.limits.shade
        held = grid.without([(cell, ~shade)])
        for limit in self.limits.of(held, area, places):
            emptied = first_emptied(held.masks, limit.removals)
            if emptied or not limit.removals:
                yield Inference(((cell, shade),), partial(self.reason, grid, area, limit, supposed, emptied))
                return
            if gone := dict(limit.removals).get(cell):
                yield Inference(((cell, gone),), partial(self.reason, grid, area, limit, supposed, None))


class AreaGrowth(OnAreas):
    technique = AREA_GROWTH
    cost = 35
    seldom = True

    def areas(self, own: int, other: int) -> Iterator[tuple[Area, Supposed]]:
        for whole in self.standing(own, other):
            exits = self.plane.grow(whole.group) & whole.room & ~whole.group
            for cell in members(exits) if exits.bit_count() <= _MOST_EXITS else ():
                yield self.limits.area_at(lowest(whole.group), own, other | 1 << cell), Supposed(cell, not self.shaded)

    def read(self, grid: Grid, area: Area, supposed: Supposed | None, places: Places) -> Iterator[Inference]:
        assert supposed
        for limit in self.limits.of(grid, area, places):
            emptied = first_emptied(grid.masks, limit.removals)
            if emptied or not limit.removals:
                reason = partial(self.reason, grid, area, limit, supposed, emptied)
                yield Inference(self.plane.paint(1 << supposed.cell, self.shaded), reason)
                return
