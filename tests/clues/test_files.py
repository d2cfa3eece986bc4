"""Reading whole files: what is accepted, and what is said of the rest."""

import re
import tomllib
from pathlib import Path

import pytest

import stepsolver
from stepsolver.clues.build import build_puzzle
from stepsolver.clues.check import is_solution
from stepsolver.clues.registry import BUILT_IN
from stepsolver.model.board import NO_REGION, Filling
from stepsolver.model.errors import PuzzleError, UnsupportedError
from tests.clues.meaning import satisfied
from tests.support import CORPUS, needs_corpus

MANUAL = (Path(__file__).parents[2] / "docs" / "puzzle-file.md").read_text(encoding="utf-8")
YIN_YANG = "\n[shading]\nkind = 'yin-yang'\n"
TEN_CELLS = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9 r2c9"


def read(text):
    return build_puzzle(tomllib.loads(text), "p.toml")


def clues(*entries):
    return f"clues = [{', '.join(f'{{ {entry} }}' for entry in entries)}]"


@needs_corpus
def test_every_corpus_solution_passes_the_checks_and_the_primitives():
    files = [file for folder in ("signed", "fjord", "hybrids") for file in sorted(CORPUS.glob(f"{folder}/*.toml"))]
    assert files
    for file in files:
        puzzle = read(file.read_text(encoding="utf-8"))
        solution = Filling(puzzle.stored_digits, puzzle.stored_shading)
        assert is_solution(puzzle, solution), file
        assert all(satisfied(puzzle.board, rule, solution) for rule in puzzle.rules.primitives), file
        assert is_solution(puzzle, solution.swapped()) == puzzle.symmetric, file


def test_the_manual_covers_every_type_and_its_examples_load():
    assert [name for name in BUILT_IN if f"`{name}`" not in MANUAL] == []
    puzzles = [read(text) for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.S)]
    assert stepsolver.solve(puzzles[0]).status == "solved"
    assert [puzzle.symmetric for puzzle in puzzles[-2:]] == [True, False]
    assert all(puzzle.rules.primitives for puzzle in puzzles)


@pytest.mark.parametrize(
    "givens",
    [
        "1...\n..2.\n....\n...4",
        "1000002000000004",
        "1, ., ., .\r\n., ., 2, .\r\n., ., ., .\r\n., ., ., 4\r\n",
        "+-----+-----+\n| 1 . | . . |\n| . . | 2 . |\n+-----+-----+\n| . . | . . |\n| . . | . 4 |\n+-----+-----+",
        "1.│..\n..│2.\n──┼──\n..│..\n..│.4",
    ],
)
def test_givens_as_people_write_them(givens):
    assert build_puzzle({"size": 4, "givens": givens}, "p").givens == ((0, 1), (6, 2), (15, 4))


def test_zero_is_a_digit_when_the_range_has_it_and_large_digits_are_spaced():
    assert read('size = 4\ndigits = "0-3"\ngivens = "0..............."').givens == ((0, 0),)
    assert build_puzzle({"size": 12, "givens": ["12 1" + " ." * 10] + ["." * 12] * 11}, "p").givens == ((0, 12), (1, 1))


@pytest.mark.parametrize(
    "entry",
    [
        'Type = "White Dot", Cells = "R1C1, R1C2"',
        'type = "WHITE_DOT", cells = ["r1c1", "r1c2"]',
        'type = "white-dot", cells = "R1C1R1C2", difference = "1"',
    ],
)
def test_clues_as_people_write_them(entry):
    assert read(clues(entry)).clues == read(clues('type = "white-dot", cells = "r1c1 r1c2"')).clues


def test_regions():
    assert set(read('size = 4\nregions = "none"').board.regions) == {NO_REGION}
    assert read('size = 4\nregions = "zzyy zzyy bbaa bbaa"').board == read("size = 4").board
    assert read('size = 4\nregions = "AAA. A... .... ...."').board.houses[8].cells == (0, 1, 2, 4)


def test_equal_givens_in_a_row_are_readable():
    assert read('size = 4\ngivens = "11.............."').givens == ((0, 1), (1, 1))


def test_stated_shades_come_from_the_table_and_from_clues():
    entries = ('type = "island", cells = "r1c3", size = 2', 'type = "odd", cells = "r1c2", shade = "shaded"')
    assert read(clues(*entries) + YIN_YANG + 'unshaded = "r1c1"').shades == ((0, False), (1, True), (2, False))


