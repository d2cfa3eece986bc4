"""Clauses for primitives about islands."""

from math import isqrt

from stepsolver.model.primitives import Island, Islands, Measure, Skyline
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic, Number
from stepsolver.referee.reach import Reach, distinct_anywhere
from stepsolver.referee.shading import border, groups, no_checkerboard, small_groups


class IslandRules:
    """`no_repeats` is the guard under which no digit repeats on any island, and `one_sea` that of connected water."""

    def __init__(self, grid: Cells, numbers: Arithmetic, no_repeats: int, one_sea: int) -> None:
        self._grid, self._numbers, self._no_repeats, self._one_sea = grid, numbers, no_repeats, one_sea
        self._board, self._formula, self._reach = grid.board, grid.formula, Reach(grid)
        self._bounded_sizes: dict[int, list[tuple[int, Number]]] = {}

    def island(self, rule: Island, guard: int) -> None:
        (root,), grid, numbers = rule.cells, self._grid, self._numbers
        self._formula.add(-guard, -grid.shaded[root])
        if rule.height is not None:
            self._measure(self.height(root, guard), rule.height, root, guard)
        if rule.size is None and rule.total is None and rule.size_times_total is None:
            return
        largest = self._largest(rule)
        inside = self._bounded(root, largest, guard)
        size = numbers.count(inside.values())
        if self._no_repeats != FALSE:
            both = self._formula.all_of(guard, self._no_repeats)
            held = self._held(inside, both)
            digits = numbers.count(held)
            numbers.equate(size, digits, both)
            total = numbers.total([numbers.flag(has, self._board.digits[rank]) for rank, has in enumerate(held)])
            self._measures(rule, digits, total, both)
        if self._no_repeats != TRUE:
            terms = [numbers.gated(member, grid.number(cell, self._board.digits)) for cell, member in inside.items()]
            self._measures(rule, size, numbers.total(terms), guard)

    def islands(self, rule: Islands, guard: int) -> None:
        if rule.no_touch:
            self._no_touch(guard)
        if rule.min_size > 1:
            self._min_size(rule.min_size, guard)
        if rule.cells:
            self._one_root_each(rule.cells, guard)
        if rule.distinct and rule.cells:
            for root in rule.cells:
                self._held(self._bounded(root, self._board.size, guard), guard)
        elif rule.distinct:
            distinct_anywhere(self._grid, self._grid.shaded, guard)

    def skyline(self, rule: Skyline, guard: int) -> None:
        """An island that is seen sets a new greatest height, so count the heights that are records."""
        formula, ranks = self._formula, range(self._board.size)
        tall = [self._reach.tall(rank, guard) for rank in ranks]
        earlier, seen = [FALSE] * len(ranks), []
        for cell in rule.cells:
            seen.append(formula.any_of(formula.all_of(tall[rank][cell], -earlier[rank]) for rank in ranks))
            earlier = [formula.any_of((earlier[rank], tall[rank][cell])) for rank in ranks]
        self._numbers.confine(self._numbers.count(seen), rule.low, rule.high, guard)

    def height(self, cell: int, guard: int) -> Number:
        """The largest digit on the cell's island; one less than any digit if the cell is shaded."""
        low = self._board.low
        return Number((low - 1, *self._board.digits), lambda digit: self._reach.tall(digit - low, guard)[cell])

    def size(self, root: int) -> Number:
        """Clues count only the cells within reach. That the counts agree is hard to prove, so it is stated."""
        size = self._numbers.count(self._reach.island(root, TRUE))
        for guard, bounded in self._bounded_sizes.get(root, ()):
            self._numbers.equate(size, bounded, guard)
        return size

    def _largest(self, rule: Island) -> int:
        """The most cells that the island can have."""
        board = self._board
        limits = [board.size if self._no_repeats == TRUE else len(board.cells)]
        if rule.size is not None:
            limits.append(board.digits[-1] if rule.size == "digit" else rule.size[1])
        # All cells but the zeros, of which a row has one, add at least 1.
        zeros = 0 if board.low else board.size
        if rule.total is not None:
            limits.append(zeros + (board.digits[-1] if rule.total == "digit" else rule.total[1]))
        if rule.size_times_total is not None:
            limits.append(zeros + isqrt(max(rule.size_times_total, 0)))
        return max(1, min(limits))

    def _bounded(self, root: int, largest: int, guard: int) -> dict[int, int]:
        """The membership literals of the cells that an island of at most `largest` cells can reach."""
        members = self._reach.island(root, guard)
        if largest > 2 * self._board.size:
            return {cell: member for cell, member in enumerate(members) if member != FALSE}
        layers = self._reach.walks(root, largest - 1)
        near = {cell: walk for layer in layers for cell, walk in layer.items()}
        for cell, member in enumerate(members):
            self._formula.equate(member, near.get(cell, FALSE), guard)
        inside = {cell: members[cell] for cell in sorted(near)}
        size = self._numbers.count(inside.values())
        self._formula.add(-guard, -size.at_least(largest + 1))
        capped = Number((value for value in size.values if value <= largest), size.at_least)
        self._bounded_sizes.setdefault(root, []).append((guard, capped))
        for length in range(1, largest):
            for cell in layers[length]:
                sooner = layers[length - 2].get(cell, FALSE) if length > 1 else FALSE
                self._formula.add(-guard, -members[cell], sooner, size.at_least(length + 1))
        return inside

    def _held(self, inside: dict[int, int], guard: int) -> list[int]:
        """For each rank, whether the island holds it. Under the guard it does so at most once."""
        formula, held = self._formula, []
        for rank in range(self._board.size):
            rows: dict[int, list[int]] = {}
            for cell, member in inside.items():
                here = formula.all_of(member, self._grid.digits[cell][rank])
                rows.setdefault(cell // self._board.size, []).append(here)
            in_row = [formula.any_of(row) for row in rows.values()]
            formula.at_most_one(in_row, guard)
            held.append(formula.any_of(in_row))
        return held

    def _measure(self, number: Number, measure: Measure, root: int, guard: int) -> None:
        if measure == "digit":
            self._numbers.equate(number, self._grid.number(root, self._board.digits), guard)
        elif measure is not None:
            self._numbers.confine(number, *measure, guard)

    def _measures(self, rule: Island, size: Number, total: Number, guard: int) -> None:
        self._measure(size, rule.size, rule.cells[0], guard)
        self._measure(total, rule.total, rule.cells[0], guard)
        if (product := rule.size_times_total) is not None:
            choices = {n: self._formula.new() for n in range(1, self._largest(rule) + 1) if not product % n}
            self._formula.add(-guard, *choices.values())
            for cells, choice in choices.items():
                self._numbers.confine(size, cells, cells, choice)
                self._numbers.confine(total, product // cells, product // cells, choice)

    def _no_touch(self, guard: int) -> None:
        """Unshaded cells that meet at a corner are on one island."""
        board, shaded = self._board, self._grid.shaded
        if self._one_sea != FALSE:
            # Joining the unshaded diagonal of a checkerboard would cut the connected shade in two.
            no_checkerboard(self._grid, self._formula.all_of(guard, self._one_sea))
            return
        for first, second, third, fourth in board.windows:
            for cell, other in ((first, fourth), (second, third)):
                self._formula.add(-guard, shaded[cell], shaded[other], self._reach.island(cell, guard)[other])

    def _one_root_each(self, roots: tuple[int, ...], guard: int) -> None:
        islands = [self._reach.island(root, guard) for root in roots]
        for root in roots:
            self._formula.add(-guard, -self._grid.shaded[root])
        for cell in self._board.cells:
            owners = [members[cell] for members in islands]
            self._formula.add(-guard, self._grid.shaded[cell], *owners)
            self._formula.at_most_one(owners, guard)

    def _min_size(self, least: int, guard: int) -> None:
        board, formula, shaded = self._board, self._formula, self._grid.shaded

        def cut(group: list[int] | tuple[int, ...]) -> None:
            for cell in group:
                formula.add(-guard, shaded[cell], *(-shaded[other] for other in border(board, group)))

        def inspector() -> bool:
            land = (cell for cell in board.cells if not formula.holds(shaded[cell]))
            small = [group for group in groups(board, land) if len(group) < least]
            for group in small:
                cut(group)
            return not small

        for group in small_groups(board, min(least - 1, 3)):
            cut(group)
        formula.inspect(guard, inspector)
