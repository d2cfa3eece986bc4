"""lz-string, the coding of puzzle links.

The lz-string packages on PyPI decompress without bound, so that a link of a few kilobytes can ask for gigabytes,
and do not say where a damaged link goes wrong. This decoder does both.
"""

from collections.abc import Iterator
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


def compress(text: str) -> str:
    """In base64, as SudokuPad's links are."""
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in _codes(text))
    packed = "".join(_ALPHABET[int(bits[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(bits) + 1, 6))
    return packed + "=" * (-len(packed) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each code with its width, which goes by how many codes the decoder has `learnt` by then."""
    data = text.encode("utf-16-be", "surrogatepass")
    units = "".join(chr(int.from_bytes(data[at : at + 2])) for at in range(0, len(data), 2))
    known, spelt = {units[:1]: _END + 1}, set[str]()
    start, learnt = 0, _END + 1
    while start < len(units):
        end = start + 1
        while end < len(units) and units[start : end + 1] in known:
            end += 1
        if len(phrase := units[start:end]) > 1 or phrase in spelt:
            yield known[phrase], learnt.bit_length()
        else:
            wide = int(ord(phrase) > 0xFF)
            yield from ((wide, learnt.bit_length()), (ord(phrase), _LITERAL_WIDTHS[wide]))
            spelt.add(phrase)
            learnt += 1
        for new in (units[end : end + 1], units[start : end + 1]):
            known.setdefault(new, _END + 1 + len(known))
        start, learnt = end, learnt + bool(start)
    yield _END, learnt.bit_length()
