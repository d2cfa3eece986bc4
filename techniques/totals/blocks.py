"""The least and greatest of a total where no 2x2 block may be all one shade."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals import bound_words
from stepsolver.techniques.totals.bound_words import Gap
from stepsolver.techniques.totals.bounds import Bounds
from stepsolver.techniques.totals.equation import Equation, amounts_in, inferred, readings

BLOCK_BOUNDS = Technique(
    "block-bounds",
    "Count capped by the 2x2 rule",
    3.2,
    "A 2x2 block may not be all one shade, so a count or a total loses a cell for each separate block that its cells "
    "would complete. That tightens its least and its greatest.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    return (own for clue in readings(rules) for equation in clue if (own := BlockBounds(equation)).windows)


class BlockBounds(Bounds):
    """Where a total's open cells would complete a block, one of them has the other shade. Blocks that share no open
    cell each take their own part of what the total has to spare.
    """

    seldom = True

    def __init__(self, equation: Equation, own_cells_only: bool = False) -> None:
        super().__init__(equation, BLOCK_BOUNDS)
        board, cells = equation.board, {*equation.cells}
        self._banned = board.shading.no_2x2 if board.shading and equation.reads_shades else ()
        counted, fewest = cells - {*equation.total.target}, 4 if own_cells_only else 2
        windows = board.windows if self._banned and not equation.total.negate else ()
        self.windows = {w: bitset(w) for w in windows if len(cells & {*w}) >= fewest and len(counted & {*w}) > 1}
        self._inside, self._shades = bitset(cells), [board.shade_mask(False), board.shade_mask(True)] if windows else []
        self.variables = tuple(dict.fromkeys([*equation.variables, *(cell for w in self.windows for cell in w)]))
        self.cost, self.used = 10 + 3 * len(self.windows), "both"

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, board = grid.masks, grid.board
        if not self.equation.binds(masks):
            return
        able = [bitset([cell for cell in self.variables if masks[cell] & shade]) for shade in self._shades]
        for shaded in self._banned:
            if not (blocks := self._blocks(able[shaded], able[not shaded])):
                continue
            other = board.shade_mask(not shaded)
            amounts = self.amounts(masks)
            for rising in (True, False):
                gaps, taken = list[Gap](), set[int]()
                for cells, block in blocks:
                    ends = ((amounts_in(self.equation.tables[c], masks[c] & other), amounts[c]) for c in cells)
                    if taken.isdisjoint(cells) and (cost := min(abs(a[rising - 1] - b[rising - 1]) for a, b in ends)):
                        gaps.append(Gap(cells, block, cost))
                        taken.update(cells)
                if gaps:
                    room, cuts = self.past(masks, amounts, rising, sum(gap.cost for gap in gaps))
                    words = partial(
                        bound_words.blocks, self.equation, self.cell_by_cell, masks, rising, shaded, gaps, room
                    )
                    yield from inferred(cuts and tuple(cut for cut in cuts if cut[0] not in taken), words)

    def _blocks(self, same: int, other: int) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """The blocks that only the total's cells can give the `other` shade, those with fewest such cells first."""
        fillable = ((bits & other, window) for window, bits in self.windows.items() if not bits & ~same)
        own = [(members(cells), window) for cells, window in fillable if cells and not cells & ~self._inside]
        return sorted(own, key=lambda block: len(block[0]))
