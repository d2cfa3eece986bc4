"""Wings: three cells, or two cells and a house, that put a digit in one of a few places."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.chain_steps import chain_step, linked_step
from stepsolver.techniques.classic.survey import Strong, survey
from stepsolver.techniques.houses.evidence import with_count
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital

XY_WING = Technique(
    "xy-wing",
    "XY-Wing",
    4.2,
    "A pivot cell is x or y. It sees one cell that is x or z and another that is y or z. Whichever the pivot is, one "
    "of those two is z, so a cell that sees both is not.",
)
XYZ_WING = Technique(
    "xyz-wing",
    "XYZ-Wing",
    4.4,
    "A pivot cell is x, y or z. It sees one cell that is x or z and another that is y or z. Whichever the pivot is, "
    "one of the three is z, so a cell that sees them all is not.",
)
W_WING = Technique(
    "w-wing",
    "W-Wing",
    6.6,
    "Two cells are each x or z, and between them they see every place for x in some house. They cannot both be x, so "
    "one is z. A cell that sees both is not z.",
)
TECHNIQUES = (XY_WING, XYZ_WING, W_WING)


def rungs(rules: Rules) -> Iterator[Finder]:
    yield Finder(XY_WING, partial(pivot_wings, 2))
    yield Finder(XYZ_WING, partial(pivot_wings, 3))
    yield Finder(W_WING, w_wings, costly=True)


def pivot_wings(size: int, grid: Grid) -> Iterator[Deduction]:
    """Every digit of the pivot either is the shared digit or forces it into a wing."""
    left, peers, pairs = grid.ranks, grid.rules.peers, with_count(grid, 2, 2)
    for pivot in members(pairs if size == 2 else with_count(grid, 3, 3)) if pairs else ():
        own = left[pivot]
        wings = [cell for cell in members(pairs & peers[pivot]) if (left[cell] & own).bit_count() == size - 1]
        for one, other in combinations(wings, 2):
            shared = left[one] & left[other]
            if shared.bit_count() == 1 and left[one] ^ left[other] == own & ~shared:
                ends = 1 << one | 1 << other | bool(own & shared) << pivot
                if victims := grid.rules.seeing[ends] & grid.spots[lowest(shared)]:
                    yield _pivot_wing(grid, pivot, (one, other), lowest(shared), ends, victims)


def _pivot_wing(grid: Grid, pivot: int, wings: tuple[int, int], rank: int, ends: int, victims: int) -> Deduction:
    position = survey(grid)
    hinges = [lowest(grid.ranks[wing] ^ 1 << rank) for wing in wings]
    sides = [Strong((hinge, 1 << w), (rank, 1 << w), None, 1 << w) for hinge, w in zip(hinges, wings, strict=True)]
    middle = Strong((hinges[0], 1 << pivot), (hinges[1], 1 << pivot), None, 1 << pivot)
    return linked_step(
        XYZ_WING if ends >> pivot & 1 else XY_WING,
        grid,
        position,
        (*sides, middle),
        ((middle.off, sides[0].off), (middle.on, sides[1].off)),
        ((rank, ends),),
        victims << rank * position.area,
        0.0,
        partial(_tell_pivot, grid.board, pivot, grid.ranks[pivot], sides, ends),
    )


def _tell_pivot(board: Board, pivot: int, own: int, sides: list[Strong], ends: int) -> str:
    digit = sides[0].on[0] + board.low
    one, other = (f"{side.off[0] + board.low}, {spots(board, side.cells)} is {digit}" for side in sides)
    return (
        f"{board.names[pivot]} is {digits(board, own, 'or')}. If it is {one}; if it is {other}. "
        f"One of {spots(board, ends)} is {digit} in any case."
    )


def w_wings(grid: Grid) -> Iterator[Deduction]:
    """Two like cells that would together empty a house of one of their digits hold the other at least once."""
    position, peers = survey(grid), grid.rules.peers
    for one, other in combinations(position.pairs, 2):
        if grid.ranks[one] == grid.ranks[other] and not peers[one] >> other & 1:
            low, high = members(grid.ranks[one])
            for hinge, rank in ((low, high), (high, low)):
                victims = peers[one] & peers[other] & grid.spots[rank]
                if victims and (bridge := _bridge(grid, hinge, one, other)):
                    first = Strong((rank, 1 << one), (hinge, 1 << one), None, 1 << one)
                    last = Strong((hinge, 1 << other), (rank, 1 << other), None, 1 << other)
                    reason = partial(_tell_w, grid.board, 1 << one | 1 << other, hinge, rank, bridge[1])
                    gone = victims << rank * position.area
                    yield chain_step(W_WING, grid, position, (first, bridge[0], last), gone, reason=reason)


def _bridge(grid: Grid, rank: int, one: int, other: int) -> tuple[Strong, House] | None:
    """A house in which each place of the rank sees one of the two cells."""
    near, far = grid.rules.peers[one], grid.rules.peers[other]
    for house in grid.rules.houses:
        places = grid.spots[rank] & house.bits
        if not places & ~(near | far) and places & near and places & ~near:
            return Strong((rank, places & near), (rank, places & ~near), house), house
    return None


def _tell_w(board: Board, cells: int, hinge: int, rank: int, house: House) -> str:
    return (
        f"{spots(board, cells)} are each {digits(board, 1 << hinge | 1 << rank, 'or')}. {capital(house.name)} would "
        f"have no place for {hinge + board.low} if both were {hinge + board.low}, so one is {rank + board.low}."
    )
