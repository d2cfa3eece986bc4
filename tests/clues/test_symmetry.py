"""A puzzle is called symmetric only if swapping the shades changes no verdict."""

import random
from itertools import product

import pytest

from stepsolver.model.board import Filling
from stepsolver.model.errors import PuzzleError
from tests.clues.samples import GRIDS, LOCAL, MODIFIERS, UNMODIFIED, puzzle_of, random_entry, random_filling

LINE = "r1c1 r1c2 r3c3"


def clue(name, **fields):
    return {"type": name, "cells": LINE, **fields}


CASES = [
    (True, 1, []),
    (True, -1, [clue("renban"), clue("nabner"), clue("arrow"), clue("between"), clue("segment-sum")]),
    (False, 2, [clue("renban")]),
    (True, 2, [clue("renban", reads="digit"), clue("cage")]),
    (True, 3, [clue("odd")]),
    (False, 2, [clue("odd")]),
    (True, 1, [clue("thermo")]),
    (False, -1, [clue("thermo")]),
    (True, -1, [clue("cage", sum=0)]),
    (False, -1, [clue("cage", sum=3)]),
    (True, -1, [clue("sum", value=6, when="unshaded"), clue("sum", value=-6, when="shaded")]),
    (True, 1, [clue("renban", when="shaded unshaded"), clue("nabner", when="mixed")]),
    (False, 1, [clue("renban", when="shaded"), clue("nabner", when="unshaded")]),
    (True, 1, [clue("renban", when="shaded"), clue("renban", when="unshaded", cells="r3c3 r1c1 r1c2")]),
    (False, 1, [clue("even", each="cell", when="shaded"), clue("odd", each="cell", when="unshaded")]),
    (True, 1, [clue("whisper", gap=2, each="segment", shade="same")]),
    (False, 1, [clue("renban", each="segment", when="shaded")]),
    (True, 1, [clue("count", cells="r2c2", look="n e s", reach="sight", of="same")]),
    (True, 1, [clue("sum", cells="r2c2", look="e s", of="opposite")]),
    (False, -1, [clue("sum", cells="r2c2", look="e s", of="opposite")]),
    (True, 1, [clue("count", cells="r1c1 r1c2", of="shaded", value=1)]),
    (False, 1, [clue("count", of="shaded", value=1)]),
    (False, 1, [clue("renban", shade="shaded")]),
    (False, 1, [{"type": "shade-fortress"}]),
    (False, 1, [{"type": "islands", "distinct": True}]),
]


def yin_yang(clues, factor):
    return puzzle_of(*clues, shading={"kind": "yin-yang", "shaded_value": factor}, size=4)


def tells_apart(puzzle, filling):
    return len({all(c.holds(puzzle.board, f) for c in puzzle.clues) for f in (filling, filling.swapped())}) > 1


@pytest.mark.parametrize(("symmetric", "factor", "clues"), CASES)
def test_symmetry_matches_enumeration(symmetric, factor, clues):
    puzzle, rng = yin_yang(clues, factor), random.Random(0)
    assert puzzle.symmetric == symmetric
    fillings = (
        Filling(tuple(rank + 1 for rank in ranks), tuple(shades.get(cell, rng.random() < 0.5) for cell in range(16)))
        for ranks in GRIDS
        for shades in ({0: False, 1: second, 10: third} for second, third in product((False, True), repeat=2))
    )
    assert any(tells_apart(puzzle, filling) for filling in fillings) != symmetric


def test_a_stated_shade_or_nurikabe_is_never_symmetric():
    assert not puzzle_of(shading={"kind": "yin-yang", "shaded": "r1c1"}).symmetric
    assert not puzzle_of(shading="nurikabe").symmetric
    assert not puzzle_of().symmetric


def _swapped_words(entry):
    other = {"shaded": "unshaded", "unshaded": "shaded"}
    changed = {k: " ".join(other.get(w, w) for w in entry[k].split()) for k in ("when", "of") if k in entry}
    return entry | changed


def test_random_clues_are_never_wrongly_symmetric():
    rng, found = random.Random(1), 0
    for name in [*LOCAL, *UNMODIFIED, *["count", "sum"] * 4] * 8:
        entry = random_entry(rng, name, *(rng.choice(MODIFIERS) if name in LOCAL and rng.random() < 0.6 else ()))
        try:
            puzzle = yin_yang([entry, _swapped_words(entry)][: rng.randint(1, 2)], rng.choice((1, -1, -1, 2, 3)))
        except PuzzleError:
            continue
        if puzzle.symmetric and name != "islands":  # Its no_2x2 is symmetric only on a legal shading.
            found += 1
            assert not any(tells_apart(puzzle, random_filling(rng, puzzle.board)) for _ in range(30)), entry
    assert found > 70
