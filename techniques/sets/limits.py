"""Houses whose total can be met only with many cells at or near their limits."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import MOST_CLUES, Deduction, Technique
from stepsolver.model.facts import Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Source, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets import derived
from stepsolver.techniques.sets.linear import Linear, Slots
from stepsolver.techniques.totals.bounds import limit_words
from stepsolver.techniques.totals.cuts import deduction_of
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.groups import totals_of
from stepsolver.techniques.totals.regions import Region
from stepsolver.techniques.totals.sums import Layout, Sum, goal_between
from stepsolver.words.phrases import listed

HOUSES_AT_LIMIT = Technique(
    "houses-at-limit",
    "Houses at their limit",
    5.2,
    "Take two rows or two columns, however far apart, and use the totals that stick out of them to trade cells inside "
    "for cells outside. Group what is left by the crossing lines, where digits differ. If the greatest that the groups "
    "can make is only just enough, or the least only just small enough, every group is at or near that limit.",
)

_MOST_CELLS = 18
_MOST_SPARE = 2
_SOURCE = Source(None, "the equation", "equation")


class Squeeze(Watcher):
    """An equation between digits, each added or subtracted once, with little to spare over its least or greatest."""

    technique = HOUSES_AT_LIMIT

    def __init__(self, rules: Rules, linear: Linear, layout: Layout, shades: tuple[Shade, ...]) -> None:
        self.rules, self.linear, self.shades = rules, linear, shades
        self.cells, self.clues = tuple(linear.weights), derived.clues_of(linear)
        tables = tuple(tuple(weight * digit for digit in rules.board.digits) for weight in linear.weights.values())
        total = Total(_SOURCE, self.cells, tables, linear.constant, linear.constant, "digits")
        self._sum = Sum(rules.board.size, total, layout)
        self._goal, self.cost = linear.constant - self._sum.base, self._sum.cost

    def _spare(self, masks: Masks) -> tuple[int, bool] | None:
        """What the nearer limit leaves to spare, if that is little, and whether that limit is the greatest."""
        if not (reach := self._sum.reach(masks)):
            return None
        over, under = reach.bit_length() - 1 - self._goal, self._goal + 1 - (reach & -reach).bit_length()
        return (min(over, under), over <= under) if 0 <= min(over, under) <= _MOST_SPARE else None

    def narrow(self, masks: Masks) -> Cuts:
        """Leaves out what the ban on repeats removes with no help from the equation."""
        if not (spare := self._spare(masks)):
            return ()
        layout, span = self._sum, self._sum.span
        goal = goal_between(self._goal, span, span) if spare[1] else goal_between(0, self._goal, span)
        anyway = dict(layout.cuts(masks, ANY) or ())
        return tuple((c, gone) for c, mask in layout.cuts(masks, goal) or () if (gone := mask & ~anyway.get(c, 0)))

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        linear, names, (spare, greatest) = self.linear, self.rules.board.names, self._spare(masks) or (0, True)
        assert linear.region
        terms: tuple[list[str], list[str]] = ([], [])
        limits: tuple[list[int], list[int]] = ([], [])
        for cells, group, read in self._sum.parts:
            side, text = linear.weights[cells[0]] < 0, "+".join(names[cell] for cell in cells)
            terms[side].append(f"({text})" if cells[1:] else text)
            limits[side].append(abs(group.base + members(totals_of(group, read(masks), ANY))[-greatest]))
        if linear.constant:
            terms[linear.constant > 0].append(str(abs(linear.constant)))
            limits[linear.constant > 0].append(abs(linear.constant))
        words = limit_words(not greatest)
        text = (
            f"{derived.opening(self.rules, linear.region)} Allowing for {listed(derived.clues_named(linear.used))}"
            f"{', as shaded,' * bool(self.shades)} leaves {' + '.join(terms[0]) or 0} = "
            f"{' + '.join(terms[1]) or 0}. Bracketed digits differ, so the left is {words[0]}"
            f"{_added(limits[0])} and the right {words[1]}{_added(limits[1])}: "
            f"{spare or 'nothing'} to spare."
        )
        return Reason(text, derived.marks_of(linear.region, self.cells))


def _added(amounts: Sequence[int]) -> str:
    return f"{'+'.join(map(str, amounts))} = {sum(amounts)}" if amounts[1:] else str(sum(amounts))


_Reading = tuple[int, tuple[Shade, ...]]
"""A total's position, and the known shades that make it a sum of digits."""


