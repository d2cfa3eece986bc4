"""Small sums with removals, and turning a watcher's removals into a deduction."""

from collections.abc import Callable, Iterable

from stepsolver.engine.watcher import Cuts, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Fact, Lacks, plainest
from stepsolver.model.grid import Grid


def united(masks: Masks, cuts: Iterable[tuple[int, int]]) -> Cuts | None:
    """The removals with each cell once; None if they empty a cell."""
    gone: dict[int, int] = {}
    for cell, mask in cuts:
        gone[cell] = gone.get(cell, 0) | mask
        if gone[cell] == masks[cell]:
            return None
    return tuple(gone.items())


def first_emptied(masks: Masks, cuts: Iterable[tuple[int, int]]) -> Cuts:
    """The removal of all of the first cell that these removals empty."""
    left = masks.copy()
    for cell, mask in cuts:
        left[cell] &= ~mask
    return tuple((cell, masks[cell]) for cell, mask in enumerate(left) if not mask)[:1]


def overlap(cuts: Cuts, others: Cuts) -> bool:
    gone = dict(cuts)
    return any(mask & gone.get(cell, 0) for cell, mask in others)


def covers(masks: Masks, cuts: Cuts | None, wanted: Cuts | None) -> bool:
    """Whether `cuts` remove all of `wanted` that is left, or both say that the rule is broken."""
    if cuts is None or wanted is None:
        return cuts is None and wanted is None
    gone = dict(cuts)
    return not any(masks[cell] & mask & ~gone.get(cell, 0) for cell, mask in wanted)


def replaced(masks: Masks, cell: int, mask: int) -> Masks:
    changed = masks.copy()
    changed[cell] = mask
    return changed


def known(grid: Grid, masks: Masks, cells: Iterable[int]) -> tuple[Fact, ...]:
    """All that `masks` say of these cells, as premises."""
    return tuple(fact for cell in cells for fact in plainest(grid.board, cell, grid.board.full ^ masks[cell]))


def loosened(grid: Grid, cells: Iterable[int], proven: Callable[[Masks], bool]) -> Masks:
    """The grid's masks, with each of these cells forgotten if the proof can do without it."""
    loose = grid.masks
    for cell in cells:
        if loose[cell] != grid.board.full and proven(looser := replaced(loose, cell, grid.board.full)):
            loose = looser
    return loose


def deduction_of(grid: Grid, watcher: Watcher, cuts: Cuts, premises: tuple[Fact, ...] = ()) -> Deduction:
    """A step from a watcher that was made for this position."""
    grid.clock.spend(watcher.cost * len(watcher.cells))
    loose = loosened(grid, watcher.cells, lambda masks: watcher.shows(masks, cuts))
    premises += known(grid, loose, watcher.cells)
    text, marks, *_ = watcher.explain(grid.masks, cuts)
    conclusions = tuple(Lacks(cell, mask) for cell, mask in cuts)
    return Deduction(watcher.technique, premises, conclusions, text, watcher.clues, marks)
