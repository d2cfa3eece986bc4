"""Techniques for renbans, nabners and linked cells."""

from collections.abc import Iterator, Sequence

from stepsolver.core.deduction import MOST_CLUES, Finder
from stepsolver.core.primitives import Links, Primitive, Run, Spaced
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.lines import catalogue
from techniques.lines.bonds import SHADE_RELATIONS, Bond, arcs_from, bonds_of, clues_of
from techniques.lines.catalogue import TECHNIQUES
from techniques.lines.chains import Chain
from techniques.lines.chequer import chequers
from techniques.lines.clusters import cluster_finder, shade_bonds
from techniques.lines.covers import cover_finder
from techniques.lines.crowds import crowds
from techniques.lines.denials import Denials
from techniques.lines.dot_runs import dot_runs
from techniques.lines.fans import EasyFan, Fan, Partnerless
from techniques.lines.line import Line
from techniques.lines.line_pointing import LinePointing
from techniques.lines.link_pointing import LinkPointing, SelfSight
from techniques.lines.pair_ties import pair_finders
from techniques.lines.peaks import peaks
from techniques.lines.scale import scale_of
from techniques.lines.shade_ties import case_finders
from techniques.lines.value_story import shape_technique
from techniques.lines.value_watchers import Claimed, Depth, LineValues
from techniques.lines.wherever import wherevers

__all__ = ["TECHNIQUES", "fullest", "rungs"]


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    lines = [Line(rules, rule) for rule in rules.primitives if isinstance(rule, Run | Spaced)]
    bonds = bonds_of(rules, rules.all(Links))
    for line in lines:
        yield from _line_watchers(line)
    if lines[1:]:
        yield cover_finder(lines)
    if bonds:
        yield from _link_rungs(rules, bonds)
    if rules.board.shading:
        yield from _shade_rungs(rules, [line for line in lines if not line.scale.plain], bonds)


def fullest(rules: Rules, primitive: Primitive) -> Watcher:
    """The strongest watcher that reads only the primitive's own cells."""
    if isinstance(primitive, Links):
        return Chain(Bond(rules, [primitive]))
    assert isinstance(primitive, Run | Spaced)
    return _all_values(Line(rules, primitive))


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


def _link_rungs(rules: Rules, bonds: Sequence[Bond]) -> Iterator[Watcher | Finder]:
    for arcs in arcs_from(bond for bond in bonds if len(bond.cells) == 2).values():
        few = len(clues_of(arc.bond for arc in arcs)) <= MOST_CLUES
        for group in [arcs] if few else [[arc] for arc in arcs]:
            yield from (EasyFan(group, catalogue.KNOWN_PARTNER), EasyFan(group, catalogue.THERMOMETER), Fan(group))
    for bond in bonds:
        yield from _bond_watchers(bond)
    for arcs in arcs_from(bonds).values():
        for crowd in crowds(arcs):
            crowd.used = "both" if all(_binding(arc.bond) for arc in crowd.arcs) else "ladder"
            yield crowd
    yield from dot_runs(bonds)
    yield from peaks(rules)
    yield from chequers(rules, rules.all(Links))
    yield from wherevers(rules, arcs_from(bond for bond in bonds if not bond.relations <= set(SHADE_RELATIONS)))
    yield Denials(rules, bonds).finder()


def _bond_watchers(bond: Bond) -> Iterator[Watcher]:
    if len(bond.cells) > 2:
        yield Chain(bond)
    if bond.main.relation != "rise" and any((partnerless := Partnerless(bond)).dead.values()):
        yield partnerless
    if bond.main.relation not in (*SHADE_RELATIONS, "equal", "shore"):
        pointing = LinkPointing(bond)
        pointing.used = "both" if _binding(bond) else "ladder"
        yield pointing
    if bond.main.relation == "rise" and len(bond.cells) > 2 and scale_of(bond.main.values, bond.board.digits).twins:
        yield SelfSight(bond)


def _binding(bond: Bond) -> bool:
    """Whether a bond rules out most pairs of candidates, so that its rarer patterns are worth a trial's time."""
    return 2 * sum(map(int.bit_count, bond.follows)) <= len(bond.follows) ** 2


def _shade_rungs(rules: Rules, lines: Sequence[Line], bonds: Sequence[Bond]) -> Iterator[Watcher | Finder]:
    if stated := shade_bonds(rules):
        yield cluster_finder(stated)
    for bond in stated:
        chain = Chain(Bond(rules, bond.links))
        chain.used = "ladder"
        yield chain
    telling = [bond for bond in bonds if not bond.relations <= set(SHADE_RELATIONS) and bond.reads_shades]
    yield from pair_finders(lines, [arc for bond in telling for arc in bond.arcs[: len(bond.pairs)]])
    free = [bond for bond in telling if bond.relations.isdisjoint(SHADE_RELATIONS)]
    yield from case_finders(rules.board, [*map(_all_values, lines), *map(Chain, free)])
