"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated

import typer

from stepsolver.cli import options as o
from stepsolver.cli import output, setting
from stepsolver.cli.progress import Progress
from stepsolver.model.errors import CutShortError, PuzzleError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        output.show(f"stepsolver {version('stepsolver')}\n")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Solve variant sudoku the way a person does, explain every step, and grade the puzzle.

    Try: stepsolver solve sample:gentle-signed -o walkthrough.html
    """


@app.command()
def solve(
    puzzle: o.PuzzleSource,
    format: o.FullFormat = None,
    file: o.OutputFile = None,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    no_bifurcation: o.NoBifurcation = False,
    no_uniqueness: o.NoUniqueness = False,
    max_rating: o.MaxRating = None,
    exclude: o.Exclude = None,
    avoid: Annotated[
        int | None, typer.Option(metavar="CLUE", help="Put off this clue, counted from 1, for as long as possible.")
    ] = None,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Show a solve path and a grade."""
    format = o.format_for(o.Format, format, file)
    output.check_target(file, [puzzle, *(plugins or ())])
    try:
        from stepsolver import api
        from stepsolver.cli.loading import load

        o.load_plugins(plugins)
        loaded, seconds_left = load(puzzle, time_limit, o.looks_in(looks))
    except (CutShortError, KeyboardInterrupt) as error:
        return _cut_short(str(error) or "Interrupted while the puzzle was being read.", format, file)
    with Progress() as progress:
        path = api.solve(
            loaded,
            time_limit=seconds_left,
            bifurcation=not no_bifurcation,
            uniqueness=not no_uniqueness,
            max_rating=max_rating,
            exclude=o.names_in(exclude),
            avoid=avoid,
            progress=progress.solving,
        )
    output.deliver(api.render(path, format.value), file)
    if file:
        grade = f", {path.grade.label} ({path.grade.rating:.1f})" if path.grade else ""
        output.say(f"Wrote {file}: {path.status}, {len(path.steps)} step{'s' * (len(path.steps) != 1)}{grade}.")
    if path.message and (file or format is not o.Format.text or path.status in ("solved", "unsupported")):
        output.say(path.message)
    return output.exit_status(path.status)


def _cut_short(message: str, format: o.Format, file: Path | None) -> int:
    """With no puzzle there is no walkthrough to write, but there is a record."""
    from stepsolver.reports.record import dumps, error_record

    if format is o.Format.json:
        output.deliver(dumps(error_record(CutShortError.status, message)), file)
    output.say(message)
    return output.exit_status(CutShortError.status)


