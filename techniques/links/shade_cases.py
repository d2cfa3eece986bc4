"""What one clue says before any shade is known: read it once for each way of shading some related cells."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.premises import loosest, needed
from stepsolver.engine.propagator import Propagator
from stepsolver.engine.removals import as_premises, beyond, merged, present, shared
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Lacks, Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import shade_words
from stepsolver.techniques.links.pairs import SHADE_KINDS, both_ways, lines_of
from stepsolver.techniques.links.partners import ExactPartners
from stepsolver.techniques.links.shade_words import Idea
from stepsolver.techniques.strongest import propagator_for

LINE_SHADES = Technique(
    "line-shades",
    "Shades tied by a clue",
    3.8,
    "Read a clue once for each shade of one of its cells. If another cell follows that shade both times, the two are "
    "alike; if it takes the other both times, they are opposite.",
    ("pair-shades",),
)
RELATED_DIGITS = Technique(
    "related-digits",
    "Related shades limit digits",
    3.9,
    "Cells known to be alike or opposite can be shaded in only two ways. A candidate that their clue allows in "
    "neither way goes, before any shade is known. Alike cells on a nabner, for one, never hold consecutive digits.",
)

_MOST_IDEAS = 2
"""A case that takes more ideas than this is left to trials."""

Group = Sequence[Related]
"""Cells related to one cell, which comes first as like itself."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    lines = (rule for rule in rules.primitives if isinstance(rule, Run | Spaced))
    clues = [propagator_for(line, rules) for line in lines if line.values != rules.board.digits]
    for links in lines_of(rules) if rules.board.shading else ():
        routes = both_ways(rules, links)
        if routes[0][0].reads_shades and not routes[0][0].kinds & SHADE_KINDS:
            clues.append(ExactPartners(routes))
    return (ShadeCases(clue, technique) for clue in clues for technique in (LINE_SHADES, RELATED_DIGITS))


def _removals(grid: Grid, facts: Sequence[Related | Lacks], shaded: bool) -> Removals:
    """What facts rule out while the cell that they relate others to has this shade."""
    side = grid.board.shade_mask
    return merged((f.other, side(shaded == f.opposite)) if isinstance(f, Related) else (f.cell, f.mask) for f in facts)


class ShadeCases(Propagator):
    """A cell that follows a group's shade in both cases is related to it, and a candidate that both remove goes."""

    used = "ladder"
    wakes_on = "relations"

    def __init__(self, clue: Propagator, technique: Technique) -> None:
        self._clue, self.technique, self.variables, self.clues = clue, technique, clue.variables, clue.clues
        self._quiet: object = None
        """The last position that gave nothing, since every new relation wakes it."""

    def infer(self, grid: Grid) -> Iterator[Deduction]:
        relations, classes = grid.relations, dict[int, list[int]]()
        for cell in self.variables:
            if cell in grid.board.cells and grid.board.shade_of(grid.masks[cell]) is None:
                classes.setdefault(relations.find(cell)[0], []).append(cell)
        groups = [[Related(own[0], c, bool(relations.opposite(own[0], c))) for c in own] for own in classes.values()]
        if (position := (groups, [grid.masks[variable] for variable in self.variables])) == self._quiet:
            return
        self._quiet = position
        for group in groups:
            if (groups if self.technique is LINE_SHADES else group)[1:] and (facts := self._facts(grid, group, groups)):
                self._quiet = None
                parts = [facts] if self._holds(group, facts, grid) else [[fact] for fact in facts]
                yield from (self._deduction(grid, group, part) for part in parts if self._holds(group, part, grid))

    def _facts(self, grid: Grid, group: Group, groups: Sequence[Group]) -> list[Related | Lacks]:
        grid.clock.spend(2 * self._clue.cost)
        cases = []
        for shaded in (False, True):
            held = grid.without(_removals(grid, group, shaded))
            found = [inference.removals for inference in self._clue.inferences(held)]
            kept = held.without(cut for removals in found for cut in removals).masks
            cases.append(kept if all(found) and all(kept) else [0] * len(kept))
        if self.technique is RELATED_DIGITS:
            cuts = (Lacks(c, grid.masks[c] & ~(cases[0][c] | cases[1][c])) for c in self.variables)
            return [cut for cut in cuts if cut.mask and cut.cell in grid.board.cells]
        shade, others = grid.board.shade_of, ([tie.other for tie in own] for own in groups if own is not group)
        tied = ([c for c in cells if {shade(case[c]) for case in cases} == {True, False}] for cells in others)
        return [Related(group[0].cell, cells[0], bool(shade(cases[0][cells[0]]))) for cells in tied if cells]

    def _case(self, grid: Grid, group: Group, facts: Sequence[Related | Lacks], shaded: bool) -> list[Idea] | None:
        """The ideas that give the facts in one case, if a few do. An idea may instead break the clue."""
        held = grid.without(_removals(grid, group, shaded))
        grid.clock.spend(self._clue.cost)
        wanted, ideas = present(held.masks, _removals(grid, facts, shaded)), list[Idea]()
        for inference in self._clue.inferences(held) if wanted else ():
            emptied = tuple(cut for cut in inference.removals if cut[1] == held.masks[cut[0]])[:1]
            if emptied or not inference.removals:
                return [(held, emptied, inference)]
            if part := shared(wanted, inference.removals):
                ideas += [(held, idea, inference) for idea in inference.ideas(part)]
                wanted = beyond(wanted, part)
        return ideas if not wanted and len(ideas) <= _MOST_IDEAS else None

    def _holds(self, group: Group, facts: Sequence[Related | Lacks], grid: Grid) -> bool:
        return all(self._case(grid, group, facts, shaded) is not None for shaded in (False, True))

    def _deduction(self, grid: Grid, group: Group, facts: Sequence[Related | Lacks]) -> Deduction:
        group = [group[0], *needed(group[1:], lambda ties: self._holds([group[0], *ties], facts, grid))]
        loose = loosest(grid, self.variables, partial(self._holds, group, facts), 4 * self._clue.cost + 100)
        links = dict.fromkeys(link for tie in group for link in grid.relations.chain(tie.cell, tie.other))
        premises = (*links, *as_premises(grid.rules, loose.gone(self.variables)))
        cases = [self._case(loose, group, facts, shaded) or [] for shaded in (False, True)]
        words, marks = partial(shade_words.cases, loose, group, cases), Marks(traces=shade_words.traces(group[1:]))
        return Deduction(self.technique, premises, tuple(facts), words, self.clues, marks)
