"""Each technique against plain enumeration of one random clue on a 4x4 grid, and the words of all that it finds."""

import random
from functools import cache
from itertools import product

import pytest

from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Finder
from stepsolver.model.facts import Lacks, excluded
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Distinct, Scan
from stepsolver.techniques import possibilities
from tests.clues.samples import puzzle_of, random_puzzles

PLAIN = [(None, None)] * 6
CONDITIONAL = [(None, when) for when in ("shaded", "unshaded", "mixed", "shaded unshaded")]
SEGMENTED = [("segment", when) for when in (None, None, "shaded")]

CLUES = {
    "restriction": {"even": [(None, None), ("cell", "shaded")], "candidates": PLAIN[:2]},
    "no-repeats": {"cage": PLAIN},
    "conditional-clue": dict.fromkeys(("renban", "cage", "arrow", "between"), CONDITIONAL),
    "clue-in-either-shade": dict.fromkeys(("count", "sum"), PLAIN * 5),
    "sandwich-ends": {"sandwich": PLAIN * 2},
    "clue-extent": {"x-sum": PLAIN * 2, "sum": PLAIN * 5},
    "line-pattern": dict.fromkeys(("entropic", "modular"), PLAIN),
    "clue-fillings": {**dict.fromkeys(("between", "lockout", "skyscraper"), PLAIN * 2), "sum": PLAIN * 5},
    "segment-cases": dict.fromkeys(("renban", "cage", "thermo", "between"), SEGMENTED),
}
POSITIONS = 12
MOST_FILLINGS = 300
LONGEST_REASON = 500
"""Reached only where one clue is argued inside the case of another."""


def random_masks(rng, board, cells):
    """Random candidates in these cells, few enough to enumerate."""
    masks, count, room = [board.full] * len(board.cells), len(board.digits), MOST_FILLINGS
    for cell in rng.sample(cells, len(cells)):
        size = rng.randint(1, min(count, room))
        masks[cell], room = bitset(rng.sample(range(count), size)), room // size
    return masks


def solutions(puzzle, cells, masks):
    """The fillings of these cells that repeat no digit in a house and pass the clues' plain checks."""
    board, found = puzzle.board, []
    pairs = [(a, b) for a in cells for b in cells if a < b and puzzle.rules.house_peers[a] >> b & 1]
    for choice in product(*(members(masks[cell]) for cell in cells)):
        chosen = [0] * len(masks)
        for cell, candidate in zip(cells, choice, strict=True):
            chosen[cell] = candidate
        apart = all((chosen[a] - chosen[b]) % board.size for a, b in pairs)
        if apart and all(clue.holds(board, board.filling_of(chosen)) for clue in puzzle.clues):
            found.append(chosen)
    return found


def cells_of(puzzle):
    """Every cell that the clue's plain check may read."""
    (clue,), stated = puzzle.clues, (rule for rule in puzzle.rules.primitives if rule.source.clue is not None)
    return sorted({*clue.line(puzzle.board), *(cell for rule in stated for cell in rule.cells)})


def removes_none(cuts, kept):
    return not any(mask >> solution[cell] & 1 for cell, mask in cuts for solution in kept)


@cache
def puzzles_of(name, modifiers):
    return [puzzle for _, puzzle in random_puzzles(name, modifiers)]


def watchers_of(rules, technique):
    watchers = [*possibilities.rungs(rules), *(possibilities.fullest(rules, rule) for rule in rules.all(Distinct))]
    return [w for w in watchers if not isinstance(w, Finder) and w.technique.name == technique]


def test_every_technique_is_checked():
    assert {*CLUES, "last-shade", "no-lone-cell"} == {technique.name for technique in possibilities.TECHNIQUES}


@pytest.mark.parametrize("technique", CLUES)
def test_watchers_keep_every_solution_and_can_say_why(technique):
    rng, removals, breaks = random.Random(technique), 0, 0
    for puzzle in (p for name, modifiers in CLUES[technique].items() for p in puzzles_of(name, tuple(modifiers))):
        watchers, cells = watchers_of(puzzle.rules, technique), cells_of(puzzle)
        for _ in range(POSITIONS if watchers else 0):
            masks = random_masks(rng, puzzle.board, cells)
            kept = solutions(puzzle, cells, masks)
            for watcher in watchers:
                cuts = watcher.narrow(masks)
                assert not kept if cuts is None else removes_none(cuts, kept), puzzle.clues[0].fields(puzzle.board)
                removals, breaks = removals + bool(cuts), breaks + (cuts is None)
                for wanted in [None] if cuts is None else watcher.ideas(masks, cuts) if cuts else []:
                    text = watcher.explain(masks, wanted).text
                    assert text.endswith(".") and "  " not in text and " ," not in text, text
                    assert len(text) <= LONGEST_REASON, text
    assert removals >= 5 and breaks >= 1


@pytest.mark.parametrize("when", ["shaded", "unshaded", "shaded unshaded"])
def test_no_lone_cell_keeps_every_solution(when):
    cells = "r1c1 r1c2 r2c3 r3c3"
    runs = {"type": "count", "cells": cells, "each": "segment", "value": "2-4"}
    whisper = {"type": "whisper", "cells": cells, "each": "pair", "when": when, "gap": 3}
    puzzle = puzzle_of(runs, whisper, shading="yin-yang", size=4)
    (watcher,), masks = watchers_of(puzzle.rules, "no-lone-cell"), [puzzle.board.full] * 16
    cuts, kept = watcher.narrow(masks), solutions(puzzle, watcher.cells, masks)
    assert cuts and kept and removes_none(cuts, kept)


def test_last_shade_keeps_every_candidate():
    rng, puzzle, fired = random.Random(0), puzzle_of(shading="yin-yang", size=4), 0
    board = puzzle.board
    (finder,) = possibilities.rungs(puzzle.rules)
    for mask in rng.sample(range(1, board.full), 120):
        grid = Grid.start(puzzle)
        grid.apply(Lacks(0, board.full ^ mask))
        for deduction in finder.find(grid, finder.technique.rating):
            fired += 1
            assert not any(excluded(board, fact) & mask for fact in deduction.conclusions)
    assert fired >= 5


@pytest.mark.parametrize(
    "clue",
    [
        {"type": "between", "cells": "r1c1 r1c2 r2c2 r2c3 r3c4"},
        {"type": "lockout", "cells": "r1c1 r1c2 r2c3 r3c4", "gap": 3},
        {"type": "skyscraper", "side": "left", "index": 1, "value": 3},
    ],
    ids=lambda clue: clue["type"],
)
@pytest.mark.parametrize("shading", [None, {"kind": "yin-yang", "shaded_value": "negative"}], ids=["plain", "signed"])
def test_a_clues_own_remarks_are_true(clue, shading):
    rng, puzzle, made = random.Random(0), puzzle_of(clue, size=6, shading=shading), 0
    (scan,) = puzzle.rules.all(Scan)
    for _ in range(60):
        masks = random_masks(rng, puzzle.board, scan.cells)
        kept = solutions(puzzle, scan.cells, masks)
        doubted = tuple((cell, 1 << rng.choice(members(masks[cell]))) for cell in scan.cells)
        for text, cuts in scan.remarks(masks, doubted):
            made += 1
            assert removes_none(cuts, kept), text
    assert made >= 20
