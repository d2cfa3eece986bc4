"""Numbers for the quantities that facts speak of."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from stepsolver.model.facts import Excludes
from stepsolver.model.primitives import Run, Sight
from stepsolver.model.quantities import Quantity
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import Formula
from stepsolver.referee.numbers import Arithmetic, Number


def excludes(formula: Formula, number: Number, fact: Excludes) -> int:
    """A literal for the number having none of the fact's values."""
    spans = []
    for gone, group in groupby(_values(fact.quantity), lambda value: fact.mask >> value - fact.quantity.low & 1):
        if gone:
            span = list(group)
            spans.append(formula.all_of(number.at_least(span[0]), -number.at_least(span[-1] + 1)))
    return -formula.any_of(spans)


def tied(formula: Formula, numbers: Arithmetic, quantity: Quantity, meanings: Iterable[tuple[int, Number]]) -> Number:
    """A number that equals each of some others under its guard, and is free where no guard holds."""
    meanings = list(meanings)

    def define(bound: int, literal: int) -> None:
        for guard, meaning in meanings:
            formula.equate(literal, meaning.at_least(bound), guard)

    return numbers.ordered(_values(quantity), define)


def lowest_value(grid: Cells, quantity: Quantity, rule: Run) -> Number:
    values = [grid.number(cell, rule.values) for cell in rule.cells]
    return _where_all(grid, quantity, lambda bound: (value.at_least(bound) for value in values))


def sight_length(grid: Cells, quantity: Quantity, rule: Sight) -> Number:
    arm = next(arm for arm in rule.arms if arm[:1] == (quantity.cell,))
    return _where_all(grid, quantity, lambda length: (grid.within(cell, rule.match) for cell in arm[:length]))


def case_held(formula: Formula, numbers: Arithmetic, choices: Sequence[int], guard: int) -> Number:
    """A witness: under the guard, the case at its value holds. It may be any that does, so a proof covers each."""
    witness = numbers.ordered(range(len(choices)))
    for case, choice in enumerate(choices):
        formula.add(-guard, -witness.at_least(case), witness.at_least(case + 1), choice)
    return witness


def _where_all(grid: Cells, quantity: Quantity, needs: Callable[[int], Iterable[int]]) -> Number:
    """The number that reaches a bound exactly when all that the bound needs holds."""
    return Number(_values(quantity), lambda bound: grid.formula.all_of(*needs(bound)))


def _values(quantity: Quantity) -> range:
    return range(quantity.low, quantity.high + 1)
