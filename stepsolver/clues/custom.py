"""Lets a setter define a clue type in Python, by a predicate or by a state machine."""

import inspect
import re
from collections.abc import Callable, Hashable
from string import Formatter
from typing import Any, Literal, TypeVar

from pydantic import Field, create_model

from stepsolver.clues.kinds.custom import Cell, Logic, OwnClue, Predicate, Stepper
from stepsolver.clues.notation import Number, suggestion
from stepsolver.clues.registry import DEFINED, RESERVED
from stepsolver.model.errors import PuzzleError

__all__ = ["Cell", "define_rule", "define_scan"]

F = TypeVar("F", bound=Callable[..., object])
Drawing = Literal["line", "cage", "dot"]

_SHAPES = {"line": ("line", "On"), "cage": ("area", "In"), "dot": ("pair", "Across")}


def define_rule(
    name: str, says: str, *, drawn_as: Drawing = "line", unordered: bool = False, distinct: bool = False
) -> Callable[[F], F]:
    """Make a clue type from `predicate(cells) -> bool`, where each cell has a `digit`, a `value` and `shaded`.

    `name` is its `type` in puzzle files, and `says` its rule as a clause. The predicate's keyword-only parameters
    become fields of the clue, and `says` may name them in braces. `unordered` says that the order of the cells
    does not matter, and `distinct` adds that no digit repeats; both allow more cells.
    """

    def register(predicate: F) -> F:
        _register(Predicate(name, predicate, unordered, distinct), says, drawn_as, distinct)
        return predicate

    return register


def define_scan(
    name: str,
    says: str,
    *,
    start: Hashable,
    accept: Callable[..., object] = lambda state: True,
    drawn_as: Drawing = "line",
    distinct: bool = False,
) -> Callable[[F], F]:
    """Make a clue type from `step(state, cell)`, which returns the next state, or None if the rule is broken.

    The cells are read in order, from the state `start`, and `accept(state)` judges the last state. States must be
    hashable. Keyword-only parameters of `step` and `accept` become fields of the clue.
    """

    def register(step: F) -> F:
        _register(Stepper(name, start, step, accept), says, drawn_as, distinct)
        return step

    return register


def _register(logic: Logic, says: str, drawn_as: str, distinct: bool) -> None:
    name = logic.name
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise PuzzleError(f'A rule\'s name is in lower case with hyphens, such as "product-cage", not {name!r}.')
    if name in RESERVED:
        raise PuzzleError(f'"{name}" is a built-in clue type. Choose another name.')
    if drawn_as not in _SHAPES:
        raise PuzzleError(f'`drawn_as` must be "line", "cage" or "dot".{suggestion(drawn_as, _SHAPES)}')
    for key in logic.parameters:
        if key == "type" or key in OwnClue.file_fields() or key != key.lower():
            raise PuzzleError(f'The rule "{name}" cannot have a field called `{key}`. Choose another lower-case name.')
    for _, used, _, _ in Formatter().parse(says):
        if used is not None and used not in logic.parameters:
            raise PuzzleError(f'The sentence of "{name}" has {{{used}}}, which is not a keyword-only parameter.')
    fields: dict[str, Any] = {f"own_{key}": _field(parameter) for key, parameter in logic.parameters.items()}
    kind = create_model(name, __base__=OwnClue, **fields)
    shape, preposition = _SHAPES[drawn_as]
    settings = {"type_name": name, "noun": name.replace("-", " "), "shape": shape, "preposition": preposition}
    for key, value in (
        settings | {"logic": logic, "sentence": says, "drawn_as": drawn_as, "distinct": distinct}
    ).items():
        setattr(kind, key, value)
    DEFINED[name] = kind


def _field(parameter: inspect.Parameter) -> tuple[object, object]:
    """A field is a whole number unless its annotation or its default is a bool or a str."""
    hints = (parameter.annotation, type(parameter.default))
    kind = next((kind for kind in (bool, str) if kind in hints or kind.__name__ in hints), Number)
    return kind, Field(... if parameter.default is parameter.empty else parameter.default, alias=parameter.name)
