"""Read a Penpa+ link. It holds drawings on a lattice of numbered points, and its rules only as text."""

import re
import zlib
from base64 import b64decode
from binascii import Error as BadBase64
from collections.abc import Iterable, Iterator
from itertools import accumulate

from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.readers.draft import Draft, plain_board
from stepsolver.readers.editors import common, parse
from stepsolver.readers.limits import MOST_UNPACKED, check_shape
from stepsolver.readers.messages import excerpt
from stepsolver.readers.node import Node
from stepsolver.readers.published.drawings import Mark, Outline, Point, Stroke
from stepsolver.readers.published.shape import on_border, spot_of
from stepsolver.readers.published.statements import without_html

_KEYS = """
_:__a 7:nobulbthermo 6:killercages 4:deletelineE 5:polygon 0:squareframe D:direction 3:arrows T:thermo 2:freelineE
F:freeline 1:numberS 8:command_replay U:command_undo R:command_redo B:board P:special Y:symbol N:number C:cage W:wall
E:lineE L:line S:surface M:edit_mode G:grid A:pu_a Q:pu_q 9:qa
"""
_TOKENS = {key[0]: f'"{key[2:]}"' for key in _KEYS.split()} | {"O": "null", "Z": "z"}
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
_NO_RULE = ("command_replay", "command_undo", "command_redo")
_READ = ("number", "numberS", "symbol", "surface", "line", "freeline", "lineE", "freelineE", "cage", "killercages")
_LISTS = ("thermo", "nobulbthermo", "arrows", "direction")

_GREY = "#cfcfcf"
_SURFACES = {1: "#444444", 2: "#b3ffb3", 3: "#f0f0f0", 4: "black", 5: "#c0e0ff", 6: "#ffa3a3", 7: "#ffffa3", 8: _GREY}
_SURFACES |= {9: "#ffb3ff", 10: "#ffcc80", 11: "#cc99ff", 12: "#eecab1"}
_LINES = {3: "green", 30: "green", 5: "#999999", 6: _GREY, 8: "red", 9: "#187bcd"}
_FILLS = {1: "white", 8: "white", 2: "black", 3: _GREY, 5: _GREY, 9: _GREY}
_SIZES = {"L": 0.86, "M": 0.7, "S": 0.44, "SS": 0.26}
_THICK = (2, 21)
_DIRECTIONS = ((0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1))
_OFFSETS = ((0.5, 0.5), (1, 1), (1, 0.5), (0.5, 1))
_INSIDE = ((0.2, 0.22), (0.2, 0.78), (0.8, 0.22), (0.8, 0.78), (0.2, 0.5), (0.5, 0.8), (0.5, 0.2), (0.8, 0.5))
_BORDER = 2
_MOST_POINTS = 12
"""For each cell of the lattice."""


def read(link: str) -> Draft:
    fields = _fields(link)
    if not fields.get("p"):
        raise PuzzleError("it holds no puzzle. Copy the whole of it again.")
    text = re.sub(r"z(.)", lambda found: _TOKENS.get(found[1], found[0]), _inflated(fields["p"]))
    reader = _Reader(text.split("\n"))
    draft = reader.read()
    if fields.get("a") and reader.field(20) != "true":
        reader.read_answer(parse(_inflated(fields["a"])))
    return draft


def is_cut_short(link: str) -> bool:
    try:
        return not _inflated(_fields(link).get("p", ""))
    except PuzzleError:
        return True


def _fields(link: str) -> dict[str, str]:
    """A form decoder would turn each + of the data into a space."""
    return dict(part.partition("=")[::2] for part in re.split(r"[#?&]", link) if "=" in part)


