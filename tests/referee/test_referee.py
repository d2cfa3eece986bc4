import os
import signal
import threading
from dataclasses import replace

import pytest

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.check import is_solution
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.errors import UnsupportedError
from stepsolver.readers import load
from stepsolver.referee import Referee
from stepsolver.referee.formula import Formula
from tests.support import CORPUS, facts, grid_of, needs_corpus, puzzle_of

FOUR_GIVENS = 'size = 4\ngivens = """\n1...\n..2.\n.3..\n...4\n"""\n'
TWO_WAYS = 'size = 4\ngivens = """\n..34\n3412\n..43\n4321\n"""\n'
FULL = 'size = 4\ngivens = """\n1234\n3412\n2143\n4321\n"""\n'


def verdict_of(text):
    return Referee(puzzle_of(text), Clock()).verdict()


def test_one_solution():
    puzzle = puzzle_of(FOUR_GIVENS)
    verdict = Referee(puzzle, Clock()).verdict()
    assert verdict.status == "solved"
    assert [is_solution(puzzle, solution) for solution in verdict.solutions] == [True]


def test_several_solutions_show_where_two_differ():
    verdict = verdict_of(TWO_WAYS)
    assert (verdict.status, verdict.cells) == ("multiple", (0, 1, 8, 9))
    assert {solution.digits[:2] for solution in verdict.solutions} == {(1, 2), (2, 1)}
    assert "four cells (r1c1, r1c2, r3c1 and r3c2)" in verdict.message
    assert verdict == verdict_of(TWO_WAYS)


def test_a_conflict_names_only_what_takes_part():
    verdict = verdict_of("""
        size = 6
        givens = "2.....\\n......\\n......\\n......\\n.....5\\n......"
        clues = [
          { type = "thermo", cells = "r4c1 r4c2" },
          { type = "cage", cells = "r1c2 r1c3", sum = 3 },
          { type = "even", cells = "r6c1" },
        ]
    """)
    assert (verdict.status, verdict.clues, verdict.cells, verdict.solutions) == ("no-solution", (1,), (0,), ())
    assert "cage" in verdict.message
    assert verdict.message.endswith("and the given 2 in r1c1 cannot both hold.")


def test_a_conflict_of_stated_shades():
    verdict = verdict_of('size = 4\n[shading]\nkind = "nurikabe"\nshaded = "r1c1 r3c3 r4c4"\nunshaded = "r1c2 r2c1"')
    assert verdict.status == "no-solution"
    assert len(verdict.cells) == 4
    assert "r1c1 being water, r1c2 being island, r2c1 being island and" in verdict.message


def test_regions_that_no_grid_fits():
    verdict = verdict_of('size = 4\nregions = "AAAB\\nBBBA\\nCCCC\\nDDDD"')
    assert (verdict.status, verdict.cells, verdict.clues) == ("no-solution", (), ())
    assert "the regions allow no grid" in verdict.message


def test_a_symmetric_puzzle_counts_its_swap_as_the_same_solution():
    puzzle = puzzle_of(
        FULL
        + """clues = [
          { type = "extra-region", cells = "r1c1 r1c2 r1c3 r1c4", shade = "same" },
          { type = "extra-region", cells = "r4c1 r4c2 r4c3 r4c4", shade = "same" },
          { type = "extra-region", cells = "r2c1 r2c2 r2c3 r2c4", shade = "different" },
          { type = "extra-region", cells = "r3c1 r3c2 r3c3 r3c4", shade = "different" },
          { type = "extra-region", cells = "r1c1 r2c1", shade = "same" },
        ]
        [shading]
        kind = "yin-yang"
        """
    )
    assert puzzle.symmetric
    assert Referee(replace(puzzle, symmetric=False), Clock()).verdict().status == "multiple"
    (solution,) = Referee(puzzle, Clock()).verdict().solutions
    for convention in ("r2c2=shaded", "r2c2=unshaded"):
        (named,) = Referee(puzzle, Clock()).verdict(grid_of(puzzle, convention).masks).solutions
        assert named in (solution, solution.swapped())
        assert named.shaded[5] == (convention == "r2c2=shaded")


def test_segment_totals_above_that_of_a_house_are_compared():
    line = "r1c1 r1c2 r1c3 r1c4 r2c4 r2c3 r2c2 r2c1 r3c1 r3c2 r3c3 r3c4"

    def status(water):
        land = " ".join(sorted(set(line.split()) - set(water.split())))
        clue = f'clues = [{{ type = "segment-sum", cells = "{line}" }}]'
        shading = f'[shading]\nkind = "nurikabe"\nshaded = "{water}"\nunshaded = "{land} r4c1 r4c2 r4c3 r4c4"'
        return verdict_of(f'size = 4\ndigits = "1-4"\ngivens = "1243\\n3412\\n2134\\n4321"\n{clue}\n{shading}').status

    assert status("r1c1 r1c2 r1c3 r1c4 r2c4") == "no-solution"
    assert status("") == "solved"


def test_clues_behind_a_fact():
    puzzle = puzzle_of("""
        size = 6
        clues = [
          { type = "thermo", cells = "r4c1 r4c2" },
          { type = "cage", cells = "r1c2 r1c3", sum = 3 },
          { type = "odd", cells = "r1c2" },
        ]
    """)
    referee, (fact,) = Referee(puzzle, Clock()), facts(puzzle.rules, "r1c3=2")
    assert referee.clues_behind(grid_of(puzzle).masks, fact) == (1, 2)
    assert referee.clues_behind(grid_of(puzzle, "r1c3!=1, r1c2!=2").masks, fact) == (1,)


def pigeonhole(clock):
    """A formula that takes far too long to refute."""
    formula = Formula(clock)
    pigeons = [[formula.new() for _ in range(14)] for _ in range(15)]
    for holes in pigeons:
        formula.add(*holes)
    for hole in zip(*pigeons, strict=True):
        formula.at_most_one(hole)
    return formula


def test_a_budget_leaves_the_answer_open():
    assert pigeonhole(Clock()).solve(budget=500) is None


def test_the_time_limit_stops_a_search():
    with pytest.raises(OutOfTimeError):
        pigeonhole(Clock(0.1)).solve()


def test_the_time_limit_stops_encoding():
    with pytest.raises(OutOfTimeError):
        Referee(build_puzzle({"size": 16}, "test"), Clock(-1)).verdict()


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_stops_a_search_and_leaves_the_solver_usable():
    formula = pigeonhole(Clock(30))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
            formula.solve()
    finally:
        signal.signal(signal.SIGINT, previous)
    assert formula.solve(budget=100) is None


@needs_corpus
@pytest.mark.parametrize("name", ["signed/signed-open-2", "fjord/fjord-whatif-1", "hybrids/the-caribbean"])
def test_full_size_puzzles(name):
    puzzle = load(CORPUS / f"{name}.toml")
    (solution,) = Referee(puzzle, Clock()).verdict().solutions
    assert is_solution(puzzle, solution)
    assert solution.digits == puzzle.stored_digits


def test_rules_too_large_for_memory_are_refused(monkeypatch):
    monkeypatch.setattr("stepsolver.referee.formula._MOST_CLAUSES", 5000)
    with pytest.raises(UnsupportedError, match="too large to reason about"):
        verdict_of("size = 9")
