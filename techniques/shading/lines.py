"""Lines whose runs of one shade each obey a rule: at their ends, and along the border."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Lacks, Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Distinct, Run, Segments, Spaced
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import border_words, related_words, words
from stepsolver.techniques.shading.shading_rules import ShadingRules
from stepsolver.techniques.shading.witnesses import border_of

LINE_END = Technique(
    "line-end",
    "End of a segmented line",
    1.6,
    "On some lines a run of one shade cannot be a single cell. The cell at the end of such a line has only one "
    "neighbour on it, so the two share a shade.",
)
RIM_COPIES = Technique(
    "rim-copies",
    "Two copies on the rim",
    4.3,
    "Where a line follows the border and no run of one shade on it may repeat a digit, two copies of a digit in that "
    "shade have the other shade between them. That takes both of the border's changes, so the way round the outside "
    "is all in their shade.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    for line in (line for line in rules.all(Segments) if not line.closed and line.cells[1:]):
        if all(line.piece((line.cells[end],), shaded) is None for end in (0, -1) for shaded in (True, False)):
            yield Finder(LINE_END, partial(_ends, line))
        if shading.both_connected and (bitset(line.cells) & shading.plane.rim).bit_count() > 2:
            shades = (shaded for shaded in (True, False) if _repeats_nothing(line, shaded))
            yield from (Finder(RIM_COPIES, partial(_copies, shading, line, shaded)) for shaded in shades)


def _ends(line: Segments, grid: Grid) -> Iterator[Deduction]:
    ends = (Related(cell, other, False) for cell, other in dict.fromkeys((line.cells[:2], line.cells[-2:])))
    if news := tuple(link for link in ends if not grid.knows(link)):
        yield Deduction(
            LINE_END, (), news, words.line_end(line), cited(line), Marks(traces=related_words.traces_of(news))
        )


def _repeats_nothing(line: Segments, shaded: bool) -> bool:
    """Whether every run of this shade that can be at all has different digits."""
    runs = (line.cells[start : end + 1] for start, end in combinations(range(len(line.cells)), 2))
    return all(
        any(isinstance(rule, Distinct | Run | Spaced) and len(rule.cells) == len(cells) for rule in piece)
        for cells in runs
        if (piece := line.piece(cells, shaded)) is not None
    )


def _copies(shading: ShadingRules, line: Segments, shaded: bool, grid: Grid) -> Iterator[Deduction]:
    """A witness from two sides that each need a digit on the line, in this shade: the line changes between the two."""
    board, rim, border = grid.board, shading.plane.rim, border_of(grid.board)

    def apart(*ends: int) -> int:
        first, last = sorted(map(line.cells.index, ends))
        between = line.cells[first : last + 1]
        mixed = border.every if bitset(between) & ~rim else border.without(between, shaded)
        return mixed & border.fitting(Shade(cell, shaded) for cell in ends)

    for rank, places in enumerate(grid.places if rim & ~grid.settled else ()):
        unfit = grid.planes[rank + board.size * (not shaded)] | places & ~bitset(line.cells)
        for one, other in combinations((house for house in board.houses if not house.bits & (unfit | ~rim)), 2):
            limit = union(apart(*ends) for ends in product(members(one.bits & places), members(other.bits & places)))
            if not one.bits & other.bits & places and (proof := border.proof(grid, [limit])):
                told = border_words.copies(board, proof.ties, line, shaded, rank, (one, other))
                gone = (Lacks(c, board.spread(1 << rank) & ~grid.masks[c]) for c in members(one.bits | other.bits))
                yield proof.deduction(grid, RIM_COPIES, told, cited(line, shading.uncrossed), *gone)
