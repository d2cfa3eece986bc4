"""The steps as the page lists them: under their chapters, with routine runs folded."""

from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.model.facts import Holds
from stepsolver.path import Chapter, SolvePath
from stepsolver.reports import digest

_SPOILING_SHARE = 1 / 2
"""A grid with more than this share of the missing digits gives too much away."""


class Part(NamedTuple):
    """A chapter with its steps. If it `spoils`, the grid at its end is shown only on request."""

    chapter: Chapter
    runs: list[digest.Run]
    spoils: bool


def parts(path: SolvePath) -> Iterator[Part]:
    missing, found = len(path.puzzle.board.cells) - len(path.puzzle.givens), 0
    for chapter in path.chapters:
        steps = path.steps[chapter.first : chapter.last + 1]
        found += sum(isinstance(fact, Holds) for step in steps for fact in step.deduction.conclusions)
        runs = _runs(path, chapter.first, chapter.last + 1)
        # The chapter is a fold itself, so it needs no second one round all of its steps.
        runs = runs if runs[1:] else [run._replace(summary="") for run in runs]
        ends = chapter.last == len(path.steps) - 1
        yield Part(chapter, runs, path.status == "solved" and (ends or found > _SPOILING_SHARE * missing))


def loose_runs(path: SolvePath) -> list[digest.Run]:
    """The steps after the last chapter, which are all of them if there is none."""
    return _runs(path, path.chapters[-1].last + 1 if path.chapters else 0, len(path.steps))


def _runs(path: SolvePath, start: int, stop: int) -> list[digest.Run]:
    runs = digest.runs(path.steps[start:stop], fold=True)
    return [run._replace(places=[start + place for place in run.places]) for run in runs]
