from functools import cache
from itertools import product
from random import Random

import pytest

from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, box_regions
from stepsolver.model.facts import Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.model.shading import Shading
from stepsolver.techniques.ladder import ladder
from tests.support import steps_found
from tests.techniques.harness import NURIKABE, SIGNED, YIN_YANG, Example, Family, clue, puzzle, without

SMALL, SEA = f"size = 6\n{YIN_YANG}", f"size = 6\n{NURIKABE}"
WHISPERS = puzzle(SMALL, clue("whisper", more='each = "pair", when = "shaded", gap = 3'))
ODD_WHISPERS = puzzle(YIN_YANG, clue("whisper", more='each = "pair", when = "shaded", gap = 5'))

ALIKE_TOP = ", ".join(f"r1c1 like r1c{column}" for column in range(2, 10)) + ", r1c1 like r2c1"
RIM_LINE = "r1c6 r1c5 r1c4 r1c3 r1c2 r1c1 r2c1 r3c1 r4c1 r5c1 r6c1"
RENBANS = puzzle(SMALL, clue("renban", RIM_LINE, 'each = "segment", when = "shaded"'))
THREES = without("unshaded 3", RIM_LINE)


def drawn(picture):
    """The grid's top left part, in rows parted by spaces: # is shaded, o unshaded and . undecided."""
    cells = ((r, c, mark) for r, row in enumerate(picture.split(), 1) for c, mark in enumerate(row, 1) if mark != ".")
    return ", ".join(f"r{r}c{c}={'shaded' if mark == '#' else 'unshaded'}" for r, c, mark in cells)


def pictured(text, picture, fact, almost, almost_puzzle=""):
    return Example(text, drawn(picture), fact, drawn(almost), almost_puzzle)


def runs(lengths):
    return puzzle(SMALL, clue("count", "r3c3 r3c4 r4c5 r5c5", f'each = "segment", value = "{lengths}"'))


def cages(*sums):
    cells = ("r9c4 r9c5 r9c6", "r1c4 r1c5 r1c6")
    return puzzle(SIGNED, *(clue("cage", own, f"sum = {total}") for own, total in zip(cells, sums, strict=False)))


def alike_sums(*sums):
    more = (f'when = "shaded unshaded", value = {total}' for total in sums)
    return puzzle(SMALL, *map(clue, ("sum", "sum"), ("r1c2 r1c3", "r1c4 r1c5"), more))


class TestShading(Family):
    examples = {
        "window-peak: alike cells": Example(
            puzzle(NURIKABE, clue("shade-fortress")), "r5c6 like r6c6", "r5c5!=shaded 9", "r5c6 unlike r6c6"
        ),
        "two-by-two": pictured(SEA, "## #.", "r2c2=unshaded", "oo o."),
        "only-exit": pictured(SEA, "#o .o ... ...#", "r3c1=shaded", "#o .o"),
        "checkerboard": pictured(SMALL, ". ..#o ..o.", "r3c4=unshaded", ". ..#o ..o.", SEA),
        "pocket": pictured(SEA, ".o o. ..#", "r1c1=unshaded", ".o o."),
        "three-corners": pictured(SMALL, ". . .#.# .#.o", "r4c3=unshaded", ". . .#.o .#.o"),
        "rim": pictured(SMALL, "#...#. . . o", "r1c3=shaded", "#...#. . . .o"),
        "cut-cell": pictured(SEA, "#.o ... oo. ...#", "r2c3=shaded", "#.o ... .o. ...#"),
        "diagonal-wall": pictured(SEA, "#..o ..o. ...# o", "r3c2=shaded", "#..o ..o. . o"),
        "diagonal-wall: a ring": pictured(
            SMALL, ".....# .ooo .o.o .o.. .ooo", "r4c4=shaded", ".....# .ooo .o.. .o.. .ooo"
        ),
        "frame-parity": pictured(SMALL, ".o##.o", "r1c5=unshaded", "..##.o"),
        "related-shade": Example(YIN_YANG, "r1c1 unlike r5c5, r1c1=shaded", "r5c5=unshaded", "r1c1 unlike r5c5"),
        "block-relations": Example(SMALL, "r3c3 like r3c4, r4c3 like r4c4", "r3c3 unlike r4c3", "r3c3 like r3c4"),
        "rim-relations": Example(SMALL, "r1c1 unlike r1c3, r1c1 like r1c5", "r1c1 like r6c6", "r1c1 like r1c5"),
        "frame-relations": Example(SMALL, "r1c2 unlike r1c3", "r1c1 like r1c2", "r1c2 unlike r1c4"),
        "related-cut": Example(
            SEA, drawn("#.o . . ...#") + ", r2c1 like r2c2", "r2c1=shaded", drawn("#.o . . ...#") + ", r2c1 like r2c3"
        ),
        "related-route": Example(
            SMALL,
            "r3c3 unlike r2c3, r2c3 like r3c2, r2c3 like r4c3",
            "r2c3 unlike r3c4",
            "r3c3 unlike r2c3, r2c3 like r3c2, r2c3 like r5c3",
        ),
        "carried-by-shade": Example(WHISPERS, "r1c1=shaded, r1c1=2", "r5c5!=shaded 6", "r1c1=shaded, r1c1 in 2 5"),
        "carried-by-shade: no neighbour": Example(ODD_WHISPERS, "r1c1=shaded", "r5c5!=shaded 5", "r1c1=unshaded"),
        "line-end": Example(runs("2-4"), "", "r3c3 like r3c4", "", runs("1-3")),
        "rim-copies": Example(RENBANS, f"{THREES}, r1c1!=3", "r6c6=shaded", f"{THREES}, r1c1!=4"),
        "rim-what-if": Example(
            SMALL,
            "r1c3 like r2c3, r3c1 like r3c2, r6c5 unlike r6c6",
            "r1c3 unlike r6c1",
            "r1c3 like r2c3, r3c2 like r3c3, r6c5 unlike r6c6",
        ),
        "relation-what-if": Example(
            SIGNED + "\n" + 'clues = [{ type = "even", cells = "r5c5", when = "shaded" }]',
            f"{ALIKE_TOP}, r2c4 like r2c5",
            "r1c4 unlike r2c4",
            f"{ALIKE_TOP}, r2c4 like r3c4",
        ),
        "border-arc": Example(cages(6), "r5c1=shaded, r5c9=shaded", "r1c5=shaded", "r5c1=unshaded, r5c9=unshaded"),
        "border-changes": Example(cages(0, 0), "", "r1c6 like r5c9", "", cages(6, 0)),
        "border-changes: two clues": Example(
            alike_sums(3, 4), "r6c1 unlike r6c2", "r1c1 like r1c2", "r6c1 unlike r6c2", alike_sums(3, 7)
        ),
    }


