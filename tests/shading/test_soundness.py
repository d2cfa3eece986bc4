"""Shading watchers against plain enumeration."""

import random

import pytest

from stepsolver.core.deduction import Finder
from stepsolver.core.facts import Related, Shade
from stepsolver.core.grid import Grid
from stepsolver.core.primitives import NoBlock, Source
from techniques import shading
from tests.shading.support import legal, rules_of, shadings, told, watchers

NO_LAND_BLOCK = NoBlock(Source(0, "the islands rule", "islands"), tuple(range(16)), False)


def solutions_of(rules):
    found = shadings(rules.board)
    if NO_LAND_BLOCK in rules.primitives:
        return [s for s in found if all(any(s[cell] for cell in window) for window in rules.board.windows)]
    return found


@pytest.mark.parametrize(
    "rules",
    [rules_of(4, "yin-yang"), rules_of(4, "nurikabe"), rules_of(4, "nurikabe", NO_LAND_BLOCK)],
    ids=["yin-yang", "nurikabe", "no land block"],
)
def test_the_evidence_of_every_step_rules_out_no_solution(rules):
    board, rng, solutions = rules.board, random.Random(1), solutions_of(rules)
    having = [[sum(1 << i for i, s in enumerate(solutions) if s[c] == shade) for shade in (0, 1)] for c in board.cells]
    rungs, steps = watchers(shading, rules), 0
    for _ in range(600):
        share, errors = rng.random(), rng.choice((0, 0, 0.2))
        shades = [shade ^ (rng.random() < errors) for shade in rng.choice(solutions)]
        masks = [board.shade_mask(shade) if rng.random() < share else board.full for shade in shades]
        for watcher in rungs:
            for idea, bare, _ in told(watcher, masks):
                steps += 1
                alive = (1 << len(solutions)) - 1
                for cell, mask in enumerate(bare):
                    if mask != board.full:
                        alive &= having[cell][mask == board.shaded]
                assert not any(alive & having[cell][gone == board.shaded] for cell, gone in idea or ())
                assert idea or not alive
    assert steps > 500


@pytest.mark.parametrize("kind", ["yin-yang", "nurikabe"])
def test_trial_watchers_accept_exactly_the_legal_finished_grids(kind):
    rules, rng = rules_of(4, kind), random.Random(2)
    board = rules.board
    rungs = [watcher for watcher in watchers(shading, rules) if watcher.used == "both"]
    for _ in range(1500):
        shades = [shade ^ (rng.random() < 0.08) for shade in rng.choice(shadings(board))]
        masks = [board.shade_mask(shade) for shade in shades]
        assert all(watcher.narrow(masks) is not None for watcher in rungs) == legal(board, shades)


def true_in(shades, fact):
    if isinstance(fact, Related):
        return (shades[fact.cell] != shades[fact.other]) == fact.opposite
    return shades[fact.cell] == fact.shaded


@pytest.mark.parametrize("kind", ["yin-yang", "nurikabe"])
def test_relation_steps_follow_from_their_premises(kind):
    rules, rng = rules_of(4, kind), random.Random(3)
    board, solutions = rules.board, shadings(rules.board)
    finders, used = [rung for rung in shading.rungs(rules) if isinstance(rung, Finder)], set()
    for _ in range(300):
        grid, shades = Grid(rules), rng.choice(solutions)
        for cell in rng.sample(board.cells, rng.randrange(7)):
            grid.apply(Shade(cell, shades[cell]))
        for _ in range(rng.randrange(8)):
            cell, other = rng.sample(
                [cell for cell in board.cells if rng.random() < 0.2 or not grid.settled >> cell & 1], 2
            )
            grid.apply(Related(cell, other, shades[cell] != shades[other]))
        for step in (step for finder in finders for step in finder.find(grid, 12)):
            used.add(step.technique)
            assert all(map(grid.knows, step.premises))
            assert step.conclusions and not any(map(grid.knows, step.conclusions))
            assert len(step.reason) < 380
            fitting = solutions
            for premise in step.premises:
                fitting = [s for s in fitting if true_in(s, premise)]
            assert all(true_in(s, fact) for s in fitting for fact in step.conclusions), step
    assert used == {finder.technique for finder in finders}
