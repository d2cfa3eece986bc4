"""Counts, sums and islands, whose look depends on their fields."""

from collections.abc import Iterator, Mapping
from typing import Any

from stepsolver.model.board import Board
from stepsolver.reports.drawing import lines, marks
from stepsolver.reports.drawing.shapes import Shape, barb, box, circle, connected, diamond, strokes, touching, unit
from stepsolver.reports.drawing.sheet import Sheet, Sketch

_COMPASS = {"n": -1j, "ne": 1 - 1j, "e": 1, "se": 1 + 1j, "s": 1j, "sw": -1 + 1j, "w": -1, "nw": -1 - 1j}
_SIGMA = "\N{GREEK CAPITAL LETTER SIGMA}"
_MEASURES = {"size": "#", "sum": _SIGMA, "height": "\N{BLACK UP-POINTING TRIANGLE}", "size_times_sum": "\xd7"}


def look_of(board: Board, fields: Mapping[str, Any]) -> str:
    """Which of the drawers here suits a `count`, `sum` or `product`."""
    if "side" in fields:
        return f"outside-{fields['type']}"
    if "look" in fields:
        return f"looking-{fields['type']}"
    if fields.keys() <= {"type", "cells", "value", "reads"} and fields["type"] == "sum" and _is_diagonal(board, fields):
        return "little-killer"
    return f"{'pointing' if 'over' in fields else 'group'}-{fields['type']}"


def _is_diagonal(board: Board, fields: Mapping[str, Any]) -> bool:
    """Whether the cells run diagonally from one edge to another."""
    cells = [board.names.index(name) for name in fields["cells"].split()]
    return len(cells) > 1 and any(
        [board.step(cell, down, right) for cell in cells] == [*cells[1:], None]
        and board.step(cells[0], -down, -right) is None
        for down in (-1, 1)
        for right in (-1, 1)
    )


def _target(sketch: Sketch) -> str:
    fields = sketch.fields
    if "value" not in fields:
        return ""
    sign = {"sum": _SIGMA, "product": "\xd7", "count": "#"}[fields["type"]]
    value = str(fields["value"])
    least, _, most = value.partition("-")
    if sign == "#" and least.isdecimal() and most and "look" not in fields:
        value = f"{least}+" if int(most) >= len(fields.get("over", fields.get("cells")).split()) else value
    return sign + ("\N{NOT EQUAL TO}" if fields.get("negate") else "") + value


def looking(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """Arrows for whole lines, a circle for what is in sight, and a square for next-door cells."""
    reach, cells, points = sketch.fields.get("reach", "all"), sheet.cells(sketch), sheet.points(sketch)
    ways = [_COMPASS[name] for name in sketch.fields["look"].split()]
    separate = sketch.fields.get("each") == "cell"
    if len(cells) > 1 and not separate:
        yield from lines.pill(points)
    for cell, at in list(zip(cells, points, strict=True))[: None if separate else 1]:
        if reach == "sight":
            yield circle("ring", at, 23)
        elif reach == "next":
            yield box("ring", at, 46, 46, 6)
        if reach not in ("sight", "next"):
            tips = [(way, at + way * (27 if abs(way) == 1 else 24)) for way in ways]
            yield strokes("arrow", [run for way, tip in tips for run in ([at + way * 5, tip], barb(tip, way, 10))])
        elif len(ways) < len(_COMPASS) or reach == "sight":
            yield strokes("pointer", [barb(at + way * (28.5 if abs(way) == 1 else 24), way, 6) for way in ways], True)
        target = _target(sketch)
        yield from sheet.corner(cell, marks.spaced(target, sketch.tag.removeprefix(target[:1])))


def pointing(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    total, parts = sheet.points(sketch), sheet.points(sketch, "over")
    joined = touching(parts) and any(touching([point, parts[0]]) for point in total)
    if joined and "value" not in sketch.fields and not set(total) & set(parts):
        yield from lines.pill_arrow(sketch, total, parts)
        return
    yield from marks.area(sheet, sketch, _target(sketch), "over")
    if total:
        yield from lines.pill(total)
    if total and not set(total) & set(parts):
        nearest = min(parts, key=lambda point: abs(point - total[0]))
        way = unit(nearest - total[0])
        yield strokes("leap", [[total[0] + way * 24, nearest - way * 24]])


def rider(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """A further rule for a line that is drawn already. It shows only when it is cited."""
    yield strokes("rider", [sheet.points(sketch)])
    yield from sheet.corner(sheet.cells(sketch)[0], _target(sketch) or marks.spaced(sketch.fields.get("sum")))


def group(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    cells, points = sheet.cells(sketch), sheet.points(sketch)
    ordered = sketch.fields.get("each") in ("segment", "pair") or "reach" in sketch.fields
    if touching(points) and (ordered or not connected(sheet.board, cells)):
        yield strokes("leap", [points])
        yield from sheet.corner(cells[0], marks.spaced(_target(sketch), sketch.tag))
    else:
        yield from marks.area(sheet, sketch, _target(sketch))


def island(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """A circle when the digit gives the size, a square when it gives the sum, a peak when it gives the height."""
    fields, cell, at = sketch.fields, sheet.cells(sketch)[0], sheet.points(sketch)[0]
    written = [sign + str(fields[key]) for key, sign in _MEASURES.items() if fields.get(key, "digit") != "digit"]
    sheet.turn(("island", cell), "island")
    if fields.get("size") == "digit":
        yield circle("ring", at, 24)
    if fields.get("sum") == "digit":
        yield box("ring", at, 48, 48)
    if fields.get("height") == "digit":
        yield strokes("pointer", [barb(at - 29j, -1j, 10)], True)
    yield from sheet.corner(cell, marks.spaced(*written, sketch.tag))


def islands(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """A diamond in each cell that has an island to itself, unless an island clue marks it already."""
    for cell, at in zip(sheet.cells(sketch), sheet.points(sketch), strict=True):
        yield diamond("rider" if sheet.turn(("island", cell), "islands") else "ring", at, 26)
