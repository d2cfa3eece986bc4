"""Cells that must hold the same digit, whatever it is."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.removals import Pairs, as_premises, present
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House
from stepsolver.model.deduction import MOST_CLUES, Deduction, Marks, Technique
from stepsolver.model.facts import Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Links, Source
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.sets import words
from stepsolver.techniques.sets.equal_sets import is_variant

EQUAL_CELLS = Technique(
    "equal-cells",
    "Equal-cell colouring",
    4.2,
    "Give a cell's unknown digit a colour, and ask where that colour goes in another house. If it has one place, that "
    "cell is equal and shares its candidates. Equal cells, such as the two ends of a palindrome, also share all that "
    "they see.",
)

_EACH_LINK = 0.2
_MOST_LINKS = 3


class _Colour(NamedTuple):
    """Cells with one digit, which is among `ranks`. `seen` is all that they see.

    Each cell but the first has a link: the house in which it is the one place, or an equal cell with the clue that
    says so, or an equal cell with a third that both see, all three having one pair of digits.
    """

    cells: tuple[int, ...]
    ranks: int
    seen: int
    links: tuple[House | tuple[int, Source | int], ...] = ()


def propagators(rules: Rules) -> Iterator[Propagator]:
    if is_variant(rules):
        yield Finder(EQUAL_CELLS, _Colouring(rules).find)


class _Colouring:
    """A cell's digit appears in every house, in a cell that neither it nor its equals see."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._board, board = rules, rules.board, rules.board
        self._twins: dict[int, list[tuple[int, Source]]] = {}
        for rule in rules.all(Links):
            if not any(after & ~board.spread(1 << c % board.size) for c, after in enumerate(rule.follows)):
                for cell, other in (*pairwise(rule.cells), *pairwise(rule.cells[::-1])):
                    self._twins.setdefault(cell, []).append((other, rule.source))

    def find(self, grid: Grid) -> Iterator[Deduction]:
        starts = members(grid.board.everywhere & ~grid.placed)
        colours = [_Colour((cell,), grid.ranks[cell], self._rules.peers[cell]) for cell in starts]
        for links in range(_MOST_LINKS + 1):
            if (rating := round(EQUAL_CELLS.rating + _EACH_LINK * links, 1)) > grid.ceiling:
                return
            grid.clock.spend(20 * len(colours))
            placed = [(colour, self._places(grid, colour)) for colour in colours]
            found = [d for colour, places in placed for d in self._deductions(grid, colour, places, rating)]
            if found := [deduction for deduction in found if len(deduction.clues) <= MOST_CLUES]:
                yield from found
                return
            colours = list({frozenset(more.cells): more for own in placed for more in self._wider(grid, *own)}.values())

    def _places(self, grid: Grid, colour: _Colour) -> list[tuple[House, int]]:
        """Each house that may not have the colour yet, with the few cells in it that could take it."""
        ranks = members(colour.ranks)
        possible = union([grid.spots[rank] for rank in ranks]) & ~colour.seen
        taken = union([grid.holders[rank] for rank in ranks]) & ~colour.seen | bitset(colour.cells)
        # What one cell's sight alone denies it is left to locked candidates.
        most = self._board.size if colour.links else 1
        shares = [(house, house.bits & possible) for house in self._rules.houses if not house.bits & taken]
        return [share for share in shares if share[1].bit_count() <= most]

    def _deductions(
        self, grid: Grid, colour: _Colour, places: list[tuple[House, int]], rating: float
    ) -> Iterator[Deduction]:
        spread = self._board.spread
        spots = [(1 << rank, grid.spots[rank]) for rank in members(colour.ranks)] if colour.links else []
        for house, cells in places:
            if cells.bit_count() == 1 and (extra := grid.ranks[place := lowest(cells)] & ~colour.ranks):
                yield self._deduction(grid, self._with(colour, place, house), [(place, spread(extra))], rating)
            elif homeless := sum([bit for bit, able in spots if not able & cells]):
                removals = [(cell, spread(homeless)) for cell in colour.cells]
                yield self._deduction(grid, colour._replace(links=(*colour.links, house)), removals, rating, homeless)

    def _wider(self, grid: Grid, colour: _Colour, places: list[tuple[House, int]]) -> Iterator[_Colour]:
        """The colour with one more cell."""
        peers, ranks, last = self._rules.peer_lists, grid.ranks, colour.cells[-1]
        for cell in colour.cells:
            twins = (pair for pair in self._twins.get(cell, ()) if pair[0] not in colour.cells)
            yield from (self._with(colour, twin, (cell, source)) for twin, source in twins)
        yield from (self._with(colour, lowest(cells), house) for house, cells in places if cells.bit_count() == 1)
        for third in peers[last] if colour.ranks.bit_count() == 2 else ():
            for twin in peers[third] if ranks[third] == colour.ranks else ():
                if ranks[twin] == colour.ranks and twin not in colour.cells:
                    yield self._with(colour, twin, (last, third))

    def _with(self, colour: _Colour, cell: int, link: House | tuple[int, Source | int]) -> _Colour:
        cells, ranks, seen, links = colour
        return _Colour((*cells, cell), ranks, seen | self._rules.peers[cell], (*links, link))

    def _deduction(self, grid: Grid, colour: _Colour, removals: Pairs, rating: float, homeless: int = 0) -> Deduction:
        """With `homeless`, one further link is the house that has no place for those ranks."""
        rules, board, (cells, ranks, _, links) = self._rules, self._board, colour
        gone, sight, sources = list[tuple[int, int]](), list[tuple[int, int]](), list[House | Source]()
        for count, link in enumerate(links, 1):
            known, new = cells[:count], cells[count : count + 1]
            if isinstance(link, House):
                sources.append(link)
                gone += [(cells[0], ~board.spread(ranks))] if new else []
                for cell in {*link.cells} - {*new}:
                    seers = [(cell, own) for own in known if rules.sees(cell, own)]
                    sight += sorted(seers, key=lambda pair: rules.seen_through(*pair) is not None)[:1]
                    gone += [] if seers else [(cell, board.spread(ranks if new else homeless))]
            elif isinstance(link[1], Source):
                sources.append(link[1])
            else:
                gone += [(cell, ~board.spread(ranks)) for cell in (link[0], link[1], *new)]
                sight += [(link[0], link[1]), (link[1], new[0])]
        conclusions = tuple(Lacks(*pair) for pair in present(grid.masks, removals))
        told = partial(words.colouring, board, cells, ranks, links, homeless)
        marks = Marks(areas=tuple(link.cells for link in links if isinstance(link, House)), cells=cells)
        clues = cited(*sources, rules.sight_clues(sight))
        return Deduction(EQUAL_CELLS, as_premises(rules, gone), conclusions, told, clues, marks, rating)
