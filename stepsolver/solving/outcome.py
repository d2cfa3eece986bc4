"""Solving from start to end: run the loop, settle the status, and edit the path."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.findings import Claim, Finding
from stepsolver.engine.last_digit import NAKED_SINGLE
from stepsolver.engine.trail import decides
from stepsolver.model.bitset import lowest
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.deduction import Deduction
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.facts import Excludes, Fact
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import SolvePath, Status, Step
from stepsolver.solving.attempt import Attempt, Found, NotUniqueError, Options
from stepsolver.solving.chapters import Chapters
from stepsolver.solving.grade import grade
from stepsolver.solving.highlights import with_key_steps
from stepsolver.solving.loop import Ladder, Loop
from stepsolver.solving.scheduler import BrokenError
from stepsolver.solving.tidy import Argued, narrate, prune

Waves = list[list[Argued]]
Opening = Callable[[Loop], None] | None
"""Makes the first steps of a loop, in an order that is to be kept."""

_MANY_TRIALS = 3
_GRACE_SECONDS = 1.0
_OUT_OF_TIME = "The time limit was reached. The steps found so far are kept."
INTERRUPTED = "Interrupted. The steps found so far are kept."


def solve(puzzle: Puzzle, ladder: Ladder, options: Options, clock: Clock, opening: Opening = None) -> SolvePath:
    """Raises OutOfTimeError or KeyboardInterrupt only while it sets up, when there is no step to keep."""
    loop = clock.enforce(lambda: Loop(Attempt(puzzle, options, clock), ladder))
    attempt = loop.attempt
    status: Status
    try:
        status, message = clock.enforce(lambda: _settle(loop, opening))
    except OutOfTimeError:
        status, message = "time-limit", _OUT_OF_TIME
    except UnsupportedError as error:
        status, message = "unsupported", str(error)
    except KeyboardInterrupt:
        status, message, clock = "time-limit", INTERRUPTED, Clock(-1)
    try:
        attempt.report("writing the path")
        if status == "solved":
            loop, waves = _shortest(loop, clock, reorder=not opening)
        else:
            waves = (_refuted(loop) if status == "no-solution" else []) or _unfinished(loop, clock)
        steps, whole = _worded(loop, waves, clock)
    except KeyboardInterrupt:
        status, message = "time-limit", INTERRUPTED
        steps, whole = _worded(loop, _unfinished(loop, Clock(-1)), Clock(-1))
    if status == "solved" and not whole:
        status, message = "time-limit", _OUT_OF_TIME
    path = SolvePath(puzzle, status, message, steps, chapters=Chapters(puzzle, steps))
    if status != "solved":
        return replace(path, verdict=attempt.verdict if status != "time-limit" else None)
    return replace(path, solution=_filling(attempt), grade=grade(steps, loop.waves, puzzle.rules))


def unstarted(puzzle: Puzzle, error: OutOfTimeError | KeyboardInterrupt) -> SolvePath:
    """The result of a solve that was stopped while it set up."""
    late = "The time limit was reached while the rules were being set up."
    return SolvePath(puzzle, "time-limit", late if isinstance(error, OutOfTimeError) else INTERRUPTED)


def count_solutions(puzzle: Puzzle, clock: Clock) -> SolvePath:
    """The referee's answer alone."""
    try:
        verdict = clock.enforce(lambda: Attempt(puzzle, Options(), clock).referee.verdict())
    except OutOfTimeError:
        return SolvePath(puzzle, "time-limit", "The time limit was reached before the solutions were counted.")
    except UnsupportedError as error:
        return SolvePath(puzzle, "unsupported", str(error))
    solution = verdict.solutions[0] if verdict.status == "solved" else None
    return SolvePath(puzzle, verdict.status, verdict.message, solution=solution, verdict=verdict)


def _settle(loop: Loop, opening: Opening) -> tuple[Status, str]:
    """A finished grid proves uniqueness by itself. Anything else is for the referee to explain."""
    attempt, broken = loop.attempt, False
    try:
        if opening:
            opening(loop)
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
    return attempt.puzzle.board.filling_of(
        [lowest(mask) for mask in attempt.grid.masks[: len(attempt.puzzle.board.cells)]]
    )


def _obeys_rules(attempt: Attempt) -> bool:
    if not attempt.puzzle.rules.primitives and not attempt.puzzle.clues:
        return True
    from stepsolver.clues.check import is_solution

    return is_solution(attempt.puzzle, _filling(attempt))


def _shortest(loop: Loop, clock: Clock, *, reorder: bool) -> tuple[Loop, Waves]:
    """The steps that a finished solve needs, after a second look if it needed many trials."""
    waves = prune(loop.grid.rules, loop.start, loop.trail, decides, clock)
    if not loop.grid.rules.primitives or not reorder:
        return loop, waves
    path = [argument for wave in waves for argument in wave]
    if (trials := sum(not isinstance(argument, Deduction | Claim) for argument in path)) < 2:
        return loop, waves
    from stepsolver.solving.second_look import second_look
    from stepsolver.solving.trials.repeats import without_repeats

    with suppress(OutOfTimeError):
        if trials >= _MANY_TRIALS and clock.work < BUDGETS.before_no_nesting and (again := second_look(loop, path)):
            loop, waves = again, prune(again.grid.rules, again.start, again.trail, decides, clock)
    return loop, without_repeats(loop.grid.rules, loop.start, waves)


def _refuted(loop: Loop) -> Waves:
    from stepsolver.solving.ending import to_broken_rule

    try:
        return to_broken_rule(loop)
    except OutOfTimeError:
        return []


def _unfinished(loop: Loop, clock: Clock) -> Waves:
    goal = _direct_or_decides if clock.expired else lambda _, fact: not isinstance(fact, Excludes)
    return prune(loop.grid.rules, loop.start, loop.trail, goal, clock)


def _worded(loop: Loop, waves: Waves, clock: Clock) -> tuple[tuple[Step, ...], bool]:
    """The path, and whether all of it was worded in time. Any first part of a path is sound."""
    steps: list[Step] = []
    grace: Clock | None = None
    for step in narrate(loop.grid.rules, loop.start, waves, singles=loop.attempt.options.allows(NAKED_SINGLE)):
        if grace and grace.expired:
            return with_key_steps(steps), False
        if not grace and clock.expired:
            grace = Clock(_GRACE_SECONDS)
        steps.append(step)
    return with_key_steps(steps), True


def _direct_or_decides(found: Found, fact: Fact) -> bool:
    """In a hurry, trials that led nowhere are not worth wording."""
    return decides(found, fact) or isinstance(found, Deduction | Finding)
