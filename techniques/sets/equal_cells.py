"""Cells that must hold the same digit, whatever it is, and cells that cannot.

A *colour* is a class of cells that steps have shown to be equal. Any other cell is a colour by itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations, pairwise
from operator import and_
from typing import NamedTuple

from stepsolver.engine.propagator import Finder, Inference, Propagator, Reason
from stepsolver.engine.removals import as_premises
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import MOST_CLUES, Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Lacks, Twins
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Links, Source
from stepsolver.model.relations import Relations
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.sets import colour_words as words
from stepsolver.techniques.sets.colour_words import Apart
from stepsolver.techniques.sets.equal_sets import is_variant

KNOWN_EQUATION = Technique(
    "known-equation",
    "Known equation",
    2.9,
    "Earlier steps showed that some cells hold the same digit, so a candidate that one of them lacks leaves them all. "
    "A cell that was shown to differ from another cannot hold its digit.",
)
EQUAL_CELLS = Technique(
    "equal-cells",
    "Equal-cell colouring",
    4.2,
    "Give a cell's unknown digit a colour, and ask where that colour goes in another house. If it has one place, that "
    "cell is equal and takes the colour. Cells of one colour, such as the two ends of a palindrome, share all that "
    "they see.",
)
UNEQUAL_CELLS = Technique(
    "unequal-cells",
    "Pointing with a colour",
    4.8,
    "A colour stands for an unknown digit, and points as a digit does. A cell that differs from all of its places in "
    "some house cannot have that colour.",
)

_MOST_PLACES = 4


def propagators(rules: Rules) -> Iterator[Propagator]:
    if is_variant(rules):
        stated: dict[Source, list[Twins]] = {}
        for rule in rules.all(Links):
            if not any(after & ~rules.board.spread(1 << c % rules.board.size) for c, after in enumerate(rule.follows)):
                stated.setdefault(rule.source, []).extend(Twins(*pair, True) for pair in pairwise(rule.cells))
        yield KnownEquation(rules)
        yield Finder(EQUAL_CELLS, partial(_equal_cells, stated))
        yield Finder(UNEQUAL_CELLS, _unequal_cells)


class KnownEquation(Propagator):
    technique = KNOWN_EQUATION
    wakes_on = "relations"
    cost = 8

    def __init__(self, rules: Rules) -> None:
        self.variables = tuple(rules.board.cells)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, masks, relations = grid.board, grid.masks, grid.relations
        for cells in relations.equal.classes():
            held = {board.ranks(masks[cell]): cell for cell in cells[::-1]}
            for ranks in sorted(held, key=int.bit_count) if len(held) > 1 else ():
                others = board.full ^ board.spread(ranks)
                if removals := tuple((cell, others) for cell in cells if masks[cell] & others):
                    yield Inference(removals, partial(self._shared, grid, held[ranks]))
        for link in relations.unequal if relations.unequal and grid.placed else ():
            for cell, other in (link[:2], link[1::-1]) if grid.placed & (1 << link.cell | 1 << link.other) else ():
                if (ranks := board.ranks(masks[cell])).bit_count() == 1 and masks[other] & board.spread(ranks):
                    yield Inference(((other, board.spread(ranks)),), partial(self._barred, grid, link, cell))

    def _shared(self, grid: Grid, source: int, wanted: Removals) -> Reason:
        board, cells = grid.board, [cell for cell, _ in wanted]
        links = (link for cell in cells for link in grid.relations.equal.chain(source, cell))
        told = partial(words.shared, board, source, cells, grid.masks[source])
        return Reason(told, _digits_gone(grid, source), relations=tuple(dict.fromkeys(links)))

    def _barred(self, grid: Grid, link: Twins, source: int, _: Removals) -> Reason:
        told = partial(words.barred, grid.board, source, link.cell + link.other - source, grid.masks[source])
        return Reason(told, _digits_gone(grid, source), relations=(link,))


def _digits_gone(grid: Grid, cell: int) -> Removals:
    return ((cell, grid.board.full ^ grid.board.spread(grid.board.ranks(grid.masks[cell]))),)


class _Colours:
    """For each cell, the cells `of` its colour, and all that are known to be `apart` from them."""

    def __init__(self, rules: Rules, relations: Relations) -> None:
        self._rules, self._equal = rules, relations.equal
        self.of = [bitset(relations.equal.class_of(cell)) for cell in rules.board.cells]
        self._shown = {pair: link for link in relations.unequal for pair in (link[:2], link[1::-1])}
        self._told = list(rules.peers)
        for cell, other in self._shown:
            self._told[cell] |= 1 << other
        large = [colour for colour in dict.fromkeys(self.of) if colour & colour - 1]
        told = {colour: union(self._told[cell] for cell in members(colour)) for colour in self.of}
        apart = {colour: cells | union(other for other in large if other & cells) for colour, cells in told.items()}
        self.apart = [apart[colour] for colour in self.of]

    def why_apart(self, cell: int, other: int) -> Apart:
        """By sight if possible, and through as few other cells as possible."""
        pairs = ((a, b) for a in members(self.of[cell]) for b in members(self._told[a] & self.of[other]))
        rules = self._rules
        near, far = min(pairs, key=lambda p: (p[0] != cell, not rules.sees(*p), p[1] != other, rules.sight_clues([p])))
        return Apart(cell, near, far, rules.sees(near, far))

    def links(self, apart: Apart, other: int) -> list[Twins]:
        shown = [] if apart.sees else [self._shown[apart.near, apart.far]]
        return [*self._equal.chain(apart.cell, apart.near), *shown, *self._equal.chain(apart.far, other)]


_colours = lru_cache(maxsize=2)(_Colours)


class _Places(NamedTuple):
    """The `cells` of a house that may hold the digit of `cell`, if that is one of `ranks`."""

    cell: int
    house: House
    cells: int
    ranks: int


def _places(grid: Grid, apart: Sequence[int], most: int) -> Iterator[_Places]:
    """For each open colour, the houses that lack it and have at most so many places for it."""
    of = _colours(grid.rules, grid.relations).of
    grid.clock.spend(8 * len(of))
    for colour in dict.fromkeys(colour for colour in of if not colour & grid.placed):
        able = _able(grid, apart, cell := lowest(colour))
        for house in grid.rules.houses:
            if (house.bits & able).bit_count() <= most and not house.bits & colour and house.bits & able & ~grid.placed:
                yield _Places(cell, house, house.bits & able, grid.ranks[cell])


def _able(grid: Grid, apart: Sequence[int], cell: int) -> int:
    return union([grid.places[rank] for rank in members(grid.ranks[cell])]) & ~apart[cell]


def _equal_cells(stated: dict[Source, list[Twins]], grid: Grid) -> Iterator[Deduction]:
    """The cells that a clue makes equal; or else the plainest of what a colour's places give."""
    for source, links in stated.items():
        if new := tuple(link for link in links if not (grid.knows(link) or grid.placed >> link.cell & 1)):
            yield Deduction(EQUAL_CELLS, (), new, partial(words.stated, source), cited(source))
            return
    colours = _colours(grid.rules, grid.relations)
    yield from _homeless(grid, colours)
    for places in _places(grid, colours.apart, 1):
        yield from _deduction(grid, EQUAL_CELLS, places, [Twins(places.cell, lowest(places.cells), True)])
    yield from _beside_a_pair(grid, colours)


