"""Many puzzles, one after another, from folders, files and standard input."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers import files, puzzle_file, sources
from stepsolver.readers.limits import MOST_BYTES
from stepsolver.readers.messages import excerpt, located
from stepsolver.readers.text import lines, split
from stepsolver.readers.text.piece import Piece

SUFFIXES = (".toml", ".txt", ".csv", ".tsv", ".json", ".jsonl", ".sdk", ".sdm", ".sdx", ".ss")
"""The files of a folder that are read."""

_HEAD_LINES = 200


class Entry(NamedTuple):
    """One puzzle, not yet read. It carries its own text, so that it can be loaded on another machine.

    `content` is a piece of a collection, the whole text of a file, or the error that was met in its place.
    """

    where: str
    content: Piece | str | PuzzleError

    def load(self, looks: sources.Looks | None = None) -> Puzzle:
        """A look that this puzzle does not have is passed over: it may be meant for another."""
        if isinstance(self.content, PuzzleError):
            raise self.content
        if isinstance(self.content, str):
            contents = sources.read(self.content, self.where)
        else:
            contents = sources.read_piece(self.content, self.where)
        return sources.build(sources.interpreted(contents, self.where, looks or {}), self.where)


def entries(inputs: Iterable[str | Path]) -> Iterator[Entry]:
    """Every puzzle in order, in constant memory. What cannot be read becomes an entry whose `load` raises."""
    for given in inputs:
        try:
            source = sources.resolve(given)
        except PuzzleError as error:
            yield Entry(excerpt(str(given)), error)
            continue
        if isinstance(source.content, Path) and os.path.isdir(source.content):
            yield from _folder(source.content, source.where)
        else:
            yield from _source(source)


def _folder(folder: Path, where: str) -> Iterator[Entry]:
    found = False
    for path in _walk(folder):
        found = True
        yield from _source(sources.Source(excerpt(str(path), 300), path))
    if not found:
        yield Entry(where, PuzzleError(f"{where}: the folder has no file ending in {', '.join(SUFFIXES)}"))


def _walk(folder: Path) -> Iterator[Path]:
    """Puzzle files by name, without hidden ones. A folder that cannot be listed is given too, to be reported."""
    try:
        children = sorted(folder.iterdir())
    except OSError:
        yield folder
        return
    for child in children:
        if child.name.startswith((".", "~$")):
            continue
        if os.path.isdir(child):
            yield from () if child.is_symlink() else _walk(child)
        elif child.suffix.lower() in SUFFIXES and (os.path.isfile(child) or not os.path.exists(child)):
            yield child


def _source(source: sources.Source) -> Iterator[Entry]:
    try:
        with located(source.where):
            if isinstance(source.content, str):
                yield from _stream(io.StringIO(source.content, newline=None), source.where, numbered=False)
            else:
                with files.opened(source.content) as stream:
                    yield from _stream(stream, source.where, numbered=True)
    except PuzzleError as error:
        yield Entry(source.where, error)


def _stream(stream: TextIO, where: str, numbered: bool) -> Iterator[Entry]:
    text = files.lines(stream)
    head = _head(text)
    start = sources.cleaned(lines.tidy("\n".join(head))[:MOST_BYTES])
    document = sources.is_json(start) and not sources.is_json_lines(start)
    if document or where.lower().endswith(".toml") or puzzle_file.is_toml(start):
        yield Entry(where, sources.cleaned("\n".join([*head, stream.read(MOST_BYTES + 1)])))
        return
    found = False
    for piece in split.pieces(chain(head, text)):
        found = True
        yield Entry(sources.place(where, piece) if numbered or piece.line > 1 else where, piece)
    if not found:
        raise sources.no_puzzle(start)


def _head(text: Iterator[str]) -> list[str]:
    """Enough lines to tell a document from a list. A list on a pipe is not kept waiting past its first puzzle."""
    head: list[str] = []
    size = 0
    for line in text:
        head.append(line)
        size += len(line)
        listed = lines.find_code(line) and not line.lstrip().startswith(("{", "#"))
        if listed or len(head) >= _HEAD_LINES or size > MOST_BYTES:
            break
    return head
