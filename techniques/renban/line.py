"""A renban or a nabner: which shapes remain, and where a shape's values can go.

A *position* counts along the line from 0. `sets` gives each position's possible levels.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from stepsolver.engine.watcher import Cuts
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Masks
from stepsolver.model.matching import one_each
from stepsolver.model.memo import Memo, unions
from stepsolver.model.primitives import NoBlock, Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.renban.shapes import Shapes, shapes_of
from stepsolver.techniques.scale import COLUMN, COLUMN_MASK, scale_of

Sets = Sequence[int]

_SMALL_SET = 6
FEW_SHAPES = 9
"""A nabner's shapes are examined one by one only when a person could list them."""


class Part(NamedTuple):
    """The positions that lie in one house, as a list and as a set."""

    house: House
    positions: tuple[int, ...]
    bits: int


class Limit(NamedTuple):
    """A fact about the line that leaves only the shapes in `allows`.

    needs:  `positions` take different values from `levels`.
    lacks:  no cell can take any of `levels`.
    once:   the twins in `levels` cannot both be placed, since their `places` all see each other.
    house:  `positions` lie in `house`, so they take different digits from `levels`.
    claims: `house` has the digit of `rank` on the line, as one of `levels`.
    block:  `positions` are separate 2x2 blocks. Each needs a cell of the shade whose levels are `shade`, from `levels`.
    """

    allows: int
    kind: Literal["needs", "lacks", "once", "house", "claims", "block"]
    levels: int
    positions: tuple[int, ...] = ()
    house: House | None = None
    rank: int = 0
    places: tuple[int, ...] = ()
    shade: int = 0


