"""Work budgets and the time limit.

Budgets count work, so a path is the same on every machine. The time limit is only a hard stop.
"""

import math
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

T = TypeVar("T")

_SLACK_SECONDS = 0.2
"""How long work has to stop by itself before it is stopped by force, and the wait before that is tried again."""


class OutOfTimeError(BaseException):
    """The time limit has passed. Like Ctrl-C it can arise anywhere, so handlers of ordinary errors let it by."""


class Clock:
    """Counts work, in units of roughly a microsecond of Python, and enforces the time limit.

    Without `watchdog`, work is trusted to check the clock itself. That spares a classic the cost of threads.
    """

    CHECK_EVERY = 20_000

    def __init__(self, seconds: float = math.inf, *, watchdog: bool = True) -> None:
        self.work, self._watchdog = 0, watchdog
        self._deadline = time.monotonic() + seconds
        self._next_check = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work >= self._next_check:
            self._next_check = self.work + self.CHECK_EVERY
            self.check()

    def check(self) -> None:
        if self.expired:
            raise OutOfTimeError

    @property
    def expired(self) -> bool:
        return self.left < 0

    @property
    def left(self) -> float:
        """The seconds that remain."""
        return self._deadline - time.monotonic()

    def enforce(self, work: Callable[[], T]) -> T:
        """Do some work, and raise OutOfTimeError inside it if it outlasts the limit, even if it never checks.

        A watchdog thread does that, since signals reach only the main thread and Windows has no alarm.
        """
        wait = max(self.left, 0) + _SLACK_SECONDS
        if wait > threading.TIMEOUT_MAX or not self._watchdog:
            return work()
        running = threading.Lock()
        running.acquire()
        watchdog = threading.Thread(target=_watch, args=(threading.get_ident(), running, wait), daemon=True)
        try:
            watchdog.start()
            return work()
        finally:
            running.release()
            # An error that is on its way arrives during this wait, and so never in the caller's own code.
            if watchdog.is_alive():
                watchdog.join()


def _watch(thread: int, running: "threading.Lock", wait: float) -> None:
    """Raise in the thread until it stops `running`. Once is not enough, as a finaliser would swallow the error."""
    while not running.acquire(timeout=wait):
        import ctypes

        if not _is_importing(sys._current_frames().get(thread)):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(OutOfTimeError))
        wait = _SLACK_SECONDS


def _is_importing(frame: FrameType | None) -> bool:
    """Whether the enforced work is inside an import. Half an import would spoil a package for later puzzles."""
    while frame and frame.f_code is not Clock.enforce.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
