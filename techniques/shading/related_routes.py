"""Routes for cells that are alike or opposite, where the shading's own rules treat both shades alike.

Some cells are pictured in a shade, with no other shade known. What follows would follow with the shades swapped too,
so each shade in the argument stands for being like or opposite to one pictured cell, the anchor.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.findings import findings
from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.model.bitset import bitset
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import related_words
from stepsolver.techniques.shading.connection import OnlyExit, Pocket
from stepsolver.techniques.shading.cuts import Pinch, RelatedCut
from stepsolver.techniques.shading.related_shade import chains, classes, links_from
from stepsolver.techniques.shading.shading_rules import ShadingRules

RELATED_ROUTE = Technique(
    "related-route",
    "Related cells need a route",
    3.9,
    "Where the shading's rules treat both shades alike, cells known to be alike or opposite can be pencilled in two "
    "temporary colours. Exits, pockets and walls work on those colours, and link more cells to them.",
)

_FEWEST_CELLS = 4


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    if shading.both_connected and len(shading.no_block) != 1:
        lemmas = [kind(shading, s) for kind in (OnlyExit, Pocket, Pinch, RelatedCut) for s in shading.connected]
        yield Finder(RELATED_ROUTE, partial(_routes, shading, lemmas))


def _routes(shading: ShadingRules, lemmas: Sequence[Propagator], grid: Grid) -> Iterator[Deduction]:
    """A cell that an exit, a pocket or a wall decides from a pictured class is related to that class."""
    for light, dark in classes(grid.relations):
        if (light | dark).bit_count() < _FEWEST_CELLS or (light | dark) & grid.settled:
            continue
        pictured = grid.only(()).without(shading.plane.paint(light, True) + shading.plane.paint(dark, False))
        for lemma in lemmas:
            grid.clock.spend(lemma.cost)
            inferences = [inference for inference in lemma.inferences(pictured) if inference.removals]
            for found in (f for inference in inferences for f in findings(lemma, pictured, inference)):
                yield _restated(grid, found.argue(found.conclusions, None).tell(pictured.masks), shading.clues)
            if inferences:
                break


def _restated(grid: Grid, step: Deduction, clues: tuple[int, ...]) -> Deduction:
    """A step about pictured shades, as one about relations."""
    anchor, *others = (fact for fact in step.premises if isinstance(fact, Shade))
    links = links_from(grid, anchor.cell, bitset(fact.cell for fact in others))
    premises = chains(grid, (*links, *(fact for fact in step.premises if isinstance(fact, Related))))
    shades = (fact for fact in step.conclusions if isinstance(fact, Shade))
    conclusions = tuple(Related(anchor.cell, fact.cell, fact.shaded != anchor.shaded) for fact in shades)
    text = related_words.related_route(grid.board, anchor, links, step.argument)
    return Deduction(RELATED_ROUTE, premises, conclusions, text, cited(step.clues, clues), step.marks)
