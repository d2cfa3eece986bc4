"""Which trial to look for next, and how hard to look."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from stepsolver.engine.branches import Branch, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.engine import Engine
from stepsolver.engine.propagator import Propagator
from stepsolver.engine.removals import as_conclusions
from stepsolver.model.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS
from stepsolver.model.grid import Grid
from stepsolver.solving.attempt import Attempt, Found
from stepsolver.solving.trials import choices, names, nested
from stepsolver.solving.trials.probes import Guess, Probes
from stepsolver.solving.trials.shortlist import Shortlist
from stepsolver.solving.trials.splits import settle_split, splits
from stepsolver.solving.trials.trial import Trial

_NESTINGS = ((1, slice(12)), (2, slice(4)), (1, slice(12, 40)))
"""In turn: how many levels of trials to allow inside a guess, and which of the most promising guesses to try."""
_MOST_FRUITLESS = 12
_WIDE_OPEN = 0.7
"""Nesting is given up after so many in a row decide no cell, while this share of all candidates is left."""
_ESTIMATED = 20


class Strategy:
    """Short what-ifs, then splits, the costly patterns, bifurcation, nested bifurcation and search."""

    def __init__(self, attempt: Attempt, propagators: Iterable[Propagator]) -> None:
        self.attempt, self.clock, self.options = attempt, attempt.clock, attempt.options
        self._propagators = [
            p for p in propagators if p.used in ("trials", "both") and self.options.allows(p.technique)
        ]
        self._lengths: dict[Guess, int] = {}
        """For guesses known to break a rule, the length of the argument when it was last traced."""
        self._failing: list[Guess] = []
        self._longest = 3
        """The longest trial so far. Another that is no longer does not make the puzzle harder."""
        self._searched = False
        self._nestings: Counter[tuple[int, int]] = Counter()
        """How often trials were nested, by the cells that had a digit and a shade at the time."""

    @property
    def grid(self) -> Grid:
        return self.attempt.grid

    @cached_property
    def probes(self) -> Probes:
        return Probes(Engine(self.grid, self._propagators), self.grid.masks)

    def advance(self, costly: Callable[[], Sequence[Found]]) -> Sequence[Found]:
        grid, plain = self.grid, not self.grid.rules.primitives
        if plain or self.clock.work > BUDGETS.before_counting_solutions:
            self.attempt.answer()
        if plain and (wave := costly()):
            return wave
        self._catch_up()
        if grid.rules.symmetric and not grid.settled:
            return [choices.convention(grid, self.probes)]
        reasoning = self.clock.work < BUDGETS.before_only_search or not self._may_search
        if reasoning and (wave := self._what_ifs() or self._splits(WHAT_IF_STEPS) or (() if plain else costly())):
            return wave
        if not self.options.bifurcation:
            return ()
        if reasoning and (wave := self._bifurcations() or self._splits(BIFURCATION_STEPS) or self._nested()):
            return wave
        return self._search()

    def _catch_up(self) -> None:
        engine = self.probes.engine
        retied = self.grid.relations is not engine.grid.relations
        engine.relate(self.grid)
        self.probes.move_to(self.grid.masks, retied=retied)

    @property
    def _may_search(self) -> bool:
        return self.options.bifurcation and self.options.allows(names.SEARCH)

    @property
    def _insistence(self) -> int:
        if not self.options.bifurcation:
            return BUDGETS.avoiding_first_bifurcation
        unspoilt = self._longest <= WHAT_IF_STEPS and self.clock.work < BUDGETS.before_hurrying
        return (
            (BUDGETS.avoiding_first_bifurcation if self.grid.board.shading else 3 * BUDGETS.avoiding_bifurcation)
            if unspoilt
            else BUDGETS.avoiding_bifurcation
        )

    def _guesses(self) -> list[Guess]:
        probes = self.probes
        return probes.shades() + [guess for _, guess in probes.digits()] + ([] if self._searched else probes.pairs())

    def _what_ifs(self) -> list[Trial]:
        """Probe guesses, the most telling first, and trace those that break a rule."""
        self.attempt.report("trying what-ifs")
        clock, shortlist, self._failing = self.clock, self._shortlist(), []
        tracing, stale = 0, []
        for guess in self.probes.failing(self._guesses() + self.probes.quantities()):
            if guess:
                self._failing.append(guess)
                if self._lengths.get(guess, 0) > WHAT_IF_STEPS:
                    stale.append(guess)
                elif tracing < self._insistence:
                    tracing -= clock.work
                    shortlist.add(self._short(guess))
                    tracing += clock.work
            if shortlist.enough:
                return self._choose(shortlist)
            if not shortlist.trials and self._failing and shortlist.spent > 3 * self._insistence:
                break
        until = clock.work + self._insistence
        for guess in sorted(stale, key=self._lengths.__getitem__):
            if shortlist.enough or clock.work > until:
                break
            shortlist.add(self._short(guess))
        return self._choose(shortlist)

    def _shortlist(self) -> Shortlist:
        return Shortlist(self.probes, self._longest)

    def _short(self, guess: Guess) -> list[Trial]:
        run = self.probes.run(guess)
        branch = refutation(run, _ESTIMATED, careful=True) if run.follow(BUDGETS.what_if_rounds) else None
        self._lengths[guess] = branch.length if branch else _ESTIMATED + len(run.trail)
        return self._trial(guess, branch) if branch and branch.length <= WHAT_IF_STEPS else []

    def _trial(self, guess: Guess, branch: Branch) -> list[Trial]:
        facts = as_conclusions(self.grid.rules, self.probes.base, (guess,), places=False)
        return self._allowed([Trial([branch], facts)])

    def _allowed(self, trials: Iterable[Trial]) -> list[Trial]:
        return [trial for trial in trials if self.options.allows(trial.technique, trial.rating)]

    def _splits(self, limit: int) -> list[Trial]:
        self.attempt.report("trying case splits")
        shortlist = self._shortlist()
        for split in splits(self.probes, most_cases=4):
            shortlist.add(self._allowed(settle_split(self.probes, self.grid.relations, split, limit)))
            if shortlist.enough or (limit <= WHAT_IF_STEPS and shortlist.spent > self._insistence):
                break
        return self._choose(shortlist)

    def _bifurcations(self) -> list[Trial]:
        """Trace the long refutations that promise most for their length."""
        self.attempt.report("bifurcating")
        gains = {guess: self.probes.gain(guess) for guess in self._failing[:40]}
        shortlist = self._shortlist()
        for guess in sorted(self._failing, key=lambda g: -gains.get(g, 1) / (self._lengths.get(g) or 2 * _ESTIMATED)):
            run = self.probes.run(guess)
            if run.follow(BUDGETS.bifurcation_rounds, thrifty=True) and (
                branch := refutation(run, BIFURCATION_STEPS, careful=False)
            ):
                self._lengths[guess] = branch.length
                shortlist.add(self._trial(guess, branch))
            if shortlist.enough:
                break
        return self._choose(shortlist)

    def _nested(self) -> list[Trial]:
        if not self.options.allows(names.NESTED_BIFURCATION) or self._searched or self._hopeless():
            return []
        answer = self.attempt.answer()
        self.attempt.report("nesting bifurcations")
        false = [guess for guess in self._guesses() if not guess.mask >> answer[guess.variable] & 1]
        guesses = nested.promising(self.probes, false)
        until = min(BUDGETS.before_no_nesting, self.clock.work + BUDGETS.all_nestings)
        for depth, guess in ((depth, guess) for depth, some in _NESTINGS for guess in guesses[some]):
            if self.clock.work > until:
                break
            plan = nested.plan(self.probes, guess, depth, self.clock.work + BUDGETS.one_nesting)
            if plan and (branch := nested.carry_out(self.probes, plan)) and (trials := self._trial(guess, branch)):
                self._longest = max(self._longest, branch.length, WHAT_IF_STEPS + 1)
                return trials
        return []

    def _hopeless(self) -> bool:
        """One candidate at a time does not open such a grid, and only buries the reader in trials."""
        grid = self.grid
        self._nestings[grid.placed, grid.settled] += 1
        wide_open = self.probes.weight(grid.masks) > _WIDE_OPEN * len(grid.board.cells) * grid.board.full.bit_count()
        return self._may_search and wide_open and self._nestings[grid.placed, grid.settled] > _MOST_FRUITLESS

    def _search(self) -> list[Found]:
        if not self._may_search:
            return []
        self._searched = True
        self.attempt.answer()
        guesses = self._guesses()
        return [choices.search(self.attempt, self.probes, guesses)] if guesses else []

    def _choose(self, shortlist: Shortlist) -> list[Trial]:
        chosen = shortlist.best()
        self._longest = max([self._longest, *(trial.length for trial in chosen)])
        return chosen
