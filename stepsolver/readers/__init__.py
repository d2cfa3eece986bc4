"""Turn files, links and text into puzzles."""

from pathlib import Path

from stepsolver.model.puzzle import Puzzle
from stepsolver.readers import sources

__all__ = ["load", "read_text"]


def load(source: str | Path, looks: sources.Looks | None = None) -> Puzzle:
    """Read one puzzle from a file, a link, a grid string, `-` for standard input, or `sample:NAME`."""
    found = sources.resolve(source)
    return read_text(found.text(), found.where, looks)


def read_text(text: str, where: str, looks: sources.Looks | None = None) -> Puzzle:
    """Read one puzzle from text. `where` names it in errors."""
    return sources.build(sources.understand(text, where, looks or {}), where)