def _inflated(payload: str) -> str:
    packed = re.split(r"[^A-Za-z0-9+/]", payload.strip().replace(" ", "+"))[0]
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = inflater.decompress(b64decode(f"{packed}=="), MOST_UNPACKED + 1)
    except (zlib.error, BadBase64):
        raise PuzzleError("it is damaged or cut short. Copy the whole of it again.") from None
    if len(data) > MOST_UNPACKED:
        raise PuzzleError(f"it unpacks to more than {MOST_UNPACKED:,} characters, which is the limit")
    if not inflater.eof:
        raise PuzzleError("it is cut short: its end is missing. Copy the whole of it again.")
    return data.decode(errors="replace")


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.lines, self.header = lines, lines[0].split(",")
        if lines[0][:1].isdigit():
            raise UnsupportedError("it is from the first version of Penpa. Open it in Penpa+ and share it again.")
        if self.field(0) not in ("square", "sudoku"):
            raise UnsupportedError(f'its grid is of the kind "{excerpt(self.field(0))}", and not made of squares')
        columns, rows = (Node(self.field(at), "its header").integer() for at in (1, 2))
        if min(columns, rows) < 1:
            raise PuzzleError("its grid has no cells")
        self.width, self.area = columns + 2 * _BORDER, (columns + 2 * _BORDER) * (rows + 2 * _BORDER)
        self.layer = self.part(3, "its drawing")
        self.top = self.left = 0
        self.top, self.left, size = self.find_grid()
        title, author = (self.text(at).partition(": ")[2] for at in (15, 16))
        self.draft = Draft(size, title=title, author=author, rules=without_html(self.text(18)).strip())

    def field(self, at: int) -> str:
        return self.header[at] if at < len(self.header) else ""

    def text(self, at: int) -> str:
        return re.sub("|".join(_ESCAPES), lambda found: _ESCAPES[found[0]], self.field(at))

    def part(self, at: int, name: str) -> Node:
        line = self.lines[at].strip() if at < len(self.lines) else ""
        return Node(parse(line).value if line else None, name)

    def find_grid(self) -> tuple[int, int, int]:
        """The board's cells; or, on a larger board with a drawn frame, what the thick edges enclose."""
        board = [
            spot_of(self.point(Node(k))) for k in accumulate(n.integer() for n in self.part(5, "its cells").items())
        ]
        if not board:
            raise PuzzleError("its grid has no cells")
        (top, bottom), (left, right) = ((min(axis), max(axis) + 1) for axis in zip(*board, strict=True))
        edges = {frozenset(edge) for edge in self.thick_edges()}
        if corners := [corner for edge in edges for corner in edge]:
            (up, down), (first, last) = ((round(min(axis)), round(max(axis))) for axis in zip(*corners, strict=True))
            rim = [{(y, x), (y, x + 1)} for y in (up, down) for x in range(first, last)]
            if down - up == last - first > 3 and edges.issuperset(map(frozenset, rim)):
                return up, first, down - up
        check_shape(bottom - top, right - left)
        if len(set(board)) < (bottom - top) ** 2:
            raise UnsupportedError("some cells of its grid have been cut out")
        return top, left, bottom - top

    def point(self, number: Node) -> Point:
        if not 0 <= (index := number.integer()) < _MOST_POINTS * self.area:
            raise number.wrong("a point of the grid")
        kind, cell = divmod(index, self.area)
        if kind < len(_OFFSETS):
            down, across = _OFFSETS[kind]
        else:
            cell, corner = divmod(index % (4 * self.area), 4)
            down, across = _INSIDE[corner + 4 * (kind >= 8)]
        row, column = divmod(cell, self.width)
        return row + down - self.top, column + across - self.left

    def placed(self, table: Node) -> Iterator[tuple[Point, Node]]:
        """A key may end in a letter, which marks a second entry for its point."""
        return ((self.point(Node(key.rstrip("E"), table.place)), table[key]) for key in table.filled_keys())

    def pieces(self, *keys: str) -> Iterator[tuple[tuple[Point, Point], int]]:
        """A key with one point is a small cross, which is a solver's note."""
        for table in (self.layer[key] for key in keys):
            for key in table.filled_keys():
                if len(ends := key.split(",")) == 2:
                    first, second = (self.point(Node(end, table.place)) for end in ends)
                    yield (first, second), table[key].integer()

    def thick_edges(self) -> list[tuple[Point, Point]]:
        return [ends for ends, style in self.pieces("lineE") if style in _THICK]

    def read(self) -> Draft:
        draft = self.draft
        check_shape(draft.size, draft.size)
        self.read_regions()
        self.read_numbers()
        self.read_lines()
        self.read_cages()
        for point, entry in self.placed(self.layer["symbol"]):
            self.read_symbol(point, *(*entry.items(), Node(None), Node(None))[:2])
        for point, entry in self.placed(self.layer["surface"]):
            draft.draw(Mark(point, 1, 1, fill=_SURFACES.get(entry.whole() or 0, _GREY)))
        strangers = (key for key in self.layer.filled_keys() if key not in (*_READ, *_LISTS, *_NO_RULE))
        draft.unread += [f'the drawings of kind "{excerpt(key)}"' for key in strangers]
        if self.field(4) not in ("", "0") or "-1" in (self.field(5), self.field(6)):
            draft.unread.append("the turn or reflection of the grid, so cell names are those from before it")
        if self.part(13, "its custom colours") and any(self.part(14, "its colours")[key] for key in _READ + _LISTS):
            draft.objection = "It has custom colours, which are not read, so its lines cannot be told apart."
        draft.understood.append("givens and regions: from the drawing")
        self.read_progress(self.part(4, "its answer layer"))
        return draft

    def read_regions(self) -> None:
        draft = self.draft
        walls = {((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in self.thick_edges()}
        pairs = ((cell, other) for cell, beside in enumerate(plain_board(draft.size).neighbours) for other in beside)
        joined = [pair for pair in pairs if _between(draft.size, *pair) not in walls]
        groups = _groups(joined, range(draft.size**2))
        draft.set_regions(groups if len(groups) > 1 else [])

    def read_numbers(self) -> None:
        givens = {}
        for point, entry in self.placed(self.layer["number"]):
            text, _, kind = (*entry.items(), Node(None), Node(None))[:3]
            if kind.text() == "7":
                cell = self.draft.cell_at(spot_of(point))
                digits = [digit for digit, flag in enumerate(text.items(), 1) if flag]
                self.draft.restrict([(cell, digits)] if cell is not None and digits else [])
            elif kind.text() == "1" and not on_border(point):
                givens[spot_of(point)] = text
            else:
                self.draft.draw(Mark(point, text=text.text()))
        common.give(self.draft, givens)
        for point, entry in self.placed(self.layer["numberS"]):
            self.draft.draw(Mark(point, text="".join(item.text() for item in entry.items()[:1])))

    def read_lines(self) -> None:
        draft = self.draft
        for at, corners in ((11, ((0, 0), (draft.size, draft.size))), (14, ((draft.size, 0), (0, draft.size)))):
            if self.field(at) == "1":
                draft.draw(Stroke(corners, _GREY))
        for key in _LISTS:
            for points in filter(None, (tuple(map(self.point, item.items())) for item in self.layer[key].items())):
                draft.draw(Stroke(points, _GREY if "thermo" in key else "#999999", head="thermo" not in key))
                if key in ("thermo", "arrows"):
                    draft.draw(Mark(points[0], 0.8, 0.8, True, _GREY if key == "thermo" else "white", "#999999"))
        styles: dict[int, list[tuple[Point, Point]]] = {}
        others = (piece for piece in self.pieces("lineE") if piece[1] not in _THICK)
        for ends, style in (*self.pieces("line", "freeline", "freelineE"), *others):
            styles.setdefault(style, []).append(ends)
        for style, pieces in styles.items():
            for points in _strung(pieces):
                draft.draw(Stroke(points, _LINES.get(style, "black")))

    def read_cages(self) -> None:
        """A cage that was drawn by hand has only the pieces of its outline."""
        draft = self.draft
        listed = [self.cells(map(self.point, item.items())) for item in self.layer["killercages"].items()]
        caged = {cell for cells in listed for cell in cells}
        pairs = [cells for ends, _ in self.pieces("cage") if (cells := self.cells(ends)) and caged.isdisjoint(cells)]
        drawn = _groups([(pair[0], pair[-1]) for pair in pairs], {cell for pair in pairs for cell in pair})
        beside = plain_board(draft.size).neighbours
        for cells in filter(None, (*listed, *drawn)):
            around = (cell for cell in range(draft.size**2) if len(beside[cell]) == 4 and {*beside[cell]} <= {*cells})
            if cells in drawn and set(around) - set(cells):
                common.sketch(draft, "hand-drawn cage round a cell", cells)
            else:
                draft.draw(Outline(tuple(cells), killer=True))

    def cells(self, points: Iterable[Point]) -> list[int]:
        return sorted({cell for point in points if (cell := self.draft.cell_at(spot_of(point))) is not None})

    def read_symbol(self, point: Point, style: Node, name: Node) -> None:
        shape, _, size = name.text().rpartition("_")
        number = style.whole() or 0
        if shape in ("circle", "square", "diamond") and size in _SIZES:
            width, angle = _SIZES[size], 45 * (shape == "diamond")
            self.draft.draw(Mark(point, width, width, shape == "circle", _FILLS.get(number, ""), "black", angle=angle))
        elif name.text() == "inequality" and number:
            self.draft.draw(Mark(point, text="<^>\u2228"[(number - 1) % 4]))
        elif name.text() == "arrow_eight":
            for direction in (step for step, flag in zip(_DIRECTIONS, style.items(), strict=False) if flag):
                self.draw_arrow(point, direction)
        elif name.text().startswith("arrow_") and 0 < number <= len(_DIRECTIONS) and "four" not in name.text():
            self.draw_arrow(point, _DIRECTIONS[number - 1])
        else:
            common.sketch(self.draft, f"{name.text()} symbol", self.cells([point]))

    def draw_arrow(self, at: Point, step: tuple[int, int]) -> None:
        points = tuple((at[0] + step[0] * reach, at[1] + step[1] * reach) for reach in (0.15, 0.4))
        self.draft.draw(Stroke(points, "black", head=True))

    def read_progress(self, layer: Node) -> None:
        """The answer layer is a player's grid, or the solution if it is full."""
        draft = self.draft
        for point, entry in self.placed(layer["number"]):
            text, _, kind = (*entry.items(), Node(None), Node(None))[:3]
            if kind.text() == "1" and (digit := text.whole()) is not None:
                draft.progress.digits.update(dict.fromkeys(self.cells([point]), digit))
        for point, entry in self.placed(layer["surface"]):
            colour = _SURFACES.get(entry.whole() or 0, _GREY)
            draft.progress.colours.update(dict.fromkeys(self.cells([point]), (colour,)))
        if len(digits := draft.progress.digits | draft.givens) == draft.size**2:
            draft.store([digits[cell] for cell in sorted(digits)])

    def read_answer(self, answer: Node) -> None:
        digits: dict[int, int | None] = {}
        for entry in (item.text() for numbers in answer.items()[4:5] for item in numbers.items()):
            place, _, digit = entry.partition(",")
            digits |= dict.fromkeys(self.cells([self.point(Node(place, "its answer"))]), Node(digit).whole())
        if digits:
            self.draft.store([digits.get(cell, self.draft.givens.get(cell)) for cell in range(self.draft.size**2)])


def _between(size: int, cell: int, other: int) -> Point:
    return (cell // size + other // size + 1) / 2, (cell % size + other % size + 1) / 2


def _groups(pairs: Iterable[tuple[int, int]], cells: Iterable[int]) -> list[list[int]]:
    groups = {cell: {cell} for cell in cells}
    for first, second in pairs:
        if groups[first] is not groups[second]:
            merged = groups[first] | groups[second]
            groups |= dict.fromkeys(merged, merged)
    return [sorted(group) for cell, group in sorted(groups.items()) if cell == min(group)]


def _strung(pieces: Iterable[tuple[Point, Point]]) -> Iterator[tuple[Point, ...]]:
    """Join pieces wherever two, and no more, meet. Loops come last, since they have no end to start from."""
    beside: dict[Point, list[Point]] = {}
    for first, second in pieces:
        beside.setdefault(first, []).append(second)
        beside.setdefault(second, []).append(first)
    stops = {point for point, others in beside.items() if len(others) != 2}
    for start in sorted(beside, key=lambda point: (point not in stops, point)):
        while beside[start]:
            points = [start]
            while beside[points[-1]] and (len(points) == 1 or points[-1] not in stops):
                points.append(beside[points[-1]].pop())
                beside[points[-1]].remove(points[-2])
            yield tuple(points)
