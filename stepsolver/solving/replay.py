"""Replaying deductions on plain masks, to find the grid that the reader sees at each step."""

from stepsolver.engine.removals import after
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Deduction
from stepsolver.model.rules import Rules
from stepsolver.path import Step


def step_of(rules: Rules, deduction: Deduction, before: Masks) -> Step:
    """A deduction as a step. Each case of a trial starts again from `before`."""
    if not deduction.steps:
        return Step(rules, deduction, before)
    inner, masks = [], before
    for sub in deduction.steps:
        if sub.kind == "assume":
            masks = before
        inner.append(step_of(rules, sub, masks))
        masks = after(rules, masks, sub.conclusions)
    return Step(rules, deduction, before, tuple(inner))
