"""Compare a finished path with what its source said, so that a misread link is never reported as solved."""

from dataclasses import replace

from stepsolver.model.board import Filling
from stepsolver.model.facts import Holds
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import SolvePath
from stepsolver.words.phrases import listed, named

_ADVICE = "`stepsolver convert` writes a puzzle file to which the missing rules can be added."


def reconcile(path: SolvePath) -> SolvePath:
    """The path as the user should see it: `unsupported` if a link's rules were evidently not all read."""
    puzzle = path.puzzle
    if puzzle.origin != "link":
        if path.solution and (cells := _differences(puzzle, path.solution)):
            return _warned(path, f"the stored solution differs from the only solution at {named(puzzle.board, cells)}.")
        return path
    if doubt := _doubt(path):
        parts = f" Not understood: {listed(parts)}." if (parts := _unread(puzzle)) else ""
        # The steps go too: they rest on rules that may not be the setter's.
        return SolvePath(puzzle, "unsupported", f"{doubt}{parts} {_ADVICE}")
    if puzzle.unread:
        return _warned(path, f"these parts of the link were not understood, and not used: {listed(puzzle.unread)}.")
    return path


def _doubt(path: SolvePath) -> str:
    """Why the rules that were read cannot be the whole puzzle, if there is a reason."""
    puzzle, verdict = path.puzzle, path.verdict
    status = verdict.status if verdict else path.status
    if status in ("multiple", "no-solution"):
        detail = verdict.message if verdict else path.message
        return f"This link may have rules that could not be read. {detail}" if _unread(puzzle) else ""
    solution = path.solution or (verdict.solutions[0] if verdict and verdict.solutions else None)
    if cells := _differences(puzzle, solution) if solution else _misplaced(path):
        where = named(puzzle.board, cells, most=5)
        return f"The rules that could be read from this link disagree with its stored solution at {where}."
    return ""


def _unread(puzzle: Puzzle) -> tuple[str, ...]:
    return (("its rules text",) if puzzle.rules_text.strip() else ()) + puzzle.unread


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
