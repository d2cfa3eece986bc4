"""Compare a finished path with what its source said, so that a misread link is never reported as solved."""

from collections.abc import Iterable
from dataclasses import replace

from stepsolver.model.board import Filling
from stepsolver.model.facts import Holds
from stepsolver.model.puzzle import Clue, Puzzle
from stepsolver.path import SolvePath
from stepsolver.words.phrases import listed, named

_FOG = "this puzzle has fog, and the path may use clues that a player cannot see yet."
_UNREAD_RULES = "This link may have rules that could not be read."
_NO_TEXT = "This link has no rules text, so it may have rules that could not be read, such as anti-knight."
FROM_DATA = "from the editor's own data"

_ADVICE = "`--as 'LOOK=TYPE'` gives a drawing its rule, and `stepsolver convert` writes a puzzle file to edit."
_MOST_NAMED = 8


def declined(puzzle: Puzzle) -> SolvePath | None:
    """The result for a link that is not worth solving, since its reading is already known to be in doubt."""
    if puzzle.origin != "link":
        return None
    broken = broken_by_stored(puzzle, puzzle.clues)
    doubt = puzzle.objection or (broken and f"The stored solution of this link breaks {broken}, as it was read.")
    return _unsupported(puzzle, doubt) if doubt else None


def broken_by_stored(puzzle: Puzzle, clues: Iterable[Clue]) -> str:
    """The name of the first of these clues that the stored solution breaks. Links store no shading to check by."""
    board, stored = puzzle.board, puzzle.stored_digits or ()
    digits = tuple(digit for digit in stored if digit is not None)
    if board.shading or len(digits) < len(board.cells):
        return ""
    filling = Filling(digits, (False,) * len(digits))
    return next((clue.name(board) for clue in clues if not clue.holds(board, filling)), "")


def reconcile(path: SolvePath) -> SolvePath:
    """The path as the user should see it: `unsupported` if a link's rules were evidently not all read."""
    puzzle = path.puzzle
    if puzzle.origin != "link":
        if path.solution and (cells := _differences(puzzle, path.solution)):
            return _warned(path, f"the stored solution differs from the only solution at {named(puzzle.board, cells)}.")
        return path
    if doubt := _doubt(path):
        # The steps go too: they rest on rules that may not be the setter's.
        return _unsupported(puzzle, doubt)
    if puzzle.unread:
        path = _warned(path, f"these parts of the link were not understood: {_unread(puzzle)}")
    return _warned(path, _FOG) if puzzle.fog else path


def _unsupported(puzzle: Puzzle, doubt: str) -> SolvePath:
    parts = f" Not understood: {_unread(puzzle)}" if puzzle.unread else ""
    return SolvePath(puzzle, "unsupported", f"{doubt}{parts} {_ADVICE}")


def _doubt(path: SolvePath) -> str:
    """Why the rules that were read cannot be the whole puzzle, if there is a reason."""
    puzzle, verdict = path.puzzle, path.verdict
    status = verdict.status if verdict else path.status
    if status in ("multiple", "no-solution"):
        detail = verdict.message if verdict else path.message
        certain = not puzzle.unread and all(how.endswith(FROM_DATA) for how in puzzle.understood)
        return "" if certain else f"{_UNREAD_RULES if puzzle.rules_text else _NO_TEXT} {detail}"
    solution = path.solution or (verdict.solutions[0] if verdict and verdict.solutions else None)
    if cells := _differences(puzzle, solution) if solution else _misplaced(path):
        where = named(puzzle.board, cells, most=5)
        return f"The rules that could be read from this link disagree with its stored solution at {where}."
    return ""


def _unread(puzzle: Puzzle) -> str:
    parts = list(puzzle.unread)
    if len(parts) > _MOST_NAMED:
        parts[_MOST_NAMED - 1 :] = [f"{len(parts) - _MOST_NAMED + 1} more"]
    text = listed(parts)
    return text if text.endswith('."') else f"{text}."


def _differences(puzzle: Puzzle, solution: Filling) -> list[int]:
    digits, shading = puzzle.stored_digits or (), puzzle.stored_shading or ()
    wrong = {cell for cell, digit in enumerate(digits) if digit not in (None, solution.digits[cell])}
    ways = (solution, solution.swapped()) if puzzle.symmetric else (solution,)
    misshaded = [{cell for cell, shade in enumerate(shading) if shade != way.shaded[cell]} for way in ways]
    return sorted(wrong | min(misshaded, key=len))


def _misplaced(path: SolvePath) -> list[int]:
    """Where an unfinished path has already left the stored solution."""
    stored, low = path.puzzle.stored_digits, path.puzzle.board.low
    placed = (fact for step in path.steps for fact in step.deduction.conclusions if isinstance(fact, Holds))
    return sorted(fact.cell for fact in placed if stored and stored[fact.cell] not in (None, fact.rank + low))


def _warned(path: SolvePath, warning: str) -> SolvePath:
    return replace(path, message=f"{path.message} Warning: {warning}".strip())
