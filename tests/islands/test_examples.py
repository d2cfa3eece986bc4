"""An example and a near miss for each technique."""

import pytest

from stepsolver.techniques import islands
from tests.shading.examples import Example, puzzle


def sea(*clues):
    return puzzle("nurikabe", *clues)


def island(cell, terms):
    return f'type = "island", cells = "{cell}", {terms}'


def every_island(terms):
    return f'type = "islands", {terms}'


def seeing(count, *clues):
    """A clue left of row 1."""
    return sea(f'type = "island-skyscraper", side = "left", index = 1, value = {count}', *clues)


DISTINCT = sea(every_island("distinct = true"))
SEEDS = every_island('cells = "r2c2 r5c5"')
TWO_ISLANDS = sea(SEEDS, island("r2c2", "size = 5"), island("r5c5", "size = 4"))

EXAMPLES = {
    "island-separation": Example(sea(every_island('cells = "r1c1 r1c3"')), "", "", "r1c2=shaded", ("r1c3", "r1c4")),
    "island-repeats": Example(DISTINCT, ". ..oo ...o", "r2c3=4", "r3c4!=unshaded 4", ("..oo", "..o.")),
    "islands-never-touch": Example(
        sea(every_island("no_touch = true")), ". .o# ..o", "", "r3c2=unshaded", (".o#", ".o.")
    ),
    "island-minimum": Example(sea(every_island("min_size = 3")), "oo# .#", "", "r2c1=unshaded", ("= 3", "= 2")),
    "island-runs": Example(seeing(3), "#", "", "r1c2=unshaded", ("value = 3", "value = 2")),
    "island-finished": Example(sea(island("r1c1", "size = 2")), "oo", "", "r1c3=shaded", ("size = 2", "size = 3")),
    "island-growth": Example(
        sea(island("r1c1", "size = 3")), "o..o ..o", "r1c3=unshaded", "r1c2=shaded", ("size = 3", "size = 6")
    ),
    "island-digits": Example(
        sea(island("r1c1", "size_times_sum = 10")), "oo", "", "r1c1!=unshaded 5", ("sum = 10", "sum = 12")
    ),
    "island-subset": Example(
        DISTINCT, ". ..oo ...o", "r2c3 in 1 2, r2c4 in 1 2", "r3c4!=unshaded 1", ("r2c4 in 1 2", "r2c4 in 1 2 3")
    ),
    "out-of-reach": Example(TWO_ISLANDS, "", "", "r1c6=shaded", ("size = 4", "size = 6")),
    "height-bounds": Example(
        seeing(2), "o#o#.. ####", "r1c1=1, r1c3=2, r1c5 in 3 4", "r1c5=shaded", ("r1c1=1", "r1c1=3")
    ),
    "tallest-blocks": Example(seeing(2), "..o ..o", "r2c3=6", "r1c1=unshaded", ("r2c3=6", "r2c3=5")),
    "one-island-seen": Example(seeing(1), "o#.o #", "r1c1=4", "r1c4!=unshaded 5", ("r1c1=4", "r1c1=6")),
    "summit": Example(seeing(2), "o#o### #..#", "r1c1=4, r1c3=1", "r2c3=unshaded", ("r1c3=1", "r1c3=5")),
    "staircase": Example(seeing(3), "o . o", "r3c1=5", "r2c1=shaded", ("r3c1=5", "r3c1=4")),
    "island-shapes": Example(sea(island("r1c1", "size = 2")), "o", "", "r2c2=shaded", ("size = 2", "size = 3")),
    "only-island": Example(
        sea(every_island('cells = "r1c1 r6c6"'), island("r6c6", "size = 7")),
        "..o #",
        "",
        "r1c2=unshaded",
        ("..o #", "..o ."),
    ),
    "just-enough-runs": Example(seeing(2), "o#o### o.o", "", "r2c2=shaded", ("o###", "o#..")),
}


def test_every_technique_has_an_example():
    assert set(EXAMPLES) == {technique.name for technique in islands.TECHNIQUES}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, snapshot):
    sentence = EXAMPLES[name].sentence(islands, name)
    assert sentence
    assert sentence == snapshot


@pytest.mark.parametrize("name", EXAMPLES)
def test_near_miss(name):
    assert EXAMPLES[name].is_missed(islands)
