"""A puzzle's rules as primitives, with the lookups that techniques share."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from stepsolver.model import primitives as p
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House, box_regions
from stepsolver.model.memo import Memo, intersections
from stepsolver.model.primitives import Distinct, Links, Primitive, Run, Source, Spaced, Unknown
from stepsolver.model.quantities import Quantity, UnknownValue, quantities_of
from stepsolver.model.shading import Shading

P = TypeVar("P", bound=Primitive)
Q = TypeVar("Q", bound=Quantity)

_SHADING = Source(None, "the shading rules", "shading")


class Rules:
    """The base rules of a board and the primitives of its clues. Givens are no part of it.

    `symmetric` says that swapping the shades turns every solution into a solution.
    """

    def __init__(self, board: Board, stated: Iterable[Primitive] = (), symmetric: bool = False) -> None:
        self.board = board
        self.symmetric = symmetric
        base = _properties(board.shading, tuple(board.cells)) if board.shading else ()
        self.primitives: tuple[Primitive, ...] = (*base, *stated)

    def without(self, clue: int) -> "Rules":
        """The rules of every other clue. The variables stay the same, so a fact means the same in both."""
        rest = Rules(self.board, (r for r in self.primitives if r.source.clue not in (None, clue)), self.symmetric)
        rest.quantities = self.quantities
        return rest

    def all(self, kind: type[P]) -> list[P]:
        return [primitive for primitive in self.primitives if isinstance(primitive, kind)]

    @cached_property
    def by_clue(self) -> dict[int | None, list[Primitive]]:
        found: dict[int | None, list[Primitive]] = {}
        for rule in self.primitives:
            found.setdefault(rule.source.clue, []).append(rule)
        return found

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return quantities_of(self.board, self.primitives)

    def quantity(self, variable: int) -> Quantity:
        return self.quantities[variable - len(self.board.cells)]

    def added(self, kind: type[Q], rule: Primitive | None = None) -> list[Q]:
        """The quantities of a kind, or only those of one primitive. A primitive inside another adds none."""
        own = self.quantities if rule is None else self._quantities_by_rule.get(rule, [])
        return [quantity for quantity in own if isinstance(quantity, kind)]

    @cached_property
    def _quantities_by_rule(self) -> dict[Primitive, list[Quantity]]:
        found: dict[Primitive, list[Quantity]] = {}
        for quantity in self.quantities:
            found.setdefault(quantity.rule, []).append(quantity)
        return found

    @cached_property
    def unknowns(self) -> dict[Unknown, UnknownValue]:
        return {quantity.unknown: quantity for quantity in self.added(UnknownValue)}

    @cached_property
    def full(self) -> tuple[int, ...]:
        """Each variable's mask while nothing is known."""
        return (self.board.full,) * len(self.board.cells) + tuple(quantity.full for quantity in self.quantities)

    @cached_property
    def ordinary(self) -> bool:
        """Whether this is classic sudoku: ordinary boxes and no other rule."""
        return not self.primitives and self.board.regions == box_regions(self.board.size)

    @cached_property
    def houses(self) -> tuple[House, ...]:
        """The board's houses, then those that clues add."""
        extra = [rule for rule in self.all(Distinct) if len(rule.cells) == self.board.size]
        return self.board.houses + tuple(
            House(rule.source.name, "extra", rule.cells, bitset(rule.cells), rule.source.clue) for rule in extra
        )

    @cached_property
    def boxes_first(self) -> list[House]:
        """The houses in the order in which a person scans them."""
        return sorted(self.houses, key=lambda house: house.kind != "box")

    @cached_property
    def peers(self) -> tuple[int, ...]:
        """For each cell, the set of cells that it sees: those whose digit must differ from its own."""
        seen = list(self.house_peers)
        for cell, other in self._clue_peers:
            seen[cell] |= 1 << other
            seen[other] |= 1 << cell
        return tuple(seen)

    @cached_property
    def peer_lists(self) -> tuple[tuple[int, ...], ...]:
        return tuple(members(seen) for seen in self.peers)

    @cached_property
    def seeing(self) -> Memo[int, int]:
        """For a set of cells, those that see every one of them."""
        return intersections(self.peers)

    def sees(self, cell: int, other: int) -> bool:
        return bool(self.peers[cell] >> other & 1)

    def seen_through(self, cell: int, other: int) -> Source | None:
        """The clue by which two cells see each other; None if a row, column or region does it."""
        return self._clue_peers.get((cell, other) if cell < other else (other, cell))

    def sight_clues(self, pairs: Iterable[tuple[int, int]]) -> tuple[int, ...]:
        """The clues that a step must cite when it relies on these pairs of cells seeing each other."""
        if not self._clue_peers:
            return ()
        sources = (self.seen_through(*pair) for pair in pairs)
        return tuple(sorted({source.clue for source in sources if source and source.clue is not None}))

    @cached_property
    def house_peers(self) -> tuple[int, ...]:
        """For each cell, those that it sees by a row, column or region, which no step needs a clue for."""
        seen = [0] * len(self.board.cells)
        for house in self.board.houses:
            for cell in house.cells:
                seen[cell] |= house.bits ^ 1 << cell
        return tuple(seen)

    @cached_property
    def _clue_peers(self) -> dict[tuple[int, int], Source]:
        found: dict[tuple[int, int], Source] = {}
        for rule in (*self.all(Distinct), *filter(self._forbids_repeats, self.primitives)):
            for cell, other in combinations(sorted(rule.cells), 2):
                if not self.house_peers[cell] >> other & 1:
                    found.setdefault((cell, other), rule.source)
        return found

    def _forbids_repeats(self, rule: Primitive) -> bool:
        """Distinct values mean distinct digits only where a digit has one value."""
        if isinstance(rule, Links):
            return rule.relation == "rise" and rule.amount > 0 and rule.values == self.board.digits
        return isinstance(rule, Run | Spaced) and rule.values == self.board.digits


def _properties(shading: Shading, cells: tuple[int, ...]) -> Iterator[Primitive]:
    """A snake or loop is connected. A snake fills no 2x2 block, since those four cells would be a loop."""
    shapes, ends = dict(shading.shape), dict(shading.ends)
    snakes = [shade for shade, form in shading.shape if form == "snake"]
    yield from (p.NoBlock(_SHADING, cells, shade) for shade in dict.fromkeys((*shading.no_2x2, *snakes)))
    yield from (p.Connected(_SHADING, cells, shade) for shade in dict.fromkeys((*shading.connected, *shapes)))
    yield from (p.ReachBorder(_SHADING, cells, shade) for shade in shading.reach_border)
    yield from (p.NoDiagonal(_SHADING, cells, shade) for shade in shading.no_diagonal)
    yield from (p.NoTouch(_SHADING, cells, shade, touch == "corner") for shade, touch in shading.no_touch)
    yield from (p.PerHouse(_SHADING, cells, shade, count) for shade, count in shading.per_house)
    yield from (p.PerDigit(_SHADING, cells, shade, count) for shade, count in shading.per_digit)
    yield from (p.Shape(_SHADING, cells, shade, form == "loop", ends.get(shade, ())) for shade, form in shading.shape)


def cited(*rules: Primitive | House | Source | Iterable[int] | None) -> tuple[int, ...]:
    """The clues behind some primitives, houses and sources, with any that are cited already."""
    clues: set[int | None] = set()
    for rule in rules:
        if isinstance(rule, Primitive):
            clues.add(rule.source.clue)
        elif isinstance(rule, House | Source):
            clues.add(rule.clue)
        elif rule:
            clues.update(rule)
    return tuple(sorted(clue for clue in clues if clue is not None))
