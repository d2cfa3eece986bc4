"""Techniques that compare the digits of two sets of cells."""

from collections.abc import Iterator

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Watcher
from stepsolver.model.board import box_regions
from stepsolver.model.primitives import Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets import balances, forty_five
from stepsolver.techniques.sets.equal_cells import EQUAL_CELLS, Colouring
from stepsolver.techniques.sets.equal_sets import (
    LEFTOVERS,
    EqualSets,
    equal_sets,
    leftover_regions,
)
from stepsolver.techniques.totals.equation import Equation


def propagators(rules: Rules) -> Iterator[Watcher | Finder]:
    """Classics get none of these, so that their ratings stay on Sudoku Explainer's scale."""
    board = rules.board
    irregular = board.regions != box_regions(board.size)
    if irregular:
        yield from (EqualSets(rules, region, LEFTOVERS) for region in leftover_regions(rules))
    if irregular or any(primitive.source.clue is not None for primitive in rules.primitives):
        yield Finder(EQUAL_CELLS, Colouring(rules).find)
        yield from equal_sets(rules)
        yield from balances.rungs(rules)
    if equations := [Equation(rules, total) for total in rules.all(Total)]:
        yield from forty_five.rungs(rules, equations)
