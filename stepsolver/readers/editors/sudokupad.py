"""Read the JSON of SudokuPad, where cells, regions and cages have a meaning and all else is drawn."""

import re

from stepsolver.model.errors import UnsupportedError
from stepsolver.readers.draft import Draft, Spot, plain_board
from stepsolver.readers.editors import common
from stepsolver.readers.limits import SIZES, check_shape
from stepsolver.readers.messages import excerpt
from stepsolver.readers.node import Node
from stepsolver.readers.published.drawings import Mark, Outline, Point, Stroke

_NUMBER = re.compile(r"-?\d{1,5}(?:\.\d+)?")
_PLAIN_PATH = re.compile(r"[MLQ\d\s,.-]{0,20000}")
_CELL_WIDTH = 64
_READ = {"cells", "regions", "cages", "metadata", "metaData", "global", "lines", "arrows", "overlays", "underlays"}
_NO_RULE = {"id", "cellSize", "videos", "duration", "publishedAt", "settings", "source", *common.FOG_KEYS}


def read(document: Node) -> Draft:
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.rows = [row.items() for row in document["cells"].items()]
        self.width = max(map(len, self.rows))
        self.top, self.left, size = self.find_grid()
        self.draft = Draft(size, padding=(self.top, self.left))

    def find_grid(self) -> tuple[int, int, int]:
        """A grid padded for outside clues is the square that its regions fill."""
        spots = {_spot(cell) for region in self.document["regions"].items() for cell in region.items()}
        if spots and len(self.rows) * self.width <= 4 * SIZES[-1] ** 2:
            (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*spots, strict=True))
            size = bottom - top + 1
            fits = min(top, left) >= 0 and bottom < len(self.rows) and right < self.width
            if fits and size in SIZES and right - left + 1 == size and len(spots) == size * size:
                return top, left, size
        check_shape(len(self.rows), self.width)
        return 0, 0, self.width

    def read(self) -> Draft:
        document, draft = self.document, self.draft
        self.read_cells()
        draft.set_regions(cells for region in document["regions"].items() if (cells := self.cells(region)))
        self.read_notes()
        for cage in document["cages"].items():
            self.read_cage(cage)
        self.read_drawings()
        draft.fog = common.has_fog(document, document["cages"])
        strangers = (key for key in document.filled_keys() if key not in {*_READ, *_NO_RULE, *common.NOTES})
        draft.unread += [f'the key "{excerpt(key)}"' for key in strangers]
        return draft

    def read_cells(self) -> None:
        cells = {(r - self.top, c - self.left): cell for r, row in enumerate(self.rows) for c, cell in enumerate(row)}
        common.give(self.draft, {spot: cell["value"] for spot, cell in cells.items()})
        for spot, cell in cells.items():
            if (number := self.draft.cell_at(spot)) is not None:
                common.note_progress(self.draft, number, None, cell["centremarks"])
        keys = (key for cell in cells.values() for key in cell.filled_keys() if key not in ("value", "given"))
        self.draft.unread += [f'the cell key "{excerpt(key)}"' for key in keys]

    def read_notes(self) -> None:
        document, draft = self.document, self.draft
        notes = common.notes((document["metadata"], document["metaData"], document), document["cages"])
        for name in (item.text() for item in document["global"].items()):
            if name in common.SWITCHES:
                notes[name].append("true")
            else:
                draft.unread.append(f'the global rule "{excerpt(name)}"')
        draft.title, draft.author = (next(iter(notes[key]), "") for key in ("title", "author"))
        draft.rules = "\n".join(dict.fromkeys(notes["rules"]))
        for key, kind in common.SWITCHES.items():
            if common.is_on(notes[key]):
                draft.add(kind)
        if common.is_on(notes["norowcol"]):
            self.require_rows_and_columns()
        for text in notes["solution"][:1]:
            self.read_solution(common.listed_digits(Node(text)))

    def require_rows_and_columns(self) -> None:
        groups = [cage["cells"] for cage in self.document["cages"].items() if cage["unique"]]
        stated = {tuple(self.cells(group)) for group in groups}
        if not stated.issuperset(self.rows_and_columns()):
            raise UnsupportedError("digits may repeat in its rows or columns, which stepsolver cannot express")

    def rows_and_columns(self) -> list[tuple[int, ...]]:
        return [house.cells for house in plain_board(self.draft.size).houses if house.kind != "box"]

    def read_solution(self, digits: list[int | None]) -> None:
        if len(digits) == len(self.rows) * self.width:
            span = range(self.draft.size)
            digits = [digits[(self.top + row) * self.width + self.left + column] for row in span for column in span]
        self.draft.store(digits)

    def read_cage(self, cage: Node) -> None:
        draft, label = self.draft, cage["value"] if cage["value"].text() else cage["sum"]
        if common.labelled(label.text()) or label.text().upper() in common.FOG_CAGES:
            return
        if not (cells := self.cells(cage["cells"])):
            return
        unique = cage["unique"].value
        ordinary = not cage["hidden"] and cage["style"].text() in ("", "killer") and len(cells) <= draft.size
        if unique and not ordinary and not label.text():
            if not self.is_house(cells):
                draft.add("extra-region", cells)
        elif ordinary and unique is False and label.whole() is not None:
            draft.add("sum", cells, value=label.whole())
        elif label.text() or not cage["hidden"]:
            draft.draw(Outline(tuple(cells), cage["outlineC"].text(), label.text(), ordinary and unique is not False))

    def is_house(self, cells: list[int]) -> bool:
        regions = self.draft.regions or plain_board(self.draft.size).regions
        in_one_region = len({regions[cell] for cell in cells}) == 1 and regions[cells[0]] >= 0
        return in_one_region or tuple(cells) in self.rows_and_columns()

    def read_drawings(self) -> None:
        for key in ("lines", "arrows"):
            for item in filter(None, self.document[key].items()):
                points = tuple(self.point(point) for point in item["wayPoints"].items())
                for stroke in [points] if points else self.svg_strokes(item["d"].text()):
                    self.draft.draw(Stroke(stroke, item["color"].text() or "black", head=key == "arrows"))
        for key in ("underlays", "overlays"):
            for item in filter(None, self.document[key].items()):
                width, height, angle = (item[key].real() for key in ("width", "height", "angle"))
                fill, border, text = (item[key].text() for key in ("backgroundColor", "borderColor", "text"))
                place = self.point(item["center"])
                self.draft.draw(Mark(place, width, height, bool(item["rounded"]), fill, border, text, angle))

    def svg_strokes(self, path: str) -> list[tuple[Point, ...]]:
        """A line with rounded bends is an SVG path of plain points. Each bend's control point is a cell's centre."""
        if not _PLAIN_PATH.fullmatch(path):
            self.draft.unread.append("a free-hand drawing")
            return []
        lists = ([float(number) / _CELL_WIDTH for number in _NUMBER.findall(part)] for part in path.split("M")[1:])
        return [tuple((y - self.top, x - self.left) for x, y in zip(xs[::2], xs[1::2], strict=False)) for xs in lists]

    def point(self, pair: Node) -> Point:
        down, across = _pair(pair)
        return down.real() - self.top, across.real() - self.left

    def cells(self, spots: Node) -> list[int]:
        """In reading order. A group that leaves the grid has no cells, and is reported."""
        found = [self.draft.cell_at((row - self.top, column - self.left)) for row, column in map(_spot, spots.items())]
        cells = [cell for cell in found if cell is not None]
        if len(cells) < len(found):
            self.draft.unread.append("cages or regions that leave the grid")
            return []
        return sorted(set(cells))


def _pair(pair: Node) -> tuple[Node, Node]:
    if len(parts := pair.items()) != 2:
        raise pair.wrong("a row and a column")
    return parts[0], parts[1]


def _spot(pair: Node) -> Spot:
    row, column = _pair(pair)
    return row.integer(), column.integer()
