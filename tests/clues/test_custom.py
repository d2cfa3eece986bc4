"""Setters' own rules. The examples are the ones in the manual."""

import re
import tomllib
from pathlib import Path

import pytest

import stepsolver
from stepsolver import define_rule, define_scan, load_plugin
from stepsolver.clues import plugins, registry
from stepsolver.clues.build import build_puzzle
from stepsolver.model.errors import PuzzleError, UnsupportedError
from tests.clues.meaning import satisfied
from tests.clues.samples import LOCAL, MODIFIERS, puzzle_of, random_filling, random_puzzles

MANUAL = (Path(__file__).parents[2] / "docs" / "custom-rules.md").read_text(encoding="utf-8")
ROW = [f"r{row}c{column}" for row in (1, 2) for column in range(1, 10)]


@pytest.fixture(autouse=True)
def forget_defined_rules():
    before = dict(registry.DEFINED)
    yield
    registry.DEFINED.clear()
    registry.DEFINED.update(before)
    plugins.load_installed.cache_clear()


@pytest.fixture
def manual_rules(tmp_path):
    file = tmp_path / "rules.py"
    file.write_text("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S)), encoding="utf-8")
    load_plugin(file)


def test_the_manuals_puzzle_is_solved_and_explained(manual_rules):
    puzzle = build_puzzle(tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]), "manual")
    path = stepsolver.solve(puzzle)
    assert path.status == "solved"
    assert "".join(map(str, path.solution.digits)) == "1234432131422413"
    assert all(step.kind != "search" for step in path.steps)
    assert any("the two values multiply to 8" in step.text for step in path.steps)


@pytest.mark.parametrize(
    ("name", "fields"), [("balance-cage", {}), ("product-dot", {"value": 4}), ("ten-line", {"total": 4})]
)
def test_modifiers_work_on_own_rules(manual_rules, monkeypatch, name, fields):
    cells = "r1c1 r2c3" if name == "product-dot" else "r1c1 r2c3 r3c2"
    monkeypatch.setitem(LOCAL, name, lambda rng: {"cells": cells, **fields})
    verdicts = set()
    for rng, puzzle in random_puzzles(name, MODIFIERS):
        board, clue = puzzle.board, puzzle.clues[0]
        stated = clue.primitives(board, 0)
        for filling in (random_filling(rng, board) for _ in range(20)):
            verdicts.add(holds := clue.holds(board, filling))
            assert all(satisfied(board, rule, filling) for rule in stated) == holds
    assert verdicts == {True, False}


def test_fields_words_and_drawing(manual_rules):
    entry = {"type": "product-dot", "cells": "r1c1 r1c2", "value": 12}
    puzzle = puzzle_of(entry)
    clue = puzzle.clues[0]
    assert clue.fields(puzzle.board) == entry
    assert clue.drawn_as == "dot"
    assert clue.name(puzzle.board) == "the product dot between r1c1 and r1c2"
    assert clue.rule(puzzle.board) == "Across a product dot, the two values multiply to 12."
    with pytest.raises(PuzzleError, match="`value` is missing"):
        puzzle_of({"type": "product-dot", "cells": "r1c1 r1c2"})


def test_an_own_rule_can_be_symmetric(manual_rules):
    signed = {"kind": "yin-yang", "shaded_value": "negative"}
    assert puzzle_of({"type": "product-dot", "cells": "r1c1 r1c2", "value": -6}, shading=signed).symmetric
    assert not puzzle_of({"type": "balance-cage", "cells": "r1c1 r1c2 r1c3"}, shading=signed).symmetric


@pytest.mark.parametrize(
    ("options", "shading", "most"),
    [({}, None, 6), ({}, "nurikabe", 4), ({"unordered": True}, None, 10), ({"unordered": True}, "nurikabe", 6)],
)
def test_too_many_cells_are_refused_without_running_the_predicate(options, shading, most):
    calls = []
    define_rule("big", "anything goes", **options)(calls.append)
    with pytest.raises(UnsupportedError, match=rf"clue 1 \(big\): .* too large .* can take {most}\. .*define_scan"):
        puzzle_of({"type": "big", "cells": ROW[: most + 1]}, shading=shading)
    assert not calls


