"""The whole puzzle as shapes, and the small drawings that stand beside its rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

from stepsolver.model.board import Board
from stepsolver.model.puzzle import Puzzle
from stepsolver.reports.drawing.looks import LOOKS, sketches
from stepsolver.reports.drawing.shapes import CELL, Shape, box, centre, circle, label, number, outline, strokes
from stepsolver.reports.drawing.sheet import OUTSIDE_DEPTH, Sheet, Sketch

_ORDER = {look: rank for rank, look in enumerate(LOOKS)}
_ORDER |= {name: _ORDER["renban"] for name, look in LOOKS.items() if look.family == "line"}
_SHADE_MARK = 23.5 - 23.5j


class Drawing(NamedTuple):
    """One clue's shapes. `position` is its place among the puzzle's clues."""

    position: int
    style: str
    title: str
    shapes: list[Shape]


class Swatch(NamedTuple):
    view: str
    style: str
    shapes: list[Shape]


class Entries(NamedTuple):
    """What is written on a picture, and what is lit."""

    shades: list[Shape]
    digits: list[Shape]
    lit_cells: list[Shape]
    lit_clues: Sequence[int] = ()


class Picture:
    """All that stays the same from step to step."""

    def __init__(self, puzzle: Puzzle, margin: int = 0) -> None:
        self.board = board = puzzle.board
        self.palette = _palette(board)
        self._givens = set(puzzle.givens)
        self._sketches = sketches(board, puzzle.clues)
        sheet = Sheet(board)
        every = [(at, part) for at, sketch in enumerate(self._sketches) if sketch for part in (sketch, *sketch.others)]
        whole = [
            Drawing(at, _style(sketch), puzzle.clues[at].name(board), list(LOOKS[sketch.look].draw(sheet, sketch)))
            for at, sketch in sorted(every, key=lambda pair: _ORDER[pair[1].look])
        ]
        parts = (_part(drawing, writing) for writing in (False, True) for drawing in whole)
        self.clues = [part for part in parts if part.shapes]
        room = {side: 8 + OUTSIDE_DEPTH * max(depth, margin) for side, depth in sheet.margins.items()}
        start = -complex(room["left"] + 16, room["top"] + 14)
        self.view = _view(start, complex(sheet.side + room["right"], sheet.side + room["bottom"]) - start)
        self.paper = box("paper", sheet.side * (0.5 + 0.5j), sheet.side, sheet.side)
        self.grid = [*_grid(board), *_snake_ends(board), *_coordinates(board, start + 10 + 10j)]

    def entries(
        self,
        digits: Iterable[tuple[int, int]],
        shades: Iterable[tuple[int, bool]],
        lit_cells: Iterable[int] = (),
        lit_clues: Sequence[int] = (),
        marks: Mapping[int, Sequence[int]] | None = None,
    ) -> Entries:
        board, filled = self.board, dict(digits)
        written = [
            label("digit given" if (cell, digit) in self._givens else "digit", centre(board, cell), digit)
            for cell, digit in filled.items()
        ]
        for cell, pencilled in (marks or {}).items():
            written += [_pencil_mark(board, cell, digit) for digit in pencilled if cell not in filled]
        return Entries(
            [shape for cell, shaded in shades if board.shading for shape in _shade(centre(board, cell), shaded)],
            written,
            [box("flagged", centre(board, cell), CELL - 6, CELL - 6, 4) for cell in lit_cells],
            lit_clues,
        )

    def draws(self, clues: Iterable[int]) -> bool:
        """Whether any of these clues is on the picture. A rule of the whole grid is not."""
        return any(self._sketches[position] for position in clues)

    def swatch(self, position: int) -> Swatch | None:
        """A clue as it would look in the first cells of the grid."""
        if (sketch := self._sketches[position]) is None:
            return None
        sheet = Sheet(self.board)
        moved, start, extent = _specimen(sheet, sketch)
        cell = [box("rules", start + extent / 2, CELL, CELL)] if moved.fields.get("cells") == "r2c2" else []
        return Swatch(_view(start, extent), _style(sketch), [*cell, *LOOKS[sketch.look].draw(sheet, moved)])


def _palette(board: Board) -> str:
    """The colours of the shades, as a class in board.css. They go with what the shades are, or are called."""
    if not board.shading:
        return "plain"
    if board.shade_word(True) == "water":
        return "blue-green"
    if any(shaded for shaded, _ in board.shading.shape):
        return "green-cream"
    few = (*board.shading.per_house, *board.shading.per_digit)
    return "gold-grey" if any(shaded and 2 * count < board.size for shaded, count in few) else "grey-cream"


def _snake_ends(board: Board) -> list[Shape]:
    stated = board.shading.ends if board.shading else ()
    return [box("snake-end", centre(board, cell), CELL - 12, CELL - 12, 12) for _, ends in stated for cell in ends]


def _part(drawing: Drawing, writing: bool) -> Drawing:
    """A clue's small writing, which goes over every other clue, or the rest of it."""
    return drawing._replace(shapes=[s for s in drawing.shapes if s.style.startswith(("tag", "corner")) == writing])


