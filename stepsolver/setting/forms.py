"""What a setter fills in for each clue type, read from its model."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args, get_origin

from pydantic import PlainValidator
from pydantic.fields import FieldInfo

from stepsolver.clues import notation
from stepsolver.clues.base import BaseClue
from stepsolver.clues.modifiers import Negatable
from stepsolver.clues.plugins import load_installed
from stepsolver.clues.registry import BUILT_IN, DEFINED
from stepsolver.clues.selecting import Selecting
from stepsolver.reports.drawing.looks import LOOKS

Kind = Literal["cells", "digits", "number", "switch", "choice", "text"]
Placing = Literal["line", "area", "cell", "edge", "corner", "diagonal", "outside", "everywhere"]

PLACE = ("cells", "side", "index")
"""The fields that say where a clue is."""

_BY_FAMILY: dict[str, Placing] = {"corner": "corner", "diagonal": "diagonal", "cell": "cell", "ring": "cell"}
_BY_SHAPE: dict[str, Placing] = {"pair": "edge", "area": "area"}


class Field(NamedTuple):
    """`default` is None if it has none that can be written. A `modifier` is a field that most types share."""

    name: str
    kind: Kind
    required: bool
    default: object
    choices: tuple[str, ...]
    modifier: bool

    @property
    def is_label(self) -> bool:
        """Whether it is written on the grid, and so differs from clue to clue, as a cage's sum does."""
        written = self.kind in ("number", "digits") or (self.kind == "text" and self.required)
        return written and self.default is None and not self.modifier and self.name not in PLACE


class Form(NamedTuple):
    type: str
    placing: Placing
    needs_shading: bool
    fields: tuple[Field, ...]


def forms() -> dict[str, Form]:
    """Those of the built-in types, and of the setter's own."""
    load_installed()
    return {name: _form(kind) for name, kind in {**BUILT_IN, **DEFINED}.items()}


@cache
def _form(kind: type[BaseClue]) -> Form:
    fields = [_field(key, kind.model_fields[name]) for key, name in kind.file_fields().items()]
    return Form(kind.type_name, _placing(kind, fields), kind.needs_shading, tuple(fields))


def _placing(kind: type[BaseClue], fields: list[Field]) -> Placing:
    if any(field.name == "side" and field.required for field in fields):
        return "outside"
    if not any(field.name == "cells" for field in fields):
        return "everywhere"
    family = LOOKS[kind.type_name].family if kind.type_name in LOOKS else ""
    return _BY_FAMILY.get(family) or _BY_SHAPE.get(getattr(kind, "shape", ""), "line")


def _field(name: str, info: FieldInfo) -> Field:
    parts = [*_parts(info.annotation), *info.metadata]
    choices = tuple(str(word) for part in parts if get_origin(part) is Literal for word in get_args(part))
    tests: dict[Kind, bool] = {
        "cells": any(get_args(cells)[1] in parts for cells in (notation.Cells, notation.CellsOrGrid)),
        "digits": get_args(notation.Digits)[1] in parts,
        "switch": bool in parts,
        "number": int in parts or notation.Span in parts,
        "choice": bool(choices) and not any(isinstance(part, PlainValidator) for part in parts),
    }
    kind: Kind = next((kind for kind, fits in tests.items() if fits), "text")
    default = info.default if isinstance(info.default, int | str) else None
    modifier = name in Negatable.file_fields() | Selecting.file_fields() and name not in PLACE
    return Field(name, kind, info.is_required(), default, choices, modifier)


def _parts(annotation: object) -> Iterator[object]:
    """An annotation, the members of its unions, and their validators."""
    yield annotation
    if get_origin(annotation) is Annotated or type(None) in get_args(annotation):
        for inner in get_args(annotation):
            yield from _parts(inner)
