"""Finding the next wave: all that the easiest working propagator sees."""

from collections.abc import Iterable

from stepsolver.engine.findings import findings
from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.model.bitset import members
from stepsolver.model.deduction import Deduction
from stepsolver.solving.attempt import Attempt, Found


class BrokenError(Exception):
    """The grid breaks a rule."""


class Scheduler:
    """Tries propagators in order of rating. One that found nothing sleeps until one of its variables changes."""

    def __init__(self, attempt: Attempt, propagators: Iterable[Propagator]) -> None:
        self._attempt, self._options, self._seen = attempt, attempt.options, attempt.grid
        self._propagators = list(propagators)
        if self._options.restricted:
            self._propagators = [p for p in self._propagators if self._options.allows(p.technique)]
        self._wakes = [0] * len(attempt.grid.masks)
        self._relating = 0
        for position, propagator in enumerate(self._propagators):
            self._relating |= (propagator.wakes_on == "relations") << position
            for variable in propagator.variables:
                self._wakes[variable] |= 1 << position
        self._awake = (1 << len(self._propagators)) - 1
        self._sleepers = any(self._wakes)

    def easiest(self) -> list[Found]:
        wave: list[Found] = []
        best = self._options.max_rating
        for position in self._due():
            if self._propagators[position].technique.rating > best:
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
        if not self._sleepers:
            return range(len(self._propagators))
        seen, grid = self._seen, self._attempt.grid
        for variable, (old, new) in enumerate(zip(seen.masks, grid.masks, strict=True)):
            if old != new:
                self._awake |= self._wakes[variable]
        if grid.relations is not seen.relations:
            self._awake |= self._relating
        self._seen = grid
        return members(self._awake)

    def _try(self, position: int, ceiling: float) -> Iterable[Found]:
        propagator, grid = self._propagators[position], self._attempt.grid
        grid.clock.spend(propagator.cost)
        grid.ceiling = ceiling
        found: Iterable[Found] = propagator.find(grid) if type(propagator) is Finder else self._infer(position)
        return filter(self._allowed, found) if propagator.used == "stuck" or self._options.restricted else found

    def _infer(self, position: int) -> list[Found]:
        propagator, grid, found = self._propagators[position], self._attempt.grid, list[Found]()
        for inference in propagator.infer(grid):
            if isinstance(inference, Deduction):
                found.append(inference)
            elif inference.removals:
                found += findings(propagator, grid, inference)
            else:
                raise BrokenError
        if not found and propagator.variables:
            self._awake ^= 1 << position
        return found

    def _allowed(self, found: Found) -> bool:
        """A step may be named only when it is worded."""
        options = self._options
        if not isinstance(found, Deduction):
            if not options.restricted:
                return True
            found = found.argue(found.conclusions, None).tell(self._attempt.grid.masks)
        return options.allows(found.technique, found.rating) and (options.bifurcation or found.kind != "bifurcation")
