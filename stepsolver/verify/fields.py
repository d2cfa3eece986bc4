"""Reading the fields of a record, with errors that name the place."""

from typing import Any, TypeVar

from stepsolver.model.board import Board, Filling
from stepsolver.model.errors import PuzzleError
from stepsolver.words.phrases import listed

T = TypeVar("T")

_TYPES: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}
_LARGEST = 1e9


def typed(value: Any, kind: type[T], place: str) -> T:
    if type(value) is not kind:
        raise malformed(place, f"must be {_TYPES[kind]}")
    return value


def list_of(value: object, kind: type[T], place: str) -> list[T]:
    return [typed(item, kind, f"each item of {place}") for item in typed(value, list, place)]


def number(value: object, place: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= _LARGEST:
        raise malformed(place, "must be a number from 0 to a billion")
    return float(value)


def choice(value: object, choices: tuple[str, ...], place: str) -> str:
    if value not in choices:
        raise malformed(place, f"must be {listed(choices, 'or')}")
    return str(value)


def clue_list(value: object, count: int, place: str) -> tuple[int, ...]:
    for clue in (clues := list_of(value, int, place)):
        if not 0 <= clue < count:
            raise malformed(place, f"has {clue}, but the puzzle has no such clue")
    return tuple(clues)


def cell_named(board: Board, name: str, place: str) -> int:
    if name not in board.names:
        raise malformed(place, f"has {name[:40]!r}, which is not a cell of this grid")
    return board.names.index(name)


def cell_list(board: Board, value: object, place: str) -> tuple[int, ...]:
    return tuple(sorted({cell_named(board, name, place) for name in list_of(value, str, place)}))


def filling(board: Board, value: object, place: str) -> Filling:
    fields, count = typed(value, dict, place), len(board.cells)
    digits = list_of(fields.get("digits"), int, f"`digits` of {place}")
    if len(digits) != count or not set(digits) <= set(board.digits):
        raise malformed(f"`digits` of {place}", f"must be {count} digits from {board.low} to {board.digits[-1]}")
    if not board.shading and fields.get("shading") is not None:
        raise malformed(f"`shading` of {place}", "must be null, since the puzzle has no shading")
    shading = typed(fields.get("shading"), str, f"`shading` of {place}") if board.shading else "." * count
    if len(shading) != count or shading.strip("#."):
        raise malformed(f"`shading` of {place}", f"must be {count} characters, each '#' or '.'")
    return Filling(tuple(digits), tuple(mark == "#" for mark in shading))


def malformed(place: str, cause: str) -> PuzzleError:
    return PuzzleError(f"In the record, {place} {cause}.")
