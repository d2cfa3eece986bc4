"""Putting into words why a state machine accepts no filling with some candidates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import present
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Scan
from stepsolver.techniques.cases.words import given
from stepsolver.words.phrases import capital, counted, listed, named, options

_MOST_WAYS = 6
_MOST_DIGITS_LISTED = 36
_MOST_REMARKS = 3
"""With more of the clue's own remarks than this, a short list of its fillings is preferred."""


@dataclass(frozen=True)
class ScanWords:
    """`kept` gives the candidates that fillings use, and `fillings` lists them all, or none if they are too many."""

    board: Board
    scan: Scan
    kept: Callable[[Masks], dict[int, int]]
    fillings: Callable[[Masks], Sequence[tuple[int, ...]]]

    def tell(self, masks: Masks, wanted: Removals) -> Wording:
        argument = self._removal(masks, wanted) if wanted else self._broken(masks)
        cause = f"for {self.scan.source.name}, {self.scan.says.rstrip('.')}"
        return Wording(" ".join([f"{capital(cause)}.", *argument]), Marks(cells=self.scan.cells), cause=cause)

    def _remarks(self, masks: Masks, wanted: Removals) -> tuple[list[str], Masks | None]:
        """The clue's own sentences, and the candidates that they leave; None if they show that it is broken."""
        texts, left = [], masks.copy()
        for text, removals in self.scan.remarks(masks, wanted) if self.scan.remarks else ():
            texts.append(text)
            for cell, mask in removals:
                left[cell] &= ~mask
            if not removals:
                return texts, None
        if not all(left):
            return [*texts, f"That leaves nothing for {self.board.names[left.index(0)]}."], None
        return texts, left

    def _removal(self, masks: Masks, wanted: Removals) -> list[str]:
        remarks, left = self._remarks(masks, wanted)
        if left is None:
            remarks, left = [], masks
        rest = present(left, wanted)
        if (rest or len(remarks) > _MOST_REMARKS) and (ways := self._ways(masks) or self._sets(masks, wanted)):
            return [ways]
        return [*remarks, *self._denials(left, rest)]

    def _broken(self, masks: Masks) -> list[str]:
        remarks, left = self._remarks(masks, tuple((cell, masks[cell]) for cell in self.scan.cells))
        known = given(self.board, masks, self._deciding(masks))
        return remarks if left is None else [f"No filling does that with {known}."]

    def _ways(self, masks: Masks) -> str:
        """The fillings of the undecided cells, if there are few enough to list."""
        board, open_at = self.board, [i for i, cell in enumerate(self.scan.cells) if masks[cell].bit_count() > 1]
        if not _few(len(fillings := self.fillings(masks)), len(open_at) * (3 if board.shading else 1)):
            return ""
        gap = ", " if board.shading else " "
        words = sorted(gap.join(options(board, 1 << filling[i]) for i in open_at) for filling in fillings)
        text = listed((f"({word})" if len(open_at) > 1 else word for word in words), "or")
        cells = named(board, (self.scan.cells[i] for i in open_at))
        return f"That leaves {counted(len(words), 'way')} to fill {cells}: {text}."

    def _sets(self, masks: Masks, wanted: Removals) -> str:
        """The fillings without their order, if they are few and that is enough."""
        board = self.board
        sets = sorted({tuple(sorted(board.digits[c] for c in filling)) for filling in self.fillings(masks)})
        used = {digit for digits in sets for digit in digits}
        if not _few(len(sets), len(self.scan.cells)) or any(used & {*board.digits_in(cut)} for _, cut in wanted):
            return ""
        text = listed((f"({' '.join(map(str, digits))})" for digits in sets), "or")
        return f"In some order, its digits can only be {text}."

    def _denials(self, masks: Masks, wanted: Removals) -> Iterator[str]:
        """Suppose each removal in turn, and find a cell that lacks what it would need."""
        board, hopeless = self.board, dict[int, list[int]]()
        for cell, cut in wanted:
            supposed, others = [*masks[:cell], cut, *masks[cell + 1 :]], [c for c in self.scan.cells if c != cell]
            opening = f"With {options(board, cut)} in {board.names[cell]}"
            if not (known := self._deciding(supposed, cell)):
                hopeless.setdefault(cut, []).append(cell)
            elif lacking := self._lacking(supposed, others):
                yield f"{opening}, {board.names[lacking[0]]} would have to be {options(board, lacking[1])}."
            else:
                yield f"{opening}, no filling suits {given(board, masks, known)}."
        cells_read = bitset(self.scan.cells)
        whatever = "whatever" + " different digits" * any(not cells_read & ~house.bits for house in board.houses)
        for cut, cells in hopeless.items():
            yield f"With {options(board, cut)} in {named(board, cells, 'or')}, that fails {whatever} the others hold."

    def _lacking(self, masks: Masks, cells: Sequence[int]) -> tuple[int, int] | None:
        """The cell whose other candidates would mend the clue in the fewest ways, and those candidates."""
        tried = ((c, self.kept([*masks[:c], self.board.full ^ masks[c], *masks[c + 1 :]])) for c in cells)
        return min(((c, kept[c]) for c, kept in tried if kept), key=lambda pair: pair[1].bit_count(), default=None)

    def _deciding(self, masks: Masks, supposed: int | None = None) -> list[int]:
        """The cells besides `supposed` without whose candidates the clue would not plainly be broken."""
        full = self.board.full

        def broken(cells: list[int]) -> bool:
            return not self.kept([mask if c in cells or c == supposed else full for c, mask in enumerate(masks)])

        known = (cell for cell in self.scan.cells if cell != supposed and masks[cell] != full)
        return sorted(needed(sorted(known, key=lambda cell: -masks[cell].bit_count()), broken))


def _few(ways: int, items: int) -> bool:
    """Whether so many ways, each of so many items, make a list that can be read."""
    return 0 < ways <= _MOST_WAYS and ways * items <= _MOST_DIGITS_LISTED
