"""Houses at their limit, on random puzzles with a known solution."""

import random

import pytest

from stepsolver.model.facts import Shade
from stepsolver.model.rules import Rules
from stepsolver.techniques import totals
from stepsolver.techniques.sets.limits import HOUSES_AT_LIMIT
from tests.support import false_steps, steps_found
from tests.totals.generated import clues_of, filled, position
from tests.totals.harness import board_of


@pytest.mark.parametrize("factor", [None, -1, 0, 2])
def test_no_step_is_refuted_by_the_solution(factor):
    rng, fired = random.Random(7), 0
    for size, low in [(4, 1), (4, 0), (6, 1)] * 2:
        board = board_of(size, factor, low)
        solution = filled(rng, board)
        rules = Rules(board, clues_of(rng, board, solution))
        rungs = [rung for rung in totals.rungs(rules) if rung.technique == HOUSES_AT_LIMIT]
        for _ in range(15):
            grid = position(rng, rules, solution, rng.uniform(0.3, 0.8))
            for cell, candidate in enumerate(solution):
                if board.shading and rng.random() < 0.9:
                    grid.apply(Shade(cell, candidate >= size))
            steps = steps_found(grid, rungs=rungs)
            assert not false_steps(board, steps, board.filling_of(solution))
            fired += len(steps)
    assert fired
