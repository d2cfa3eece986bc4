"""Random puzzles that a known grid satisfies, and positions on the way to it."""

from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, box_regions
from stepsolver.model.facts import Holds, Lacks, Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Distinct, Links, Total
from stepsolver.model.rules import Rules
from tests.totals.harness import arrow, cage, source


def filled(rng, board):
    """A random finished grid, as one candidate a cell."""
    rules, ranks = Rules(board), {}

    def free(cell):
        return sorted(set(range(board.size)) - {ranks.get(peer) for peer in rules.peer_lists[cell]})

    def fill():
        if len(ranks) == len(board.cells):
            return True
        cell = min((cell for cell in board.cells if cell not in ranks), key=lambda cell: len(free(cell)))
        for rank in rng.sample(free(cell), len(free(cell))):
            ranks[cell] = rank
            if fill():
                return True
        ranks.pop(cell, None)
        return False

    assert fill()
    shades = _comb(rng, board.size) if board.shading else [False] * len(board.cells)
    return [ranks[cell] + board.size * shades[cell] for cell in board.cells]


def _comb(rng, size):
    """A yin-yang of two interlocking combs, turned at random."""
    rows = [[column == 0 or (row % 2 == 0 and column < size - 1) for column in range(size)] for row in range(size)]
    for _ in range(rng.randrange(4)):
        rows = list(zip(*rows[::-1], strict=True))
    swap = rng.random() < 0.5
    return [shaded ^ swap for row in rows for shaded in row]


def irregular(rng, board, solution):
    """The board with cells of one digit traded between regions, which the solution still fits."""
    regions = list(box_regions(board.size))
    for _ in range(4):
        rank = rng.randrange(board.size)
        cell, other = rng.sample([cell for cell in board.cells if solution[cell] % board.size == rank], 2)
        regions[cell], regions[other] = regions[other], regions[cell]
    return Board(board.size, tuple(regions), board.low, board.shading, board.factor)


def _snake(rng, board, start, length, taken=()):
    cells = [start]
    while len(cells) < length and (near := [c for c in board.neighbours[cells[-1]] if c not in (*cells, *taken)]):
        cells.append(rng.choice(near))
    return tuple(cells)


def clues_of(rng, board, solution):
    """Cages that tile part of the grid, and arrows, loose sums and clones across them."""
    stated, taken, values = [], [], [board.values[candidate] for candidate in solution]
    for start in rng.sample(board.cells, len(board.cells) // 2):
        cells = _snake(rng, board, start, rng.randint(2, 4), taken)
        if start not in taken and len({solution[cell] % board.size for cell in cells}) == len(cells) > 1:
            total = cage(board, cells, sum(values[cell] for cell in cells), len(stated))
            stated += [total, Distinct(total.source, cells)]
            taken += cells
    for start in board.cells:
        cells = _snake(rng, board, start, rng.randint(3, 4))
        twin = rng.choice([cell for cell in board.cells if (solution[cell] - solution[start]) % board.size == 0])
        if len(cells) > 2 and values[start] == sum(values[cell] for cell in cells[1:]):
            stated.append(arrow(board, cells, len(stated)))
        elif rng.random() < 0.05:
            amount = sum(values[cell] for cell in cells)
            stated.append(
                Total(source("sum", len(stated)), cells, (board.values,) * len(cells), amount, amount, "values")
            )
        elif rng.random() < 0.05 and twin != start:
            follows = tuple(board.spread(1 << candidate % board.size) for candidate in range(len(board.digits)))
            stated.append(Links(source("clone", len(stated)), (start, twin), follows, "equal", "equal", board.digits))
    return stated


def position(rng, rules, solution, share):
    """Some digits placed, some false candidates removed and some shades related."""
    grid, board = Grid(rules), rules.board
    for cell, true in enumerate(solution):
        if rng.random() < share / 3:
            grid.apply(Holds(cell, true % board.size))
        grid.apply(Lacks(cell, bitset(c for c in range(len(board.digits)) if c != true and rng.random() < share)))
        if board.shading and rng.random() < 0.3:
            other = rng.choice(board.neighbours[cell])
            grid.apply(Related(cell, other, (true >= board.size) != (solution[other] >= board.size)))
    return grid
