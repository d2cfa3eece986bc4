"""The rules as a walkthrough states them, for the clues whose sentence depends on their fields."""

import tomllib

from tests.clues.samples import puzzle_of

CLUES = """
type="count", cells="r1c1", look="e se", of="shaded"
type="count", cells="r2c2", look="n e s w", reach="sight", of="same"
type="count", cells="r2c2", look="e w", reach="sight", of="shaded", shade="shaded"
type="count", cells="r3c3", look="n ne e se s sw w nw", reach="next", of="shaded"
type="count", cells="r1c1 r1c2 r1c3", of="shaded", value="1-2"
type="count", cells="r1c1 r1c2 r1c3", each="segment", value="2-9"
type="sum", side="top", index=4, of="shaded", value=22
type="sum", side="top", index=4, of="shaded", reach="first-run", value=22
type="sum", cells="r1c4 r1c5", over="r1c3 r1c2 r1c1"
type="sum", cells="r1c1 r2c2", value=7
type="sum", cells="r1c1 r2c2", value=7, when="mixed", negate=true
type="whisper", cells="r1c1 r1c2 r1c3", each="pair", when="mixed"
type="white-dot", each="pair", when="shaded"
type="renban", cells="r1c1 r1c2 r1c3", each="segment", when="shaded"
type="odd", cells="r1c1 r1c2"
type="even", cells="r1c1 r1c2", each="cell", when="shaded"
type="indexer", cells="r1c1", kind="column"
type="indexer", cells="r1c1", kind="box"
type="island", cells="r1c7", size="digit", sum=6
type="island", cells="r1c7", size_times_sum=24
type="islands", cells="r1c7 r8c4", distinct=true
"""


def test_rules_in_words(snapshot):
    lines = []
    for fields in CLUES.strip().splitlines():
        puzzle = puzzle_of(tomllib.loads(f"clue = {{ {fields} }}")["clue"], shading="yin-yang")
        lines += [fields, f"    {puzzle.clues[0].rule(puzzle.board)}"]
    assert "\n".join(lines) == snapshot


def test_a_negative_constraint_names_the_clue_that_lifts_it():
    dot, rest = {"type": "black-dot", "cells": "r1c1 r1c2"}, {"type": "black-dot", "each": "pair", "negate": True}
    puzzle = puzzle_of(dot, rest)
    expected = "In any two adjacent cells with no black dot between them, neither digit is twice the other."
    assert puzzle.clues[1].rule(puzzle.board) == expected
