"""Two copies of a digit on a line round the border, where no run of their shade may repeat a digit."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique, Trace
from stepsolver.model.facts import Lacks, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Distinct, Run, Segments, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.laws import Laws, cited

RIM_COPIES = Technique(
    "rim-copies",
    "Two copies on the rim",
    4.3,
    "Where a line follows the border and no run of one shade on it may repeat a digit, two copies of a digit in that "
    "shade have the other shade between them. That takes both of the border's changes, so the way round the outside "
    "is all in their shade.",
)


class RimCopies:
    """Two houses each need a digit on the line, in different cells and in a shade whose runs repeat no digit.

    Needs both shades connected.
    """

    def __init__(self, board: Board, laws: Laws, line: Segments, shaded: bool) -> None:
        self.board, self.line, self.shaded = board, line, shaded
        self.clues = tuple(sorted({*laws.clues, *cited(line)}))
        self._cells = bitset(line.cells)
        self._houses = [house for house in board.houses if house.bits & self._cells & bitset(board.rim)]

    def find(self, grid: Grid) -> Iterator[Deduction]:
        board = self.board
        if not bitset(board.rim) & ~grid.settled:
            return
        grid.clock.spend(10 * board.size)
        for rank in range(board.size):
            places, other = grid.spots[rank] | grid.holders[rank], board.spread(1 << rank) & ~self._shade
            fit = bitset(cell for cell in members(places & self._cells) if not grid.masks[cell] & other)
            houses = [house for house in self._houses if house.bits & fit and not house.bits & places & ~fit]
            for pair in combinations(houses, 2):
                if not pair[0].bits & pair[1].bits & places and (found := self._deduction(grid, rank, pair, places)):
                    yield found

    @property
    def _shade(self) -> int:
        return self.board.shade_mask(self.shaded)

    def _outside(self, places: int) -> tuple[int, ...]:
        """The border from one end of the line's part over these cells to the other, the way that avoids that part.

        It is empty unless that part keeps to the border.
        """
        rim, spots = self.board.rim, [i for i, cell in enumerate(self.line.cells) if places >> cell & 1]
        part = self.line.cells[spots[0] : spots[-1] + 1]
        for way in (rim, rim[::-1]) if part[0] in rim else ():
            onward = (way * 2)[way.index(part[0]) :][: len(rim) + 1]
            if onward[: len(part)] == part:
                return onward[len(part) - 1 :]
        return ()

    def _deduction(self, grid: Grid, rank: int, houses: tuple[House, House], places: int) -> Deduction | None:
        board, digit = self.board, self.board.spread(1 << rank)
        cells = houses[0].bits | houses[1].bits
        outside = self._outside(cells & places)
        if not (shades := tuple(Shade(cell, self.shaded) for cell in outside if not grid.settled >> cell & 1)):
            return None
        premises = tuple(Lacks(cell, digit & ~self._shade if places >> cell & 1 else digit) for cell in members(cells))
        word, number = board.shade_word(self.shaded), rank + board.low
        text = (
            f"The {number} of {houses[0].name} and the {number} of {houses[1].name} are different cells, both {word} "
            f"and on {self.line.source.name}. No {word} run on it repeats a digit, so some cell between them is "
            f"{board.shade_word(not self.shaded)}. The border changes shade only twice, so it is {word} the other "
            f"way round, from {board.names[outside[0]]} to {board.names[outside[-1]]}."
        )
        marks = Marks(
            areas=tuple(house.cells for house in houses),
            candidates=tuple((cell, rank) for cell in members(cells & places)),
            traces=(Trace("route", outside),),
        )
        return Deduction(RIM_COPIES, premises, shades, text, self.clues, marks)


def _repeats_nothing(line: Segments, shaded: bool) -> bool:
    """Whether every segment of this shade that can be at all has different digits."""
    for start, end in combinations(range(len(line.cells)), 2):
        piece = line.piece(cells := line.cells[start : end + 1], shaded)
        bans = (rule for rule in piece or () if isinstance(rule, Distinct | Run | Spaced))
        if piece is not None and not any(len(rule.cells) == len(cells) for rule in bans):
            return False
    return True


def copy_finders(rules: Rules, laws: Laws) -> Iterator[Finder]:
    rim = set(rules.board.rim)
    for line in rules.all(Segments):
        if not line.closed and sum(map(rim.issuperset, pairwise(line.cells))) > 1:
            shades = (shaded for shaded in (True, False) if _repeats_nothing(line, shaded))
            yield from (Finder(RIM_COPIES, RimCopies(rules.board, laws, line, shaded).find) for shaded in shades)
