"""Clauses for primitives about neighbours, sets of values and state machines."""

from itertools import combinations, pairwise

from stepsolver.model.bitset import bitset, members
from stepsolver.model.machine import DEAD, machine_of
from stepsolver.model.primitives import Links, Run, Scan, Spaced
from stepsolver.referee.cells import Cells, masks_by_value
from stepsolver.referee.formula import FALSE, TRUE

_Moves = list[tuple[int, int]]
"""The ways out of one state: a candidate and the state that it leads to."""


def links(grid: Cells, rule: Links, guard: int) -> None:
    candidates = range(len(rule.follows))
    precedes = tuple(bitset(c for c in candidates if rule.follows[c] >> later & 1) for later in candidates)
    for cell, following in pairwise(rule.cells):
        for here, there, table in ((cell, following, rule.follows), (following, cell, precedes)):
            supports = tuple(mask & grid.domains[there] for mask in table)
            for support in masks_by_value(supports, grid.domains[here]):
                confined = bitset(c for c in candidates if not supports[c] & ~support)
                grid.formula.add(-guard, -grid.within(here, confined), grid.within(there, support))


def run(grid: Cells, rule: Run, guard: int) -> None:
    formula, length = grid.formula, len(rule.cells)
    present = _distinct_values(grid, rule, guard)
    starts = {low: formula.new() for low in present if all(low + step in present for step in range(length))}
    formula.add(-guard, *starts.values())
    for value, literal in present.items():
        formula.add(-guard, -literal, *(start for low, start in starts.items() if low <= value < low + length))
        for low, start in starts.items():
            formula.add(-start, literal if low <= value < low + length else -literal)


def spaced(grid: Cells, rule: Spaced, guard: int) -> None:
    present = _distinct_values(grid, rule, guard)
    for value, literal in present.items():
        grid.formula.add(-guard, -literal, -present.get(value + 1, FALSE))
    # Each cell uses up one of these pairs of values. Saying so spares the solver a pigeonhole proof.
    for offset in (0, 1):
        pairs = sorted({(value + offset) // 2 for value in present})
        used = [grid.formula.any_of(present.get(2 * pair - offset + i, FALSE) for i in (0, 1)) for pair in pairs]
        spare = len(used) - len(rule.cells)
        if spare < 2:
            for chosen in combinations(used, max(spare + 1, 0)):
                grid.formula.add(-guard, *chosen)


def _distinct_values(grid: Cells, rule: Run | Spaced, guard: int) -> dict[int, int]:
    """Bar repeated values, and give a literal for each value being on the line."""
    present = {}
    for value, mask in sorted(masks_by_value(rule.values, grid.board.full).items()):
        places = {cell: grid.within(cell, mask) for cell in rule.cells if grid.domains[cell] & mask}
        one_digit = grid.board.ranks(mask).bit_count() == 1
        for cell, other in combinations(places, 2):
            if not (one_digit and grid.apart(cell, other) == TRUE):
                grid.formula.add(-guard, -places[cell], -places[other])
        if places:
            present[value] = grid.formula.any_of(places.values())
    return present


def scan(grid: Cells, rule: Scan, guard: int) -> None:
    """A decision diagram, built from the end, with one node for all the states that have the same future."""
    formula = grid.formula
    layers, last = _unroll(grid, rule)
    nodes = {state: formula.new() for state in last}
    for cell, layer in zip(reversed(rule.cells), reversed(layers), strict=True):
        merged: dict[tuple[tuple[int, int], ...], int] = {}
        earlier = {}
        for state, moves in layer.items():
            if edges := tuple((candidate, nodes[after]) for candidate, after in moves if after in nodes):
                earlier[state] = merged[edges] = merged.get(edges) or formula.new()
        _join_layers(grid, cell, merged, guard)
        nodes = earlier
    formula.add(-guard, nodes.get(0, FALSE))


def _unroll(grid: Cells, rule: Scan) -> tuple[list[dict[int, _Moves]], list[int]]:
    """The moves from each state that can be reached at each position, and the accepting state if it can be."""
    machine = machine_of(rule, members(grid.board.full))
    layers, states = [], [0] * bool(machine[0])
    for cell, table in zip(rule.cells, machine, strict=True):
        grid.formula.clock.check()
        candidates = members(grid.domains[cell])
        layers.append(
            {state: [(c, after) for c in candidates if (after := table[state][c]) != DEAD] for state in states}
        )
        states = list(dict.fromkeys(after for moves in layers[-1].values() for _, after in moves))
    return layers, states


def _join_layers(grid: Cells, cell: int, nodes: dict[tuple[tuple[int, int], ...], int], guard: int) -> None:
    """A node leads along one of its edges. A later node, and a candidate, each need an edge that is taken."""
    formula = grid.formula
    arrivals: dict[int, list[int]] = {}
    carriers: dict[int, list[int]] = {candidate: [] for candidate in members(grid.domains[cell])}
    for edges, node in nodes.items():
        masks: dict[int, int] = {}
        for candidate, child in edges:
            masks[child] = masks.get(child, 0) | 1 << candidate
        taken = {child: formula.all_of(node, grid.within(cell, mask)) for child, mask in masks.items()}
        formula.add(-node, *taken.values())
        for child, edge in taken.items():
            formula.add(-edge, child)
            arrivals.setdefault(child, []).append(edge)
        for candidate, child in edges:
            carriers[candidate].append(taken[child])
    for child, ways in arrivals.items():
        formula.add(-child, *ways)
    for candidate, ways in carriers.items():
        formula.add(-guard, -grid.within(cell, 1 << candidate), *ways)