def _homeless(grid: Grid, colours: _Colours) -> Iterator[Deduction]:
    """A colour is not a digit all of whose places in a house differ from it. For one cell that is locked candidates."""
    for cell in map(lowest, dict.fromkeys(c for c in colours.of if c & c - 1 and not c & grid.placed)):
        spots = [(1 << rank, grid.places[rank] & ~colours.apart[cell]) for rank in members(grid.ranks[cell])]
        for house in grid.rules.houses:
            if ranks := sum([bit for bit, able in spots if not able & house.bits]):
                facts = [Lacks(cell, grid.board.spread(ranks) & grid.masks[cell])]
                yield from _deduction(grid, EQUAL_CELLS, _Places(cell, house, 0, ranks), facts)


def _beside_a_pair(grid: Grid, colours: _Colours) -> Iterator[Deduction]:
    """Two cells that see a third, all three with the same two candidates, are equal."""
    board, ranks = grid.board, grid.ranks
    for third in (cell for cell in board.cells if ranks[cell].bit_count() == 2):
        for cell, other in combinations([c for c in grid.rules.peer_lists[third] if ranks[c] == ranks[third]], 2):
            if colours.of[cell] != colours.of[other]:
                premises = as_premises(grid.rules, [(c, ~board.spread(ranks[c])) for c in (cell, other, third)])
                told = partial(words.beside_a_pair, board, (cell, other), third, ranks[third])
                clues, marks = grid.rules.sight_clues([(cell, third), (other, third)]), Marks(cells=(third,))
                yield Deduction(EQUAL_CELLS, premises, (Twins(cell, other, True),), told, clues, marks)


