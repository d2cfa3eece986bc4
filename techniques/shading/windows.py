"""Patterns in 2x2 and 2x3 blocks."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import words
from stepsolver.techniques.shading.shading_rules import ShadePropagator, ShadingRules

BLOCK = Technique(
    "two-by-two",
    "2x2 block",
    1.2,
    "Where no 2x2 block may be all of a shade and three cells of a block have that shade, the fourth takes the other.",
)
CHECKERBOARD = Technique(
    "checkerboard",
    "Checkerboard",
    2.0,
    "When both shades are connected, no 2x2 block is a checkerboard. The path that joins one diagonal pair would "
    "part the other pair for good. In a cave it would shut a wall off from the border. Some rules ban it outright.",
)
THREE_CORNERS = Technique(
    "three-corners",
    "Three corners",
    2.6,
    "Look for a 2x3 block with three corners of one shade and one of the other. The middle cell beside the odd "
    "corner matches that corner. Otherwise the last cell would make either a 2x2 block or a checkerboard.",
)

Bans = dict[tuple[bool, ...], tuple[int, ...]]
"""Shadings that no window has, in reading order, each with the clues that say so."""
CHECKERED: tuple[tuple[bool, ...], ...] = ((True, False, False, True), (False, True, True, False))


def full_blocks(shading: ShadingRules) -> Bans:
    return {(shaded,) * 4: clues for shaded, clues in shading.no_block.items()}


def checkerboards(shading: ShadingRules) -> Bans:
    """The path that joins one diagonal would part the other, or keep one of its cells from the border."""
    return dict.fromkeys(CHECKERED if shading.checkered else (), shading.uncrossed)


def propagators(rules: Rules) -> Iterator[Propagator]:
    """One propagator has all the bans on windows, so that a trial looks at the grid once."""
    shading = ShadingRules(rules)
    blocks = (Windows(shading, BLOCK, full_blocks(shading)),) if shading.no_block else ()
    if not shading.checkered:
        yield from blocks
        return
    both = Windows(shading, CHECKERBOARD, full_blocks(shading) | checkerboards(shading))
    both.easier = blocks
    yield from (both, ThreeCorners(shading)) if blocks else (both,)


class Windows(ShadePropagator):
    """Where three cells of a window have the shades of a banned pattern, the fourth does not."""

    cost = 7

    def __init__(self, shading: ShadingRules, technique: Technique, bans: Bans, checkered: str = "") -> None:
        """`checkered` says what is wrong with a checkerboard, if the shading does not."""
        super().__init__(shading.board, cited(*bans.values()))
        self.technique, self._bans, self._checkered = technique, bans, checkered or shading.checkered

    def infer(self, grid: Grid) -> Iterator[Inference]:
        (light, dark), size, plane = grid.shades, self.board.size, self.plane
        undecided = ~(light | dark)
        at = [(cells, cells >> 1, cells >> size, cells >> size + 1) for cells in (light, dark)]
        for ban in self._bans:
            a, b, c, d = at[ban[0]][0], at[ban[1]][1], at[ban[2]][2], at[ban[3]][3]
            three = a & b & (c | d) | c & d & (a | b)
            safe = at[not ban[0]][0] | at[not ban[1]][1] | at[not ban[2]][2] | at[not ban[3]][3]
            for corner in members(three & ~safe & plane.windows):
                cells = (corner, corner + 1, corner + size, corner + size + 1)
                last = [(c, self.board.shade_mask(s)) for c, s in zip(cells, ban, strict=True) if undecided >> c & 1]
                yield Inference(tuple(last) or BROKEN, partial(self._reason, grid, cells, ban))

    def _reason(self, grid: Grid, cells: tuple[int, ...], ban: tuple[bool, ...], wanted: Removals) -> Reason:
        told = partial(words.window, self.board, cells, ban, wanted[0][0] if wanted else None, self._checkered)
        return Reason(told, self.known(grid, bitset(cells)), clues=self._bans[ban])


class ThreeCorners(ShadePropagator):
    """In a 2x3 block with one odd corner, the middle cell beside that corner matches it.

    Needs a ban on checkerboards, and no block in the shade of the other three corners. If that cell matched them, the
    last cell would fill a window with them in one shade, or make a checkerboard in the other.
    """

    technique = THREE_CORNERS
    cost = 12

    def __init__(self, shading: ShadingRules) -> None:
        super().__init__(shading.board, shading.clues)
        board, self._shades = shading.board, tuple(shading.no_block)
        # For each way round: where a block fits, and the offsets of its two rows' cells, from the odd corner on.
        self._layouts = [
            (fits, [row + step * along for row in rows for step in steps])
            for height, width, along, across in ((1, 2, 1, board.size), (2, 1, board.size, 1))
            if (fits := bitset(cell for cell in board.cells if board.step(cell, height, width) is not None))
            for rows in ((0, across), (across, 0))
            for steps in ((0, 1, 2), (2, 1, 0))
        ]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        undecided = ~(grid.shades[0] | grid.shades[1])
        for shaded in self._shades:
            even, odd = grid.sides(shaded)
            for fits, offsets in self._layouts:
                corner, middle, near, far, _, across = offsets
                if found := fits & odd >> corner & undecided >> middle & even >> near & even >> far & even >> across:
                    for cells in ([origin + offset for offset in offsets] for origin in members(found)):
                        removals = ((cells[1], self.board.shade_mask(shaded)),)
                        yield Inference(removals, partial(self._reason, grid, cells, shaded))

    def _reason(self, grid: Grid, cells: list[int], shaded: bool, _: Removals) -> Reason:
        corners = bitset(cells) ^ 1 << cells[1] ^ 1 << cells[4]
        return Reason(partial(words.three_corners, self.board, cells, shaded), self.known(grid, corners))
