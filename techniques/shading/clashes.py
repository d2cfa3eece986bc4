"""Linked pairs on the border that cannot each be of one shade."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House, Masks
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Fact, plainest
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.changes import RimChanges
from stepsolver.techniques.shading.laws import Laws, cited
from stepsolver.words.phrases import listed

RIM_CLASHES = Technique(
    "rim-clashes",
    "Clashing pairs on the rim",
    4.1,
    "Some clues bind a pair of cells only if the two share a shade. When two such pairs in a house would need the "
    "same digit, the shade changes within one of them. The border has only two changes to give, so each clash on it "
    "uses one up.",
)

_MOST_LISTED = 2
"""A pair with more choices of digits than this is left alone."""
_MOST_PAIRED = 6
_LONGEST = 380


class _Pair(NamedTuple):
    """Neighbours on the border, in the order of their link."""

    first: int
    second: int
    link: Links

    def choices(self, board: Board, masks: Masks) -> list[int]:
        """The sets of two ranks that the cells can hold in one shade."""
        found = {
            board.ranks(1 << candidate | 1 << partner)
            for shade in (board.unshaded, board.shaded)
            for candidate in members(masks[self.first] & shade)
            for partner in members(self.link.follows[candidate] & masks[self.second] & shade)
        }
        return sorted(ranks for ranks in found if ranks.bit_count() == 2)


class _Clash(NamedTuple):
    """Two pairs with no common cell in one house."""

    house: House
    one: _Pair
    other: _Pair

    @property
    def cells(self) -> tuple[int, ...]:
        return (*self.one[:2], *self.other[:2])

    def holds(self, board: Board, masks: Masks) -> bool:
        return _collide(self.one.choices(board, masks), self.other.choices(board, masks))

    def loosened(self, board: Board, masks: Masks) -> Masks:
        """Only the candidates that the clash rests on."""
        loose = [mask if cell in self.cells else board.full for cell, mask in enumerate(masks)]
        for cell in self.cells:
            loose[cell] = board.full
            if not self.holds(board, loose):
                loose[cell] = masks[cell]
        return loose

    def told(self, board: Board, masks: Masks) -> str:
        parts = []
        for pair in (self.one, self.other):
            sets = ("{{{}, {}}}".format(*board.digits_in(ranks)) for ranks in pair.choices(board, masks))
            parts.append(f"{pair.link.source.name} would be {listed(sets, 'or')}")
        return f"in {self.house.name}, {parts[0]} and {parts[1]}"


def _collide(one: Sequence[int], other: Sequence[int]) -> bool:
    few = all(0 < len(choices) <= _MOST_LISTED for choices in (one, other))
    return few and all(first & second for first in one for second in other)


class RimClashes:
    """If every choice for one pair shares a digit with every choice for another, one of them holds a change of shade.

    The border's shadings are then read with one or two such clashes. Needs both shades connected.
    """

    def __init__(self, board: Board, laws: Laws, clashes: Sequence[_Clash]) -> None:
        self.board, self.clashes = board, clashes
        self._pairs = list(dict.fromkeys(pair for clash in clashes for pair in (clash.one, clash.other)))
        self._changes = RimChanges(board, laws)

    def find(self, grid: Grid) -> Iterator[Deduction]:
        board, open_pairs = self.board, [pair for pair in self._pairs if not self._decided(grid, pair)]
        grid.clock.spend(len(self._pairs) + 20 * len(open_pairs))
        choices = {pair: pair.choices(board, grid.masks) for pair in open_pairs}
        live = [c for c in self.clashes if _collide(choices.get(c.one, ()), choices.get(c.other, ()))]
        for group in (*combinations(live, 1), *combinations(live[:_MOST_PAIRED], 2)):
            if found := self._deduce(grid, group):
                yield found
                return

    @staticmethod
    def _decided(grid: Grid, pair: _Pair) -> bool:
        settled = grid.settled >> pair.first & grid.settled >> pair.second & 1
        return bool(settled) or grid.relations.opposite(pair.first, pair.second) is not None

    def _deduce(self, grid: Grid, group: Sequence[_Clash]) -> Deduction | None:
        board = self.board
        grounds = [clash.loosened(board, grid.masks) for clash in group]
        grid.clock.spend(100 * len(group))
        told = "; ".join(clash.told(board, masks) for clash, masks in zip(group, grounds, strict=True))
        rule = (
            f"Were each pair one shade, digits would clash: {told}. {'Each' if group[1:] else 'That'} clash needs a "
            "change of shade within one of its pairs, and the border has at most two changes."
        )
        found = self._changes.deduce(grid, RIM_CLASHES, [(c.one[:2], c.other[:2]) for c in group], rule)
        if not found or len(found.argument) > _LONGEST:
            return None
        known: list[Fact] = []
        for clash, masks in zip(group, grounds, strict=True):
            known += [fact for cell in clash.cells for fact in plainest(board, cell, board.full ^ masks[cell])]
        marks = found.marks._replace(areas=tuple(clash.cells for clash in group))
        clues = {*found.clues, *cited(*(pair.link for clash in group for pair in (clash.one, clash.other)))}
        premises = tuple(dict.fromkeys((*found.premises, *known)))
        return replace(found, premises=premises, clues=tuple(sorted(clues)), marks=marks)


def clash_finders(rules: Rules, laws: Laws) -> Iterator[Finder]:
    board, pairs = rules.board, []
    edges = {frozenset(edge) for edge in pairwise((*board.rim, board.rim[0]))}
    for link in rules.all(Links):
        alike = (mask & board.shade_mask(candidate >= board.size) for candidate, mask in enumerate(link.follows))
        if len(link.cells) == 2 and frozenset(link.cells) in edges and max(map(int.bit_count, alike)) <= _MOST_LISTED:
            pairs.append(_Pair(link.cells[0], link.cells[1], link))
    clashes = []
    for one, other in combinations(pairs, 2):
        cells = bitset((*one[:2], *other[:2]))
        houses = (house for house in board.houses if cells.bit_count() == 4 and not cells & ~house.bits)
        clashes += [_Clash(house, one, other) for house in houses][:1]
    if clashes:
        yield Finder(RIM_CLASHES, RimClashes(board, laws, clashes).find)
