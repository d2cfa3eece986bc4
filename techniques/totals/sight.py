"""Totals over lines of sight."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Sight
from stepsolver.model.quantities import SightLength
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.strongest import propagator_for
from stepsolver.techniques.totals import clue_words
from stepsolver.techniques.totals.arms import Arms, amounts_of
from stepsolver.techniques.totals.equation import inferred
from stepsolver.techniques.totals.sums import goal_between

SIGHT_BOUNDS = Technique(
    "sight-bounds",
    "Sight-line bounds",
    2.2,
    "A clue sees at least the matching cells that already run out from it, and at most those before the first "
    "known blocker. If the other directions cannot supply enough, a line must go on; if going on would show too "
    "much, it must stop.",
)
SIGHT_LENGTHS = Technique(
    "sight-lengths",
    "Sight-line lengths",
    3.0,
    "List how far each line of sight can run: it can stop only at a cell that may block it. "
    "Keep the lengths, and the clue's digits, that can add up.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    return (SightLengths(rule, rules) for rule in rules.all(Sight))


class SightLengths(Propagator):
    """A candidate or a length stays only if every arm can stop somewhere so that the total is met. Digits may repeat.

    Sets of totals are shifted along each arm in turn. They start at `origin`, so that none falls below zero. The easy
    form asks only that the total be not too small, and apart from that not too large.
    """

    def __init__(self, rule: Sight, rules: Rules, easy: bool = False) -> None:
        self._rule, self.technique, self.clues = rule, SIGHT_BOUNDS if easy else SIGHT_LENGTHS, cited(rule)
        lengths = {length.cell: length.variable for length in rules.added(SightLength, rule)}
        self._lines = [(arm, lengths.get(arm[0])) for arm in rule.arms if arm]
        self.variables, self.cost = (*rule.cells, *lengths.values()), 6 + len(rule.cells)
        self._arms, self._terms = (
            Arms(rule.weights, rule.match),
            [(c, amounts_of(table, -1)) for c, table in rule.terms],
        )
        tables = [(*rule.weights, 0)] * sum(map(len, rule.arms)) + [(*table, 0) for _, table in rule.terms]
        self._origin = -sum(map(min, tables))
        low, high, span = (self._origin + bound for bound in (rule.low, rule.high, sum(map(max, tables))))
        limits = ((low, span), (0, high)) if easy else ((low, high),)
        self._goals = [goal_between(*limit, span, rule.negate) for limit in limits]
        self._exact = goal_between(low, high, span, rule.negate)
        self.easier = () if easy or rule.negate else (SightLengths(rule, rules, easy=True),)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, reached, starts, arms = grid.masks, 1 << self._origin, [], []
        for cell, amounts in self._terms:
            starts.append(reached)
            reached = amounts.advance(reached, masks[cell])
        for arm, variable in self._lines:
            lengths = -1 if variable is None else masks[variable]
            reached, arrivals = self._arms.along(masks, arm, lengths, reached)
            arms.append((arm, variable, lengths, arrivals))
        for goal in self._goals if reached & self._exact else [self._exact]:
            wanted, removals = reached & goal, list[tuple[int, int]]()
            for arm, variable, lengths, arrivals in reversed(arms):
                wanted, fitting, gone = self._arms.back(masks, arm, lengths, arrivals, wanted)
                removals += gone if variable is None else (*gone, (variable, lengths & ~fitting))
            for (cell, amounts), start in zip(self._terms[::-1], starts[::-1], strict=True):
                wanted, kept = amounts.retreat(start, wanted, masks[cell])
                removals.append((cell, masks[cell] ^ kept))
            yield from inferred(merged(removals) if reached & goal else None, partial(self._words, grid))

    def _words(self, grid: Grid, wanted: Removals) -> Wording:
        masks, lines, own = grid.masks, [], {0}
        for arm, variable in self._lines:
            totals, arrivals = self._arms.along(
                masks, arm, -1 if variable is None else masks[variable], 1 << self._origin
            )
            amounts = [total - self._origin for total in members(totals)]
            lines.append(
                clue_words.Line(arm[: len(arrivals)], amounts, any(v in arm or v == variable for v, _ in wanted))
            )
        for cell, term in self._terms:
            own = {before + amount for before in own for amount, giving in term.classes if masks[cell] & giving}
        return clue_words.sight(grid.board, self._rule, lines, own, bool(wanted))


propagator_for.register(Sight, SightLengths)
