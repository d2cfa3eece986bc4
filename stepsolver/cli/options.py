"""The arguments and flags that commands share."""

import math
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from stepsolver.model.errors import PuzzleError


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"
    html = "html"


class RowFormat(StrEnum):
    text = "text"
    csv = "csv"
    jsonl = "jsonl"


class BriefFormat(StrEnum):
    text = "text"
    json = "json"


F = TypeVar("F", bound=StrEnum)

_EXTENSIONS = {".txt": "text", ".md": "markdown", ".htm": "html", ".ndjson": "jsonl"}


def format_for(kind: type[F], chosen: F | None, file: Path | None) -> F:
    """The format asked for, else that of the output file's extension, else text."""
    if chosen is not None:
        return chosen
    suffix = file.suffix.lower() if file else ""
    try:
        return kind(_EXTENSIONS.get(suffix, suffix[1:] or "text"))
    except ValueError:
        known = ", ".join(format.value for format in kind)
        raise PuzzleError(f"{file}: the extension names no format; add --format with one of {known}") from None


def _seconds(value: float) -> float:
    if math.isnan(value) or value <= 0:
        raise typer.BadParameter("must be a positive number of seconds")
    return value


def _rating(value: float | None) -> float | None:
    if value is not None and not value >= 1:
        raise typer.BadParameter("must be at least 1, the rating of the easiest step")
    return value


def _file(path: Path | None) -> Path | None:
    return None if path is None or str(path) == "-" else path


def names_in(lists: list[str] | None) -> tuple[str, ...]:
    return tuple(name for text in lists or () for name in text.replace(",", " ").split())


def looks_in(entries: list[str] | None) -> dict[str, str]:
    looks = {}
    for entry in entries or ():
        look, _, rule = entry.rpartition("=")
        if not look.strip() or not rule.strip():
            raise PuzzleError(f"--as takes LOOK=TYPE, as in --as 'purple line=renban', not {entry[:80]!r}")
        looks[look] = rule
    return looks


def load_plugins(files: list[Path] | None) -> None:
    for file in files or ():
        from stepsolver.clues.plugins import load_plugin

        load_plugin(file)


TIME_LIMIT = 120.0

PuzzleSource = Annotated[
    str,
    typer.Argument(
        metavar="PUZZLE", help="A file, a link, an 81-character grid, - for standard input, or sample:NAME."
    ),
]
OutputFile = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", callback=_file, help="Write to this file. Its extension picks the format."
    ),
]
PuzzleFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", callback=_file, help="Write to this file.")
]
FullFormat = Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="Text by default.")]
TextOrJson = Annotated[BriefFormat, typer.Option("--format", case_sensitive=False)]
TimeLimit = Annotated[float, typer.Option(metavar="S", callback=_seconds, help="Seconds allowed for a puzzle.")]
NoBifurcation = Annotated[bool, typer.Option("--no-bifurcation", help="Stop where only long trials would go on.")]
NoUniqueness = Annotated[bool, typer.Option("--no-uniqueness", help="Use no pattern that assumes one solution.")]
MaxRating = Annotated[float | None, typer.Option(metavar="R", callback=_rating, help="Use no step rated above R.")]
Exclude = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Leave out techniques. Repeat it, or separate names by commas.")
]
Plugins = Annotated[
    list[Path] | None, typer.Option("--plugin", metavar="FILE.py", help="Run this file to define your own clue types.")
]
Looks = Annotated[
    list[str] | None,
    typer.Option("--as", metavar="LOOK=TYPE", help="Give a link's drawings their rule, as in 'purple line=renban'."),
]
