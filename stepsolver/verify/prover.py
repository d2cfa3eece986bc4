"""Proofs by SAT, from a step's premises and the clues, houses and shading properties that it cites."""

import math
from collections.abc import Callable, Iterable

from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Fact, Holds, Implies, Lacks, Shade, Twins, excluded
from stepsolver.model.rules import Rules
from stepsolver.referee.formula import TRUE
from stepsolver.referee.model import Model
from stepsolver.verify.knowledge import Knowledge
from stepsolver.verify.record import Grounds

_SOON = 1000
"""In conflicts."""
_MOST_PROVISOS = 32

Excuse = Callable[[Filling], list[Holds]]
"""For a grid that goes against a conclusion, digits of it that no solution holds together; empty if there are none."""


class Prover:
    """One incremental solver serves a whole path. The givens are no part of it.

    `used` has the houses that the last proof drew on.
    """

    def __init__(self, rules: Rules, clock: Clock) -> None:
        self._model = Model(rules, clock, switched=True, itemised=True)
        self._formula = self._model.formula
        self._switches: dict[int, int] = {}
        self.used: set[str] = set()

    def contradictory(self, grounds: Grounds) -> bool:
        self.used = set()
        assumptions = self._assumptions(grounds)
        self._measure_areas(grounds)
        return not self._possible(assumptions, grounds)

    def unsupported(self, grounds: Grounds, facts: Iterable[Fact], excuse: Excuse | None = None) -> Fact | None:
        """The first of the facts that can be false on these grounds."""
        formula, assumptions = self._formula, self._assumptions(grounds)
        self.used = set()
        if excuse:
            assumptions.append(formula.new())
        for fact in facts:
            self._measure_areas(grounds, fact)
            while self._possible([-self._literal(fact), *assumptions], grounds):
                digits = excuse(self._model.grid.filling()) if excuse else []
                if not digits:
                    return fact
                formula.add(-assumptions[-1], *(-self._literal(digit) for digit in digits))
        return None

    def covers(self, grounds: Grounds, cases: Iterable[Iterable[Fact]], one_of: Iterable[Fact] | None = None) -> bool:
        """Whether some case holds on these grounds, given that `one_of` some facts is true."""
        formula = self._formula
        outside = [-formula.all_of(*map(self._literal, facts)) for facts in cases]
        given = TRUE if one_of is None else formula.any_of(map(self._literal, one_of))
        return not formula.solve([given, *outside, *self._assumptions(grounds)])

    def _measure_areas(self, grounds: Grounds, denied: Fact | None = None) -> None:
        """Of the areas that the premises begin, with a conclusion taken to be false."""
        if cited := [rule for clue in grounds.clues for rule in self._model.areas.get(clue, ())]:
            masks = Knowledge(self._model.rules, grounds.premises).masks
            if isinstance(denied, Lacks | Shade):
                masks[denied.cell] &= excluded(self._model.rules.board, denied)
            for rule in cited:
                rule.measure_known(masks)

    def _possible(self, assumptions: list[int], grounds: Grounds) -> bool:
        """A search that does not end soon is first told which provisos of its lemmas follow from the assumptions."""
        provisos = [one for clue in grounds.clues for one in self._model.totals.provisos.get(clue, ())]
        if provisos and (outcome := self._solve(assumptions, _SOON)) is not None:
            return outcome
        proven = [one for one in provisos[:_MOST_PROVISOS] if self._solve([-one, *assumptions], _SOON) is False]
        return bool(self._solve([*proven, *assumptions]))

    def _solve(self, assumptions: list[int], conflicts: float = math.inf) -> bool | None:
        if (outcome := self._formula.solve(assumptions, conflicts)) is False:
            core = set(self._formula.core(assumptions))
            self.used.update(name for name, switch in self._model.houses.items() if switch in core)
        return outcome

    def _assumptions(self, grounds: Grounds) -> list[int]:
        """What is not cited is switched off, so that the solver spends nothing on it."""
        model, premises = self._model, list(map(self._literal, grounds.premises))
        cited = {clue: model.switch(clue) for clue in grounds.clues}
        self._switches |= {clue: switch for clue, switch in cited.items() if switch != TRUE}
        others = (-switch for clue, switch in self._switches.items() if clue not in cited)
        houses = (switch if name in grounds.houses else -switch for name, switch in model.houses.items())
        shading = (switch if name in grounds.properties else -switch for name, switch in model.properties.items())
        return [*premises, *cited.values(), *others, *houses, *shading]

    def _literal(self, fact: Fact) -> int:
        grid = self._model.grid
        if isinstance(fact, Implies):
            conditions, results = (self._formula.all_of(*map(self._literal, side)) for side in fact[:2])
            return self._formula.any_of((-conditions, results))
        if not isinstance(fact, Twins):
            return self._model.literal(fact)
        same = self._formula.any_of(map(self._formula.all_of, grid.digits[fact.cell], grid.digits[fact.other]))
        return same if fact.equal else -same
