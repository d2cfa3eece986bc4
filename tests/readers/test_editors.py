"""Each editor's constraints, as the clues of a puzzle file."""

import json
import tomllib

import pytest

from stepsolver.model.board import NO_REGION
from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.readers import load
from stepsolver.readers.editors.shortened import expand
from tests.readers.making import GIVENS, PUZZLE, SOLUTION, clues_of, compress, fpuzzles, link, sudokumaker, sudokupad

LINE = ["R1C1", "R1C2", "R2C3"]
PAIR = ["R1C1", "R1C2"]
ON_LINE = 'cells = "r1c1 r1c2 r2c3"'
ON_PAIR = 'cells = "r1c1 r1c2"'
BAN = 'each = "pair", negate = true'
BOTH = 'skip = "white-dot black-dot"'


def read(document):
    return load(link(document))


def assert_reads(document, *expected):
    """Each expected clue is its type, then its other fields as in a puzzle file."""
    entries = [
        f'{{ type = "{kind}"{fields and ", "}{fields} }}' for kind, _, fields in (e.partition(" ") for e in expected)
    ]
    puzzle = read(document)
    assert clues_of(puzzle) == tomllib.loads(f"clues = [{', '.join(entries)}]")["clues"]
    assert puzzle.unread == ()


FPUZZLES = [
    ({"diagonal+": True, "diagonal-": False}, ['diagonal direction = "up"']),
    ({"antiknight": True, "disjointgroups": True}, ["anti-knight", "disjoint-groups"]),
    ({"killercage": [{"cells": PAIR, "value": "7"}, {"cells": LINE}]}, [f"cage {ON_PAIR}, sum = 7", f"cage {ON_LINE}"]),
    ({"slowthermometer": [{"lines": [LINE]}]}, [f"thermo {ON_LINE}, slow = true"]),
    ({"whispers": [{"lines": [LINE], "value": "4"}]}, [f"whisper {ON_LINE}, gap = 4"]),
    ({"dutchwhispers": [{"lines": [LINE]}]}, [f"whisper {ON_LINE}, gap = 4"]),
    ({"size": 6, "whispers": [{"lines": [LINE]}]}, [f"whisper {ON_LINE}, gap = 3"]),
    ({"renban": [{"lines": [[*LINE, "R1C1"], ["R5C5"]]}]}, [f"renban {ON_LINE}"]),
    (
        {"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3", "R2C4"], ["R1C1", "R2C1", "R3C1"]]}]},
        ['arrow cells = "r1c1 r1c2 r2c3 r2c4", pill = 2', 'arrow cells = "r1c1 r1c2 r2c1 r3c1", pill = 2'],
    ),
    ({"difference": [{"cells": PAIR, "value": "3"}]}, [f"white-dot {ON_PAIR}, difference = 3"]),
    ({"nonconsecutive": True}, ["non-consecutive"]),
    (
        {"ratio": [{"cells": PAIR}], "nonconsecutive": True, "negative": ["ratio"]},
        [f"black-dot {ON_PAIR}", f"white-dot {BAN}, {BOTH}", f'black-dot {BAN}, skip = "black-dot white-dot"'],
    ),
    (
        {"xv": [{"cells": PAIR, "value": "V"}], "negative": ["xv"]},
        [f"pair-sum {ON_PAIR}, sum = 5", f"pair-sum sum = 5, {BAN}", f"pair-sum sum = 10, {BAN}"],
    ),
    ({"maximum": [{"cell": "R1C2"}, {"cell": "R1C1"}]}, [f"maximum {ON_PAIR}"]),
    (
        {"quadruple": [{"cells": [*PAIR, "R2C1", "R2C2"], "values": [1, 6]}]},
        ['quad cells = "r1c1 r1c2 r2c1 r2c2", digits = "16"'],
    ),
    ({"clone": [{"cells": PAIR, "cloneCells": ["R5C5", "R5C6"]}]}, [f'clone {ON_PAIR}, copy = "r5c5 r5c6"']),
    (
        {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "9"}]},
        ['little-killer cells = "r1c2 r2c1", sum = 9'],
    ),
    (
        {"sandwichsum": [{"cell": "R4C10", "value": "0"}, {"cell": "R0C1"}]},
        ['sandwich side = "right", index = 4, value = 0'],
    ),
    ({"columnindexer": [{"cells": PAIR}]}, [f'indexer {ON_PAIR}, kind = "column"']),
    ({"foglight": ["R1C1"], "cage": [{"cells": PAIR, "value": "FOW"}, {"value": "msgcorrect: Well done"}]}, []),
    ({"renban": [{"lines": [LINE]}], "line": [{"lines": [LINE[::-1]]}]}, [f"renban {ON_LINE}"]),
    (
        {
            "xsum": [{"cell": "R0C4", "value": "10"}],
            "text": [{"cells": ["R0C4"], "value": "10", "fromConstraint": "X"}],
        },
        ['x-sum side = "top", index = 4, value = 10'],
    ),
]


