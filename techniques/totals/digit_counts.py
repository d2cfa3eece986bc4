"""How often one digit is in some cells, within one case of a clue."""

from collections.abc import Iterator
from functools import lru_cache, partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House
from stepsolver.model.geometry import cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Total
from stepsolver.model.rules import cited
from stepsolver.techniques.totals import clue_words
from stepsolver.techniques.totals.bounds import COUNT_BOUNDS


def counted_digit(board: Board, rule: Total) -> int:
    """The candidates that a total counts, if it is a plain count of one digit; or else 0."""
    if not rule.counts or rule.negate or rule.target or len(set(rule.tables)) != 1 or {*rule.tables[0]} != {0, 1}:
        return 0
    mask = bitset(candidate for candidate, amount in enumerate(rule.tables[0]) if amount)
    return mask if board.ranks(mask).bit_count() == 1 else 0


@lru_cache(maxsize=256)
def _partitions(board: Board, cells: int) -> list[list[House]]:
    """Ways to share the cells out among houses: by rows, by columns, by regions, and by the fullest house first."""
    found = []
    for kind in (*dict.fromkeys(house.kind for house in board.houses), None):
        left, shares, houses = cells, [], [house for house in board.houses if kind in (None, house.kind)]
        while left and houses:
            sizes = [(house.bits & left).bit_count() for house in houses]
            house = houses.pop(sizes.index(max(sizes)))
            share = house.bits & left
            shares.append(house._replace(bits=share))
            left ^= share
        found += [shares] * (not left and shares not in found)
    return found


class DigitCount(Propagator):
    """The count is at least the cells that have the digit, and at most one for each house that its places lie in."""

    technique = COUNT_BOUNDS

    def __init__(self, board: Board, rule: Total, mask: int) -> None:
        self._board, self._rule, self._mask = board, rule, mask
        self.variables, self.clues, self.cost = rule.cells, cited(rule), 3 + len(rule.cells) // 2
        self._partitions = _partitions(board, bitset(rule.cells))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, mask, rule = grid.masks, self._mask, self._rule
        possible = bitset([cell for cell in self.variables if masks[cell] & mask])
        sure = bitset([cell for cell in members(possible) if not masks[cell] & ~mask])
        if sure.bit_count() > rule.high or (sure.bit_count() == rule.high and possible != sure):
            removals = cut_from(possible ^ sure, mask)
            reason = Reason(partial(clue_words.enough, self._board, rule, members(sure)))
            yield Inference(removals if sure.bit_count() == rule.high else BROKEN, lambda _: reason)
        elif sure.bit_count() < rule.low:
            for houses in self._partitions:
                yield from self._room([house for house in houses if house.bits & possible], possible, sure)

    def _room(self, houses: list[House], possible: int, sure: int) -> Iterator[Inference]:
        """If the houses are only just enough, each has the digit among these cells."""
        if len(houses) <= self._rule.low:
            alone = [own for house in houses if (own := house.bits & possible).bit_count() == 1 and not own & sure]
            removals = tuple((own.bit_length() - 1, self._board.full ^ self._mask) for own in alone)
            reason = Reason(partial(clue_words.room, self._board, self._rule, members(possible), houses))
            if removals or len(houses) < self._rule.low:
                yield Inference(removals if len(houses) == self._rule.low else BROKEN, lambda _: reason)
