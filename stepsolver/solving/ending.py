"""The end of a path with no solution: the rule that breaks."""

from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.engine import Engine
from stepsolver.engine.findings import Finding
from stepsolver.engine.run import Run
from stepsolver.engine.trail import Round
from stepsolver.solving.attempt import Found
from stepsolver.solving.loop import Loop
from stepsolver.solving.tidy import Argued, prune


def to_broken_rule(loop: Loop) -> list[list[Argued]]:
    """The steps that lead to a broken rule, and last that rule. Empty if only a further trial could show one.

    The ladder may be stuck on a broken rule without seeing it, so the propagators of trials go on from there.
    """
    grid = loop.grid
    if not all(grid.masks):
        return []
    engine = Engine(grid, loop.attempt.options.in_trials(loop.ladder))
    run = Run(engine, grid.masks, ())
    run.wake_all()
    if not run.follow(BUDGETS.bifurcation_rounds):
        return []
    rest = [Round[Found](before, [e for e in events if isinstance(e, Finding)]) for before, events in run.trail[1:]]
    ending = min((found.argue((), list(grid.rules.full)) for found in run.breaks), key=lambda own: len(own.premises))
    waves = prune(grid.rules, loop.start, [*loop.trail, *rest], lambda *_: False, grid.clock, ending.premises)
    return [*waves, [ending]]
