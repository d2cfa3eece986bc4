import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stepsolver
from stepsolver.model.errors import PuzzleError
from stepsolver.model.shading import GENRES
from stepsolver.readers import load, read_text, samples
from stepsolver.readers.convert import convert
from stepsolver.readers.position import load_position
from tests.readers.making import PUZZLE, SOLUTION, fpuzzles, link, sudokumaker, sudokupad
from tests.support import ROOT

GUIDE = (ROOT / "docs" / "importing.md").read_text("utf-8")
ROUND = {"rounded": True, "width": 0.7, "height": 0.7}
DRAWN_IN_SUDOKUPAD = sudokupad(
    lines=[
        {"wayPoints": [[2.5, 4.5], [0.5, 2.5], [0.5, 0.5]], "color": "#CFCFCF"},
        {"wayPoints": [[1, 1], [1, 5]]},
        {"wayPoints": [[6.5, 0.5], [6.5, 1.5]], "color": "#fff"},
        {"wayPoints": [[6.5, 0.5], [6.5, 1.5]], "color": "#f00"},
        {"wayPoints": [[7.5, 0.5], [7.5, 1.5]], "color": "#800"},
    ],
    arrows=[{"wayPoints": [[5.5, 5.5], [5.2, 5.8]]}, {"wayPoints": [[5.5, 5.5], [5.8, 5.5]]}],
    underlays=[{"center": [0.5, 0.5], "backgroundColor": "#CFCFCF"} | ROUND],
    overlays=[
        {"center": [4.5, 1], "backgroundColor": "#00f"} | ROUND,
        {"center": [4.5, 1], "text": "3"},
        {"center": [3, 3], "borderColor": "#000"} | ROUND,
        {"center": [2.9, 3], "text": "1 2"},
        {"center": [3.1, 3], "text": "7"},
        {"center": [9.5, 2.5], "text": "A"},
    ],
)
DRAWN_IN_SUDOKUMAKER = sudokumaker(
    {"type": 2000, "lines": [[{"x": 0.5, "y": 2.5}, {"x": 2.5, "y": 2.5}]], "style": {"color": "#ffd700ff"}},
    {"type": 2002, "params": [{"type": "text", "text": "3"}], "symbols": [[-0.5, 4.5]]},
)


def commented(document):
    return [line.strip() for line in convert(link(document)).splitlines() if line.startswith("  # {")]


def test_the_guide_brings_in_a_yin_yang_puzzle():
    address = re.search(r"convert -o tide.toml '(.*)'", GUIDE)[1]
    blocks = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    assert convert(address) == blocks[0]
    for puzzle in (load(address), read_text(blocks[0], "tide.toml")):
        assert (puzzle.board.shading, stepsolver.check(puzzle).status) == (GENRES["yin-yang"], "solved")
    assert load_position(blocks[-1], puzzle).digits == puzzle.givens


def test_a_converted_link_gives_the_same_path():
    cages = [
        {"cells": [f"R{row}C1", f"R{row}C2"], "value": sum(map(int, SOLUTION[9 * row - 9 :][:2]))} for row in (1, 5)
    ]
    address = link(fpuzzles("." * 9 + PUZZLE[9:18] + SOLUTION[18:36] + PUZZLE[36:], killercage=cages, title="Shore"))
    direct, converted = (stepsolver.solve(puzzle) for puzzle in (load(address), read_text(convert(address), "a.toml")))
    assert any(step.clues for step in direct.steps)
    assert direct.puzzle.title == converted.puzzle.title
    assert [step.text for step in direct.steps] == [step.text for step in converted.steps]


def test_a_puzzle_file_keeps_its_contents():
    assert samples.names()
    for name in samples.names():
        assert tomllib.loads(convert(f"sample:{name}")) == tomllib.loads(samples.path_of(name).read_text("utf-8"))


def test_a_faulty_puzzle_file_is_not_converted():
    with pytest.raises(PuzzleError, match="renbn"):
        convert('clues = [{ type = "renbn" }]')


@pytest.mark.parametrize("grid", [PUZZLE, "." * 81, "1AG" + "." * 253, "09f" + "." * 253], ids=range(4))
def test_text_grids(grid):
    before, after = load(grid), read_text(convert(grid), "a.toml")
    assert (before.board, before.givens) == (after.board, after.givens)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"\"\\ \n\r\t#'\x1b\x7fé🌊", '"""', "long " * 15, "x" * 120])).map("".join))
def test_any_title_and_rules_survive(text):
    written = convert(link(fpuzzles(title=text, ruleset=text, text=[{"cells": ["R1C1"], "value": text}])))
    data = tomllib.loads(written)
    assert data.get("title", "") == data.get("rules", "") == text.strip()
    assert data["clues"] == []
    assert not re.search("[\x1b\x7f\r]", written)


def test_what_was_understood_is_live_and_the_rest_is_commented_out():
    assert tomllib.loads(convert(link(DRAWN_IN_SUDOKUPAD)))["clues"] == [
        {"type": "thermo", "cells": "r1c1 r1c2 r1c3 r2c4 r3c5"},
        {"type": "quad", "cells": "r3c3 r3c4 r4c3 r4c4", "digits": "127"},
    ]
    assert commented(DRAWN_IN_SUDOKUPAD) == [
        '# { type = "red line #ff0000", cells = "r7c1 r7c2" },',
        '# { type = "red line #880000", cells = "r8c1 r8c2" },',
        '# { type = "blue numbered dot", cells = "r5c1 r5c2", value = 3 },',
        '# { type = "black small arrow", cells = "r6c6", look = "ne s" },',
        '# { type = "outside text", side = "bottom", index = 3 },  # marked "A"',
    ]


def test_sudokumaker_draws_across_then_down():
    assert commented(DRAWN_IN_SUDOKUMAKER) == ['# { type = "yellow line", cells = "r3c1 r3c2 r3c3" },']
    clues = tomllib.loads(convert(link(DRAWN_IN_SUDOKUMAKER)))["clues"]
    assert clues == [{"type": "sandwich", "side": "left", "index": 5, "value": 3}]


def test_a_clue_that_needs_the_shading_is_commented_out_until_there_is_one():
    """With shaded cells negative a renban may have more cells than there are digits."""
    long_line = [*(f"R1C{column}" for column in range(1, 10)), "R2C9", "R2C8"]
    text = convert(link(fpuzzles(renban=[{"lines": [long_line, ["R5C1", "R5C2"]]}])))
    assert len(read_text(text, "a.toml").clues) == 1
    signed = 'digits = "0-8"\n' + text.replace("# {", "{") + '[shading]\nkind = "yin-yang"\nshaded_value = "negative"'
    assert len(read_text(signed, "a.toml").clues) == 2
