"""Clauses for a rule on every area of a shade. An area is measured from one of its cells, once a model has it."""

from collections.abc import Iterable

from stepsolver.model.bitset import members
from stepsolver.model.geometry import plane_of
from stepsolver.model.primitives import Areas
from stepsolver.referee.cells import Cells, masks_by_value
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic, Number
from stepsolver.referee.reach import Flood
from stepsolver.referee.shading import groups


class AreaRule:
    """`unknown` is the number that every area totals, if the rule has one."""

    def __init__(self, grid: Cells, numbers: Arithmetic, rule: Areas, guard: int, unknown: Number | None) -> None:
        self._unknown = unknown
        self._grid, self._numbers, self._rule, self._guard = grid, numbers, rule, guard
        self._board, self._formula, self._roots = grid.board, grid.formula, set[int]()
        self._has = [grid.shade(cell, rule.shaded) for cell in grid.board.cells]
        grid.formula.inspect(guard, self._inspect)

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
        off = [-has if zone >> cell & 1 else TRUE for cell, has in enumerate(self._has)]
        flood = Flood(self._grid, [TRUE if cell == root else FALSE for cell in cells], off)
        flood.require(guard)
        near = plane_of(self._board).rings(1 << root, zone, most - 1)[-1]
        for cell in members(zone & ~near):
            self._formula.add(-guard, -flood.wet[cell])
        return {cell: flood.wet[cell] for cell in members(near) if flood.wet[cell] != FALSE}

    def _measure(self, root: int, zone: int) -> None:
        rule, grid, numbers, formula = self._rule, self._grid, self._numbers, self._formula
        guard = formula.all_of(self._guard, self._has[root])
        inside = self._inside(root, zone, guard)
        size = numbers.count(inside.values())
        numbers.confine(size, rule.size[0] if rule.size else 1, rule.most_cells(self._board), guard)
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
        if rule.height or rule.different or rule.distinct:
            self._digits(inside, size, guard)

    def _digits(self, inside: dict[int, int], size: Number, guard: int) -> None:
        rule, board, numbers, formula = self._rule, self._board, self._numbers, self._formula
        places = [
            [formula.all_of(member, self._grid.digits[cell][rank]) for cell, member in inside.items()]
            for rank in range(board.size)
        ]
        held = [formula.any_of(own) for own in places]
        height = Number(board.digits, lambda digit: formula.any_of(held[digit - board.low :]))
        if rule.height == "size":
            numbers.equate(size, height, guard)
        elif rule.height:
            numbers.confine(height, *rule.height, guard)
        if rule.different:
            numbers.confine(numbers.count(held), *rule.different, guard)
        if rule.distinct:
            numbers.equate(size, numbers.count(held), guard)
            for own in places:
                self._once(own, guard)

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
