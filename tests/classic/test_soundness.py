"""In random positions on many kinds of board, every step is true and follows from what it cites."""

import random
from collections import Counter
from functools import cache

import pytest

from stepsolver.model.clock import Clock
from stepsolver.model.facts import Holds, Lacks
from stepsolver.model.grid import Grid
from stepsolver.referee import Referee
from stepsolver.solving.replay import step_of
from stepsolver.techniques.classic.instances import instances
from stepsolver.verify.prover import Prover
from tests.classic.positions import RATINGS, follows
from tests.support import false_steps, puzzle_of

DIAGONALS = '[[clues]]\ntype = "diagonal"\ndirection = "down"\n[[clues]]\ntype = "diagonal"\ndirection = "up"'
BOARDS = {
    "plain": "size = 9",
    "ten": "size = 10",
    "no boxes": "size = 7",
    "irregular": 'size = 6\nregions = """\nAAAABB\nACABBB\nCCCDDB\nCCEDDD\nEEEFFD\nEEFFFF\n"""',
    "diagonals": DIAGONALS,
    "anti-knight": '[[clues]]\ntype = "anti-knight"',
    "shaded": 'size = 6\ndigits = "0-5"\n[shading]\nkind = "yin-yang"',
}
PROVEN_PER_TECHNIQUE = 3
FALSE_CANDIDATES = (0, *(1, 2, 2, 3) * 10)


def random_position(puzzle, filling, chance):
    """Some of a solution's digits, and few enough other candidates for patterns to be common."""
    grid, board = Grid.start(puzzle), puzzle.board
    ranks = [digit - board.low for digit in filling.digits]
    for cell in chance.sample(board.cells, int(len(ranks) * chance.uniform(0.2, 0.5))):
        grid.apply(Holds(cell, ranks[cell]))
    for cell in board.cells:
        false = [rank for rank in range(board.size) if rank != ranks[cell] and grid.ranks[cell] >> rank & 1]
        for rank in chance.sample(false, max(len(false) - chance.choice(FALSE_CANDIDATES), 0)):
            grid.apply(Lacks(cell, board.spread(1 << rank)))
    grid.unique = lambda: True
    return grid


@cache
def sampled(name, positions=3):
    """A board's puzzle, and its steps in some positions, each with its grid and solution."""
    puzzle, chance = puzzle_of(BOARDS[name]), random.Random(name)
    filling = Referee(puzzle, Clock()).verdict().solutions[0]
    grids = [random_position(puzzle, filling, chance) for _ in range(positions)]
    return puzzle, filling, [(g, step_of(g.rules, d, g.masks)) for g in grids for d in instances(g)]


@pytest.mark.parametrize("name", BOARDS)
def test_steps_are_true_new_and_rest_on_what_is_known(name):
    puzzle, filling, found = sampled(name)
    assert not false_steps(puzzle.board, [step for _, step in found if not step.deduction.needs_unique], filling)
    for grid, step in found:
        assert all(map(grid.knows, step.deduction.premises)), step
        assert step.conclusions and not any(map(grid.knows, step.deduction.conclusions)), step
        assert step.rating >= RATINGS[step.technique]
        assert len(step.text) <= 600


@pytest.mark.parametrize("name", BOARDS)
def test_steps_follow_from_their_premises_and_clues(name):
    puzzle, _, found = sampled(name)
    prover, seen = Prover(puzzle.rules, Clock()), Counter()
    for _, step in found:
        seen[step.technique] += 1
        if seen[step.technique] <= PROVEN_PER_TECHNIQUE:
            assert follows(prover, puzzle, step), step


def test_the_positions_exercise_the_techniques():
    """The three that are too rare to meet at random are proven in their examples or in whole paths."""
    met = {step.technique for name in BOARDS for _, step in sampled(name)[2]}
    assert set(RATINGS) - met <= {"bug", "unique-loop", "remote-pair"}
