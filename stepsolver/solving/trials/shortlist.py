"""The trials found in one position: when to stop looking, and which to use."""

from collections.abc import Callable
from typing import NamedTuple

from stepsolver.engine.branches import Branch
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.removals import present, removals_of
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.model.facts import Related
from stepsolver.solving.trials.probes import Probes
from stepsolver.solving.trials.trial import MOST_CASES, Trial, intersection, refuting, worth

OPENING_SHARE = 0.2
"""A trial opens the grid if it removes this share of the doubt that is left."""
_HEADWAY_BITS = 2
"""A trial that removes this much doubt ends the search at its stage. Lesser ones are taken together until they do."""
_LITTLE_WORTH = 0.15


class _Rated(NamedTuple):
    trial: Trial
    gain: float

    @property
    def worth(self) -> float:
        return worth(self.gain, self.trial.length)


class Shortlist:
    """It takes no trial that removes less doubt than `least_gain`.

    `patience` is the work that may go on finding a better trial than one that does not open the grid.
    """

    def __init__(self, probes: Probes, allowed: Callable[[Trial], bool], least_gain: float = 0) -> None:
        self.trials, self.least_gain = list[_Rated](), least_gain
        self._barred: list[Trial] = []
        self._probes, self._allowed, self._clock = probes, allowed, probes.engine.clock
        self._started = self._clock.work
        self._opening = OPENING_SHARE * probes.doubt(probes.base)
        self._haste = 3 ** sum(self._started > work for work in BUDGETS.before_bettering_less)
        self.patience = BUDGETS.bettering_trials // self._haste // (1 if probes.engine.board.shading else 2)
        self._until = 0
        self._best = 0.0
        self.opened = self.satisfied = False

    @property
    def spent(self) -> int:
        return self._clock.work - self._started

    @property
    def enough(self) -> bool:
        return bool(self.trials) and self._clock.work > self._until

    def opens(self, gain: float) -> bool:
        """Whether a trial that gains this much opens the grid."""
        return gain >= self._opening

    def could_use(self, gain: float) -> bool:
        """Whether a short trial that gains this much could be chosen: as the best, or as one of several small ones."""
        return gain >= self.least_gain and worth(gain, 2) > self._best * (1 if self._best > _LITTLE_WORTH else 0.3)

    def add(self, trial: Trial | None) -> None:
        if not trial or (gain := self._probes.unlocked_by(trial.conclusions)) < self.least_gain:
            return
        if not self._allowed(trial):
            self._barred.append(trial)
            return
        rated = _Rated(trial, gain)
        until = self._clock.work + (BUDGETS.comparing_trials if self.opens(gain) else self.patience)
        self._until = min(self._until, until) if self.trials else until
        self._best, self.opened = max(self._best, rated.worth), self.opened or self.opens(gain)
        self.satisfied |= self.opened or gain >= _HEADWAY_BITS / self._haste
        self.trials.append(rated)

    def shortest(self) -> list[Trial]:
        """Also those that are not allowed, since lemmas may stand for them."""
        return sorted([*(trial for trial, _ in self.trials), *self._barred], key=lambda trial: trial.length)

    def best(self) -> list[Trial]:
        """The trial that gives most for its length; or, while they give little, several."""
        probes, chosen = self._probes, []
        self._join()
        masks, doubt = probes.base.copy(), probes.doubt(probes.base)
        for trial, _ in sorted(self.trials, key=lambda rated: -rated.worth):
            removals = present(masks, removals_of(probes.engine.board, trial.conclusions))
            if removals or isinstance(trial.conclusions[0], Related):
                chosen.append(trial)
                if (
                    not probes.engine.settle(masks, removals)
                    or doubt - probes.doubt(masks) >= _HEADWAY_BITS * self._haste
                ):
                    break
        return chosen

    def _join(self) -> None:
        """Refutations of different candidates of one variable are the cases of one trial, if they fit in a what-if."""
        by_variable: dict[int, list[Branch]] = {}
        for trial, _ in sorted(self.trials, key=lambda rated: -rated.worth):
            if trial.split or not 0 < trial.length <= WHAT_IF_STEPS:
                continue
            ((variable, gone),) = trial.branches[0].run.supposed
            cases = by_variable.setdefault(variable, [])
            fresh = self._probes.base[variable] & ~gone & intersection(case.run.supposed[0][1] for case in cases)
            if fresh and len(cases) < MOST_CASES and trial.length + sum(c.length for c in cases) <= WHAT_IF_STEPS:
                cases += trial.branches
        for cases in by_variable.values():
            if cases[1:]:
                self.add(refuting(sorted(cases, key=lambda case: -case.run.supposed[0][1])))
