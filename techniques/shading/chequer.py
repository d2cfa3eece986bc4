"""A connected shade in which neighbours always alternate, in parity or between low and high."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Connected, Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.links.pairs import alternation

CHEQUER = Technique(
    "chequered-shade",
    "A shade that alternates",
    4.0,
    "If neighbours in a connected shade always differ in parity, then parity follows the colours of a chessboard "
    "throughout that shade. One cell settles which colour is odd. The same holds for low and high digits.",
)


class Chequer(Watcher):
    """Any two cells of a connected shade are joined by a path within it, and each step of the path changes side.

    A path's length is even just when its ends have one colour on a chessboard. So one cell of the shade whose side
    is known gives the side that every other cell would have in that shade.
    """

    technique = CHEQUER
    cost = 25

    def __init__(self, board: Board, link: Links, shaded: bool, sides: dict[int, str]) -> None:
        self.board, self.link, self.shaded, self.sides = board, link, shaded, list(sides.items())
        self.cells, self.clues = tuple(board.cells), () if link.source.clue is None else (link.source.clue,)
        self._colours = [sum(divmod(cell, board.size)) % 2 for cell in board.cells]

    def _anchors(self, masks: Masks) -> Iterator[tuple[int, int]]:
        """Cells that are known to be in the shade and on one side, each with that side."""
        for side, (mask, _) in enumerate(self.sides):
            yield from ((cell, side) for cell, own in enumerate(masks) if not own & ~mask)

    def _cuts(self, masks: Masks, anchor: int, side: int) -> Cuts:
        wrong = [self.sides[colour ^ self._colours[anchor] ^ side ^ 1][0] for colour in (0, 1)]
        return tuple((cell, cut) for cell, colour in enumerate(self._colours) if (cut := masks[cell] & wrong[colour]))

    def narrow(self, masks: Masks) -> Cuts | None:
        cuts = self._cuts(masks, *anchor) if (anchor := next(self._anchors(masks), None)) else ()
        return None if any(cut == masks[cell] for cell, cut in cuts) else cuts

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        anchor, side = next(self._anchors(masks))
        return [anchor, *([] if wanted else [c for c, cut in self._cuts(masks, anchor, side) if cut == masks[c]][:1])]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, (anchor, side) = self.board, next(self._anchors(masks))
        shade, (first, second) = board.shade_word(self.shaded), (self.sides[side][1], self.sides[1 - side][1])
        cells = tuple(self.evidence(masks, wanted))
        text = (
            f"The {shade} cells are connected, and by the {self.link.source.noun} rule neighbours among them are one "
            f"{first} and one {second}. {board.names[anchor]} is {shade} and {first}, so {shade} cells are {first} on "
            f"its colour of a chessboard and {second} on the other."
        )
        return Reason(text + "".join(f" But {board.names[cell]} is not." for cell in cells[1:]), Marks(cells=cells))


def chequers(rules: Rules, links: Sequence[Links]) -> Iterator[Chequer]:
    """A watcher for each clue that makes all neighbours within a connected shade alternate."""
    board, pairs = rules.board, dict[tuple[int | None, tuple[int, ...]], list[Links]]()
    for link in links:
        if len(link.cells) == 2 and link.cells[1] in board.neighbours[link.cells[0]]:
            pairs.setdefault((link.source.clue, link.follows), []).append(link)
    for group in pairs.values():
        if len({frozenset(link.cells) for link in group}) == 2 * board.size * (board.size - 1):
            for rule in rules.all(Connected):
                if sides := alternation(board, group[0], board.shade_mask(rule.shaded)):
                    yield Chequer(board, group[0], rule.shaded, sides)
