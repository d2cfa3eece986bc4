"""Reading a puzzle under the time limit that also covers the work on it."""

from collections.abc import Callable
from typing import NamedTuple

from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.errors import CutShortError
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers import read_text, sources


class Loaded(NamedTuple):
    puzzle: Puzzle
    seconds_left: float


def load(source: str, time_limit: float, looks: sources.Looks | None = None) -> Loaded:
    """The clock starts once the text is in hand, so a person may take their time over standard input."""
    found = sources.resolve(source)
    text = found.text()
    return read_within(lambda: read_text(text, found.where, looks), time_limit)


def read_within(read: Callable[[], Puzzle], time_limit: float) -> Loaded:
    clock = Clock(time_limit)
    try:
        return Loaded(clock.enforce(read), clock.left)
    except OutOfTimeError:
        raise CutShortError("The time limit was reached while the puzzle was being read.") from None
