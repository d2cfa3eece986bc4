"""Clauses for a rule on every area of a shade.

Which digits an area holds is spread over it by one flood for each digit. Small areas are counted, and small totals
added, along a tree. What those cannot tell is measured from one of the area's cells, once a model has it.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.geometry import plane_of
from stepsolver.model.primitives import Areas
from stepsolver.referee.cells import Cells, masks_by_value
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic, Number, constant
from stepsolver.referee.reach import Flood, distinct_anywhere
from stepsolver.referee.shading import anchor, groups

_LARGEST_TOTAL = 50
"""The clauses of a tree grow with the square of this."""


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
        self._different: dict[int, Number] = {}
        self._most = rule.most_cells(grid.board)
        self._small = self._most <= 2 * grid.board.size
        tables = {table[grid.board.size * rule.shaded :][: grid.board.size] for table in rule.tables}
        self._run = min(tables) if rule.renban and len(tables) == 1 and len(set(min(tables))) == grid.board.size else ()
        """For a renban in which each digit has a value of its own, those values."""
        self._distinct = rule.distinct or bool(self._run)
        for zone in rule.zones if rule.height or rule.different or self._distinct else ():
            self._digits(zone)
        uncounted = not self._distinct and bool(rule.size or rule.height == "size")
        # A total in a small zone is cheaply measured from each of its cells.
        wide = any(zone.bit_count() > 2 * grid.board.size for zone in rule.zones)
        adds = bool(rule.total and wide and min(map(min, tables)) > 0 and rule.total[1] * rule.unit <= _LARGEST_TOTAL)
        counts = uncounted and (self._small or adds)
        for zone in rule.zones if counts or adds else ():
            self._along_trees(zone, counts, adds)
        if (rule.total and not adds) or (rule.renban and not self._run) or (uncounted and not counts):
            grid.formula.inspect(guard, self._inspect)

    def _digits(self, zone: int) -> None:
        """Where no digit repeats, the count of different digits is the size."""
        rule, grid, numbers, off = self._rule, self._grid, self._numbers, self._off[zone]
        holders = [[digits[rank] for digits in grid.digits] for rank in range(self._board.size)]
        floods = [Flood(grid, sources, off) for sources in holders]
        for sources, flood in zip(holders, floods, strict=True):
            if self._small:
                anchor(grid, sources, flood.wet, self._guard, self._most)
            else:
                flood.require(self._guard)
        if self._distinct:
            distinct_anywhere(grid, off, self._guard)
        for cell in members(zone):
            guard, held = self._formula.all_of(self._guard, self._has[cell]), [flood.wet[cell] for flood in floods]
            self._heights[cell] = self._height(held)
            self._different[cell] = different = numbers.count(held)
            if rule.height and rule.height != "size":
                numbers.confine(self._heights[cell], *rule.height, guard)
            if rule.different:
                numbers.confine(different, *rule.different, guard)
            if self._distinct:
                self._size(cell, different, guard)
            if self._distinct and rule.height == "size" and self._board.low == 1:
                for lower, higher in pairwise(held):
                    self._formula.add(-guard, -higher, lower)
            if self._run:
                self._consecutive(dict(zip(self._run, held, strict=True)), guard)

    def _height(self, held: list[int]) -> Number:
        return Number(self._board.digits, lambda digit: self._formula.any_of(held[digit - self._board.low :]))

    def _size(self, cell: int, size: Number, guard: int) -> None:
        rule = self._rule
        self._numbers.confine(size, rule.size[0] if rule.size else 1, self._most, guard)
        if rule.height == "size":
            self._numbers.equate(size, self._heights[cell], guard)

    def _along_trees(self, zone: int, counts: bool, adds: bool) -> None:
        """Each cell of an area but the first has a parent beside it, and passes on its own amount and its children's.

        Amounts are positive, so the parents form no ring.
        """
        rule, formula, numbers, has = self._rule, self._formula, self._numbers, self._has
        cells = [cell for cell in members(zone) if has[cell] != FALSE]
        beside = {cell: [other for other in self._board.neighbours[cell] if other in cells] for cell in cells}
        parent, firsts = (
            {(cell, other): formula.new() for cell in cells for other in beside[cell]},
            self._firsts(beside),
        )
        for cell, first in firsts.items():
            ways = [first, *(parent[cell, other] for other in beside[cell])]
            formula.add(-self._guard, -has[cell], *ways)
            formula.at_most_one(ways)
        for (cell, other), literal in parent.items():
            for need in (has[cell], has[other], -parent[other, cell]):
                formula.add(-literal, need)

        def gathered(own: Callable[[int], Number], most: int) -> dict[int, Number]:
            passed = {cell: numbers.ordered(range(1, max(most, 1) + 1)) for cell in cells}
            for cell in cells:
                children = (numbers.gated(parent[other, cell], passed[other]) for other in beside[cell])
                whole = numbers.plus(own(cell), numbers.total(list(children)))
                numbers.equate(whole, passed[cell], formula.all_of(self._guard, has[cell]))
            return passed

        for cell, size in (gathered(lambda _: constant(1), self._most) if counts else {}).items():
            self._size(cell, size, firsts[cell])
            for least in size.values if rule.height == "size" else ():
                formula.add(-self._guard, -has[cell], -size.at_least(least), self._heights[cell].at_least(least))
        if adds and rule.total:
            for cell, total in gathered(self._value, rule.total[1] * rule.unit).items():
                self._total(total, firsts[cell])

    def _value(self, cell: int) -> Number:
        """What a cell would be worth in an area."""
        size = self._board.size
        return self._grid.number(cell, self._rule.tables[cell][size * self._rule.shaded :][:size] * 2)

    def _firsts(self, beside: dict[int, list[int]]) -> dict[int, int]:
        """Literals that can hold only under the guard, and for the first cell of an area, which all its cells name."""
        formula, plane, within = self._formula, plane_of(self._board), bitset(beside)
        near = {cell: plane.rings(1 << cell, within, self._most - 1)[-1] & (2 << cell) - 1 for cell in beside}
        names = {cell: self._numbers.ordered(members(near[cell])) for cell in beside}
        firsts = {cell: formula.new() for cell in beside}
        for cell, first in firsts.items():
            for need in (self._guard, self._has[cell], names[cell].at_least(cell)):
                formula.add(-first, need)
            for other in (other for other in beside[cell] if other < cell):
                joined = formula.all_of(self._guard, self._has[cell], self._has[other])
                self._numbers.equate(names[cell], names[other], joined)
        return firsts

    def _inspect(self) -> bool:
        return not self._measure_groups([cell for cell, has in enumerate(self._has) if self._formula.holds(has)])

    def measure_known(self, masks: Masks) -> None:
        """State the measures of the areas that these candidates begin, which spares a proof about them a long count."""
        shade_of = self._board.shade_of
        self._measure_groups([cell for cell in self._board.cells if shade_of(masks[cell]) == self._rule.shaded])

    def _measure_groups(self, cells: list[int]) -> bool:
        """Whether some group of these cells had no cell to be measured from yet."""
        known = len(self._roots)
        for zone in self._rule.zones:
            for area in groups(self._board, [cell for cell in cells if zone >> cell & 1]):
                if self._roots.isdisjoint(area):
                    self._roots.add(min(area))
                    self._measure(min(area), zone)
        return len(self._roots) > known

    def _inside(self, root: int, zone: int, guard: int) -> dict[int, int]:
        """For each cell, whether it is in the root's area. A small area is followed until it would be too large."""
        formula, has, board = self._formula, self._has, self._board
        if not self._small:
            flood = Flood(self._grid, [TRUE if cell == root else FALSE for cell in board.cells], self._off[zone])
            flood.require(guard)
            return {cell: wet for cell, wet in enumerate(flood.wet) if wet != FALSE}
        reached, colour = {root: has[root]}, sum(divmod(root, board.size)) % 2
        for steps in range(self._most):
            # A cell is reached only in a number of steps of the right parity, so the others stay as they are.
            due = [c for c in members(zone) if c != root and (sum(divmod(c, board.size)) + steps) % 2 != colour]
            ways = {cell: formula.any_of(reached.get(other, FALSE) for other in board.neighbours[cell]) for cell in due}
            reached |= {cell: formula.all_of(has[cell], way) for cell, way in ways.items()}
        return {cell: member for cell, member in sorted(reached.items()) if member != FALSE}

    def _measure(self, root: int, zone: int) -> None:
        rule, numbers, formula = self._rule, self._numbers, self._formula
        guard = formula.all_of(self._guard, self._has[root])
        inside = self._inside(root, zone, guard)
        self._size(root, size := numbers.count(inside.values()), guard)
        if self._distinct:
            numbers.equate(size, self._different[root], guard)
        if rule.total:
            self._total(numbers.total([numbers.gated(own, self._value(cell)) for cell, own in inside.items()]), guard)
        if rule.renban:
            self._renban(inside, guard)

    def _total(self, total: Number, guard: int) -> None:
        assert self._rule.total
        (low, high), unit = self._rule.total, self._rule.unit
        self._numbers.confine(total, low * unit, high * unit, guard)
        if self._unknown:
            for value in self._unknown.values[1:]:
                for bound in ((value - 1) * unit + 1, value * unit):
                    self._formula.equate(total.at_least(bound), self._unknown.at_least(value), guard)

    def _renban(self, inside: dict[int, int], guard: int) -> None:
        """No value repeats, and they are consecutive."""
        rule, formula, places = self._rule, self._formula, dict[int, list[int]]()
        for cell, member in inside.items():
            for value, mask in masks_by_value(rule.tables[cell], self._board.shade_mask(rule.shaded)).items():
                places.setdefault(value, []).append(formula.all_of(member, self._grid.within(cell, mask)))
        for own in places.values():
            self._once(own, guard)
        self._consecutive({value: formula.any_of(own) for value, own in places.items()}, guard)

    def _consecutive(self, held: dict[int, int], guard: int) -> None:
        """Of the values that are held, none is a fraction, and just one lacks the value below it."""
        formula, unit = self._formula, self._rule.unit
        for value in (value for value in held if value % unit):
            formula.add(-guard, -held[value])
        self._once((formula.all_of(has, -held.get(value - unit, FALSE)) for value, has in held.items()), guard)

    def _once(self, literals: Iterable[int], guard: int) -> None:
        self._numbers.confine(self._numbers.count(literals), 0, 1, guard)
