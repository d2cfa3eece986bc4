"""An example and a near miss for each technique."""

import pytest

from stepsolver.techniques import shading
from tests.shading.examples import Example, puzzle

YIN_YANG, NURIKABE = puzzle("yin-yang"), puzzle("nurikabe")
WHISPERS = puzzle("yin-yang", 'type = "whisper", each = "pair", when = "shaded", gap = 5', size=9)
AS_NURIKABE = ("yin-yang", "nurikabe")
WIDE_LINKS = "r3c2 like r3c4, r3c2 like r4c2, r4c2 unlike r4c4"
RIM_LINE = " ".join([*(f"r1c{i}" for i in range(6, 0, -1)), *(f"r{i}c1" for i in range(2, 7))])
RENBAN_RUNS = puzzle("yin-yang", f'type = "renban", cells = "{RIM_LINE}", each = "segment", when = "shaded"')
SHADED_THREES = ", ".join(f"{cell}!=unshaded 3" for cell in RIM_LINE.split())
LONG_RUNS = puzzle("yin-yang", 'type = "count", cells = "r3c3 r3c4 r4c5 r5c5", each = "segment", value = "2-4"')
ALIKE_ROW = ", ".join(f"r1c1 like r1c{column}" for column in range(2, 10))


def alike_sum(cells, value):
    return f'type = "sum", cells = "{cells}", when = "shaded unshaded", value = {value}'


def dots(*pairs, size=6):
    """The shaded-only clue tells the shades apart."""
    stated = (f'type = "white-dot", cells = "{pair}", shade = "same"' for pair in pairs)
    return puzzle("yin-yang", *stated, 'type = "even", cells = "r4c4", when = "shaded"', size=size)


CLASHING_SUMS = puzzle("yin-yang", alike_sum("r1c2 r1c3", 3), alike_sum("r1c4 r1c5", 4))

EXAMPLES = {
    "two-by-two": Example(NURIKABE, "## #.", "", "r2c2=unshaded", ("## #.", "oo o.")),
    "only-exit": Example(NURIKABE, "#o .o ... ...#", "", "r3c1=shaded", ("...#", "....")),
    "checkerboard": Example(YIN_YANG, ". ..#o ..o.", "", "r3c4=unshaded", AS_NURIKABE),
    "pocket": Example(NURIKABE, ".o o. ..#", "", "r1c1=unshaded", ("..#", "...")),
    "three-corners": Example(YIN_YANG, ". . .#.# .#.o", "", "r4c3=unshaded", (".#.#", ".#.o")),
    "rim": Example(YIN_YANG, "#...#. . . o", "", "r1c3=shaded", (". o", ". .o")),
    "cut-cell": Example(NURIKABE, "#.o ... oo. ...#", "", "r2c3=shaded", ("oo.", ".o.")),
    "diagonal-wall": Example(YIN_YANG, "#..o ..o. ...# o", "", "r3c2=shaded", ("..o.", "....")),
    "no-loops": Example(YIN_YANG, ". .ooo .o.o .o.. .ooo", "r1c6=shaded", "r4c4=shaded", (".o.o", ".o..")),
    "checkerboard-separates": Example(
        NURIKABE, "##oooo #o#..o #o#..o #o#..o #o.ooo ###", "", "r5c3=shaded", ("#o.ooo", "#o..oo")
    ),
    "one-landing": Example(NURIKABE, "#..o ..o. ...# o", "", "r3c2=shaded", ("...#", "....")),
    "frame-parity": Example(YIN_YANG, ".o##.o", "", "r1c5=unshaded", (".o##", "..##")),
    "related-shade": Example(
        NURIKABE, "#", "r1c1 unlike r3c3, r3c3 unlike r5c5", "r5c5=shaded", ("r3c3 unlike", "r3c4 unlike")
    ),
    "block-relations": Example(YIN_YANG, "", "r3c3 like r3c4, r4c3 like r4c4", "r3c3 unlike r4c3", AS_NURIKABE),
    "rim-relations": Example(
        YIN_YANG, "", "r1c1 unlike r1c3, r1c1 like r1c5", "r1c1 like r6c6", ("r1c1 unlike", "r1c1 like")
    ),
    "related-cut": Example(NURIKABE, "#.o ... ... ...#", "r2c1 like r2c2", "r2c1=shaded", ("like r2c2", "like r2c3")),
    "wide-block-relations": Example(YIN_YANG, "", WIDE_LINKS, "r3c2 unlike r4c3", ("unlike", "like")),
    "related-route": Example(
        YIN_YANG, "", "r3c3 unlike r2c3, r2c3 like r3c2, r2c3 like r4c3", "r2c3 unlike r3c4", ("like r4c3", "like r5c3")
    ),
    "carried-by-shade": Example(WHISPERS, "#", "r1c1=2", "r5c5!=shaded 8", ("gap = 5", "gap = 4")),
    "frame-relations": Example(YIN_YANG, "", "r1c2 unlike r1c3", "r1c5 like r1c6", ("r1c3", "r1c4")),
    "line-end": Example(LONG_RUNS, "", "", "r3c3 like r3c4", ("2-4", "1-3")),
    "rim-clashes": Example(CLASHING_SUMS, "", "r6c1 unlike r6c2", "r1c1 like r1c2", ("value = 4", "value = 7")),
    "rim-copies": Example(RENBAN_RUNS, "", f"{SHADED_THREES}, r1c1!=3", "r6c6=shaded", ("r1c1!=3", "r1c1!=4")),
    "rim-what-if": Example(
        dots("r1c3 r2c3", "r3c1 r3c2"), "", "r6c5 unlike r6c6", "r1c3 unlike r6c1", ("r3c1 r3c2", "r3c2 r3c3")
    ),
    "relation-what-if": Example(
        dots("r2c4 r2c5", size=9),
        "",
        f"{ALIKE_ROW}, r1c1 like r2c1",
        "r1c4 unlike r2c4",
        ("r2c4 r2c5", "r2c4 r3c4"),
    ),
}


def test_every_technique_has_an_example():
    assert set(EXAMPLES) == {technique.name for technique in shading.TECHNIQUES}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, snapshot):
    sentence = EXAMPLES[name].sentence(shading, name)
    assert sentence
    assert sentence == snapshot


@pytest.mark.parametrize("name", EXAMPLES)
def test_near_miss(name):
    assert EXAMPLES[name].is_missed(shading)
