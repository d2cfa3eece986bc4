"""Rules of the whole grid."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from stepsolver.clues.base import BaseClue, Reading, require_regions
from stepsolver.clues.builder import Builder, Line, in_one_house
from stepsolver.clues.check import all_differ
from stepsolver.clues.modifiers import adjacent_pairs
from stepsolver.clues.notation import Word
from stepsolver.model.board import Board
from stepsolver.model.primitives import Distinct, Primitive
from stepsolver.model.values import Value


class NoRepeats(BaseClue):
    """No digit repeats within any of some groups of cells."""

    def groups(self, board: Board) -> list[Line]:
        raise NotImplementedError

    def check(self, grid: Reading) -> bool:
        return all(all_differ(grid.digits[cell] for cell in group) for group in self.groups(grid.board))

    def state(self, builder: Builder) -> Iterable[Primitive]:
        return [
            Distinct(builder.source, group)
            for group in self.groups(builder.board)
            if not in_one_house(builder.board, group)
        ]


class AntiKnight(NoRepeats):
    type_name = "anti-knight"
    noun = "anti-knight rule"
    moves: ClassVar[tuple[tuple[int, int], ...]] = ((1, -2), (1, 2), (2, -1), (2, 1))

    def says(self, board: Board) -> str:
        return f"cells a {self.type_name.removeprefix('anti-')}'s move apart hold different digits"

    def groups(self, board: Board) -> list[Line]:
        return [(cell, other) for cell in board.cells for other in board.around(cell, self.moves)]


class AntiKing(AntiKnight):
    type_name = "anti-king"
    noun = "anti-king rule"
    moves = ((0, 1), (1, -1), (1, 0), (1, 1))


class Diagonal(NoRepeats):
    type_name = noun = "diagonal"

    direction: Word[Literal["down", "up"]]

    def names(self, board: Board) -> Iterable[str]:
        yield f"the diagonal from {board.names[self.groups(board)[0][0]]}"

    def says(self, board: Board) -> str:
        return "no digit repeats on a marked diagonal"

    def groups(self, board: Board) -> list[Line]:
        size = board.size
        return [tuple((i if self.direction == "down" else size - 1 - i) * size + i for i in range(size))]


class DisjointGroups(NoRepeats):
    type_name = "disjoint-groups"
    noun = "disjoint-groups rule"

    def says(self, board: Board) -> str:
        return "cells at the same place in their boxes hold different digits"

    def groups(self, board: Board) -> list[Line]:
        return list(zip(*(house.cells for house in board.houses if house.kind == "box"), strict=True))

    def state(self, builder: Builder) -> Iterable[Primitive]:
        for group in self.groups(builder.board):
            if len(group) > 1:
                yield Distinct(builder.named(f"the disjoint group of {builder.board.names[group[0]]}").source, group)

    def vet(self, board: Board) -> None:
        require_regions(board)


class NonConsecutive(BaseClue):
    type_name = "non-consecutive"
    noun = "non-consecutive rule"

    def says(self, board: Board) -> str:
        return f"adjacent {self.unit(board)}s are never consecutive"

    def check(self, grid: Reading) -> bool:
        return all(_apart(*grid.on(pair)) for pair in adjacent_pairs(grid.board))

    def state(self, builder: Builder) -> Iterable[Primitive]:
        for pair in adjacent_pairs(builder.board):
            yield from builder.chain(pair, _apart, "other", self.says(builder.board))


def _apart(first: Value, second: Value) -> bool:
    return abs(first - second) != 1


class ShadeFortress(BaseClue):
    type_name = "shade-fortress"
    noun = "fortress rule"
    needs_shading = True

    def says(self, board: Board) -> str:
        return f"an {board.shade_word(False)} cell has a larger digit than any {board.shade_word(True)} cell beside it"

    def check(self, grid: Reading) -> bool:
        return all(
            grid.digits[cell] > grid.digits[other]
            for cell in grid.board.cells
            for other in grid.board.neighbours[cell]
            if grid.shaded[other] and not grid.shaded[cell]
        )

    def state(self, builder: Builder) -> Iterable[Primitive]:
        board, ranks = builder.board, range(builder.board.size)
        after_unshaded = [board.unshaded | ((1 << rank) - 1) << board.size for rank in ranks]
        after_shaded = [board.full >> (rank + 1) << (rank + 1) for rank in ranks]
        follows, by_digit = (*after_unshaded, *after_shaded), Builder.of_digits(board, builder.source)
        for pair in adjacent_pairs(board):
            yield from by_digit.linked(pair, follows, "shore", self.says(board))
