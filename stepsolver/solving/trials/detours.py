"""Ways round a trial of a finished path: later trials that can be made without it, and that give its result."""

from collections.abc import Sequence

from stepsolver.engine.branches import Branch, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.removals import present, removals_of
from stepsolver.engine.run import Run
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.model.grid import Grid
from stepsolver.solving.attempt import Options
from stepsolver.solving.trials.trial import ArguedTrial, Trial, refuting


class Detours:
    def __init__(self, trials: Sequence[ArguedTrial], options: Options) -> None:
        self._trials, self._options, self._engine = trials, options, trials[0].trial.branches[0].run.engine
        self._route: list[ArguedTrial] = []
        self._until = self._engine.clock.work + min(BUDGETS.detours, self._engine.clock.work // 2)

    def instead_of(self, trial: ArguedTrial, grid: Grid) -> Trial | ArguedTrial:
        """The next trial of a way round this one, or else this one."""
        self._engine.relate(grid)
        self._route = [other for other in self._route if not all(map(grid.knows, other.conclusions))]
        self._route = self._route or self._round(trial, grid)
        if not (step := self._again(self._route.pop(0), grid) if self._route else None):
            self._route, step = [], trial
        return self._up_to_date(step, grid) if isinstance(step, ArguedTrial) else step

    def _up_to_date(self, old: ArguedTrial, grid: Grid) -> Trial | ArguedTrial:
        """A trial that is taken later than it was found would go through candidates that the reader has lost."""
        base, length = old.trial.branches[0].run.base, old.trial.length
        moved_on = any(then & ~now for then, now in zip(base, grid.masks, strict=True))
        return (moved_on and length > 0 and self._afresh(old, grid, length)) or old

    def _round(self, avoided: ArguedTrial, grid: Grid) -> list[ArguedTrial]:
        engine, route = self._engine, []
        goal = removals_of(grid.board, avoided.conclusions)
        for other in self._trials if goal else ():
            if engine.clock.work > self._until:
                break
            removals = present(grid.masks, removals_of(grid.board, other.conclusions))
            if other is not avoided and removals and self._again(other, grid):
                route.append(other)
                engine.settle(masks := grid.masks.copy(), removals)
                if not present(masks, goal):
                    return route
                grid = grid.with_masks(masks)
        return []

    def _again(self, old: ArguedTrial, grid: Grid) -> Trial | ArguedTrial | None:
        """The trial as it was if its premises are known, or else as a new what-if from what is."""
        return old if all(map(grid.knows, old.premises)) else self._afresh(old, grid, WHAT_IF_STEPS)

    def _afresh(self, old: ArguedTrial, grid: Grid, limit: int) -> Trial | None:
        if not old.trial.refutes:
            return None
        cases, short = list[Branch](), limit <= WHAT_IF_STEPS
        for supposed in (case.run.supposed for case in old.trial.branches):
            if all(grid.without(supposed).masks):
                if self._engine.settle(grid.masks.copy(), supposed):
                    return None
                run, room = Run(self._engine, grid.masks, supposed), limit - sum(c.length for c in cases)
                broken = run.follow(BUDGETS.what_if_rounds if short else BUDGETS.bifurcation_rounds, thrifty=not short)
                if not (broken and (branch := refutation(run, room, careful=short))):
                    return None
                cases.append(branch)
        trial = refuting(cases) if cases else None
        return trial if trial and self._options.allows(trial.technique, trial.rating) else None
