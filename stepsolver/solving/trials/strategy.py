"""Which trial to look for next, and how hard to look."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from stepsolver.engine.branches import refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.engine import Engine
from stepsolver.engine.propagator import Propagator
from stepsolver.model.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS
from stepsolver.model.grid import Grid
from stepsolver.solving.attempt import Attempt, Found
from stepsolver.solving.trials import choices, names, nested
from stepsolver.solving.trials.lemmas import with_lemmas
from stepsolver.solving.trials.outlook import leads_nowhere
from stepsolver.solving.trials.probes import Guess, Probes
from stepsolver.solving.trials.shortlist import Shortlist
from stepsolver.solving.trials.splits import settle_split, splits
from stepsolver.solving.trials.trial import Trial, refuting
from stepsolver.solving.trials.what_ifs import TOO_LONG, Traced, WhatIfs

_NESTINGS = ((1, slice(12)), (2, slice(4)), (1, slice(12, 40)))
"""In turn: how many levels of trials to allow inside a guess, and which of the most promising guesses to try."""
_PLANS_TRIED = 4
_ANY_PROGRESS = 1e-9
_WIDE_OPEN = 0.7
"""The share of the empty grid's doubt."""
_GAIN_IF_STALLED, _GAIN_AFTER_SEARCH = 1, 6
"""The least doubt that a trial must then remove, in bits. One cell's shade is one bit."""


