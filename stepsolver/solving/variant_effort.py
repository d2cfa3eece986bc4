"""A variant's solving time, fitted to the lengths of videos in which an expert solves a published one."""

import math
from bisect import bisect
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from stepsolver.model.board import Board
from stepsolver.path import Wave


class Measures(NamedTuple):
    """What a puzzle's time depends on, or the weight of each in the logarithm of that time.

    stalls:  the logarithm of one more than the number of times that nothing easy was open. Each counts less the more
             moves there were to find.
    rating:  that of the hardest step. Past a long what-if it tells more of this solver than of the puzzle.
    size:    the logarithm of the grid's width, over 9.
    """

    scale: float
    stalls: float
    rating: float
    shading: float
    size: float


FITTED = Measures(scale=7.049, stalls=0.167, rating=0.03, shading=0.364, size=0.732)
SPREAD = 1.6
"""Four videos in five are within this factor of the estimate."""
DECILES = (1643, 1938, 2075, 2169, 2294, 2407, 2556, 2649, 2807)
"""Of the estimates for published variants, in seconds. benchmarks/fit_variants.py prints all three."""

_EASY, _HARDEST = 2.5, 8.0


def measures(waves: Sequence[Wave], rating: float, board: Board) -> Measures:
    stalls = sum(1 / wave.size for wave in waves if wave.rating >= _EASY)
    return Measures(1, math.log1p(stalls), min(rating, _HARDEST), bool(board.shading), math.log(board.size / 9))


def effort(measured: Measures, weights: Sequence[float] = FITTED) -> float:
    """Seconds."""
    return round(math.exp(sum(map(mul, measured, weights))), 1)


def percentile(seconds: float) -> int:
    """The share of published variants that take less, in whole tens of percent."""
    return 10 * bisect(DECILES, seconds)
