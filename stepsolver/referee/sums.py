"""Clauses for primitives that add or count."""

from collections import Counter
from itertools import combinations, groupby
from math import comb

from stepsolver.core.bitset import bitset, members
from stepsolver.core.primitives import Contains, EqualSegments, Sight, Total
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE
from stepsolver.referee.numbers import Arithmetic, Number, constant

_MOST_COMBINATIONS = 2000


def contains(grid: Cells, numbers: Arithmetic, rule: Contains, guard: int) -> None:
    for rank, times in Counter(rule.ranks).items():
        count = numbers.count(grid.digits[cell][rank] for cell in rule.cells)
        grid.formula.add(-guard, count.at_least(times) if times > 1 else grid.present(rule.cells, rank))


def total(grid: Cells, numbers: Arithmetic, rule: Total, guard: int) -> None:
    if rule.distinct:
        grid.distinct(rule.cells, guard)
    if _is_cage(grid, rule):
        _combinations(grid, rule, guard)
    terms = {cell: grid.number(cell, table) for cell, table in zip(rule.cells, rule.tables, strict=True)}
    added = numbers.total([term for cell, term in terms.items() if cell not in rule.target])
    whole = numbers.total([added, numbers.total([term for cell, term in terms.items() if cell in rule.target])])
    numbers.confine(whole, rule.low, rule.high, guard, rule.negate)


def _is_cage(grid: Cells, rule: Total) -> bool:
    """Whether the total depends only on which different digits the cells hold."""
    size = grid.board.size
    if len(set(rule.tables)) != 1 or rule.negate or comb(size, len(rule.cells)) > _MOST_COMBINATIONS:
        return False
    table = rule.tables[0]
    ignores_shade = table[:size] == table[-size:]
    return ignores_shade and (rule.distinct or all(grid.apart(*pair) for pair in combinations(rule.cells, 2)))


def _combinations(grid: Cells, rule: Total, guard: int) -> None:
    """Redundant, but it shows at once which digits a cage must hold and cannot hold."""
    present = [grid.present(rule.cells, rank) for rank in range(grid.board.size)]
    ranks = [rank for rank, literal in enumerate(present) if literal != FALSE]
    chosen = {
        bitset(digits): grid.formula.new()
        for digits in combinations(ranks, len(rule.cells))
        if rule.low <= sum(rule.tables[0][rank] for rank in digits) <= rule.high
    }
    grid.formula.add(-guard, *chosen.values())
    for rank in ranks:
        for wanted, literal in ((1, present[rank]), (0, -present[rank])):
            agreeing = [choice for digits, choice in chosen.items() if digits >> rank & 1 == wanted]
            grid.formula.add(-guard, -literal, *agreeing)
            for choice in agreeing:
                grid.formula.add(-choice, literal)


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


def equal_segments(grid: Cells, numbers: Arithmetic, rule: EqualSegments, guard: int) -> None:
    """A running total restarts at each change of shade, and must equal one target wherever a segment ends.

    The two are compared up to the total of a house. Larger totals are rare, so they wait for a model that needs them.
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
