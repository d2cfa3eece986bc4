"""The clues, givens and stated shades that a puzzle stays unique without."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from stepsolver import api
from stepsolver.advice import Redundancy, Spare
from stepsolver.clues.check import is_solution
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Grade, Status
from stepsolver.setting.document import Document, file_of, read
from stepsolver.setting.solutions import Solutions
from stepsolver.words.phrases import capital, counted

_FIRST_BUDGET, _GROWTH = 2000, 4
"""The conflicts allowed for each part, and how they grow each time that the undecided parts come round again."""


def redundant(
    puzzle: Puzzle, *, time_limit: float = api.TIME_LIMIT, progress: Callable[[Redundancy], None] | None = None
) -> Redundancy:
    """Find each part that the puzzle can lose, taken singly, and then grade the puzzle without it.

    At the time limit the result has what is established. `progress` is called now and then with the result so far.
    """
    clock = Clock(time_limit)
    verdict = api.check(puzzle, time_limit=time_limit)
    if not (solution := verdict.solution):
        return Redundancy(
            puzzle, verdict.status, f"No part was tried, as that needs a unique puzzle. {verdict.message}"
        )
    result = Redundancy(puzzle, "time-limit", "No part has been found redundant yet.")

    def work() -> None:
        nonlocal result
        for found in _results(puzzle, solution, clock):
            result = found
            if progress:
                progress(found)

    try:
        clock.enforce(work)
    except (OutOfTimeError, KeyboardInterrupt):
        missing = "every grade was found" if result.complete else "every part was tried"
        return replace(result, message=f"{result.message} Time ran out before {missing}.")
    return result


def _results(puzzle: Puzzle, solution: Filling, clock: Clock) -> Iterator[Redundancy]:
    """The result, each time that it grows."""
    spare: dict[Spare, Puzzle] = {}
    grades: dict[Spare | None, Grade | None] = {}

    def result(complete: bool) -> Redundancy:
        parts = [part._replace(grade=grades.get(part)) for part in sorted(spare, key=order.index)]
        message = f"{capital(counted(len(parts), 'part'))} can go, though perhaps not together."
        if len(parts) < 2:
            message = "One part can go." if parts else "Every clue and given is needed."
        shades, others = (tuple(p for p in parts if bool(p.shade) == shade) for shade in (True, False))
        status: Status = "solved" if complete else "time-limit"
        return Redundancy(puzzle, status, message, others, shades, grades.get(None), complete)

    left = dict(_lighter(puzzle))
    order, budget, shared = list(left), _FIRST_BUDGET, Solutions(puzzle, clock, switched=True)
    while left:
        for part, lighter in list(left.items()):
            if (unique := _is_unique(shared, puzzle, part, lighter, solution, clock, budget)) is not None:
                del left[part]
            if unique:
                spare[part] = lighter
                yield result(False)
        budget *= _GROWTH
    yield result(True)
    for graded, version in [(None, puzzle), *spare.items()] if spare else ():
        path = api.solve(version, time_limit=clock.left)
        if path.status == "time-limit":
            raise OutOfTimeError
        grades[graded] = path.grade
        yield result(True)


def _lighter(puzzle: Puzzle) -> Iterator[tuple[Spare, Puzzle]]:
    """The puzzle without each part. Its file is read again, since one clue can change another, or the symmetry."""
    board, text = puzzle.board, file_of(puzzle)
    for position, clue in enumerate(puzzle.clues):
        try:
            (document := Document(text)).remove_clue(position)
            yield Spare(clue.name(board), clue=position), read(document.text)
        except PuzzleError:
            continue  # It is no entry of `clues`, or another cannot be stated without it.
    for cell, digit in puzzle.givens:
        givens = tuple(given for given in puzzle.givens if given[0] != cell)
        name = board.names[cell]
        yield Spare(f"the given {digit} in {name}", given=name), replace(puzzle, givens=givens, origin="file")
    for cell, shaded in sorted(Document(text).shades(board).items()):
        (document := Document(text)).set_shade(board, [cell], None)
        name = board.names[cell]
        yield Spare(f"{name} being {board.shade_word(shaded)}", shade=name), read(document.text)


def _is_unique(
    shared: Solutions, puzzle: Puzzle, part: Spare, lighter: Puzzle, solution: Filling, clock: Clock, budget: int
) -> bool | None:
    """Whether the lighter puzzle has this solution and no other."""
    if not is_solution(lighter, solution):
        return False
    kept = [position for position in range(len(puzzle.clues)) if position != part.clue]
    same = all(_meaning(puzzle.clues[old]) == _meaning(new) for old, new in zip(kept, lighter.clues, strict=True))
    if same and not puzzle.rules.unknowns:
        solutions, conditions = shared, [*map(shared.clue, kept), *shared.entries(lighter.givens, lighter.shades)]
    else:
        solutions, conditions = Solutions(lighter, clock), []
    rival = solutions.exist([*conditions, *solutions.other_than(solution, lighter.symmetric)], budget)
    return None if rival is None else not rival


def _meaning(clue: object) -> object:
    return vars(clue) | {"title": ""}
