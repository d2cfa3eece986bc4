"""What a single cell can be."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Finder, Inference, Propagator, Reason
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Lacks, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Allow
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases import cell_words
from stepsolver.techniques.strongest import propagator_for

RESTRICTION = Technique(
    "restriction",
    "Restricted cell",
    1.0,
    "Some clues speak of single cells: even, odd, or a given set of digits. Remove every candidate that they forbid.",
)
LAST_SHADE = Technique(
    "last-shade",
    "Last shade",
    1.0,
    "A candidate is a digit in a shade. When every candidate that a cell has left is of one shade, so is the cell.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    if rules.board.shading:
        yield Finder(LAST_SHADE, _last_shades)
    yield from (Restriction(rule, rules) for rule in rules.all(Allow))


@propagator_for.register(Allow)
class Restriction(Propagator):
    technique = RESTRICTION
    cost = 3

    def __init__(self, rule: Allow, rules: Rules) -> None:
        self._board, self._rule, self.variables, self.clues = rules.board, rule, rule.cells, cited(rule)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        barred = self._board.full & ~self._rule.mask
        if removals := tuple([(cell, barred) for cell in self.variables if grid.masks[cell] & barred]):
            yield Inference(removals, self._reason)

    def _reason(self, wanted: Removals) -> Reason:
        return Reason(partial(cell_words.restriction, self._board, self._rule, wanted), premises=())


def _last_shades(grid: Grid) -> Iterator[Deduction]:
    """A cell that has lost every candidate of one shade has the other."""
    board = grid.board
    for cell in members(board.everywhere ^ grid.settled):
        if (shade := board.shade_of(grid.masks[cell])) is not None:
            words = partial(cell_words.last_shade, board, cell, shade)
            yield Deduction(LAST_SHADE, (Lacks(cell, board.shade_mask(not shade)),), (Shade(cell, shade),), words)
