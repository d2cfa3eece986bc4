"""No repeats, where that holds only in one case of a clue and so cannot be left to the grid's peers."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Distinct
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases.alternatives import CONDITION
from stepsolver.techniques.cases.cell_words import no_repeats
from stepsolver.techniques.strongest import propagator_for


@propagator_for.register(Distinct)
class NoRepeats(Propagator):
    """A digit that is known in one cell leaves the others, and the cells need as many digits as they are."""

    technique = CONDITION
    wakes_on = "digits"
    cost = 6

    def __init__(self, rule: Distinct, rules: Rules) -> None:
        self.variables, self.clues = rule.cells, cited(rule)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board = grid.board
        ranks = {cell: board.ranks(grid.masks[cell]) for cell in self.variables}
        used = union(known := [own for own in ranks.values() if own.bit_count() == 1])
        broken = used.bit_count() < len(known) or union(ranks.values()).bit_count() < len(ranks)
        removals = tuple([(cell, board.spread(used)) for cell, own in ranks.items() if own & used and own & own - 1])
        if broken or removals:
            yield Inference(BROKEN if broken else removals, lambda cut: Reason(partial(no_repeats, board, ranks, cut)))
