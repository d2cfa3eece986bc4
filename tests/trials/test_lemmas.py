"""A refutation too long for a what-if becomes a few implications and a what-if that cites them."""

import pytest

from stepsolver.engine.branches import refutation
from stepsolver.engine.engine import Engine
from stepsolver.model.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS
from stepsolver.solving.replay import step_of
from stepsolver.solving.trials.lemmas import MOST_LEMMAS, with_lemmas
from stepsolver.solving.trials.probes import Probes
from stepsolver.techniques.ladder import ladder
from tests.support import grid_of
from tests.techniques.harness import Prover
from tests.trials.support import family

HARD = """
givens = "..53..... 8......2. .7..1.5.. 4....53.. .1..7...6 ..32...8. .6.5....9 ..4....3. .....97.."
clues = [{ type = "white-dot", cells = "r1c2 r1c3" }]
"""


@pytest.fixture(scope="module")
def refutations():
    """Those of one position of a hard puzzle, shortest first."""
    grid = grid_of(HARD, "r1c1=1, r1c2=4")
    engine = Engine(grid, [p for p in ladder(grid.rules) if p.used in ("trials", "both")])
    assert engine.settle(grid.masks, (), awake=(1 << len(engine.propagators)) - 1)
    probes = Probes(engine, grid.masks)
    runs = [probes.run(guess) for guess in probes.failing([guess for _, guess in probes.digits()]) if guess]
    branches = [refutation(run, BIFURCATION_STEPS) for run in runs if run.follow(100)]
    return sorted(branches, key=lambda branch: branch.length)


def proven_steps(trials):
    grid, steps = trials[0].branches[0].run.engine.grid.copy(), []
    for trial in trials:
        steps.append(step_of(grid.rules, trial.argue(trial.conclusions, None).tell(grid.masks), grid.masks))
        Prover(HARD).prove(grid, steps[-1])
        grid.apply(*trial.conclusions)
    return steps


def test_lemmas_are_short_sound_and_cited(refutations, snapshot):
    plans = [plan for branch in refutations if branch.length > WHAT_IF_STEPS and (plan := with_lemmas(branch))][:4]
    assert len(plans) == 4
    for *lemmas, last in map(proven_steps, plans):
        assert 1 <= len(lemmas) <= MOST_LEMMAS
        assert {(lemma.technique, lemma.kind) for lemma in lemmas} == {("implication", "what-if")}
        assert last.kind == "what-if" and lemmas[-1].conclusions[0] in last.premises
    assert [step.text for step in proven_steps(plans[0])] == snapshot
    assert all(len(family(step)) <= WHAT_IF_STEPS + 3 for step in proven_steps(plans[0]))


def test_near_miss_where_more_lemmas_are_needed_than_allowed(refutations, monkeypatch):
    monkeypatch.setattr("stepsolver.solving.trials.lemmas.MOST_LEMMAS", 1)
    assert refutations[-1].length > 2 * WHAT_IF_STEPS
    assert with_lemmas(refutations[-1]) == []
