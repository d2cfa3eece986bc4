"""The `[shading]` table: kinds, properties and names."""

import pytest

from stepsolver.clues.check import is_shading, shades_fit_digits
from stepsolver.model.board import Filling
from stepsolver.model.errors import PuzzleError
from stepsolver.reports import prose
from stepsolver.reports.drawing.picture import Picture
from stepsolver.techniques.classic.deadly import touched
from stepsolver.verify.uniqueness import pinned
from tests.clues.samples import puzzle_of


def shaded_by(table):
    return puzzle_of(shading=table, size=4)


def cells(**properties):
    return {"shaded_cells": properties}


def shades(rows):
    return tuple(mark == "#" for mark in rows.replace(" ", ""))


@pytest.mark.parametrize(
    ("table", "legal", "illegal"),
    [
        ({"kind": "cave"}, "#..# .... .#.. .#..", "#..# .... .#.. ...."),
        ({"kind": "cave"}, "#... .... .... ....", ".#.. #... .... ...."),
        (cells(no_touch="edge"), "#... .#.. .... ....", "##.. .... .... ...."),
        (cells(no_touch="corner"), "#.#. .... .#.. ....", "#... .#.. .... ...."),
        (cells(no_diagonal=True), "##.. .#.. .... ....", ".#.. #... .... ...."),
        (cells(per_house=1), "#... ..#. .#.. ...#", "#... .#.. ..#. ...#"),
        (cells(shape="snake"), "##.. .... .... ....", "#... .... .... ...."),
        (cells(shape="snake"), "###. #.#. ##.. ....", "###. .#.. .... ...."),
        (cells(shape="snake"), "#### ...# .... ....", "##.. ##.. .... ##.."),
        (cells(shape="snake", ends="r1c1"), "###. .... .... ....", "###. #... .... ...."),
        (cells(shape="loop"), "##.. ##.. .... ....", ".... .... .... ...."),
        (cells(shape="loop"), "###. #.#. ###. ....", "##.. ##.. ..## ..##"),
        ({"unshaded_cells": {"connected": True}}, "#### #### #### ####", ".### #.## #### ####"),
    ],
)
def test_what_a_property_allows(table, legal, illegal):
    board = shaded_by(table).board
    assert (is_shading(board, shades(legal)), is_shading(board, shades(illegal))) == (True, False)


