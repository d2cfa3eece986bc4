"""An example and a near miss for each technique, and for each way of wording a clue's fillings."""

from math import prod
from typing import NamedTuple

import pytest

from stepsolver import define_rule
from stepsolver.clues import registry
from stepsolver.model.facts import excluded
from stepsolver.model.primitives import Distinct
from stepsolver.techniques import possibilities
from tests.support import facts, grid_of, steps_found
from tests.totals.examples import YIN_YANG, puzzle


class Example(NamedTuple):
    """The technique concludes `fact` from `known`, and does not from `almost`, or in the puzzle `almost_text`."""

    technique: str
    text: str
    known: str
    fact: str
    almost: str
    almost_text: str = ""


def line(kind, length, more="", shading=""):
    cells = " ".join(f"r1c{column}" for column in range(1, length + 1))
    return puzzle(f'type = "{kind}", cells = "{cells}"{more and ", "}{more}', shading=shading)


def outside(kind, value, more="", shading=""):
    return puzzle(f'type = "{kind}", side = "left", index = 1, value = {value}{more and ", "}{more}', shading=shading)


def fillings(*fields):
    return Example("clue-fillings", *fields)


NO_ONE_SHADED = ", ".join(f"r1c1!=shaded {digit}" for digit in range(2, 10))
OWN_SHADE = puzzle('type = "count", cells = "r1c1", look = "e s", reach = "next", of = "same"', shading=YIN_YANG)
FIRST_RUN = outside("sum", 20, 'of = "shaded", reach = "first-run"', YIN_YANG)
CAGE = puzzle('type = "cage", cells = "r1c1 r2c4 r3c7"')
LONG_WHISPERS = puzzle(
    'type = "count", cells = "r1c1 r1c2 r1c3", each = "segment", value = "2-3"',
    'type = "whisper", cells = "r1c1 r1c2 r1c3", each = "pair", when = "unshaded"',
    shading=YIN_YANG,
)
MIXED_BLOCK = puzzle('type = "even", cells = "r1c1 r1c2 r2c2 r2c1", when = "mixed"', shading=YIN_YANG)
BETWEEN, LOCKOUT = line("between", 4), line("lockout", 3)

