"""A second look drops trials that a breakthrough makes needless, and the path still holds."""

import json
import math

import stepsolver
from stepsolver.solving.trials.detours import Detours
from stepsolver.verify import verify
from tests.trials.support import solve_by


def trials(path):
    return sum(step.kind == "what-if" for step in path.steps)


def test_fewer_trials_and_every_premise_known(monkeypatch):
    puzzle = stepsolver.load("sample:killer")
    path = solve_by(puzzle, "digit-what-if", "search")
    result = verify(puzzle, json.loads(stepsolver.render(path, "json")))
    assert path.status == "solved" and result.ok, result.message
    monkeypatch.setattr("stepsolver.solving.outcome._MANY_TRIALS", math.inf)
    assert trials(path) < trials(solve_by(puzzle, "digit-what-if", "search"))


def test_a_trial_that_is_taken_later_skips_what_has_gone_since(monkeypatch):
    def sub_steps():
        path = solve_by(stepsolver.load("sample:killer"), "digit-what-if", "search")
        return sum(len(step.steps) for step in path.steps)

    fresh = sub_steps()
    monkeypatch.setattr(Detours, "_up_to_date", lambda self, old, grid: old)
    assert fresh < sub_steps()
