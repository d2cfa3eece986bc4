"""The fortress rule inside a 2x2 block that cannot be all shaded."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import highest, lowest
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Links, NoBlock
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import catalogue
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import named

_SIDES = ((1, 2), (0, 3), (0, 3), (1, 2))
"""The corners beside each corner of a block, in reading order. Corner `3 - i` is diagonal to corner `i`."""


class Peak(Watcher):
    """Some unshaded cell of the block exceeds both its neighbours there: the one with the largest digit.

    It exceeds shaded neighbours by the fortress rule, and unshaded ones because neighbours differ. So a candidate
    goes if it leaves no cell able to be that peak. The block must be barred from being all shaded.
    """

    technique = catalogue.WINDOW_PEAK
    cost = 8

    def __init__(self, board: Board, window: Sequence[int], clues: tuple[int, ...]) -> None:
        self.board, self.cells, self.clues = board, tuple(window), clues

    def _bounds(self, masks: Masks) -> tuple[list[int], list[int]]:
        """For each corner, the largest rank that it can have unshaded, and the rank that it must pass to be a peak."""
        board = self.board
        least = [lowest(board.ranks(masks[cell])) for cell in self.cells]
        return [highest(masks[cell] & board.unshaded) for cell in self.cells], [
            max(least[a], least[b]) for a, b in _SIDES
        ]

    def narrow(self, masks: Masks) -> Cuts | None:
        tops, floors = self._bounds(masks)
        peaks = [top if top > floor else -1 for top, floor in zip(tops, floors, strict=True)]
        if max(peaks) < 0:
            return None
        cuts = []
        for corner, cell in enumerate(self.cells):
            if peaks[3 - corner] < 0:
                below = (1 << max(0, *(peaks[side] for side in _SIDES[corner]))) - 1
                kept = self.board.spread(below) | self.board.unshaded & -2 << floors[corner]
                if cut := masks[cell] & ~kept:
                    cuts.append((cell, cut))
        return tuple(cuts)

    def ideas(self, masks: Masks, wanted: Cuts) -> list[Cuts]:
        return [(cut,) for cut in wanted]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, marks = self.board, Marks(areas=(self.cells,))
        if wanted and (nine := self._nine(masks, *wanted[0])):
            return Reason(nine, marks, catalogue.WATER_NINE)
        tops, floors = self._bounds(masks)
        land, water = board.shade_word(False), board.shade_word(True)
        peaks = [corner for corner in range(4) if tops[corner] > floors[corner]]
        wet = [cell for cell, top in zip(self.cells, tops, strict=True) if top < 0]
        clauses = [f"{named(board, wet)} {'are' if wet[1:] else 'is'} {water}"] if wet else []
        for corner, cell in enumerate(self.cells):
            if corner not in peaks and cell not in wet:
                rival = max(_SIDES[corner], key=lambda side: lowest(board.ranks(masks[self.cells[side]])))
                if_land = f" as {land}" * (highest(board.ranks(masks[cell])) > floors[corner])
                clauses.append(f"{board.names[cell]}{if_land} cannot exceed {board.names[self.cells[rival]]}")
        rule = (
            f"The 2x2 block at {board.names[self.cells[0]]} cannot be all {water}, and by the fortress rule its "
            f"largest {land} cell exceeds both its neighbours there."
        )
        if not wanted or not peaks:
            return Reason(f"{rule} But {joined(clauses)}.", marks)
        which = named(board, (self.cells[corner] for corner in peaks), "or")
        corner, cut = self.cells.index(wanted[0][0]), wanted[0][1]
        limits = "" if peaks == [corner] and not cut & board.unshaded else self._limits(corner, peaks, tops, floors)
        return Reason(f"{rule} {joined(clauses)}, so that cell is {which}. {limits}".strip(), marks)

    def _limits(self, corner: int, peaks: list[int], tops: list[int], floors: list[int]) -> str:
        """What a corner can be, given that it is the peak or lies beside it."""
        board, ways = self.board, []
        if corner in peaks:
            ways.append(f"{board.shade_word(False)} and at least {floors[corner] + 1 + board.low}")
        if others := [other for other in peaks if other != corner]:
            rivals, top = named(board, (self.cells[other] for other in others), "or"), max(tops[i] for i in others)
            ways.append(f"below {rivals}, which is then at most {top + board.low}")
        return f"That means {board.names[self.cells[corner]]} is {', or else '.join(ways)}."

    def _nine(self, masks: Masks, cell: int, cut: int) -> str:
        """The argument from the largest digit, if that is all it takes."""
        board, corner = self.board, self.cells.index(cell)
        top, far = 1 << 2 * board.size - 1, self.cells[3 - corner]
        water, digit = board.shade_word(True), board.digits[-1]
        sides = named(board, (self.cells[side] for side in _SIDES[corner]))
        if masks[far] == top and not cut & board.unshaded:
            start = f"Nothing exceeds the {water} {digit} at {board.names[far]}, so by the fortress rule {sides} are"
            return f"{start} {water} too, and their block cannot be all {water}."
        if cut == top and board.shade_of(masks[far]):
            start = f"Nothing exceeds a {digit}, so by the fortress rule a {water} {digit} at {board.names[cell]} would"
            return f"{start} make {sides} {water}. With {board.names[far]} their block would be all {water}."
        return ""


class WaterNine(Peak):
    """The easy form of a peak: a shaded largest digit has only shaded neighbours, so no shaded diagonal."""

    technique = catalogue.WATER_NINE
    used = "ladder"

    def narrow(self, masks: Masks) -> Cuts | None:
        cuts = super().narrow(masks)
        return cuts and tuple((cell, cut) for cell, cut in cuts if self._nine(masks, cell, cut))


def peaks(rules: Rules) -> Iterator[Peak]:
    """Watchers for every block whose four edges are under the fortress rule."""
    board = rules.board
    shores = {frozenset(link.cells): link.source.clue for link in rules.all(Links) if link.relation == "shore"}
    bans = [rule.source.clue for rule in rules.all(NoBlock) if rule.shaded]
    for window in board.windows if shores and bans else ():
        edges = [frozenset((window[corner], window[side])) for corner in (0, 3) for side in (1, 2)]
        if all(edge in shores for edge in edges):
            clues = tuple(sorted({clue for clue in (bans[0], *(shores[edge] for edge in edges)) if clue is not None}))
            yield from (WaterNine(board, window, clues), Peak(board, window, clues))
