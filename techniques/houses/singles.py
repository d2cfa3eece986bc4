"""Singles: a digit with one place in a house, or a cell with one digit."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.last_digit import NAKED_SINGLE
from stepsolver.engine.propagator import BROKEN, Finder, Inference, Propagator, Reason
from stepsolver.model.bitset import members
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Holds
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.houses import words
from stepsolver.techniques.houses.evidence import absent, clues_of, lacking, with_count

LAST_CELL = Technique(
    "last-cell",
    "Last cell",
    1.0,
    "Every row, column and box holds each digit once. When one has a single empty cell, the missing digit goes there.",
)
LAST_CANDIDATE = Technique(
    "last-candidate",
    "Last candidate",
    1.1,
    "Working on a clue often leaves a cell with one possible digit. The cell is already in view, so write the digit "
    "in before looking elsewhere.",
)
HIDDEN_SINGLE_BOX = Technique(
    "hidden-single-box",
    "Hidden single in a box",
    1.2,
    "Pick a digit and a box that lacks it. Cross out the cells that see a copy of that digit. If one cell is left, the "
    "digit goes there.",
)
HIDDEN_SINGLE_LINE = Technique(
    "hidden-single-line",
    "Hidden single in a line",
    1.5,
    "Pick a row, a column or an extra house, and a digit that it lacks. Try the digit in each empty cell. If all but "
    "one are blocked, it goes in that one.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    houses = _Houses(rules)
    yield Finder(LAST_CELL, houses.last_cells)
    yield Finder(HIDDEN_SINGLE_BOX, partial(houses.hidden_singles, HIDDEN_SINGLE_BOX, houses.boxes))
    yield Finder(HIDDEN_SINGLE_LINE, partial(houses.hidden_singles, HIDDEN_SINGLE_LINE, houses.lines))
    yield Finder(NAKED_SINGLE, naked_singles)
    yield HiddenSingles(rules)
    if rules.primitives:
        yield Finder(LAST_CANDIDATE, last_candidates)


def _lone(houses: list[int], cells: int) -> list[int]:
    """The houses that have just one of these cells."""
    return [bits for bits in houses if (cells & bits).bit_count() == 1]


class HiddenSingles(Propagator):
    """A house holds every digit, so a digit with one place in it goes there, and one with none breaks the rule."""

    technique = HIDDEN_SINGLE_LINE
    wakes_on = "digits"
    used = "trials"

    def __init__(self, rules: Rules) -> None:
        self.variables, self.cost = tuple(rules.board.cells), len(rules.board.cells) // 3
        self._board, self._houses = rules.board, rules.boxes_first
        self._bits = [house.bits for house in self._houses]
        self._singles = Memo(self._singles_among, 100_000)

    def _singles_among(self, places: int) -> int | None:
        """Those of a digit's places that are the only one in some house. None if some house has none."""
        scarce = [own for bits in self._bits if (own := places & bits).bit_count() < 2]
        return union(scarce) if all(scarce) else None

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, empty = self._board, ~grid.placed
        for rank, places in enumerate(grid.places):
            if (singles := self._singles[places]) is None:
                yield Inference(BROKEN, partial(self._reason, rank, places, 0))
            elif singles & empty:
                for cell in members(singles & empty):
                    others = board.full ^ board.spread(1 << rank)
                    yield Inference(((cell, others),), partial(self._reason, rank, places, 1 << cell))

    def _reason(self, rank: int, places: int, left: int, _: Removals) -> Reason:
        house = next(house for house in self._houses if places & house.bits == left)
        technique = HIDDEN_SINGLE_BOX if house.kind == "box" else HIDDEN_SINGLE_LINE
        wording = partial(words.places_left, self._board, house, rank, left, technique)
        return Reason(wording, lacking(self._board, house.bits ^ left, 1 << rank), clues=cited(house))


