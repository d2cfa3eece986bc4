"""Shorthands with which a clue states its primitives."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import lcm
from typing import cast

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.machine import DEAD, TooLarge, machine_of, without_repeats
from stepsolver.model.primitives import Allow, Links, Primitive, Relation, Scan, Source, Table, Total
from stepsolver.model.values import Value, ValueTable, whole_table
from stepsolver.words.phrases import capital

Line = tuple[int, ...]
Term = tuple[int, ValueTable]
Needs = tuple[tuple[int, int], ...]

_MOST_MOVES = 600_000
_PARTS = {2: "halves", 3: "thirds", 4: "quarters"}


@dataclass(frozen=True)
class Builder:
    """Builds one clue's primitives. `tables` is what it reads in each cell, and `within` what its cells can be."""

    board: Board
    source: Source
    tables: tuple[ValueTable, ...]
    within: int

    @classmethod
    def of_digits(cls, board: Board, source: Source) -> "Builder":
        return cls(board, source, (board.digits,) * len(board.cells), board.full)

    @property
    def unit(self) -> str:
        return "values" if self.board.worth and self.tables is self.board.worth.tables else "digits"

    def shared(self, cells: Iterable[int]) -> Table | None:
        """The table of these cells, unless their values differ from cell to cell or have fractions."""
        return whole_table(*(self.tables[cell] for cell in cells)) if self.unit == "values" else self.board.digits

    def named(self, name: str) -> "Builder":
        return replace(self, source=self.source._replace(name=name))

    def mask(self, cell: int, test: Callable[[Value], bool]) -> int:
        """The candidates whose value in a cell passes a test."""
        return bitset(candidate for candidate, value in enumerate(self.tables[cell]) if test(value))

    def passing(self, cells: Line, test: Callable[[Value], bool], says: str) -> list[Primitive]:
        """Every value passes a test. `says` completes "must be"."""
        masks = {cell: self.mask(cell, test) for cell in cells}
        return [self.allow(tuple(c for c in masks if masks[c] == own), own, says) for own in once(masks.values())]

    def digit_mask(self, *digits: int) -> int:
        return self.board.spread(bitset(digit - self.board.low for digit in digits))

    def allow(self, cells: Line, mask: int, says: str) -> Allow:
        return Allow(self.source, once(cells), mask, says)

    def impossible(self, cells: Line) -> Allow:
        return self.allow(cells[:1], 0, "part of a clue that no digits can fill")

    def chain(
        self, cells: Line, test: Callable[[Value, Value], bool], relation: Relation, says: str, amount: int = 0
    ) -> list[Primitive]:
        """Each value stands in a relation to the next."""
        if cells[1:] and (table := self.shared(cells)):
            return self.linked(cells, follows_where(test, table, table), relation, says, amount)
        pairs = ((pair, follows_where(test, *(self.tables[cell] for cell in pair))) for pair in pairwise(cells))
        return joined(link for pair, follows in pairs for link in self.linked(pair, follows, "other", says))

    def linked(
        self, cells: Line, follows: tuple[int, ...], relation: Relation, says: str, amount: int = 0
    ) -> list[Primitive]:
        """As few Links as will cover the line: a new one starts wherever the line meets itself."""
        pieces = [cells] if len(set(cells)) == len(cells) > 1 else pairwise(cells)
        values = self.shared(cells) or self.board.digits
        return joined(Links(self.source, piece, follows, relation, says, values, amount) for piece in pieces)

    def equal(self, cell: int, other: int, says: str) -> list[Primitive]:
        return self.chain((cell, other), operator.eq, "equal", says) if cell != other else []

    def terms(self, cells: Iterable[int]) -> list[Term]:
        return [(cell, self.tables[cell]) for cell in cells]

    def total(self, terms: Sequence[Term], low: int, high: int, target: Sequence[Term] = ()) -> Total:
        """The terms, less the target, add up to between `low` and `high`. Fractions are multiplied out."""
        exact = summed([*((cell, scaled(table, -1)) for cell, table in target), *terms])
        source, apart = self.source, once(cell for cell, _ in target)
        if not self.board.worth or self.board.worth.plain:
            return Total(source, tuple(exact), cast(tuple[Table, ...], (*exact.values(),)), low, high, self.unit, apart)
        parts = lcm(*(amount.denominator for table in exact.values() for amount in table))
        if parts > 1:
            source = source._replace(name=f"{source.name} (counting in {_PARTS.get(parts, f'{parts}ths')})")
        tables = tuple(tuple(int(amount * parts) for amount in table) for table in exact.values())
        return Total(source, tuple(exact), tables, low * parts, high * parts, self.unit, apart)

    def count(self, needs: Iterable[tuple[int, int]], low: int, high: int, measure: str) -> Total:
        """Between `low` and `high` of the cells are in their masks."""
        candidates = range(len(self.board.digits))
        terms = [(cell, tuple(mask >> candidate & 1 for candidate in candidates)) for cell, mask in needs]
        return replace(self.total(terms, low, high), measure=measure, counts=True)

    def equation(self, target: Line, cells: Line) -> list[Primitive]:
        """Two groups of cells have the same total."""
        if len(target) == len(cells) == 1:
            return self.equal(target[0], cells[0], f"the two {self.unit} are equal")
        return [self.total(self.terms(cells), 0, 0, self.terms(target))]

    def spelling(self, cells: Line, terms: Sequence[Term], of_values: bool = False) -> list[Term]:
        """The place values of cells that spell the total of `terms`. Digits are cut off where too large anyway."""
        if of_values:
            return [(cell, scaled(self.tables[cell], 10**place)) for place, cell in enumerate(cells[::-1])][::-1]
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


