"""The setter's commands."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stepsolver.cli import options as o
from stepsolver.cli import output
from stepsolver.cli.progress import Progress
from stepsolver.model.errors import PuzzleError

if TYPE_CHECKING:
    from stepsolver.advice import Advice
    from stepsolver.cli.loading import Loaded


class Target(StrEnum):
    sudokupad = "sudokupad"
    svg = "svg"


def candidates(
    puzzle: o.PuzzleSource,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="Count solutions up to N.")] = 1000,
    format: o.TextOrJson = o.BriefFormat.text,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Show what each cell can be, and count the solutions."""
    from stepsolver.setting.candidates import candidates

    loaded, seconds_left = _load(puzzle, time_limit, plugins, looks)
    with Progress() as progress:
        found = candidates(loaded, count, time_limit=seconds_left, progress=lambda now: progress.show(now.message))
    status = _report(found, format)
    return 0 if found.count else status


def redundant(
    puzzle: o.PuzzleSource,
    format: o.TextOrJson = o.BriefFormat.text,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """List the clues and givens that the puzzle stays unique without."""
    from stepsolver.setting.redundant import redundant

    loaded, seconds_left = _load(puzzle, time_limit, plugins, looks)
    with Progress() as progress:
        found = redundant(loaded, time_limit=seconds_left, progress=lambda now: progress.show(now.message))
    return _report(found, format)


def suggest(
    puzzle: o.PuzzleSource,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="T", help="A clue type, or `given`. Repeat it, or separate types by commas."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives other suggestions.")] = 0,
    file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the new puzzle file here.")
    ] = None,
    format: o.TextOrJson = o.BriefFormat.text,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Suggest clues that make a puzzle unique, or that remove its trials."""
    from stepsolver.setting.suggest import suggest

    piped = str(file) == "-"
    output.check_target(None if piped else file, [puzzle, *(plugins or ())])
    loaded, seconds_left = _load(puzzle, time_limit, plugins, looks)
    found = suggest(loaded, o.names_in(types), seed=seed, time_limit=seconds_left)
    if file and found.status == "solved":
        output.deliver(found.file, None if piped else file)
        output.say(found.message if piped else f"Wrote {file}.")
        if piped:
            return 0
    return _report(found, format)


def compare(
    before: Annotated[str, typer.Argument(metavar="A", help="The puzzle before an edit.")],
    after: Annotated[str, typer.Argument(metavar="B", help="The puzzle after it.")],
    format: o.TextOrJson = o.BriefFormat.text,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Show what an edit did to the grade and the path."""
    from stepsolver.setting.compare import compare

    if before == after == "-":
        raise PuzzleError("the two puzzles cannot both come from standard input")
    first, seconds_left = _load(before, time_limit, plugins, looks)
    second, seconds_left = _load(after, seconds_left, None, looks)
    return _report(compare(first, second, time_limit=seconds_left), format)


def export(
    puzzle: o.PuzzleSource,
    to: Annotated[
        Target | None, typer.Option(case_sensitive=False, help="A link by default, or a picture for -o FILE.svg.")
    ] = None,
    file: o.PuzzleFile = None,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Write a playable SudokuPad link, or a picture of the puzzle."""
    from stepsolver.setting.export import checked_link, export

    output.check_target(file, [puzzle, *(plugins or ())])
    loaded, seconds_left = _load(puzzle, time_limit, plugins, looks)
    if to is Target.svg or (to is None and file and file.suffix.lower() == ".svg"):
        output.deliver(export(loaded, "svg"), file)
        return 0
    link, warning = checked_link(loaded, seconds_left)
    output.deliver(f"{link}\n", file)
    if warning:
        output.say(warning)
    return 0


def serve(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="8710 by default, or any if that is in use.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    work: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the work in this file.")] = None,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
) -> int:
    """Open the workbench, to set, play and explain puzzles in the browser."""
    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from stepsolver.workbench.server import serve
    from stepsolver.workbench.workers import Settings

    def announce(address: str) -> None:
        output.show(f"{address}\n")
        if not no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    o.load_plugins(plugins)
    settings = Settings(time_limit, tuple(plugin.absolute() for plugin in plugins or ()))
    with suppress(KeyboardInterrupt):
        serve(port, settings, work or Path(typer.get_app_dir("stepsolver"), "workbench.json"), announce)
    return 0


def _load(source: str, time_limit: float, plugins: list[Path] | None, looks: list[str] | None) -> "Loaded":
    from stepsolver.cli.loading import load

    o.load_plugins(plugins)
    return load(source, time_limit, o.looks_in(looks))


def _report(advice: "Advice", format: o.BriefFormat) -> int:
    from stepsolver.api import render

    output.show(render(advice, format.value))
    return output.exit_status(advice.status)


COMMANDS = (candidates, redundant, suggest, compare, export, serve)
