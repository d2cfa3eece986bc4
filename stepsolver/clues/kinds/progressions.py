"""Lines that the solver must pace out: by a step of unknown size, or in groups of unknown length."""

from collections.abc import Hashable, Iterable
from functools import partial
from itertools import accumulate, pairwise
from typing import Annotated

from stepsolver.clues.base import Reading
from stepsolver.clues.builder import Builder, Line, affordable, in_one_house, once
from stepsolver.clues.modifiers import is_loop
from stepsolver.clues.notation import Number, at_least
from stepsolver.clues.selecting import Selecting
from stepsolver.model.board import Board
from stepsolver.model.primitives import Case, Cases, Primitive, Scan
from stepsolver.model.values import Value

_LARGEST_GROUP_TOTAL = 100


class Stepped(Selecting):
    """Every two neighbours make the same step."""

    ignores_sign = True

    def step(self, first: Value, second: Value) -> Value:
        raise NotImplementedError

    def step_words(self, board: Board, step: Value) -> str:
        raise NotImplementedError

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return len({self.step(*pair) for pair in pairwise(grid.on(cells))}) < 2

    def piece_work(self, board: Board) -> int:
        return 2 * board.size

    def _makes(self, step: Value, first: Value, second: Value) -> bool:
        return self.step(first, second) == step

    def _can_take(self, builder: Builder, cells: Line, step: Value) -> bool:
        reached = set(builder.tables[cells[0]])
        for cell in cells[1:]:
            reached = {value for value in builder.tables[cell] if any(self._makes(step, v, value) for v in reached)}
        return bool(reached)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if len(cells) < 3:
            return []
        board, (firsts, seconds) = builder.board, (builder.tables[cell] for cell in cells[:2])
        cases = [
            Case(str(step), (), tuple(builder.chain(cells, partial(self._makes, step), "other", says)))
            for step in sorted({self.step(first, second) for first in firsts for second in seconds})
            if self._can_take(builder, cells, step) and (says := self.step_words(board, step))
        ]
        if not cases:
            return [builder.impossible(cells)]
        return [Cases(builder.source, once(cells), tuple(cases), "the steps", "pattern", "are all the same")]


class Sequence(Stepped):
    type_name = "sequence"
    noun = "sequence line"

    def step(self, first: Value, second: Value) -> Value:
        return second - first

    def step_words(self, board: Board, step: Value) -> str:
        change = f"{abs(step)} {'more' if step > 0 else 'less'} than" if step else "equal to"
        return f"each {self.unit(board)} is {change} the one before"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s rise or fall in equal steps, or stay level"


class SameDifference(Stepped):
    type_name = "same-difference"
    noun = "same-difference line"
    repeats = "anywhere"

    def step(self, first: Value, second: Value) -> Value:
        return max(first, second) - min(first, second)

    def step_words(self, board: Board, step: Value) -> str:
        return f"neighbouring {self.unit(board)}s differ by {step}"

    def clause(self, board: Board) -> str:
        return f"every two neighbouring {self.unit(board)}s have the same difference"


class SumLine(Selecting):
    type_name = "sum-line"
    noun = "sum line"
    repeats = "closing"

    sum: Annotated[Number, at_least(1)] = 10

    def label(self) -> str:
        return f"{self.sum} line"

    def kind_words(self) -> str:
        return f"a {self.noun} of {self.sum}"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s fall into unbroken groups that each add up to {self.sum}"

    def _is_closed(self) -> bool:
        return self.each is None and is_loop(self.cells)

    def accepts(self, grid: Reading, cells: Line) -> bool:
        values = grid.on(cells)
        whole = sum(values)
        starts = range(len(cells) if self._is_closed() else 1)
        cuts = range(self.sum, int(whole) + 1, self.sum)
        return whole in cuts and any(set(accumulate(values[at:] + values[:at])).issuperset(cuts) for at in starts)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        """The state has what is in the open group. On a loop that depends on what the first group brought with it.

        It also has the last digit if that is half of the sum, since two cells of a house cannot both hold it.
        """
        digits = builder.board.digits
        apart = [in_one_house(builder.board, pair) for pair in pairwise(cells)] + [False]

        def advance(state: Hashable, position: int, candidate: int) -> Hashable | None:
            assert isinstance(state, tuple)
            (begun, ways, barred), value = state, builder.tables[cells[position]][candidate]
            kept = tuple((first, (held + value) % self.sum) for first, held in ways if held + value <= self.sum)
            half = digits[candidate] if apart[position] and 2 * value == self.sum else None
            return (begun or value > 0, kept, half) if kept and digits[candidate] != barred else None

        def accepts(state: Hashable) -> bool:
            assert isinstance(state, tuple)
            return state[0] and any(first == held for first, held in state[1])

        start = False, tuple((held, held) for held in range(self.sum if self._is_closed() else 1)), None
        return [affordable(builder, Scan(builder.source, cells, start, advance, accepts, self.clause(builder.board)))]

    def vet(self, board: Board) -> None:
        super().vet(board)
        if self.sum > _LARGEST_GROUP_TOTAL:
            raise ValueError(f"`sum` may be at most {_LARGEST_GROUP_TOTAL}, not {self.sum}.")
        if any(value < 0 or value != int(value) for table in self.tables(board) for value in table):
            raise ValueError('It needs values that are whole and not negative. To add digits, write reads = "digit".')
