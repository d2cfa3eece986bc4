"""What a connected shade carries from cell to cell, when a clue links every two neighbours of that shade."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import members, transposed
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union, unions
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import words
from stepsolver.techniques.shading.quotas import having
from stepsolver.techniques.shading.shading_rules import ShadePropagator, ShadingRules

CARRIED = Technique(
    "carried-by-shade",
    "Carried through a shade",
    4.0,
    "A rule on all neighbours of one shade can make two kinds of digit alternate: odd and even, or low and high. "
    "Because the shade is connected, they alternate over all of it, like the colours of a chessboard. One cell "
    "then fixes the kind of digit that every other cell would have in that shade.",
    formerly=("chequered-shade",),
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    for links in everywhere(rules.board, rules.all(Links)) if shading.connected else ():
        for shaded in shading.connected:
            if (carry := Carry(shading, links, shaded)).lonely or carry.kinds[1:]:
                yield carry


def everywhere(board: Board, links: Iterable[Links]) -> Iterator[list[Links]]:
    """The links of each clue that links every two neighbours."""
    by_clue: dict[int | None, list[Links]] = {}
    for link in links:
        by_clue.setdefault(link.source.clue, []).append(link)
    edges = {frozenset((cell, other)) for cell in board.cells for other in board.neighbours[cell]}
    for own in by_clue.values():
        if edges <= {frozenset(pair) for link in own for pair in pairwise(link.cells)}:
            yield own


class Carry(ShadePropagator):
    """All cells of a connected shade keep to one of its `kinds`, since a path of that shade joins any two.

    A kind is a set of candidates for each colour of a chessboard, which steps between neighbours never leave.
    `lonely` candidates allow no step at all.
    """

    technique = CARRIED
    wakes_on = "anything"
    cost = 25

    def __init__(self, shading: ShadingRules, links: list[Links], shaded: bool) -> None:
        super().__init__(shading.board, cited(links[0], shading.connected[shaded]))
        board, self._link, self._shaded = self.board, links[0], shaded
        self._shade = shade = board.shade_mask(shaded)
        self._colours = [sum(divmod(cell, board.size)) % 2 for cell in board.cells]
        tables = [table for own in {link.follows for link in links} for table in (own, transposed(own))]
        steps = unions([union(table[c] for table in tables) & shade & ~(1 << c) for c in range(2 * board.size)])
        self.lonely, kinds = shade & ~steps[shade], set()
        for start in members(steps[shade]):
            same = 1 << start
            while (further := steps[steps[same]]) != same:
                same = further
            kinds |= {(same, steps[same]), (steps[same], same)}
        self.kinds = sorted(kinds)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, own, kinds, telling = grid.masks, members(grid.shades[self._shaded]), self.kinds, []
        for source in own[:2] if self.lonely else ():
            if cells := having(grid, self.lonely) & ~(1 << source):
                yield Inference(cut_from(cells, self.lonely), partial(self._alone, grid, source))
        for cell in (cell for cell in own if not masks[cell] & self.lonely):
            if len(left := [kind for kind in kinds if kind[self._colours[cell]] & masks[cell]]) < len(kinds):
                kinds = left
                telling.append(cell)
        if telling:
            allowed = [union(kind[colour] for kind in kinds) for colour in (0, 1)]
            barred = [self._shade & ~self.lonely & ~mask for mask in allowed]
            removals = tuple((c, gone) for c, colour in enumerate(self._colours) if (gone := masks[c] & barred[colour]))
            if removals or not kinds:
                yield Inference(removals if kinds else BROKEN, partial(self._carried, telling, allowed))

    def _alone(self, grid: Grid, source: int, _: Removals) -> Reason:
        told = partial(words.no_neighbour, self.board, self._link, self._shaded, self.lonely, source)
        return Reason(told, self.known(grid, 1 << source))

    def _carried(self, telling: list[int], allowed: list[int], _: Removals) -> Reason:
        kind = allowed[::-1] if self._colours[telling[-1]] else allowed
        return Reason(partial(words.carried, self.board, self._link, self._shaded, telling, kind), reads=telling)
