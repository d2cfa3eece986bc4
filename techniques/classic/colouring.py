"""Colouring: cells that alternate, so that one of two colours is true throughout."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Link, Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.survey import digit_links, each_digit, survey
from stepsolver.techniques.houses.evidence import clues_of, confined, limited, pencilled, places, removals
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import named

SIMPLE_COLOURING = Technique(
    "simple-colouring",
    "Simple colouring",
    6.6,
    "Where a digit has two places in a house, give them opposite colours, and spread the colours through such houses. "
    "One colour holds the digit throughout. A cell that sees both colours loses the digit, and so does a colour that "
    "sees itself.",
)
REMOTE_PAIR = Technique(
    "remote-pair",
    "Remote pair",
    6.6,
    "Cells with the same two digits alternate along a chain in which each sees the next. The ends of a chain with an "
    "even number of cells hold both digits, so a cell that sees both ends holds neither.",
)
TECHNIQUES = (SIMPLE_COLOURING, REMOTE_PAIR)


def rungs(rules: Rules) -> Iterator[Finder]:
    yield Finder(REMOTE_PAIR, remote_pairs, costly=True)
    yield Finder(SIMPLE_COLOURING, each_digit(simple_colouring), costly=True)


def _routes(start: int, partners: Mapping[int, int]) -> dict[int, tuple[int, ...]]:
    """A shortest route from the start to each cell that is joined to it."""
    routes: dict[int, tuple[int, ...]] = {start: (start,)}
    queue = [start]
    for cell in queue:
        for other in members(partners[cell]):
            if other not in routes:
                routes[other] = (*routes[cell], other)
                queue.append(other)
    return routes


def simple_colouring(grid: Grid, rank: int) -> Iterator[Deduction]:
    """Exactly one of the two places in a house is true, so places an even number of such links apart agree."""
    partners: dict[int, int] = {}
    houses: dict[int, House] = {}
    for link in digit_links(grid.rules, rank, grid.spots[rank])[0]:
        assert link.house
        cell = lowest(link.off[1])
        partners[cell] = partners.get(cell, 0) | link.on[1]
        houses.setdefault(link.off[1] | link.on[1], link.house)
    coloured: set[int] = set()
    for start in partners:
        if start not in coloured:
            routes = _routes(start, partners)
            coloured.update(routes)
            tree = {(r[-2], cell): houses[1 << r[-2] | 1 << cell] for cell, r in routes.items() if cell != start}
            odd, even = (sum(1 << cell for cell, r in routes.items() if len(r) % 2 == side) for side in (1, 0))
            if len(routes) > 3:
                yield from _colour_step(grid, rank, odd, even, tree)


def _colour_step(
    grid: Grid, rank: int, one: int, other: int, tree: dict[tuple[int, int], House]
) -> Iterator[Deduction]:
    peers = grid.rules.peers
    seen = [0, 0]
    for side, colour in enumerate((one, other)):
        for cell in members(colour):
            seen[side] |= peers[cell]
    clash = one & seen[0] or other & seen[1]
    if clash:
        victims = one if clash & one else other
        clash = clash & -clash | 1 << lowest(peers[lowest(clash)] & victims)
    else:
        victims = seen[0] & seen[1] & grid.spots[rank] & ~(one | other)
    if victims:
        yield Deduction(
            SIMPLE_COLOURING,
            tuple(dict.fromkeys(fact for house in tree.values() for fact in confined(grid, house, rank))),
            tuple(removals(grid, victims, 1 << rank)),
            partial(_tell_colours, grid.board, rank, one, other, clash),
            clues_of(grid.rules, tree.values(), ((clash, clash) if clash else (victims, one | other),)),
            Marks(
                (tuple(members(one)),),
                (tuple(members(other)),),
                candidates=pencilled(grid, one | other, 1 << rank),
                links=tuple(Link((cell,), rank, (partner,), rank, True) for cell, partner in tree),
            ),
        )


def _tell_colours(board: Board, rank: int, one: int, other: int, clash: int) -> str:
    digit = rank + board.low
    ending = f"But {spots(board, clash)} see each other." if clash else f"No {digit} can see a cell of each set."
    return (
        f"Following the houses with two places for {digit}, it is either in all of {spots(board, one)} or in all of "
        f"{spots(board, other)}. {ending}"
    )


def remote_pairs(grid: Grid) -> Iterator[Deduction]:
    """Cells with the same two digits differ when they see each other, so they alternate along a chain."""
    peers = grid.rules.peers
    alike: dict[int, int] = {}
    for cell in survey(grid).pairs:
        alike[grid.ranks[cell]] = alike.get(grid.ranks[cell], 0) | 1 << cell
    for ranks, cells in alike.items():
        if cells.bit_count() > 3:
            partners, targets = {cell: peers[cell] & cells for cell in members(cells)}, places(grid, ranks)
            routes = [route for start in partners for end, route in _routes(start, partners).items() if start < end]
            for route in sorted((route for route in routes if len(route) > 2 and len(route) % 2 == 0), key=len):
                if victims := peers[route[0]] & peers[route[-1]] & targets:
                    targets ^= victims
                    yield _remote_pair(grid, route, ranks, victims)


def _remote_pair(grid: Grid, route: tuple[int, ...], ranks: int, victims: int) -> Deduction:
    sights = [(1 << a, 1 << b) for a, b in pairwise(route)] + [(1 << route[0] | 1 << route[-1], victims)]
    rank = lowest(ranks)
    return Deduction(
        REMOTE_PAIR,
        tuple(limited(grid, route)),
        tuple(removals(grid, victims, ranks)),
        partial(_tell_remote, grid.board, route, ranks),
        clues_of(grid.rules, (), sights),
        Marks(
            (route[::2],),
            (route[1::2],),
            candidates=pencilled(grid, sum(1 << c for c in route)),
            links=tuple(Link((a,), rank, (b,), rank, True) for a, b in pairwise(route)),
        ),
    )


def _tell_remote(board: Board, route: tuple[int, ...], ranks: int) -> str:
    return (
        f"{named(board, route, most=16)} are each {digits(board, ranks, 'or')}, and each sees the next, so they "
        f"alternate. Between them {named(board, (route[0], route[-1]))} hold both digits."
    )
