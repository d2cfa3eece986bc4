"""The grade of a finished path: its hardest step, a label, and the time that a person would take."""

from collections.abc import Sequence

from stepsolver.model.deduction import TRIAL_KINDS
from stepsolver.model.facts import Holds, Shade
from stepsolver.model.rules import Rules
from stepsolver.path import Grade, Step, Wave, label
from stepsolver.solving import effort, variant_effort

_FEW_MOVES = 2
_EASIEST_BOTTLENECK = 1.5
_NEAR_THE_HARDEST = 0.7
_MOST_BOTTLENECKS = 5


def grade(steps: Sequence[Step], waves: Sequence[Wave], rules: Rules) -> Grade:
    """Naming the shades is a convention, and no part of the grade."""
    graded = [step for step in steps if step.kind != "convention"]
    if not graded:
        return Grade(0.0, label(0.0), 0.0, "")
    hardest = max(graded, key=lambda step: step.rating)
    waves = [wave for wave in waves if wave.technique.name != "convention"]
    if rules.ordinary:
        seconds, spread = effort.effort(graded, waves, rules.board), effort.SPREAD
    else:
        seconds = variant_effort.effort(variant_effort.measures(steps, waves, hardest.rating, rules))
        spread = variant_effort.SPREAD
    return Grade(
        hardest.rating,
        label(hardest.rating),
        seconds,
        hardest.technique,
        _bottlenecks(steps, waves, max(_EASIEST_BOTTLENECK, _NEAR_THE_HARDEST * hardest.rating)),
        round(sum(step.kind in TRIAL_KINDS for step in graded) / len(graded), 3),
        (round(seconds / spread, 1), round(seconds * spread, 1)),
        None if rules.ordinary else variant_effort.percentile(seconds),
        any(step.kind == "search" for step in graded),
    )


def _bottlenecks(steps: Sequence[Step], waves: Sequence[Wave], hard: float) -> tuple[int, ...]:
    """The hardest step of each stall at which few moves were open, all of them hard.

    A stall is known by how many digits and shades were still to come, which the steps and the waves both tell.
    """
    narrow = {wave.empty + wave.unsettled for wave in waves if wave.size <= _FEW_MOVES and wave.rating >= hard}
    stalls: dict[int, tuple[float, int]] = {}
    to_come = 0
    for position in reversed(range(len(steps))) if narrow else ():
        step = steps[position]
        to_come += sum(isinstance(fact, Holds | Shade) for fact in step.deduction.conclusions)
        if to_come in narrow and step.rating >= hard and step.kind != "convention":
            stalls[to_come] = min(stalls.get(to_come, (0.0, 0)), (-step.rating, position))
    return tuple(sorted(position for _, position in sorted(stalls.values())[:_MOST_BOTTLENECKS]))
