"""The answers to a setter's questions. Their public attributes are the fields of their JSON records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Grade, SolvePath, Status, Verdict

Digits = tuple[tuple[int, ...], ...]
"""Some digits for each cell, row by row."""


@dataclass(frozen=True)
class Candidates:
    """`candidates` and `shading` have all that is not ruled out.

    Unless `complete`, some of that has not been seen in a solution: the digits `unproven`, and one shade or both of
    the cells `unproven_shades`. There are at least `count` solutions, and no more if `exact`.
    """

    puzzle: Puzzle = field(repr=False)
    status: Status
    message: str
    candidates: Digits = field(default=(), repr=False)
    shading: str | None = None
    count: int = 0
    exact: bool = False
    complete: bool = False
    unproven: Digits = field(default=(), repr=False)
    unproven_shades: tuple[str, ...] = field(default=(), repr=False)
    verdict: Verdict | None = field(default=None, repr=False)


class Spare(NamedTuple):
    """A clue (by its position), a given or a stated shade (by its cell's name), and the grade without it."""

    name: str
    clue: int | None = None
    given: str | None = None
    shade: str | None = None
    grade: Grade | None = None


@dataclass(frozen=True)
class Redundancy:
    """`grade` is that of the whole puzzle. Unless `complete`, some parts were not tried."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    message: str
    redundant: tuple[Spare, ...] = ()
    redundant_shades: tuple[Spare, ...] = ()
    grade: Grade | None = None
    complete: bool = False


class Addition(NamedTuple):
    """A clue's entry in a puzzle file, a given with its `digit`, or a stated shade with whether it is `shaded`."""

    name: str
    clue: Mapping[str, object] | None = None
    given: str | None = None
    digit: int | None = None
    shade: str | None = None
    shaded: bool | None = None


@dataclass(frozen=True)
class Suggestions:
    """The `suggestions` work together. `puzzle` has them all, and `file` is its puzzle file."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    message: str
    suggestions: tuple[Addition, ...] = ()
    file: str = field(default="", repr=False)


@dataclass(frozen=True)
class Comparison:
    """`added` and `removed` name parts of the puzzle. The rest are positions of steps, from 0.

    `lost` are key steps of `before` that `after` lacks, and `gained` the reverse. The paths are the same up to
    `parting`, which is None if they never part.
    """

    before: SolvePath
    after: SolvePath
    status: Status
    message: str
    added: tuple[str, ...]
    removed: tuple[str, ...]
    gained: tuple[int, ...]
    lost: tuple[int, ...]
    parting: int | None


Advice = Candidates | Redundancy | Suggestions | Comparison
