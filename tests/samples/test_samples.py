"""Every sample is solved by reasoning, proven step by step, and pinned as Markdown."""

import json
from dataclasses import replace
from functools import cache

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

import stepsolver
from stepsolver.verify import verify
from tests.support import ROOT

NAMES = sorted(path.stem for path in (ROOT / "samples").glob("*.toml"))
pytestmark = pytest.mark.parametrize("name", NAMES)


class Markdown(SingleFileSnapshotExtension):
    file_extension = _file_extension = "md"
    _write_mode = WriteMode.TEXT


@cache
def solved(name):
    return stepsolver.solve(stepsolver.load(f"sample:{name}"))


def test_solved_without_bifurcation_as_stored(name):
    path = solved(name)
    assert (path.status, path.message) == ("solved", "")
    assert path.solution.digits == path.puzzle.stored_digits
    assert {step.kind for step in path.steps} <= {"direct", "convention", "what-if"}


def test_verified(name):
    path = solved(name)
    result = verify(path.puzzle, json.loads(stepsolver.render(path, "json")))
    assert result.ok, result.message


def test_readable(name):
    path = solved(name)
    lengths = sorted(len(step.text) for step in path.steps)
    assert lengths[len(lengths) // 2] <= 240 and lengths[-1] <= 1500
    assert all(len(step.text) <= 750 for step in path.steps if step.kind == "direct")
    assert 1 <= sum(step.key for step in path.steps) <= 25
    assert len(stepsolver.render(path, "html").encode()) < 1_500_000


def test_walkthrough(name, snapshot):
    assert stepsolver.render(solved(name), "markdown") == snapshot.use_extension(Markdown)


def test_the_order_of_the_clues_changes_no_step(name):
    path = solved(name)
    other = stepsolver.solve(replace(path.puzzle, clues=path.puzzle.clues[::-1]))
    assert [(step.technique, step.rating) for step in other.steps] == [(s.technique, s.rating) for s in path.steps]
