"""Words for digits and cell sets."""

from stepsolver.model.bitset import members
from stepsolver.model.board import Board
from stepsolver.words.phrases import a_number, listed, named


def a_digit(board: Board, rank: int) -> str:
    return a_number(rank + board.low)


def digits(board: Board, ranks: int, last: str = "and") -> str:
    return listed(board.digits_in(ranks), last)


def spots(board: Board, cells: int, last: str = "and") -> str:
    return named(board, members(cells), last)


def place(board: Board, cells: int) -> str:
    """A group of cells that counts as one place, as in "r1c1/r1c2"."""
    return "/".join(board.names[cell] for cell in members(cells))
