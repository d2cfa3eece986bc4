"""One case of a trial with premises for each sub-step, and its telling."""

from collections.abc import Callable

from stepsolver.engine.branches import Branch
from stepsolver.engine.findings import Argument
from stepsolver.engine.removals import after, present, removals_of
from stepsolver.model.board import Masks
from stepsolver.model.deduction import ASSUME, Deduction
from stepsolver.model.facts import Fact, Relation
from stepsolver.words.claims import claims

Nested = Callable[[Branch, tuple[Fact, ...]], Argument]
"""Argues a trial that stands inside the case, for these conclusions."""


class ArguedBranch:
    """`gone` and `links` are the premises that no earlier sub-step of the case provides. For `free`, see `loosest`."""

    def __init__(self, branch: Branch, free: Masks | None = None, nested: Nested | None = None) -> None:
        run, rules = branch.run, branch.run.engine.rules
        self._rules, self._supposed, self._arguments = rules, run.supposition.conclusions, list[Argument]()
        self.gone, self.links = list[tuple[int, int]](), list[Fact]()
        inside = after(rules, list(rules.full), self._supposed)
        for step in branch.steps:
            if isinstance(step.source, Branch):
                assert nested
                argument = nested(step.source, step.conclusions)
            else:
                known = free and run.engine.grid.with_masks(free).without(step.uses).masks
                within = step.source.grid.with_masks(run.base).without(step.uses)
                argument = step.source.argue(step.conclusions, known, within)
            self._arguments.append(argument)
            self.gone += present(inside, removals_of(rules.board, argument.premises))
            self.links += (fact for fact in argument.premises if isinstance(fact, Relation))
            inside = after(rules, inside, step.conclusions)
        self.gone += present(inside, branch.goal)

    def tell(self, masks: Masks) -> list[Deduction]:
        """The supposition, then the sub-steps."""
        facts = self._supposed
        steps = [Deduction(ASSUME, (), facts, f"Suppose {claims(self._rules.board, masks, facts)}.", kind="assume")]
        for argument in self._arguments:
            masks = after(self._rules, masks, steps[-1].conclusions)
            steps.append(argument.tell(masks))
        return steps
