"""What a rule for every area says of one area, from the cells that it has and the cells that it may yet take."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from operator import and_, or_
from typing import NamedTuple

from stepsolver.engine.propagator import BROKEN, Propagator
from stepsolver.engine.removals import present
from stepsolver.model.bitset import bitset, highest, lowest, meeting, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.geometry import cut_from, plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Areas, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.area_words import AreaWords
from stepsolver.techniques.totals.combinations import Combinations
from stepsolver.techniques.totals.equation import Equation, amounts_in


class Area(NamedTuple):
    """It has the cells of `group`, and none outside `room`."""

    group: int
    room: int


class Places:
    """For each rank, the cells that can hold it in one shade. `lone` are those that can hold just one rank so.

    `below[rank]` can hold a lower rank, and `from_up[rank]` that rank or a higher one.
    """

    def __init__(self, planes: Sequence[int]) -> None:
        self.of, self.below = planes, [0, *accumulate(planes, or_)]
        self.from_up = [0, *accumulate(planes[::-1], or_)][::-1]
        self.lone = self.below[-1] & ~union(map(and_, planes, self.below))

    def has_twice(self, cells: int) -> bool:
        """Whether every rank has two places among these cells."""
        return min(map(int.bit_count, map(cells.__and__, self.of))) > 1


class Limit(NamedTuple):
    """Removals, or `BROKEN`. `words(wanted)` argues for them, and `cause` follows the name of the area.

    It rests on the shades of the group, on the `digits` left to some cells and, if `walled`, on what bounds the room.
    A `total` may also draw on houses, other clues and the unknown.
    """

    removals: Removals
    words: Callable[[Removals], str]
    digits: Removals = ()
    walled: bool = False
    total: Propagator | None = None
    cause: str = ""


class AreaLimits:
    """Each method yields what follows for one measure. A cell of the room counts only in the area's shade."""

    def __init__(self, rules: Rules, rule: Areas) -> None:
        self.rules, self.rule, self.board, self.plane = rules, rule, rules.board, plane_of(rules.board)
        self.shade, self.most = self.board.shade_mask(rule.shaded), rule.most_cells(self.board)
        self._shift, self.words = self.board.size * rule.shaded, AreaWords(self.board, rule, self.most)
        self.unknown = rules.unknowns[rule.unknown] if rule.unknown else None
        self.zones = {cell: zone for zone in rule.zones for cell in members(zone)}
        self._total = lru_cache(maxsize=2000)(self._new_total)
        measures = [
            (True, self._size, "and its size", 3),
            (rule.distinct, self._repeats, "repeats no digit", 3),
            (rule.height, self._height, "and its largest digit", 4),
            (rule.different, self._different, "and its count of different digits", 4),
            (rule.renban, self._renban, "is consecutive", 60),
            (rule.total, self._sum, "and its total", 40),
        ]
        self._measures = [(measure, cause) for stated, measure, cause, _ in measures if stated]
        self.cost = sum(cost for stated, _, _, cost in measures if stated)
        """The work of reading one area."""

    def places(self, grid: Grid) -> Places:
        return _places(*grid.planes[self._shift : self._shift + self.board.size])

    def area_at(self, cell: int, own: int, other: int) -> Area:
        """The area through a cell of `own`. Its room ends where it would have too many cells."""
        zone = self.zones[cell]
        group = self.plane.flood(1 << cell, own & zone)
        return Area(group, self.plane.rings(group, zone & ~other, self.most - group.bit_count())[-1])

    def ample_room(self, area: Area) -> int:
        """All that matters of an area's room while it has two places for every digit: its size, up to a point.

        It is 0 for a rule that reads more of the room.
        """
        enough = max(self.rule.size[0] if self.rule.size else 0, area.group.bit_count() + self.board.size + 1)
        return 0 if self.rule.total or self.rule.renban else min(area.room.bit_count(), enough)

    def of(self, grid: Grid, area: Area, places: Places) -> Iterator[Limit]:
        for measure, cause in self._measures:
            for limit in measure(grid, area, places):
                if limit.removals == BROKEN:
                    yield limit._replace(cause=cause)
                    return
                if left := present(grid.masks, limit.removals):
                    yield limit._replace(removals=left, cause=cause)

    def _keep(self, cells: int, ranks: int) -> Removals:
        return cut_from(cells, self.shade & ~(ranks << self._shift))

    def _digits(self, cells: int) -> Removals:
        return self._keep(cells, 0)

    def _needs(self, area: Area, ranks: int, places: int, why: Callable[[], str], cells: int = 0) -> Limit:
        """The area holds one of these digits, by those left to some `cells`, and has at most one place for them."""
        mask = ranks << self._shift
        removals = ((lowest(places), self.board.full ^ mask),) if places else BROKEN
        told = partial(self.words.lone_place, why, area.group, area.room, ranks, places)
        return Limit(removals, told, (*cut_from(area.room, mask), *self._digits(cells)), walled=True)

    def _size(self, _: Grid, area: Area, __: Places) -> Iterator[Limit]:
        if area.group.bit_count() > self.most:
            yield Limit(BROKEN, partial(self.words.too_large, area.group))
        elif self.rule.size and area.room.bit_count() < self.rule.size[0]:
            yield Limit(BROKEN, partial(self.words.too_small, area.group, area.room), walled=True)

    def _repeats(self, grid: Grid, area: Area, places: Places) -> Iterator[Limit]:
        group = area.group
        if not group & group - 1:
            return
        inside = [cells & group for cells in places.of]
        if solved := places.lone & group:
            for cell in members(solved & union([cells for cells in inside if cells & cells - 1])):
                own = (grid.masks[cell] & self.shade) >> self._shift
                told = partial(self.words.repeat, group, cell, own)
                yield Limit(self._keep(group ^ 1 << cell, self.board.unshaded ^ own), told, self._digits(1 << cell))
        if len(inside) - inside.count(0) < group.bit_count():
            yield Limit(
                BROKEN, partial(self.words.too_few_digits, group, meeting(places.of, group)), self._digits(group)
            )

    def _height(self, _: Grid, area: Area, places: Places) -> Iterator[Limit]:
        rule, board, (group, room) = self.rule, self.board, area
        assert rule.height
        low, high = (group.bit_count(), min(room.bit_count(), self.most)) if rule.height == "size" else rule.height
        start, stop = max(low - board.low, 0), max(min(high - board.low + 1, board.size), 0)
        if group & places.from_up[stop]:
            why = partial(self.words.height, group, room, high, rising=False)
            yield Limit(self._keep(group, (1 << stop) - 1), lambda _: why(), walled=rule.height == "size")
        if (able := room & union(places.of[start:stop])).bit_count() < 2 and _is_news(able, group, places):
            why = partial(self.words.height, group, room, low, rising=True)
            yield self._needs(area, bitset(range(start, stop)), able, why)
        if rule.height == "size" and rule.distinct and board.low == 1:
            least = low
            while least < board.size and group & ~places.below[least]:
                least += 1
            tallest = highest(group & ~places.below[least - 1]) if least > low else None
            for rank, cells in enumerate(places.of[:least]):
                if (able := cells & room).bit_count() < 2 and _is_news(able, group, places):
                    every = partial(self.words.one_to_size, group, least, tallest)
                    yield self._needs(area, 1 << rank, able, every, 0 if tallest is None else 1 << tallest)

    def _different(self, _: Grid, area: Area, places: Places) -> Iterator[Limit]:
        assert self.rule.different
        (low, high), (group, room) = self.rule.different, area
        held = meeting(places.of, solved) if (solved := group & places.lone) else 0
        if held.bit_count() >= high:
            removals = BROKEN if held.bit_count() > high else self._keep(group, held)
            yield Limit(removals, partial(self.words.has_its_digits, group, held), self._digits(solved))
        able, unsolved = meeting(places.of, room), (room ^ solved).bit_count()
        if (most := min(able.bit_count(), held.bit_count() + unsolved)) < low:
            told = partial(self.words.lacks_digits, group, room, most)
            yield Limit(BROKEN, told, self._digits(room), walled=True)
        elif held.bit_count() + unsolved == low and held and solved != group:
            told = partial(self.words.needs_new_digits, group, room, held)
            yield Limit(self._keep(group ^ solved, self.board.unshaded ^ held), told, self._digits(solved), walled=True)
        for rank in members(able & ~held) if able.bit_count() == low else ():
            if (cells := places.of[rank] & room).bit_count() < 2:
                yield self._needs(area, 1 << rank, cells, partial(self.words.needs_all, group, able), room)

    def _renban(self, grid: Grid, area: Area, _: Places) -> Iterator[Limit]:
        """Values are whole, differ, and lie closer together than the area has cells."""
        rule, cells, span = self.rule, members(area.group), (area.room.bit_count() - 1) * self.rule.unit

        def unless(test: Callable[[int], bool], among: Iterable[int]) -> Removals:
            tables = rule.tables
            return tuple((c, bitset(k for k in members(self.shade) if not test(tables[c][k]))) for c in among)

        if rule.unit > 1:
            yield Limit(unless(lambda value: not value % rule.unit, cells), partial(self.words.whole, area.group))
        for cell in cells if cells[1:] else ():
            own, others = amounts_in(rule.tables[cell], grid.masks[cell] & self.shade), [c for c in cells if c != cell]
            near = set(range(own[0] - span, own[-1] + span + 1)) - set(own if len(own) == 1 else ())
            told = partial(self.words.consecutive, area.group, area.room, cell, own)
            yield Limit(unless(near.__contains__, others), told, self._digits(1 << cell), walled=True)

    def _sum(self, grid: Grid, area: Area, _: Places) -> Iterator[Limit]:
        rule, masks, unknown = self.rule, grid.masks, self.unknown
        assert rule.total
        further = [amounts_in(rule.tables[cell], masks[cell] & self.shade) for cell in members(area.room ^ area.group)]
        gain = sum(min(0, own[0]) for own in further), sum(max(0, own[-1]) for own in further)
        totals = unknown.values(masks[unknown.variable]) if unknown else rule.total
        opening = partial(self.words.gain, area.group, area.room, gain)
        if not (made := self._made(area.group, masks)):
            return
        if unknown:
            fitting = {amount + extra for amount in made for extra in range(gain[0], gain[1] + 1)}
            gone = bitset(total - unknown.low for total in totals if total * rule.unit not in fitting)
            told = partial(self.words.makes, opening, area.group, made)
            yield Limit(((unknown.variable, gone),), told, self._digits(area.room), True, self._total(area.group, 0, 0))
        low, high = totals[0] * rule.unit - gain[1], totals[-1] * rule.unit - gain[0]
        if low > made[0] or high < made[-1]:
            total = self._total(area.group, max(low, min(made[0], high, 0)), high)
            for found in total.inferences(grid):
                told = partial(self.words.total, opening, totals, grid, total, found.removals)
                yield Limit(found.removals, told, self._digits(area.room), True, total)

    def _made(self, group: int, masks: Masks) -> list[int]:
        """The totals that some cells can make, least first. None if they must repeat a digit in a house."""
        layout = self._total(group, 0, 0).equation.sum
        return [layout.base + amount for amount in members(layout.reach(masks))]

    def _new_total(self, group: int, low: int, high: int) -> Combinations:
        """Its cells are known to have the shade, so the other shade may as well count alike."""
        rule, size, cells = self.rule, self.board.size, members(group)
        tables = tuple(rule.tables[cell][self._shift :][:size] * 2 for cell in cells)
        source = rule.source._replace(name=self.words.cells_so_far(group))
        unit = "digits" if all(table == self.board.digits for table in tables) else "values"
        return Combinations(Equation(self.rules, Total(source, cells, tables, low, high, unit)))


@lru_cache(maxsize=4)
def _places(*planes: int) -> Places:
    return Places(planes)


def _is_news(place: int, group: int, places: Places) -> bool:
    """Whether a digit's one place, if it has any, is not known to give the area that digit already."""
    return not place & group & places.lone
