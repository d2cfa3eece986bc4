"""What a single cell can be."""

from collections.abc import Iterator

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Lacks, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Allow
from stepsolver.words.phrases import named, options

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


class Restriction(Watcher):
    technique = RESTRICTION
    cost = 3

    def __init__(self, board: Board, rule: Allow) -> None:
        self.board, self.rule, self.cells = board, rule, rule.cells
        self.clues = () if rule.source.clue is None else (rule.source.clue,)

    def narrow(self, masks: Masks) -> Cuts | None:
        allowed = self.rule.mask
        if not all(masks[cell] & allowed for cell in self.cells):
            return None
        return tuple((cell, masks[cell] & ~allowed) for cell in self.cells if masks[cell] & ~allowed)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, rule = self.board, self.rule
        if wanted is None:
            cell = next(cell for cell in self.cells if not masks[cell] & rule.mask)
            left = options(board, masks[cell])
            return Reason(f"{board.names[cell]} must be {rule.says}, by {rule.source.name}, but is {left}.")
        cells = named(board, (cell for cell, _ in wanted))
        return Reason(f"{cells} must be {rule.says}, by {rule.source.name}.")


def last_shades(grid: Grid) -> Iterator[Deduction]:
    """A cell that has lost every candidate of one shade has the other."""
    board = grid.board
    for cell in members(grid.board.everywhere ^ grid.settled):
        if (shade := board.shade_of(grid.masks[cell])) is not None:
            reason = f"Every digit is ruled out for {board.names[cell]} as {board.shade_word(not shade)}."
            yield Deduction(LAST_SHADE, (Lacks(cell, board.shade_mask(not shade)),), (Shade(cell, shade),), reason)
