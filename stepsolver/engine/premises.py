"""Finding the few premises that a conclusion rests on, by forgetting the others while its proof holds."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from stepsolver.engine.budgets import BUDGETS
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.grid import Grid
from stepsolver.model.quantities import IslandHeight

T = TypeVar("T")


def needed(items: Sequence[T], holds: Callable[[list[T]], bool], fixed: int = 0) -> list[T]:
    """Few of the items for which `holds` is still true. Earlier ones go first, and the last `fixed` all stay.

    Items are dropped in strides that double while all goes well.
    """
    kept, start, stride = list(items), 0, 1
    while (count := len(kept) - fixed - start) > 0:
        stride = min(stride, count)
        if holds(fewer := kept[:start] + kept[start + stride :]):
            kept, stride = fewer, 2 * stride
        elif stride > 1:
            stride = 1
        else:
            start += 1
    return kept


def pieces(grid: Grid, variable: int, mask: int) -> list[int]:
    """What is gone from a variable, in the parts that a person knows apart: each digit, or a quantity's two ends."""
    board = grid.board
    if variable < len(board.cells):
        return [mask & board.spread(1 << rank) for rank in members(board.ranks(mask))]
    # A height's first value says that there is no island, which is a shade and no part of a bound.
    shade = int(isinstance(grid.rules.quantity(variable), IslandHeight))
    left = grid.masks[variable] & ~shade
    below, above = mask & ~shade & (left & -left) - 1, mask & ~shade & -(1 << left.bit_length()) if left else 0
    return [part for part in (mask & shade, mask & ~(shade | below | above), below, above) if part]


def loosest(
    grid: Grid, variables: Iterable[int], proves: Callable[[Grid], bool], cost: int = 10, free: Masks | None = None
) -> Grid:
    """The grid with all forgotten that `proves` can do without. It holds of `grid.only(variables)`.

    `free` is what the reader knows at no cost: what placed digits and known shades say. Other eliminations are
    forgotten first, since each one that stays keeps a step in the path, and those in cells before those in
    quantities, which say in one fact what many cells would. `cost` is that of one proof.
    """
    variables, full = sorted(variables), grid.rules.full
    masks, free = grid.only(variables).masks, free or list(full)
    tests = 0

    def forget(parts: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Give back what can go of these parts, and return the rest."""
        start = masks.copy()
        for variable, mask in parts:
            start[variable] |= mask

        def holds(kept: list[tuple[int, int]]) -> bool:
            nonlocal tests
            if (tests := tests - 1) < 0 or not proves(looser := grid.with_masks(start).without(kept)):
                return False
            masks[:] = looser.masks
            return True

        return [] if not parts or (len(parts) > 2 and holds([])) else needed(parts, holds)

    for known, finely in ((free, True), (full, False)):
        tests = max(BUDGETS.fewest_premise_tests, BUDGETS.premises // cost)
        floor = grid.masks if finely else free
        kept = forget([(v, mask) for v in variables if (mask := known[v] & ~floor[v] & ~masks[v])])
        for variable, mask in kept:
            for part in _shade_or_digits(grid, variable, masks[variable]):
                if 0 != part & mask != mask:
                    forget([(variable, part & mask)])
        for variable, mask in kept if finely else ():
            if len(parts := pieces(grid, variable, mask & ~masks[variable])) > 1:
                for part in parts:
                    forget([(variable, part)])
    return grid.with_masks(masks)


def _shade_or_digits(grid: Grid, variable: int, mask: int) -> list[int]:
    """What to give back so that only a cell's shade, or only its digits, stay known."""
    board = grid.board
    if not board.shading or variable >= len(board.cells):
        return []
    shade = board.shade_of(mask)
    return [board.shade_mask(shade) if shade is not None else 0, board.spread(board.ranks(mask))]
