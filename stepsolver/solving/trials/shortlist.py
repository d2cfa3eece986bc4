"""The trials found in one position: when to stop looking, and which to use."""

from collections.abc import Iterable
from typing import NamedTuple

from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.removals import removals_of
from stepsolver.model.board import Masks
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.model.facts import Excludes, Lacks
from stepsolver.solving.trials.probes import Probes
from stepsolver.solving.trials.trial import Trial


class _Rated(NamedTuple):
    """A trial, how many candidates go as a result, and whether a digit or a shade falls."""

    trial: Trial
    gain: int
    decides: bool


class Shortlist:
    """`usual` is the longest trial so far. Another that is no longer does not make the puzzle harder."""

    def __init__(self, probes: Probes, usual: int) -> None:
        self.trials: list[_Rated] = []
        self._probes, self._usual, self._clock = probes, usual, probes.engine.clock
        self._started = self._clock.work
        self._allowance = 0
        self._decided = self._count_decided(probes.base)

    @property
    def spent(self) -> int:
        return self._clock.work - self._started

    @property
    def enough(self) -> bool:
        return bool(self.trials) and self.spent > self._allowance

    def add(self, trials: Iterable[Trial]) -> None:
        """A trial that decides nothing is worth a longer look for others, since the next look would start afresh."""
        for trial in trials:
            masks = self._probes.base.copy()
            self._follow(masks, trial)
            rated = _Rated(
                trial, max(self._probes.weight(self._probes.base) - self._probes.weight(masks), 1), self._decides(masks)
            )
            allowance = BUDGETS.comparing_trials * (1 if trial.length <= self._usual else 4)
            if not rated.decides:
                allowance = 3 * self.spent + 4 * BUDGETS.comparing_trials
            self._allowance = min(self._allowance, allowance) if self.trials else allowance
            self.trials.append(rated)

    def best(self) -> list[Trial]:
        """The trial that gives most for its length; or, while none decides anything, several.

        Only trials about as short as the shortest found, or as one already used, are considered.
        """
        shortest = min((rated.trial.length for rated in self.trials), default=0)
        band = max(self._usual, shortest + 2 if shortest <= WHAT_IF_STEPS else 2 * shortest)
        if deciding := [rated.trial.length for rated in self.trials if rated.decides]:
            band = max(band, min(deciding))
        pool = [rated for rated in self.trials if rated.trial.length <= band]
        pool.sort(key=lambda rated: (not rated.decides, -rated.gain / (rated.trial.length + 2)))
        board, masks, chosen = self._probes.engine.board, self._probes.base.copy(), []
        for trial, _, _ in pool:
            cuts = removals_of(board, trial.conclusions)
            if not isinstance(trial.conclusions[0], Lacks | Excludes) or any(masks[cell] & cut for cell, cut in cuts):
                chosen.append(trial)
                if not self._follow(masks, trial) or self._decides(masks):
                    break
        return chosen

    def _follow(self, masks: Masks, trial: Trial) -> bool:
        return self._probes.engine.settle(masks, removals_of(self._probes.engine.board, trial.conclusions))

    def _decides(self, masks: Masks) -> bool:
        return not all(masks) or self._count_decided(masks) > self._decided

    def _count_decided(self, masks: Masks) -> int:
        engine = self._probes.engine
        engine.clock.spend(len(masks) // 2)
        masks = masks[: len(engine.board.cells)]
        return sum((engine.digits[mask] in engine.lone) + (engine.board.shade_of(mask) is not None) for mask in masks)
