"""Choosing the key steps that a summary shows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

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
    ratings = {position: step.rating for position, step in enumerate(steps) if step.kind != "convention"}
    if not ratings:
        return tuple(steps)
    least = min(max(ratings.values()) * _NEAR_THE_HARDEST, 4.5)
    hard = [position for position, rating in ratings.items() if rating >= least]
    decided = [0, *accumulate(map(_decided, steps))]
    unlocks = {position: decided[end] - decided[position] for position, end in pairwise([*hard, len(steps)])}
    key = {
        next((position for position in hard if unlocks[position]), hard[0]),
        max(hard, key=lambda position: (ratings[position], unlocks[position])),
    }
    fruitful = (position for position in hard if unlocks[position] > 2)
    for position in sorted(fruitful, key=lambda position: -unlocks[position] * ratings[position]):
        step = steps[position]
        repeats = sum(steps[other].technique == step.technique for other in key)
        if len(key) < _MOST_KEY_STEPS and repeats < (
            _MOST_OF_ONE_PATTERN if step.kind == "direct" else _MOST_OF_ONE_TRIAL
        ):
            key.add(position)
    return tuple(replace(step, key=True) if position in key else step for position, step in enumerate(steps))


def _decided(step: Step) -> int:
    kinds = list(map(type, step.deduction.conclusions))
    return kinds.count(Holds) + kinds.count(Shade)
