"""Sets at their limit: the sentences, and soundness on random puzzles with a known solution."""

import random
from itertools import combinations

import pytest

from stepsolver.engine.watcher import Watcher
from stepsolver.model.bitset import bitset
from stepsolver.model.board import NO_REGION, Board, box_regions
from stepsolver.model.deduction import MOST_CLUES
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Distinct, Links
from stepsolver.model.rules import Rules
from stepsolver.techniques import sets
from stepsolver.techniques.sets import balances
from tests.support import false_steps, grid_of, steps_found
from tests.totals.examples import cage, found, puzzle
from tests.totals.generated import clues_of, filled, irregular, position
from tests.totals.harness import board_of, source

HIGH_AND_LOW = puzzle(
    cage("r2c1 r2c2 r2c3", 7),
    cage("r2c7 r2c8 r2c9", 20),
    cage("r4c5 r5c5 r6c5", 22),
    cage("r7c5 r8c5 r9c5", 18),
)


def test_the_sentence_shows_the_houses_the_clues_and_both_limits():
    facts, sentence = found(sets, "sets-at-limit", HIGH_AND_LOW, "")
    assert {"r1c5!=4", "r2c4!=6"} <= facts
    assert "r1c5!=3" not in facts
    assert sentence.startswith(
        "Row 2 has the same total as column 5. Allowing for four cages (22+18-7-20 = 13) leaves (r2c4+r2c6) = "
        "(r1c5+r3c5) + 13. Bracketed digits differ, so the left is at most 17 and the right at least 3+13 = 16: "
        "1 to spare."
    )


def told(text):
    """What each balance for trials says of the empty grid, where it removes anything."""
    grid = grid_of(text, "")
    watchers = [rung for rung in balances.rungs(grid.rules) if isinstance(rung, Watcher)]
    return " ".join(w.explain(grid.masks, cuts).text for w in watchers if (cuts := w.narrow(grid.masks)))


def test_a_thermometer_widens_the_gap_only_one_way():
    cages = [cage("r2c1 r2c2 r2c3", 15), cage("r2c7 r2c8 r2c9", 20), cage("r4c5 r5c5 r6c5 r7c5 r8c5 r9c5", 39)]
    rising, falling = (puzzle(*cages, f'type = "thermo", cells = "{cells}"') for cells in ("r2c4 r1c5", "r1c5 r2c4"))
    assert "the gap on the thermometer from r2c4 (1)" in told(rising)
    assert "leaves r2c6 >= r3c5 + 5. The left is at most 9 and the right at least 1+5 = 6" in told(rising)
    assert "r2c6 >= r3c5" not in told(falling)


def test_a_trial_is_told_by_how_much_the_sets_fall_short():
    grid = grid_of(HIGH_AND_LOW, "r2c4 in 1 2 3, r2c6 in 1 2 3")
    watchers = [rung for rung in balances.rungs(grid.rules) if isinstance(rung, Watcher)]
    broken = [watcher for watcher in watchers if watcher.narrow(grid.masks) is None]
    assert broken[0].explain(grid.masks, None).text.endswith(" short.")


def test_every_solve_is_charged_the_same_work():
    rules = grid_of(HIGH_AND_LOW, "").rules
    finder, grids = next(balances.rungs(rules)), [Grid(rules), Grid(rules)]
    for grid in grids:
        assert list(finder.find(grid, 9))
    assert grids[0].clock.work == grids[1].clock.work > 0


def test_a_board_that_its_boxes_do_not_cover_is_left_alone():
    rng, whole = random.Random(1), board_of(6)
    clues = clues_of(rng, whole, filled(rng, whole))
    regions = tuple(region or NO_REGION for region in box_regions(6))
    assert list(balances.rungs(Rules(whole, clues)))
    assert not list(balances.rungs(Rules(Board(6, regions, whole.low, whole.shading, whole.factor), clues)))


def with_pairs_and_a_house(rng, board, solution, stated):
    """Add rising, consecutive and summed pairs, and an extra house, that the solution fits."""
    ranks = range(board.size)
    pairs = [pair for pair in combinations(board.cells, 2) if pair[1] in board.neighbours[pair[0]]]
    for pair in rng.sample(pairs, board.size):
        low, high = sorted(pair, key=solution.__getitem__)
        total = solution[low] + solution[high]
        kinds = {"rise": lambda a, b: a < b, "sum": lambda a, b, total=total: a + b == total}
        kinds |= {"difference": lambda a, b: abs(a - b) == 1} if solution[high] - solution[low] == 1 else {}
        relation = rng.choice(sorted(kinds))
        follows = tuple(bitset(b for b in ranks if kinds[relation](a, b)) for a in ranks)
        stated.append(Links(source("pair", len(stated)), (low, high), follows, relation, "", board.digits))
    cells = tuple(rng.choice([cell for cell in board.cells if solution[cell] == rank]) for rank in ranks)
    return [*stated, Distinct(source("extra region", len(stated)), cells)]


@pytest.mark.parametrize(("size", "low", "reshape"), [(4, 1, False), (6, 0, False), (6, 1, True), (9, 1, False)])
def test_no_step_is_refuted_by_the_solution(size, low, reshape):
    rng, fired = random.Random(8), 0
    for _ in range(12 // size):
        solution = filled(rng, board := board_of(size, low=low))
        board = irregular(rng, board, solution) if reshape else board
        rules = Rules(board, with_pairs_and_a_house(rng, board, solution, clues_of(rng, board, solution)))
        rungs = list(balances.rungs(rules))
        for _ in range(3):
            grid = position(rng, rules, solution, rng.uniform(0.1, 0.6))
            assert all(rung.narrow(grid.masks) is not None for rung in rungs if isinstance(rung, Watcher))
            steps = steps_found(grid, rungs=rungs)
            assert not false_steps(board, steps, board.filling_of(solution))
            assert all(len(step.clues) <= MOST_CLUES for step in steps)
            fired += len(steps)
    assert fired
