"""A trial's paragraph recites nothing idle, and does not repeat itself."""

from stepsolver.engine.trial_words import trial_text
from stepsolver.model.deduction import ASSUME, Deduction, Technique
from stepsolver.model.facts import Holds, Lacks
from tests.support import grid_of
from tests.techniques.harness import puzzle

RULE = Technique("rule", "Rule", 2.0, "")
ENDING = "The cells of some house have too few digits between them to fill it"


def supposing(cell, rank):
    return Deduction(ASSUME, (), (Holds(cell, rank),), "", kind="assume")


def link(fact, *premises, words="", cause="why"):
    return Deduction(RULE, premises, (fact,), words, cause=cause)


def ending(*premises):
    return Deduction(RULE, premises, (), f"{ENDING}.", kind="contradiction")


def told(*cases):
    grid = grid_of(puzzle(""), "")
    return trial_text(grid.rules, grid.masks, "", cases, "what-if")


def test_a_candidate_is_not_taken_from_a_cell_that_a_link_has_filled():
    text = told([supposing(0, 4), link(Holds(1, 8)), ending(Lacks(1, 1 << 4), Lacks(2, 1 << 4))])
    assert "r1c1 takes 5 from r1c3, and a rule breaks" in text


def test_a_link_with_no_news_is_left_out():
    text = told([supposing(0, 4), link(Lacks(40, 3)), link(Lacks(40, 1), cause="again"), link(Lacks(41, 1)), ending()])
    assert "again" not in text and "(2) r5c6 cannot be 1" in text


def test_a_case_that_differs_by_one_digit_is_referred_to():
    cases = ([supposing(0, rank), link(Lacks(40, 1 << rank)), ending()] for rank in (1, 3))
    assert told(*cases).endswith("Or if r1c1 were 4? It goes as in the first case, with 4 for 2.")


def test_a_digit_that_changes_only_in_places_is_no_such_difference():
    cases = ([supposing(0, rank), link(Lacks(40, 1 << rank)), link(Lacks(41, 2)), ending()] for rank in (1, 3))
    assert "(1) r5c5 cannot be 4 (why). From there it goes as in the first case." in told(*cases)


def test_a_long_opening_is_said_once():
    first, second = (link(Lacks(cell, 1), words=f"{ENDING}, {ENDING}. Look at {cell}.", cause="") for cell in (40, 41))
    assert "(2) Begin as in (1). Look at 41." in told([supposing(0, 4), first, second, ending()])
