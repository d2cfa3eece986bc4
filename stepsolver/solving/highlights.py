"""Choosing the key steps, which bring in the ideas that unlock most, and the steps that open chapters."""

from bisect import bisect, insort
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import sqrt

from stepsolver.model.facts import Excludes, Holds, Lacks, Related, Shade, Twins
from stepsolver.path import Step

MOST_KEY_STEPS = 7
NOTABLE = 2.6
"""A step that is rated lower is routine, unless the puzzle has little that is harder."""
_NEAR_THE_HARDEST = 0.85
_LEAST_UNLOCKED = 4
_LEAST_WORTH = 0.16
"""As a share of the best idea's worth."""
_REPEAT_WORTH = 0.3
_PLAIN_WORTH = 0.5
_LONG_CHAPTER = 0.3
_SHORT_CHAPTER = 0.08
"""Both are shares of all that the path finds."""
_PROGRESS = {Holds: 1.0, Shade: 1.0, Related: 1.0, Twins: 0.3, Excludes: 0.3, Lacks: 0.2}


@dataclass
class Idea:
    """A run of similar steps with only routine ones between them, by their positions."""

    places: list[int]
    worth: float = 0.0


def with_key_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Mark the first step of the hardest idea, and of those that are worth most. An idea's return is worth less."""
    made = _progress(steps)
    worths = {idea.places[0]: idea.worth for idea in _ideas(steps, made)}
    if not worths:
        return tuple(steps)
    least = _LEAST_WORTH * max(worths.values())
    key = [max(worths, key=lambda place: (steps[place].rating, worths[place]))]
    # Routine sudoku is no idea, and is a key step only as the hardest.
    worths = {p: worth for p, worth in worths.items() if steps[p].rating >= NOTABLE or not is_plain(steps[p])}
    while len(key) < MOST_KEY_STEPS:
        told = Counter(pattern(steps[place]) for place in key)
        left = {p: w * _REPEAT_WORTH ** told[pattern(steps[p])] for p, w in worths.items() if _has_room(p, key, made)}
        if not left or left[best := max(left, key=left.__getitem__)] < least:
            break
        insort(key, best)
    return tuple(replace(step, key=True) if place in key else step for place, step in enumerate(steps))


def chapter_starts(steps: Sequence[Step]) -> list[int]:
    """The first step and the key steps. While these are few, a long chapter is parted where a new idea enters."""
    made = _progress(steps)
    starts = sorted({0, *(place for place, step in enumerate(steps) if step.key)})
    while len(starts) <= MOST_KEY_STEPS:
        told, worths = {pattern(steps[place]) for place in starts}, {}
        for first, end in pairwise([*starts, len(steps)]):
            if made[end] - made[first] < _LONG_CHAPTER * made[-1]:
                continue
            entries = {pattern(steps[place]): place for place in reversed(range(first, end))}
            for idea, place in entries.items():
                shorter = min(made[place] - made[first], made[end] - made[place])
                if idea not in told and _rating(steps[place]) >= NOTABLE and shorter > _SHORT_CHAPTER * made[-1]:
                    worths[place] = _worth(steps[place], shorter, variant=True)
        if not worths:
            break
        insort(starts, max(worths, key=worths.__getitem__))
    return starts


def _has_room(place: int, key: list[int], made: Sequence[float]) -> bool:
    """Whether it would unlock something before the next key step, and leave the one before it something too."""
    after = bisect(key, place)
    bounds = [*key[:after][-1:], place, *(key[after:][:1] or [len(made) - 1])]
    return all(made[end] - made[start] >= _LEAST_UNLOCKED for start, end in pairwise(bounds))


def _progress(steps: Sequence[Step]) -> list[float]:
    """What is found before each position, in digits and shades."""
    return [0.0, *accumulate(sum(_PROGRESS.get(type(f), 0) for f in step.deduction.conclusions) for step in steps)]


def ideas(steps: Sequence[Step]) -> list[Idea]:
    """An idea is worth more the harder it is and the more it unlocks. In a variant, plain sudoku is worth less."""
    return _ideas(steps, _progress(steps))


def _ideas(steps: Sequence[Step], made: Sequence[float]) -> list[Idea]:
    ratings = list(map(_rating, steps))
    least = min(max(ratings, default=0) * _NEAR_THE_HARDEST, NOTABLE)
    found: list[Idea] = []
    for place in (place for place, rating in enumerate(ratings) if rating and rating >= least):
        run = found[-1].places if found else []
        if run and made[place] - made[run[-1] + 1] < _LEAST_UNLOCKED and _continues(steps[run[0]], steps[place]):
            run.append(place)
        else:
            found.append(Idea([place]))
    variant = any(step.clues for step in steps)
    for idea, (first, end) in zip(found, pairwise([*(idea.places[0] for idea in found), len(steps)]), strict=True):
        as_hard = next((place for place in range(end, len(steps)) if ratings[place] >= ratings[first]), len(steps))
        # What easier ideas go on to find is partly this one's doing.
        unlocked = made[end] - made[first] + (made[as_hard] - made[end]) / 2
        idea.worth = _worth(steps[first], unlocked, variant)
    return found


def _rating(step: Step) -> float:
    return 0 if step.kind in ("convention", "contradiction") else step.rating


def _worth(step: Step, unlocked: float, variant: bool) -> float:
    return sqrt(unlocked * step.rating**3) * (_PLAIN_WORTH if variant and is_plain(step) else 1)


def _continues(first: Step, step: Step) -> bool:
    return pattern(step) == pattern(first) and step.rating <= first.rating


def pattern(step: Step) -> Hashable:
    """The same for steps that are one idea: they use one technique, or are trials that break one rule."""
    if not step.steps:
        return step.technique
    last = step.steps[-1]
    return step.kind, last.kind, last.clues or last.technique


def is_plain(step: Step) -> bool:
    """Whether it is one step of ordinary sudoku, with no clue and no shade in it."""
    facts = (*step.deduction.conclusions, *step.deduction.premises)
    single = step.kind in ("direct", "contradiction")
    return single and not step.clues and all(isinstance(fact, Holds | Lacks) for fact in facts)
