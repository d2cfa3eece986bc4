"""The families that only variants need."""

from importlib import import_module
from importlib.util import find_spec

_NAMES = ("possibilities", "shading", "islands", "lines", "totals", "sets")
FAMILIES = [
    m for n in _NAMES if find_spec(f"techniques.{n}") and hasattr(m := import_module(f"techniques.{n}"), "rungs")
]
