"""A lemma for a connected shade whose neighbouring cells are all tied by one clue."""

from collections.abc import Sequence

from stepsolver.model.bitset import members, transposed
from stepsolver.model.primitives import Links, Primitive
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE


def one_component(grid: Cells, rules: Sequence[Primitive], shaded: bool, guard: int) -> None:
    """Join the candidates that may stand side by side. All those that the shade really has lie in one component.

    Cuts cannot find this in useful time. If neighbours differ by 1, for instance, it says that odd and even digits
    lie as on a chessboard.
    """
    board = grid.board
    links = [
        r for r in rules if isinstance(r, Links) and len(r.cells) == 2 and r.cells[1] in board.neighbours[r.cells[0]]
    ]
    if len({frozenset(link.cells) for link in links}) < 2 * board.size * (board.size - 1):
        return
    shade = board.shade_mask(shaded)
    beside: list[list[tuple[int, Sequence[int]]]] = [[] for _ in board.cells]
    for link in links:
        first, second = link.cells
        beside[first].append((second, link.follows))
        beside[second].append((first, transposed(link.follows)))
    formula, left, earlier = grid.formula, [shade] * len(board.cells), FALSE
    for start in board.cells:
        while left[start]:
            component = _take_component(beside, left, start)
            used = formula.any_of(grid.within(cell, mask) for cell, mask in component.items())
            formula.add(-guard, -earlier, -used)
            earlier = formula.any_of((earlier, used))


def _take_component(
    beside: Sequence[Sequence[tuple[int, Sequence[int]]]], left: list[int], start: int
) -> dict[int, int]:
    """Take from `left` the start's lowest candidate, and all that are joined to it."""
    waiting, component = [(start, left[start] & -left[start])], dict[int, int]()
    while waiting:
        cell, mask = waiting.pop()
        if mask := mask & left[cell]:
            left[cell] ^= mask
            component[cell] = component.get(cell, 0) | mask
            waiting += [(other, follows[candidate]) for other, follows in beside[cell] for candidate in members(mask)]
    return component
