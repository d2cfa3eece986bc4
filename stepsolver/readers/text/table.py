"""Puzzles in a column of a CSV file."""

import csv
import re
from collections import deque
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
_MOST_LINES_IN_A_ROW = 200
_PAST_THE_END = "\x04"


class Header(NamedTuple):
    """`puzzles` are the columns that may hold the puzzle, likeliest first."""

    delimiter: str
    puzzles: tuple[int, ...]
    title: int | None
    names: tuple[str, ...]

    def fits(self, line: str) -> bool:
        """Whether the next line is a row of the table, and not the start of a grid under a title with a comma."""
        if _opens_quote(line):
            return True
        if self.delimiter not in line or not line.strip(' \t,;|"-:') or _is_comment(line):
            return False
        return header(line) is None and (line.count(self.delimiter) < 3 or not _is_grid_row(line))


def _opens_quote(line: str) -> bool:
    """Whether a field runs on into the next line."""
    return line.count('"') % 2 == 1 and bool(re.search(r'(?:^|[,;\t|])\s*"', line))


def _is_comment(line: str) -> bool:
    """A title may start with # too, so a row with a puzzle in it is no comment."""
    return line.startswith(("#", "```")) and not lines.find_code(line)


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
    column = None
    for number, row in _records(enumerate(map(lines.tidy, chain([line], rest)), first), head.delimiter):
        if isinstance(row, str):
            yield Piece(number, problem=row)
            continue
        is_comment = row and row[0].startswith(("# ", "```")) and not any(map(_code, row))
        if not any(row) or is_comment or _names(row) == head.names:
            continue
        if column is None:
            column = next((i for i in head.puzzles if i < len(row) and _code(row[i])), None)
        yield _piece(head, number, row, head.puzzles[0] if column is None else column)


def _records(text: Iterator[tuple[int, str]], delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's line number, and its fields or what is wrong with it. A quote left open costs only its own line."""
    waiting: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while len(taken) < _MOST_LINES_IN_A_ROW and (entry := waiting.popleft() if waiting else next(text, None)):
            taken.append(entry)
            yield f"{entry[1]}\n"
        yield _PAST_THE_END

    while True:
        taken.clear()
        try:
            row = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            yield taken[0][0], f"this row of the table cannot be read: {error}"
            continue
        if not taken:
            return
        if any(field.endswith(_PAST_THE_END) for field in row[-1:]) or (
            len(taken) > 1 and _is_misquoted(taken, delimiter)
        ):
            waiting.extendleft(reversed(taken[1:]))
            yield taken[0][0], f'a field opens with a quotation mark (") on line {taken[0][0]}, which is never closed'
        else:
            yield taken[0][0], [field.strip() for field in row]


def _is_misquoted(taken: list[tuple[int, str]], delimiter: str) -> bool:
    """Whether the quote that ended a field was really the start of a later one."""
    try:
        list(csv.reader((f"{line}\n" for _, line in taken), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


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
