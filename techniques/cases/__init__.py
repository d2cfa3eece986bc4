"""One clue's remaining possibilities, for the primitives that have no family of their own."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.watcher import Watcher, as_watcher
from stepsolver.model.primitives import Allow, Cases, Distinct, Primitive, Scan, Segments
from stepsolver.model.rules import Rules
from stepsolver.techniques.cases import cases, cell, company, repeats, scan, segments, stretches
from stepsolver.techniques.strongest import propagator_for


def fullest(rules: Rules, primitive: Primitive) -> Watcher:
    return as_watcher(rules, propagator_for(primitive, rules))


@propagator_for.register
def _strongest(rule: Allow | Distinct | Scan | Cases, rules: Rules) -> Propagator:
    match rule:
        case Allow():
            return cell.Restriction(rules.board, rule)
        case Distinct():
            return repeats.NoRepeats(rules.board, rule)
        case Scan():
            return scan.Fillings(rules, rule)
    return cases.Alternatives(rules, [rule], partial(fullest, rules))


def propagators(rules: Rules) -> Iterator[Watcher | Finder]:
    if rules.board.shading:
        yield Finder(cell.LAST_SHADE, cell.last_shades)
    yield from (fullest(rules, rule) for rule in rules.primitives if isinstance(rule, Allow | Scan))
    # A case's watchers see only the board's own houses, so that a step about it rests on no other clue.
    inner = partial(fullest, Rules(rules.board))
    yield from (cases.Alternatives(rules, group, inner) for group in cases.read_together(rules.all(Cases)))
    for line in rules.all(Segments):
        yield segments.AllSegments(stretches.SegmentedLine(rules.board, line, inner))
    yield from company.companies(rules)
