"""The `[shading]` table: a kind, the properties of each shade, their names and their values."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any

from pydantic import PlainValidator

from stepsolver.clues.base import Model, refuse_repeats
from stepsolver.clues.expression import DIGIT, Expression, read_expression, worth_of
from stepsolver.clues.faults import at, read_model
from stepsolver.clues.notation import Cells, Number, Word, at_least, quoted
from stepsolver.model.board import Board
from stepsolver.model.shading import AMOUNTS, FLAGS, GENRES, Form, Genre, Shading, Touch

LONGEST_NAME = 30

_FIELDS = {True: "shaded_cells", False: "unshaded_cells"}
_COUNTS = ("per_house", "per_digit")
_VALUES = {"doublers": "double", "negators": "negative", "halvers": "digit / 2"}

Properties = dict[str, Any]


def _names(value: object) -> tuple[str, str]:
    if not (isinstance(value, list) and len(value) == 2 and all(isinstance(name, str) for name in value)):
        raise ValueError(f'must be the words for shaded and unshaded, as in ["star", "empty"], not {quoted(value)}.')
    shaded, unshaded = (" ".join(name.split()) for name in value)
    for name in (shaded, unshaded):
        if len(name) > LONGEST_NAME or not re.fullmatch(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*", name):
            raise ValueError(f"has {quoted(name)}. A name is a word or a few, of at most {LONGEST_NAME} letters.")
    if shaded.lower() == unshaded.lower():
        raise ValueError(f"calls both shades {quoted(shaded)}.")
    return shaded, unshaded


CellValue = Annotated[Expression, PlainValidator(read_expression)]
Count = Annotated[Number, at_least(0)]


class ShadeTable(Model):
    """`shaded_cells` or `unshaded_cells`."""

    connected: bool | None = None
    reach_border: bool | None = None
    no_2x2: bool | None = None
    no_touch: Word[Touch] | None = None
    no_diagonal: bool | None = None
    per_house: Count | None = None
    per_digit: Count | None = None
    shape: Word[Form] | None = None
    ends: Cells | None = None


class ShadingTable(Model):
    """What names cells is read later, once the board is known."""

    kind: Word[Genre] | None = None
    shaded_cells: Any = None
    unshaded_cells: Any = None
    names: Annotated[tuple[str, str] | None, PlainValidator(_names)] = None
    shaded_value: CellValue | None = None
    unshaded_value: CellValue = DIGIT
    shaded: Any = ""
    unshaded: Any = ""


def with_shading(board: Board, table: ShadingTable, where: str) -> Board:
    """The board with the shading and the values that the table states."""
    genre = GENRES[table.kind] if table.kind else Shading()
    own = {}
    for shaded, field in _FIELDS.items():
        with at(f"{where}: `{field}`"):
            own[shaded] = _properties(board, getattr(table, field), genre.of(shaded), table.kind)
            _vet_shade(board, own[shaded])
    fields: Properties = {name: tuple(shade for shade in own if name in own[shade]) for name in FLAGS}
    fields |= {name: tuple((shade, own[shade][name]) for shade in own if name in own[shade]) for name in AMOUNTS}
    board = replace(board, shading=genre._replace(names=table.names or _usual_names(genre, own), **fields))
    with at(where):
        _vet_counts(board, own)
        _vet_touching(own[True], own[False])
        return replace(board, worth=worth_of(board, _shaded_value(board, table), table.unshaded_value))


def _properties(board: Board, written: object, of_kind: Properties, kind: Genre | None) -> Properties:
    table = read_model(ShadeTable, {} if written is None else written, board)
    added = {name: value for name, value in table if value is not None}
    for name in of_kind:
        if added.get(name, of_kind[name]) != of_kind[name]:
            stated = f'kind = "{kind}", which has `{name} = {quoted(of_kind[name])}`'
            raise ValueError(f"`{name} = {quoted(added[name])}` contradicts {stated}. Leave out one of them.")
    return of_kind | {name: value for name, value in added.items() if value is not False and value != ()}


def _usual_names(genre: Shading, own: dict[bool, Properties]) -> tuple[str, str]:
    """A snake or loop is called that, unless the other shade is one too."""
    shaded, unshaded = (own[shade].get("shape") for shade in (True, False))
    return genre.names if shaded == unshaded else (shaded or genre.names[0], unshaded or genre.names[1])


def _vet_shade(board: Board, own: Properties) -> None:
    shape, touch, size = own.get("shape"), own.get("no_touch"), board.size
    if ends := own.get("ends"):
        if shape != "snake":
            raise ValueError('`ends` needs shape = "snake".')
        if len(ends) > 2:
            raise ValueError(f"`ends` lists {len(ends)} cells, but a snake has two ends.")
        refuse_repeats(board, ends, "ends")
    if shape and touch:
        raise ValueError(f"`no_touch` contradicts `shape`: the cells of a {shape} share edges.")
    for name, count in ((name, own[name]) for name in _COUNTS if name in own):
        if count > size:
            raise ValueError(f"`{name}` must be from 0 to {size} on a {size}x{size} grid, not {count}.")
        if shape and count in (0, size):
            raise ValueError(f"`{name} = {count}` contradicts `shape`: a grid of one shade has no {shape}.")
        if touch and count and "connected" in own:
            raise ValueError(f"`{name}` needs several cells, but `connected` with `no_touch` allows only one.")
        if touch and count > (most := (size + 1) // 4 if touch == "corner" else size // 2):
            raise ValueError(f"`{name} = {count}` contradicts `no_touch`, which leaves room for at most {most}.")


def _vet_counts(board: Board, own: dict[bool, Properties]) -> None:
    """Each count fixes how many cells are shaded in all."""
    totals = {
        f"`{name} = {count}` under `{field}`": count if shaded else board.size - count
        for shaded, field in _FIELDS.items()
        for name, count in own[shaded].items()
        if name in _COUNTS
    }
    for (first, count), (second, other) in pairwise(totals.items()):
        if count != other:
            raise ValueError(f"{first} shades {count * board.size} cells, but {second} shades {other * board.size}.")


def _vet_touching(shaded: Properties, unshaded: Properties) -> None:
    touches = {shaded.get("no_touch"), unshaded.get("no_touch")}
    if None not in touches and ("corner" in touches or "no_diagonal" in shaded | unshaded):
        raise ValueError("`no_touch` on both shades leaves only a chessboard, but its cells may not touch at corners.")


def _shaded_value(board: Board, table: ShadingTable) -> Expression:
    if table.kind not in _VALUES:
        return table.shaded_value or DIGIT
    usual = read_expression(_VALUES[table.kind])
    own, of_kind = (worth_of(board, value, DIGIT) for value in (table.shaded_value or usual, usual))
    if (own and own.tables) != (of_kind and of_kind.tables):
        advice = "For another value, write shaded_cells = { per_house = 1, per_digit = 1 } in place of `kind`."
        stated = f'kind = "{table.kind}", in which a shaded cell is worth {usual.spoken}'
        raise ValueError(f"`shaded_value` contradicts {stated}. {advice}")
    return usual
