"""A puzzle in a form that can be published."""

from stepsolver import api
from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import SolvePath
from stepsolver.reports.drawing.styled import write_svg
from stepsolver.setting import sudokupad


def export(puzzle: Puzzle, to: str = "sudokupad", *, time_limit: float = api.TIME_LIMIT) -> str:
    """A playable "sudokupad" link, or an "svg" picture of the unsolved puzzle.

    The link has the solution if the puzzle is proven unique within the time limit.
    """
    if to not in ("sudokupad", "svg"):
        raise PuzzleError(f'A puzzle is exported to "sudokupad" or "svg", not {to!r}.')
    return write_svg(puzzle) if to == "svg" else checked_link(puzzle, time_limit)[0]


def checked_link(puzzle: Puzzle, time_limit: float) -> tuple[str, str]:
    """The link, and a warning if it is not fit to publish."""
    verdict = api.check(puzzle, time_limit=time_limit)
    return sudokupad.link(puzzle, verdict.solution), _warning(verdict)


def _warning(verdict: SolvePath) -> str:
    if not verdict.solution:
        return f"The link has no solution to check answers with. {verdict.message}"
    if max(verdict.solution.digits) > sudokupad.LARGEST_CHECKED:
        return "The link has no solution to check answers with, as SudokuPad cannot store digits above 9."
    return verdict.message if "Warning" in verdict.message else ""
