"""What a reader has made of its input: the contents of a puzzle file, and the parts that it could not read."""

from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

from stepsolver.model.board import NO_REGION, Board, box_regions
from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers.limits import MOST_CLUES, MOST_PARTS
from stepsolver.readers.messages import excerpt
from stepsolver.readers.published.drawings import Drawing

Fields = dict[str, object]
Spot = tuple[int, int]
"""A row and a column from 0, which may lie outside the grid."""

_LABELS = "ABCDEFGHIJKLMNOP"
_MOST_NAMED = 12
_TOTAL = "T"


class Sketch(NamedTuple):
    """Something drawn whose rule is unknown. `fields` place it as a clue's would; `look` is as in "purple line"."""

    look: str
    fields: Fields
    note: str = ""


class Progress(NamedTuple):
    """What a player has entered, by cell: digits, pencilled candidates and colours."""

    digits: dict[int, int]
    marks: dict[int, tuple[int, ...]]
    colours: dict[int, tuple[str, ...]]


@cache
def plain_board(size: int, low: int = 1) -> Board:
    """One board a size, so that a collection works out its geometry once."""
    return Board(size, box_regions(size), low)


@dataclass
class Draft:
    """`regions` is None for ordinary boxes. `padding` counts the editor's rows above the grid, and columns left of it.

    An editor's reader fills in `drawings`. Matching them with `rules` turns them into `clues` or `sketches`, and fills
    in the fields after `fog`. `sentences` are those that were not understood, `unread` names any other such part, and
    `looks` has every name by which the user may pick out some drawings.
    """

    size: int
    origin: Literal["link", "text"] = "link"
    low: int = 1
    title: str = ""
    author: str = ""
    source: str = ""
    rules: str = ""
    givens: dict[int, int] = field(default_factory=dict)
    regions: tuple[int, ...] | None = None
    solution: tuple[int | None, ...] | None = None
    clues: list[Fields] = field(default_factory=list)
    sketches: list[Sketch] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    progress: Progress = field(default_factory=lambda: Progress({}, {}, {}))
    padding: Spot = (0, 0)
    drawings: list[Drawing] = field(default_factory=list)
    fog: bool = False
    shading: Fields = field(default_factory=dict)
    understood: list[str] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    looks: list[str] = field(default_factory=list)
    objection: str = ""
    carried: str = ""
    """The puzzle file inside an exported link, which is read in place of all the rest."""

    @property
    def digits(self) -> range:
        return range(self.low, self.low + self.size)

    def cell_at(self, spot: Spot) -> int | None:
        return spot[0] * self.size + spot[1] if min(spot) >= 0 and max(spot) < self.size else None

    def beside(self, spot: Spot) -> Fields | None:
        """The `side` and `index` of a place beside a row or a column."""
        row, column = spot
        if 0 <= column < self.size and not 0 <= row < self.size:
            return {"side": "top" if row < 0 else "bottom", "index": column + 1}
        if 0 <= row < self.size and not 0 <= column < self.size:
            return {"side": "left" if column < 0 else "right", "index": row + 1}
        return None

    def names(self, cells: Iterable[int]) -> str:
        names = plain_board(self.size).names
        return " ".join(names[cell] for cell in cells)

    def spell(self, digits: Iterable[int]) -> str:
        return (" " if self.digits[-1] > 9 else "").join(map(str, digits))

    def add(self, kind: str, cells: Sequence[int] | None = None, /, **fields: object) -> None:
        """Add a clue. Fields that are None are left out, and so is a clue whose list of cells is empty."""
        if cells is None or cells:
            _check_room(self.clues, MOST_CLUES, "clues")
            placed = {"cells": self.names(cells)} if cells else {}
            self.clues.append({"type": kind, **placed, **{k: v for k, v in fields.items() if v is not None}})

    def extend(self, clues: Iterable[Fields]) -> None:
        """Add those of these clues that are new."""
        for clue in clues:
            if clue not in self.clues:
                _check_room(self.clues, MOST_CLUES, "clues")
                self.clues.append(clue)

    def draw(self, drawing: Drawing) -> None:
        _check_room(self.drawings, MOST_PARTS, "drawings")
        self.drawings.append(drawing)

    def sketch(self, look: str, fields: Fields, note: str = "") -> None:
        _check_room(self.sketches, MOST_PARTS, "drawings")
        self.sketches.append(Sketch(excerpt(look), fields, excerpt(note, 70)))

    def restrict(self, marks: Iterable[tuple[int, Iterable[int]]]) -> None:
        """Add given pencil marks, as one clue for each set of digits."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for cell, digits in marks:
            groups.setdefault(tuple(sorted(set(digits))), []).append(cell)
        for allowed, cells in groups.items():
            if allowed != tuple(self.digits):
                self.add("candidates", cells, digits=self.spell(allowed))

    def set_regions(self, groups: Iterable[Sequence[int]]) -> None:
        """Replace the boxes. A group that overlaps another is an extra region; one of another size is sketched."""
        regions = [NO_REGION] * self.size**2
        count = 0
        for cells in dict.fromkeys(tuple(sorted(set(group))) for group in groups if group):
            if len(cells) != self.size:
                self.sketch("region of another size", {"cells": self.names(cells)})
            elif any(regions[cell] != NO_REGION for cell in cells):
                self.add("extra-region", cells)
            else:
                for cell in cells:
                    regions[cell] = count
                count += 1
        order = [NO_REGION, *dict.fromkeys(region for region in regions if region != NO_REGION)]
        in_reading_order = tuple(order.index(region) - 1 for region in regions)
        self.regions = None if in_reading_order == plain_board(self.size).regions else in_reading_order

    def label_regions(self, labels: Iterable[int]) -> None:
        """Replace the boxes, given a label for each cell. A negative label is no region."""
        groups: dict[int, list[int]] = {}
        for cell, label in enumerate(labels):
            groups.setdefault(label, []).append(cell)
        self.set_regions(cells for label, cells in groups.items() if label >= 0)

    def store(self, digits: Sequence[int | None]) -> None:
        """Keep the setter's solution, with None for each entry that is not a digit of this puzzle."""
        known = tuple(digit if digit is not None and digit in self.digits else None for digit in digits)
        if len(known) == self.size**2 and any(digit is not None for digit in known):
            self.solution = known

    def unread_parts(self) -> tuple[str, ...]:
        looks = Counter(sketch.look for sketch in self.sketches)
        parts = [*dict.fromkeys(self.unread), *(f"{look} (x{n})" if n > 1 else look for look, n in looks.items())]
        if len(parts) > _MOST_NAMED:
            parts[_MOST_NAMED - 1 :] = [f"{len(parts) - _MOST_NAMED + 1} more kinds of part"]
        return (*self.sentences, *parts)

    def data(self) -> Fields:
        """The draft as a parsed puzzle file."""
        givens = [self.givens.get(cell) for cell in range(self.size**2)]
        entries: Fields = {
            "title": self.title,
            "author": self.author,
            "source": self.source,
            "size": self.size != 9 and self.size,
            "digits": self.low != 1 and f"{self.low}-{self.digits[-1]}",
            "givens": self.givens and self._rows(givens, self.digits[-1] > 9),
            "regions": self.regions and self._region_rows(self.regions),
            "rules": self.rules,
            "clues": self.clues,
            "shading": self.shading,
            "unknowns": any(clue.get("value") == _TOTAL for clue in self.clues) and self._unknowns(),
            "solution": self.solution and {"digits": self._rows(self.solution, self.digits[-1] > 9)},
        }
        return {key: value for key, value in entries.items() if value}

    def puzzle(self, where: str) -> Puzzle:
        if self.clues or self.regions or self.shading:
            built = self._build(where)
        else:
            built = Puzzle(
                plain_board(self.size, self.low),
                tuple(sorted(self.givens.items())),
                title=self.title,
                author=self.author,
                source=self.source,
                rules_text=self.rules,
                stored_digits=self.solution,
            )
        understood, unread = tuple(self.understood), self.unread_parts()
        return replace(
            built, origin=self.origin, understood=understood, unread=unread, objection=self.objection, fog=self.fog
        )

    def build(self, where: str) -> Puzzle:
        """The puzzle as if it were a file."""
        from stepsolver.clues.build import build_puzzle

        return build_puzzle(self.data(), where)

    def _build(self, where: str) -> Puzzle:
        try:
            return self.build(where)
        except PuzzleError as error:
            if self.origin == "text":
                raise
            # The link itself is well formed, so its setter most likely uses this clue for its look.
            advice = "The clue may have a rule of its own here; `stepsolver convert` writes a file to edit."
            raise UnsupportedError(f"{str(error).rstrip('.')}. {advice}") from None

    def _unknowns(self) -> Fields:
        """The total that some cages share is within reach of the smallest."""
        fewest = min(len(str(clue["cells"]).split()) for clue in self.clues if clue.get("value") == _TOTAL)
        reach = fewest * self.digits[-1]
        return {"range": {_TOTAL: f"{-2 * reach} to {2 * reach}" if self.shading else f"0-{reach}"}}

    def _region_rows(self, regions: Sequence[int]) -> str:
        if max(regions) == NO_REGION:
            return "none"
        return self._rows([None if region == NO_REGION else _LABELS[region] for region in regions], wide=False)

    def _rows(self, entries: Sequence[int | str | None], wide: bool) -> str:
        words = [("." if entry is None else str(entry)).rjust(2 if wide else 1) for entry in entries]
        rows = (words[start : start + self.size] for start in range(0, len(words), self.size))
        return "".join((" " if wide else "").join(row) + "\n" for row in rows)


def _check_room(parts: Sized, most: int, noun: str) -> None:
    if len(parts) >= most:
        raise PuzzleError(f"it has more than {most:,} {noun}, which is the limit")
