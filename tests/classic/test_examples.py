"""Each technique finds its textbook pattern, and stays silent when any one condition of it is missing."""

from functools import cache

import pytest

from stepsolver.model.clock import Clock
from stepsolver.techniques import classic
from stepsolver.verify.prover import Prover
from tests.classic.positions import PLAIN, RATINGS, follows, found, position
from tests.support import puzzle_of

XY_WING = "r1c1 in 1 2, r1c5 in 1 3, r5c1 in 2 3"
BLOSSOM = "r5c5 in 1 2 3, r5c1 in 1 9, r1c5 in 2 9, r4c4 in 3 8, r4c1 in 8 9"
TWO_MORE_ROWS = "5 in row 4: r4c4 r4c7, 5 in row 7: r7c1 r7c7"
THREE_MORE_ROWS = "5 in row 4: r4c4 r4c7, 5 in row 7: r7c7 r7c9, 5 in row 9: r9c1 r9c9"
HIDDEN_PAIR = "1 in row 1: r1c1 r1c5, 2 in row 1: r1c1 r1c5"
HIDDEN_TRIPLE = "1 in row 1: r1c1 r1c4, 2 in row 1: r1c4 r1c7, 3 in row 1: r1c1 r1c7"
FLOOR = "r1c1 in 1 2, r2c1 in 1 2"
DIAGONAL = '[[clues]]\ntype = "diagonal"\ndirection = "down"'

