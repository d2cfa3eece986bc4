"""Putting into words why a state machine accepts no filling with some candidates."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from stepsolver.engine.watcher import Cuts
from stepsolver.model.board import Board, Masks
from stepsolver.model.primitives import Scan
from stepsolver.techniques.cases.phrases import LONGEST_TEXT, as_many_as_fit, given
from stepsolver.words.phrases import capital, counted, listed, named, options

_MOST_WAYS = 6
_LONGEST_LIST = 150

Fillings = Sequence[tuple[int, ...]]


class ScanWords:
    """`narrow` is the watcher's, and `fillings` lists every filling, or none if they are too many."""

    def __init__(
        self, board: Board, scan: Scan, narrow: Callable[[Masks], Cuts | None], fillings: Callable[[Masks], Fillings]
    ) -> None:
        self.board, self.scan, self.cells, self._narrow, self._fillings = board, scan, scan.cells, narrow, fillings

    def tell(self, masks: Masks, wanted: Cuts | None) -> str:
        rule = f"For {self.scan.source.name}, {self.scan.says.rstrip('.')}."
        remarks, left = self._remarks(masks, wanted or tuple((cell, masks[cell]) for cell in self.cells))
        if wanted is None:
            return as_many_as_fit(rule, self._broken(masks, remarks, left))
        if not all(left):
            remarks, left = [], masks
        rest = tuple((cell, cut & left[cell]) for cell, cut in wanted if cut & left[cell])
        complete = not rest and len(" ".join([rule, *remarks])) <= LONGEST_TEXT
        if not complete and (ways := self._ways(masks) or self._sets(masks, wanted)):
            return f"{rule} {ways}"
        return as_many_as_fit(rule, chain(remarks, self._denials(left, rest)))

    def _remarks(self, masks: Masks, wanted: Cuts) -> tuple[list[str], Masks]:
        """The clue's own sentences, and the candidates that they leave."""
        texts, left = [], masks.copy()
        for text, cuts in self.scan.remarks(masks, wanted) if self.scan.remarks else ():
            texts.append(text)
            for cell, cut in cuts:
                left[cell] &= ~cut
        return texts, left

    def _broken(self, masks: Masks, remarks: list[str], left: Masks) -> list[str]:
        if not all(left):
            emptied = self.board.names[left.index(0)]
            return [*remarks, f"That leaves nothing for {emptied}."] if emptied in remarks[-1] else remarks
        if not (lacking := self._lacking(masks, self.cells)):
            return [f"No filling does that with {given(self.board, masks, self._deciding(masks))}."]
        cell, needed = lacking
        others = [other for other in self._deciding(masks) if other != cell]
        need = f"{self.board.names[cell]} would have to be {options(self.board, needed)}"
        opening = f"with {given(self.board, masks, others)}, " if others else ""
        return [capital(f"{opening}{need}, but it is {options(self.board, masks[cell])}.")]

    def _ways(self, masks: Masks) -> str:
        """The fillings of the undecided cells, if there are few enough to list."""
        board, open_at = self.board, [i for i, cell in enumerate(self.cells) if masks[cell].bit_count() > 1]
        if not 0 < len(fillings := self._fillings(masks)) <= _MOST_WAYS:
            return ""
        gap = ", " if board.shading else " "
        words = sorted(gap.join(options(board, 1 << filling[i]) for i in open_at) for filling in fillings)
        text = listed((f"({word})" if len(open_at) > 1 else word for word in words), "or")
        if len(text) > _LONGEST_LIST:
            return ""
        fixed = [cell for cell in self.cells if masks[cell].bit_count() == 1]
        opening = f"With {given(board, masks, fixed)}, that" if 0 < len(fixed) <= 3 else "That"
        cells = named(board, (self.cells[i] for i in open_at))
        return f"{opening} leaves {counted(len(words), 'way')} to fill {cells}: {text}."

    def _sets(self, masks: Masks, wanted: Cuts) -> str:
        """The fillings without their order, if they are few and that is enough."""
        board = self.board
        sets = sorted({tuple(sorted(board.digits[c] for c in filling)) for filling in self._fillings(masks)})
        used = {digit for digits in sets for digit in digits}
        if not 0 < len(sets) <= _MOST_WAYS or any(used.intersection(board.digits_in(cut)) for _, cut in wanted):
            return ""
        text = listed((f"({' '.join(map(str, digits))})" for digits in sets), "or")
        return f"In some order, its digits can only be {text}." if len(text) <= _LONGEST_LIST else ""

    def _denials(self, masks: Masks, wanted: Cuts) -> Iterator[str]:
        """Suppose each removal in turn, and find a cell that lacks what it would need."""
        board, hopeless = self.board, dict[int, list[int]]()
        for cell, cut in wanted:
            supposed, others = [*masks[:cell], cut, *masks[cell + 1 :]], [c for c in self.cells if c != cell]
            opening = f"With {options(board, cut)} in {board.names[cell]}"
            if not (known := [other for other in self._deciding(supposed, cell) if other != cell]):
                hopeless.setdefault(cut, []).append(cell)
            elif lacking := self._lacking(supposed, others):
                yield f"{opening}, {board.names[lacking[0]]} would have to be {options(board, lacking[1])}."
            else:
                yield f"{opening}, no filling suits {given(board, masks, known)}."
        for cut, cells in hopeless.items():
            yield f"With {options(board, cut)} in {named(board, cells, 'or')}, that fails whatever the others hold."

    def _lacking(self, masks: Masks, cells: Sequence[int]) -> tuple[int, int] | None:
        """The cell whose other candidates would mend the clue in the fewest ways, and those candidates."""
        found = []
        for cell in cells:
            others = self.board.full ^ masks[cell]
            if others and (cuts := self._narrow([*masks[:cell], others, *masks[cell + 1 :]])) is not None:
                found.append((cell, others & ~dict(cuts).get(cell, 0)))
        return min(found, key=lambda pair: pair[1].bit_count(), default=None)

    def _deciding(self, masks: Masks, kept: int | None = None) -> list[int]:
        """The cells without whose candidates the clue would not plainly be broken."""
        loose, needed = masks.copy(), []
        for cell in sorted(self.cells, key=lambda cell: -masks[cell].bit_count()):
            if cell != kept and masks[cell] != self.board.full:
                loose[cell] = self.board.full
                if self._narrow(loose) is not None:
                    loose[cell] = masks[cell]
                    needed.append(cell)
        return sorted(needed)
