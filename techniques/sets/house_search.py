"""Finding the collections of houses that a puzzle's clues nearly cancel.

Count each cell once for each chosen row, column and box that holds it, less once or twice for the whole grid. Measured
from the middle digit, the cells then add up to 0. The *play* of such a count estimates by how much they could exceed
that: it is a sum over small clusters of cells, each of which uses its own clues to keep its share down.

Rows and boxes are chosen one at a time, and a choice is dropped once its play is too large. All choices of columns are
followed at once, each in its own lane of one long integer.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import pairwise, product
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.clock import Clock
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets.linear import Linear, Slots, Term
from stepsolver.techniques.totals.regions import Region

_MOST_PLAY = 16
"""In halves of a digit, as all play is."""
_CROWDING = 2
"""What an open cell is expected to lose by having to differ from others."""
_CLUSTER_CELLS = 8
_CLUSTER_CHOICES = 4
_CLUSTER_HOUSES = 11
_MOST_VISITS = 60_000
_MOST_FOUND = 4000
_MOST_SORTED = 600
_LANE = 16
_SIGN = 1 << _LANE - 1

Choice = tuple[Linear, ...]
"""What a clue or an extra house says of one sum of digits, and of its negation. An argument uses at most one."""


def choices_of(rules: Rules, slots: Slots) -> list[Choice]:
    """Those of fewest cells first. The board must have no shading."""
    board, found = rules.board, list[Choice]((total, total.negated()) for total in slots.totals)
    for links in (links for links in rules.all(Links) if links.relation != "other" and any(links.follows)):
        pairs = [(board.digits[a], board.digits[b]) for a, mask in enumerate(links.follows) for b in members(mask)]
        # Neighbours have a fixed sum, or else one is of use if it is never more than 1 below the other.
        sign = 1 if len({first + second for first, second in pairs}) == 1 else -1
        amounts = {first + sign * second for first, second in pairs}
        least = {1: min(amounts), -1: -max(amounts)}
        terms = {side: Term(links, n, len(amounts) == 1) for side, n in least.items() if sign > 0 or n >= -1}
        for a, b in pairwise(links.cells) if terms else ():
            found.append(tuple(Linear.of({a: side, b: sign * side}, t.amount, t) for side, t in terms.items()))
    extra = [Linear.of_region(board, Region((house,))) for house in rules.houses[3 * board.size :]]
    return sorted([*found, *((house, house.negated()) for house in extra)], key=lambda choice: len(choice[0].weights))


class _Cluster(NamedTuple):
    cells: tuple[int, ...]
    choices: tuple[Choice, ...]


class HouseSearch:
    """The search in one position. A set of houses is a set of their positions on the board."""

    def __init__(self, board: Board, choices: Sequence[Choice], masks: Masks, clock: Clock) -> None:
        self._board, self._choices, self._clock, size = board, choices, clock, board.size
        self._homes = [0] * len(board.cells)
        for index, house in enumerate(board.houses):
            for cell in house.cells:
                self._homes[cell] |= 1 << index
        self._columns = (1 << size) - 1 << size
        self._middle = board.digits[0] + board.digits[-1]
        self._ends = [[2 * digit - self._middle for digit in board.digits_in(mask)] for mask in masks[: size * size]]
        self._clusters = self._clustered()
        self._loose = [choice for choice in choices if all(choice not in cluster.choices for cluster in self._clusters)]
        self._tables: dict[tuple[tuple[int, ...], ...], tuple[int, dict[int, int]]] = {}
        order = (
            house for row in board.houses[:size] for house in members(self._around(row.cells) & ~self._columns)[::-1]
        )
        self._order = list(dict.fromkeys(order))
        self._ones = ((1 << (_LANE << size)) - 1) // ((1 << _LANE) - 1)
        self._with_column = [
            bitset(_LANE * lane for lane in range(1 << size) if lane >> column & 1) for column in range(size)
        ]

    def counts(self) -> Iterator[Linear]:
        """Least play first, and each count of the cells once, by its fewest houses.

        Extra houses are too long for a cluster, so the search is repeated with all of them added, and all taken away.
        """
        leads = [(), *zip(*(choice for choice in self._choices if not choice[0].used), strict=True)]
        bases = [(offset, lead, self._base(offset, lead)) for lead in leads for offset in (1, 2)]
        found = sorted((*hit, index) for index, (*_, base) in enumerate(bases) for hit in self._search(base))
        ways: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        for _, houses, index in found[:_MOST_SORTED]:
            self._clock.spend(15)
            counted = zip(self._homes, bases[index][2], strict=True)
            weights = tuple([(houses & homes).bit_count() + more for homes, more in counted])
            ways.setdefault(weights, []).append((houses, index))
        for weights, some in ways.items():
            regions = ((region, bases[i][1]) for houses, i in some for region in self._regions(houses, bases[i][0]))
            region, lead = min(regions, key=lambda way: len(way[0].plus) + len(way[0].minus) + len(way[1]))
            left, clues = dict(enumerate(weights)), list(lead)
            for choices in (*(cluster.choices for cluster in self._clusters), self._loose):
                clues += self._use([choice for choice in choices if choice[0].used or not lead], left)[1]
            yield reduce(lambda total, clue: total.added(clue, 1), clues, Linear.of_region(self._board, region))

    def _base(self, offset: int, lead: Sequence[Linear]) -> list[int]:
        """Each cell's weight before any row, column or box is chosen."""
        weights = [-offset] * len(self._homes)
        for clue in lead:
            for cell, more in clue.weights.items():
                weights[cell] += more
        return weights

    def _regions(self, houses: int, offset: int) -> Iterator[Region]:
        """The whole grid can be taken away as its rows, its columns or its boxes."""
        size, named = self._board.size, self._board.houses
        for taken in product((0, 1), repeat=3):
            if sum(taken) == offset:
                whole = bitset(index for index in range(3 * size) if taken[index // size])
                yield Region(*(tuple(named[i] for i in members(some)) for some in (houses & ~whole, whole & ~houses)))

    def _around(self, cells: Sequence[int]) -> int:
        return bitset(house for cell in cells for house in members(self._homes[cell]))

    def _clustered(self) -> list[_Cluster]:
        """Clues that share cells go together, and one that would make its cluster too large is left out."""
        clusters = [_Cluster((cell,), ()) for cell in self._board.cells]
        for choice in self._choices:
            own = {*choice[0].weights}
            met = [cluster for cluster in clusters if not own.isdisjoint(cluster.cells)]
            cells = tuple(sorted(cell for cluster in met for cell in cluster.cells))
            choices = (*(other for cluster in met for other in cluster.choices), choice)
            small = len(cells) <= _CLUSTER_CELLS and len(choices) <= _CLUSTER_CHOICES
            if small and self._around(cells).bit_count() <= _CLUSTER_HOUSES:
                clusters = [cluster for cluster in clusters if cluster not in met] + [_Cluster(cells, choices)]
        return clusters

    def _play(self, cell: int, weight: int) -> int:
        ends = self._ends[cell]
        return weight * ends[-(weight > 0)] - _CROWDING * (abs(weight) == 1 and len(ends) > 2)

    def _gain(self, clue: Linear, weights: dict[int, int]) -> int:
        gain = 2 * clue.constant
        for cell, more in clue.weights.items():
            gain += self._play(cell, weights[cell]) - self._play(cell, weights[cell] + more) - more * self._middle
        return gain

    def _use(self, choices: Sequence[Choice], weights: dict[int, int]) -> tuple[int, list[Linear]]:
        """Add sums to `weights` for as long as that lessens the play. Gives the play saved, and those sums."""
        saved, used, left = 0, [], list(choices)
        while left:
            self._clock.spend(sum(2 + len(choice) * len(choice[0].weights) for choice in left))
            gains = [(self._gain(clue, weights), clue, choice) for choice in left for clue in choice]
            gain, clue, choice = max(gains, key=lambda entry: entry[0])
            if gain <= 0:
                break
            saved += gain
            used.append(clue)
            left.remove(choice)
            for cell, more in clue.weights.items():
                weights[cell] += more
        return saved, used

    def _table(self, cluster: _Cluster, base: Sequence[int]) -> tuple[int, dict[int, int]]:
        """In lanes: the cluster's least play, and how far above that it is for each choice of its rows and boxes."""

        @cache
        def play(counted: tuple[int, ...]) -> int:
            weights = dict(zip(cluster.cells, counted, strict=True))
            return sum(map(self._play, cluster.cells, counted)) - self._use(cluster.choices, weights)[0]

        around, lanes, keys = self._around(cluster.cells), {0: self._ones}, [0]
        for house in members(around & self._columns):
            chosen = self._with_column[house - self._board.size]
            lanes = {
                k | bit << house: ones & (chosen if bit else ~chosen) for k, ones in lanes.items() for bit in (0, 1)
            }
        for house in members(around & ~self._columns):
            keys += [key | 1 << house for key in keys]
        self._clock.spend(3 * len(keys) * len(lanes))
        homes = [(self._homes[cell], base[cell]) for cell in cluster.cells]
        plays = {
            key: [play(tuple([((key | columns) & own).bit_count() + more for own, more in homes])) for columns in lanes]
            for key in keys
        }
        spread = {key: sum(map(int.__mul__, some, lanes.values())) for key, some in plays.items()}
        least = sum(map(int.__mul__, map(min, zip(*plays.values(), strict=True)), lanes.values()))
        return least, {key: amount - least for key, amount in spread.items()}

    def _search(self, base: Sequence[int]) -> list[tuple[int, int]]:
        """Pairs of a play and a set of houses. A lane keeps its top bit for as long as it has play to give."""
        due: list[list[tuple[int, dict[int, int]]]] = [[] for _ in self._order]
        signs, start = _SIGN * self._ones, (_SIGN + _MOST_PLAY) * self._ones
        for cluster in self._clusters:
            if (key := (cluster.cells, tuple(base[cell] for cell in cluster.cells))) not in self._tables:
                self._tables[key] = self._table(cluster, base)
            least, table = self._tables[key]
            start -= least
            houses = self._around(cluster.cells) & ~self._columns
            due[max(map(self._order.index, members(houses)))].append((houses, table))
        found, stack, visits = list[tuple[int, int]](), [(0, 0, start)], 0
        while stack and visits < _MOST_VISITS and len(found) < _MOST_FOUND:
            depth, chosen, room = stack.pop()
            visits += 1
            if depth == len(due):
                for top in members(room & signs):
                    lane = top // _LANE
                    found.append((_MOST_PLAY - (room >> _LANE * lane & _SIGN - 1), chosen | lane << self._board.size))
                continue
            for houses in (chosen | 1 << self._order[depth], chosen):
                left = room
                for read, table in due[depth]:
                    left -= table[houses & read]
                if left & signs:
                    stack.append((depth + 1, houses, left))
        self._clock.spend(4 * visits)
        return found
