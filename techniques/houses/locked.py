"""Locked candidates: a cell that sees all of a digit's places in a house cannot hold the digit."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import and_
from typing import NamedTuple

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Holds
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses import words
from stepsolver.techniques.houses.evidence import clues_of, finder, lacking, on_ladder, removals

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


class Lock(NamedTuple):
    """A digit's `places` in a house, and the `victims` that see them all."""

    house: House
    places: int
    victims: int


def propagators(rules: Rules) -> Iterator[Propagator]:
    boxes = [house for house in rules.houses if house.kind == "box"]
    lines = [house for house in rules.houses if house.kind != "box"]
    for direct, technique, houses in ((DIRECT_POINTING, POINTING, boxes), (DIRECT_CLAIMING, CLAIMING, lines)):
        locks = Memo[int, list[Lock]](partial(_locks, rules, houses), 1000)
        yield finder(direct, direct_locks, direct, locks, houses)
        yield finder(technique, locked_candidates, technique, locks)
    yield LockedCandidates(rules)


def _locks(rules: Rules, houses: Sequence[House], free: int) -> list[Lock]:
    """The locks among one digit's places."""
    seeing = rules.seeing
    return [
        Lock(house, places, victims)
        for house in houses
        if (places := free & house.bits) & places - 1 and (victims := seeing[places] & free)
    ]


class LockedCandidates(Propagator):
    technique = POINTING
    wakes_on = "digits"
    used = "trials"

    def __init__(self, rules: Rules) -> None:
        self.variables, self.cost = tuple(rules.board.cells), len(rules.board.cells) // 3
        self._locks = Memo[int, list[Lock]](partial(_locks, rules, rules.boxes_first), 100_000)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for rank, places in enumerate(grid.places):
            for lock in self._locks[places]:
                yield Inference(lacking(grid.board, lock.victims, 1 << rank), partial(_in_trial, grid, rank, lock))


def _in_trial(grid: Grid, rank: int, lock: Lock, wanted: Removals) -> Reason:
    """It does not matter whether a cell that the victims see anyway is still a place."""
    seen = reduce(and_, (grid.rules.house_peers[cell] for cell, _ in wanted), lock.house.bits)
    return _reason(grid, rank, lock.house, lock.places | seen, cells_cut(wanted))


def _reason(grid: Grid, rank: int, house: House, places: int, victims: int) -> Reason:
    wording = partial(words.locked, grid, house, rank, places, victims, POINTING if house.kind == "box" else CLAIMING)
    premises = lacking(grid.board, house.bits ^ places, 1 << rank)
    return Reason(wording, premises, clues=clues_of(grid.rules, (house,), ((places, victims),)))


def locked_candidates(technique: Technique, locks: Memo[int, list[Lock]], grid: Grid) -> Iterator[Deduction]:
    for rank, free in enumerate(grid.spots):
        for lock in locks[free]:
            yield on_ladder(technique, grid, _reason(grid, rank, *lock), removals(grid, lock.victims, 1 << rank))


def direct_locks(
    technique: Technique, locks: Memo[int, list[Lock]], houses: Sequence[House], grid: Grid
) -> Iterator[Deduction]:
    """A locked digit blocks all but one of its places in another house of the same kind, so it goes in that one."""
    for rank, free in enumerate(grid.spots):
        found = 0
        for house, places, victims in locks[free]:
            for other in (other for other in houses if other.bits & victims and other.kind == house.kind):
                blocked, left = other.bits & victims, free & other.bits & ~victims
                if left.bit_count() == 1 and not left & found:
                    found |= left
                    wording = partial(words.direct_lock, grid, house, rank, places, other, blocked)
                    premises = lacking(grid.board, (house.bits | other.bits) & ~free, 1 << rank)
                    reason = Reason(wording, premises, clues=clues_of(grid.rules, (house, other), ((places, blocked),)))
                    yield on_ladder(technique, grid, reason, [Holds(left.bit_length() - 1, rank)])
