"""Checked access to JSON from other programs, which is loose about types."""

import re
from dataclasses import dataclass

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.limits import MOST_PARTS
from stepsolver.readers.messages import excerpt

_INTEGER = re.compile(r"\s*([-+]?[0-9]{1,9})(?:\.0*)?\s*")
_FAR = 1e6


@dataclass(frozen=True)
class Node:
    """A value and its place in the document. A missing value reads as empty."""

    value: object
    place: str = ""

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, key: str) -> "Node":
        return Node(self._table().get(key), f"{self.place}.{excerpt(key)}".lstrip("."))

    def filled_keys(self) -> list[str]:
        return self._few([key for key, value in self._table().items() if value])

    def items(self) -> list["Node"]:
        if not isinstance(self.value, list):
            if self.value:
                raise self.wrong("a list")
            return []
        self._few(self.value)
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            return "\n".join(item.text() for item in self.items())
        # A lone surrogate cannot be printed or saved.
        return "" if self.value is None else str(self.value).encode(errors="replace").decode().strip()

    def whole(self) -> int | None:
        """The whole number that this is or spells, if any."""
        found = None if isinstance(self.value, dict | list) else _INTEGER.fullmatch(str(self.value))
        return int(found[1]) if found else None

    def integer(self, default: int | None = None) -> int:
        number = default if self.value in (None, "") else self.whole()
        if number is None:
            raise self.wrong("a whole number")
        return number

    def real(self) -> float:
        try:
            number = float(self.text() or 0)
        except ValueError:
            raise self.wrong("a number") from None
        if not abs(number) < _FAR:
            raise self.wrong("a number near the grid")
        return number

    def wrong(self, expected: str) -> PuzzleError:
        found = "is missing" if self.value is None else f"is {excerpt(repr(self.value))}"
        return PuzzleError(f"{self.place or 'the data'} {found}, but should be {expected}")

    def _table(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if self.value:
            raise self.wrong("an object")
        return {}

    def _few(self, entries: list[str]) -> list[str]:
        if len(entries) > MOST_PARTS:
            raise PuzzleError(f"{self.place or 'it'} has more than {MOST_PARTS:,} entries, which is the limit")
        return entries
