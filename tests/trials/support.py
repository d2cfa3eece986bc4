"""Solving with next to nothing but trials."""

import stepsolver
from stepsolver.api import catalogue
from stepsolver.solving.trials import names

TRIALS = tuple(t.name for t in names.TECHNIQUES if t not in (names.ASSUME, names.CONVENTION, names.IMPLICATION))
"""Those that can solve a puzzle alone. Implications serve a what-if, and have tests of their own."""
_PLAINEST = 2.4


def solve_by(puzzle, *trials, **options):
    """The path that uses only these kinds of trial, and direct steps as plain as singles."""
    barred = [t.name for t in catalogue() if t.rating > _PLAINEST and t.name not in trials]
    return stepsolver.solve(puzzle, exclude=barred, **options)


def steps_of(path, technique):
    return [step for step in path.steps if step.technique == technique]


def family(step):
    return [step, *(relative for inner in step.steps for relative in family(inner))]
