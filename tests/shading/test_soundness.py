"""Shading watchers against plain enumeration."""

import random
from functools import cache
from itertools import product

import pytest

from stepsolver.core.deduction import Finder
from stepsolver.core.facts import Related, Shade
from stepsolver.core.grid import Grid
from stepsolver.core.primitives import NoBlock, Source
from techniques import shading
from techniques.shading.carry import Carry
from tests.shading.examples import puzzle
from tests.shading.support import legal, rules_of, shadings, sudokus, told, watchers
from tests.support import grid_of

NO_LAND_BLOCK = NoBlock(Source(0, "the islands rule", "islands"), tuple(range(16)), False)
BAY = "##oooo #o###o #o#o#o #o#ooo #o#ooo ######"


def solutions_of(rules):
    found = shadings(rules.board)
    if NO_LAND_BLOCK in rules.primitives:
        return [s for s in found if all(any(s[cell] for cell in window) for window in rules.board.windows)]
    return found


@cache
def check_watchers(kind, *stated):
    """The evidence of a step rules out no solution. Like the other checks, it returns the techniques that it met."""
    rules = rules_of(4, kind, *stated)
    board, rng, solutions = rules.board, random.Random(1), solutions_of(rules)
    having = [[sum(1 << i for i, s in enumerate(solutions) if s[c] == shade) for shade in (0, 1)] for c in board.cells]
    rungs, used = watchers(shading, rules), set()
    for _ in range(600):
        share, errors = rng.random(), rng.choice((0, 0, 0.2))
        shades = [shade ^ (rng.random() < errors) for shade in rng.choice(solutions)]
        masks = [board.shade_mask(shade) if rng.random() < share else board.full for shade in shades]
        for watcher in rungs:
            for idea, bare, reason in told(watcher, masks):
                used.add(reason.technique or watcher.technique)
                alive = (1 << len(solutions)) - 1
                for cell, mask in enumerate(bare):
                    if mask != board.full:
                        alive &= having[cell][mask == board.shaded]
                assert not any(alive & having[cell][gone == board.shaded] for cell, gone in idea or ())
                assert idea or not alive
    return used


@cache
def check_bay():
    """A larger sea, with a few cells hidden, has room for a ring round several cells."""
    rules, rng, used = rules_of(6, "nurikabe"), random.Random(6), set()
    board, sea = rules.board, [mark == "#" for mark in BAY.replace(" ", "")]
    rungs = watchers(shading, rules)
    for _ in range(25):
        hidden = rng.sample(board.cells, 5)
        masks = [board.full if cell in hidden else board.shade_mask(sea[cell]) for cell in board.cells]
        fillings = product(*((False, True) if cell in hidden else (sea[cell],) for cell in board.cells))
        solutions = [filling for filling in fillings if legal(board, filling)]
        for watcher in rungs:
            for idea, _, reason in told(watcher, masks):
                used.add(reason.technique or watcher.technique)
                assert not any(gone & board.shade_mask(s[cell]) for s in solutions for cell, gone in idea)
    return used


@cache
def check_carrying():
    """Shaded neighbours differ by at least 2, so 1 and 2 alternate with 3 and 4."""
    rules = grid_of(puzzle("yin-yang", 'type = "whisper", each = "pair", when = "shaded", gap = 2', size=4)).rules
    board, rng, used, solutions = rules.board, random.Random(7), set(), []
    for shades in shadings(board):
        pairs = [(a, b) for a in board.cells for b in board.neighbours[a] if a < b and shades[a] and shades[b]]
        grids = (ranks for ranks in sudokus(board) if all(abs(ranks[a] - ranks[b]) > 1 for a, b in pairs))
        solutions += [[1 << rank + 4 * shade for rank, shade in zip(ranks, shades, strict=True)] for ranks in grids]
    (carry,) = (watcher for watcher in watchers(shading, rules) if isinstance(watcher, Carry))
    for _ in range(100):
        masks = [board.full] * len(board.cells)
        for cell in rng.sample(board.cells, 3):
            masks[cell] = rng.choice(solutions)[cell] | rng.choice(solutions)[cell]
        if (cuts := carry.narrow(masks)) != ():
            used.add(carry.explain(masks, cuts).technique or carry.technique)
            alive = [s for s in solutions if all(own & mask for own, mask in zip(s, masks, strict=True))]
            assert not any(s[cell] & gone for s in alive for cell, gone in cuts or [(0, board.full)])
    return used


def true_in(shades, fact):
    if isinstance(fact, Related):
        return (shades[fact.cell] != shades[fact.other]) == fact.opposite
    return shades[fact.cell] == fact.shaded


@cache
def check_finders(kind):
    """A step on related cells follows from its premises."""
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
    return used


CHECKS = {
    "yin-yang": (check_watchers, "yin-yang"),
    "nurikabe": (check_watchers, "nurikabe"),
    "no land block": (check_watchers, "nurikabe", NO_LAND_BLOCK),
    "bay": (check_bay,),
    "carrying": (check_carrying,),
    "yin-yang relations": (check_finders, "yin-yang"),
    "nurikabe relations": (check_finders, "nurikabe"),
}


@pytest.mark.parametrize("name", CHECKS)
def test_steps_are_sound(name):
    check, *arguments = CHECKS[name]
    assert check(*arguments)


def test_the_checks_meet_every_technique():
    assert set().union(*(check(*arguments) for check, *arguments in CHECKS.values())) == set(shading.TECHNIQUES)


@pytest.mark.parametrize("kind", ["yin-yang", "nurikabe"])
def test_trial_watchers_accept_exactly_the_legal_finished_grids(kind):
    rules, rng = rules_of(4, kind), random.Random(2)
    board = rules.board
    rungs = [watcher for watcher in watchers(shading, rules) if watcher.used == "both"]
    for _ in range(1500):
        shades = [shade ^ (rng.random() < 0.08) for shade in rng.choice(shadings(board))]
        masks = [board.shade_mask(shade) for shade in shades]
        assert all(watcher.narrow(masks) is not None for watcher in rungs) == legal(board, shades)