def test_each_digit_is_doubled_once():
    board, digits = shaded_by({"kind": "doublers"}).board, (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
    assert shades_fit_digits(board, Filling(digits, shades("#### .... .... ....")))
    assert not shades_fit_digits(board, Filling(digits, shades("#... ..#. .#.. ...#")))


@pytest.mark.parametrize(("kind", "worth"), [("doublers", 6), ("negators", -3), ("halvers", 1.5), ("cave", 3)])
def test_what_a_shaded_3_is_worth(kind, worth):
    assert shaded_by({"kind": kind}).board.value_tables[0][6] == worth


def test_a_kind_may_be_restated():
    restated = {"kind": "doublers", "shaded_value": "digit + digit", **cells(per_house=1, connected=False)}
    assert shaded_by(restated).board == shaded_by({"kind": "doublers"}).board


def test_symmetry_and_stated_ends():
    assert shaded_by({}).symmetric and shaded_by(cells(no_diagonal=True)).symmetric
    assert not shaded_by(cells(per_house=1)).symmetric
    assert shaded_by({"unshaded_cells": {"shape": "snake", "ends": "r1c2"}}).shades == ((1, False),)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({}, "Shading: every cell is shaded or unshaded. Swapping"),
        ({"kind": "cave"}, "All the cave cells are connected edge to edge, and every group of wall cells reaches the"),
        ({"kind": "doublers"}, "Every row, column and box has exactly one doubler"),
        (cells(shape="snake", ends="r1c1"), "The snake cells form one snake"),
        (cells(no_touch="corner") | {"names": ["star", "empty"]}, "No two star cells share an edge or a corner."),
    ],
)
def test_the_rules_in_words(table, said):
    assert said in prose.rules(shaded_by(table))[1].text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"kind": "caves"}, 'Did you mean "cave"?'),
        ({"connected": True}, "It belongs to one shade, as in shaded_cells = { connected = ... }."),
        ({"shaded_cells": "snake"}, '`shaded_cells`: This must be a table of fields, not "snake".'),
        (cells(conected=True), 'Did you mean "connected"?'),
        (cells(no_touch=True), '`no_touch` must be "edge" or "corner", not true.'),
        (cells(per_house=-1), "`per_house` must be at least 0"),
        (cells(per_digit=5), "`per_digit` must be from 0 to 4 on a 4x4 grid, not 5."),
        (cells(per_house=1, per_digit=2), "shades 4 cells, but `per_digit = 2` under `shaded_cells` shades 8."),
        (cells(per_house=1) | {"unshaded_cells": {"per_house": 1}}, "under `unshaded_cells` shades 12."),
        (cells(per_house=2, no_touch="corner"), "leaves room for at most 1."),
        (cells(per_house=1, no_touch="edge", connected=True), "`connected` with `no_touch` allows only one."),
        (cells(shape="loop", no_touch="edge"), "`no_touch` contradicts `shape`"),
        (cells(shape="loop", per_house=0), "a grid of one shade has no loop."),
        (cells(shape="loop", ends="r1c1"), '`ends` needs shape = "snake".'),
        (cells(shape="snake", ends="r1c1 r1c2 r1c3"), "a snake has two ends."),
        (cells(shape="snake", ends="r1c1 r1c1"), "`ends` lists r1c1 twice."),
        (cells(shape="snake", ends="r5c1"), "off the 4x4 grid"),
        (cells(shape="snake", ends="r1c1") | {"unshaded": "r1c1"}, "r1c1 is made snake by `ends` under [shading] but"),
        (cells(no_touch="corner") | {"unshaded_cells": {"no_touch": "edge"}}, "leaves only a chessboard"),
        (cells(connected=False) | {"kind": "yin-yang"}, '`connected = false` contradicts kind = "yin-yang"'),
        (cells(per_house=2) | {"kind": "doublers"}, "which has `per_house = 1`"),
        ({"kind": "halvers", "shaded_value": 2}, "in which a shaded cell is worth half its digit."),
        ({"names": "star"}, "must be the words for shaded and unshaded"),
        ({"names": ["star", "Star"]}, 'calls both shades "star".'),
        ({"names": ["<b>", "plain"]}, "A name is a word or a few"),
    ],
)
def test_a_bad_table_names_its_cause(table, cause):
    with pytest.raises(PuzzleError, match=r"test\.toml") as error:
        shaded_by(table)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "This says nothing."),
        ({"of": "either", "size": 2}, '`of` must be "shaded" or "unshaded"'),
        ({"size": 0}, "`size` must allow at least 1"),
        ({"size": 2, "different": 3}, "`different` asks for more digits than `size` allows cells."),
        ({"height": "digit"}, 'a range such as "1-7", or "size", not "digit".'),
        ({"rule": "thermo"}, '`rule` must be "renban"'),
        ({"sum": "N"}, "no number or declared unknown"),
        ({"size": 2, "within": "region"}, "reads the boxes, but the puzzle has none."),
    ],
)
def test_a_bad_area_rule_names_its_cause(fields, cause):
    with pytest.raises(PuzzleError, match=r"clue 1 \(areas\)") as error:
        puzzle_of({"type": "areas", "of": "shaded"} | fields, shading={}, size=5)
    assert cause in str(error.value)


def test_a_shade_that_is_counted_by_digit_pins_uniqueness_patterns():
    counted, uncounted = shaded_by({"kind": "doublers"}), shaded_by(cells(per_house=1))
    assert (pinned(counted, (0, 1)), touched(counted.rules)) == ("the shading reads r1c1 of its pattern", 0xFFFF)
    assert (pinned(uncounted, (0, 1)), touched(uncounted.rules)) == (None, 0)


def test_the_ends_of_a_snake_are_drawn():
    picture = Picture(shaded_by(cells(shape="snake", ends="r1c1 r4c4")))
    assert (picture.palette, [shape.style for shape in picture.grid].count("snake-end")) == ("green-cream", 2)
