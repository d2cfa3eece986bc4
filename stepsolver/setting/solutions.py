"""The incremental referee behind a setter's questions."""

import math
from collections.abc import Iterable, Sequence

from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.referee.formula import FALSE
from stepsolver.referee.model import Model


class Solutions:
    """One SAT model of a puzzle, asked again and again, which keeps what it learns. A *condition* is a literal.

    With `switched`, the puzzle's clues, givens and shades hold only when they are among the conditions.
    Any call may raise OutOfTimeError.
    """

    def __init__(self, puzzle: Puzzle, clock: Clock, *, switched: bool = False) -> None:
        self.board = board = puzzle.board
        domains = [board.full] * len(board.cells) if switched else Grid.start(puzzle).masks[: len(board.cells)]
        self._model = Model(puzzle.rules, clock, [mask or board.full for mask in domains], switched)
        self._formula, self._grid = self._model.formula, self._model.grid
        if not all(domains):
            self.require(FALSE)

    def digit(self, cell: int, digit: int) -> int:
        return self._grid.digits[cell][digit - self.board.low]

    def shade(self, cell: int, shaded: bool) -> int:
        return self._grid.shade(cell, shaded)

    def clue(self, position: int) -> int:
        return self._model.switch(position)

    def entries(self, digits: Iterable[tuple[int, int]], shades: Iterable[tuple[int, bool]]) -> list[int]:
        return [*(self.digit(*entry) for entry in digits), *(self.shade(*entry) for entry in shades)]

    def of(self, filling: Filling) -> list[int]:
        """The conditions that spell out a grid."""
        return self.entries(enumerate(filling.digits), enumerate(filling.shaded))

    def any_of(self, conditions: Iterable[int]) -> int:
        return self._formula.any_of(conditions)

    def other_than(self, filling: Filling, symmetric: bool) -> list[int]:
        ways = [filling, filling.swapped()] if symmetric else [filling]
        return [self.any_of(-condition for condition in self.of(way)) for way in ways]

    def require(self, *conditions: int) -> None:
        """From now on, one of these holds."""
        self._formula.add(*conditions)

    def exist(self, conditions: Sequence[int] = (), budget: float = math.inf) -> bool | None:
        """Whether a solution meets the conditions; None if that is still open after `budget` conflicts."""
        return self._formula.solve(conditions, budget)

    def found(self) -> Filling:
        """The solution that `exist` has just found."""
        return self._grid.filling()

    def blamed(self, conditions: Sequence[int]) -> list[int]:
        """The conditions that `exist` has just found to conflict."""
        return self._formula.core(conditions)
