"""A puzzle file that is edited in place, so that its comments and layout stay."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.notation import read_cells
from stepsolver.model.board import Board
from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers import puzzle_file
from stepsolver.readers.convert import write, written_value
from stepsolver.readers.draft import Draft

WHERE = "the puzzle file"


def file_of(puzzle: Puzzle) -> str:
    """The puzzle file that builds this puzzle."""
    if puzzle.file is not None:
        return write(dict(puzzle.file))
    plain = Draft(puzzle.board.size, low=puzzle.board.low, givens=dict(puzzle.givens), solution=puzzle.stored_digits)
    plain.title, plain.author, plain.source, plain.rules = puzzle.title, puzzle.author, puzzle.source, puzzle.rules_text
    return write(plain.data())


def read(text: str) -> Puzzle:
    return build_puzzle(puzzle_file.parse(text), WHERE)


class Document:
    """`text` must be a sound puzzle file. An edit may spoil it, which shows when it is next read."""

    def __init__(self, text: str) -> None:
        self._toml = tomlkit.parse(text.replace("\u00a0", " ").replace("\u202f", " "))

    @property
    def text(self) -> str:
        return tomlkit.dumps(self._toml)

    def add_clue(self, fields: Mapping[str, object]) -> None:
        clues = self._toml.setdefault(_key(self._toml, "clues"), tomlkit.array())
        if not isinstance(clues, Array):
            clues.append(dict(fields))
        elif "\n" in clues.as_string() or not clues:
            # Written as text, since tomlkit would put the entry on the line of a closing comment.
            body = clues.as_string().removesuffix("]").rstrip()
            try:
                longer = tomlkit.array(f"{body}\n  {_inline(fields).as_string()},\n]")
            except ValueError:
                longer = tomlkit.array(f"{body}\n  , {_inline(fields).as_string()},\n]")
            self._toml[_key(self._toml, "clues")] = longer
        else:
            clues.append(_inline(fields))
            clues.multiline(True)

    def replace_clue(self, position: int, fields: Mapping[str, object]) -> None:
        clues = self._clues(position)
        clues[position] = _inline(fields) if isinstance(clues, Array) else dict(fields)

    def remove_clue(self, position: int) -> None:
        del self._clues(position)[position]

    def set_givens(self, board: Board, givens: Mapping[int, int]) -> None:
        rows = Draft(board.size, low=board.low, givens=dict(givens)).data().get("givens")
        _put(self._toml, "givens", rows and tomlkit.value(f'"""\n{rows}"""'))

    def set_shade(self, board: Board, cells: Iterable[int], shaded: bool | None) -> None:
        """State the shade of some cells under [shading], or with None unstate it."""
        if not board.shading:
            raise PuzzleError("The puzzle has no shading. Add a [shading] table to its file.")
        changed, stated = set(cells), self.shades(board)
        table = self._toml[_key(self._toml, "shading")]
        for field, shade in (("shaded", True), ("unshaded", False)):
            own = {cell for cell in stated if stated[cell] == shade} - changed | (changed if shade == shaded else set())
            _put(table, field, " ".join(board.names[cell] for cell in sorted(own)))

    def shades(self, board: Board) -> dict[int, bool]:
        """Those stated under [shading], and not by clues."""
        table = self._toml.unwrap().get(_key(self._toml, "shading"), {})
        fields = (("shaded", True), ("unshaded", False))
        return {cell: shade for field, shade in fields for cell in read_cells(table.get(_key(table, field), ""), board)}

    def drop_solution(self) -> None:
        _put(self._toml, "solution", None)

    def _clues(self, position: int) -> Any:
        clues = self._toml.get(_key(self._toml, "clues"), ())
        if not 0 <= position < len(clues):
            raise PuzzleError(f"There is no clue {position + 1}.")
        return clues


def _key(table: Any, name: str) -> str:
    """A field as the file spells it, which may be in capitals."""
    return next((str(key) for key in table if key.lower() == name), name)


def _put(table: Any, name: str, value: object) -> None:
    if value:
        table[_key(table, name)] = value
    else:
        table.pop(_key(table, name), None)


def _inline(fields: Mapping[str, object]) -> InlineTable:
    table = tomlkit.value(written_value(dict(fields)))
    assert isinstance(table, InlineTable)
    return table
