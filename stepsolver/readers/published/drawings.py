"""What an editor draws, in terms that no one editor owns. Lengths are in cells, and colours are as in CSS."""

from typing import NamedTuple

Point = tuple[float, float]
"""Down and across from the grid's top left corner."""


class Stroke(NamedTuple):
    """`head` is an arrowhead at the last point."""

    points: tuple[Point, ...]
    colour: str
    head: bool = False


class Mark(NamedTuple):
    """An ellipse or a rectangle, a text, or both. `angle` is in degrees, clockwise."""

    centre: Point
    width: float = 0
    height: float = 0
    rounded: bool = False
    fill: str = ""
    border: str = ""
    text: str = ""
    angle: float = 0


class Outline(NamedTuple):
    """A cage. `killer` says that its editor takes it for a killer cage."""

    cells: tuple[int, ...]
    colour: str = ""
    text: str = ""
    killer: bool = False


Drawing = Stroke | Mark | Outline


def centre(spot: tuple[int, int]) -> Point:
    return spot[0] + 0.5, spot[1] + 0.5
