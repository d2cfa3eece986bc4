"""The grade of a finished path: its hardest step, a label, and the time that a person would take."""

from collections.abc import Sequence

from stepsolver.core.board import Board
from stepsolver.core.path import Grade, Step, Wave
from stepsolver.solving.effort import effort

LABELS = ((1.5, "easy"), (2.8, "medium"), (4.4, "hard"), (6.4, "very hard"), (8.4, "fiendish"))
"""Each label with the highest rating that it covers."""
TOP_LABEL = "extreme"

_TRIALS = ("what-if", "bifurcation", "search")


def grade(steps: Sequence[Step], waves: Sequence[Wave], board: Board) -> Grade:
    graded = [step for step in steps if step.kind != "convention"]
    if not graded:
        return Grade(0.0, label(0.0), 0.0, "")
    hardest = max(graded, key=lambda step: step.rating)
    share = sum(step.kind in _TRIALS for step in graded) / len(graded)
    return Grade(hardest.rating, label(hardest.rating), effort(waves), hardest.technique, (), round(share, 3))


def label(rating: float) -> str:
    return next((name for highest, name in LABELS if rating <= highest), TOP_LABEL)
