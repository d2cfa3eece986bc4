"""The rows of one grid, gathered until there are as many as each has cells."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from stepsolver.readers.text.lines import BLANKS, is_small_grid, resembles_row
from stepsolver.readers.text.piece import Piece, Words


class Row(NamedTuple):
    """`ways` are the row's readings by their number of cells. A row that cannot be read has `stray` text in it.

    A `void` row has only separators: in a spreadsheet it is either a row without a digit or a gap.
    """

    line: int
    ways: dict[int, Words]
    stray: str = ""
    void: bool = False

    @property
    def small(self) -> bool:
        return is_small_grid(self.ways.get(16, ()))


@dataclass
class Block:
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        """The number of cells on which most rows agree. Nine wins a tie, and then the least."""
        votes = Counter(width for row in self.rows for width in row.ways)
        return max(votes, key=lambda width: (votes[width], width == 9, -width))

    @property
    def has_dashes(self) -> bool:
        """Whether `-` is this grid's blank, so that a line of them is a row and not a border."""
        return any("-" in words for row in self.rows for words in row.ways.values())

    @property
    def is_void(self) -> bool:
        return all(row.void for row in self.rows)

    @property
    def is_ruler(self) -> bool:
        """Only the numbers of the columns so far."""
        ways = self.rows[0].ways if len(self.rows) == 1 else {}
        return any(words == tuple(map(str, range(1, width + 1))) for width, words in ways.items())

    @property
    def is_list(self) -> bool:
        """Lines of 16 cells are 4x4 grids, and not rows of a 16x16 one, if they have hardly a digit above 4."""
        plain = all(len(w) == 1 and (w.isdigit() or w in BLANKS) for row in self.rows for w in row.ways.get(16, ()))
        return plain and 2 * sum(row.small for row in self.rows) >= len(self.rows)

    def excludes(self, row: Row) -> bool:
        """Whether a row starts a new grid: after a gap, or with another width after a number or 4x4 grids."""
        if len(self.rows) >= self.width and row.line > self.rows[-1].line + 1:
            return True
        if self.is_void:
            return self.width not in row.ways
        alike = any(abs(width - other) <= 1 for width in row.ways for other in self.rows[0].ways)
        return not alike and (len(self.rows) == 1 or self.is_list)

    def add(self, row: Row) -> bool:
        """Whether the grid is now whole. One that starts with a void row waits: one more row makes that a gap."""
        if self.rows and len(self.rows) >= self.width and (self.is_void or not row.void):
            del self.rows[0]
        self.rows.append(row)
        return len(self.rows) >= self.width + self.rows[0].void

    def piece(self, title: str) -> Piece:
        first, width = self.rows[0].line, self.width
        if len(self.rows) > width:
            return Piece(first, problem="empty rows above and below leave it unclear where the grid starts")
        for row in self.rows:
            if row.stray:
                return Piece(row.line, problem=f"{row.stray!r} is neither a digit nor a blank")
            if width not in row.ways:
                count = min(row.ways, key=lambda other: abs(other - width))
                return Piece(row.line, problem=f"this row has {count} cells, but the other rows have {width}")
        if len(self.rows) != width:
            doubt = f". Is {title!r} above it a row with a slip?" if title and resembles_row(title, width) else ""
            return Piece(first, problem=f"the grid has {len(self.rows)} rows of {width} cells, not {width} rows{doubt}")
        return Piece(first, grids=(tuple(word for row in self.rows for word in row.ways[width]),))


def alone(row: Row) -> Piece:
    """A row that stands by itself, which only a 4x4 grid can."""
    if row.ways.get(16):
        return Piece(row.line, grids=(row.ways[16],))
    return Piece(row.line, problem="this line is too short for a grid, which has 81 characters (or 16, 36 or 256)")
