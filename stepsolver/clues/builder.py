"""Shorthands with which a clue states its primitives."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.primitives import Allow, Links, Primitive, Relation, Source, Table, Total

Line = tuple[int, ...]
Term = tuple[int, Table]
Needs = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Builder:
    """Builds one clue's primitives. `values` is what it reads, and `within` the candidates that its cells can be."""

    board: Board
    source: Source
    values: Table
    within: int

    @property
    def unit(self) -> str:
        return "digits" if self.values == self.board.digits else "values"

    def named(self, name: str) -> "Builder":
        return replace(self, source=self.source._replace(name=name))

    def mask(self, test: Callable[[int], bool]) -> int:
        """The candidates whose value passes a test."""
        return self.board.mask_where(lambda candidate: test(self.values[candidate]))

    def digit_mask(self, *digits: int) -> int:
        return self.board.spread(bitset(digit - self.board.low for digit in digits))

    def allow(self, cells: Line, mask: int, says: str) -> Allow:
        return Allow(self.source, once(cells), mask, says)

    def impossible(self, cells: Line) -> Allow:
        return self.allow(cells[:1], 0, "part of a clue that no digits can fill")

    def chain(
        self, cells: Line, test: Callable[[int, int], bool], relation: Relation, says: str, amount: int = 0
    ) -> list[Primitive]:
        """Each value stands in a relation to the next."""
        return self.linked(cells, follows_where(test, self.values), relation, says, amount)

    def linked(
        self, cells: Line, follows: tuple[int, ...], relation: Relation, says: str, amount: int = 0
    ) -> list[Primitive]:
        """As few Links as will cover the line: a new one starts wherever the line meets itself."""
        pieces = [cells] if len(set(cells)) == len(cells) > 1 else pairwise(cells)
        return joined(Links(self.source, piece, follows, relation, says, self.values, amount) for piece in pieces)

    def equal(self, cell: int, other: int, says: str) -> list[Primitive]:
        return self.chain((cell, other), operator.eq, "equal", says) if cell != other else []

    def terms(self, cells: Iterable[int]) -> list[Term]:
        return [(cell, self.values) for cell in cells]

    def total(self, terms: Sequence[Term], low: int, high: int, target: Sequence[Term] = ()) -> Total:
        """The terms, less the target, add up to between `low` and `high`."""
        tables = summed([*((cell, scaled(table, -1)) for cell, table in target), *terms])
        apart = once(cell for cell, _ in target)
        return Total(self.source, tuple(tables), tuple(tables.values()), low, high, self.unit, apart)

    def equation(self, target: Line, cells: Line) -> list[Primitive]:
        """Two groups of cells have the same total."""
        if len(target) == len(cells) == 1:
            return self.equal(target[0], cells[0], f"the two {self.unit} are equal")
        return [self.total(self.terms(cells), 0, 0, self.terms(target))]

    def spelling(self, cells: Line, terms: Sequence[Term]) -> list[Term]:
        """The place values of digits that spell the total of `terms`, cut off where they are too large anyway."""
        cap = max(sum(max(0, *table) for _, table in terms) + 1, max(self.board.digits) * 10)
        return [
            (cell, tuple(min(digit * 10 ** (len(cells) - place), cap) for digit in self.board.digits))
            for place, cell in enumerate(cells, 1)
        ]

    def bounds(self, total: Total, needs: Needs = ()) -> tuple[int, int]:
        """Limits on a total when some cells are held to masks. Cells of one house take different digits."""
        masks, board = dict(needs), self.board
        choices = [
            (candidate % board.size, table[candidate], cell)
            for cell, table in zip(total.cells, total.tables, strict=True)
            for candidate in members(masks.get(cell, board.full))
        ]
        by_cell = _extremes((cell, amount) for _, amount, cell in choices)
        low, high = sum(by_cell[0]), sum(by_cell[1])
        if total.distinct or in_one_house(board, total.cells):
            least, most = _extremes((rank, amount) for rank, amount, _ in choices)
            low, high = max(low, sum(least[: len(total.cells)])), min(high, sum(most[: len(total.cells)]))
        return low, high

    def simplified(self, stated: Iterable[Primitive], needs: Needs) -> tuple[Primitive, ...] | None:
        """The primitives without totals that `needs` already settles, or None if one plainly fails."""
        kept = []
        for primitive in stated:
            if isinstance(primitive, Allow) and not primitive.mask:
                return None
            if isinstance(primitive, Total):
                low, high = self.bounds(primitive, needs)
                never = high < primitive.low or low > primitive.high
                always = primitive.low <= low and high <= primitive.high
                if always if primitive.negate else never:
                    return None
                if (never or always) and not primitive.distinct:
                    continue
            kept.append(primitive)
        return tuple(kept)


def _extremes(amounts: Iterable[tuple[int, int]]) -> tuple[list[int], list[int]]:
    """Each key's least amount in rising order, and its greatest in falling order."""
    groups: dict[int, list[int]] = {}
    for key, amount in amounts:
        groups.setdefault(key, []).append(amount)
    return sorted(map(min, groups.values())), sorted(map(max, groups.values()), reverse=True)


def in_one_house(board: Board, cells: Line) -> bool:
    bits = bitset(cells)
    return any(not bits & ~house.bits for house in board.houses)


def once(cells: Iterable[int]) -> Line:
    return tuple(dict.fromkeys(cells))


def scaled(table: Table, factor: int) -> Table:
    return tuple(amount * factor for amount in table)


def summed(terms: Iterable[Term]) -> dict[int, Table]:
    """One table for each cell, however often it is listed."""
    tables: dict[int, Table] = {}
    for cell, table in terms:
        tables[cell] = tuple(map(operator.add, tables[cell], table)) if cell in tables else table
    return tables


def cells_read(first: Line, stated: Iterable[Primitive]) -> Line:
    return once((*first, *(cell for primitive in stated for cell in primitive.cells)))


@lru_cache(maxsize=256)
def follows_where(test: Callable[[int, int], bool], values: Table) -> tuple[int, ...]:
    return tuple(bitset(i for i, second in enumerate(values) if test(first, second)) for first in values)


def joined(stated: Iterable[Primitive]) -> list[Primitive]:
    """The primitives, with each Links that carries on from the one before made part of it."""
    found: list[Primitive] = []
    for primitive in stated:
        if found and _carries_on(found[-1], primitive):
            found[-1] = replace(found[-1], cells=found[-1].cells + primitive.cells[1:])
        else:
            found.append(primitive)
    return found


def _carries_on(last: Primitive, new: Primitive) -> bool:
    return (
        isinstance(last, Links)
        and isinstance(new, Links)
        and (last.follows, last.says, last.cells[-1]) == (new.follows, new.says, new.cells[0])
        and set(last.cells).isdisjoint(new.cells[1:])
    )
