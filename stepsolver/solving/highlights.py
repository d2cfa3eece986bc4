"""Choosing the key steps that a summary shows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from stepsolver.model.facts import Holds, Shade
from stepsolver.path import Step

_NEAR_THE_HARDEST = 0.7
_TIERS = ((4.5, 10), (3.0, 6))
"""A step is hard if it is rated near the hardest, or at least this. Such steps fill the list up to this length."""
_MOST_OF_ONE_PATTERN = 2
_MOST_OF_ONE_TRIAL = 5


def with_key_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Mark the break-in, the hardest step, and the hard steps that unlock the most.

    A hard step unlocks the digits and shades that fall before the next one. The break-in is the hardest step on the
    way to the first that unlocks any.
    """
    ratings = {position: step.rating for position, step in enumerate(steps) if step.kind != "convention"}
    if not ratings:
        return tuple(steps)
    top, decided = max(ratings.values()), [0, *accumulate(map(_decided, steps))]
    tiers = []
    for enough, _ in _TIERS:
        least = min(top * _NEAR_THE_HARDEST, enough)
        hard = [position for position, rating in ratings.items() if rating >= least]
        tiers.append({position: decided[end] - decided[position] for position, end in pairwise([*hard, len(steps)])})
    opened = next((position for position, unlocks in tiers[-1].items() if unlocks), len(steps))
    key = {
        max((position for position in tiers[-1] if position <= opened), key=lambda p: (ratings[p], p)),
        max(tiers[0], key=lambda position: (ratings[position], tiers[0][position])),
    }
    for unlocked, (_, most) in zip(tiers, _TIERS, strict=True):
        fruitful = [(-unlocks * ratings[position], position) for position, unlocks in unlocked.items() if unlocks > 2]
        for _, position in sorted(fruitful):
            if len(key) < most and _is_fresh(steps[position], [steps[other] for other in key]):
                key.add(position)
    return tuple(replace(step, key=True) if position in key else step for position, step in enumerate(steps))


def _decided(step: Step) -> int:
    kinds = list(map(type, step.deduction.conclusions))
    return kinds.count(Holds) + kinds.count(Shade)


def _is_fresh(step: Step, chosen: Sequence[Step]) -> bool:
    repeats = sum(other.technique == step.technique for other in chosen)
    return repeats < (_MOST_OF_ONE_PATTERN if step.kind == "direct" else _MOST_OF_ONE_TRIAL)
