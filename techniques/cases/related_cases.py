"""Cases that are ways to shade a line, against cells that are known to be alike or opposite."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Propagator
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Excludes, Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Cases
from stepsolver.model.quantities import CaseHeld
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases import words

RELATED_CASES = Technique(
    "cases-relate-shades",
    "Alike in every case",
    3.3,
    "When a clue may be read in either shade, its cases can settle that two cells are alike or opposite before either "
    "shade is known. And two such cells rule out every case that shades them otherwise.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(Cases):
        if rules.board.shading and rule.theme in ("runs", "kept", "choice"):
            found = (RelatedCases(rules, rule, held) for held in rules.added(CaseHeld, rule))
            yield from (propagator for propagator in found if propagator.pairs)


class RelatedCases(Propagator):
    """`pairs` has, for two cells, the cases that need them alike and those that need them opposite."""

    technique = RELATED_CASES
    used = "ladder"
    wakes_on = "relations"

    def __init__(self, rules: Rules, rule: Cases, held: CaseHeld) -> None:
        self._rule, self._held, self.clues = rule, held, cited(rule)
        needing = {cell: [0, 0] for cell in sorted(rule.cells)}
        for place, case in enumerate(rule.cases):
            for cell, mask in case.needs:
                if (shade := rules.board.shade_of(mask)) is not None:
                    needing[cell][shade] |= 1 << place
        both_ways = {cell: own for cell, own in needing.items() if all(own)}
        self.pairs = {
            (cell, other): (light & its_light | dark & its_dark, light & its_dark | dark & its_light)
            for (cell, (light, dark)), (other, (its_light, its_dark)) in combinations(both_ways.items(), 2)
        }
        self.variables, self.cost = (*both_ways, held.variable), 5 + len(self.pairs)

    def infer(self, grid: Grid) -> Iterator[Deduction]:
        held, left = self._held, grid.masks[self._held.variable]
        unsettled = bitset(cell for cell in self.variables[:-1] if grid.board.shade_of(grid.masks[cell]) is None)
        for (cell, other), needs in sorted(self.pairs.items(), key=lambda pair: pair[0][1] - pair[0][0]):
            if not (unsettled >> cell & 1 and unsettled >> other & 1):
                continue
            marks, opposite = Marks(cells=(cell, other)), grid.relations.opposite(cell, other)
            if opposite is not None and (gone := left & needs[not opposite]):
                tell = partial(words.against_relation, grid.board, self._rule, Related(cell, other, opposite))
                links = tuple(grid.relations.chain(cell, other))
                yield Deduction(self.technique, links, (Excludes(held, gone),), tell, self.clues, marks)
            for way in (False, True) if opposite is None else ():
                if not left & ~needs[way]:
                    fact, cases = Related(cell, other, way), [self._rule.cases[place] for place in members(left)]
                    tell = partial(words.sharing_relation, grid.board, self._rule, fact, cases)
                    premises = (Excludes(held, held.full ^ left),) * (left != held.full)
                    yield Deduction(self.technique, premises, (fact,), tell, self.clues, marks)
