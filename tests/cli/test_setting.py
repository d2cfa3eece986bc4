"""The setter's commands: their records, files and exit statuses."""

from pathlib import Path

import pytest

from tests.cli.running import AMBIGUOUS, BROKEN, CLASSIC, SOLUTION

SMALL = "12343412214343.."


def test_candidates(run):
    result = run("candidates", AMBIGUOUS, "--count", 5, "--format", "json")
    record = result.record
    assert (result.status, record["status"], record["count"], record["exact"]) == (0, "multiple", 5, False)
    assert (record["candidates"][3], record["shading"], record["complete"]) == ([8], None, True)
    assert run("candidates", BROKEN).status == 1
    assert "# shaded" in run("candidates", "sample:gentle-signed").out


def test_redundant(run):
    record = run("redundant", SMALL, "--format", "json").record
    assert record["redundant"][0]["given"] == "r1c1" and record["redundant"][0]["grade"]["label"] == "easy"
    assert "Without it: easy" in run("redundant", SMALL).out
    assert run("redundant", AMBIGUOUS).status == 1


def test_suggest_writes_a_unique_puzzle(run):
    result = run("suggest", AMBIGUOUS, "--seed", 3, "-o", "new.toml", "--format", "json")
    assert result.status == 0 and result.record["suggestions"][0].keys() == {"name", "given", "digit"}
    assert run("check", "new.toml").status == 0
    assert run("suggest", BROKEN, "-o", "none.toml").status == 1 and not Path("none.toml").exists()


def test_compare(run):
    record = run("compare", CLASSIC, SOLUTION[:45] + CLASSIC[45:], "--format", "json").record
    assert record["after"]["grade"]["rating"] < record["before"]["grade"]["rating"]


def test_export(run):
    link = run("export", "sample:gentle-fjord", "--to", "sudokupad").out.strip()
    assert run("solve", link, "--format", "json").out == run("solve", "sample:gentle-fjord", "--format", "json").out
    assert run("export", CLASSIC, "-o", "grid.svg").status == 0 and Path("grid.svg").read_text().startswith("<svg")
    assert "no solution to check" in run("export", AMBIGUOUS).err


def test_an_unfinished_solve_shows_its_candidates(run):
    assert "Candidates:" in run("solve", AMBIGUOUS).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("solve", "sample:gentle-signed", "--avoid", 7), "the puzzle has six clues"),
        (("suggest", CLASSIC, "--type", "renbam"), 'Did you mean "renban"?'),
        (("suggest", CLASSIC, "--type", "anti-king"), "cannot be placed"),
        (("candidates", CLASSIC, "--count", 0), "--count"),
        (("compare", "-", "-"), "standard input"),
    ],
)
def test_wrong_calls(run, arguments, message):
    result = run(*arguments, "--format", "json")
    assert (result.status, result.record["status"]) == (2, "invalid") and message in result.err
