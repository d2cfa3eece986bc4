"""The clauses of each clue type accept exactly the finished grids that its plain check accepts."""

import os
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.check import is_shading, is_solution
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.shading import Shading
from stepsolver.referee.model import Model
from tests.generated.entries import TYPES, random_entry, random_modifiers, try_clue
from tests.generated.grids import random_filling
from tests.generated.puzzles import PROPERTIES, SHADED_VALUES, SHADINGS, frame

SCALE = int(os.environ.get("STEPSOLVER_TEST_SCALE", "1"))
GLOBAL_RULES = {"anti-king", "anti-knight", "diagonal", "disjoint-groups", "non-consecutive", "shade-fortress"}
RARELY_TRUE = {"global-entropy", "magic-square"}
RICH_TYPES = {"areas", "not", "shades", "runs", "count", "sum", "island", "islands", "island-skyscraper", "segment-sum"}


@cache
def fillings(size, low, shading):
    board, random = build_puzzle(frame(size, low, shading), "test").board, Random(size)
    samples = [random_filling(board, random) for _ in range(6)]
    return [Filling(one.digits, other.shaded) for one in samples for other in samples]


def accepts(model, filling, *switches):
    candidates = enumerate(model.rules.board.candidates_of(filling))
    return model.formula.solve([*switches, *(model.grid.within(cell, 1 << c) for cell, c in candidates)])


@pytest.mark.parametrize("name", TYPES)
def test_clauses_agree_with_the_plain_check(name):
    random, seen, left = Random(name), set(), (60 if name in RICH_TYPES else 12) * SCALE
    while left:
        size, low, shading = random.choice((4, 4, 5, 6)), random.randint(0, 1), random.choice(SHADINGS)
        empty = frame(size, low, shading, random.choice(SHADED_VALUES))
        board = build_puzzle(empty, "test").board
        entry = random_entry(board, name, random_modifiers(board, name, random), random)
        if not (clue := try_clue(empty, entry)):
            continue
        left -= 1
        puzzle = build_puzzle(empty | {"clues": [entry]}, "test")
        model = Model(puzzle.rules, Clock(), switched=True)
        switch = model.switch(0)
        for filling in fillings(size, low, shading):
            holds = clue.holds(board, filling)
            stated = all(filling.shaded[cell] == shaded for cell, shaded in puzzle.shades)
            assert (accepts(model, filling, switch) and stated) == holds, (empty, entry, filling)
            seen.add(holds)
        assert accepts(model, filling), "a clue that is switched off says nothing"
    assert seen == {True, False} or name in GLOBAL_RULES | RARELY_TRUE


@pytest.mark.parametrize("shading", ["yin-yang", "nurikabe"])
@pytest.mark.parametrize("size", [4, 5, 6])
def test_shading_rules_agree_with_the_plain_check(shading, size):
    rules = build_puzzle(frame(size, 1, shading), "test").rules
    model, random, seen = Model(rules, Clock()), Random(size), set()
    for filling in fillings(size, 1, shading) * 20 * SCALE:
        flipped = random.sample(rules.board.cells, random.randint(0, 3))
        shaded = tuple(shade != (cell in flipped) for cell, shade in enumerate(filling.shaded))
        seen.add(legal := is_shading(rules.board, shaded))
        assert accepts(model, filling._replace(shaded=shaded)) == legal, shaded
    assert seen == {True, False}


@pytest.mark.parametrize("shading", PROPERTIES)
@pytest.mark.parametrize("size", [4, 6])
def test_every_property_agrees_with_the_plain_check(shading, size):
    """The referee's own grids are legal, and so are just those near them that it accepts."""
    puzzle, random, seen = build_puzzle(frame(size, 1, shading), "test"), Random(size), set()
    model = Model(puzzle.rules, Clock())
    for _ in range(3 * SCALE):
        last = random_filling(puzzle.board, random)
        for _ in range(60):
            flipped = random.sample(random.choice(puzzle.board.windows), random.randint(0, 4))
            filling = last._replace(shaded=tuple(shade != (cell in flipped) for cell, shade in enumerate(last.shaded)))
            seen.add(legal := is_solution(puzzle, filling))
            assert accepts(model, filling) == legal, filling
            last = filling if legal else last
    assert seen == {True, False} or shading == "free"


SHADES = [(), (True,), (False,), (True, False)]


@pytest.mark.parametrize("connected", SHADES)
@pytest.mark.parametrize("no_2x2", SHADES)
def test_any_mix_of_properties_agrees_with_the_plain_check(connected, no_2x2):
    """Legal shadings are found by walking from one to the next, so that the lemmas meet many."""
    puzzle = build_puzzle(frame(4, 1, "nurikabe") | {"clues": [{"type": "islands", "no_touch": True}]}, "test")
    board = replace(puzzle.board, shading=Shading(connected, no_2x2))
    model, random, seen = Model(replace(puzzle, board=board).rules, Clock(), switched=True), Random(1), set()
    last = fillings(4, 1, "yin-yang")[0]
    for _ in range(300 * SCALE):
        flipped = random.sample(board.cells, random.randint(1, 3))
        filling = last._replace(shaded=tuple(shade != (cell in flipped) for cell, shade in enumerate(last.shaded)))
        seen.add(legal := is_shading(board, filling.shaded))
        assert accepts(model, filling) == legal, filling
        assert accepts(model, filling, model.switch(0)) == (legal and puzzle.clues[0].holds(board, filling)), filling
        last = filling if legal else last
    assert True in seen
