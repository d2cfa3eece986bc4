"""Files that users made with a release, which must keep working. They are in `released/`, and are never edited."""

import json
import os
import subprocess
import sys

import pytest

import stepsolver
from stepsolver import cli
from stepsolver.api import catalogue
from stepsolver.verify import verify
from tests.cli.running import easy, finish, start
from tests.support import ROOT

RELEASED = ROOT / "tests" / "released"
PUZZLES = sorted(record.stem for record in RELEASED.glob("*.json"))
TECHNIQUES = (RELEASED / "technique-names.txt").read_text("utf-8").split()


def released(name):
    return stepsolver.load(RELEASED / f"{name}.toml"), json.loads((RELEASED / f"{name}.json").read_text("utf-8"))


@pytest.mark.parametrize("name", PUZZLES)
def test_a_record_still_verifies(name):
    result = verify(*released(name))
    assert result.ok and "which lead to the solution." in result.message, result.message
    assert "it got the weaker check" in result.message


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_keeps_its_solution_and_its_record_keeps_its_fields(name):
    puzzle, old = released(name)
    new = json.loads(stepsolver.render(stepsolver.solve(puzzle), "json"))
    assert (new["status"], new["solution"]["digits"]) == ("solved", old["solution"]["digits"])
    assert puzzle.symmetric or new["solution"] == old["solution"]
    assert old.keys() <= new.keys() and old["grade"].keys() <= new["grade"].keys()
    assert old["steps"][0].keys() <= new["steps"][0].keys()


def test_a_position_still_gets_a_hint():
    hint = stepsolver.hint(stepsolver.load(RELEASED / "gentle-signed.toml"), RELEASED / "position.toml")
    assert hint.status == "hint" and hint.steps


def test_a_plugin_still_defines_its_rules(tmp_path):
    puzzle, plugin, record = RELEASED / "plugin.toml", ("--plugin", RELEASED / "plugin.py"), tmp_path / "path.json"
    for command in (("solve", puzzle, "-o", record), ("verify", puzzle, record)):
        result = finish(start(*command, *plugin))
        assert result.status == 0, result.err


def test_every_technique_name_can_be_excluded(capsys):
    assert cli.run(["solve", easy(1)[0], "--exclude", ",".join(TECHNIQUES)]) in (0, 1), capsys.readouterr().err


def test_a_former_name_finds_the_lesson_of_its_successor(capsys):
    for technique in catalogue():
        for name in {technique.name, *technique.formerly}.intersection(TECHNIQUES):
            assert cli.run(["techniques", name]) == 0
            assert f"({technique.name})" in capsys.readouterr().out


def test_a_users_own_reports_and_techniques_modules_are_left_alone(tmp_path):
    for name in ("reports", "techniques"):
        (tmp_path / f"{name}.py").write_text("OWN = True")
    (script := tmp_path / "script.py").write_text(
        "import reports, stepsolver\n"
        "path = stepsolver.solve(stepsolver.load('sample:gentle-signed'))\n"
        "import techniques\n"
        "print(path.status, '<svg' in stepsolver.render(path, 'html'), reports.OWN, techniques.OWN)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run([sys.executable, script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.stdout == "solved True True True\n", result.stderr