SUBSETS = ((), (True,), (False,), (True, False))
PLAIN = Board(4, box_regions(4))


@cache
def having(kind, shaded):
    """The shadings of a 4x4 grid with a property, found with no technique's help, as sets of shaded cells."""
    if not shaded:
        return {PLAIN.everywhere ^ cells for cells in having(kind, True)}
    if kind == "no_2x2":
        windows = [bitset(window) for window in PLAIN.windows]
        return {cells for cells in range(1 << 16) if all(window & ~cells for window in windows)}
    found, beside = [1 << cell for cell in PLAIN.cells], [bitset(cells) for cells in PLAIN.neighbours]
    seen = {0, *found}
    for cells in found:
        grown = {cells | 1 << cell for cell in PLAIN.cells if beside[cell] & cells} - seen
        seen |= grown
        found += grown
    return seen


@pytest.mark.parametrize(("connected", "no_2x2"), list(product(SUBSETS, SUBSETS)), ids=str)
def test_steps_hold_in_every_shading_whatever_the_properties(connected, no_2x2):
    rules, chance = Rules(Board(4, PLAIN.regions, shading=Shading(connected, no_2x2))), Random(1)
    properties = [having("connected", s) for s in connected] + [having("no_2x2", s) for s in no_2x2]
    legal = sorted(set(range(1 << 16)).intersection(*properties))
    dark = [int("".join(str(cells >> cell & 1) for cells in legal), 2) for cell in PLAIN.cells]
    own = [
        p
        for p in ladder(rules)
        if ".shading." in getattr(getattr(p, "find", p), "func", getattr(p, "find", p)).__module__
    ]

    def fitting(facts):
        alive = (1 << len(legal)) - 1
        for fact in facts:
            differ = dark[fact.cell] ^ (dark[fact.other] if isinstance(fact, Related) else 0)
            alive &= differ if fact[-2] else ~differ
        return alive

    met = set()
    for _ in range(60):
        grid, shaded = Grid.empty(rules), chance.choice(legal) ^ (chance.random() < 0.2) << chance.randrange(16)
        cells, known = chance.sample(PLAIN.cells, 16), chance.choice((0, 0, 2, 4, 6, 9, 12, 14))
        for cell in cells[:known]:
            grid.apply(Shade(cell, bool(shaded >> cell & 1)))
        for cell, other in zip(cells[known:], cells[known + 1 :], strict=False):
            if chance.random() < 0.4:
                grid.apply(Related(cell, other, bool((shaded >> cell ^ shaded >> other) & 1)))
        for step in (step.deduction for step in steps_found(grid, propagators=own)):
            met.add(step.technique.name)
            assert all(map(grid.knows, step.premises)), step
            assert not fitting(step.premises) & ~(fitting(step.conclusions) if step.conclusions else 0), step
    assert ("two-by-two" in met, "pocket" in met, "rim" in met) == (bool(no_2x2), bool(connected), len(connected) == 2)
