"""Which cells of a line a clue keeps, once its shade and digits are settled."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

from stepsolver.clues.builder import Builder, Line, Needs, by_different_digits
from stepsolver.clues.choices import one_of, way
from stepsolver.model.board import Board
from stepsolver.model.primitives import Primitive, Scan, Total
from stepsolver.model.values import Value, ValueTable
from stepsolver.words.phrases import counted, named

FEW_WAYS = 12
"""So many ways to keep cells are told better one by one than by a machine."""
MOST_WAYS = 1024


class Fold(NamedTuple):
    """A rule as a machine that is fed the kept cells: `step(state, digit, value)` is None to reject."""

    start: Hashable
    step: Callable[[Any, int, Value], Hashable | None]
    accepts: Callable[[Any], bool]


class Sieve(NamedTuple):
    """It keeps cells of `shade` that hold one of `digits`, and of those the `first` few. None sets no limit.

    `holding` names the digits, as in "odd" or "a 5". `stretch` is what is left of the line after `between`.
    """

    board: Board
    shade: bool | None = None
    digits: tuple[int, ...] | None = None
    holding: str = ""
    first: int | None = None
    stretch: Line | None = None

    @property
    def shade_mask(self) -> int:
        return self.board.full if self.shade is None else self.board.shade_mask(self.shade)

    @property
    def mask(self) -> int:
        board, digits = self.board, self.digits
        return self.shade_mask & board.mask_where(lambda c: digits is None or board.digits[c] in digits)

    def words(self, noun: str, after: str = "") -> str:
        """As in "shaded cells with a 5" and "odd digits". `noun` is plural, and `after` comes straight after it."""
        shade = "" if self.shade is None else f"{self.board.shade_word(self.shade)} "
        parity = self.holding if self.holding in ("odd", "even") else ""
        if parity and noun.startswith("digit"):
            return f"{shade}{parity} {noun}{after}"
        holding = f"an {parity} digit" if parity else self.holding
        return f"{shade}{noun}{after}" + f" {'with' if noun.startswith('cell') else 'in cells with'} {holding}" * bool(
            holding
        )

    def first_words(self, noun: str, after: str = "") -> str:
        """As `words`, with how many it keeps: "first three shaded cells"."""
        if self.first == 1:
            return f"first {self.words(noun[:-1], after)}"
        return f"first {counted(self.first, '', self.words(noun, after))}" if self.first else self.words(noun, after)

    def ways(self, length: int) -> int:
        """In how many ways it can keep cells of a line."""
        if self.mask == self.board.full:
            return 1
        return comb(length, self.first) if self.first else 1 << length

    def total(self, builder: Builder, cells: Line, low: int, high: int) -> Total:
        """The values of the cells that it keeps add up to between `low` and `high`."""
        terms = [(cell, weighed(builder.tables[cell], self.mask, False)) for cell in cells]
        return replace(builder.total(terms, low, high), measure=self.words(builder.unit))

    def by_cases(self, builder: Builder, cells: Line, state: Callable[[Line], list[Primitive]]) -> list[Primitive]:
        """A case for each way to keep cells. `state` gives the primitives of those that are kept."""
        line = cells if self.stretch is None else self.stretch
        if self.mask == self.board.full:
            return state(line[: self.first]) if len(line) >= (self.first or 0) else [builder.impossible(cells)]
        ways = (
            way(builder, named(self.board, kept, most=len(cells) + len(kept)) or "none", needs, state(kept))
            for kept, needs in self._kept(line)
        )
        return one_of(builder, cells, ways, "the cells that count", "kept")

    def _kept(self, line: Line) -> Iterator[tuple[Line, Needs]]:
        mask, rest = self.mask, self.board.full ^ self.mask
        for count in [self.first] if self.first else range(len(line) + 1):
            for kept in combinations(line, count):
                read = line[: line.index(kept[-1]) + 1] if self.first else line
                yield kept, tuple((cell, mask if cell in kept else rest) for cell in read)

    def by_machine(self, builder: Builder, line: Line, fold: Fold, says: str) -> Scan:
        mask, first = self.mask, self.first

        def advance(state: Any, position: int, candidate: int) -> Hashable | None:
            inner, taken = state
            if not mask >> candidate & 1 or taken == first:
                return inner, taken
            after = fold.step(inner, self.board.digits[candidate], builder.tables[line[position]][candidate])
            return None if after is None else (after, taken + bool(first))

        def accepts(state: Any) -> bool:
            return state[1] == (first or 0) and fold.accepts(state[0])

        says = f"{says}, reading only the {self.first_words('cells')}"
        return by_different_digits(builder, Scan(builder.source, line, (fold.start, 0), advance, accepts, says))


@lru_cache(maxsize=1024)
def weighed(values: ValueTable, match: int, counts: bool) -> ValueTable:
    return tuple((1 if counts else value) if match >> c & 1 else 0 for c, value in enumerate(values))
