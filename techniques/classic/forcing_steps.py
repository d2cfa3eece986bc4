"""A forcing chain as a trial: the engine follows each case through singles, and keeps those that it needs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.engine.argued_branch import ArguedBranch
from stepsolver.engine.branches import Branch, derivation, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.engine import Engine
from stepsolver.engine.removals import merged, present, removals_of
from stepsolver.engine.run import Run
from stepsolver.engine.trial_words import trial_text
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Masks
from stepsolver.model.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS, Deduction, Kind, Link, Marks, Technique
from stepsolver.model.facts import Fact, Holds
from stepsolver.model.grid import Grid
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.strong_links import Choice, eliminations
from stepsolver.techniques.houses.evidence import absent, confined, limited
from stepsolver.techniques.houses.singles import HiddenSingles


class Trial(NamedTuple):
    """The cases of a forcing chain, the candidates that it removes, and the choice that it splits on."""

    cases: list[Branch]
    gone: int
    choice: Choice | None = None

    @property
    def length(self) -> int:
        return sum(case.length for case in self.cases)


def follow(grid: Grid, base: Masks, candidates: Sequence[int], goal: int = 0) -> list[Branch]:
    """From each candidate, the singles that break a rule or remove the `goal` candidates. Empty unless all do.

    `base` has as much of the grid as the cases may use.
    """
    board, engine, cases = grid.board, _singles_engine(grid), []
    wanted = removals_of(board, eliminations(grid, goal))
    for rank, cell in (divmod(candidate, len(board.cells)) for candidate in candidates):
        run = Run(engine, base, removals_of(board, [Holds(cell, rank)]))
        for _ in range(BUDGETS.bifurcation_rounds):
            if (reached := bool(goal) and not present(run.masks, wanted)) or run.follow(1):
                break
        case = derivation(run, wanted, BIFURCATION_STEPS) if reached else refutation(run, BIFURCATION_STEPS)
        if case is None:
            return []
        cases.append(case)
    return cases


def shortened(trial: Trial) -> Trial:
    """A refutation without each single in turn, where the others still break a rule by some other way."""
    (case,) = trial.cases
    for spared in _cells_filled(case)[::-1]:
        run = Run(case.run.engine, case.run.base, case.run.supposed, bitset(_cells_filled(case)) & ~(1 << spared))
        case = (run.follow(BUDGETS.bifurcation_rounds) and refutation(run, case.length - 1)) or case
    return trial._replace(cases=[case])


def _cells_filled(case: Branch) -> list[int]:
    return [cell for step in case.steps for cell, _ in _placed(step.conclusions)]


@lru_cache(maxsize=1)
def _singles_engine(grid: Grid) -> Engine:
    return Engine(grid, [HiddenSingles(grid.rules)])


def trial_step(technique: Technique, grid: Grid, trial: Trial, rating: float) -> Deduction:
    argued = [ArguedBranch(case) for case in trial.cases]
    gone = merged(removal for case in argued for removal in case.gone)
    premises = [fact for cell, mask in gone for fact in absent(grid, 1 << cell, mask)]
    cases = [case.tell(grid.masks) for case in argued]
    kind: Kind = "what-if" if trial.length <= WHAT_IF_STEPS else "bifurcation"
    split = words.split(grid.board, trial.choice) if trial.choice else ""
    if trial.choice:
        rank, cell = divmod(trial.choice.candidates[0], len(grid.ranks))
        premises += confined(grid, trial.choice.house, rank) if trial.choice.house else limited(grid, (cell,))
    return Deduction(
        technique,
        tuple(dict.fromkeys(premises)),
        eliminations(grid, trial.gone),
        partial(trial_text, grid.rules, grid.masks, split, cases, kind),
        marks=_marks(trial),
        rating=rating,
        kind=kind,
        steps=tuple(step for case in cases for step in case),
    )


def _marks(trial: Trial) -> Marks:
    """The digits that the cases place. In a short trial, a link leads to each from those that force it."""
    placed, links = list[tuple[int, int]](), list[Link]()
    for case in trial.cases:
        placed += _placed(case.run.supposition.conclusions)
        for step in case.steps:
            causes = (loss.event for cell, mask in step.uses for loss in case.run.losses[cell] if loss.mask & mask)
            for cell, rank in _placed(step.conclusions):
                earlier = dict.fromkeys(one for event in causes for one in _placed(event.conclusions) if one in placed)
                links += (Link((other,), own, (cell,), rank, False) for other, own in earlier)
                placed.append((cell, rank))
    return Marks(candidates=tuple(placed), links=tuple(links) if trial.length <= WHAT_IF_STEPS else ())


def _placed(facts: Iterable[Fact]) -> list[tuple[int, int]]:
    return [(fact.cell, fact.rank) for fact in facts if isinstance(fact, Holds)]
