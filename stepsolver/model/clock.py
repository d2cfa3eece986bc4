"""Work budgets and the time limit.

Budgets count work, so a path is the same on every machine. The time limit is only a hard stop.
"""

import math
import time


class OutOfTimeError(Exception):
    """The time limit has passed."""


class Clock:
    """Counts work, in units of roughly a microsecond of Python, and enforces the time limit."""

    CHECK_EVERY = 20_000

    def __init__(self, seconds: float = math.inf) -> None:
        self.work = 0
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
        return time.monotonic() > self._deadline
