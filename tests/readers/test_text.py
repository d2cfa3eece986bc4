"""Classic text grids, as puzzles and as positions."""

import re

import pytest

from stepsolver.model.errors import PuzzleError
from stepsolver.readers import load, read_text
from stepsolver.readers.position import load_position
from tests.readers.making import GIVENS, PUZZLE, ROWS, SOLUTION, clues_of

EMPTY = [cell for cell, char in enumerate(PUZZLE) if char == "."]
FIRST, SECOND = EMPTY[:2]


def candidates(cell):
    seen = {
        char
        for other, char in enumerate(PUZZLE)
        if other // 9 == cell // 9
        or other % 9 == cell % 9
        or (other // 27, other % 9 // 3) == (cell // 27, cell % 9 // 3)
    }
    return "".join(digit for digit in "123456789" if digit not in seen)


MARKS = [char if char != "." else candidates(cell) for cell, char in enumerate(PUZZLE)]


def bordered(words, rule="+-------+-------+-------+", wall="|", gap=" "):
    lines = [rule]
    for row in range(9):
        thirds = (gap.join(words[at : at + 3]) for at in range(row * 9, row * 9 + 9, 3))
        lines += [gap.join([wall, f"{gap}{wall}{gap}".join(thirds), wall])] + [rule] * (row % 3 == 2)
    return "\n".join(lines) + "\n"


def delimited(delimiter):
    return "\n".join(delimiter.join(char.strip(".") for char in row) for row in ROWS)


FORMS = {
    **{f"blank {blank}": PUZZLE.replace(".", blank) for blank in ".0X*_-"},
    "fields around it": f"00ab12cd34ef {PUZZLE.replace('.', '0')}  2.3 # easy",
    "after its solution": f"{SOLUTION},{PUZZLE}",
    "before an address": f"{PUZZLE} https://example.org/day/1",
    "quoted": f'"{PUZZLE}"',
    "commas": ",".join(PUZZLE),
    "rows on one line": " ".join(ROWS),
    "rows with slashes": "/".join(ROWS),
    "ellipses": PUZZLE.replace("...", "\u2026"),
    "title above a line": f"Frozen shore\n\n{PUZZLE}\nEnjoy!",
    "rows": "\n".join(ROWS),
    "rows with dashes": "\n".join(ROWS).replace(".", "-"),
    "indented rows with gaps": "\n\n".join(f"  {' '.join(row)} " for row in ROWS),
    "title above rows": "Grid 01\n" + "\n".join(ROWS).replace(".", "0"),
    "title with a comma": "Sudoku, easy\n" + delimited(","),
    "year above rows": "2031\n" + "\n".join(ROWS),
    "date above rows": "2031-01-02\n" + "\n".join(ROWS),
    "rating above rows": "SE = 7.2\n" + "\n".join(ROWS),
    "sdk": "#AA. Setter\n#B03-08-2031\n#Uhttp://example.org/1.2\n[Puzzle]\n" + "\n".join(ROWS),
    "ss": bordered(PUZZLE, "*-----------*", gap=""),
    "borders": bordered(PUZZLE),
    "box drawing": bordered(PUZZLE.replace(".", "\u00b7"), "\u253c" + "\u2500" * 23 + "\u253c", "\u2502"),
    "labelled": "    1 2 3   4 5 6   7 8 9\n" + bordered(PUZZLE).replace("\n|", "\nA |"),
    "code fence": "```\n" + "\n".join(ROWS) + "\n```",
    "csv": delimited(","),
    "semicolons under an empty row": ";;;;;;;;;;;\n" + delimited(";"),
    "csv under a title and an empty row": "Shore,,,,,,,,\n,,,,,,,,\n" + delimited(","),
    "csv with a comma after each row": delimited(",").replace("\n", ",\n") + ",",
    "csv of decimals": re.sub("[1-9]", r"\g<0>.0", delimited(",")),
    "tabs": delimited("\t"),
    "ruled table": "\n".join(f"| {' | '.join(row.replace('.', ' '))} |" for row in ROWS),
    "nested lists": "[" + ",\n ".join(str([int(char) for char in row.replace(".", "0")]) for row in ROWS) + "]",
    "sudokuwiki": f"https://www.sudokuwiki.org/sudoku.htm?bd={PUZZLE.replace('.', '0')}",
    "record": f'{{"id": 7, "puzzle": "{PUZZLE}"}}',
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_givens(name):
    puzzle = read_text(FORMS[name], "grid.txt")
    assert (puzzle.givens, puzzle.clues, puzzle.origin) == (GIVENS, (), "text")


@pytest.mark.parametrize("delimiter", [",", "\t"])
@pytest.mark.parametrize("blank", [0, 4, 8])
def test_a_spreadsheet_row_without_a_digit_is_a_row(delimiter, blank):
    rows = delimited(delimiter).split("\n")
    rows[blank] = delimiter * 8
    assert read_text("\n".join(rows), "grid.csv").givens == tuple(g for g in GIVENS if g[0] // 9 != blank)


def test_titles_and_authors_are_kept():
    assert read_text(FORMS["title above rows"], "a").title == "Grid 01"
    puzzle = read_text(FORMS["sdk"], "a")
    assert (puzzle.author, puzzle.source, puzzle.title) == ("A. Setter", "http://example.org/1.2", "")


def test_classics_share_one_board():
    assert load(PUZZLE).board is load(SOLUTION).board


@pytest.mark.parametrize(
    ("text", "size", "givens"),
    [
        ("1..4" + "." * 11 + "2", 4, ((0, 1), (3, 4), (15, 2))),
        ("1.|.4\n..|..\n--+--\n..|..\n..|.2", 4, ((0, 1), (3, 4), (15, 2))),
        ("6" + "0" * 34 + "1", 6, ((0, 6), (35, 1))),
        ("1AG" + "." * 253, 16, ((0, 1), (1, 10), (2, 16))),
        ("ABP" + "." * 253, 16, ((0, 1), (1, 2), (2, 16))),
        ("09f" + "." * 253, 16, ((0, 0), (1, 9), (2, 15))),
        ("\n".join(["." * 16] * 15 + ["." * 14 + "1G"]), 16, ((254, 1), (255, 16))),
        ("\n".join(["16 1" + " ." * 14] + [" ." * 16] * 15), 16, ((0, 16), (1, 1))),
    ],
    ids=range(8),
)
def test_other_sizes(text, size, givens):
    puzzle = load(text)
    assert (puzzle.board.size, puzzle.givens) == (size, givens)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PUZZLE[:-1], "a.txt: it has 80 characters"),
        (PUZZLE + "1", "82 characters"),
        ("#" + PUZZLE, "no puzzle file, grid or link was found"),
        (PUZZLE[:10] + "z" + PUZZLE[11:], "r2c2 holds 'z'"),
        ("5" + "." * 15, "r1c1 holds '5', but a 4x4 grid"),
        ("0" + PUZZLE[1:].replace("9", "."), 'both 0 and another blank.*digits = "0-8"'),
        ("5.3007E+80", "a spreadsheet has rounded"),
        ("\n".join(ROWS[:8]), "a.txt:1: the grid has 8 rows of 9 cells"),
        ("\n".join([*ROWS[:3], ROWS[3][:-1], *ROWS[4:]]), "a.txt:4: this row has 8 cells, but the other rows have 9"),
        ("\n".join([ROWS[0] + "1", *ROWS[1:]]), "a.txt:1: this row has 10 cells"),
        ("\n".join([*ROWS[:3], "l" + ROWS[3][1:], *ROWS[4:]]), "a.txt:4: 'l' is neither a digit nor a blank"),
        (f"{PUZZLE}\n{SOLUTION}\n{PUZZLE}", "holds 3 puzzles.*stepsolver grade"),
        ("\n".join([*ROWS, ROWS[0]]), "a.txt:10: the grid above already has its 9 rows"),
        ("\n".join(["," * 8, *delimited(",").split()[1:], "," * 8]), "unclear where the grid starts"),
        ("n/a" + delimited(","), "8 rows.*Is 'n/a,1,.*' above it a row with a slip"),
        (delimited(",").replace("6", "six", 1), "a.txt:2: 'six' is neither"),
        (" \n", "it is empty"),
    ],
    ids=range(17),
)
def test_faults_are_placed_and_named(text, words):
    with pytest.raises(PuzzleError, match=words):
        read_text(text, "a.txt")


