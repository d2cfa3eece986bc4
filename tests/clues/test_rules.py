"""The plain checks, against cases worked out from each rule's statement."""

import tomllib

import pytest

from stepsolver.clues.check import is_solution
from stepsolver.model.board import Filling
from tests.clues.samples import puzzle_of

DIGITS = "123456 456123 231564 564231 312645 645312"
SHADES = "##..#. .##.#. ..###. .#.... ...... ......"
GRID = Filling(tuple(map(int, DIGITS.replace(" ", ""))), tuple(mark == "#" for mark in SHADES.replace(" ", "")))

# A type, the fields that it is always given, fields under which it holds on GRID, and fields under which it does not.
PLAIN = [
    ("renban", "", 'cells="r1c3 r1c1 r1c2"', 'cells="r1c1 r1c2 r1c4"'),
    ("nabner", "", 'cells="r1c1 r1c3 r1c5"', 'cells="r1c1 r1c4 r1c2"'),
    ("whisper", 'cells="r1c1 r2c1 r3c1"', "gap=2", "gap=3"),
    ("thermo", 'cells="r1c3 r1c4 r2c1"', "slow=true", "slow=false"),
    ("palindrome", "", 'cells="r1c1 r1c2 r2c4"', 'cells="r1c1 r2c4 r1c2"'),
    ("between", "", 'cells="r1c4 r1c2 r1c1"', 'cells="r1c4 r2c1 r1c1"'),
    ("lockout", "gap=3", 'cells="r1c2 r1c6 r1c1 r1c5"', 'cells="r1c2 r2c2 r1c5"'),
    ("parity", "", 'cells="r1c1 r1c2 r1c3"', 'cells="r1c1 r1c2 r1c4"'),
    ("entropic", "", 'cells="r1c1 r1c3 r1c5 r1c2"', 'cells="r1c1 r1c3 r1c2"'),
    ("modular", "", 'cells="r1c1 r1c2 r1c3 r1c4"', 'cells="r1c1 r1c2 r1c4"'),
    ("arrow", "", 'cells="r1c3 r1c2 r1c1"', 'cells="r1c1 r1c2 r1c3"'),
    ("arrow", "pill=2", 'cells="r1c1 r1c2 r1c6 r2c3"', 'cells="r1c2 r1c1 r1c6 r2c3"'),
    ("double-arrow", "", 'cells="r1c1 r1c2 r1c3 r1c4"', 'cells="r1c1 r1c2 r1c3"'),
    ("zipper", "", 'cells="r1c1 r1c2 r1c5 r1c3 r1c4"', 'cells="r1c1 r1c2 r1c6 r1c3 r1c4"'),
    ("region-sum", "", 'cells="r1c1 r1c3 r1c4"', 'cells="r1c2 r1c3 r1c4"'),
    ("little-killer", 'cells="r1c2 r2c1"', "sum=6", "sum=7"),
    ("segment-sum", "", 'cells="r1c1 r1c2 r1c3"', 'cells="r1c1 r1c2 r1c3 r1c4"'),
    ("segment-sum", "", 'cells="r1c1 r1c3 r1c2 r1c1"', 'cells="r1c1 r1c3 r1c2"'),
    ("white-dot", 'cells="r1c1 r1c3"', "difference=2", "difference=2, negate=true"),
    ("black-dot", 'cells="r1c6 r1c2"', "ratio=3", "ratio=2"),
    ("greater-than", "", 'cells="r1c2 r1c1"', 'cells="r1c1 r1c2"'),
    ("cage", "sum=8", 'cells="r1c3 r1c5"', 'cells="r1c4 r2c1"'),
    ("quad", 'cells="r1c4 r2c1 r1c1"', 'digits="44"', 'digits="11"'),
    ("quad", 'cells="r1c1 r1c2", negate=true', 'digits="34"', 'digits="23"'),
    ("minimum", "", 'cells="r1c1 r1c2"', 'cells="r1c2"'),
    ("maximum", "", 'cells="r1c6"', 'cells="r1c5"'),
    ("clone", 'cells="r1c1 r1c2"', 'copy="r2c4 r2c5"', 'copy="r2c5 r2c4"'),
    ("indexer", 'cells="r2c1"', 'kind="column"', 'kind="row"'),
    ("indexer", 'kind="box"', 'cells="r1c4"', 'cells="r3c1"'),
    ("sandwich", 'side="left", index=1', "value=14", "value=21"),
    ("x-sum", 'side="right", index=2', "value=6", "value=15"),
    ("skyscraper", 'side="top", index=1', "value=4", "value=3"),
    ("island", 'cells="r1c3"', "size=3, sum=8, height=4, size_times_sum=24", 'height="digit"'),
    ("islands", "", 'cells="r1c3 r6c6", min_size=3', 'cells="r1c3"'),
    ("island-skyscraper", "index=1, value=2", 'side="left"', 'side="right"'),
    ("count", 'cells="r1c1", look="e"', 'of="same", value=2', 'of="opposite", value=2'),
    ("count", 'look="n e s w", reach="sight", of="same"', 'cells="r3c3", value=4', 'cells="r3c3", value=3'),
    ("count", 'look="e s", reach="next", of="shaded"', 'cells="r1c1"', 'cells="r1c2"'),
    ("sum", 'side="left", index=2, of="shaded", value=11', 'reach="first-run"', 'reach="all"'),
    ("renban", 'cells="r1c1 r1c2 r1c4 r1c6"', 'each="segment", when="shaded"', 'each="segment"'),
    ("odd", 'cells="r1c1 r1c4", each="cell"', 'when="shaded"', 'when="unshaded"'),
    ("nabner", 'cells="r1c2 r1c3"', 'when="shaded unshaded"', 'when="mixed"'),
    ("renban", 'cells="r1c2 r1c3"', 'shade="different"', 'shade="same"'),
]
SIGNED = [
    ("thermo", "", 'cells="r1c2 r1c1 r1c3"', 'cells="r1c1 r1c2"'),
    ("cage", 'cells="r1c2 r1c3", sum=5', 'reads="digit"', 'reads="value"'),
    ("nabner", "", 'cells="r1c2 r3c1"', 'cells="r1c2 r2c5"'),
]


