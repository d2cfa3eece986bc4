"""A path arranged for the page: routine runs folded, the techniques counted, the difficulty plotted."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from stepsolver.model.deduction import Technique
from stepsolver.path import Step
from stepsolver.reports.frames import with_inner
from stepsolver.words.phrases import counted

_ROUTINE_RATING = 2.6
_SHORTEST_FOLD = 3
_NAMED_IN_A_FOLD = 3


class Run(NamedTuple):
    """Steps in a row, by their positions. A run with a `summary` is folded."""

    places: list[int]
    summary: str = ""


class Usage(NamedTuple):
    """How often a technique is used on the path itself, and inside trials."""

    technique: Technique
    direct: int
    in_trials: int


class Bar(NamedTuple):
    """A step in the plot. Lengths are percentages."""

    left: float
    width: float
    height: float


class Plot(NamedTuple):
    """`levels` pairs a rating with its height."""

    bars: list[Bar]
    levels: list[tuple[int, float]]


def runs(steps: Sequence[Step], fold: bool, within: range | None = None) -> list[Run]:
    """The runs of all the steps, or only of those `within` a chapter."""

    def routine(place: int) -> bool:
        step = steps[place]
        return fold and step.kind == "direct" and not step.key and step.rating <= _ROUTINE_RATING

    found = []
    for is_routine, group in groupby(range(len(steps)) if within is None else within, routine):
        places = list(group)
        folded = is_routine and len(places) >= _SHORTEST_FOLD
        found.append(Run(places, _summary([steps[place] for place in places]) if folded else ""))
    return found


def _summary(steps: Sequence[Step]) -> str:
    titles = [title for title, _ in Counter(step.deduction.technique.title for step in steps).most_common()]
    return " · ".join(titles[:_NAMED_IN_A_FOLD]) + (" …" if len(titles) > _NAMED_IN_A_FOLD else "")


def trial_summary(trial: Step) -> str:
    inner = list(with_inner(trial.steps))
    length = counted(sum(step.kind not in ("assume", "contradiction") for step in inner), "step")
    cases = sum(step.kind == "assume" for step in trial.steps)
    return length if cases < 2 else f"{counted(cases, 'case')}, {length}"


def usage(steps: Sequence[Step]) -> list[Usage]:
    """Easiest first."""
    top = Counter(step.deduction.technique for step in steps)
    every = Counter(s.deduction.technique for s in with_inner(steps) if s.kind not in ("assume", "contradiction"))
    ranked = sorted(every, key=lambda technique: (technique.rating, technique.name))
    return [Usage(technique, top[technique], every[technique] - top[technique]) for technique in ranked]


def plot(steps: Sequence[Step]) -> Plot:
    highest = max((step.rating for step in steps), default=0)
    interval = 1 if highest <= 4 else 2 if highest <= 8 else 3
    top, width = max(1, ceil(highest / interval)) * interval, 100 / max(1, len(steps))
    bars = [
        Bar(round(place * width, 2), round(width, 2), round(100 * step.rating / top, 1))
        for place, step in enumerate(steps)
    ]
    return Plot(bars, [(level, round(100 * level / top, 1)) for level in range(interval, top + 1, interval)])
