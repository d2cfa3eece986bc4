"""The premises, conclusions and citations that digit patterns share. Cell sets and rank sets are integers."""

from collections.abc import Iterable

from stepsolver.model.bitset import members
from stepsolver.model.board import House
from stepsolver.model.facts import Fact, Holds, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules


def absent(grid: Grid, cells: int, ranks: int) -> list[Fact]:
    """Premises that these cells hold none of these ranks. A filled cell says so by its digit."""
    mask, placed, left = grid.board.spread(ranks), grid.placed, grid.ranks
    return [Holds(c, left[c].bit_length() - 1) if placed >> c & 1 else Lacks(c, mask) for c in members(cells)]


def confined(grid: Grid, house: House, rank: int) -> list[Fact]:
    """Premises that a house has no places for a rank but those that it has now."""
    return absent(grid, house.bits & ~grid.spots[rank], 1 << rank)


def limited(grid: Grid, cells: Iterable[int]) -> list[Fact]:
    """Premises that these cells have no digits but those that they have now."""
    board = grid.board
    return [Lacks(cell, board.spread(gone)) for cell in cells if (gone := board.unshaded ^ grid.ranks[cell])]


def removals(grid: Grid, cells: int, ranks: int) -> list[Fact]:
    """Conclusions that take these ranks from those of these cells that still have them."""
    spread, left = grid.board.spread, grid.ranks
    return [Lacks(cell, spread(gone)) for cell in members(cells) if (gone := left[cell] & ranks)]


def places(grid: Grid, ranks: int) -> int:
    """The empty cells that may take one of these ranks."""
    cells = 0
    for rank in members(ranks):
        cells |= grid.spots[rank]
    return cells


def seeing(rules: Rules, cells: int) -> int:
    """The cells that see every one of these, of which there is at least one."""
    seen, peers = -1, rules.peers
    while cells:
        low = cells & -cells
        seen &= peers[low.bit_length() - 1]
        cells ^= low
    return seen


def with_count(grid: Grid, fewest: int, most: int) -> int:
    """The empty cells with between `fewest` and `most` digits left."""
    at_least = [grid.board.everywhere] + [0] * (most + 1)
    for spots in grid.spots:
        for count in range(most + 1, 0, -1):
            at_least[count] |= at_least[count - 1] & spots
    return at_least[fewest] & ~at_least[most + 1]


def cited(rules: Rules, houses: Iterable[House] = (), sights: Iterable[tuple[int, int]] = ()) -> tuple[int, ...]:
    """The clues behind these houses, and behind each cell of a set seeing each cell of its partner set."""
    if not rules.primitives:
        return ()
    pairs = ((cell, other) for cells, others in sights for cell in members(cells) for other in members(others))
    return tuple(sorted({*rules.sight_clues(pairs), *(house.clue for house in houses if house.clue is not None)}))


def pencilled(grid: Grid, cells: Iterable[int], ranks: int = -1) -> tuple[tuple[int, int], ...]:
    """The candidates of these ranks in these cells, to be marked in a picture."""
    return tuple((cell, rank) for cell in cells for rank in members(grid.ranks[cell] & ranks))
