"""Each command's output and exit status."""

import io
import json
import os
import re
from pathlib import Path

import pytest

from stepsolver import api
from stepsolver.cli import progress
from stepsolver.cli.commands import app
from stepsolver.model.clock import Clock
from stepsolver.readers import samples
from tests.cli.running import AMBIGUOUS, BROKEN, CLASSIC, SOLUTION
from tests.support import ROOT

WHAT_IFS = "sample:signed-whatif-4"


def true_of_classic(steps):
    facts = [re.fullmatch(r"r(\d)c(\d)(!?)=(\d)", fact).groups() for step in steps for fact in step["conclusions"]]
    return all((SOLUTION[int(r) * 9 + int(c) - 10] == digit) != bool(denied) for r, c, denied, digit in facts)


def test_solve_prints_the_record(run):
    result = run("solve", CLASSIC, "--format", "json")
    record = result.record
    assert (result.status, result.err, record["status"]) == (0, "", "solved")
    assert record["solution"] == {"digits": [int(digit) for digit in SOLUTION], "shading": None}
    assert record["grade"]["rating"] == max(step["rating"] for step in record["steps"])
    assert true_of_classic(record["steps"])


def test_solve_reads_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(CLASSIC))
    assert run("solve", "-") == run("solve", CLASSIC)


@pytest.mark.parametrize("command", ["solve", "check"])
@pytest.mark.parametrize(
    ("puzzle", "status", "code"),
    [(CLASSIC, "solved", 0), (AMBIGUOUS, "multiple", 1), (BROKEN, "no-solution", 1), ("none.toml", "invalid", 2)],
)
def test_every_outcome_has_a_record_and_an_exit_status(run, command, puzzle, status, code):
    result = run(command, puzzle, "--format", "json")
    assert (result.status, result.record["status"]) == (code, status)
    assert (result.record["solution"] is None) == (status != "solved")
    plain = run(command, puzzle)
    assert plain.status == code
    assert result.record["message"] in " ".join((plain.out + plain.err).split())


@pytest.mark.parametrize(
    ("name", "format"), [("a.txt", "text"), ("a.md", "markdown"), ("a.JSON", "json"), ("a.html", "html"), ("a", "text")]
)
def test_the_extension_picks_the_format(run, name, format):
    result = run("solve", CLASSIC, "-o", name)
    assert (result.status, result.out, os.listdir()) == (0, "", [name])
    assert Path(name).read_text("utf-8") == api.render(api.solve(api.load(CLASSIC)), format)


def test_format_overrides_the_extension_and_a_dash_is_standard_output(run):
    run("solve", CLASSIC, "-o", "a.html", "--format", "json")
    assert Path("a.html").read_text() == run("solve", CLASSIC, "-o", "-", "--format", "json").out
    assert os.listdir() == ["a.html"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve"], "PUZZLE"),
        (["solve", CLASSIC, "--colour"], "`stepsolver solve --help`"),
        (["solve", CLASSIC, "--time-limit", "0"], "positive number"),
        (["solve", CLASSIC, "--time-limit", "nan"], "positive number"),
        (["solve", CLASSIC, "--max-rating", "0.5"], "at least 1"),
        (["solve", CLASSIC, "--exclude", "xy-wong"], "Did you mean 'xy-wing'?"),
        (["solve", CLASSIC, "--plugin", "none.py"], "none.py"),
        (["solve", CLASSIC, "-o", "none/a.json"], "there is no folder none"),
        (["solve", CLASSIC, "-o", "."], "is a folder"),
        (["solve", "sample:killa"], "Did you mean sample:killer?"),
        (["hint", CLASSIC, "--level", "4"], "--level"),
        (["hint", CLASSIC, "--position", "none.txt"], "none.txt"),
        (["hint", "-", "--position", "-"], "both"),
    ],
)
def test_a_wrong_call_names_its_cause_and_still_prints_a_record(run, arguments, cause):
    result = run(*arguments, "--format=json")
    assert (result.status, result.record["status"]) == (2, "invalid")
    assert cause in result.err and cause in result.record["message"]


def test_an_unknown_extension_is_refused(run):
    result = run("solve", CLASSIC, "-o", "a.pdf")
    assert (result.status, os.listdir()) == (2, [])
    assert "--format" in result.err


@pytest.mark.parametrize("command", ["solve", "hint", "convert", "grade"])
def test_the_input_is_never_overwritten(run, command):
    Path("a.txt").write_text(CLASSIC)
    assert run(command, "a.txt", "-o", "./a.txt").status == 2
    assert Path("a.txt").read_text() == CLASSIC


