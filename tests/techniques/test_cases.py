from math import prod
from random import Random

import pytest

from stepsolver import define_rule
from stepsolver.clues import registry
from stepsolver.model.bitset import members
from stepsolver.model.primitives import Scan
from tests.clues.samples import random_puzzles
from tests.support import steps_found
from tests.techniques.harness import NEGATIVE, YIN_YANG, Example, Family, built, clue, position, puzzle
from tests.techniques.small_clues import enumerated, own_propagators, random_masks, used_by_solutions


def line(kind, length, more="", top=""):
    return puzzle(top, clue(kind, " ".join(f"r1c{column}" for column in range(1, length + 1)), more))


def outside(kind, value, more="", top=""):
    return puzzle(top, clue(kind, "", ", ".join(filter(None, [f'side = "left", index = 1, value = {value}', more]))))


NO_ONE_SHADED = ", ".join(f"r1c1!=shaded {digit}" for digit in range(2, 10))
OWN_SHADE = puzzle(YIN_YANG, clue("count", "r1c1", 'look = "e s", reach = "next", of = "same"'))
FIRST_RUN = outside("sum", 20, 'of = "shaded", reach = "first-run"', YIN_YANG)
MIXED_BLOCK = puzzle(YIN_YANG, clue("even", "r1c1 r1c2 r2c2 r2c1", 'when = "mixed"'))
SHADED_CAGE = puzzle(YIN_YANG, clue("cage", "r1c1 r2c4 r3c7", 'when = "shaded"'))
ALL_SHADED = "r1c1=shaded, r2c4=shaded, r3c7=shaded"
BETWEEN, LOCKOUT, SANDWICH = line("between", 4), line("lockout", 3), outside("sandwich", 4)
CAGES = clue("cage", "r1c1 r1c2", "sum = 4"), clue("cage", "r1c1 r2c1", "sum = 16")
EITHER = puzzle("", f'type = "any", clues = [{{ {CAGES[0]} }}, {{ {CAGES[1]} }}]')
DENIAL = puzzle("", f'type = "not", clues = [{{ {clue("even", "r1c1")} }}, {{ {clue("odd", "r1c2")} }}]')
ODD = clue("odd", "r9c9")
NO_ISLAND = puzzle(YIN_YANG, f'type = "any", clues = [{{ {clue("island", "r1c1", "size = 3")} }}, {{ {ODD} }}]')
SHORE = "r1c1=unshaded, r1c2=shaded"
FIVES = clue("count", "r1c1 r1c9 r2c5 r4c7", 'with = "5", value = 2')
TWICE = puzzle("", f'type = "any", clues = [{{ {FIVES} }}, {{ {ODD} }}]')
ALIKE = puzzle("", clue("count", "r1c1", 'over = "r1c1 r2c4 r3c7", with = "same"'))
STARS = outside("sum", '"0-5"', 'between = "shaded"', YIN_YANG)
FIRST_ODD = outside("sum", 3, 'with = "odd", first = 1')
UNKNOWNS = puzzle(
    'unknowns = { range = { A = "1-30", B = "1-30" }, distinct = ["A B"] }', clue("cage", "r1c1 r1c2", 'sum = "A"')
)


def runs(items, shade="shaded"):
    return outside("runs", items, f'of = "{shade}"', YIN_YANG)


@pytest.fixture(autouse=True, scope="module")
def own_rules():
    before = dict(registry.DEFINED)

    @define_rule("multiple", "the digits multiply to {value}", unordered=True)
    def multiplies(cells, *, value=24):
        return prod(cell.digit for cell in cells) == value

    @define_rule("echo", "the last digit is one more than the first")
    def echo(cells):
        return cells[-1].digit == cells[0].digit + 1

    yield
    registry.DEFINED.clear()
    registry.DEFINED.update(before)


