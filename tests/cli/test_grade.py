"""Collections: rows, formats, resuming and clusters."""

import csv
import os
import socket
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from stepsolver import api, cli
from stepsolver.cli.batch import cluster, local, rows
from stepsolver.readers.collection import Entry
from tests.cli.running import AMBIGUOUS, BROKEN, CLASSIC, easy, lines, rows_of

MIXED = [CLASSIC, AMBIGUOUS, CLASSIC[:-1], BROKEN, *easy(4)]
STATUSES = ["solved", "multiple", "invalid", "no-solution", *["solved"] * 4]


@pytest.fixture
def many(run):
    Path("many.txt").write_text(lines(MIXED))
    return "many.txt"


@pytest.fixture
def timeless(monkeypatch):
    monkeypatch.setattr("time.thread_time", lambda: 0.0)


def test_a_bad_puzzle_gets_a_row_and_the_run_goes_on(run, many):
    result = run("grade", many, "none.txt", "sample:classic", "--format", "jsonl", "--jobs", 1)
    assert [row["status"] for row in result.rows] == [*STATUSES, "invalid", "solved"]
    assert [row["source"] for row in result.rows[:8]] == [f"many.txt:{line}" for line in range(1, 9)]
    assert result.status == 2 and not any({"chapters", "steps"} & row.keys() for row in result.rows)


def test_a_row_with_steps_is_the_record(run):
    result = run("grade", CLASSIC, "--format", "jsonl", "--steps")
    assert result.status == 0 and result.record["seconds"] >= 0
    assert result.record.items() >= run("solve", CLASSIC, "--format", "json").record.items()


def test_workers_give_the_same_rows_in_the_same_order(run, many, monkeypatch):
    monkeypatch.setattr(local, "_AHEAD", 1)
    alone, shared = (run("grade", many, "--format", "jsonl", "--steps", "--jobs", jobs).rows for jobs in (1, 3))
    assert len(alone) == len(MIXED) and shared == alone


@pytest.mark.parametrize("jobs", [1, 2])
def test_input_is_read_only_a_little_ahead(jobs):
    waiting = iter([Entry("grid", easy(1)[0])] * 10_000)
    job = rows.Job("csv", False, 60, True, True, None, (), ())
    with closing(local.grade_locally(job, waiting, jobs, lambda: None)) as graded:
        assert [row.status for row in islice(graded, 5)] == ["solved"] * 5
    assert len(list(waiting)) > 9_000


def test_an_internal_error_spoils_only_its_row(run, many, monkeypatch):
    real = api.solve
    monkeypatch.setattr(api, "solve", lambda p, **options: real(p, **options) if len(p.givens) > 70 else 1 / 0)
    found = run("grade", many, "--format", "jsonl", "--jobs", 1).rows
    assert "bug in stepsolver" in found[0]["message"] and found[-1]["status"] == "solved"


def test_a_folder_is_read_in_name_order_without_the_output(run):
    Path("set/deep").mkdir(parents=True)
    for name in ("b.txt", "deep/c.sdk", "a.txt", "notes.md"):
        Path("set", name).write_text(CLASSIC)
    for _ in range(2):
        assert run("grade", "set", "-o", "set/grades.csv", "--jobs", 1).status == 0
        found = csv.DictReader(Path("set/grades.csv").read_text().splitlines())
        assert [Path(row["source"]).name for row in found] == ["a.txt:1", "b.txt:1", "c.sdk:1"]
    assert run("grade", "set", "-o", "set/a.txt").status == 2
    assert Path("set/a.txt").read_text() == CLASSIC


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", r"\t=1", r" \r\n=1,\"2\""])
def test_a_title_is_no_formula(run, title):
    Path("=a.toml").write_text(f'title = "{title}"\ngivens = "{easy(1)[0]}"\n')
    (row,) = csv.DictReader(run("grade", "=a.toml", "--format", "csv").out.splitlines())
    assert (row["status"], row["source"], row["title"][0]) == ("solved", "'=a.toml", "'")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--resume"], "needs -o"), (["--steps"], "jsonl"), (["--jobs", 0], "--jobs"), (["--exclude", "no"], "technique")],
)
def test_a_wrong_call_grades_nothing(run, many, flags, cause):
    result = run("grade", many, *flags)
    assert (result.status, result.out) == (2, "") and cause in result.err


@pytest.mark.parametrize("name", ["out.txt", "out.csv", "out.jsonl"])
@pytest.mark.parametrize("share", [0, 0.02, 0.6, 1])
def test_resume_completes_a_truncated_file(run, many, timeless, monkeypatch, name, share):
    command = ("grade", many, "-o", name, "--jobs", 1, "--resume")
    first = run(*command)
    whole = Path(name).read_bytes()
    Path(name).write_bytes(cut := whole[: int(share * len(whole))])
    graded, real = [], local.grade_entry
    monkeypatch.setattr(local, "grade_entry", lambda *arguments: graded.append(1) or real(*arguments))
    assert run(*command) == first
    assert Path(name).read_bytes() == whole and sorted(os.listdir()) == [many, name]
    assert len(graded) == min(len(MIXED), whole.count(b"\n") - cut.count(b"\n"))


@pytest.mark.parametrize(
    ("puzzles", "flags"),
    [
        (MIXED[::-1], []),
        (MIXED[:2], []),
        (MIXED, ["--max-rating", 3]),
        (MIXED, ["--steps"]),
        (MIXED, ["--format", "csv"]),
    ],
)
def test_resume_refuses_another_run(run, many, puzzles, flags):
    run("grade", many, "-o", "out.jsonl", "--jobs", 1)
    before = Path("out.jsonl").read_text()
    Path(many).write_text(lines(puzzles))
    result = run("grade", many, "-o", "out.jsonl", "--resume", *flags)
    assert result.status == 2 and "leave out --resume" in result.err
    assert Path("out.jsonl").read_text() == before


@pytest.mark.parametrize("text", ["my notes\n", "my notes"])
def test_resume_leaves_a_foreign_file_alone(run, many, text):
    Path("out.txt").write_text(text)
    assert "out.txt, line 1" in run("grade", many, "-o", "out.txt", "--resume").err
    assert Path("out.txt").read_text() == text


def test_a_cluster_gives_the_same_rows(run, many, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_AHEAD", 1)
    with distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        n_workers=1,
        threads_per_worker=3,
        processes=False,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as nearby:
        run("grade", many, "none.txt", "-o", "out.jsonl", "--steps", "--scheduler", nearby.scheduler_address)
        assert nearby.scheduler.n_tasks == len(MIXED) + 1
    here = run("grade", many, "none.txt", "--format", "jsonl", "--steps", "--jobs", 1)
    assert rows_of(Path("out.jsonl").read_text()) == here.rows


def test_a_scheduler_that_does_not_answer(run, many, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        result = run("grade", many, "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert result.status == 2 and "no Dask scheduler answered" in result.err


def test_a_cluster_needs_the_extra(run, many, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("grade", many, "--scheduler", "unused")
    assert result.status == 2 and '".[dask]"' in result.err


def test_wildcards_are_expanded_on_windows(run, monkeypatch):
    for name, puzzle in zip(("a.sdm", "b.sdm"), easy(2), strict=True):
        Path(name).write_text(puzzle)
    monkeypatch.setattr(cli, "_WINDOWS", sys.platform)
    assert len(run("grade", "*.sdm", "--format", "jsonl", "--jobs", "1").rows) == 2
