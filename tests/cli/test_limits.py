"""The time limit and Ctrl-C, in work that never looks at the clock. Such work would run for ever, not just be slow."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import stepsolver
from stepsolver.model.clock import Clock, OutOfTimeError
from tests.cli.running import CLASSIC, easy, finish, start

PUZZLE = 'size = 4\nclues = [{ type = "renban", cells = "r1c1 r1c2" }]'
LOADING, RULES, LADDER = (
    "stepsolver.clues.build.build_puzzle",
    "stepsolver.model.puzzle.Rules",
    "stepsolver.techniques.ladder.modules",
)
ENDLESS_RULE = """
from stepsolver import define_rule

@define_rule("endless", "it never decides")
def endless(cells):
    while True:
        pass
"""


def endless(*_):
    give_up = time.monotonic() + 60
    while time.monotonic() < give_up:
        with suppress(Exception):
            time.sleep(0.001)
    pytest.fail("the work was never stopped")


def interrupted(*_):
    raise KeyboardInterrupt


@pytest.fixture
def puzzle(tmp_path):
    (tmp_path / "record.json").write_text('{"format": 1, "status": "stuck", "steps": []}')
    (file := tmp_path / "puzzle.toml").write_text(PUZZLE)
    return file


def test_work_is_stopped_off_the_main_thread_and_nothing_follows():
    def stopped():
        with pytest.raises(OutOfTimeError):
            Clock(0).enforce(endless)
        time.sleep(0.5)
        return Clock(60).enforce(lambda: "done")

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(stopped).result() == "done"


def test_work_that_swallows_the_error_is_stopped_again():
    def stubborn():
        with suppress(OutOfTimeError):
            endless()
        endless()

    with pytest.raises(OutOfTimeError):
        Clock(0).enforce(stubborn)


def test_an_import_is_never_left_half_done(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time\nfor _ in range(50): time.sleep(0.01)")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(OutOfTimeError):
        Clock(0).enforce(lambda: endless(__import__("slow_to_import")))
    assert sys.modules.pop("slow_to_import")


@pytest.mark.parametrize("fault", [endless, interrupted])
@pytest.mark.parametrize("stage", [RULES, LADDER])
def test_solve_stops_while_setting_up_and_every_format_says_so(puzzle, monkeypatch, stage, fault):
    loaded = stepsolver.load(puzzle)
    with monkeypatch.context() as patch:
        patch.setattr(stage, fault)
        path = stepsolver.solve(loaded, time_limit=0.01)
    assert (path.status, path.steps) == ("time-limit", ())
    monkeypatch.setattr("stepsolver.clues.base.BaseClue.primitives", lambda *_: pytest.fail("it sets up again"))
    assert all(path.message in stepsolver.render(path, format) for format in ("text", "markdown", "json", "html"))


@pytest.mark.parametrize("stage", [LOADING, RULES])
@pytest.mark.parametrize("command", ["solve", "check", "hint", "grade", "verify"])
def test_every_command_keeps_to_its_limit(run, puzzle, monkeypatch, command, stage):
    monkeypatch.setattr(stage, endless)
    more = {"verify": ["record.json"], "grade": ["--format", "jsonl"]}.get(command, ["--format", "json"])
    result = run(command, puzzle, *more, "--time-limit", 0.01)
    assert result.status == 1
    assert "time limit" in result.out + result.err if command == "verify" else result.record["status"] == "time-limit"


@pytest.mark.parametrize("fault", [endless, interrupted])
def test_a_solve_that_stops_while_loading_writes_its_record(run, puzzle, monkeypatch, fault):
    monkeypatch.setattr(LOADING, fault)
    assert run("solve", puzzle, "-o", "out.json", "--time-limit", 0.01).status == 1
    assert json.loads(puzzle.with_name("out.json").read_text())["status"] == "time-limit"


@pytest.mark.parametrize("stage", [LOADING, RULES])
def test_ctrl_c_ends_a_whole_batch(run, puzzle, monkeypatch, stage):
    monkeypatch.setattr(stage, interrupted)
    assert run("grade", puzzle, CLASSIC, "--jobs", 1).status == 130


def test_a_worker_goes_on_after_a_puzzle_that_never_ends(tmp_path):
    (rule := tmp_path / "rule.py").write_text(ENDLESS_RULE)
    (own := tmp_path / "own.toml").write_text(PUZZLE.replace("renban", "endless"))
    flags = ("--plugin", rule, "--jobs", 2, "--time-limit", 2, "--format", "jsonl")
    result = finish(start("grade", own, own, *easy(2), *flags))
    assert [row["status"] for row in result.rows] == ["time-limit", "time-limit", "solved", "solved"]
