"""Techniques for totals, counts, listed digits, lines of sight and equal segments."""

from collections.abc import Iterator, Sequence

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.primitives import Contains, EqualSegments, Primitive, Sight, Total
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.totals import (
    arcs,
    border,
    bounds,
    combinations,
    contains,
    cuttings,
    derived,
    forty_five,
    houses,
    limits,
    overlaps,
    remainders,
    segments,
    shares,
    sight,
    signs,
    starving,
)
from techniques.totals.equation import Equation

TECHNIQUES: tuple[Technique, ...] = (
    bounds.LAST_CELL,
    contains.LISTED_DIGITS,
    bounds.COUNT_BOUNDS,
    combinations.ONE_COMBINATION,
    sight.SIGHT_BOUNDS,
    bounds.TOTAL_BOUNDS,
    contains.LISTED_DIGIT_POINTS,
    bounds.TOTAL_PARITY,
    bounds.CROWDED_BOUNDS,
    combinations.COMBINATIONS,
    sight.SIGHT_LENGTHS,
    segments.SEGMENT_TOTALS,
    segments.SEGMENT_ENDS,
    shares.EQUAL_SHARES,
    cuttings.SEGMENT_CUTTINGS,
    houses.REQUIRED_DIGIT,
    signs.TOTAL_RELATES,
    derived.RULE_OF_45,
    signs.TOTAL_WITH_RELATIONS,
    houses.TOTAL_IN_HOUSE,
    derived.JOINED_TOTALS,
    houses.CLASHING_TOTALS,
    starving.STARVED_TOTAL,
    remainders.HOUSE_PARITY,
    derived.SET_TOTALS,
    arcs.BORDER_ARC,
    border.BORDER_CHANGES,
    limits.HOUSES_AT_LIMIT,
)


def fullest(rules: Rules, primitive: Primitive) -> Watcher:
    """The strongest watcher that reads only the primitive's own cells."""
    if isinstance(primitive, Total):
        return combinations.Combinations(Equation(rules, primitive))
    if isinstance(primitive, Contains):
        return contains.ListedDigits(rules, primitive)
    if isinstance(primitive, Sight):
        return sight.SightLengths(rules, primitive)
    if isinstance(primitive, EqualSegments):
        return cuttings.Cuttings(rules, primitive, cuttings.mixer_of(rules, primitive))
    raise TypeError(f"{type(primitive).__name__} is not a kind of total")


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    for primitive in rules.primitives:
        if isinstance(primitive, Contains | Sight | EqualSegments):
            watcher = fullest(rules, primitive)
            yield from (*watcher.simpler, watcher)
    for listing in rules.all(Contains):
        yield from contains.pointing_digits(rules, listing)
    yield from shares.equal_shares(rules)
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
    yield from (*housed, *clashes, *forty_five.rungs(rules, equations))
    if shaded := [equation for equation in equations if equation.reads_shades]:
        finders = signs.Signs(shaded)
        yield Finder(signs.TOTAL_RELATES, finders.relate)
        yield Finder(signs.TOTAL_WITH_RELATIONS, finders.use)
        if rules.board.shading == "yin-yang":
            yield from arcs.border_arcs(shaded)
            yield Finder(border.BORDER_CHANGES, border.Border(rules.board, watchers, clashes).find)
