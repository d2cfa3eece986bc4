"""Snakes and loops: each cell has two neighbours, but for a snake's ends, and only a whole loop closes."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Shape
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.shading_rules import ShadePropagator
from stepsolver.techniques.shading.shape_words import ShapeWords

NO_BRANCH = Technique(
    "no-branch",
    "No branching",
    1.3,
    "A cell of a snake or loop has two neighbours on it, and a snake's end has one. Once it has them, its other "
    "neighbours are off it. So is a cell that would have three.",
)
TWO_NEIGHBOURS = Technique(
    "two-neighbours",
    "Way in and way out",
    1.5,
    "A loop passes through each of its cells, and so does a snake but for its two ends. A cell on it with just two "
    "neighbours left takes both.",
)
DEAD_END = Technique(
    "dead-end",
    "Dead end",
    1.8,
    "A cell with fewer than two neighbours left has no way in and out. It is not on a loop, nor on a snake whose two "
    "ends are elsewhere.",
)
EARLY_CLOSING = Technique(
    "early-closing",
    "No early closing",
    2.4,
    "A snake never closes into a ring, and a loop closes only when it has all its cells. Likewise a snake's two ends "
    "are joined last. A cell that would do any of this too soon is left out.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(Shape):
        yield from (kind(rules.board, rule) for kind in (NoBranch, TwoNeighbours, DeadEnd, EarlyClosing))


class OnShape(ShadePropagator):
    """`own` and `other` are the cells known to be on the shape and off it."""

    def __init__(self, board: Board, rule: Shape) -> None:
        super().__init__(board)
        self.shaded, self.closed, self.stated_ends = rule.shaded, rule.closed, bitset(rule.ends)
        self.beside, self.words = self.plane.beside, ShapeWords(self.board, rule)

    def with_neighbours(self, cells: int) -> tuple[int, int, int]:
        """The cells with at least one, two and three neighbours in a set."""
        plane, size = self.plane, self.board.size
        a, b = cells << 1 & plane.has_left, cells >> 1 & plane.has_right
        c, d = cells << size & plane.everywhere, cells >> size
        return a | b | c | d, a & b | c & d | (a | b) & (c | d), a & b & (c | d) | c & d & (a | b)

    def ends(self, own: int, other: int) -> int:
        """The cells that are known to be a snake's ends: stated, or on it with one neighbour left."""
        return 0 if self.closed else self.stated_ends | own & ~self.with_neighbours(self.plane.everywhere ^ other)[1]

    def behind(self, ends: int, other: int) -> int:
        """The cells whose shades show that these are ends."""
        found = ends & ~self.stated_ends
        return found | self.plane.next_to(found) & other


class NoBranch(OnShape):
    technique = NO_BRANCH
    cost = 8

    def infer(self, grid: Grid) -> Iterator[Inference]:
        own, other = grid.sides(self.shaded)
        undecided, (one, two, three) = self.plane.everywhere ^ own ^ other, self.with_neighbours(own)
        for cell in members(three & ~other | two & self.stated_ends):
            removals = self.plane.paint(1 << cell, not self.shaded) if undecided >> cell & 1 else BROKEN
            yield Inference(removals, partial(self._crowded, grid, cell))
        full = two & ~three & ~self.stated_ends | one & ~two & self.stated_ends
        for cell in members(full & own & self.plane.next_to(undecided)):
            removals = self.plane.paint(self.beside[cell] & undecided, not self.shaded)
            yield Inference(removals, partial(self._full, grid, cell))

    def _crowded(self, grid: Grid, cell: int, wanted: Removals) -> Reason:
        near = self.beside[cell] & grid.shades[self.shaded]
        return Reason(partial(self.words.crowded, cell, near, not wanted), self.known(grid, near | 1 << cell))

    def _full(self, grid: Grid, cell: int, _: Removals) -> Reason:
        near = self.beside[cell] & grid.shades[self.shaded]
        return Reason(partial(self.words.full, cell, near), self.known(grid, near | 1 << cell))


