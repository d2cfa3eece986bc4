"""Each kind of trial: a position that needs it, and one that does not."""

import json

import pytest

import stepsolver
from stepsolver.solving.trials import names
from stepsolver.verify import verify
from tests.support import false_steps, puzzle_of
from tests.trials.support import TRIALS, family, solve_by, steps_of

EXAMPLES = {
    "shade-what-if": "sample:lines-of-sight",
    "digit-what-if": "sample:classic",
    "either-way": "sample:classic",
    "bifurcation": "sample:classic",
    "one-rule": "sample:classic",
    "nested-bifurcation": "sample:classic",
    "search": "sample:classic",
}
KINDS = {"one-rule": "direct", "bifurcation": "bifurcation", "nested-bifurcation": "bifurcation", "search": "search"}
YIN_YANG = 'size = 4\n[shading]\nkind = "yin-yang"\n'


def test_every_technique_has_an_example():
    assert {*EXAMPLES, "assume", "convention", "implication"} == {technique.name for technique in names.TECHNIQUES}


@pytest.mark.parametrize("technique", TRIALS)
def test_example(technique, snapshot):
    puzzle = stepsolver.load(EXAMPLES[technique])
    path = solve_by(puzzle, technique)
    step = steps_of(path, technique)[0]
    assert step.kind == KINDS.get(technique, "what-if")
    assert not false_steps(puzzle.board, path.steps, stepsolver.check(puzzle).solution)
    result = verify(puzzle, json.loads(stepsolver.render(path, "json")))
    assert result.ok, result.message
    assert [relative.text for relative in family(step)] == snapshot


@pytest.mark.parametrize("technique", TRIALS)
def test_near_miss_where_direct_steps_do(technique):
    path = stepsolver.solve(stepsolver.load("sample:classic"), exclude=set(TRIALS) - {technique})
    assert path.status == "solved" and {step.kind for step in path.steps} == {"direct"}


@pytest.mark.parametrize("technique", TRIALS)
def test_near_miss_where_both_cases_hold(technique):
    path = solve_by(puzzle_of('size = 4\ngivens = "..34 3412 ..43 4321"'), technique)
    assert (path.status, path.steps) == ("multiple", ())


def test_the_limits_of_each_kind():
    puzzle = stepsolver.load("sample:classic")
    for technique, (least, most), nested in [
        ("digit-what-if", (0, 12), False),
        ("bifurcation", (13, 300), False),
        ("nested-bifurcation", (1, 300), True),
    ]:
        for step in steps_of(solve_by(puzzle, technique), technique):
            inside = [sub for sub in family(step)[1:] if sub.kind not in ("assume", "contradiction")]
            assert least <= len(inside) <= most
            assert any(sub.steps for sub in inside) == nested
            assert step.steps[0].kind == "assume"


def test_search_says_what_it_is():
    (step,) = steps_of(solve_by(stepsolver.load("sample:classic"), "search"), "search")
    assert step.rating == 12.0 and step.text.startswith("Computer search, not reasoning")


def test_no_bifurcation_stops_where_it_is_stuck():
    path = solve_by(stepsolver.load("sample:classic"), "bifurcation", "search", bifurcation=False)
    assert path.status == "stuck" and {step.kind for step in path.steps} == {"direct"}


def test_the_shades_of_a_symmetric_puzzle_are_named_once():
    path = stepsolver.solve(stepsolver.load("sample:signed-whatif-4"))
    (step,) = steps_of(path, "convention")
    assert step.kind == "convention" and not step.key and not step.premises


@pytest.mark.parametrize(("more", "named"), [("", 1), ('shaded = "r1c1"', 0), ('shaded_value = "double"', 0)])
def test_near_miss_where_something_tells_the_shades_apart(more, named):
    clue = 'clues = [{ type = "white-dot", cells = "r1c1 r1c2" }]\n'
    assert len(steps_of(stepsolver.solve(puzzle_of(clue + YIN_YANG + more)), "convention")) == named
