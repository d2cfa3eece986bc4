"""The plain check of a finished grid. It owes nothing to the primitives, the techniques or the referee."""

from collections.abc import Iterable

from stepsolver.core.board import Board, Filling
from stepsolver.core.puzzle import Puzzle


def is_solution(puzzle: Puzzle, filling: Filling) -> bool:
    """Whether the grid obeys the givens, the stated shades, the houses, the shading rules and every clue."""
    board, digits = puzzle.board, filling.digits
    every_digit = set(board.digits)
    return (
        all(digits[cell] == digit for cell, digit in puzzle.givens)
        and all(filling.shaded[cell] == shaded for cell, shaded in puzzle.shades)
        and all({digits[cell] for cell in house.cells} == every_digit for house in board.houses)
        and is_shading(board, filling.shaded)
        and all(clue.holds(board, filling) for clue in puzzle.clues)
    )


def is_shading(board: Board, shaded: tuple[bool, ...]) -> bool:
    """Whether the shades obey the board's yin-yang or nurikabe rules."""
    if board.shading is None:
        return not any(shaded)
    return not any(
        has_block(board, shaded, shade) or len(areas(board, shaded, shade)) > 1
        for shade in ((True, False) if board.shading == "yin-yang" else (True,))
    )


def has_block(board: Board, shaded: tuple[bool, ...], shade: bool) -> bool:
    return any(all(shaded[cell] == shade for cell in window) for window in board.windows)


def areas(board: Board, shaded: tuple[bool, ...], shade: bool) -> list[set[int]]:
    """The groups of cells of one shade that are joined by edges."""
    left = {cell for cell in board.cells if shaded[cell] == shade}
    found = []
    while left:
        area, edge = set[int](), {min(left)}
        while edge:
            area |= edge
            left -= edge
            edge = {other for cell in edge for other in board.neighbours[cell]} & left
        found.append(area)
    return found


def all_differ(items: Iterable[object]) -> bool:
    listed = list(items)
    return len(set(listed)) == len(listed)
