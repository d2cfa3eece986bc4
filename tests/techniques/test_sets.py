from stepsolver.model.clock import Clock
from stepsolver.techniques.ladder import declared, ladder
from tests.support import puzzle_of, steps_found
from tests.techniques.harness import NEGATIVE, Example, Family, Prover, clue, position, puzzle, without


def cage(cells, total):
    return clue("cage", cells, f"sum = {total}")


def block(rows, columns):
    return " ".join(f"r{row}c{column}" for row in rows for column in columns)


JIGSAW = 'size = 6\nregions = """\nAAABBB\nAAABBD\nCCCBDD\nCCCDDD\nEEEFFF\nEEEFFF\n"""'
ANY_CLUE = puzzle("", cage("r5c5 r5c6", 10))
CORNERS, TOP_RIGHT = block("1289", "1289"), block("12", "3456789")
LEFT, RIGHT = block("1", "1234"), block("1", "5678")
ARM = cage(block("1", "456789"), 30)
CROSS = (cage(block("2", "789"), 20), cage(block("456", "5"), 22), cage(block("789", "5"), 18))
HIGH_AND_LOW = puzzle("", cage(block("2", "123"), 7), *CROSS)
WINGS = puzzle(NEGATIVE, cage("r4c1 r5c1 r6c1 r5c2 r5c3", 0), cage("r4c9 r5c9 r6c9 r5c7 r5c8", 0))
WINGS_KNOWN = ", ".join(
    [f"{cell}=unshaded" for cell in block("456", "19").split()]
    + [f"r{row}c{column} in {digits}" for row, digits in ((1, "1 2"), (2, "1 2"), (3, "1 2 3")) for column in (1, 9)]
    + ["r5c2=shaded, r5c3=shaded, r5c7=shaded"]
)


def unlike_the_corner(cells):
    """These differ from r1c1, and so does all of row 5 but two cells."""
    return ", ".join(f"r1c1!={cell}" for cell in f"{cells} {block('5', '235678')}".split())


def no_one_or_two(cells):
    return f"r1c9 in 1 2, {without(1, cells)}, {without(2, cells)}"


