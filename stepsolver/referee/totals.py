"""Clauses for totals, with lemmas on which sets of different digits make them."""

from collections.abc import Container
from itertools import combinations
from math import comb

from stepsolver.model.bitset import bitset, members
from stepsolver.model.primitives import Table, Total
from stepsolver.referee.cells import Cells, masks_by_value
from stepsolver.referee.formula import FALSE
from stepsolver.referee.numbers import Arithmetic, Number, negated

_MOST_CAGE_SETS = 2000
_MOST_GROUP_SETS = 130
_LARGE_GROUP = 4


class Totals:
    """A total adds up *groups*: cells that read alike and cannot repeat a digit. Totals share their groups."""

    def __init__(self, grid: Cells, numbers: Arithmetic) -> None:
        self._grid, self._numbers, self._formula = grid, numbers, grid.formula
        self._sums: dict[tuple[tuple[int, ...], Table], Number] = {}
        self.provisos: dict[int | None, list[int]] = {}
        """By clue, the literals on which its lemmas wait, and which another clue may well make true."""

    def total(self, rule: Total, guard: int) -> None:
        if rule.distinct:
            self._grid.distinct(rule.cells, guard)
        groups = self._groups(rule)
        if len(groups) == 1 and not rule.negate and self._has_few_sets(*groups[0], _MOST_CAGE_SETS):
            self._choose_digits(*groups[0], range(rule.low, rule.high + 1), self._differing(rule, rule.cells, guard))
        parts = [self._sum(cells, table, len(groups) > 1) for cells, table in groups]
        self._numbers.confine(self._numbers.total(parts), rule.low, rule.high, guard, rule.negate)
        large = [cells for cells, table in groups if self._is_large(cells, table)]
        if large:
            guard = self._formula.all_of(*(self._differing(rule, cells, guard) for cells in large))
            pairs = zip(groups, parts, strict=True)
            again = [self._by_digit(*group, guard) if group[0] in large else part for group, part in pairs]
            self._numbers.confine(self._numbers.total(again), rule.low, rule.high, guard, rule.negate)
        if groups[1:] and len(rule.cells) > _LARGE_GROUP and len(set(rule.tables)) == 1 and not rule.counts:
            self._of_one_shade(rule, guard)

    def _of_one_shade(self, rule: Total, guard: int) -> None:
        """If just one shade counts, then wherever none of its digits repeats they are added and counted as a set."""
        grid, numbers, table, board = self._grid, self._numbers, rule.tables[0], self._grid.board
        for shaded in (True, False) if board.shading else ():
            if not any(table[candidate] for candidate in members(board.shade_mask(not shaded))):
                own = members(board.shade_mask(shaded))
                times = {c: numbers.count(grid.within(cell, 1 << c) for cell in rule.cells) for c in own}
                unrepeated = [-count.at_least(2) for count in times.values()]
                self.provisos.setdefault(rule.source.clue, []).extend(unrepeated)
                once = self._formula.all_of(guard, *unrepeated)
                total = numbers.total([numbers.flag(times[c].at_least(1), table[c]) for c in own if table[c]])
                numbers.confine(total, rule.low, rule.high, once, rule.negate)
                digits = numbers.count(count.at_least(1) for count in times.values())
                numbers.equate(numbers.count(grid.shade(cell, shaded) for cell in rule.cells), digits, once)

    def _differing(self, rule: Total, cells: tuple[int, ...], guard: int) -> int:
        """The guard under which the rule holds and no digit repeats in one of its groups."""
        return guard if rule.distinct else self._formula.all_of(guard, self._grid.all_apart(cells))

    def _is_large(self, cells: tuple[int, ...], table: Table) -> bool:
        return len(cells) >= _LARGE_GROUP and not self._has_few_sets(cells, table, _MOST_GROUP_SETS)

    def _by_digit(self, cells: tuple[int, ...], table: Table, guard: int) -> Number:
        """The total of a large group whose sets of digits are not listed, added digit by digit and not cell by cell."""
        grid, numbers, size = self._grid, self._numbers, self._grid.board.size
        numbers.confine(numbers.count(grid.present(cells, r) for r in range(size)), len(cells), len(cells), guard)
        shares = []
        for rank in range(size):
            masks = masks_by_value(table, grid.board.spread(1 << rank))
            ways = {value: self._formula.any_of(grid.within(c, mask) for c in cells) for value, mask in masks.items()}
            self._formula.add(-grid.present(cells, rank), *ways.values())
            self._formula.at_most_one(ways.values(), guard)
            shares.append(numbers.total([numbers.flag(literal, value) for value, literal in ways.items() if value]))
        return numbers.total(shares)

    def _groups(self, rule: Total) -> list[tuple[tuple[int, ...], Table]]:
        """The target's groups come last."""
        groups: list[tuple[list[int], Table]] = []
        for cell, table in sorted(zip(rule.cells, rule.tables, strict=True), key=lambda term: term[0] in rule.target):
            for cells, its_table in groups:
                if table == its_table and (rule.distinct or FALSE not in (self._grid.apart(cell, c) for c in cells)):
                    cells.append(cell)
                    break
            else:
                groups.append(([cell], table))
        return [(tuple(cells), table) for cells, table in groups]

    def _has_few_sets(self, cells: tuple[int, ...], table: Table, most: int) -> bool:
        """Whether the group's total depends only on which digits it holds, and those can be listed."""
        size = self._grid.board.size
        return len(cells) > 1 and table[:size] == table[-size:] and comb(size, len(cells)) <= most

    def _sum(self, cells: tuple[int, ...], table: Table, lemmas: bool) -> Number:
        if max(table) <= 0 and min(table) < 0:
            return negated(self._sum(cells, tuple(-value for value in table), lemmas))
        if (cells, table) not in self._sums:
            self._sums[cells, table] = total = self._numbers.total([self._grid.number(cell, table) for cell in cells])
            listed = lemmas and self._has_few_sets(cells, table, _MOST_GROUP_SETS)
            if listed and (apart := self._grid.all_apart(cells)) != FALSE:
                choices = self._choose_digits(cells, table, total.values, apart)
                for value in total.values:
                    self._formula.add(
                        -apart, -total.at_least(value), total.at_least(value + 1), *choices.get(value, ())
                    )
                    for choice in choices.get(value, ()):
                        self._numbers.confine(total, value, value, choice)
        return self._sums[cells, table]

    def _choose_digits(
        self, cells: tuple[int, ...], table: Table, totals: Container[int], guard: int
    ) -> dict[int, list[int]]:
        """Under the guard, the cells hold one set of digits with such a total. Gives the sets' literals by total."""
        formula = self._formula
        present = [self._grid.present(cells, rank) for rank in range(self._grid.board.size)]
        ranks = [rank for rank, literal in enumerate(present) if literal != FALSE]
        sets: dict[int, int] = {}
        by_total: dict[int, list[int]] = {}
        for digits in combinations(ranks, len(cells)):
            if (total := sum(table[rank] for rank in digits)) in totals:
                sets[bitset(digits)] = choice = formula.new()
                by_total.setdefault(total, []).append(choice)
        formula.add(-guard, *sets.values())
        for rank in ranks:
            for wanted, literal in ((1, present[rank]), (0, -present[rank])):
                agreeing = [choice for digits, choice in sets.items() if digits >> rank & 1 == wanted]
                formula.add(-guard, -literal, *agreeing)
                for choice in agreeing:
                    formula.add(-choice, literal)
        return by_total
