from itertools import product
from random import Random

import pytest

from stepsolver.model.bitset import bitset, members
from stepsolver.model.primitives import Total
from stepsolver.techniques.strongest import propagator_for
from tests.support import concluded, grid_of, steps_found
from tests.techniques.harness import NEGATIVE, YIN_YANG, Example, Family, clue, puzzle


def cage(cells, total):
    return clue("cage", cells, f"sum = {total}")


def caged(cells, total, top=""):
    return puzzle(top, cage(cells, total))


def arrow(cells):
    return puzzle("", clue("arrow", cells))


def balanced(count):
    return puzzle(SIGNS, cage(BLOCK, 0), count)


FREE, SIGNS = "shading = {}", 'shading = { shaded_value = "negative" }'
BLOCK, APART = "r1c1 r1c2 r2c1 r2c2", "r1c1 r2c4 r4c7"
ALONE = clue("count", APART, f'each = "cell", when = "shaded", over = "{APART}", with = "same", value = 1')
QUAD = puzzle("", clue("quad", "r1c1 r1c2 r2c1 r2c2", 'digits = "12"'))
COUNT = clue("count", "r1c1", 'look = "e", of = "unshaded"')
SIGHT = puzzle(YIN_YANG, clue("count", "r1c1", 'look = "e s", reach = "sight", of = "shaded"'))
OWN_SUM = clue("sum", "r1c1", 'over = "r1c2 r1c3", of = "shaded"')
AROUND = puzzle(YIN_YANG, clue("count", "r5c5", 'look = "n ne e se s sw w nw", reach = "next", of = "shaded"'))
THREE, TWO = "r1c1 r1c2 r1c3", "r1c1 r1c2"


class TestTotals(Family):
    examples = {
        "total-last-cell": Example(caged(THREE, 15), "r1c1=2, r1c2=9", "r1c3=4", "r1c1=2"),
        "listed-digits": Example(QUAD, "r1c1=5, r1c2=6", "r2c1!=3", "r1c1=5"),
        "count-bounds": Example(
            puzzle(YIN_YANG, COUNT), "r1c1=1, r1c2=unshaded", "r1c3=shaded", "r1c1=2, r1c2=unshaded"
        ),
        "single-combination": Example(caged(THREE, 7), "", "r1c1!=3", "", caged(THREE, 9)),
        "sight-bounds": Example(
            SIGHT, "r1c1=shaded, r1c1=4, r3c1=unshaded", "r1c3=shaded", "r1c1=shaded, r1c1=4, r4c1=unshaded"
        ),
        "sight-bounds: a length": Example(SIGHT, "r1c1=shaded, r1c1=4", "sight(0,r1c2)<=3", "r1c1=shaded, r1c1=5"),
        "sight-bounds: from a length": Example(
            SIGHT, "r1c1=shaded, sight(0,r1c2)>=2", "r1c3=shaded", "r1c1=shaded, sight(0,r1c2)>=1"
        ),
        "total-bounds": Example(arrow("r1c1 r1c2 r2c4"), "r1c1 in 4 5", "r1c2!=5", "r1c1 in 4 6"),
        "listed-digit-points": Example(QUAD, "r2c1=5, r2c2=6", "r1c9!=1", "r2c1=5"),
        "total-parity": Example(caged(TWO, 11), "r1c1 in 3 5 7", "r1c2!=5", "r1c1 in 3 4 7"),
        "crowded-bounds": Example(arrow(f"r5c5 {THREE}"), "", "r5c5!=5", "", arrow("r5c5 r1c1 r1c2 r2c4")),
        "crowded-bounds: in a group": Example(caged(THREE, 9), "", "r1c1!=7", "", caged(THREE, 10)),
        "combinations": Example(caged(TWO, 10), "r1c1 in 1 3", "r1c2!=8", "r1c1 in 1 2 3"),
        "sight-lengths": Example(
            SIGHT, "r1c1=shaded, r2c1=unshaded, r1c3=shaded", "r1c1!=shaded 2", "r1c1=shaded, r2c1=unshaded"
        ),
        "required-digit": Example(caged(THREE, 8), "", "r1c9!=1", "", caged(THREE, 9)),
        "total-relates-shades": Example(
            caged("r5c5 r5c6", 2, NEGATIVE), "", "r5c5 unlike r5c6", "", caged("r5c5 r5c6", 3, NEGATIVE)
        ),
        "total-relates-shades: digits": Example(
            caged("r5c5 r5c6", 4, NEGATIVE), "r5c5 like r5c6", "r5c5!=5", "r5c5 unlike r5c6"
        ),
        "required-digit: of one shade": Example(
            puzzle(YIN_YANG, clue("sum", "r1c1", 'over = "r2c4 r2c5 r2c6", of = "opposite"')),
            "r1c1=unshaded, r1c1=4, r2c4=shaded, r2c5=shaded",
            "r2c9!=1",
            "r1c1=4, r2c4=shaded, r2c5=shaded",
        ),
        "own-digit": Example(
            puzzle(YIN_YANG, OWN_SUM), "", "r1c2=shaded", "", puzzle(YIN_YANG, OWN_SUM.replace("r1c1", "r2c4"))
        ),
        "block-bounds": Example(AROUND, "r5c5=shaded", "r5c5!=7", "r5c5=unshaded"),
        "total-in-house": Example(caged(TWO, 5), "r1c9 in 1 4", "r1c1!=4", "r1c9 in 1 4 5"),
        "clashing-totals": Example(
            puzzle("", cage(TWO, 5), cage("r1c4 r1c5", 6)),
            "",
            "r1c1!=4",
            "",
            puzzle("", cage(TWO, 5), cage("r1c4 r1c5", 7)),
        ),
        "starved-total": Example(
            puzzle("", clue("sum", "r1c1 r2c4", "value = 3")),
            "r1c1 in 1 2, r2c4 in 1 2",
            "r1c5!=1",
            "r1c1 in 1 2, r2c4 in 1 2",
            puzzle("", clue("sum", "r1c1 r2c4", 'value = "3-4"')),
        ),
        "joined-totals: a count of its shades": Example(
            balanced(clue("count", "r1c1", f'over = "{BLOCK}", of = "same"')),
            "r1c1 in 1 2",
            "r1c1=2",
            "r1c1 in 2 3",
        ),
        "joined-totals: few fillings": Example(
            balanced(clue("count", BLOCK, 'of = "shaded", value = 3')),
            "r1c1=1, r1c2=6",
            "r2c1!=4",
            "r1c1=1, r1c2=6",
            balanced(clue("count", BLOCK, 'of = "shaded", value = "2-3"')),
        ),
        "combinations: one shade never repeats": Example(
            puzzle(FREE, clue("cage", APART, 'of = "shaded", sum = 4')),
            "",
            "r1c1!=shaded 2",
            "",
            puzzle(FREE, clue("sum", APART, 'of = "shaded", value = 4')),
        ),
        "combinations: counted digits stand alone": Example(
            puzzle(FREE, clue("sum", APART, 'of = "shaded", value = 4'), ALONE),
            "r1c1=shaded, r2c4=shaded",
            "r4c7!=unshaded 1 3",
            "r1c1=shaded, r2c4=shaded",
            puzzle(FREE, clue("cage", APART, 'of = "shaded", sum = 4')),
        ),
        "joined-totals: counts": Example(
            puzzle(YIN_YANG, COUNT, COUNT.replace("r1c1", "r1c2")),
            "",
            "r1c2=unshaded",
            "",
            puzzle(YIN_YANG, COUNT, COUNT.replace("r1c1", "r2c2")),
        ),
    }


