"""Lines whose rule is a pattern of values rather than a sum."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, permutations
from typing import Annotated, ClassVar

from stepsolver.clues.base import Reading
from stepsolver.clues.builder import Builder, Line, once
from stepsolver.clues.check import all_differ
from stepsolver.clues.notation import Number, Positive, at_least
from stepsolver.clues.remarks import BetweenRemarks, BracketRemarks, LockoutRemarks
from stepsolver.clues.selecting import Selecting
from stepsolver.clues.sieve import Fold
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board
from stepsolver.model.primitives import Case, Cases, Primitive, Run, Scan, Spaced, Table
from stepsolver.model.values import Value
from stepsolver.words.phrases import named

_LARGEST_CYCLE_AS_CASES = 4


class Renban(Selecting):
    type_name = noun = "renban"
    repeats = "closing"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s are distinct and consecutive, in any order"

    def pair_clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s are consecutive"

    def longest(self, board: Board) -> int:
        values = self.values(board)
        return max(next(n for n in range(1, len(values) + 1) if start + n not in values) for start in values)

    def accepts(self, grid: Reading, cells: Line) -> bool:
        values = sorted(grid.on(cells))
        return values == list(range(int(values[0]), int(values[0]) + len(cells)))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if not (table := builder.shared(cells)):
            return [self._ranges(builder, cells)]
        if len(cells) > len({value for c, value in enumerate(table) if builder.within >> c & 1}):
            return [builder.impossible(cells)]
        return [Run(builder.source, cells, table)] if len(cells) > 1 else []

    def fold(self, builder: Builder) -> Fold:
        def runs_on(values: frozenset[Value]) -> bool:
            return not values or values == frozenset(range(int(min(values)), int(min(values)) + len(values)))

        return Fold(frozenset(), lambda seen, _, value: None if value in seen else seen | {value}, runs_on)

    def _ranges(self, builder: Builder, cells: Line) -> Primitive:
        """Where the cells share no table of whole numbers: some range has each of its values once."""
        values, cases = {value for cell in cells for value in builder.tables[cell]}, []
        for low in sorted(value for value in values if isinstance(value, int)):
            run = range(low, low + len(cells))
            needs = tuple((cell, builder.mask(cell, run.__contains__)) for cell in cells)
            if values.issuperset(run) and all(mask for _, mask in needs):
                places = {value: [(c, builder.mask(c, (value,).__contains__)) for c in cells] for value in run}
                counts = (builder.count(own, 1, 1, f"cells worth {value}") for value, own in places.items())
                cases.append(Case(f"{low} to {run[-1]}" if cells[1:] else str(low), needs, tuple(counts)))
        if not cases:
            return builder.impossible(cells)
        limit = "are whole numbers that run on without a gap"
        return Cases(builder.source, cells, tuple(cases), "the values", "pattern", limit)


class Nabner(Selecting):
    type_name = noun = "nabner"
    repeats = "closing"

    def clause(self, board: Board) -> str:
        return f"no two {self.unit(board)}s are equal or consecutive"

    def longest(self, board: Board) -> int:
        taken: list[Value] = []
        for value in sorted(self.values(board)):
            if value - 1 not in taken:
                taken.append(value)
        return len(taken)

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all(_spaced(*pair) for pair in combinations(grid.on(cells), 2))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if table := builder.shared(cells):
            return [Spaced(builder.source, cells, table)] if len(cells) > 1 else []
        says = self.clause(builder.board)
        return [link for pair in combinations(cells, 2) for link in builder.chain(pair, _spaced, "other", says)]

    def fold(self, builder: Builder) -> Fold:
        def step(seen: frozenset[Value], _: int, value: Value) -> frozenset[Value] | None:
            return seen | {value} if all(_spaced(value, other) for other in seen) else None

        return Fold(frozenset(), step, lambda _: True)


def _spaced(first: Value, second: Value) -> bool:
    return abs(first - second) not in (0, 1)


class Palindrome(Selecting):
    type_name = noun = "palindrome"
    repeats = "anywhere"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)}s read the same both ways"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return grid.on(cells) == grid.on(cells[::-1])

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        for place in range(len(cells) // 2):
            yield from builder.equal(cells[place], cells[~place], f"mirrored cells hold equal {builder.unit}")


class Bracket(Selecting):
    """A line whose two ends decide what its inner cells may be."""

    repeats = "anywhere"
    fewest = 2
    ignores_sign = True

    def fits(self, low: Value, high: Value, inner: Sequence[Value]) -> bool:
        raise NotImplementedError

    def remarks(self, builder: Builder, table: Table, ends: tuple[int, int], inner: Line) -> BracketRemarks:
        raise NotImplementedError

    def accepts(self, grid: Reading, cells: Line) -> bool:
        values = grid.on(cells)
        return self.fits(min(values[0], values[-1]), max(values[0], values[-1]), values[1:-1])

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        ends, inner = (cells[0], cells[-1]), once(cells[1:-1])
        if ends[0] == ends[1] or set(ends) & set(inner):
            return [] if not inner and self.fits(0, 0, ()) else [builder.impossible(cells)]

        def advance(state: Hashable, position: int, candidate: int) -> Hashable | None:
            assert isinstance(state, tuple)
            values = builder.tables[(ends + inner)[position]]
            if position == 0:
                return (values[candidate],)
            if position == 1:
                low, high = sorted((state[0], values[candidate]))
                return (low, high) if self.fits(low, high, ()) else None
            return state if self.fits(state[0], state[1], (values[candidate],)) else None

        says = self.clause(builder.board)
        remarks = self.remarks(builder, table, ends, inner) if (table := builder.shared(cells)) else None
        return [Scan(builder.source, ends + inner, (), advance, lambda _: True, says, remarks)]


class Between(Bracket):
    type_name = "between"
    noun = "between line"

    def clause(self, board: Board) -> str:
        return f"the inner {self.unit(board)}s lie strictly between those at the two ends"

    def fits(self, low: Value, high: Value, inner: Sequence[Value]) -> bool:
        return all(low < value < high for value in inner)

    def remarks(self, builder: Builder, table: Table, ends: tuple[int, int], inner: Line) -> BracketRemarks:
        return BetweenRemarks(builder, table, ends, inner)


class Lockout(Bracket):
    type_name = "lockout"
    noun = "lockout line"

    gap: Positive = 4

    def clause(self, board: Board) -> str:
        return f"the ends differ by at least {self.gap}, and no inner {self.unit(board)} equals or lies between them"

    def fits(self, low: Value, high: Value, inner: Sequence[Value]) -> bool:
        return high - low >= self.gap and not any(low <= value <= high for value in inner)

    def remarks(self, builder: Builder, table: Table, ends: tuple[int, int], inner: Line) -> BracketRemarks:
        return LockoutRemarks(builder, table, ends, inner, self.gap)


class Cycle(Selecting):
    """A line on which groups of values take turns."""

    groups_word: ClassVar[str] = "groups"
    repeats = "anywhere"

    def period(self) -> int:
        raise NotImplementedError

    def group(self, board: Board, value: Value) -> int | None:
        """None for a value that cannot be on the line."""
        raise NotImplementedError

    def group_word(self, group: int) -> str:
        raise NotImplementedError

    def accepts(self, grid: Reading, cells: Line) -> bool:
        groups = [self.group(grid.board, value) for value in grid.on(cells)]
        return None not in groups and all(all_differ(groups[at : at + self.period()]) for at in range(len(cells)))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        period, whole = self.period(), []
        if not builder.shared(cells):
            whole = builder.passing(cells, lambda value: self.group(builder.board, value) is not None, "a whole value")
        if len(cells) < 2:
            return whole
        if len({(cell, place % period) for place, cell in enumerate(cells)}) > len(set(cells)):
            return [builder.impossible(cells)]
        if period > _LARGEST_CYCLE_AS_CASES:
            return [*whole, *self._pairs(builder, cells)]
        return [self._orders(builder, cells)]

    def fold(self, builder: Builder) -> Fold:
        def step(recent: tuple[int, ...], _: int, value: Value) -> tuple[int, ...] | None:
            group = self.group(builder.board, value)
            return None if group is None or group in recent else (*recent, group)[1 - self.period() :]

        return Fold((), step, lambda _: True)

    def group_masks(self, builder: Builder, cell: int) -> dict[int, int]:
        """The candidates of each group in a cell."""
        groups = [self.group(builder.board, value) for value in builder.tables[cell]]
        return {
            group: bitset(c for c, own in enumerate(groups) if own == group) for group in groups if group is not None
        }

    def _orders(self, builder: Builder, cells: Line) -> Primitive:
        board, period = builder.board, self.period()
        masks = {cell: self.group_masks(builder, cell) for cell in cells}
        groups = sorted({group for own in masks.values() for group in own})
        cases = [
            Case(
                "-".join(map(self.group_word, order)),
                tuple({cell: masks[cell].get(order[place % period], 0) for place, cell in enumerate(cells)}.items()),
            )
            for order in permutations(groups, min(period, len(cells)))
        ]
        if not cases:
            return builder.impossible(cells)
        subject = f"the {self.groups_word} of {named(board, cells[:period])}"
        limit = f"repeat in order along it, since {self.clause(board)}"
        return Cases(builder.source, once(cells), tuple(cases), subject, "pattern", limit)

    def _pairs(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        def differ(first: Value, second: Value) -> bool:
            return self.group(builder.board, first) != self.group(builder.board, second)

        for place, cell in enumerate(cells):
            for other in cells[place + 1 : place + self.period()]:
                yield from builder.chain((cell, other), differ, "other", self.clause(builder.board))


class Entropic(Cycle):
    """Values below the digits count as low, and those above them as high."""

    type_name = "entropic"
    noun = "entropic line"

    def period(self) -> int:
        return 3

    def _middle(self, board: Board) -> range:
        outer = round(board.size / 3)
        return range(board.low + outer, board.low + board.size - outer)

    def group(self, board: Board, value: Value) -> int:
        middle = self._middle(board)
        return (value >= middle.start) + (value > middle[-1])

    def group_word(self, group: int) -> str:
        return ("low", "middle", "high")[group]

    def one_of_each(self, board: Board) -> str:
        middle = self._middle(board)
        span = f"{middle[0]} to {middle[-1]}" if len(middle) > 1 else middle[0]
        return f"one low, one middle ({span}) and one high"

    def clause(self, board: Board) -> str:
        return f"any three cells in a row hold {self.one_of_each(board)} {self.unit(board)}"


class Modular(Cycle):
    type_name = "modular"
    noun = "modular line"
    groups_word = "remainders"
    ignores_sign = True

    modulus: Annotated[Number, at_least(2)] = 3

    def period(self) -> int:
        return self.modulus

    def group(self, board: Board, value: Value) -> int | None:
        return value % self.modulus if isinstance(value, int) else None

    def group_word(self, group: int) -> str:
        return str(group)

    def longest(self, board: Board) -> int | None:
        remainders = len({value % self.modulus for value in self.values(board)})
        return remainders if remainders < self.modulus else None

    def clause(self, board: Board) -> str:
        return (
            f"any {self.modulus} {self.unit(board)}s in a row leave different remainders when divided by {self.modulus}"
        )
