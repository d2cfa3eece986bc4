"""Singles, locked candidates and subsets for marked cells, such as doublers, and for their digits."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, permutations

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import merged, present
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading import mark_words as words
from stepsolver.techniques.shading.quotas import Quota, Quotas, having, quotas_of, together

MARKS_FOUND = Technique(
    "marks-found",
    "A house or digit has its marked cells",
    1.1,
    "Where each house has one doubler, the rest of a doubler's row, column and box are plain. Where each digit is "
    "doubled once, no other doubler holds its digit. The same goes for stars, and for two to a house.",
)
MARK_SINGLE = Technique(
    "mark-single",
    "Last place for a marked cell",
    1.5,
    "A house with one cell left that can be its doubler has its doubler there. A digit that must be doubled somewhere, "
    "and has one cell left for that, is doubled there.",
)
LOCKED_MARK = Technique(
    "locked-mark",
    "Locked marked cell",
    2.6,
    "If a box's doubler must lie in one row, it is that row's doubler too. Digits work as houses do: a doubler that "
    "must be 5 is the only doubled 5, and a doubled 5 that must lie in one house is that house's doubler and its 5.",
)
MARK_SUBSET = Technique(
    "mark-subset",
    "Marked cells that use up as many houses or digits",
    3.4,
    "If the doublers of two rows must lie in two columns, they are those columns' doublers. If they can hold only two "
    "digits, no other doubler holds those. So too for any two of rows, columns, boxes and digits, and for larger sets.",
)

_LARGEST_SUBSET = 4


def propagators(rules: Rules) -> Iterator[Propagator]:
    quotas = quotas_of(rules)
    for own in filter(None, (quotas.of_houses, quotas.of_digits)):
        yield from (MarksFound(quotas, own), MarkSingle(quotas, own))
    if quotas.of_houses or quotas.of_digits:
        yield from (LockedMark(quotas), MarkSubset(quotas))


class Counting(Propagator):
    """It reads each of the quotas of the houses, or of the digits, alone."""

    cost = 18

    def __init__(self, quotas: Quotas, own: Sequence[Quota]) -> None:
        self.quotas, self.board, self._own, self.variables = quotas, quotas.board, own, tuple(quotas.board.cells)
        self.wakes_on = "anything" if own[0].ranks else "shades"

    def tallies(self, grid: Grid) -> Iterator[tuple[Quota, int, int]]:
        """Each quota, with the cells that may count towards it and those that do."""
        marked, others = grid.sides(self.quotas.marked)
        for quota in self._own:
            if quota.ranks:
                able = grid.planes[lowest(quota.mask)]
                yield quota, able, bitset([cell for cell in members(able & marked) if grid.masks[cell] == quota.mask])
            else:
                yield quota, quota.cells & ~others, quota.cells & marked


class MarksFound(Counting):
    technique = MARKS_FOUND

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for quota, able, sure in self.tallies(grid):
            if (spare := quota.amount - sure.bit_count()) < 0 or (not spare and able != sure):
                removals = BROKEN if spare else cut_from(able ^ sure, quota.mask)
                yield Inference(removals, partial(self._reason, quota, bitset(members(sure)[: quota.amount + 1])))

    def _reason(self, quota: Quota, sure: int, _: Removals) -> Reason:
        return Reason(partial(words.found, self.quotas, quota, sure), cut_from(sure, self.board.full ^ quota.mask))


class MarkSingle(Counting):
    technique = MARK_SINGLE

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for quota, able, sure in self.tallies(grid):
            if (spare := able.bit_count() - quota.amount) < 0 or (not spare and able != sure):
                removals = BROKEN if spare else cut_from(able ^ sure, self.board.full ^ quota.mask)
                yield Inference(removals, partial(self._reason, quota, able))

    def _reason(self, quota: Quota, able: int, _: Removals) -> Reason:
        return Reason(partial(words.single, self.quotas, quota, able), cut_from(quota.cells ^ able, quota.mask))


class Covering(Propagator):
    """If the cells that count towards a `base` quota use up a `cover` quota, nothing else counts towards that."""

    def __init__(self, quotas: Quotas) -> None:
        self.quotas, self.board, self.variables = quotas, quotas.board, tuple(quotas.board.cells)

    def covered(self, grid: Grid, base: Quota, cover: Quota) -> Iterator[Inference]:
        """Known cells of the base may be `outside` the cover, and the cover may have some `besides`."""
        able, shared = base.able(grid), base.cells & cover.cells
        outside = able & ~cover.cells | shared & having(grid, base.mask & ~cover.mask)
        besides = cover.sure(grid) & ~able
        inside = base.amount - outside.bit_count()
        if inside <= 0 or outside & ~base.sure(grid) or (spare := cover.amount - inside - besides.bit_count()) > 0:
            return
        beyond = cut_from(cover.able(grid) & ~base.cells & ~besides, cover.mask)
        victims = present(grid.masks, (*beyond, *cut_from(shared & ~besides, cover.mask & ~base.mask)))
        if spare or victims:
            yield Inference(BROKEN if spare else victims, partial(self._reason, base, cover, outside, besides))

    def _reason(self, base: Quota, cover: Quota, outside: int, besides: int, wanted: Removals) -> Reason:
        full, within = self.board.full, base.cells & ~outside
        premises = (
            *cut_from(within & ~cover.cells, base.mask),
            *cut_from(within & cover.cells, base.mask & ~cover.mask),
            *cut_from(outside, full ^ base.mask),
            *cut_from(besides, full ^ cover.mask),
            *cut_from(besides & base.cells, base.mask),
        )
        return Reason(partial(words.covered, self.quotas, base, cover, outside, besides, not wanted), merged(premises))


class LockedMark(Covering):
    technique = LOCKED_MARK
    cost = 90

    def __init__(self, quotas: Quotas) -> None:
        super().__init__(quotas)
        self._by_house = {quota.houses[0]: quota for quota in quotas.of_houses}
        self._houses_at = [[(h, self._by_house.get(h)) for h in houses] for houses in self.board.houses_at]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for base, cover in self._suspects(grid):
            yield from self.covered(grid, base, cover)

    def _suspects(self, grid: Grid) -> Iterator[tuple[Quota, Quota]]:
        quotas, board, masks = self.quotas, self.board, grid.masks
        marked, others = grid.sides(quotas.marked)
        undecided, solved = ~(marked | others), bitset([c for c in members(marked) if masks[c].bit_count() == 1])
        shift = board.size * quotas.marked
        held, plain = grid.planes[shift:][: board.size], grid.planes[board.size - shift :][: board.size]
        for base in quotas.of_houses:
            if cells := base.cells & undecided:
                for house, cover in self._houses_at[lowest(cells)]:
                    if cover and not cells & ~house.bits and house.bits & undecided & ~base.cells:
                        yield base, cover
            cells = base.cells & ~others & ~solved
            own = masks[lowest(cells)] & base.mask if cells else 0
            if own.bit_count() == 1 and all(masks[cell] & base.mask == own for cell in members(cells)):
                rank = lowest(own) - shift
                yield from ((base, cover) for cover in quotas.of_digits[rank : rank + 1])
                yield base, quotas.digit_in(base.houses[0], rank)
        for rank, base in enumerate(quotas.of_digits):
            for house, cover in self._houses_at[lowest(cells)] if (cells := held[rank] & ~solved) else ():
                if not cells & ~house.bits:
                    yield from ((base, own) for own in (cover, quotas.digit_in(house, rank)) if own)
        for rank, cells in enumerate(plain):
            for house in board.houses:
                if not cells & house.bits and not held[rank] & solved & house.bits:
                    covers = (self._by_house.get(house), *quotas.of_digits[rank : rank + 1])
                    yield from ((quotas.digit_in(house, rank), cover) for cover in covers if cover)


class MarkSubset(Covering):
    technique = MARK_SUBSET
    used = "ladder"
    cost = 900

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for bases, covers in permutations(filter(None, (*self.quotas.by_kind(), self.quotas.of_digits)), 2):
            touched = {base: own for base in bases if (own := self._touched(grid, base, covers)).bit_count() > 1}
            for count in range(2, min(_LARGEST_SUBSET, len(touched) - 1) + 1):
                for some in combinations([base for base, own in touched.items() if own.bit_count() <= count], count):
                    if (reached := union(map(touched.__getitem__, some))).bit_count() == count:
                        yield from self.covered(grid, together(some), together([covers[i] for i in members(reached)]))

    def _touched(self, grid: Grid, base: Quota, covers: Sequence[Quota]) -> int:
        """The positions of the covers in which the base has a place that is not settled."""
        settled = base.sure(grid)
        places = ((cover, base.cells & cover.cells & having(grid, base.mask & cover.mask)) for cover in covers)
        return bitset(i for i, (cover, cells) in enumerate(places) if cells and cells & ~(settled & cover.sure(grid)))
