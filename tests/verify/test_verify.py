"""Records written by hand: each check has one that passes it and one that does not."""

import copy
import json

import pytest

import stepsolver
from stepsolver.clues.build import build_puzzle
from stepsolver.model.errors import PuzzleError
from stepsolver.verify import verify
from tests.support import puzzle_of

CLASSIC = puzzle_of('size = 4\ngivens = "1...\\n..2.\\n.3..\\n...4"')
LINES = puzzle_of("""
    size = 4
    givens = "1...\\n....\\n....\\n...."
    clues = [{ type = "thermo", cells = "r2c1 r2c2 r2c3" }, { type = "white-dot", cells = "r4c1 r4c2" }]
""")
SYMMETRIC = puzzle_of("""
    size = 4
    clues = [
      { type = "extra-region", cells = "r1c1 r1c2", shade = "same" },
      { type = "extra-region", cells = "r1c2 r1c3", shade = "different" },
    ]
    [shading]
    kind = "yin-yang"
""")
WATER = puzzle_of('size = 4\n[shading]\nkind = "nurikabe"\nshaded = "r1c1 r4c4"\nunshaded = "r1c2"')


def step(premises, conclusions, clues=(), kind="direct", steps=(), **more):
    premises, conclusions = ([fact for fact in text.split(", ") if fact] for text in (premises, conclusions))
    fields = {"premises": premises, "conclusions": conclusions, "clues": list(clues), "steps": list(steps)}
    return {"technique": "example", "kind": kind, **fields, **more}


def assume(facts):
    return step("", facts, kind="assume")


def broken(premises, clues=()):
    return step(premises, "", clues, "contradiction")


def outcome(puzzle, *steps, status="time-limit"):
    result = verify(puzzle, {"format": 1, "status": status, "steps": list(steps)})
    assert result.ok == result.message.startswith("Verified")
    return "ok" if result.ok else result.message


def test_a_conclusion_must_follow_from_what_is_cited():
    assert outcome(LINES, step("r2c1!=1", "r2c3=4", [0])) == "ok"
    assert "Step 1 (example) fails: r2c3=4 does not follow" in outcome(LINES, step("", "r2c3=4", [0]))
    assert "r2c3=4 does not follow" in outcome(LINES, step("r2c1!=1", "r2c3=4", [1]))


def test_a_clue_cited_earlier_does_not_linger():
    assert outcome(LINES, step("", "r2c3!=1", [0]), step("", "r2c3!=2")).startswith("Step 2 ")


def test_premises_must_be_known_by_then():
    first, second = step("r2c1!=1", "r2c3=4", [0]), step("r2c4!=4, r1c3!=4, r1c4!=4, r1c1=1", "r1c2=4")
    assert outcome(LINES, first, second) == "ok"
    assert "Step 1 (example) fails: its premise r2c4!=4 is not known" in outcome(LINES, second, first)


def test_shading_rules_are_base_rules():
    assert outcome(WATER, step("r1c1=shaded, r1c2=unshaded, r4c4=shaded", "r2c1=shaded, r2c1!=unshaded 3")) == "ok"
    assert "does not follow" in outcome(WATER, step("r1c1=shaded, r1c2=unshaded", "r2c1=shaded"))


def test_relations_are_known_along_chains_and_from_shades():
    links = step("", "r1c1 like r1c2, r1c2 unlike r1c3", [0, 1])
    assert outcome(SYMMETRIC, links, step("r1c3 unlike r1c1", "r1c1 unlike r1c3")) == "ok"
    assert "not known" in outcome(SYMMETRIC, links, step("r1c3 like r1c1", "r1c1 like r1c3"))
    assert outcome(WATER, step("r1c1 like r4c4, r1c2 unlike r4c4", "r1c1 unlike r1c2")) == "ok"
    assert "not known" in outcome(WATER, step("r1c1 like r3c3", "r1c1 like r3c3"))


def test_equal_and_different_digits():
    assert outcome(LINES, step("", "r1c2!=r1c3"), step("r1c3!=r1c2, r1c1!=r1c4", "r1c2!=r1c3")) == "ok"
    assert "does not follow" in outcome(LINES, step("", "r1c2=r3c3"))
    assert "not known" in outcome(LINES, step("r1c2=r3c3", "r1c2=r3c3"))


