"""Cells that must hold the same digit, whatever it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House
from stepsolver.model.deduction import MOST_CLUES, Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.equation import cited, merged
from stepsolver.words.phrases import capital, listed, named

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


@dataclass(frozen=True)
class _Colour:
    """Cells with one digit, which is among `ranks`, and the proof so far. `seen` is all that they see."""

    cells: tuple[int, ...]
    ranks: int
    seen: int
    premises: tuple[Fact, ...] = ()
    clues: tuple[int, ...] = ()
    clauses: tuple[str, ...] = ()
    houses: tuple[House, ...] = ()


class Colouring:
    """A cell's digit appears in every house, in a cell that neither it nor its equals see."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._board = rules, rules.board
        self._twins: dict[int, list[tuple[int, Links]]] = {}
        for rule in filter(self._equates_digits, rules.all(Links)):
            for cell, other in pairwise(rule.cells):
                self._twins.setdefault(cell, []).append((other, rule))
                self._twins.setdefault(other, []).append((cell, rule))

    def _equates_digits(self, rule: Links) -> bool:
        board = self._board
        return all(not after & ~board.spread(1 << c % board.size) for c, after in enumerate(rule.follows))

    def find(self, grid: Grid) -> Iterator[Deduction]:
        ceiling = grid.ceiling
        starts = members(grid.board.everywhere & ~grid.placed)
        colours = [_Colour((cell,), grid.ranks[cell], self._rules.peers[cell]) for cell in starts]
        for links in range(_MOST_LINKS + 1):
            if (rating := round(EQUAL_CELLS.rating + _EACH_LINK * links, 1)) > ceiling:
                return
            grid.clock.spend(20 * len(colours))
            found = [d for colour in colours for d in self._deductions(grid, colour, rating)]
            if found := [deduction for deduction in found if len(deduction.clues) <= MOST_CLUES]:
                yield from found
                return
            colours = list({frozenset(more.cells): more for c in colours for more in self._wider(grid, c)}.values())

    def _places(self, grid: Grid, colour: _Colour) -> list[tuple[House, int]]:
        """Each house that may not have the colour yet, with the few cells in it that could take it."""
        possible, taken = 0, 0
        for rank in members(colour.ranks):
            possible |= grid.spots[rank]
            taken |= grid.holders[rank]
        possible, taken = possible & ~colour.seen, taken & ~colour.seen | bitset(colour.cells)
        # What one cell's sight alone denies it is left to locked candidates.
        most = 1 if len(colour.cells) == 1 else self._board.size
        return [
            (house, places)
            for house in self._rules.houses
            if (places := house.bits & possible).bit_count() <= most and not house.bits & taken
        ]

    def _deductions(self, grid: Grid, colour: _Colour, rating: float) -> Iterator[Deduction]:
        board = self._board
        spots = [(1 << rank, grid.spots[rank]) for rank in members(colour.ranks)] if colour.clauses else []
        for house, places in self._places(grid, colour):
            if places.bit_count() == 1 and (extra := grid.ranks[place := lowest(places)] & ~colour.ranks):
                conclusion = Lacks(place, board.spread(extra) & grid.masks[place])
                yield self._deduction(self._joined(colour, house, place), (conclusion,), rating)
            elif homeless := sum([bit for bit, cells in spots if not cells & places]):
                clause = f"every place for {listed(board.digits_in(homeless), 'or')} in {house.name} sees one of them"
                proof = self._through(colour, house, homeless, 0, clause)
                gone = ((cell, grid.masks[cell] & board.spread(homeless)) for cell in colour.cells)
                yield self._deduction(proof, [Lacks(cell, mask) for cell, mask in gone if mask], rating)

    def _wider(self, grid: Grid, colour: _Colour) -> Iterator[_Colour]:
        """The colour with one more cell."""
        names, last = self._board.names, colour.cells[-1]
        for cell in colour.cells:
            for twin, rule in self._twins.get(cell, ()):
                if twin not in colour.cells:
                    clause = f"{names[cell]} equals {names[twin]} by {rule.source.name}"
                    told = replace(
                        colour, clues=merged(colour.clues, cited(rule.source)), clauses=(*colour.clauses, clause)
                    )
                    yield self._with(told, twin)
        for house, places in self._places(grid, colour):
            if places.bit_count() == 1:
                yield self._joined(colour, house, lowest(places))
        if colour.ranks.bit_count() == 2:
            yield from self._across_pairs(grid, colour, last)

    def _across_pairs(self, grid: Grid, colour: _Colour, cell: int) -> Iterator[_Colour]:
        """Two cells of one pair of digits are equal if both see a third cell of that pair."""
        board, peers = self._board, self._rules.peer_lists
        for third in (peer for peer in peers[cell] if grid.ranks[peer] == colour.ranks):
            for twin in peers[third]:
                if grid.ranks[twin] == colour.ranks and twin not in colour.cells:
                    pair = listed(board.digits_in(colour.ranks), "or")
                    ends = named(board, (cell, twin))
                    clause = f"{ends} both see {board.names[third]} and all are {pair}, so the two are equal"
                    told = replace(
                        colour,
                        premises=(*colour.premises, *(self._within(c, colour.ranks) for c in (cell, third, twin))),
                        clues=merged(colour.clues, self._rules.sight_clues([(cell, third), (third, twin)])),
                        clauses=(*colour.clauses, clause),
                    )
                    yield self._with(told, twin)

    def _joined(self, colour: _Colour, house: House, place: int) -> _Colour:
        names, digits = self._board.names, listed(self._board.digits_in(colour.ranks), "or")
        subject = "that digit" if colour.clauses else f"the digit in {names[colour.cells[0]]} ({digits})"
        proof = self._through(
            colour, house, colour.ranks, 1 << place, f"in {house.name} {subject} can go only in {names[place]}"
        )
        if colour.ranks != self._board.unshaded:
            proof = replace(proof, premises=(*proof.premises, self._within(colour.cells[0], colour.ranks)))
        return self._with(proof, place)

    def _through(self, colour: _Colour, house: House, ranks: int, spared: int, clause: str) -> _Colour:
        """Add to the proof that the cells of a house, but for `spared`, see the colour or lack these ranks."""
        rules = self._rules
        lacking = tuple(Lacks(cell, self._board.spread(ranks)) for cell in members(house.bits & ~colour.seen & ~spared))
        sight = []
        for cell in members(house.bits & colour.seen):
            seers = [(cell, own) for own in colour.cells if rules.sees(cell, own)]
            sight.append(min(seers, key=lambda pair: rules.seen_through(*pair) is not None))
        clues = merged(colour.clues, rules.sight_clues(sight), [] if house.clue is None else [house.clue])
        premises, clauses = (*colour.premises, *lacking), (*colour.clauses, clause)
        return replace(colour, premises=premises, clues=clues, clauses=clauses, houses=(*colour.houses, house))

    def _with(self, colour: _Colour, cell: int) -> _Colour:
        return replace(colour, cells=(*colour.cells, cell), seen=colour.seen | self._rules.peers[cell])

    def _within(self, cell: int, ranks: int) -> Lacks:
        return Lacks(cell, self._board.full & ~self._board.spread(ranks))

    @staticmethod
    def _deduction(colour: _Colour, conclusions: Sequence[Fact], rating: float) -> Deduction:
        text = " ".join(f"{capital(clause)}." for clause in colour.clauses)
        marks = Marks(areas=tuple(house.cells for house in colour.houses), cells=colour.cells)
        premises = tuple(dict.fromkeys(colour.premises))
        return Deduction(EQUAL_CELLS, premises, tuple(conclusions), text, colour.clues, marks, rating)
