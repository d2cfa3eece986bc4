"""What a puzzle's clues say about its islands."""

from collections.abc import Sequence

from stepsolver.model.bitset import bitset, lowest
from stepsolver.model.geometry import Plane
from stepsolver.model.primitives import Island, Islands, Measure, NoBlock, Primitive
from stepsolver.words.phrases import listed


class Charter:
    """`distinct`, `least`, `no_touch` and `no_block` each hold the primitive that states that rule, or nothing.

    `seedings` pairs each rule that gives every island one of its cells with the set of those *seeds*.
    """

    def __init__(self, plane: Plane, stated: Sequence[Primitive]) -> None:
        self.plane, self.board = plane, plane.board
        general = [rule for rule in stated if isinstance(rule, Islands)]
        self.measures = [rule for rule in stated if isinstance(rule, Island)]
        self.seedings = [(rule, bitset(rule.cells)) for rule in general if rule.cells]
        self.distinct = tuple(rule for rule in general if rule.distinct)[:1]
        self.no_touch = tuple(rule for rule in general if rule.no_touch)[:1]
        self.least = tuple(sorted((rule for rule in general if rule.min_size > 1), key=lambda r: r.min_size))[-1:]
        self.no_block = tuple(rule for rule in stated if isinstance(rule, NoBlock) and not rule.shaded)[:1]
        self.min_size = self.least[0].min_size if self.least else 1
        self.measured = bitset(rule.cells[0] for rule in self.measures)
        self.seeds = bitset(cell for rule in general for cell in rule.cells)
        self.general: tuple[Primitive, ...] = (*general, *self.no_block)
        self._bounds = [(1 << rule.cells[0], self._largest(rule)) for rule in self.measures]

    def measures_in(self, cells: int) -> tuple[Island, ...]:
        return tuple(rule for rule in self.measures if cells >> rule.cells[0] & 1)

    def most(self, cells: int) -> int:
        """The size that an island with these cells cannot exceed, whatever its digits."""
        most = self.board.size if self.distinct else len(self.board.cells)
        return min([most, *(bound for cell, bound in self._bounds if cell & cells)])

    def _largest(self, rule: Island) -> int:
        """No island has more cells than its total, unless it can hold zeros."""
        board = self.board
        limits = [self._top(rule.size)]
        if board.low > 0:
            limits.append(self._top(rule.total))
        if product := rule.size_times_total:
            limits.append(max((s for s in range(1, len(board.cells) + 1) if s * s * board.low <= product), default=0))
        return min(limits)

    def _top(self, measure: Measure) -> int:
        if isinstance(measure, tuple):
            return measure[1]
        return self.board.low + self.board.size - 1 if measure else len(self.board.cells)

    def name(self, group: int) -> str:
        """A group's island, named after a clue's cell if it has one."""
        return f"the island at {self.board.names[lowest(group & self.seeds or group & self.measured or group)]}"

    def terms(self, group: int) -> str:
        """What is asked of a group's island, as in "size given by r1c2, total 20 and no repeats"."""
        parts = []
        for rule in self.measures_in(group):
            measures = {"size": rule.size, "total": rule.total, "height": rule.height}
            if shown := [word for word, measure in measures.items() if measure == "digit"]:
                parts.append(f"{listed(shown)} given by {self.board.names[rule.cells[0]]}")
            for word, measure in measures.items():
                if isinstance(measure, tuple):
                    parts.append(f"{word} {' to '.join(map(str, sorted(set(measure))))}")
            if rule.size_times_total is not None:
                parts.append(f"size times total {rule.size_times_total}")
        parts += [f"at least {self.min_size} cells"] * len(self.least) + ["no repeats"] * len(self.distinct)
        return listed(parts)
