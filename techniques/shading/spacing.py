"""A shade whose cells may not touch, as stars may not."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations
from operator import and_

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.primitives import NoTouch
from stepsolver.model.properties import property_name
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.mark_words import marks_of
from stepsolver.techniques.shading.quotas import Quota, quotas_of
from stepsolver.techniques.shading.shading_rules import ShadePropagator
from stepsolver.words.digits import spots
from stepsolver.words.phrases import capital, counted, named
from stepsolver.words.shades import a_noun, being, noun

NO_TOUCH = Technique(
    "marks-never-touch",
    "No touching",
    1.1,
    "Where stars, or other shaded cells, may not touch, every cell that touches one has the other shade.",
)
NO_ROOM = Technique(
    "no-room-for-marks",
    "Room for the stars",
    2.8,
    "A house must fit its stars into the cells that are left, with no two touching. A star that would leave too little "
    "room, inside the house or beside it, cannot be.",
)

_MOST_PLACES = 8


def propagators(rules: Rules) -> Iterator[Propagator]:
    quotas = quotas_of(rules)
    for rule in rules.all(NoTouch):
        yield Apart(rules.board, rule)
        if quotas.of_houses and quotas.marked == rule.shaded:
            yield Room(rules.board, rule, quotas.of_houses)


class Spacing(ShadePropagator):
    def __init__(self, board: Board, rule: NoTouch) -> None:
        super().__init__(board)
        self.shaded, self.rule, self.mark = rule.shaded, property_name(rule), noun(self.board, rule.shaded)
        spread = self.plane.halo if rule.corners else self.plane.grow
        self.touching = [spread(1 << cell) ^ 1 << cell for cell in self.board.cells]
        self.ban = f"{self.mark}s never {'touch, even at a corner' if rule.corners else 'share an edge'}"


class Apart(Spacing):
    technique = NO_TOUCH
    cost = 8

    def infer(self, grid: Grid) -> Iterator[Inference]:
        own, other = grid.sides(self.shaded)
        for cell in members(own):
            if near := self.touching[cell] & ~other:
                removals = BROKEN if (clash := near & own) else self.plane.paint(near, not self.shaded)
                yield Inference(removals, partial(self._reason, grid, 1 << cell | clash & -clash))

    def _reason(self, grid: Grid, cells: int, _: Removals) -> Reason:
        return Reason(partial(self._words, cells), self.known(grid, cells))

    def _words(self, cells: int) -> Wording:
        names, count = spots(self.board, cells), cells.bit_count()
        state = being(self.board, self.shaded, count)
        text = f"{names} is {state}, and {self.ban}." if count == 1 else f"{names} are {state}, but {self.ban}."
        marks = Marks(cells=members(cells), properties=(self.rule,))
        return Wording(text, marks, cause=f"touching the {self.mark} {names}")


class Room(Spacing):
    """A cell is not marked if every way to fit a house's marks leaves it out or touches it."""

    technique = NO_ROOM
    cost = 30

    def __init__(self, board: Board, rule: NoTouch, quotas: list[Quota]) -> None:
        super().__init__(board, rule)
        self._quotas, self._barred = quotas, Memo(self._barred_by)

    def _barred_by(self, key: tuple[int, int]) -> int | None:
        """The cells that every way to fit so many marks into some places rules out; None if there is no way."""
        places, count = key
        ways = ((bitset(way), union(self.touching[c] for c in way)) for way in combinations(members(places), count))
        barred = [near | places ^ way for way, near in ways if not way & near]
        return reduce(and_, barred) if barred else None

    def infer(self, grid: Grid) -> Iterator[Inference]:
        other = grid.shades[not self.shaded]
        for quota in self._quotas:
            if quota.amount < (places := quota.cells & ~other).bit_count() <= _MOST_PLACES:
                if (barred := self._barred[places, quota.amount]) is None:
                    yield Inference(BROKEN, partial(self._reason, grid, quota, places))
                elif barred & ~other:
                    removals = self.plane.paint(barred & ~other, not self.shaded)
                    yield Inference(removals, partial(self._reason, grid, quota, places))

    def _reason(self, grid: Grid, quota: Quota, places: int, wanted: Removals) -> Reason:
        return Reason(partial(self._words, quota, places, wanted), self.known(grid, quota.cells ^ places))

    def _words(self, quota: Quota, places: int, wanted: Removals) -> Wording:
        board, house = self.board, quota.houses[0].name
        needs = f"{capital(house)} needs {counted(quota.amount, self.mark)} among {spots(board, places)}"
        supposed = f"{capital(a_noun(board, self.shaded))} at {named(board, (cell for cell, _ in wanted), 'or')}"
        outcome = f"{supposed} would leave too little room" if wanted else "They do not fit"
        marks = marks_of(quota, cells=places)._replace(properties=(self.rule, quota.rule))
        return Wording(f"{needs}, and {self.ban}. {outcome}.", marks, cause=f"else too little room in {house}")
