import json
import zlib
from base64 import b64encode
from itertools import pairwise

import pytest

import stepsolver
from stepsolver.model.errors import PuzzleError
from stepsolver.readers import load, read_text, sources
from stepsolver.readers.position import load_position
from tests.support import CORPUS, needs_corpus

WIDTH = 10
"""Of the lattice: a 4x4 grid, a margin of one cell, and Penpa's hidden border of two."""
AREA = WIDTH**2
SOLUTION = "1234341221434321"


def cell(row, column):
    return (row + 2) * WIDTH + column + 2


def packed(text):
    return b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def penpa(rules="", kind="sudoku", played=None, **layer):
    boxes = [(cell(2, at), cell(2, at + 1)) for at in range(4)] + [(cell(at, 2), cell(at + 1, 2)) for at in range(4)]
    layer = {"lineE": {f"{AREA + first},{AREA + second}": 2 for first, second in boxes}} | layer
    board = [0, *(cell(row, column) for row in range(1, 5) for column in range(1, 5))]
    header = f"{kind},6,6,38,0,1,1,0,0,0,0,0,0,0,0,Title: Lazy%2C hazy,Author: Ann,,{rules},OFF,false"
    parts = [[1, 1, 1, 1], {}, layer, played or {}, [second - first for first, second in pairwise(board)]]
    text = "\n".join([header, *map(json.dumps, parts)]).replace("z", "zZ").replace('"number"', "zN")
    return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={packed(text)}"


def clues(*args, **layer):
    return [" ".join(map(str, clue.values())) for clue in sources.understand(penpa(*args, **layer), "test", {}).clues]


def test_givens_boxes_texts_and_the_answer():
    answer = [[], [], [], [], [f"{cell(at // 4 + 1, at % 4 + 1)},{digit}" for at, digit in enumerate(SOLUTION)][1:], []]
    link = penpa("<b>Normal rules</b>%2DHave fun", number={cell(1, 1): [1, 1, "1"]})
    puzzle = load(f"{link}&a={packed(json.dumps(answer))}")
    assert (puzzle.title, puzzle.author, puzzle.rules_text) == ("Lazy, hazy", "Ann", "Normal rules\nHave fun")
    assert (puzzle.givens, puzzle.board.regions[:8]) == (((0, 1),), (0, 0, 1, 1, 0, 0, 1, 1))
    assert "".join(map(str, puzzle.stored_digits)) == SOLUTION


def corner(row, column, which=0):
    return 4 * AREA + 4 * cell(row, column) + which


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        ({"thermo": [[], [cell(1, 1), cell(1, 2)]]}, "thermo r1c1 r1c2"),
        ({"arrows": [[cell(1, 1), cell(2, 2), cell(2, 3)]]}, "arrow r1c1 r2c2 r2c3"),
        ({"killercages": [[cell(1, 1), cell(1, 2)]], "numberS": {corner(1, 1): [" 7", 1]}}, "cage r1c1 r1c2 7"),
        ({"cage": {f"{corner(1, 1, 1)},{corner(1, 2)}": 10}, "numberS": {corner(1, 1): [3, 1]}}, "cage r1c1 r1c2 3"),
        ({"symbol": {3 * AREA + cell(1, 1): [2, "circle_SS", 2]}}, "black-dot r1c1 r1c2"),
        ({"symbol": {2 * AREA + cell(1, 1): [2, "inequality", 2]}}, "greater-than r2c1 r1c1"),
        ({"symbol": {cell(3, 3): [3, "square_L", 1]}}, "even r3c3"),
        ({"number": {cell(0, 2): ["5", 1, "1"]}}, "sandwich top 2 5"),
        ({"number": {cell(0, 3): [5, 1, "1"]}, "symbol": {cell(0, 3): [8, "arrow_S", 1]}}, "little-killer r1c2 r2c1 5"),
    ],
)
def test_a_drawing(layer, expected):
    assert clues(**layer) == [expected]


def test_the_pieces_of_a_line_are_joined_and_take_their_rule_from_the_text():
    pieces = {f"{cell(1, 2)},{cell(2, 2)}": 8, f"{cell(1, 1)},{cell(1, 2)}": 8}
    assert clues("Digits on a red line alternate between odd and even.", line=pieces) == ["parity r1c1 r1c2 r2c2"]


def test_several_solutions_are_put_down_to_a_rule_that_is_not_stored():
    path = stepsolver.check(load(penpa()))
    assert path.status == "unsupported"
    assert "no rules text" in path.message


def test_a_link_that_a_mail_program_has_wrapped():
    link = penpa(thermo=[[cell(1, 1), cell(1, 2)]])
    assert read_text("\n".join(link[at : at + 72] for at in range(0, len(link), 72)), "mail").clues == load(link).clues


def test_the_answer_layer_is_a_position():
    link = penpa(played={"number": {cell(1, 2): ["3", 2, "1"]}})
    assert (load(link).givens, load_position(link, load(link)).digits) == ((), ((1, 3),))


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (penpa()[:-20], "cut short"),
        (penpa(kind="hex"), "not made of squares"),
        (penpa(thermo=[[99999]]), "should be a point of the grid"),
        (penpa(thermo=7), "should be a list"),
        (f"https://example.org/penpa-edit/?m=edit&p={packed('9,9,38')}", "first version"),
        (f"https://example.org/penpa-edit/?m=edit&p={packed('square,4,4')}", "no cells"),
        (f"https://example.org/penpa-edit/?m=edit&p={packed(' ' * 3_000_000)}", "unpacks to more than"),
    ],
    ids=range(7),
)
def test_a_link_that_cannot_be_read(link, words):
    with pytest.raises(PuzzleError, match=words):
        load(link)


@needs_corpus
def test_real_links_have_their_known_solutions():
    rows = [json.loads(line) for line in (CORPUS / "penpa.jsonl").read_text().splitlines()]
    for row in (row for row in rows if row.get("solution_by_stepsolver")):
        solution = stepsolver.check(load(row["link"])).solution
        assert "".join(map(str, solution.digits)) == row["solution_by_stepsolver"]
