"""An example and a near miss for each technique."""

from typing import NamedTuple

import pytest

from stepsolver.techniques import totals
from tests.totals.examples import SIGNED, YIN_YANG, arrow, cage, found, puzzle


class Example(NamedTuple):
    """The technique concludes `fact` from `known`, in words that include `says`, and does not from `almost`."""

    text: str
    known: str
    fact: str
    says: str
    almost: str
    almost_text: str = ""


QUAD = puzzle('type = "quad", cells = "r1c1 r1c2 r2c1 r2c2", digits = "12"')
COUNT = 'type = "count", cells = "r1c1", look = "e", of = "unshaded"'
SIGHT = puzzle('type = "count", cells = "r1c1", look = "e s", reach = "sight", of = "shaded"', shading=YIN_YANG)
LINE = puzzle('type = "segment-sum", cells = "r1c1 r1c2 r1c3 r1c4 r1c5"', shading=YIN_YANG)
ROW_LINE = 'type = "segment-sum", cells = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"'
WINGS = ("r4c1 r5c1 r6c1 r5c2 r5c3", "r4c9 r5c9 r6c9 r5c7 r5c8")
WINGS_KNOWN = ", ".join(
    [f"r{row}c{column}=unshaded" for row in (4, 5, 6) for column in (1, 9)]
    + [f"r{row}c{column} in {digits}" for row, digits in ((1, "1 2"), (2, "1 2"), (3, "1 2 3")) for column in (1, 9)]
    + ["r5c2=shaded, r5c3=shaded, r5c7=shaded"]
)
LONE_RUN = "r1c1=shaded, r1c2=unshaded"
THREE_RUNS = f"{LONE_RUN}, r1c3=unshaded, r1c4=shaded, r1c5=shaded"
ROW = (cage("r1c1 r1c2 r1c3 r1c4", 20), cage("r1c5 r1c6 r1c7 r1c8", 21))

