"""Techniques for islands: their sizes, digits and reach, and the clues that count them along a line."""

from collections.abc import Iterable

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Watcher
from stepsolver.model.primitives import Island, Islands, Skyline
from stepsolver.model.rules import Rules
from stepsolver.techniques.islands import general, growth, reach, repeats, skyline


def propagators(rules: Rules) -> Iterable[Watcher | Finder]:
    if rules.all(Skyline):
        yield from _graded(skyline.SkylineRuns(rules), skyline.SkylineHeights(rules))
    measured, general_rules = rules.all(Island), rules.all(Islands)
    seeded = any(rule.cells for rule in general_rules)
    if measured or seeded:
        yield general.Separation(rules)
    if measured:
        yield from (growth.Growth(rules), growth.Shapes(rules))
    if seeded:
        yield from _graded(reach.Reach(rules), reach.OnlyOwner(rules))
    if any(rule.distinct for rule in general_rules):
        yield from _graded(repeats.NoRepeats(rules), repeats.IslandSubsets(rules))
    if any(rule.no_touch for rule in general_rules):
        yield general.NoTouch(rules)
    if any(rule.min_size > 1 for rule in general_rules):
        yield general.MinSize(rules)


def _graded(easy: Watcher, full: Watcher) -> tuple[Watcher, Watcher]:
    """The easy form runs on the ladder only, and tells each step of the full form that it can prove."""
    easy.used, full.simpler = "ladder", (easy,)
    return easy, full