class TestCases(Family):
    examples = {
        "restriction": Example(line("even", 1), "", "r1c1!=1 3 5 7 9", "", line("odd", 1)),
        "last-shade": Example(YIN_YANG, f"{NO_ONE_SHADED}, r1c1!=shaded 1", "r1c1=unshaded", NO_ONE_SHADED),
        "conditional-clue": Example(
            line("renban", 3, 'when = "shaded"', YIN_YANG),
            "r1c1=shaded, r1c2=shaded, r1c1=1, r1c3=4",
            "r1c3=unshaded",
            "r1c1=shaded, r1c2=shaded, r1c1=1, r1c3=3",
        ),
        "conditional-clue: a block is mixed": Example(
            MIXED_BLOCK, "", "r1c1!=1", "", MIXED_BLOCK.replace("r2c1", "r2c3")
        ),
        "conditional-clue: no repeats": Example(
            SHADED_CAGE, f"{ALL_SHADED}, r1c1=4", "r2c4!=4", f"{ALL_SHADED}, r1c1 in 4 5"
        ),
        "clue-in-either-shade": Example(OWN_SHADE, "r1c1=2, r1c2=shaded", "r1c1=shaded", "r1c1=1, r1c2=shaded"),
        "sandwich-ends": Example(SANDWICH, "r1c1=1", "r1c3=9", "r1c3=1"),
        "sandwich-ends: many places": Example(outside("sandwich", 27), "", "r1c5!=1 9", "", outside("sandwich", 20)),
        "sandwich-ends: places that do not fit": Example(SANDWICH, "r1c3=1", "case(0)<=2", "r1c4=1"),
        "sandwich-ends: places that fail": Example(SANDWICH, "r1c2 in 5 6", "case(0)!=0", "r1c2 in 4 6"),
        "sandwich-ends: places that are known": Example(SANDWICH, "case(0)=0", "r1c2=4", "case(0)<=1"),
        "clue-extent": Example(FIRST_RUN, "r1c1=shaded", "r1c3=shaded", "r1c1=shaded", FIRST_RUN.replace("20", "17")),
        "clue-extent: an X-sum": Example(outside("x-sum", 8), "r1c2 in 5 6", "case(0)=0", "r1c2 in 4 6"),
        "line-pattern": Example(line("entropic", 4), "r1c1 in 1 2", "r1c4 in 1 2 3", "r1c1 in 1 4"),
        "line-pattern: the orders": Example(line("entropic", 4), "r1c1 in 1 2", "case(0)<=1", "r1c1 in 1 4"),
        "clue-fillings: between": Example(BETWEEN, "r1c1=3, r1c4 in 7 8", "r1c2!=1 2 8 9", "r1c1=3, r1c4 in 7 9"),
        "clue-fillings: an end": Example(BETWEEN, "r1c2=4, r1c3=6", "r1c1!=5", "r1c2=4, r1c3 in 3 6"),
        "clue-fillings: crowded": Example(BETWEEN, "r1c1=1, r1c4!=2", "r1c4!=3", "r1c1 in 1 6, r1c4!=2"),
        "clue-fillings: lockout": Example(LOCKOUT, "r1c1 in 2 3, r1c3 in 7 8", "r1c2!=3", "r1c1 in 2 4, r1c3 in 7 8"),
        "clue-fillings: locked out": Example(LOCKOUT, "r1c2=4, r1c3=9", "r1c1=5", "r1c2=1, r1c3=9"),
        "clue-fillings: staircase": Example(outside("skyscraper", 4), "", "r1c1!=7", "", outside("skyscraper", 3)),
        "clue-fillings: shaded buildings": Example(
            outside("skyscraper", 4, 'of = "shaded"', YIN_YANG),
            "",
            "r1c1!=shaded 7",
            "",
            outside("skyscraper", 3, 'of = "shaded"', YIN_YANG),
        ),
        "clue-fillings: too many seen": Example(outside("skyscraper", 2), "r1c9=9", "r1c1=8", "r1c8=9"),
        "clue-fillings: few ways": Example(line("multiple", 2, "value = 12"), "", "r1c1!=8", "", line("multiple", 2)),
        "clue-fillings: few sets": Example(line("multiple", 3), "", "r1c1!=9", "", line("multiple", 3, "value = 18")),
        "clue-fillings: no partner": Example(line("echo", 4), "r1c4 in 2 3 4 5 6", "r1c1!=6", "r1c4 in 2 3 4 5 7"),
        "clue-fillings: a product": Example(
            line("product", 2, "value = 12"), "", "r1c1!=1", "", line("product", 2, "value = 6")
        ),
        "clue-fillings: dropped cells": Example(line("thermo", 5, 'with = "odd"'), "r1c2=5", "r1c4!=3", "r1c2=6"),
        "either-or": Example(EITHER, "r1c1=9", "case(0)=1", "r1c1=3"),
        "either-or: what the parts share": Example(EITHER, "", "r1c1!=5", "", EITHER.replace("16", "14")),
        "either-or: a denial": Example(DENIAL, "case(0)=0", "r1c1!=2", "case(0)<=1"),
        "either-or: an island": Example(NO_ISLAND, f"{SHORE}, r2c1=shaded", "case(0)!=0", SHORE),
        "either-or: how often a digit is there": Example(TWICE, "r1c1=5, r2c5!=5, r4c7!=5", "case(0)!=0", "r1c1=5"),
        "clue-by-digit": Example(ALIKE, "", "r1c1!=4", "", ALIKE.replace('r3c7"', 'r3c7 r4c2"')),
        "cells-that-count": Example(STARS, "r1c1=shaded, r1c2=9", "r1c2=shaded", "r1c1=shaded, r1c2=4"),
        "cells-that-count: the first": Example(FIRST_ODD, "r1c2=5", "r1c1=3", "r1c2=6"),
        "run-arrangements": Example(runs("[20, 18]"), "", "r1c3=shaded", "", runs("[12, 18]")),
        "run-arrangements: digits": Example(runs("[44]"), "", "r1c5!=shaded 1", "", runs("[45]")),
        "run-arrangements: what fits": Example(runs('[3, "*"]'), "r1c1=7", "case(0)!=0", "r1c1=3"),
        "cases-relate-shades": Example(runs("[44]", "either"), "", "r1c4 like r1c5", "", runs("[20]", "either")),
        "cases-relate-shades: from a relation": Example(
            runs("[44]", "either"), "r1c1 like r1c2", "case(0)!=1", "r1c3 like r1c2"
        ),
        "unknown-value": Example(UNKNOWNS, "r1c1 in 1 2", "unknown(A)<=11", "r1c1 in 1 3"),
        "unknown-value: whatever the digits": Example(
            UNKNOWNS, "", "unknown(A)<=17", "", UNKNOWNS.replace("r1c2", "r1c2 r1c3")
        ),
        "unknown-value: gaps": Example(UNKNOWNS, "r1c1=2, r1c2 in 1 3 5 7", "unknown(A)!=4", "r1c1=3, r1c2 in 1 5 7"),
        "unknown-value: the cells": Example(UNKNOWNS, "unknown(A)>=15, unknown(A)<=17", "r1c1!=5", "unknown(A)>=14"),
        "unknown-value: a product": Example(
            UNKNOWNS.replace('"cage"', '"product"').replace("sum", "value"), "unknown(A)=10", "r1c1!=3", "unknown(A)=12"
        ),
        "unknowns-differ": Example(UNKNOWNS, "unknown(A)=7", "unknown(B)!=7", "unknown(A)>=7"),
    }


