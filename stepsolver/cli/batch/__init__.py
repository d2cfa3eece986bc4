"""Grading a collection: rows in input order, in constant memory, on any number of cores."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from stepsolver.api import technique_named
from stepsolver.cli import output
from stepsolver.cli.batch import rows, workers
from stepsolver.cli.batch.sheet import Sheet
from stepsolver.cli.progress import Progress
from stepsolver.core.errors import PuzzleError
from stepsolver.readers.collection import Entry, entries


def grade_all(
    inputs: Sequence[str], job: rows.Job, file: Path | None, *, resume: bool, jobs: int | None, scheduler: str | None
) -> int:
    """The exit status is the worst that `solve` would give any row."""
    if resume and file is None:
        raise PuzzleError("--resume needs -o FILE, the file that the interrupted run was writing")
    if job.steps and job.format != "jsonl":
        raise PuzzleError("--steps needs --format jsonl")
    output.check_target(file, [*inputs, *job.plugins])
    for name in job.exclude:
        technique_named(name)
    rows.load_plugins(job.plugins)
    tally: Counter[str] = Counter()
    waiting = _without(entries(inputs), file)
    with Sheet(file, job.format) as sheet, Progress(spinner=bool(file) or not os.isatty(1)) as progress:
        tally.update(sheet.resume(waiting) if resume else ())
        with closing(_graded(job, waiting, jobs, scheduler)) as graded:
            for row in graded:
                sheet.add(row.line)
                tally[row.status] += 1
                progress.show(f"Graded {_summary(tally)}")
    if file:
        output.say(f"Wrote {file}: {_summary(tally)}.")
    return max(map(output.exit_status, tally), default=0)


def _without(found: Iterator[Entry], file: Path | None) -> Iterator[Entry]:
    """An output file inside an input folder is not a puzzle."""
    for entry in found:
        if not file or file.name not in entry.where or not _is(entry.where, file):
            yield entry


def _is(where: str, file: Path) -> bool:
    name = where[: where.rindex(file.name) + len(file.name)]
    return os.path.realpath(name) == os.path.realpath(file)


def _graded(job: rows.Job, waiting: Iterator[Entry], jobs: int | None, scheduler: str | None) -> workers.Rows:
    if scheduler:
        return workers.on_cluster(job, waiting, scheduler)
    jobs = jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
    first = list(islice(waiting, jobs))
    waiting = chain(first, waiting)
    return workers.in_processes(job, waiting, len(first)) if len(first) > 1 else workers.here(job, waiting)


def _summary(tally: Counter[str]) -> str:
    parts = ", ".join(f"{count} {status}" for status, count in tally.most_common())
    return f"{tally.total()} puzzle{'s' * (tally.total() != 1)} ({parts})"