def _unequal_cells(grid: Grid) -> Iterator[Deduction]:
    """Such steps are many and most are idle, so they are made only if more of them leave some colour one place."""
    colours = _colours(grid.rules, grid.relations)
    apart, rounds = colours.apart.copy(), list[list[tuple[_Places, int]]]()
    while (few := list(_places(grid, apart, _MOST_PLACES))) and all(own.cells.bit_count() > 1 for own in few):
        if not (found := list(_pointing(grid, colours, apart.copy(), apart, few))):
            return
        rounds.append(found)
    together: dict[tuple[_Places, int | None], list[int]] = {}
    for places, other in rounds[0] if rounds else ():
        sees_all = not places.cells & ~grid.rules.peers[other]
        together.setdefault((places, None if sees_all else other), []).append(other)
    for (places, _), others in together.items():
        yield from _deduction(grid, UNEQUAL_CELLS, places, [Twins(places.cell, c, False) for c in others], others)


def _pointing(
    grid: Grid, colours: _Colours, before: list[int], apart: list[int], few: list[_Places]
) -> Iterator[tuple[_Places, int]]:
    """Each colour that differs from all the places of another. `apart` learns of them."""
    for places in sorted(few, key=lambda places: places.cells.bit_count()):
        others = reduce(and_, map(before.__getitem__, members(places.cells))) & ~grid.placed
        while others := others & _able(grid, apart, places.cell) & ~colours.of[places.cell]:
            yield places, lowest(others)
            pair = colours.of[places.cell], colours.of[lowest(others)]
            for colour, other in (pair, pair[::-1]):
                for cell in members(colour):
                    apart[cell] |= other


def _deduction(
    grid: Grid, technique: Technique, places: _Places, facts: Iterable[Fact], others: Sequence[int] = ()
) -> Iterator[Deduction]:
    """From the rest of the house being closed to a colour, and from all of its places being apart from the `others`."""
    rules, board, colours = grid.rules, grid.board, _colours(grid.rules, grid.relations)
    (cell, house, left, ranks), digits = places, board.spread(places.ranks)
    closed = [colours.why_apart(own, cell) for own in members(house.bits & ~left & colours.apart[cell])]
    lacking = [*members(house.bits & ~left & ~colours.apart[cell])]
    if left and not lacking:
        ranks = 0
    else:
        lacking += [one.cell for one in closed if not grid.masks[one.cell] & digits]
        closed = [one for one in closed if one.cell not in lacking]
    gone = [*((own, digits) for own in lacking), *([(cell, ~digits)] if left and lacking else [])]
    pointed = {other: [colours.why_apart(own, other) for own in members(left)] for other in others}
    reasons = [(one, colour) for colour, some in ({cell: closed} | pointed).items() for one in some]
    links = [link for reason in reasons for link in colours.links(*reason)]
    sight = [(one.near, one.far) for one, _ in reasons if one.sees]
    houses = [h.cells for a, b in sight for h in [h for h in board.houses_at[a] if h.bits >> b & 1][-1:]]
    own = tuple(dict.fromkeys([cell, *(one.far for one in closed)]))
    marks = Marks((house.cells,), cells=own, houses=(house.cells, *houses), properties=())
    told = partial(words.places, board, own, house, members(left), ranks, closed, sorted(lacking), pointed)
    if len(clues := cited(house, rules.sight_clues(sight))) <= MOST_CLUES:
        yield Deduction(technique, (*as_premises(rules, gone), *dict.fromkeys(links)), tuple(facts), told, clues, marks)
