"""A renban or a nabner: where it lies, and what its cells can take.

A *position* counts along the line from 0. A *table* is a set of pairs of a level and a position in one integer.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from struct import Struct
from typing import NamedTuple

from stepsolver.model.bitset import bitset, lowest, meeting, members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.memo import Memo, unions
from stepsolver.model.primitives import NoBlock, Run, Spaced
from stepsolver.model.quantities import LowestValue
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.renban.scale import COLUMN, scale_of
from stepsolver.techniques.renban.shapes import shapes_of


class Part(NamedTuple):
    """The positions that lie in one house, as a list and as a set."""

    house: House
    positions: tuple[int, ...]
    bits: int


class Line:
    """The reasoning on a line relies on rows, columns and regions, and on no other clue.

    lowest:        the variable for a renban's range, if it is to be read and narrowed.
    starts:        for a choice of shapes, the mask of that variable; `starting` is the reverse.
    parts:         the line's share of each house in which it has two or more cells.
    apart:         for a set of positions, those that share no house with at least one of them.
    blocks:        the positions of each 2x2 block that lies wholly on the line.
    block_needs:   for each shade that those cannot do without, the levels that it can have, unless it can have all.
    """

    def __init__(self, rules: Rules, rule: Run | Spaced, lowest_value: LowestValue | None = None) -> None:
        self.rule, self.rules, self.board, self.lowest = rule, rules, rules.board, lowest_value
        self.source, self.cells, self.clues, self.spaced = rule.source, rule.cells, cited(rule), type(rule) is Spaced
        self.variables = (*self.cells, lowest_value.variable) if lowest_value else self.cells
        self.bits = bitset(self.cells)
        self.scale = scale = scale_of(rule.values, self.board.digits)
        self.shapes = shapes_of(scale, len(self.cells), self.spaced)
        starts = [scale.values[lowest(shape)] - scale.values[0] for shape in self.shapes.list if lowest_value]
        self.starts = unions([1 << start for start in starts])
        self.starting = Memo[int, int](lambda mask: bitset(i for i, start in enumerate(starts) if mask >> start & 1))
        self.everywhere, at = (1 << len(self.cells)) - 1, {cell: i for i, cell in enumerate(self.cells)}
        shares = [(house, tuple(at[cell] for cell in house.cells if cell in at)) for house in self.board.houses]
        self.parts = [Part(house, share, bitset(share)) for house, share in shares if share[1:]]
        self.apart = unions([bitset(at[c] for c in at if not (rules.house_peers[a] | 1 << a) >> c & 1) for a in at])
        self.blocks = [tuple(map(at.__getitem__, window)) for window in self.board.windows if at.keys() >= {*window}]
        bans = [ban.shaded for ban in rules.all(NoBlock) if ban.source.clue is None and self.blocks]
        needs = (scale.levels[self.board.shade_mask(not shaded)] for shaded in bans)
        self.block_needs = [levels for levels in needs if levels != scale.everything]
        self.rows = Struct(f"<{len(scale.values)}I")
        self._states = Memo[tuple[int, ...], LineState](lambda sets: LineState(self, sets), 500)

    @cached_property
    def big_parts(self) -> list[Part]:
        """The parts whose digits are worth counting: none where a digit has one value."""
        parts = [part for part in self.parts if len(part.positions) > 2 and self.scale.twins]
        return [part for part in parts if not any(part.bits | other.bits == other.bits != part.bits for other in parts)]

    def state(self, masks: Masks) -> "LineState":
        levels = self.scale.levels
        return self._states[tuple([levels[masks[cell]] for cell in self.cells])]

    def barred_by(self, own: int) -> int:
        """The levels that a cell with these levels denies to the rest of the line, whichever it takes."""
        return self.scale.crowded[own] if self.spaced else 0 if own & own - 1 else own

    def table(self, sets: Iterable[int]) -> int:
        """From each position's set of levels."""
        columns = self.scale.columns
        return sum([columns[own] << i for i, own in enumerate(sets)])

    def pairs(self, levels: int, positions: int) -> int:
        """The table of each of these levels in each of these positions. Either may be given as a complement."""
        return self.scale.columns[levels & self.scale.everything] * (positions & self.everywhere)

    def removals(self, table: int) -> Removals:
        sets: dict[int, int] = {}
        for level, position in entries(table):
            sets[position] = sets.get(position, 0) | 1 << level
        return tuple([(self.cells[position], self.scale.mask[own]) for position, own in sorted(sets.items())])


def entries(table: int) -> list[tuple[int, int]]:
    """A table's pairs of a level and a position."""
    return [divmod(bit, COLUMN) for bit in members(table)]


class LineState:
    """`sets` has each position's levels, `places` each level's positions, and `table` both.

    `choices` keeps the shapes that remain, without and with regard to houses, since several propagators ask in turn.
    """

    def __init__(self, line: Line, sets: Sequence[int]) -> None:
        self.line, self.sets, self.table = line, sets, line.table(sets)
        self.places: Sequence[int] = line.rows.unpack(self.table.to_bytes(line.rows.size, "little"))
        self.choices: dict[bool, int] = {}

    def spots(self, levels: int) -> int:
        """The positions that can take any of these levels."""
        return meeting(self.sets, levels)

    def bars(self) -> dict[int, int]:
        """For each position that bars any, the table of what it bars."""
        line = self.line
        bars = ((i, bar) for i, bar in enumerate(map(line.barred_by, self.sets)) if bar)
        return {i: barred for i, bar in bars if (barred := self.table & line.pairs(bar, ~(1 << i)))}


@lru_cache(maxsize=2)
def lines_of(rules: Rules) -> list[Line]:
    stated = (rule for rule in rules.primitives if isinstance(rule, Run | Spaced))
    return [Line(rules, rule, *rules.added(LowestValue, rule)) for rule in stated]
