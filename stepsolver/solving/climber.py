"""Finding the next wave: all that the easiest working rung sees."""

from collections.abc import Iterable, Iterator

from stepsolver.core.bitset import members
from stepsolver.core.board import Masks
from stepsolver.core.deduction import Deduction, Finder
from stepsolver.core.watcher import Watcher
from stepsolver.solving.attempt import Attempt, Found
from stepsolver.solving.findings import Watched, present, watched

_FINDER_WORK = 60


class BrokenError(Exception):
    """The grid breaks a rule."""


class Climber:
    """Tries rungs in order of rating. A watcher that found nothing sleeps until one of its cells changes."""

    def __init__(self, attempt: Attempt, rungs: Iterable[Watcher | Finder]) -> None:
        self._grid, self._options = attempt.grid, attempt.options
        self._rungs = [rung for rung in rungs if isinstance(rung, Finder) or rung.used != "trials"]
        if self._options.restricted:
            self._rungs = [rung for rung in self._rungs if self._options.allows(rung.technique)]
        self._wakes = [0] * len(self._grid.masks)
        self._finders = 0
        for position, rung in enumerate(self._rungs):
            if isinstance(rung, Finder):
                self._finders |= 1 << position
                continue
            for cell in rung.cells:
                self._wakes[cell] |= 1 << position
        self._awake = (1 << len(self._rungs)) - 1
        self._watching = self._awake != self._finders
        self._masks: Masks = self._grid.masks.copy()

    def easiest(self) -> list[Found]:
        wave: list[Found] = []
        best = self._options.max_rating
        for position in self._due():
            if self._rungs[position].technique.rating > best:
                break
            for found in self._try(position, best):
                if found.rating < best:
                    wave, best = [found], found.rating
                elif found.rating == best:
                    wave.append(found)
        return wave

    def everything(self) -> list[Found]:
        return [found for position in self._due() for found in self._try(position, self._options.max_rating)]

    def _due(self) -> Iterable[int]:
        if not self._watching:
            return range(len(self._rungs))
        for cell, (old, new) in enumerate(zip(self._masks, self._grid.masks, strict=True)):
            if old != new:
                self._awake |= self._wakes[cell]
        self._masks = self._grid.masks.copy()
        return members(self._awake)

    def _try(self, position: int, ceiling: float) -> Iterable[Found]:
        rung, grid = self._rungs[position], self._grid
        if isinstance(rung, Finder):
            grid.clock.spend(_FINDER_WORK)
            deductions = rung.find(grid, ceiling)
            return self._allowed(deductions) if rung.costly or self._options.restricted else deductions
        grid.clock.spend(rung.cost)
        cuts = rung.narrow(self._masks)
        if cuts is None:
            raise BrokenError
        if not (cuts := present(self._masks, cuts)):
            self._awake ^= 1 << position
            return ()
        found = watched(grid.board, rung, self._masks, cuts)
        return [idea for idea in found if self._allowed_as_told(idea)] if self._options.restricted else found

    def _allowed(self, deductions: Iterable[Deduction]) -> Iterator[Deduction]:
        options = self._options
        return (
            d
            for d in deductions
            if options.allows(d.technique, d.rating) and (options.bifurcation or d.kind != "bifurcation")
        )

    def _allowed_as_told(self, found: Watched) -> bool:
        """A watcher may name its step only when it explains it."""
        return self._options.allows(found.argue(found.conclusions, None).tell(found.masks).technique)
