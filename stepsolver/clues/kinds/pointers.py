"""Clues in which a digit gives the place of another: numbered rooms and index lines."""

from collections.abc import Iterable
from itertools import combinations

from stepsolver.clues.base import Reading
from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.kinds.outside import Outside
from stepsolver.clues.selecting import Selecting
from stepsolver.model.board import Board
from stepsolver.model.primitives import Primitive


class NumberedRoom(Outside):
    type_name = "numbered-room"
    noun = "numbered room"

    def label(self) -> str:
        return f"room {self.value.written()}"

    def clause(self, board: Board) -> str:
        return f"the Nth {self.unit(board)} is the number outside the grid, where N is the first digit"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        place = grid.digits[cells[0]]
        return 1 <= place <= len(cells) and self.value.has(grid.values[cells[place - 1]])

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        """A digit is in its house once, so a cell that is not pointed at does not hold it."""
        board, first = builder.board, cells[0]
        only_one = builder.unit == "digits" and self.value.low == self.value.high
        places = range(max(2, board.low), min(max(board.digits), len(cells)) + 1)
        itself = builder.digit_mask(1) & builder.mask(first, self.value.has) if board.low <= 1 else 0
        number, when = self.value.written(), "exactly when" if only_one else "if"
        says = f"a place, counted from that side, where the {number} can be"
        if (allowed := itself | builder.digit_mask(*places)) != board.full:
            yield builder.allow((first,), allowed, says)
        for place in places:
            mask = builder.mask(other := cells[place - 1], self.value.has)
            otherwise = board.full ^ mask if only_one else board.full
            follows = tuple(mask if digit == place else otherwise for digit in board.digits)
            says = f"{board.names[other]} is {number} {when} {board.names[first]} is {place}"
            yield from builder.linked((first, other), follows, "other", says)


class IndexLine(Selecting):
    """Places count from the smallest digit, as for an indexer."""

    type_name = "index-line"
    noun = "index line"

    def clause(self, board: Board) -> str:
        return "a digit X at place P along the line puts the digit P at place X"

    def longest(self, board: Board) -> int:
        return board.size

    def piece_work(self, board: Board) -> int:
        return board.size**2

    def accepts(self, grid: Reading, cells: Line) -> bool:
        places = [grid.digits[cell] - grid.board.low for cell in cells]
        return all(other < len(cells) and places[other] == place for place, other in enumerate(places))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        board = builder.board
        places = range(board.low, board.low + len(cells))
        yield builder.allow(cells, builder.digit_mask(*places), f"a place on the line, so at most {places[-1]}")
        for (own, cell), (pointer, other) in combinations(zip(places, cells, strict=True), 2):
            mask = builder.digit_mask(own)
            follows = tuple(mask if digit == pointer else board.full ^ mask for digit in board.digits)
            says = f"{board.names[cell]} is {pointer} exactly when {board.names[other]} is {own}"
            yield from builder.linked((cell, other), follows, "other", says)
