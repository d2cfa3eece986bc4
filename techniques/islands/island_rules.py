"""What a puzzle's clues say about its islands."""

from functools import lru_cache

from stepsolver.model.bitset import bitset, lowest
from stepsolver.model.geometry import plane_of
from stepsolver.model.primitives import Connected, Island, Islands, NoBlock
from stepsolver.model.quantities import IslandSize
from stepsolver.model.rules import Rules


class IslandRules:
    """`distinct`, `least`, `no_touch`, `no_block`, `no_pool` and `one_sea` list the primitive that says so, if any.

    `seedings` pairs each rule that gives every island one of its cells with the set of those *seeds*, and `sizes` has
    the variable for the size of the island at each `measured` cell.
    """

    def __init__(self, rules: Rules) -> None:
        self.plane, self.board = plane_of(rules.board), rules.board
        general, self.measures = rules.all(Islands), rules.all(Island)
        self.seedings = [(rule, bitset(rule.cells)) for rule in general if rule.cells]
        self.distinct = [rule for rule in general if rule.distinct][:1]
        self.no_touch = [rule for rule in general if rule.no_touch][:1]
        self.least = sorted((rule for rule in general if rule.min_size > 1), key=lambda rule: rule.min_size)[-1:]
        self.no_block = [rule for rule in rules.all(NoBlock) if not rule.shaded][:1]
        self.no_pool = [rule for rule in rules.all(NoBlock) if rule.shaded][:1]
        self.one_sea = [rule for rule in rules.all(Connected) if rule.shaded][:1]
        self.general = (*general, *self.no_block, *self.no_pool, *self.one_sea)
        self.min_size = self.least[0].min_size if self.least else 1
        self.sizes = {size.cell: size.variable for size in rules.added(IslandSize)}
        self.measured, self.seeds = bitset(self.sizes), bitset(cell for rule in general for cell in rule.cells)
        self._bounds = [(1 << rule.cells[0], self._largest(rule)) for rule in self.measures]

    def measures_in(self, cells: int) -> list[Island]:
        return [rule for rule in self.measures if cells >> rule.cells[0] & 1]

    def denied_by(self, land: int) -> int:
        """Some land, and the cells around it that no other island can take."""
        return self.plane.halo(land) if self.no_touch else self.plane.grow(land)

    def most(self, cells: int) -> int:
        """The size that an island with these cells cannot exceed, whatever its digits."""
        most = self.board.size if self.distinct else len(self.board.cells)
        return min([most, *(bound for cell, bound in self._bounds if cell & cells)])

    def _largest(self, rule: Island) -> int:
        """No island has more cells than its total, unless it can hold zeros."""
        board, area = self.board, len(self.board.cells)
        measures = filter(None, (rule.size, rule.total if board.low > 0 else None))
        limits = [measure[1] if isinstance(measure, tuple) else board.digits[-1] for measure in measures]
        if product := rule.size_times_total:
            limits.append(max(size for size in range(area + 1) if size * size * board.low <= abs(product)))
        return min(limits, default=area)

    def name(self, group: int) -> str:
        """The cell that an island is named after: a clue's, if it has one."""
        return self.board.names[lowest(group & self.seeds or group & self.measured or group)]


island_rules = lru_cache(maxsize=2)(IslandRules)
