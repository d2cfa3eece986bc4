"""A position as chains see it: candidates as the bits of one integer, and the strong links between them.

Here a *candidate* is a rank in a cell, whatever the shade, numbered `rank * area + cell`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from stepsolver.model.bitset import members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Fact, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules

Find = Callable[[Grid], Iterable[Deduction]]

Node = tuple[int, int]
"""A rank and a set of cells. It is true when one of the cells holds that rank."""


class Strong(NamedTuple):
    """If `off` is false, `on` is true: by the places in `house`, or else by the digits left in `cells`."""

    off: Node
    on: Node
    house: House | None
    cells: int = 0


class Choice(NamedTuple):
    """Candidates of which exactly one is true: a digit's places in `house`, or else the digits of a cell."""

    candidates: tuple[int, ...]
    bits: int
    house: House | None


class Survey:
    """What several finders want to know of one position, worked out once and only on demand."""

    def __init__(self, rules: Rules, spots: tuple[int, ...], ranks: tuple[int, ...]) -> None:
        self.rules, self.spots, self.ranks = rules, spots, ranks
        self.area = len(ranks)
        self.live = self.empty = 0
        for rank, cells in enumerate(spots):
            self.live |= cells << rank * self.area
            self.empty |= cells

    @cached_property
    def pairs(self) -> list[int]:
        """The empty cells with two digits left."""
        return [cell for cell in members(self.empty) if self.ranks[cell].bit_count() == 2]

    @cached_property
    def cell_links(self) -> list[Strong]:
        links: list[Strong] = []
        for cell in self.pairs:
            one, other = ((rank, 1 << cell) for rank in members(self.ranks[cell]))
            links += (Strong(one, other, None, 1 << cell), Strong(other, one, None, 1 << cell))
        return links

    @cached_property
    def house_links(self) -> list[Strong]:
        return [link for rank, free in enumerate(self.spots) for link in digit_links(self.rules, rank, free)[0]]

    @cached_property
    def group_links(self) -> list[Strong]:
        return [link for rank, free in enumerate(self.spots) for link in digit_links(self.rules, rank, free)[1]]

    @cached_property
    def choices(self) -> list[Choice]:
        """Those of cells, then those of houses, each set of candidates once."""
        area, found = self.area, {}
        for cell in members(self.empty):
            own = tuple(rank * area + cell for rank in members(self.ranks[cell]))
            found[own] = Choice(own, sum(1 << candidate for candidate in own), None)
        for rank, free in enumerate(self.spots):
            for choice in _digit_choices(self.rules, rank, free):
                found.setdefault(choice.candidates, choice)
        return list(found.values())

    def removals(self, candidates: int) -> tuple[Fact, ...]:
        gone: dict[int, int] = {}
        for candidate in members(candidates):
            rank, cell = divmod(candidate, self.area)
            gone[cell] = gone.get(cell, 0) | 1 << rank
        return tuple(Lacks(cell, self.rules.board.spread(ranks)) for cell, ranks in sorted(gone.items()))


def survey(grid: Grid) -> Survey:
    return _survey(grid.rules, tuple(grid.spots), tuple(grid.ranks))


_survey = lru_cache(maxsize=1)(Survey)


@lru_cache(maxsize=2)
def conflicts(rules: Rules) -> list[int]:
    """For each candidate, those that cannot be true with it."""
    size, area = rules.board.size, len(rules.board.cells)
    pillar = sum(1 << rank * area for rank in range(size))
    return [
        (rules.peers[cell] ^ 1 << cell) << rank * area ^ pillar << cell for rank in range(size) for cell in range(area)
    ]


@lru_cache(maxsize=2)
def crossings(rules: Rules) -> list[tuple[House, list[House]]]:
    """Each house, boxes first, with the houses that share two or more of its cells."""
    houses = sorted(rules.houses, key=lambda house: house.kind != "box")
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


@lru_cache(maxsize=64)
def _digit_choices(rules: Rules, rank: int, free: int) -> list[Choice]:
    shift = rank * len(rules.board.cells)
    return [
        Choice(tuple(cell + shift for cell in members(places)), places << shift, house)
        for house, _ in crossings(rules)
        if (places := free & house.bits)
    ]


def each_digit(find: Callable[[Grid, int], Iterable[Deduction]]) -> Find:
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
