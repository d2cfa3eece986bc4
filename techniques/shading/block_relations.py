"""What the bans on 2x2 blocks say of cells that are known to be alike or opposite."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import compress, product

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.model.bitset import bitset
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
    formerly=("wide-block-relations",),
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    if bans := [own for own in (checkerboards(shading), full_blocks(shading)) if own]:
        yield Finder(BLOCK_RELATIONS, partial(_find, {bitset(cells): cells for cells in rules.board.windows}, bans))


@cache
def _patch(cells: tuple[int, ...], *bans: tuple[tuple[bool, ...], ...]) -> tuple[Patch, list[int]]:
    """All shadings of a window, and the limit that each group of bans sets."""
    patch = Patch(cells, [bitset(compress(cells, shades)) for shades in product((False, True), repeat=len(cells))])
    return patch, [patch.fitting(patch.without(cells, *ban) for ban in own) for own in bans]


def _find(windows: dict[int, tuple[int, ...]], bans: list[Bans], grid: Grid) -> Iterator[Deduction]:
    tied = union(one | other for one, other in classes(grid.relations)) & ~grid.settled
    for cells in (cells for area, cells in windows.items() if (area & tied).bit_count() > 1):
        patch, limits = _patch(cells, *map(tuple, bans))
        if proof := patch.proof(grid, limits):
            used = {ban: clues for limit in proof.limits for ban, clues in bans[limits.index(limit)].items()}
            told = words.blocks(grid.board, cells, proof.ties, list(used))
            yield proof.deduction(grid, BLOCK_RELATIONS, told, cited(*used.values()))