def test_the_ladder_refutes_a_case_before_it_draws_on_that():
    grid = position(outside("x-sum", 8), "r1c2 in 5 6")
    found = {
        used: " ".join(step.text for step in steps_found(grid, "clue-extent", own_propagators(grid.rules, used)))
        for used in ("ladder", "trials")
    }
    assert "r1c1 is 2;" in found["trials"]
    assert "r1c1 is 2;" not in found["ladder"]


def test_a_broken_list_of_runs_is_refuted_a_few_arguments_at_a_time():
    grid = position(
        runs("[3]"), ", ".join(f"r1c{column}!=shaded {digit}" for column in range(1, 10) for digit in (2, 3))
    )
    steps = steps_found(grid, "run-arrangements", own_propagators(grid.rules, "ladder"))
    assert len(steps) > 3
    assert max(step.text.count("Suppose") for step in steps) <= 3


PLAIN = ((None, None),) * 6
CONDITIONAL = tuple((None, when) for when in ("shaded", "unshaded", "mixed", "shaded unshaded"))
SEGMENTED = tuple(("segment", when) for when in (None, None, "shaded"))
RANDOM_CLUES = {
    "conditions": dict.fromkeys(("renban", "cage", "arrow", "between"), CONDITIONAL),
    "selections": dict.fromkeys(("count", "sum"), PLAIN * 3),
    "plain": dict.fromkeys(("sandwich", "x-sum", "entropic", "modular", "between", "lockout", "skyscraper"), PLAIN),
    "segments": dict.fromkeys(("renban", "cage", "thermo", "between"), SEGMENTED),
}


@pytest.mark.parametrize("kind", RANDOM_CLUES)
def test_random_clues_lose_no_solution(kind):
    chance, clues = Random(kind), RANDOM_CLUES[kind].items()
    counts = [enumerated(own, chance, 8) for name, modifiers in clues for _, own in random_puzzles(name, modifiers)]
    assert min(map(sum, zip(*counts, strict=True))) >= 2


@pytest.mark.parametrize(
    "text",
    [
        clue("between", "r1c1 r1c2 r2c2 r2c3 r3c4"),
        clue("lockout", "r1c1 r1c2 r2c3 r3c4", "gap = 3"),
        clue("skyscraper", "", 'side = "left", index = 1, value = 3'),
        clue("skyscraper", "", 'side = "left", index = 1, value = 3, with = "12356"'),
    ],
    ids=["between", "lockout", "skyscraper", "some buildings"],
)
@pytest.mark.parametrize("top", ["", NEGATIVE], ids=["plain", "signed"])
def test_a_clues_own_remarks_are_true(text, top):
    chance, own, made = Random(0), built(puzzle(f"size = 6\n{top}", text)), 0
    (scan,) = own.rules.all(Scan)
    for _ in range(25):
        masks = random_masks(chance, own.rules, scan.cells)
        used = used_by_solutions(own, scan.cells, masks)
        doubted = tuple((cell, 1 << chance.choice(members(masks[cell]))) for cell in scan.cells)
        for remark, removals in scan.remarks(masks, doubted):
            made += 1
            assert not any(mask & used[cell] for cell, mask in removals or used.items()), remark
    assert made >= 8
