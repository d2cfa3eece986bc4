from itertools import pairwise, product
from random import Random

import pytest

from stepsolver.engine.removals import as_conclusions, removals_of
from stepsolver.model.bitset import bitset, members
from stepsolver.model.primitives import Links
from stepsolver.techniques.strongest import propagator_for
from tests.support import grid_of, steps_found
from tests.techniques.harness import NEGATIVE, NURIKABE, SIGNED, YIN_YANG, Example, Family, clue, puzzle, without


def one(kind, cells, top="", more=""):
    return puzzle(top, clue(kind, cells, more))


def row(length):
    return " ".join(f"r1c{column}" for column in range(1, length + 1))


BENT = "r1c2 r1c3 r2c4"
PAST_TWO, PAST_THREE = "r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9", "r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"
FORTRESS = puzzle(NURIKABE, clue("shade-fortress"))
WHISPER, WHITE, BLACK = one("whisper", row(4)), one("white-dot", row(2)), one("black-dot", row(2))
ALIKE_DOTS = clue("white-dot", "r1c1 r1c2", 'shade = "same"'), clue("black-dot", "r1c2 r1c3", 'shade = "same"')
RATIOS = [clue("black-dot", f"r1c{column} r1c{column + 1}") for column in (1, 3, 5)]
SHADED_DOT = one("white-dot", row(2), YIN_YANG, 'when = "shaded"')


class TestLinks(Family):
    examples = {
        "linked-shade": Example(
            puzzle(NURIKABE, ALIKE_DOTS[0]),
            "r1c1=shaded",
            "r1c2=shaded",
            "r1c1=shaded",
            one("white-dot", row(2), NURIKABE),
        ),
        "shade-cluster": Example(
            puzzle(NURIKABE, *ALIKE_DOTS),
            "",
            "r1c1 like r1c3",
            "",
            puzzle(NURIKABE, ALIKE_DOTS[0], clue("black-dot", "r1c2 r1c3")),
        ),
        "known-partner": Example(WHITE, "r1c1=4", "r1c2!=6", "r1c1=5"),
        "no-partner": Example(WHISPER, "", "r1c1!=5", "", one("whisper", row(4), more="gap = 4")),
        "equal-partners": Example(one("palindrome", BENT), "r1c2!=4", "r2c4!=4", "r1c3!=4"),
        "thermometer": Example(one("thermo", row(4)), "", "r1c4!=3", "", one("thermo", "r1c2 r1c3 r1c4")),
        "thermometer: long": Example(
            one("thermo", row(7), NEGATIVE), "r1c1=1, r1c1=unshaded, r1c4!=4", "r1c7!=7", "r1c1=1, r1c1=unshaded"
        ),
        "partners": Example(BLACK, "r1c1 in 1 3", "r1c2!=4", "r1c1 in 1 2 3"),
        "partners: a condition fails": Example(
            SHADED_DOT, "r1c1 in 2 3, r1c1=shaded, r1c2=7", "r1c2=unshaded", "r1c1 in 2 3, r1c1=shaded, r1c2=3"
        ),
        "partners: shore": Example(
            FORTRESS,
            "r5c5=unshaded, r5c5 in 3 4, r5c6 in 5 6",
            "r5c6=unshaded",
            "r5c5=unshaded, r5c5 in 3 4, r5c6 in 2 6",
        ),
        "partners: along a line": Example(
            one("white-dot", row(3), more='each = "pair"'), "r1c1 in 1 2", "r1c3!=5", "r1c1 in 1 2 3"
        ),
        "alternating-line": Example(
            WHISPER, f"r1c1 in 1 2, {without(5, row(4))}", "r1c4!=4", f"r1c1 in 1 2 6, {without(5, row(4))}"
        ),
        "shore": Example(
            FORTRESS,
            "r5c5=shaded, r5c5 in 6 7, r5c6=unshaded",
            "r5c6!=unshaded 5",
            "r5c5=shaded, r5c5 in 4 7, r5c6=unshaded",
        ),
        "shore: the largest digit": Example(FORTRESS, "r5c5=shaded, r5c5=9", "r5c6=shaded", "r5c5=unshaded, r5c5=9"),
        "window-peak": Example(
            FORTRESS, "r1c1=2, r1c2=5, r2c1=3, r2c2=7", "r2c2=unshaded", "r1c1=6, r1c2=5, r2c1=3, r2c2=7"
        ),
        "window-peak: the largest digit": Example(FORTRESS, "r6c6=shaded", "r5c5!=shaded 9", "r6c6=unshaded"),
        "distinct-partners": Example(one("whisper", row(3)), "", "r1c2!=4", "", one("whisper", "r1c1 r1c2 r2c4")),
        "distinct-partners: shore": Example(
            FORTRESS, "r5c5=unshaded, r5c4=shaded, r5c6=shaded", "r5c5!=unshaded 2", "r5c5=unshaded, r5c4=shaded"
        ),
        "link-pointing": Example(BLACK, "r1c1 in 2 4 8, r1c2 in 2 4 8", "r1c9!=4", "r1c1 in 1 2 4 8, r1c2 in 2 4 8"),
        "link-pointing: a line": Example(
            one("black-dot", row(3), more='each = "pair"'), "r1c2 in 2 4, r1c1 in 2 4 8", "r1c9!=4", "r1c2 in 2 4"
        ),
        "dot-run": Example(
            puzzle("", clue("white-dot", "r1c1 r1c2"), clue("white-dot", "r1c2 r1c3")),
            "r1c1 in 3 4",
            "r1c3!=4",
            "r1c1 in 2 3 4",
        ),
        "dot-run: two kinds": Example(puzzle(NURIKABE, *ALIKE_DOTS), "r1c1 in 3 5", "r1c3!=6", "r1c1 in 2 3 5"),
        "linked-places": Example(
            puzzle("", clue("black-dot", "r1c1 r2c1"), clue("black-dot", "r1c2 r2c2")),
            without(3, PAST_TWO),
            "r2c9!=6",
            without(3, PAST_THREE),
        ),
        "linked-places: no place left": Example(WHITE, without(5, PAST_TWO), "r1c1!=2", without(5, PAST_THREE)),
        "linked-places: equal cells": Example(
            one("palindrome", "r2c1 r3c4"), without(5, "r1c7 r1c8 r1c9"), "r2c1!=5", without(5, "r1c8 r1c9")
        ),
        "dominoes": Example(puzzle("", *RATIOS), "", "r1c9!=3", "", puzzle("", *RATIOS[:2])),
        "dominoes: by shade": Example(
            puzzle(YIN_YANG, *(f'{dot}, when = "shaded"' for dot in RATIOS)),
            ", ".join(f"r1c{column}=shaded" for column in range(1, 7)),
            "r1c9!=3",
            ", ".join(f"r1c{column}=shaded" for column in range(1, 6)),
        ),
        "dominoes: a pair that clashes": Example(
            puzzle("", RATIOS[0], clue("white-dot", "r1c3 r1c4")),
            "r1c1 in 1 3, r1c3 in 2 4, r1c4 in 3 5",
            "r1c3!=2",
            "r1c1 in 1 3 4, r1c3 in 2 4, r1c4 in 3 5",
        ),
        "line-shades": Example(one("renban", BENT, SIGNED), "r1c2=1, r1c3=2", "r1c2 like r1c3", "r1c2=1, r1c3 in 0 2"),
        "line-shades: a pair": Example(
            one("whisper", row(2), NEGATIVE), "r1c1=2, r1c2 in 3 6", "r1c1 unlike r1c2", "r1c1=2, r1c2 in 3 7"
        ),
        "line-shades: digits": Example(
            one("nabner", BENT, SIGNED), "r1c2=3, r1c2 like r2c4", "r2c4!=4", "r1c2=3, r1c2 unlike r2c4"
        ),
    }


