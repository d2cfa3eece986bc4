"""How many houses the proof of one direct step may draw on."""

from stepsolver.model.bitset import bitset
from stepsolver.model.facts import Lacks
from stepsolver.model.rules import Rules
from stepsolver.verify.record import SavedStep

_SMALLEST = 9
"""A smaller grid has the caps of this size."""
_LONG_PATTERNS = 4.0
"""The rating from which a step may be a chain, a large fish or an equation between sets."""


def house_cap(rules: Rules, step: SavedStep) -> int:
    """12 on a 9x9 grid for a plain, easy step, and 18 for any other."""
    size = max(rules.board.size, _SMALLEST)
    if not step.clues and (step.rating or 0) < _LONG_PATTERNS:
        return size + 3
    return max(2 * size, _paired_houses(rules, step))


def _paired_houses(rules: Rules, step: SavedStep) -> int:
    """A deadly pattern of cells with two digits each may cover the whole grid, and needs every house that it is in."""
    board = rules.board
    left = dict.fromkeys(step.pattern or (), board.full)
    for fact in step.premises:
        if isinstance(fact, Lacks) and fact.cell in left:
            left[fact.cell] &= ~fact.mask
    pairs = bitset(cell for cell, mask in left.items() if board.ranks(mask).bit_count() == 2)
    return sum(bool(house.bits & pairs) for house in board.houses)