EXAMPLES = [
    ("last-cell", "r1c1=1, r1c2=2, r1c3=3, r1c4=4, r1c5=5, r1c6=6, r1c7=7, r1c8=8", "r1c9=9"),
    ("hidden-single-box", "r2c4=5, r3c7=5, r4c2=5, r7c3=5", "r1c1=5"),
    ("hidden-single-line", "r2c4=5, r3c7=5, r4c2=5, r1c3=9", "r1c1=5"),
    ("naked-single", "r1c2=1, r1c4=2, r1c7=3, r2c2=4, r3c3=6, r4c1=7, r7c1=8, r1c1!=9", "r1c1=5"),
    ("direct-pointing", "5 in box 2: r1c4 r1c5, 5 in box 1: r1c1 r2c2", "r2c2=5"),
    ("direct-claiming", "5 in row 1: r1c1 r1c2, 5 in row 2: r2c1 r2c9", "r2c9=5"),
    ("direct-hidden-pair", f"{HIDDEN_PAIR}, 3 in row 1: r1c1 r1c9", "r1c9=3"),
    ("direct-hidden-triple", f"{HIDDEN_TRIPLE}, 4 in row 1: r1c1 r1c9", "r1c9=4"),
    ("pointing", "5 in box 2: r1c4 r1c5", "r1c9!=5"),
    ("claiming", "5 in row 1: r1c1 r1c2", "r3c3!=5"),
    ("naked-pair", "r1c1 in 1 2, r1c5 in 1 2", "r1c9!=1"),
    ("naked-triple", "r1c1 in 1 2, r1c4 in 2 3, r1c7 in 1 3", "r1c9!=3"),
    ("naked-quad", "r1c1 in 1 2, r1c4 in 2 3, r1c7 in 3 4, r1c8 in 1 4", "r1c9!=4"),
    ("hidden-pair", HIDDEN_PAIR, "r1c5!=9"),
    ("hidden-triple", HIDDEN_TRIPLE, "r1c4!=9"),
    (
        "hidden-quad",
        "1 in row 1: r1c1 r1c4, 2 in row 1: r1c4 r1c7, 3 in row 1: r1c7 r1c9, 4 in row 1: r1c1 r1c9",
        "r1c4!=9",
    ),
    ("x-wing", "5 in column 1: r2c1 r7c1, 5 in column 5: r2c5 r7c5", "r2c9!=5"),
    ("swordfish", f"5 in row 1: r1c1 r1c4, {TWO_MORE_ROWS}", "r9c1!=5"),
    ("jellyfish", f"5 in row 1: r1c1 r1c4, {THREE_MORE_ROWS}", "r2c1!=5"),
    ("finned-x-wing", "5 in row 1: r1c2 r1c7 r1c8, 5 in row 5: r5c2 r5c7", "r2c7!=5"),
    ("sashimi-x-wing", "5 in row 1: r1c2 r1c8 r1c9, 5 in row 5: r5c2 r5c7", "r2c7!=5"),
    ("finned-swordfish", f"5 in row 1: r1c1 r1c4 r1c5, {TWO_MORE_ROWS}", "r2c4!=5"),
    ("sashimi-swordfish", f"5 in row 1: r1c1 r1c5, {TWO_MORE_ROWS}", "r2c4!=5"),
    ("finned-jellyfish", f"5 in row 1: r1c1 r1c4 r1c5, {THREE_MORE_ROWS}", "r2c4!=5"),
    ("sashimi-jellyfish", f"5 in row 1: r1c1 r1c5, {THREE_MORE_ROWS}", "r2c4!=5"),
    ("skyscraper", "5 in row 1: r1c1 r1c5, 5 in row 5: r5c1 r5c6", "r2c6!=5"),
    ("two-string-kite", "5 in row 1: r1c2 r1c7, 5 in column 1: r2c1 r7c1", "r7c7!=5"),
    ("turbot-fish", "5 in box 1: r1c2 r2c1, 5 in row 7: r7c1 r7c7", "r1c7!=5"),
    ("empty-rectangle", "5 in box 1: r1c1 r1c2 r1c3 r2c1 r3c1, 5 in row 7: r7c1 r7c7", "r1c7!=5"),
    ("xy-wing", XY_WING, "r5c5!=3"),
    ("xyz-wing", "r1c1 in 1 2 3, r1c5 in 1 3, r2c2 in 2 3", "r1c2!=3"),
    ("w-wing", "r1c1 in 1 2, r5c5 in 1 2, 1 in row 9: r9c1 r9c5", "r1c5!=2"),
    ("wxyz-wing", "r1c1 in 1 2, r5c1 in 1 3, r5c5 in 3 4, r5c9 in 2 4", "r1c9!=2"),
    ("vwxyz-wing", "r1c1 in 1 2, r5c1 in 1 3, r5c4 in 3 4, r5c5 in 4 5, r5c9 in 2 5", "r1c9!=2"),
    ("uvwxyz-wing", "r1c1 in 1 2, r5c1 in 1 3, r5c4 in 3 4, r5c5 in 4 5, r5c6 in 5 6, r5c9 in 2 6", "r1c9!=2"),
    ("unique-rectangle", f"{FLOOR}, r1c4 in 1 2", "r2c4!=1"),
    ("unique-rectangle", f"{FLOOR}, r1c4 in 1 2 3, r2c4 in 1 2 3", "r9c4!=3"),
    ("unique-rectangle", f"{FLOOR}, r1c4 in 1 2 3, r2c4 in 1 2 4, r5c4 in 3 4", "r9c4!=4"),
    ("unique-rectangle", f"{FLOOR}, 1 in column 4: r1c4 r2c4", "r1c4!=2"),
    ("avoidable-rectangle", "r1c1=1, r1c4=2, r2c1=2", "r2c4!=1"),
    ("unique-loop", "r1c1 in 1 2, r1c4 in 1 2, r2c4 in 1 2, r2c7 in 1 2, r3c7 in 1 2", "r3c1!=1"),
    ("hidden-rectangle", "r1c1 in 1 2, 1 in row 2: r2c1 r2c4, 1 in column 4: r1c4 r2c4", "r2c4!=2"),
    ("hidden-rectangle", "r1c1 in 1 2, r2c4 in 1 2, 1 in row 1: r1c1 r1c4, 1 in row 2: r2c1 r2c4", "r1c4!=1"),
    ("simple-colouring", "5 in row 1: r1c1 r1c5, 5 in column 5: r1c5 r5c5, 5 in box 5: r5c5 r6c6", "r6c1!=5"),
    (
        "simple-colouring",
        "5 in row 1: r1c1 r1c5, 5 in column 5: r1c5 r5c5, 5 in row 5: r5c2 r5c5, 5 in column 2: r2c2 r5c2",
        "r5c5!=5",
    ),
    ("remote-pair", "r1c1 in 1 2, r1c5 in 1 2, r5c5 in 1 2, r5c9 in 1 2", "r1c9!=1"),
    ("x-chain", "5 in row 1: r1c1 r1c4, 5 in row 4: r4c4 r4c7, 5 in row 7: r7c2 r7c7", "r2c2!=5"),
    ("grouped-x-chain", "5 in row 1: r1c1 r1c2 r1c4, 5 in row 4: r4c4 r4c7, 5 in row 7: r7c3 r7c7", "r2c3!=5"),
    ("xy-chain", "r1c1 in 1 2, r1c5 in 2 3, r5c5 in 3 4, r5c9 in 1 4", "r1c9!=1"),
    ("alternating-chain", "r1c1 in 1 2, 2 in column 5: r1c5 r5c5, 1 in row 5: r5c5 r5c9", "r1c9!=1"),
    ("grouped-chain", "r1c1 in 1 2, 2 in box 2: r1c4 r1c5 r3c6, r7c6 in 1 2", "r7c1!=1"),
    ("als-xz", "r1c1 in 1 3, r1c5 in 2 3, r5c1 in 1 4, r5c6 in 2 4", "r2c6!=2"),
    ("als-xz", "r1c1 in 1 3, r1c5 in 2 3, r5c1 in 1 4, r5c5 in 2 4", "r1c9!=3"),
    ("als-xy-wing", "r1c1 in 1 3, r1c5 in 2 3, r5c5 in 2 4, r9c5 in 4 5, r9c2 in 1 5", "r2c2!=1"),
    ("death-blossom", BLOSSOM, "r1c1!=9"),
    ("als-chain", "r1c1 in 1 3, r1c5 in 2 3, 2 in row 5: r5c5 r5c9, 1 in column 9: r5c9 r9c9", "r9c1!=1"),
    ("sue-de-coq", "r1c1 in 1 2 3 4, r1c2 in 1 2 3 4, r1c7 in 1 2, r2c1 in 3 4", "r1c9!=1"),
    ("nishio", "5 in row 4: r4c1 r4c5, 5 in row 7: r7c1 r7c5", "r1c1!=5"),
    ("cell-forcing", BLOSSOM, "r1c1!=9"),
    ("house-forcing", "1 in box 5: r4c4 r5c5 r6c6, r4c1 in 1 9, r1c5 in 1 9, r6c9 in 1 8, r1c9 in 8 9", "r1c1!=9"),
    ("dynamic-chain", XY_WING, "r5c5!=3"),
    ("dynamic-cases", XY_WING, "r5c5!=3"),
]
TESTED_APART = {"last-candidate", "bug"}
EACH_EXAMPLE = pytest.mark.parametrize(("name", "conditions", "result"), EXAMPLES, ids=[e[0] for e in EXAMPLES])


