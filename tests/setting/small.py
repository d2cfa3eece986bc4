"""Random 4x4 puzzles, and their solutions by plain enumeration."""

from functools import cache
from itertools import permutations, product
from random import Random

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.check import is_shading, is_solution
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.setting import proposals
from stepsolver.setting.candidates import anchor
from stepsolver.setting.narrowing import some_solution
from stepsolver.setting.rulesets import RULESETS

KINDS = ("signed", "island-skyscrapers", "sudoku")
_PLAIN_TOOLS = [{"type": name} for name in ("thermo", "cage", "white-dot", "sandwich", "quad")]


@cache
def _grids(board):
    rows = [()]
    for _ in range(4):
        longer = (grid + row for grid in rows for row in permutations(range(board.low, board.low + 4)))
        rows = [g for g in longer if all(_differ([g[c] for c in h.cells if c < len(g)]) for h in board.houses)]
    shadings = product((False, True), repeat=16) if board.shading else [(False,) * 16]
    return rows, [shaded for shaded in shadings if is_shading(board, shaded)]


def _differ(digits):
    return len(set(digits)) == len(digits)


def solutions(puzzle):
    """Of a solution and its swap in a symmetric puzzle, the one that `candidates` shows."""
    rows, shadings = _grids(puzzle.board)
    rows = [row for row in rows if all(row[cell] == digit for cell, digit in puzzle.givens)]
    shades = [*puzzle.shades, *[(anchor(puzzle), False)] * puzzle.symmetric]
    shadings = [shaded for shaded in shadings if all(shaded[cell] == shade for cell, shade in shades)]
    fillings = (Filling(*pair) for pair in product(rows, shadings))
    return [filling for filling in fillings if is_solution(puzzle, filling)]


def random_file(kind, seed, clues, givens):
    """The file of a puzzle that has a solution."""
    random, data = Random(seed), RULESETS[kind].file(4)
    empty = build_puzzle(data, "test")
    target = some_solution(empty, Clock(), random)
    pool = proposals.clues(empty, target, RULESETS[kind].tools or _PLAIN_TOOLS, random)
    data["clues"] += [dict(proposal.addition.clue) for proposal in random.sample(pool, min(clues, len(pool)))]
    given = random.sample(range(16), givens)
    data["givens"] = "".join(str(digit) if cell in given else "." for cell, digit in enumerate(target.digits))
    return data
