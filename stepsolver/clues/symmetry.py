"""Decides whether swapping the shades gives the same puzzle.

Each primitive is reduced to a normal form of its meaning, once as it is and once with the shades swapped. Equal
forms allow the same grids, so if the two sets of forms are equal, the swap of a solution is a solution. Working on
primitives lets twin clues, such as one for each shade, stand in for each other.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from stepsolver.clues.base import BaseClue
from stepsolver.clues.builder import Term, scaled
from stepsolver.clues.conditions import stretches
from stepsolver.model import primitives as p
from stepsolver.model.bitset import transposed
from stepsolver.model.board import Board
from stepsolver.model.machine import machine_of
from stepsolver.model.primitives import Primitive, Table
from stepsolver.model.shading import Shading

T = TypeVar("T")

_SHORT_SEGMENT = 3


def is_symmetric(board: Board, clues: Sequence[BaseClue]) -> bool:
    """Whether the clues mean the same with the shades swapped."""
    stated = [rule for clue in clues if not clue.is_shade_blind(board) for rule in clue.primitives(board, 0)]
    # A long line has thousands of possible segments, and its short ones nearly always show any difference.
    segments = [rule for rule in stated if isinstance(rule, p.Segments)]
    return all(
        _Forms(board, False, longest).of_all(group) == _Forms(board, True, longest).of_all(group)
        for group, longest in ((stated, _SHORT_SEGMENT), (segments, len(board.cells)))
    )


class _Forms:
    """Normal forms, with the shades swapped or not. Segments of more than `longest` cells are left out."""

    def __init__(self, board: Board, swap: bool, longest: int) -> None:
        self.board, self.swap, self.longest = board, swap, longest
        self.shift = board.size if swap else 0

    def table(self, table: tuple[T, ...]) -> tuple[T, ...]:
        return table[self.shift :] + table[: self.shift]

    def mask(self, mask: int) -> int:
        return (mask >> self.shift | mask << self.shift) & self.board.full

    def of_all(self, stated: Iterable[Primitive], needs: Iterable[tuple[int, int]] = ()) -> Hashable:
        """All that is said of one cell, or of one pair, is pooled first."""
        limits, pairs, forms = list(needs), dict[tuple[int, int], Table](), set[Hashable]()
        for rule in stated:
            if isinstance(rule, p.Allow):
                limits += [(cell, rule.mask) for cell in rule.cells]
            elif isinstance(rule, p.Links):
                forward = tuple(map(self.mask, self.table(rule.follows)))
                for cell, other in pairwise(rule.cells):
                    pair, follows = ((cell, other), forward) if cell < other else ((other, cell), transposed(forward))
                    pairs[pair] = tuple(map(int.__and__, follows, pairs[pair])) if pair in pairs else follows
            elif isinstance(rule, p.NoBlock):
                if rule.shaded not in (self.board.shading or Shading()).no_2x2:
                    forms.add(("NoBlock", rule.shaded != self.swap))
            else:
                forms.add((type(rule).__name__, self.of(rule)))
        masks: dict[int, int] = {}
        for cell, mask in limits:
            masks[cell] = masks.get(cell, self.board.full) & self.mask(mask)
        return frozenset(masks.items()), frozenset(pairs.items()), frozenset(forms)

    def of(self, rule: Primitive) -> Hashable:
        match rule:
            case p.Distinct():
                return frozenset(rule.cells)
            case p.Contains():
                return frozenset(rule.cells), rule.ranks
            case p.Run() | p.Spaced():
                return frozenset(rule.cells), self._either_sign(rule.values)
            case p.EqualSegments():
                return rule.cells, rule.closed, self._either_sign(rule.values)
            case p.Total():
                terms = list(zip(rule.cells, rule.tables, strict=True))
                return rule.negate, rule.distinct, frozenset(self._sum(terms, rule, sign) for sign in (1, -1))
            case p.Sight():
                sums = ((self._sum(rule.terms, rule, s), scaled(self.table(rule.weights), s)) for s in (1, -1))
                return rule.negate, frozenset(rule.arms), self.mask(rule.match), frozenset(sums)
            case p.Cases() if rule.unknown:
                return rule.unknown, tuple(self.of_all(case.then, case.needs) for case in rule.cases)
            case p.Cases():
                return frozenset(self.of_all(case.then, case.needs) for case in rule.cases)
            case p.Scan():
                candidates = self.table(tuple(range(2 * self.board.size)))
                return rule.cells, machine_of(rule, candidates)
            case p.Segments():
                return self._segments(rule)
        return rule, self.swap  # Islands are of one shade, so their rules never match a swapped form.

    def _either_sign(self, values: Table) -> Hashable:
        return frozenset(scaled(self.table(values), sign) for sign in (1, -1))

    def _sum(self, terms: Iterable[Term], rule: p.Total | p.Sight, sign: int) -> Hashable:
        """The inequality times `sign`, with every table moved to start at 0."""
        tables = [(cell, scaled(self.table(table), sign)) for cell, table in terms]
        floor = sum(min(table) for _, table in tables)
        moved = frozenset((cell, tuple(amount - min(table) for amount in table)) for cell, table in tables)
        return moved, frozenset((sign * rule.low - floor, sign * rule.high - floor))

    def _segments(self, rule: p.Segments) -> Hashable:
        pieces = (
            rule.piece(cells, shaded != self.swap)
            for cells, _ in stretches(rule.cells, rule.closed)
            if len(cells) <= self.longest
            for shaded in (True, False)
        )
        return rule.cells, rule.closed, tuple(None if piece is None else self.of_all(piece) for piece in pieces)
