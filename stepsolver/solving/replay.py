"""Replaying deductions on plain masks, to find the grid that the reader sees at each step."""

from collections.abc import Iterable

from stepsolver.core.board import Masks
from stepsolver.core.deduction import Deduction
from stepsolver.core.facts import Fact, Holds, excluded
from stepsolver.core.path import Step
from stepsolver.core.rules import Rules


def after(rules: Rules, masks: Masks, facts: Iterable[Fact]) -> Masks:
    """A copy of the masks with these facts applied."""
    board, masks = rules.board, masks.copy()
    for fact in facts:
        if isinstance(fact, Holds):
            keep = ~board.spread(1 << fact.rank)
            masks[fact.cell] &= ~keep
            for peer in rules.peer_lists[fact.cell]:
                masks[peer] &= keep
        else:
            masks[fact.cell] &= ~excluded(board, fact)
    return masks


def step_of(rules: Rules, deduction: Deduction, before: Masks) -> Step:
    """A deduction as a step. Each case of a trial starts again from `before`."""
    if not deduction.steps:
        return Step(rules.board, deduction, before)
    inner, masks = [], before
    for sub in deduction.steps:
        if sub.kind == "assume":
            masks = before
        inner.append(step_of(rules, sub, masks))
        masks = after(rules, masks, sub.conclusions)
    return Step(rules.board, deduction, before, tuple(inner))
