"""A position as chains see it: candidates as the bits of one integer, and the strong links between them.

Here a *candidate* is a rank in a cell, whatever the shade, numbered `rank * area + cell`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import permutations
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Fact, Lacks
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import with_count

Node = tuple[int, int]
"""A rank and a set of cells. It is true when one of the cells holds that rank."""


class Strong(NamedTuple):
    """If `off` is false, `on` is true: by the places in `house`, or else by the digits left in `cells`."""

    off: Node
    on: Node
    house: House | None
    cells: int = 0


Chain = tuple[Strong, ...]


class Choice(NamedTuple):
    """Candidates of which exactly one is true: a digit's places in `house`, or else the digits of a cell."""

    candidates: tuple[int, ...]
    bits: int
    house: House | None


def cell_link(cell: int, off: int, on: int) -> Strong:
    return Strong((off, 1 << cell), (on, 1 << cell), None, 1 << cell)


class StrongLinks:
    """What several finders want to know of one position, worked out once and only on demand.

    `live` is the set of all candidates in empty cells, and `pairs` are the cells with two digits left.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid, self._area = grid, len(grid.ranks)
        self.live = sum(cells << rank * self._area for rank, cells in enumerate(grid.spots))
        self.pairs = members(with_count(grid, 2, 2))
        by_digit = [digit_links(grid.rules, rank, free) for rank, free in enumerate(grid.spots)]
        self.in_houses = [link for plain, _ in by_digit for link in plain]
        self.grouped = [link for _, grouped in by_digit for link in grouped]

    @cached_property
    def in_cells(self) -> list[Strong]:
        return [cell_link(cell, *way) for cell in self.pairs for way in permutations(members(self._grid.ranks[cell]))]

    @cached_property
    def choices(self) -> list[Choice]:
        """Those of cells, then those of houses, each set of candidates once."""
        grid, area, found = self._grid, self._area, dict[int, House | None]()
        for cell in members(grid.board.everywhere ^ grid.placed):
            found[bitset(rank * area + cell for rank in members(grid.ranks[cell]))] = None
        for rank, free in enumerate(grid.spots):
            for house, _ in crossings(grid.rules):
                found.setdefault((free & house.bits) << rank * area, house)
        return [Choice(members(bits), bits, house) for bits, house in found.items() if bits]


strong_links = lru_cache(maxsize=1)(StrongLinks)


def eliminations(grid: Grid, candidates: int) -> tuple[Fact, ...]:
    gone = plane_of(grid.board).unpack(candidates)
    return tuple(Lacks(cell, grid.board.spread(ranks)) for cell, ranks in sorted(gone))


@lru_cache(maxsize=2)
def conflicts(rules: Rules) -> list[int]:
    """For each candidate, those that cannot be true with it."""
    size, area = rules.board.size, len(rules.board.cells)
    pillar = plane_of(rules.board).spaced[rules.board.unshaded]
    return [
        (rules.peers[cell] ^ 1 << cell) << rank * area ^ pillar << cell for rank in range(size) for cell in range(area)
    ]


@lru_cache(maxsize=2)
def crossings(rules: Rules) -> list[tuple[House, list[House]]]:
    """Each house, boxes first, with the houses that share two or more of its cells."""
    houses = rules.boxes_first
    return [
        (h, [other for other in houses if other is not h and (h.bits & other.bits).bit_count() > 1]) for h in houses
    ]


@lru_cache(maxsize=64)
def digit_links(rules: Rules, rank: int, free: int) -> tuple[list[Strong], list[Strong]]:
    """A digit's strong links, each both ways: those between single cells, and those with a group at either end."""
    plain: list[Strong] = []
    grouped: list[Strong] = []
    for house, others in crossings(rules):
        places = free & house.bits
        if places.bit_count() == 2:
            one, other = (rank, places & -places), (rank, places & places - 1)
            plain += (Strong(one, other, house), Strong(other, one, house))
        elif places.bit_count() > 2:
            for part in sorted(_halves(rules, places, others, free & ~house.bits)):
                grouped.append(Strong((rank, part), (rank, places ^ part), house))
    return plain, grouped


def _halves(rules: Rules, places: int, others: list[House], outside: int) -> set[int]:
    """Both parts of each split of the places into two groups, where each group is seen whole from `outside`."""
    halves: set[int] = set()
    for other in others:
        part = places & other.bits
        if part and part != places and outside & other.bits and rules.seeing[places ^ part] & outside:
            halves.update((part, places ^ part))
    return halves


def each_digit(find: Callable[[Grid, int], Iterable[Deduction]]) -> Callable[[Grid], Iterator[Deduction]]:
    """A finder from one that reads a single rank's places. Places that gave nothing are not searched again."""
    barren: dict[int, int] = {}

    def find_all(grid: Grid) -> Iterator[Deduction]:
        for rank, free in enumerate(grid.spots):
            if free and barren.get(rank) != free:
                found = list(find(grid, rank))
                if not found:
                    barren[rank] = free
                yield from found

    return find_all
