"""Where the values of one shape can go, and why not elsewhere."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.matching import one_each, shortfall
from stepsolver.model.memo import union
from stepsolver.techniques.renban.line import Line, LineState, Part


class Obstacle(NamedTuple):
    """One argument within a shape. `positions` is a set.

    hidden:   `levels` fit only `positions`.
    naked:    `positions` can take only `levels`.
    twin:     `levels` is one level, which fits only `positions`; they all see the cell that wants its twin.
    overflow: the digits of `levels` appear twice, and outside `part` they fit only `positions`.
    block:    `levels` is the only value in some shade, so it lies in each 2x2 block, that is among `positions`.
    empty:    the one position can take only `levels`, and `causes` deny it each of them.
    """

    kind: Literal["hidden", "naked", "twin", "overflow", "block", "empty"]
    levels: int
    positions: int
    part: Part | None = None
    causes: tuple["Obstacle", ...] = ()

    def lacking(self, line: Line, shape: int) -> int:
        """The table of what must be gone for it to hold."""
        if self.kind in ("naked", "empty"):
            causes = union(cause.lacking(line, shape) for cause in self.causes)
            return line.pairs(shape & ~self.levels, self.positions) | causes
        free = self.positions | (self.part.bits if self.part else 0)
        return 0 if self.kind == "block" else line.pairs(self.levels, ~free)


class Fit:
    """One shape in the cells of a line, with each value once. `kept` is the table of what fits, and 0 if it does not.

    With `houses`, the two copies of a digit lie in cells that share no house, and 2x2 blocks have both shades.
    """

    def __init__(self, state: LineState, shape: int, houses: bool) -> None:
        self._line, self._shape, self._places = state.line, shape, state.places
        self._sets = [own & shape for own in state.sets]
        self._obstacles: dict[tuple[int, int], Obstacle] = {}
        self._left = one_each(self._sets) or []
        self._denials = list(self._by_houses()) if houses and self._left else []
        for levels, positions, _ in self._denials:
            for i in members(positions):
                self._left[i] &= ~levels
        self.kept = self._line.table(self._left) if all(self._left) else 0

    def _by_houses(self) -> Iterator[tuple[int, int, Obstacle]]:
        """Levels, the positions that cannot take them, and why."""
        line, shape, places = self._line, self._shape, self._places
        doubled = spots = copies = 0
        for low, high in line.scale.twins:
            if shape >> low & shape >> high & 1:
                doubled, spots, copies = doubled | 1 << low | 1 << high, spots | places[low] | places[high], copies + 1
                for level, twin in ((low, high), (high, low)):
                    if hemmed := places[level] & ~line.apart[places[twin]]:
                        yield 1 << level, hemmed, Obstacle("twin", 1 << twin, places[twin])
        for part in line.big_parts if copies else ():
            if (spare := (outside := spots & ~part.bits).bit_count() - copies) <= 0:
                denied = (shape, line.everywhere) if spare else (shape & ~doubled, outside)
                yield *denied, Obstacle("overflow", doubled, outside, part)
        for shade in line.block_needs:
            if (sole := shape & shade).bit_count() == 1:
                common = bitset(set(line.blocks[0]).intersection(*line.blocks))
                yield sole, line.everywhere ^ common, Obstacle("block", sole, common)

    def failure(self) -> Obstacle:
        """Why the shape does not fit."""
        if short := self._subset(0, 0):
            return short
        if whole := [found for levels, _, found in self._denials if levels == self._shape]:
            return whole[0]
        position = min((i for i, own in enumerate(self._left) if not own), key=lambda i: self._sets[i].bit_count())
        causes = dict.fromkeys(self._denial(level, position) for level in members(self._sets[position]))
        return Obstacle("empty", self._sets[position], 1 << position, causes=tuple(causes))

    def obstacle(self, level: int, position: int) -> Obstacle:
        """The simplest argument against a level in a position."""
        key = (level, position) if self.kept else (-1, -1)
        if key not in self._obstacles:
            self._obstacles[key] = self._denial(level, position) if self.kept else self.failure()
        return self._obstacles[key]

    def _denial(self, level: int, position: int) -> Obstacle:
        by_houses = (found for some, spots, found in self._denials if some >> level & spots >> position & 1)
        return self._subset(1 << level, 1 << position) or next(by_houses)

    def _subset(self, taken: int, fixed: int) -> Obstacle | None:
        """The smallest group that runs short, if any, once the positions `fixed` have the levels `taken`."""
        levels, others = members(self._shape ^ taken), members(self._line.everywhere ^ fixed)
        hidden = [levels[i] for i in shortfall([self._places[level] & ~fixed for level in levels])]
        naked = [others[i] for i in shortfall([self._sets[i] & ~taken for i in others])] if hidden[1:] else hidden
        if len(naked) < len(hidden):
            return Obstacle("naked", union(self._sets[i] for i in naked), bitset(naked))
        return Obstacle("hidden", bitset(hidden), union(self._places[level] for level in hidden)) if hidden else None
