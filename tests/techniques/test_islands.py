from itertools import pairwise, product
from random import Random

import pytest

import stepsolver
from stepsolver.model.facts import Excludes
from stepsolver.model.geometry import plane_of
from stepsolver.model.primitives import Island, Source
from stepsolver.model.quantities import IslandHeight
from stepsolver.techniques.islands.digit_sets import fit
from stepsolver.techniques.islands.visibility import WATER, View, supported
from tests.support import puzzle_of
from tests.techniques.harness import NURIKABE, Example, Family, clue, puzzle


def sea(*clues):
    return puzzle(f"size = 6\n{NURIKABE}", *clues)


def seeing(count, *clues):
    """A clue left of row 1."""
    return sea(clue("island-skyscraper", more=f'side = "left", index = 1, value = {count}'), *clues)


def drawn(picture, more=""):
    """Facts from rows parted by spaces, with `o` for land and `#` for water."""
    marks = [(r, c, mark) for r, row in enumerate(picture.split(), 1) for c, mark in enumerate(row, 1) if mark != "."]
    return ", ".join([*(f"r{r}c{c}={'shaded' if mark == '#' else 'unshaded'}" for r, c, mark in marks), more])


def island(cell, terms):
    return clue("island", cell, terms)


def every_island(terms, seeds=""):
    return clue("islands", seeds, terms)


DISTINCT = sea(every_island("distinct = true"))
TWO_SEEDS = (every_island("", "r2c2 r5c5"), island("r2c2", "size = 5"))
PAIR = drawn(". ..oo ...o", "r2c3 in 1 2")


class TestIslands(Family):
    examples = {
        "island-separation": Example(sea(every_island("", "r1c1 r1c4")), drawn("oo.o"), "r1c3=shaded", drawn("o..o")),
        "islands-never-touch": Example(
            sea(every_island("no_touch = true")), drawn(". .o# ..o"), "r3c2=unshaded", drawn(". .o. ..o")
        ),
        "islands-never-touch: seeds": Example(
            sea(every_island("no_touch = true", "r1c1 r2c4")), drawn("oo ...o"), "r1c3=shaded", drawn("o ...o")
        ),
        "island-minimum": Example(sea(every_island("min_size = 3")), drawn("oo# .#"), "r2c1=unshaded", drawn("oo. .#")),
        "island-repeats": Example(
            DISTINCT, drawn(". ..oo ...o", "r2c3=4"), "r3c4!=unshaded 4", drawn(". ..o. ...o", "r2c3=4")
        ),
        "island-subset": Example(DISTINCT, f"{PAIR}, r2c4 in 1 2", "r3c4!=unshaded 1", f"{PAIR}, r2c4 in 1 2 3"),
        "island-growth: complete": Example(sea(island("r1c1", "size = 2")), drawn("oo"), "r1c3=shaded", drawn("o")),
        "island-growth": Example(sea(island("r1c1", "size = 3")), drawn("o.oo ..o"), "r1c2=shaded", drawn("o.o")),
        "island-growth: a known size": Example(
            sea(island("r1c1", "sum = 9")), drawn("o.o", "size(r1c1)<=2"), "r1c2=shaded", drawn("o.o")
        ),
        "island-digits": Example(
            sea(island("r1c1", "size_times_sum = 10")),
            drawn("oo"),
            "r1c1!=unshaded 5",
            drawn("oo"),
            sea(island("r1c1", "size_times_sum = 12")),
        ),
        "island-digits: size": Example(
            sea(island("r1c1", "sum = 9")), drawn("o", "r1c1=1"), "size(r1c1)>=3", drawn("o", "r1c1=3")
        ),
        "island-digits: a set that does not fit": Example(
            sea(every_island("distinct = true"), island("r1c1", "sum = 9")),
            drawn("ooo# ###", "r1c2 in 4 5"),
            "r1c1!=unshaded 6",
            drawn("ooo# ###", "r1c2 in 2 5"),
        ),
        "island-shapes": Example(
            sea(island("r1c1", "size = 2")), drawn("o"), "r2c2=shaded", drawn("o"), sea(island("r1c1", "size = 3"))
        ),
        "out-of-reach": Example(
            sea(*TWO_SEEDS, island("r5c5", "size = 4")),
            drawn(". .o . . ....o"),
            "r1c6=shaded",
            drawn(". .o . . ....o"),
            sea(*TWO_SEEDS, island("r5c5", "size = 6")),
        ),
        "only-island": Example(
            sea(every_island("", "r1c1 r6c6"), island("r6c6", "size = 7")),
            drawn("o.o # . . . .....o"),
            "r1c2=unshaded",
            drawn("o.o . . . . .....o"),
        ),
        "island-runs": Example(seeing(3), drawn("#"), "r1c2=unshaded", drawn("#"), seeing(2)),
        "island-height: floor": Example(seeing(2), drawn("o o", "r2c1=4"), "height(r1c1)!=3", drawn("o .", "r2c1=4")),
        "island-height: cap": Example(
            seeing(2), drawn("o o", "height(r1c1)<=4"), "r2c1!=unshaded 5", drawn("o . o", "height(r1c1)<=5")
        ),
        "island-height: two heights": Example(
            seeing(2), drawn("o . o", "height(r1c1)<=4, r3c1=5"), "r2c1=shaded", drawn("o . o", "r3c1=5")
        ),
        "island-height: no top": Example(
            seeing(2), drawn("o# #", "r1c1 in 1 2"), "height(r1c1)<=2", drawn("o# .", "r1c1 in 1 2")
        ),
        "island-height: shore": Example(
            seeing(2, clue("shade-fortress")), drawn("o", "r2c1=5"), "height(r1c1)!=4", drawn("o", "r2c1=5"), seeing(2)
        ),
        "island-height: too low for any": Example(
            seeing(2, clue("shade-fortress")), drawn("o"), "height(r1c1)!=2", drawn("o"), seeing(2)
        ),
        "height-bounds": Example(
            seeing(2),
            drawn("o#o#", "height(r1c1)<=1, height(r1c3)=2, r1c5 in 3 4"),
            "r1c5=shaded",
            drawn("o#o#", "height(r1c3)=2, r1c5 in 3 4"),
        ),
        "height-bounds: a clue of 1": Example(
            seeing(1), drawn("o#.o", "height(r1c1)<=4"), "height(r1c4)<=4", drawn("o#.o", "height(r1c1)<=5")
        ),
        "height-bounds: the line's top digit": Example(
            seeing(1), drawn("o#.o", "r1c4=6"), "height(r1c1)!=5", drawn("o#..", "r1c4=6")
        ),
        "island-runs: met again": Example(seeing(2), drawn("o#o#.# ooo"), "r1c5=unshaded", drawn("o#o#.# o.o")),
        "staircase": Example(seeing(3), drawn("o"), "height(r1c1)<=4", drawn("o"), seeing(2)),
        "summit": Example(
            seeing(2),
            drawn("o#o### #..#", "r1c3=1, height(r1c3)>=5"),
            "r2c3=unshaded",
            drawn("o#o### #..#", "r1c3=5, height(r1c3)>=5"),
        ),
        "just-enough-runs": Example(seeing(2), drawn("o#o### o.o"), "r2c2=shaded", drawn("o#o#.. o.o")),
    }


