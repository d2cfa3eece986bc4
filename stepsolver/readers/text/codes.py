"""Classic grids that are written on one line."""

import re

from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.readers.limits import SIZES
from stepsolver.readers.text import lines
from stepsolver.readers.text.piece import Words

WIKI_LINK = re.compile(r"[?&]bd=([0-9A-Za-z.]*)")
_DIGITS = "123456789"
_SQUARES = {size * size for size in SIZES}


def grids(code: str) -> tuple[Words, ...]:
    """The clues, and then the player's position where the format has one."""
    if link := WIKI_LINK.search(code):
        code = link[1]
    if lines.is_rounded(code):
        raise PuzzleError(f"a spreadsheet has rounded the grid to {code}. Format its column as text, and fill it anew.")
    if lines.WIKI.fullmatch(code):
        return _wiki(code[3:])
    if found := lines.LIBRARY.match(code):
        return _library(found[1], found[2])
    if found := lines.PLACED.fullmatch(code):
        return _library(found[1], found[2] or "")
    if lines.has_other_code(code):
        raise UnsupportedError(
            "it has fields that may hold cages or regions, in a code that stepsolver does not read, such as a game id "
            "from Solo. Give the grid alone if that is the whole puzzle, or else write a puzzle file."
        )
    if len(code) == 729 and not code.strip(_DIGITS + ".0"):
        return (tuple(_candidates(code, cell) for cell in range(81)),)
    if len(code) in _SQUARES and not re.search(r"[\s,;|/]", code):
        return (tuple(code),)
    ways = lines.readings(code)
    if fitting := _SQUARES.intersection(ways):
        return (ways[81 if 81 in fitting else min(fitting)],)
    lost = " A spreadsheet may have dropped its leading zeros." if code.isdigit() and 60 < len(code) < 81 else ""
    raise PuzzleError(f"it has {len(code)} characters, but a grid on one line has 81 (or 16, 36, 256 or 729).{lost}")


def replayed(clues: Words, moves: tuple[str, ...]) -> Words:
    """A Simple Sudoku game after its moves: `I` with a cell and a digit, `E` with a cell, a counter and digits."""
    words = _fixed(clues)
    for move in moves:
        if (cell := int(move[1:3])) >= len(words):
            raise PuzzleError(f"the move {move} names a cell that is not on the grid")
        if move[0] == "I":
            words[cell] = "." if move[3] == "0" else f"u{move[3]}"
        else:
            words[cell] = _without(words[cell], move[5:])
    return tuple(words)


def _candidates(code: str, cell: int) -> str:
    digits = "".join(char for char in code[9 * cell : 9 * cell + 9] if char in _DIGITS)
    if not digits:
        raise PuzzleError(f"r{cell // 9 + 1}c{cell % 9 + 1} has no candidate")
    return digits


def _library(grid: str, deleted: str) -> tuple[Words, Words]:
    """As in HoDoKu's library: `+` marks a placed digit, and a deleted candidate is its digit, row and column."""
    cells = re.findall(r"\+?[0-9.]", grid)
    if len(cells) != 81:
        raise PuzzleError(f"its grid has {len(cells)} cells, but should have 81")
    words = _fixed(tuple(cell[-1] for cell in cells))
    for digit, row, column in re.findall(r"([1-9])([1-9])([1-9])", deleted):
        cell = 9 * int(row) + int(column) - 10
        words[cell] = _without(words[cell], digit)
    return tuple("." if len(cell) > 1 else cell for cell in cells), tuple(words)


def _wiki(code: str) -> tuple[Words, Words]:
    """SudokuWiki's two base-36 characters a cell: a clue, 9 plus a placed digit, or 18 plus a set of candidates."""
    if len(code) != 162:
        raise PuzzleError(f"it has {len(code)} characters after S9B, but should have 162")
    numbers = [int(code[at : at + 2], 36) for at in range(0, 162, 2)]
    position = (
        f"u{(number - 1) % 9 + 1}"
        if 0 < number <= 18
        else "".join(digit for bit, digit in enumerate(_DIGITS) if max(number - 18, 0) >> bit & 1) or "."
        for number in numbers
    )
    return tuple(str(number) if number <= 9 else "." for number in numbers), tuple(position)


def _fixed(clues: Words) -> list[str]:
    return ["." if word in lines.BLANKS else f"u{word}" if len(word) == 1 else word for word in clues]


def _without(word: str, digits: str) -> str:
    if word.startswith("u"):
        return word
    return "".join(digit for digit in (_DIGITS if word == "." else word) if digit not in digits) or "."
