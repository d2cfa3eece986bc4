"""Every rung on random puzzles: nothing that a known solution refutes is said, and no rule is called broken."""

import random
from collections import Counter

import pytest

from stepsolver.engine.watcher import Watcher
from stepsolver.model.deduction import MOST_CLUES
from stepsolver.model.rules import Rules
from stepsolver.techniques import totals
from tests.support import false_steps, steps_found
from tests.totals.generated import clues_of, filled, position
from tests.totals.harness import board_of

WITH_HOUSES = {
    "required-digit",
    "total-in-house",
    "clashing-totals",
    "starved-total",
    "rule-of-45",
    "set-totals",
    "joined-totals",
    "house-parity",
}
WITH_SHADES = {"total-relates-shades", "total-with-relations", "rule-of-45", "house-parity", "border-changes"}


def survey(boards, positions):
    """How often each technique fired, having checked every step."""
    rng, fired = random.Random(5), Counter()
    for board in boards:
        solution = filled(rng, board)
        rules = Rules(board, clues_of(rng, board, solution))
        rungs = list(totals.rungs(rules))
        for _ in range(positions):
            grid = position(rng, rules, solution, rng.uniform(0.1, 0.6))
            assert all(rung.narrow(grid.masks) is not None for rung in rungs if isinstance(rung, Watcher))
            steps = steps_found(grid, rungs=rungs)
            assert not false_steps(board, steps, board.filling_of(solution))
            assert not [step for step in steps if len(step.clues) > MOST_CLUES or len(step.text) > 600]
            fired.update(step.technique for step in steps)
    return fired


def test_plain_totals():
    assert set(survey([board_of(4), board_of(6), board_of(6, low=0), board_of(6)], 2)) >= WITH_HOUSES


@pytest.mark.parametrize("factor", [-1, -2])
def test_signed_totals(factor):
    assert set(survey([board_of(4, factor)] * 3 + [board_of(6, factor)], 2)) >= WITH_SHADES


@pytest.mark.parametrize("factor", [0, 2])
def test_zeroed_and_doubled_totals(factor):
    assert survey([board_of(4, factor), board_of(4, factor, low=0)], 2)["rule-of-45"]