EXAMPLES = {
    "total-last-cell": Example(puzzle(cage("r1c1 r1c2 r1c3", 15)), "r1c1=2, r1c2=9", "r1c3=4", "2+9 = 11", "r1c1=2"),
    "listed-digits": Example(QUAD, "r1c1=5, r1c2=6", "r2c1!=3", "only r2c1 and r2c2", "r1c1=5"),
    "count-bounds": Example(
        puzzle(COUNT, shading=YIN_YANG),
        "r1c1=1, r1c2=unshaded",
        "r1c3=shaded",
        "nothing to spare",
        "r1c1=2, r1c2=unshaded",
    ),
    "single-combination": Example(
        puzzle(cage("r1c1 r1c2 r1c3", 7)), "", "r1c1!=3", "1+2+4", "", puzzle(cage("r1c1 r1c2 r1c3", 9))
    ),
    "sight-bounds": Example(
        SIGHT, "r1c1=shaded, r1c1=4, r3c1=unshaded", "r1c3=shaded", "0 or 1 down", "r1c1=shaded, r1c1=4, r4c1=unshaded"
    ),
    "total-bounds": Example(puzzle(arrow("r1c1 r1c2 r2c4")), "r1c1 in 4 5", "r1c2!=5", "at most 5", "r1c1 in 4 6"),
    "listed-digit-points": Example(QUAD, "r2c1=5, r2c2=6", "r1c9!=1", "only r1c1 and r1c2", "r2c1=5"),
    "total-parity": Example(puzzle(cage("r1c1 r1c2", 11)), "r1c1 in 3 5 7", "r1c2!=5", "must be even", "r1c1 in 3 4 7"),
    "crowded-bounds": Example(
        puzzle(arrow("r5c5 r1c1 r1c2 r1c3")), "", "r5c5!=5", "1+2+3 = 6", "", puzzle(arrow("r5c5 r1c1 r1c2 r2c4"))
    ),
    "combinations": Example(puzzle(cage("r1c1 r1c2", 10)), "r1c1 in 1 3", "r1c2!=8", "1+9 or 3+7", "r1c1 in 1 2 3"),
    "sight-lengths": Example(
        SIGHT,
        "r1c1=shaded, r2c1=unshaded, r1c3=shaded",
        "r1c1!=shaded 2",
        "0 or 2 to 8 right",
        "r1c1=shaded, r2c1=unshaded",
    ),
    "segment-totals": Example(LINE, f"{THREE_RUNS}, r1c1=4", "r1c2!=unshaded 2", "can make 4", THREE_RUNS),
    "segment-ends": Example(LINE, f"{LONE_RUN}, r1c1=4", "r1c3=unshaded", "can make 4", LONE_RUN),
    "segment-cuttings": Example(LINE, f"{LONE_RUN}, r1c1=4", "r1c5=shaded", "can make 4", LONE_RUN),
    "required-digit": Example(
        puzzle(cage("r1c1 r1c2 r1c3", 8)), "", "r1c9!=1", "1+2+5 or 1+3+4", "", puzzle(cage("r1c1 r1c2 r1c3", 9))
    ),
    "total-relates-shades": Example(
        puzzle(cage("r5c5 r5c6", 2), shading=SIGNED),
        "",
        "r5c5 unlike r5c6",
        "alike",
        "",
        puzzle(cage("r5c5 r5c6", 3), shading=SIGNED),
    ),
    "total-with-relations": Example(
        puzzle(cage("r5c5 r5c6", 4), shading=SIGNED), "r5c5 like r5c6", "r5c5!=5", "1+3", "r5c5 unlike r5c6"
    ),
    "rule-of-45": Example(puzzle(*ROW), "", "r1c9=4", "leaves r1c9 = 4", "", puzzle(ROW[0])),
    "total-in-house": Example(
        puzzle(cage("r1c1 r1c2", 5)), "r1c9 in 1 4", "r1c1!=4", "1 or 4 must be left for r1c9", "r1c9 in 1 4 5"
    ),
    "joined-totals": Example(
        puzzle(arrow("r4c4 r3c3 r3c2 r3c1"), arrow("r1c5 r1c3 r1c2")),
        "r1c5 in 6 7",
        "r4c4!=7",
        "1+2+3+4+5 = 15",
        "r1c5 in 6 8",
    ),
    "clashing-totals": Example(
        puzzle(cage("r1c1 r1c2", 5), cage("r1c4 r1c5", 6)),
        "",
        "r1c1!=4",
        "must leave room",
        "",
        puzzle(cage("r1c1 r1c2", 5), cage("r1c4 r1c5", 7)),
    ),
    "starved-total": Example(
        puzzle('type = "sum", cells = "r1c1 r2c4", value = 3'),
        "r1c1 in 1 2, r2c4 in 1 2",
        "r1c5!=1",
        "no 1 in r1c1 or r2c4",
        "r1c1 in 1 2, r2c4 in 1 2",
        puzzle('type = "sum", cells = "r1c1 r2c4", value = "3-4"'),
    ),
    "house-parity": Example(
        puzzle(cage("r1c1 r1c2 r1c3 r1c4", 2), cage("r1c5 r1c6 r1c7 r1c8", 4), shading=SIGNED),
        "",
        "r1c9!=2",
        "r1c9 is odd",
        "",
        puzzle(cage("r1c1 r1c2 r1c3 r1c4", 2), cage("r1c5 r1c6 r1c7 r1c8", 5), shading=SIGNED),
    ),
    "set-totals": Example(
        puzzle(cage("r1c4 r1c5 r1c6 r1c7 r1c8 r1c9", 30), cage("r2c1 r2c2 r2c3 r3c1 r3c2", 22)),
        "",
        "r3c3=8",
        "Box 1 has the same total as row 1",
        "",
        puzzle(cage("r1c4 r1c5 r1c6 r1c7 r1c8 r1c9", 30)),
    ),
    "equal-shares": Example(puzzle(ROW_LINE, shading=YIN_YANG), LONE_RUN, "r1c1=9", "divides 45", LONE_RUN, LINE),
    "border-arc": Example(
        puzzle(cage("r4c9 r5c9 r6c9", 6), shading=SIGNED),
        "r1c5=shaded, r9c5=shaded",
        "r5c1=shaded",
        "r1c5 the other way round",
        "r1c5=unshaded, r9c5=unshaded",
    ),
    "houses-at-limit": Example(
        puzzle(*(cage(cells, 0) for cells in WINGS), shading=SIGNED),
        f"{WINGS_KNOWN}, r5c8=shaded",
        "r5c2!=shaded 3",
        "Columns 1 and 9 total 90",
        WINGS_KNOWN,
    ),
    "border-changes": Example(
        puzzle(cage("r1c4 r1c5 r1c6", 0), cage("r9c4 r9c5 r9c6", 0), shading=SIGNED),
        "",
        "r1c6 like r5c9",
        "at most twice",
        "",
        puzzle(cage("r1c4 r1c5 r1c6", 0), cage("r9c4 r9c5 r9c6", 6), shading=SIGNED),
    ),
}


