"""Each watcher of one clue, against plain enumeration under random masks, tables and layouts."""

import random
from collections import Counter

import pytest

from stepsolver.model.bitset import bitset
from stepsolver.model.primitives import Contains, EqualSegments, Sight, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals import fullest
from stepsolver.techniques.totals.contains import pointing_digits
from tests.totals.harness import board_of, check, fillings, holds, negated, random_masks, source


def random_board(rng, shaded=False):
    factor = rng.choice([-2, -1, 0, 1, 2] + [None] * 4 * (not shaded))
    return board_of(rng.choice([4, 6, 9]), factor, rng.choice([0, 1]))


def near_cells(rng, board, count):
    corner = [cell for cell in board.cells if cell // board.size < 4 and cell % board.size < 4]
    return tuple(rng.sample(rng.choice([corner, corner, board.houses[0].cells]), min(count, board.size)))


def random_total(rng):
    board = random_board(rng)
    cells = near_cells(rng, board, rng.randint(1, 5))
    shaded = tuple(int(c >= board.size) for c in range(len(board.digits)))
    only_shaded = tuple(value * shade for value, shade in zip(board.values, shaded, strict=True))
    table = rng.choice([board.values, board.values, shaded, only_shaded])
    spelled = rng.choice([0, 0, 1, 2, 4]) if len(cells) > 2 else 0
    targets = [tuple(-digit * 10**power for digit in board.digits) for power in range(min(spelled, len(cells) - 1))]
    tables = (*targets[::-1], *[table] * (len(cells) - len(targets)))
    low = sum(map(rng.choice, tables)) if rng.random() < 0.7 or not targets else 0
    flags = {"negate": rng.random() < 0.15, "distinct": rng.random() < 0.3, "counts": table is shaded}
    high = low + rng.choice([0, 0, 0, 2])
    return board, Total(source(), cells, tables, low, high, "digits", cells[: len(targets)], **flags)


def random_quad(rng):
    board = random_board(rng)
    corner = rng.choice(board.windows)
    return board, Contains(source("quad"), corner, tuple(rng.choices(range(4), k=rng.randint(1, 3))))


def random_sight(rng):
    board = random_board(rng, shaded=True)
    centre = board.size + 1
    arms = tuple(rng.sample([(1,), (centre - 1,), (centre + 1, centre + 2), (centre + board.size,)], rng.randint(1, 3)))
    weights = rng.choice([(1,) * len(board.digits), board.values])
    terms = [(centre, tuple(weight - digit for weight, digit in zip(weights, board.digits, strict=True)))]
    terms += [(arms[0][0], negated(board.digits))] * (rng.random() < 0.2)
    cells = (centre, *(cell for arm in arms for cell in arm))
    low, match = rng.randint(-2, 2), board.shade_mask(rng.random() < 0.5)
    high, negate = low + rng.choice([0, 0, 1]), rng.random() < 0.1
    return board, Sight(source("circle"), cells, arms, match, weights, tuple(terms), low, high, "cells", negate)


def random_line(rng):
    board = random_board(rng, shaded=True)
    return board, EqualSegments(
        source("line"), near_cells(rng, board, rng.randint(2, 6)), rng.random() < 0.5, board.values
    )


KINDS = [random_total, random_quad, random_sight, random_line]


@pytest.mark.parametrize("make", KINDS)
def test_no_solution_is_lost(make):
    rng, fired, forms = random.Random(1), Counter(), set()
    for _ in range(700):
        board, rule = make(rng)
        rules, masks = Rules(board, [rule]), random_masks(rng, board, 5 if len(rule.cells) < 5 else 3)
        solutions = [chosen for chosen in fillings(rules, rule.cells, masks) if holds(board, rule, chosen)]
        watcher = fullest(rules, rule)
        for form in (watcher, *watcher.simpler):
            fired[form.technique] += bool(check(form, masks, solutions))
            forms.add(form.technique)
    assert all(fired[technique] for technique in forms)


@pytest.mark.parametrize("make", KINDS)
def test_a_finished_grid_is_judged_exactly(make):
    rng, verdicts = random.Random(2), Counter()
    for _ in range(150):
        board, rule = make(rng)
        rules = Rules(board, [rule])
        watcher = fullest(rules, rule)
        for chosen in list(fillings(rules, rule.cells, random_masks(rng, board, 3)))[:12]:
            masks = [1 << chosen.get(cell, 0) for cell in board.cells]
            verdicts[holds(board, rule, chosen)] += 1
            for form in (watcher, *(simpler for simpler in watcher.simpler if simpler.used == "both")):
                assert form.narrow(masks) == (() if holds(board, rule, chosen) else None)
    assert verdicts[True] and verdicts[False]


def test_a_total_within_one_house_keeps_only_what_a_filling_uses():
    rng = random.Random(3)
    for _ in range(200):
        board = board_of(rng.choice([4, 6, 9]), rng.choice([None, -2, -1, 1, 2]))
        cells = board.houses[0].cells[:4]
        amount = sum(rng.choices(board.values, k=4))
        rule = Total(source(), cells, (board.values,) * 4, amount, amount, "values")
        rules, masks = Rules(board, [rule]), random_masks(rng, board, 6)
        solutions = [chosen for chosen in fillings(rules, cells, masks) if holds(board, rule, chosen)]
        unused = {cell: masks[cell] & ~bitset(chosen[cell] for chosen in solutions) for cell in cells}
        expected = tuple((cell, mask) for cell, mask in unused.items() if mask) if solutions else None
        assert fullest(rules, rule).narrow(masks) == expected


def test_listed_digits_point_only_at_cells_that_cannot_hold_them():
    rng, fired = random.Random(4), 0
    for _ in range(150):
        board, rule = random_quad(rng)
        rules, masks = Rules(board, [rule]), random_masks(rng, board, 4)
        for watcher in pointing_digits(rules, rule):
            for cell, mask in watcher.narrow(masks) or ():
                fired += 1
                supposed = [*masks[:cell], mask, *masks[cell + 1 :]]
                cells = tuple(dict.fromkeys((cell, *rule.cells)))
                assert not any(holds(board, rule, chosen) for chosen in fillings(rules, cells, supposed))
                assert watcher.explain(masks, ((cell, mask),)).text
    assert fired
