"""Houses and clues whose totals can balance only with the cells that are left over at their limits."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, islice
from weakref import WeakKeyDictionary

from stepsolver.engine.propagator import BROKEN, Finder, Inference, Propagator, Wording, worded
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.clock import Clock
from stepsolver.model.deduction import MOST_CLUES, Deduction, Technique
from stepsolver.model.facts import Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Distinct
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets import words
from stepsolver.techniques.sets.derived import deductions, total_of
from stepsolver.techniques.sets.house_search import Choice, HouseSearch, choices_of
from stepsolver.techniques.sets.linear import Linear, Slots
from stepsolver.techniques.totals.regions import Region
from stepsolver.techniques.totals.sums import Layout, Sum

SETS_AT_LIMIT = Technique(
    "sets-at-limit",
    "Sets at their limit",
    5.2,
    "Choose some houses that hold the small clues, and others that hold the large ones. All houses have one total, so "
    "dropping the shared cells and allowing for the clues leaves a known gap between two small sets of cells. If they "
    "can only just open that gap, one set is at or near its greatest and the other at or near its least.",
    formerly=("houses-at-limit",),
)

_ANY_HOUSES = 6.4
"""The rating where the houses are not simply two parallel lines."""
_MOST_SPARE, _SPARE_IN_TWO_LINES, _SPARE_IN_TRIALS = 5, 2, 10
_MOST_HOUSES, _MOST_CELLS, _MOST_GROUPS = 12, 18, 8
_LARGEST_BOARD = 9
_FEWEST_CLUES = 2
_MOST_TRIED = 60
_IN_TRIALS = 8
_AFRESH = 0.8
"""Houses are chosen again once no more than this share of the false candidates is left."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    board, slots = rules.board, Slots(rules)
    if slots.totals:
        yield Finder(SETS_AT_LIMIT, _TwoLines(slots).find)
    suited = not board.shading and board.size <= _LARGEST_BOARD and len(board.houses) == 3 * board.size
    if suited and len(choices := choices_of(rules, slots)) >= _FEWEST_CLUES:
        found, technique = _AnyHouses(rules, choices), SETS_AT_LIMIT._replace(rating=_ANY_HOUSES)
        yield from (Finder(technique, found.use), Finder(technique, found.renew, costly=True))
        yield from (_InTrials(found, place, technique) for place in range(_IN_TRIALS))


class Balance(Propagator):
    """Weighted digits must reach some amount, and their greatest is little more than that.

    `shades` are those under which the clues are sums of digits.
    """

    def __init__(self, board: Board, linear: Linear, layout: Layout, shades: Sequence[Shade] | None = None) -> None:
        self._board, self.linear, self.shades, self.clues = board, linear, shades or (), linear.clues
        self.technique = SETS_AT_LIMIT._replace(rating=_ANY_HOUSES) if shades is None else SETS_AT_LIMIT
        self._most_spare = _MOST_SPARE if shades is None else _SPARE_IN_TWO_LINES
        self._sum = Sum(board.size, total_of(board, linear), layout)
        self.variables, self.cost = tuple(linear.weights), self._sum.cost
        self._goal = self._sum.at_least(linear.constant)

    def spare(self, masks: Masks) -> int:
        """By how much the cells can exceed what they must reach. It is large if some group cannot be filled at all."""
        most = self._sum.greatest(masks)
        return _SPARE_IN_TRIALS + 1 if most is None else most - self.linear.constant

    def infer(self, grid: Grid) -> Iterator[Inference]:
        if (spare := self.spare(grid.masks)) <= self._most_spare:
            cuts = self._sum.owed_to(grid.masks, self._goal)
            if cuts or spare < 0:
                yield Inference(cuts or BROKEN, worded(self._words, grid.masks))

    def _words(self, masks: Masks, _: Removals) -> Wording:
        most = {part.cells: part.amounts(masks)[-1] for part in self._sum.parts}
        return words.balance(self._board, self.linear, most, bool(self.shades))


def _layout(linear: Linear, areas: Sequence[int]) -> Layout:
    """Group cells of one weight by the areas in which digits differ, largest first. Earlier areas win ties."""
    groups = []
    for weight in {*linear.weights.values()}:
        left = bitset(cell for cell, own in linear.weights.items() if own == weight)
        while left:
            groups.append(max([area & left for area in areas], key=int.bit_count))
            left ^= groups[-1]
    return tuple(sorted(members(group) for group in groups))


def _readable(linear: Linear) -> bool:
    houses, cells = sum(map(len, linear.region)), len(linear.weights)
    return 0 < len(linear.clues) <= MOST_CLUES and 0 < houses <= _MOST_HOUSES and 0 < cells <= _MOST_CELLS


