"""Clauses for a rule on every area of a shade.

Which digits an area holds is spread over it by one flood for each digit. What that cannot tell is measured from one of
the area's cells, once a model has it.
"""

from collections.abc import Iterable
from itertools import pairwise

from stepsolver.model.bitset import members
from stepsolver.model.geometry import plane_of
from stepsolver.model.primitives import Areas
from stepsolver.referee.cells import Cells, masks_by_value
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic, Number
from stepsolver.referee.reach import Flood, distinct_anywhere
from stepsolver.referee.shading import groups


class AreaRule:
    """`unknown` is the number that every area totals, if the rule has one."""

    def __init__(self, grid: Cells, numbers: Arithmetic, rule: Areas, guard: int, unknown: Number | None) -> None:
        self._unknown = unknown
        self._grid, self._numbers, self._rule, self._guard = grid, numbers, rule, guard
        self._board, self._formula, self._roots = grid.board, grid.formula, set[int]()
        self._has = [grid.shade(cell, rule.shaded) for cell in grid.board.cells]
        self._off = {
            zone: [-has if zone >> cell & 1 else TRUE for cell, has in enumerate(self._has)] for zone in rule.zones
        }
        self._heights: dict[int, Number] = {}
        for zone in rule.zones if rule.height or rule.different or rule.distinct else ():
            self._digits(zone)
        if rule.total or rule.renban or (not rule.distinct and (rule.size or rule.height == "size")):
            grid.formula.inspect(guard, self._inspect)

    def _digits(self, zone: int) -> None:
        """Where no digit repeats, the count of different digits is the size."""
        rule, grid, numbers, off = self._rule, self._grid, self._numbers, self._off[zone]
        floods = [Flood(grid, [digits[rank] for digits in grid.digits], off) for rank in range(self._board.size)]
        for flood in floods:
            flood.require(self._guard)
        if rule.distinct:
            distinct_anywhere(grid, off, self._guard)
        for cell in members(zone):
            guard, held = self._formula.all_of(self._guard, self._has[cell]), [flood.wet[cell] for flood in floods]
            self._heights[cell], different = self._height(held), numbers.count(held)
            if rule.height and rule.height != "size":
                numbers.confine(self._heights[cell], *rule.height, guard)
            if rule.different:
                numbers.confine(different, *rule.different, guard)
            if rule.distinct:
                self._size(cell, different, guard)
            if rule.distinct and rule.height == "size" and self._board.low == 1:
                for lower, higher in pairwise(held):
                    self._formula.add(-guard, -higher, lower)

    def _height(self, held: list[int]) -> Number:
        return Number(self._board.digits, lambda digit: self._formula.any_of(held[digit - self._board.low :]))

    def _size(self, cell: int, size: Number, guard: int) -> None:
        rule = self._rule
        self._numbers.confine(size, rule.size[0] if rule.size else 1, rule.most_cells(self._board), guard)
        if rule.height == "size":
            self._numbers.equate(size, self._heights[cell], guard)

    def _inspect(self) -> bool:
        holds, known = self._formula.holds, len(self._roots)
        for zone in self._rule.zones:
            for area in groups(self._board, [cell for cell in members(zone) if holds(self._has[cell])]):
                if self._roots.isdisjoint(area):
                    self._roots.add(min(area))
                    self._measure(min(area), zone)
        return len(self._roots) == known

    def _inside(self, root: int, zone: int, guard: int) -> dict[int, int]:
        """For each cell that is near enough, whether it is in the root's area."""
        cells, most = self._board.cells, self._rule.most_cells(self._board)
        flood = Flood(self._grid, [TRUE if cell == root else FALSE for cell in cells], self._off[zone])
        flood.require(guard)
        near = plane_of(self._board).rings(1 << root, zone, most - 1)[-1]
        for cell in members(zone & ~near):
            self._formula.add(-guard, -flood.wet[cell])
        return {cell: flood.wet[cell] for cell in members(near) if flood.wet[cell] != FALSE}

    def _measure(self, root: int, zone: int) -> None:
        rule, grid, numbers, formula = self._rule, self._grid, self._numbers, self._formula
        guard = formula.all_of(self._guard, self._has[root])
        inside = self._inside(root, zone, guard)
        self._size(root, numbers.count(inside.values()), guard)
        if rule.total:
            terms = [numbers.gated(member, grid.number(cell, rule.tables[cell])) for cell, member in inside.items()]
            total = numbers.total(terms)
            numbers.confine(total, rule.total[0] * rule.unit, rule.total[1] * rule.unit, guard)
            if self._unknown:
                for value in self._unknown.values[1:]:
                    for bound in ((value - 1) * rule.unit + 1, value * rule.unit):
                        formula.equate(total.at_least(bound), self._unknown.at_least(value), guard)
        if rule.renban:
            self._renban(inside, guard)

    def _renban(self, inside: dict[int, int], guard: int) -> None:
        """No value is a fraction or repeats, and just one lacks the value below it."""
        rule, formula, places = self._rule, self._formula, dict[int, list[int]]()
        for cell, member in inside.items():
            for value, mask in masks_by_value(rule.tables[cell], self._board.shade_mask(rule.shaded)).items():
                places.setdefault(value, []).append(formula.all_of(member, self._grid.within(cell, mask)))
        held = {value: formula.any_of(own) for value, own in places.items()}
        for value, own in places.items():
            self._once(own, guard)
            if value % rule.unit:
                formula.add(-guard, -held[value])
        self._once((formula.all_of(has, -held.get(value - rule.unit, FALSE)) for value, has in held.items()), guard)

    def _once(self, literals: Iterable[int], guard: int) -> None:
        self._numbers.confine(self._numbers.count(literals), 0, 1, guard)