def test_a_machine_with_too_many_states_is_refused():
    define_scan("hoarder", "anything goes", start=())(lambda state, cell: (*state, cell.digit))
    with pytest.raises(UnsupportedError, match="too many states"):
        puzzle_of({"type": "hoarder", "cells": ROW})


def test_distinct_adds_a_no_repeat_rule():
    define_rule("low", "the total is under 50", drawn_as="cage", unordered=True, distinct=True)(
        lambda cells: sum(cell.digit for cell in cells) < 50
    )
    puzzle = puzzle_of({"type": "low", "cells": "r1c1 r5c5 r9c9"})
    assert puzzle.rules.sees(0, 80)
    assert puzzle.clues[0].rule(puzzle.board) == "In a low, no digit repeats, and the total is under 50."


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / (cells[0].digit - 3)", r"Cell\(digit=3.*ZeroDivisionError: division by zero \(bad.py, line 4\)"),
        ("cells[0].digit > 3", "returned None, not True or False"),
    ],
)
def test_a_failing_rule_is_a_message(tmp_path, body, message):
    file = tmp_path / "bad.py"
    file.write_text(f"import stepsolver\n@stepsolver.define_rule('bad', 'it fails')\ndef bad(cells):\n    {body}\n")
    load_plugin(file)
    with pytest.raises(PuzzleError, match=rf'clue 1 \(bad\): The rule "bad" failed on .*{message}'):
        puzzle_of({"type": "bad", "cells": "r1c1"})


def test_an_unhashable_state_is_a_message():
    define_scan("listy", "it fails", start=())(lambda state, cell: [cell.digit])
    with pytest.raises(PuzzleError, match="unhashable"):
        puzzle_of({"type": "listy", "cells": "r1c1 r1c2"})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def broken(:", "SyntaxError"),
        ("\nimport no_such_module", r"ModuleNotFoundError.*line 2"),
        ("raise SystemExit(3)", "SystemExit"),
        ("define_rule('renban', 'x')(len)", "built-in clue type"),
        ("define_rule('My Rule', 'x')(len)", "lower case with hyphens"),
        ("define_rule('mine', 'x', drawn_as='cages')(len)", 'Did you mean "cage"'),
        ("define_rule('mine', '{total}')(len)", "{total}, which is not a keyword-only parameter"),
        ("define_rule('mine', 'x')(lambda cells, *, when: True)", "cannot have a field called `when`"),
    ],
)
def test_a_plugin_that_cannot_load_is_a_message(tmp_path, code, message):
    file = tmp_path / "plugin.py"
    file.write_text(f"from stepsolver import define_rule\n{code}" if "define" in code else code)
    with pytest.raises(PuzzleError, match=f"plugin.py: The plugin failed to load: .*{message}"):
        load_plugin(file)


def test_a_missing_plugin_is_a_message(tmp_path):
    with pytest.raises(PuzzleError, match="no such plugin file"):
        load_plugin(tmp_path / "absent.py")


def test_an_installed_package_supplies_its_rules(tmp_path, monkeypatch):
    (tmp_path / "shipped_rules.py").write_text("import stepsolver\nstepsolver.define_rule('shipped', 'x')(len)\n")
    info = tmp_path / "shipped_rules-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: shipped-rules\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[stepsolver.clues]\nshipped = shipped_rules\n")
    monkeypatch.syspath_prepend(tmp_path)
    plugins.load_installed.cache_clear()
    puzzle = puzzle_of({"type": "shipped", "cells": "r1c1 r1c2"})
    assert puzzle.clues[0].name(puzzle.board) == "the shipped from r1c1"
