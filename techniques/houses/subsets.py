"""Subsets: as many cells as digits, tied to each other."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Holds, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import absent, cited, confined, pencilled, places, removals, with_count
from stepsolver.words.digits import a_digit, digits, spots
from stepsolver.words.phrases import counted

_NOUNS = {2: "pair", 3: "triple", 4: "quad"}


def _naked(size: int, rating: float) -> Technique:
    lesson = (
        f"When {counted(size, 'cell')} that see each other have only {counted(size, 'digit')} between them, they use "
        "those digits up. Remove the digits from every cell that sees them all."
    )
    return Technique(f"naked-{_NOUNS[size]}", f"Naked {_NOUNS[size]}", rating, lesson)


def _hidden(size: int, rating: float) -> Technique:
    lesson = (
        f"When {counted(size, 'digit')} fit in only {counted(size, 'cell')} of a house, they fill those cells. "
        "Remove every other digit from the cells."
    )
    return Technique(f"hidden-{_NOUNS[size]}", f"Hidden {_NOUNS[size]}", rating, lesson)


def _direct(size: int, rating: float) -> Technique:
    lesson = (
        f"When {counted(size, 'digit')} fit in only {counted(size, 'cell')} of a house, those cells are as good as "
        "filled. That can leave another digit with one place in the same house."
    )
    return Technique(f"direct-hidden-{_NOUNS[size]}", f"Direct hidden {_NOUNS[size]}", rating, lesson)


NAKED = {2: _naked(2, 3.0), 3: _naked(3, 3.6), 4: _naked(4, 5.0)}
HIDDEN = {2: _hidden(2, 3.4), 3: _hidden(3, 4.0), 4: _hidden(4, 5.4)}
DIRECT_HIDDEN = {2: _direct(2, 2.0), 3: _direct(3, 2.5)}
TECHNIQUES = (*DIRECT_HIDDEN.values(), *NAKED.values(), *HIDDEN.values())


def rungs(rules: Rules) -> Iterator[Finder]:
    for family, find in ((DIRECT_HIDDEN, direct_hidden_subsets), (NAKED, naked_subsets), (HIDDEN, hidden_subsets)):
        for size, technique in family.items():
            yield Finder(technique, partial(find, size))


def tight_choices(sets: Sequence[tuple[int, int]], size: int, room: int) -> list[tuple[int, int]]:
    """Every way to choose `size` of these (label, set) pairs whose sets have at most `room` members in all.

    Labels are single bits. Each choice is the union of its labels and the union of its sets.
    """
    partial_choices = [(0, 0, 0)]
    for still in range(size - 1, -1, -1):
        partial_choices = [
            (labels | sets[i][0], wider, i + 1)
            for labels, union, start in partial_choices
            for i in range(start, len(sets) - still)
            if (wider := union | sets[i][1]).bit_count() <= room
        ]
    return [(labels, union) for labels, union, _ in partial_choices]


def naked_subsets(size: int, grid: Grid) -> Iterator[Deduction]:
    """Cells that all differ, with as many digits between them as cells, hold all of those digits."""
    peers, left, small = grid.rules.peers, grid.ranks, with_count(grid, 2, size)
    groups = [(1 << cell, left[cell], peers[cell]) for cell in members(small)]
    for _ in range(size - 1):
        grid.clock.spend(3 * len(groups))
        groups = [
            (cells | 1 << cell, wider, seen & peers[cell])
            for cells, ranks, seen in groups
            for cell in members(seen & small & -(1 << cells.bit_length()))
            if (wider := ranks | left[cell]).bit_count() <= size
        ]
    for cells, ranks, seen in groups:
        if ranks.bit_count() == size and (victims := seen & places(grid, ranks)):
            yield _naked_subset(grid, cells, ranks, victims)


def _naked_subset(grid: Grid, cells: int, ranks: int, victims: int) -> Deduction:
    board, own = grid.board, tuple(members(cells))
    houses = [house for house in grid.rules.houses if not cells & ~house.bits and victims & house.bits]
    return Deduction(
        NAKED[len(own)],
        tuple(Lacks(cell, board.spread(board.unshaded ^ ranks)) for cell in own),
        tuple(removals(grid, victims, ranks)),
        partial(_tell_naked, board, cells, ranks, houses, victims),
        cited(grid.rules, (), ((cells, cells | victims),)),
        Marks(tuple(house.cells for house in houses), cells=own, candidates=pencilled(grid, own)),
    )


def _tell_naked(board: Board, cells: int, ranks: int, houses: list[House], victims: int) -> str:
    limit = f"{spots(board, cells)} can only be {digits(board, ranks, 'or')}"
    for house in houses:
        victims &= ~house.bits
    if victims:
        return f"{limit}. They see each other, so they use those digits up for any cell that sees them all."
    return f"{limit}, so between them they use those digits up in {' and '.join(house.name for house in houses)}."


def _hidden_sets(size: int, grid: Grid) -> Iterator[tuple[House, int, int]]:
    """Houses, with `size` ranks and the `size` cells that are their only places."""
    free = [(1 << rank, cells) for rank, cells in enumerate(grid.spots) if cells]
    for house in grid.rules.houses:
        bits = house.bits
        if (bits & ~grid.placed).bit_count() > size:
            scarce = [(rank, cells & bits) for rank, cells in free if 1 < (cells & bits).bit_count() <= size]
            if len(scarce) >= size:
                for ranks, cells in tight_choices(scarce, size, size):
                    if cells.bit_count() == size:
                        yield house, ranks, cells


def hidden_subsets(size: int, grid: Grid) -> Iterator[Deduction]:
    """Digits with as many places in a house as there are digits fill those places."""
    found = set()
    for house, ranks, cells in _hidden_sets(size, grid):
        if (cells, ranks) not in found and (gone := removals(grid, cells, ~ranks)):
            found.add((cells, ranks))
            own = tuple(members(cells))
            yield Deduction(
                HIDDEN[size],
                tuple(absent(grid, house.bits ^ cells, ranks)),
                tuple(gone),
                partial(_tell_hidden, grid.board, house, ranks, cells),
                cited(grid.rules, (house,)),
                Marks((house.cells,), cells=own, candidates=pencilled(grid, own, ranks)),
            )


def _tell_hidden(board: Board, house: House, ranks: int, cells: int) -> str:
    where = spots(board, cells)
    return f"In {house.name}, the digits {digits(board, ranks)} fit only in {where}, so they fill those cells."


def direct_hidden_subsets(size: int, grid: Grid) -> Iterator[Deduction]:
    """A hidden subset takes all but one of another digit's places in its house, so that digit goes in the last."""
    found = set()
    for house, ranks, cells in _hidden_sets(size, grid):
        for rank, free in enumerate(grid.spots):
            left = free & house.bits & ~cells
            if free & cells and left.bit_count() == 1 and (left, rank) not in found:
                found.add((left, rank))
                own = tuple(members(cells))
                yield Deduction(
                    DIRECT_HIDDEN[size],
                    tuple(dict.fromkeys(absent(grid, house.bits ^ cells, ranks) + confined(grid, house, rank))),
                    (Holds(left.bit_length() - 1, rank),),
                    partial(_tell_direct, grid.board, house, ranks, cells, rank),
                    cited(grid.rules, (house,)),
                    Marks((house.cells,), cells=own, candidates=pencilled(grid, own, ranks)),
                )


def _tell_direct(board: Board, house: House, ranks: int, cells: int, rank: int) -> str:
    return f"{_tell_hidden(board, house, ranks, cells)} That leaves one place there for {a_digit(board, rank)}."