class TwoNeighbours(OnShape):
    """A cell on the shape that is no end needs two neighbours, and any cell on it needs one."""

    technique = TWO_NEIGHBOURS
    cost = 10

    def infer(self, grid: Grid) -> Iterator[Inference]:
        own, other = grid.sides(self.shaded)
        free, ends = self.plane.everywhere ^ other, self.ends(own, other)
        (one, two, three), near_open = self.with_neighbours(free), self.plane.next_to(free ^ own)
        if ends.bit_count() > 2:
            three_ends = self.stated_ends | bitset(members(ends ^ self.stated_ends)[: 3 - self.stated_ends.bit_count()])
            told = partial(self.words.three_ends, three_ends)
            yield Inference(BROKEN, lambda _: Reason(told, self.known(grid, self.behind(three_ends, other))))
            return
        through = own & ~ends if self.closed or ends.bit_count() == 2 else 0
        for cell in members(own & ~one | through & ~two):
            yield Inference(BROKEN, partial(self._reason, grid, cell, ends if through >> cell & 1 else None))
        for cell in members((own & ~through & one & ~two | through & two & ~three) & near_open):
            reason = partial(self._reason, grid, cell, ends if through >> cell & 1 else None)
            yield Inference(self.plane.paint(self.beside[cell] & free & ~own, self.shaded), reason)

    def _reason(self, grid: Grid, cell: int, ends: int | None, wanted: Removals) -> Reason:
        """`ends` is None if the cell may be one."""
        other = grid.shades[not self.shaded]
        grounds = 1 << cell | self.beside[cell] & other | self.behind(ends or 0, other)
        told = partial(self.words.needs, cell, self.beside[cell] & ~other, ends, not wanted)
        return Reason(told, self.known(grid, grounds))


class DeadEnd(OnShape):
    technique = DEAD_END
    cost = 8

    def infer(self, grid: Grid) -> Iterator[Inference]:
        own, other = grid.sides(self.shaded)
        free, ends = self.plane.everywhere ^ other, self.ends(own, other)
        one, two, _ = self.with_neighbours(free)
        for cell in members(free & ~own & ~ends & ~(two if self.closed or ends.bit_count() == 2 else one)):
            reason = partial(self._reason, grid, cell, ends if one >> cell & 1 else 0)
            yield Inference(self.plane.paint(1 << cell, not self.shaded), reason)

    def _reason(self, grid: Grid, cell: int, ends: int, _: Removals) -> Reason:
        other = grid.shades[not self.shaded]
        told = partial(self.words.dead_end, cell, self.beside[cell] & ~other, ends)
        return Reason(told, self.known(grid, self.beside[cell] & other | self.behind(ends, other)))


class EarlyClosing(OnShape):
    """A ring, or a path from end to end, has no room for a further neighbour. So it would be the whole shape."""

    technique = EARLY_CLOSING
    cost = 25

    def infer(self, grid: Grid) -> Iterator[Inference]:
        plane, (own, other) = self.plane, grid.sides(self.shaded)
        groups, undecided = plane.groups(own), plane.everywhere ^ own ^ other
        for group in groups if groups[1:] or not self.closed else ():
            two = self.with_neighbours(group)[1]
            if not group & ~two:
                yield Inference(BROKEN, partial(self._reason, grid, group, 0, 0))
            for gap in (1 << cell for cell in members(two & undecided)):
                yield Inference(plane.paint(gap, not self.shaded), partial(self._reason, grid, group, gap, 0))
        ends = self.ends(own, other)
        for pair in combinations([group for group in groups if group & ends], 2) if groups[2:] else ():
            for cell in members(plane.next_to(pair[0]) & plane.next_to(pair[1]) & undecided):
                both = bitset(lowest(group & ends) for group in pair)
                reason = partial(self._reason, grid, union(pair), 1 << cell, both)
                yield Inference(plane.paint(1 << cell, not self.shaded), reason)

    def _reason(self, grid: Grid, cells: int, gap: int, ends: int, _: Removals) -> Reason:
        """With `gap`, the cells make a ring, or join the two `ends`."""
        own, other = grid.sides(self.shaded)
        left_out = 1 << self.plane.nearest(gap or cells, own & ~cells) if self.closed or ends else 0
        told = partial(self.words.closing, cells, gap, ends, left_out)
        return Reason(told, self.known(grid, cells | left_out | self.behind(ends, other)))