@pytest.mark.parametrize("top", ["", NEGATIVE, 'shading = { kind = "nurikabe", shaded_value = "zero" }'])
def test_a_cage_keeps_just_the_candidates_of_its_fillings(top):
    chance = Random(top)
    for _ in range(60):
        start = grid_of(caged(THREE, chance.randint(3, 16), top))
        (rule,), count = start.rules.all(Total), len(start.board.digits)
        grid = start.without((cell, ~bitset(chance.sample(range(count), chance.randint(1, 6)))) for cell in rule.cells)
        fillings = [
            filling
            for filling in product(*(members(grid.masks[cell]) for cell in rule.cells))
            if len({c % 9 for c in filling}) == 3 and sum(grid.board.values[c] for c in filling) == rule.low
        ]
        found = propagator_for(rule, grid.rules).inferences(grid)
        left = grid.without(pair for inference in found for pair in inference.removals).masks
        for cell in rule.cells:
            used = bitset(filling[cell] for filling in fillings)
            assert not used or (not used & ~left[cell] and all(inference.removals for inference in found))
            # Where one shade is worth nothing, its digits are not followed.
            assert "zero" in top or (left[cell] == used if used else not found[0].removals)


def test_the_unshaded_digits_of_a_house_are_the_rest():
    grid = grid_of(puzzle(YIN_YANG, clue("sum", "", 'side = "left", index = 1, of = "shaded", value = 42')))
    assert "r1c1!=unshaded 4" in concluded(steps_found(grid))


def test_a_large_cage_on_the_largest_grid():
    grid = grid_of(caged(" ".join(f"r1c{column}" for column in range(1, 13)), 79, "size = 16"))
    (rule,) = grid.rules.all(Total)
    found = concluded(steps_found(grid, "single-combination", propagator_for(rule, grid.rules).easier))
    assert {"r1c1!=12", "r1c1!=14"} <= found and "r1c1!=13" not in found


def test_a_pill_that_counts_itself_is_not_called_a_sum():
    pill = clue("sum", "r1c2 r1c3", 'over = "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3", of = "same"')
    texts = [step.text for step in steps_found(grid_of(puzzle(YIN_YANG, pill), "r1c2=shaded, r1c3=shaded"))]
    assert any("the number that they spell, less" in text for text in texts)
    assert not any("the sum of r1c2" in text for text in texts)
