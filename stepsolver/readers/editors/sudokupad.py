"""Read the JSON of SudokuPad, where cells, regions and cages have a meaning and all else is drawn."""

from stepsolver.model.errors import UnsupportedError
from stepsolver.readers.draft import Draft, Spot, plain_board
from stepsolver.readers.editors import common, drawings
from stepsolver.readers.editors.drawings import Point
from stepsolver.readers.limits import SIZES, check_shape
from stepsolver.readers.messages import excerpt
from stepsolver.readers.node import Node

_SWITCHES = {"antiknight": "anti-knight", "antiking": "anti-king", "nonconsecutive": "non-consecutive"}
_NOTES = ("title", "author", "rules", "solution", "norowcol", *_SWITCHES)
_READ = {"cells", "regions", "cages", "metadata", "metaData", "global", "lines", "arrows", "overlays", "underlays"}
_NO_RULE = {
    *("id", "cellSize", "videos", "duration", "publishedAt", "settings", "source"),
    *("foglight", "fogofwar", "triggereffect"),
}


def read(document: Node) -> Draft:
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.rows = [row.items() for row in document["cells"].items()]
        self.width = max(map(len, self.rows))
        self.top, self.left, size = self.find_grid()
        self.draft = Draft(size)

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
        strangers = (key for key in document.filled_keys() if key not in {*_READ, *_NO_RULE, *_NOTES})
        draft.unread += [f'the key "{excerpt(key)}"' for key in strangers]
        return draft

    def read_cells(self) -> None:
        cells = {(r - self.top, c - self.left): cell for r, row in enumerate(self.rows) for c, cell in enumerate(row)}
        common.give(self.draft, {spot: cell["value"] for spot, cell in cells.items()})
        keys = (key for cell in cells.values() for key in cell.filled_keys() if key not in ("value", "given"))
        self.draft.unread += [f'the cell key "{excerpt(key)}"' for key in keys]

    def read_notes(self) -> None:
        document, draft = self.document, self.draft
        notes: dict[str, list[str]] = {key: [] for key in _NOTES}
        for holder in (document["metadata"], document["metaData"], document):
            for key in _NOTES:
                notes[key] += [holder[key].text()] if holder[key] else []
        for cage in document["cages"].items():
            if (note := common.labelled(cage["value"].text())) and note[0] in notes:
                notes[note[0]].append(note[1])
        for name in (item.text() for item in document["global"].items()):
            if name in _SWITCHES:
                notes[name].append("true")
            else:
                draft.unread.append(f'the global rule "{excerpt(name)}"')
        draft.title, draft.author = (next(iter(notes[key]), "") for key in ("title", "author"))
        draft.rules = "\n".join(dict.fromkeys(notes["rules"]))
        switched = {key for key, texts in notes.items() if any(text.lower() not in ("", "false") for text in texts)}
        for key, kind in _SWITCHES.items():
            if key in switched:
                draft.add(kind)
        if "norowcol" in switched:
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
        total, unique = label.whole(), cage["unique"].value
        ordinary = not cage["hidden"] and cage["style"].text() in ("", "killer") and len(cells) <= draft.size
        if unique and not ordinary and not label.text():
            if not self.is_house(cells):
                draft.add("extra-region", cells)
        elif not ordinary or (total is None and (label.text() or unique is False)):
            drawings.area(draft, cells, "cage", cage["outlineC"].text(), label)
        elif unique is False:
            draft.add("sum", cells, value=total)
        else:
            draft.add("cage", cells, sum=total)

    def is_house(self, cells: list[int]) -> bool:
        regions = self.draft.regions or plain_board(self.draft.size).regions
        in_one_region = len({regions[cell] for cell in cells}) == 1 and regions[cells[0]] >= 0
        return in_one_region or tuple(cells) in self.rows_and_columns()

    def read_drawings(self) -> None:
        for key, noun in (("lines", "line"), ("arrows", "arrow")):
            for item in filter(None, self.document[key].items()):
                points = [self.point(point) for point in item["wayPoints"].items()]
                drawings.line(self.draft, points, item["color"].text(), noun)
        for key in ("underlays", "overlays"):
            for item in filter(None, self.document[key].items()):
                filled = item["backgroundColor"].text()
                outlined = item["borderColor"].text()
                shape = "circle" if item["rounded"] else "rectangle"
                if item["text"].text() and not (outlined and item["rounded"]):
                    shape, filled, outlined = "text", "", ""
                drawings.mark(self.draft, self.point(item["center"]), shape, filled or outlined, item["text"])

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
