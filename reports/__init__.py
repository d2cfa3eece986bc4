"""Walkthroughs of a solve path or a hint. Each format is imported only when asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stepsolver.path import Hint, SolvePath

__all__ = ["render", "render_hint"]

_WRITERS = {"text": "text", "markdown": "markdown", "json": "record", "html": "page"}


def render(path: "SolvePath", format: str) -> str:
    return _write("write_path", path, format)


def render_hint(hint: "Hint", format: str) -> str:
    return _write("write_hint", hint, format)


def _write(function: str, subject: object, format: str) -> str:
    if format not in _WRITERS:
        raise ValueError(f"There is no format {format!r}. Choose from {', '.join(_WRITERS)}.")
    written: str = getattr(import_module(f"{__name__}.{_WRITERS[format]}"), function)(subject)
    return written
