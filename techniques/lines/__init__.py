"""Techniques for renbans, nabners and linked cells."""

from collections.abc import Iterator

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.primitives import Links, Primitive, Run, Spaced
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.lines.bonds import Bond, bonds_of
from techniques.lines.line import Line
from techniques.lines.link_watchers import Partners
from techniques.lines.value_watchers import Depth, LineValues

_VALUES = Technique("line-values", "Values of a line", 3.0, "A line holds one of a few sets of values. Keep what fits.")
_PARTNERS = Technique("partners", "Partners", 2.4, "Linked cells limit each other. Each candidate needs a partner.")
TECHNIQUES = (_VALUES, _PARTNERS)


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    yield from (fullest(rules, line) for line in (*rules.all(Run), *rules.all(Spaced)))
    yield from (Partners(bond, _PARTNERS, bond.arcs) for bond in bonds_of(rules, rules.all(Links)))


def fullest(rules: Rules, primitive: Primitive) -> Watcher:
    if isinstance(primitive, Links):
        bond = Bond(rules, [primitive])
        return Partners(bond, _PARTNERS, bond.arcs)
    assert isinstance(primitive, Run | Spaced)
    watcher = LineValues(Line(rules, primitive), _VALUES, Depth.SUBSETS, houses=True)
    watcher.used = "both"
    return watcher