def what_if(premises="r2c1!=1", clues=(0,), conclusions="r2c3!=3", kind="what-if", padding=0):
    inner = [step("r2c3=3", "r2c2=2", [0])] * (1 + padding)
    return step(premises, conclusions, clues, kind, [assume("r2c3=3"), *inner, broken("r2c2=2, r2c1!=1", [0])])


def test_a_what_if():
    assert outcome(LINES, what_if()) == "ok"
    assert "Step 1.3 (example) fails: its premise r2c1!=1 is not known" in outcome(LINES, what_if(premises=""))
    assert "which the trial does not cite" in outcome(LINES, what_if(clues=()))
    assert "leave out a possibility, in which r3c3!=3 is not shown" in outcome(LINES, what_if(conclusions="r3c3!=3"))


def test_a_contradiction_must_be_one():
    trial = step("", "r2c3!=3", [0], "what-if", [assume("r2c3=3"), broken("r2c3=3", [0])])
    assert "Step 1.2 (example) fails" in outcome(LINES, trial)


def test_a_supposition_ends_with_its_trial():
    assert "its premise r2c2=2 is not known" in outcome(LINES, what_if(), step("r2c2=2", "r2c4!=2"))


def test_every_case_must_reach_the_conclusion():
    two, three = [assume("r4c1=2"), step("r4c1=2", "r4c2!=4", [1])], [assume("r4c1=4"), step("r4c1=4", "r4c2=3", [1])]

    def split(*cases):
        return outcome(LINES, step("r4c1!=1", "r4c2!=4", [1], "what-if", [s for case in cases for s in case]))

    assert "leave out a possibility" in split(two, three)
    assert "the case from step 1.5 reaches neither" in split(two, three, [assume("r4c1=3")])
    assert "Step 1.4 (example) fails: its premise" in split(two, [assume("r4c1=4"), two[1]])
    odd = [[assume(f"r4c1={digit}"), step(f"r4c1={digit}", "r4c3!=1", [1])] for digit in (2, 3)]
    assert "does not follow" in split(*odd)
    sure = [[assume(f"r2c1={digit}"), step(f"r2c1={digit}", "r2c2!=1", [0])] for digit in (1, 2)]
    assert "leave out a possibility" in outcome(LINES, step("", "r2c2!=1", [0], "what-if", sure[0] + sure[1]))
    narrowed = step("", "r2c1!=3, r2c1!=4", [0])
    assert outcome(LINES, narrowed, step("r2c1!=3, r2c1!=4", "r2c2!=1", [0], "what-if", sure[0] + sure[1])) == "ok"


def nested(depth, kind="bifurcation"):
    inner = what_if() if depth == 2 else nested(depth - 1)
    return step("r2c1!=1", "r2c3!=3", [0], kind, [assume("r2c3=3"), inner, broken("r2c3=3, r2c3!=3")])


def test_kinds_are_honest():
    assert outcome(LINES, what_if(padding=11)) == "ok"
    assert "13 sub-steps, and a what-if may have 12" in outcome(LINES, what_if(padding=12))
    assert outcome(LINES, what_if(kind="bifurcation", padding=299)) == "ok"
    assert "301 sub-steps" in outcome(LINES, what_if(kind="bifurcation", padding=300))
    assert outcome(LINES, nested(3)) == "ok"
    assert "4 trials deep" in outcome(LINES, nested(4))
    assert "2 trials deep" in outcome(LINES, nested(2, "what-if"))
    assert "can have no sub-steps" in outcome(LINES, what_if(kind="direct"))
    assert "must open with an assumption" in outcome(LINES, step("r2c1!=1", "r2c3=4", [0], "what-if"))
    assert "cannot stand outside a trial" in outcome(LINES, assume("r2c3=4"))
    assert "no conclusion" in outcome(LINES, step("r1c1=1", ""))


