"""Hints find mistakes, take the easiest way on, and reveal no more than their level."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import stepsolver
from stepsolver.model.facts import Holds, Shade
from stepsolver.path import Position
from stepsolver.verify import verify
from tests.cli.running import AMBIGUOUS, BROKEN, CLASSIC, SOLUTION
from tests.support import false_steps


@cache
def solved(source):
    path = stepsolver.solve(stepsolver.load(source))
    return path.puzzle, path.solution


def symmetric():
    """A puzzle with every digit given, whose shading is unique only up to the swap."""
    puzzle, solution = solved("sample:signed-whatif-4")
    return replace(puzzle, givens=tuple(enumerate(solution.digits))), solution


def advanced(puzzle, position, steps):
    facts = [fact for step in steps for fact in step.deduction.conclusions]
    return Position(
        (*position.digits, *((f.cell, f.rank + puzzle.board.low) for f in facts if isinstance(f, Holds))),
        (*position.shades, *((f.cell, f.shaded) for f in facts if isinstance(f, Shade))),
    )


@cache
def playthrough(source):
    """Each position that a player reaches by following hints to the end, with its hint."""
    (puzzle, _), position, played = solved(source), Position(), []
    while (hint := stepsolver.hint(puzzle, position)).status == "hint":
        played.append((position, hint))
        position = advanced(puzzle, position, hint.steps)
        assert position != played[-1][0]
    assert hint.status == "finished"
    return played


SOURCES = ["sample:classic", "sample:gentle-signed", "sample:gentle-fjord"]


@pytest.mark.parametrize("source", SOURCES)
def test_following_hints_solves_the_puzzle_at_its_rating(source):
    puzzle, solution = solved(source)
    steps = [step for _, hint in playthrough(source) for step in hint.steps]
    assert not false_steps(puzzle.board, steps, solution)
    assert max(step.rating for step in steps) <= stepsolver.solve(puzzle).grade.rating


@pytest.mark.parametrize("source", SOURCES)
def test_a_hint_has_the_steps_that_it_needs_and_no_others(source):
    long = [hint for _, hint in playthrough(source) if len(hint.steps) > 1]
    assert long
    for hint in long[:3]:
        record = json.loads(stepsolver.render(hint, "json")) | {"status": "stuck", "solution": None}
        assert verify(hint.puzzle, record).ok
        for skipped in range(len(hint.steps) - 1):
            steps = [step for at, step in enumerate(record["steps"]) if at != skipped]
            assert not verify(hint.puzzle, record | {"steps": steps}).ok


@pytest.mark.parametrize("source", SOURCES)
def test_no_open_step_decides_a_cell_more_easily(source):
    puzzle, _ = solved(source)
    for position, hint in playthrough(source)[::6]:
        hardest = max(step.rating for step in hint.steps)
        rivals = stepsolver.hint(puzzle, position, every=True, max_rating=hardest).steps
        deciding = [step.rating for step in rivals if advanced(puzzle, position, [step]) != position]
        assert rivals and all((hardest, len(hint.steps)) <= (rating, 1) for rating in deciding)


@pytest.mark.parametrize("source", SOURCES)
def test_lower_levels_reveal_less(source):
    puzzle, _ = solved(source)
    for position, whole in playthrough(source)[::5]:
        where, idea = (stepsolver.hint(puzzle, position, level) for level in (1, 2))
        titles = [step.deduction.technique.title for step in whole.steps]
        assert where.steps == idea.steps == () and len(where.cells) > 1
        assert not any(title in where.text for title in titles) and all(title in idea.text for title in titles)
        assert idea.text.startswith(where.text) and not re.search(r"r\dc\d (is|are|cannot)\b", idea.text)
        assert all(step.text in whole.text for step in whole.steps)


@pytest.mark.parametrize("format", ["text", "markdown", "json", "html"])
def test_no_format_gives_the_step_away(run, format):
    where, whole = (run("hint", CLASSIC, "--level", level, "--format", format) for level in (1, 3))
    assert (where.status, whole.status) == (0, 0)
    assert "needs a" in whole.out and "needs a" not in where.out


def test_wrong_digits_are_listed_and_not_corrected(run):
    Path("mine.txt").write_text("94" + SOLUTION[2:40] + CLASSIC[40:])
    record = run("hint", CLASSIC, "--position", "mine.txt", "--format", "json").record
    text = "The digit is wrong in r1c1 and r1c2."
    assert record == {"format": 1, "status": "mistake", "text": text, "cells": ["r1c1", "r1c2"], "steps": []}


def test_a_finished_grid(run):
    result = run("hint", CLASSIC, "--position", SOLUTION, "--format", "json")
    assert (result.status, result.record["status"]) == (0, "finished")


def test_a_position_with_shades_and_a_zero(run):
    digits = "4.0..." + "." * 30
    for shading, status, cells in [("?#", "hint", None), ("?.", "mistake", ["r1c2"])]:
        Path("mine.toml").write_text(f'digits = "{digits}"\nshading = "{shading:?<36}"\n')
        record = run("hint", "sample:gentle-signed", "--position", "mine.toml", "--format", "json").record
        assert record["status"] == status and cells in (None, record["cells"])


def test_pencil_marks_are_checked_and_then_used():
    puzzle = stepsolver.load(CLASSIC)
    assert stepsolver.hint(puzzle, Position(marks=((0, (2, 9)),))).cells == ("r1c1",)
    position, hint = next((p, h) for p, h in playthrough("sample:classic") if len(h.steps) > 2)
    last = hint.steps[-1]
    marks = tuple((cell, tuple(puzzle.board.digits_in(mask))) for cell, mask in enumerate(last.before))
    (step,) = stepsolver.hint(puzzle, position._replace(marks=marks)).steps
    assert step.rating <= last.rating


@pytest.mark.parametrize("swap", [False, True])
def test_either_shading_of_a_symmetric_puzzle_is_right(run, swap):
    puzzle, solution = symmetric()
    solution = solution.swapped() if swap else solution
    shades = tuple(enumerate(solution.shaded))
    assert puzzle.symmetric and stepsolver.hint(puzzle, Position(shades=shades)).status == "finished"
    hint = stepsolver.hint(puzzle, Position(shades=shades[:8]))
    assert hint.steps[0].kind != "convention" and not false_steps(puzzle.board, hint.steps, solution)
    wrong = stepsolver.hint(puzzle, Position(shades=((0, not solution.shaded[0]), *shades[1:8])))
    assert (wrong.status, wrong.cells) == ("mistake", ("r1c1",))


def test_a_symmetric_puzzle_starts_by_naming_a_shade(run):
    puzzle, _ = symmetric()
    assert [step.kind for step in stepsolver.hint(puzzle).steps] == ["convention"]
    assert stepsolver.hint(puzzle, level=1).text.startswith("Look at the rules")


def test_all_lists_sound_steps_easiest_first_within_the_limits(run):
    puzzle, solution = solved("sample:classic")
    steps = stepsolver.hint(puzzle, every=True).steps
    assert {"hidden-single-box", "pointing", "skyscraper", "alternating-chain"} <= {step.technique for step in steps}
    assert not false_steps(puzzle.board, steps, solution)
    assert [step.rating for step in steps] == sorted(step.rating for step in steps)
    few = run("hint", CLASSIC, "--all", "--max-rating", 3, "--exclude", "pointing", "--format", "json").record["steps"]
    assert [step["text"] for step in few] == [s.text for s in steps if s.rating <= 3 and s.technique != "pointing"]
    ideas = run("hint", CLASSIC, "--all", "--level", 2, "--format", "json").record
    assert ideas["steps"] == [] and "Pointing: look at box" in ideas["text"]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [([AMBIGUOUS], "multiple"), ([BROKEN], "no-solution"), ([CLASSIC, "--max-rating", 1], "stuck")],
)
def test_when_there_is_no_hint(run, arguments, status):
    result = run("hint", *arguments, "--format", "json")
    assert (result.status, result.record["status"], result.record["cells"]) == (1, status, [])
    assert result.record["text"] in result.err
