"""Two clues along one row, against plain enumeration by the clues' own checks."""

import random

from stepsolver.techniques.totals.overlaps import overlaps
from tests.support import puzzle_of
from tests.totals.examples import YIN_YANG, puzzle
from tests.totals.harness import check, fillings, random_masks


def random_clue(rng, cell, look):
    kind, shade = rng.choice(["sum", "count"]), rng.choice(["shaded", "unshaded", "same", "opposite"])
    value = rng.choice(["", "", f", value = {rng.randint(1, 4)}", ', value = "2-5"'])
    return f'type = "{kind}", cells = "{cell}", look = "{look}", of = "{shade}"{value}'


def test_no_solution_is_lost():
    rng, fired = random.Random(7), 0
    for _ in range(120):
        clues = (
            random_clue(rng, "r1c1", "e"),
            random_clue(rng, *rng.choice([("r1c2", "e"), ("r1c5", "w"), ("r1c6", "w")])),
        )
        made = puzzle_of(puzzle(*clues, top="size = 6", shading=YIN_YANG))
        board, masks = made.board, random_masks(rng, made.board, 5)
        for watcher in overlaps(made.rules):
            rows = fillings(made.rules, board.houses[0].cells, masks)
            grids = ((row, board.filling_of([row.get(cell, 0) for cell in board.cells])) for row in rows)
            solutions = [row for row, grid in grids if all(clue.holds(board, grid) for clue in made.clues)]
            fired += bool(check(watcher, masks, solutions))
    assert fired > 5