def concludes(conditions, name, result, **options):
    return any(result in step.conclusions for step in found(position(conditions, **options), name))


def test_every_technique_has_an_example():
    assert {name for name, _, _ in EXAMPLES} | TESTED_APART == set(RATINGS)
    assert len(RATINGS) == len(classic.TECHNIQUES)


@cache
def example(name, conditions, result):
    return next(step for step in found(position(conditions.split(",")), name) if result in step.conclusions)


@pytest.fixture(scope="module")
def prover():
    return Prover(PLAIN.rules, Clock())


@EACH_EXAMPLE
def test_example_is_found_and_proven(prover, name, conditions, result):
    assert follows(prover, PLAIN, example(name, conditions, result))


@EACH_EXAMPLE
def test_near_misses(name, conditions, result):
    parts = conditions.split(",")
    for missing in parts:
        assert not concludes([part for part in parts if part != missing], name, result), missing


def test_sentences(snapshot):
    lines = []
    for name, conditions, result in EXAMPLES:
        step = example(name, conditions, result)
        lines += [f"{name} {step.rating}: {step.text}", *(f"    {sub.text}" for sub in step.steps)]
    assert "\n".join(lines) == snapshot


def test_a_cell_narrowed_in_a_puzzle_with_clues_is_placed_promptly():
    puzzle = puzzle_of('[[clues]]\ntype = "anti-king"')
    assert concludes(["r1c1 in 5"], "last-candidate", "r1c1=5", puzzle=puzzle)
    assert not concludes(["r1c1 in 5 6"], "last-candidate", "r1c1=5", puzzle=puzzle)
    assert not concludes(["r1c1 in 5"], "last-candidate", "r1c1=5")


def test_a_cell_that_sees_all_places_by_a_clue_loses_the_digit_and_cites_it():
    grid = position(["5 in box 1: r1c3 r3c3"], puzzle_of('[[clues]]\ntype = "anti-knight"'))
    (step,) = found(grid, "pointing")
    assert {"r2c5!=5", "r9c3!=5"} <= set(step.conclusions)
    assert step.clues == (0,)


def test_an_extra_house_gives_singles_and_is_cited():
    grid = position(["r1c1!=5", "r2c2!=5", "r3c3!=5"], puzzle_of('size = 4\ndigits = "2-5"\n' + DIAGONAL))
    (step,) = found(grid, "hidden-single-line")
    assert (step.conclusions, step.clues) == (("r4c4=5",), (0,))
