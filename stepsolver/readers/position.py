"""Read where a player stands: a text grid, TOML with `digits` and `shading`, a link, or a SudokuPad replay."""

from dataclasses import replace
from pathlib import Path

from stepsolver.model.board import Board
from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Position
from stepsolver.readers import puzzle_file, sources
from stepsolver.readers.draft import Draft, Fields
from stepsolver.readers.messages import excerpt, located
from stepsolver.readers.text import cells, codes, lines

_SHADES = {"#": True, ".": False, "?": None}


def load_position(source: str | Path, puzzle: Puzzle, shaded: str = "", unshaded: str = "") -> Position:
    """The entries as they stand, right or wrong. `source` is a file, a grid string, a link or `-`.

    `shaded` and `unshaded` are the colours that the player of a link or a replay uses for them.
    """
    found = sources.resolve(source)
    text = found.text()
    with located(found.where):
        text = sources.cleaned(text)
        is_toml = puzzle_file.is_toml(text) or found.where.lower().endswith(".toml")
        if not is_toml and (played := _played(text)):
            from stepsolver.readers.progress import position_of

            return position_of(played, puzzle.board, shaded, unshaded)
        if shaded or unshaded:
            raise PuzzleError("--shaded and --unshaded name the colours of a link or a replay, and this is neither")
        return _from_toml(puzzle_file.parse(text), puzzle.board) if is_toml else _from_grid(text, puzzle.board)


def _played(text: str) -> Draft | None:
    """The puzzle and its player's entries, if this is from an editor."""
    if sources.is_json(text):
        from stepsolver.readers import editors, links
        from stepsolver.readers.editors import replay

        document = editors.parse(text)
        if not document["replay"]:
            return editors.read(document)
        draft = links.read(document["puzzle"].text())
        return replace(draft, progress=replay.progress_of(document["replay"], draft))
    code = sources.only_piece(text).code
    if lines.LINK.search(code) and not codes.WIKI_LINK.search(code):
        from stepsolver.readers import links

        return links.read(code)
    return None


def _from_grid(text: str, board: Board) -> Position:
    piece = sources.only_piece(text)
    if piece.problem:
        raise PuzzleError(f"line {piece.line}: {piece.problem}")
    return cells.position_of(sources.grids_of(piece)[-1], board)


def _from_toml(document: Fields, board: Board) -> Position:
    if len(document) == 1 and isinstance(inner := document.get("position", document.get("solution")), dict):
        document = inner
    texts = {}
    for key, value in document.items():
        if key.lower() not in ("digits", "shading"):
            raise PuzzleError(f"a position has the keys digits and shading, but this one has {excerpt(key)!r}")
        if not isinstance(value, str):
            raise PuzzleError(f'{key} should be rows of text between """ and """')
        texts[key.lower()] = value
    position = Position()
    if texts.get("digits", "").strip():
        with located("digits"):
            position = _from_grid(texts["digits"], board)
    with located("shading"):
        return position._replace(shades=_shades(texts.get("shading", ""), board))


def _shades(text: str, board: Board) -> tuple[tuple[int, bool], ...]:
    rows = ["".join(row.replace("|", "").split()) for row in lines.tidy(text).split("\n") if not lines.is_border(row)]
    marks = "".join(rows)
    if stray := next((mark for mark in marks if mark not in _SHADES), None):
        raise PuzzleError(f"{stray!r} is none of # (shaded), . (unshaded) and ? (undecided)")
    if not marks.strip("?"):
        return ()
    if not board.shading:
        raise PuzzleError("the puzzle has no shading")
    for number, row in enumerate(rows, 1):
        if len(rows) > 1 and len(row) != board.size:
            raise PuzzleError(f"row {number} has {len(row)} cells, but should have {board.size}")
    if len(marks) != len(board.cells):
        raise PuzzleError(f"it has {len(marks)} cells, but should have {board.size} rows of {board.size}")
    return tuple((cell, shade) for cell, mark in enumerate(marks) if (shade := _SHADES[mark]) is not None)
