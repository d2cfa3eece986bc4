"""A variant's solving time, fitted to the lengths of videos in which an expert solves a published one."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from stepsolver.model.facts import Holds
from stepsolver.model.rules import Rules, cited
from stepsolver.path import Step, Wave
from stepsolver.solving.highlights import chapter_starts


class Measures(NamedTuple):
    """What a puzzle's time depends on, or the weight of each in the logarithm of that time.

    stalls:    how often nothing easy was open. Each time counts less the more moves there were to find.
    halts:     how often the next digit waited for a step about as hard as a what-if.
    chapters:  the number of main ideas.
    rating:    that of the hardest step. Past a long what-if it tells more of this solver than of the puzzle.
    clue_size: the cells that the clues cover, for each clue. A few large clues are slower than many small ones.
    size:      the grid's width, over 9.

    Stalls, halts and both sizes are taken as logarithms.
    """

    scale: float
    stalls: float
    halts: float
    chapters: float
    rating: float
    clue_size: float
    shading: float
    size: float


FITTED = Measures(
    scale=6.633, stalls=0.092, halts=0.075, chapters=0.042, rating=0.07, clue_size=0.122, shading=0.389, size=0.671
)
SPREAD = 1.5
"""Four videos in five are within this factor of the estimate."""
DECILES = (1473, 1734, 1954, 2133, 2294, 2489, 2697, 2868, 3106)
"""Of the estimates for published variants, in seconds. benchmarks/fit_variants.py prints all three."""

_EASY, _HALTING, _HARDEST = 2.5, 4.5, 8.0


def measures(steps: Sequence[Step], waves: Sequence[Wave], rating: float, rules: Rules) -> Measures:
    placed = accumulate((sum(isinstance(f, Holds) for f in step.deduction.conclusions) for step in steps), initial=0)
    halts = {digits for step, digits in zip(steps, placed, strict=False) if step.rating >= _HALTING}
    covered = {cell for primitive in rules.primitives for cell in primitive.cells}
    return Measures(
        scale=1,
        stalls=math.log1p(sum(1 / wave.size for wave in waves if wave.rating >= _EASY)),
        halts=math.log1p(len(halts)),
        chapters=len(chapter_starts(steps)),
        rating=min(rating, _HARDEST),
        clue_size=math.log((1 + len(covered)) / (1 + len(cited(*rules.primitives)))),
        shading=bool(rules.board.shading),
        size=math.log(rules.board.size / 9),
    )


def effort(measured: Measures, weights: Sequence[float] = FITTED) -> float:
    """Seconds."""
    return round(math.exp(sum(map(mul, measured, weights))), 1)


def percentile(seconds: float) -> int:
    """The share of published variants that take less, in whole tens of percent."""
    return 10 * bisect(DECILES, seconds)
