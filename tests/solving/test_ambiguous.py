"""With clues and givens removed until a sample is ambiguous, the status says so and every step still holds."""

import json
import tomllib
from random import Random

import pytest

import stepsolver
from stepsolver.clues.build import build_puzzle
from stepsolver.verify import verify
from tests.support import ROOT, false_steps

NAMES = ("gentle-signed", "gentle-fjord", "signed-direct-1", "fjord-direct-1", "lines-of-sight", "mixed-lines")


def loosened(name):
    data = tomllib.loads((ROOT / "samples" / f"{name}.toml").read_text())
    del data["solution"]
    Random(name).shuffle(data["clues"])
    while stepsolver.check(puzzle := build_puzzle(data, name)).status == "solved":
        data["clues"].pop()
    return puzzle


@pytest.mark.parametrize("name", NAMES)
def test_every_step_holds_in_every_solution(name):
    puzzle = loosened(name)
    path = stepsolver.solve(puzzle)
    assert path.status == "multiple" and path.steps and path.grade is None
    assert [false_steps(puzzle.board, path.steps, solution) for solution in path.verdict.solutions] == [[], []]
    # What is proven from the rules holds in the solutions that were not listed, too.
    result = verify(puzzle, json.loads(stepsolver.render(path, "json")))
    assert result.ok, result.message
