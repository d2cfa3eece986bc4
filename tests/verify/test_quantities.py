"""Facts about quantities: how records spell them, what proves them, and what the referee takes them to mean."""

import pytest

from stepsolver.model import quantities as q
from stepsolver.model.clock import Clock
from stepsolver.model.errors import PuzzleError
from stepsolver.model.facts import Excludes, spell
from stepsolver.referee import Referee
from stepsolver.referee.model import Model
from stepsolver.verify.knowledge import Knowledge
from stepsolver.verify.record import read_record
from tests.clues.meaning import satisfied, values_of
from tests.clues.samples import random_filling, random_puzzles
from tests.support import facts, grid_of, puzzle_of
from tests.verify.test_verify import assume, broken, outcome, step

WATER = puzzle_of("""
    size = 4
    shading = { kind = "nurikabe" }
    clues = [
      { type = "island-skyscraper", side = "left", index = 1, value = 2 },
      { type = "island", cells = "r4c4", size = "digit" },
    ]
""")
SIGNED = puzzle_of("""
    size = 4
    shading = { kind = "yin-yang", shaded_value = "negative" }
    clues = [
      { type = "renban", cells = "r1c1 r1c2 r1c3" },
      { type = "segment-sum", cells = "r2c1 r2c2" },
      { type = "count", cells = "r4c1", look = "e", of = "shaded", reach = "sight", value = "1-2" },
    ]
""")
X_SUM = puzzle_of('size = 4\nclues = [{ type = "x-sum", side = "left", index = 1, value = "5-7" }]')


def follows(puzzle, premises, conclusion, clues=()):
    """Whether a step holds inside a case that supposes its premises."""
    first = assume(premises or conclusion)
    trial = step("", conclusion, clues, "what-if", [first, step(premises, conclusion, clues)])
    return not outcome(puzzle, trial).startswith("Step 1.2 ")


@pytest.mark.parametrize(
    ("puzzle", "premises", "true", "false", "clues"),
    [
        (WATER, "r1c1=unshaded, r2c1=unshaded, r2c1=3", "height(r1c1)>=3", "height(r1c1)=3", []),
        (WATER, "r1c1=shaded", "height(r1c1)=0", "height(r1c2)=0", []),
        (WATER, "height(r1c1)=2, r2c1=3", "r2c1=shaded", "r1c2=shaded", []),
        (WATER, "r1c1=unshaded", "height(r1c1)<=3", "height(r1c1)<=2", [0]),
        (WATER, "r4c4=unshaded, r4c3=shaded, r3c4=shaded", "size(r4c4)=1", "r4c4=1", []),
        (WATER, "r4c4!=4", "size(r4c4)<=3", "size(r4c4)<=2", [1]),
        (SIGNED, "r1c1=shaded", "lowest(0)<=-3", "lowest(0)=-3", [0]),
        (SIGNED, "lowest(0)=-4", "r1c2!=1", "r1c2!=2", [0]),
        (SIGNED, "r2c1=shaded", "total(1)<=-3", "total(1)<=-4", [1]),
        (SIGNED, "total(1)=7", "r2c1!=2", "r2c1!=3", [1]),
        (SIGNED, "r4c1=unshaded", "sight(2,r4c2)!=3", "sight(2,r4c2)!=2", [2]),
        (SIGNED, "sight(2,r4c2)=2", "r4c4=unshaded", "r4c2=1", [2]),
        (X_SUM, "r1c1=3", "case(0)=1", "case(0)=0", [0]),
        (X_SUM, "case(0)=0", "r1c1=2", "r1c2=3", [0]),
    ],
)
def test_each_kind_of_quantity(puzzle, premises, true, false, clues):
    assert follows(puzzle, premises, true, clues)
    assert not follows(puzzle, premises, false, clues)
    assert not clues or not follows(puzzle, premises, true)


def test_a_quantity_is_known_once_concluded():
    bound, use = step("", "size(r4c4)<=4, size(r4c4)>=1", [1]), step("size(r4c4)!=0", "r4c4=unshaded")
    assert outcome(WATER, bound, use) == "ok"
    assert "its premise size(r4c4)!=0 is not known" in outcome(WATER, use)


def test_a_what_if_on_a_quantity():
    inner = [assume("lowest(0)>=3"), broken("lowest(0)>=3", [0])]
    assert outcome(SIGNED, step("", "lowest(0)<=2", [0], "what-if", inner)) == "ok"
    assert "leave out a possibility" in outcome(SIGNED, step("", "lowest(0)<=1", [0], "what-if", inner))


def test_every_mask_is_read_back_as_it_was_spelt():
    quantity = SIGNED.rules.added(q.LowestValue)[0]
    for mask in range(1, quantity.full + 1):
        spelt = ", ".join(spell(SIGNED.board, [Excludes(quantity, mask)]))
        (saved,) = read_record(SIGNED, {"format": 1, "status": "stuck", "steps": [step("", spelt)]}).steps
        assert Knowledge(SIGNED.rules, saved.conclusions).masks[quantity.variable] == quantity.full ^ mask


@pytest.mark.parametrize(
    ("puzzle", "fact", "message"),
    [
        (SIGNED, "lowest(1)=2", r"'lowest\(1\)', which is not a quantity of this puzzle: it has lowest\(0\)\."),
        (WATER, "height(r4c1)=2", r"it has height\(r1c1\), height\(r1c2\) and height\(r1c3\), among others"),
        (puzzle_of("size = 4"), "size(r1c1)=2", "it has none"),
        (SIGNED, "lowest(0)=5", r"'lowest\(0\)=5', but lowest\(0\) is from -4 to 2"),
        (SIGNED, "lowest(0)<=-6", "is from -4 to 2"),
        (SIGNED, "lowest(0)<3", "is not a fact"),
    ],
)
def test_bad_keys_and_values(puzzle, fact, message):
    with pytest.raises(PuzzleError, match=message):
        outcome(puzzle, step("", fact))


def test_the_referee_takes_masks_that_include_quantities():
    referee, known = Referee(SIGNED, Clock()), grid_of(SIGNED, "lowest(0)=-4").masks
    assert [len(solution.shaded) for solution in referee.verdict(known).solutions] == [16, 16]
    assert referee.clues_behind(known, *facts(SIGNED.rules, "r1c2!=1")) == (0,)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("island-skyscraper", q.IslandHeight),
        ("island", q.IslandSize),
        ("renban", q.LowestValue),
        ("segment-sum", q.SegmentTotal),
        ("count", q.SightLength),
        ("sandwich", q.CaseHeld),
        ("x-sum", q.CaseHeld),
    ],
)
def test_a_finished_grid_allows_just_the_values_that_plain_code_finds(name, kind):
    checked = 0
    for chance, puzzle in random_puzzles(name, [(None, None)] * (120 if name == "count" else 40)):
        board, quantities = puzzle.board, puzzle.rules.added(kind)
        if not quantities:
            continue
        model = Model(puzzle.rules, Clock(), switched=True)
        for filling in (random_filling(chance, board) for _ in range(150)):
            if all(satisfied(board, rule, filling) for rule in puzzle.rules.primitives):
                grid = [model.grid.within(cell, 1 << c) for cell, c in enumerate(board.candidates_of(filling))]
                quantity = chance.choice(quantities)
                allowed = {
                    value
                    for value in quantity.values(quantity.full)
                    for fact in [Excludes(quantity, quantity.full ^ quantity.between(value, value))]
                    if model.formula.solve([model.switch(0), model.literal(fact), *grid])
                }
                assert allowed == values_of(board, quantity, filling), (puzzle.clues, filling)
                checked += 1
    assert checked >= 10