class _Houses:
    """Singles as a person finds them with no pencil marks: from the digits that are written.

    They are whole deductions, since a digit is written in even where that removes nothing from its cell. They are
    most of a classic's steps, so the parts that never change are made once. Houses go by their sets of cells.
    """

    def __init__(self, rules: Rules) -> None:
        self._houses: dict[int, House] = {}
        for house in rules.boxes_first:
            self._houses.setdefault(house.bits, house)
        self._all = list(self._houses)
        boxes = [bits for bits, house in self._houses.items() if house.kind == "box"]
        self.boxes, self.lines = (Memo(partial(_lone, some), 1000) for some in (boxes, self._all[len(boxes) :]))
        self._marks = {bits: Marks((house.cells,)) for bits, house in self._houses.items()}
        self._holds = [[Holds(cell, rank) for rank in range(rules.board.size)] for cell in rules.board.cells]

    def _written(self, grid: Grid, bits: int) -> list[Fact]:
        holds, left = self._holds, grid.ranks
        return [holds[cell][left[cell].bit_length() - 1] for cell in members(bits & grid.placed)]

    def last_cells(self, grid: Grid) -> list[Deduction]:
        """The only empty cell of a house takes the only digit that the house lacks."""
        empty, found = grid.board.everywhere ^ grid.placed, {}
        for bits in _lone(self._all, empty):
            if (cell := (empty & bits).bit_length() - 1) not in found:
                house, fact = self._houses[bits], self._holds[cell][grid.ranks[cell].bit_length() - 1]
                text, clues = partial(words.last_cell, grid.board, house, fact.rank), clues_of(grid.rules, (house,))
                found[cell] = Deduction(
                    LAST_CELL, (*self._written(grid, bits),), (fact,), text, clues, self._marks[bits]
                )
        return list(found.values())

    def hidden_singles(self, technique: Technique, lone: Memo[int, list[int]], grid: Grid) -> list[Deduction]:
        steps = []
        for rank, free in enumerate(grid.spots):
            found = 0
            for bits in lone[free]:
                if not bits & free & found:
                    found |= bits & free
                    steps.append(self._hidden_single(technique, grid, bits, rank))
        return steps

    def _hidden_single(self, technique: Technique, grid: Grid, bits: int, rank: int) -> Deduction:
        rules, house, holds, place = grid.rules, self._houses[bits], self._holds, grid.spots[rank] & bits
        blockers, ruled_out = _blockers(rules.peers, members(grid.holders[rank]), bits & ~grid.placed ^ place)
        premises = self._written(grid, bits) + [holds[blocker][rank] for blocker in blockers]
        if ruled_out:
            premises += absent(grid, ruled_out, 1 << rank)
        clues = (
            clues_of(rules, (house,), [(1 << c, share) for c, share in blockers.items()]) if rules.primitives else ()
        )
        text = partial(words.hidden_single, grid.board, house, rank, blockers, ruled_out)
        return Deduction(
            technique, tuple(premises), (holds[place.bit_length() - 1][rank],), text, clues, self._marks[bits]
        )


def _blockers(peers: tuple[int, ...], holders: tuple[int, ...], cells: int) -> tuple[dict[int, int], int]:
    """Few holders that see these cells, each with its share of them, and the cells that no holder sees."""
    blockers = {}
    while cells:
        most = blocker = 0
        for holder in holders:
            if (share := (peers[holder] & cells).bit_count()) > most:
                most, blocker = share, holder
        if not most:
            break
        blockers[blocker] = peers[blocker] & cells
        cells ^= blockers[blocker]
    return blockers, cells


def naked_singles(grid: Grid) -> Iterator[Deduction]:
    """A cell with one digit left holds it. Inside a trial, the engine sees to that itself."""
    for cell in members(with_count(grid, 1, 1)):
        seen = (holders & grid.rules.peers[cell] for holders in grid.holders)
        witnesses = [Holds(cells.bit_length() - 1, rank) for rank, cells in enumerate(seen) if cells]
        yield _naked_single(NAKED_SINGLE, grid, cell, witnesses)


def last_candidates(grid: Grid) -> Iterator[Deduction]:
    """A naked single that an earlier step has narrowed, and that a person therefore need not hunt for."""
    for cell in members(with_count(grid, 1, 1)):
        if sum(not holders & grid.rules.peers[cell] for holders in grid.holders) > 1:
            yield _naked_single(LAST_CANDIDATE, grid, cell, [])


def _naked_single(technique: Technique, grid: Grid, cell: int, witnesses: list[Holds]) -> Deduction:
    board, own, seen = grid.board, grid.ranks[cell], sum(1 << witness.rank for witness in witnesses)
    ruled_out = board.unshaded & ~seen & ~own
    premises = (*witnesses, *absent(grid, bool(ruled_out) << cell, ruled_out))
    text = partial(words.naked_single, board, cell, seen, ruled_out)
    clues = grid.rules.sight_clues((cell, witness.cell) for witness in witnesses)
    return Deduction(technique, premises, (Holds(cell, own.bit_length() - 1),), text, clues)