def _view(start: complex, extent: complex) -> str:
    return " ".join(map(number, (start.real, start.imag, extent.real, extent.imag)))


def _style(sketch: Sketch) -> str:
    kind = f" {sketch.fields.get('kind', '')}" if sketch.look == "indexer" else ""
    return f"is-{sketch.look}{kind}{' conditional' if 'when' in sketch.fields or sketch.doubtful else ''}"


def _shade(at: complex, shaded: bool) -> Iterator[Shape]:
    name = "shaded" if shaded else "unshaded"
    yield box(name, at, CELL, CELL)
    yield box("shaded-mark", at + _SHADE_MARK, 5, 5) if shaded else circle("unshaded-mark", at + _SHADE_MARK, 2.5)


def _pencil_mark(board: Board, cell: int, digit: int) -> Shape:
    columns = ceil(sqrt(board.size))
    row, column = divmod(digit - board.low, columns)
    place = complex(column - (columns - 1) / 2, row - (ceil(board.size / columns) - 1) / 2)
    return label("pencil-mark" + " small" * (board.size > 9), centre(board, cell) + place * 46 / columns, digit)


def _grid(board: Board) -> Iterator[Shape]:
    side = board.size * CELL
    yield strokes(
        "rules", (run for at in range(CELL, side, CELL) for run in ([at, at + side * 1j], [at * 1j, side + at * 1j]))
    )
    yield from (outline("border", board, house.cells, 0) for house in board.houses if house.kind == "box")
    yield box("border", side * (0.5 + 0.5j), side, side)


def _coordinates(board: Board, corner: complex) -> Iterator[Shape]:
    for index in range(1, board.size + 1):
        yield label("coordinate", complex((index - 0.5) * CELL, corner.imag), f"c{index}")
        yield label("coordinate", complex(corner.real + 1, (index - 0.5) * CELL), f"r{index}")


def _specimen(sheet: Sheet, sketch: Sketch) -> tuple[Sketch, complex, complex]:
    """The clue moved to r1c1, with the corner and extent of a window on it."""
    family, square = LOOKS[sketch.look].family, 1 + 1j

    def moved(**fields: object) -> Sketch:
        return replace(sketch, fields={**sketch.fields, **fields}, seat=0, seats=1)

    if family == "outside":
        first = {"value": sketch.fields["value"][:1]} if sketch.look == "runs" else {}
        return moved(side="top", index=1, **first), 8 - 44j, 44 * square
    if sketch.look == "little-killer":
        return moved(cells="r1c2 r2c3"), 20 - 42j, 46 * square
    if family == "diagonal":
        return sketch, (sheet.side - CELL) / 2 * square, CELL * square
    if family == "edge":
        return moved(cells="r1c1 r1c2"), 40 + (15j if sketch.tag else 10j), 40 * square
    if family == "corner":
        return moved(cells="r1c1 r1c2 r2c1 r2c2"), 37 + 40j, 46 * square
    if family in ("line", "rider"):
        return moved(cells="r1c1 r1c2"), 20 + 10j, 80 + 40j
    if family == "ends":
        return moved(cells="r1c1 r1c2 r1c3"), 0, 3 * CELL + CELL * 1j
    if family == "arrow":
        return moved(cells="r1c1" if "over" in sketch.fields else "r1c1 r1c2", over="r1c2", pill=1), 0, 100 + CELL * 1j
    if family == "area" and sketch.look.endswith(("cage", "sum", "count", "product")):
        return moved(cells="r1c1 r1c2"), -4 * square, 60 + 40j
    if family in ("bulb", "area"):
        return moved(cells="r1c1 r1c2", copy=""), 0, 2 * CELL + CELL * 1j
    return moved(cells="r2c2"), CELL * square, CELL * square
