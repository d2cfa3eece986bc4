"""Turn files, links and text into puzzles."""

import sys
import tomllib
from functools import cache
from pathlib import Path

from stepsolver.core.board import Board, box_regions
from stepsolver.core.errors import PuzzleError
from stepsolver.core.puzzle import Puzzle
from stepsolver.readers import samples

__all__ = ["load", "read_text"]


def load(source: str | Path) -> Puzzle:
    """Read one puzzle from a file, a link, a grid string, `-` for standard input, or `sample:NAME`."""
    name = str(source)
    if name == "-":
        return read_text(sys.stdin.read(), "standard input")
    if len(name) == 81 and not name.strip(".0123456789"):
        return read_text(name, "the grid")
    path = samples.path_of(name.removeprefix(samples.PREFIX)) if name.startswith(samples.PREFIX) else Path(name)
    try:
        return read_text(path.read_text("utf-8-sig"), name)
    except OSError as error:
        raise PuzzleError(f"{name}: {error.strerror}") from None


def read_text(text: str, where: str) -> Puzzle:
    """Read one puzzle from text. `where` names it in errors."""
    line = text.strip()
    if len(line) == 81 and not line.strip(".0123456789"):
        givens = tuple((cell, int(char)) for cell, char in enumerate(line) if char not in ".0")
        return Puzzle(_board(9), givens, origin="text")
    from stepsolver.clues.build import build_puzzle

    try:
        return build_puzzle(tomllib.loads(text), where)
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(f"{where}: {error}") from None


@cache
def _board(size: int) -> Board:
    return Board(size, box_regions(size))
