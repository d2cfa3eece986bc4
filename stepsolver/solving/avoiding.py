"""Putting one clue off, to see how far a solver gets without it."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace

from stepsolver.model.facts import Holds, Shade
from stepsolver.model.rules import Rules
from stepsolver.path import SolvePath
from stepsolver.solving.attempt import Attempt, NotUniqueError
from stepsolver.solving.loop import Ladder, Loop
from stepsolver.solving.scheduler import BrokenError
from stepsolver.solving.tidy import narrate, prune
from stepsolver.words.phrases import counted


def put_off(clue: int, ladder: Callable[[Rules], Ladder], loop: Loop) -> None:
    """Open the loop with all that follows without this clue. It bifurcates only if a highest rating is set."""
    whole, puzzle = loop.attempt, copy(loop.attempt.puzzle)
    rules = vars(puzzle)["rules"] = puzzle.rules.without(clue)
    bifurcation = whole.options.bifurcation and whole.options.max_rating < float("inf")
    attempt = Attempt(puzzle, replace(whole.options.without_answer(), bifurcation=bifurcation), whole.clock)
    attempt.verdict = whole.judge()
    early = Loop(attempt, [propagator for propagator in ladder(rules) if clue not in propagator.clues])
    try:
        with suppress(BrokenError, NotUniqueError):
            early.run()
    finally:
        waves = prune(rules, early.start, early.trail, lambda found, fact: True, whole.clock)
        for step in narrate(rules, early.start, waves):
            loop.apply([copy(step.deduction)])


def with_remark(path: SolvePath, clue: int) -> SolvePath:
    """Say where the clue came in."""
    board = path.puzzle.board
    name = f"Clue {clue + 1}, {path.puzzle.clues[clue].name(board)},"
    first = next((place for place, step in enumerate(path.steps) if clue in step.clues), None)
    facts = [fact for step in path.steps[:first] for fact in step.deduction.conclusions]
    gains = [counted(sum(isinstance(fact, Holds) for fact in facts), "digit")]
    gains += [counted(sum(isinstance(fact, Shade) for fact in facts), "shade")] if board.shading else []
    use = "is never used" if first is None else f"is first used in step {first + 1}, after {' and '.join(gains)}"
    return replace(path, message=f"{path.message} {name} {use}.".strip()) if path.steps else path
