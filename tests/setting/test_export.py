"""Links and pictures."""

import json
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stepsolver
from stepsolver.readers import lz, read_text, samples
from stepsolver.setting import sudokupad
from tests.cli.running import AMBIGUOUS, CLASSIC, SOLUTION
from tests.readers.test_progress import replay
from tests.reports.gallery import GALLERY
from tests.support import puzzle_of


def unpacked(link):
    return json.loads(lz.decompress(unquote(link.removeprefix("https://sudokupad.app/scl"))).text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.text("ab\N{SNOWMAN}\N{GRINNING FACE}", max_size=300))
def test_compression_is_undone(text):
    assert lz.decompress(lz.compress(text)).text == text


@pytest.mark.parametrize("name", samples.names())
def test_a_link_is_read_back_exactly(name):
    puzzle = stepsolver.load(f"sample:{name}")
    assert stepsolver.load(sudokupad.link(puzzle, None)) == puzzle


def test_a_link_has_the_solution_only_if_there_is_just_one():
    assert unpacked(stepsolver.export(stepsolver.load(CLASSIC)))["metadata"]["solution"] == SOLUTION
    assert "solution" not in unpacked(stepsolver.export(stepsolver.load(AMBIGUOUS)))["metadata"]


def test_what_a_player_sees_is_the_puzzle():
    """Without the file that it carries, the link is read from its drawings and its rules text."""
    puzzle = puzzle_of("""size = 6\ngivens = "1..... ...... ...... ...... ...... .....2"
        clues = [
          { type = "renban", cells = "r1c2 r1c3 r2c3" }, { type = "cage", cells = "r5c1 r6c1", sum = 9 },
          { type = "white-dot", cells = "r3c3 r3c4" }, { type = "anti-knight" },
        ]""")
    document = sudokupad.document(puzzle, None)
    del document["metadata"]["stepsolver"]
    seen = read_text(json.dumps(document), "test", {"purple line": "renban", "white dot": "white-dot"})
    assert "Purple lines: On a renban" in document["metadata"]["rules"]
    assert seen.givens == puzzle.givens and set(seen.clues) == set(puzzle.clues)


@pytest.mark.parametrize("name", GALLERY)
def test_every_drawing_is_exported(name):
    puzzle = puzzle_of(GALLERY[name])
    picture = stepsolver.export(puzzle, "svg")
    assert "var(" not in picture and "calc(" not in picture
    groups = ElementTree.fromstring(picture).iterfind(".//{*}g[@data-clue]")
    for group in groups:
        assert any(shape.get("fill", "none") != "none" or shape.get("stroke", "none") != "none" for shape in group)
    assert stepsolver.load(sudokupad.link(puzzle, None)).rules_text == puzzle.rules_text


def test_a_title_stays_text():
    puzzle = puzzle_of('size = 4\ntitle = "<script>\\"&\\u0007"')
    assert ElementTree.fromstring(stepsolver.export(puzzle, "svg")).get("aria-label").startswith('<script>"&')


def test_a_replay_of_an_exported_link_is_a_position():
    puzzle = stepsolver.load("sample:gentle-signed")
    game = json.loads(replay("I00 B0", rows=6, cols=6)) | {"puzzle": sudokupad.link(puzzle, None).rpartition("/")[2]}
    assert stepsolver.load(json.dumps(game)) == puzzle
    assert stepsolver.hint(puzzle, json.dumps(game)).text == "The digit is wrong in r1c1."
