"""Which trial to look for next."""

from collections.abc import Callable, Sequence

from stepsolver.core.watcher import Watcher
from stepsolver.solving.attempt import Attempt, Found


class Strategy:
    def __init__(self, attempt: Attempt, watchers: Sequence[Watcher]) -> None:
        self.attempt = attempt

    def advance(self, costly: Callable[[], Sequence[Found]]) -> Sequence[Found]:
        return costly()
