"""Place drawings on cells, so that a setter can turn them into clues by naming their type."""

import colorsys
import re
from collections.abc import Sequence
from itertools import groupby, pairwise, product
from math import floor

from stepsolver.readers.draft import Draft, Fields, Spot
from stepsolver.readers.node import Node

Point = tuple[float, float]
"""Down and across from the grid's top left corner, in cells."""

_HEX = re.compile(r"#?([0-9a-f]{6})(?:[0-9a-f]{2})?|#([0-9a-f]{3})[0-9a-f]?")
_HUES = ((15, "red"), (42, "orange"), (70, "yellow"), (165, "green"), (190, "teal"), (255, "blue"), (315, "purple"))
_ON_BORDER = 0.14


def centre(spot: Spot) -> Point:
    return spot[0] + 0.5, spot[1] + 0.5


def outside(size: int, spot: Spot) -> Fields | None:
    """The `side` and `index` of a place beside a row or a column."""
    row, column = spot
    if 0 <= column < size and not 0 <= row < size:
        return {"side": "top" if row < 0 else "bottom", "index": column + 1}
    if 0 <= row < size and not 0 <= column < size:
        return {"side": "left" if column < 0 else "right", "index": row + 1}
    return None


def diagonal(draft: Draft, spot: Spot, down: int, right: int) -> list[int]:
    """The cells met from a place outside the grid, if the first step enters it."""
    cells: list[int] = []
    while (cell := draft.cell_at(spot := (spot[0] + down, spot[1] + right))) is not None:
        cells.append(cell)
    return cells


def line(draft: Draft, points: Sequence[Point], colour: str, noun: str = "line") -> None:
    """Sketch a line by the cells that it passes through."""
    spots = [(floor(down), floor(across)) for down, across in points]
    on_borders = all(len(_touched(down)) > 1 or len(_touched(across)) > 1 for down, across in points)
    if on_borders or any(draft.cell_at(spot) is None for spot in spots):
        draft.sketch(_look(colour, f"{noun} off the cells"), {}, colour)
        return
    path = [spots[0], *(spot for start, end in pairwise(spots) for spot in _walk(start, end))]
    cells = [row * draft.size + column for (row, column), _ in groupby(path)]
    draft.sketch(_look(colour, noun), {"cells": draft.names(cells)}, colour)


def mark(draft: Draft, point: Point, shape: str, colour: str, text: Node) -> None:
    """Sketch a shape or a text: in a cell, on the border of two, at the corner of four, or outside the grid."""
    spots = list(product(_touched(point[0]), _touched(point[1])))
    cells = [cell for spot in spots if (cell := draft.cell_at(spot)) is not None]
    if not cells:
        beside = outside(draft.size, (floor(point[0]), floor(point[1]))) or {}
        noun = "number" if text.whole() is not None else "text" if text.text() else shape
        draft.sketch(f"outside {noun}", beside | _value(text), _note(colour, text))
    else:
        area(draft, cells, "dot" if shape == "circle" and len(cells) == 2 else shape, colour, text)


def area(draft: Draft, cells: Sequence[int], noun: str, colour: str, text: Node) -> None:
    amount = _value(text, "sum" if noun == "cage" else "value")
    draft.sketch(_look(colour, noun), {"cells": draft.names(cells)} | amount, _note(colour, text))


def start_at_bulbs(draft: Draft) -> None:
    """Turn each line that ends in a circle around: thermometers and arrows are listed from the bulb."""
    bulbs = {sketch.fields.get("cells") for sketch in draft.sketches if sketch.look.endswith("circle")}
    for sketch in draft.sketches:
        cells = str(sketch.fields.get("cells", "")).split()
        if sketch.look.endswith("line") and cells and cells[-1] in bulbs and cells[0] not in bulbs:
            sketch.fields["cells"] = " ".join(reversed(cells))


def _value(text: Node, key: str = "value") -> Fields:
    return {} if text.whole() is None else {key: text.whole()}


def _note(colour: str, text: Node) -> str:
    return f'{colour} marked "{text.text()}"' if text.text() and text.whole() is None else colour


def _touched(coordinate: float) -> list[int]:
    border = round(coordinate)
    return [border - 1, border] if abs(coordinate - border) < _ON_BORDER else [floor(coordinate)]


def _walk(start: Spot, end: Spot) -> list[Spot]:
    """The cells after `start`. Editors list only the bends of a line."""
    down, across = end[0] - start[0], end[1] - start[1]
    if down and across and abs(down) != abs(across):
        return [end]
    length = max(abs(down), abs(across))
    return [(start[0] + down * step // length, start[1] + across * step // length) for step in range(1, length + 1)]


def _look(colour: str, noun: str) -> str:
    name = _colour_name(colour.lower())
    return noun if not name or (name == "black" and noun in ("cage", "text")) else f"{name} {noun}"


def _colour_name(colour: str) -> str:
    if not (found := _HEX.fullmatch(colour)):
        return colour if colour.isalpha() and colour not in ("none", "transparent") else ""
    channels = bytes.fromhex(found[1] or "".join(2 * digit for digit in found[2]))
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(channel / 255 for channel in channels))
    if brightness < 0.2:
        return "black"
    if saturation < 0.08:
        return "white" if brightness > 0.95 else "grey"
    return next((name for limit, name in _HUES if hue * 360 < limit), "pink" if hue * 360 < 345 else "red")
