"""Which trial to look for next, and how hard to look."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from stepsolver.core.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS
from stepsolver.core.facts import Lacks
from stepsolver.core.watcher import Watcher
from stepsolver.solving.attempt import Attempt, Found
from stepsolver.solving.findings import cuts_of, facts_of
from techniques.trials import choices, names, nested
from techniques.trials.cells import Ties
from techniques.trials.engine import Engine
from techniques.trials.houses import house_watchers
from techniques.trials.probes import Guess, Probes, weight
from techniques.trials.run import Run
from techniques.trials.splits import settle_split, splits
from techniques.trials.story import Trial
from techniques.trials.trace import Branch, refutation

# Budgets, in units of work.
_COMPARING = 60_000
"""Spent on finding a better trial once there is one."""
_INSISTING = 3_000_000
"""Spent on one position to avoid the first bifurcation of a puzzle with a shading."""
_TRYING = 150_000
"""Spent on one position to avoid any other bifurcation."""
_UNHURRIED = 18_000_000
"""Past this, the first bifurcation is avoided no harder than the others."""
_UNCOUNTED = 12_000_000
"""Past this, the referee is asked whether there is a path to find."""
_ONE_NESTING = 1_500_000
_NESTING = 30_000_000
"""Past this, search replaces nested bifurcation."""
_REASONING = 38_000_000
"""Past this, search replaces every trial."""

_SHORT_ROUNDS = 12
_LONG_ROUNDS = 400
_ESTIMATED = 20


class Strategy:
    """Short what-ifs, then splits, the costly patterns, bifurcation, nested bifurcation and search."""

    def __init__(self, attempt: Attempt, watchers: Sequence[Watcher]) -> None:
        self.attempt, self.grid, self.clock, self.options = attempt, attempt.grid, attempt.clock, attempt.options
        self._watchers = watchers
        self._relations = 0
        self._lengths: dict[Guess, int] = {}
        """For guesses known to break a rule, the length of the argument when it was last traced."""
        self._failing: list[Guess] = []
        self._longest = 3
        """The longest trial so far. Another that is no longer does not make the puzzle harder."""
        self._searched = False

    @cached_property
    def probes(self) -> Probes:
        grid = self.grid
        watchers = (*house_watchers(grid.rules), *(w for w in self._watchers if w.used != "ladder"))
        allowed = [watcher for watcher in watchers if self.options.allows(watcher.technique)]
        return Probes(Engine(grid.rules, self._ties(), allowed, self.clock), grid.masks.copy())

    def _ties(self) -> Ties:
        return Ties(self.grid.board, self.grid.relations, self.grid.masks)

    def advance(self, costly: Callable[[], Sequence[Found]]) -> Sequence[Found]:
        grid, plain = self.grid, not self.grid.rules.primitives
        if plain or self.clock.work > _UNCOUNTED:
            self.attempt.answer()
        if plain and (wave := costly()):
            return wave
        self._catch_up()
        if grid.rules.symmetric and not grid.settled:
            return [choices.convention(grid, self.probes)]
        reasoning = self.clock.work < _REASONING or not self._may_search
        if reasoning and (wave := self._what_ifs() or self._splits(WHAT_IF_STEPS) or (() if plain else costly())):
            return wave
        if not self.options.bifurcation:
            return ()
        if reasoning and (wave := self._bifurcations() or self._splits(BIFURCATION_STEPS) or self._nested()):
            return wave
        return self._search()

    def _catch_up(self) -> None:
        relations = sum(len(cells) - 1 for cells in self.grid.relations.classes())
        if retied := relations != self._relations:
            self._relations = relations
            self.probes.engine.retie(self._ties())
        self.probes.move_to(self.grid.masks.copy(), retied=retied)

    @property
    def _may_search(self) -> bool:
        return self.options.bifurcation and self.options.allows(names.SEARCH)

    @property
    def _insistence(self) -> int:
        if not self.options.bifurcation:
            return _INSISTING
        unspoilt = self._longest <= WHAT_IF_STEPS and self.clock.work < _UNHURRIED
        return (_INSISTING if self.grid.board.shading else 3 * _TRYING) if unspoilt else _TRYING

    def _guesses(self) -> list[Guess]:
        probes = self.probes
        return probes.shades() + [guess for _, guess in probes.digits()] + ([] if self._searched else probes.pairs())

    def _what_ifs(self) -> list[Trial]:
        """Probe guesses, the most telling first, and trace those that break a rule."""
        self.attempt.report("trying what-ifs")
        clock, trials, self._failing = self.clock, [], []
        started, tracing, stale = clock.work, 0, []
        for guess in self.probes.failing(self._guesses()):
            if guess:
                self._failing.append(guess)
                if self._lengths.get(guess, 0) > WHAT_IF_STEPS:
                    stale.append(guess)
                elif tracing < self._insistence:
                    tracing -= clock.work
                    trials += self._short(guess)
                    tracing += clock.work
            if self._enough(trials, clock.work - started):
                return self._choose(trials)
            if not trials and self._failing and clock.work - started > 3 * self._insistence:
                break
        started = clock.work
        for guess in sorted(stale, key=self._lengths.__getitem__):
            if self._enough(trials, clock.work - started) or clock.work - started > self._insistence:
                break
            trials += self._short(guess)
        return self._choose(trials)

    def _enough(self, trials: Sequence[Trial], spent: int) -> bool:
        easy = any(trial.length <= self._longest for trial in trials)
        return bool(trials) and spent > _COMPARING * (1 if easy else 4)

    def _short(self, guess: Guess) -> list[Trial]:
        run = Run(self.probes.engine, self.probes.base, guess)
        branch = refutation(run, _ESTIMATED, careful=True) if run.follow(_SHORT_ROUNDS) else None
        self._lengths[guess] = branch.length if branch else _ESTIMATED + run.round
        return self._trial(guess, branch) if branch and branch.length <= WHAT_IF_STEPS else []

    def _trial(self, guess: Guess, branch: Branch) -> list[Trial]:
        facts = facts_of(self.grid.board, self.probes.base, (guess,), places=False)
        return self._allowed([Trial(self.grid.rules, [branch], facts)])

    def _allowed(self, trials: Iterable[Trial]) -> list[Trial]:
        return [trial for trial in trials if self.options.allows(trial.technique, trial.rating)]

    def _splits(self, limit: int) -> list[Trial]:
        self.attempt.report("trying case splits")
        started, trials = self.clock.work, []
        for split in splits(self.probes, most_cases=4):
            trials += self._allowed(settle_split(self.probes, self.grid.relations, split, limit))
            spent = self.clock.work - started
            hopeless = limit <= WHAT_IF_STEPS and spent > self._insistence
            if hopeless or self._enough(trials, spent):
                break
        return self._choose(trials)

    def _bifurcations(self) -> list[Trial]:
        """Trace the long refutations that promise most for their length."""
        self.attempt.report("bifurcating")
        gains = {guess: self.probes.gain(guess) for guess in self._failing[:40]}
        started, trials = self.clock.work, []
        for guess in sorted(self._failing, key=lambda g: -gains.get(g, 1) / (self._lengths.get(g) or 2 * _ESTIMATED)):
            run = Run(self.probes.engine, self.probes.base, guess)
            if run.follow(_LONG_ROUNDS, thrifty=True) and (branch := refutation(run, BIFURCATION_STEPS, careful=False)):
                self._lengths[guess] = branch.length
                trials += self._trial(guess, branch)
            if trials and self.clock.work - started > _COMPARING * (1 if gains.get(guess, 1) > 4 else 5):
                break
        return self._choose(trials)

    def _nested(self) -> list[Trial]:
        if not self.options.allows(names.NESTED_BIFURCATION) or self._searched:
            return []
        answer = self.attempt.answer()
        self.attempt.report("nesting bifurcations")
        false = [guess for guess in self._guesses() if not guess.mask >> answer[guess.cell] & 1]
        guesses = nested.promising(self.probes, false)
        for depth, guess in [*((1, guess) for guess in guesses[:12]), *((2, guess) for guess in guesses[:4])]:
            if self.clock.work > _NESTING:
                break
            plan = nested.plan(self.probes, guess, depth, self.clock.work + _ONE_NESTING)
            if plan and (branch := nested.carry_out(self.probes, plan)) and (trials := self._trial(guess, branch)):
                return self._choose(trials)
        return []

    def _search(self) -> list[Found]:
        if not self._may_search:
            return []
        self._searched = True
        self.attempt.answer()
        guesses = self._guesses()
        return [choices.search(self.attempt, self.probes, guesses)] if guesses else []

    def _choose(self, trials: Sequence[Trial]) -> list[Trial]:
        """The trial that gives most for its length; or, while none decides anything, several.

        Only trials as short as the shortest found, or as one already used, are considered.
        """
        if not trials:
            return []
        shortest = min(trial.length for trial in trials)
        band = max(self._longest, shortest + 2 if shortest <= WHAT_IF_STEPS else 2 * shortest)
        gains = [(self._gain(trial), trial) for trial in trials if trial.length <= band]
        gains.sort(key=lambda pair: -pair[0] / (pair[1].length + 2))
        chosen = list(self._until_progress(trial for _, trial in gains))
        self._longest = max(self._longest, *(trial.length for trial in chosen))
        return chosen

    def _gain(self, trial: Trial) -> int:
        masks = self.probes.base.copy()
        self.probes.engine.settle(masks, cuts_of(self.grid.board, trial.conclusions))
        return max(weight(self.probes.base) - weight(masks), 1)

    def _until_progress(self, trials: Iterable[Trial]) -> Iterator[Trial]:
        engine, board, masks = self.probes.engine, self.grid.board, self.probes.base.copy()

        def decided() -> int:
            return sum((engine.digits[mask] in engine.lone) + (board.shade_of(mask) is not None) for mask in masks)

        before = decided()
        for trial in trials:
            cuts = cuts_of(board, trial.conclusions)
            if isinstance(trial.conclusions[0], Lacks) and not any(masks[cell] & cut for cell, cut in cuts):
                continue
            yield trial
            if not engine.settle(masks, cuts) or decided() > before:
                return
