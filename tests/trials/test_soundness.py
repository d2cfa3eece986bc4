"""On ambiguous puzzles, every trial holds in every solution, as plain enumeration lists them."""

import json
from random import Random

import pytest

import stepsolver
from stepsolver.verify import verify
from tests.generated.puzzles import Draft, frame
from tests.support import false_steps
from tests.trials.support import TRIALS, solve_by, steps_of

TYPES = ("renban", "nabner", "cage", "thermo", "count", "sum", "white-dot", "arrow", "whisper")
ONLY_IF_UNIQUE = ("nested-bifurcation", "search")
"""These ask the referee first, so an ambiguous puzzle never gets one."""


def drafts(technique):
    chance = Random(technique)
    for seed in range(200):
        shading = chance.choice(("yin-yang", "nurikabe"))
        draft = Draft(frame(chance.choice((4, 5, 6)), 1, shading, chance.choice(("digit", "negative"))), seed)
        for name in chance.choices(TYPES, k=6):
            draft.add_clue(name)
        if technique in ONLY_IF_UNIQUE:
            draft.narrow()
        yield draft


@pytest.mark.parametrize("technique", TRIALS)
def test_trials_hold_in_every_solution(technique):
    seen = 0
    for draft in drafts(technique):
        puzzle = draft.puzzle()
        path = solve_by(puzzle, technique)
        assert (path.status == "multiple") == (len(draft.solutions) > 1 + puzzle.symmetric)
        assert not [solution for solution in draft.solutions if false_steps(puzzle.board, path.steps, solution)]
        if steps_of(path, technique):
            result = verify(puzzle, json.loads(stepsolver.render(path, "json")))
            assert result.ok, result.message
            if (seen := seen + 1) == 3:
                return
    pytest.fail(f"{technique} was used in only {seen} puzzles")
