"""Quotas: a house, or a digit, has just so many marked cells, such as doublers or stars.

The *marked* shade is the rarer one. A house also has just one of each digit, which is a quota of the same form.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from stepsolver.model.bitset import members
from stepsolver.model.board import House
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import PerDigit, PerHouse
from stepsolver.model.properties import property_name
from stepsolver.model.rules import Rules


class Quota(NamedTuple):
    """Just `amount` of the `cells` hold a candidate of `mask`. `rule` names the property that says so.

    They are the marked cells of `houses`, or of `ranks`. With both, and no rule, it is one digit of a house.
    """

    cells: int
    mask: int
    amount: int
    houses: tuple[House, ...]
    ranks: int
    rule: str = ""

    def able(self, grid: Grid) -> int:
        return self.cells & having(grid, self.mask)

    def sure(self, grid: Grid) -> int:
        return self.cells & ~having(grid, grid.board.full ^ self.mask)


def having(grid: Grid, mask: int) -> int:
    """The cells with a candidate in a mask."""
    board = grid.board
    if mask in (board.shaded, board.unshaded):
        return board.everywhere ^ grid.shades[mask == board.unshaded]
    return union(map(grid.planes.__getitem__, members(mask)))


def together(quotas: Sequence[Quota]) -> Quota:
    """Rows, columns, regions or digits as one quota."""
    cells, masks, amounts, houses, ranks, rules = zip(*quotas, strict=True)
    return Quota(union(cells), union(masks), sum(amounts), sum(houses, ()), union(ranks), rules[0])


class Quotas:
    """`of_houses` and `of_digits` count the `marked` shade, and may be empty. `each` is how many marks one has."""

    def __init__(self, rules: Rules) -> None:
        self.board = board = rules.board
        by_house, by_digit = rules.all(PerHouse)[:1], rules.all(PerDigit)[:1]
        stated: Iterable[PerHouse | PerDigit] = (*by_house, *by_digit)
        shades = [(rule.count, rule.shaded) for rule in stated]
        shades += [(board.size - count, not shaded) for count, shaded in shades]
        self.each, self.marked = min(shades, key=lambda pair: pair[0], default=(0, True))
        self.mask = mask = board.shade_mask(self.marked)
        self.of_houses = [
            Quota(house.bits, mask, self.each, (house,), 0, property_name(rule))
            for rule in by_house
            for house in board.houses
        ]
        # Counting the other shade of a digit takes the number of its cells, which comes from the rows.
        self.of_digits = [
            Quota(board.everywhere, mask & board.spread(1 << rank), self.each, (), 1 << rank, property_name(rule))
            for rule in by_digit
            if rule.shaded == self.marked
            for rank in range(board.size)
        ]

    def by_kind(self) -> list[list[Quota]]:
        """Those of the rows, of the columns and of the regions, where there is a full set."""
        size = self.board.size
        return [self.of_houses[start : start + size] for start in range(0, len(self.of_houses) - size + 1, size)]

    def digit_in(self, house: House, rank: int) -> Quota:
        return Quota(house.bits, self.board.spread(1 << rank), 1, (house,), 1 << rank)


quotas_of = lru_cache(maxsize=2)(Quotas)