def test_only_search_may_be_sweeping():
    names = CLASSIC.board.names
    digits = ", ".join(f"{names[c]}={d}" for c, d in enumerate(stepsolver.solve(CLASSIC).solution.digits))
    givens = "r1c1=1, r2c3=2, r3c2=3, r4c4=4"
    assert "places 16 digits" in outcome(CLASSIC, step(givens, digits))
    assert outcome(CLASSIC, step(givens, digits, kind="search")) == "ok"
    assert "does not follow" in outcome(CLASSIC, step("r1c1=1", digits, kind="search"))
    many = puzzle_of("size = 4\nclues = [" + '{ type = "even", cells = "r1c1" },' * 13 + "]")
    assert "cites 13 clues" in outcome(many, step("", "r1c1!=1", range(13)))


def test_the_convention():
    convention = step("", "r1c1=shaded", kind="convention")
    assert outcome(SYMMETRIC, convention, step("r1c1=shaded", "r1c2=shaded", [0])) == "ok"
    assert "already tells the shades apart" in outcome(SYMMETRIC, convention, step("", "r4c4=shaded", (), "convention"))
    assert "only the shade of one cell" in outcome(SYMMETRIC, step("", "r1c1=shaded, r4c4=shaded", kind="convention"))
    assert "does not give the same puzzle" in outcome(WATER, step("", "r2c2=shaded", kind="convention"))
    inside = step("", "r1c1!=1", (), "what-if", [assume("r1c1=1"), convention])
    assert "cannot stand inside a trial" in outcome(SYMMETRIC, inside)


def test_a_convention_may_follow_a_step_about_one_shade():
    clue = 'clues = [{ type = "even", cells = "r1c1" }]'
    puzzle = puzzle_of(f'size = 4\n{clue}\n[shading]\nkind = "yin-yang"')
    assert outcome(puzzle, step("", "r1c1!=shaded 1", [0]), step("", "r1c1=shaded", kind="convention")) == "ok"


def test_parity_carried_across_a_connected_shade():
    clue = {"type": "white-dot", "each": "pair", "when": "shaded"}
    data = {"givens": "1" + "." * 80, "clues": [clue], "shading": {"kind": "yin-yang", "shaded": "r1c1"}}
    puzzle = build_puzzle(data, "test")
    assert outcome(puzzle, step("r1c1=1, r1c1=shaded", "r8c8!=shaded 4, r5c5!=shaded 8", [0])) == "ok"
    small = build_puzzle(data | {"size": 5, "givens": "1" + "." * 24}, "test")
    assert "does not follow" in outcome(small, step("r1c1=1, r1c1=shaded", "r1c2!=shaded 2", [0]))


def test_the_status_is_checked():
    assert outcome(LINES, status="multiple") == "ok"
    assert "status is stuck, but the puzzle's is multiple" in outcome(LINES, status="stuck")
    assert "status is invalid, but the puzzle can be read" in outcome(LINES, status="invalid")
    assert outcome(CLASSIC, status="stuck") == "ok"
    assert "status is no-solution, but the puzzle's is solved" in outcome(CLASSIC, status="no-solution")


@pytest.fixture(scope="module")
def solved():
    return json.loads(stepsolver.render(stepsolver.solve(CLASSIC), "json"))


def test_a_real_record(solved):
    assert verify(CLASSIC, solved) == (True, "Verified 12 steps, which lead to the solution.")


def test_a_true_but_unsupported_conclusion_is_refused(solved):
    record, extra = copy.deepcopy(solved), solved["steps"][-1]["conclusions"][0]
    record["steps"][0]["conclusions"].append(extra)
    ok, message = verify(CLASSIC, record)
    assert not ok
    assert message.startswith("Step 1 ") and f"{extra} does not follow" in message


