"""Digits that a renban or nabner must hold, and the cells that therefore cannot."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut, cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, intersections, union
from stepsolver.model.rules import Rules
from stepsolver.techniques.renban import words
from stepsolver.techniques.renban.limits import LINE_PIGEONHOLE, Grounds, remaining
from stepsolver.techniques.renban.line import Line, lines_of

LINE_POINTING = Technique(
    "line-pointing",
    "Digit a line must hold",
    2.8,
    "When every set that a renban or nabner can still hold has some digit, that digit is on the line. A cell that "
    "sees all its places there cannot hold it. Length alone may do it: with values from -8 to 8, a renban of nine "
    "cells holds 0 to 4.",
    formerly=("long-renban",),
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for line in lines_of(rules):
        if line.shapes.listed:
            yield from [LinePointing(line, houses=False)] if line.scale.twins else []
            yield LinePointing(line, houses=bool(line.scale.twins))


class LinePointing(Propagator):
    """A cell cannot hold a digit that every remaining shape has, if it sees all the digit's places on the line.

    With `houses`, a digit that the line holds in both shades needs two places that do not see each other, so a cell
    loses it if it sees one of every such pair.
    """

    def __init__(self, line: Line, houses: bool) -> None:
        self._line, self._houses, self.variables, self.clues = line, houses, line.variables, line.clues
        self.technique, self.cost = LINE_PIGEONHOLE if houses else LINE_POINTING, 10 + 4 * len(line.cells)
        self.used = "both" if houses or not line.scale.twins else "ladder"
        self._sight = [line.rules.house_peers[cell] for cell in line.cells]
        self._seeing_all, self._seeing_each_pair = intersections(self._sight), Memo(self._seeing_pairs)
        self._removals = Memo[tuple[int, int], Removals](lambda key: cut_from(*key), 2000)
        self._digits = {r: (members(own), ~line.shapes.meeting[own]) for r, own in enumerate(line.scale.sure) if own}

    def infer(self, grid: Grid) -> Iterator[Inference]:
        """Digits are told together when they leave the same cells."""
        line, groups = self._line, dict[int, int]()
        state = line.state(grid.masks)
        choice = remaining(state, grid.masks, self._houses)
        for rank, (levels, without) in self._digits.items() if choice else ():
            if not choice & without and (cells := self._denied(choice, levels, state.places)) > 0:
                groups[cells] = groups.get(cells, 0) | 1 << rank
        for cells, ranks in groups.items():
            yield Inference(self._removals[cells, line.board.spread(ranks)], partial(self._reason, grid.masks, ranks))

    def _denied(self, choice: int, levels: Sequence[int], places: Sequence[int]) -> int:
        """The cells that would take a digit away from every chosen shape. It is -1 if the digit has no place."""
        having, first, second = self._line.shapes.having, places[levels[0]], places[levels[-1]]
        low, high = having[levels[0]] & choice, having[levels[-1]] & choice
        cells = self._seeing_all[(first if low & ~high else 0) | (second if high & ~low else 0)]
        if low & high and self._houses and levels[1:]:
            return cells & self._seeing_each_pair[first, second]
        return cells & (self._seeing_all[first] | self._seeing_all[second]) if low & high else cells

    def _seeing_pairs(self, sides: tuple[int, int]) -> int:
        """For two sets of positions, the cells that see one of each pair, one from each, that could share a digit."""
        cells = -1
        for i in members(sides[0]):
            cells &= self._sight[i] | self._seeing_all[sides[1] & self._line.apart[1 << i]]
        return cells

    def _reason(self, masks: Masks, ranks: int, wanted: Removals) -> Reason:
        line, board, shapes, state = self._line, self._line.board, self._line.shapes, self._line.state(masks)
        left = [(masks[cell], masks[cell] & ~mask) for cell, mask in wanted]
        # A digit or a shade that is left over rests on all the group's digits, those already gone from its cell too.
        if all(board.ranks(new).bit_count() > 1 and board.shade_of(new) == board.shade_of(old) for old, new in left):
            ranks = board.ranks_cut(wanted)
        targets, sparing = cells_cut(wanted), 0
        for levels, without in map(self._digits.__getitem__, members(ranks)):
            low, high = shapes.having[levels[0]], shapes.having[levels[-1]]
            kinds = (low & high, low & ~high, high & ~low)
            sparing |= without | union(kind for kind in kinds if targets & ~self._denied(kind, levels, state.places))
        grounds = Grounds(line, masks, self._houses, sparing)
        levels_held = shapes.reach(grounds.left) & bitset(v for rank in members(ranks) for v in self._digits[rank][0])
        watched = bitset(v for v in members(levels_held) if not targets & ~self._seeing_all[state.places[v]])
        doubled = levels_held & ~line.scale.of_ranks[line.scale.ranks[watched]]
        seen = bitset(i for i, sight in enumerate(self._sight) if not targets & ~sight)
        lacking = line.pairs(watched | doubled, ~seen) & ~state.table
        told = partial(words.pointing, grounds, state, watched, doubled, targets, seen)
        return grounds.reason(told, LINE_PIGEONHOLE if doubled else LINE_POINTING, lacking)
