"""A rule for every area of one shade."""

from collections.abc import Iterable
from math import lcm
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from stepsolver.clues.base import BaseClue, Reading, require_regions
from stepsolver.clues.builder import Builder
from stepsolver.clues.check import all_differ, areas
from stepsolver.clues.notation import Range, Span, Word, quoted, read_span, tidy_word
from stepsolver.model.board import NO_REGION, Board
from stepsolver.model.primitives import Areas, Primitive
from stepsolver.words.phrases import listed


def _height(value: object) -> Span | Literal["size"]:
    if tidy_word(value) == "size":
        return "size"
    if isinstance(value, str) and value.strip()[:1].isalpha():
        raise ValueError(f'must be a whole number, a range such as "1-7", or "size", not {quoted(value)}.')
    return read_span(value)


class AreaRules(BaseClue):
    type_name = "areas"
    noun = "area rule"
    needs_shading = True

    of: Word[Literal["shaded", "unshaded"]]
    within: Word[Literal["region"]] | None = None
    size: Range | None = None
    sum: Range | None = None
    height: Annotated[Span | Literal["size"] | None, PlainValidator(_height)] = None
    different: Range | None = None
    distinct: bool = False
    renban: Word[Literal["renban"]] | None = Field(None, alias="rule")

    def names(self, board: Board) -> Iterable[str]:
        return "the area rule", f"the rule for {board.shade_word(self.of == 'shaded')} areas"

    def says(self, board: Board) -> str:
        cut = ", once it is cut at the borders of the regions," * bool(self.within)
        return f"every area of {board.shade_word(self.of == 'shaded')} cells{cut} {listed(self._demands(board))}"

    def _demands(self, board: Board) -> list[str]:
        unit, height = self.unit(board), self.height
        demands = [
            self.size and f"has {self.size.spoken()} cell{'s' * (self.size.high != 1)}",
            self.sum and f"has {unit}s that total {self.sum.spoken()}",
            height and f"has a largest digit {'equal to its size' if height == 'size' else f'of {height.spoken()}'}",
            self.different and f"holds {self.different.spoken()} different digit{'s' * (self.different.high != 1)}",
            self.distinct and "repeats no digit",
            self.renban and f"holds consecutive {unit}s in any order",
        ]
        return [demand for demand in demands if demand]

    def _zones(self, board: Board) -> list[int]:
        return [house.bits for house in board.houses if house.kind == "box"] if self.within else [board.everywhere]

    def check(self, grid: Reading) -> bool:
        board, own = grid.board, [shaded == (self.of == "shaded") for shaded in grid.shaded]
        parts = (tuple(own[cell] and bool(zone >> cell & 1) for cell in board.cells) for zone in self._zones(board))
        return all(self._accepts(grid, area) for part in parts for area in areas(board, part, True))

    def _accepts(self, grid: Reading, area: set[int]) -> bool:
        digits, values = [grid.digits[cell] for cell in area], sorted(grid.on(area))
        height = Span(len(area), len(area)) if self.height == "size" else self.height
        found = (len(area), sum(values), max(digits), len(set(digits)))
        measures = zip((self.size, self.sum, height, self.different), found, strict=True)
        return (
            all(span.has(number) for span, number in measures if span)
            and (not self.distinct or all_differ(digits))
            and (not self.renban or values == list(range(int(values[0]), int(values[0]) + len(area))))
        )

    def stands_apart(self) -> bool:
        """Its primitive takes the unknown as it is, with no case for each value."""
        return True

    def state(self, builder: Builder) -> Iterable[Primitive]:
        board, different = builder.board, set(builder.tables)
        unit = lcm(*(value.denominator for table in different for value in table))
        whole = {table: tuple(int(value * unit) for value in table) for table in different}
        unknown = next(iter(self.unknowns()), None)
        yield Areas(
            builder.source,
            tuple(board.cells),
            self.of == "shaded",
            tuple(self._zones(board)),
            tuple(whole[table] for table in builder.tables),
            unit,
            self.size,
            (unknown.low, unknown.high) if unknown else self.sum,
            self.height,
            self.different,
            self.distinct,
            bool(self.renban),
            unknown,
        )

    def vet(self, board: Board) -> None:
        super().vet(board)
        if not self._demands(board):
            raise ValueError("This says nothing. Add `size`, `sum`, `height`, `different`, `distinct` or `rule`.")
        if self.within:
            require_regions(board)
            if NO_REGION in board.regions:
                loose = board.names[board.regions.index(NO_REGION)]
                raise ValueError(f"`within` cuts areas at the borders of regions, but {loose} is in none.")
        for field, span in (("size", self.size), ("different", self.different)):
            if span and span.high < 1:
                raise ValueError(f"`{field}` must allow at least 1, since an area has a cell.")
        if self.size and self.different and self.different.low > self.size.high:
            raise ValueError("`different` asks for more digits than `size` allows cells.")
