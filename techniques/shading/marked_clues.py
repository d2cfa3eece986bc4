"""One clue, read with the rule that a house has one marked cell."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Cases, EqualSegments, Links, Run, Spaced, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading.quotas import Quotas, quotas_of
from stepsolver.techniques.strongest import propagator_for
from stepsolver.words.digits import spots
from stepsolver.words.shades import being, noun

NEEDS_MARK = Technique(
    "clue-needs-mark",
    "A clue that needs a marked cell",
    3.0,
    "A cage that is too large for plain digits holds a doubler. If a clue fails with all its cells in one house plain, "
    "that house's doubler is among them, and the rest of the house is plain.",
)
LONE_MARK = Technique(
    "lone-mark",
    "A marked cell is alone in its houses",
    3.3,
    "If one cell of a clue is a doubler, the clue's other cells in its row, column and box are plain. Read the clue "
    "that way to see which digits the doubler could hold, if any.",
)

_MOST_CELLS = 12
_READABLE = (Total, Links, Run, Spaced, Cases, EqualSegments)


def propagators(rules: Rules) -> Iterator[Propagator]:
    quotas = quotas_of(rules)
    for rule in rules.primitives if quotas.of_houses and quotas.each == 1 and rules.board.worth else ():
        cells = bitset(rule.cells)
        houses = [house for house in rules.board.houses if (house.bits & cells).bit_count() > 1]
        if houses and isinstance(rule, _READABLE) and len(rule.cells) <= _MOST_CELLS:
            clue = propagator_for(rule, rules)
            yield from (kind(quotas, clue, rule.source.name, cells, houses) for kind in (NeedsMark, LoneMark))


class UnderMarks(Propagator):
    """`houses` are those with several of the clue's `cells`."""

    seldom = True

    def __init__(self, quotas: Quotas, clue: Propagator, name: str, cells: int, houses: list[House]) -> None:
        self.board, self.marked, self.mask = quotas.board, quotas.marked, quotas.mask
        self.clue, self.name, self.cells, self.houses = clue, name, cells, houses
        self.variables, self.cost = clue.variables, clue.cost * len(houses) + 5
        self.clues = cited(*(form.clues for form in (*clue.easier, clue)))
        self.mark, self.plain = noun(self.board, self.marked), partial(being, self.board, not self.marked)

    def undecided(self, grid: Grid) -> int:
        return bitset([cell for cell in members(self.cells) if self.board.shade_of(grid.masks[cell]) is None])

    def unmarked(self, grid: Grid, cells: int) -> Grid:
        return grid.without((cell, self.mask) for cell in members(cells))

    def plainest(self, held: Grid, wanted: Removals) -> Wording:
        """The clue's own argument under a supposition."""
        found = (form.covering(held, wanted) for form in (*self.clue.easier, self.clue))
        return next(filter(None, found)).reason(wanted).words()


class NeedsMark(UnderMarks):
    technique = NEEDS_MARK

    def infer(self, grid: Grid) -> Iterator[Inference]:
        undecided = self.undecided(grid)
        for house in self.houses:
            if (cells := house.bits & undecided) and self.clue.proves(held := self.unmarked(grid, cells), BROKEN):
                removals = tuple((cell, self.mask) for cell in members(house.bits & ~cells))
                yield Inference(removals, partial(self._reason, house, cells, held))

    def _reason(self, house: House, cells: int, held: Grid, _: Removals) -> Reason:
        def words() -> Wording:
            inner, names = self.plainest(held, BROKEN), spots(self.board, cells)
            where = f"the {self.mark} of {house.name} is {spots(self.board, cells, 'or')}"
            text = f"Take {names} as {self.plain(cells.bit_count())}. {inner.text} That fails, so {where}."
            marks = inner.marks._replace(other_areas=(house.cells,))
            return Wording(text, marks, cause=f"{self.name} needs the {self.mark} of {house.name}")

        return Reason(words)


class LoneMark(UnderMarks):
    technique = LONE_MARK
    used = "ladder"

    def infer(self, grid: Grid) -> Iterator[Inference]:
        undecided = self.undecided(grid)
        for cell in members(undecided):
            if mates := union(house.bits for house in self.houses if house.bits >> cell & 1) & undecided & ~(1 << cell):
                held = self.unmarked(grid, mates).without([(cell, self.board.full ^ self.mask)])
                for found in self.clue.inferences(held):
                    if gone := dict(found.removals).get(cell, 0) if found.removals else self.mask:
                        yield Inference(((cell, gone),), partial(self._reason, cell, mates, held, not found.removals))

    def _reason(self, cell: int, mates: int, held: Grid, broken: bool, wanted: Removals) -> Reason:
        def words() -> Wording:
            board, inner = self.board, self.plainest(held, BROKEN if broken else wanted)
            supposed = f"Take {board.names[cell]} as {being(board, self.marked)}"
            text = f"{supposed}, which leaves {spots(board, mates)} {self.plain(mates.bit_count())}. {inner.text}"
            return Wording(text, inner.marks, cause=f"{self.name}, with one {self.mark} to a house")

        return Reason(words)
