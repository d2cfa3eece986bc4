"""One clue, read with the rule that a house has one marked cell."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Wording, worded
from stepsolver.engine.removals import present
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Cases, EqualSegments, Links, Run, Spaced, Total
from stepsolver.model.properties import properties_of
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading.quotas import Quota, Quotas, quotas_of
from stepsolver.techniques.strongest import propagator_for
from stepsolver.techniques.totals import digit_sets
from stepsolver.techniques.totals.combinations import Combinations
from stepsolver.techniques.totals.words import Working
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital, options
from stepsolver.words.shades import a_noun, being, noun

NEEDS_MARK = Technique(
    "clue-needs-mark",
    "A clue that needs a marked cell",
    3.0,
    "A cage that is too large for plain digits holds a doubler. If a clue fails with all its cells in one house plain, "
    "that house's doubler is among them, and the rest of the house is plain. If it merely needs certain digits then, "
    "a doubler elsewhere in the house holds none of those. A clue can need one digit's doubler in the same way.",
)
LONE_MARK = Technique(
    "lone-mark",
    "A marked cell is alone in its houses",
    3.3,
    "If one cell of a clue is a doubler, the clue's other cells in its row, column and box are plain. Read the clue "
    "that way to see which digits the doubler could hold, if any.",
)

_MOST_CELLS = 12
_SUPPOSING = 10
"""The work of putting one supposition to a clue, which mostly remembers its answer."""
_READABLE = (Total, Links, Run, Spaced, Cases, EqualSegments)


def propagators(rules: Rules) -> Iterator[Propagator]:
    quotas = quotas_of(rules)
    for rule in rules.primitives if quotas.of_houses and quotas.each == 1 and rules.board.worth else ():
        cells = bitset(rule.cells)
        houses = [house for house in rules.board.houses if (house.bits & cells).bit_count() > 1]
        if houses and isinstance(rule, _READABLE) and len(rule.cells) <= _MOST_CELLS:
            clue = propagator_for(rule, rules)
            kinds = (NeedsMark, LoneMark, *([MarkOrDigits] if isinstance(clue, Combinations) else []))
            yield from (kind(quotas, clue, rule.source.name, cells, houses) for kind in kinds)


class UnderMarks(Propagator):
    """`houses` are those with several of the clue's `cells`."""

    seldom = True

    def __init__(self, quotas: Quotas, clue: Propagator, name: str, cells: int, houses: list[House]) -> None:
        self.board, self.marked, self.mask = quotas.board, quotas.marked, quotas.mask
        self.of_digits = quotas.of_digits
        self.clue, self.name, self.cells, self.houses = clue, name, cells, houses
        self.variables, self.cost = clue.variables, clue.cost // 2 + 5 * len(houses)
        self.clues = cited(*(form.clues for form in clue.forms))
        self.mark, self.plain = noun(self.board, self.marked), partial(being, self.board, not self.marked)

    def undecided(self, grid: Grid) -> int:
        return bitset([cell for cell in members(self.cells) if self.board.shade_of(grid.masks[cell]) is None])

    def unmarked(self, grid: Grid, cells: int) -> Grid:
        return grid.without(cut_from(cells, self.mask))


class NeedsMark(UnderMarks):
    technique = NEEDS_MARK

    def infer(self, grid: Grid) -> Iterator[Inference]:
        undecided = self.undecided(grid)
        if not undecided or not self.clue.proves(self.unmarked(grid, undecided), BROKEN):
            return
        grid.clock.spend((len(self.houses) + len(self.of_digits)) * (_SUPPOSING + self.clue.cost // 8))
        for house in self.houses:
            if (cells := house.bits & undecided) and self.clue.proves(held := self.unmarked(grid, cells), BROKEN):
                removals = cut_from(house.bits & ~cells, self.mask)
                yield Inference(removals, worded(self._words, house, cells, held))
        for quota in self.of_digits:
            cuts = present(grid.masks, cut_from(self.cells, quota.mask))
            if cuts and all((held := grid.without(cuts)).masks) and self.clue.proves(held, BROKEN):
                removals = cut_from(quota.cells & ~self.cells, quota.mask)
                yield Inference(removals, worded(self._digit_words, quota, held))

    def _digit_words(self, quota: Quota, held: Grid, _: Removals) -> Wording:
        inner, which = self.clue.plainest_words(held, BROKEN), options(self.board, quota.mask)
        text = f"Take {self.name} to have no {which}. {inner.text} That fails, so it has the only {which}."
        houses, properties = tuple(house.cells for house in self.houses), tuple(properties_of(held.rules))
        marks = inner.marks._replace(houses=houses, properties=properties)
        return Wording(text, marks, cause=f"{self.name} needs the {which}")

    def _words(self, house: House, cells: int, held: Grid, _: Removals) -> Wording:
        inner, names = self.clue.plainest_words(held, BROKEN), spots(self.board, cells)
        where = f"the {self.mark} of {house.name} is {spots(self.board, cells, 'or')}"
        text = f"Take {names} as {self.plain(cells.bit_count())}. {inner.text} That fails, so {where}."
        marks = inner.marks._replace(other_areas=(house.cells,))
        return Wording(text, marks, cause=f"{self.name} needs the {self.mark} of {house.name}")


class MarkOrDigits(UnderMarks):
    """A mark elsewhere in a house leaves a total's cells there unmarked, so it lacks the digits that they then need."""

    technique = NEEDS_MARK

    def infer(self, grid: Grid) -> Iterator[Inference]:
        assert isinstance(self.clue, Combinations)
        undecided, layout = self.undecided(grid), self.clue.equation.sum
        for house in self.houses:
            parts = [index for index, part in enumerate(layout.parts) if not bitset(part.cells) & ~house.bits]
            if parts and (cells := house.bits & undecided):
                masks = self.unmarked(grid, cells).masks
                fit = layout.fit(masks, layout.goal) or []
                for index in (index for index in parts if fit and layout.parts[index].cells[1:]):
                    if gone := self.mask & self.board.spread(digit_sets.common(self.board.size, fit[index].family)):
                        removals = cut_from(house.bits & ~self.cells, gone)
                        yield Inference(removals, worded(self._words, house, cells, masks, index))

    def _words(self, house: House, cells: int, masks: Masks, index: int, wanted: Removals) -> Wording:
        assert isinstance(self.clue, Combinations)
        board, equation = self.board, self.clue.equation
        needed = digits(board, board.ranks_cut(wanted))
        text = (
            f"{capital(a_noun(board, self.marked))} elsewhere in {house.name} would leave {spots(board, cells)} "
            f"{self.plain(cells.bit_count())}. Then {Working(equation, masks).need(index)}, which takes {needed}."
        )
        wording = equation.told(text, f" has the {self.mark} of {house.name}, or else {needed}")
        return wording._replace(marks=wording.marks._replace(other_areas=(house.cells,)))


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
                        yield Inference(((cell, gone),), worded(self._words, cell, mates, held, not found.removals))

    def _words(self, cell: int, mates: int, held: Grid, broken: bool, wanted: Removals) -> Wording:
        board, inner = self.board, self.clue.plainest_words(held, BROKEN if broken else wanted)
        supposed = f"Take {board.names[cell]} as {being(board, self.marked)}"
        text = f"{supposed}, which leaves {spots(board, mates)} {self.plain(mates.bit_count())}. {inner.text}"
        return Wording(text, inner.marks, cause=f"{self.name}, with one {self.mark} to a house")
