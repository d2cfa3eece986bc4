"""Colouring: cells that alternate, so that one of two colours is true throughout."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction, Link, Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.strong_links import digit_links, each_digit, strong_links
from stepsolver.techniques.houses.evidence import clues_of, confined, finder, limited, pencilled, places, removals

SIMPLE_COLOURING = Technique(
    "simple-colouring",
    "Simple colouring",
    6.6,
    "Where a digit has two places in a house, give them opposite colours, and spread the colours through such houses. "
    "One colour holds the digit throughout. A cell that sees both colours loses the digit, and so does a colour that "
    "sees itself.",
)
REMOTE_PAIR = Technique(
    "remote-pair",
    "Remote pair",
    6.6,
    "Cells with the same two digits alternate along a chain in which each sees the next. The ends of a chain with an "
    "even number of cells hold both digits, so a cell that sees both ends holds neither.",
)

_FEWEST_CELLS = 4


class _Colouring(NamedTuple):
    """The cells of each colour, and the links by which the colours spread, as pairs of cells."""

    one: int
    other: int
    links: list[tuple[int, int]]

    def victims(self, rules: Rules) -> int:
        """The other cells that see both colours."""
        one, other = (union(rules.peers[cell] for cell in members(cells)) for cells in (self.one, self.other))
        return one & other & ~(self.one | self.other)

    def marks(self, grid: Grid, ranks: int) -> Marks:
        links = tuple(Link((cell,), lowest(ranks), (partner,), lowest(ranks), True) for cell, partner in self.links)
        candidates = pencilled(grid, self.one | self.other, ranks)
        return Marks((members(self.one),), (members(self.other),), candidates=candidates, links=links)


def propagators(rules: Rules) -> Iterator[Finder]:
    yield finder(REMOTE_PAIR, remote_pairs, costly=True)
    yield finder(SIMPLE_COLOURING, each_digit(simple_colouring), costly=True)


def _colourings(partners: Mapping[int, int]) -> Iterator[_Colouring]:
    """Partners are opposite, so cells an even number of links apart agree."""
    coloured = 0
    for start in partners:
        if not coloured >> start & 1:
            colours, queue, links = [1 << start, 0], [(start, 0)], []
            for cell, colour in queue:
                for partner in members(partners[cell] & ~(colours[0] | colours[1])):
                    colours[1 - colour] |= 1 << partner
                    queue.append((partner, 1 - colour))
                    links.append((cell, partner))
            coloured |= colours[0] | colours[1]
            if len(queue) >= _FEWEST_CELLS:
                yield _Colouring(colours[0], colours[1], links)


def simple_colouring(grid: Grid, rank: int) -> Iterator[Deduction]:
    """Exactly one of the two places in a house is true."""
    rules, partners, houses = grid.rules, dict[int, int](), dict[int, House]()
    for link in digit_links(rules, rank, grid.spots[rank])[0]:
        assert link.house
        partners[lowest(link.off[1])] = partners.get(lowest(link.off[1]), 0) | link.on[1]
        houses.setdefault(link.off[1] | link.on[1], link.house)
    for found in _colourings(partners):
        one, other, links = found
        victims, clash = found.victims(rules) & grid.spots[rank], 0
        for cell in members(one) + members(other):
            colour = one if one >> cell & 1 else other
            if not clash and rules.peers[cell] & colour:
                victims, clash = colour, 1 << cell | 1 << lowest(rules.peers[cell] & colour)
        if victims:
            used = [houses[1 << cell | 1 << partner] for cell, partner in links]
            premises = tuple(dict.fromkeys(fact for house in used for fact in confined(grid, house, rank)))
            text = partial(words.colours, grid.board, rank, one, other, clash)
            clues = clues_of(rules, used, ((clash, clash) if clash else (victims, one | other),))
            gone = tuple(removals(grid, victims, 1 << rank))
            yield Deduction(SIMPLE_COLOURING, premises, gone, text, clues, found.marks(grid, 1 << rank))


def remote_pairs(grid: Grid) -> Iterator[Deduction]:
    """Cells with the same two digits differ when they see each other."""
    rules, pairs = grid.rules, strong_links(grid).pairs
    alike = Memo[int, int](lambda ranks: bitset(cell for cell in pairs if grid.ranks[cell] == ranks))
    for found in _colourings({cell: rules.peers[cell] & alike[grid.ranks[cell]] for cell in pairs}):
        cells, ranks = found.one | found.other, grid.ranks[lowest(found.one)]
        if victims := found.victims(rules) & places(grid, ranks):
            premises, gone = tuple(limited(grid, members(cells))), tuple(removals(grid, victims, ranks))
            text = partial(words.remote_pair, grid.board, ranks, found.one, found.other)
            clues = clues_of(rules, (), ((cells, cells | victims),))
            yield Deduction(REMOTE_PAIR, premises, gone, text, clues, found.marks(grid, ranks))
