"""Choosing a what-if by what it unlocks, among the widest suppositions that break a rule."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from stepsolver.engine.branches import Branch, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.removals import merged
from stepsolver.engine.trail import Needs
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.solving.trials.probes import Guess, Probes
from stepsolver.solving.trials.shortlist import Shortlist
from stepsolver.solving.trials.trial import refuting

TOO_LONG = 20
"""Tracing stops here. A refutation a little too long for a what-if may still have a short ending."""


class Traced(NamedTuple):
    """The length of a guess's refutation when it was last traced, and the doubt of that position."""

    length: int
    doubt: float


class WhatIfs:
    """The search of one position. `traced` outlives it.

    A refutation that was too long is traced again once `wait` bits of doubt have gone for each step too many.
    """

    def __init__(self, probes: Probes, traced: dict[Guess, Traced], shortlist: Shortlist, wait: float = 0) -> None:
        self._probes, self._traced, self._shortlist, self._wait = probes, traced, shortlist, wait
        self._clock, self._doubt = probes.engine.clock, probes.doubt(probes.base)
        self.failing: dict[Guess, float] = {}
        """Each guess that breaks a rule, with what its denial unlocks."""
        self._queue: list[tuple[float, int, Guess]] = []
        self._tracing = 0

    def look(self, stages: Iterable[list[Guess]], insistence: int) -> None:
        """Probe the guesses of each stage and trace the most promising, until a trial opens the grid."""
        shortlist = self._shortlist
        for guesses in stages:
            for guess in self._probes.failing(guesses):
                if guess and shortlist.opens(self._offer(guess)):
                    self._trace(insistence, shortlist.opens)
                if shortlist.enough or (self.failing and shortlist.spent > 3 * insistence):
                    break
            else:
                self._widen()
            self._trace(insistence, shortlist.could_use)
            if shortlist.enough or shortlist.satisfied:
                return

    def _offer(self, guess: Guess) -> float:
        if guess not in self.failing:
            gain = self.failing[guess] = self._probes.gain(guess)
            length, doubt = self._traced.get(guess, (0, 0))
            if length <= WHAT_IF_STEPS or doubt - self._doubt >= self._wait * (length - WHAT_IF_STEPS):
                excess = max(1, length / WHAT_IF_STEPS)
                heappush(self._queue, (-gain / (excess**4 * (2 if excess > 1 else 1)), -guess.mask.bit_count(), guess))
        return self.failing[guess]

    def _trace(self, insistence: int, wanted: Callable[[float], bool]) -> None:
        probes, clock, shortlist = self._probes, self._clock, self._shortlist
        while self._queue and wanted(-self._queue[0][0]) and not shortlist.enough:
            if self._tracing > (shortlist.patience // 2 if shortlist.trials else insistence):
                return
            guess = heappop(self._queue)[-1]
            self._tracing -= clock.work
            run = probes.short_run(guess, BUDGETS.what_if_rounds)
            branch = refutation(run, TOO_LONG) if run.breaks else None
            self._traced[guess] = Traced(branch.length if branch else TOO_LONG + len(run.trail), self._doubt)
            if branch and branch.length <= WHAT_IF_STEPS:
                shortlist.add(refuting([branch]))
            self._tracing += clock.work
            for weaker in _bottlenecks(probes, branch) if branch else ():
                self._offer(weaker)

    def _widen(self) -> None:
        """Suppose at once all that fails in one variable, or else as much of its lowest or highest as still fails."""
        probes = self._probes
        for variable, mask in merged(self.failing):
            left = probes.base[variable]
            for run in _ranges(probes, variable, mask & left):
                for wide in run:
                    guess = Guess(variable, wide)
                    if any(known.variable == variable and not wide & ~known.mask for known in self.failing):
                        break
                    if wide != left and probes.end(guess) is None:
                        self._offer(guess)
                        break


def _ranges(probes: Probes, variable: int, mask: int) -> Iterator[list[int]]:
    """Lists of ever smaller parts of a mask: from the top down, and from the bottom up."""
    board = probes.engine.board
    values = board.values if variable < len(board.cells) else range(mask.bit_length())
    order = sorted(members(mask), key=values.__getitem__)
    for way in (order, order[::-1]):
        yield [bitset(way[:count]) for count in range(len(way), 1, -1)]


def _bottlenecks(probes: Probes, branch: Branch) -> Iterator[Guess]:
    """Wherever all that the rest of a refutation uses lies in one variable, that alone breaks a rule."""
    needs = Needs(probes.engine.rules, probes.base)
    for step in reversed(branch.steps):
        needs.meet(step.conclusions)
        needs.add(step.premises)
        used = [(variable, gone) for variable, gone in enumerate(needs.masks) if gone]
        if len(used) == 1 and (mask := probes.base[used[0][0]] & ~used[0][1]):
            yield Guess(used[0][0], mask)
