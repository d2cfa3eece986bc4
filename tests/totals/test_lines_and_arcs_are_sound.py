"""Watchers that lean on a house, a second clue or the border, against plain enumeration."""

import random

from stepsolver.model.primitives import EqualSegments, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.segments.shares import equal_shares
from stepsolver.techniques.shading.arcs import border_arcs
from stepsolver.techniques.totals import fullest
from stepsolver.techniques.totals.equation import Equation
from tests.shading.support import shadings
from tests.totals.harness import board_of, cage, check, fillings, holds, random_masks, source


def test_equal_shares_lose_no_solution():
    rng, fired, solved = random.Random(1), 0, 0
    for _ in range(400):
        board = board_of(rng.choice([4, 4, 6]), 1, rng.choice([0, 1]))
        cells = tuple(rng.sample(rng.choice(board.houses).cells, board.size))
        rule = EqualSegments(source("line"), cells, rng.random() < 0.3, board.values)
        rules, masks = Rules(board, [rule]), random_masks(rng, board, 6)
        solutions = [chosen for chosen in fillings(rules, cells, masks) if holds(board, rule, chosen)]
        (watcher,) = equal_shares(rules)
        fired += bool(check(watcher, masks, solutions))
        solved += bool(solutions)
    assert fired and solved


def test_signed_values_have_no_equal_shares():
    board = board_of(4, -1)
    assert not list(equal_shares(Rules(board, [EqualSegments(source(), board.houses[0].cells, False, board.values)])))


def test_a_line_with_a_count_loses_no_solution():
    rng, fired = random.Random(2), 0
    for _ in range(400):
        board = board_of(rng.choice([4, 6]), rng.choice([1, 1, -1]))
        cells = tuple(rng.sample(range(2 * board.size), rng.randint(3, 5)))
        line = EqualSegments(source("line"), cells, rng.random() < 0.3, board.values)
        counted, shaded = cells[rng.randint(0, 1) :], (0,) * board.size + (1,) * board.size
        low, high = rng.choice([0, 1, 1]), len(counted) - rng.choice([0, 1, 1])
        count = Total(source("count", 1), counted, (shaded,) * len(counted), low, high, "cells", counts=True)
        rules, masks = Rules(board, [line, count]), random_masks(rng, board, 5)
        watcher = fullest(rules, line)
        cited = [rule for rule in (line, count) if rule.source.clue in watcher.clues]
        solutions = [chosen for chosen in fillings(rules, cells, masks) if all(holds(board, r, chosen) for r in cited)]
        fired += bool(check(watcher, masks, solutions)) and count in cited
    assert fired


def test_a_border_arc_loses_no_yin_yang():
    rng, board, verdicts = random.Random(3), board_of(4, -1), set()
    for _ in range(250):
        rule = cage(board, tuple(rng.sample(board.cells, 3)), rng.randint(-7, 7))
        rules = Rules(board, [rule])
        masks = [rng.choice([board.full] * 6 + [board.shaded, board.unshaded]) for _ in board.cells]
        solutions = []
        for shades in shadings(board):
            painted = [mask & board.shade_mask(shaded) for mask, shaded in zip(masks, shades, strict=True)]
            if all(painted) and any(holds(board, rule, chosen) for chosen in fillings(rules, rule.cells, painted)):
                solutions.append([board.size * shaded for shaded in shades])
        for watcher in border_arcs([Equation(rules, rule)]):
            cuts = check(watcher, masks, solutions)
            verdicts.add(cuts and True)
    assert verdicts == {None, (), True}
