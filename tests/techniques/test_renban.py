from itertools import combinations, product
from random import Random

import pytest

from stepsolver.model.bitset import members
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Run, Spaced
from stepsolver.techniques.renban import outside, pointing, values
from stepsolver.techniques.strongest import propagator_for
from tests.support import puzzle_of, steps_found
from tests.techniques.harness import (
    NEGATIVE,
    POSITIONS,
    SIGNED,
    Example,
    Family,
    Prover,
    clue,
    position,
    puzzle,
    without,
)

BENT = "r1c2 r1c3 r2c4"
SNAKE = "r1c1 r2c2 r3c3 r4c4 r5c5"
ROW_PAST_THREE = "r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"


def one(kind, cells, top=""):
    return puzzle(top, clue(kind, cells))


def row(length):
    return " ".join(f"r1c{column}" for column in range(1, length + 1))


class TestRenban(Family):
    examples = {
        "line-repeat": Example(one("renban", BENT, SIGNED), "r1c2=1, r1c2=shaded", "r2c4!=shaded 1", "r1c2=1"),
        "nabner-exclusion": Example(one("nabner", BENT), "r1c2 in 4 5", "r2c4!=5", "r1c2 in 3 5"),
        "renban-range": Example(one("renban", BENT), "r1c2=2", "r2c4!=5, lowest(0)<=2", "r1c2=3"),
        "renban-range: cited": Example(one("renban", BENT), "lowest(0)<=2", "r2c4!=5", "lowest(0)<=3"),
        "full-nabner": Example(one("nabner", row(5)), "", "r1c1!=2", "", one("nabner", row(4))),
        "line-place": Example(one("renban", row(5)), without(5, row(4)), "r1c5=5", without(5, row(3))),
        "line-pointing": Example(one("renban", row(5)), "", "r1c9!=5", "", one("renban", row(4))),
        "line-pointing: long renban": Example(
            one("renban", row(8), SIGNED), "", "r1c9!=4", "", one("renban", row(4), SIGNED)
        ),
        "crossing-zero": Example(
            one("renban", row(3), SIGNED), "", "lowest(0)!=-1", "", one("renban", "r1c1 r1c2 r2c4", SIGNED)
        ),
        "line-claiming": Example(
            one("renban", row(2)), without(5, f"r1c3 {ROW_PAST_THREE}"), "r1c1!=3", without(5, ROW_PAST_THREE)
        ),
        "nabner-packing": Example(one("nabner", row(4)), "r1c1=2, r1c2=5", "r1c3!=8", "r1c1=2, r1c2=4"),
        "line-subset": Example(
            one("renban", SNAKE), "r1c1 in 4 5, r4c4 in 4 5", "r2c2!=4", "r1c1 in 4 5, r4c4 in 4 5 6"
        ),
        "line-pigeonhole": Example(
            one("nabner", "r1c1 r1c2 r1c3 r1c4 r2c5 r3c6 r4c7 r4c8 r4c9", SIGNED),
            without(8, "r2c5 r3c6"),
            "r1c9!=8",
            without(8, "r2c5"),
        ),
        "line-block": Example(
            one("renban", "r1c1 r2c1 r2c2 r1c2", SIGNED),
            "",
            "r1c1!=4",
            "",
            one("renban", "r1c1 r2c1 r2c2 r1c3", SIGNED),
        ),
        "line-claiming: the only copy": Example(
            one("renban", "r2c3 r2c4 r3c5 r4c5", SIGNED),
            without(0, "r1c1 r1c2 r1c3 r2c1 r2c2 r3c1"),
            "r3c5!=0",
            without(0, "r1c1 r1c2 r1c3 r2c1 r3c1"),
        ),
        "line-onlooker": Example(one("renban", row(3)), "r1c9 in 2 3", "r1c1!=2", "r1c9 in 2 4"),
        "line-onlooker: a cell out of sight": Example(
            one("renban", "r1c1 r1c2 r1c3 r2c4"), "r1c9 in 3 4", "r2c4!=2", "r1c9 in 3 5"
        ),
        "repeat-opposite": Example(
            one("renban", BENT, SIGNED), "r1c2=1, r2c4=1", "r1c2 unlike r2c4", "r1c2=1, r2c4 in 1 2"
        ),
        "repeat-opposite: nabner": Example(
            one("nabner", BENT, SIGNED), "r1c2=3, r2c4=4", "r1c2 unlike r2c4", "r1c2=3, r2c4=5"
        ),
        "too-far-apart": Example(one("renban", SNAKE, SIGNED), "r1c1=3, r4c4=2", "r1c1 like r4c4", "r1c1=3, r4c4=1"),
        "too-far-apart: no two 1s": Example(
            one("renban", row(3), SIGNED),
            without(0, row(2)),
            "r1c1 like r1c2",
            without(0, "r1c1 r1c2"),
            one("renban", "r1c1 r1c2 r2c4", SIGNED),
        ),
    }


