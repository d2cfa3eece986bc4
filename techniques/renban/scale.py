"""The values that a table gives, as sets in one integer.

A *level* is a value's position among the table's values, from 0, so a set of levels is small whatever the factor.
"""

from functools import lru_cache

from stepsolver.model.bitset import bitset, members
from stepsolver.model.memo import intersections, unions
from stepsolver.model.primitives import Table
from stepsolver.words.phrases import numbers

COLUMN = 32
"""No line has more cells than a table has values, so a set of positions on a line fits in this many bits."""
COLUMN_MASK = (1 << COLUMN) - 1


class Scale:
    """Conversions between candidates, levels and ranks.

    levels:  the levels of a mask; `mask` is the reverse.
    ranks:   the ranks that can show a set of levels; `of_ranks` is the reverse.
    sure:    for each rank, the levels that no other can show.
    crowded: the levels that are equal or consecutive to every one of a set.
    columns: a set of levels with `COLUMN` bits for each, so that a sum of shifted sets transposes them.
    rows:    the same with all `COLUMN` bits set, which picks those levels out of such a sum.
    twins:   pairs of levels that only one digit can show, the same for both, such as -3 and 3.
    """

    def __init__(self, table: Table, digits: Table) -> None:
        self.values = sorted(set(table))
        self.plain = table == digits
        self.low = digits[0]
        self.signed = table == digits[: len(set(digits))] + tuple(-digit for digit in digits[len(set(digits)) :])
        self.signed &= not self.plain
        self.everything = (1 << len(self.values)) - 1
        level = {value: position for position, value in enumerate(self.values)}
        holders = [[c for c, own in enumerate(table) if own == value] for value in self.values]
        self.rank_sets = [bitset(digits[c] - digits[0] for c in candidates) for candidates in holders]
        self.near = [bitset(level[v] for v in (value - 1, value, value + 1) if v in level) for value in self.values]
        self.rank_levels = [
            bitset(at for at, ranks in enumerate(self.rank_sets) if ranks >> rank & 1)
            for rank in range(len(set(digits)))
        ]
        self.levels = unions([1 << level[value] for value in table])
        self.mask = unions([bitset(candidates) for candidates in holders])
        self.ranks = unions(self.rank_sets)
        self.of_ranks = unions(self.rank_levels)
        self.sure = [bitset(v for v in members(own) if self.rank_sets[v].bit_count() == 1) for own in self.rank_levels]
        self.crowded = intersections(self.near)
        self.columns = unions([1 << COLUMN * at for at in range(len(self.values))])
        self.rows = unions([COLUMN_MASK << COLUMN * at for at in range(len(self.values))])
        pairs = (members(levels) for levels in self.rank_levels if self.ranks[levels].bit_count() == 1)
        self.twins = [(pair[0], pair[1]) for pair in pairs if len(pair) == 2]

    def values_in(self, levels: int) -> list[int]:
        return [self.values[level] for level in members(levels)]

    def bare(self, levels: int, last: str = "or") -> str:
        """As in "-3 or 4", for a sentence that has already said that these are values."""
        return numbers(self.values_in(levels), last)

    def say(self, levels: int, last: str = "or") -> str:
        """As in "value -3 or 4", or "3 or 4" where a value is simply the digit."""
        noun = "" if self.plain else "values " if last == "and" and levels.bit_count() > 1 else "value "
        return noun + self.bare(levels, last)

    def digits_in(self, levels: int) -> list[int]:
        return [rank + self.low for rank in members(self.ranks[levels])]

    def holding(self, levels: int, several: bool = False) -> str:
        """That a cell keeps to these levels. It may have fewer, so more than a few are never listed as all it has."""
        by_digit = self.plain or self._open_sign(levels)
        own, every = map(self.digits_in if by_digit else self.values_in, (levels, self.everything))
        gone, unit = sorted({*every} - {*own}), "digit" if by_digit else "value"
        verb = ("is", "are each")[several] if self.plain else ("has", "each have")[several]
        if own[2:] and gone and (gone[-1] < own[0] or gone[0] > own[-1]):
            bound = f"at least {own[0]}" if gone[-1] < own[0] else f"at most {own[-1]}"
            return f"{verb} {bound}" if self.plain else f"{verb} a {unit} of {bound}"
        if 0 < len(gone) < len(own):
            return f"cannot {'be' if self.plain else 'have'} {self.describe(self.everything & ~levels)}"
        if own[3:]:
            return f"{verb} {f'a {unit} ' * (not self.plain)}among {numbers(own, 'and')}"
        return f"{verb} {self.describe(levels)}"

    def describe(self, levels: int) -> str:
        """Like `say`, but by digit where the sign is open: "digit 3 or 4"."""
        return f"digit {numbers(self.digits_in(levels))}" if self._open_sign(levels) else self.say(levels)

    def _open_sign(self, levels: int) -> bool:
        return self.signed and self.of_ranks[self.ranks[levels]] == levels


@lru_cache(maxsize=32)
def scale_of(table: Table, digits: Table) -> Scale:
    return Scale(table, digits)
