"""Put users' text into error messages safely."""

from collections.abc import Iterator
from contextlib import contextmanager

from stepsolver.model.errors import PuzzleError


def excerpt(text: str, most: int = 40) -> str:
    """The start of some text, on one line and without control characters."""
    start = "".join(char if char.isprintable() else " " for char in text.strip()[: most + 1])
    return start if len(start) <= most else f"{start[: most - 3]}..."


@contextmanager
def located(where: str) -> Iterator[None]:
    """Name the source in every error raised inside."""
    try:
        yield
    except PuzzleError as error:
        raise type(error)(f"{where}: {error}") from None
