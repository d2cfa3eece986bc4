"""The digits and shades that each cell has in some solution, and the number of solutions."""

import random
import time
from collections.abc import Callable
from dataclasses import replace

from stepsolver.advice import Candidates
from stepsolver.api import TIME_LIMIT
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Status
from stepsolver.readers.stored import declined
from stepsolver.referee.conflict import explain_conflict
from stepsolver.referee.formula import FALSE
from stepsolver.setting.solutions import Solutions
from stepsolver.words.phrases import counted

COUNT = 1000

_SECONDS_BETWEEN_REPORTS = 0.3
_FEW = 12
"""So few solutions are quicker to list than to ask about."""
_FIRST_BUDGET, _GROWTH = 300, 4
"""The conflicts that a question may take, and how they grow each time that the open questions come round again."""


def candidates(
    puzzle: Puzzle,
    count: int = COUNT,
    *,
    time_limit: float = TIME_LIMIT,
    progress: Callable[[Candidates], None] | None = None,
) -> Candidates:
    """Find what each cell can be, and count solutions up to `count`.

    At the time limit the result has what is established. `progress` is called now and then with the result so far.
    """
    if count < 1:
        raise PuzzleError(f"The count must be at least 1, not {count}.")
    if refusal := declined(puzzle):
        raise UnsupportedError(refusal.message)
    clock = Clock(time_limit)
    survey = _Survey(puzzle, count, progress)
    try:
        clock.enforce(lambda: survey.run(Solutions(puzzle, clock)))
        if not survey.count:
            verdict = clock.enforce(lambda: explain_conflict(puzzle, clock))
            return replace(survey.result(), message=verdict.message, verdict=verdict)
    except (OutOfTimeError, KeyboardInterrupt):
        if not survey.exhausted:
            return replace(result := survey.result(), message=f"{result.message} Time ran out.")
    return survey.result()


def anchor(puzzle: Puzzle) -> int:
    """The cell that is called unshaded in a symmetric puzzle. Most tends to follow from one on the longest clue."""
    placed = (getattr(clue, "cells", ()) for clue in puzzle.clues)
    return next(iter(max(placed, key=len, default=())), 0)


class _Survey:
    """Each digit and shade of a cell is a condition, which is open until it is seen in a solution or ruled out.

    A solution is barred once it is found, so the search for candidates counts solutions too.
    """

    def __init__(self, puzzle: Puzzle, most: int, progress: Callable[[Candidates], None] | None) -> None:
        self.puzzle, self.most, self.progress = puzzle, most, progress
        self.count, self.exhausted = 0, False
        self.solutions: Solutions | None = None
        self.seen: set[int] = set()
        self.ruled_out = {FALSE}
        self.random = random.Random(0)
        self.report_due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def run(self, solutions: Solutions) -> None:
        board = self.puzzle.board
        self.solutions = solutions
        if self.puzzle.symmetric:
            solutions.require(solutions.shade(anchor(self.puzzle), False))
            self.ruled_out.add(solutions.shade(anchor(self.puzzle), True))
        self._count_to(solutions, _FEW)
        digits = [(cell, digit) for cell in board.cells for digit in board.digits[: board.size]]
        every = solutions.entries(digits, [(cell, shaded) for cell in board.cells for shaded in (True, False)])
        budget = _FIRST_BUDGET
        while left := [condition for condition in dict.fromkeys(every) if self._is_open(condition)]:
            self.random.shuffle(left)
            self._ask_each(solutions, left, budget)
            budget *= _GROWTH
        self._count_to(solutions, self.most + 1)

    def _is_open(self, condition: int) -> bool:
        return not (self.exhausted or condition in self.seen or condition in self.ruled_out)

    def _count_to(self, solutions: Solutions, most: int) -> None:
        while self.count < most and not self.exhausted:
            if solutions.exist():
                self._keep(solutions)
            else:
                self.exhausted = True

    def _ask_each(self, solutions: Solutions, left: list[int], budget: int) -> None:
        """Ask for several at once while that works, so that one solution shows many."""
        together = 1
        while left := list(filter(self._is_open, left)):
            asked = left[:together]
            answer = solutions.exist(asked, budget if together == 1 else _FIRST_BUDGET)
            if answer:
                self._keep(solutions)
            elif answer is False and len(blamed := solutions.blamed(asked)) < 2:
                self._rule_out(solutions, blamed)
            elif len(asked) == 1:
                del left[0]
            together = together + 1 if answer else max(1, together // 2)

    def _keep(self, solutions: Solutions) -> None:
        conditions = solutions.of(solutions.found())
        self.seen.update(conditions)
        self.count += 1
        solutions.require(*(-condition for condition in conditions))
        self._report()

    def _rule_out(self, solutions: Solutions, blamed: list[int]) -> None:
        self.exhausted = not blamed
        for condition in blamed:
            self.ruled_out.add(condition)
            solutions.require(-condition)
        self._report()

    def _report(self) -> None:
        if self.progress and time.monotonic() >= self.report_due:
            self.report_due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self.progress(self.result())

    def result(self) -> Candidates:
        board, solutions = self.puzzle.board, self.solutions
        digits, shades, unproven, unproven_shades = [], "", [], []
        for cell in board.cells:
            own = {digit: solutions.digit(cell, digit) if solutions else 0 for digit in board.digits}
            digits.append(tuple(digit for digit, condition in own.items() if self._is_possible(condition)))
            unproven.append(tuple(digit for digit, condition in own.items() if self._is_open(condition)))
            dark, light = (solutions.shade(cell, shaded) if solutions else 0 for shaded in (True, False))
            shades += {(True, False): "#", (False, True): "."}.get(
                (self._is_possible(dark), self._is_possible(light)), "?"
            )
            if board.shading and (self._is_open(dark) or self._is_open(light)):
                unproven_shades.append(board.names[cell])
        doubts = sum(map(len, unproven)) + len(unproven_shades)
        return Candidates(
            self.puzzle,
            self._status(),
            self._message(doubts),
            tuple(digits),
            shades if board.shading else None,
            min(self.count, self.most),
            self.exhausted and self.count <= self.most,
            not doubts,
            tuple(unproven),
            tuple(unproven_shades),
        )

    def _is_possible(self, condition: int) -> bool:
        return condition in self.seen or self._is_open(condition)

    def _status(self) -> Status:
        if self.count > 1:
            return "multiple"
        return "time-limit" if not self.exhausted else "solved" if self.count else "no-solution"

    def _message(self, doubts: int) -> str:
        if not self.count:
            return "There is no solution." if self.exhausted else "No solution has been found yet."
        number = "one solution" if (shown := min(self.count, self.most)) == 1 else f"{shown:,} solutions"
        bound = "more than" if self.count > self.most else "exactly" if self.exhausted else "at least"
        swap = ", up to swapping the shades" if self.puzzle.symmetric else ""
        sentences = [f"There {'is' if shown == 1 else 'are'} {bound} {number}{swap}."]
        if self.puzzle.symmetric:
            board = self.puzzle.board
            sentences.append(f"Here {board.names[anchor(self.puzzle)]} is {board.shade_word(False)}.")
        if doubts:
            sentences.append(f"Still unproven: {counted(doubts, 'candidate')}.")
        if self.puzzle.unread:
            sentences.append("Parts of the link were not understood, and not used: see `stepsolver convert`.")
        return " ".join(sentences)