def test_every_technique_has_an_example():
    assert set(EXAMPLES) == {technique.name for technique in totals.TECHNIQUES}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    example = EXAMPLES[name]
    facts, sentences = found(totals, name, example.text, example.known)
    assert example.fact in facts
    assert example.says in sentences


@pytest.mark.parametrize("name", EXAMPLES)
def test_near_miss(name):
    example = EXAMPLES[name]
    assert example.fact not in found(totals, name, example.almost_text or example.text, example.almost)[0]


def test_a_count_keeps_a_line_from_being_one_run():
    line, count = (f'type = "{kind}", cells = "r1c1 r1c2 r1c3"' for kind in ("segment-sum", "count"))
    mixed, free = (puzzle(line, f'{count}, of = "shaded", value = "{n}"', shading=YIN_YANG) for n in ("1-2", "1-3"))
    facts, sentences = found(totals, "segment-cuttings", mixed, "r1c1=1, r1c2=2")
    assert "r1c3=3" in facts
    assert "puts both shades" in sentences
    assert "r1c3=3" not in found(totals, "segment-cuttings", free, "r1c1=1, r1c2=2")[0]


def test_two_counts_along_one_row_differ_by_the_cell_between():
    text = puzzle(COUNT, COUNT.replace("r1c1", "r1c2"), shading=YIN_YANG)
    facts, sentences = found(totals, "joined-totals", text, "")
    assert "r1c2=unshaded" in facts
    assert "share seven cells" in sentences


def test_the_unshaded_digits_of_a_house_are_the_rest():
    text = puzzle('type = "sum", side = "left", index = 1, of = "shaded", value = 42', shading=YIN_YANG)
    assert "r1c1!=unshaded 4" in found(totals, None, text, "")[0]


def test_a_large_cage_on_the_largest_grid():
    cells = " ".join(f"r1c{column}" for column in range(1, 13))
    facts, _ = found(totals, "single-combination", puzzle(cage(cells, 79), top="size = 16"), "")
    assert {"r1c1!=12", "r1c1!=14"} <= facts
    assert "r1c1!=13" not in facts


def test_two_sums_that_face_each_other_count_one_shade():
    sums = (
        f'type = "sum", cells = "{cell}", look = "{way}", of = "opposite"'
        for cell, way in (("r1c1", "e"), ("r1c8", "w"))
    )
    facts, sentences = found(totals, "joined-totals", puzzle(*sums, shading=YIN_YANG), "r1c1=shaded")
    assert {"r1c8=shaded", "r1c9=unshaded"} <= facts
    assert "at least 21" in sentences