class Strategy:
    """What-ifs and splits, then the costly patterns, lemmas, bifurcation, nested bifurcation and search."""

    def __init__(self, attempt: Attempt, propagators: Iterable[Propagator]) -> None:
        self.attempt, self.clock, self.options = attempt, attempt.clock, attempt.options
        self._propagators = self.options.in_trials(propagators)
        self._traced: dict[Guess, Traced] = {}
        self._failing: dict[Guess, float] = {}
        self._bifurcated = False
        self._planned: list[Trial] = []
        """Lemmas and the what-if that cites them, which are taken one at a time."""
        self._searched = False
        self._stalled: bool | None = None
        """Whether unnested trials cannot open the grid, once that has been asked."""

    @property
    def grid(self) -> Grid:
        return self.attempt.grid

    @cached_property
    def probes(self) -> Probes:
        return Probes(Engine(self.grid, self._propagators), self.grid.masks)

    def advance(self, costly: Callable[[], Sequence[Found]]) -> Sequence[Found]:
        grid, plain = self.grid, not self.grid.rules.primitives
        self._planned = [trial for trial in self._planned if not all(map(grid.knows, trial.conclusions))]
        if self._planned:
            return self._planned[:1]
        if plain or self.clock.work > BUDGETS.before_counting_solutions:
            self.attempt.answer()
        if plain and (wave := costly()):
            return wave
        self._catch_up()
        if grid.rules.symmetric and not grid.settled:
            return [choices.convention(grid, self.probes)]
        if self._stalled is None and self.clock.work > BUDGETS.before_looking_ahead:
            self._stalled = self._may_search and self._wide_open and leads_nowhere(self.probes)
        reasoning = self.clock.work < BUDGETS.before_only_search or not self._may_search
        if reasoning and (wave := self._what_ifs() or (() if plain or self._least_gain else costly())):
            return wave
        if reasoning and self._insistence > BUDGETS.avoiding_bifurcation and (wave := self._what_ifs_afresh()):
            return wave
        return (self._long_trials() if reasoning and not self._searched else []) or self._search()

    def _long_trials(self) -> list[Trial]:
        """Lemmas that make a long or nested refutation short; failing that, the refutation itself."""
        for find in (self._bifurcations, self._nested) if self.options.bifurcation else (self._bifurcations,):
            find(shortlist := self._shortlist())
            if self._plan_lemmas(shortlist):
                return self._planned[:1]
            if self.options.bifurcation and find == self._bifurcations and not shortlist.trials:
                self._add_splits(shortlist, BIFURCATION_STEPS)
            if self.options.bifurcation and shortlist.trials:
                self._bifurcated = True
                return shortlist.best()
        return []

    def _catch_up(self) -> None:
        engine = self.probes.engine
        retied = self.grid.relations is not engine.grid.relations
        engine.relate(self.grid)
        engine.renew(BUDGETS.slight_changes_renewed)
        self.probes.move_to(self.grid.masks, retied=retied)

    @property
    def _may_search(self) -> bool:
        return self.options.bifurcation and self.options.allows(names.SEARCH)

    @property
    def _wide_open(self) -> bool:
        return self.probes.doubt(self.grid.masks) > _WIDE_OPEN * self.probes.doubt(list(self.grid.rules.full))

    @property
    def _least_gain(self) -> float:
        """Where one candidate at a time cannot open the grid, or search is needed anyway, it only buries the reader."""
        return _GAIN_AFTER_SEARCH if self._searched else _GAIN_IF_STALLED if self._stalled and self._wide_open else 0

    @property
    def _insistence(self) -> int:
        if not self.options.bifurcation:
            return BUDGETS.avoiding_first_bifurcation
        if self._bifurcated or self._least_gain or self.clock.work > BUDGETS.before_hurrying:
            return BUDGETS.avoiding_bifurcation
        return BUDGETS.avoiding_first_bifurcation if self.grid.board.shading else 3 * BUDGETS.avoiding_bifurcation

    def _guesses(self) -> list[Guess]:
        probes = self.probes
        return probes.shades() + [guess for _, guess in probes.digits()] + ([] if self._searched else probes.pairs())

    def _what_ifs(self, wait: float = BUDGETS.doubt_before_retracing) -> list[Trial]:
        self.attempt.report("trying what-ifs")
        shortlist = self._shortlist()
        search = WhatIfs(self.probes, self._traced, shortlist, wait)
        search.look(self._stages(), self._insistence)
        self._failing = search.failing
        if not shortlist.satisfied and not self._searched:
            self._add_splits(shortlist, WHAT_IF_STEPS)
        return shortlist.best()

    def _what_ifs_afresh(self) -> list[Trial]:
        """With every propagator woken by every change, and every refutation traced in this position."""
        self.probes.engine.renew(BUDGETS.before_only_search)
        self.probes.forget_ends()
        return self._what_ifs(_ANY_PROGRESS)

    def _stages(self) -> Iterator[list[Guess]]:
        probes = self.probes
        digits = probes.digits()
        yield probes.shades() + [guess for count, guess in digits if count <= 2]
        if not self._searched:
            for guesses in (probes.quantities() + [guess for count, guess in digits if count > 2], probes.pairs()):
                yield list(filter(probes.disturbed, guesses))
                yield list(filterfalse(probes.disturbed, guesses))

    def _shortlist(self) -> Shortlist:
        return Shortlist(self.probes, self._allowed, self._least_gain)

    def _allowed(self, trial: Trial) -> bool:
        return self.options.allows(trial.technique, trial.rating)

    def _add_splits(self, shortlist: Shortlist, limit: int) -> None:
        self.attempt.report("trying case splits")
        until = self.clock.work + (shortlist.patience // 2 if shortlist.trials else self._insistence)
        for split in splits(self.probes, most_cases=4):
            shortlist.add(settle_split(self.probes, self.grid.relations, split, limit, shortlist.could_use))
            if shortlist.satisfied or (self.clock.work > until and (limit <= WHAT_IF_STEPS or shortlist.trials)):
                break

    def _plan_lemmas(self, shortlist: Shortlist) -> bool:
        """Once the path has a bifurcation, there is no point in lemmas that avoid another."""
        if self.grid.rules.primitives and not self._bifurcated and self.options.allows(names.IMPLICATION):
            plans = (with_lemmas(trial.branches[0]) for trial in shortlist.shortest()[:_PLANS_TRIED])
            self._planned = next((plan for plan in plans if plan and all(map(self._allowed, plan))), [])
        return bool(self._planned)

    def _bifurcations(self, shortlist: Shortlist) -> None:
        """Trace the long refutations that promise most for their length."""
        self.attempt.report("bifurcating")
        gains = {guess: gain for guess, gain in self._failing.items() if gain >= shortlist.least_gain}
        lengths = {guess: self._traced.get(guess, (2 * TOO_LONG,))[0] for guess in gains}
        for guess in sorted(gains, key=lambda g: -gains[g] / (1 + lengths[g]) ** 2):
            run = self.probes.run(guess)
            if run.follow(BUDGETS.bifurcation_rounds, thrifty=True) and (
                branch := refutation(run, BIFURCATION_STEPS, careful=False)
            ):
                self._traced[guess] = Traced(branch.length, self.probes.doubt(self.probes.base))
                shortlist.add(refuting([branch]))
            if shortlist.trials and shortlist.spent > 4 * BUDGETS.comparing_trials:
                break

    def _nested(self, shortlist: Shortlist) -> None:
        if not self.options.allows(names.NESTED_BIFURCATION):
            return
        answer = self.attempt.answer()
        self.attempt.report("nesting bifurcations")
        false = [guess for guess in self._guesses() if not guess.mask >> answer[guess.variable] & 1]
        least = shortlist.least_gain
        guesses = nested.promising(self.probes, [g for g in false if not least or self.probes.gain(g) >= least])
        until = min(BUDGETS.before_no_nesting, self.clock.work + BUDGETS.all_nestings // (2 if least else 1))
        for depth, guess in ((depth, guess) for depth, some in _NESTINGS for guess in guesses[some]):
            if self.clock.work > until:
                break
            plan = nested.plan(self.probes, guess, depth, self.clock.work + BUDGETS.one_nesting)
            if plan and (branch := nested.carry_out(self.probes, plan)):
                shortlist.add(refuting([branch]))
            if shortlist.trials:
                break

    def _search(self) -> list[Found]:
        if not self._may_search:
            return []
        self._searched = True
        self.attempt.answer()
        guesses = self._guesses()
        return [choices.search(self.attempt, self.probes, guesses)] if guesses else []
