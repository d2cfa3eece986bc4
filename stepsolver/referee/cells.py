"""The variables of a grid: each cell's digit and shade, and literals for any set of its candidates."""

from collections.abc import Sequence
from itertools import combinations

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Filling, Masks
from stepsolver.model.primitives import Table
from stepsolver.referee.formula import FALSE, TRUE, Formula
from stepsolver.referee.numbers import Number


def masks_by_value(table: Table, domain: int) -> dict[int, int]:
    """For each entry of a table, the candidates of `domain` that have it."""
    masks: dict[int, int] = {}
    for candidate in members(domain):
        masks[table[candidate]] = masks.get(table[candidate], 0) | 1 << candidate
    return masks


class Cells:
    """`digits[cell][rank]` and `shaded[cell]` are literals. What `domains` rules out is constantly false."""

    def __init__(self, formula: Formula, board: Board, domains: Masks) -> None:
        self.formula, self.board, self.domains = formula, board, domains
        self.shaded = [self._new_shade(mask) for mask in domains]
        self.digits = [self._new_digits(cell) for cell in board.cells]
        self._candidates: dict[int, list[int]] = {}
        self._within: dict[tuple[int, int], int] = {}
        self._numbers: dict[tuple[int, Table], Number] = {}
        self._apart: dict[tuple[int, int], int] = {}

    def shade(self, cell: int, shaded: bool) -> int:
        return self.shaded[cell] if shaded else -self.shaded[cell]

    def opposite(self, cell: int, other: int) -> int:
        return self.formula.differ(self.shaded[cell], self.shaded[other])

    def within(self, cell: int, mask: int) -> int:
        """A literal for the cell being one of these candidates."""
        mask &= self.domains[cell]
        if (cell, mask) not in self._within:
            rest = self.domains[cell] ^ mask
            self._within[cell, mask] = literal = self._split(cell, mask, rest)
            self._within[cell, rest] = -literal
        return self._within[cell, mask]

    def number(self, cell: int, table: Table) -> Number:
        if (cell, table) not in self._numbers:
            values = masks_by_value(table, self.domains[cell]) or {0: 0}
            self._numbers[cell, table] = Number(
                values, lambda bound: self.within(cell, bitset(c for c, value in enumerate(table) if value >= bound))
            )
        return self._numbers[cell, table]

    def present(self, cells: tuple[int, ...], rank: int) -> int:
        return self.formula.any_of(self.digits[cell][rank] for cell in cells)

    def houses(self, guards: Sequence[int]) -> None:
        """Each house of the board holds every digit once, under its own guard."""
        sharing: dict[tuple[int, int], list[int]] = {}
        for house, guard in zip(self.board.houses, guards, strict=True):
            self.distinct(house.cells, guard)
            for pair in combinations(house.cells, 2) if guard != TRUE else ():
                sharing.setdefault(pair, []).append(guard)
        self._apart |= {pair: self.formula.any_of([*own, self.apart(*pair)]) for pair, own in sharing.items()}

    def distinct(self, cells: tuple[int, ...], guard: int = TRUE) -> None:
        """Under the guard no digit repeats, so as many cells as digits hold them all."""
        board, add, digits, domains = self.board, self.formula.add, self.digits, self.domains
        if len(cells) > board.size:
            add(-guard)
            return
        for pair in combinations(sorted(cells), 2):
            if self._apart.get(pair) != TRUE:
                cell, other = pair
                for rank in members(board.ranks(domains[cell]) & board.ranks(domains[other])):
                    add(-guard, -digits[cell][rank], -digits[other][rank])
                if guard == TRUE:
                    self._apart[pair] = TRUE
        if len(cells) == board.size:
            for rank in range(board.size):
                add(-guard, *(digits[cell][rank] for cell in cells))

    def apart(self, cell: int, other: int) -> int:
        """The guard under which two cells hold different digits, whichever clues are switched on."""
        return self._apart.get((min(cell, other), max(cell, other)), FALSE)

    def all_apart(self, cells: tuple[int, ...]) -> int:
        guards = [self.apart(*pair) for pair in combinations(cells, 2)]
        return self.formula.all_of(*guards)

    def filling(self) -> Filling:
        """The grid of the last model."""
        holds = self.formula.holds
        ranks = (next(rank for rank, literal in enumerate(digits) if holds(literal)) for digits in self.digits)
        return Filling(tuple(rank + self.board.low for rank in ranks), tuple(map(holds, self.shaded)))

    def forbid(self, filling: Filling) -> None:
        digits = (-self.digits[cell][digit - self.board.low] for cell, digit in enumerate(filling.digits))
        self.formula.add(*digits, *(-self.shade(cell, shaded) for cell, shaded in enumerate(filling.shaded)))

    def _new_shade(self, mask: int) -> int:
        shade = self.board.shade_of(mask)
        return self.formula.new() if shade is None else TRUE if shade else FALSE

    def _new_digits(self, cell: int) -> list[int]:
        board, formula, domain = self.board, self.formula, self.domains[cell]
        ranks, literals = members(board.ranks(domain)), [FALSE] * board.size
        for rank in ranks:
            literals[rank] = formula.new() if len(ranks) > 1 else TRUE
        formula.add(*literals)
        formula.at_most_one(literals)
        for candidate in members(board.spread(board.ranks(domain)) ^ domain):
            formula.add(-literals[candidate % board.size], self.shade(cell, candidate < board.size))
        return literals

    def _split(self, cell: int, mask: int, rest: int) -> int:
        """A literal that is true for the candidates of `mask` and false for the rest."""
        board, formula = self.board, self.formula
        if not mask or not rest:
            return TRUE if mask else FALSE
        if {board.shade_of(mask), board.shade_of(rest)} == {True, False}:
            return self.shade(cell, bool(mask & board.shaded))
        if board.ranks(mask) & board.ranks(rest):
            atoms = self._candidate_literals(cell)
        else:
            atoms, mask, rest = self.digits[cell], board.ranks(mask), board.ranks(rest)
        inside, outside = [atoms[i] for i in members(mask)], [atoms[i] for i in members(rest)]
        if len(inside) == 1 or len(outside) == 1:
            return inside[0] if len(inside) == 1 else -outside[0]
        gate = formula.any_of(inside)
        formula.add(gate, *outside)
        for literal in outside:
            formula.add(-gate, -literal)
        return gate

    def _candidate_literals(self, cell: int) -> list[int]:
        if cell not in self._candidates:
            size, formula, digits = self.board.size, self.formula, self.digits[cell]
            literals = [FALSE] * (2 * size)
            for candidate in members(self.domains[cell]):
                literals[candidate] = formula.all_of(digits[candidate % size], self.shade(cell, candidate >= size))
            for rank, digit in enumerate(digits):
                formula.add(-digit, literals[rank], literals[rank + size])
            formula.add(self.shaded[cell], *literals[:size])
            formula.add(-self.shaded[cell], *literals[size:])
            self._candidates[cell] = literals
        return self._candidates[cell]
