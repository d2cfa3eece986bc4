"""Read text as people save it: in UTF-8, UTF-16 or a Windows code page, with any line ending."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.limits import MOST_BYTES, too_large

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_HEAD_BYTES = 200_000
_BINARY = (
    (b"PK\x03\x04", "a zip archive or a spreadsheet. Unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document. Save it as text or CSV"),
    (b"\x1f\x8b", "compressed with gzip. Unpack it first"),
    (b"\x89PNG", "a picture, and stepsolver reads only text"),
    (b"\xff\xd8\xff", "a picture, and stepsolver reads only text"),
    (b"%PDF-", "a PDF, and stepsolver reads only text"),
    (b"{\\rtf", "rich text. Save it as plain text"),
)


@contextmanager
def opened(path: Path | None) -> Iterator[TextIO]:
    """A file as text, or standard input for None."""
    if path is None and not hasattr(sys.stdin, "buffer"):
        yield sys.stdin or io.StringIO()
        return
    with ExitStack() as stack:
        try:
            raw = stack.enter_context(path.open("rb", _HEAD_BYTES)) if path else sys.stdin.buffer
            stream = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(raw)  # type: ignore[type-var]
            if stream is not raw:
                stack.callback(stream.detach)
            text = io.TextIOWrapper(stream, _encoding(stream.peek(_HEAD_BYTES)), "replace")
            # Detached, the wrappers do not close standard input when they go.
            stack.callback(text.detach)
            yield text
        except OSError as error:
            raise PuzzleError(_cause(path, error)) from None


def read_whole(path: Path | None) -> str:
    with opened(path) as stream:
        text = stream.read(MOST_BYTES + 1)
    if len(text) > MOST_BYTES:
        raise too_large()
    return text


def lines(stream: TextIO) -> Iterator[str]:
    """Lines without their endings. One that is over the limit is cut just past it, and so is still refused."""
    while line := stream.readline(MOST_BYTES + 1):
        yield line.rstrip("\r\n")
        while line and not line.endswith("\n"):
            line = stream.readline(MOST_BYTES)


def _encoding(head: bytes) -> str:
    for signature, kind in _BINARY:
        if head.startswith(signature):
            raise PuzzleError(f"it is {kind}.")
    if head.isascii() and 0 not in head:
        return "utf-8"  # There is nothing to guess, and loading the library would add a fifth to a short solve.
    import chardet

    if encoding := chardet.detect(head, include_encodings=_ENCODINGS, compat_names=False)["encoding"]:
        return encoding
    if 0 in head:
        raise PuzzleError("it is a binary file, not text")
    return "utf-8"


def _cause(path: Path | None, error: OSError) -> str:
    if path and os.path.isdir(path):
        return "it is a folder. Name one puzzle in it, or use `stepsolver grade` for all of them."
    if path and isinstance(error, FileNotFoundError):
        return f"there is no such file.{_suggestion(path)}"
    return f"it cannot be read: {(error.strerror or str(error)).lower()}"


def _suggestion(path: Path) -> str:
    from difflib import get_close_matches

    try:
        with os.scandir(path.parent) as folder:
            names = [entry.name for entry in islice(folder, 1000)]
    except OSError:
        return ""
    if close := get_close_matches(path.name, names, 1, 0.8):
        return f" Did you mean {str(path.with_name(close[0]))!r}?"
    # A bare id is never fetched: a misspelt file name must not be sent to a server.
    if str(path).isalnum() and len(str(path)) == 10:
        return f" If this is a SudokuPad id, give the link https://sudokupad.app/{path}"
    return ""
