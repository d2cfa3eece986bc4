"""One known shade decides every cell that is related to it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.relations import Relations
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading import related_words
from stepsolver.techniques.shading.shading_rules import ShadePropagator

RELATED_SHADE = Technique(
    "related-shade",
    "Related shade",
    1.3,
    "Links between cells compose: an even number of opposite links means alike, and an odd number means opposite. "
    "So one known shade decides every cell that is linked to it.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    if rules.board.shading:
        yield RelatedShade(rules.board)


class RelatedShade(ShadePropagator):
    technique = RELATED_SHADE
    wakes_on = "relations"
    cost = 6

    def infer(self, grid: Grid) -> Iterator[Inference]:
        light, dark = grid.shades
        for one, other in classes(grid.relations):
            # The known cells that make `one` the shaded side, and those that make it the unshaded side.
            for_dark, for_light = one & dark | other & light, one & light | other & dark
            if for_dark and for_light:
                yield Inference(BROKEN, partial(_reason, grid, for_dark, lowest(for_light)))
            elif (known := for_dark | for_light) and (rest := (one | other) ^ known):
                shaded = rest & (one if for_dark else other)
                removals = self.plane.paint(shaded, True) + self.plane.paint(rest ^ shaded, False)
                yield Inference(removals, partial(_reason, grid, known, None))


@lru_cache(maxsize=2)
def classes(relations: Relations) -> list[tuple[int, int]]:
    """Each class as its two sets of alike cells."""
    flipped = [bitset(cell for cell in cells if relations.find(cell)[1]) for cells in relations.classes()]
    return [(bitset(cells) ^ side, side) for cells, side in zip(relations.classes(), flipped, strict=True)]


def chains(grid: Grid, links: Iterable[Related]) -> tuple[Related, ...]:
    """Known relations as premises: the proven links that they follow from."""
    return tuple(dict.fromkeys(step for link in links for step in grid.relations.chain(link.cell, link.other)))


def links_from(grid: Grid, anchor: int, cells: int) -> list[Related]:
    """How the other cells of a set, all of its class, stand to one."""
    return [Related(anchor, c, bool(grid.relations.opposite(anchor, c))) for c in members(cells & ~(1 << anchor))]


def _reason(grid: Grid, known: int, clashing: int | None, wanted: Removals) -> Reason:
    """The known cell is the one with the shortest chains to the others."""
    board, chain = grid.board, grid.relations.chain
    others = [cell for cell, _ in wanted] if clashing is None else [clashing]
    source = min(members(known), key=lambda cell: len(chain(cell, others[0])))
    links = tuple(dict.fromkeys(link for other in others for link in chain(source, other)))
    cited = [source] if wanted else [source, *others]
    premises = tuple((cell, board.shade_mask(not board.shade_of(grid.masks[cell]))) for cell in cited)
    return Reason(
        partial(related_words.related_shade, grid, source, others, links, not wanted), premises, relations=links
    )
