"""Clues that are drawn as lines."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from stepsolver.reports.drawing.shapes import Shape, barb, box, circle, diamond, label, middle, strokes, touching, unit
from stepsolver.reports.drawing.sheet import Sheet, Sketch

_LANES = (0j, 10 + 7j, -10 - 7j, -7 + 12j, 7 - 12j)
_RING = 24
_BRANCHING = ("whisper", "parity")
"""Rules about neighbours mean the same whether two lines meet or one line branches."""


def _route(sheet: Sheet, sketch: Sketch) -> list[complex]:
    """A line's points, moved aside if it would run along another line or merge with one of its own colour."""
    cells = sheet.cells(sketch)
    places: list[Hashable] = [
        *map(frozenset, pairwise(cells)),
        *((sketch.look, c) for c in cells if sketch.look not in _BRANCHING),
    ]
    lane = sheet.lane(places, tuple(cells))
    return [point + _LANES[lane % len(_LANES)] for point in sheet.points(sketch)]


def _tag(sketch: Sketch, points: Sequence[complex]) -> Iterator[Shape]:
    """The tag sits where the line first leaves a cell, clear of the digits."""
    if sketch.tag:
        links = list(pairwise(points)) or [(points[0], points[0] + 40j)]
        lap, link = divmod(sketch.seat, len(links))
        at = middle(links[link]) + unit(links[link][1] - links[link][0]) * 15j * lap
        yield box("tag-plate", at, 6 + 8 * len(sketch.tag), 14, 7)
        yield label("tag", at, sketch.tag)


def _between_rings(points: Sequence[complex], first: float, last: float) -> list[complex]:
    """A line with its ends cut back."""
    if len(points) < 2:
        return list(points)
    start, end = points[0] + unit(points[1] - points[0]) * first, points[-1] + unit(points[-2] - points[-1]) * last
    return [start, *points[1:-1], end]


def line(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    points = _route(sheet, sketch)
    if touching(points):
        run = points if len(points) > 1 else points * 2
        styles = ["line core"] if sketch.seat else ["casing", "line"]
        yield from (strokes(style + " broad" * (sketch.seats > 1 and not sketch.seat), [run]) for style in styles)
    else:
        yield strokes("leap", [points])
        yield from (circle("blob", point, 12) for point in points)
    yield from _tag(sketch, points)


def zipper(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    yield from line(sheet, sketch)
    if len(points := _route(sheet, sketch)) % 2:
        yield circle("blob", points[len(points) // 2], 15)


def index_line(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """A blob marks the first place."""
    yield from (*line(sheet, sketch), circle("blob", _route(sheet, sketch)[0], 13))


def thermo(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    points = sheet.points(sketch)
    yield from (strokes("casing", [points]), circle("bulb-casing", points[0], 23))
    yield from (strokes("line", [points]), circle("blob", points[0], 22))
    if sketch.fields.get("slow"):
        yield from (strokes("hollow", [points]), circle("hollow-blob", points[0], 17))
    yield from _tag(sketch, points)


def ringed(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """A line whose two ends are special: circles, or diamonds for a lockout line."""
    points = sheet.points(sketch)
    shaft = _between_rings(points, _RING, _RING)
    yield strokes("shaft", [shaft])
    end = diamond if sketch.look == "lockout" else circle
    yield from (end("ring", point, _RING) for point in (points[0], points[-1]))
    if sketch.look == "double-arrow" and len(points) > 1:
        heads = [(shaft[0], points[0] - points[1]), (shaft[-1], points[-1] - points[-2])]
        yield strokes("shaft", [barb(tip, heading, 11) for tip, heading in heads])
    yield from _tag(sketch, points)


def arrow(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    points, length = sheet.points(sketch), sketch.fields.get("pill", 1)
    yield from pill_arrow(sketch, points[:length], points[length:])


def pill(points: Sequence[complex]) -> Iterator[Shape]:
    first, last = points[0], points[-1]
    if touching(points) and (first.real == last.real or first.imag == last.imag):
        span = last - first
        yield box("ring", middle([first, last]), abs(span.real) + 2 * _RING, abs(span.imag) + 2 * _RING, _RING)
    else:
        yield strokes("leap", [points])
        yield from (circle("ring", point, _RING) for point in points)


def pill_arrow(sketch: Sketch, total: Sequence[complex], parts: Sequence[complex]) -> Iterator[Shape]:
    yield from pill(total)
    if parts:
        points = [min(total, key=lambda point: abs(point - parts[0])), *parts]
        shaft = _between_rings(points, _RING, -6)
        yield strokes("shaft", [shaft, barb(shaft[-1], points[-1] - points[-2], 13)])
        yield from _tag(sketch, points)


def diagonal(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    side = sheet.side
    yield strokes("shaft", [[side * 1j, side] if sketch.fields.get("direction") == "up" else [0, side + side * 1j]])
