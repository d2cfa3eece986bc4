"""Clues that are drawn in cells, on edges and corners, around groups of cells and outside the grid."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase

from stepsolver.model.board import Board
from stepsolver.reports.drawing.shapes import (
    CELL,
    Shape,
    barb,
    box,
    centre,
    circle,
    label,
    middle,
    outline,
    strokes,
    unit,
)
from stepsolver.reports.drawing.sheet import Sheet, Sketch

_ROMAN = {5: "V", 10: "X", 15: "XV"}


def spaced(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part != "" and part is not None)


def listed_digits(board: Board, fields: Mapping[str, object]) -> list[str]:
    text = str(fields["digits"])
    return text.split() if " " in text or board.size + board.low > 10 else list(text)


def _edges(sheet: Sheet, sketch: Sketch) -> Iterator[tuple[complex, complex, list[Shape]]]:
    """For each two cells in a row: where their mark goes, the way from one to the other, and its trimmings."""
    for here, there in pairwise(sheet.points(sketch)):
        way, at = unit(there - here), middle([here, there])
        across = 1j if here.imag == there.imag else 1
        at += across * 16 * (sketch.seat - (sketch.seats - 1) / 2)
        extras = [strokes("leap", [[here, there]])] if abs(there - here) > 1.5 * CELL else []
        extras.append(circle("spot", at, 12.5))
        if sketch.tag:
            beside = across * (1 if 2 * sketch.seat >= sketch.seats - 1 else -1)
            extras.append(label("tag halo", at + beside * (12 + 3 * len(sketch.tag)), sketch.tag))
        yield at, way, extras


def _denial(sketch: Sketch, at: complex, radius: float) -> list[Shape]:
    stroke = radius * (1 - 1j)
    return [strokes("denial", [[at - stroke, at + stroke]])] if sketch.fields.get("negate") else []


def dot(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    amount = sketch.fields.get("difference", sketch.fields.get("ratio"))
    for at, _, extras in _edges(sheet, sketch):
        yield from (*extras, circle("dot", at, 7 if amount is None else 9))
        if amount is not None:
            yield label("in-dot", at, amount)
        yield from _denial(sketch, at, 8)


def pair_sum(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    total = sketch.fields["sum"]
    for at, _, extras in _edges(sheet, sketch):
        yield from (*extras, label("on-edge halo", at, _ROMAN.get(total, total)), *_denial(sketch, at, 8))


def greater_than(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    for at, way, extras in _edges(sheet, sketch):
        sign = [barb(at + way * 4.5, way, 11)]
        yield from (*extras, strokes("sign-halo", sign), strokes("sign", sign))


def quad(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    cells, digits = sheet.cells(sketch), listed_digits(sheet.board, sketch.fields)
    if tuple(sorted(cells)) not in sheet.board.windows:
        yield from area(sheet, sketch, spaced("no" if sketch.fields.get("negate") else "has", *digits))
        return
    at, half = middle(sheet.points(sketch)), (len(digits) + 1) // 2
    yield circle("spot", at, 21)
    yield circle("plate denied" if sketch.fields.get("negate") else "plate", at, 16)
    rows = [(0j, digits)] if len(digits) < 3 else [(-6j, digits[:half]), (6j, digits[half:])]
    yield from (label("in-quad", at + shift, " ".join(row)) for shift, row in rows)
    if tag := spaced("not" if sketch.fields.get("negate") else "", sketch.tag):
        yield label("tag halo", at + 23j, tag)


def area(sheet: Sheet, sketch: Sketch, text: str, field: str = "cells") -> Iterator[Shape]:
    """A dashed border with writing in its first cell."""
    if cells := sheet.cells(sketch, field):
        lane = sheet.lane((("area", cell) for cell in cells), ("area", *sorted(cells)))
        yield outline("fence", sheet.board, set(cells), 4 + 3 * min(lane, 3))
        yield from sheet.corner(min(cells), spaced(text, sketch.tag))


def cage(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    yield from area(sheet, sketch, spaced(sketch.fields.get("sum")))


def _tagged(sheet: Sheet, sketch: Sketch) -> list[Shape]:
    return [shape for cell in sheet.cells(sketch) for shape in sheet.corner(cell, sketch.tag)]


def parity_cells(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    if "when" in sketch.fields:
        # These often cover much of the grid, and an odd and an even rule often share their cells.
        yield from (sheet.foot(cell, sketch.look[0] + sketch.tag) for cell in sheet.cells(sketch))
        return
    for at in sheet.points(sketch):
        yield circle("wash", at, 23) if sketch.look == "odd" else box("wash", at, 44, 44)
    yield from _tagged(sheet, sketch)


def _washed(sheet: Sheet, cells: Sequence[int]) -> Iterator[Shape]:
    yield from (box("wash", centre(sheet.board, cell), CELL, CELL) for cell in cells)


def extreme(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """Minimum and maximum cells, with a sign at each edge that points to the smaller side."""
    cells, board, signs = sheet.cells(sketch), sheet.board, []
    for cell in cells:
        at = centre(board, cell)
        for way in (unit(centre(board, other) - at) for other in board.neighbours[cell] if other not in cells):
            signs.append(barb(at + way * 28, way, 7) if sketch.look == "maximum" else barb(at + way * 22, -way, 7))
    yield from (*_washed(sheet, cells), strokes("sign", signs), *_tagged(sheet, sketch))


def extra_region(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    cells = sheet.cells(sketch)
    yield from (*_washed(sheet, cells), outline("rim", sheet.board, set(cells), 3))
    yield from sheet.corner(min(cells), sketch.tag)


def clone(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    letter = ascii_uppercase[sheet.turn("clones", sketch.fields["cells"]) % len(ascii_uppercase)]
    for cells in filter(None, (sheet.cells(sketch), sheet.cells(sketch, "copy"))):
        yield from (*_washed(sheet, cells), outline("rim", sheet.board, set(cells), 3))
        yield from sheet.corner(cells[0], spaced(letter, sketch.tag))


def candidates(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    for cell in sheet.cells(sketch):
        yield from sheet.corner(cell, spaced(f"{{{sketch.fields['digits']}}}", sketch.tag))


def indexer(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    yield from (*_washed(sheet, sheet.cells(sketch)), *_tagged(sheet, sketch))


def rings(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    yield from (circle("ring", at, 24) for at in sheet.points(sketch))
    yield from _tagged(sheet, sketch)


def _short(value: object) -> str:
    return str(value).replace(" to ", "\N{HORIZONTAL ELLIPSIS}")


def outside(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    fields = sketch.fields
    text = ("\N{NOT EQUAL TO}" if fields.get("negate") else "") + _short(fields["value"])
    at = sheet.outside(fields["side"], fields["index"], (sketch.look, text, sketch.tag))
    yield circle("spot", at, 18)
    yield label("outside long" if len(text) > 2 else "outside", at - 4j * bool(sketch.tag), text)
    if sketch.tag:
        yield label("tag", at + 12j, sketch.tag)


def runs(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    """The items in reading order, so that the first is furthest from the grid, as in Japanese sums."""
    items = sketch.fields["value"] or ["\N{EMPTY SET}"]
    for place, item in reversed(list(enumerate(items))):
        at = sheet.outside(sketch.fields["side"], sketch.fields["index"], (sketch.look, str(items), sketch.tag, place))
        tag = sketch.tag if place == len(items) - 1 else ""
        yield circle("spot", at, 18)
        yield label("outside long" if len(str(item)) > 2 else "outside", at - 4j * bool(tag), _short(item))
        if tag:
            yield label("tag", at + 12j, tag)


def shades(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    sign = {"shaded": "■", "unshaded": "□", "same": "=", "different": "≠"}[sketch.fields["shade"]]
    tag = sketch.tag.removesuffix(sign)
    return (shape for cell in sheet.cells(sketch) for shape in sheet.corner(cell, tag + sign))


def little_killer(sheet: Sheet, sketch: Sketch) -> Iterator[Shape]:
    points, size, total = sheet.points(sketch), sheet.board.size, sketch.fields.get("sum", sketch.fields.get("value"))
    way = points[1] - points[0] if len(points) > 1 else _across_corner(points[0])
    start = points[0] - way
    row, column = round(start.imag / CELL + 0.5), round(start.real / CELL + 0.5)
    exits = {"top": row == 0, "bottom": row == size + 1, "left": column == 0, "right": column == size + 1}
    side = next((side for side, beyond in exits.items() if beyond), None)
    if side is None or abs(way) > 1.5 * CELL:
        yield from area(sheet, sketch, f"\N{GREEK CAPITAL LETTER SIGMA}{total}")
        return
    vertical = side in ("top", "bottom")
    place = sheet.outside(side, column if vertical else row, (sketch.look, way))
    # The number slides along its margin until it is in line with the cells.
    at = points[0] + way * ((place - points[0]).imag / way.imag if vertical else (place - points[0]).real / way.real)
    tip = at + unit(way) * 27
    yield circle("spot", at, 16)
    yield label("outside long", at, total)
    yield strokes("sign", [[at + unit(way) * 15, tip], barb(tip, way, 6)])
    if sketch.tag:
        yield label("tag halo", at - unit(way) * 18, sketch.tag)


def _across_corner(at: complex) -> complex:
    """The way along the diagonal that holds only this corner cell."""
    return complex(1 if at.real < CELL else -1, -1 if at.imag < CELL else 1) * CELL
