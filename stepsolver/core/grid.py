"""The candidate grid. Techniques read it; only the loop changes it."""

from collections.abc import Callable

from stepsolver.core.board import Masks
from stepsolver.core.clock import Clock
from stepsolver.core.facts import Fact, Holds, Related, Shade, excluded
from stepsolver.core.puzzle import Puzzle
from stepsolver.core.relations import Relations
from stepsolver.core.rules import Rules


class Grid:
    """What is known so far.

    masks:   each cell's candidates.
    ranks:   each cell's possible digits as a set of ranks, whatever the shade.
    spots:   for each rank, the set of empty cells that may still take it.
    holders: for each rank, the set of cells where it is given or has been placed.
    placed:  the set of cells whose digit is given or has been placed by a step; `given` has the former.
    settled: the set of cells whose shade is stated or has been concluded by a step.
    changes: counts the facts applied, so that work on one position can be reused.
    unique:  asks whether the puzzle is proven to have one solution. It may start the referee, so ask last.
    """

    def __init__(self, rules: Rules, clock: Clock | None = None) -> None:
        board = rules.board
        self.rules, self.board, self.clock = rules, board, clock or Clock()
        self.everywhere = (1 << len(board.cells)) - 1
        self.masks: Masks = [board.full] * len(board.cells)
        self.ranks = [board.unshaded] * len(board.cells) if board.shading else self.masks
        self.spots = [self.everywhere] * board.size
        self.holders = [0] * board.size
        self.placed = self.given = self.changes = 0
        self.settled = 0 if board.shading else self.everywhere
        self.relations = Relations()
        self.unique: Callable[[], bool] = lambda: False

    @classmethod
    def start(cls, puzzle: Puzzle, clock: Clock | None = None) -> "Grid":
        grid = cls(puzzle.rules, clock)
        for cell, digit in puzzle.givens:
            grid.apply(Holds(cell, digit - puzzle.board.low))
        for cell, shaded in puzzle.shades:
            grid.apply(Shade(cell, shaded))
        grid.given = grid.placed
        return grid

    @property
    def finished(self) -> bool:
        return self.placed == self.settled == self.everywhere

    def knows(self, fact: Fact) -> bool:
        """Whether concluding this fact would add nothing."""
        if isinstance(fact, Holds) and not self.placed >> fact.cell & 1:
            return False
        if isinstance(fact, Related):
            return self.relations.opposite(fact.cell, fact.other) == fact.opposite
        if self.masks[fact.cell] & excluded(self.board, fact):
            return False
        return not isinstance(fact, Shade) or bool(self.settled >> fact.cell & 1)

    def apply(self, fact: Fact) -> None:
        self.changes += 1
        if isinstance(fact, Holds):
            self._place(fact.cell, fact.rank)
            return
        if isinstance(fact, Related):
            known = self.relations.opposite(fact.cell, fact.other)
            if known is None:
                self.relations.add(fact)
            elif known != fact.opposite:
                self._remove(fact.cell, self.board.full)
            return
        self._remove(fact.cell, excluded(self.board, fact))
        if isinstance(fact, Shade):
            self.settled |= 1 << fact.cell

    def _place(self, cell: int, rank: int) -> None:
        masks, ranks, keep = self.masks, self.ranks, ~self.board.spread(1 << rank)
        self._remove(cell, keep)
        self.placed |= 1 << cell
        self.holders[rank] |= 1 << cell
        self.spots[rank] &= ~(self.rules.peers[cell] | 1 << cell)
        for peer in self.rules.peer_lists[cell]:
            masks[peer] &= keep
        if ranks is not masks:
            for peer in self.rules.peer_lists[cell]:
                ranks[peer] &= keep

    def _remove(self, cell: int, mask: int) -> None:
        before = self.ranks[cell]
        self.masks[cell] &= ~mask
        after = self.masks[cell]
        if self.ranks is not self.masks:
            self.ranks[cell] = after = self.board.ranks(after)
        gone, elsewhere, spots = before ^ after, ~(1 << cell), self.spots
        while gone:
            rank = gone.bit_length() - 1
            spots[rank] &= elsewhere
            gone ^= 1 << rank
