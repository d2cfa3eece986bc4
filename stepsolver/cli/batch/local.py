"""Grading on this machine, in input order.

Each worker has a pipe of its own. The standard pools share one, and can hang if a worker is killed while it writes.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from multiprocessing import Pipe, Process, connection, parent_process

from stepsolver.cli.batch.rows import SECONDS_BETWEEN_TICKS, Job, Row, Rows, Tick, grade_entry, lost
from stepsolver.readers.collection import Entry

_AHEAD = 256
"""Rows for each worker that may wait behind a slow puzzle."""
_TRIES = 3
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize
"""Windows can wait on only so many pipes at once."""


def grade_locally(job: Job, entries: Iterator[Entry], jobs: int | None, tick: Tick) -> Rows:
    first = list(islice(entries, min(jobs or _cores(), _MOST_WORKERS)))
    entries = chain(first, entries)
    if len(first) < 2:
        yield from (grade_entry(job, entry, lambda *_: tick()) for entry in entries)
        return
    with ExitStack() as stack:
        yield from _shared_out([stack.enter_context(closing(_Worker(job))) for _ in first], entries, tick)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """A process that grades one puzzle at a time. If it dies, a new one takes the same puzzle."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._start()

    def give(self, entry: Entry, tries: int = 1) -> None:
        self._entry, self._tries = entry, tries
        with suppress(OSError):  # A dead worker shows when its row is read.
            self.pipe.send(entry)

    def take(self) -> Row | None:
        """Once the pipe is ready: the row, or None if the puzzle has been started again."""
        try:
            row: Row = self.pipe.recv()
        except (EOFError, OSError):
            self.close()
            self._start()
            if self._tries == _TRIES:
                return lost(self._job, self._entry)
            self.give(self._entry, self._tries + 1)
            return None
        return row

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            process = Process(target=_serve, args=(self._job, theirs), daemon=True)
            process.start()
        self._process = process


def _shared_out(idle: list[_Worker], entries: Iterator[Entry], tick: Tick) -> Rows:
    window, handed, written = _AHEAD * len(idle), 0, 0
    busy: dict[_Worker, int] = {}
    done: dict[int, Row] = {}
    while True:
        while idle and handed < written + window and (entry := next(entries, None)):
            worker = idle.pop()
            worker.give(entry)
            busy[worker], handed = handed, handed + 1
        if not busy:
            return
        ready = connection.wait([worker.pipe for worker in busy], SECONDS_BETWEEN_TICKS)
        for worker in [worker for worker in busy if worker.pipe in ready]:
            if row := worker.take():
                done[busy.pop(worker)] = row
                idle.append(worker)
        while written in done:
            yield done.pop(written)
            written += 1
        tick()


def _serve(job: Job, pipe: "connection.Connection[Row, Entry]") -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(grade_entry(job, pipe.recv()))


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
