"""An incremental SAT solver, with shared gates and with rules that are enforced only once a model breaks them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

import pysolvers
from pysat.solvers import Cadical195

from stepsolver.model.clock import Clock
from stepsolver.model.errors import UnsupportedError

TRUE, FALSE = 1, -1
"""Constant literals. Gates fold them away, so what is already known costs nothing to encode."""

_SLICE = 1500
_SLICE_CLAUSES = 60_000
"""The conflicts between looks at the clock, and the size of formula beyond which they shrink in proportion."""
_MOST_CLAUSES = 4_000_000
"""The solver needs about 100 bytes a clause."""
_ROUND = 20
"""What one call of the solver costs, in conflicts."""
_SATISFIABLE = 1


class Formula:
    """Clauses over literals, which are signed variable numbers. A *guard* is a literal that switches a rule on."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._solver = Cadical195()
        self._solver.configure({"phase": 0, "lucky": 0})
        self._solver.add_clause([TRUE])
        self._variables, self._clauses, self._rounds = 1, 1, 0
        self._gates: dict[tuple[int, ...], int] = {}
        self._inspectors: list[tuple[int, Callable[[], bool]]] = []
        self._model: list[int] = []

    def new(self) -> int:
        self._variables += 1
        return self._variables

    def add(self, *clause: int) -> None:
        if TRUE not in clause:
            pysolvers.cadical195_add_cl(self._solver.cadical, clause)
            self._clauses += 1
            if not self._clauses % 1000:
                self.clock.check()
                if self._clauses >= _MOST_CLAUSES:
                    limit = f"{_MOST_CLAUSES // 1_000_000} million clauses"
                    raise UnsupportedError(f"These rules are too large to reason about: they need over {limit}.")

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that is true exactly when one of these is."""
        inputs = tuple(sorted(set(literals) - {FALSE}))
        if TRUE in inputs:
            return TRUE
        if len(inputs) < 2:
            return inputs[0] if inputs else FALSE
        if inputs not in self._gates:
            self._gates[inputs] = gate = self.new()
            self.add(-gate, *inputs)
            for literal in inputs:
                self.add(gate, -literal)
        return self._gates[inputs]

    def all_of(self, *literals: int) -> int:
        return -self.any_of(-literal for literal in literals)

    def differ(self, first: int, second: int) -> int:
        """A literal that is true exactly when one of the two is, and the other is not."""
        return self.any_of((self.all_of(first, -second), self.all_of(-first, second)))

    def at_most_one(self, literals: Iterable[int], guard: int = TRUE) -> None:
        for first, second in combinations([literal for literal in literals if literal != FALSE], 2):
            self.add(-guard, -first, -second)

    def equate(self, first: int, second: int, guard: int = TRUE) -> None:
        self.add(-guard, -first, second)
        self.add(-guard, first, -second)

    def inspect(self, guard: int, inspector: Callable[[], bool]) -> None:
        """Show `inspector` each model in which `guard` holds. It accepts the model, or adds clauses that bar it."""
        self._inspectors.append((guard, inspector))

    def solve(self, assumptions: Sequence[int] = (), budget: float = math.inf) -> bool | None:
        """Whether there is a model; None if that is still open after about `budget` conflicts."""
        last = self.effort + budget
        while (left := last - self.effort) > 0:
            self.clock.check()
            self._rounds += 1
            self._solver.conf_budget(int(min(left, _SLICE, 1 + _SLICE * _SLICE_CLAUSES // self._clauses)))
            # The public wrapper would catch Ctrl-C by jumping out of the solver, which leaves it unusable.
            # Called like this, Python's own handler stays in place and raises when the slice ends.
            outcome = pysolvers.cadical195_solve_lim(self._solver.cadical, assumptions, 0)
            if outcome == _SATISFIABLE:
                if self._accepts_model():
                    return True
            elif outcome:
                return False
        return None

    def holds(self, literal: int) -> bool:
        """The literal's value in the last model. A variable that no clause mentions is false."""
        return self._model[abs(literal) - 1] == literal if abs(literal) <= len(self._model) else literal < 0

    def core(self, assumptions: Sequence[int]) -> list[int]:
        """Those of the assumptions, in order, that the last refutation used."""
        used = set(pysolvers.cadical195_core(self._solver.cadical, assumptions) or ())
        return [literal for literal in assumptions if literal in used]

    @property
    def effort(self) -> int:
        """The search done so far, in conflicts. It is the same on every machine."""
        return int(self._solver.accum_stats()["conflicts"]) + _ROUND * self._rounds

    def _accepts_model(self) -> bool:
        self._model = pysolvers.cadical195_model(self._solver.cadical)
        active = dict.fromkeys(inspector for guard, inspector in self._inspectors if self.holds(guard))
        objections = [inspector for inspector in active if not inspector()]
        return not objections