def test_the_solution_must_be_what_the_steps_place(solved):
    assert "which no step concludes" in verify(CLASSIC, solved | {"steps": solved["steps"][:-1]}).message
    again = solved["steps"] + solved["steps"][-1:]
    assert "more than one step concludes" in verify(CLASSIC, solved | {"steps": again}).message
    mirrored = {"digits": solved["solution"]["digits"][::-1], "shading": None}
    assert not verify(CLASSIC, solved | {"solution": mirrored}).ok
    stricter = puzzle_of('size = 4\ngivens = "1...\\n..2.\\n.3..\\n...4"\nclues = [{ type = "even", cells = "r1c1" }]')
    assert verify(stricter, solved).message == "The solution breaks the puzzle's rules."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "`format` must be 1"),
        ({"status": ["solved"]}, "`status` must be solved, multiple"),
        ({"steps": None}, "`steps` must be a list"),
        ({"steps": [3]}, "step 1 must be an object"),
        ({"steps": [step("", "r1c1=1", kind="guess")]}, "`kind` of step 1 must be direct"),
        ({"steps": [step("", "r1c1=1", [0])]}, "`clues` of step 1 has 0, but the puzzle has no such clue"),
        ({"steps": [step("", "r1c1=1", steps=[step("r9c1=1", "")])]}, "`premises` of step 1.1 has 'r9c1'"),
        ({"steps": [step("", "r1c1=5")]}, "but the digits are 1 to 4"),
        ({"steps": [step("", "r1c1=shaded")]}, "but the puzzle has no shading"),
        ({"steps": [step("", "r1c1 is 3")]}, "which is not a fact"),
        ({"steps": [step("", "r1c1=1", needs_unique=True)]}, "`pattern` of step 1 must be a list"),
        ({"solution": None}, "`solution` must be an object"),
        ({"solution": {"digits": [1]}}, "must be 16 digits"),
    ],
)
def test_a_malformed_record_names_the_place(solved, change, message):
    with pytest.raises(PuzzleError, match=message):
        verify(CLASSIC, solved | change)


def test_endless_nesting_is_refused(solved):
    inner = step("", "r1c1=1")
    for _ in range(2000):
        inner = step("", "r1c1=1", steps=[inner])
    with pytest.raises(PuzzleError, match="nested more than"):
        verify(CLASSIC, solved | {"steps": [inner]})


RECTANGLE = "4.95.......2.9.1......1.6.........1.85..4276......5.4..7......539...7...1.8...9.."


def rectangle(clues=(), conclusion="r6c3!=3", pattern="r5c3 r5c4 r6c3 r6c4", unique=True):
    """r5c3 and r5c4 are 1 and 3, and the 1 of row 6 lies below one of them."""
    rows = "\n".join(RECTANGLE[start : start + 9] for start in range(0, 81, 9))
    puzzle = build_puzzle({"givens": rows, "clues": list(clues)}, "test")
    givens = ", ".join(f"{puzzle.board.names[cell]}={digit}" for cell, digit in puzzle.givens)
    floor = [f"r5c{column}!={digit}" for column in (3, 4) for digit in (2, 4, 5, 6, 7, 8, 9)]
    premises = ", ".join(floor + [f"r6c{column}!=1" for column in (1, 2, 5, 6, 7, 8, 9)])
    preparation = step(givens, premises, kind="search")
    return outcome(puzzle, preparation, step(premises, conclusion, needs_unique=unique, pattern=pattern.split()))


def test_a_uniqueness_step_holds_by_its_own_conditions():
    assert rectangle() == "ok"
    assert "does not follow" in rectangle(unique=False)
    assert "without its pattern having a second filling" in rectangle(conclusion="r6c3!=6")
    assert "without its pattern having a second filling" in rectangle(pattern="r5c3 r5c4 r6c3")
    assert "r5c5 of its pattern is given" in rectangle(pattern="r5c3 r5c4 r6c3 r6c4 r5c5")
    assert "reads r5c3 of its pattern" in rectangle(clues=[{"type": "odd", "cells": "r5c3"}])


def test_a_uniqueness_step_needs_a_unique_puzzle():
    puzzle = puzzle_of('size = 4\ngivens = "..34\\n3412\\n..43\\n4321"')
    premises = ", ".join(f"{cell}!={digit}" for cell in ("r1c1", "r1c2", "r3c1", "r3c2") for digit in (3, 4))
    guess = step(premises, "r1c1=1", needs_unique=True, pattern=["r1c1", "r1c2", "r3c1", "r3c2"])
    assert "relies on there being one solution" in outcome(puzzle, guess)