@pytest.mark.parametrize(("keys", "expected"), FPUZZLES)
def test_fpuzzles_constraints(keys, expected):
    assert_reads(fpuzzles(**keys), *expected)


SUDOKUMAKER = [
    ([{"type": 11}, {"type": 13, "disabled": True}, {"type": 4000, "cells": [0]}], ['diagonal direction = "up"']),
    ([{"type": 103, "cells": [0, 1]}], [f"minimum {ON_PAIR}"]),
    (
        [{"type": 202, "clues": [{"edge": 1, "value": 5}, {"edge": 9, "value": 10}]}],
        [f"pair-sum {ON_PAIR}, sum = 5", 'pair-sum cells = "r1c1 r2c1", sum = 10'],
    ),
    (
        [{"type": 200, "negative": [1]}, {"type": 201, "overrideNegativeDifferences": True}],
        [f"white-dot {BAN}, {BOTH}"],
    ),
    ([{"type": 200, "negative": [1]}, {"type": 201, "overrideNegativeDifferences": False}], [f"white-dot {BAN}"]),
    ([{"type": 301, "cages": [{"cells": [1, 0], "value": 0}]}], [f"cage {ON_PAIR}"]),
    ([{"type": 302, "groups": [[0, 40]]}], ['clone cells = "r1c1", copy = "r5c5"']),
    ([{"type": 303, "clues": [{"corner": 11, "digits": [2]}]}], ['quad cells = "r1c1 r1c2 r2c1 r2c2", digits = "2"']),
    ([{"type": 401, "lines": [[0, 1, 11]], "minDifference": 4}], [f"whisper {ON_LINE}, gap = 4"]),
    ([{"type": 406, "lines": [[0, 1, 11]], "groups": [14, 112, 896]}], [f"entropic {ON_LINE}"]),
    ([{"type": 406, "lines": [[0, 1, 11]], "groups": [146, 292, 584]}], [f"modular {ON_LINE}"]),
    ([{"type": 406, "lines": [[0, 1, 11]], "groups": [682, 340]}], [f"parity {ON_LINE}"]),
    ([{"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 11]]}]}], [f"arrow {ON_LINE}"]),
    (
        [{"type": 500, "clues": [{"outerCell": 33, "diagonal": 1, "value": 9}]}],
        ['little-killer cells = "r2c1 r1c2", sum = 9'],
    ),
    ([{"type": 503, "clues": [{"outerCell": 112, "value": 3}]}], ['skyscraper side = "bottom", index = 2, value = 3']),
]


@pytest.mark.parametrize(("constraints", "expected"), SUDOKUMAKER)
def test_sudokumaker_constraints(constraints, expected):
    assert_reads(sudokumaker(*constraints), *expected)


TWO = [[0, 0], [0, 1]]
SUDOKUPAD = [
    ({"cages": [{"cells": TWO, "value": 7}, {"value": "title: Two"}]}, [f"cage {ON_PAIR}, sum = 7"]),
    ({"cages": [{"cells": TWO, "value": "7", "unique": False}]}, [f"sum {ON_PAIR}, value = 7"]),
    ({"cages": [{"cells": [[0, 0], [4, 4]], "hidden": True, "unique": True}]}, ['extra-region cells = "r1c1 r5c5"']),
    ({"cages": [{"cells": [[0, column] for column in range(9)], "hidden": True, "unique": True}]}, []),
    ({"metadata": {"antiknight": True, "antiking": False}}, ["anti-knight"]),
    ({"global": ["antiking"]}, ["anti-king"]),
]


@pytest.mark.parametrize(("keys", "expected"), SUDOKUPAD)
def test_sudokupad_constraints(keys, expected):
    assert_reads(sudokupad(**keys), *expected)


UNREAD = [
    (fpuzzles(prime=[{"cell": "R1C1"}], empty=[]), ('the key "prime"', "prime clue")),
    (fpuzzles(line=[{"lines": [LINE], "outlineC": "#FF0000", "fromConstraint": "Ropes"}]), ("red line",)),
    (fpuzzles(cage=[{"cells": PAIR, "value": "7"}]), ("drawn cage",)),
    (fpuzzles(negative=["sandwich"]), ('the negative constraint "sandwich"',)),
    (fpuzzles(**{"odd\x1b[2J": True}), ('the key "odd [2J"',)),
    (sudokupad(cages=[{"cells": TWO, "value": "4x2"}]), ("cage",)),
    (sudokupad(cages=[{"cells": [[0, 0]], "value": "4"}]), ("number",)),
    (sudokupad(lines=[{"wayPoints": [[r, 0.5], [r, 2.5]], "color": "red"} for r in (0.5, 1.5)]), ("red line (x2)",)),
    (sudokumaker({"type": 1000, "definition": {"name": "Ropes"}}), ('the custom constraint "Ropes"',)),
    (sudokumaker({"type": 406, "lines": [[0, 1]], "groups": [6, 1016]}), ("the constraint of type 406", "black line")),
]


@pytest.mark.parametrize(("document", "unread"), UNREAD)
def test_what_is_not_understood_is_named_and_adds_no_clue(document, unread):
    puzzle = read(document)
    assert (puzzle.unread, puzzle.clues) == (unread, ())


def test_the_order_of_keys_does_not_matter():
    keys = {"antiking": True, "renban": [{"lines": [LINE]}]}
    assert clues_of(read(fpuzzles(**keys))) == clues_of(read(fpuzzles(**dict(reversed(keys.items())))))


def test_unmarked_digits_are_the_solution_and_no_clue():
    document = fpuzzles(SOLUTION)
    for cell, char in enumerate(PUZZLE):
        document["grid"][cell // 9][cell % 9]["given"] = char != "."
    puzzle = read(document)
    assert (puzzle.givens, puzzle.stored_digits) == (GIVENS, tuple(map(int, SOLUTION)))


def test_unmarked_digits_are_the_givens_of_a_link_with_nothing_else():
    document = json.loads(json.dumps(fpuzzles(PUZZLE)).replace(', "given": true', ""))
    assert read(document).givens == GIVENS
    assert read(document | {"antiking": True}).givens == ()


def test_a_stored_solution_may_have_gaps():
    assert read(fpuzzles(solution=[0, ".", "A", *SOLUTION[3:]])).stored_digits == (None,) * 3 + tuple(
        map(int, SOLUTION[3:])
    )


def test_given_pencil_marks_restrict_and_notes_do_not():
    document = fpuzzles()
    document["grid"][0][:3] = [{"givenPencilMarks": [3, 1]}, {"givenPencilMarks": [1, 3]}, {"centerPencilMarks": [5]}]
    assert_reads(document, f'candidates {ON_PAIR}, digits = "13"')


def test_sudokumaker_given_pencil_marks_are_a_mask():
    document = sudokumaker()
    document["puzzle"]["cells"][:3] = [*[{"given": True, "candidates": 0b1010}] * 2, {"candidates": 0b100}]
    assert_reads(document, f'candidates {ON_PAIR}, digits = "13"')


def test_fpuzzles_metadata_is_honoured():
    document = fpuzzles(metadata={"antiknight": True, "rules": "Anti-king."}, cage=[{"value": "title: Shore"}])
    assert_reads(document, "anti-knight", "anti-king")
    assert read(document).title == "Shore"


def test_a_dot_exempts_its_pair_from_sudokupads_non_consecutive_flag():
    dot = {"center": [0.5, 1], "width": 0.3, "height": 0.3, "rounded": True, "borderColor": "#000"}
    assert_reads(sudokupad(**{"global": ["nonconsecutive"]}), "non-consecutive")
    document = sudokupad(overlays=[dot], **{"global": ["nonconsecutive"]})
    assert_reads(document, f"white-dot {ON_PAIR}", 'white-dot each = "pair", negate = true')


def test_only_changed_cells_carry_a_region():
    document = fpuzzles(size=4)
    document["grid"][1][1], document["grid"][2][0] = {"region": 2}, {"region": 0}
    assert read(document).board.regions == (0, 0, 1, 1, 0, 2, 1, 1, 0, 2, 3, 3, 2, 2, 3, 3)


def test_cells_in_no_region_make_a_latin_square():
    document = {"size": 4, "grid": [[{"region": None}] * 4] * 4}
    assert set(read(document).board.regions) == {NO_REGION}


def test_a_given_zero_moves_the_digits_down():
    puzzle = read(sudokupad("08"))
    assert (puzzle.board.low, puzzle.givens) == (0, ((0, 0), (1, 8)))


def test_a_padded_grid_is_cut_down_to_its_regions():
    inner = sudokupad(PUZZLE)
    rim = [{}] * 11
    padded = {
        "cells": [[{}, {"value": 3}, *rim[2:]], *([{}, *row, {}] for row in inner["cells"]), rim],
        "regions": [[[row + 1, column + 1] for row, column in region] for region in inner["regions"]],
        "metadata": {"solution": "." * 11 + "".join(f".{SOLUTION[at : at + 9]}." for at in range(0, 81, 9)) + "." * 11},
    }
    puzzle = read(padded)
    assert (puzzle.givens, puzzle.unread) == (GIVENS, ("outside number",)), "the stored solution refuses a sandwich"
    assert puzzle.stored_digits == tuple(map(int, SOLUTION))


def test_shortened_json():
    short = r"""{t:'It\'s "a:t",[,]',ce:[[,,],[{v:5},,{v:'x'}],[]],o:[{ct:[0.5,1],r:t,c1:#0,c2:00FF00,w:0.5}]}"""
    assert json.loads(expand(short)) == {
        "title": 'It\'s "a:t",[,]',
        "cells": [[{}, {}, {}], [{"value": "5"}, {}, {"value": "x"}], []],
        "overlays": [
            {"center": [0.5, 1], "rounded": True, "borderColor": "#000000", "backgroundColor": "00FF00", "width": 0.5}
        ],
    }


def test_a_shortened_link_whose_solution_became_a_number():
    rows = (
        "[" + ",".join(f"{{v:{c}}}" if c != "." else "" for c in PUZZLE[at : at + 9]) + "]" for at in range(0, 81, 9)
    )
    short = f"{{ce:[{','.join(rows)}],metadata:{{t:'Shore',solution:{SOLUTION}}}}}"
    puzzle = load("https://sudokupad.app/ctc" + compress(short))
    assert (puzzle.title, puzzle.givens, puzzle.stored_digits) == ("Shore", GIVENS, tuple(map(int, SOLUTION)))


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (fpuzzles(size=3), "3 rows and 3 columns"),
        (fpuzzles(size=17), "from 4x4 to 16x16"),
        (fpuzzles(thermometer=[{"lines": [["R0C1", "R1C1"]]}]), "R0C1, which lies outside the grid"),
        (fpuzzles(renban=[{"lines": [[f"R{r}C{c}" for r in (1, 2) for c in range(1, 10)]]}]), "renban.*convert"),
        ({"cells": [[{}] * 9] * 6}, "6 rows and 9 columns"),
        (sudokupad(metadata={"norowcol": True}), "may repeat in its rows"),
        (sudokumaker(type="custom"), "custom grid"),
        (sudokumaker({"type": 2003, "areas": [{"width": 3, "height": 9}]}, type="custom"), "only a part of the grid"),
        (sudokumaker(maxDigit=12), "digits 1 to 12"),
        (sudokumaker(minDigit=10**8, maxDigit=10**8 + 8), "9 digits from 0 to 99"),
    ],
)
def test_grids_that_cannot_be_expressed_are_unsupported(document, words):
    with pytest.raises(UnsupportedError, match=words):
        read(document)


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (fpuzzles(killercage=[{"cells": ["R1C1", "x"]}]), r"killercage\[0\].cells\[1\] is 'x', but should be a cell"),
        (fpuzzles(renban="yes"), "renban is 'yes', but should be a list"),
        (fpuzzles() | {"size": 6}, "should be 6 rows of 6 cells"),
        (sudokupad(lines=[{"wayPoints": [[1e300, 0]]}]), "should be a number near the grid"),
        (sudokumaker({"type": 100, "cells": [81]}), "should be cells of the grid"),
        (fpuzzles(ratio=[{"cells": PAIR}] * 2001), "more than 2,000 clues"),
    ],
)
def test_malformed_data_is_invalid_and_its_place_is_named(document, words):
    with pytest.raises(PuzzleError, match=words) as caught:
        load(json.dumps(document))
    assert caught.value.status == "invalid"