TOPS = ["size = 6", f'size = 6\ndigits = "0-5"\n{NEGATIVE}', f"size = 6\n{NEGATIVE}"]
WINDING = ["r2c2", "r2c3", "r3c3", "r3c2", "r4c3", "r4c4", "r5c5"]


def random_grid(chance, rules, density):
    (rule,) = rules.all(Run) + rules.all(Spaced)
    masks = list(rules.full)
    for cell in rule.cells:
        kept = [c for c in members(masks[cell]) if chance.random() < density] or [chance.choice(members(masks[cell]))]
        masks[cell] = sum(1 << candidate for candidate in kept)
    return rule, Grid.empty(rules).with_masks(masks)


@pytest.mark.parametrize(("top", "kind"), list(product(TOPS, ("renban", "nabner"))))
def test_a_finished_line_is_refused_if_it_breaks_its_rule(top, kind):
    chance, rules, broken = Random(1), puzzle_of(one(kind, "r1c1 r2c2 r3c3", top)).rules, 0
    for _ in range(100):
        rule, grid = random_grid(chance, rules, 0)
        held = [rule.values[grid.masks[cell].bit_length() - 1] for cell in rule.cells]
        if not all(abs(a - b) > 1 if kind == "nabner" else 0 < abs(a - b) < 3 for a, b in combinations(held, 2)):
            broken += 1
            assert [found.removals for found in propagator_for(rule, rules).inferences(grid)] == [()]
    assert broken > 10


def test_a_step_has_at_most_four_cases_and_a_cause_only_for_one():
    chance, rules, most = Random(3), puzzle_of(one("renban", " ".join(WINDING), SIGNED)).rules, 0
    for _ in range(60):
        grid = random_grid(chance, rules, chance.choice((0.2, 0.35)))[1]
        for step in steps_found(grid, propagators=list(values.propagators(rules))):
            assert not step.deduction.cause or step.text.count(". With ") < 2, step.text
            most = max(most, step.text.count(". With "))
    assert 2 <= most <= 4


@pytest.mark.parametrize(("kind", "length"), [("renban", 5), ("renban", 7), ("nabner", 5)])
def test_stated_premises_suffice_on_a_line_that_repeats_digits(kind, length):
    text, chance, names = one(kind, " ".join(WINDING[:length]), TOPS[1]), Random(2), set()
    rules, prover = position(text, "").rules, Prover(text)
    own = [*values.propagators(rules), *pointing.propagators(rules), *outside.propagators(rules)]
    for _ in range(POSITIONS * 3):
        grid = random_grid(chance, rules, chance.choice((0.3, 0.5)))[1]
        for step in {step.text: step for step in steps_found(grid, propagators=own)}.values():
            prover.prove(grid, step)
            names.add(step.deduction.technique.name)
    assert {"line-pigeonhole", "line-place", "line-pointing"} <= names
