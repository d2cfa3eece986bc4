"""Turns what is wrong with a file into a message with the place, the cause and a suggestion."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import ValidationError

from stepsolver.clues.base import Model
from stepsolver.clues.notation import quoted, suggestion
from stepsolver.model.board import Board
from stepsolver.model.errors import PuzzleError
from stepsolver.words.phrases import listed

M = TypeVar("M", bound=Model)

_OTHER_KEYS = {
    "total": "sum",
    "value": "sum",
    "sum": "value",
    "line": "cells",
    "name": "title",
    "grid": "givens",
    "setter": "author",
    "constraints": "clues",
    "type": "kind",
    "row": "index",
    "column": "index",
    "difference": "gap",
    "water": "shaded",
    "island": "unshaded",
}


@contextmanager
def at(place: str, field: str = "") -> Iterator[None]:
    """Say where any fault raised inside lies. With `field`, the fault's message follows that field's name."""
    try:
        yield
    except ValueError as error:
        kind = type(error) if isinstance(error, PuzzleError) else PuzzleError
        raise kind(f"{place}: {f'`{field}` ' if field else ''}{error}") from error.__cause__


def read_model(model: type[M], entry: object, board: Board | None = None, advice: Mapping[str, str] = {}) -> M:
    """Validate a table. `advice` has a sentence for keys that belong elsewhere."""
    if not isinstance(entry, dict):
        raise ValueError(f"This must be a table of fields, not {quoted(entry)}.")
    known, fields = model.file_fields(), dict[str, object]()
    for written, value in entry.items():
        key = str(written).lower().replace("-", "_")
        if key not in known:
            hint = f" {advice[key]}" if key in advice else suggestion(key, known, _OTHER_KEYS)
            raise ValueError(f"There is no field {quoted(written)} here.{hint or f' The fields are {listed(known)}.'}")
        if key in fields:
            raise ValueError(f"`{key}` is given twice.")
        fields[key] = value
    try:
        return model.model_validate(fields, context=board)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"`{first['loc'][0]}` {_complaint(first)}") from None


def _complaint(error: Mapping[str, Any]) -> str:
    kind, given = error["type"], error["input"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "missing":
        return "is missing."
    if kind == "literal_error":
        expected = error["ctx"]["expected"].replace("'", '"')
        choices = re.findall(r'"(.*?)"', expected)
        return f"must be {expected}, not {quoted(given)}.{suggestion(given, choices)}"
    wanted = {"bool": "true or false", "string": "text in quotes"}.get(kind.partition("_")[0])
    return f"must be {wanted}, not {quoted(given)}." if wanted else f"cannot be {quoted(given)}: {error['msg']}."
