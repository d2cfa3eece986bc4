"""The rating, its label, the effort and the bottlenecks."""

import pytest

import stepsolver
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Holds, Lacks, Shade
from stepsolver.model.rules import Rules
from stepsolver.path import LABELS, TOP_LABEL, Step, Wave, label
from stepsolver.reports.prose import grade_line
from stepsolver.solving.effort import effort
from stepsolver.solving.grade import grade
from tests.classic.grids import BY_HARDEST
from tests.classic.positions import PLAIN
from tests.support import ROOT

BOARD = PLAIN.board


def step(rating, fact=None, kind="direct", steps=()):
    technique = Technique(f"rated-{rating}", "", rating, "")
    return Step(Rules(BOARD), Deduction(technique, (), (fact or Lacks(0, 1),), "", kind=kind), [], steps)


def wave(rating, size=1, empty=50, unsettled=0):
    return Wave(step(rating).deduction.technique, rating, size, empty, unsettled)


@pytest.mark.parametrize(
    ("rating", "name"),
    [(1.5, "easy"), (1.7, "medium"), (2.8, "medium"), (4.2, "hard"), (4.5, "very hard"), (8.4, "fiendish")],
)
def test_labels(rating, name):
    assert label(rating) == name
    assert label(8.5) == TOP_LABEL


def test_the_manual_states_the_thresholds():
    manual = (ROOT / "docs" / "grading.md").read_text()
    assert all(f"| {name} | up to {highest} |" in manual for highest, name in LABELS)


def test_the_convention_is_no_part_of_the_grade():
    steps = [step(9.0, Shade(0, True), "convention"), step(2.0), step(4.5, kind="what-if")]
    result = grade(steps, [wave(2.0), wave(4.5)], PLAIN.rules)
    assert (result.rating, result.hardest, result.trial_share) == (4.5, "rated-4.5", 0.5)
    assert result.effort == grade(steps[1:], [wave(2.0), wave(4.5)], PLAIN.rules).effort


def test_a_full_grid_takes_no_time():
    assert grade([], [], PLAIN.rules).effort == 0


def test_a_bottleneck_is_a_hard_step_where_few_moves_were_open():
    steps = [step(4.2), step(1.2, Holds(0, 0)), step(4.2), step(1.2, Holds(1, 0))]
    waves = [wave(4.2, 5, 2), wave(1.2, 1, 2), wave(4.2, 1, 1), wave(1.2, 1, 1)]
    assert grade(steps, waves, PLAIN.rules).bottlenecks == (2,)


def test_fewer_open_moves_take_longer():
    assert effort([], [wave(1.2), wave(1.5, size=1)], BOARD) > effort([], [wave(1.2), wave(1.5, size=6)], BOARD)


def test_a_variant_takes_longer_the_more_often_it_stalls_and_says_where_it_stands():
    rules = stepsolver.load("sample:killer").rules
    quick, slow = (grade([step(3.0)], [wave(3.0)] * stalls, rules) for stalls in (1, 200))
    assert quick.effort_range[0] < quick.effort < slow.effort < slow.effort_range[1]
    assert quick.percentile == 0 < slow.percentile
    assert grade([step(3.0)], [wave(3.0)], PLAIN.rules).percentile is None


def test_hard_steps_cost_more_when_each_holds_up_another_digit():
    rules, hard, digit = stepsolver.load("sample:killer").rules, step(5.0), step(1.2, Holds(0, 0))
    together, apart = ([hard, hard, digit, digit], [hard, digit, hard, digit])
    assert grade(together, [wave(5.0)], rules).effort < grade(apart, [wave(5.0)], rules).effort
    assert grade([step(7.0), digit] * 20, [wave(7.0)] * 200, rules).percentile >= 80


def test_a_grade_with_search_is_only_a_bound():
    searched, reasoned = (grade([step(12.0, kind=kind)], [wave(12.0)], PLAIN.rules) for kind in ("search", "direct"))
    assert searched.upper_bound and not reasoned.upper_bound
    assert grade_line(searched).startswith("At most extreme")


def test_time_grows_from_patterns_to_trials_to_search():
    trials = [step(8.5, kind="bifurcation", steps=(step(1.2),) * length) for length in (13, 60)]
    times = [effort([one], [wave(one.rating)], BOARD) for one in (step(3.0), step(7.0), *trials)]
    times.append(effort([step(12.0, kind="search")], [wave(12.0)], BOARD))
    assert times == sorted(set(times))


def test_real_classics_take_minutes_when_easy_and_an_hour_when_extreme():
    names = ("hidden-single-box", "xyz-wing", "dynamic-chain")
    easy, hard, extreme = (stepsolver.solve(stepsolver.load(BY_HARDEST[name])).grade.effort for name in names)
    assert 120 < easy < 600 < hard < 3000 < extreme
