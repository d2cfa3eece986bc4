"""Clauses for counts of digits, lines of sight and equal segments."""

from collections import Counter
from itertools import groupby, pairwise

from stepsolver.model.bitset import members
from stepsolver.model.primitives import Contains, EqualSegments, Sight
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic, Number, constant


def contains(grid: Cells, numbers: Arithmetic, rule: Contains, guard: int) -> None:
    for rank, times in Counter(rule.ranks).items():
        count = numbers.count(grid.digits[cell][rank] for cell in rule.cells)
        grid.formula.add(-guard, count.at_least(times) if times > 1 else grid.present(rule.cells, rank))


def sight(grid: Cells, numbers: Arithmetic, rule: Sight, guard: int) -> None:
    weights = {rule.weights[candidate] for candidate in members(rule.match)}
    arms = []
    for arm in rule.arms:
        beyond = constant(0)
        for cell in reversed(arm):
            own = constant(min(weights)) if len(weights) == 1 else grid.number(cell, rule.weights)
            beyond = numbers.gated(grid.within(cell, rule.match), numbers.total([own, beyond]))
        arms.append(beyond)
    terms = [grid.number(cell, table) for cell, table in rule.terms]
    whole = numbers.total([numbers.total(arms), numbers.total(terms)])
    numbers.confine(whole, rule.low, rule.high, guard, rule.negate)


def equal_segments(grid: Cells, numbers: Arithmetic, rule: EqualSegments, guard: int) -> list[tuple[int, Number]]:
    """A running total restarts at each change of shade, and must equal one target wherever a segment ends.

    The two are compared up to the total of a house. Larger totals are rare, so they wait for a model that needs them.
    Gives each segment's total, with a guard for there being such a segment.
    """
    formula, ends = grid.formula, _segment_ends(grid, numbers, rule, guard)
    target = numbers.ordered(value + step for _, running in ends for value in running.values for step in (0, 1))

    def compare(bound: int) -> None:
        for ending, running in ends:
            formula.equate(running.at_least(bound), target.at_least(bound), ending)

    def inspector() -> bool:
        candidates = grid.board.candidates_of(grid.filling())
        line = [candidates[cell] for cell in rule.cells]
        runs = [sum(rule.values[c] for c in run) for _, run in groupby(line, lambda c: c >= grid.board.size)]
        if rule.closed and len(runs) > 1 and len(runs) % 2:
            runs[0] += runs.pop()
        for bound in sorted(set(runs))[1:]:
            compare(bound)
        return len(set(runs)) == 1

    usual = sum(grid.board.digits[: grid.board.size])
    for bound in target.values:
        if abs(bound) <= usual + 1:
            compare(bound)
    formula.inspect(guard, inspector)
    return ends


def whole_loop(grid: Cells, numbers: Arithmetic, rule: EqualSegments, guard: int) -> list[tuple[int, Number]]:
    """The one segment that has no end, which is a loop of one shade: a guard for it, and its total."""
    if not rule.closed:
        return []
    one_shade = grid.formula.all_of(guard, *(-grid.opposite(*pair) for pair in pairwise(rule.cells)))
    return [(one_shade, numbers.total([grid.number(cell, rule.values) for cell in rule.cells]))]


def _segment_ends(grid: Cells, numbers: Arithmetic, rule: EqualSegments, guard: int) -> list[tuple[int, Number]]:
    """For each cell, a guard for a segment ending there, and that segment's total. A loop is walked twice."""
    cells, ends = rule.cells, []
    carried = constant(0)
    for index, cell in enumerate(cells * 2 if rule.closed else cells):
        last = not rule.closed and index == len(cells) - 1
        changes = TRUE if last else grid.opposite(cell, cells[(index + 1) % len(cells)])
        running = numbers.plus(grid.number(cell, rule.values), carried)
        carried = numbers.gated(-changes, running)
        ends.append((grid.formula.all_of(guard, changes), running))
    return [(ending, running) for ending, running in ends[-len(cells) :] if ending != FALSE]
