"""Techniques for totals, counts, listed digits, lines of sight and equal segments."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Watcher
from stepsolver.model.primitives import Contains, Sight, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.strongest import propagator_for
from stepsolver.techniques.totals import combinations, contains, houses, overlaps, sight, signs, starving
from stepsolver.techniques.totals.equation import Equation


@propagator_for.register
def _strongest(rule: Total | Contains | Sight, rules: Rules) -> Watcher:
    if isinstance(rule, Total):
        return combinations.Combinations(Equation(rules, rule))
    return contains.ListedDigits(rules, rule) if isinstance(rule, Contains) else sight.SightLengths(rules, rule)


def propagators(rules: Rules) -> Iterator[Watcher | Finder]:
    for primitive in rules.primitives:
        if isinstance(primitive, Contains | Sight):
            watcher = _strongest(primitive, rules)
            yield from (*watcher.simpler, watcher)
    for listing in rules.all(Contains):
        yield from contains.pointing_digits(rules, listing)
    yield from overlaps.overlaps(rules)
    if equations := [Equation(rules, total) for total in rules.all(Total)]:
        yield from _of_totals(rules, equations)


def _of_totals(rules: Rules, equations: Sequence[Equation]) -> Iterator[Watcher | Finder]:
    watchers = [combinations.Combinations(equation) for equation in equations]
    housed: list[houses.TotalInHouse] = []
    for watcher in watchers:
        equation = watcher.equation
        yield from (*watcher.simpler, watcher)
        if equation.total.counts or equation.total.negate:
            continue
        if len(equation.layout) < len(equation.cells):
            yield (required := houses.RequiredDigit(equation))
            housed += houses.in_houses(equation, (*watcher.simpler, watcher, required))
        if (starved := starving.StarvedTotal(equation)).useful:
            yield starved
    clashes = list(houses.clashes(housed))
    yield from (*housed, *clashes)
    if shaded := [equation for equation in equations if equation.reads_shades]:
        finders = signs.Signs(shaded)
        yield Finder(signs.TOTAL_RELATES, finders.relate)
        yield Finder(signs.TOTAL_WITH_RELATIONS, finders.use)
