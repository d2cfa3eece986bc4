import json
import subprocess
import sys

import pytest

from stepsolver import reports
from stepsolver.reports.record import error_record, record
from tests.reports import paths
from tests.support import ROOT


def test_a_solved_record():
    found = json.loads(reports.render(paths.solved(), "json"))
    assert list(found) == ["format", "title", "status", "message", "solution", "grade", "chapters", "steps"]
    assert found["solution"] == {"digits": list(paths.FILLING.digits), "shading": "#####..##..##..#"}
    assert found["grade"].items() >= {"rating": 5.5, "label": "very hard", "effort": 1500.0, "hardest": "trial"}.items()
    assert found["steps"][1] == {
        "technique": "easy",
        "kind": "direct",
        "rating": 1.2,
        "key": False,
        "text": "Second reason. So r1c2 is 2.",
        "clues": [0],
        "houses": ["row 1"],
        "properties": [],
        "premises": ["r1c1=1"],
        "conclusions": ["r1c2=2"],
        "steps": [],
    }
    assert [step["kind"] for step in found["steps"][4]["steps"]] == ["assume", "direct", "contradiction"]


def test_only_a_uniqueness_step_names_its_pattern():
    steps = record(paths.solved())["steps"]
    assert [(step["needs_unique"], step["pattern"]) for step in steps if "pattern" in step] == [
        (True, ["r1c1", "r1c2"])
    ]


def test_an_ambiguous_puzzle_has_two_solutions_and_no_grade():
    found = record(paths.unsolved("multiple"), steps=False)
    assert (found["solution"], found["grade"], found["differing_cells"]) == (None, None, ["r1c3", "r1c4"])
    assert [solution["digits"][:4] for solution in found["solutions"]] == [[1, 2, 3, 4], [1, 2, 4, 3]]
    assert "steps" not in found


def test_a_broken_puzzle_names_its_conflict():
    found = record(paths.unsolved("no-solution"))
    assert (found["conflicting_clues"], found["conflicting_cells"]) == ([1], ["r1c1"])


def test_an_error_has_the_fields_of_any_record():
    assert list(error_record("invalid", "Why.")) == list(record(paths.solved()))


def test_a_hint_record():
    found = json.loads(reports.render_hint(paths.hint(1), "json"))
    assert found == {"format": 1, "status": "hint", "text": "Look at row 3.", "cells": ["r3c1", "r3c2"], "steps": []}


def test_text_survives_the_record_and_is_printable():
    written = reports.render(paths.hostile(), "json")
    assert json.loads(written)["title"] == paths.HOSTILE
    assert written.replace("\n", "").isprintable()


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="Choose from text, markdown, json, html"):
        reports.render(paths.solved(), "pdf")


def test_only_the_page_needs_jinja():
    code = "import sys, reports.record, reports.text, reports.markdown; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
