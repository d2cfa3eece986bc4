"""Proofs by SAT, from a step's premises, the clues that it cites and the base rules."""

from collections.abc import Callable, Iterable

from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Holds, Implies
from stepsolver.model.rules import Rules
from stepsolver.referee.formula import TRUE
from stepsolver.referee.model import Model
from stepsolver.verify.record import Claim, SavedStep, Twins

Excuse = Callable[[Filling], list[Holds]]
"""For a grid that goes against a conclusion, digits of it that no solution holds together; empty if there are none."""


class Prover:
    """One incremental solver serves a whole path. The givens are no part of it."""

    def __init__(self, rules: Rules, clock: Clock) -> None:
        self._model = Model(rules, clock, switched=True)
        self._formula = self._model.formula
        self._switches: dict[int, int] = {}

    def contradictory(self, step: SavedStep) -> bool:
        return not self._formula.solve(self._grounds(step))

    def unsupported(self, step: SavedStep, unless: Iterable[Iterable[Claim]] = (), excuse: Excuse | None = None) -> str:
        """The first conclusion that can be false while no group of facts in `unless` holds; empty if none can."""
        formula = self._formula
        grounds = [-formula.all_of(*map(self._literal, facts)) for facts in unless] + self._grounds(step)
        if excuse:
            grounds.append(formula.new())
        for fact, text in step.conclusions.items():
            while formula.solve([-self._literal(fact), *grounds]):
                digits = excuse(self._model.grid.filling()) if excuse else []
                if not digits:
                    return text
                formula.add(-grounds[-1], *(-self._literal(digit) for digit in digits))
        return ""

    def _grounds(self, step: SavedStep) -> list[int]:
        """The step's clues and premises. Other clues are switched off, so that the solver spends nothing on them."""
        cited = {clue: self._model.switch(clue) for clue in step.clues}
        self._switches |= {clue: switch for clue, switch in cited.items() if switch != TRUE}
        others = (-switch for clue, switch in self._switches.items() if clue not in cited)
        return [*map(self._literal, step.premises), *cited.values(), *others]

    def _literal(self, fact: Claim) -> int:
        grid = self._model.grid
        if isinstance(fact, Implies):
            conditions, results = (self._formula.all_of(*map(self._literal, side)) for side in fact[:2])
            return self._formula.any_of((-conditions, results))
        if not isinstance(fact, Twins):
            return self._model.literal(fact)
        same = self._formula.any_of(map(self._formula.all_of, grid.digits[fact.cell], grid.digits[fact.other]))
        return same if fact.equal else -same
