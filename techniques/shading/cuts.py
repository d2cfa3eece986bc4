"""Cells that a connected shade cannot do without."""

from collections.abc import Callable, Iterator
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Reason, Wording
from stepsolver.engine.removals import covers
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading import connection_words as words
from stepsolver.techniques.shading.connection import Connection, OnlyExit
from stepsolver.techniques.shading.related_shade import chains, classes, links_from
from stepsolver.techniques.shading.shading_rules import Parting, ShadingRules

CUT_CELL = Technique(
    "cut-cell",
    "Cut cell",
    3.0,
    "Two cells of a connected shade must be joined by some route. A cell that lies on every possible route between "
    "them has that shade too.",
)
WALL = Technique(
    "diagonal-wall",
    "Diagonal wall",
    3.4,
    "Cells of one shade that touch by edges or corners form a wall that the other shade cannot cross. A wall that "
    "closes a ring, or runs from border to border, leaves a connected shade on one side only. If that shade is on "
    "both sides, it takes the wall's last gap.",
    formerly=("checkerboard-separates", "one-landing", "no-loops"),
)
RELATED_CUT = Technique(
    "related-cut",
    "Related cells cut a shade",
    3.6,
    "Cells known to be alike or opposite can be shaded in only two ways. If one way would complete a wall with a "
    "connected shade on both sides, it is the other.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    for shaded in shading.connected:
        yield Pinch(shading, shaded)
        yield RelatedCut(shading, shaded)


class CutCell(Connection):
    """A cell on every route from a known cell of a connected shade to somewhere that it must reach has that shade.

    Such cells are among the articulation points of the graph of the cells that the shade can reach.
    """

    technique = CUT_CELL
    cost = 900

    def infer(self, grid: Grid) -> Iterator[Inference]:
        if cuts := self._cuts(self._articulations, grid.sides(self.shaded)):
            yield self._inference(grid, cuts)

    def covering(self, grid: Grid, wanted: Removals) -> Inference | None:
        cuts = self._cuts(lambda *_: cells_cut(wanted), grid.sides(self.shaded))
        found = self._inference(grid, cuts)
        return found if cuts and covers(grid.masks, found.removals, wanted) else None

    def _articulations(self, reached: int, own: int) -> int:
        if not self.plane.pinches(reached) & ~own:
            return 0
        import networkx

        edges = [(a, b) for a in members(reached) for b in members(self.plane.beside[a] & reached) if a < b]
        return bitset(networkx.articulation_points(networkx.Graph(edges)))

    def _cuts(self, suspects: Callable[[int, int], int], sides: tuple[int, int]) -> int:
        """Those of the suspects, among the cells reached, that the shade needs. None if it is parted already."""
        own, other = sides
        if not (own and other) or self.falls_short(reached := self.reach(own, other), own):
            return 0
        cells = members(suspects(reached, own) & reached & ~own)
        return bitset(c for c in cells if self.falls_short(self.plane.flood(own & -own, reached ^ 1 << c), own))

    def _inference(self, grid: Grid, cuts: int) -> Inference:
        return Inference(self.plane.paint(cuts, self.shaded), partial(self._reason, grid), partial(self._split, grid))

    def _split(self, grid: Grid, wanted: Removals) -> list[Removals]:
        """Cells that part the known cells into the same two sets are one idea."""
        (own, other), ideas = grid.sides(self.shaded), dict[int, Removals]()
        for cell, mask in wanted:
            rest = own & ~self.reach(own, other | 1 << cell)
            key = rest if rest and not rest & ~self.reach(rest, other | 1 << cell) else -cell
            ideas[key] = (*ideas.get(key, ()), (cell, mask))
        return list(ideas.values())

    def _reason(self, grid: Grid, wanted: Removals) -> Reason:
        (own, other), (first, *rest) = grid.sides(self.shaded), (1 << cell for cell, _ in wanted)
        parting = self.parting(own, other, first, to_cell=bool(rest))
        for gap in rest:
            wall = self.parting(own & parting.grounds, other, gap, to_cell=True).wall
            parting = parting._replace(wall=parting.wall | wall)
        return self.reason(grid, parting, partial(self._words, parting, cells_cut(wanted), other))

    def _words(self, parting: Parting, gaps: int, other: int) -> Wording:
        """As a wall or a route, whichever has the smaller picture."""
        if gaps.bit_count() == 1 and 0 < parting.wall.bit_count() < parting.side.bit_count():
            return words.wall(self.board, parting, gaps)._replace(technique=WALL)
        return words.cut_cell(self.board, parting, gaps, other)


class Pinch(CutCell):
    """Finds the same cells by looking round each, which is quick enough for trials. These meet few shadings, often."""

    used = "trials"
    cost = 45

    def __init__(self, shading: ShadingRules, shaded: bool) -> None:
        super().__init__(shading, shaded)
        self.easier = (OnlyExit(shading, shaded), CutCell(shading, shaded))
        self._found = Memo[tuple[int, int], int](partial(self._cuts, lambda reached, _: self.plane.pinches(reached)))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        if cuts := self._found[grid.sides(self.shaded)]:
            yield self._inference(grid, cuts)


class RelatedCut(Connection):
    """The alike cells of a class have a connected shade if, in the other, they would part it."""

    technique = RELATED_CUT
    wakes_on = "relations"
    cost = 45

    def infer(self, grid: Grid) -> Iterator[Inference]:
        own, other = grid.sides(self.shaded)
        undecided = [pair for pair in classes(grid.relations) if not (pair[0] | pair[1]) & (own | other)]
        if not undecided or self._parted(own, other):
            return
        for pair in undecided:
            for alike, opposite in (pair, pair[::-1]):
                if self._may_part(alike, other) and self._parted(own | opposite, other | alike):
                    reason = partial(self._reason, grid, alike, opposite)
                    yield Inference(self.plane.paint(alike, self.shaded), reason)

    def _parted(self, own: int, other: int) -> bool:
        return bool(own) and self.falls_short(self.reach(own, other), own)

    def _may_part(self, cells: int, other: int) -> bool:
        """Whether the free neighbours of some cells fail to join up round them."""
        ring = self.plane.halo(cells) & ~cells & ~other
        beside = self.plane.grow(cells) & ring
        return bool(beside & ~self.plane.flood(beside & -beside, ring))

    def _reason(self, grid: Grid, alike: int, opposite: int, wanted: Removals) -> Reason:
        own, other = grid.sides(self.shaded)
        parting = self.parting(own | opposite, other | alike)
        anchor = lowest(parting.wall & alike or alike)
        links = links_from(grid, anchor, parting.grounds & (alike | opposite) | cells_cut(wanted))
        told = partial(words.related_cut, self.board, parting, anchor, links)
        return self.reason(grid, parting, told)._replace(relations=chains(grid, links))