def test_steps_name_the_cells_that_see_each_other():
    grid = grid_of(one("thermo", row(3), more="slow = true"), "")
    assert "r1c1 sees r1c2" in steps_found(grid, "thermometer")[0].text


@pytest.mark.parametrize(
    "text",
    [one("thermo", BENT, NEGATIVE), one("whisper", BENT, SIGNED), one("parity", BENT), SHADED_DOT, FORTRESS],
    ids=["thermo", "whisper", "parity", "condition", "fortress"],
)
def test_partners_against_enumeration(text):
    """Just the candidates in no filling go, and the stated premises alone give each digit and shade concluded."""
    empty, chance, argued = grid_of(text), Random(text), 0
    rules, board, link = empty.rules, empty.board, empty.rules.all(Links)[0]
    propagator = propagator_for(link, rules)

    def supported(masks):
        fillings = [
            filling
            for filling in product(*(members(masks[cell]) for cell in link.cells))
            if all(
                link.follows[x] >> y & 1 and not (rules.house_peers[a] >> b & 1 and board.digits[x] == board.digits[y])
                for (a, x), (b, y) in pairwise(zip(link.cells, filling, strict=True))
            )
        ]
        return {cell: bitset(filling[at] for filling in fillings) for at, cell in enumerate(link.cells)}

    for _ in range(40):
        keep = [bitset(chance.sample(members(board.full), chance.randint(1, 5))) for _ in link.cells]
        grid = empty.without((cell, ~mask) for cell, mask in zip(link.cells, keep, strict=True))
        found, truth = propagator.inferences(grid), supported(grid.masks)
        if not all(truth.values()):
            assert not found[0].removals
            assert not any(supported(empty.without(found[0].reason(()).premises).masks).values())
            continue
        left = grid.without(cut for inference in found for cut in inference.removals).masks
        assert {cell: left[cell] for cell in link.cells} == truth
        for cut in (cut for inference in found for cut in inference.removals):
            premises = found[0].reason((cut,)).premises
            assert not any(grid.masks[cell] & mask for cell, mask in premises)
            ((cell, claimed),) = removals_of(board, as_conclusions(rules, grid.masks, (cut,)))
            assert not supported(empty.without(premises).masks)[cell] & claimed
            argued += 1
    assert argued > 5
