"""Solve, explain and grade variant sudoku.

>>> import stepsolver
>>> path = stepsolver.solve(stepsolver.load("sample:gentle-signed"))
>>> path.status
'solved'
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stepsolver.api import check, hint, load, render, solve
    from stepsolver.clues.custom import define_rule, define_scan
    from stepsolver.clues.plugins import load_plugin
    from stepsolver.model.errors import PuzzleError
    from stepsolver.setting.candidates import candidates
    from stepsolver.setting.compare import compare
    from stepsolver.setting.export import export
    from stepsolver.setting.redundant import redundant
    from stepsolver.setting.suggest import suggest

__all__ = [
    "PuzzleError",
    "candidates",
    "check",
    "compare",
    "define_rule",
    "define_scan",
    "export",
    "hint",
    "load",
    "load_plugin",
    "redundant",
    "render",
    "solve",
    "suggest",
]

# A wheel has `techniques` and `reports` inside this package. A checkout has them beside it.
if not Path(__path__[0], "techniques").is_dir():
    __path__.append(str(Path(__path__[0]).parent))

_HOMES = {
    "PuzzleError": "model.errors",
    "define_rule": "clues.custom",
    "define_scan": "clues.custom",
    "load_plugin": "clues.plugins",
    **{name: f"setting.{name}" for name in ("candidates", "compare", "export", "redundant", "suggest")},
}


def __getattr__(name: str) -> object:
    """Exports load on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"stepsolver.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