EXAMPLES = {
    "even cell": Example("restriction", line("even", 1), "", "r1c1!=1 3 5 7 9", "", line("odd", 1)),
    "no shaded digit left": Example(
        "last-shade", puzzle(shading=YIN_YANG), f"{NO_ONE_SHADED}, r1c1!=shaded 1", "r1c1=unshaded", NO_ONE_SHADED
    ),
    "known digit in a cage": Example("no-repeats", CAGE, "r1c1 in 4", "r2c4!=4", "r1c1 in 4 5"),
    "renban if shaded": Example(
        "conditional-clue",
        line("renban", 3, 'when = "shaded"', YIN_YANG),
        "r1c1=shaded, r1c2=shaded, r1c1=1, r1c3=4",
        "r1c3=unshaded",
        "r1c1=shaded, r1c2=shaded, r1c1=1, r1c3=3",
    ),
    "a block is mixed": Example(
        "conditional-clue", MIXED_BLOCK, "", "r1c1!=1", "", MIXED_BLOCK.replace("r2c1", "r2c3")
    ),
    "a 5 on whisper runs": Example(
        "no-lone-cell", LONG_WHISPERS, "", "r1c2!=unshaded 5", "", LONG_WHISPERS.replace("2-3", "1-2")
    ),
    "count of its own shade": Example(
        "clue-in-either-shade", OWN_SHADE, "r1c1=2, r1c2=shaded", "r1c1=shaded", "r1c1=1, r1c2=shaded"
    ),
    "sandwich with one end known": Example("sandwich-ends", outside("sandwich", 4), "r1c1=1", "r1c3=9", "r1c3=1"),
    "sandwich with many places": Example(
        "sandwich-ends", outside("sandwich", 27), "", "r1c5!=1 9", "", outside("sandwich", 20)
    ),
    "X-sum": Example("clue-extent", outside("x-sum", 8), "r1c2 in 5 6", "r1c1=2", "r1c2 in 4 6"),
    "first run": Example(
        "clue-extent", FIRST_RUN, "r1c1=shaded", "r1c3=shaded", "r1c1=shaded", FIRST_RUN.replace("20", "17")
    ),
    "entropic line": Example("line-pattern", line("entropic", 4), "r1c1 in 1 2", "r1c4!=4 5 6 7 8 9", "r1c1 in 1 4"),
    "renban runs": Example(
        "segment-cases",
        line("renban", 3, 'each = "segment"', YIN_YANG),
        "r1c1=shaded, r1c1=1, r1c2=4",
        "r1c2=unshaded",
        "r1c1=shaded, r1c1=1, r1c2=3",
    ),
    "between, inside": fillings(BETWEEN, "r1c1=3, r1c4 in 7 8", "r1c2!=1 2 8 9", "r1c1=3, r1c4 in 7 9"),
    "between, an end": fillings(BETWEEN, "r1c2=4, r1c3=6", "r1c1!=5", "r1c2=4, r1c3 in 3 6"),
    "between, crowded": fillings(
        BETWEEN, "r1c1=1, r1c4 in 3 4 5 6 7 8 9", "r1c4!=3", "r1c1 in 1 6, r1c4 in 3 4 5 6 7 8 9"
    ),
    "lockout, inside": fillings(LOCKOUT, "r1c1 in 2 3, r1c3 in 7 8", "r1c2!=3 4 5 6 7", "r1c1 in 2 4, r1c3 in 7 8"),
    "lockout, an end": fillings(LOCKOUT, "r1c2=4, r1c3=9", "r1c1!=1 2 3 6 7 8", "r1c2=1, r1c3=9"),
    "skyscraper, staircase": fillings(outside("skyscraper", 4), "", "r1c1!=7 8 9", "", outside("skyscraper", 3)),
    "skyscraper, too many": fillings(outside("skyscraper", 2), "r1c9=9", "r1c1=8", "r1c8=9"),
    "own rule, few ways": fillings(line("product", 2, "value = 12"), "", "r1c1!=1 5 7 8 9", "", line("product", 2)),
    "own rule, few sets": fillings(line("product", 3), "", "r1c1!=5 7 9", "", line("product", 3, "value = 18")),
    "own rule, a missing partner": fillings(line("echo", 4), "r1c4 in 2 3 4 5 6", "r1c1!=6 7 8 9", "r1c4 in 2 3 4 5 7"),
}


@pytest.fixture(autouse=True, scope="module")
def own_rules():
    before = dict(registry.DEFINED)

    @define_rule("product", "the digits multiply to {value}", unordered=True)
    def product(cells, *, value=24):
        return prod(cell.digit for cell in cells) == value

    @define_rule("echo", "the last digit is one more than the first")
    def echo(cells):
        return cells[-1].digit == cells[0].digit + 1

    yield
    registry.DEFINED.clear()
    registry.DEFINED.update(before)


def steps_of(technique, text, known):
    grid = grid_of(text, known)
    # A ban on repeats is watched only inside a clue's case, so it is no rung of its own.
    bans = [possibilities.fullest(grid.rules, rule) for rule in grid.rules.all(Distinct)]
    return steps_found(grid, technique, [*possibilities.rungs(grid.rules), *bans])


def test_every_technique_has_an_example():
    assert {example.technique for example in EXAMPLES.values()} == {t.name for t in possibilities.TECHNIQUES}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, snapshot):
    technique, text, known, fact, *_ = EXAMPLES[name]
    assert shows(text, known, steps := steps_of(technique, text, known), fact)
    assert next(step.text for step in steps if shows(text, known, [step], fact)) == snapshot


@pytest.mark.parametrize("name", EXAMPLES)
def test_near_miss(name):
    technique, text, _, fact, almost, almost_text = EXAMPLES[name]
    text = almost_text or text
    assert not shows(text, almost, steps_of(technique, text, almost), fact)


def shows(text, known, steps, fact):
    """Whether the steps conclude the fact, or remove all that it would."""
    grid = grid_of(text, known)
    (claim,) = facts(grid.board, fact)
    gone = 0
    for step in steps:
        for conclusion in step.deduction.conclusions:
            gone |= excluded(grid.board, conclusion) * (conclusion.cell == claim.cell)
    return bool(gone) and not grid.masks[claim.cell] & excluded(grid.board, claim) & ~gone