class TestSets(Family):
    examples = {
        "rule-of-45": Example(
            puzzle("", cage(LEFT, 20), cage(RIGHT, 21)), "", "r1c9=4", "", puzzle("", cage(LEFT, 20))
        ),
        "rule-of-45: known cells": Example(
            puzzle("", cage("r1c1 r1c2", 10)), "r1c3=5, r1c4=2, r1c5=4, r1c6=3", "r1c8!=1", "r1c3=5, r1c4=2"
        ),
        "set-totals": Example(puzzle("", ARM, cage("r2c1 r2c2 r2c3 r3c1 r3c2", 22)), "", "r3c3=8", "", puzzle("", ARM)),
        "joined-totals": Example(
            puzzle("", clue("arrow", "r4c4 r3c3 r3c2 r3c1"), clue("arrow", "r1c5 r1c3 r1c2")),
            "r1c5 in 6 7",
            "r4c4!=7",
            "r1c5 in 6 8",
        ),
        "house-parity": Example(
            puzzle(NEGATIVE, cage(LEFT, 2), cage(RIGHT, 4)),
            "",
            "r1c9!=2",
            "",
            puzzle(NEGATIVE, cage(LEFT, 2), cage(RIGHT, 5)),
        ),
        "sets-at-limit": Example(HIGH_AND_LOW, "", "r2c4!=6", "", puzzle("", cage(block("2", "123"), 12), *CROSS)),
        "sets-at-limit: two lines": Example(WINGS, f"{WINGS_KNOWN}, r5c8=shaded", "r5c2!=shaded 3", WINGS_KNOWN),
        "law-of-leftovers": Example(JIGSAW, "r2c6 in 1 2", "r3c4!=3", "r2c6 in 1 2 3"),
        "phistomefel-ring": Example(ANY_CLUE, without(7, CORNERS), "r3c5!=7", without(7, CORNERS[5:])),
        "set-equivalence": Example(ANY_CLUE, without(7, TOP_RIGHT), "r9c1!=7", without(7, TOP_RIGHT[5:])),
        "equal-cells": Example(
            ANY_CLUE, no_one_or_two("r2c1 r2c2 r2c3 r3c1 r3c2"), "r1c9=r3c3", no_one_or_two("r2c1 r2c2 r2c3 r3c1")
        ),
        "equal-cells: by a clue": Example(puzzle("", clue("palindrome", "r1c4 r4c1")), "", "r1c4=r4c1", "", ANY_CLUE),
        "equal-cells: no place for a digit": Example(
            ANY_CLUE,
            f"r1c4=r4c1, {without(5, block('23', '23'))}",
            "r1c4!=5",
            f"r1c4=r4c1, {without(5, 'r2c2 r2c3 r3c2')}",
        ),
        "equal-cells: beside a pair": Example(
            ANY_CLUE,
            ", ".join(without(digit, "r1c1 r1c5 r5c5") for digit in range(3, 10)),
            "r1c1=r5c5",
            ", ".join(without(digit, "r1c1 r5c5") for digit in range(3, 10)),
        ),
        "unequal-cells": Example(
            ANY_CLUE, unlike_the_corner("r2c5 r2c6 r3c5 r3c6"), "r1c1!=r5c4", unlike_the_corner("r2c5 r2c6 r3c5")
        ),
        "known-equation": Example(ANY_CLUE, "r1c1=r5c5, r5c5=r9c9, r1c1!=4", "r9c9!=4", "r1c1=r5c5, r1c1!=4"),
        "known-equation: a digit": Example(ANY_CLUE, "r1c1=r5c5, r1c1=4", "r5c5=4", "r1c1=4"),
        "known-equation: unequal": Example(ANY_CLUE, "r1c1!=r5c5, r1c1=4", "r5c5!=4", "r1c1=4"),
        "rule-of-45: two equal cells": Example(
            puzzle("", clue("cage", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r2c8", "sum = 45")),
            "",
            "r1c9=r2c8",
            "",
            puzzle("", clue("cage", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r2c8", "sum = 40")),
        ),
    }


def balances(grid, used):
    return [p for p in ladder(grid.rules) if p.technique.name == "sets-at-limit" and p.used == used]


def balances_in_trials(text, known=""):
    grid = position(text, known)
    steps = steps_found(grid, propagators=balances(grid, "trials"))
    for step in steps[:3]:
        Prover(text).prove(grid, step)
    return " ".join(step.text for step in steps)


def test_a_thermometer_widens_the_gap_only_one_way():
    cages = [cage(block("2", "123"), 15), CROSS[0], cage(block("456789", "5"), 39)]
    rising, falling = (puzzle("", *cages, clue("thermo", cells)) for cells in ("r2c4 r1c5", "r1c5 r2c4"))
    told = "the gap on the thermometer from r2c4 (1) and three cages (39-15-20 = 4) leaves r2c6 >= r3c5 + 5"
    assert told in balances_in_trials(rising)
    assert "r2c6 >= r3c5" not in balances_in_trials(falling)


def test_a_trial_is_told_by_how_much_the_sets_fall_short():
    assert " short." in balances_in_trials(HIGH_AND_LOW, "r2c4 in 1 2 3, r2c6 in 1 2 3")


def test_every_solve_is_charged_the_same_work():
    start = position(HIGH_AND_LOW, "")
    finder, work = balances(start, "ladder")[-1], []
    for _ in range(2):
        grid = start.empty(start.rules, Clock())
        assert list(finder.infer(grid))
        work.append(grid.clock.work)
    assert work[0] == work[1] > 0


def test_a_classic_gets_none_of_them():
    assert not {p.technique.name for p in ladder(puzzle_of("").rules)} & {t.name for t in declared("sets")}
