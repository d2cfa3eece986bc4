"""Solving from start to end: run the loop, settle the status, and edit the path."""

from stepsolver.core.bitset import lowest
from stepsolver.core.board import Filling
from stepsolver.core.clock import Clock, OutOfTimeError
from stepsolver.core.deduction import Deduction
from stepsolver.core.errors import UnsupportedError
from stepsolver.core.facts import Fact
from stepsolver.core.path import SolvePath, Status, Step
from stepsolver.core.puzzle import Puzzle
from stepsolver.solving.attempt import Attempt, Found, Ladder, NotUniqueError, Options
from stepsolver.solving.climber import BrokenError
from stepsolver.solving.findings import Watched
from stepsolver.solving.grade import grade
from stepsolver.solving.highlights import with_key_steps
from stepsolver.solving.loop import Loop
from stepsolver.solving.tidy import decides, narrate, prune

_GRACE_SECONDS = 1.0
_OUT_OF_TIME = "The time limit was reached. The steps found so far are kept."
INTERRUPTED = "Interrupted. The steps found so far are kept."


def solve(puzzle: Puzzle, ladder: Ladder, options: Options, clock: Clock) -> SolvePath:
    attempt = Attempt(puzzle, options, clock)
    loop = Loop(attempt, ladder)
    status: Status
    try:
        status, message = _settle(loop)
    except OutOfTimeError:
        status, message = "time-limit", _OUT_OF_TIME
    except UnsupportedError as error:
        status, message = "unsupported", str(error)
    except KeyboardInterrupt:
        status, message, clock = "time-limit", INTERRUPTED, Clock(-1)
    try:
        attempt.report("writing the path")
        steps, whole = _edit(loop, clock, solved=status == "solved")
    except KeyboardInterrupt:
        status, message = "time-limit", INTERRUPTED
        steps, whole = _edit(loop, Clock(-1), solved=False)
    if status == "solved" and not whole:
        status, message = "time-limit", _OUT_OF_TIME
    if status != "solved":
        return SolvePath(puzzle, status, message, steps, verdict=attempt.verdict if status != "time-limit" else None)
    return SolvePath(puzzle, status, message, steps, _filling(attempt), grade(steps, loop.waves, puzzle.board))


def count_solutions(puzzle: Puzzle, clock: Clock) -> SolvePath:
    """The referee's answer alone."""
    try:
        verdict = Attempt(puzzle, Options(), clock).referee.verdict()
    except OutOfTimeError:
        return SolvePath(puzzle, "time-limit", "The time limit was reached before the solutions were counted.")
    except UnsupportedError as error:
        return SolvePath(puzzle, "unsupported", str(error))
    solution = verdict.solutions[0] if verdict.status == "solved" else None
    return SolvePath(puzzle, verdict.status, verdict.message, solution=solution, verdict=verdict)


def _settle(loop: Loop) -> tuple[Status, str]:
    """A finished grid proves uniqueness by itself. Anything else is for the referee to explain."""
    attempt, broken = loop.attempt, False
    try:
        loop.run()
    except (BrokenError, NotUniqueError):
        broken = True
    if not broken and attempt.grid.finished and _obeys_rules(attempt):
        return "solved", ""
    verdict = attempt.judge()
    if verdict.status != "solved":
        return verdict.status, verdict.message
    if broken or attempt.grid.finished:
        raise RuntimeError("the steps contradict the referee")
    means = "with the techniques allowed" if attempt.options.restricted else "without bifurcation"
    return "stuck", f"The puzzle has one solution, but no further step was found {means}."


def _filling(attempt: Attempt) -> Filling:
    return attempt.puzzle.board.filling_of([lowest(mask) for mask in attempt.grid.masks])


def _obeys_rules(attempt: Attempt) -> bool:
    if not attempt.puzzle.rules.primitives and not attempt.puzzle.clues:
        return True
    from stepsolver.clues.check import is_solution

    return is_solution(attempt.puzzle, _filling(attempt))


def _edit(loop: Loop, clock: Clock, *, solved: bool) -> tuple[tuple[Step, ...], bool]:
    """The path, and whether all of it was worded in time. Any first part of a path is sound."""
    rules = loop.grid.rules
    goal = decides if solved else _direct_or_decides if clock.expired else lambda *_: True
    steps: list[Step] = []
    grace: Clock | None = None
    for step in narrate(rules, loop.start, prune(rules, loop.start, loop.log, goal, clock)):
        if grace and grace.expired:
            return with_key_steps(steps), False
        if not grace and clock.expired:
            grace = Clock(_GRACE_SECONDS)
        steps.append(step)
    return with_key_steps(steps), True


def _direct_or_decides(found: Found, fact: Fact) -> bool:
    """In a hurry, trials that led nowhere are not worth wording."""
    return decides(found, fact) or isinstance(found, Deduction | Watched)
