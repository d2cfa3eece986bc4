"""Progress on standard error. Short work shows none."""

import sys
import time
from typing import TYPE_CHECKING, Self

from stepsolver.cli.output import say

if TYPE_CHECKING:
    from rich.status import Status

_SECONDS_BEFORE_SPINNER = 0.7
_SECONDS_BETWEEN_LINES = 5.0


class Progress:
    """A spinner on a terminal, and otherwise an occasional line. `spinner` is false if results go there too."""

    def __init__(self, *, spinner: bool = True) -> None:
        self._spins = spinner and sys.stderr.isatty()
        self._due = time.monotonic() + (_SECONDS_BEFORE_SPINNER if self._spins else _SECONDS_BETWEEN_LINES)
        self._status: Status | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._status:
            self._status.stop()

    def solving(self, share: float, doing: str) -> None:
        self.show(f"{share:.0%} of the candidates are gone; {doing}")

    def show(self, text: str) -> None:
        if (now := time.monotonic()) < self._due:
            return
        if not self._spins:
            self._due = now + _SECONDS_BETWEEN_LINES
            say(text)
        elif self._status:
            self._due = now + 0.1
            self._status.update(text)
        else:
            from rich.console import Console

            self._status = Console(stderr=True).status(text)
            self._status.start()
