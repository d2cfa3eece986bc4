"""Choosing the key steps: those that bring in the ideas that unlock most."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from stepsolver.model.facts import Excludes, Holds, Lacks, Related, Shade
from stepsolver.path import Step

MOST_KEY_STEPS = 8
NOTABLE = 2.6
"""A step that is rated lower is routine, unless the puzzle has little that is harder."""
_NEAR_THE_HARDEST = 0.7
_LEAST_UNLOCKED = 4
_LEAST_WORTH = 0.12
"""As a share of the best idea's worth."""
_REPEAT_WORTH = 0.4
_PLAIN_WORTH = 0.4
_PROGRESS = {Holds: 1.0, Shade: 1.0, Related: 1.0, Excludes: 0.3, Lacks: 0.2}


@dataclass
class Idea:
    """A run of similar steps with only routine ones between them, by their positions.

    `unlocked` is the progress, in digits and shades, from its first step to the next idea.
    """

    places: list[int]
    unlocked: float = 0.0
    worth: float = 0.0


def with_key_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Mark the first step of the hardest idea and of those that are worth most. A technique's return is worth less."""
    left = ideas(steps)
    if not left:
        return tuple(steps)
    least = _LEAST_WORTH * max(idea.worth for idea in left)
    key = {max(left, key=lambda idea: (steps[idea.places[0]].rating, idea.worth)).places[0]}
    while len(key) < MOST_KEY_STEPS:
        told = Counter(steps[place].technique for place in key if not steps[place].steps)
        worths = {
            place: idea.worth * _REPEAT_WORTH ** told[steps[place].technique]
            for idea in left
            if (place := idea.places[0]) not in key and _may_open_a_chapter(steps[place], idea, told)
        }
        if not worths or worths[best := max(worths, key=worths.__getitem__)] < least:
            break
        key.add(best)
    return tuple(replace(step, key=True) if place in key else step for place, step in enumerate(steps))


def _may_open_a_chapter(step: Step, idea: Idea, told: Counter[str]) -> bool:
    if step.rating < NOTABLE and (is_plain(step) or told[step.technique]):
        return False
    return idea.unlocked >= _LEAST_UNLOCKED


def ideas(steps: Sequence[Step]) -> list[Idea]:
    """An idea is worth more the harder it is and the more it unlocks. In a variant, plain sudoku is worth less."""
    ratings = {place: step.rating for place, step in enumerate(steps) if step.kind != "convention"}
    hardest = max(ratings.values(), default=0)
    least = min(hardest * _NEAR_THE_HARDEST, NOTABLE)
    made = [0.0, *accumulate(sum(_PROGRESS.get(type(f), 0) for f in step.deduction.conclusions) for step in steps)]
    found: list[Idea] = []
    for place in (place for place, rating in ratings.items() if rating >= least):
        if found and _continues(steps[found[-1].places[0]], steps[place], made[place] - made[found[-1].places[-1] + 1]):
            found[-1].places.append(place)
        else:
            found.append(Idea([place]))
    variant = any(step.clues for step in steps)
    for idea, (first, end) in zip(found, pairwise([*(idea.places[0] for idea in found), len(steps)]), strict=True):
        step = steps[first]
        as_hard = next((place for place in range(end, len(steps)) if steps[place].rating >= step.rating), len(steps))
        # What easier ideas go on to find is partly this one's doing.
        idea.unlocked = made[end] - made[first] + (made[as_hard] - made[end]) / 2
        idea.worth = idea.unlocked**0.5 * step.rating**1.5 * (_PLAIN_WORTH if variant and is_plain(step) else 1)
    return found


def _continues(first: Step, step: Step, progress_between: float) -> bool:
    """Trials are alike only if they are about the same cell or the same clues."""
    if step.technique != first.technique or step.rating > first.rating or progress_between >= _LEAST_UNLOCKED:
        return False
    same_cell = step.deduction.conclusions[0].cell == first.deduction.conclusions[0].cell
    return not step.steps or same_cell or step.clues == first.clues


def is_plain(step: Step) -> bool:
    """Whether it is a direct step of ordinary sudoku, with no clue and no shade in it."""
    facts = (*step.deduction.conclusions, *step.deduction.premises)
    return step.kind == "direct" and not step.clues and all(isinstance(fact, Holds | Lacks) for fact in facts)