def test_pencil_marks_that_follow_from_the_givens_add_no_clue():
    puzzle = read_text(bordered(MARKS), "a")
    assert set(puzzle.givens) >= set(GIVENS)
    assert puzzle.clues == ()


def test_pencil_marks_that_say_more_become_clues():
    cell = next(cell for cell in EMPTY if len(MARKS[cell]) > 3)
    marks = [*MARKS[:cell], MARKS[cell][:2], *MARKS[cell + 1 :]]
    expected = [{"type": "candidates", "cells": f"r{cell // 9 + 1}c{cell % 9 + 1}", "digits": marks[cell]}]
    decorated = [f"*{marks[0]}", f"<{marks[1]}>", f"#{marks[2]}", *marks[3:]]
    long_form = "".join(digit if digit in word else "." for word in marks for digit in "123456789")
    for text in (bordered(marks, ".------.------.------."), bordered(decorated), " ".join(marks), long_form):
        assert clues_of(read_text(text, "a")) == expected


def test_a_lone_digit_that_a_peer_still_lists_is_a_pencil_mark():
    position = load_position(bordered(["1", "12", *["3456"] * 78, "9"]), load(PUZZLE))
    assert position.digits == ((80, 9),)
    assert position.marks[:2] == ((0, (1,)), (1, (1, 2)))


