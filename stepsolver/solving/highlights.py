"""Choosing the key steps that a summary shows."""

from collections.abc import Sequence
from dataclasses import replace

from stepsolver.core.facts import Holds, Shade
from stepsolver.core.path import Step

_MOST_KEY_STEPS = 10
_MOST_OF_ONE_PATTERN = 2
_MOST_OF_ONE_TRIAL = 5
_NEAR_THE_HARDEST = 0.7


def with_key_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Mark the break-in, the hardest step, and the hard steps that unlock the most.

    A step is hard if it is rated near the hardest. It unlocks the digits and shades that fall before the next
    hard step. The break-in is the first hard step that unlocks any.
    """
    rated = [position for position, step in enumerate(steps) if step.kind != "convention"]
    if not rated:
        return tuple(steps)
    top = max(steps[position].rating for position in rated)
    hard = [position for position in rated if steps[position].rating >= min(top * _NEAR_THE_HARDEST, 4.5)]
    unlocks = {
        position: sum(isinstance(f, Holds | Shade) for step in steps[position:end] for f in step.deduction.conclusions)
        for position, end in zip(hard, [*hard[1:], len(steps)], strict=True)
    }
    key = {
        next((position for position in hard if unlocks[position]), hard[0]),
        max(hard, key=lambda position: (steps[position].rating, unlocks[position])),
    }
    for position in sorted(hard, key=lambda position: -unlocks[position] * steps[position].rating):
        step = steps[position]
        repeats = sum(steps[other].technique == step.technique for other in key)
        fresh = repeats < (_MOST_OF_ONE_PATTERN if step.kind == "direct" else _MOST_OF_ONE_TRIAL)
        if len(key) < _MOST_KEY_STEPS and unlocks[position] > 2 and fresh:
            key.add(position)
    return tuple(replace(step, key=True) if position in key else step for position, step in enumerate(steps))
