"""Phrases that sentences share."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from stepsolver.model.board import Board
from stepsolver.words.shades import being

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def named(board: Board, cells: Iterable[int], last: str = "and", most: int = 9) -> str:
    """Cell names, cut short past `most`."""
    names = [board.names[cell] for cell in cells]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more cells"]
    return listed(names, last)


def in_runs(board: Board, cells: Iterable[int], most: int = 9) -> str:
    """Cell names, with straight runs as "r1c4 to r1c9" if there are more than `most`."""
    order = list(cells)
    if len(order) <= most:
        return named(board, order, most=most)
    left, parts = set(order), []
    while left:
        lines = (range(first := min(left), first - first % board.size + board.size), board.cells[first :: board.size])
        run = max((list(takewhile(left.__contains__, line)) for line in lines), key=len)
        parts.append(f"{board.names[first]} to {board.names[run[-1]]}" if run[2:] else board.names[first])
        left -= set(run) if run[2:] else {first}
    return listed(parts) if len(parts) <= most else named(board, order, most=most)


def numbers(values: Iterable[int], last: str = "or") -> str:
    """Numbers in order, with runs of four or more as "2 to 6"."""
    parts: list[str] = []
    for _, group in groupby(enumerate(sorted(set(values))), lambda pair: pair[1] - pair[0]):
        run = [str(value) for _, value in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return listed(parts, last)


def a_number(number: int) -> str:
    """As in "a 5" and "an 8"."""
    return f"{'an' if number in (11, 18) or str(number).startswith('8') else 'a'} {number}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in "one cell" and "12 cells"."""
    return f"{_SMALL[count] if 0 <= count < len(_SMALL) else count} {noun if count == 1 else plural or noun + 's'}"


def cell_count(counts: Sequence[int]) -> str:
    """As in "one cell" and "2, 3 or 4 cells"."""
    return counted(counts[0], "cell") if len(set(counts)) == 1 else f"{numbers(counts)} cells"


def capital(text: str) -> str:
    """Start a sentence. A cell name stays as it is."""
    return text if text[:1] == "r" and text[1:2].isdigit() else text[:1].upper() + text[1:]


def options(board: Board, mask: int, last: str = "or") -> str:
    """What a cell with these candidates can be: "3 or 4", "shaded 5", "water 2 or island 7 or 8"."""
    light, dark = mask & board.unshaded, mask >> board.size
    if not board.shading or light == dark:
        return numbers(board.digits_in(light), last)
    sides = [(shade, ranks) for shade, ranks in ((True, dark), (False, light)) if ranks]
    return f", {last} ".join(
        being(board, shade)
        if ranks == board.unshaded
        else f"{board.shade_word(shade)} {numbers(board.digits_in(ranks), last)}"
        for shade, ranks in sides
    )
