"""A drawing as a player sees it, and where on the grid a point lies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from math import floor, hypot

from stepsolver.readers.draft import Draft, Fields
from stepsolver.readers.published.colours import Colour
from stepsolver.readers.published.drawings import Point

_ON_BORDER = 0.14
_COMPASS = {(-1, 0): "n", (-1, 1): "ne", (0, 1): "e", (1, 1): "se", (1, 0): "s", (1, -1): "sw", (0, -1): "w"}
_COMPASS[-1, -1] = "nw"

Step = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Shape:
    """`cells` and `fields` place it as they would a clue.

    `parts` are the drawings that it is made of, by their position in the list. One drawing can be part of several
    shapes, such as a thermometer and a plain line, until one of them is claimed. `ends` are the circles and diamonds
    that it may share with other lines. `note` is a text on it that is no number.
    """

    kind: str
    colour: Colour | None
    parts: frozenset[int]
    cells: tuple[int, ...] = ()
    fields: Fields = field(default_factory=dict)
    ends: frozenset[int] = frozenset()
    note: str = ""

    @property
    def look(self) -> str:
        plain = not self.colour or (self.colour.name == "black" and self.kind == "cage")
        return self.kind if plain or not self.colour else f"{self.colour.name} {self.kind}"


def cells_at(draft: Draft, point: Point) -> tuple[int, ...]:
    """One cell, the two of an edge, the four of a corner, or none outside the grid."""
    spots = product(_touched(point[0]), _touched(point[1]))
    return tuple(cell for spot in spots if (cell := draft.cell_at(spot)) is not None)


def spot_of(point: Point) -> tuple[int, int]:
    return floor(point[0]), floor(point[1])


def on_border(point: Point) -> bool:
    return len(_touched(point[0])) > 1 or len(_touched(point[1])) > 1


def is_inside(draft: Draft, point: Point) -> bool:
    return min(point) > 0 and max(point) < draft.size


def apart(first: Point, second: Point) -> float:
    return hypot(first[0] - second[0], first[1] - second[1])


def middle(points: Sequence[Point]) -> Point:
    downs, acrosses = zip(*points, strict=True)
    return (min(downs) + max(downs)) / 2, (min(acrosses) + max(acrosses)) / 2


def heading(start: Point, end: Point) -> Step:
    """The nearest of the eight directions, or (0, 0)."""
    length = apart(start, end)
    down, across = ((b > a) - (b < a) if abs(b - a) > 0.38 * length else 0 for a, b in zip(start, end, strict=True))
    return down, across


def compass(step: Step) -> str:
    return _COMPASS[step]


def _touched(coordinate: float) -> list[int]:
    border = round(coordinate)
    return [border - 1, border] if abs(coordinate - border) < _ON_BORDER else [floor(coordinate)]
