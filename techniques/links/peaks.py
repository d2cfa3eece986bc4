"""The fortress rule inside a 2x2 block that cannot be all shaded."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import highest, lowest
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links, NoBlock
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.links import words
from stepsolver.techniques.shading.related_shade import chains

WINDOW_PEAK = Technique(
    "window-peak",
    "Peak of a block",
    3.3,
    "Every 2x2 block has an unshaded cell, and under the fortress rule the largest of those exceeds both its "
    "neighbours in the block. If only one cell can be that peak, it is. A shaded 9 has no shaded cell diagonal to it.",
    ("water-nine",),
)

_SIDES = ((1, 2), (0, 3), (0, 3), (1, 2))
"""The corners beside each corner of a block, in reading order. Corner `3 - i` is diagonal to corner `i`."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    """One for every block whose four edges are under the fortress rule."""
    shores = {frozenset(link.cells): link for link in rules.all(Links) if link.relation == "shore"}
    bans = [rule for rule in rules.all(NoBlock) if rule.shaded]
    for window in rules.board.windows if shores and bans else ():
        edges = [shores.get(frozenset((window[corner], window[side]))) for corner in (0, 3) for side in (1, 2)]
        if all(edges):
            yield from (peak := Peak(window, cited(bans[0], *edges)), TiedPeak(peak))


class Peak(Propagator):
    """Some unshaded cell of the block exceeds both its neighbours there: the one with the largest digit.

    It exceeds shaded neighbours by the fortress rule, and unshaded ones because neighbours differ. So a candidate
    goes if it leaves no cell able to be that peak.
    """

    technique = WINDOW_PEAK
    cost = 8

    def __init__(self, window: tuple[int, ...], clues: tuple[int, ...]) -> None:
        self.variables, self.clues = window, clues

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, masks = grid.board, [grid.masks[cell] for cell in self.variables]
        least = [lowest(board.ranks(mask)) for mask in masks]
        floors = [max(least[a], least[b]) for a, b in _SIDES]
        tops = [highest(mask & board.unshaded & -2 << floor) for mask, floor in zip(masks, floors, strict=True)]
        if max(tops) < 0:
            yield Inference(BROKEN, partial(self._reason, grid, least))
            return
        for corner, (a, b) in enumerate(_SIDES):
            if tops[3 - corner] < 0:
                kept = board.spread((1 << max(0, tops[a], tops[b])) - 1) | board.unshaded & -2 << floors[corner]
                if masks[corner] & ~kept:
                    yield Inference(((self.variables[corner], board.full ^ kept),), partial(self._reason, grid, least))

    def _reason(self, grid: Grid, least: Sequence[int], wanted: Removals) -> Reason:
        cells, rivals = self.variables, [max(sides, key=least.__getitem__) for sides in _SIDES]
        return Reason(partial(words.peak, grid, cells, [cells[i] for i in rivals], [least[i] for i in rivals], wanted))


class TiedPeak(Propagator):
    """A shaded corner is below an unshaded cell beside it, unless the far corner is the block's only unshaded cell."""

    technique = WINDOW_PEAK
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
        told = partial(words.no_lone_corner, grid.board, self.variables, link, wanted[0][0], sides, top)
        return Reason(told, premises, relations=chains(grid, [link]))
