"""One clue's remaining possibilities, for the primitives that have no family of their own."""

from collections.abc import Iterator
from functools import partial

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.primitives import Allow, Cases, Distinct, Links, Primitive, Run, Scan, Segments, Spaced
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques import lines, totals
from techniques.possibilities import cases, cell, company, repeats, scan, segments, stretches

TECHNIQUES: tuple[Technique, ...] = (
    cell.RESTRICTION,
    cell.LAST_SHADE,
    repeats.NO_REPEATS,
    *cases.TECHNIQUES,
    company.NO_LONE_CELL,
    scan.FILLINGS,
    segments.SEGMENTS,
)


def fullest(rules: Rules, primitive: Primitive) -> Watcher:
    """The strongest watcher of a primitive that reads only the primitive's cells."""
    match primitive:
        case Allow():
            return cell.Restriction(rules.board, primitive)
        case Distinct():
            return repeats.NoRepeats(rules.board, primitive)
        case Scan():
            return scan.Fillings(rules, primitive)
        case Cases():
            return cases.Alternatives(rules, [primitive], partial(fullest, rules))
        case Links() | Run() | Spaced():
            return lines.fullest(rules, primitive)
    return totals.fullest(rules, primitive)


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    if rules.board.shading:
        yield Finder(cell.LAST_SHADE, cell.last_shades)
    yield from (fullest(rules, rule) for rule in rules.primitives if isinstance(rule, Allow | Scan))
    # A case's watchers see only the board's own houses, so that a step about it rests on no other clue.
    inner = partial(fullest, Rules(rules.board))
    yield from (cases.Alternatives(rules, group, inner) for group in cases.read_together(rules.all(Cases)))
    for line in rules.all(Segments):
        yield segments.AllSegments(stretches.SegmentedLine(rules.board, line, inner))
    yield from company.companies(rules)