def saved_games():
    """The player has filled the first empty cell, and struck a wrong digit from the second."""
    digit, struck = SOLUTION[FIRST], next(d for d in MARKS[SECOND] if d != SOLUTION[SECOND])
    placed = PUZZLE[:FIRST] + digit + PUZZLE[FIRST + 1 :]
    marks = [
        c if c != "." else "".join(sorted({*MARKS[i], SOLUTION[i]} - {digit} | {SOLUTION[i]}))
        for i, c in enumerate(placed)
    ]
    marks[SECOND] = marks[SECOND].replace(struck, "")
    sdx = [f"u{word}" if cell == FIRST else word for cell, word in enumerate(marks)]
    codes = [int(w) if PUZZLE[i] != "." else 18 + sum(1 << int(d) - 1 for d in w) for i, w in enumerate(marks)]
    codes[FIRST] = int(digit) + 9
    base36 = "0123456789abcdefghijklmnopqrstuvwxyz"
    games = {
        "history": f"{bordered(PUZZLE)}\nI{FIRST:02}{digit}\nE{SECOND:02}00{struck}\n",
        "two grids": f"{bordered(PUZZLE)}\n{bordered(marks)}",
        "three grids": f"{bordered(PUZZLE)}\n{bordered(placed)}\n{bordered(marks)}",
        "library": f":0000:1:{placed[:FIRST]}+{placed[FIRST:]}:{struck}{SECOND // 9 + 1}{SECOND % 9 + 1}:::",
        "sudokuwiki": "S9B" + "".join(base36[code // 36] + base36[code % 36] for code in codes),
        "sdx": "\n".join(" ".join(sdx[at : at + 9]) for at in range(0, 81, 9)),
    }
    return [pytest.param(text, int(digit), int(struck), id=name) for name, text in games.items()]


@pytest.mark.parametrize(("text", "digit", "struck"), saved_games())
def test_a_saved_game_is_its_clues_as_a_puzzle_and_its_state_as_a_position(text, digit, struck):
    puzzle = read_text(text, "a")
    assert set(puzzle.givens) >= set(GIVENS)
    assert (FIRST, digit) not in puzzle.givens
    position = load_position(text, puzzle)
    assert (FIRST, digit) in position.digits
    assert struck not in dict(position.marks)[SECOND]


def test_killer_codes():
    """Each row is one cage of three cells and one of six."""
    arrows = "6<<>>>>>d" * 9
    numbers = "".join(f"{(6 if cell % 9 < 3 else 39) * 256 + cell // 9}:" for cell in range(81))
    cages = clues_of(load(arrows))
    assert cages[:2] == [
        {"type": "cage", "cells": "r1c1 r1c2 r1c3", "sum": 6},
        {"type": "cage", "cells": "r1c4 r1c5 r1c6 r1c7 r1c8 r1c9", "sum": 39},
    ]
    assert clues_of(load(f"3x3::k:{numbers}")) == cages
    assert [clue["type"] for clue in clues_of(load(f"3x3:d:k:{numbers}"))] == ["diagonal"] * 2 + ["cage"] * 18


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("><" + "5" * 79, "arrows from r1c1 never reach a sum"),
        ("^" + "5" * 80, "arrows from r1c1 never reach a sum"),
        ("5<" * 40, "80 characters"),
        ("3x3::k:1537:1537:", "2 numbers"),
        ("3x3::k:1537:x:", "entry 2"),
    ],
    ids=range(5),
)
def test_broken_killer_codes(code, words):
    with pytest.raises(PuzzleError, match=words):
        load(code)


SIGNED = 'size = 4\ndigits = "0-3"\n[shading]\nkind = "yin-yang"'


def test_a_toml_position(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('digits = """\n0...\n....\n....\n...3\n"""\nshading = """\n#.??\n????\n????\n????\n"""', "utf-16")
    position = load_position(file, read_text(SIGNED, "a"))
    assert (position.digits, position.shades) == (((0, 0), (15, 3)), ((0, True), (1, False)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PUZZLE, "its grid is 9x9, but the puzzle is 4x4"),
        ('digits = "4..............."', "digits: r1c1 holds '4'.*0 to 3"),
        ('shading = "#x??"', "shading: 'x' is none of"),
        ('shading = """\n#???\n???\n????\n????"""', "row 2 has 3 cells"),
        ('digits = ""\nshades = ""', "has 'shades'"),
        ("digits = 5", "rows of text"),
        ("https://f-puzzles.com/?load=N4Igzg", "holds no puzzle"),
    ],
    ids=range(7),
)
def test_bad_positions(text, words):
    with pytest.raises(PuzzleError, match=words):
        load_position(text, read_text(SIGNED, "a"))
