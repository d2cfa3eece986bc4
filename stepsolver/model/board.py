"""The geometry of a puzzle and the coding of its candidates.

A *cell* is `row * size + column`, from 0. A *rank* is a digit's position in the digit range, from 0.
A *candidate* is a rank in a shade: `rank` when unshaded, `size + rank` when shaded. A board with no shading has
only unshaded candidates. A *mask* is a set of candidates in one integer.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Literal, NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.memo import union
from stepsolver.model.shading import Shading
from stepsolver.model.values import ValueTable, Worth

Side = Literal["top", "right", "bottom", "left"]
Masks = list[int]
"""The candidates that remain, one mask a variable: the cells first, then the quantities."""
Removals = tuple[tuple[int, int], ...]
"""Candidates that go, or are gone: pairs of a variable and a mask, each variable once."""

NO_REGION = -1


class House(NamedTuple):
    """Cells that hold every digit once. `clue` is None for rows, columns and regions."""

    name: str
    kind: Literal["row", "column", "box", "extra"]
    cells: tuple[int, ...]
    bits: int
    clue: int | None = None


class Filling(NamedTuple):
    """A finished grid, row by row. With no shading, nothing is shaded."""

    digits: tuple[int, ...]
    shaded: tuple[bool, ...]

    def swapped(self) -> "Filling":
        return Filling(self.digits, tuple(not shade for shade in self.shaded))


def box_regions(size: int) -> tuple[int, ...]:
    """Each cell's ordinary box. A prime size has none."""
    height = max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    if height == 1:
        return (NO_REGION,) * (size * size)
    width = size // height
    return tuple(row // height * height + column // width for row in range(size) for column in range(size))


@dataclass(frozen=True)
class Board:
    """`low` is the smallest digit, `regions` each cell's region from 0, and `worth` None if values are digits."""

    size: int
    regions: tuple[int, ...]
    low: int = 1
    shading: Shading | None = None
    worth: Worth | None = None

    def __hash__(self) -> int:
        """Many cached lookups are keyed by the board, and hashing its regions each time is slow."""
        return self.size

    # Cells

    @cached_property
    def cells(self) -> range:
        return range(self.size * self.size)

    @cached_property
    def everywhere(self) -> int:
        """The set of all cells."""
        return (1 << len(self.cells)) - 1

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(f"r{cell // self.size + 1}c{cell % self.size + 1}" for cell in self.cells)

    def step(self, cell: int, down: int, right: int) -> int | None:
        """The cell that far away, if it is on the grid."""
        row, column = cell // self.size + down, cell % self.size + right
        return row * self.size + column if 0 <= row < self.size and 0 <= column < self.size else None

    def around(self, cell: int, offsets: Iterable[tuple[int, int]]) -> tuple[int, ...]:
        return tuple(other for down, right in offsets if (other := self.step(cell, down, right)) is not None)

    def line_from(self, side: Side, index: int) -> tuple[int, ...]:
        """Row or column `index` (from 1), read from that side."""
        house = self.houses[index - 1 + (self.size if side in ("top", "bottom") else 0)]
        return house.cells if side in ("top", "left") else house.cells[::-1]

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return tuple(self.around(cell, ((-1, 0), (0, -1), (0, 1), (1, 0))) for cell in self.cells)

    @cached_property
    def windows(self) -> tuple[tuple[int, int, int, int], ...]:
        """Every 2x2 block, in reading order."""
        n = self.size
        return tuple((c, c + 1, c + n, c + n + 1) for c in range(n * (n - 1)) if c % n < n - 1)

    @cached_property
    def rim(self) -> tuple[int, ...]:
        """The border cells, clockwise from r1c1."""
        n, top, bottom = self.size, self.line_from("left", 1), self.line_from("right", self.size)
        return top[:-1] + self.line_from("top", n)[:-1] + bottom[:-1] + self.line_from("bottom", 1)[:-1]

    @cached_property
    def houses(self) -> tuple[House, ...]:
        """Rows, then columns, then regions."""
        n = self.size
        rows = [tuple(range(i * n, i * n + n)) for i in range(n)]
        columns = [tuple(range(i, n * n, n)) for i in range(n)]
        found = [House(f"row {i}", "row", cells, bitset(cells)) for i, cells in enumerate(rows, 1)]
        found += [House(f"column {i}", "column", cells, bitset(cells)) for i, cells in enumerate(columns, 1)]
        boxes = self.regions == box_regions(n)
        for region in sorted(set(self.regions) - {NO_REGION}):
            cells = tuple(cell for cell in self.cells if self.regions[cell] == region)
            name = f"box {region + 1}" if boxes else f"the region at {self.names[cells[0]]}"
            found.append(House(name, "box", cells, bitset(cells)))
        return tuple(found)

    @cached_property
    def house_names(self) -> dict[int, str]:
        """Each house's name, by its set of cells."""
        return {house.bits: house.name for house in self.houses}

    @cached_property
    def houses_at(self) -> tuple[tuple[House, ...], ...]:
        """For each cell, its row, its column and any region."""
        found: list[list[House]] = [[] for _ in self.cells]
        for house in self.houses:
            for cell in house.cells:
                found[cell].append(house)
        return tuple(map(tuple, found))

    # Candidates

    @cached_property
    def unshaded(self) -> int:
        """The mask of all unshaded candidates, which is also the set of all ranks."""
        return (1 << self.size) - 1

    @cached_property
    def shaded(self) -> int:
        return self.unshaded << self.size if self.shading else 0

    @cached_property
    def full(self) -> int:
        return self.unshaded | self.shaded

    @cached_property
    def digits(self) -> tuple[int, ...]:
        """Each candidate's digit."""
        return tuple(range(self.low, self.low + self.size)) * (2 if self.shading else 1)

    @cached_property
    def values(self) -> tuple[int, ...]:
        """Each candidate's value, for wording and ordering; its digit if values vary by cell or have fractions."""
        return self.worth.plain if self.worth and self.worth.plain and any(self.worth.plain) else self.digits

    @cached_property
    def value_tables(self) -> tuple[ValueTable, ...]:
        """For each cell, each candidate's value."""
        return self.worth.tables if self.worth else (self.digits,) * len(self.cells)

    @cached_property
    def factor(self) -> int | None:
        """The whole number that multiplies a shaded digit; None if values are made in some other way."""
        table, digits = self.worth.plain if self.worth else self.digits, self.digits
        factor = table[-1] // digits[-1] if table else 0
        return factor if table == tuple(d * factor if c >= self.size else d for c, d in enumerate(digits)) else None

    def shade_mask(self, shaded: bool) -> int:
        return self.shaded if shaded else self.unshaded

    def shade_of(self, mask: int) -> bool | None:
        """Whether a cell with these candidates is shaded; None while it may be either."""
        if mask & self.shaded:
            return None if mask & self.unshaded else True
        return False

    def ranks(self, mask: int) -> int:
        """The set of ranks that a mask allows in some shade."""
        return (mask | mask >> self.size) & self.unshaded

    def ranks_cut(self, removals: Removals) -> int:
        """The set of ranks that some cell loses in some shade."""
        return self.ranks(union(mask for _, mask in removals))

    def spread(self, ranks: int) -> int:
        """The mask of these ranks in every shade."""
        return (ranks | ranks << self.size) & self.full

    def digits_in(self, mask: int) -> list[int]:
        return [rank + self.low for rank in members(self.ranks(mask))]

    def mask_where(self, test: Callable[[int], bool]) -> int:
        """The mask of the candidates that pass a test."""
        return bitset(filter(test, range(len(self.digits))))

    def candidates_of(self, filling: Filling) -> list[int]:
        return [d - self.low + self.size * s for d, s in zip(filling.digits, filling.shaded, strict=True)]

    def filling_of(self, candidates: list[int]) -> Filling:
        return Filling(tuple(self.digits[c] for c in candidates), tuple(c >= self.size for c in candidates))

    def shade_word(self, shaded: bool) -> str:
        return (self.shading or Shading()).names[not shaded]
