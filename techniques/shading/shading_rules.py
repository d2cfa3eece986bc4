"""Which properties a puzzle's shades have. Each lemma asks here for just those that it needs."""

from typing import Literal, NamedTuple

from stepsolver.engine.propagator import Propagator
from stepsolver.model.board import Board, Removals
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Connected, NoBlock, NoDiagonal, ReachBorder
from stepsolver.model.rules import Rules, cited

Shades = tuple[int, int]
"""The cells known to be unshaded, and those known to be shaded."""


class ShadingRules:
    """`connected` and `no_block` have each shade with that property, and the clues that say so: none for a base rule.

    `uncrossed` has the clues by which both shades are connected, so that their paths cannot cross, if they are.
    """

    def __init__(self, rules: Rules) -> None:
        self.board, self.plane = rules.board, plane_of(rules.board)
        # Base rules come first among the primitives; read backwards, they replace a clue that repeats them.
        self.connected = {rule.shaded: cited(rule) for rule in reversed(rules.all(Connected))}
        self.no_block = {rule.shaded: cited(rule) for rule in reversed(rules.all(NoBlock))}
        self.both_connected = len(self.connected) == 2
        self.uncrossed = cited(*self.connected.values()) if self.both_connected else ()
        self.clues = cited(*self.connected.values(), *self.no_block.values())
        self.checkered = self._checkered(rules)

    def _checkered(self, rules: Rules) -> str:
        """What is wrong with a checkerboard, if anything is."""
        word = self.board.shade_word
        for stated in rules.all(NoDiagonal):
            return f"a checkerboard, where two {word(stated.shaded)} cells meet only at a corner"
        if self.both_connected:
            return "a checkerboard, where one shade cuts the other in two"
        for shaded in (rule.shaded for rule in rules.all(ReachBorder) if (not rule.shaded) in self.connected):
            joined = f"joining the two {word(not shaded)} cells"
            return f"a checkerboard, where {joined} shuts one {word(shaded)} cell off from the border"
        return ""


class ShadePropagator(Propagator):
    """It reads the shades of the whole grid at once, as sets of cells."""

    wakes_on: Literal["shades", "digits", "relations", "anything"] = "shades"

    def __init__(self, board: Board, clues: tuple[int, ...] = ()) -> None:
        self.board, self.plane, self.variables, self.clues = board, plane_of(board), tuple(board.cells), clues

    def known(self, grid: Grid, cells: int) -> Removals:
        """The shades of those of the cells that have one, as premises."""
        light, dark = grid.shades
        return self.plane.paint(cells & dark, True) + self.plane.paint(cells & light, False)


class Parting(NamedTuple):
    """Why a connected shade cannot keep to one `side` of a `wall` of the other: it is at `inside`, and in `goal`.

    `goal` is a set of one known cell or, where the other shade may fill no window, a window.
    """

    shaded: bool
    side: int
    wall: int
    inside: int
    goal: int

    @property
    def to_cell(self) -> bool:
        return self.goal.bit_count() == 1

    @property
    def grounds(self) -> int:
        """The cells whose shades it rests on."""
        return self.wall | 1 << self.inside | (self.goal if self.to_cell else 0)
