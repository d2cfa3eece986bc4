"""Deadly patterns: cells whose digits could be exchanged without breaking any rule.

A puzzle with one solution cannot end in one, provided that no given and no clue tells the two fillings apart.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Holds, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Connected, Island, Islands, NoBlock, Skyline
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import clues_of, confined, limited, places, removals
from stepsolver.techniques.houses.subsets import tight_choices
from stepsolver.words.digits import digits, spots

_LARGEST_SUBSET = 5


class Deadly(NamedTuple):
    """`core` gives each cell's deadly digits, and `extras` the other digits of those cells that have any.

    `warning` is a sentence that says why some extra digit must be true.
    """

    technique: Technique
    rating: float
    core: dict[int, int]
    extras: dict[int, int]
    warning: Callable[[], str]


@lru_cache(maxsize=2)
def touched(rules: Rules) -> int:
    """The cells whose digit some clue may read. A rule about islands may read any."""
    if any(isinstance(primitive, Island | Islands | Skyline) for primitive in rules.primitives):
        return bitset(rules.board.cells)
    readers = (p for p in rules.primitives if p.source.clue is not None or not isinstance(p, Connected | NoBlock))
    return bitset(cell for primitive in readers for cell in primitive.cells)


def if_unique(found: Iterable[Deduction], grid: Grid) -> list[Deduction]:
    """The deductions, if the puzzle is proven to have one solution. The referee is asked only when there are some."""
    deductions = list(found)
    return deductions if deductions and grid.unique() else []


def deadly_step(
    grid: Grid,
    pattern: Deadly,
    conclusions: list[Fact],
    reason: Callable[[], str],
    support: Iterable[Fact] = (),
    houses: tuple[House, ...] = (),
    clues: tuple[int, ...] = (),
    surcharge: float = 0.0,
) -> Deduction:
    board = grid.board
    premises: list[Fact] = [
        Holds(cell, lowest(grid.ranks[cell])) if grid.placed >> cell & 1 else Lacks(cell, board.spread(gone))
        for cell, core in pattern.core.items()
        if (gone := board.unshaded & ~core & ~pattern.extras.get(cell, 0))
    ]
    candidates = tuple((cell, rank) for cell, core in pattern.core.items() for rank in members(core & grid.ranks[cell]))
    return Deduction(
        pattern.technique,
        tuple(dict.fromkeys((*premises, *support))),
        tuple(conclusions),
        lambda: f"{pattern.warning()} {reason()}",
        clues or clues_of(grid.rules, houses),
        Marks(tuple(house.cells for house in houses), cells=tuple(pattern.core), candidates=candidates),
        round(pattern.rating + surcharge, 1),
        needs_unique=True,
    )


def escapes(grid: Grid, pattern: Deadly, surcharge: float = 0.0) -> Iterator[Deduction]:
    """What follows from some extra digit being true. All but the plainest case pay `surcharge`."""
    board, roof, extra = grid.board, bitset(pattern.extras), 0
    for ranks in pattern.extras.values():
        extra |= ranks
    if len(pattern.extras) == 1:
        if gone := removals(grid, roof, ~extra):
            yield deadly_step(grid, pattern, gone, lambda: f"Only {spots(board, roof)} can prevent that.")
    elif extra.bit_count() == 1:
        if gone := removals(grid, grid.rules.seeing[roof] & ~grid.placed, extra):
            reason = partial(_tell_one_digit, board, roof, extra)
            yield deadly_step(grid, pattern, gone, reason, surcharge=surcharge)
    elif roof:
        for house in board.houses:
            if not roof & ~house.bits:
                yield from _subsets(grid, pattern, house, roof, extra, surcharge)
    if len(pattern.extras) == 2:
        yield from _locked_roof(grid, pattern, roof, surcharge)


def _tell_one_digit(board: Board, roof: int, extra: int) -> str:
    return f"To prevent that, {spots(board, roof, 'or')} is {digits(board, extra)}."


def _subsets(grid: Grid, pattern: Deadly, house: House, roof: int, extra: int, surcharge: float) -> Iterator[Deduction]:
    """The cell that takes an extra digit completes a naked subset with other cells of its house."""
    others = [(1 << cell, grid.ranks[cell] | extra) for cell in members(house.bits & ~grid.placed & ~roof)]
    for size in range(extra.bit_count() - 1, min(len(others), _LARGEST_SUBSET + 1)):
        for cells, ranks in tight_choices(others, size, size + 1):
            if victims := grid.rules.seeing[cells | roof] & places(grid, ranks):
                yield deadly_step(
                    grid,
                    pattern,
                    removals(grid, victims, ranks),
                    partial(_tell_subset, grid.board, roof, extra, cells, ranks),
                    limited(grid, members(cells)),
                    (house,),
                    clues_of(grid.rules, (), ((cells, victims),)),
                    surcharge + 0.1 * min(size, 3),
                )


def _tell_subset(board: Board, roof: int, extra: int, cells: int, ranks: int) -> str:
    return (
        f"To prevent that, {spots(board, roof, 'or')} is {digits(board, extra, 'or')}, and with {spots(board, cells)} "
        f"it uses up {digits(board, ranks)}."
    )


def _locked_roof(grid: Grid, pattern: Deadly, roof: int, surcharge: float) -> Iterator[Deduction]:
    """One of the two cells with extra digits takes a deadly digit, so the other may not."""
    one, other = pattern.extras
    for house in (house for house in grid.board.houses if not roof & ~house.bits):
        for rank in members(pattern.core[one] & pattern.core[other]):
            gone = [f for cell in (one, other) for f in removals(grid, 1 << cell, pattern.core[cell] ^ 1 << rank)]
            if gone and grid.spots[rank] & house.bits == roof:
                reason = partial(_tell_locked, grid.board, house, rank, roof)
                yield deadly_step(grid, pattern, gone, reason, confined(grid, house, rank), (house,), (), surcharge)


def _tell_locked(board: Board, house: House, rank: int, roof: int) -> str:
    return (
        f"Only {spots(board, roof)} can prevent that. One is the {rank + board.low} of {house.name}, so the other must "
        "break the pattern."
    )
