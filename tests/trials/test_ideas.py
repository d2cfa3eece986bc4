"""What turns many trials into one: wider suppositions, cases of one variable, quantities and lemmas."""

from stepsolver.engine.engine import Engine
from stepsolver.model.facts import Holds, Implies, Shade
from stepsolver.solving.replay import step_of
from stepsolver.solving.trials.probes import Guess, Probes
from stepsolver.solving.trials.shortlist import Shortlist
from stepsolver.solving.trials.what_ifs import WhatIfs
from stepsolver.techniques.ladder import ladder
from tests.support import grid_of, steps_found
from tests.techniques.harness import YIN_YANG, Prover, clue, puzzle


def best_trial(text, known, guesses):
    """The what-if that is chosen among these guesses, as a step that the referee has proven."""
    grid = grid_of(text, known)
    probes = Probes(Engine(grid, [p for p in ladder(grid.rules) if p.used in ("trials", "both")]), grid.masks)
    shortlist = Shortlist(probes, lambda trial: True)
    WhatIfs(probes, {}, shortlist).look([guesses(probes)], 10**7)
    trial = shortlist.best()[0]
    step = step_of(grid.rules, trial.argue(trial.conclusions, list(grid.rules.full)).tell(grid.masks), grid.masks)
    Prover(text).prove(grid, step)
    return step


def digits_of(cell):
    return lambda probes: [guess for _, guess in probes.digits() if guess.variable == cell]


def test_digits_that_fail_alike_are_supposed_at_once():
    text = puzzle("", clue("greater-than", "r5c5 r1c1"), clue("greater-than", "r1c2 r1c1"))
    step = best_trial(text, "r5c5 in 2 3 4 5 6", digits_of(0))
    assert step.text.startswith("If r1c1 were 6 to 9, a rule would break.")
    assert (step.kind, step.steps) == ("direct", ())


def test_a_quantity_can_be_supposed():
    text = puzzle(YIN_YANG, clue("count", "r1c1", 'look = "e", reach = "sight", of = "shaded"'))
    known = "r1c1=shaded, r2c3=shaded, r2c4=shaded"
    step = best_trial(text, known, lambda probes: [Guess(81, 1 << length) for length in range(9)])
    assert step.steps[0].conclusions[0].startswith("sight(0,r1c2)")
    assert step.conclusions == ("sight(0,r1c2)<=2",)


def test_a_known_implication_works_both_ways_and_no_other():
    text, lemma = puzzle(YIN_YANG), Implies((Shade(0, True),), (Holds(40, 4),))
    results = {}
    for known in ("r1c1=shaded", "r5c5!=5", "r1c1=unshaded", "r5c5=5"):
        grid = grid_of(text, known)
        grid.apply(lemma)
        steps = steps_found(grid, "known-implication")
        results[known] = [step.conclusions for step in steps]
        for step in steps:
            assert "r1c1=shaded -> r5c5=5" in step.premises
            Prover(text).prove(grid, step)
    assert results == {"r1c1=shaded": [("r5c5=5",)], "r5c5!=5": [("r1c1=unshaded",)], "r1c1=unshaded": [], "r5c5=5": []}


def test_a_rule_broken_at_once_cites_the_clue_through_which_the_digit_is_seen():
    text = puzzle("", clue("cage", "r1c1 r5c5 r5c6"), clue("sum", "r5c5 r5c6", "value = 9"))
    step = best_trial(text, "r5c5 in 1 7 8, r5c6 in 1 7 8", lambda probes: [Guess(0, 1)])
    assert (step.technique, step.clues) == ("one-rule", (0, 1))
