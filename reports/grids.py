"""Grids in plain characters."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from stepsolver.model.board import NO_REGION, Board, Filling, Masks, box_regions
from stepsolver.model.puzzle import Puzzle

_SHADES = {True: "#", False: ".", None: "?"}
_GAP = " " * 4


def puzzle_grid(puzzle: Puzzle) -> list[str]:
    board = puzzle.board
    lines = position_grid(board, puzzle.givens, puzzle.shades)
    if board.regions != box_regions(board.size) and set(board.regions) != {NO_REGION}:
        labels = ["." if region == NO_REGION else ascii_uppercase[region] for region in board.regions]
        lines += ["", "Regions:", *_table(board, labels)]
    return lines


def filling_grid(board: Board, filling: Filling) -> list[str]:
    return position_grid(board, enumerate(filling.digits), enumerate(filling.shaded) if board.shading else ())


def position_grid(board: Board, digits: Iterable[tuple[int, int]], shades: Iterable[tuple[int, bool]]) -> list[str]:
    """The digits, and beside them the shading if any of it is known."""
    written, shaded = dict(digits), dict(shades)
    width = len(str(board.low + board.size - 1))
    left = _table(board, [str(written.get(cell, ".")).rjust(width) for cell in board.cells])
    if not shaded:
        return left
    right = _table(board, [_SHADES[shaded.get(cell)] for cell in board.cells])
    key = f"# {board.shade_word(True)}   . {board.shade_word(False)}"
    if len(shaded) < len(board.cells):
        key += "   ? undecided"
    return [*map(_GAP.join, zip(left, right, strict=True)), " " * len(left[0]) + _GAP + key]


def candidate_grid(board: Board, masks: Masks) -> list[str]:
    joint = "," if board.low + board.size > 10 else ""
    return _table(board, [joint.join(map(str, board.digits_in(mask))) or "-" for mask in masks])


def possibility_grid(
    board: Board, digits: Sequence[Sequence[int]], unproven: Sequence[Sequence[int]], shading: str | None
) -> list[str]:
    """Each cell's digits, with the unproven ones in brackets, and below them the shading."""
    joint = "," if board.low + board.size > 10 else ""

    def entry(possible: Sequence[int], doubted: Sequence[int]) -> str:
        proven = joint.join(str(digit) for digit in possible if digit not in doubted)
        return f"{proven}({joint.join(map(str, doubted))})" if doubted else proven

    lines = _table(board, list(map(entry, digits, unproven)))
    lines += ["Digits in brackets are unproven."] if any(unproven) else []
    if shading:
        lines += ["", *_table(board, shading), f"# {board.shade_word(True)}   . {board.shade_word(False)}   ? either"]
    return lines


def _table(board: Board, entries: Sequence[str]) -> list[str]:
    """Entries in columns, with borders around ordinary boxes."""
    size = board.size
    boxed = board.regions == box_regions(size) and board.regions[0] != NO_REGION
    box_width = board.regions[:size].count(0) if boxed else size
    widths = [max(map(len, entries[column::size])) for column in range(size)]
    rows = []
    for start in range(0, size * size, size):
        padded = [entry.ljust(width) for entry, width in zip(entries[start : start + size], widths, strict=True)]
        rows.append(f"| {' | '.join(' '.join(padded[at : at + box_width]) for at in range(0, size, box_width))} |")
    border = "".join("+" if char == "|" else "-" for char in rows[0])
    box_height = size // box_width if boxed else size
    return [border, *(line for at in range(0, size, box_height) for line in (*rows[at : at + box_height], border))]
