"""No repeats, where that holds only in one case of a clue and so cannot be left to the grid's peers."""

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import lowest
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Distinct
from stepsolver.words.phrases import counted, named, numbers

NO_REPEATS = Technique(
    "no-repeats",
    "No repeats",
    1.5,
    "Where a clue forbids repeats, a digit that is known in one of its cells leaves all the others.",
)


class NoRepeats(Watcher):
    technique = NO_REPEATS
    reads = "digits"
    cost = 6

    def __init__(self, board: Board, rule: Distinct) -> None:
        self.board, self.rule, self.cells = board, rule, rule.cells
        self.clues = () if rule.source.clue is None else (rule.source.clue,)

    def _known(self, masks: Masks) -> list[int]:
        return [cell for cell in self.cells if self.board.ranks(masks[cell]).bit_count() == 1]

    def _ranks(self, masks: Masks, cells: tuple[int, ...] | list[int]) -> int:
        union = 0
        for cell in cells:
            union |= masks[cell]
        return self.board.ranks(union)

    def narrow(self, masks: Masks) -> Cuts | None:
        known = self._known(masks)
        used = self._ranks(masks, known)
        if used.bit_count() < len(known) or self._ranks(masks, self.cells).bit_count() < len(self.cells):
            return None
        gone = self.board.spread(used)
        cuts = tuple((cell, masks[cell] & gone) for cell in self.cells if masks[cell] & gone and cell not in known)
        return None if any(masks[cell] == cut for cell, cut in cuts) else cuts

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, known = self.board, self._known(masks)
        rule = f"No digit repeats in {named(board, self.cells)}"
        ranks = [lowest(board.ranks(masks[cell])) for cell in known]
        if twice := [cell for cell, rank in zip(known, ranks, strict=True) if ranks.count(rank) > 1]:
            return Reason(f"{rule}, but {named(board, twice)} hold a repeat.", Marks(cells=self.cells))
        if wanted is None:
            text = f"{rule}, but their candidates cannot give {counted(len(self.cells), 'different digit')}."
            return Reason(text, Marks(cells=self.cells))
        held = numbers((rank + board.low for rank in ranks), "and")
        return Reason(f"{rule}, which already hold {held}.", Marks(cells=self.cells))
