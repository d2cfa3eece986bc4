"""Totals over lines of sight."""

from collections.abc import Sequence
from functools import cached_property

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique, Trace
from stepsolver.model.primitives import Sight
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.arms import Arms, advance, classes_of, retreat
from stepsolver.techniques.totals.cuts import united
from stepsolver.techniques.totals.equation import LONGEST_REASON, cited, span_of
from stepsolver.techniques.totals.sums import goal_between
from stepsolver.words.phrases import capital, listed, numbers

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


class SightLengths(Watcher):
    """A candidate stays only if every arm can stop somewhere so that the total is met. Digits may repeat.

    Sets of totals are shifted along each arm in turn. They start at `origin`, so that none falls below zero.
    """

    technique = SIGHT_LENGTHS

    def __init__(self, rules: Rules, rule: Sight) -> None:
        self.rules, self.board, self.rule = rules, rules.board, rule
        self.cells, self.clues, self.cost = rule.cells, cited(rule.source), 6 + len(rule.cells)
        self._arms = Arms(rule.weights, rule.match)
        tables = [(*rule.weights, 0)] * sum(map(len, rule.arms)) + [(*table, 0) for _, table in rule.terms]
        self._origin = -sum(map(min, tables))
        span = self._origin + sum(map(max, tables))
        self._goal = self.goal(span)
        self._terms = [(cell, classes_of(table, -1)) for cell, table in rule.terms]

    def goal(self, span: int) -> int:
        rule = self.rule
        return goal_between(rule.low + self._origin, rule.high + self._origin, span, rule.negate)

    @cached_property
    def simpler(self) -> tuple[Watcher, ...]:  # type: ignore[override]
        return () if self.rule.negate else (SightBounds(self.rules, self.rule),)

    def narrow(self, masks: Masks) -> Cuts | None:
        return self.cuts(masks, self._goal)

    def cuts(self, masks: Masks, goal: int) -> Cuts | None:
        reached, starts, arms = 1 << self._origin, [], []
        for cell, classes in self._terms:
            starts.append(reached)
            reached = advance(reached, classes, masks[cell])
        for arm in self.rule.arms:
            reached, along = self._arms.along(masks, arm, reached)
            arms.append(along)
        if not (needed := reached & goal):
            return None
        cuts: list[tuple[int, int]] = []
        for arm, along in zip(self.rule.arms[::-1], arms[::-1], strict=True):
            needed, gone = self._arms.back(masks, arm, along, needed)
            cuts += gone
        for (cell, classes), start in zip(self._terms[::-1], starts[::-1], strict=True):
            needed, kept = retreat(start, needed, classes, masks[cell])
            if masks[cell] != kept:
                cuts.append((cell, masks[cell] ^ kept))
        return united(masks, cuts)

    def lengths(self, masks: Masks, arm: Sequence[int]) -> list[int]:
        """What one arm can add."""
        return [total - self._origin for total in members(self._arms.along(masks, arm, 1 << self._origin)[0])]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        return self._reason(masks, wanted, [numbers(self.lengths(masks, arm)) for arm in self.rule.arms])

    def _reason(self, masks: Masks, wanted: Cuts | None, amounts: Sequence[str]) -> Reason:
        rule = self.rule
        clauses = [f"{amount} {self._direction(arm)}" for arm, amount in zip(rule.arms, amounts, strict=True) if arm]
        sees = f"It can see {listed(clauses) or 'nothing'}."
        if wanted is None:
            result = " That cannot add up."
        elif lines := [self._demand(masks, arm, wanted) for arm in rule.arms if any(c in arm for c, _ in wanted)]:
            result = f" That adds up only if it sees {listed(lines)}."
        elif len(clauses) > 1:
            result = f" That makes {numbers(self._in_all(masks, self.rule.arms))} in all."
        else:
            result = ""
        text = f"{self._statement(masks)} {sees}{result}"
        if len(text) > LONGEST_REASON:
            text = f"{self._statement(masks)} No other lengths of its lines of sight add up to that."
        reach = [self._arms.along(masks, arm, 1 << self._origin)[1] for arm in rule.arms]
        traces = (
            Trace("sight", (self.cells[0], *arm[: len(along)])) for arm, along in zip(rule.arms, reach, strict=True)
        )
        return Reason(text, Marks(cells=self.cells[:1], traces=tuple(t for t in traces if len(t.cells) > 1)))

    def _in_all(self, masks: Masks, arms: Sequence[Sequence[int]]) -> set[int]:
        totals = {0}
        for arm in arms:
            totals = {before + length for before in totals for length in self.lengths(masks, arm)}
        return totals

    def _demand(self, masks: Masks, arm: Sequence[int], wanted: Cuts) -> str:
        others = self._in_all(masks, [other for other in self.rule.arms if other is not arm])
        rule, rests = self.rule, {before + amount for before in others for amount in self._own(masks)}
        fits = [
            n for n in self.lengths(masks, arm) if any((rule.low <= n + r <= rule.high) != rule.negate for r in rests)
        ]
        return f"{numbers(fits or self.lengths(masks, arm))} {self._direction(arm)}"

    def _own(self, masks: Masks) -> set[int]:
        """What the terms can add together."""
        totals = {0}
        for cell, classes in self._terms:
            totals = {before + amount for before in totals for amount, giving in classes if masks[cell] & giving}
        return totals

    def _statement(self, masks: Masks) -> str:
        rule = self.rule
        verb = f"{'must not' if rule.negate else 'must'} see"
        amount = numbers(rule.low - own for own in self._own(masks))
        if rule.low != rule.high:
            amount = span_of(rule.low - max(self._own(masks)), rule.high - min(self._own(masks)))
        measure = rule.measure.removesuffix("s") if amount == "1" else rule.measure
        what = f"{amount} {measure}" if rule.counts else f"{rule.measure} that total {amount}"
        return f"{capital(rule.source.name)} {verb} {what} besides its own."

    def _direction(self, arm: Sequence[int]) -> str:
        size = self.board.size
        down, right = arm[0] // size - self.cells[0] // size, arm[0] % size - self.cells[0] % size
        words = ["up"] * (down < 0) + ["down"] * (down > 0) + ["left"] * (right < 0) + ["right"] * (right > 0)
        return "-".join(words)


class SightBounds(SightLengths):
    """As `SightLengths`, but asks only that the total be not too large, or not too small."""

    technique = SIGHT_BOUNDS
    used = "ladder"
    simpler = ()

    def goal(self, span: int) -> int:
        self._ceiling = goal_between(0, self.rule.high + self._origin, span)
        return goal_between(self.rule.low + self._origin, span, span)

    def narrow(self, masks: Masks) -> Cuts | None:
        short, over = self.cuts(masks, self._goal), self.cuts(masks, self._ceiling)
        if short is None or over is None:
            return None
        return united(masks, short + over) or ()
