"""Where a player has gone wrong."""

from dataclasses import replace

from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.errors import NoHintError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Position, SolvePath
from stepsolver.solving import hint_words
from stepsolver.solving.hint_words import Said


def judged(counted: SolvePath, position: Position, clock: Clock) -> Filling | Said:
    """A solution that the position fits, or else its mistakes. `counted` is the referee's result for the puzzle."""
    puzzle, solution = counted.puzzle, counted.solution
    if counted.status == "multiple":
        return _judged_unfinished(puzzle, position, clock)
    if counted.status != "solved" or solution is None:
        raise NoHintError(f"No hint can be given. {counted.message}", counted.status)
    # In a symmetric puzzle, go by the way of shading that most of the player's shades follow.
    ways = [solution, solution.swapped()] if puzzle.symmetric else [solution]
    nearest = min(ways, key=lambda way: [sum(wrong := [way.shaded[c] != s for c, s in position.shades]), *wrong])
    return hint_words.mistakes(puzzle, position, nearest) or nearest


def _judged_unfinished(puzzle: Puzzle, position: Position, clock: Clock) -> Filling | Said:
    """With several solutions, entries are wrong only if none has them all."""
    from stepsolver.referee import Referee

    pairs = ((puzzle.givens, position.digits), (puzzle.shades, position.shades))
    if changed := [cell for own, entered in pairs for cell, entry in entered if dict(own).get(cell, entry) != entry]:
        return hint_words.impossible(puzzle, changed)
    verdict = Referee(with_marks(with_entries(puzzle, position), position), clock).verdict()
    if verdict.solutions:
        return verdict.solutions[0]
    entered = {cell for own, entries in pairs for cell, entry in entries if (cell, entry) not in own}
    marked = [position.marks[clue - len(puzzle.clues)][0] for clue in verdict.clues if clue >= len(puzzle.clues)]
    return hint_words.impossible(puzzle, [*entered.intersection(verdict.cells), *marked])


def with_entries(puzzle: Puzzle, position: Position) -> Puzzle:
    return replace(
        puzzle,
        givens=tuple(dict((*puzzle.givens, *position.digits)).items()),
        shades=tuple(dict((*puzzle.shades, *position.shades)).items()),
        symmetric=puzzle.symmetric and not position.shades,
    )


def with_marks(puzzle: Puzzle, position: Position) -> Puzzle:
    """Each cell's pencil marks as a clue, for whoever shows or checks the hint. No step cites them."""
    if not position.marks:
        return puzzle
    from stepsolver.clues.kinds.marks import Candidates

    marks = [Candidates.model_construct(cells=(cell,), digits=digits) for cell, digits in position.marks]
    return replace(puzzle, clues=(*puzzle.clues, *marks))
