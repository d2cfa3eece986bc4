"""The result of solving: steps, a grade and a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from stepsolver.model.board import Board, Filling, Masks
from stepsolver.model.citations import Citations, citations
from stepsolver.model.deduction import Deduction, Kind, Technique
from stepsolver.model.facts import spell
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.rules import Rules
from stepsolver.words.claims import claims

Status = Literal["solved", "multiple", "no-solution", "stuck", "time-limit", "unsupported", "invalid"]

LABELS = ((1.5, "easy"), (2.8, "medium"), (4.4, "hard"), (6.4, "very hard"), (8.4, "fiendish"))
"""Each label with the highest rating that it covers."""
TOP_LABEL = "extreme"


@dataclass(frozen=True)
class Step:
    """One step of a path. Its public attributes are the fields of a step in the JSON record.

    `rules`, `deduction` and `before`, the candidates that the step starts from, are internal.
    """

    rules: Rules = field(repr=False)
    deduction: Deduction = field(repr=False)
    before: Masks = field(repr=False)
    steps: tuple["Step", ...] = ()
    key: bool = False

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def technique(self) -> str:
        return self.deduction.technique.name

    @property
    def kind(self) -> Kind:
        return self.deduction.kind

    @property
    def rating(self) -> float:
        return self.deduction.rating

    @property
    def clues(self) -> tuple[int, ...]:
        return self.deduction.clues

    @property
    def houses(self) -> tuple[str, ...]:
        return self._citations.houses

    @property
    def properties(self) -> tuple[str, ...]:
        return self._citations.properties

    @cached_property
    def _citations(self) -> Citations:
        return citations(self.rules, self.deduction, (step._citations for step in self.steps))

    @property
    def premises(self) -> tuple[str, ...]:
        return spell(self.board, self.deduction.premises)

    @property
    def conclusions(self) -> tuple[str, ...]:
        return spell(self.board, self.deduction.conclusions)

    @property
    def text(self) -> str:
        argument = self.deduction.argument
        if self.kind in ("assume", "contradiction", "convention"):
            return argument
        return f"{argument} So {claims(self.board, self.before, self.deduction.conclusions)}."

    def __repr__(self) -> str:
        return f"Step({self.technique!r}, {self.text!r})"


class Chapter(NamedTuple):
    """A run of steps that one idea opens, told in a few sentences. `first` and `last` are positions in the path."""

    title: str
    text: str
    first: int
    last: int


class Wave(NamedTuple):
    """All that the easiest working rung found in one position, before unused steps were dropped.

    `size` counts the moves that were open at once; `empty` and `unsettled` count the cells then without a digit
    and without a shade.
    """

    technique: Technique
    rating: float
    size: int
    empty: int
    unsettled: int


@dataclass(frozen=True)
class Grade:
    """`rating` is the hardest step, `hardest` its technique, and `effort` a person's time in seconds.

    `bottlenecks` are positions in the path where few hard moves were open. `trial_share` is the share of steps that
    are what-ifs, bifurcations or search. `percentile` places a variant's effort among published ones. With
    `upper_bound`, the path needed search, and a person may find an easier one.
    """

    rating: float
    label: str
    effort: float
    hardest: str
    bottlenecks: tuple[int, ...] = ()
    trial_share: float = 0.0
    effort_range: tuple[float, float] = (0.0, 0.0)
    percentile: int | None = None
    upper_bound: bool = False


def label(rating: float) -> str:
    return next((name for highest, name in LABELS if rating <= highest), TOP_LABEL)


@dataclass(frozen=True)
class Verdict:
    """The referee's answer, with the reason in `message`.

    `solutions` has none, the one, or two. `cells` are where two solutions differ, or the givens that take part in
    a conflict; `clues` are the clues that do.
    """

    status: Literal["solved", "multiple", "no-solution"]
    message: str
    solutions: tuple[Filling, ...] = ()
    cells: tuple[int, ...] = ()
    clues: tuple[int, ...] = ()


@dataclass(frozen=True)
class SolvePath:
    """Whatever the status, `steps` holds what was soundly deduced. `solution` and `grade` are None unless solved."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    message: str = ""
    steps: tuple[Step, ...] = field(default=(), repr=False)
    solution: Filling | None = field(default=None, repr=False)
    grade: Grade | None = None
    verdict: Verdict | None = field(default=None, repr=False)
    chapters: Sequence[Chapter] = field(default=(), repr=False)


@dataclass(frozen=True)
class Hint:
    """Help from a player's position. `text`, `cells` and `steps` reveal no more than `level` asks for.

    `puzzle` has the player's digits and shades as its givens, right or wrong. `original` is as it was set.
    """

    puzzle: Puzzle = field(repr=False)
    original: Puzzle = field(repr=False)
    status: Literal["hint", "mistake", "finished"]
    level: int
    text: str
    cells: tuple[str, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)


class Position(NamedTuple):
    """A player's entries: pairs of a cell with a digit, with whether it is shaded, and with its pencilled digits."""

    digits: tuple[tuple[int, int], ...] = ()
    shades: tuple[tuple[int, bool], ...] = ()
    marks: tuple[tuple[int, tuple[int, ...]], ...] = ()
