"""Techniques that compare the digits of two sets of cells."""

from collections.abc import Iterator

from stepsolver.core.board import box_regions
from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.sets import balances
from techniques.sets.balance import SETS_AT_LIMIT
from techniques.sets.equal_cells import EQUAL_CELLS, Colouring
from techniques.sets.equal_sets import (
    LEFTOVERS,
    PHISTOMEFEL_RING,
    SET_EQUIVALENCE,
    EqualSets,
    equal_sets,
    leftover_regions,
)

TECHNIQUES: tuple[Technique, ...] = (LEFTOVERS, EQUAL_CELLS, PHISTOMEFEL_RING, SETS_AT_LIMIT, SET_EQUIVALENCE)


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    """Classics get none of these, so that their ratings stay on Sudoku Explainer's scale."""
    board = rules.board
    irregular = board.regions != box_regions(board.size)
    if irregular:
        yield from (EqualSets(rules, region, LEFTOVERS) for region in leftover_regions(rules))
    if irregular or any(primitive.source.clue is not None for primitive in rules.primitives):
        yield Finder(EQUAL_CELLS, Colouring(rules).find)
        yield from equal_sets(rules)
        yield from balances.rungs(rules)
