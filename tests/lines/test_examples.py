"""An example and a near miss for each technique."""

from typing import NamedTuple

import pytest

from stepsolver.techniques import lines
from tests.support import grid_of, steps_found

PLAIN = ""
YIN_YANG = 'shading = { kind = "yin-yang" }'
NURIKABE = 'shading = { kind = "nurikabe" }'
NEGATIVE = 'shading = { kind = "yin-yang", shaded_value = "negative" }'
SIGNED = f'digits = "0-8"\n{NEGATIVE}'


def clue(kind, cells, more=""):
    return f'type = "{kind}", cells = "{cells}"{more and ", "}{more}'


def puzzle(top, *clues):
    return f"{top}\nclues = [{', '.join(f'{{ {one} }}' for one in clues)}]"


def one(kind, cells, top=PLAIN, more=""):
    return puzzle(top, clue(kind, cells, more))


def row(length):
    return " ".join(f"r1c{column}" for column in range(1, length + 1))


def without(digit, cells):
    return ", ".join(f"{cell}!={digit}" for cell in cells.split())


class Example(NamedTuple):
    """The technique concludes `fact` from `known`, and does not from `almost`, in `almost_text` if that is given."""

    text: str
    known: str
    fact: str
    almost: str
    almost_text: str = ""


BENT = "r1c2 r1c3 r2c4"
SNAKE = "r1c1 r2c2 r3c3 r4c4 r5c5"
FORTRESS_RULE = 'type = "shade-fortress"'
FORTRESS = puzzle(NURIKABE, FORTRESS_RULE)
WHISPER = one("whisper", "r1c1 r1c2 r1c3 r1c4")
WHITE, BLACK = one("white-dot", "r1c1 r1c2"), one("black-dot", "r1c1 r1c2")
SAME = 'shade = "same"'
TWO_DOTS = puzzle(PLAIN, clue("white-dot", "r1c1 r1c2"), clue("white-dot", "r1c2 r1c3"))
ALIKE_DOTS = (clue("white-dot", "r1c1 r1c2", SAME), clue("black-dot", "r1c2 r1c3", SAME))
SHADED_DOT = one("white-dot", "r1c1 r1c2", YIN_YANG, 'when = "shaded"')
CROSSED = "r1c1 r2c1 r2c2 r1c2"
STACKED = clue("renban", "r1c1 r1c2 r1c3 r2c4 r2c5"), clue("renban", "r2c1 r2c2 r2c3 r1c4 r1c5")
SHADED_WHISPERS = 'type = "whisper", each = "pair", when = "shaded"'
ROW_PAST_TWO = "r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"

