"""The referee, the solver and `verify` against plain enumeration, on random mixes of clues.

STEPSOLVER_TEST_SCALE=20 runs twenty times as many examples.
"""

import json
import os

from hypothesis import HealthCheck, Phase, assume, event, given, note, settings
from hypothesis import strategies as st

import stepsolver
from stepsolver.clues.build import build_puzzle
from stepsolver.clues.unknowns import assignments
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Excludes
from stepsolver.model.quantities import UnknownValue
from stepsolver.referee import Referee
from stepsolver.verify import verify
from tests.generated.entries import TYPES
from tests.generated.puzzles import PROPERTIES, SHADED_VALUES, SHADINGS, Draft, frame
from tests.support import true_of

SHADING_TYPES = ("areas", "count", "sum", "island", "islands", "island-skyscraper", "segment-sum", "renban", "nabner")
NUMBERED_TYPES = ("cage", "cage", "sum", "count", "product", "pair-sum", "skyscraper", "sandwich", "any", "all", "not")
NUMBERED_TYPES += ("island", "island-skyscraper")
NUMBERED_TYPES += ("areas",)


@st.composite
def drafts(draw, shadings=SHADINGS):
    symmetric = "yin-yang" in shadings and draw(st.sampled_from((False,) * 4 + (True,)))
    empty = frame(
        4 if symmetric else draw(st.sampled_from((4, 4, 4, 5, 6))),
        draw(st.sampled_from((1, 1, 0, 3))),
        "yin-yang" if symmetric else draw(st.sampled_from(shadings)),
        draw(st.sampled_from(("negative", "digit") if symmetric else SHADED_VALUES)),
        irregular=draw(st.sampled_from((False, False, True))),
    )
    if shadings != SHADINGS:
        assume(Referee(build_puzzle(empty, "generated"), Clock()).verdict().solutions)
    draft = Draft(empty, draw(st.integers(0, 2**32)), symmetric)
    names = st.sampled_from(TYPES) | st.sampled_from(SHADING_TYPES)
    for name in draw(st.lists(names, min_size=4, max_size=12)):
        draft.add_clue(name)
    ending = draw(st.sampled_from(("narrowed", "narrowed", "open", "broken")))
    if ending != "open":
        draft.narrow()
    if ending == "broken":
        draft.add_clue(draw(names), fitting=False)
    return draft


def examples(count):
    return settings(
        max_examples=count * int(os.environ.get("STEPSOLVER_TEST_SCALE", "1")),
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def status_of(puzzle, solutions):
    count = len(solutions) // (2 if puzzle.symmetric else 1)
    return ("no-solution", "solved", "multiple")[min(count, 2)]


def check_referee(puzzle, solutions):
    if puzzle.symmetric:
        assert {filling.swapped() for filling in solutions} == set(solutions)
    verdict = Referee(puzzle, Clock()).verdict()
    assert verdict.status == status_of(puzzle, solutions)
    assert set(verdict.solutions) <= set(solutions)
    assert len(set(verdict.solutions)) == ("no-solution", "solved", "multiple").index(verdict.status)


def true_in(puzzle, fact, filling):
    if isinstance(fact, Excludes) and isinstance(fact.quantity, UnknownValue):
        taken = {values.get(fact.quantity.unknown) for values in assignments(puzzle.board, puzzle.clues, filling)}
        return not taken & set(fact.quantity.values(fact.mask))
    return true_of(puzzle.board, fact, filling)


def check_path(puzzle, solutions):
    path = stepsolver.solve(puzzle)
    assert path.status == status_of(puzzle, solutions)
    for step in path.steps:
        fitting = [s for s in solutions if all(true_in(puzzle, fact, s) for fact in step.deduction.conclusions)]
        assert len(fitting) * (2 if step.kind == "convention" else 1) == len(solutions), step
        solutions = fitting
    if path.status == "solved":
        assert [path.solution] == solutions
    result = verify(puzzle, json.loads(stepsolver.render(path, "json")))
    assert result.ok, result.message


def check(draft):
    note(draft.data())
    puzzle = draft.puzzle()
    event(status_of(puzzle, draft.solutions) + ", symmetric" * puzzle.symmetric)
    check_referee(puzzle, draft.solutions)
    check_path(puzzle, draft.solutions)


@examples(200)
@given(drafts())
def test_referee_solver_and_verify_agree_with_enumeration(draft):
    check(draft)


@examples(24)
@given(drafts(tuple(PROPERTIES)))
def test_they_agree_under_every_shading_property(draft):
    check(draft)


@st.composite
def drafts_with_unknowns(draw):
    empty = frame(4, draw(st.sampled_from((1, 0))), draw(st.sampled_from((None, None, "yin-yang"))))
    if "shading" in empty:
        empty["shading"]["shaded_value"] = draw(st.sampled_from(SHADED_VALUES[:-1]))
    unknowns = {"range": {"A": "-2 to 9", "B": "2-7"}, "distinct": draw(st.sampled_from(([], ["A B"])))}
    draft = Draft(empty | {"unknowns": unknowns}, draw(st.integers(0, 2**32)))
    for name in draw(st.lists(st.sampled_from(NUMBERED_TYPES), min_size=3, max_size=6)):
        draft.add_clue(name)
    if draw(st.integers(0, 3)):
        draft.narrow()
    return draft


@examples(25)
@given(drafts_with_unknowns())
def test_they_agree_when_clues_share_unknowns(draft):
    note(draft.data())
    check_referee(draft.puzzle(), draft.solutions)
    check_path(draft.puzzle(), draft.solutions)
