"""Every shading and every sudoku of a small board, and what a watcher says of a position."""

from functools import cache
from itertools import permutations

from stepsolver.engine.watcher import Watcher
from stepsolver.model.board import Board, box_regions
from stepsolver.model.rules import Rules
from stepsolver.model.shading import GENRES


def rules_of(size, shading, *stated):
    return Rules(Board(size, box_regions(size), shading=GENRES[shading]), stated)


def joined(board, cells):
    reached = set(list(cells)[:1])
    waiting = list(reached)
    while waiting:
        for other in board.neighbours[waiting.pop()]:
            if other in cells and other not in reached:
                reached.add(other)
                waiting.append(other)
    return len(reached) == len(cells)


def legal(board, shading):
    for shade in board.shading.no_2x2:
        if any(all(shading[cell] == shade for cell in window) for window in board.windows):
            return False
        if not joined(board, {cell for cell in board.cells if shading[cell] == shade}):
            return False
    return True


@cache
def shadings(board):
    """Every legal shading, found row by row with no technique's help."""
    size, banned = board.size, board.shading.no_2x2
    rows = [tuple(bool(bits >> column & 1) for column in range(size)) for bits in range(1 << size)]

    def fits(upper, lower):
        windows = [(*upper[i : i + 2], *lower[i : i + 2]) for i in range(size - 1)]
        return not any(window == (shade,) * 4 for window in windows for shade in banned)

    below = {upper: [lower for lower in rows if fits(upper, lower)] for upper in rows}
    grids = rows
    for _ in range(size - 1):
        grids = [grid + lower for grid in grids for lower in below[grid[-size:]]]
    return [grid for grid in grids if legal(board, grid)]


@cache
def sudokus(board):
    """Every filling of a 4x4 board, as ranks."""
    grids = [()]
    for _ in range(4):
        grids = [grid + row for grid in grids for row in permutations(range(4))]
        cells = [[cell for cell in house.cells if cell < len(grids[0])] for house in board.houses]
        grids = [grid for grid in grids if all(len({grid[c] for c in house}) == len(house) for house in cells)]
    return grids


def watchers(family, rules):
    return [rung for rung in family.rungs(rules) if isinstance(rung, Watcher)]


def told(watcher, masks):
    """Each idea that a watcher finds, with its reason. Checks that the evidence alone proves it."""
    cuts = watcher.narrow(masks)
    if cuts == ():
        return []
    ideas = [None] if cuts is None else list(watcher.ideas(masks, cuts))
    if cuts:
        assert all(masks[cell] & gone and masks[cell] & ~gone for cell, gone in cuts)
        removed = dict.fromkeys(dict(cuts), 0)
        for cell, gone in (cut for idea in ideas for cut in idea):
            removed[cell] |= gone & masks[cell]
        assert removed == {cell: gone & masks[cell] for cell, gone in cuts}
    found = []
    for idea in ideas:
        idea = idea and tuple((cell, gone & masks[cell]) for cell, gone in idea)
        assert watcher.shows(masks, idea)
        kept = set(watcher.evidence(masks, idea))
        bare = [mask if cell in kept else watcher.board.full for cell, mask in enumerate(masks)]
        assert watcher.shows(bare, idea)
        reason = watcher.explain(masks, idea)
        assert len(reason.text) < 380
        found.append((idea, bare, reason))
    return found
