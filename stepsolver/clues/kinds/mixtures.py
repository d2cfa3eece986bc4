"""Rules for which digits a group holds: counting circles, global entropy and anti-diagonals."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from stepsolver.clues.base import BaseClue, Placed, Reading, refuse_repeats
from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.kinds.everywhere import Diagonal
from stepsolver.clues.kinds.lines import Entropic
from stepsolver.clues.modifiers import runs
from stepsolver.clues.notation import Word
from stepsolver.model.board import NO_REGION, Board
from stepsolver.model.primitives import Case, Cases, Contains, Primitive, Total
from stepsolver.words.phrases import counted

_MOST_SETS = 32


class CountingCircles(Placed):
    type_name = "counting-circles"
    noun = "set of counting circles"

    def names(self, board: Board) -> Iterable[str]:
        yield f"the {self.noun}"
        yield f"the {self.noun} with {board.names[self.cells[0]]}"

    def says(self, board: Board) -> str:
        return f"in a {self.noun}, each digit says how many of the circles hold that digit"

    def work(self, board: Board) -> int:
        return _MOST_SETS * board.size

    def check(self, grid: Reading) -> bool:
        return all(digit == times for digit, times in Counter(grid.digits[cell] for cell in self.cells).items())

    def state(self, builder: Builder) -> Iterable[Primitive]:
        """The digits that are used add up to the number of circles. Where they have too many ways, each goes alone."""
        digits = sorted(set(builder.board.digits))
        sets = list(islice(_sets_with_total([digit for digit in digits if digit], len(self.cells)), _MOST_SETS + 1))
        if not sets:
            return [builder.impossible(self.cells)]
        if len(sets) > _MOST_SETS:
            return [self._used_or_not(builder, digit) for digit in digits]
        counts = {digit: self._count(builder, digit, digit) for digit in digits}
        cases = tuple(
            Case("+".join(map(str, used)), self._among(builder.digit_mask(*used)), tuple(counts[d] for d in used))
            for used in sets
        )
        limit = f"add up to {len(self.cells)}, since there are {counted(len(self.cells), 'circle')}"
        at_most = [self._count(builder, digit, 0) for digit in digits if digit < len(self.cells)]
        return [*at_most, Cases(builder.source, self.cells, cases, "the digits in use", "pattern", limit)]

    def _among(self, mask: int) -> tuple[tuple[int, int], ...]:
        return tuple((cell, mask) for cell in self.cells)

    def _count(self, builder: Builder, digit: int, least: int) -> Total:
        return builder.count(self._among(builder.digit_mask(digit)), least, digit, f"circled {digit}s")

    def _used_or_not(self, builder: Builder, digit: int) -> Cases:
        unused = Case("in no circle", self._among(builder.board.full ^ builder.digit_mask(digit)))
        used = Case(f"in {counted(digit, 'circle')}", (), (self._count(builder, digit, digit),))
        return Cases(builder.source, self.cells, (unused, used), f"the {digit}s", "pattern", "count themselves")

    def vet(self, board: Board) -> None:
        super().vet(board)
        if not self.cells:
            raise ValueError('`cells` is missing. List the circles, as in cells = "r1c1 r2c5 r3c9".')
        refuse_repeats(board, self.cells)


def _sets_with_total(digits: list[int], total: int) -> Iterator[tuple[int, ...]]:
    if total == 0:
        yield ()
    for at, digit in enumerate(digits):
        if digit <= total <= sum(digits[at:]):
            yield from ((digit, *rest) for rest in _sets_with_total(digits[at + 1 :], total - digit))


class GlobalEntropy(BaseClue):
    type_name = "global-entropy"
    noun = "global entropy rule"

    def says(self, board: Board) -> str:
        return f"every 2x2 block holds at least {Entropic().one_of_each(board)} {self.unit(board)}"

    def check(self, grid: Reading) -> bool:
        line, board = Entropic(), grid.board
        return all(len({line.group(board, value) for value in grid.on(block)}) == 3 for block in board.windows)

    def state(self, builder: Builder) -> Iterable[Primitive]:
        line, board = Entropic(), builder.board
        masks = [line.group_masks(builder, cell) for cell in board.cells]
        for block in board.windows:
            own = builder.named(f"the entropy of the 2x2 block at {board.names[block[0]]}")
            for group in range(3):
                needs = [(cell, masks[cell].get(group, 0)) for cell in block]
                yield own.count(needs, 1, 2, f"{line.group_word(group)} {builder.unit}")


class AntiDiagonal(BaseClue):
    type_name = noun = "anti-diagonal"

    direction: Word[Literal["down", "up"]]

    def _parts(self, board: Board) -> list[Line]:
        return runs(Diagonal(direction=self.direction).groups(board)[0], board.regions)

    def names(self, board: Board) -> Iterable[str]:
        yield f"the {self.noun} from {board.names[self._parts(board)[0][0]]}"

    def says(self, board: Board) -> str:
        return f"an {self.noun} has only {len(self._parts(board)[0])} different digits, the same in each box"

    def check(self, grid: Reading) -> bool:
        return len({frozenset(grid.digits[cell] for cell in part) for part in self._parts(grid.board)}) == 1

    def state(self, builder: Builder) -> Iterable[Primitive]:
        board, parts = builder.board, self._parts(builder.board)
        cells = tuple(cell for part in parts for cell in part)
        for rank, digit in enumerate(board.digits[: board.size]):
            absent = Case("in none", tuple((cell, board.full ^ builder.digit_mask(digit)) for cell in cells))
            present = Case("in each", (), tuple(Contains(builder.source, part, (rank,)) for part in parts))
            limit = "are on it in each of its boxes, or in none"
            yield Cases(builder.source, cells, (absent, present), f"the {digit}s", "pattern", limit)

    def vet(self, board: Board) -> None:
        parts = self._parts(board)
        if len({len(part) for part in parts}) > 1 or any(board.regions[part[0]] == NO_REGION for part in parts):
            raise ValueError("The boxes must cut the diagonal into parts of equal length.")
