"""One process for each job, so that the server never waits and a stale job can be killed."""

import asyncio
import json
import multiprocessing
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple

_MOST_AT_ONCE = 6
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 15.0
"""How long a job may outlast its time limit, to write what it has."""


class Settings(NamedTuple):
    """These come from the command line, and never from a request."""

    time_limit: float
    plugins: tuple[Path, ...] = ()


class Workers:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._room = settings, asyncio.Semaphore(_MOST_AT_ONCE)
        self._running: set[BaseProcess] = set()
        # A fork server imports the solver once, and each job starts from a copy of it in a few milliseconds.
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
        if forks:
            self._context.set_forkserver_preload(["stepsolver.workbench.warm"])

    async def run(self, job: str, body: bytes, is_stale: Callable[[], Awaitable[bool]]) -> AsyncIterator[bytes]:
        """The job's messages, a line of JSON each. The last has a `result` or an `error`."""
        async with self._room:
            inbox, outbox = self._context.Pipe(duplex=False)
            process = self._context.Process(target=_work, args=(job, body, self._settings, outbox), daemon=True)
            process.start()
            self._running.add(process)
            outbox.close()
            deadline = time.monotonic() + self._settings.time_limit + _GRACE_SECONDS
            try:
                while not await is_stale():
                    if time.monotonic() > deadline:
                        yield _line({"error": {"message": "The time limit was reached."}})
                        return
                    if await asyncio.to_thread(inbox.poll, _POLL_SECONDS):
                        if not (line := inbox.recv_bytes()):
                            return
                        yield line
            except (EOFError, OSError):
                yield _line({"error": {"message": "The work was stopped before it finished."}})
            finally:
                self._running.discard(process)
                process.kill()

    def stop(self) -> None:
        for process in list(self._running):
            process.kill()


def _line(message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"


def _work(job: str, body: bytes, settings: Settings, outbox: Connection) -> None:
    """An empty message says that the job is over."""
    from stepsolver.workbench.jobs import answer

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        answer(job, body, settings, lambda message: outbox.send_bytes(_line(message)))
        outbox.send_bytes(b"")
    except BrokenPipeError:
        return
