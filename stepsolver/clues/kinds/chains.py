"""Clues that relate each cell to the next: dots, whispers, thermometers and their kin."""

import operator
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, ClassVar

from stepsolver.clues.base import Reading
from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.modifiers import Local, Negatable, Repeats
from stepsolver.clues.notation import Number, Positive, at_least
from stepsolver.clues.selecting import Selecting
from stepsolver.clues.sieve import Fold
from stepsolver.model.board import Board
from stepsolver.model.primitives import Primitive, Relation
from stepsolver.model.values import Value


class Chain(Local):
    relation: ClassVar[Relation] = "other"
    repeats: ClassVar[Repeats] = "anywhere"
    fewest = 2

    def related(self, first: Value, second: Value) -> bool:
        raise NotImplementedError

    def amount(self) -> int:
        return 0

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all(self.related(*pair) for pair in pairwise(grid.on(cells)))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        return builder.chain(cells, self.related, self.relation, self.pair_clause(builder.board), self.amount())


class ChainLine(Chain, Selecting):
    def fold(self, builder: Builder) -> Fold:
        def step(last: tuple[Value, ...], _: int, value: Value) -> tuple[Value] | None:
            return (value,) if not last or self.related(last[0], value) else None

        return Fold((), step, lambda _: True)


class Dot(Chain, Negatable):
    preposition = "Across"
    shape = "pair"

    def fits(self, first: Value, second: Value) -> bool:
        raise NotImplementedError

    def related(self, first: Value, second: Value) -> bool:
        return self.fits(first, second) != self.negate

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if self.negate:
            return builder.chain(cells, self.related, "other", self.pair_clause(builder.board))
        return super().piece(builder, cells)

    def mark(self) -> str:
        return self.noun

    def label(self) -> str:
        return f"{'negated' if self.cells else 'missing'} {self.mark()}" if self.negate else self.mark()

    def vet(self, board: Board) -> None:
        if self.each == "cell":
            raise ValueError('It needs two cells, so it cannot take each = "cell". Did you mean "pair"?')
        super().vet(board)


class WhiteDot(Dot):
    type_name = "white-dot"
    noun = "white dot"
    relation = "difference"

    difference: Annotated[Number, at_least(0)] = 1

    def fits(self, first: Value, second: Value) -> bool:
        return abs(first - second) == self.difference

    def amount(self) -> int:
        return self.difference

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s {'do not ' * self.negate}differ by {self.difference}"


class BlackDot(Dot):
    type_name = "black-dot"
    noun = "black dot"
    relation = "ratio"

    ratio: Positive = 2

    def fits(self, first: Value, second: Value) -> bool:
        return first == second * self.ratio or second == first * self.ratio

    def amount(self) -> int:
        return self.ratio

    def clause(self, board: Board) -> str:
        times = "twice" if self.ratio == 2 else f"{self.ratio} times"
        return f"{'neither' if self.negate else 'one'} {self.unit(board)} is {times} the other"


class PairSum(Dot):
    type_name = "pair-sum"
    noun = "pair sum"
    relation = "sum"

    sum: Number

    def fits(self, first: Value, second: Value) -> bool:
        return first + second == self.sum

    def amount(self) -> int:
        return self.sum

    def mark(self) -> str:
        return {5: "V", 10: "X"}.get(self.sum, f"sum of {self.sum}")

    def kind_words(self) -> str:
        return {5: "a V", 10: "an X"}.get(self.sum, f"a pair sum of {self.sum}")

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s {'do not ' * self.negate}add up to {self.sum}"


class Whisper(ChainLine):
    type_name = noun = "whisper"
    relation = "gap"

    gap: Positive = 5

    def related(self, first: Value, second: Value) -> bool:
        return not -self.gap < first - second < self.gap

    def amount(self) -> int:
        return self.gap

    def clause(self, board: Board) -> str:
        return (
            f"the {self.unit(board)}s differ by at least {self.gap}" if self.each == "pair" else self.pair_clause(board)
        )

    def pair_clause(self, board: Board) -> str:
        return f"neighbouring {self.unit(board)}s differ by at least {self.gap}"


class Parity(ChainLine):
    type_name = "parity"
    noun = "parity line"

    def related(self, first: Value, second: Value) -> bool:
        return {first % 2, second % 2} == {0, 1}

    def clause(self, board: Board) -> str:
        return f"odd and even {self.unit(board)}s alternate"


class Thermo(ChainLine):
    type_name = "thermo"
    noun = "thermometer"
    relation = "rise"
    repeats = "never"

    slow: bool = False

    def related(self, first: Value, second: Value) -> bool:
        return second >= first if self.slow else second > first

    def amount(self) -> int:
        return 0 if self.slow else 1

    def label(self) -> str:
        return "slow " * self.slow + self.noun

    def kind_words(self) -> str:
        return f"a {self.label()}"

    def longest(self, board: Board) -> int | None:
        return None if self.slow else len(self.values(board))

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s {'never fall' if self.slow else 'rise'} from the bulb"


class GreaterThan(Local):
    type_name = "greater-than"
    noun = "inequality"
    preposition = "Across"
    fewest = 2

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all(first > second for first, second in pairwise(grid.on(cells)))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        says = (
            " > ".join(builder.board.names[cell] for cell in cells) if len(cells) <= 4 else self.clause(builder.board)
        )
        return builder.chain(cells[::-1], operator.lt, "rise", says, 1)

    def places(self, board: Board) -> Iterable[str]:
        if len(self.cells) != 2:
            return super().places(board)
        return [f"between {board.names[self.cells[0]]} and {board.names[self.cells[1]]}"]

    def clause(self, board: Board) -> str:
        return f"the sign points to the smaller {self.unit(board)}"
