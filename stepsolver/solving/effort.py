"""A person's solving time, estimated from the waves of a path.

What makes a puzzle slow is how often a person must hunt, and how few moves there are to find each time.
"""

import math
from collections.abc import Sequence

from stepsolver.core.path import Wave

CONSTANT = 3.97
WEIGHTS = (0.33, 0.26, 0.46, 0.39, 0.92)
"""One for each of `features`, fitted by benchmarks/fit_effort.py."""

_TYPICAL_EMPTY = 50


def features(waves: Sequence[Wave]) -> tuple[float, ...]:
    """The quantities that the logarithm of the time is linear in."""
    boxes = lines = cells = stalls = 0.0
    for wave in waves:
        openness = wave.empty / _TYPICAL_EMPTY
        if wave.rating <= 1.2:
            boxes += openness
        elif wave.rating <= 1.5:
            lines += openness / math.sqrt(wave.size)
        elif wave.rating <= 2.3:
            cells += openness / math.sqrt(wave.size)
        else:
            stalls += 1
    start = waves[0].empty / _TYPICAL_EMPTY if waves else 0.0
    return (*map(math.log1p, (boxes, lines, cells, stalls)), start)


def effort(waves: Sequence[Wave]) -> float:
    """Seconds."""
    return round(math.exp(CONSTANT + sum(w * x for w, x in zip(WEIGHTS, features(waves), strict=True))), 1)
