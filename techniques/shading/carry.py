"""What a connected shade carries from cell to cell, when a clue links every two neighbours of that shade."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.laws import Laws, cited
from stepsolver.words.phrases import named, numbers

CARRIED = Technique(
    "carried-by-shade",
    "Carried through a shade",
    4.0,
    "A rule on all neighbours of one shade can make two kinds of digit alternate: odd and even, or low and high. "
    "Because the shade is connected, they alternate over all of it, like the colours of a chessboard. One cell "
    "then fixes the kind of digit that every other cell would have in that shade.",
)

Kinds = tuple[int, int]
"""The candidates that the shade holds on the chessboard colour of r1c1, and those that it holds on the other."""


def everywhere(board: Board, links: Iterable[Links]) -> Iterator[list[Links]]:
    """The links of each clue that links every two neighbours."""
    by_clue: dict[int | None, list[Links]] = {}
    for link in links:
        by_clue.setdefault(link.source.clue, []).append(link)
    edges = {frozenset((cell, other)) for cell in board.cells for other in board.neighbours[cell]}
    for own in by_clue.values():
        if edges <= {frozenset(pair) for link in own for pair in pairwise(link.cells)}:
            yield own


def _kinds(board: Board, links: list[Links], shaded: bool) -> list[Kinds]:
    """The sets of candidates, by chessboard colour, that steps between neighbours of the shade never leave."""
    shade = board.shade_mask(shaded)
    partners = dict.fromkeys(members(shade), 0)
    for follows in {link.follows for link in links}:
        for candidate in partners:
            for other in members(follows[candidate] & shade & ~(1 << candidate)):
                partners[candidate] |= 1 << other
                partners[other] |= 1 << candidate
    found = set()
    for start in partners:
        sides, waiting = [1 << start, 0], [(start, 0)]
        for candidate, colour in waiting:
            waiting += [(other, 1 - colour) for other in members(partners[candidate] & ~sides[1 - colour])]
            sides[1 - colour] |= partners[candidate]
        found |= {(sides[0], sides[1]), (sides[1], sides[0])}
    return sorted(found)


class Carry(Watcher):
    """All cells of a connected shade keep to one of its `kinds`, since a path of that shade joins any two."""

    technique = CARRIED
    cost = 40

    def __init__(self, board: Board, links: list[Links], laws: Laws, shaded: bool) -> None:
        self.board, self.shaded, self.link = board, shaded, links[0]
        self.cells, self.clues = tuple(board.cells), cited(links[0]) + laws.connected[shaded]
        self.kinds = _kinds(board, links, shaded)
        self.colours = [sum(divmod(cell, board.size)) % 2 for cell in board.cells]

    def _kinds_left(self, masks: Masks) -> tuple[list[Kinds], list[int]]:
        """The kinds that suit every known cell of the shade, and the cells that ruled out the others."""
        kinds, other, telling = self.kinds, self.board.shade_mask(not self.shaded), []
        for cell, mask in enumerate(masks):
            if not mask & other and len(left := [k for k in kinds if k[self.colours[cell]] & mask]) < len(kinds):
                kinds = left
                telling.append(cell)
        return kinds, telling

    def _allowed(self, kinds: list[Kinds], colour: int) -> int:
        allowed = 0
        for kind in kinds:
            allowed |= kind[colour]
        return allowed

    def narrow(self, masks: Masks) -> Cuts | None:
        kinds, telling = self._kinds_left(masks)
        if not kinds or not telling:
            return () if kinds else None
        barred = [self.board.shade_mask(self.shaded) & ~self._allowed(kinds, colour) for colour in (0, 1)]
        return tuple((cell, gone) for cell, colour in enumerate(self.colours) if (gone := masks[cell] & barred[colour]))

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return self._kinds_left(masks)[1]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, (kinds, telling) = self.board, self._kinds_left(masks)
        word, last = board.shade_word(self.shaded), telling[-1]
        text = f"By {self.link.source.name}, {self.link.says}, and the {word} cells are connected. "
        if kinds:
            own, other = (board.digits_in(self._allowed(kinds, self.colours[last] ^ turn)) for turn in (0, 1))
            text += f"Stepping from {board.names[last]}, they are {numbers(own)} on its chessboard colour and "
            text += f"{numbers(other) or 'nothing'} on the other."
        else:
            text += f"No steps from {named(board, telling[:-1], most=4) or 'any digit'} lead to a digit that "
            text += f"{board.names[last]} can hold."
        return Reason(text, Marks(cells=tuple(telling)))


def carry_watchers(rules: Rules, laws: Laws) -> Iterator[Watcher]:
    for links in everywhere(rules.board, rules.all(Links)):
        for shaded in laws.connected:
            if len((carry := Carry(rules.board, links, laws, shaded)).kinds) > 1:
                yield carry
