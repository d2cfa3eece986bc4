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
        completed = [name for name in self._complete() if name not in before]
        finished = len(self.digits) == len(self.shades) == len(self.board.cells)
        if "the shading" in completed and "the border's shading" in completed:
            completed.remove("the border's shading")
        return Gain(digits, len(shades), len(tied), first_digits, listed(completed[:_MOST_LANDMARKS]), finished)

    def _complete(self) -> list[str]:
        """The most notable first."""
        board, written = self.board, list(self.digits.values())
        areas = {"the shading": board.cells, "the border's shading": board.rim}
        found = [name for name, cells in areas.items() if self.shades.issuperset(cells)]
        if len(written) == len(board.cells):
            return [*found, "the digits"]
        houses = sorted(board.houses, key=lambda house: house.kind != "box")
        found += [f"the {digit}s" for digit in board.digits[: board.size] if written.count(digit) == board.size]
        return found + [house.name for house in houses if all(cell in self.digits for cell in house.cells)]
