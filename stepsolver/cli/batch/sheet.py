"""Where rows go. A file grows under another name, and takes its own only when it is whole."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Self

from stepsolver.cli import output
from stepsolver.cli.batch import rows
from stepsolver.model.errors import PuzzleError
from stepsolver.readers.collection import Entry

_ADVICE = "Repeat the interrupted command exactly, or leave out --resume to start again."


class Sheet:
    def __init__(self, path: Path | None, job: rows.Job) -> None:
        self._path, self._job, self._format = path, job, job.format
        self._file: BinaryIO | None = None
        self._started = False

    @property
    def _partial(self) -> Path:
        assert self._path
        return self._path if output.is_device(self._path) else Path(f"{self._path.resolve()}.partial")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error is None:
            self.add("")
        if not (self._file and self._path):
            return
        with output.writing(self._path), self._file:
            if output.is_device(self._path):
                return
            if error is not None:
                output.say(f"The rows so far are in {self._partial}. Add --resume to the same command to go on.")
                return
            os.fsync(self._file.fileno())
        with output.writing(self._path):
            output.put_in_place(self._partial, self._path.resolve())

    def add(self, line: str) -> None:
        if not self._started:
            self._started, line = True, rows.header(self._format) + line
        if self._path is None:
            output.show(line)
            return
        with output.writing(self._path):
            self._file = self._file or self._partial.open("wb")
            self._file.write(line.encode("utf-8", "replace"))
            self._file.flush()

    def resume(self, entries: Iterator[Entry]) -> Iterator[str]:
        """Take from `entries` those that already have a row, and yield their statuses."""
        assert self._path
        earlier = next((path for path in (self._partial, self._path) if path.is_file()), None)
        if earlier is None:
            return
        whole = 0
        with output.writing(self._path):
            with earlier.open("rb") as file:
                for number, line in enumerate(file, 1):
                    if not line.endswith(b"\n"):
                        self._check_torn(earlier, number, line.decode("utf-8", "replace"))
                        break
                    yield from self._checked(earlier, number, line.decode("utf-8", "replace"), entries)
                    whole += len(line)
            if earlier != self._partial:
                shutil.copyfile(earlier, self._partial)
            os.truncate(self._partial, whole)
            self._file, self._started = self._partial.open("ab"), whole > 0

    def _check_torn(self, file: Path, number: int, line: str) -> None:
        """An unfinished last line is dropped, unless it is all of some other file."""
        start = rows.header(self._format) or rows.JSON_START
        if number == 1 and not (start.startswith(line) or line.startswith(start)):
            raise _foreign(file, number)

    def _checked(self, file: Path, number: int, line: str, entries: Iterator[Entry]) -> Iterator[str]:
        if number == 1 and (header := rows.header(self._format)):
            if line != header:
                raise _foreign(file, number)
            return
        if not (row := rows.parse(self._job, line)):
            raise _foreign(file, number)
        checksum, status = row
        entry = next(entries, None)
        if entry is None or rows.checksum(self._job, entry) != checksum:
            expected = f"is not for {entry.where} with these options" if entry else "is past the end of the input"
            raise PuzzleError(f"{file}, line {number}: this row {expected}. {_ADVICE}")
        yield status


def _foreign(file: Path, number: int) -> PuzzleError:
    return PuzzleError(f"{file}, line {number}: this is not what this command writes. {_ADVICE}")
