"""The two steps that choose a fact and do not deduce it: naming the shades, and search."""

from stepsolver.engine.removals import after, as_premises
from stepsolver.model.bitset import lowest, members
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Fact, Holds, Shade
from stepsolver.model.grid import Grid
from stepsolver.solving.attempt import Attempt
from stepsolver.solving.trials.names import CONVENTION, SEARCH
from stepsolver.solving.trials.probes import Guess, Probes
from stepsolver.words.phrases import listed

_MOST_CLUES_NAMED = 3


def convention(grid: Grid, probes: Probes) -> Deduction:
    """Name the shade of the cell from which most follows: one in a large class, and not a possible 0."""
    board, relations = grid.board, grid.relations

    def left(cell: int) -> int:
        return probes.weight(probes.end(Guess(cell, board.shaded)) or probes.base)

    cell = min((cell for cell in board.cells if relations.class_of(cell)[0] == cell), key=left)
    text = (
        "Swapping the two shades gives the same puzzle, so either way round is right. "
        f"We may choose: call {board.names[cell]} shaded."
    )
    return Deduction(CONVENTION, (), (Shade(cell, True),), text, kind="convention")


def search(attempt: Attempt, probes: Probes, guesses: list[Guess]) -> Deduction:
    """Take from the referee the one true fact, among these guesses, from which most follows.

    Its premises are only the digits and shades already decided, so that it keeps no idle elimination in the path.
    """
    grid, board, answer = attempt.grid, attempt.grid.board, attempt.answer()
    true = [guess for guess in guesses if guess.mask >> answer[guess.variable] & 1]
    best = min(true, key=lambda guess: probes.weight(probes.end(guess) or probes.base))
    (fact,) = as_premises(grid.rules, best.removals(grid.rules))
    premises: list[Fact] = [Holds(cell, lowest(grid.ranks[cell])) for cell in members(grid.placed)]
    if board.shading:
        premises += [Shade(cell, bool(board.shade_of(grid.masks[cell]))) for cell in members(grid.settled)]
    clues = attempt.referee.clues_behind(after(grid.rules, [board.full] * len(board.cells), premises), fact)
    used = [attempt.puzzle.clues[clue].name(board) for clue in clues[:_MOST_CLUES_NAMED]]
    if len(clues) > len(used):
        used.append(f"{len(clues) - len(used)} more")
    text = (
        "Computer search, not reasoning: no argument short enough to show was found. A SAT solver ruled out every "
        f"alternative for {board.names[fact.cell]}, using {listed(used) or 'the base rules'}."
    )
    return Deduction(SEARCH, tuple(premises), (fact,), text, clues, kind="search")
