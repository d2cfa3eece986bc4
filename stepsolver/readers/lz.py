"""Decompress lz-string, the coding of puzzle links.

The lz-string packages on PyPI decompress without bound, so that a link of a few kilobytes can ask for gigabytes,
and do not say where a damaged link goes wrong. This decoder does both.
"""

from typing import NamedTuple

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.limits import MOST_UNPACKED

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
# Characters give their bits high first and codes take them low first, so each is stored reversed.
_BITS = {char: int(f"{value:06b}"[::-1], 2) for value, char in enumerate(_ALPHABET)}
_LITERAL_WIDTHS = (8, 16)
_END = 2


class Unpacked(NamedTuple):
    """`text` is None if the payload is damaged or cut short. `used` counts the characters that were read."""

    text: str | None
    used: int


class _Stream:
    def __init__(self, payload: str) -> None:
        self.payload = payload
        self.used = self.bits = self.count = 0

    def take(self, width: int) -> int:
        while self.count < width:
            self.bits |= _BITS[self.payload[self.used]] << self.count
            self.used += 1
            self.count += 6
        code = self.bits & (1 << width) - 1
        self.bits >>= width
        self.count -= width
        return code


def decompress(payload: str) -> Unpacked:
    """Read up to the end code; whatever follows it is ignored."""
    stream = _Stream(payload)
    try:
        units = "".join(_phrases(stream))
    except LookupError:
        return Unpacked(None, stream.used)
    return Unpacked(units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace"), stream.used)


def _phrases(stream: _Stream) -> list[str]:
    """Raises LookupError where the payload ends early or names a phrase that does not exist."""
    known = ["", "", ""]
    phrases: list[str] = []
    previous, length = "", 0
    while (code := stream.take(len(known).bit_length())) != _END:
        if code < _END:
            known.append(chr(stream.take(_LITERAL_WIDTHS[code])))
            code = len(known) - 1
        phrase = previous + previous[0] if code == len(known) else known[code]
        if previous:
            known.append(previous + phrase[0])
        length += len(phrase)
        if length > MOST_UNPACKED:
            raise PuzzleError(f"it unpacks to more than {MOST_UNPACKED:,} characters, which is the limit")
        phrases.append(phrase)
        previous = phrase
    return phrases
