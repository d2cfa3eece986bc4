"""Choosing the key steps: those that unlock most."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from stepsolver.model.facts import Excludes, Holds, Lacks, Related, Shade
from stepsolver.path import Step

MOST_KEY_STEPS = 10
_NEAR_THE_HARDEST = 0.7
_ALWAYS_HARD = 3.0
_LEAST_UNLOCKED = 4
_MOST_OF_ONE_PATTERN = 2
_PROGRESS = {Holds: 1.0, Shade: 1.0, Related: 1.0, Excludes: 0.3, Lacks: 0.2}


def with_key_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Mark the break-in, the hardest step, and the hard steps that unlock most.

    The break-in is the hardest step on the way to the first that unlocks much.
    """
    unlocked = unlocks(steps)
    if not unlocked:
        return tuple(steps)
    fruitful = [position for position, progress in unlocked.items() if progress >= _LEAST_UNLOCKED]
    opening = (position for position in unlocked if not fruitful or position <= fruitful[0])
    key = {max(among, key=lambda p: (steps[p].rating, unlocked[p])) for among in (opening, unlocked)}
    for position in sorted(fruitful, key=lambda position: -unlocked[position] * steps[position].rating ** 0.5):
        step = steps[position]
        repeats = sum(steps[other].technique == step.technique for other in key)
        if len(key) < MOST_KEY_STEPS and (step.steps or repeats < _MOST_OF_ONE_PATTERN):
            key.add(position)
    return tuple(replace(step, key=True) if position in key else step for position, step in enumerate(steps))


def unlocks(steps: Sequence[Step]) -> dict[int, float]:
    """For each hard step, the progress that it and the easy steps after it make, in digits and shades."""
    ratings = {position: step.rating for position, step in enumerate(steps) if step.kind != "convention"}
    least = min(max(ratings.values(), default=0) * _NEAR_THE_HARDEST, _ALWAYS_HARD)
    hard = [position for position, rating in ratings.items() if rating >= least]
    made = [0.0, *accumulate(sum(_PROGRESS.get(type(f), 0) for f in step.deduction.conclusions) for step in steps)]
    return {position: made[end] - made[position] for position, end in pairwise([*hard, len(steps)])}
