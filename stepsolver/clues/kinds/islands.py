"""Clues about islands: the groups of unshaded cells."""

from collections.abc import Iterable
from itertools import combinations

from stepsolver.clues.base import BaseClue, Placed, Reading, outside_place, refuse_repeats
from stepsolver.clues.builder import Builder
from stepsolver.clues.check import all_differ, areas, has_block
from stepsolver.clues.notation import Index, IslandMeasure, Number, Positive, Range, Span, Word
from stepsolver.model.board import Board, Side
from stepsolver.model.primitives import Island, Islands, Measure, NoBlock, Primitive, Skyline
from stepsolver.words.phrases import capital, listed

_MEASURE_WORDS = {"sum": "sum of digits", "size times sum": "size times its sum of digits"}


def _islands(grid: Reading) -> list[set[int]]:
    return areas(grid.board, tuple(grid.shaded), False)


class OnIslands(Placed):
    """A clue whose cells are all unshaded."""

    needs_shading = True

    def stated_shades(self) -> Iterable[tuple[int, bool]]:
        return [*super().stated_shades(), *((cell, False) for cell in self.cells)]

    def state(self, builder: Builder) -> Iterable[Primitive]:
        return (
            [builder.allow(self.cells, builder.board.unshaded, builder.board.shade_word(False))] if self.cells else []
        )


class IslandClue(OnIslands):
    type_name = "island"
    noun = "island clue"

    size: IslandMeasure = None
    sum: IslandMeasure = None
    height: IslandMeasure = None
    size_times_sum: Number | None = None

    def _measures(self) -> dict[str, Span | str]:
        product = None if self.size_times_sum is None else Span(self.size_times_sum, self.size_times_sum)
        named = {"size": self.size, "sum": self.sum, "largest digit": self.height, "size times sum": product}
        return {word: measure for word, measure in named.items() if measure is not None}

    def names(self, board: Board) -> Iterable[str]:
        cell = board.names[self.cells[0]]
        return f"the island clue at {cell}", f"the {listed(self._measures()) or 'island'} clue at {cell}"

    def says(self, board: Board) -> str:
        measures, parts = self._measures(), []
        for subject, digit in (("digit", True), ("number", False)):
            if words := [
                _MEASURE_WORDS.get(word, word) for word, measure in measures.items() if (measure == "digit") == digit
            ]:
                plural = not digit and len(words) > 1
                parts.append(f"its {subject}{'s give' if plural else ' gives'} the island's {listed(words)}")
        return f"an island clue lies on an island{': ' if parts else ''}{', and '.join(parts)}"

    def check(self, grid: Reading) -> bool:
        cell = self.cells[0]
        digits = [grid.digits[other] for island in _islands(grid) if cell in island for other in island]
        if not digits:
            return False
        size, total = len(digits), sum(digits)
        found = {"size": size, "sum": total, "largest digit": max(digits), "size times sum": size * total}
        return all(
            measure.has(found[word]) if isinstance(measure, Span) else found[word] == grid.digits[cell]
            for word, measure in self._measures().items()
        )

    def state(self, builder: Builder) -> Iterable[Primitive]:
        yield from super().state(builder)
        if self._measures():
            measures: list[Measure] = [self.size, self.sum, self.height]
            yield Island(builder.source, self.cells, measures[0], measures[1], measures[2], self.size_times_sum)

    def vet(self, board: Board) -> None:
        super().vet(board)
        if len(self.cells) != 1:
            raise ValueError(f"`cells` must list one cell, not {len(self.cells)}.")


class IslandRules(OnIslands):
    type_name = "islands"
    noun = "island rule"
    is_statement = False

    distinct: bool = False
    min_size: Positive = 1
    no_touch: bool = False
    no_2x2: bool = False

    def says(self, board: Board) -> str:
        parts = {
            "every island holds exactly one marked cell": bool(self.cells),
            "no digit repeats on an island": self.distinct,
            f"every island has at least {self.min_size} cells": self.min_size > 1,
            "different islands never touch at a corner": self.no_touch,
            f"no 2x2 block is all {board.shade_word(False)}": self.no_2x2,
        }
        return ". ".join(capital(part) for part, stated in parts.items() if stated) or "islands have any size and shape"

    def check(self, grid: Reading) -> bool:
        islands, marked = _islands(grid), set(self.cells)
        return (
            not any(grid.shaded[cell] for cell in marked)
            and all(len(island & marked) == 1 for island in islands if marked)
            and all(all_differ(grid.digits[cell] for cell in island) for island in islands if self.distinct)
            and all(len(island) >= self.min_size for island in islands)
            and not (self.no_touch and any(_touch(grid.board, *pair) for pair in combinations(islands, 2)))
            and not (self.no_2x2 and has_block(grid.board, tuple(grid.shaded), False))
        )

    def state(self, builder: Builder) -> Iterable[Primitive]:
        yield from super().state(builder)
        if self.cells or self.distinct or self.min_size > 1 or self.no_touch:
            yield Islands(builder.source, self.cells, self.distinct, self.min_size, self.no_touch)
        if self.no_2x2:
            yield NoBlock(builder.source, tuple(builder.board.cells), False)

    def vet(self, board: Board) -> None:
        super().vet(board)
        refuse_repeats(board, self.cells)


def _touch(board: Board, island: set[int], other: set[int]) -> bool:
    return any(near in other for cell in island for near in board.around(cell, ((-1, -1), (-1, 1), (1, -1), (1, 1))))


class IslandSkyscraper(BaseClue):
    type_name = "island-skyscraper"
    noun = "island skyscraper clue"
    needs_shading = is_statement = True

    side: Word[Side]
    index: Index
    value: Range

    def names(self, board: Board) -> Iterable[str]:
        place = outside_place(self.side, self.index)
        return f"the {self.value.written()} {place}", f"the island count of {self.value.written()} {place}"

    def says(self, board: Board) -> str:
        return (
            "a number outside the grid counts the islands seen from there: an island is as tall as its largest "
            "digit, wherever that is, and is seen if it is taller than every island before it"
        )

    def check(self, grid: Reading) -> bool:
        islands, seen = _islands(grid), list[int]()
        for cell in grid.board.line_from(self.side, self.index):
            for height in (max(grid.digits[other] for other in island) for island in islands if cell in island):
                if all(height > earlier for earlier in seen):
                    seen.append(height)
        return self.value.has(len(seen))

    def state(self, builder: Builder) -> Iterable[Primitive]:
        return [Skyline(builder.source, builder.board.line_from(self.side, self.index), *self.value)]
