"""Techniques for lines that the shading cuts into segments."""

from collections.abc import Iterator

from stepsolver.engine.watcher import Watcher
from stepsolver.model.primitives import EqualSegments
from stepsolver.model.rules import Rules
from stepsolver.techniques.segments import cuttings, shares
from stepsolver.techniques.strongest import propagator_for


@propagator_for.register
def _strongest(rule: EqualSegments, rules: Rules) -> Watcher:
    return cuttings.Cuttings(rules, rule, cuttings.mixer_of(rules, rule))


def propagators(rules: Rules) -> Iterator[Watcher]:
    for rule in rules.all(EqualSegments):
        watcher = _strongest(rule, rules)
        yield from (*watcher.simpler, watcher)
    yield from shares.equal_shares(rules)
