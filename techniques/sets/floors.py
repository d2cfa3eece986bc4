"""What clues and extra houses say about sums and differences of digits."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from stepsolver.model.bitset import members
from stepsolver.model.board import House
from stepsolver.model.primitives import Links, Source, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.equation import multiple


class Floor(NamedTuple):
    """The digits of some cells, each times its weight, add up to at least `least`; to just that, if `exact`.

    `house` is set where the cells are those of an extra house, such as a diagonal.
    """

    weights: tuple[tuple[int, int], ...]
    least: int
    exact: bool
    source: Source
    house: House | None = None


Choice = tuple[Floor, ...]
"""The floors under one sum and under its negation. An argument uses at most one of them."""


def choices_of(rules: Rules) -> list[Choice]:
    """Those of fewest cells first. The board must have no shading."""
    board, found = rules.board, list[Choice]()
    for total in rules.all(Total):
        weights = [multiple(board.digits, table) for table in total.tables]
        if all(weights) and total.low == total.high and not total.negate:
            found.append(_between(dict(zip(total.cells, weights, strict=True)), total.low, total.low, total.source))
    for links in rules.all(Links):
        found += _of_links(board.digits, links)
    for house in rules.houses[3 * board.size :]:
        source, whole = Source(house.clue, house.name, "house"), sum(board.digits)
        both = _between(dict.fromkeys(house.cells, 1), whole, whole, source)
        found.append(tuple(floor._replace(house=house) for floor in both))
    return sorted(found, key=lambda choice: len(choice[0].weights))


def _between(weights: dict[int, int], low: int, high: int, source: Source) -> Choice:
    negated = tuple((cell, -weight) for cell, weight in weights.items())
    return Floor(tuple(weights.items()), low, low == high, source), Floor(negated, -high, low == high, source)


def _of_links(digits: tuple[int, ...], links: Links) -> Iterator[Choice]:
    """Neighbours with a fixed sum, or of which one is never more than 1 below the other."""
    pairs = [
        (digit, digits[after]) for digit, mask in zip(digits, links.follows, strict=True) for after in members(mask)
    ]
    sums, drops = {first + second for first, second in pairs}, {first - second for first, second in pairs}
    if not pairs or links.relation == "other":
        return
    for cell, other in pairwise(links.cells):
        if len(sums) == 1:
            yield _between({cell: 1, other: 1}, min(sums), min(sums), links.source)
            continue
        both = _between({cell: 1, other: -1}, min(drops), max(drops), links.source)
        if choice := tuple(floor for floor in both if floor.least >= -1):
            yield choice