def affordable(builder: Builder, scan: Scan) -> Scan:
    """The machine itself, unless it has too many states to reason about."""
    try:
        machine_of(scan, members(builder.board.full), _MOST_MOVES)
    except TooLarge:
        raise UnsupportedError(f"{capital(scan.source.name)} has too many partial results to reason about.") from None
    return scan


def by_different_digits(builder: Builder, scan: Scan) -> Scan:
    """An affordable machine, less the moves that would need a digit twice if its cells share a house."""
    board, whole = builder.board, machine_of(affordable(builder, scan), members(builder.board.full))
    if not in_one_house(board, scan.cells) or not whole[0] or (table := without_repeats(whole, board.size)) == whole:
        return scan

    def advance(state: Hashable, position: int, candidate: int) -> int | None:
        assert isinstance(state, int)
        return after if table[0] and (after := table[position][state][candidate]) != DEAD else None

    return replace(scan, start=0, advance=advance, accepts=lambda _: True)


def in_one_house(board: Board, cells: Line) -> bool:
    bits = bitset(cells)
    return any(not bits & ~house.bits for house in board.houses)


def once(cells: Iterable[int]) -> Line:
    return tuple(dict.fromkeys(cells))


def scaled(table: ValueTable, factor: int) -> ValueTable:
    return tuple(amount * factor for amount in table)


def summed(terms: Iterable[Term]) -> dict[int, ValueTable]:
    """One table for each cell, however often it is listed."""
    tables: dict[int, ValueTable] = {}
    for cell, table in terms:
        tables[cell] = tuple(map(operator.add, tables[cell], table)) if cell in tables else table
    return tables


def cells_read(first: Line, stated: Iterable[Primitive]) -> Line:
    return once((*first, *(cell for primitive in stated for cell in primitive.cells)))


@lru_cache(maxsize=256)
def follows_where(test: Callable[[Value, Value], bool], values: ValueTable, after: ValueTable) -> tuple[int, ...]:
    return tuple(bitset(i for i, second in enumerate(after) if test(first, second)) for first in values)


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