@app.command()
def grade(
    inputs: Annotated[list[str], typer.Argument(metavar="INPUT...", help="Puzzles, files of many, or folders.")],
    format: Annotated[o.RowFormat | None, typer.Option(case_sensitive=False, help="Text by default.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Include the steps in jsonl rows.")] = False,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Processes to use; all cores by default.")
    ] = None,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    file: o.OutputFile = None,
    resume: Annotated[bool, typer.Option("--resume", help="With -o, continue an interrupted run.")] = False,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None,
    no_bifurcation: o.NoBifurcation = False,
    no_uniqueness: o.NoUniqueness = False,
    max_rating: o.MaxRating = None,
    exclude: o.Exclude = None,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Grade a collection, one row a puzzle."""
    from stepsolver.cli.batch import grade_all
    from stepsolver.cli.batch.rows import Job

    job = Job(
        format=o.format_for(o.RowFormat, format, file).value,
        steps=steps,
        time_limit=time_limit,
        bifurcation=not no_bifurcation,
        uniqueness=not no_uniqueness,
        max_rating=max_rating,
        exclude=o.names_in(exclude),
        plugins=tuple(str(plugin.absolute()) for plugin in plugins or ()),
        looks=tuple(o.looks_in(looks).items()),
    )
    return grade_all(inputs, job, file, resume=resume, jobs=jobs, scheduler=scheduler)


@app.command()
def hint(
    puzzle: o.PuzzleSource,
    position: Annotated[str | None, typer.Option(metavar="FILE", help="The player's grid so far.")] = None,
    shaded: Annotated[str, typer.Option(metavar="COLOUR", help="The player's colour for shaded cells.")] = "",
    unshaded: Annotated[str, typer.Option(metavar="COLOUR", help="The player's colour for unshaded cells.")] = "",
    level: Annotated[
        int, typer.Option(metavar="1|2|3", min=1, max=3, help="1: where to look. 2: which idea. 3: the step.")
    ] = 3,
    every: Annotated[bool, typer.Option("--all", help="List every step that is open in this position.")] = False,
    format: o.FullFormat = None,
    file: o.OutputFile = None,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    no_uniqueness: o.NoUniqueness = False,
    max_rating: o.MaxRating = None,
    exclude: o.Exclude = None,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Find a player's mistakes, or their next step."""
    from stepsolver import api
    from stepsolver.cli.loading import load

    format = o.format_for(o.Format, format, file)
    output.check_target(file, [puzzle, position or "", *(plugins or ())])
    if puzzle == position == "-":
        raise PuzzleError("the puzzle and the position cannot both come from standard input")
    o.load_plugins(plugins)
    loaded, seconds_left = load(puzzle, time_limit, o.looks_in(looks))
    with Progress() as progress:
        found = api.hint(
            loaded,
            position,
            level,
            every=every,
            shaded=shaded,
            unshaded=unshaded,
            time_limit=seconds_left,
            uniqueness=not no_uniqueness,
            max_rating=max_rating,
            exclude=o.names_in(exclude),
            progress=progress.solving,
        )
    output.deliver(api.render(found, format.value), file)
    return 0


@app.command()
def check(
    puzzle: o.PuzzleSource,
    format: o.TextOrJson = o.BriefFormat.text,
    time_limit: o.TimeLimit = o.TIME_LIMIT,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Tell whether there is no solution, one or several."""
    from stepsolver import api
    from stepsolver.cli.loading import load
    from stepsolver.reports.safe import terminal

    o.load_plugins(plugins)
    loaded, seconds_left = load(puzzle, time_limit, o.looks_in(looks))
    result = api.check(loaded, time_limit=seconds_left)
    brief = format is o.BriefFormat.text and result.status not in ("multiple", "no-solution")
    lines = [result.message, *(f"Read {how}." for how in loaded.understood)]
    output.show("".join(f"{terminal(line)}\n" for line in lines) if brief else api.render(result, format.value))
    return output.exit_status(result.status)


@app.command()
def convert(
    puzzle: o.PuzzleSource,
    file: o.PuzzleFile = None,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Write any readable input as a puzzle file."""
    from stepsolver.readers.convert import convert

    output.check_target(file, [puzzle, *(plugins or ())])
    o.load_plugins(plugins)
    output.deliver(convert(puzzle, o.looks_in(looks)), file)
    return 0


@app.command()
def verify(
    puzzle: o.PuzzleSource,
    record: Annotated[Path, typer.Argument(metavar="RECORD.json", help="What `solve --format json` wrote.")],
    time_limit: o.TimeLimit = 600.0,
    plugins: o.Plugins = None,
    looks: o.Looks = None,
) -> int:
    """Prove each step of a saved path from its premises."""
    from stepsolver.cli.loading import load
    from stepsolver.cli.records import verify_file

    o.load_plugins(plugins)
    loaded, seconds_left = load(puzzle, time_limit, o.looks_in(looks))
    return verify_file(loaded, record, seconds_left)


for _command in setting.COMMANDS:
    app.command()(_command)


@app.command()
def samples() -> None:
    """List the puzzles that come with stepsolver."""
    from stepsolver.cli.listings import sample_list

    output.show(sample_list())


@app.command()
def techniques(name: Annotated[str | None, typer.Argument(help="One technique, to read its lesson.")] = None) -> None:
    """List the techniques and their ratings."""
    from stepsolver.cli.listings import lesson, technique_list

    output.show(lesson(name) if name else technique_list())
