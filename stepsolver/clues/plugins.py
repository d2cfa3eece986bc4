"""Loads the Python files and installed packages that define setters' own rules."""

import runpy
import traceback
from functools import cache
from pathlib import Path

from stepsolver.model.errors import PuzzleError

ENTRY_POINT_GROUP = "stepsolver.clues"


def load_plugin(path: str | Path) -> None:
    """Run a Python file, so that the rules it defines can be named in puzzle files."""
    file = Path(path)
    if not file.is_file():
        raise PuzzleError(f"{file}: There is no such plugin file.")
    try:
        runpy.run_path(str(file), run_name=f"stepsolver_plugin_{file.stem}")
    except (Exception, SystemExit) as error:
        raise PuzzleError(f"{file}: The plugin failed to load: {describe(error, str(file))}") from error


@cache
def load_installed() -> None:
    """Import the modules that installed packages register. It waits until a file names an unknown type."""
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            entry.load()
        except Exception as error:
            raise PuzzleError(f'The installed plugin "{entry.name}" failed to load: {describe(error)}') from error


def describe(error: BaseException, file: str = "") -> str:
    """An exception in a setter's code as one line, with the last line of `file` that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    place = f" ({Path(file).name}, line {frames[-1].lineno})" if frames else ""
    cause = str(error) if isinstance(error, PuzzleError) else f"{type(error).__name__}: {error}"
    return f"{cause.rstrip('.')}{place}."
