"""A player's entries in an editor, as a position."""

from collections.abc import Iterable

from stepsolver.model.board import Board
from stepsolver.model.errors import PuzzleError
from stepsolver.path import Position
from stepsolver.readers.draft import Draft
from stepsolver.readers.messages import excerpt
from stepsolver.readers.published import colours
from stepsolver.readers.sources import plain_look
from stepsolver.words.phrases import listed

_NO_COLOUR = "none"
_MOST_NAMED = 12


def position_of(draft: Draft, board: Board, shaded: str, unshaded: str) -> Position:
    if draft.size != board.size:
        raise PuzzleError(f"its grid is {draft.size}x{draft.size}, but the puzzle is {board.size}x{board.size}")
    digits, allowed = draft.progress.digits | draft.givens, board.digits[: board.size]
    for cell, digit in digits.items():
        if digit not in allowed:
            raise PuzzleError(f"{board.names[cell]} holds {digit}, but the digits are {allowed[0]} to {allowed[-1]}")
    pencilled = ((cell, own) for cell, own in draft.progress.marks.items() if cell not in digits)
    marks = [(cell, kept) for cell, own in pencilled if (kept := tuple(digit for digit in own if digit in allowed))]
    shades = _shades(draft, board, plain_look(shaded), plain_look(unshaded))
    return Position(tuple(sorted(digits.items())), shades, tuple(sorted(marks)))


def _shades(draft: Draft, board: Board, shaded: str, unshaded: str) -> tuple[tuple[int, bool], ...]:
    """A cell that has both colours is undecided."""
    names = {cell: _names(own) for cell, own in draft.progress.colours.items()}
    used = sorted({excerpt(_name(colour)) for own in draft.progress.colours.values() for colour in own})
    has = f"It has the colours {listed(used[:_MOST_NAMED])}" if used else "It has no colours"
    asked = [colour for colour in (shaded, unshaded) if colour and colour != _NO_COLOUR]
    if asked and not board.shading:
        raise PuzzleError("the puzzle has no shading")
    if board.shading and used and not (shaded or unshaded):
        raise PuzzleError(f"say which colour is which, with --shaded and --unshaded, or pass --shaded none. {has}.")
    if asked[1:] == asked[:1] != []:
        raise PuzzleError("--shaded and --unshaded name the same colour")
    for colour in asked:
        if not any(colour in own for own in names.values()):
            raise PuzzleError(f'no cell has the colour "{excerpt(colour)}". {has}.')
    return tuple((cell, shaded in own) for cell, own in sorted(names.items()) if (shaded in own) != (unshaded in own))


def _name(colour: str) -> str:
    parsed = colours.parse(colour)
    return f"{parsed.name} {parsed.code}" if parsed else colour


def _names(own: Iterable[str]) -> set[str]:
    """A colour answers to its name, its code or both."""
    return {word for colour in own for word in (_name(colour), *_name(colour).split())}
