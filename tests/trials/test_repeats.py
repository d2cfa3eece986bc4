"""What-ifs with one argument become one step."""

from stepsolver.engine.branches import refutation
from stepsolver.engine.engine import Engine
from stepsolver.engine.run import Run
from stepsolver.solving.tidy import narrate
from stepsolver.solving.trials.repeats import without_repeats
from stepsolver.solving.trials.trial import refuting
from tests.support import grid_of
from tests.techniques.harness import Prover, puzzle

TEXT = puzzle("")
PAIR = "r1c1 in 1 2, r1c2 in 1 2"


def not_a_one(cell, known):
    """The what-if that tries a 1 in a cell, with nothing but singles."""
    grid = grid_of(TEXT, known)
    run = Run(Engine(grid, []), grid.masks, ((cell, grid.board.full ^ 1),))
    assert run.follow(5)
    trial = refuting([refutation(run, 12)])
    return trial.argue(trial.conclusions, list(grid.rules.full))


def path_of(*trials):
    grid = grid_of(TEXT, PAIR)
    return grid, list(narrate(grid.rules, grid.masks, without_repeats(grid.rules, grid.masks, [[t] for t in trials])))


def test_one_argument_is_told_once():
    grid, (step,) = path_of(not_a_one(4, PAIR), not_a_one(5, PAIR))
    assert step.conclusions == ("r1c5!=1", "r1c6!=1")
    assert [inner.kind for inner in step.steps].count("assume") == 2
    assert "if r1c6 were 1" in step.text
    Prover(TEXT).prove(grid, step)


def test_a_what_if_that_rests_on_later_facts_stays_apart():
    _, steps = path_of(not_a_one(4, PAIR), not_a_one(76, "r9c1 in 1 2, r9c2 in 1 2"))
    assert [step.conclusions for step in steps] == [("r1c5!=1",), ("r9c5!=1",)]
