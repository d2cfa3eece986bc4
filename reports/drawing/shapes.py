"""Shapes, and the geometry of cells."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from stepsolver.model.board import Board

CELL = 60
"""A cell's side. A point is a complex number, with the grid's top left corner at 0 and rows running down."""

_SIDES = (-1j, 1, 1j, -1)


class Shape(NamedTuple):
    """An SVG element. `style` is its CSS classes."""

    tag: str
    style: str
    attributes: dict[str, str]
    text: str = ""


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def centre(board: Board, cell: int) -> complex:
    return complex(cell % board.size + 0.5, cell // board.size + 0.5) * CELL


def middle(points: Sequence[complex]) -> complex:
    return sum(points) / len(points)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def _shape(tag: str, style: str, text: str = "", **numbers: float) -> Shape:
    return Shape(tag, style, {name: number(value) for name, value in numbers.items()}, text)


def circle(style: str, at: complex, radius: float) -> Shape:
    return _shape("circle", style, cx=at.real, cy=at.imag, r=radius)


def box(style: str, at: complex, width: float, height: float, rounding: float = 0) -> Shape:
    return _shape("rect", style, x=at.real - width / 2, y=at.imag - height / 2, width=width, height=height, rx=rounding)


def label(style: str, at: complex, text: object) -> Shape:
    return _shape("text", style, str(text), x=at.real, y=at.imag)


def strokes(style: str, runs: Iterable[Iterable[complex]], closed: bool = False) -> Shape:
    """One path through each run of points."""
    parts = ["M" + " ".join(f"{number(p.real)},{number(p.imag)}" for p in run) + "Z" * closed for run in runs]
    return Shape("path", style, {"d": "".join(parts)})


def diamond(style: str, at: complex, radius: float) -> Shape:
    return strokes(style, [[at + side * radius for side in _SIDES]], closed=True)


def barb(tip: complex, heading: complex, length: float) -> list[complex]:
    """The three points of an arrowhead."""
    back = -unit(heading) * length
    return [tip + back * (0.8 + 0.6j), tip, tip + back * (0.8 - 0.6j)]


def outline(style: str, board: Board, cells: Collection[int], inset: float) -> Shape:
    """The border of a set of cells, drawn that far inside it."""
    points = {centre(board, cell) for cell in cells}

    def reach(at: complex, out: complex, along: complex) -> complex:
        """How far a side runs: it stops short at an outer corner and runs on at an inner one."""
        if at + along * CELL not in points:
            return along * (CELL / 2 - inset)
        return along * (CELL / 2 + (inset if at + (along + out) * CELL in points else 0))

    return strokes(
        style,
        (
            [at + out * (CELL / 2 - inset) + reach(at, out, out * turn) for turn in (-1j, 1j)]
            for at in (centre(board, cell) for cell in sorted(cells))
            for out in _SIDES
            if at + out * CELL not in points
        ),
    )


def touching(points: Sequence[complex]) -> bool:
    """Whether a line through these cell centres moves as a king does."""
    return all(abs(here - there) < 1.5 * CELL for here, there in pairwise(points))


def connected(board: Board, cells: Collection[int]) -> bool:
    reached = sorted(cells)[:1]
    for cell in reached:
        reached += [other for other in board.neighbours[cell] if other in cells and other not in reached]
    return len(reached) == len(set(cells))
