"""Puzzles in a column of a CSV file."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from stepsolver.readers.messages import excerpt
from stepsolver.readers.text import lines
from stepsolver.readers.text.piece import Piece

_PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "grid", "givens", "sudoku", "board"),
    *("link", "url", "clues"),
)
_TITLE_NAMES = ("title", "name")


class Header(NamedTuple):
    """`puzzles` are the columns that may hold the puzzle, likeliest first."""

    delimiter: str
    puzzles: tuple[int, ...]
    title: int | None
    names: tuple[str, ...]

    def fits(self, line: str) -> bool:
        """Whether the next line is a row of the table, and not the start of a grid under a title with a comma."""
        if self.delimiter not in line or not line.strip(' \t,;|"-:') or line.startswith("#"):
            return False
        return header(line) is None and (line.count(self.delimiter) < 3 or not _is_grid_row(line))


def header(line: str) -> Header | None:
    if len(line) > 10_000 or "\0" in line:
        return None
    for delimiter in ",;\t|":
        names = _names(next(csv.reader([line.lstrip("# ")], delimiter=delimiter, skipinitialspace=True), []))
        columns = [names.index(name) for name in _PUZZLE_NAMES if name in names]
        columns += [i for i, name in enumerate(names) if re.match(r"(puzzle|grid)[ _](string|text|code|link)", name)]
        if columns and len(names) > 1:
            title = next((names.index(name) for name in _TITLE_NAMES if name in names), None)
            return Header(delimiter, tuple(columns), title, names)
    return None


def rows(head: Header, first: int, line: str, rest: Iterator[str]) -> Iterator[Piece]:
    """One piece for each row from line number `first` on. The first row settles which column is meant."""
    text = (f"{lines.tidy(row)}\n" for row in chain([line], rest))
    reader = csv.reader(text, delimiter=head.delimiter, skipinitialspace=True)
    column = None
    while True:
        number = first + reader.line_num
        try:
            row = [field.strip() for field in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            yield Piece(number, problem=f"this row of the table cannot be read: {error}")
            continue
        if not any(row) or row[0].startswith(("# ", "```")) or _names(row) == head.names:
            continue
        if column is None:
            column = next((i for i in head.puzzles if i < len(row) and _code(row[i])), None)
        yield _piece(head, number, row, head.puzzles[0] if column is None else column)


def _piece(head: Header, number: int, row: list[str], column: int) -> Piece:
    title = excerpt(row[head.title], 200) if head.title is not None and head.title < len(row) else ""
    field = row[column] if column < len(row) else ""
    if code := _code(field):
        return Piece(number, code, title=title)
    found = f"holds {excerpt(field)!r}, which is not a grid or a link" if field else "is empty"
    return Piece(number, title=title, problem=f"the column {excerpt(head.names[column])!r} {found}")


def _code(field: str) -> str:
    bare = " ".join(field.split()).strip("='\"")
    return lines.find_code(bare) or (bare if 16 in lines.readings(bare) else "")


def _names(row: list[str]) -> tuple[str, ...]:
    return tuple(name.strip().lower() for name in row)


def _is_grid_row(line: str) -> bool:
    return not lines.find_code(line) and bool(lines.readings(line))
