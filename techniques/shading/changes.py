"""What follows round the border once some sets of its edges are each known to hold a change of shade."""

from collections.abc import Iterable

from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.techniques.shading.laws import Laws
from stepsolver.techniques.shading.patches import Patch, border_shadings

Edges = tuple[tuple[int, int], ...]
"""Pairs of neighbours on the border."""


class RimChanges:
    """Needs both shades connected, so that the border has at most two changes."""

    def __init__(self, board: Board, laws: Laws) -> None:
        self.board, self.laws = board, laws
        self._shadings = border_shadings(board, False)
        self._plain = Patch(board.rim, self._shadings, "")

    def deduce(self, grid: Grid, technique: Technique, changing: Iterable[Edges], rule: str) -> Deduction | None:
        """A step that the border's own rule would not give. `rule` says why each set of edges holds a change."""
        dark, every = self._plain.dark, self._shadings.every
        for edges in changing:
            changes = 0
            for cell, other in edges:
                changes |= dark[cell] ^ dark[other]
            every &= changes
        patch = Patch(self.board.rim, self._shadings._replace(every=every), rule)
        ties = patch.known(grid)
        grid.clock.spend(2 * len(self.board.rim) + 3 * len(ties))
        if patch.news(grid, ties) == self._plain.news(grid, ties):
            return None
        return patch.deduce(grid, technique, self.laws.clues)