class Line:
    """The reasoning that renbans and nabners share. It relies on rows, columns and regions, and on no other clue."""

    def __init__(self, rules: Rules, primitive: Run | Spaced) -> None:
        self.rule = primitive
        self.rules, self.board = rules, rules.board
        self.source, self.cells = primitive.source, primitive.cells
        self.clues = () if self.source.clue is None else (self.source.clue,)
        self.spaced = isinstance(primitive, Spaced)
        self.scale = scale_of(primitive.values, self.board.digits)
        self._choices: Memo[tuple[Shapes, tuple[int, ...], bool], int] = Memo(lambda key: self._choice(*key), 500)
        self._places: Memo[tuple[int, ...], list[int]] = Memo(self._transposed, 50)

    @cached_property
    def shapes(self) -> Shapes | None:
        return shapes_of(self.scale, len(self.cells), self.spaced)

    @cached_property
    def parts(self) -> list[Part]:
        """The line's share of each house in which it has two or more cells."""
        on_line = bitset(self.cells)
        houses = [house for house in self.board.houses if (house.bits & on_line).bit_count() > 1]
        shares = [tuple(i for i, cell in enumerate(self.cells) if house.bits >> cell & 1) for house in houses]
        return [Part(house, share, bitset(share)) for house, share in zip(houses, shares, strict=True)]

    @cached_property
    def remainders(self) -> list[tuple[Part, list[int]]]:
        """Each part, with the cells of its house that are off the line."""
        return [(part, members(part.house.bits & ~bitset(self.cells))) for part in self.parts]

    @cached_property
    def big_parts(self) -> list[Part]:
        """The parts whose digits are worth counting: none where a digit has one value."""
        if self.scale.plain:
            return []
        parts = [part for part in self.parts if len(part.positions) > 2]
        return [part for part in parts if not any(part.bits | other.bits == other.bits != part.bits for other in parts)]

    @cached_property
    def blocks(self) -> list[tuple[int, ...]]:
        """The positions of each 2x2 block that lies wholly on the line."""
        at = {cell: i for i, cell in enumerate(self.cells)}
        windows = (window for window in self.board.windows if all(cell in at for cell in window))
        return [tuple(at[cell] for cell in window) for window in windows]

    @cached_property
    def block_needs(self) -> list[int]:
        """For each shade that those blocks cannot do without, the levels that it can have, unless it can have all."""
        bans = [ban.shaded for ban in self.rules.all(NoBlock) if ban.source.clue is None and self.blocks]
        needs = (self.scale.levels[self.board.shade_mask(not shaded)] for shaded in bans)
        return [levels for levels in needs if levels != self.scale.everything]

    @cached_property
    def in_all_blocks(self) -> int:
        return bitset(i for i in range(len(self.cells)) if all(i in block for block in self.blocks))

    @cached_property
    def apart(self) -> dict[int, int]:
        """For a set of positions, those that share no house with at least one of them."""
        blind = [(1 << len(self.cells)) - 1 ^ 1 << i for i in range(len(self.cells))]
        for part in self.parts:
            for i, j in combinations(part.positions, 2):
                blind[i] &= ~(1 << j)
                blind[j] &= ~(1 << i)
        return unions(blind)

    def sets(self, masks: Masks) -> list[int]:
        levels = self.scale.levels
        return [levels[masks[cell]] for cell in self.cells]

    def places(self, sets: Sets) -> list[int]:
        """For each level, the set of positions that can take it."""
        return self._places[tuple(sets)]

    def _transposed(self, sets: Sets) -> list[int]:
        columns, table = self.scale.columns, 0
        for i, own in enumerate(sets):
            table |= columns[own] << i
        return [table >> shift & COLUMN_MASK for shift in range(0, COLUMN * len(self.scale.values), COLUMN)]

    def cuts(self, masks: Masks, sets: Sets, kept: Sets) -> Cuts | None:
        if not all(kept):
            return None
        mask = self.scale.mask
        return tuple(
            (cell, masks[cell] & mask[own & ~left])
            for cell, own, left in zip(self.cells, sets, kept, strict=True)
            if own & ~left
        )

    def barred_by(self, own: int) -> int:
        """The levels that a cell with these levels denies to the rest of the line, whichever it takes."""
        return self.scale.crowded[own] if self.spaced else 0 if own & own - 1 else own

    def unbarred(self, sets: Sets) -> list[int]:
        bars = [self.barred_by(own) for own in sets]
        once = twice = 0
        for bar in bars:
            twice |= once & bar
            once |= bar
        return [own & ~(twice | once & ~bar) for own, bar in zip(sets, bars, strict=True)]

    def limits(self, shapes: Shapes, sets: Sets, houses: bool) -> Iterator[Limit]:
        """What rules shapes out, simplest first."""
        reach, meeting, every = 0, shapes.meeting, shapes.all
        for i, own in enumerate(sets):
            reach |= own
            if meeting[own] != every:
                yield Limit(meeting[own], "needs", own, (i,))
        if gaps := self.scale.everything ^ reach:
            yield Limit(~meeting[gaps], "lacks", gaps)
        for levels in dict.fromkeys(sets) if every > 1 else ():
            if levels & levels - 1 and (self.spaced or levels.bit_count() <= _SMALL_SET):
                group = tuple([i for i, own in enumerate(sets) if not own & ~levels])
                if group[1:]:
                    yield Limit(shapes.with_values[levels, len(group)], "needs", levels, group)
        if houses and self.scale.twins:
            yield from self._house_limits(shapes, sets)
        for levels in self.block_needs if houses else ():
            yield from self._block_limits(shapes, sets, levels)

    def _block_limits(self, shapes: Shapes, sets: Sets, levels: int) -> Iterator[Limit]:
        separate: tuple[int, ...] = ()
        for block in self.blocks:
            own = sets[block[0]] | sets[block[1]] | sets[block[2]] | sets[block[3]]
            yield Limit(shapes.meeting[levels & own], "block", levels & own, block, shade=levels)
            separate += block if set(block).isdisjoint(separate) else ()
        if len(separate) > 4:
            yield Limit(shapes.with_values[levels, len(separate) // 4], "block", levels, separate, shade=levels)

    def _house_limits(self, shapes: Shapes, sets: Sets) -> Iterator[Limit]:
        places, apart = self.places(sets), self.apart
        for low, high in self.scale.twins:
            if places[low] and places[high] and not apart[places[low]] & places[high]:
                both = shapes.having[low] & shapes.having[high]
                yield Limit(~both, "once", 1 << low | 1 << high, places=(places[low], places[high]))
        for house, positions, _ in self.big_parts:
            levels = 0
            for i in positions:
                levels |= sets[i]
            if (allows := shapes.with_digits[levels, len(positions)]) != shapes.all:
                yield Limit(allows, "house", levels, positions, house)

    def choice(self, shapes: Shapes, sets: Sets, houses: bool) -> int:
        """The shapes that no limit rules out. Several watchers of one line ask this in turn."""
        return self._choices[shapes, tuple(sets), houses]

    def _choice(self, shapes: Shapes, sets: Sets, houses: bool) -> int:
        left = shapes.all
        for limit in self.limits(shapes, sets, houses):
            left &= limit.allows
        return left

    def claims(self, shapes: Shapes, masks: Masks) -> Iterator[Limit]:
        """The digits that a house can hold only on the line."""
        board, scale = self.board, self.scale
        for part, rest in self.remainders:
            elsewhere = inside = 0
            for cell in rest:
                elsewhere |= masks[cell]
            for i in part.positions:
                inside |= masks[self.cells[i]]
            for rank in members(board.ranks(inside) & ~board.ranks(elsewhere)):
                levels = scale.levels[inside & board.spread(1 << rank)]
                yield Limit(shapes.meeting[levels], "claims", levels, part.positions, part.house, rank)

    def listable(self, choice: int) -> bool:
        return not self.spaced or choice.bit_count() <= FEW_SHAPES

    def with_lone_places(self, shape: int, sets: Sets, places: Sets) -> list[int] | None:
        """The sets within one shape, when each value with one place takes it."""
        kept = [own & shape for own in sets]
        for level in members(shape):
            if not (spots := places[level]) & spots - 1:
                kept[spots.bit_length() - 1] &= 1 << level
        return kept if all(kept) else None

    def fitted(self, shape: int, sets: Sets, places: Sets, houses: bool) -> list[int] | None:
        """The sets within one shape, when each of its values is used once; None if it does not fit."""
        kept = one_each([own & shape for own in sets])
        if kept is None or not houses:
            return kept
        twins, apart = self.twins_in(shape), self.apart
        for low, high in twins:
            for level, twin in ((low, high), (high, low)):
                if hemmed := places[level] & ~apart[places[twin]]:
                    for i in members(hemmed):
                        kept[i] &= ~(1 << level)
        doubled, spots = self.doubles(twins, places)
        for part in self.big_parts if twins else ():
            if (spare := (spots & ~part.bits).bit_count() - len(twins)) < 0:
                return None
            for i in () if spare else members(spots & ~part.bits):
                kept[i] &= doubled
        if self.blocks and (sole := self.sole_of_shade(shape)):
            kept = [own if self.in_all_blocks >> i & 1 else own & ~sole for i, own in enumerate(kept)]
        return kept if all(kept) else None

    def sole_of_shade(self, shape: int) -> int:
        """The level, if any, that is a shape's only one in a shade which its blocks need. It lies in all of them."""
        return next((shape & levels for levels in self.block_needs if (shape & levels).bit_count() == 1), 0)

    def twins_in(self, shape: int) -> list[tuple[int, int]]:
        return [(low, high) for low, high in self.scale.twins if shape >> low & shape >> high & 1]

    def doubles(self, twins: list[tuple[int, int]], places: Sets) -> tuple[int, int]:
        """The levels of the digits that appear twice, and their places. Each needs one outside any given house."""
        doubled = spots = 0
        for low, high in twins:
            doubled |= 1 << low | 1 << high
            spots |= places[low] | places[high]
        return doubled, spots
