"""Whole paths through classics, and the conditions on uniqueness patterns."""

from dataclasses import replace

import pytest

import stepsolver
from stepsolver.model.bitset import lowest
from stepsolver.model.facts import Holds
from stepsolver.model.grid import Grid
from stepsolver.reports.record import record
from stepsolver.techniques.classic import forcing, forcing_steps
from stepsolver.techniques.classic.uniqueness import graves
from stepsolver.verify import verify
from tests.classic.grids import BY_HARDEST
from tests.classic.positions import PLAIN, found, position
from tests.support import puzzle_of

RECTANGLE = ["r1c1 in 1 2", "r2c1 in 1 2", "r1c4 in 1 2"]


def solved(grid, **options):
    return stepsolver.solve(stepsolver.load(grid), **options)


@pytest.mark.parametrize("hardest", BY_HARDEST)
def test_a_path_is_proven_step_by_step(hardest):
    path = solved(BY_HARDEST[hardest])
    assert path.grade.hardest == hardest
    verification = verify(path.puzzle, record(path))
    assert verification.ok, verification.message


@pytest.mark.parametrize("hardest", BY_HARDEST)
def test_the_rating_survives_transposing_and_relabelling(hardest):
    grid = BY_HARDEST[hardest]
    other = "".join(grid[column::9] for column in range(9)).translate(str.maketrans("123456789", "472915836"))
    assert solved(other).grade.rating == solved(grid).grade.rating


@pytest.mark.parametrize(("limit", "kind"), [(2, "what-if"), (1, "bifurcation")])
def test_a_refutation_past_the_limit_is_called_a_bifurcation(monkeypatch, limit, kind):
    monkeypatch.setattr(forcing_steps, "WHAT_IF_STEPS", limit)
    (step,) = forcing.dynamic_chains(position(["r1c1 in 1 2", "r1c5 in 1 3", "r5c1 in 2 3"]))
    assert step.kind == kind
    assert [sub.kind for sub in step.steps] == ["assume", "direct", "direct", "contradiction"]


def test_a_chain_is_shortened_before_it_is_called_a_bifurcation(monkeypatch):
    grid = ".2..5...98......1.7.3...2......89.2...2...4...6.37......9...3.2.1......55...2..7."
    path = solved(grid)
    assert verify(path.puzzle, record(path)).ok
    assert "bifurcation" not in {step.kind for step in path.steps}
    monkeypatch.setattr(forcing, "_MOST_SHORTENED", 0)
    assert "bifurcation" in {step.kind for step in solved(grid).steps}


def test_forcing_chains_are_left_to_the_general_trials_when_there_are_clues():
    assert not list(forcing.propagators(puzzle_of('[[clues]]\ntype = "anti-king"').rules))


def before_the_grave():
    path = solved(BY_HARDEST["bug"])
    grid = Grid.start(path.puzzle)
    for step in path.steps:
        if step.technique == "bug":
            return grid, step
        for fact in step.deduction.conclusions:
            grid.apply(fact)


def test_a_grave_needs_two_places_for_every_digit():
    grid, step = before_the_grave()
    assert [d.conclusions for d in graves(grid)] == [step.deduction.conclusions]
    cell = next(c for c in step.deduction.marks.cells if grid.ranks[c].bit_count() == 2)
    grid.apply(Holds(cell, lowest(grid.ranks[cell])))
    assert not list(graves(grid))


def test_uniqueness_is_not_assumed():
    assert not found(position(RECTANGLE, unique=False), "unique-rectangle")
    assert not any(step.deduction.needs_unique for step in solved(BY_HARDEST["bug"], uniqueness=False).steps)


def test_the_referee_is_not_asked_until_a_pattern_is_found():
    grid = position(RECTANGLE[:1])
    grid.unique = lambda: pytest.fail("asked too soon")
    assert not found(grid, "unique-rectangle")


def test_a_rectangle_in_four_boxes_is_not_deadly():
    assert not found(position(["r1c1 in 1 2", "r5c1 in 1 2", "r1c4 in 1 2"]), "unique-rectangle")


@pytest.mark.parametrize(("cells", "fires"), [("r2c4 r2c5", False), ("r8c8 r8c9", True)])
def test_a_clue_on_a_corner_tells_the_fillings_apart(cells, fires):
    puzzle = puzzle_of(f'[[clues]]\ntype = "thermo"\ncells = "{cells}"')
    assert bool(found(position(RECTANGLE, puzzle), "unique-rectangle")) == fires


def test_a_given_corner_tells_the_fillings_apart():
    corners = ["r1c4=2", "r2c1=2"]
    assert found(position(["r1c1=1", *corners]), "avoidable-rectangle")
    assert not found(position(corners, replace(PLAIN, givens=((0, 1),))), "avoidable-rectangle")
