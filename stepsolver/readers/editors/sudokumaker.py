"""Read the JSON of SudokuMaker. Its custom constraints are JavaScript, which is named and never run."""

from collections.abc import Callable
from itertools import pairwise

from stepsolver.model.bitset import bitset
from stepsolver.model.errors import UnsupportedError
from stepsolver.readers.draft import Draft, Fields, Spot
from stepsolver.readers.editors import common
from stepsolver.readers.limits import check_shape
from stepsolver.readers.messages import excerpt
from stepsolver.readers.node import Node
from stepsolver.readers.published.drawings import Mark, Outline, Point, Stroke, centre

_GIVENS, _REGIONS, _ROWS_AND_COLUMNS = 0, 1, 2003
_LARGEST_DIGIT = 99
_FOG = (4000, 4001)
_SWITCHES: dict[int, tuple[str, Fields]] = {
    10: ("diagonal", {"direction": "down"}),
    11: ("diagonal", {"direction": "up"}),
    12: ("anti-king", {}),
    13: ("anti-knight", {}),
    14: ("disjoint-groups", {}),
    15: ("non-consecutive", {}),
}
_CELL_SETS: dict[int, tuple[str, Fields]] = {
    100: ("even", {}),
    101: ("odd", {}),
    102: ("maximum", {}),
    103: ("minimum", {}),
    305: ("extra-region", {}),
    600: ("indexer", {"kind": "row"}),
    601: ("indexer", {"kind": "column"}),
}
_DOTS = {200: "white-dot", 201: "black-dot", 202: "pair-sum"}
_EXEMPTED_BY = {200: (201, "overrideNegativeDifferences"), 201: (200, "overrideNegativeRatios")}
_LINES = {
    400: "renban",
    401: "whisper",
    402: "palindrome",
    403: "between",
    404: "region-sum",
    405: "sequence",
    407: "lockout",
    409: "double-arrow",
}
_OUTSIDE = {501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered-room"}
_NOT_READ = {16: "global groups of digits", 304: "look-and-say cages"}


def read(puzzle: Node) -> Draft:
    return _Reader(puzzle).read()


def _covers_grid(areas: Node, size: int) -> bool:
    """No areas at all stand for the whole grid."""
    return not areas or any(area["width"].integer(0) == area["height"].integer(0) == size for area in areas.items())


class _Reader:
    def __init__(self, puzzle: Node) -> None:
        size = puzzle["width"].integer(puzzle["size"].integer(9))
        check_shape(puzzle["height"].integer(puzzle["size"].integer(size)), size)
        low = puzzle["minDigit"].integer(1)
        if (high := puzzle["maxDigit"].integer(size)) != low + size - 1 or low < 0 or high > _LARGEST_DIGIT:
            raise UnsupportedError(f"it has the digits {low} to {high}; its grid needs {size} digits from 0 to 99")
        enabled = (item for item in puzzle["constraints"].items() if not item["disabled"])
        self.constraints = [(item["type"].integer(), item) for item in enabled]
        self.codes = {code for code, _ in self.constraints}
        if puzzle["type"].text() == "custom" and _ROWS_AND_COLUMNS not in self.codes:
            raise UnsupportedError("it is a custom grid without the rules for rows and columns")
        areas = [item["areas"] for code, item in self.constraints if code == _ROWS_AND_COLUMNS]
        if areas and not any(_covers_grid(rectangles, size) for rectangles in areas):
            raise UnsupportedError("its rule for rows and columns covers only a part of the grid")
        title, author, rules = (puzzle[key].text() for key in ("name", "author", "comment"))
        self.draft = Draft(size, low=low, title=title, author=author, rules=rules)
        self.grid = puzzle["cells"].items()
        if len(self.grid) > size * size:
            raise puzzle["cells"].wrong(f"at most {size * size} cells")

    def read(self) -> Draft:
        self.read_grid()
        readers: dict[int, Callable[[int, Node], None]] = {
            _REGIONS: self.read_regions,
            16: self.read_global_groups,
            300: self.read_thermometers,
            301: self.read_cages,
            302: self.read_clones,
            303: self.read_quads,
            406: self.read_group_lines,
            408: self.read_arrows,
            500: self.read_little_killers,
            2000: self.read_drawn_lines,
            2001: self.read_drawn_cages,
            2002: self.read_symbols,
            **dict.fromkeys(_DOTS, self.read_dots),
            **dict.fromkeys(_LINES, self.read_lines),
            **dict.fromkeys(_OUTSIDE, self.read_outside),
        }
        for code, item in self.constraints:
            if code in _SWITCHES:
                self.draft.add(_SWITCHES[code][0], None, **_SWITCHES[code][1])
            elif code in _CELL_SETS:
                self.draft.add(_CELL_SETS[code][0], sorted(set(self.cells(item["cells"]))), **_CELL_SETS[code][1])
            elif code not in (_GIVENS, _ROWS_AND_COLUMNS, *_FOG):
                readers.get(code, self.read_stranger)(code, item)
        self.read_negatives()
        self.draft.fog = not self.codes.isdisjoint(_FOG)
        return self.draft

    def read_grid(self) -> None:
        draft = self.draft
        given = {divmod(i, draft.size): cell["value"] for i, cell in enumerate(self.grid) if cell["given"]}
        if _GIVENS in self.codes:
            common.give(draft, given)
        elif given:
            draft.unread.append("givens that are switched off")
        marks = {i: c["candidates"].integer(0) for i, c in enumerate(self.grid) if c["given"] and not c["value"].text()}
        draft.restrict((i, [d for d in draft.digits if mask >> d & 1]) for i, mask in marks.items() if mask)
        for i, cell in enumerate(self.grid):
            pencilled = [digit for digit in draft.digits if (cell["candidates"].whole() or 0) >> digit & 1]
            common.note_progress(draft, i, cell["value"].whole(), Node(pencilled))
        if None not in (digits := [cell["value"].whole() for cell in self.grid]):
            draft.store(digits)
        draft.set_regions([])

    def read_regions(self, _: int, item: Node) -> None:
        labels = [label.integer(-1) for label in item["regions"].items()]
        if len(labels) != self.draft.size**2:
            raise item["regions"].wrong("one number for each cell")
        if item is next(first for code, first in self.constraints if code == _REGIONS):
            self.draft.label_regions(labels)
        else:
            for region in sorted(label for label in set(labels) if label >= 0):
                self.draft.add("extra-region", [cell for cell, label in enumerate(labels) if label == region])

    def read_dots(self, code: int, item: Node) -> None:
        size = self.draft.size
        for clue in item["clues"].items():
            band, column = divmod(clue["edge"].integer(), size)
            row = band // 2
            spots = [(row, column), (row + 1, column)] if band % 2 else [(row, column - 1), (row, column)]
            cells = self.inside(spots, clue["edge"], "an edge between two cells")
            if (amount := clue["value"].whole()) is None:
                common.sketch(self.draft, "dot", cells, clue["value"])
            else:
                common.add_dot(self.draft, _DOTS[code], cells, amount)

    def read_negatives(self) -> None:
        for code, kind in _DOTS.items():
            banned = [n.integer() for own, item in self.constraints if own == code for n in item["negative"].items()]
            other, flag = _EXEMPTED_BY.get(code, (code, ""))
            exempt = flag and any(own == other and item[flag] for own, item in self.constraints)
            common.ban_dots(self.draft, kind, banned, [_DOTS[other]] if exempt else [])

    def read_thermometers(self, _: int, item: Node) -> None:
        for line in item["thermometers"].items():
            common.add_line(self.draft, "thermo", self.cells(line), slow=bool(item["slow"]) or None)

    def read_cages(self, _: int, item: Node) -> None:
        for cage in item["cages"].items():
            if cells := tuple(sorted(set(self.cells(cage["cells"])))):
                self.draft.draw(Outline(cells, text=str(cage["value"].integer(0) or ""), killer=True))

    def read_clones(self, _: int, item: Node) -> None:
        """The cells of a group hold one digit."""
        for group in item["groups"].items():
            for cell, copy in pairwise(self.cells(group)):
                self.draft.add("clone", [cell], copy=self.draft.names([copy]))

    def read_quads(self, _: int, item: Node) -> None:
        for clue in item["clues"].items():
            row, column = divmod(clue["corner"].integer(), self.draft.size + 1)
            around = (self.draft.cell_at((r, c)) for r in (row - 1, row) for c in (column - 1, column))
            if not (cells := [cell for cell in around if cell is not None]):
                raise clue["corner"].wrong("a corner of a cell")
            if digits := [digit.integer() for digit in clue["digits"].items()]:
                self.draft.add("quad", cells, digits=self.draft.spell(digits))

    def read_lines(self, code: int, item: Node) -> None:
        if item["singleRegionTotals"]:
            self.read_stranger(code, item)
            return
        size, gap = self.draft.size, None
        if code == 401:
            gap = item["minDifference"].integer((size + 1) // 2)
        elif code == 407:
            gap = item["minDifference"].integer(size // 2)
        for line in item["lines"].items():
            common.add_line(self.draft, _LINES[code], self.cells(line), gap=gap)

    def are_thirds(self, groups: set[int]) -> bool:
        digits, third = self.draft.digits, self.draft.size // 3
        return len(groups) == 3 and groups == {bitset(digits[at : at + third]) for at in range(0, len(digits), third)}

    def read_global_groups(self, code: int, item: Node) -> None:
        if self.are_thirds({group.integer() for group in item["groups"].items()}):
            self.draft.add("global-entropy")
        else:
            self.read_stranger(code, item)

    def read_group_lines(self, code: int, item: Node) -> None:
        """Lines that cycle through groups of digits: thirds make an entropic line, remainders a modular one."""
        digits, groups = self.draft.digits, {group.integer() for group in item["groups"].items()}
        count = len(groups)
        if self.are_thirds(groups):
            kind, modulus = "entropic", None
        elif count > 1 and groups == {bitset(digits[start::count]) for start in range(count)}:
            kind, modulus = "parity" if count == 2 else "modular", count if count > 3 else None
        else:
            self.read_stranger(code, item)
            return
        for line in item["lines"].items():
            common.add_line(self.draft, kind, self.cells(line), modulus=modulus)

    def read_arrows(self, _: int, item: Node) -> None:
        for bulb in item["bulbsWithArrows"].items():
            common.add_arrows(self.draft, self.cells(bulb["bulbCells"]), map(self.cells, bulb["arrows"].items()))

    def read_little_killers(self, _: int, item: Node) -> None:
        for clue in item["clues"].items():
            spot, right = self.outer(clue), -1 if clue["diagonal"].integer(1) == 1 else 1
            cells = common.diagonal(self.draft, spot, 1, right) or common.diagonal(self.draft, spot, -1, -right)
            common.add_little_killer(self.draft, cells, clue["value"])

    def read_outside(self, code: int, item: Node) -> None:
        for clue in item["clues"].items():
            common.add_outside(self.draft, _OUTSIDE[code], self.outer(clue), clue["value"])

    def read_drawn_lines(self, _: int, item: Node) -> None:
        for line in item["lines"].items():
            points = tuple((point["y"].real(), point["x"].real()) for point in line.items())
            self.draft.draw(Stroke(points, item["style"]["color"].text() or "black"))

    def read_drawn_cages(self, _: int, item: Node) -> None:
        colour = item["style"]["cage"]["color"].text()
        for cage in item["cages"].items():
            if cells := tuple(sorted(set(self.cells(cage["cells"])))):
                self.draft.draw(Outline(cells, colour, cage["value"].text()))

    def read_symbols(self, _: int, item: Node) -> None:
        styles = item["params"].items()
        for symbol in item["symbols"].items():
            parts = symbol.items()
            choice = parts[2].integer(0) if len(parts) > 2 else 0
            if len(parts) < 2 or choice not in range(len(styles)):
                raise symbol.wrong("a place and one of the styles")
            self.draw_symbol((parts[1].real(), parts[0].real()), styles[choice])

    def draw_symbol(self, place: Point, style: Node) -> None:
        shape, fill, border = (style[key].text() for key in ("type", "fill", "stroke"))
        if shape == "text":
            self.draft.draw(Mark(place, text=style["text"].text(), angle=style["angle"].real()))
        elif shape in ("ellipse", "rectangle"):
            width = style["width"].real() or 2 * style["rx"].real() or 0.5
            height = style["height"].real() or 2 * style["ry"].real() or 0.5
            self.draft.draw(Mark(place, width, height, shape == "ellipse", fill, border, angle=style["angle"].real()))
        else:
            self.draft.unread.append(f'the symbol "{excerpt(shape)}"')

    def read_stranger(self, code: int, item: Node) -> None:
        """Name a constraint that has no clue type, and sketch the parts of it whose places are plain."""
        name = excerpt(item["definition"]["name"].text() or item["name"].text())
        kind = "the custom constraint" if code == 1000 else _NOT_READ.get(code, f"the constraint of type {code}")
        self.draft.unread.append(f'{kind} "{name}"' if name else kind)
        if 400 <= code < 500:
            for line in item["lines"].items():
                points = tuple(centre(divmod(cell, self.draft.size)) for cell in self.cells(line))
                self.draft.draw(Stroke(points, item["style"]["color"].text() or "black"))
        elif 500 <= code < 600:
            for clue in item["clues"].items():
                self.draft.draw(Mark(centre(self.outer(clue)), text=clue["value"].text()))

    def outer(self, clue: Node) -> Spot:
        row, column = divmod(clue["outerCell"].integer(), self.draft.size + 2)
        return row - 1, column - 1

    def cells(self, numbers: Node) -> list[int]:
        spots = [divmod(number.integer(), self.draft.size) for number in numbers.items()]
        return self.inside(spots, numbers, "cells of the grid")

    def inside(self, spots: list[Spot], source: Node, expected: str) -> list[int]:
        cells = [cell for spot in spots if (cell := self.draft.cell_at(spot)) is not None]
        if len(cells) < len(spots):
            raise source.wrong(expected)
        return cells