EXAMPLES = {
    "line-repeat": Example(one("renban", BENT, SIGNED), "r1c2=1, r1c2=shaded", "r2c4!=shaded 1", "r1c2=1"),
    "nabner-exclusion": Example(one("nabner", BENT), "r1c2 in 4 5", "r2c4!=5", "r1c2 in 3 5"),
    "renban-range": Example(one("renban", BENT), "r1c2=2", "r2c4!=5", "r1c2=3"),
    "full-nabner": Example(one("nabner", row(5)), "", "r1c1!=2", "", one("nabner", row(4))),
    "line-place": Example(one("renban", row(5)), without(5, row(4)), "r1c5=5", without(5, row(3))),
    "line-pointing": Example(one("renban", row(5)), "", "r1c9!=5", "", one("renban", row(4))),
    "long-renban": Example(one("renban", row(8), SIGNED), "", "r1c9!=4", "", one("renban", row(4), SIGNED)),
    "crossing-zero": Example(
        one("renban", row(3), SIGNED),
        without(0, row(2)),
        "r1c1 like r1c2",
        without(0, "r1c1 r2c4"),
        one("renban", "r1c1 r1c2 r2c4", SIGNED),
    ),
    "line-claiming": Example(
        one("renban", row(2)), without(5, ROW_PAST_TWO), "r1c1!=3", without(5, ROW_PAST_TWO.removeprefix("r1c3"))
    ),
    "nabner-packing": Example(one("nabner", row(4)), "r1c1=2, r1c2=5", "r1c3!=8", "r1c1=2, r1c2=4"),
    "line-subset": Example(one("renban", SNAKE), "r1c1 in 4 5, r4c4 in 4 5", "r2c2!=4", "r1c1 in 4 5, r4c4 in 4 5 6"),
    "line-pigeonhole": Example(
        one("nabner", "r1c1 r1c2 r1c3 r1c4 r2c5 r3c6 r4c7 r4c8 r4c9", SIGNED),
        without(8, "r2c5 r3c6"),
        "r1c9!=8",
        without(8, "r2c5"),
    ),
    "line-block": Example(
        one("renban", CROSSED, SIGNED), "", "r1c1!=4", "", one("renban", "r1c1 r2c1 r2c2 r1c3", SIGNED)
    ),
    "line-cover": Example(
        puzzle(PLAIN, *STACKED), "", "r1c9!=5", "", puzzle(PLAIN, STACKED[0], STACKED[1].replace("r2c1", "r3c1"))
    ),
    "repeat-opposite": Example(
        one("renban", BENT, SIGNED), "r1c2=1, r2c4=1", "r1c2 unlike r2c4", "r1c2=1, r2c4 in 1 2"
    ),
    "nabner-opposite": Example(one("nabner", BENT, SIGNED), "r1c2=3, r2c4=4", "r1c2 unlike r2c4", "r1c2=3, r2c4=5"),
    "too-far-apart": Example(one("renban", SNAKE, SIGNED), "r1c1=3, r4c4=2", "r1c1 like r4c4", "r1c1=3, r4c4=1"),
    "line-shades": Example(
        one("renban", BENT, SIGNED),
        "r1c2=1, r1c3=2",
        "r1c2 like r1c3",
        "r1c2=1, r1c3 in 0 2",
    ),
    "related-digits": Example(
        one("nabner", BENT, SIGNED), "r1c2=3, r1c2 like r2c4", "r2c4!=4", "r1c2=3, r1c2 unlike r2c4"
    ),
    "linked-shade": Example(
        puzzle(NURIKABE, ALIKE_DOTS[0]), "r1c1=shaded", "r1c2=shaded", "r1c1=shaded", one("white-dot", row(2), NURIKABE)
    ),
    "shade-cluster": Example(
        puzzle(NURIKABE, *ALIKE_DOTS),
        "",
        "r1c1 like r1c3",
        "",
        puzzle(NURIKABE, ALIKE_DOTS[0], clue("black-dot", "r1c2 r1c3")),
    ),
    "pair-shades": Example(
        one("whisper", row(2), NEGATIVE), "r1c1=2, r1c2 in 3 6", "r1c1 unlike r1c2", "r1c1=2, r1c2 in 3 7"
    ),
    "known-partner": Example(WHITE, "r1c1=4", "r1c2!=6", "r1c1=5"),
    "no-partner": Example(WHISPER, "", "r1c1!=5", "", one("whisper", row(4), more="gap = 4")),
    "partners": Example(BLACK, "r1c1 in 1 3", "r1c2!=4", "r1c1 in 1 2 3"),
    "condition-fails": Example(
        SHADED_DOT, "r1c1=2, r1c1=shaded, r1c2=7", "r1c2=unshaded", "r1c1=2, r1c1=shaded, r1c2=3"
    ),
    "equal-partners": Example(one("palindrome", BENT), "r1c2!=4", "r2c4!=4", "r1c3!=4"),
    "thermometer": Example(one("thermo", row(4)), "", "r1c4!=3", "", one("thermo", "r1c2 r1c3 r1c4")),
    "whisper-polarity": Example(
        WHISPER, f"r1c1 in 1 2, {without(5, row(4))}", "r1c4!=4", f"r1c1 in 1 2 6, {without(5, row(4))}"
    ),
    "alternating-parity": Example(
        one("white-dot", row(4), more='each = "pair"'), "r1c1 in 1 3 5 7 9", "r1c4!=3", "r1c1 in 1 2 3 5 7 9"
    ),
    "shore": Example(
        FORTRESS,
        "r5c5=shaded, r5c5 in 6 7, r5c6=unshaded",
        "r5c6!=unshaded 5",
        "r5c5=shaded, r5c5 in 4 7, r5c6=unshaded",
    ),
    "shore-extremes": Example(FORTRESS, "r5c5=shaded, r5c5=9", "r5c6=shaded", "r5c5=unshaded, r5c5=9"),
    "shore-order": Example(
        FORTRESS, "r5c5=unshaded, r5c5=4, r5c6 in 5 6", "r5c6=unshaded", "r5c5=unshaded, r5c5=4, r5c6 in 3 6"
    ),
    "comparison-chain": Example(
        puzzle(NURIKABE, FORTRESS_RULE, clue("thermo", row(2))), "r1c1=unshaded", "r1c2=unshaded", "r1c1=shaded"
    ),
    "shore-count": Example(
        FORTRESS, "r5c5=unshaded, r5c4=shaded, r5c6=shaded", "r5c5!=unshaded 2", "r5c5=unshaded, r5c4=shaded"
    ),
    "water-nine": Example(FORTRESS, "r6c6=shaded", "r5c5!=shaded 9", "r6c6=unshaded"),
    "window-peak": Example(
        FORTRESS, "r1c1=2, r1c2=5, r2c1=3, r2c2=7", "r2c2=unshaded", "r1c1=6, r1c2=5, r2c1=3, r2c2=7"
    ),
    "crowded-partners": Example(one("whisper", row(3)), "", "r1c2!=4", "", one("whisper", "r1c1 r1c2 r2c4")),
    "link-pointing": Example(BLACK, "r1c1 in 2 4 8, r1c2 in 2 4 8", "r1c9!=4", "r1c1 in 1 2 4 8, r1c2 in 2 4 8"),
    "signed-thermometer": Example(
        one("thermo", row(3), NEGATIVE), "r1c2 in 1 5, r1c3 in 1 2", "r1c1!=shaded 2", "r1c2 in 1 5, r1c3 in 1 2 3"
    ),
    "dot-run": Example(TWO_DOTS, "r1c1 in 3 4", "r1c3!=4", "r1c1 in 2 3 4"),
    "denied-digit": Example(WHITE, without(5, ROW_PAST_TWO), "r1c1!=2", without(5, ROW_PAST_TWO.removeprefix("r1c3"))),
    "linked-places": Example(
        puzzle(PLAIN, clue("black-dot", "r1c1 r2c1"), clue("black-dot", "r1c2 r2c2")),
        without(3, ROW_PAST_TWO),
        "r2c9!=6",
        without(3, ROW_PAST_TWO.removeprefix("r1c3")),
    ),
    "chequered-shade": Example(
        puzzle(YIN_YANG, SHADED_WHISPERS), "r1c1=shaded, r1c1=2", "r9c9!=shaded 7", "r1c1=shaded, r1c1 in 2 7"
    ),
    "equal-sight": Example(
        one("palindrome", "r2c1 r3c4"), without(5, "r1c7 r1c8 r1c9"), "r2c1!=5", without(5, "r1c8 r1c9")
    ),
}


def steps_concluding(fact, text, known, technique=None):
    grid = grid_of(text, known)
    return [step for step in steps_found(grid, technique, list(lines.rungs(grid.rules))) if fact in step.conclusions]


def test_every_technique_has_an_example():
    assert set(EXAMPLES) == {technique.name for technique in lines.TECHNIQUES}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, snapshot):
    example = EXAMPLES[name]
    steps = steps_concluding(example.fact, example.text, example.known, name)
    assert steps
    assert steps[0].text == snapshot


@pytest.mark.parametrize("name", EXAMPLES)
def test_near_miss(name):
    """No technique of the family draws the conclusion."""
    example = EXAMPLES[name]
    assert not steps_concluding(example.fact, example.almost_text or example.text, example.almost)
