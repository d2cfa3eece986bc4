"""Techniques for renbans and nabners."""

from collections.abc import Iterator

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.watcher import Watcher
from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.renban import catalogue
from stepsolver.techniques.renban.covers import cover_finder
from stepsolver.techniques.renban.line import Line
from stepsolver.techniques.renban.line_pointing import LinePointing
from stepsolver.techniques.renban.value_story import shape_technique
from stepsolver.techniques.renban.value_watchers import Claimed, Depth, LineValues
from stepsolver.techniques.strongest import propagator_for


def propagators(rules: Rules) -> Iterator[Watcher | Finder]:
    lines = [Line(rules, rule) for rule in rules.primitives if isinstance(rule, Run | Spaced)]
    for line in lines:
        yield from _line_watchers(line)
    if lines[1:]:
        yield cover_finder(lines)


@propagator_for.register
def _strongest(rule: Run | Spaced, rules: Rules) -> Propagator:
    return _all_values(Line(rules, rule))


def _all_values(line: Line) -> LineValues:
    technique = catalogue.HOUSE_PIGEONHOLE if line.scale.twins else catalogue.LINE_SUBSET
    watcher = LineValues(line, technique, Depth.SUBSETS, houses=True)
    watcher.used = "both"
    return watcher


def _line_watchers(line: Line) -> Iterator[Watcher]:
    if line.spaced or not line.scale.plain:
        yield LineValues(line, catalogue.NABNER_EXCLUSION if line.spaced else catalogue.LINE_REPEAT, Depth.BARS)
    yield LineValues(line, shaping := shape_technique(line), Depth.SHAPES)
    if shaping.rating < catalogue.LINE_PLACE.rating:
        yield LineValues(line, catalogue.LINE_PLACE, Depth.PLACES)
    if line.scale.twins:
        yield LineValues(line, catalogue.LINE_SUBSET, Depth.SUBSETS)
    yield _all_values(line)
    if line.shapes:
        pointing = [LinePointing(line, line.shapes, houses) for houses in (False, True)[: 1 + bool(line.scale.twins)]]
        claimed = Claimed(line)
        pointing[-1].used = "both"
        yield from (*pointing, claimed)
