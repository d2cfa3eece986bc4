"""Running the rows here, in local processes, or on a Dask cluster. All keep the input's order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain

from stepsolver.cli.batch.rows import Job, Row, grade_entry, lost
from stepsolver.core.errors import PuzzleError
from stepsolver.readers.collection import Entry

Rows = Generator[Row, None, None]

_AHEAD = 32
"""Puzzles in flight for each worker: enough that one slow puzzle does not idle the rest."""
_SECONDS_TO_CONNECT = 10
_TRIES_ALONE = 2


def here(job: Job, entries: Iterable[Entry]) -> Rows:
    for entry in entries:
        yield grade_entry(job, entry)


class _Window:
    """The puzzles that have been handed out and not yet written."""

    def __init__(self, job: Job, size: int) -> None:
        self.job, self.size = job, size
        self.entries: deque[Entry] = deque()

    def run(self, executor: Executor, entries: Iterable[Entry], result: Callable[[Entry, Future[Row]], Row]) -> Rows:
        futures: deque[Future[Row]] = deque()

        def oldest() -> Row:
            row = result(self.entries[0], futures.popleft())
            self.entries.popleft()
            return row

        for entry in entries:
            self.entries.append(entry)
            futures.append(executor.submit(grade_entry, self.job, entry))
            while futures and (len(futures) >= self.size or futures[0].done()):
                yield oldest()
        while futures:
            yield oldest()


def in_processes(job: Job, entries: Iterator[Entry], count: int) -> Rows:
    """When a worker dies, the oldest puzzle is tried alone, and the others are handed out again."""
    again: deque[Entry] = deque()
    while True:
        window = _Window(job, _AHEAD * count)
        retried = iter(lambda: again.popleft() if again else None, None)
        try:
            yield from _in_pool(window, chain(retried, entries), count)
        except BrokenExecutor:
            yield _alone(job, window.entries.popleft())
            again.extendleft(reversed(window.entries))
        else:
            return


def _alone(job: Job, entry: Entry) -> Row:
    for _ in range(_TRIES_ALONE):
        try:
            (row,) = _in_pool(_Window(job, 1), [entry], 1)
        except BrokenExecutor:
            continue
        return row
    return lost(job, entry)


def _in_pool(window: _Window, entries: Iterable[Entry], count: int) -> Rows:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    with ProcessPoolExecutor(count, initializer=_start_worker) as pool:
        try:
            yield from window.run(pool, entries, lambda _, future: future.result())
        except BaseException:
            for child in active_children():
                child.kill()
            raise


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


def on_cluster(job: Job, entries: Iterable[Entry], address: str) -> Rows:
    try:
        import distributed
    except ImportError:
        raise PuzzleError('--scheduler needs the "dask" extra: in a checkout, pip install ".[dask]"') from None

    def result(entry: Entry, future: Future[Row]) -> Row:
        try:
            return future.result()
        except distributed.KilledWorker:
            return lost(job, entry)
        except Exception as error:
            advice = "Every worker needs the same version of stepsolver."
            raise PuzzleError(f"--scheduler {address}: the cluster failed with {error!r}. {advice}") from None

    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"--scheduler {address}: no Dask scheduler answered: {error}") from None
    with client:
        threads = max(sum(client.nthreads().values()), 1)
        yield from _Window(job, _AHEAD * threads).run(client.get_executor(pure=False), entries, result)
