"""Grading a collection: rows in input order, in constant memory, on any number of cores."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from stepsolver.api import technique_named
from stepsolver.cli import output
from stepsolver.cli.batch import rows
from stepsolver.cli.batch.cluster import grade_on_cluster
from stepsolver.cli.batch.local import grade_locally
from stepsolver.cli.batch.sheet import Sheet
from stepsolver.cli.progress import Progress
from stepsolver.model.errors import PuzzleError
from stepsolver.readers.collection import SUFFIXES, Entry, entries


def grade_all(
    inputs: Sequence[str], job: rows.Job, file: Path | None, *, resume: bool, jobs: int | None, scheduler: str | None
) -> int:
    """The exit status is the worst that `solve` would give any row."""
    if resume and file is None:
        raise PuzzleError("--resume needs -o FILE, the file that the interrupted run was writing")
    if job.steps and job.format != "jsonl":
        raise PuzzleError("--steps needs --format jsonl")
    output.check_target(file, [*inputs, *job.plugins])
    _protect_collection(file, inputs)
    for name in job.exclude:
        technique_named(name)
    rows.load_plugins(job.plugins)
    tally: Counter[str] = Counter()
    waiting = _without(entries(inputs), file)
    with Sheet(file, job) as sheet, Progress(spinner=bool(file) or not os.isatty(1)) as progress:

        def tick() -> None:
            progress.show(f"Graded {_summary(tally)}")

        tally.update(sheet.resume(waiting) if resume else ())
        graded = (
            grade_on_cluster(job, waiting, scheduler, tick) if scheduler else grade_locally(job, waiting, jobs, tick)
        )
        with closing(graded):
            for row in graded:
                sheet.add(row.line)
                tally[row.status] += 1
                tick()
    if file:
        output.say(f"Wrote {file}: {_summary(tally)}.")
    return max(map(output.exit_status, tally), default=0)


def _protect_collection(file: Path | None, inputs: Sequence[str]) -> None:
    """Inside an input folder, only an earlier result may be overwritten."""
    if file is None or not file.is_file() or file.suffix.lower() not in SUFFIXES:
        return
    if any(os.path.isdir(given) and file.resolve().is_relative_to(Path(given).resolve()) for given in inputs):
        with output.writing(file), file.open(encoding="utf-8", errors="replace") as text:
            if not rows.opens_output(text.readline(1000)):
                raise PuzzleError(f"{file}: is one of the inputs, and would be overwritten; choose another name")


def _without(found: Iterator[Entry], file: Path | None) -> Iterator[Entry]:
    """An output file inside an input folder is not a puzzle."""
    for entry in found:
        if not file or file.name not in entry.where or not _is(entry.where, file):
            yield entry


def _is(where: str, file: Path) -> bool:
    name = where[: where.rindex(file.name) + len(file.name)]
    return os.path.realpath(name) == os.path.realpath(file)


def _summary(tally: Counter[str]) -> str:
    parts = ", ".join(f"{count} {status}" for status, count in tally.most_common())
    return f"{tally.total()} puzzle{'s' * (tally.total() != 1)}" + (f" ({parts})" if parts else "")
