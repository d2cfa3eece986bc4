"""Read a grid's words as digits and pencil marks."""

from collections.abc import Callable
from math import isqrt

from stepsolver.model.board import Board
from stepsolver.model.errors import PuzzleError
from stepsolver.path import Position
from stepsolver.readers.draft import Draft, plain_board
from stepsolver.readers.messages import excerpt
from stepsolver.readers.text.lines import BLANKS
from stepsolver.readers.text.piece import Words

_EMPTY = frozenset(BLANKS) - {"0"}


def draft_of(words: Words) -> Draft:
    """A grid as a puzzle. Pencil marks become clues where they say more than the givens do."""
    size = isqrt(len(words))
    board = plain_board(size, _lowest_digit(words, size))
    position = position_of(words, board)
    if any(word.startswith("u") for word in words):
        # A saved game: its placed digits and pencil marks are the player's, and may be wrong.
        position = Position(tuple((cell, digit) for cell, digit in position.digits if not words[cell].startswith("u")))
    draft = Draft(size, "text", board.low, givens=dict(position.digits))
    draft.restrict(
        (cell, marks)
        for cell, marks in position.marks
        if set(draft.digits).difference(marks, (draft.givens.get(peer) for peer in _peers(board, cell)))
    )
    return draft


def position_of(words: Words, board: Board) -> Position:
    """A lone digit among pencil marks counts as placed, unless a cell that it sees still lists it."""
    if len(words) != len(board.cells):
        size = isqrt(len(words))
        raise PuzzleError(f"its grid is {size}x{size}, but the puzzle is {board.size}x{board.size}")
    read, allowed = _reader(words, board), board.digits[: board.size]
    entries: dict[int, tuple[int, ...]] = {}
    for cell, word in enumerate(words):
        if word in _EMPTY or (board.low > 0 and word in ("0", "00")):
            continue
        entries[cell] = digits = read(word.removeprefix("u"))
        if not digits or not all(digit in allowed for digit in digits):
            raise PuzzleError(
                f"{board.names[cell]} holds {excerpt(word)!r}, but a {board.size}x{board.size} grid has the digits "
                f"{allowed[0]} to {allowed[-1]}, and . for a blank"
            )
    marks = {cell: digits for cell, digits in entries.items() if len(digits) > 1}
    if marks:
        lone = (cell for cell in entries if cell not in marks and not words[cell].startswith("u"))
        marks |= {c: entries[c] for c in lone if any(entries[c][0] in marks.get(p, ()) for p in _peers(board, c))}
    placed = tuple((cell, digits[0]) for cell, digits in entries.items() if cell not in marks)
    return Position(placed, marks=tuple(sorted(marks.items())))


def _reader(words: Words, board: Board) -> Callable[[str], tuple[int, ...]]:
    """Up to 9 each character is a digit. Beyond, a word is one number, or a letter: A is 10, or 1 if no digit is."""
    if board.low + board.size <= 10:
        return lambda word: tuple(sorted(set(map(int, word)))) if word.isascii() and word.isdigit() else ()
    shift = 0 if any(word.isdigit() and word.strip("0") for word in words) else 10 - board.low

    def read(word: str) -> tuple[int, ...]:
        if word.isascii() and word.isdigit():
            return (int(word[:9]),)
        return (int(word, 36) - shift,) if len(word) == 1 and word.isascii() and word.isalpha() else ()

    return read


def _lowest_digit(words: Words, size: int) -> int:
    """A 0 is a blank. Beside another kind of blank, it is a digit in hexadecimal grids and a doubt in others."""
    used = {word.upper() for word in words}
    top = {str(size), chr(ord("A") + size - 10)} if size > 9 else {str(size)}
    if "0" not in used or not used & _EMPTY or used & top or used <= set(BLANKS):
        return 1
    if size == 16:
        return 0
    raise PuzzleError(
        f"it has both 0 and another blank, and no {size}. Use one kind of blank; or, if 0 is a digit, "
        f'write a puzzle file with digits = "0-{size - 1}"'
    )


def _peers(board: Board, cell: int) -> set[int]:
    return {peer for house in board.houses if house.bits >> cell & 1 for peer in house.cells} - {cell}
