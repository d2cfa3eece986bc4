"""Techniques that compare the digits of two sets of cells."""

from collections.abc import Iterator

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher

TECHNIQUES: tuple[Technique, ...] = ()


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    yield from ()