def test_a_failed_write_leaves_the_old_file(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("a.md").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    result = run("solve", CLASSIC, "-o", "a.md")
    assert (result.status, os.listdir(), Path("a.md").read_text()) == (2, ["a.md"], "old")
    assert "a.md: cannot be written: No space left" in result.err


def test_an_internal_error_is_reported_as_ours(run, monkeypatch):
    monkeypatch.delenv("STEPSOLVER_DEBUG")
    monkeypatch.setattr(api, "solve", lambda *_, **__: 1 / 0)
    result = run("solve", CLASSIC, "--format", "json")
    assert (result.status, result.record["status"]) == (2, "unsupported")
    assert "bug in stepsolver" in result.err


def test_a_cap_leaves_the_puzzle_stuck_with_sound_steps(run):
    result = run("solve", CLASSIC, "--max-rating", "2", "--no-bifurcation", "--format", "json")
    steps = result.record["steps"]
    assert (result.status, result.record["status"]) == (1, "stuck")
    assert max(step["rating"] for step in steps) <= 2 and true_of_classic(steps)


def test_excluded_techniques_are_not_used(run):
    barred = {"xy-wing", "x-wing", "skyscraper"}
    used, without = (
        {step["technique"] for step in run("solve", CLASSIC, "--format", "json", *flags).record["steps"]}
        for flags in ([], ["--exclude", "XY_Wing,x-wing", "--exclude", "skyscraper"])
    )
    assert used & barred and without and not without & barred


@pytest.mark.parametrize("command", ["solve", "hint", "grade"])
def test_flags_reach_the_solver(run, monkeypatch, command):
    seen, real = [], api._options
    monkeypatch.setattr(api, "_options", lambda *arguments: seen.append(real(*arguments)) or seen[-1])
    run(command, CLASSIC, "--no-uniqueness", "--max-rating", "7", *["--no-bifurcation"] * (command != "hint"))
    assert [(o.uniqueness, o.max_rating, o.bifurcation) for o in seen] == [(False, 7, command == "hint")]


def test_the_time_limit_keeps_the_steps_so_far(run, monkeypatch):
    monkeypatch.setattr(Clock, "CHECK_EVERY", 1)
    monkeypatch.setattr(Clock, "expired", property(lambda clock: clock.work > 1000))
    result = run("solve", CLASSIC, "--format", "json")
    assert (result.status, result.record["status"], result.record["grade"]) == (1, "time-limit", None)
    assert result.record["steps"] and true_of_classic(result.record["steps"])


@pytest.mark.parametrize("arguments", [["check"], ["hint"], ["solve"]])
def test_a_tiny_time_limit_stops_every_command(run, arguments):
    result = run(*arguments, WHAT_IFS, "--time-limit", "1e-9", "--format", "json")
    assert (result.status, result.record["status"]) == (1, "time-limit")


@pytest.mark.parametrize(("puzzle", "moment"), [(WHAT_IFS, "trying"), (CLASSIC, "writing")])
def test_ctrl_c_keeps_steps_that_verify(run, monkeypatch, puzzle, moment):
    def interrupt(_, share, doing):
        if doing.startswith(moment):
            raise KeyboardInterrupt

    monkeypatch.setattr(progress.Progress, "solving", interrupt)
    result = run("solve", puzzle, "-o", "a.json")
    record = json.loads(Path("a.json").read_text())
    assert (result.status, record["status"]) == (1, "time-limit")
    assert record["steps"] and "Interrupted" in result.err
    assert run("verify", puzzle, "a.json").status == 0


def test_progress_goes_to_standard_error(run, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    result = run("solve", CLASSIC, "--format", "json")
    assert result.record["status"] == "solved" and "% of the candidates" in result.err
    assert "Graded 1 puzzle (1 solved)" in run("grade", CLASSIC).err


def test_a_different_stored_solution_is_a_warning(run):
    Path("a.toml").write_text(samples.path_of("classic").read_text().replace("459831762", "549831762"))
    result = run("solve", "a.toml", "--format", "json")
    assert (result.status, result.record["status"]) == (0, "solved")
    assert "r1c1 and r1c2" in result.err


@pytest.mark.parametrize("command", ["solve", "check", "convert", "grade"])
def test_terminal_escapes_are_not_passed_on(run, command):
    Path("a.toml").write_text(f'title = "\\u001b[2J\\u009b31m"\ngivens = "{AMBIGUOUS}"\n')
    titled, missing = run(command, "a.toml"), run(command, "\x1b[2J.toml")
    assert "31m" in titled.out
    assert not re.search("[\x1b\x9b]", titled.out + titled.err + missing.out + missing.err)


def test_a_converted_puzzle_has_the_same_path(run):
    assert run("convert", CLASSIC, "-o", "a.toml").status == 0
    assert Path("a.toml").read_text() == run("convert", CLASSIC).out
    assert run("solve", "a.toml", "--format", "json") == run("solve", CLASSIC, "--format", "json")


def test_verify_names_the_first_step_that_fails(run):
    record = run("solve", CLASSIC, "--format", "json").record
    record["steps"][1]["conclusions"] += record["steps"][-1]["conclusions"]
    Path("a.json").write_text(json.dumps(record))
    result = run("verify", CLASSIC, "a.json")
    assert result.status == 1 and result.out.startswith("Step 2 ")


@pytest.mark.parametrize("text", ["", "{", "[]", "{}", "[" * 100_000], ids=lambda text: text[:2])
def test_verify_refuses_what_is_no_record(run, text):
    Path("a.json").write_text(text)
    result = run("verify", CLASSIC, "a.json")
    assert result.status == 2 and result.err.startswith("stepsolver: a.json: ")


def test_samples_and_techniques_are_listed(run):
    assert re.findall(r"^sample:(\S+)", run("samples").out, re.MULTILINE) == samples.names()
    assert re.search(r"^ 3\.2  x-wing +X-Wing$", run("techniques").out, re.MULTILINE)
    assert api.technique_named("x-wing").lesson in " ".join(run("techniques", "X-Wing").out.split())
    assert run("techniques", "x-wong").status == 2


def test_the_manual_names_every_command_and_flag(run):
    manual, overview = (ROOT / "docs" / "commands.md").read_text("utf-8"), run().out
    for name in (command.callback.__name__ for command in app.registered_commands):
        assert name in overview and f"stepsolver {name}" in manual
        assert set(re.findall(r"--[a-z-]+", run(name, "--help").out)) <= set(re.findall(r"--[a-z-]+", manual))
    assert re.fullmatch(r"stepsolver \d\S+\n", run("--version").out)
