"""Suppositions over "alike or opposite", where the shading's own rules treat both shades alike.

Some cells are pictured in a shade, with no other shade known. What follows would follow with the shades swapped too,
so each shade in the argument stands for being like or opposite to one pictured cell, the anchor.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from stepsolver.engine.branches import Branch, refutation
from stepsolver.engine.engine import Engine
from stepsolver.engine.findings import Finding, findings
from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.run import Run
from stepsolver.engine.trial_words import case_text
from stepsolver.model.bitset import bitset, lowest
from stepsolver.model.deduction import ASSUME, WHAT_IF_STEPS, Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Related, Shade
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.relations import Relations
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import border_words, related_words, windows
from stepsolver.techniques.shading.connection import OnlyExit, Pocket
from stepsolver.techniques.shading.cuts import Pinch, RelatedCut
from stepsolver.techniques.shading.related_shade import RelatedShade, chains, classes, links_from
from stepsolver.techniques.shading.shading_rules import ShadingRules
from stepsolver.techniques.shading.witnesses import border_of, stretch_over

RELATED_ROUTE = Technique(
    "related-route",
    "Related cells need a route",
    3.9,
    "Where the shading's rules treat both shades alike, cells known to be alike or opposite can be pencilled in two "
    "temporary colours. Exits, pockets and walls work on those colours, and link more cells to them.",
)
RELATION_WHAT_IF = Technique(
    "relation-what-if",
    "What if (alike or opposite)",
    5.7,
    "Before any shade is known, cells that are alike or opposite can be pencilled in two temporary colours. Try one "
    "colour on some tied cells beside them. If a shading rule soon breaks, they have the other colour.",
)
RIM_WHAT_IF = Technique(
    "rim-what-if",
    "What if (rim)",
    5.8,
    "Suppose that a stretch of the border is all one shade. Where clues tie cells together near it, that may soon "
    "break a rule, and then the stretch holds a change of shade. The border has only two changes, so two such "
    "stretches leave none for the rest.",
)

_FEWEST_FOR_A_ROUTE = 4
_FEWEST_FOR_A_WHAT_IF = 10
_MOST_STEPS = 6


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    if shading.both_connected and len(shading.no_block) != 1:
        trials = RelationTrials(rules, shading)
        yield Finder(RELATED_ROUTE, trials.routes)
        yield Finder(RIM_WHAT_IF, trials.stretches)
        if not rules.symmetric:
            yield Finder(RELATION_WHAT_IF, trials.neighbours)


class RelationTrials:
    def __init__(self, rules: Rules, shading: ShadingRules) -> None:
        self._board, self._plane, self._clues = rules.board, shading.plane, shading.clues
        self._routes = [kind(shading, s) for kind in (OnlyExit, Pocket, Pinch, RelatedCut) for s in shading.connected]
        self._followed = [RelatedShade(rules.board), *windows.propagators(rules), *self._routes[2:]]
        self._stretches: tuple[Relations | None, dict[tuple[int, ...], Branch]] = None, {}

    def _undecided(self, grid: Grid, fewest: int) -> list[tuple[int, int]]:
        pairs = classes(grid.relations)
        return [(a, b) for a, b in pairs if (a | b).bit_count() >= fewest and not (a | b) & grid.settled]

    def _related(self, step: Deduction, anchor: Shade) -> Deduction:
        """A step about pictured shades, restated as one about relations."""

        def restated(facts: Iterable[Fact]) -> tuple[Fact, ...]:
            kept = (fact for fact in facts if fact != anchor)
            return tuple(
                Related(anchor.cell, f.cell, f.shaded != anchor.shaded) if isinstance(f, Shade) else f for f in kept
            )

        clues = cited(step.clues, self._clues)
        return replace(step, premises=restated(step.premises), conclusions=restated(step.conclusions), clues=clues)

    def routes(self, grid: Grid) -> Iterator[Deduction]:
        """A cell that an exit, a pocket or a wall decides from a pictured class is related to that class."""
        for light, dark in self._undecided(grid, _FEWEST_FOR_A_ROUTE):
            pictured = grid.only(()).without(self._plane.paint(light, True) + self._plane.paint(dark, False))
            for propagator in self._routes:
                grid.clock.spend(propagator.cost)
                inferences = [inference for inference in propagator.inferences(pictured) if inference.removals]
                for found in (f for inference in inferences for f in findings(propagator, pictured, inference)):
                    yield self._route(grid, found.argue(found.conclusions, None).tell(pictured.masks))
                if inferences:
                    break

    def _route(self, grid: Grid, step: Deduction) -> Deduction:
        shades = [fact for fact in step.premises if isinstance(fact, Shade)]
        links = links_from(grid, shades[0].cell, bitset(fact.cell for fact in shades))
        text = related_words.related_route(self._board, shades[0], links, step.argument)
        step = self._related(step, shades[0])
        premises = chains(grid, (fact for fact in step.premises if isinstance(fact, Related)))
        return Deduction(RELATED_ROUTE, premises, step.conclusions, text, step.clues, step.marks)

    def _refute(self, engine: Engine, most: int, dark: int, light: int = 0) -> Branch | None:
        run = Run(engine, list(engine.rules.full), self._plane.paint(dark, True) + self._plane.paint(light, False))
        return refutation(run, most) if run.follow(_MOST_STEPS) else None

    def _case(
        self, branch: Branch, anchor: Shade, supposed: Iterable[Related], clause: str
    ) -> tuple[list[Deduction], list[Fact], str]:
        """The sub-steps, the links of the grid that they use, and the case in words."""
        text = related_words.suppose(self._board, clause, anchor)
        steps, links = [Deduction(ASSUME, (), tuple(supposed), text, kind="assume")], list[Fact]()
        blank = branch.run.engine.grid.only(())
        pictured = [replace(steps[0], conclusions=branch.run.supposition.conclusions)]
        for step in branch.steps:
            assert isinstance(step.source, Finding)
            told = step.source.argue(step.conclusions, None, blank.without(step.uses)).tell(blank.masks)
            links += (fact for fact in told.premises if isinstance(fact, Related))
            steps.append(self._related(told, anchor))
            pictured.append(told)
        return steps, links, case_text(blank.rules, blank.masks, pictured)

    def neighbours(self, grid: Grid) -> Iterator[Deduction]:
        """Try each small class beside a large one both ways round."""
        for dark, light in self._undecided(grid, _FEWEST_FOR_A_WHAT_IF):
            engine, near = Engine(grid, self._followed), self._plane.halo(dark | light) & ~(dark | light)
            cells = [lowest(beside) for a, b in self._undecided(grid, 2) if (beside := (a | b) & near)]
            for cell, shaded in product(cells, (True, False)):
                branch = self._refute(engine, _MOST_STEPS, dark | shaded << cell, light | (not shaded) << cell)
                used = cells_cut(branch.supposed) if branch else 0
                if branch and used >> cell & 1 and (used := used ^ 1 << cell):
                    anchor = self._plane.nearest(1 << cell, used)
                    yield self._neighbour(
                        grid, branch, Shade(anchor, bool(dark >> anchor & 1)), Shade(cell, shaded), used
                    )

    def _neighbour(self, grid: Grid, branch: Branch, anchor: Shade, tried: Shade, used: int) -> Deduction:
        link = Related(anchor.cell, tried.cell, tried.shaded != anchor.shaded)
        steps, links, chain = self._case(branch, anchor, [link], related_words.relation(self._board, link))
        text = related_words.relation_what_if(self._board, link, anchor, chain)
        premises = tuple(dict.fromkeys((*chains(grid, links_from(grid, anchor.cell, used)), *links)))
        conclusions, marks = (link._replace(opposite=not link.opposite),), Marks(cells=(anchor.cell, tried.cell))
        return Deduction(
            RELATION_WHAT_IF, premises, conclusions, text, self._clues, marks, kind="what-if", steps=tuple(steps)
        )

    def _failing(self, grid: Grid) -> dict[tuple[int, ...], Branch]:
        """The stretches, of up to a side's length, that fail in one shade. They rest on the relations alone."""
        if self._stretches[0] is not grid.relations:
            engine, rim, found = Engine(grid, self._followed), self._board.rim, dict[tuple[int, ...], Branch]()
            for start in range(len(rim)):
                cells = (rim * 2)[start : start + self._board.size]
                while (branch := self._refute(engine, WHAT_IF_STEPS, bitset(cells))) and branch.supposed[1:]:
                    used = stretch_over(self._board, cells_cut(branch.supposed))
                    found.setdefault(used, branch)
                    cells = cells[: cells.index(used[-1])]
            self._stretches = grid.relations, found
        return self._stretches[1]

    def stretches(self, grid: Grid) -> Iterator[Deduction]:
        """Stretches of the border that fail are witnesses. Once a shade on it is known, plain what-ifs do this work."""
        if self._plane.rim & grid.settled or not self._undecided(grid, 2):
            return
        border, failing = border_of(self._board), self._failing(grid)
        mixed = {border.fitting(border.without(s, shade) for shade in (True, False)): s for s in failing}
        limits = sorted(mixed, key=lambda limit: (-len(mixed[limit]), -failing[mixed[limit]].length))
        if not limits or not (proof := border.proof(grid, limits)):
            return
        used, steps, links = [mixed[limit] for limit in proof.limits], list[Deduction](), list[Fact]()
        cases = dict[tuple[int, ...], str]()
        for stretch in used:
            alike = [Related(stretch[0], cell, False) for cell in stretch[1:]]
            case = self._case(
                failing[stretch], Shade(stretch[0], True), alike, border_words.one_shade(self._board, stretch)
            )
            steps += case[0]
            links += case[1]
            cases[stretch] = case[2]
        if sum(failing[stretch].length for stretch in used) <= WHAT_IF_STEPS:
            told = border_words.rim_what_if(self._board, proof.ties, cases)
            step = proof.deduction(grid, RIM_WHAT_IF, told, self._clues, *links)
            yield replace(step, kind="what-if", steps=tuple(steps))
