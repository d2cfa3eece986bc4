"""Techniques for totals, counts, listed digits, lines of sight and equal segments."""

from collections.abc import Iterator

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.primitives import Contains, EqualSegments, Primitive, Sight, Total
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.totals import bounds, combinations, contains, segments, sight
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
        return segments.SegmentTotals(rules, primitive)
    raise TypeError(f"{type(primitive).__name__} is not a kind of total")


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    for primitive in rules.primitives:
        if isinstance(primitive, Total | Contains | Sight | EqualSegments):
            watcher = fullest(rules, primitive)
            yield from (*watcher.simpler, watcher)
    for listing in rules.all(Contains):
        yield from contains.pointing_digits(rules, listing)
