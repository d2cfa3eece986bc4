"""One attempt at a puzzle: its grid, its options and its referee."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from stepsolver.engine.findings import Arguable
from stepsolver.engine.propagator import Propagator
from stepsolver.model.clock import Clock
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Verdict

if TYPE_CHECKING:
    from stepsolver.referee import Referee

Found = Deduction | Arguable


@dataclass(frozen=True)
class Options:
    """`progress` is called now and then with the share of the grid that is decided and what is being tried."""

    bifurcation: bool = True
    uniqueness: bool = True
    max_rating: float = math.inf
    exclude: frozenset[str] = frozenset()
    progress: Callable[[float, str], None] | None = None

    @cached_property
    def restricted(self) -> bool:
        return bool(self.exclude) or self.max_rating < math.inf

    def allows(self, technique: Technique, rating: float = 0.0) -> bool:
        return technique.name not in self.exclude and max(rating, technique.rating) <= self.max_rating

    def in_trials(self, ladder: Iterable[Propagator]) -> list[Propagator]:
        return [p for p in ladder if p.used in ("trials", "both") and self.allows(p.technique)]

    def without_answer(self) -> "Options":
        """With nothing that rests on there being one solution, or on the referee's choice of it."""
        from stepsolver.solving.trials.names import NESTED_BIFURCATION, SEARCH

        return replace(self, uniqueness=False, exclude=self.exclude | {NESTED_BIFURCATION.name, SEARCH.name})


class NotUniqueError(Exception):
    """The referee has found no solution or several, so there is no path to look for."""


class Attempt:
    def __init__(self, puzzle: Puzzle, options: Options, clock: Clock) -> None:
        self.puzzle, self.options, self.clock = puzzle, options, clock
        self.grid = Grid.start(puzzle, clock)
        self.verdict: Verdict | None = None
        if options.uniqueness:
            self.grid.unique = lambda: self.judge().status == "solved"

    @cached_property
    def referee(self) -> "Referee":
        from stepsolver.referee import Referee

        return Referee(self.puzzle, self.clock)

    def judge(self) -> Verdict:
        if self.verdict is None:
            self.report("counting solutions")
            masks = self.grid.masks[: len(self.puzzle.board.cells)]
            self.verdict = self.referee.verdict(masks if all(masks) else None)
        return self.verdict

    def answer(self) -> list[int]:
        """Each cell's true candidate, by the referee. It may steer trials, and is the reason for no step but search."""
        verdict, board = self.judge(), self.puzzle.board
        if verdict.status != "solved":
            raise NotUniqueError
        ways = [verdict.solutions[0], *([verdict.solutions[0].swapped()] if self.puzzle.symmetric else [])]
        for candidates in map(board.candidates_of, ways):
            if all(mask >> candidate & 1 for mask, candidate in zip(self.grid.masks, candidates, strict=False)):
                return candidates
        raise RuntimeError("a step removed a true candidate")

    def report(self, doing: str) -> None:
        if self.options.progress:
            board = self.puzzle.board
            left = sum(mask.bit_count() - 1 for mask in self.grid.masks[: len(board.cells)])
            self.options.progress(1 - left / (len(board.cells) * (board.full.bit_count() - 1)), doing)


Fallback = Callable[[Callable[[], Sequence[Found]]], Sequence[Found]]
"""What to do when the plain rungs are stuck. Its argument tries the costly rungs."""
