"""Cells of a renban or nabner whose digits let them be only alike, or only opposite."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.removals import as_premises
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.links import shade_words

REPEAT_OPPOSITE = Technique(
    "repeat-opposite",
    "Too close for one shade",
    2.0,
    "Values on a renban or nabner all differ, so two of its cells with the same digit differ in shade. On a nabner so "
    "do consecutive digits.",
    ("nabner-opposite",),
)
TOO_FAR_APART = Technique(
    "too-far-apart",
    "Too far apart",
    3.0,
    "With opposite signs, the digits a and b span a + b + 1 values, among them -1, 0 and 1. If a renban is shorter "
    "than that, or cannot hold those three, the two cells share a shade.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    digits, size = rules.board.digits, rules.board.size
    if lines := [rule for rule in rules.primitives if isinstance(rule, Run | Spaced) and rule.values != digits]:
        yield Finder(REPEAT_OPPOSITE, lambda grid: (found for line in lines for found in _too_close(grid, line)))
    if signed := [
        line
        for line in lines
        if isinstance(line, Run) and line.values == (*digits[:size], *(-d for d in digits[size:]))
    ]:
        yield Finder(TOO_FAR_APART, lambda grid: (found for line in signed for found in _too_far_apart(grid, line)))


def _too_close(grid: Grid, line: Run | Spaced) -> Iterator[Deduction]:
    """Two cells are opposite if in either shade their values would be equal, or on a nabner consecutive."""
    board, ranks = grid.board, grid.ranks
    for a, b in combinations((c for c in line.cells if not grid.settled >> c & 1 and ranks[c].bit_count() <= 3), 2):
        choices = product(members(ranks[a]), members(ranks[b]), (0, board.size))
        gap = max(abs(line.values[x + shade] - line.values[y + shade]) for x, y, shade in choices)
        if gap <= isinstance(line, Spaced) and grid.relations.opposite(a, b) is None:
            premises = as_premises(grid.rules, [(cell, ~board.spread(ranks[cell])) for cell in (a, b)])
            words, ties = partial(shade_words.too_close, grid, line, a, b, gap), (Related(a, b, True),)
            rating = REPEAT_OPPOSITE.rating + gap
            yield Deduction(REPEAT_OPPOSITE, premises, ties, words, cited(line), Marks(cells=(a, b)), rating)


def _too_far_apart(grid: Grid, line: Run) -> Iterator[Deduction]:
    """Non-zero cells of a signed renban are alike if it cannot hold the values between a negative and a positive."""
    board, find = grid.board, grid.relations.find
    least = {cell: lowest(grid.ranks[cell]) + board.low for cell in line.cells if not grid.settled >> cell & 1}
    if not any(least.values()):
        return
    anchor, (lacking, gone) = max(least, key=least.__getitem__), _missing_middle(grid, line)
    floor = max(1, board.low, 0 if lacking else len(line.cells) - least[anchor])
    classes = {find(cell)[0]: cell for cell in reversed(least) if least[cell] >= floor}
    if others := sorted(cell for root, cell in classes.items() if root != find(anchor)[0]):
        bounds = {anchor: floor if lacking else least[anchor]} | dict.fromkeys(others, floor)
        gone += [(cell, board.spread((1 << digit - board.low) - 1)) for cell, digit in bounds.items()]
        words = partial(shade_words.too_far_apart, board, line, bounds, lacking)
        ties, marks = tuple(Related(anchor, cell, False) for cell in others), Marks(cells=tuple(bounds))
        yield Deduction(TOO_FAR_APART, as_premises(grid.rules, gone), ties, words, cited(line), marks)


def _missing_middle(grid: Grid, line: Run) -> tuple[list[int], list[tuple[int, int]]]:
    """Any values among -1, 0 and 1 that the line cannot hold together, and the candidates gone that show it."""
    masks = {value: bitset(c for c, own in enumerate(line.values) if own == value) for value in (0, -1, 1)}
    places = {value: bitset(cell for cell in line.cells if grid.masks[cell] & mask) for value, mask in masks.items()}
    apart = any(places[1] & ~grid.rules.house_peers[cell] & ~(1 << cell) for cell in members(places[-1]))
    lacking = [value for value in masks if not places[value]][:1] or ([] if apart else [-1, 1])
    return lacking, [(cell, masks[value]) for value in lacking for cell in line.cells if not places[value] >> cell & 1]
