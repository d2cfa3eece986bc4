"""A step is proven from the houses and shading properties that it cites, and may draw on only so many."""

import json

import pytest

import stepsolver
from stepsolver.model.errors import PuzzleError
from stepsolver.verify import verify
from tests.support import puzzle_of
from tests.verify.test_verify import CLASSIC, WATER, assume, outcome, step

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
YIN_YANG = puzzle_of('size = 4\n[shading]\nkind = "yin-yang"\nshaded = "r1c1 r1c2 r2c1 r3c2"\nunshaded = "r3c1"')


def test_a_step_may_use_only_the_houses_that_it_cites():
    def single(*houses):
        return outcome(CLASSIC, step("r1c1=1, r2c3=2", "r1c2=2", houses=list(houses)))

    assert single("box 1", "row 2") == "ok"
    assert "r1c2=2 does not follow" in single("box 1")
    assert "r1c2=2 does not follow" in single("row 2", "column 2")


def test_a_step_may_use_only_the_properties_that_it_cites():
    def exit_of_corner(*properties):
        premises = "r1c1=shaded, r1c2=unshaded, r4c4=shaded"
        return outcome(WATER, step(premises, "r2c1=shaded", houses=[], properties=list(properties)))

    assert exit_of_corner("shaded connected") == "ok"
    assert "does not follow" in exit_of_corner("shaded no_2x2")
    assert "does not follow" in exit_of_corner()


def test_a_checkerboard_needs_both_shades_connected():
    puzzle = puzzle_of('size = 4\n[shading]\nkind = "yin-yang"\nshaded = "r2c2 r3c3"\nunshaded = "r2c3"')

    def checkerboard(*properties):
        premises = "r2c2=shaded, r3c3=shaded, r2c3=unshaded"
        return outcome(puzzle, step(premises, "r3c2=shaded", houses=[], properties=list(properties)))

    assert checkerboard("shaded connected", "unshaded connected") == "ok"
    assert "does not follow" in checkerboard("shaded connected")


def test_a_record_cites_houses_in_every_step_or_in_none():
    cited, bare = step("r1c1=1", "r1c2!=1", houses=["row 1"]), step("r1c1=1", "r1c3!=1")
    assert "Step 2 (example) fails: it cites no houses" in outcome(CLASSIC, cited, bare)
    remarks = [verify(CLASSIC, {"format": 1, "status": "stuck", "steps": [one]}).message for one in (cited, bare)]
    assert ["weaker check" in remark for remark in remarks] == [False, True]


@pytest.mark.parametrize("field", [{"houses": ["row 5"]}, {"properties": ["shaded connected"]}])
def test_what_is_cited_must_exist(field):
    with pytest.raises(PuzzleError, match=r"of step 1 has .* but the puzzle has no such"):
        outcome(CLASSIC, step("r1c1=1", "r1c2!=1", **field))


@pytest.mark.parametrize("cites", [False, True])
@pytest.mark.parametrize(("rating", "cap"), [(2.3, 12), (7.0, 18)])
def test_search_cannot_pass_as_a_direct_step(cites, rating, cap):
    puzzle = stepsolver.load(HARD)
    givens = ", ".join(f"{puzzle.board.names[cell]}={digit}" for cell, digit in puzzle.givens)
    houses = {"houses": [house.name for house in puzzle.board.houses]} if cites else {}
    assert f"houses, and may draw on {cap}" in outcome(puzzle, step(givens, "r1c2=1", rating=rating, **houses))


def test_a_split_over_a_digits_places_needs_every_place_and_its_house():
    def case(cell):
        return [assume(f"{cell}=2"), step(f"{cell}=2", "r2c1!=2", houses=["box 1"])]

    def split(cases, *houses):
        return outcome(CLASSIC, step("r1c3!=2, r1c4!=2", "r2c1!=2", kind="what-if", steps=cases, houses=list(houses)))

    assert split(case("r1c1") + case("r1c2"), "row 1", "box 1") == "ok"
    assert "leave out a possibility" in split(case("r1c2"), "row 1", "box 1")
    assert "leave out a possibility" in split(case("r1c1") + case("r1c2"), "box 1")
    assert "uses box 1, which the trial does not cite" in split(case("r1c1") + case("r1c2"), "row 1")


def test_a_written_step_cites_what_its_sentence_uses():
    first = json.loads(stepsolver.render(stepsolver.solve(CLASSIC), "json"))["steps"][0]
    assert first["text"].startswith("Box 1 needs a 2, and the 2 at r2c3 blocks")
    assert (first["houses"], first["properties"]) == (["row 2", "box 1"], [])
    block = next(step for step in stepsolver.solve(YIN_YANG).steps if step.technique == "two-by-two")
    assert (block.houses, block.properties) == ((), ("shaded no_2x2",))
