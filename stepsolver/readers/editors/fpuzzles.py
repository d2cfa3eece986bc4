"""Read the JSON of f-puzzles."""

import re
from collections.abc import Callable
from statistics import fmean

from stepsolver.model.board import NO_REGION, box_regions
from stepsolver.model.errors import UnsupportedError
from stepsolver.readers.draft import Draft, Fields, Spot
from stepsolver.readers.editors import common
from stepsolver.readers.limits import check_shape
from stepsolver.readers.messages import excerpt
from stepsolver.readers.node import Node
from stepsolver.readers.published.drawings import Mark, Outline, Stroke, centre

_CELL = re.compile(r"R(-?[0-9]{1,3})C(-?[0-9]{1,3})", re.IGNORECASE)
_SWITCHES: dict[str, tuple[str, Fields]] = {
    "antiking": ("anti-king", {}),
    "antiknight": ("anti-knight", {}),
    "diagonal+": ("diagonal", {"direction": "up"}),
    "diagonal-": ("diagonal", {"direction": "down"}),
    "disjointgroups": ("disjoint-groups", {}),
}
_LINES = {
    "betweenline": "between",
    "doublearrow": "double-arrow",
    "dutchwhispers": "whisper",
    "entropicline": "entropic",
    "germanwhispers": "whisper",
    "lockout": "lockout",
    "modularline": "modular",
    "nabner": "nabner",
    "palindrome": "palindrome",
    "parityline": "parity",
    "regionsum": "region-sum",
    "regionsumline": "region-sum",
    "renban": "renban",
    "slowthermometer": "thermo",
    "thermometer": "thermo",
    "whispers": "whisper",
    "zipperline": "zipper",
}
_CELL_MARKS = ("odd", "even", "minimum", "maximum")
_INDEXERS = ("rowindexer", "columnindexer", "boxindexer")
_OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x-sum", "skyscraper": "skyscraper"}
_SHAPES = ("circle", "rectangle", "text")
_TWIN_FLAGS = ("isNewConstraint", "fromConstraint", "isLLConstraint", "fromRangskSolver")
_READ_APART = {
    *("size", "grid", "title", "author", "ruleset", "solution", "metadata", "negative", "nonconsecutive"),
    *("line", "cage", *_SHAPES),
}
_NO_RULE = {"disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage", *common.FOG_KEYS}
_COLOURS = ("c", "cArray", "highlight", "highlightArray")
_CELL_KEYS = {"value", "given", "region", "parity", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks"}


def read(document: Node) -> Draft:
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Node) -> None:
        self.document = document
        rows = document["grid"].items()
        size = document["size"].integer(len(rows))
        check_shape(size, size)
        if len(rows) != size or any(len(row.items()) != size for row in rows):
            raise document["grid"].wrong(f"{size} rows of {size} cells")
        self.grid = [cell for row in rows for cell in row.items()]
        self.notes = common.notes([document["metadata"]], document["cage"])
        title, author = (document[key].text() or next(iter(self.notes[key]), "") for key in ("title", "author"))
        rules = "\n".join(filter(None, dict.fromkeys([document["ruleset"].text(), *self.notes["rules"]])))
        self.draft = Draft(
            size, title=title, author=author, rules=rules, fog=common.has_fog(document, document["cage"])
        )
        # Add-on clues are exported twice, the second time as drawings. These tell which drawings are such twins.
        self.clue_lines: set[tuple[Spot, ...]] = set()
        self.clue_spots: set[Spot] = set()
        self.lockout_ends: set[Spot] = set()

    def read(self) -> Draft:
        self.read_grid()
        for key in sorted(self.document.filled_keys()):
            if key not in _READ_APART and key not in _NO_RULE:
                self.read_key(key, self.document[key])
        for key in ("antiknight", "antiking"):
            if common.is_on(self.notes[key]) and not self.document[key]:
                self.draft.add(common.SWITCHES[key])
        self.read_negatives()
        self.read_drawings()
        self.read_digits_left_in()
        return self.draft

    def read_grid(self) -> None:
        draft, grid = self.draft, self.grid
        common.give(draft, {divmod(i, draft.size): cell["value"] for i, cell in enumerate(grid) if cell["given"]})
        for solution in (*map(Node, self.notes["solution"]), self.document["solution"]):
            draft.store(common.listed_digits(solution))
        if any(isinstance(cell.value, dict) and "region" in cell.value for cell in grid):
            draft.label_regions(map(_region, grid, _default_regions(draft.size)))
        marks = {i: cell["givenPencilMarks"].items() for i, cell in enumerate(grid) if i not in draft.givens}
        draft.restrict((i, [digit.integer() for digit in digits]) for i, digits in marks.items() if digits)
        for parity in ("odd", "even"):
            draft.add(parity, [i for i, cell in enumerate(grid) if cell["parity"].text().lower() == parity])
        for i, cell in enumerate(grid):
            common.note_progress(draft, i, cell["value"].whole() or None, cell["centerPencilMarks"])
            if own := " ".join(cell[key].text() for key in _COLOURS if key.startswith("highlight")).split():
                draft.progress.colours[i] = tuple(own)
            for colour in dict.fromkeys(word for key in _COLOURS if cell[key] for word in cell[key].text().split()):
                draft.draw(Mark(centre(divmod(i, draft.size)), 1, 1, fill=colour))
            strangers = (key for key in cell.filled_keys() if key not in _CELL_KEYS and key not in _COLOURS)
            draft.unread += [f'the cell key "{excerpt(key)}"' for key in strangers]

    def read_digits_left_in(self) -> None:
        """Digits not marked as given are the setter's progress or solution, unless the link has nothing else."""
        draft, digits = self.draft, [cell["value"].whole() for cell in self.grid]
        if all(digits):
            if not draft.solution:
                draft.store(digits)
        elif any(digits) and not draft.givens:
            if draft.clues:
                draft.unread.append("digits that are not marked as given")
            else:
                common.give(draft, {divmod(i, draft.size): Node(digit) for i, digit in enumerate(digits) if digit})

    def read_key(self, key: str, entry: Node) -> None:
        if key in _SWITCHES:
            self.draft.add(_SWITCHES[key][0], None, **_SWITCHES[key][1])
        elif key in _CELL_MARKS:
            self.draft.add(key, sorted({self.cell(item["cell"]) for item in entry.items()}))
        elif key in _INDEXERS:
            cells = sorted({cell for item in entry.items() for cell in self.cells(item["cells"])})
            self.clue_spots.update(divmod(cell, self.draft.size) for cell in cells)
            self.draft.add("indexer", cells, kind=key.removesuffix("indexer"))
        elif read_item := self.item_reader(key):
            for item in entry.items():
                read_item(key, item)
        else:
            self.read_stranger(key, entry)

    def item_reader(self, key: str) -> Callable[[str, Node], None] | None:
        readers = {
            "arrow": self.read_arrow,
            "clone": self.read_clone,
            "littlekillersum": self.read_little_killer,
            "quadruple": self.read_quad,
            **dict.fromkeys(("killercage", "extraregion"), self.read_cage),
            **dict.fromkeys(("difference", "ratio", "xv"), self.read_dot),
            **dict.fromkeys(_LINES, self.read_lines),
            **dict.fromkeys(_OUTSIDE, self.read_outside),
        }
        return readers.get(key)

    def read_lines(self, key: str, item: Node) -> None:
        size, fields = self.draft.size, dict[str, object]()
        if _LINES[key] == "whisper":
            gap = item["value"].integer((size + 1) // 2 - (key == "dutchwhispers"))
            fields["gap"] = None if gap == 5 else gap
        elif key == "lockout":
            gap = item["value"].integer(size // 2)
            fields["gap"] = None if gap == 4 else gap
        elif key == "slowthermometer":
            fields["slow"] = True
        for line in item["lines"].items():
            common.add_line(self.draft, _LINES[key], self.cells(line), **fields)
            spots = _spots(line)
            self.clue_lines.update((spots, spots[::-1]))
            self.clue_spots.update(spots)
            if key == "lockout":
                self.lockout_ends.update(spots[:1] + spots[-1:])

    def read_arrow(self, _: str, item: Node) -> None:
        common.add_arrows(self.draft, self.cells(item["cells"]), map(self.cells, item["lines"].items()))

    def read_cage(self, key: str, item: Node) -> None:
        cells, value = sorted(set(self.cells(item["cells"]))), item["value"]
        if key == "extraregion":
            self.draft.add("extra-region", cells)
        elif cells:
            self.draft.draw(Outline(tuple(cells), text="" if value.whole() == 0 else value.text(), killer=True))

    def read_dot(self, key: str, item: Node) -> None:
        cells, value = self.cells(item["cells"]), item["value"]
        if key == "xv":
            kind, amount = "pair-sum", {"X": 10, "V": 5, "XV": 15}.get(value.text().upper())
        else:
            kind, default = ("white-dot", 1) if key == "difference" else ("black-dot", 2)
            amount = value.whole() if value.text() else default
        if amount is None:
            common.sketch(self.draft, f"{key} mark", cells, value)
        else:
            common.add_dot(self.draft, kind, cells, amount)

    def read_quad(self, _: str, item: Node) -> None:
        cells = self.cells(item["cells"])
        if digits := [digit.integer() for digit in item["values"].items()]:
            self.draft.add("quad", cells, digits=self.draft.spell(digits))
        else:
            common.sketch(self.draft, "empty quadruple", cells)

    def read_clone(self, _: str, item: Node) -> None:
        self.draft.add("clone", self.cells(item["cells"]), copy=self.draft.names(self.cells(item["cloneCells"])))

    def read_little_killer(self, _: str, item: Node) -> None:
        cells, direction = self.cells(item["cells"]), item["direction"].text().upper()
        if not cells and direction in ("UL", "UR", "DL", "DR"):
            down, right = (1 if letter in "DR" else -1 for letter in direction)
            cells = common.diagonal(self.draft, _spot(item["cell"]), down, right)
        common.add_little_killer(self.draft, cells, item["value"])

    def read_outside(self, key: str, item: Node) -> None:
        self.clue_spots.add(spot := _spot(item["cell"]))
        common.add_outside(self.draft, _OUTSIDE[key], spot, item["value"])

    def read_stranger(self, key: str, entry: Node) -> None:
        """An unknown key is named, and sketched where it lists its cells in the usual way."""
        self.draft.unread.append(f'the key "{excerpt(key)}"')
        for item in entry.items() if isinstance(entry.value, list) else ():
            if not isinstance(item.value, dict):
                continue
            lines = item["lines"].value
            for group in lines if isinstance(lines, list) else [item["cells"].value or [item["cell"].value]]:
                names = [str(name).lower() for name in group] if isinstance(group, list) else []
                if names and all(map(_CELL.fullmatch, names)):
                    self.draft.sketch(f"{key} clue", {"cells": " ".join(names)})

    def read_negatives(self) -> None:
        """A dot of either colour exempts its pair from the bans on both."""
        draft, dots = self.draft, {clue["type"] for clue in self.draft.clues} & {"white-dot", "black-dot"}
        if self.document["nonconsecutive"] or common.is_on(self.notes["nonconsecutive"]):
            if dots:
                common.ban_dots(draft, "white-dot", [1], ["black-dot"])
            else:
                draft.add("non-consecutive")
        for name in dict.fromkeys(item.text() for item in self.document["negative"].items()):
            if name == "xv":
                common.ban_dots(draft, "pair-sum", [5, 10])
            elif name == "ratio":
                ratios = [item["value"].whole() or 2 for item in self.document["ratio"].items()]
                common.ban_dots(draft, "black-dot", ratios or [2], ["white-dot"])
            elif name != "foglight":
                draft.unread.append(f'the negative constraint "{excerpt(name)}"')

    def read_drawings(self) -> None:
        for item in self.document["line"].items():
            for spots in map(_spots, item["lines"].items()):
                if spots and spots not in self.clue_lines:
                    self.draft.draw(Stroke(tuple(map(centre, spots)), item["outlineC"].text() or "black"))
        for shape in _SHAPES:
            for item in self.document[shape].items():
                spots = _spots(item["cells"])
                if spots and not self.is_twin(item) and not (shape == "rectangle" and set(spots) <= self.lockout_ends):
                    self.read_mark(shape, item, spots)
        for item in self.document["cage"].items():
            self.read_drawn_cage(item)

    def read_mark(self, shape: str, item: Node, spots: tuple[Spot, ...]) -> None:
        down, across = map(fmean, zip(*map(centre, spots), strict=True))
        width, height = (0 if shape == "text" else item[key].real() or 0.5 for key in ("width", "height"))
        fill, border, text = (item[key].text() for key in ("baseC", "outlineC", "value"))
        self.draft.draw(
            Mark((down, across), width, height, shape == "circle", fill, border, text, item["angle"].real())
        )

    def read_drawn_cage(self, item: Node) -> None:
        text = item["value"].text()
        if not common.labelled(text) and text.upper() not in common.FOG_CAGES and not self.is_twin(item):
            cells = {cell for spot in _spots(item["cells"]) if (cell := self.draft.cell_at(spot)) is not None}
            if cells:
                self.draft.draw(Outline(tuple(sorted(cells)), item["outlineC"].text(), text))

    def is_twin(self, item: Node) -> bool:
        return any(item[flag] for flag in _TWIN_FLAGS) and self.clue_spots.issuperset(_spots(item["cells"]))

    def cell(self, name: Node) -> int:
        cell = self.draft.cell_at(_spot(name))
        if cell is None:
            raise UnsupportedError(f"{name.place} is {name.text()}, which lies outside the grid")
        return cell

    def cells(self, names: Node) -> list[int]:
        return [self.cell(name) for name in names.items()]


def _spot(name: Node) -> Spot:
    if not (found := _CELL.fullmatch(name.text())):
        raise name.wrong("a cell such as R1C1")
    return int(found[1]) - 1, int(found[2]) - 1


def _spots(names: Node) -> tuple[Spot, ...]:
    return tuple(map(_spot, names.items()))


def _default_regions(size: int) -> list[int]:
    """At a prime size, f-puzzles makes each row a region."""
    return [cell // size if box == NO_REGION else box for cell, box in enumerate(box_regions(size))]


def _region(cell: Node, default: int) -> int:
    return cell["region"].integer(NO_REGION) if isinstance(cell.value, dict) and "region" in cell.value else default
