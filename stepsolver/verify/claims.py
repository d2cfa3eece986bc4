"""Checks of a record's summary that need no SAT solver. Each gives the first false claim, if there is one."""

from collections import Counter

from stepsolver.clues.check import is_solution
from stepsolver.model.board import Filling
from stepsolver.model.deduction import TRIAL_KINDS
from stepsolver.model.facts import Holds, Shade, spell
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Grade, label
from stepsolver.verify.record import SavedPath, SavedStep
from stepsolver.words.phrases import counted, named

_ROUNDING = 0.001


def stated_facts(puzzle: Puzzle) -> list[Holds | Shade]:
    digits = [Holds(cell, digit - puzzle.board.low) for cell, digit in puzzle.givens]
    return [*digits, *(Shade(cell, shaded) for cell, shaded in puzzle.shades)]


def false_claim(puzzle: Puzzle, path: SavedPath) -> str | None:
    summary = path.summary
    if summary.stray:
        return f"The record has `{summary.stray}`, which does not go with its status, {path.status}."
    return (
        (_solution(puzzle, path.steps, summary.solution) if summary.solution else None)
        or (_ambiguity(puzzle, summary.solutions, summary.differing) if summary.solutions is not None else None)
        or (_grade(path.steps, summary.grade) if summary.grade else None)
        or (_chapters(len(path.steps), summary.chapters) if summary.chapters is not None else None)
    )


def _solution(puzzle: Puzzle, steps: tuple[SavedStep, ...], solution: Filling) -> str | None:
    board, stated = puzzle.board, stated_facts(puzzle)
    concluded = Counter(fact for step in steps for fact in step.conclusions)
    facts: list[Holds | Shade] = [Holds(cell, digit - board.low) for cell, digit in enumerate(solution.digits)]
    facts += [Shade(cell, shaded) for cell, shaded in enumerate(solution.shaded) if board.shading]
    for fact in facts:
        if fact not in stated and concluded[fact] != 1:
            how = "more than one step concludes" if concluded[fact] else "no step concludes"
            return f"The solution has {spell(board, [fact])[0]}, which {how}."
    return None if is_solution(puzzle, solution) else "The solution breaks the puzzle's rules."


def _ambiguity(puzzle: Puzzle, solutions: tuple[Filling, ...], differing: tuple[int, ...] | None) -> str | None:
    if len(solutions) != 2:
        return f"The record shows {counted(len(solutions), 'solution')}, where it must show two."
    for which, solution in zip(("first", "second"), solutions, strict=True):
        if not is_solution(puzzle, solution):
            return f"The {which} of the two solutions breaks the puzzle's rules."
    first, second = solutions
    if first == second or (puzzle.symmetric and first == second.swapped()):
        return f"The two solutions are the same{', but for swapping the shades' * (first != second)}."
    one, other = map(puzzle.board.candidates_of, solutions)
    cells = tuple(cell for cell in puzzle.board.cells if one[cell] != other[cell])
    if differing not in (None, cells):
        return f"The two solutions differ in {named(puzzle.board, cells)}, which is not what `differing_cells` says."
    return None


def _grade(steps: tuple[SavedStep, ...], grade: Grade) -> str | None:
    graded = [step for step in steps if step.kind != "convention"]
    if unrated := [step for step in graded if step.rating is None]:
        return f"The record has a grade, but step {unrated[0].number} has no rating."
    rating = max((step.rating or 0.0 for step in graded), default=0.0)
    if abs(grade.rating - rating) > _ROUNDING:
        return f"The grade's rating is {grade.rating}, but the hardest step is rated {rating}."
    if graded and grade.hardest not in (step.technique for step in graded if step.rating == rating):
        return f"The grade's hardest technique is not that of any step rated {rating}."
    if grade.label != label(rating):
        return f"The grade's label is not {label(rating)}, which a rating of {rating} has."
    trials = sum(step.kind in TRIAL_KINDS for step in graded)
    if abs(grade.trial_share - trials / max(len(graded), 1)) > _ROUNDING:
        return f"The grade's share of trials is {grade.trial_share}, but they are {trials} of {len(graded)} steps."
    if not all(0 <= position < len(steps) for position in grade.bottlenecks):
        return "The grade has a bottleneck that is no step of the path."
    return None


def _chapters(count: int, chapters: tuple[tuple[int, int], ...]) -> str | None:
    start = 0
    for place, (first, last) in enumerate(chapters, 1):
        if first != start or last < first:
            return f"Chapter {place} runs from position {first} to {last}, but must take up the path at {start}."
        start = last + 1
    return None if start == count else f"The chapters cover {counted(start, 'step')}, but the path has {count}."
