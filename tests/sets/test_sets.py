"""Examples, near misses and soundness for the techniques that compare sets of cells."""

import random

import pytest

from stepsolver.model.rules import Rules
from stepsolver.techniques import sets
from tests.support import false_steps, steps_found
from tests.totals.examples import cage, found, puzzle
from tests.totals.generated import clues_of, filled, irregular, position
from tests.totals.harness import board_of

JIGSAW = 'size = 6\nregions = """\nAAABBB\nAAABBD\nCCCBDD\nCCCDDD\nEEEFFF\nEEEFFF\n"""'
ANY_CLUE = puzzle(cage("r5c5 r5c6", 10))
CORNERS = [f"r{row}c{column}" for row in (1, 2, 8, 9) for column in (1, 2, 8, 9)]
TOP_RIGHT = [f"r{row}c{column}" for row in (1, 2) for column in range(3, 10)]
PALINDROME = puzzle('type = "palindrome", cells = "r1c4 r4c1"')
CROSS = puzzle(
    cage("r2c1 r2c2 r2c3", 15), cage("r2c7 r2c8 r2c9", 20), cage("r4c5 r5c5 r6c5", 22), cage("r7c5 r8c5 r9c5", 18)
)


def lacking(digit, cells):
    return ", ".join(f"{cell}!={digit}" for cell in cells)


EXAMPLES = [
    ("sets-at-limit", CROSS, "r2c4 in 1 2 3", "r2c6!=4", "same total as column 5", "r2c4 in 1 2 3 4 5"),
    ("law-of-leftovers", JIGSAW, "r2c6 in 1 2", "r3c4!=3", "r2c6 must match r3c4", "r2c6 in 1 2 3"),
    ("phistomefel-ring", ANY_CLUE, lacking(7, CORNERS), "r3c5!=7", "no place for 7", lacking(7, CORNERS[1:])),
    ("set-equivalence", ANY_CLUE, lacking(7, TOP_RIGHT), "r9c1!=7", "rows 1 and 2", lacking(7, TOP_RIGHT[1:])),
    (
        "equal-cells",
        PALINDROME,
        lacking(5, ["r2c2", "r2c3", "r3c2", "r3c3"]),
        "r1c4!=5",
        "Every place for 5 in box 1",
        lacking(5, ["r2c2", "r2c3", "r3c2"]),
    ),
    (
        "equal-cells",
        ANY_CLUE,
        "r1c9 in 1 2, " + ", ".join(lacking(digit, ["r2c1", "r2c2", "r2c3", "r3c1", "r3c2"]) for digit in (1, 2)),
        "r3c3!=4",
        "can go only in r3c3",
        "r1c9 in 1 2, " + ", ".join(lacking(digit, ["r2c1", "r2c2", "r2c3", "r3c1"]) for digit in (1, 2)),
    ),
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example[0])
def test_example_and_near_miss(example):
    name, text, known, fact, says, almost = example
    facts, sentences = found(sets, name, text, known)
    assert fact in facts
    assert says in sentences
    assert fact not in found(sets, name, text, almost)[0]


def test_a_classic_gets_none_of_them():
    assert not list(sets.rungs(Rules(board_of(9))))


def fired_on(boards, reshape, positions, only=None):
    """The techniques that fire on random positions, none of which may contradict the solution."""
    rng, fired = random.Random(6), set()
    for board in boards:
        solution = filled(rng, board)
        board = irregular(rng, board, solution) if reshape else board
        rules = Rules(board, clues_of(rng, board, solution))
        rungs = [rung for rung in sets.rungs(rules) if only in (None, rung.technique.name)]
        for _ in range(positions):
            grid = position(rng, rules, solution, rng.uniform(0.2, 1.0))
            steps = steps_found(grid, rungs=rungs)
            assert not false_steps(board, steps, board.filling_of(solution))
            fired |= {step.technique for step in steps}
    return fired


def test_sound_on_small_irregular_grids():
    fired = fired_on([board_of(4), board_of(4, -1), board_of(6)] * 2, True, 4)
    assert fired >= {"law-of-leftovers", "equal-cells", "set-equivalence"}


def test_the_ring_is_sound():
    assert fired_on([board_of(9)], False, 40, "phistomefel-ring") == {"phistomefel-ring"}
