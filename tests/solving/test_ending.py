"""A path with no solution ends on the rule that breaks."""

import json
from dataclasses import replace
from random import Random

import pytest

import stepsolver
from stepsolver.verify import verify


def with_a_wrong_digit(name, seed):
    """The sample with one more given, which clashes with no other."""
    puzzle, chance = stepsolver.load(f"sample:{name}"), Random(seed)
    board, givens = puzzle.board, dict(puzzle.givens)
    while True:
        cell, digit = chance.choice(board.cells), chance.choice(board.digits)
        seen = {givens.get(peer) for peer in puzzle.rules.peer_lists[cell]}
        if cell not in givens and digit not in (*seen, puzzle.stored_digits[cell]):
            return replace(puzzle, givens=(*puzzle.givens, (cell, digit)), stored_digits=None)


@pytest.mark.parametrize("name", ["classic", "gentle-signed", "gentle-fjord", "island-sums"])
@pytest.mark.parametrize("seed", range(2))
def test_the_last_step_is_the_broken_rule_and_all_are_proven(name, seed):
    puzzle = with_a_wrong_digit(name, seed)
    path = stepsolver.solve(puzzle)
    assert path.status == "no-solution"
    assert [place for place, step in enumerate(path.steps) if step.kind == "contradiction"] == [len(path.steps) - 1]
    assert verify(puzzle, json.loads(stepsolver.render(path, "json"))).ok
    assert "a rule breaks" in stepsolver.render(path, "text")
