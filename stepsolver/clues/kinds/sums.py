"""Cages, arrows and the other clues that add values."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from stepsolver.clues.base import Placed, Reading, refuse_repeats, require_regions
from stepsolver.clues.builder import Builder, Line, affordable, in_one_house, once
from stepsolver.clues.check import all_differ
from stepsolver.clues.modifiers import is_loop, runs
from stepsolver.clues.notation import Number, Positive
from stepsolver.clues.selecting import Selecting
from stepsolver.clues.sieve import Sieve
from stepsolver.model.board import Board
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.primitives import Distinct, EqualSegments, Primitive, Scan
from stepsolver.model.values import Value
from stepsolver.words.phrases import a_number

_MOST_GROUPS_ALL_PAIRED = 6
_LONGEST_PILL_OF_VALUES = 3


def spelled(grid: Reading, cells: Line, of_values: bool = False) -> Value:
    if of_values:
        return sum(value * 10**place for place, value in enumerate(grid.on(cells[::-1])))
    return int("".join(str(grid.digits[cell]) for cell in cells))


def vet_spelling(board: Board, length: int, of_values: bool) -> None:
    """Several cells are to spell a number."""
    if of_values and length > _LONGEST_PILL_OF_VALUES:
        raise UnsupportedError(f"At most {_LONGEST_PILL_OF_VALUES} values can spell a number, not {length}.")
    if not of_values and max(board.digits) > 9:
        raise UnsupportedError("Several cells can spell a number only when no digit exceeds 9.")


def equal_totals(builder: Builder, groups: Sequence[Line]) -> Iterable[Primitive]:
    """Equations between the groups. When they are many, each is set against the two shortest only."""
    ordered = sorted(groups, key=len)
    for (place, first), (_, second) in combinations(enumerate(ordered), 2):
        if place < 2 or len(groups) <= _MOST_GROUPS_ALL_PAIRED:
            yield from builder.equation(first, second)


class Cage(Selecting):
    type_name = noun = "cage"
    preposition = "In"
    shape = "area"

    sum: Number | None = None

    def label(self) -> str:
        return self.noun if self.sum is None else f"{self.sum} cage"

    def clause(self, board: Board) -> str:
        return "no digit repeats" + ("" if self.sum is None else f", and the {self.unit(board)}s add up to its number")

    def pair_clause(self, board: Board) -> str:
        return self.clause(board).replace("its number", str(self.sum))

    def longest(self, board: Board) -> int:
        return board.size

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all_differ(grid.digits[cell] for cell in cells) and self.sum in (None, sum(grid.on(cells)))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if len(cells) > 1:
            yield Distinct(builder.source, cells)
        if self.sum is not None:
            yield replace(builder.total(builder.terms(cells), self.sum, self.sum), distinct=True)

    def accepts_nothing(self) -> bool:
        return not self.sum

    def filtered(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive]:
        board, stated = builder.board, [] if self.sum is None else [sieve.total(builder, cells, self.sum, self.sum)]
        for digit in board.digits[: board.size] if not in_one_house(board, cells) else ():
            own = sieve._replace(digits=(digit,), holding=a_number(digit))
            if sieve.mask & own.mask:
                stated.append(builder.count(((cell, own.mask) for cell in cells), 0, 1, own.words("cells")))
        return list(stated)


class LittleKiller(Selecting):
    type_name = "little-killer"
    noun = "little killer diagonal"
    preposition = "Along"

    sum: Number

    def label(self) -> str:
        return f"{self.sum} diagonal"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s add up to the number outside the grid, and may repeat"

    def pair_clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s add up to {self.sum}"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return sum(grid.on(cells)) == self.sum

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        return [builder.total(builder.terms(cells), self.sum, self.sum)]

    def accepts_nothing(self) -> bool:
        return not self.sum

    def filtered(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive]:
        return [sieve.total(builder, cells, self.sum, self.sum)]


class Arrow(Selecting):
    type_name = noun = "arrow"
    repeats = "anywhere"
    fewest = 2

    pill: Positive = 1

    def clause(self, board: Board) -> str:
        head = f"the {self.unit(board)} in its circle" if self.pill == 1 else "the number spelled in its pill"
        head += " by its values" * (self.pill > 1 and self.spells_values(board))
        return f"the {self.unit(board)}s along the shaft add up to {head}"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        head = spelled(grid, cells[: self.pill], self.pill == 1 or self.spells_values(grid.board))
        return len(cells) >= self.pill and head == sum(grid.on(cells[self.pill :]))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        head, shaft = cells[: self.pill], builder.terms(cells[self.pill :])
        if len(head) < self.pill:
            return [builder.impossible(cells)]
        return [
            builder.total(
                shaft, 0, 0, builder.spelling(head, shaft, self.pill == 1 or self.spells_values(builder.board))
            )
        ]

    def vet(self, board: Board) -> None:
        super().vet(board)
        if self.pill > 1:
            vet_spelling(board, self.pill, self.spells_values(board))
        if self.cells and self.pill >= len(self.cells):
            raise ValueError(f"`pill` takes {self.pill} of its {len(self.cells)} cells, which leaves no shaft.")


class DoubleArrow(Selecting):
    type_name = "double-arrow"
    noun = "double arrow"
    repeats = "anywhere"
    fewest = 3

    def clause(self, board: Board) -> str:
        return f"the inner {self.unit(board)}s add up to the same as the two ends"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        values = grid.on(cells)
        return values[0] + values[-1] == sum(values[1:-1])

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        return builder.equation((cells[0], cells[-1]), cells[1:-1])


class Zipper(Selecting):
    type_name = "zipper"
    noun = "zipper line"
    ignores_sign = True
    repeats = "anywhere"

    def clause(self, board: Board) -> str:
        unit = self.unit(board)
        return f"{unit}s equally far from the middle have the same total, which is the middle {unit} if there is one"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        values, half = grid.on(cells), len(cells) // 2
        totals = {values[place] + values[~place] for place in range(half)}
        return len(totals | set(values[half : len(cells) - half])) == 1

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        half = len(cells) // 2
        pairs = [(cells[place], cells[~place]) for place in range(half)]
        if len(cells) % 2:
            return [rule for pair in pairs for rule in builder.equation((cells[half],), pair)]
        return equal_totals(builder, pairs)


class RegionSum(Selecting):
    type_name = "region-sum"
    noun = "region-sum line"
    repeats = "anywhere"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s add up to the same total on each visit to a box"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return len({sum(grid.on(run)) for run in runs(cells, grid.board.regions)}) == 1

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        return equal_totals(builder, runs(cells, builder.board.regions))

    def vet(self, board: Board) -> None:
        super().vet(board)
        require_regions(board)


def equal_runs(builder: Builder, line: Line, closed: bool, says: str) -> Scan:
    """A machine whose state is the first shade, the last, the totals of the first and inner runs, and the latest."""

    def advance(state: Hashable, position: int, candidate: int) -> Hashable | None:
        assert isinstance(state, tuple)
        shade, value = candidate >= builder.board.size, builder.tables[line[position]][candidate]
        opening, last, first, inner, running = state if position else (closed and shade, shade, None, None, 0)
        if shade == last:
            return opening, shade, first, inner, running + value
        if closed and first is None:
            return opening, shade, running, None, value
        return (opening, shade, first, running, value) if inner in (None, running) else None

    def accepts(state: Hashable) -> bool:
        assert isinstance(state, tuple)
        opening, last, first, inner, running = state
        if first is not None and opening == last:
            return bool(inner == running + first)
        return len({first, inner, running} - {None}) == 1

    return affordable(builder, Scan(builder.source, line, (), advance, accepts, says))


class SegmentSum(Placed):
    type_name = "segment-sum"
    noun = "segment-sum line"
    needs_shading = True

    def names(self, board: Board) -> Iterable[str]:
        start = f"the {self.noun} from {board.names[self.cells[0]]}"
        return start, f"{start} to {board.names[once(self.cells)[-1]]}"

    def says(self, board: Board) -> str:
        return f"on a {self.noun}, the {self.unit(board)}s of every run of one shade add up to the same total"

    def check(self, grid: Reading) -> bool:
        return len({sum(grid.on(run)) for run in runs(self.cells, grid.shaded)}) == 1

    def state(self, builder: Builder) -> Iterable[Primitive]:
        closed = is_loop(self.cells) and len(self.cells) > 3
        if table := builder.shared(self.cells):
            return [EqualSegments(builder.source, once(self.cells), closed, table)]
        return [equal_runs(builder, once(self.cells), closed, self.says(builder.board))]

    def vet(self, board: Board) -> None:
        super().vet(board)
        if len(self.cells) < 2:
            raise ValueError(f"`cells` must list at least two cells, not {len(self.cells)}.")
        refuse_repeats(board, self.cells[:-1] if is_loop(self.cells) else self.cells)
