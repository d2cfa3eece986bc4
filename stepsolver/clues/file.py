"""The models of a puzzle file's top level and its tables."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, PlainValidator

from stepsolver.clues.base import Model
from stepsolver.clues.notation import Number, Range, quoted

SIZES = range(4, 17)
MOST_CLUES = 2000
MOST_WORK = 100_000
LARGEST_DIGIT = 99
LONGEST_TEXT = 100_000


def _size(size: int) -> int:
    if size not in SIZES:
        raise ValueError(f"must be from {SIZES[0]} to {SIZES[-1]}, not {size}.")
    return size


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be text in quotes, not {quoted(value)}.")
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"has {len(value):,} characters, and the limit is {LONGEST_TEXT:,}.")
    return value


def _grid_text(value: object) -> str:
    rows = isinstance(value, list) and all(isinstance(row, str) for row in value)
    return _text("\n".join(value) if isinstance(value, list) and rows else value)


def _clues(value: object) -> tuple[object, ...]:
    if not isinstance(value, list):
        raise ValueError('must be a list, as in clues = [{ type = "renban", cells = "r1c1 r1c2" }].')
    if len(value) > MOST_CLUES:
        raise ValueError(f"has {len(value):,} entries, and the limit is {MOST_CLUES:,}.")
    return tuple(value)


Text = Annotated[str, PlainValidator(_text)]
GridText = Annotated[str, PlainValidator(_grid_text)]


class SolutionTable(Model):
    digits: GridText | None = None
    shading: GridText | None = None


class PuzzleFile(Model):
    """The tables and the clues are read one by one, so that a fault is told in its own terms."""

    format: Literal[1] = 1
    title: Text = ""
    author: Text = ""
    source: Text = ""
    rules: Text = ""
    size: Annotated[Number, AfterValidator(_size)] = 9
    digits: Range | None = None
    givens: GridText = ""
    regions: GridText | None = None
    clues: Annotated[tuple[object, ...], PlainValidator(_clues)] = ()
    shading: Any = None
    unknowns: Any = None
    solution: Any = None