def test_a_path_states_a_height_and_a_later_step_cites_it():
    def heights(facts):
        return [f for f in facts if isinstance(f, Excludes) and isinstance(f.quantity, IslandHeight) and f.mask > WATER]

    steps = stepsolver.solve(stepsolver.load("sample:fjord-direct-3")).steps
    uses = [
        (step, later)
        for position, step in enumerate(steps)
        for later in steps[position + 1 :]
        for fact, premise in product(heights(step.deduction.conclusions), heights(later.deduction.premises))
        if fact.quantity is premise.quantity and fact.mask & premise.mask
    ]
    assert any("is at most" in step.text and "is known to be at most" in later.text for step, later in uses)


def test_a_line_supports_just_the_options_that_enumeration_finds():
    chance = Random(1)
    for _ in range(150):
        options = tuple(chance.randint(1, 15) for _ in range(5))
        low, least = chance.randint(0, 3), chance.choice((WATER, WATER, 4, 8))
        high, found = low + chance.randint(0, 1), [0] * 5
        for line in product(*([1 << bit for bit in range(4) if own >> bit & 1] for own in options)):
            seen = sum(height > max((WATER, *line[:position])) for position, height in enumerate(line))
            level = all(WATER in pair or pair[0] == pair[1] for pair in pairwise(line))
            if level and low <= seen <= high and max(line) >= least:
                found = [before | height for before, height in zip(found, line, strict=True)]
        assert list(supported(View(options, tuple(range(5)), least), low, high)) == found


@pytest.mark.parametrize("distinct", [False, True])
def test_an_island_keeps_just_the_digits_that_enumeration_finds(distinct):
    chance, board = Random(2), puzzle_of(sea()).board
    for _ in range(150):
        masks, total = tuple(chance.randint(1, 63) for _ in range(3)), chance.randint(5, 18)
        rule = Island(Source(0, "", ""), (0,), total=(total, total + 1), height=chance.choice((None, "digit")))
        pool = chance.randint(1, 63)
        ways = [
            way
            for way in product(*map(board.digits_in, (*masks, pool)))
            if 0 <= sum(way) - total <= 1
            and (not distinct or len(set(way)) == 4)
            and (not rule.height or way[0] == max(way))
        ]
        found = fit(plane_of(board), ((0, rule),), masks, 1, pool, distinct)
        kept = [board.digits_in(ranks) for ranks in (*found.cells, found.further)] if found else []
        assert kept == [sorted(set(digits)) for digits in zip(*ways, strict=True)]
