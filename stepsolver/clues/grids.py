"""The grids that a puzzle file writes as text: givens, regions and the solution."""

import re
from collections import Counter

from stepsolver.clues.notation import quoted
from stepsolver.model.board import NO_REGION, Board, box_regions

_BORDER_LINE = re.compile(r"[-=+*|.:' \t\u2500-\u257f]*")
_RULED = re.compile(r"--|==|-\+|[\u2500\u2501\u2550]")
_SEPARATOR = re.compile(r"[|,\u2502\u2503\u2551]")


def _entries(text: str, size: int) -> list[str]:
    """One entry a cell, row by row. Borders are ignored, and the whole grid may be on one line."""
    lines = [line for line in text.splitlines() if not (_BORDER_LINE.fullmatch(line) and _RULED.search(line))]
    rows = [words for line in lines if (words := _SEPARATOR.sub(" ", line).split())]
    if len(rows) == 1 and len(whole := _split(rows[0], size * size)) == size * size:
        return whole
    if len(rows) != size:
        advice = f" For a {len(rows)}x{len(rows)} puzzle, set size = {len(rows)}."
        square = 4 <= len(rows) <= 16 and len(_split(rows[0], len(rows))) == len(rows)
        raise ValueError(f"has {len(rows)} row{'s' * (len(rows) != 1)}, but the grid has {size}.{advice * square}")
    entries = []
    for number, words in enumerate(rows, 1):
        if len(row := _split(words, size)) != size:
            count = len(words) if len(words) > size // 2 else len(row)
            raise ValueError(f"has {count} cells in row {number}, but the grid has {size} columns.")
        entries += row
    return entries


def _split(words: list[str], count: int) -> list[str]:
    return words if len(words) == count else list("".join(words))


def read_digits(text: str, board: Board) -> list[int | None]:
    known: dict[str, int | None] = {".": None, "_": None, "0": None} | {str(digit): digit for digit in board.digits}
    entries = _entries(text, board.size)
    for name, entry in zip(board.names, entries, strict=True):
        if entry not in known:
            digits = f"the digits are {board.low} to {max(board.digits)}"
            raise ValueError(f'has {quoted(entry)} at {name}, but {digits}, and "." is an empty cell.')
    return [known[entry] for entry in entries]


def read_shades(text: str, board: Board) -> tuple[bool, ...]:
    entries = _entries(text, board.size)
    for name, entry in zip(board.names, entries, strict=True):
        if entry not in ("#", "."):
            raise ValueError(f'has {quoted(entry)} at {name}. Write "#" for shaded and "." for unshaded.')
    return tuple(entry == "#" for entry in entries)


def read_regions(text: str | None, size: int) -> tuple[int, ...]:
    if text is None:
        return box_regions(size)
    if text.strip().lower() == "none":
        return (NO_REGION,) * (size * size)
    entries = _entries(text, size)
    sizes = Counter(entry for entry in entries if entry != ".")
    for label, count in sizes.items():
        if count != size:
            raise ValueError(f"gives region {quoted(label)} {count} cells, but every region needs {size}.")
    labels = list(sizes)
    return tuple(NO_REGION if entry == "." else labels.index(entry) for entry in entries)
