"""The premises, conclusions and citations that digit patterns share. Cell sets and rank sets are integers."""

from collections.abc import Callable, Iterable
from functools import partial

from stepsolver.engine.propagator import Finder, Reason
from stepsolver.model.bitset import in_at_least, members
from stepsolver.model.board import Board, House, Removals
from stepsolver.model.deduction import MOST_CLUES, Deduction, Technique
from stepsolver.model.facts import Fact, Holds, Lacks
from stepsolver.model.geometry import cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited


def finder(
    technique: Technique, find: Callable[..., Iterable[Deduction]], *given: object, costly: bool = False
) -> Finder:
    """Calls `find(*given, grid)`. A pattern that leans on too many clues for its lines of sight is not one step."""
    search = partial(find, *given)
    return Finder(technique, lambda grid: [step for step in search(grid) if len(step.clues) <= MOST_CLUES], costly)


def on_ladder(technique: Technique, grid: Grid, reason: Reason, conclusions: Iterable[Fact]) -> Deduction:
    """A step that concludes just this. On the ladder, a digit that it leaves alone in a cell is a step of its own."""
    wording = reason.words()
    premises = dict.fromkeys(_premise(grid, cell, mask) for cell, mask in reason.premises or ())
    facts, clues = tuple(conclusions), reason.clues or ()
    return Deduction(technique, tuple(premises), facts, wording.text, clues, wording.marks, cause=wording.cause)


def _premise(grid: Grid, cell: int, mask: int) -> Fact:
    return Holds(cell, grid.ranks[cell].bit_length() - 1) if grid.placed >> cell & 1 else Lacks(cell, mask)


def lacking(board: Board, cells: int, ranks: int) -> Removals:
    """These ranks, in every shade, in each of these cells."""
    return cut_from(cells, board.spread(ranks & board.unshaded))


def absent(grid: Grid, cells: int, ranks: int) -> list[Fact]:
    """Premises that these cells hold none of these ranks. A filled cell says so by its digit."""
    return [_premise(grid, cell, mask) for cell, mask in lacking(grid.board, cells, ranks)]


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
    return union(grid.spots[rank] for rank in members(ranks))


def with_count(grid: Grid, fewest: int, most: int) -> int:
    """The empty cells with between `fewest` and `most` digits left."""
    at_least = in_at_least(grid.spots, most + 1, grid.board.everywhere)
    return at_least[fewest] & ~at_least[most + 1]


def clues_of(rules: Rules, houses: Iterable[House], sights: Iterable[tuple[int, int]] = ()) -> tuple[int, ...]:
    """The clues behind these houses, and behind each cell of a set seeing each cell of its partner set."""
    if not rules.primitives:
        return ()
    pairs = ((cell, other) for cells, others in sights for cell in members(cells) for other in members(others))
    return cited(rules.sight_clues(pairs), *houses)


def pencilled(grid: Grid, cells: int, ranks: int = -1) -> tuple[tuple[int, int], ...]:
    """The candidates of these ranks in these cells, to be marked in a picture."""
    return tuple((cell, rank) for cell in members(cells) for rank in members(grid.ranks[cell] & ranks))
