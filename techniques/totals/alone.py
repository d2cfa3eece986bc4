"""A sight clue so small that it would cut its own cell off from the rest of its shade."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Sight
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals import clue_words
from stepsolver.techniques.totals.equation import Needs, by_own_shade
from stepsolver.techniques.totals.sight import SightLengths

NEVER_ALONE = Technique(
    "never-alone",
    "A sight clue is never alone",
    2.3,
    "A clue that sees along its own shade in every direction cannot see just itself, if that shade is connected and "
    "has another cell.",
)

_ROOMY = 4
"""On a board this wide, some 2x2 block misses any one cell."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    if (shading := rules.board.shading) and shading.connected:
        for clue in by_own_shade(rules, Sight):
            if alone := _alone(rules, clue) & sum(map(rules.board.shade_mask, shading.connected)):
                yield NeverAlone(rules, clue[0][0], alone)


def _alone(rules: Rules, clue: Sequence[tuple[Sight, Needs]]) -> int:
    """The candidates of the clue's cell that give all its neighbours the other shade."""
    board, blank, found = rules.board, Grid.empty(rules), 0
    for rule, needs in clue:
        cell, lengths = rule.cells[0], SightLengths(rule, rules)
        if {*dict(needs)} <= {cell} and {*board.neighbours[cell]} <= {arm[0] for arm in rule.arms if arm}:
            for candidate in members(dict(needs).get(cell, board.full)):
                supposed = blank.without([(cell, ~(1 << candidate))])
                left = supposed.without(cut for each in lengths.inferences(supposed) for cut in each.removals).masks
                if all(board.shade_of(left[near]) == (candidate < board.size) for near in board.neighbours[cell]):
                    found |= 1 << candidate
    return found


class NeverAlone(Propagator):
    """The shade has another cell if one is known, or if the other shade may not fill a 2x2 block."""

    technique = NEVER_ALONE
    wakes_on = "shades"
    used = "ladder"

    def __init__(self, rules: Rules, rule: Sight, alone: int) -> None:
        board, self._rule, self.clues = rules.board, rule, cited(rule)
        banned = board.shading.no_2x2 if board.shading and board.size >= _ROOMY else ()
        self._always = alone & sum(board.shade_mask(not shaded) for shaded in banned)
        self._if_known = alone ^ self._always
        self.variables = tuple(board.cells) if self._if_known else rule.cells[:1]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, cell = grid.board, self._rule.cells[0]
        if self._always:
            yield self._inference(grid, self._always, ())
        for shaded in (False, True) if self._if_known else ():
            others = members(
                bitset(c for c in self.variables if board.shade_of(grid.masks[c]) == shaded) & ~(1 << cell)
            )
            if others and (alone := self._if_known & board.shade_mask(shaded)):
                yield self._inference(grid, alone, ((others[0], board.shade_mask(not shaded)),))

    def _inference(self, grid: Grid, alone: int, premises: Needs) -> Inference:
        words = partial(clue_words.never_alone, grid.board, self._rule, [cell for cell, _ in premises])
        return Inference(((self._rule.cells[0], alone),), lambda wanted: Reason(partial(words, wanted), premises))
