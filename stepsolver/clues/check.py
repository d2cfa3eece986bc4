"""The plain check of a finished grid. It owes nothing to the primitives, the techniques or the referee."""

from collections.abc import Iterable

from stepsolver.model.board import Board, Filling
from stepsolver.model.puzzle import Puzzle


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
    """Whether the shades have every property of the board's shading."""
    if board.shading is None:
        return not any(shaded)
    return not any(has_block(board, shaded, shade) for shade in board.shading.no_2x2) and all(
        len(areas(board, shaded, shade)) < 2 for shade in board.shading.connected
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
