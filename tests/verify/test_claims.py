"""What a record says beside its steps: real records pass, and each false claim is refused."""

import json

import pytest

import stepsolver
from stepsolver.verify import verify
from tests.support import puzzle_of
from tests.verify.test_verify import CLASSIC, LINES, broken, step

CLASH = puzzle_of("""
    size = 4
    givens = "1...\\n....\\n....\\n...4"
    clues = [{ type = "odd", cells = "r3c3" }, { type = "even", cells = "r1c1" }]
""")


def saved(puzzle):
    record = json.loads(stepsolver.render(stepsolver.solve(puzzle), "json"))
    assert verify(puzzle, record).ok
    return record


def refusal(puzzle, record):
    ok, message = verify(puzzle, record)
    assert not ok
    return message


def test_two_solutions_must_be_solutions_and_differ_where_the_record_says():
    record = saved(LINES)
    first, second = record["solutions"]
    ones = {"digits": [1] * 16, "shading": None}
    assert "first of the two solutions breaks" in refusal(LINES, record | {"solutions": [ones, second]})
    assert "second of the two solutions breaks" in refusal(LINES, record | {"solutions": [first, ones]})
    assert "are the same" in refusal(LINES, record | {"solutions": [first, first]})
    assert "must show two" in refusal(LINES, record | {"solutions": [first]})
    assert "not what `differing_cells` says" in refusal(LINES, record | {"differing_cells": ["r1c1"]})


def test_a_conflict_must_be_one():
    record = saved(CLASH)
    assert (record["conflicting_clues"], record["conflicting_cells"]) == ([1], ["r1c1"])
    assert "can all hold together" in refusal(CLASH, record | {"conflicting_clues": [0]})
    assert "can all hold together" in refusal(CLASH, record | {"conflicting_cells": ["r4c4"]})
    assert "has no given" in refusal(CLASH, record | {"conflicting_cells": ["r1c1", "r2c2"]})


def test_evidence_must_go_with_the_status():
    assert "`solution`, which does not go with" in refusal(CLASSIC, saved(CLASSIC) | {"status": "stuck"})
    assert "`solutions`, which does not go with" in refusal(LINES, saved(LINES) | {"status": "time-limit"})


def test_only_the_last_step_of_a_path_with_no_solution_may_break_a_rule():
    ending = broken("r1c1=1", [1])
    record = {"format": 1, "status": "no-solution", "steps": [ending]}
    assert verify(CLASH, record).message.startswith("Verified one step, which leads to a broken rule.")
    assert "is not the last step" in refusal(CLASH, record | {"steps": [ending, step("r1c1=1", "r1c2!=1")]})
    assert "is not the last step" in refusal(CLASH, record | {"status": "time-limit"})
    assert "do not contradict each other" in refusal(CLASH, record | {"steps": [broken("r1c1=1", [0])]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rating": 1.0}, "but the hardest step is rated"),
        ({"label": "fiendish"}, "label is not easy"),
        ({"hardest": "x-wing"}, "hardest technique is not that of any step"),
        ({"trial_share": 0.5}, "but they are 0 of 12 steps"),
        ({"bottlenecks": [12]}, "a bottleneck that is no step"),
    ],
)
def test_the_grade_must_be_that_of_the_steps(change, message):
    record = saved(CLASSIC)
    assert message in refusal(CLASSIC, record | {"grade": record["grade"] | change})


def test_search_keeps_its_rating():
    record = {"format": 1, "status": "stuck", "steps": [step("r1c1=1", "r1c2!=1", kind="search", rating=1.0)]}
    assert "search is rated 12.0" in refusal(CLASSIC, record)


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([(0, 4), (6, 11)], "Chapter 2 runs from position 6 to 11, but must take up the path at 5"),
        ([(0, 5), (5, 11)], "must take up the path at 6"),
        ([(0, 10)], "cover 11 steps, but the path has 12"),
        ([(0, 12)], "cover 13 steps, but the path has 12"),
        ([], "cover no steps, but the path has 12"),
    ],
)
def test_chapters_must_cover_the_steps_in_order(spans, message):
    chapters = [{"title": "A", "text": "B.", "first": first, "last": last} for first, last in spans]
    assert message in refusal(CLASSIC, saved(CLASSIC) | {"chapters": chapters})


def test_a_links_reading_is_no_claim_about_the_solve():
    assert verify(CLASSIC, saved(CLASSIC) | {"reading": {"understood": ["Normal rules."], "not_understood": []}}).ok
