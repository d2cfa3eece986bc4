"""What only a real process shows: signals, pipes, workers, plugins and imports."""

import os
import re
import signal
from pathlib import Path

import pytest

from stepsolver.techniques.ladder import CLASSIC_FAMILIES, FAMILIES
from tests.cli.running import CLASSIC, easy, finish, lines, rows_of, start, wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests use POSIX signals")

RULE = """
import os, pathlib, signal
from stepsolver import define_rule

@define_rule("rising", "the second digit is the larger")
def rising(cells):
    {prelude}
    return cells[0].digit < cells[1].digit
"""
DIE = "os.kill(os.getpid(), signal.SIGKILL)"
DIE_ONCE = f"if not (mark := pathlib.Path(__file__ + '.died')).exists(): mark.touch(); {DIE}"
NEEDS_THE_RULE = """
size = 4
givens = "..34 34.. ..43 43.."
clues = [{ type = "rising", cells = "r1c1 r1c2" }, { type = "rising", cells = "r2c3 r2c4" }]
"""


def with_plugin(folder, prelude=""):
    (folder / "rule.py").write_text(RULE.format(prelude=prelude))
    (folder / "own.toml").write_text(NEEDS_THE_RULE)
    return folder / "own.toml", "--plugin", folder / "rule.py"


def imported(*arguments):
    result = finish(start(*arguments, env=os.environ | {"PYTHONVERBOSE": "1"}))
    assert result.status == 0
    modules = [name.split(".") for name in re.findall(r"^import '([\w.]+)'", result.err, re.MULTILINE)]
    return {".".join(parts[:length]) for parts in modules for length in (1, 2, 3)}


def test_easy_work_imports_nothing_heavy():
    libraries = {"networkx", "jinja2", "pysat", "rich", "distributed"}
    packages = {"stepsolver.techniques", "stepsolver.reports"}
    assert imported("--help") & {"typer", "pydantic", *libraries, *packages} == {"typer"}
    # Some versions of typer read flags with pydantic, so it is not looked for here.
    variants = {f"stepsolver.techniques.{family}" for family in FAMILIES if family not in CLASSIC_FAMILIES}
    assert imported("solve", easy(1)[0]) & {*libraries, *packages, *variants, "stepsolver.reports.page"} == packages


def test_a_plugin_serves_every_command(tmp_path):
    puzzle, *plugin = with_plugin(tmp_path)
    assert "rising" in finish(start("solve", puzzle)).err
    record = tmp_path / "path.json"
    for command in (["solve", "-o", record], ["verify", record], ["check"], ["hint"], ["convert"]):
        result = finish(start(command[0], puzzle, *command[1:], *plugin))
        assert result.status == 0, result.err
    assert "the second digit is the larger" in record.read_text()


@pytest.mark.parametrize(("prelude", "status"), [(DIE_ONCE, "solved"), (DIE, "unsupported")], ids=["once", "always"])
def test_a_killed_worker_loses_no_row(tmp_path, prelude, status):
    before, *after = easy(6)
    result = finish(start("grade", before, *with_plugin(tmp_path, prelude), *after, "--jobs", 2, "--format", "jsonl"))
    assert [row["status"] for row in result.rows] == ["solved", status, *["solved"] * 5]
    assert (tmp_path / "rule.py.died").exists() == (prelude == DIE_ONCE)
    assert "Traceback" not in result.err


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_resume_after_a_signal(tmp_path, name, jobs):
    puzzles, out, partial = easy(600), tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"
    command = ("grade", "-", "-o", out, "--jobs", jobs)
    process = start(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    # More than the workers may run ahead, so a row is written before the command waits for further input.
    process.stdin.write(lines(puzzles[:560]))
    process.stdin.flush()
    wait_until(lambda: partial.exists() and partial.read_text().count("\n") >= 1)
    process.send_signal(getattr(signal, name))
    process.wait(60)
    # This returns only when no worker holds the pipes open.
    stopped = finish(process)
    assert not out.exists() and "Traceback" not in stopped.err
    assert name == "SIGKILL" or (stopped.status == 130 and "--resume" in stopped.err)
    kept = partial.read_text()
    assert finish(start(*command, "--resume"), lines(puzzles)).status == 0
    assert out.read_text().startswith(kept) and not partial.exists()
    assert [row["source"] for row in rows_of(out.read_text())] == [f"standard input:{n}" for n in range(1, 601)]


@pytest.mark.parametrize(
    "arguments", [["solve", CLASSIC], ["grade", *easy(9), "--jobs", 2], ["solve", "-", "--format", "json"], ["--help"]]
)
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as closed:
        result = finish(start(*arguments, stdout=closed))
    assert not re.search("Traceback|Exception|[Ee]rror", result.err)
    assert result.status == 141 or arguments == ["--help"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("puzzle", [CLASSIC, "none.toml"])
def test_a_full_disk_is_no_traceback(puzzle):
    with open("/dev/full", "w") as full:
        result = finish(start("solve", puzzle, "--format", "json", stdout=full))
    assert result.status == 2 and re.fullmatch("stepsolver: .*\n", result.err)


def test_a_closed_standard_error_does_not_spoil_the_record():
    result = finish(start("solve", "none.toml", "--format", "json", preexec_fn=lambda: os.close(2)))
    assert (result.status, result.record["status"]) == (2, "invalid")
