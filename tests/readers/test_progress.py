"""A player's grid from a replay or a link."""

import json

import pytest

import stepsolver
from stepsolver.model.errors import PuzzleError
from stepsolver.readers import load, read_text
from stepsolver.readers.position import load_position
from tests.readers.making import GIVENS, PUZZLE, compress, fpuzzles, link, sudokumaker, sudokupad

PLAIN, SHADED = load(PUZZLE), read_text('[shading]\nkind = "yin-yang"', "a.toml")


def replay(moves, document=None, **keys):
    data = compress("".join(f"{move}_0" for move in moves.split()))
    played = {"type": "clzw", "rows": 9, "cols": 9, "version": "0.560.0", "data": data, **keys}
    return json.dumps({"puzzle": "scl" + compress(json.dumps(document or sudokupad(".1"))), "replay": played})


@pytest.mark.parametrize(
    ("moves", "digits", "marks"),
    [
        ("I0001 B7", {0: 7}, {}),
        ("I00 B7 B3", {0: 3}, {}),
        ("I00 B7 B7", {}, {}),
        ("I00 D2 I02 D2 D3 C9", {}, {0: (2, 3), 2: (2, 3)}),
        ("I00 D2 B7 D3 F2", {}, {0: (2,)}),
        ("I00 B7 J I02 G B3", {0: 3}, {}),
        ("I00 B7 J G B3", {0: 3}, {}),
        ("I00 B7 G I02 H", {0: 7}, {}),
        ("I00 B7 G B3 H", {0: 3}, {}),
        ("I00 D1 M D2 D3 N P G", {}, {0: (1,)}),
        ("I00 B7 K01 G", {0: 7}, {}),
        ("G H Iff B1", {}, {}),
    ],
)
def test_a_replay_is_played_through(moves, digits, marks):
    position = load_position(replay(moves), PLAIN)
    assert (dict(position.digits), dict(position.marks)) == (digits | {1: 1}, marks)


def test_the_cells_of_a_padded_grid():
    padded = sudokupad()
    padded["cells"] = [[{} for _ in range(11)] for _ in range(11)]
    padded["regions"] = [[[row + 1, column + 1] for row, column in box] for box in padded["regions"]]
    assert load_position(replay("I000c B5", padded, rows=11, cols=11), PLAIN).digits == ((0, 5),)


def test_the_player_says_which_colour_is_shaded():
    game = replay("I0002 E2 J I0203 E4 J I04 E9")
    assert load_position(game, SHADED, "2", "4").shades == ((0, True), (3, False))
    assert load_position(game, SHADED, "none").shades == ()
    with pytest.raises(PuzzleError, match=r"--shaded .* It has the colours 2, 4 and 9"):
        load_position(game, SHADED)
    with pytest.raises(PuzzleError, match='no cell has the colour "7"'):
        load_position(game, SHADED, "7")


def test_entries_in_a_link():
    document = fpuzzles()
    document["grid"][0][:2] = [{"value": 7, "highlight": "#B0FFB0"}, {"centerPencilMarks": [5, 2]}]
    assert load_position(link(document), SHADED, "Green") == (((0, 7),), ((0, True),), ((1, (2, 5)),))
    document = sudokumaker()
    document["puzzle"]["cells"][:2] = [{"value": 7}, {"candidates": 0b100100}]
    assert load_position(link(document), PLAIN) == (((0, 7),), (), ((1, (2, 5)),))


def test_a_replay_is_both_puzzle_and_position():
    game = replay("I00 B8", sudokupad(PUZZLE))
    assert load(game).givens == GIVENS
    hint = stepsolver.hint(load(game), game)
    assert (hint.status, hint.cells) == ("mistake", ("r1c1",))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (replay("I00", version="0.80.1"), "older coding"),
        (replay("I00 B7", data="JIBgj"), "damaged"),
        (replay("I00 B0"), "r1c1 holds 0"),
        (json.dumps(fpuzzles(size=4)), "its grid is 4x4"),
    ],
    ids=range(4),
)
def test_a_position_that_cannot_be_read(game, words):
    with pytest.raises(PuzzleError, match=words):
        load_position(game, PLAIN)
