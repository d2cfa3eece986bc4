"""What a finished path promises, and what is kept of an unfinished one."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import stepsolver
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.facts import Holds, Lacks, excluded
from stepsolver.solving import outcome
from stepsolver.solving.attempt import Options
from stepsolver.techniques.ladder import ladder
from tests.support import false_steps

NAMES = ("classic", "gentle-signed", "gentle-fjord", "signed-whatif-4", "killer")


@cache
def solved(name):
    return stepsolver.solve(stepsolver.load(f"sample:{name}"))


@pytest.mark.parametrize("name", NAMES)
def test_each_digit_and_shade_is_settled_by_one_step(name):
    path = solved(name)
    puzzle, names = path.puzzle, path.puzzle.board.names
    facts = [fact for step in path.steps for fact in step.conclusions]
    for form, known in [(r"\d+", puzzle.givens), ("(un)?shaded", puzzle.shades)][: 1 + bool(puzzle.board.shading)]:
        settled = Counter(fact.split("=")[0] for fact in facts if re.fullmatch(rf"r\d+c\d+={form}", fact))
        assert settled == Counter(set(names) - {names[cell] for cell, _ in known})


@pytest.mark.parametrize("name", NAMES)
def test_every_step_that_only_eliminates_is_used_later(name):
    path = solved(name)
    for position, step in enumerate(path.steps):
        if all(isinstance(fact, Lacks) for fact in step.deduction.conclusions):
            cited = [fact for later in path.steps[position + 1 :] for fact in later.deduction.premises]
            assert any(
                premise.cell == fact.cell and excluded(step.board, premise) & fact.mask
                for fact in step.deduction.conclusions
                for premise in cited
            ), step


@pytest.mark.parametrize("name", NAMES)
def test_the_hardest_step_is_a_key_step(name):
    path = solved(name)
    assert max(step.rating for step in path.steps if step.key) == path.grade.rating


def idle_placings(path):
    """The harder steps that only write in digits which their cells were already down to."""
    return [
        step
        for step in path.steps
        if step.rating > 2.3 and all(isinstance(fact, Holds) for fact in step.deduction.conclusions)
        if not any(step.before[fact.cell] & excluded(step.board, fact) for fact in step.deduction.conclusions)
    ]


def test_a_cell_with_one_digit_left_is_a_single_unless_that_is_excluded():
    puzzle = stepsolver.load("sample:lines-of-sight")
    assert not idle_placings(solved("lines-of-sight"))
    without = stepsolver.solve(puzzle, exclude=["naked-single"])
    assert idle_placings(without) and "naked-single" not in {step.technique for step in without.steps}


def test_a_stored_solution_changes_no_step():
    path = solved("gentle-fjord")
    misled = stepsolver.solve(replace(path.puzzle, stored_digits=path.puzzle.stored_digits[::-1]))
    assert [step.text for step in misled.steps] == [step.text for step in path.steps]
    assert misled.status == "solved" and misled.message


class Stopping(Clock):
    """Raises once so much work is done, so that a test does not depend on the machine's speed."""

    def __init__(self, work, error):
        super().__init__()
        self._limit, self._error = work, error

    def spend(self, work):
        super().spend(work)
        if self.work > self._limit:
            raise self._error


@pytest.mark.parametrize("error", [OutOfTimeError, KeyboardInterrupt])
def test_the_time_limit_and_ctrl_c_keep_the_steps_so_far(error):
    whole, full = solved("signed-direct-1"), Clock()
    puzzle = whole.puzzle
    outcome.solve(puzzle, ladder(puzzle.rules), Options(), full)
    path = outcome.solve(puzzle, ladder(puzzle.rules), Options(), Stopping(full.work // 2, error))
    placed = sum(isinstance(fact, Holds) for step in path.steps for fact in step.deduction.conclusions)
    assert (path.status, path.solution, path.grade) == ("time-limit", None, None)
    assert 0 < placed < 81 - len(puzzle.givens)
    assert not false_steps(puzzle.board, path.steps, whole.solution)


def test_rules_too_large_for_the_referee_keep_the_steps_so_far(monkeypatch):
    monkeypatch.setattr("stepsolver.referee.formula._MOST_CLAUSES", 1000)
    puzzle = stepsolver.load("12345678." + "." * 72)
    path = stepsolver.solve(puzzle)
    assert path.status == stepsolver.check(puzzle).status == "unsupported"
    assert "too large" in path.message and path.steps[0].conclusions == ("r1c9=9",)


def test_progress_is_reported_and_only_rises():
    shares = []
    stepsolver.solve(stepsolver.load("sample:signed-whatif-4"), progress=lambda share, _: shares.append(share))
    assert len(shares) > 1 and shares == sorted(shares) and shares[-1] == 1