def test_clues_that_would_share_a_name_are_told_apart():
    puzzle = read(
        clues(
            'type = "arrow", cells = "r1c1 r1c2 r1c3"',
            'type = "arrow", cells = "r1c1 r2c1 r3c1"',
            'type = "cage", cells = "r2c3 r2c4", sum = 15',
            'type = "island-skyscraper", side = "left", index = 2, value = 4',
        )
        + YIN_YANG
    )
    assert [clue.name(puzzle.board) for clue in puzzle.clues] == [
        "the arrow from r1c1 to r1c3",
        "the arrow from r1c1 to r3c1",
        "the 15 cage at r2c3",
        "the 4 left of row 2",
    ]


@pytest.mark.parametrize(("skip", "pairs"), [("", 143), (', skip = "white-dot black-dot"', 142), (', skip = ""', 144)])
def test_a_negative_constraint_skips_marked_pairs(skip, pairs):
    dots = ('type = "white-dot", cells = "r1c2 r1c1"', 'type = "black-dot", cells = "r2c1 r2c2"')
    puzzle = read(clues(*dots, f'type = "white-dot", each = "pair", negate = true{skip}'))
    assert len(puzzle.clues[2].primitives(puzzle.board, 2)) == pairs


def test_signed_lines_may_be_longer_than_a_row():
    text = 'digits = "0-8"\n' + clues(f'type = "renban", cells = "{TEN_CELLS}"') + YIN_YANG
    assert read(text + 'shaded_value = "negative"').clues
    with pytest.raises(PuzzleError, match=r"10 cells and is too long to fill.* at most 9"):
        read(text)


