"""Join the parts of a saved game: its clues, perhaps its digits so far, and its pencil marks or its moves."""

from collections.abc import Iterable, Iterator

from stepsolver.readers.limits import MOST_LINES
from stepsolver.readers.text.lines import BLANKS
from stepsolver.readers.text.piece import Piece


def joined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """A 9x9 grid is held back until it is plain that no later piece belongs to it."""
    held: list[Piece] = []
    moves: list[str] = []
    for piece in pieces:
        if piece.history:
            moves += piece.history if held and len(moves) < MOST_LINES else ()
            continue
        if held and (moves or not _continues(held[-1], piece)):
            yield from _released(held, moves)
            held, moves = [], []
        if held and _has_marks(piece):
            yield held[0]._replace(grids=(held[0].grids[0], piece.grids[0]))
            held = []
        elif _is_classic(piece) and not _has_marks(piece):
            yield from held[:-1]
            held = [*held[-1:], piece]
        else:
            yield piece
    yield from _released(held, moves)


def _released(held: list[Piece], moves: list[str]) -> list[Piece]:
    return [*held[:-1], *(piece._replace(history=tuple(moves)) for piece in held[-1:])]


def _is_classic(piece: Piece) -> bool:
    return bool(piece.grids) and len(piece.grids[0]) == 81


def _has_marks(piece: Piece) -> bool:
    return any(len(word) > 1 for word in piece.grids[0])


def _continues(earlier: Piece, later: Piece) -> bool:
    if later.title or not _is_classic(later):
        return False
    kept = [old == new for old, new in zip(earlier.grids[0], later.grids[0], strict=True) if old not in BLANKS]
    return bool(kept) and all(kept)
