"""Locked candidates: all of a digit's places in a house are seen from one cell."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Holds
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import absent, cited, confined, pencilled, removals, seeing
from stepsolver.words.digits import a_digit, spots
from stepsolver.words.phrases import capital, listed

DIRECT_POINTING = Technique(
    "direct-pointing",
    "Direct pointing",
    1.7,
    "When a digit's places in a box lie in one line, they block that line as a written digit would. That can leave "
    "another box with one place for the digit, with no pencil marks needed.",
)
DIRECT_CLAIMING = Technique(
    "direct-claiming",
    "Direct claiming",
    1.9,
    "When a digit's places in a line lie in one box, they block the rest of that box. That can leave a parallel line "
    "with one place for the digit.",
)
POINTING = Technique(
    "pointing",
    "Pointing",
    2.6,
    "When a digit's places in a box all lie in one row or column, the box supplies that line's copy of the digit. "
    "Remove it from the rest of the line. In general, a cell that sees all of the places cannot hold the digit.",
)
CLAIMING = Technique(
    "claiming",
    "Claiming",
    2.8,
    "When a digit's places in a row or column all lie in one box, the line supplies that box's copy of the digit. "
    "Remove it from the rest of the box. In general, a cell that sees all of the places cannot hold the digit.",
)
TECHNIQUES = (DIRECT_POINTING, DIRECT_CLAIMING, POINTING, CLAIMING)


class _Lock(NamedTuple):
    """The `places` of a rank in a house, and the `victims` that see them all."""

    house: House
    rank: int
    places: int
    victims: int


def rungs(rules: Rules) -> Iterator[Finder]:
    boxes = [house for house in rules.houses if house.kind == "box"]
    lines = [house for house in rules.houses if house.kind != "box"]
    yield Finder(DIRECT_POINTING, partial(direct_locks, DIRECT_POINTING, boxes))
    yield Finder(DIRECT_CLAIMING, partial(direct_locks, DIRECT_CLAIMING, lines))
    yield Finder(POINTING, partial(locked_candidates, POINTING, boxes))
    yield Finder(CLAIMING, partial(locked_candidates, CLAIMING, lines))


def _locks(houses: Sequence[House], grid: Grid) -> Iterator[_Lock]:
    rules, peers = grid.rules, grid.rules.peers
    for rank, free in enumerate(grid.spots):
        for house in houses if free else ():
            if places := free & house.bits:
                ends = free & peers[places.bit_length() - 1] & peers[(places & -places).bit_length() - 1] & ~places
                if ends and places & (places - 1) and (victims := ends & seeing(rules, places)):
                    yield _Lock(house, rank, places, victims)


def locked_candidates(technique: Technique, houses: Sequence[House], grid: Grid) -> Iterator[Deduction]:
    """One of a digit's places in a house is true, so a cell that sees them all cannot hold the digit."""
    for lock in _locks(houses, grid):
        cover = _cover(grid.rules, lock)
        yield Deduction(
            technique,
            tuple(confined(grid, lock.house, lock.rank)),
            tuple(removals(grid, lock.victims, 1 << lock.rank)),
            partial(_tell_lock, grid.rules, lock, cover),
            cited(grid.rules, (lock.house,), ((lock.places, lock.victims),)),
            Marks(
                (lock.house.cells,),
                (cover.cells,) if cover else (),
                candidates=pencilled(grid, members(lock.places), 1 << lock.rank),
            ),
        )


def _cover(rules: Rules, lock: _Lock) -> House | None:
    cells = lock.places | lock.victims
    return next((house for house in rules.houses if not cells & ~house.bits), None)


def _must_be(board: Board, lock: _Lock) -> str:
    return f"The {lock.rank + board.low} of {lock.house.name} must be in {spots(board, lock.places, 'or')}"


def _tell_lock(rules: Rules, lock: _Lock, cover: House | None) -> str:
    board = rules.board
    if cover:
        return f"{_must_be(board, lock)}, which makes it the {lock.rank + board.low} of {cover.name} too."
    pairs = ((place, victim) for place in members(lock.places) for victim in members(lock.victims))
    means = list(dict.fromkeys(source.name for pair in pairs if (source := rules.seen_through(*pair))))
    through = f", counting {listed(means)}," if 0 < len(means) < 3 else ""
    return f"{_must_be(board, lock)}. A cell that sees each of these{through} cannot hold another."


def direct_locks(technique: Technique, houses: Sequence[House], grid: Grid) -> Iterator[Deduction]:
    """A locked digit blocks all but one of its places in another house of the same kind, so it goes in that one."""
    found = set()
    for lock in _locks(houses, grid):
        free = grid.spots[lock.rank]
        for house in houses:
            blocked = lock.victims & house.bits
            left = free & house.bits ^ blocked
            if blocked and left.bit_count() == 1 and house.kind == lock.house.kind and (left, lock.rank) not in found:
                found.add((left, lock.rank))
                yield Deduction(
                    technique,
                    (*confined(grid, lock.house, lock.rank), *absent(grid, house.bits & ~free, 1 << lock.rank)),
                    (Holds(left.bit_length() - 1, lock.rank),),
                    partial(_tell_direct, grid.board, lock, house, blocked),
                    cited(grid.rules, (lock.house, house), ((lock.places, blocked),)),
                    Marks(
                        (house.cells,),
                        (lock.house.cells,),
                        candidates=pencilled(grid, members(lock.places), 1 << lock.rank),
                    ),
                )


def _tell_direct(board: Board, lock: _Lock, house: House, blocked: int) -> str:
    return (
        f"{_must_be(board, lock)}, which keeps it out of {spots(board, blocked)}. "
        f"{capital(house.name)} then has one place left for {a_digit(board, lock.rank)}."
    )
