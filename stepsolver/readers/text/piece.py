"""One puzzle's share of a text, cut out but not yet read."""

from typing import NamedTuple

Words = tuple[str, ...]
"""A grid as one word a cell: a blank, a digit, pencil marks, or a digit after `u` that a player has placed."""


class Piece(NamedTuple):
    """A puzzle is a one-line `code` or a stack of `grids`: its clues first, and a player's position last.

    `problem` says why the piece is no puzzle. `prose` marks a line that does not even resemble one.
    """

    line: int
    code: str = ""
    grids: tuple[Words, ...] = ()
    history: tuple[str, ...] = ()
    title: str = ""
    author: str = ""
    source: str = ""
    problem: str = ""
    prose: bool = False
