"""Numbers outside the grid that read a row or column from their side."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import accumulate, combinations

from stepsolver.clues.base import Reading, outside_place
from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.choices import one_of, way
from stepsolver.clues.notation import Index, Range, Word
from stepsolver.clues.remarks import SkyscraperRemarks
from stepsolver.clues.selecting import Selecting
from stepsolver.clues.sieve import Fold, Sieve
from stepsolver.model.board import Board, Side
from stepsolver.model.primitives import Case, Cases, Primitive, Scan, Total
from stepsolver.model.values import Value
from stepsolver.words.phrases import cell_count, named


class Outside(Selecting):
    """The row or column stands in for `cells`, so the modifiers read it."""

    hidden = Selecting.hidden | {"cells", "shade"}
    preposition = "For"

    side: Word[Side]
    index: Index
    value: Range

    def line(self, board: Board) -> Line:
        return board.line_from(self.side, self.index)

    def piece_work(self, board: Board) -> int:
        return 1 if self.selects and self.lists_ways(board) else board.size**2

    def accepts_nothing(self) -> bool:
        return False

    def label(self) -> str:
        return f"{self.value.written()} {self.noun.removesuffix(' clue')}"

    def places(self, board: Board) -> Iterable[str]:
        return [outside_place(self.side, self.index)]

    def _totals(self, builder: Builder, cells: Line, rest: Line, apart: int) -> list[Total]:
        """The cells add up to the clue. Where a whole house has a known total, the rest make up the difference."""
        low, high = self.value
        found = [builder.total(builder.terms(cells), low, high)]
        if len(cells) + len(rest) + (2 if apart else 0) == builder.board.size and builder.unit == "digits" and rest:
            left = sum(set(builder.board.digits)) - apart
            house = f"{'row' if self.side in ('left', 'right') else 'column'} {self.index}"
            others = builder.named(
                f"the rest of {house}" + (f" ({left}-{low} = {left - low} in all)" if low == high else "")
            )
            found.append(others.total(builder.terms(rest), left - high, left - low))
        return [replace(total, distinct=True) if total.cells else total for total in found]


class Sandwich(Outside):
    type_name = "sandwich"
    noun = "sandwich clue"

    def clause(self, board: Board) -> str:
        crusts = f"the {board.low} and the {max(board.digits)}"
        return f"the {self.unit(board)}s between {crusts} add up to the number outside the grid"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        crusts = (grid.board.low, max(grid.board.digits))
        places = [place for place, cell in enumerate(cells) if grid.digits[cell] in crusts]
        return len(places) == 2 and self.value.has(sum(grid.on(cells[places[0] + 1 : places[1]])))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        board, cases, gaps = builder.board, [], []
        crusts = (board.low, max(board.digits))
        crust = builder.digit_mask(*crusts)
        for first, last in combinations(range(len(cells)), 2):
            ends = (cells[first], cells[last])
            needs = tuple((cell, crust if cell in ends else board.full ^ crust) for cell in cells)
            totals = self._totals(builder, cells[first + 1 : last], cells[:first] + cells[last + 1 :], sum(crusts))
            if (then := builder.simplified(totals, needs)) is not None:
                cases.append(Case(f"in {named(board, ends)}", needs, then))
                gaps.append(last - first - 1)
        if not cases:
            return [builder.impossible(cells)]
        limit = f"need {cell_count(gaps)} between them to make {self.value.written()}"
        subject = f"the {crusts[0]} and the {crusts[1]}"
        return [Cases(builder.source, cells, tuple(cases), subject, "sandwich", limit)]

    def filtered(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive]:
        board, ways = builder.board, []
        crust = builder.digit_mask(board.low, max(board.digits))
        for first, last in combinations(range(len(cells)), 2):
            ends = (cells[first], cells[last])
            needs = tuple((cell, crust & sieve.mask if cell in ends else board.full ^ crust) for cell in cells)
            total = sieve.total(builder, cells[first + 1 : last], *self.value)
            ways.append(way(builder, f"in {named(board, ends)}", needs, [total]))
        return one_of(builder, cells or (0,), ways, f"the {board.low} and the {max(board.digits)}", "kept")


class XSum(Outside):
    type_name = "x-sum"
    noun = "X-sum"

    def clause(self, board: Board) -> str:
        return f"the first X {self.unit(board)}s add up to the number outside the grid, where X is the first digit"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        length = grid.digits[cells[0]]
        return length <= len(cells) and self.value.has(sum(grid.on(cells[:length])))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        board, cases, lengths = builder.board, [], []
        for length in range(board.low, min(max(board.digits), len(cells)) + 1):
            first = builder.digit_mask(length)
            needs = tuple((cell, first if cell == cells[0] else board.full ^ first) for cell in cells)
            if (
                then := builder.simplified(self._totals(builder, cells[:length], cells[length:], 0), needs)
            ) is not None:
                cases.append(Case(str(length), needs, then))
                lengths.append(length)
        if not cases:
            return [builder.impossible(cells)]
        limit = f"counts the cells that are added, and {self.value.written()} needs {cell_count(lengths)}"
        return [Cases(builder.source, cells, tuple(cases), board.names[cells[0]], "length", limit)]

    def fold(self, builder: Builder) -> Fold:
        """Its state is how many cells are still to be added, and their total so far."""
        rising = min(self.values(builder.board)) >= 0

        def step(state: tuple[int | None, Value], digit: int, value: Value) -> Hashable | None:
            left, total = digit if state[0] is None else state[0], state[1]
            if not left:
                return 0, total
            return None if rising and total + value > self.value.high else (left - 1, total + value)

        return Fold((None, 0), step, lambda state: state[0] == 0 and self.value.has(state[1]))


class Skyscraper(Outside):
    type_name = "skyscraper"
    noun = "skyscraper clue"

    def label(self) -> str:
        return f"skyscraper {self.value.written()}"

    def clause(self, board: Board) -> str:
        return f"the number outside the grid counts the {self.unit(board)}s that are larger than all before them"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return self.value.has(len(set(accumulate(grid.on(cells), max))))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        board, wanted = builder.board, self.value
        plain = builder.unit == "digits"

        def advance(state: Hashable, position: int, candidate: int) -> Hashable | None:
            assert isinstance(state, tuple)
            (tallest, seen), value = state, builder.tables[cells[position]][candidate]
            if not seen or value > tallest:
                return (value, seen + 1) if seen < wanted.high else None
            # The digits of a house differ, so the tallest of k is at least the kth smallest.
            return None if plain and (value == tallest or tallest < board.low + position) else state

        def accepts(state: Hashable) -> bool:
            assert isinstance(state, tuple)
            return wanted.has(state[1]) and not (plain and state[0] < board.low + len(cells) - 1)

        says = f"{wanted.spoken()} of the {builder.unit} must be seen, and each hides all lower ones behind it"
        remarks = SkyscraperRemarks(builder, table, cells, wanted) if (table := builder.shared(cells)) else None
        return [Scan(builder.source, cells, (0, 0), advance, accepts, says, remarks)]

    def accepts_nothing(self) -> bool:
        return self.value.has(0)

    def machine(self, builder: Builder, line: Line, sieve: Sieve, fold: Fold) -> Scan:
        table = None if sieve.first else builder.shared(line)
        remarks = SkyscraperRemarks(builder, table, line, self.value, sieve.mask) if table else None
        says = f"{self.value.spoken()} must be seen, and each hides all lower ones behind it"
        return replace(sieve.by_machine(builder, line, fold, says), remarks=remarks)

    def fold(self, builder: Builder) -> Fold:
        plain = builder.unit == "digits"

        def step(state: tuple[Value, int], _: int, value: Value) -> Hashable | None:
            tallest, seen = state
            if not seen or value > tallest:
                return (value, seen + 1) if seen < self.value.high else None
            return None if plain and value == tallest else state

        return Fold((0, 0), step, lambda state: self.value.has(state[1]))
