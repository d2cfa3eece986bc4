"""Grading on a Dask cluster, in input order."""

import threading
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Executor, Future, wait

from stepsolver.cli.batch.rows import SECONDS_BETWEEN_TICKS, Job, Row, Rows, Tick, grade_entry, lost
from stepsolver.model.errors import PuzzleError
from stepsolver.readers.collection import Entry

_AHEAD = 32
"""Puzzles in flight for each worker thread: enough that one slow puzzle does not idle the rest."""
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_FIND_A_WORKER = 60
_SOLVING = threading.Lock()


def grade_on_cluster(job: Job, entries: Iterable[Entry], address: str, tick: Tick) -> Rows:
    try:
        import distributed
    except ImportError:
        raise PuzzleError('--scheduler needs the "dask" extra: in a checkout, pip install ".[dask]"') from None

    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"--scheduler {address}: no Dask scheduler answered: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_FIND_A_WORKER)
        except TimeoutError:
            raise PuzzleError(f"--scheduler {address}: the cluster has no workers") from None
        window = _AHEAD * (sum(client.nthreads().values()) or 1)
        yield from _in_order(job, entries, client.get_executor(pure=False), window, tick)


def _in_order(job: Job, entries: Iterable[Entry], executor: Executor, window: int, tick: Tick) -> Rows:
    flying: deque[tuple[Entry, Future[Row]]] = deque()
    for entry in entries:
        flying.append((entry, executor.submit(_grade_in_turn, job, entry)))
        while flying and (len(flying) >= window or flying[0][1].done()):
            yield _awaited(job, *flying.popleft(), tick)
    while flying:
        yield _awaited(job, *flying.popleft(), tick)


def _awaited(job: Job, entry: Entry, future: Future[Row], tick: Tick) -> Row:
    from distributed import KilledWorker

    while not (future.done() or wait([future], SECONDS_BETWEEN_TICKS).done):
        tick()
    try:
        return future.result()
    except KilledWorker:
        return lost(job, entry)
    except Exception as error:
        advice = "Check that it is running, and that every worker has the same version of stepsolver."
        raise PuzzleError(f"--scheduler: the cluster failed with {error!r}. {advice}") from None


def _grade_in_turn(job: Job, entry: Entry) -> Row:
    """A worker's threads share their caches and one core, so they must not solve at the same time."""
    with _SOLVING:
        return grade_entry(job, entry)