class _TwoLines:
    """Pairs of parallel lines, however far apart. A total that reads shades takes part once they are all known."""

    def __init__(self, slots: Slots) -> None:
        self._slots, size = slots, slots.board.size
        self._lines, self._cells = slots.board.houses[: 2 * size], [slots.cells(total.slots) for total in slots.totals]
        self._along = [[i for i, own in enumerate(self._cells) if (own & x.bits).bit_count() > 1] for x in self._lines]
        self._pairs = [pair for first in (0, size) for pair in combinations(range(first, first + size), 2)]
        self._signed = [
            [cell for cell in members(own) if len(set(slots.pair(total, cell))) > 1]
            for total, own in zip(slots.totals, self._cells, strict=True)
        ]
        self._balances = lru_cache(maxsize=2 * len(self._pairs))(self._balances_of)

    def find(self, grid: Grid) -> Iterator[Deduction]:
        shaded = grid.shades[1] if self._slots.split else 0
        known = [not bitset(cells) & ~grid.settled for cells in self._signed]
        usable = [tuple((i, shaded & self._cells[i]) for i in along if known[i]) for along in self._along]
        for first, second in (pair for pair in self._pairs if usable[pair[0]] and usable[pair[1]]):
            for balance in self._balances(first, second, usable[first] + usable[second]):
                grid.clock.spend(len(balance.variables))
                if found := deductions(grid, balance, tuple(balance.shades)):
                    return iter(found)
        return iter(())

    def _balances_of(self, first: int, second: int, usable: tuple[tuple[int, int], ...]) -> list[Balance]:
        """Take away each total, given with its shaded cells, whose cells in the two lines all cancel."""
        slots, board = self._slots, self._slots.board
        linear = Linear.of_region(board, Region((self._lines[first], self._lines[second])))
        inside, shades = linear.slots, list[Shade]()
        for index, shaded in dict.fromkeys(usable):
            total = slots.totals[index]
            weights = {cell: slots.pair(total, cell)[shaded >> cell & 1] for cell in members(self._cells[index])}
            total = Linear.of({cell: n for cell, n in weights.items() if n}, total.constant, *total.used)
            within = total.slots & inside
            if within and not within & ~linear.plus and within in (within & total.plus, within & total.minus):
                linear = linear.added(total, -1 if within & total.plus else 1)
                shades += [Shade(cell, bool(shaded >> cell & 1)) for cell in self._signed[index]]
        if not (linear.slots & ~inside and {*linear.weights.values()} <= {1, -1} and _readable(linear)):
            return []
        across = self._lines[board.size :] if first < board.size else self._lines[: board.size]
        layout = _layout(linear, [line.bits for line in across])
        return [Balance(board, side, layout, [*dict.fromkeys(shades)]) for side in (linear, linear.negated())]


class _AnyHouses:
    """The balances of the empty grid, and for each grid in play those chosen when it was last stuck."""

    def __init__(self, rules: Rules, choices: list[Choice]) -> None:
        self._rules, self._choices, self._empty = rules, choices, list(rules.full)
        self._later = WeakKeyDictionary[Clock, tuple[int, list[Balance]]]()

    @cached_property
    def _first(self) -> tuple[list[Balance], int]:
        """With the work that they took, which every grid is charged so that a path owes nothing to earlier solves."""
        clock = Clock()
        return list(self._chosen(self._empty, clock)), clock.work

    @cached_property
    def for_trials(self) -> list[Balance]:
        """The tightest of those that rest on more clues than the rule of 45 usually does."""
        spares = {b: b.spare(self._empty) for b in self._first[0] if len(b.clues) > _FEWEST_CLUES}
        tight = (balance for balance, spare in spares.items() if spare <= _SPARE_IN_TRIALS)
        return sorted(tight, key=lambda balance: 3 * spares[balance] + len(balance.variables))

    def use(self, grid: Grid) -> list[Deduction]:
        """The balance that removes most for its size."""
        if grid.clock not in self._later:
            grid.clock.spend(self._first[1])
            self._later[grid.clock] = self._false_candidates(self._empty), []
        balances = self._first[0] + self._later[grid.clock][1]
        grid.clock.spend(sum(len(balance.variables) for balance in balances))
        gains = {
            balance: sum(mask.bit_count() for _, mask in found.removals)
            / (len(balance.variables) + sum(map(len, balance.linear.region)))
            for balance in balances
            for found in balance.infer(grid)
        }
        return deductions(grid, max(gains, key=gains.__getitem__)) if gains else []

    def renew(self, grid: Grid) -> list[Deduction]:
        left = self._false_candidates(grid.masks)
        if grid.clock in self._later and left <= _AFRESH * self._later[grid.clock][0]:
            self._later[grid.clock] = left, list(self._chosen(grid.masks, grid.clock))
        return self.use(grid)

    def _false_candidates(self, masks: Masks) -> int:
        return sum(masks[cell].bit_count() - 1 for cell in self._rules.board.cells)

    def _chosen(self, masks: Masks, clock: Clock) -> Iterator[Balance]:
        """Each in its tightest layout: by houses and cited cages, with each kind of house in turn winning ties."""
        board = self._rules.board
        for linear in filter(_readable, islice(HouseSearch(board, self._choices, masks, clock).counts(), _MOST_TRIED)):
            clock.spend(500)
            areas, clues = [house.bits for house in board.houses], linear.clues
            areas += [bitset(rule.cells) for rule in self._rules.all(Distinct) if rule.source.clue in clues]
            layouts = dict.fromkeys(_layout(linear, areas[i:] + areas[:i]) for i in (0, board.size, 2 * board.size))
            if ways := [Balance(board, linear, layout) for layout in layouts if len(layout) <= _MOST_GROUPS]:
                yield min(ways, key=lambda balance: balance.spare(masks))


class _InTrials(Propagator):
    """One of the balances for trials, if there are that many. A puzzle that needs no trials never looks for them."""

    used = "trials"
    variables = property(lambda self: self._own[0].variables if self._own else ())
    clues = property(lambda self: self._own[0].clues if self._own else ())
    cost = property(lambda self: self._own[0].cost if self._own else 1)

    def __init__(self, found: _AnyHouses, place: int, technique: Technique) -> None:
        self._found, self._place, self.technique = found, place, technique

    @cached_property
    def _own(self) -> list[Balance]:
        return self._found.for_trials[self._place : self._place + 1]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        return self._own[0].infer(grid) if self._own else iter(())
