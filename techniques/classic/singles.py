"""Singles: a digit with one place in a house, or a cell with one digit."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.core.bitset import members
from stepsolver.core.board import Board, House
from stepsolver.core.deduction import Deduction, Finder, Marks, Technique
from stepsolver.core.facts import Fact, Holds, Lacks
from stepsolver.core.grid import Grid
from stepsolver.core.rules import Rules
from stepsolver.core.words import capital
from techniques.classic.evidence import absent, cited
from techniques.classic.phrases import a_digit, digits, spots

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
NAKED_SINGLE = Technique(
    "naked-single",
    "Naked single",
    2.3,
    "Pick a cell and count off the digits that it sees in its row, column and box, and any that were ruled out "
    "earlier. If one digit is left, the cell holds it.",
)
TECHNIQUES = (LAST_CELL, LAST_CANDIDATE, HIDDEN_SINGLE_BOX, HIDDEN_SINGLE_LINE, NAKED_SINGLE)

_MOST_BLOCKERS_NAMED = 4


def rungs(rules: Rules) -> Iterator[Finder]:
    boxes = [house for house in rules.houses if house.kind == "box"]
    lines = [house for house in rules.houses if house.kind != "box"]
    yield Finder(LAST_CELL, partial(last_cells, boxes + lines))
    yield Finder(HIDDEN_SINGLE_BOX, partial(hidden_singles, HIDDEN_SINGLE_BOX, boxes))
    yield Finder(HIDDEN_SINGLE_LINE, partial(hidden_singles, HIDDEN_SINGLE_LINE, lines))
    yield Finder(NAKED_SINGLE, naked_singles)
    if rules.primitives:
        yield Finder(LAST_CANDIDATE, last_candidates)


def last_cells(houses: Sequence[House], grid: Grid, ceiling: float) -> Iterator[Deduction]:
    """The only empty cell of a house takes the only digit that the house lacks."""
    empty, found = grid.everywhere ^ grid.placed, 0
    for house in houses:
        hole = empty & house.bits
        if hole and not hole & (hole - 1) and not hole & found:
            found |= hole
            cell = hole.bit_length() - 1
            for rank in members(grid.ranks[cell]):
                yield Deduction(
                    LAST_CELL,
                    tuple(absent(grid, house.bits ^ hole, 1 << rank)),
                    (Holds(cell, rank),),
                    partial(_tell_last_cell, grid.board, house, rank),
                    cited(grid.rules, (house,)),
                    Marks((house.cells,)),
                )


def _tell_last_cell(board: Board, house: House, rank: int) -> str:
    return f"{capital(house.name)} has one empty cell and lacks only {a_digit(board, rank)}."


def hidden_singles(technique: Technique, houses: Sequence[House], grid: Grid, ceiling: float) -> Iterator[Deduction]:
    """A house holds every digit, so a digit with one place in it goes there."""
    for rank, free in enumerate(grid.spots):
        found = 0
        for house in houses if free else ():
            place = free & house.bits
            if place and not place & (place - 1) and not place & found:
                found |= place
                yield _hidden_single(technique, grid, house, rank, place)


def _hidden_single(technique: Technique, grid: Grid, house: House, rank: int, place: int) -> Deduction:
    premises = absent(grid, house.bits & grid.placed, 1 << rank)
    others, blockers, sights = house.bits & ~grid.placed ^ place, 0, []
    peers, holders = grid.rules.peers, members(grid.holders[rank])
    while others:
        most = blocker = 0
        for holder in holders:
            if (count := (peers[holder] & others).bit_count()) > most:
                most, blocker = count, holder
        if not most:
            premises += absent(grid, others, 1 << rank)
            break
        premises.append(Holds(blocker, rank))
        sights.append((1 << blocker, peers[blocker] & others))
        blockers |= 1 << blocker
        others &= ~peers[blocker]
    return Deduction(
        technique,
        tuple(premises),
        (Holds(place.bit_length() - 1, rank),),
        partial(_tell_hidden, grid.board, house, rank, blockers, others),
        cited(grid.rules, (house,), sights),
        Marks((house.cells,)),
    )


def _tell_hidden(board: Board, house: House, rank: int, blockers: int, ruled_out: int) -> str:
    needs, digit, count = f"{capital(house.name)} needs {a_digit(board, rank)}", rank + board.low, blockers.bit_count()
    if not count or count > _MOST_BLOCKERS_NAMED or ruled_out.bit_count() > _MOST_BLOCKERS_NAMED:
        return f"{needs}, and only one of its cells can still take it."
    blocks = f"the {digit} at {spots(board, blockers)} blocks"
    if count > 1:
        blocks = f"the {digit}s at {spots(board, blockers)} block"
    if ruled_out:
        return f"{needs}. It is ruled out of {spots(board, ruled_out)}, and {blocks} all but one of the other cells."
    return f"{needs}, and {blocks} all its empty cells but one."


def naked_singles(grid: Grid, ceiling: float) -> Iterator[Deduction]:
    """A cell with one digit left holds it."""
    for cell in _lone_cells(grid):
        yield _naked_single(NAKED_SINGLE, grid, cell)


def last_candidates(grid: Grid, ceiling: float) -> Iterator[Deduction]:
    """A naked single that an earlier step has narrowed, and that a person therefore need not hunt for."""
    for cell in _lone_cells(grid):
        seen = grid.rules.peers[cell]
        if sum(not holders & seen for holders in grid.holders) > 1:
            yield _naked_single(LAST_CANDIDATE, grid, cell)


def _lone_cells(grid: Grid) -> list[int]:
    once = twice = 0
    for free in grid.spots:
        twice |= once & free
        once |= free
    return members(once ^ twice)


def _naked_single(technique: Technique, grid: Grid, cell: int) -> Deduction:
    board, peers, own = grid.board, grid.rules.peers[cell], grid.ranks[cell]
    premises: list[Fact] = []
    seen = witnesses = 0
    if technique is NAKED_SINGLE:
        for rank, holders in enumerate(grid.holders):
            if holders & peers:
                witness = (holders & peers).bit_length() - 1
                premises.append(Holds(witness, rank))
                witnesses |= 1 << witness
                seen |= 1 << rank
    if ruled_out := board.unshaded & ~seen & ~own:
        premises.append(Lacks(cell, board.spread(ruled_out)))
    return Deduction(
        technique,
        tuple(premises),
        (Holds(cell, own.bit_length() - 1),),
        partial(_tell_naked, board, cell, seen, ruled_out),
        cited(grid.rules, (), ((1 << cell, witnesses),)),
    )


def _tell_naked(board: Board, cell: int, seen: int, ruled_out: int) -> str:
    name = board.names[cell]
    if not seen:
        return f"Only one digit is left for {name}."
    if not ruled_out:
        return f"{name} sees every digit but one: {digits(board, seen)}."
    return f"{name} sees {digits(board, seen)}, and cannot be {digits(board, ruled_out, 'or')}."
