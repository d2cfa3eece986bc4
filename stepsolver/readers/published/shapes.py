"""From drawings to shapes on the grid. Nothing here knows an editor or a rule."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import cos, radians, sin
from typing import NamedTuple

from stepsolver.readers.draft import Draft, Fields
from stepsolver.readers.node import Node
from stepsolver.readers.published import colours, lines
from stepsolver.readers.published.colours import Colour
from stepsolver.readers.published.drawings import Mark, Outline, Point, Stroke, centre
from stepsolver.readers.published.shape import (
    Shape,
    Step,
    apart,
    cells_at,
    compass,
    heading,
    is_inside,
    middle,
    spot_of,
)

_SIGNS = {">": (0, 1), "<": (0, -1), "^": (-1, 0), "v": (1, 0), "\u2227": (-1, 0), "\u2228": (1, 0), "\u02c4": (-1, 0)}
_ARROWS = dict(zip("←↑→↓↖↗↘↙", ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)), strict=True))
_ARROWS |= dict(zip("⬅⬆➡⬇⬉⬈⬊⬋", _ARROWS.values(), strict=True)) | dict(zip("🡐🡑🡒🡓🡔🡕🡖🡗", _ARROWS.values(), strict=True))
_SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_SIGNS |= {"\u3009": (0, 1), "\u3008": (0, -1), "\u232a": (0, 1), "\u2329": (0, -1), "\u02c5": (1, 0)}
_WHITE = colours.parse("white")
_SMALL = 0.8
"""A stroke no longer or wider than this is a symbol, and not a line."""


class _Text(NamedTuple):
    part: int
    at: Point
    text: str
    angle: float = 0

    @property
    def number(self) -> int | None:
        return Node(self.text).whole()


class _Pointer(NamedTuple):
    """A small arrow, or an arrowhead alone."""

    part: int
    at: Point
    step: Step
    colour: Colour | None


def shapes_of(draft: Draft) -> list[Shape]:
    """Every shape that the drawings can be taken for, those made of several drawings first."""
    return _Finder(draft).shapes()


class _Finder:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.plain: list[Shape] = []
        self.pointers: list[_Pointer] = []
        self.texts: dict[tuple[int, int], list[_Text]] = {}
        self.filled: list[Shape] = []
        drawn = [(part, drawing) for drawing, part in {d: i for i, d in enumerate(draft.drawings)}.items()]
        for part, drawing in drawn:
            if isinstance(drawing, Mark) and drawing.text:
                self.add_text(_Text(part, drawing.centre, drawing.text, drawing.angle))
        for part, drawing in drawn:
            if isinstance(drawing, Stroke):
                self.add_stroke(part, drawing)
            elif isinstance(drawing, Mark):
                self.add_mark(part, drawing)
        self.add_cages([(part, drawing) for part, drawing in drawn if isinstance(drawing, Outline)])

    def shapes(self) -> list[Shape]:
        pointed = [*self.little_killers(), *self.inner_pointers()]
        texts = [self.text_shape(text) for group in self.texts.values() for text in group]
        plain, circles = self.of("line"), self.of("circle")
        hollow = [circle for circle in circles if circle not in self.filled]
        between = list(lines.between_ends(plain, circles, "line between circles"))
        thermometers = list(lines.thermometers(plain, self.filled))
        taken = {part for line in (*between, *thermometers) for part in line.parts}
        return [
            *lines.arrows(self.of("arrow without a circle"), plain, [*circles, *self.of("pill")]),
            *thermometers,
            *between,
            *lines.between_ends(plain, self.of("diamond"), "line between diamonds"),
            *lines.from_marks(plain, self.of("diamond"), "line from a diamond"),
            *(replace(s, kind="hollow thermometer") for s in lines.thermometers(plain, hollow) if not s.parts & taken),
            *self.plain,
            *pointed,
            *texts,
        ]

    def of(self, kind: str) -> list[Shape]:
        return [shape for shape in self.plain if shape.kind == kind]

    def add(self, kind: str, colour: Colour | None, part: int, cells: Sequence[int] = (), **fields: object) -> None:
        self.plain.append(Shape(kind, colour, frozenset([part]), tuple(cells), fields))

    def add_text(self, text: _Text) -> None:
        for symbol in _ARROWS.keys() & set(text.text):
            self.pointers.append(_Pointer(text.part, text.at, _turned(_ARROWS[symbol], text.angle), None))
        if words := "".join(char for char in text.text if char not in _ARROWS and char not in "\ufe0e\ufe0f").strip():
            self.texts.setdefault(spot_of(text.at), []).append(text._replace(text=words))

    def texts_near(self, point: Point, reach: float) -> list[_Text]:
        """In reading order."""
        row, column = spot_of(point)
        spots = ((row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1))
        near = [text for spot in spots for text in self.texts.get(spot, ()) if apart(text.at, point) <= reach]
        return sorted(near, key=lambda text: text.at)

    def take(self, texts: Sequence[_Text]) -> str:
        for text in texts:
            self.texts[spot_of(text.at)].remove(text)
        return " ".join(text.text for text in texts)

    def add_stroke(self, part: int, stroke: Stroke) -> None:
        """A white stroke is the outline of another, or hides a part of the grid."""
        points, size = stroke.points, self.draft.size
        if len(set(points)) < 2 or not (colour := colours.ink(stroke.colour)):
            return
        extent = max(max(axis) - min(axis) for axis in zip(*points, strict=True))
        cells = lines.path_of(self.draft, points)
        is_symbol = len(cells) < 2 or _is_chevron(points) or _leaves_centre(stroke)
        if (extent <= _SMALL and is_symbol) or (extent <= 1 and _is_diamond(points)):
            self.add_symbol(part, stroke, colour)
        elif direction := _diagonal(points, size):
            self.add("diagonal", colour, part, direction=direction)
        elif len(cells) > 1 and stroke.head:
            self.add("arrow without a circle", colour, part, cells)
        elif len(cells) > 1:
            for stretch in lines.without_retracing(cells):
                self.add("line", colour, part, stretch)
        elif stroke.head and not is_inside(self.draft, points[0]):
            self.add_symbol(part, stroke, colour)
        else:
            self.add("line off the cells", colour, part)

    def add_symbol(self, part: int, stroke: Stroke, colour: Colour) -> None:
        points, at = stroke.points, middle(stroke.points)
        if stroke.head:
            step = heading(points[-2], points[-1])
            at = centre(spot_of(at)) if _leaves_centre(stroke) and is_inside(self.draft, at) else at
        elif _is_chevron(points):
            step = heading(middle([points[0], points[2]]), points[1])
        elif not is_inside(self.draft, at) and len(points) == 2:
            step = heading(*sorted(points, key=lambda point: -self.outside_by(point)))
        else:
            step = _outlined_arrow(points)
        if step == (0, 0):
            cells = cells_at(self.draft, at)
            self.add("diamond" if len(cells) == 1 and _is_diamond(points) else "small drawing", colour, part, cells)
        else:
            self.pointers.append(_Pointer(part, at, step, colour))

    def outside_by(self, point: Point) -> float:
        return max(-min(point), max(point) - self.draft.size)

    def add_mark(self, part: int, mark: Mark) -> None:
        fill, border = colours.ink(mark.fill), colours.ink(mark.border)
        short, long = sorted((mark.width, mark.height))
        if not (fill or border) or short <= 0:
            return
        colour, cells = fill or border, cells_at(self.draft, mark.centre)
        if long > 1.3:
            covered = self.covered(mark)
            kind = "pill" if mark.rounded and short < 1.1 and len(covered) > 1 else "cells" if fill else "frame"
            self.add(kind, border or fill if kind == "pill" else colour, part, covered)
        elif not cells or not is_inside(self.draft, mark.centre):
            if not self.texts_near(mark.centre, 0.3):
                self.add(
                    f"outside {'circle' if mark.rounded else 'square'}", colour, part, (), **self.beside(mark.centre)
                )
        elif len(cells) == 1:
            self.add_cell_mark(part, mark, colour, cells)
        else:
            texts = self.texts_near(mark.centre, max(0.25, long / 2) if len(cells) == 4 else 0.2)
            if not mark.rounded and texts and len(cells) == 2:
                return
            self.add_border_mark(part, mark, fill or _WHITE, cells, self.take(texts))

    def add_cell_mark(self, part: int, mark: Mark, colour: Colour | None, cells: Sequence[int]) -> None:
        if mark.rounded:
            kind = "circle" if min(mark.width, mark.height) >= 0.45 else "spot"
        else:
            kind = "diamond" if 30 < mark.angle % 90 < 60 else "cells" if mark.width > 0.92 else "square"
        self.add(kind, colour, part, cells)
        if kind == "circle" and colours.ink(mark.fill):
            self.filled.append(self.plain[-1])

    def add_border_mark(self, part: int, mark: Mark, colour: Colour | None, cells: Sequence[int], text: str) -> None:
        digits, number = self.listed_digits(text), Node(text).whole()
        if len(cells) == 4 and digits:
            self.add("quad", colour, part, cells, digits=self.draft.spell(digits))
            return
        kind = ("dot" if mark.rounded else "bar") if len(cells) == 2 else "corner dot"
        fields: Fields = {} if number is None else {"value": number}
        kind = f"numbered {kind}" if fields else f"marked {kind}" if text else kind
        self.plain.append(Shape(kind, colour, frozenset([part]), tuple(cells), fields, note="" if fields else text))

    def listed_digits(self, text: str) -> list[int]:
        words = re.findall(r"[0-9]" if self.draft.digits[-1] < 10 else r"[0-9]{1,2}", text)
        return [] if re.search(r"[^0-9\s,]", text) else sorted(map(int, words))

    def covered(self, mark: Mark) -> list[int]:
        turn, draft = radians(mark.angle), self.draft
        found = []
        for cell in range(draft.size**2):
            down, across = (a - b for a, b in zip(centre(divmod(cell, draft.size)), mark.centre, strict=True))
            along, off = across * cos(turn) + down * sin(turn), down * cos(turn) - across * sin(turn)
            if abs(along) < mark.width / 2 and abs(off) < mark.height / 2:
                found.append(cell)
        return found

    def add_cages(self, cages: Sequence[tuple[int, Outline]]) -> None:
        """A cage of one cell is a killer cage only among others, and with a total that one digit can make."""
        caged = {cell for _, cage in cages if len(cage.cells) > 1 for cell in cage.cells}
        for part, cage in sorted(cages, key=lambda entry: len(entry[1].cells) > 1):
            total = Node(cage.text).whole()
            if len(cage.cells) > 1 or not cage.text or (caged and total in self.draft.digits and {*cage.cells} - caged):
                self.add_cage(part, cage)
            else:
                self.add_text(_Text(part, _corner(self.draft, cage), cage.text))

    def add_cage(self, part: int, cage: Outline) -> None:
        """Its total may be a text of its own, in the corner of its first cell."""
        corner = self.texts_near(_corner(self.draft, cage), 0.2)
        text = cage.text or self.take(corner[:1])
        for cell in cage.cells if cage.text else ():
            near = self.texts_near(centre(divmod(cell, self.draft.size)), 0.55)
            self.take([copy for copy in near if copy.text == text and len(cells_at(self.draft, copy.at)) == 1])
        total = Node(text).whole()
        kind = "cage" if cage.killer else "drawn cage"
        fields: Fields = {} if total is None else {"sum": total}
        colour = colours.parse(cage.colour)
        self.plain.append(Shape(kind, colour, frozenset([part]), cage.cells, fields, note="" if fields else text))

    def little_killers(self) -> Iterator[Shape]:
        """Each diagonal that is pointed at from outside takes the nearest number that is left."""
        pointing: dict[tuple[int, ...], list[_Pointer]] = {}
        for pointer in (pointer for pointer in self.pointers if self.outside_by(pointer.at) > -0.1):
            if all(pointer.step) and (cells := self.diagonal_from(pointer)):
                pointing.setdefault(cells, []).append(pointer)
            else:
                fields = self.beside(pointer.at) | {"look": compass(pointer.step)}
                yield Shape("outside arrow", None, frozenset([pointer.part]), fields=fields)
        offers = []
        for cells, (pointer, *_) in pointing.items():
            behind = (pointer.at[0] - 0.3 * pointer.step[0], pointer.at[1] - 0.3 * pointer.step[1])
            near = (text for text in self.texts_near(behind, 0.95) if not is_inside(self.draft, text.at))
            offers += [(apart(text.at, behind), cells, text) for text in near]
        labels: dict[tuple[int, ...], _Text] = {}
        for _, cells, text in sorted(offers):
            if cells not in labels and text not in labels.values():
                labels[cells] = text
        for cells, pointers in pointing.items():
            words = self.take([labels[cells]] if cells in labels else [])
            parts, total = frozenset(pointer.part for pointer in pointers), Node(words).whole()
            if total is None:
                yield Shape("diagonal arrow", None, parts, cells, note=words)
            else:
                yield Shape("little killer", None, parts, cells, {"sum": total})

    def diagonal_from(self, pointer: _Pointer) -> tuple[int, ...]:
        (down, across), size = pointer.step, self.draft.size
        offset = round(pointer.at[0] * down - pointer.at[1] * across)
        found = []
        for row in range(size)[::down]:
            column = round(((row + 0.5) * down - offset) * across - 0.5)
            if 0 <= column < size and (row + 0.5 - pointer.at[0]) * down > 0:
                found.append(row * size + column)
        return tuple(found)

    def inner_pointers(self) -> Iterator[Shape]:
        """One on an edge is an inequality sign. Those in one cell make one shape."""
        groups: dict[tuple[tuple[int, ...], Colour | None], list[_Pointer]] = {}
        for pointer in self.pointers:
            if self.outside_by(pointer.at) > -0.1:
                continue
            cells = cells_at(self.draft, pointer.at)
            if sign := self.sign(pointer.part, cells, pointer.step):
                yield sign
            else:
                cells = lines.path_of(self.draft, [centre(spot_of(pointer.at))])
                groups.setdefault((cells, pointer.colour), []).append(pointer)
        for (cells, colour), pointers in groups.items():
            look = " ".join(map(compass, sorted({pointer.step for pointer in pointers})))
            yield Shape("small arrow", colour, frozenset(pointer.part for pointer in pointers), cells, {"look": look})

    def sign(self, part: int, cells: Sequence[int], step: Step) -> Shape | None:
        """Listed from its wide end to its point."""
        ahead = step[0] * self.draft.size + step[1]
        if len(cells) != 2 or all(step) or abs(ahead) != cells[1] - cells[0]:
            return None
        return Shape("inequality sign", None, frozenset([part]), tuple(cells if ahead > 0 else cells[::-1]))

    def text_shape(self, text: _Text) -> Shape:
        cells, parts = cells_at(self.draft, text.at), frozenset([text.part])
        value: Fields = {} if text.number is None else {"value": text.number}
        note, noun = ("", "number") if value else (text.text, "text")
        if not cells or not is_inside(self.draft, text.at):
            return Shape(f"outside {noun}", None, parts, (), self.beside(text.at) | value, note=note)
        if len(cells) == 2 and text.text.upper() in ("X", "V", "XV"):
            sign = self.sign(text.part, cells, (1, 0)) if text.text == "v" and self.has_signs() else None
            return sign or Shape(text.text.upper(), None, parts, cells)
        if text.text in _SIGNS and (sign := self.sign(text.part, cells, _turned(_SIGNS[text.text], text.angle))):
            return sign
        if len(cells) == 4 and (digits := self.listed_digits(text.text)):
            return Shape("quad", None, parts, cells, {"digits": self.draft.spell(digits)})
        return Shape(noun, None, parts, cells, value, note=note)

    def has_signs(self) -> bool:
        return any(text.text in "<>^" for group in self.texts.values() for text in group)

    def beside(self, point: Point) -> Fields:
        return self.draft.beside(spot_of(point)) or {}


def _corner(draft: Draft, cage: Outline) -> Point:
    row, column = divmod(min(cage.cells), draft.size)
    return row + 0.2, column + 0.22


def _turned(step: Step, angle: float) -> Step:
    turn = radians(angle)
    return heading((0, 0), (step[0] * cos(turn) + step[1] * sin(turn), step[1] * cos(turn) - step[0] * sin(turn)))


def _is_chevron(points: Sequence[Point]) -> bool:
    return len(points) == 3 and abs(apart(points[0], points[1]) - apart(points[1], points[2])) < 0.05


def _leaves_centre(stroke: Stroke) -> bool:
    """An arrow within one cell that points outward. One that points inward is the end of a longer arrow."""
    first, last = stroke.points[0], stroke.points[-1]
    own = centre(spot_of(first))
    return stroke.head and spot_of(first) == spot_of(last) and apart(first, own) < apart(last, own)


def _is_diamond(points: Sequence[Point]) -> bool:
    at = middle(points)
    return points[0] == points[-1] and sorted(heading(at, point) for point in set(points)) == _SIDES


def _outlined_arrow(points: Sequence[Point]) -> Step:
    """The direction of an arrow that is drawn round its outline, starting from its tail; otherwise (0, 0)."""
    tail = points[0]
    tip = max(points, key=lambda point: apart(tail, point))
    length = apart(tail, tip)
    widths = [abs((p[0] - tail[0]) * (tip[1] - tail[1]) - (p[1] - tail[1]) * (tip[0] - tail[0])) for p in points]
    barbs = [point for point, width in zip(points, widths, strict=True) if width > 0.8 * max(widths)]
    pointed = len(set(barbs)) == 2 and all(apart(barb, tip) < apart(barb, tail) for barb in barbs)
    return heading(tail, tip) if len(set(points)) >= 5 and pointed and max(widths) < length**2 / 2 else (0, 0)


def _diagonal(points: Sequence[Point], size: int) -> str:
    """Which main diagonal a stroke follows from corner to corner, if any."""
    top, bottom = min(points), max(points)
    if top[0] < 0.3 and bottom[0] > size - 0.3:
        if all(abs(down - across) < 0.1 for down, across in points):
            return "down"
        if all(abs(down + across - size) < 0.1 for down, across in points):
            return "up"
    return ""