FAULTS = [
    (clues('type = "renbam", cells = "r1c1"'), 'clue 1: There is no clue type "renbam". Did you mean "renban"?'),
    (clues('type = "killer"'), 'Did you mean "cage"?'),
    (clues('type = "qqqq"'), "load it with --plugin"),
    (clues('cells = "r1c1"'), "clue 1: `type` is missing."),
    (clues('type = "renban", cell = "r1c1"'), 'clue 1 (renban): There is no field "cell" here. Did you mean "cells"?'),
    (clues('type = "cage", cells = "r1c1", value = 3'), 'Did you mean "sum"?'),
    (clues('type = "renban", cells = "r1c1", title = "x"'), 'no field "title"'),
    (clues('type = "renban"'), "`cells` is missing."),
    (clues('type = "renban", cells = "r1c1 r1c10"'), "`cells` has r1c10, which is off the 9x9 grid"),
    (clues('type = "renban", cells = "a1"'), '`cells` has "a1", which is not a cell.'),
    (clues('type = "renban", cells = 11'), "`cells` must be text"),
    (clues('type = "cage", cells = "r1c1 r1c2 r1c1"'), "`cells` lists r1c1 twice."),
    (clues('type = "whisper", cells = "r1c1 r1c1"'), "twice in a row"),
    (clues('type = "white-dot", cells = "r1c1 r1c2 r1c3"'), "must list two cells, not 3. For a line of them, add each"),
    (clues('type = "cage", cells = "r1c1", sum = true'), "`sum` must be a whole number, not true."),
    (clues('type = "cage", cells = "r1c1", sum = 99999999999'), "`sum` is too large"),
    (clues('type = "whisper", cells = "r1c1 r1c2", gap = 0'), "`gap` must be at least 1, not 0."),
    (clues('type = "thermo", cells = "r1c1 r1c2", slow = "quite"'), "`slow` must be true or false"),
    (clues('type = "nabner", cells = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"'), "can fill at most 5"),
    (clues('type = "shade-fortress"'), "reads the shading, but the puzzle has none. Add a [shading] table"),
    (clues('type = "renban", cells = "r1c1", when = "mixed"'), "`when` reads the shading"),
    (clues('type = "renban", cells = "r1c1", when = "mixd"'), 'Did you mean "mixed"?'),
    (clues('type = "odd", cells = "r1c1", shade = "water"'), 'Did you mean "shaded"?'),
    (clues('type = "anti-king", when = "shaded"'), "do not take `when`"),
    (clues('type = "renban", cells = "r1c1", negate = true'), "take `negate`"),
    (clues('type = "sandwich", side = "lft", index = 1, value = 3'), 'not "lft". Did you mean "left"?'),
    (clues('type = "sandwich", side = "top", index = 10, value = 3'), "`index` must be from 1 to 9, not 10."),
    (clues('type = "sandwich", side = "top", index = 1, value = "7-2"'), 'Did you mean "2-7"?'),
    (clues('type = "quad", cells = "r1c1 r1c2", digits = "10"'), '`digits` has "0", but the digits are 1 to 9.'),
    (clues('type = "quad", cells = "r1c1 r1c2", digits = "123"'), "too many for 2 cells"),
    (clues('type = "clone", cells = "r1c1 r1c2", copy = "r5c5"'), "equally long"),
    (clues('type = "count", cells = "r1c1"'), "`value` is missing."),
    (clues('type = "count", cells = "r1c1", look = "north"'), 'Did you mean "n"?'),
    (clues('type = "count", cells = "r1c1", look = "n", over = "r2c2"'), "only one of"),
    (clues('type = "count", cells = "r1c1", look = "n", reach = "sight"'), "needs `look` and `of`"),
    (clues('type = "count", cells = "r1c1", look = "n", of = "same", when = "shaded"'), "cannot go with"),
    (clues('type = "sum", cells = "r1c1", value = "1-3", negate = true'), "plain number"),
    (clues('type = "white-dot", each = "pair", negate = true, skip = "blak-dot"'), 'Did you mean "black-dot"?'),
    (clues('type = "island", cells = "r1c1", size = "big"') + YIN_YANG, "`size` must be a whole number, a range"),
    (clues('type = "island", cells = "r1c1"') + YIN_YANG + 'shaded = "r1c1"', "but unshaded by clue 1 (island)"),
    ("size = 5\n" + clues('type = "disjoint-groups"'), "reads the boxes, but the puzzle has none"),
    (clues(*['type = "anti-king"'] * 2001), "`clues` has 2,001 entries, and the limit is 2,000."),
    ('clues = ["renban"]', "clue 1: This must be a table"),
    ("size = 17", "`size` must be from 4 to 16, not 17."),
    ("format = 2", "`format` must be 1"),
    ("titel = 'x'", 'Did you mean "title"?'),
    ("title = 3", "`title` must be text"),
    ("shaded_value = 'negative'", "It belongs under [shading]."),
    ('digits = "0-9"', "`digits` must be a range of 9 digits"),
    ('size = 4\ngivens = """\n....\n...\n....\n...."""', "`givens` has 3 cells in row 2, but the grid has 4 columns."),
    ('givens = """\n....\n....\n....\n...."""', "For a 4x4 puzzle, set size = 4."),
    ('size = 4\ngivens = ".....7.........."', '`givens` has "7" at r2c2, but the digits are 1 to 4'),
    ('size = 4\nregions = "AAAAABBBCCCCDDDD"', 'gives region "A" 5 cells'),
    ('shading = "yin-yang"', "[shading]: This must be a table"),
    ("[shading]\nkind = 'ying-yang'", 'Did you mean "yin-yang"?'),
    (YIN_YANG + "shaded_value = 'negativ'", 'Did you mean "negative"?'),
    (YIN_YANG + "shaded = 'r0c1'", "[shading]: `shaded` has r0c1, which is off"),
    (YIN_YANG + "clues = []", "must come before the first [table]"),
    ("[solution]\nshading = '#'", "[solution]: `shading` is given, but the puzzle has no [shading] table."),
    (clues(r'type = "\u001b[2J"'), 'There is no clue type "?[2J".'),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message[:40] for _, message in FAULTS])
def test_a_fault_is_told_with_its_place_and_cause(text, message):
    with pytest.raises(PuzzleError) as caught:
        read(text)
    assert str(caught.value).startswith("p.toml: ")
    assert message in str(caught.value)
    assert caught.value.status == "invalid"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size = 16\n" + clues(*['type = "anti-knight"'] * 500), "separate conditions"),
        ("size = 16\n" + clues('type = "arrow", pill = 2, cells = "r1c1 r1c2 r1c3"'), "no digit exceeds 9"),
    ],
)
def test_what_is_past_a_limit_is_unsupported(text, message):
    with pytest.raises(UnsupportedError, match=message):
        read(text)
