"""Singles: a digit with one place in a house, or a cell with one digit."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from stepsolver.engine.last_digit import NAKED_SINGLE
from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Holds, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import absent, cited
from stepsolver.words.digits import a_digit, digits, spots
from stepsolver.words.phrases import capital, named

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
TECHNIQUES = (LAST_CELL, LAST_CANDIDATE, HIDDEN_SINGLE_BOX, HIDDEN_SINGLE_LINE, NAKED_SINGLE)

_MOST_BLOCKERS_NAMED = 4


class _Unit(NamedTuple):
    """A house with the parts of its steps that never change. `filled` has each cell, its bit and its facts by rank."""

    house: House
    filled: list[tuple[int, int, list[Holds]]]
    marks: Marks
    clues: tuple[int, ...]


def rungs(rules: Rules) -> Iterator[Finder]:
    holds = [[Holds(cell, rank) for rank in range(rules.board.size)] for cell in rules.board.cells]
    boxes: dict[int, _Unit] = {}
    lines: dict[int, _Unit] = {}
    for house in rules.houses:
        filled = [(cell, 1 << cell, holds[cell]) for cell in house.cells]
        unit = _Unit(house, filled, Marks((house.cells,)), cited(rules, (house,)))
        (boxes if house.kind == "box" else lines).setdefault(house.bits, unit)
    yield Finder(LAST_CELL, partial(last_cells, boxes | lines))
    yield Finder(HIDDEN_SINGLE_BOX, partial(hidden_singles, HIDDEN_SINGLE_BOX, boxes))
    yield Finder(HIDDEN_SINGLE_LINE, partial(hidden_singles, HIDDEN_SINGLE_LINE, lines))
    yield Finder(NAKED_SINGLE, naked_singles)
    if rules.primitives:
        yield Finder(LAST_CANDIDATE, last_candidates)


def _written(grid: Grid, unit: _Unit) -> list[Fact]:
    placed, left = grid.placed, grid.ranks
    return [holds[left[cell].bit_length() - 1] for cell, bit, holds in unit.filled if placed & bit]


def last_cells(units: dict[int, _Unit], grid: Grid) -> list[Deduction]:
    """The only empty cell of a house takes the only digit that the house lacks."""
    empty, found = grid.board.everywhere ^ grid.placed, {}
    for bits in units:
        if (hole := empty & bits).bit_count() == 1 and hole not in found:
            unit, cell = units[bits], hole.bit_length() - 1
            rank = grid.ranks[cell].bit_length() - 1
            reason = partial(_tell_last_cell, grid.board, unit.house, rank)
            premises = tuple(_written(grid, unit))
            found[hole] = Deduction(LAST_CELL, premises, (Holds(cell, rank),), reason, unit.clues, unit.marks)
    return list(found.values())


def _tell_last_cell(board: Board, house: House, rank: int) -> str:
    return f"{capital(house.name)} has one empty cell and lacks only {a_digit(board, rank)}."


def hidden_singles(technique: Technique, units: dict[int, _Unit], grid: Grid) -> list[Deduction]:
    """A house holds every digit, so a digit with one place in it goes there."""
    steps = []
    for rank, free in enumerate(grid.spots):
        found = 0
        for bits in units if free else ():
            if (place := free & bits) and place.bit_count() == 1 and not place & found:
                found |= place
                steps.append(_hidden_single(technique, grid, units[bits], rank, place))
    return steps


def _hidden_single(technique: Technique, grid: Grid, unit: _Unit, rank: int, place: int) -> Deduction:
    rules, premises, clues = grid.rules, _written(grid, unit), unit.clues
    others = unit.house.bits & ~grid.placed ^ place
    blockers, ruled_out = _blockers(rules.peers, grid.holders[rank], others)
    for blocker in blockers:
        premises.append(Holds(blocker, rank))
    if ruled_out:
        premises += absent(grid, ruled_out, 1 << rank)
    if rules.primitives:
        clues = cited(rules, (unit.house,), ((1 << cell, share) for cell, share in blockers.items()))
    reason = partial(_tell_hidden, grid.board, unit.house, rank, blockers, ruled_out)
    return Deduction(technique, tuple(premises), (Holds(place.bit_length() - 1, rank),), reason, clues, unit.marks)


def _blockers(peers: tuple[int, ...], holders: int, cells: int) -> tuple[dict[int, int], int]:
    """Few holders that see these cells, each with its share of them, and the cells that no holder sees."""
    blockers, sources = {}, members(holders)
    while cells:
        most = blocker = 0
        for holder in sources:
            if (share := peers[holder] & cells) and share.bit_count() > most:
                most, blocker = share.bit_count(), holder
        if not most:
            break
        blockers[blocker] = peers[blocker] & cells
        cells ^= blockers[blocker]
    return blockers, cells


def _tell_hidden(board: Board, house: House, rank: int, blockers: Collection[int], ruled_out: int) -> str:
    needs, digit = f"{capital(house.name)} needs {a_digit(board, rank)}", rank + board.low
    if not blockers or len(blockers) > _MOST_BLOCKERS_NAMED or ruled_out.bit_count() > _MOST_BLOCKERS_NAMED:
        return f"{needs}, and only one of its cells can still take it."
    where = named(board, sorted(blockers))
    blocks = f"the {digit}s at {where} block" if len(blockers) > 1 else f"the {digit} at {where} blocks"
    if ruled_out:
        return f"{needs}. It is ruled out of {spots(board, ruled_out)}, and {blocks} all but one of the other cells."
    return f"{needs}, and {blocks} all its empty cells but one."


def naked_singles(grid: Grid) -> Iterator[Deduction]:
    """A cell with one digit left holds it."""
    for cell in _lone_cells(grid):
        yield _naked_single(NAKED_SINGLE, grid, cell)


def last_candidates(grid: Grid) -> Iterator[Deduction]:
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
