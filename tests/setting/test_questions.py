"""`candidates`, `redundant`, `suggest`, `compare` and `avoid`."""

import json
from dataclasses import replace

import pytest

import stepsolver
from stepsolver.clues.build import build_puzzle
from stepsolver.clues.check import is_solution
from stepsolver.model.clock import OutOfTimeError
from stepsolver.model.deduction import TRIAL_KINDS
from stepsolver.path import Position
from stepsolver.setting.document import Document, file_of, read
from stepsolver.setting.rulesets import RULESETS
from stepsolver.verify import verify
from tests.cli.running import AMBIGUOUS, BROKEN, CLASSIC, SOLUTION
from tests.setting.small import KINDS, random_file, solutions
from tests.support import puzzle_of


def built(data):
    return build_puzzle(data, "test")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_candidates_agree_with_enumeration(kind, seed):
    puzzle = built(random_file(kind, seed, clues=1 + seed, givens={"sudoku": 2, "signed": 3}.get(kind, 5)))
    every, found = solutions(puzzle), stepsolver.candidates(puzzle, 10_000)
    assert (found.count, found.exact, found.complete) == (len(every), True, True)
    assert found.candidates == tuple(tuple(sorted({s.digits[cell] for s in every})) for cell in range(16))
    shades = [{s.shaded[cell] for s in every} for cell in range(16)]
    assert found.shading == (puzzle.board.shading and "".join("?" if len(s) > 1 else ".#"[min(s)] for s in shades))
    capped = stepsolver.candidates(puzzle, 2)
    assert (capped.candidates, capped.count, capped.exact) == (found.candidates, min(2, len(every)), len(every) <= 2)


def test_candidates_name_a_conflict():
    found = stepsolver.candidates(stepsolver.load(BROKEN))
    record = json.loads(stepsolver.render(found, "json"))
    assert (record["status"], record["count"], record["exact"]) == ("no-solution", 0, True)
    assert record["conflicting_cells"] and not any(record["candidates"])


def test_candidates_cut_short_keep_every_true_one(monkeypatch):
    def stop(so_far):
        if so_far.count == 3:
            raise OutOfTimeError

    monkeypatch.setattr("stepsolver.setting.candidates._SECONDS_BETWEEN_REPORTS", 0)
    puzzle = stepsolver.load(AMBIGUOUS)
    whole, part = stepsolver.candidates(puzzle, 5), stepsolver.candidates(puzzle, progress=stop)
    assert (part.status, part.count, part.exact, part.complete) == ("multiple", 3, False, False)
    for true, possible, unproven in zip(whole.candidates, part.candidates, part.unproven, strict=True):
        assert set(possible) - set(unproven) <= set(true) <= set(possible)
    assert "Time ran out" in part.message and "brackets" in stepsolver.render(part)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_redundant_agrees_with_enumeration(kind, seed):
    puzzle = stepsolver.suggest(built(random_file(kind, seed, clues=3, givens=5)), "given").puzzle
    (solution,), data, expected = solutions(puzzle), dict(puzzle.file), []
    for at in range(len(puzzle.clues)):
        lighter = built(data | {"clues": data["clues"][:at] + data["clues"][at + 1 :]})
        expected += [at] * (len(solutions(lighter)) == 1)
    for given in puzzle.givens:
        lighter = replace(puzzle, givens=tuple(other for other in puzzle.givens if other != given))
        expected += [puzzle.board.names[given[0]]] * (solutions(lighter) == [solution])
    found = stepsolver.redundant(puzzle)
    assert [part.given or part.clue for part in found.redundant] == expected
    assert found.complete and all(part.grade for part in found.redundant)


def test_a_dot_is_needed_under_its_negative_constraint():
    dots = ", ".join(f'{{ type = "black-dot", cells = "{cells}" }}' for cells in _ratio_pairs("1234341221434321"))
    negative = '{ type = "black-dot", each = "pair", negate = true }'
    found = stepsolver.redundant(puzzle_of(f'size = 4\ngivens = "1234341221434321"\nclues = [{negative}, {dots}]'))
    assert [part.clue for part in found.redundant if not part.given] == [0]


