"""Which trial to look for next, and how hard to look."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from stepsolver.core.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS
from stepsolver.core.watcher import Watcher
from stepsolver.solving.attempt import Attempt, Found
from stepsolver.solving.findings import facts_of
from techniques.trials import choices, names, nested
from techniques.trials.cells import Ties
from techniques.trials.engine import Engine
from techniques.trials.haul import Haul
from techniques.trials.houses import house_watchers
from techniques.trials.probes import Guess, Probes, weight
from techniques.trials.run import Run
from techniques.trials.splits import settle_split, splits
from techniques.trials.story import Trial
from techniques.trials.trace import Branch, refutation

# Budgets, in units of work.
_INSISTING = 3_000_000
"""Spent on one position to avoid the first bifurcation of a puzzle with a shading."""
_TRYING = 150_000
"""Spent on one position to avoid any other bifurcation."""
_UNHURRIED = 16_000_000
"""Past this, the first bifurcation is avoided no harder than the others."""
_UNCOUNTED = 5_000_000
"""Past this, the referee is asked whether there is a path to find."""
_ONE_NESTING = 1_500_000
_ALL_NESTINGS = 7_000_000
"""Spent on nesting trials inside one guess, and inside all the guesses of one position."""
_NESTING = 26_000_000
"""Past this, search replaces nested bifurcation."""
_REASONING = 30_000_000
"""Past this, search replaces every trial."""

_NESTINGS = ((1, slice(12)), (2, slice(4)), (1, slice(12, 40)))
"""In turn: how many levels of trials to allow inside a guess, and which of the most promising guesses to try."""
_MOST_FRUITLESS = 12
_WIDE_OPEN = 0.7
"""Nesting is given up after so many in a row decide no cell, while this share of all candidates is left."""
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
        self._nestings: Counter[tuple[int, int]] = Counter()
        """How often trials were nested, by the cells that had a digit and a shade at the time."""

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
        clock, haul, self._failing = self.clock, self._haul(), []
        tracing, stale = 0, []
        for guess in self.probes.failing(self._guesses()):
            if guess:
                self._failing.append(guess)
                if self._lengths.get(guess, 0) > WHAT_IF_STEPS:
                    stale.append(guess)
                elif tracing < self._insistence:
                    tracing -= clock.work
                    haul.add(self._short(guess))
                    tracing += clock.work
            if haul.enough:
                return self._choose(haul)
            if not haul.trials and self._failing and haul.spent > 3 * self._insistence:
                break
        until = clock.work + self._insistence
        for guess in sorted(stale, key=self._lengths.__getitem__):
            if haul.enough or clock.work > until:
                break
            haul.add(self._short(guess))
        return self._choose(haul)

    def _haul(self) -> Haul:
        return Haul(self.probes, self._longest)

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
        haul = self._haul()
        for split in splits(self.probes, most_cases=4):
            haul.add(self._allowed(settle_split(self.probes, self.grid.relations, split, limit)))
            if haul.enough or (limit <= WHAT_IF_STEPS and haul.spent > self._insistence):
                break
        return self._choose(haul)

    def _bifurcations(self) -> list[Trial]:
        """Trace the long refutations that promise most for their length."""
        self.attempt.report("bifurcating")
        gains = {guess: self.probes.gain(guess) for guess in self._failing[:40]}
        haul = self._haul()
        for guess in sorted(self._failing, key=lambda g: -gains.get(g, 1) / (self._lengths.get(g) or 2 * _ESTIMATED)):
            run = Run(self.probes.engine, self.probes.base, guess)
            if run.follow(_LONG_ROUNDS, thrifty=True) and (branch := refutation(run, BIFURCATION_STEPS, careful=False)):
                self._lengths[guess] = branch.length
                haul.add(self._trial(guess, branch))
            if haul.enough:
                break
        return self._choose(haul)

    def _nested(self) -> list[Trial]:
        if not self.options.allows(names.NESTED_BIFURCATION) or self._searched or self._hopeless():
            return []
        answer = self.attempt.answer()
        self.attempt.report("nesting bifurcations")
        false = [guess for guess in self._guesses() if not guess.mask >> answer[guess.cell] & 1]
        guesses = nested.promising(self.probes, false)
        until = min(_NESTING, self.clock.work + _ALL_NESTINGS)
        for depth, guess in ((depth, guess) for depth, some in _NESTINGS for guess in guesses[some]):
            if self.clock.work > until:
                break
            plan = nested.plan(self.probes, guess, depth, self.clock.work + _ONE_NESTING)
            if plan and (branch := nested.carry_out(self.probes, plan)) and (trials := self._trial(guess, branch)):
                self._longest = max(self._longest, branch.length, WHAT_IF_STEPS + 1)
                return trials
        return []

    def _hopeless(self) -> bool:
        """One candidate at a time does not open such a grid, and only buries the reader in trials."""
        grid = self.grid
        self._nestings[grid.placed, grid.settled] += 1
        wide_open = weight(grid.masks) > _WIDE_OPEN * len(grid.masks) * grid.board.full.bit_count()
        return self._may_search and wide_open and self._nestings[grid.placed, grid.settled] > _MOST_FRUITLESS

    def _search(self) -> list[Found]:
        if not self._may_search:
            return []
        self._searched = True
        self.attempt.answer()
        guesses = self._guesses()
        return [choices.search(self.attempt, self.probes, guesses)] if guesses else []

    def _choose(self, haul: Haul) -> list[Trial]:
        chosen = haul.best()
        self._longest = max([self._longest, *(trial.length for trial in chosen)])
        return chosen
