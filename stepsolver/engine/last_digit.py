"""The steps that need no technique: a cell has one digit left, or a variable has nothing left."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Holds, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.words.phrases import capital, numbers
from stepsolver.words.quantities import is_within

NAKED_SINGLE = Technique(
    "naked-single",
    "Naked single",
    2.3,
    "Pick a cell and count off the digits that it sees in its row, column and box, and any that were ruled out "
    "earlier. If one digit is left, the cell holds it.",
)


class Remains(Propagator):
    """`start` is the variable's mask outside the trial."""

    technique = NAKED_SINGLE
    cost = 1

    def __init__(self, variable: int, start: int) -> None:
        self.variables, self._start = (variable,), start

    def infer(self, grid: Grid) -> Iterator[Inference]:
        (variable,) = self.variables
        mask = grid.masks[variable]
        gone = grid.rules.full[variable] & ~(grid.board.spread(grid.board.ranks(mask)) if mask else 0)
        removals: Removals = ((variable, gone),)
        reason = Reason(partial(_words, grid, variable, self._start), removals)
        yield Inference(removals if mask else BROKEN, lambda _: reason)


def written_in(rules: Rules, fact: Holds) -> Deduction:
    """The step that places a cell's last digit."""
    board = rules.board
    premise = Lacks(fact.cell, board.full & ~board.spread(1 << fact.rank))
    return Deduction(NAKED_SINGLE, (premise,), (fact,), f"Only one digit is left for {board.names[fact.cell]}.")


def _words(grid: Grid, variable: int, start: int) -> Wording:
    board, mask = grid.board, grid.masks[variable]
    if variable >= len(board.cells):
        return Wording(f"But {is_within(board, grid.rules.quantity(variable), start)}, and none of that is left.")
    name, lost = capital(board.names[variable]), board.digits_in(board.ranks(start) & ~board.ranks(mask))
    if not mask:
        return Wording(f"{name} had to be {numbers(lost)}, and now has no candidate left.")
    if not lost:
        return Wording(f"{name} has one digit left.", cause="its last digit")
    text = f"{name} can no longer be {numbers(lost)}, which leaves one digit."
    return Wording(text, cause=f"all that is left without {numbers(lost, 'and')}")
