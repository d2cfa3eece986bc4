"""Random finished grids, and plain enumeration of those that fit some givens and shades."""

from dataclasses import replace
from functools import cache
from itertools import islice, product

from stepsolver.clues.check import is_shading, is_solution
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.rules import Rules
from stepsolver.model.shading import GENRES
from stepsolver.referee.model import Model


def digit_grids(board, givens, order=tuple):
    """Every way to fill the houses around the givens, by backtracking. `order` arranges the digits to try."""
    peers = [{other for house in board.houses if cell in house.cells for other in house.cells} for cell in board.cells]
    digits = [givens.get(cell) for cell in board.cells]

    def fill(cell):
        if cell == len(digits):
            yield tuple(digits)
        elif cell in givens:
            yield from fill(cell + 1)
        else:
            taken = {digits[other] for other in peers[cell]}
            for digit in order([digit for digit in board.digits[: board.size] if digit not in taken]):
                digits[cell] = digit
                yield from fill(cell + 1)
            digits[cell] = None

    return fill(0)


def shadings(board, stated):
    """Every legal shading that has the stated shades. They grow cell by cell, never completing a barred block."""
    barred = board.shading.no_2x2 if board.shading else ()
    closing = {window[-1]: window for window in board.windows}
    grown = [()]
    for cell in board.cells:
        choices = [stated[cell]] if cell in stated else [False, True] if board.shading else [False]
        grown = [(*start, shade) for start, shade in product(grown, choices)]
        if window := closing.get(cell):
            grown = [s for s in grown if not (s[cell] in barred and all(s[other] == s[cell] for other in window))]
    return [shaded for shaded in grown if is_shading(board, shaded)]


def random_shading(board, random):
    """A comb, which is legal on every board, after many small changes that keep it legal."""
    size = board.size
    if not board.shading:
        return (False,) * size**2
    shaded = tuple(cell % size == 0 or (cell // size % 2 == 0 and cell % size < size - 1) for cell in board.cells)
    for _ in range(6 * size**2):
        flipped = random.sample(random.choice(board.windows), random.choice((1, 2, 2)))
        changed = tuple(shade != (cell in flipped) for cell, shade in enumerate(shaded))
        if is_shading(board, changed):
            shaded = changed
    return shaded


def refereed_filling(board, random):
    """The referee's grid, under as many random shades and digits as it can keep. A comb fits few properties."""
    model, kept = Model(Rules(board), Clock()), []
    wishes = [model.grid.shade(cell, random.random() < 0.5) for cell in random.sample(board.cells, len(board.cells))]
    for wish in (*wishes, *(random.choice(model.grid.digits[cell]) for cell in board.cells[::3])):
        kept += [wish] if model.formula.solve([*kept, wish]) else []
    assert model.formula.solve(kept)
    filling = model.grid.filling()
    assert is_solution(Puzzle(board), filling)
    return filling


def random_filling(board, random):
    if board.shading and board.shading not in (GENRES["yin-yang"], GENRES["nurikabe"]):
        return refereed_filling(board, random)
    digits = next(digit_grids(board, {}, lambda options: random.sample(options, len(options))))
    return Filling(digits, random_shading(board, random))


def few_digit_grids(board, planted, most, random):
    """Givens from the planted grid that leave at most `most` ways to fill it, and those ways."""
    cells = random.sample(board.cells, len(board.cells))
    for count in range(0 if board.size == 4 else board.size + 2, len(cells) + 1):
        givens = {cell: planted.digits[cell] for cell in cells[:count]}
        if len(grids := list(islice(digit_grids(board, givens), most + 1))) <= most:
            return givens, grids
    raise AssertionError("a full grid has one filling")


def few_shadings(board, planted, state_none, random):
    """Shades from the planted grid that leave few enough shadings to list, and those shadings."""
    if not board.shading or state_none:
        return {}, _all_shadings(replace(board, regions=(), low=1, worth=None))
    open_cells = 15 if board.shading.symmetric and board.size == 4 else random.randint(6, 9)
    stated = {cell: planted.shaded[cell] for cell in random.sample(board.cells, len(board.cells) - open_cells)}
    if open_cells < 15:
        return stated, shadings(board, stated)
    every = few_shadings(board, planted, True, random)[1]
    return stated, [shaded for shaded in every if all(shaded[cell] == shade for cell, shade in stated.items())]


@cache
def _all_shadings(board):
    return shadings(board, {})