@pytest.mark.parametrize(
    ("factor", "name", "always", "true", "false"), [(1, *case) for case in PLAIN] + [(-1, *case) for case in SIGNED]
)
def test_plain_check(factor, name, always, true, false):
    for fields, expected in ((true, True), (false, False)):
        entry = tomllib.loads(f"clue = {{ {', '.join(filter(None, (always, fields)))} }}")["clue"]
        puzzle = puzzle_of({"type": name, **entry}, size=6, shading={"kind": "nurikabe", "shaded_value": factor})
        assert puzzle.clues[0].holds(puzzle.board, GRID) == expected, fields


def _shaded(marks):
    return Filling(GRID.digits, tuple(mark == "#" for mark in marks.replace(" ", "").ljust(36, ".")))


def test_is_solution_checks_every_part():
    nurikabe, good = puzzle_of(size=6, shading="nurikabe"), _shaded("##..#. .##.#. ..###.")
    assert is_solution(nurikabe, good)
    assert not is_solution(nurikabe, GRID), "the water is in two parts"
    assert not is_solution(nurikabe, _shaded("##.... ##....")), "a 2x2 block"
    assert not is_solution(nurikabe, good._replace(digits=(2, 1, *good.digits[2:]))), "a repeat in a column"
    assert not is_solution(puzzle_of(size=6, shading="yin-yang"), good)
    assert not is_solution(puzzle_of(size=6, shading="nurikabe", givens="2" + "." * 35), good)
    assert not is_solution(puzzle_of(size=6, shading={"kind": "nurikabe", "unshaded": "r1c1"}), good)
    assert not is_solution(puzzle_of({"type": "even", "cells": "r1c1"}, size=6, shading="nurikabe"), good)
