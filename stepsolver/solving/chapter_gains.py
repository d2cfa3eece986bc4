"""What a run of steps adds to the grid, and the landmarks that it passes."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.model.facts import Holds, Related, Shade, cells_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Step
from stepsolver.words.phrases import listed

_MOST_LANDMARKS = 2


class Gain(NamedTuple):
    """`tied` counts cells whose shades are related but not known. `completed` is a phrase, such as "the shading"."""

    digits: list[Holds]
    shades: int
    tied: int
    first_digits: bool
    completed: str
    finished: bool


class Progress:
    """The digits and shades that are written in so far."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.board = board = puzzle.board
        self.digits = dict(puzzle.givens)
        self.shades = {cell for cell, _ in puzzle.shades} if board.shading else set(board.cells)

    def advance(self, steps: Sequence[Step]) -> Gain:
        facts = [fact for step in steps for fact in step.deduction.conclusions]
        digits = [fact for fact in facts if isinstance(fact, Holds) and fact.cell not in self.digits]
        shades = {fact.cell for fact in facts if isinstance(fact, Shade)} - self.shades
        first_digits, before = not self.digits, self._complete()
        self.digits |= {fact.cell: fact.rank + self.board.low for fact in digits}
        self.shades |= shades
        tied = set(cells_of(fact for fact in facts if isinstance(fact, Related))) - self.shades
        shading, houses = (
            [name for name in now if name not in then] for now, then in zip(self._complete(), before, strict=True)
        )
        completed = listed([*shading[:1], *(houses if len(houses) <= _MOST_LANDMARKS else [])])
        finished = len(self.digits) == len(self.shades) == len(self.board.cells)
        return Gain(digits, len(shades), len(tied), first_digits, completed, finished)

    def _complete(self) -> tuple[list[str], list[str]]:
        """What is all shaded in, the larger first, and the digits and houses that are all placed."""
        board, written = self.board, list(self.digits.values())
        areas = {"the shading": board.cells, "the border": board.rim}
        shading = [name for name, cells in areas.items() if self.shades.issuperset(cells)]
        digits = [f"the {digit}s" for digit in board.digits[: board.size] if written.count(digit) == board.size]
        return shading, digits + [house.name for house in board.houses if self.digits.keys() >= set(house.cells)]