def _ratio_pairs(digits):
    board = puzzle_of("size = 4").board
    pairs = [(a, b) for a in board.cells for b in board.neighbours[a] if int(digits[a]) == 2 * int(digits[b])]
    return [f"{board.names[a]} {board.names[b]}" for a, b in pairs]


@pytest.mark.parametrize("name", ["signed", "island-skyscrapers"])
def test_suggest_sets_a_founding_ruleset(name, monkeypatch):
    monkeypatch.setattr("stepsolver.setting.suggest._DRAWS", 1)
    empty = built(RULESETS[name].file(6))
    found = stepsolver.suggest(empty, seed=1)
    assert stepsolver.check(read(found.file)).status == "solved"
    assert {new.clue["type"] for new in found.suggestions if new.clue} <= {t["type"] for t in RULESETS[name].tools}
    assert sum(bool(new.clue) for new in found.suggestions) > 3
    assert found.file == stepsolver.suggest(empty, seed=1).file != stepsolver.suggest(empty, seed=2).file


@pytest.mark.parametrize("kind", ["cage", "thermo", "quad", "x-sum", "little-killer", "even", "pair-sum", "indexer"])
def test_suggest_places_any_type(kind, monkeypatch):
    monkeypatch.setattr("stepsolver.setting.suggest._DRAWS", 1)
    found = stepsolver.suggest(puzzle_of("size = 4"), kind)
    assert len(solutions(found.puzzle)) == 1
    assert {new.clue["type"] for new in found.suggestions if new.clue} == {kind}


def test_suggest_aims_at_the_stored_solution():
    puzzle = puzzle_of(f'givens = "{AMBIGUOUS}"\n[solution]\ndigits = "{SOLUTION}"')
    verdict = stepsolver.check(stepsolver.suggest(puzzle).puzzle)
    assert "".join(map(str, verdict.solution.digits)) == SOLUTION and "Warning" not in verdict.message


def test_suggest_removes_trials():
    found = stepsolver.suggest(stepsolver.load("sample:signed-whatif-4"), "given")
    path = stepsolver.solve(found.puzzle)
    assert found.suggestions and path.status == "solved"
    assert not [step for step in path.steps if step.kind in TRIAL_KINDS]
    assert stepsolver.suggest(stepsolver.load("sample:gentle-signed")).suggestions == ()


def test_compare():
    before, after = stepsolver.load(CLASSIC), stepsolver.load(SOLUTION[:45] + CLASSIC[45:])
    same, found = stepsolver.compare(before, before), stepsolver.compare(before, after)
    assert (same.parting, same.gained, same.lost, same.added) == (None, (), (), ())
    assert "the given 4 in r1c1" in found.added and not found.removed
    assert found.parting is not None and found.lost and all(found.before.steps[at].key for at in found.lost)
    assert "Key steps lost" in stepsolver.render(found)
    assert stepsolver.compare(before, stepsolver.load(AMBIGUOUS)).status == "multiple"


@pytest.mark.parametrize("sample", ["gentle-signed", "gentle-fjord"])
def test_an_avoided_clue_comes_later_in_a_sound_path(sample):
    def first_use(path):
        return next((at for at, step in enumerate(path.steps) if clue in step.clues), len(path.steps))

    puzzle = stepsolver.load(f"sample:{sample}")
    usual = stepsolver.solve(puzzle)
    clue = next(
        clue for step in usual.steps for clue in step.clues if "cells" in puzzle.clues[clue].fields(puzzle.board)
    )
    path = stepsolver.solve(puzzle, avoid=clue + 1, max_rating=usual.grade.rating)
    assert path.solution == usual.solution and first_use(path) > first_use(usual)
    assert path.message.startswith(f"Clue {clue + 1}, ")
    assert verify(puzzle, json.loads(stepsolver.render(path, "json"))).ok


