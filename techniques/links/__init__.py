"""Techniques for linked cells: dots, thermometers, whispers and the like."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.watcher import Watcher, as_watcher
from stepsolver.model.deduction import MOST_CLUES
from stepsolver.model.primitives import Links, Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import SHADE_RELATIONS, Bond, arcs_from, bonds_of, clues_of
from stepsolver.techniques.links.chains import Chain
from stepsolver.techniques.links.clusters import cluster_finder, shade_bonds
from stepsolver.techniques.links.crowds import crowds
from stepsolver.techniques.links.denials import Denials
from stepsolver.techniques.links.dot_runs import dot_runs
from stepsolver.techniques.links.fans import EasyFan, Fan, Partnerless
from stepsolver.techniques.links.link_pointing import LinkPointing, SelfSight
from stepsolver.techniques.links.pair_ties import pair_finders
from stepsolver.techniques.links.peaks import peaks
from stepsolver.techniques.links.shade_ties import case_finders
from stepsolver.techniques.links.wherever import wherevers
from stepsolver.techniques.renban.line import Line
from stepsolver.techniques.scale import scale_of
from stepsolver.techniques.strongest import propagator_for


def propagators(rules: Rules) -> Iterator[Watcher | Finder]:
    lines = [Line(rules, rule) for rule in rules.primitives if isinstance(rule, Run | Spaced)]
    bonds = bonds_of(rules, rules.all(Links))
    if bonds:
        yield from _link_rungs(rules, bonds)
    if rules.board.shading:
        yield from _shade_rungs(rules, [line for line in lines if not line.scale.plain], bonds)


@propagator_for.register
def _strongest(rule: Links, rules: Rules) -> Propagator:
    return Chain(Bond(rules, [rule]))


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
    strongest = [as_watcher(rules, propagator_for(line.rule, rules)) for line in lines]
    yield from case_finders(rules.board, [*strongest, *map(Chain, free)])
