"""Sub-steps that read one cell, or one class of related cells."""

from collections.abc import Iterable

from stepsolver.core.board import Board, Masks
from stepsolver.core.deduction import Marks, Trace
from stepsolver.core.facts import Related
from stepsolver.core.relations import Relations
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import named, numbers
from techniques.classic.singles import NAKED_SINGLE
from techniques.shading.classes import COLOUR_CLASS


class Remains(Watcher):
    """A cell has one digit left, or none. `start` is its mask outside the trial."""

    technique = NAKED_SINGLE
    cost = 1

    def __init__(self, board: Board, cell: int, start: int) -> None:
        self.board, self.cells, self.start = board, (cell,), start

    def narrow(self, masks: Masks) -> Cuts | None:
        return () if masks[self.cells[0]] else None

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, cell = self.board, self.cells[0]
        lost = board.digits_in(board.spread(board.ranks(self.start) & ~board.ranks(masks[cell])))
        if wanted is None:
            return Reason(f"{board.names[cell]} had to be {numbers(lost)}, and now has no candidate left.")
        if not lost:
            return Reason(f"{board.names[cell]} has one digit left.")
        return Reason(f"{board.names[cell]} can no longer be {numbers(lost)}, which leaves one digit.")


class Ties(Watcher):
    """One cell's shade gives that of every cell known to be alike or opposite."""

    technique = COLOUR_CLASS
    reads = "shades"

    def __init__(self, board: Board, relations: Relations, masks: Masks) -> None:
        self.board, self.relations = board, relations
        self.classes = [
            [(cell, relations.find(cell)[1]) for cell in cells]
            for cells in relations.classes()
            if board.shade_of(masks[cells[0]]) is None
        ]
        self.cells = tuple(cell for members in self.classes for cell, _ in members)
        self._class_of = {cell: members for members in self.classes for cell, _ in members}
        self.cost = 2 + len(self.cells) // 4

    def narrow(self, masks: Masks) -> Cuts | None:
        sides, cuts = (self.board.unshaded, self.board.shaded), []
        for members in self.classes:
            ways = {
                flip ^ (not masks[c] & sides[0])
                for c, flip in members
                if not masks[c] & sides[0] or masks[c] <= sides[0]
            }
            if len(ways) > 1:
                return None
            for way in ways:
                cuts += [(c, cut) for c, flip in members if (cut := masks[c] & sides[way == flip])]
        return tuple(cuts)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        groups: dict[int, list[tuple[int, int]]] = {}
        for cut in wanted:
            groups.setdefault(self._class_of[cut[0]][0][0], []).append(cut)
        return [tuple(group) for group in groups.values()]

    def _ends(self, masks: Masks, wanted: Cuts | None) -> tuple[int, list[int]]:
        """The known cell, and the cells that it colours or contradicts."""
        for members in [self._class_of[wanted[0][0]]] if wanted else self.classes:
            known = [(c, shade ^ flip) for c, flip in members if (shade := self.board.shade_of(masks[c])) is not None]
            if wanted:
                return known[0][0], [cell for cell, _ in wanted]
            if clashes := [cell for cell, way in known if way != known[0][1]]:
                return known[0][0], clashes[:1]
        raise ValueError("no class is broken")

    def links(self, masks: Masks, wanted: Cuts | None) -> list[Related]:
        """The relations that the step cites."""
        source, others = self._ends(masks, wanted)
        return list(dict.fromkeys(link for other in others for link in self.relations.chain(source, other)))

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board = self.board
        source, others = self._ends(masks, wanted)
        parts = [
            f"{verb} {named(board, cells)}"
            for verb, opposite in (("to be like", False), ("to be opposite to", True))
            if (cells := [cell for cell in others if self.relations.opposite(source, cell) == opposite])
        ]
        text = f"{board.names[source]} is {board.shade_word(bool(board.shade_of(masks[source])))}, and is known "
        text += " and ".join(parts)
        if not wanted:
            text += f", which is {board.shade_word(bool(board.shade_of(masks[others[0]])))}"
        traces = (Trace("opposite" if self.relations.opposite(source, c) else "alike", (source, c)) for c in others)
        return Reason(f"{text}.", Marks(traces=tuple(traces)))
