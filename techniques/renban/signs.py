"""Cells of a renban or nabner whose digits let them be only alike, or only opposite."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.removals import as_premises
from stepsolver.model.bitset import lowest, members
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.renban import words
from stepsolver.techniques.renban.limits import Grounds, remaining
from stepsolver.techniques.renban.line import Line, lines_of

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
    if lines := [line for line in lines_of(rules) if not line.scale.plain]:
        yield Finder(REPEAT_OPPOSITE, lambda grid: (found for line in lines for found in _too_close(grid, line)))
    if signed := [line for line in lines if line.scale.signed and not line.spaced]:
        yield Finder(TOO_FAR_APART, lambda grid: (found for line in signed for found in _too_far_apart(grid, line)))


def _too_close(grid: Grid, line: Line) -> Iterator[Deduction]:
    """Two cells are opposite if in either shade their values would be equal, or on a nabner consecutive."""
    board, ranks, values = grid.board, grid.ranks, line.rule.values
    for a, b in combinations((c for c in line.cells if not grid.settled >> c & 1 and ranks[c].bit_count() <= 3), 2):
        choices = product(members(ranks[a]), members(ranks[b]), (0, board.size))
        gap = max(abs(values[x + shade] - values[y + shade]) for x, y, shade in choices)
        if gap <= line.spaced and grid.relations.opposite(a, b) is None:
            premises = as_premises(grid.rules, [(cell, ~board.spread(ranks[cell])) for cell in (a, b)])
            text, ties = partial(words.too_close, grid, line, a, b, gap), (Related(a, b, True),)
            rating = REPEAT_OPPOSITE.rating + gap
            yield Deduction(REPEAT_OPPOSITE, premises, ties, text, line.clues, Marks(cells=(a, b)), rating)


def _too_far_apart(grid: Grid, line: Line) -> Iterator[Deduction]:
    """Non-zero cells of a signed renban are alike if it cannot hold the values between a negative and a positive."""
    board, find = grid.board, grid.relations.find
    least = {cell: lowest(grid.ranks[cell]) + board.low for cell in line.cells if not grid.settled >> cell & 1}
    if not any(least.values()):
        return
    crossing = line.shapes.with_values[line.scale.rank_levels[max(0, 1 - board.low)], 2]
    one_sign = not crossing & remaining(line.state(grid.masks), grid.masks, True)
    anchor = max(least, key=least.__getitem__)
    far = max(1, len(line.cells) - least[anchor])
    classes = {find(cell)[0]: cell for cell in reversed(least) if least[cell] >= (1 if one_sign else far)}
    if others := sorted(cell for root, cell in classes.items() if root != find(anchor)[0]):
        bounds, gone = {anchor: least[anchor]} | dict.fromkeys(others, far), []
        text = partial(words.too_far_apart, line, bounds)
        if any(least[cell] < far for cell in others):
            grounds, bounds = Grounds(line, grid.masks, True, crossing), dict.fromkeys(bounds, 1)
            text, gone = partial(words.one_sign, grounds, bounds), list(grounds.premises())
        gone += [(cell, board.spread((1 << max(0, digit - board.low)) - 1)) for cell, digit in bounds.items()]
        ties, marks = tuple(Related(anchor, cell, False) for cell in others), Marks(cells=tuple(bounds))
        yield Deduction(TOO_FAR_APART, as_premises(grid.rules, gone), ties, text, line.clues, marks)
