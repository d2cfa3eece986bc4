"""A classic's solving time: hunting for moves, and then working through the hard ones.

What makes a puzzle slow is how often a person must hunt, and how few moves there are to find each time. That part is
fitted to timed classics. They hold too few hard steps to fit the rest, whose prices are estimates.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.model.board import Board
from stepsolver.path import Step, Wave


class Weights(NamedTuple):
    """`scale` is the logarithm of a time. The two prices are relative to a scan of the boxes."""

    scale: float
    start_power: float
    opening_power: float
    hunt_power: float
    line_price: float
    pattern_price: float


FITTED = Weights(5.091, 1.369, -0.087, 0.277, 15.656, 27.261)
SPREAD = 1.4
"""Four times in five are within this factor of the estimate. benchmarks/fit_effort.py prints both."""

_TYPICAL_OPEN_CELLS = 50
_MOST_OPEN = 0.8
"""The share of a grid that the sparsest classics leave empty."""
_BOX_SCAN, _LINE_SCAN, _EASY_PATTERN = 1.2, 1.5, 2.8
_PATTERN_SECONDS, _RATING_TO_DOUBLE = 10.0, 2.0
_SUB_STEP_SECONDS = 15.0
_SEARCH_SECONDS = 1800.0


def effort(steps: Sequence[Step], waves: Sequence[Wave], board: Board) -> float:
    """Seconds."""
    return round(hunting(waves, board) + working(steps), 1)


def hunting(waves: Sequence[Wave], board: Board, weights: Weights = FITTED) -> float:
    """Each wave costs more the more cells are open. Later hunts are cheaper, since pencil marks carry over."""
    if not waves:
        return 0.0
    hunts = 0.0
    for wave in waves:
        price = 1.0
        if wave.rating > _LINE_SCAN:
            price = weights.pattern_price * wave.rating
        elif wave.rating > _BOX_SCAN:
            price = weights.line_price / math.sqrt(wave.size)
        hunts += price * _openness(wave)
    start = min(_openness(waves[0]), _MOST_OPEN * len(board.cells) / _TYPICAL_OPEN_CELLS)
    return math.exp(
        weights.scale
        + weights.start_power * math.log(start)
        + weights.opening_power * math.log(waves[0].size)
        + weights.hunt_power * math.log(hunts)
    )


def _openness(wave: Wave) -> float:
    return max(wave.empty, 1) / _TYPICAL_OPEN_CELLS


def working(steps: Sequence[Step]) -> float:
    """The time to work through the steps that cannot be seen at a glance."""
    seconds = 0.0
    for step in steps:
        if step.kind == "search":
            seconds += _SEARCH_SECONDS
        elif step.rating > _EASY_PATTERN:
            seconds += _PATTERN_SECONDS * 2 ** ((step.rating - _EASY_PATTERN) / _RATING_TO_DOUBLE)
            seconds += _SUB_STEP_SECONDS * _sub_steps(step)
    return seconds


def _sub_steps(step: Step) -> int:
    return sum(1 + _sub_steps(sub) for sub in step.steps if sub.kind not in ("assume", "contradiction"))