@pytest.mark.parametrize("kind", KINDS)
def test_hints_for_an_unfinished_puzzle_hold_in_every_solution(kind):
    puzzle = replace(built(random_file(kind, 5, clues=1, givens=3 if kind == "sudoku" else 6)), symmetric=False)
    every = solutions(puzzle)
    hint = stepsolver.hint(puzzle)
    record = json.loads(stepsolver.render(hint, "json")) | {"status": "time-limit", "solution": None}
    assert len(every) > 1 and hint.status == "hint" and verify(hint.puzzle, record).ok
    done = Position(
        tuple(enumerate(every[1].digits)), tuple(enumerate(every[1].shaded)) if puzzle.board.shading else ()
    )
    assert is_solution(puzzle, every[1]) and stepsolver.hint(puzzle, done).status == "finished"
    empty = [cell for cell in range(16) if cell not in dict(puzzle.givens)]
    cell, digit = next((c, d) for c in empty for d in puzzle.board.digits if all(s.digits[c] != d for s in every))
    wrong = stepsolver.hint(puzzle, Position(((cell, digit),)))
    assert (wrong.status, wrong.cells) == ("mistake", (puzzle.board.names[cell],))


@pytest.mark.parametrize(
    "clues",
    [
        "",
        "clues = []",
        'CLUES = [{ type = "odd", cells = "r1c1" }]',
        'clues = [\n  { type = "odd", cells = "r1c1" }  # Kept.\n]',
        "clues = [\n  # Kept.\n]",
        '[[clues]]\ntype = "odd"\ncells = "r1c1"',
    ],
)
def test_edits_keep_the_file_sound_and_its_comments(clues):
    text = f'# Kept.\nsize = 4\n{clues}\n[shading]\nkind = "yin-yang"\n'
    document, before = Document(text), read(text)
    document.add_clue({"type": "even", "cells": "r2c2"})
    document.add_clue({"type": "even", "cells": "r3c3"})
    document.replace_clue(len(before.clues) + 1, {"type": "cage", "cells": "r3c3 r3c4", "sum": 5})
    document.remove_clue(len(before.clues))
    document.set_givens(before.board, {5: 2})
    document.set_shade(before.board, [0, 1], True)
    document.set_shade(before.board, [0], None)
    after = read(document.text)
    assert (after.givens, after.shades, after.clues[:-1]) == (((5, 2),), ((1, True),), before.clues)
    assert after.clues[-1].type_name == "cage" and document.text.count("# Kept.") == text.count("# Kept.")
    assert read(file_of(after)) == after


def test_redundant_with_unknowns():
    puzzle = puzzle_of("""size = 4\ngivens = "1234 3412 2143 ...."
        clues = [{ type = "cage", cells = "r4c1 r4c2", sum = "A" }, { type = "cage", cells = "r1c3 r1c4", sum = "A" }]
        [unknowns]\nrange = { A = "3-7" }
    """)
    assert [part.clue for part in stepsolver.redundant(puzzle).redundant if not part.given] == [0, 1]


def test_candidates_say_when_a_link_was_not_all_read():
    puzzle = replace(stepsolver.load(CLASSIC), origin="link", unread=("brown line",))
    assert "not understood" in stepsolver.candidates(puzzle).message
    with pytest.raises(stepsolver.PuzzleError, match="A doubt"):
        stepsolver.candidates(replace(puzzle, objection="A doubt."))


@pytest.mark.parametrize("name", ["yin-yang", "nurikabe", "cave", "doublers"])
def test_suggest_sets_the_other_rulesets_with_their_own_clues(name, monkeypatch):
    monkeypatch.setattr("stepsolver.setting.suggest._DRAWS", 1)
    found = stepsolver.suggest(built(RULESETS[name].file(6)))
    assert stepsolver.check(found.puzzle).status == "solved" and any(new.clue for new in found.suggestions)
