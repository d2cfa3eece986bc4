"""What the bans on 2x2 blocks say of cells that are known to be alike or opposite."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import words
from stepsolver.techniques.shading.patches import Patch
from stepsolver.techniques.shading.related_shade import classes
from stepsolver.techniques.shading.shading_rules import ShadingRules
from stepsolver.techniques.shading.windows import Bans, checkerboards, full_blocks

BLOCK_RELATIONS = Technique(
    "block-relations",
    "Alike and opposite in a block",
    3.0,
    "The bans on 2x2 blocks and checkerboards work before any shade is known. In yin-yang, three alike cells make "
    "the fourth opposite, two alike pairs oppose each other, and a cell unlike both its neighbours is unlike its "
    "diagonal too.",
)
WIDE_BLOCK_RELATIONS = Technique(
    "wide-block-relations",
    "Alike and opposite in two blocks",
    3.8,
    "Two 2x2 blocks side by side share two cells. Keeping a full block and a checkerboard out of both at once can "
    "tie cells that neither block ties alone.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    board, shading = rules.board, ShadingRules(rules)
    if bans := [own for own in (checkerboards(shading), full_blocks(shading)) if own]:
        areas: dict[Technique, Sequence[tuple[int, ...]]] = {BLOCK_RELATIONS: board.windows}
        areas |= {WIDE_BLOCK_RELATIONS: list(_wide_blocks(board))} if shading.both_connected else {}
        for technique, blocks in areas.items():
            yield Finder(technique, partial(_find, technique, {bitset(cells): cells for cells in blocks}, bans))


def _wide_blocks(board: Board) -> Iterator[tuple[int, ...]]:
    """Two windows that share two cells, with their cells two by two along them."""
    for first, second in pairwise(board.windows):
        if first[1] == second[0]:
            yield first[0], first[2], first[1], first[3], second[1], second[3]
    for first, second in zip(board.windows, board.windows[board.size - 1 :], strict=False):
        yield *first, *second[2:]


@cache
def _patch(cells: tuple[int, ...], *bans: tuple[tuple[bool, ...], ...]) -> tuple[Patch, list[int]]:
    """All shadings of the cells, and the limit that each group of bans sets."""
    shadings = [0]
    for cell in cells:
        shadings += [shaded | 1 << cell for shaded in shadings]
    patch, starts = Patch(cells, shadings), range(0, len(cells) - 2, 2)
    return patch, [patch.fitting(patch.without(cells[i : i + 4], *ban) for i in starts for ban in own) for own in bans]


def _find(technique: Technique, areas: dict[int, tuple[int, ...]], bans: list[Bans], grid: Grid) -> Iterator[Deduction]:
    tied = union(one | other for one, other in classes(grid.relations)) & ~grid.settled
    for cells in (cells for area, cells in areas.items() if (area & tied).bit_count() > 1):
        patch, limits = _patch(cells, *map(tuple, bans))
        if proof := patch.proof(grid, limits):
            used = {ban: clues for limit in proof.limits for ban, clues in bans[limits.index(limit)].items()}
            told = words.blocks(grid.board, cells, proof.ties, list(used))
            yield proof.deduction(grid, technique, told, cited(*used.values()))
