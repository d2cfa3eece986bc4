"""The examples in the README and in docs/python.md run, and the links between pages lead somewhere."""

import os
import re
import shutil
import subprocess
import sys

import pytest

import stepsolver
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_first_python_example(capsys):
    exec(blocks("docs/python.md", "python")[0], {})
    assert capsys.readouterr().out.startswith("solved ")


def test_every_export_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in stepsolver.__all__ if f"`{name}" not in manual] == []


def test_a_pinned_path_fails_when_the_puzzle_changes(tmp_path):
    def status(*options):
        command = [sys.executable, "-m", "pytest", "-q", *options]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True).returncode

    puzzle = tmp_path / "my-puzzle.toml"
    shutil.copy(ROOT / "samples" / "gentle-signed.toml", puzzle)
    (tmp_path / "test_my_puzzle.py").write_text(blocks("docs/python.md", "python")[1])
    assert (status("--snapshot-update"), status()) == (0, 0)
    puzzle.write_text(puzzle.read_text().replace("...2..", "4..2.."))
    assert status() == 1


def test_the_position_example(tmp_path):
    (tmp_path / "mine.toml").write_text(blocks("docs/commands.md", "toml")[0])
    assert stepsolver.hint(stepsolver.load("sample:gentle-signed"), tmp_path / "mine.toml").status == "hint"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
