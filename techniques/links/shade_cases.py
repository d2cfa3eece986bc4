"""What one clue says before any shade is known: read it once for each way of shading some related cells."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import Propagator
from stepsolver.engine.removals import as_premises, beyond, first_emptied, merged, present, shared
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Lacks, Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.cases.one_case import Idea
from stepsolver.techniques.links import words
from stepsolver.techniques.links.pairs import SHADE_KINDS, both_ways, lines_of
from stepsolver.techniques.links.partners import ExactPartners
from stepsolver.techniques.shading.related_shade import chains
from stepsolver.techniques.shading.related_words import traces_of
from stepsolver.techniques.strongest import propagator_for

LINE_SHADES = Technique(
    "line-shades",
    "A clue read in both shades",
    3.8,
    "Cells known to be alike or opposite can be shaded in only two ways, so read their clue once for each. A cell that "
    "follows their shade both times is related to them, and a candidate that neither way allows goes. Alike cells on a "
    "nabner, for one, never hold consecutive digits.",
    ("pair-shades", "related-digits"),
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
    return map(ShadeCases, clues)


def _removals(grid: Grid, facts: Sequence[Related | Lacks], shaded: bool) -> Removals:
    """What facts rule out while the cell that they relate others to has this shade."""
    side = grid.board.shade_mask
    return merged((f.other, side(shaded == f.opposite)) if isinstance(f, Related) else (f.cell, f.mask) for f in facts)


class ShadeCases(Propagator):
    """A cell that follows a group's shade in both cases is related to it, and a candidate that both remove goes."""

    used = "ladder"
    wakes_on = "relations"

    def __init__(self, clue: Propagator, technique: Technique = LINE_SHADES, most_open: int = 32) -> None:
        """With more than `most_open` shades open, only cells that are related already are read together."""
        self.technique, self._most_open = technique, most_open
        self._clue, self.variables, self.clues = clue, clue.variables, clue.clues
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
        for group in (group for group in groups if group[1:] or len(groups) <= self._most_open):
            for facts in filter(None, self._facts(grid, group, groups)):
                self._quiet = None
                whole = list(self._deductions(grid, group, facts, 1))
                yield from whole or (d for fact in facts for d in self._deductions(grid, group, [fact], _MOST_IDEAS))

    def _facts(self, grid: Grid, group: Group, groups: Sequence[Group]) -> Iterator[Sequence[Related | Lacks]]:
        """The relations that hold in both cases, and then the removals."""
        grid.clock.spend(2 * self._clue.cost)
        cases = []
        for shaded in (False, True):
            held = grid.without(_removals(grid, group, shaded))
            found = [inference.removals for inference in self._clue.inferences(held)]
            kept = held.without(cut for removals in found for cut in removals).masks
            cases.append(kept if all(found) and all(kept) else [0] * len(kept))
        shade, others = grid.board.shade_of, ([tie.other for tie in own] for own in groups if own is not group)
        tied = ([c for c in cells if {shade(case[c]) for case in cases} == {True, False}] for cells in others)
        yield [Related(group[0].cell, cells[0], bool(shade(cases[0][cells[0]]))) for cells in tied if cells]
        cuts = (Lacks(c, grid.masks[c] & ~(cases[0][c] | cases[1][c])) for c in self.variables if c in grid.board.cells)
        yield [cut for cut in cuts if cut.mask and group[1:]]

    def _ideas(self, held: Grid, wanted: Removals, most: int) -> list[Idea] | None:
        """The ideas that remove what is wanted in one case, if so few do. One that breaks the clue does it all."""
        held.clock.spend(self._clue.cost)
        ideas: list[Idea] = []
        for inference in self._clue.inferences(held) if wanted else ():
            emptied = first_emptied(held.masks, inference.removals)
            if emptied or not inference.removals:
                return [(held, emptied, inference.reason(emptied))]
            if len(ideas) <= most and (part := shared(wanted, inference.removals)):
                ideas += [(held, idea, inference.reason(idea)) for idea in inference.ideas(part)]
                wanted = beyond(wanted, part)
        return ideas if not wanted and len(ideas) <= most else None

    def _deductions(self, grid: Grid, group: Group, facts: Sequence[Related | Lacks], most: int) -> Iterator[Deduction]:
        """The premises are those of both cases, less what each supposes. A second idea in a case rates higher."""
        cases, gone, used = list[list[Idea]](), list[tuple[int, int]](), {group[0].cell}
        for shaded in (False, True):
            held, goal = grid.without(supposed := _removals(grid, group, shaded)), _removals(grid, facts, shaded)
            if (ideas := self._ideas(held, present(held.masks, goal), most)) is None:
                return
            needs = shared(goal, held.gone(dict(goal)))
            for _, removals, reason in ideas:
                needs += held.gone(self.variables) if reason.premises is None else reason.premises
                needs += held.gone(variable for variable, cut in removals if cut == held.masks[variable])
            cases.append(ideas)
            gone += beyond(needs, supposed)
            used.update(cell for cell, _ in shared(needs, supposed))
        group = [tie for tie in group if tie.other in used]
        links = chains(grid, group)
        told = partial(words.both_shades, self._clue, grid.only(()).without(gone), group, cases)
        premises, marks = (*links, *as_premises(grid.rules, gone)), Marks(traces=traces_of(group[1:]))
        rating = self.technique.rating + 0.5 * any(ideas[1:] for ideas in cases)
        yield Deduction(self.technique, premises, tuple(facts), told, self.clues, marks, rating)
