from random import Random

import pytest

from tests.techniques.harness import NEGATIVE, SIGNED, YIN_YANG, Example, Family, built, clue, puzzle
from tests.techniques.small_clues import enumerated

THREE, FIVE = "r1c1 r1c2 r1c3", "r1c1 r1c2 r1c3 r1c4 r1c5"
LINE = puzzle(YIN_YANG, clue("segment-sum", FIVE))
ROW = puzzle(f"size = 6\n{YIN_YANG}", clue("segment-sum", f"{FIVE} r1c6"))
MIXED = puzzle(YIN_YANG, clue("segment-sum", THREE), clue("count", THREE, 'of = "shaded", value = "1-2"'))
WHISPERS = puzzle(
    YIN_YANG,
    clue("count", THREE, 'each = "segment", value = "2-3"'),
    clue("whisper", THREE, 'each = "pair", when = "unshaded"'),
)
LONE_RUN = "r1c1=shaded, r1c2=unshaded"
THREE_RUNS = f"{LONE_RUN}, r1c3=unshaded, r1c4=shaded, r1c5=shaded"


class TestSegments(Family):
    examples = {
        "segment-cases": Example(
            puzzle(YIN_YANG, clue("renban", THREE, 'each = "segment"')),
            "r1c1=shaded, r1c1=1, r1c2=4",
            "r1c2=unshaded",
            "r1c1=shaded, r1c1=1, r1c2=3",
        ),
        "segment-cases: no lone cell": Example(WHISPERS, "", "r1c2!=unshaded 5", "", WHISPERS.replace("2-3", "1-2")),
        "segment-cases: longer runs make more": Example(
            puzzle(YIN_YANG, clue("sum", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", 'each = "segment", value = 10')),
            "r1c1=shaded, r1c2=shaded, r1c1=4, r1c2=6",
            "r1c3=unshaded",
            "r1c1=shaded, r1c2=shaded, r1c1=4, r1c2=5",
        ),
        "segment-totals": Example(LINE, f"{LONE_RUN}, r1c1=4", "total(0)=4", LONE_RUN),
        "segment-totals: digits": Example(LINE, f"{THREE_RUNS}, total(0)=4", "r1c2!=2", f"{THREE_RUNS}, total(0)=5"),
        "segment-totals: a run goes on": Example(
            LINE, f"{LONE_RUN}, r1c2=1, total(0)=5", "r1c3=unshaded", f"{LONE_RUN}, total(0)=5"
        ),
        "segment-cuttings": Example(LINE, f"{LONE_RUN}, r1c1=4", "r1c5=shaded", LONE_RUN),
        "segment-cuttings: both shades": Example(
            MIXED, "r1c1=1, r1c2=2", "r1c3=3", "r1c1=1, r1c2=2", MIXED.replace("1-2", "1-3")
        ),
        "equal-shares": Example(ROW, "", "total(0)!=10", "", ROW.replace(YIN_YANG, NEGATIVE)),
    }


@pytest.mark.parametrize("top", [YIN_YANG, SIGNED.replace("0-8", "0-3")], ids=["plain", "signed"])
@pytest.mark.parametrize(
    "cells",
    ["r1c1 r1c2 r1c3 r1c4", "r1c1 r1c2 r2c3 r3c3 r4c2", "r2c2 r2c3 r3c3 r3c2 r2c2", "r1c2 r2c3 r3c3 r3c2 r2c1 r1c2"],
)
@pytest.mark.parametrize("more", ["", "count", "cage"])
def test_equal_segments_lose_no_solution(top, cells, more):
    others = {
        "count": [clue("count", " ".join(cells.split()[:3]), 'of = "shaded", value = "1-2"')],
        "cage": [clue("cage", cells, 'each = "segment"')],
    }
    own = built(puzzle(f"size = 4\n{top}", clue("segment-sum", cells), *others.get(more, [])))
    assert enumerated(own, Random(cells), 12)[0]
