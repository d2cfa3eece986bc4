"""The plain check of a finished grid. It owes nothing to the primitives, the techniques or the referee."""

from collections import Counter
from collections.abc import Iterable

from stepsolver.clues.unknowns import assignments
from stepsolver.model.board import Board, Filling
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.shading import Form, Touch


def is_solution(puzzle: Puzzle, filling: Filling) -> bool:
    """Whether the grid obeys the givens, the stated shades, the houses, the shading rules and every clue."""
    board, digits = puzzle.board, filling.digits
    every_digit = set(board.digits)
    return (
        all(digits[cell] == digit for cell, digit in puzzle.givens)
        and all(filling.shaded[cell] == shaded for cell, shaded in puzzle.shades)
        and all({digits[cell] for cell in house.cells} == every_digit for house in board.houses)
        and is_shading(board, filling.shaded)
        and shades_fit_digits(board, filling)
        and all(clue.holds(board, filling) for clue in puzzle.clues)
        and next(assignments(board, puzzle.clues, filling), None) is not None
    )


def is_shading(board: Board, shaded: tuple[bool, ...]) -> bool:
    """Whether the shades have every property of the board's shading that reads no digit."""
    if (shading := board.shading) is None:
        return not any(shaded)
    rim, ends = set(board.rim), dict(shading.ends)
    return (
        not any(has_block(board, shaded, shade) for shade in shading.no_2x2)
        and not (shading.no_diagonal and _has_checkerboard(board, shaded))
        and not any(_touches(board, shaded, shade, touch) for shade, touch in shading.no_touch)
        and all(
            sum(shaded[cell] == shade for cell in house.cells) == count
            for shade, count in shading.per_house
            for house in board.houses
        )
        and all(len(areas(board, shaded, shade)) < 2 for shade in shading.connected)
        and all(area & rim for shade in shading.reach_border for area in areas(board, shaded, shade))
        and all(_has_shape(board, shaded, shade, form, ends.get(shade, ())) for shade, form in shading.shape)
    )


def shades_fit_digits(board: Board, filling: Filling) -> bool:
    """Whether each digit has a shade as often as the shading asks."""
    times = Counter(zip(filling.digits, filling.shaded, strict=True))
    counts = board.shading.per_digit if board.shading else ()
    return all(times[digit, shade] == count for shade, count in counts for digit in board.digits)


def _has_checkerboard(board: Board, shaded: tuple[bool, ...]) -> bool:
    return any(shaded[a] == shaded[d] != shaded[b] == shaded[c] for a, b, c, d in board.windows)


def _touches(board: Board, shaded: tuple[bool, ...], shade: bool, touch: Touch) -> bool:
    if touch == "corner":
        return any(sum(shaded[cell] == shade for cell in window) > 1 for window in board.windows)
    return any(len(area) > 1 for area in areas(board, shaded, shade))


def _has_shape(board: Board, shaded: tuple[bool, ...], shade: bool, form: Form, ends: tuple[int, ...]) -> bool:
    if len(found := areas(board, shaded, shade)) != 1:
        return False
    beside = {cell: len(found[0].intersection(board.neighbours[cell])) for cell in found[0]}
    odd = [count for count in beside.values() if count != 2]
    return odd == ([1, 1] if form == "snake" else []) and all(beside.get(cell) == 1 for cell in ends)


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
