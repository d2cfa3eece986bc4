"""The techniques of the houses and of classic sudoku, each on its textbook pattern in an otherwise open grid."""

import pytest

from stepsolver.model.clock import Clock
from stepsolver.verify.prover import Prover
from tests.classic.grids import BY_HARDEST
from tests.classic.positions import follows, found, position, spelt
from tests.support import concluded, grid_of, puzzle_of, steps_found
from tests.techniques.harness import Example, Family, clue, puzzle

PLAIN = "size = 9"
KING = puzzle(PLAIN, clue("anti-king"))
KNIGHT = puzzle(PLAIN, clue("anti-knight"))
GRAVE = 'givens = "3.2.6.89776.3..425.58.7213623.647.81..7....6.68..5937.196824753.2.7..61..73.1624."'
DIAGONAL = puzzle('size = 4\ndigits = "2-5"', clue("diagonal", more='direction = "down"'))

XY_WING = "r1c1 in 1 2, r1c5 in 1 3, r5c1 in 2 3"
BLOSSOM = "r5c5 in 1 2 3, r5c1 in 1 9, r1c5 in 2 9, r4c4 in 3 8, r4c1 in 8 9"
TWO_MORE_ROWS = "5 in row 4: r4c4 r4c7, 5 in row 7: r7c1 r7c7"
THREE_MORE_ROWS = "5 in row 4: r4c4 r4c7, 5 in row 7: r7c7 r7c9, 5 in row 9: r9c1 r9c9"
HIDDEN_PAIR = "1 in row 1: r1c1 r1c5, 2 in row 1: r1c1 r1c5"
HIDDEN_TRIPLE = "1 in row 1: r1c1 r1c4, 2 in row 1: r1c4 r1c7, 3 in row 1: r1c1 r1c7"
FLOOR = "r1c1 in 1 2, r2c1 in 1 2"

PATTERNS = [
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


def in_an_open_grid(conditions, fact):
    """The near miss lacks the last condition."""
    parts = conditions.split(",")
    return Example(PLAIN, spelt(parts), fact, spelt(parts[:-1]))


def in_a_unique_puzzle(hardest, known, fact):
    return Example(f'givens = "{BY_HARDEST[hardest]}"', known, fact, known.rpartition(",")[0])


class TestClassic(Family):
    examples = {
        **{name: in_an_open_grid(conditions, fact) for name, conditions, fact in reversed(PATTERNS)},
        "unique-rectangle": in_a_unique_puzzle("naked-pair", "r8c1!=6, r8c1!=7, r8c3!=3, r8c3!=6, r8c3!=7", "r8c1!=4"),
        "hidden-rectangle": in_a_unique_puzzle("grouped-chain", "r4c5!=7, r4c3=7", "r4c5!=4"),
        "unique-loop": in_a_unique_puzzle(
            "unique-loop", "r6c2!=6, r6c2!=8, r6c3!=7, r8c1!=5, r8c1!=8, r8c1!=9, r8c3!=5, r8c3!=9", "r6c2!=1"
        ),
        "avoidable-rectangle": in_a_unique_puzzle(
            "bug", "r5c7!=3, r5c7!=8, r5c9!=4, r5c9!=5, r5c9!=6, r5c9!=8, r9c7=2, r9c9=9", "r5c7!=9"
        ),
        "last-candidate": Example(KING, "r1c1 in 5", "r1c1=5", "r1c1 in 5", PLAIN),
        "pointing: by a clue": Example(KNIGHT, spelt(["5 in box 1: r1c3 r3c3"]), "r2c5!=5", ""),
        "hidden-single-line: extra house": Example(DIAGONAL, "r1c1!=5, r2c2!=5, r3c3!=5", "r4c4=5", "r1c1!=5, r2c2!=5"),
        "bug": Example(GRAVE, "r1c4!=1, r5c1!=4, r5c6!=1, r5c9!=9", "r8c1 in 5", "r1c4!=1, r5c1!=4, r5c6!=1"),
    }


@pytest.mark.parametrize(("name", "conditions", "fact"), PATTERNS, ids=[pattern[0] for pattern in PATTERNS])
def test_every_condition_is_needed(name, conditions, fact):
    parts = conditions.split(",")
    for missing in parts[:-1]:
        assert fact not in concluded(found(position([part for part in parts if part != missing]), name)), missing


def test_every_form_of_a_pattern_is_proven():
    """An open grid has many solutions, so the harness cannot take a deadly pattern on one."""
    open_grid = puzzle_of(PLAIN)
    prover = Prover(open_grid.rules, Clock())
    for name, conditions, fact in PATTERNS:
        step = next(step for step in found(position(conditions.split(",")), name) if fact in step.conclusions)
        assert follows(prover, open_grid, step), step


def test_a_cell_with_one_candidate_left_is_still_a_hidden_single():
    grid = grid_of(PLAIN, "r2c4=5, r3c7=5, r4c2=5, r7c3=5, r1c1 in 5")
    assert "r1c1=5" in concluded(steps_found(grid, "hidden-single-box"))
