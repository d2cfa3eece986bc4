"""Candidates that would take too much from a total's cells."""

from collections.abc import Iterable

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Technique
from stepsolver.techniques.totals import ways
from stepsolver.techniques.totals.cuts import united
from stepsolver.techniques.totals.equation import Equation
from stepsolver.words.phrases import listed, named

STARVED_TOTAL = Technique(
    "starved-total",
    "No combination left",
    4.0,
    "A digit in one cell is barred from all the cells of a total that it sees. "
    "If the total could not be made without it there, the cell cannot hold that digit.",
)


class StarvedTotal(Watcher):
    """A cell cannot hold a digit if the total cannot be met once that digit leaves the cells that it sees.

    It adds something only where the sight crosses from one of the total's groups to another.
    """

    used = "ladder"

    def __init__(self, equation: Equation) -> None:
        rules, inside = equation.rules, bitset(equation.cells)
        self.equation, self.technique = equation, equation.at_least(STARVED_TOTAL)
        groups = [bitset(cells) for cells in equation.layout]
        self._seen = {}
        for cell in rules.board.cells:
            touched = (rules.peers[cell] | 1 << cell) & inside
            if not any(touched & group == touched for group in groups):
                self._seen[cell] = tuple(members(touched & ~(1 << cell)))
        self.useful = bool(self._seen)
        self.cells = tuple(dict.fromkeys((*equation.cells, *self._seen)))
        self.clues, self.cost = equation.clues_with(equation.layout), 6 * equation.sum.cost

    def _supposing(self, masks: Masks, cell: int, digit: int) -> Masks:
        supposed = masks.copy()
        supposed[cell] &= digit
        for other in self._seen[cell]:
            supposed[other] &= ~digit
        return supposed

    def _starves(self, masks: Masks, cell: int, digit: int) -> bool:
        layout = self.equation.sum
        return not layout.reach(self._supposing(masks, cell, digit)) & layout.goal

    def narrow(self, masks: Masks) -> Cuts | None:
        equation, board, cuts = self.equation, self.equation.board, []
        if not equation.sum.reach(masks) & equation.sum.goal:
            return ()
        verdicts: dict[tuple[int, ...], bool] = {}
        for cell, seen in self._seen.items():
            inner = cell in equation.tables
            for rank in members(board.ranks(masks[cell])):
                digit = board.spread(1 << rank)
                losing = [other for other in seen if masks[other] & digit]
                if len(losing) + inner > 1:
                    if (key := (rank, cell if inner else -1, *losing)) not in verdicts:
                        verdicts[key] = self._starves(masks, cell, digit)
                    cuts += [(cell, masks[cell] & digit)] * verdicts[key]
        return united(masks, cuts) or ()

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        board = self.equation.board
        return wanted is not None and all(
            cell in self._seen and self._starves(masks, cell, board.spread(1 << rank))
            for cell, mask in wanted
            for rank in members(board.ranks(mask & masks[cell]))
        )

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """One digit at a time, for all the outside cells that take it from the same cells."""
        board, parts = self.equation.board, dict[tuple[int, ...], list[tuple[int, int]]]()
        for cell, mask in wanted:
            for rank in members(board.ranks(mask)):
                digit = board.spread(1 << rank)
                losing = [other for other in self._seen[cell] if masks[other] & digit]
                key = (rank, cell if cell in self.equation.tables else -1, *losing)
                parts.setdefault(key, []).append((cell, mask & digit))
        return map(tuple, parts.values())

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, board = self.equation, self.equation.board
        cell, mask = (wanted or ((self.cells[0], 0),))[0]
        digit = board.spread(board.ranks(mask))
        losing = named(
            board, [other for other in self._seen[cell] if masks[other] & digit] or self._seen[cell], "or", 5
        )
        where = named(board, [cell for cell, _ in wanted or ()], "or", 4)
        barred = listed(board.digits_in(mask), "or")
        start = f"With {barred} in {where}, there is no {barred} in {losing}."
        made = ways.reach(equation, equation.sum, self._supposing(masks, cell, digit), equation.sum.parts)
        texts = (f"{start} Then {listed(made)}, which cannot work.", f"{start} Then no combination is left.")
        return equation.reason(*texts)._replace(clues=equation.sight_from(wanted or ()))
