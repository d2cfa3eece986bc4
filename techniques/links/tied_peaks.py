"""The fortress rule inside a 2x2 block, some of whose cells are known to be alike or opposite."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import highest
from stepsolver.model.board import Removals
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import peaks
from stepsolver.techniques.shading.related_shade import chains
from stepsolver.techniques.shading.words import no_lone_corner


def propagators(rules: Rules) -> Iterator[Propagator]:
    return map(TiedPeak, peaks.propagators(rules))


class TiedPeak(Propagator):
    """A shaded corner is below an unshaded cell beside it, unless the far corner is the block's only unshaded cell."""

    technique = peaks.WINDOW_PEAK
    used = "ladder"
    wakes_on = "relations"

    def __init__(self, peak: Propagator) -> None:
        self.variables, self.clues = peak.variables, peak.clues

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, cells = grid.board, self.variables
        pairs = ((a, b, grid.relations.opposite(a, b)) for a, b in combinations(cells, 2))
        links = [Related(a, b, opposite) for a, b, opposite in pairs if opposite is not None]
        for cell, far in zip(cells, cells[::-1], strict=True):
            if link := next((link for link in links if link.opposite != (far in (link.cell, link.other))), None):
                sides = [side for side in cells if side not in (cell, far)]
                top = max(0, *(highest(grid.masks[side] & board.unshaded) for side in sides))
                if grid.masks[cell] & (gone := board.shaded & board.spread(board.unshaded & -1 << top)):
                    yield Inference(((cell, gone),), partial(self._reason, grid, link, sides, top))

    def _reason(self, grid: Grid, link: Related, sides: list[int], top: int, wanted: Removals) -> Reason:
        premises = tuple((side, grid.board.unshaded & -2 << top) for side in sides)
        told = partial(no_lone_corner, grid.board, self.variables, link, wanted[0][0], sides, top)
        return Reason(told, premises, relations=chains(grid, [link]))