class Limits:
    """Finds squeezes in pairs of parallel lines. A total that reads shades takes part once they are all known."""

    def __init__(self, rules: Rules, slots: Slots) -> None:
        self._rules, self._slots, size = rules, slots, rules.board.size
        self._lines = rules.board.houses[: 2 * size]
        cells = [slots.cells(total.slots) for total in slots.totals]
        self._along = [[i for i, own in enumerate(cells) if (own & line.bits).bit_count() > 1] for line in self._lines]
        self._signed = [
            [cell for cell in members(own) if len(set(slots.pair(total, cell))) > 1]
            for total, own in zip(slots.totals, cells, strict=True)
        ]
        self._pairs = [pair for first in (0, size) for pair in combinations(range(first, first + size), 2)]
        self._squeeze = lru_cache(maxsize=2 * len(self._pairs))(self._squeeze_of)

    def find(self, grid: Grid) -> Iterator[Deduction]:
        masks, readings = grid.masks, dict[int, _Reading]()
        for index, cells in enumerate(self._signed):
            shades = [grid.board.shade_of(masks[cell]) for cell in cells]
            if None not in shades:
                readings[index] = index, tuple(map(Shade, cells, map(bool, shades)))
        usable = [tuple(readings[index] for index in along if index in readings) for along in self._along]
        for first, second in self._pairs:
            both = usable[first] and usable[second]
            if both and (squeeze := self._squeeze(first, second, usable[first] + usable[second])):
                grid.clock.spend(2 * len(squeeze.cells))
                if cuts := squeeze.narrow(masks):
                    yield deduction_of(grid, squeeze, cuts, squeeze.shades)
                    return

    def _squeeze_of(self, first: int, second: int, readings: tuple[_Reading, ...]) -> Squeeze | None:
        """Take away each total whose cells in the two lines all cancel."""
        board, region = self._rules.board, Region((self._lines[first], self._lines[second]))
        linear = Linear.of(region.weights(), 2 * sum(board.digits[: board.size]), region, ())
        inside, premises = linear.slots, list[Shade]()
        for index, shades in dict.fromkeys(readings):
            total = self._plain(self._slots.totals[index], shades)
            within = total.slots & inside
            if within and not within & ~linear.plus and within in (within & total.plus, within & total.minus):
                linear = linear.added(total, -1 if within & total.plus else 1)
                premises += shades
        simple = {*linear.weights.values()} <= {1, -1} and len(derived.clues_of(linear)) <= MOST_CLUES
        if not simple or not linear.slots & ~inside or len(linear.weights) > _MOST_CELLS:
            return None
        across = self._lines[board.size :] if first < board.size else self._lines[: board.size]
        groups = (line.bits & side for side in (linear.plus, linear.minus) for line in across)
        layout = tuple(tuple(members(cells)) for cells in groups if cells)
        return Squeeze(self._rules, linear, layout, tuple(dict.fromkeys(premises)))

    def _plain(self, total: Linear, shades: tuple[Shade, ...]) -> Linear:
        """The total in digits alone."""
        slots, shaded = self._slots, {shade.cell: shade.shaded for shade in shades}
        weights = {cell: slots.pair(total, cell)[shaded.get(cell, False)] for cell in members(slots.cells(total.slots))}
        return Linear.of({cell: weight for cell, weight in weights.items() if weight}, total.constant, None, total.used)
