"""Whole numbers in the order encoding: one literal for each "at least k", made only when something asks for it."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence

from stepsolver.referee.formula import FALSE, TRUE, Formula


class Number:
    """`values` lists, in order, all that it may be. `threshold(k)` is asked only for those above the least."""

    def __init__(self, values: Iterable[int], threshold: Callable[[int], int]) -> None:
        self.values = sorted(set(values))
        self._threshold = threshold
        self._literals: dict[int, int] = {}

    def at_least(self, bound: int) -> int:
        literal = self._literals.get(bound)
        if literal is None:
            index = bisect_left(self.values, bound)
            if index in (0, len(self.values)):
                literal = FALSE if index else TRUE
            elif self.values[index] == bound:
                literal = self._threshold(bound)
            else:
                literal = self.at_least(self.values[index])
            self._literals[bound] = literal
        return literal


def constant(value: int) -> Number:
    return Number((value,), lambda _: TRUE)


def negated(number: Number) -> Number:
    return Number((-value for value in number.values), lambda bound: -number.at_least(1 - bound))


class Arithmetic:
    """Builds numbers from others. Each is fully defined by its parts, so rules under any guard can share it."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._sums: dict[tuple[Number, Number], Number] = {}
        self._flags: dict[tuple[int, int], Number] = {}
        self._undefined: list[tuple[Callable[[int, int], None], int, int]] = []

    def flag(self, literal: int, weight: int = 1) -> Number:
        """`weight` if the literal holds, else 0."""
        if literal in (TRUE, FALSE):
            return constant(weight if literal == TRUE else 0)
        number = Number((0, weight), lambda _: literal if weight > 0 else -literal)
        return self._flags.setdefault((literal, weight), number)

    def gated(self, literal: int, number: Number) -> Number:
        """The number if the literal holds, else 0."""
        if literal in (TRUE, FALSE):
            return number if literal == TRUE else constant(0)

        def threshold(bound: int) -> int:
            reached = number.at_least(bound)
            return self._formula.all_of(literal, reached) if bound > 0 else self._formula.any_of((-literal, reached))

        return Number((0, *number.values), threshold)

    def total(self, numbers: Sequence[Number]) -> Number:
        fixed = sum(number.values[0] for number in numbers if len(number.values) == 1)
        varying = [number for number in numbers if len(number.values) > 1]
        if not varying:
            return constant(fixed)
        rest = self._tree(varying)
        return Number((v + fixed for v in rest.values), lambda bound: rest.at_least(bound - fixed)) if fixed else rest

    def count(self, literals: Iterable[int]) -> Number:
        return self.total([self.flag(literal) for literal in literals])

    def plus(self, first: Number, second: Number) -> Number:
        if (first, second) not in self._sums:
            short, long = sorted((first, second), key=lambda number: len(number.values))
            values: set[int] = set()
            for value in short.values:
                self._formula.clock.check()
                values.update(map(value.__add__, long.values))
            self._sums[first, second] = self.ordered(values, lambda k, literal: self._define(short, long, k, literal))
        return self._sums[first, second]

    def ordered(self, values: Iterable[int], define: Callable[[int, int], None] = lambda *_: None) -> Number:
        """A number with variables of its own. `define(k, literal)` ties each to its meaning."""
        made: list[tuple[int, int]] = []

        def threshold(bound: int) -> int:
            literal, index = self._formula.new(), bisect_left(made, (bound, 0))
            if index:
                self._formula.add(-literal, made[index - 1][1])
            if index < len(made):
                self._formula.add(literal, -made[index][1])
            insort(made, (bound, literal))
            self._schedule(define, bound, literal)
            return literal

        return Number(values, threshold)

    def confine(self, number: Number, low: int, high: int, guard: int, negate: bool = False) -> None:
        """Under the guard, the number is between `low` and `high`; or is not, if `negate`."""
        enough, excess = number.at_least(low), number.at_least(high + 1)
        if negate:
            self._formula.add(-guard, -enough, excess)
        else:
            self._formula.add(-guard, enough)
            self._formula.add(-guard, -excess)

    def equate(self, first: Number, second: Number, guard: int) -> None:
        """Under the guard the two are equal. The one with few values comes second."""
        for bound in sorted({value + step for value in second.values for step in (0, 1)}):
            self._formula.equate(first.at_least(bound), second.at_least(bound), guard)

    def _tree(self, numbers: Sequence[Number]) -> Number:
        half = len(numbers) // 2
        return self.plus(self._tree(numbers[:half]), self._tree(numbers[half:])) if half else numbers[0]

    def _schedule(self, define: Callable[[int, int], None], bound: int, literal: int) -> None:
        """Define thresholds from a queue, as recursion along a long line would overflow the stack."""
        self._undefined.append((define, bound, literal))
        if len(self._undefined) == 1:
            for waiting, its_bound, its_literal in self._undefined:
                waiting(its_bound, its_literal)
            self._undefined.clear()

    def _define(self, short: Number, long: Number, bound: int, literal: int) -> None:
        add = self._formula.add
        for value in short.values:
            rest = long.at_least(bound - value)
            if rest != FALSE:
                add(literal, -short.at_least(value), -rest)
            if rest == TRUE:
                break
            add(-literal, short.at_least(value + 1), rest)
