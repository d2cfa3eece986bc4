"""One puzzle's row, in each format. A row is always one line."""

import csv
import io
import json
import re
import time
import zlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from stepsolver import api
from stepsolver.cli.loading import read_within
from stepsolver.cli.output import bug_report
from stepsolver.model.errors import PuzzleError
from stepsolver.readers.collection import Entry
from stepsolver.reports.record import Record, error_record, record
from stepsolver.reports.safe import one_line
from stepsolver.solving.outcome import INTERRUPTED

SECONDS_BETWEEN_TICKS = 0.5
JSON_START = '{"format": 1, "title": '

_COLUMNS = ("source", "title", "status", "rating", "label", "effort", "hardest", "seconds", "message", "checksum")
_TEXT_ROW = "{status:11}  {rating:>6}  {label:9}  {effort:>7}  {seconds:>7}  {hardest:24}  {checksum:8}  {source}"
_TEXT_FIELDS = re.compile(r"(?P<status>[a-z-]+) .*? (?P<checksum>[0-9a-f]{8})  ")


@dataclass(frozen=True)
class Job:
    """All that a worker needs besides the puzzle."""

    format: str
    steps: bool
    time_limit: float
    bifurcation: bool
    uniqueness: bool
    max_rating: float | None
    exclude: tuple[str, ...]
    plugins: tuple[str, ...]
    looks: tuple[tuple[str, str], ...] = ()


class Row(NamedTuple):
    status: str
    line: str


Rows = Generator[Row, None, None]
Tick = Callable[[], None]
"""Called now and then while a row is awaited."""


@cache
def load_plugins(files: tuple[str, ...]) -> None:
    for file in files:
        from stepsolver.clues.plugins import load_plugin

        load_plugin(file)


def grade_entry(job: Job, entry: Entry, progress: Callable[[float, str], None] | None = None) -> Row:
    """Whatever goes wrong with one puzzle becomes its row."""
    started = time.thread_time()
    try:
        load_plugins(job.plugins)
        puzzle, seconds_left = read_within(lambda: entry.load(dict(job.looks)), job.time_limit)
        path = api.solve(
            puzzle,
            time_limit=seconds_left,
            bifurcation=job.bifurcation,
            uniqueness=job.uniqueness,
            max_rating=job.max_rating,
            exclude=job.exclude,
            progress=progress,
        )
        if path.message.startswith(INTERRUPTED):
            raise KeyboardInterrupt
        found = record(path, steps=job.steps)
    except PuzzleError as error:
        found = error_record(error.status, str(error))
    except Exception as error:
        found = error_record("unsupported", bug_report(error))
    return _row(job, entry, found, time.thread_time() - started)


def lost(job: Job, entry: Entry) -> Row:
    message = "The worker stopped each time that it was given this puzzle, perhaps for lack of memory."
    return _row(job, entry, error_record("unsupported", message), 0.0)


def checksum(job: Job, entry: Entry) -> str:
    """Identifies a puzzle's text and the techniques allowed, so that a resumed run can tell that it is the same."""
    content = entry.content
    text = "" if isinstance(content, PuzzleError) else content if isinstance(content, str) else repr(content[1:])
    allowed = job.bifurcation, job.uniqueness, job.max_rating, sorted(job.exclude), *job.looks
    return f"{zlib.crc32(f'{allowed}{text}'.encode('utf-8', 'replace')):08x}"


def header(format: str) -> str:
    if format == "jsonl":
        return ""
    return _csv(_COLUMNS) if format == "csv" else _TEXT_ROW.format(**{name: name for name in _COLUMNS}) + "\n"


def parse(job: Job, line: str) -> tuple[str, str] | None:
    """A written row's checksum and status; None if this job would not write such a line."""
    try:
        if job.format == "text":
            match = _TEXT_FIELDS.match(line)
            fields = match.groupdict() if match else {}
        elif job.format == "csv":
            fields = dict(zip(_COLUMNS, next(csv.reader([line])), strict=True))
        else:
            fields = json.loads(line)
        return (str(fields["checksum"]), str(fields["status"])) if ("steps" in fields) == job.steps else None
    except (ValueError, LookupError, TypeError, RecursionError, csv.Error):
        return None


def opens_output(line: str) -> bool:
    """Whether a file with this first line is a result of `grade`, in any format."""
    return line in ("", header("text"), header("csv")) or line.startswith(JSON_START)


def _row(job: Job, entry: Entry, found: Record, seconds: float) -> Row:
    found |= {"source": entry.where, "checksum": checksum(job, entry), "seconds": round(seconds, 4)}
    if job.format == "jsonl":
        if not job.steps:
            found.pop("chapters", None)
            found.pop("steps", None)
        return Row(found["status"], json.dumps(found) + "\n")
    fields = {name: one_line(str((found | (found["grade"] or {})).get(name, ""))) for name in _COLUMNS}
    if job.format == "csv":
        return Row(found["status"], _csv(_inert(fields[name]) for name in _COLUMNS))
    fields["seconds"] = f"{seconds:.3f}"
    notes = "".join(f"  {fields[name]}" for name in ("title", "message") if fields[name])
    return Row(found["status"], f"{_TEXT_ROW.format(**fields)}{notes}\n")


def _inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _csv(fields: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(fields)
    return line.getvalue()
