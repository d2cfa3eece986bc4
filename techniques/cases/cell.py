"""What cells can be: the candidates that a rule bars outright, a last shade, and no repeats."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from stepsolver.engine.propagator import BROKEN, Finder, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Lacks, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Allow, Distinct
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases import words
from stepsolver.techniques.cases.alternatives import CONDITION
from stepsolver.techniques.strongest import propagator_for

RESTRICTION = Technique(
    "restriction",
    "Restricted cell",
    1.0,
    "Some clues speak of single cells: even, odd, or a given set of digits. Remove every candidate that they forbid.",
)
LAST_SHADE = Technique(
    "last-shade",
    "Last shade",
    1.0,
    "A candidate is a digit in a shade. When every candidate that a cell has left is of one shade, so is the cell.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    if rules.board.shading:
        yield Finder(LAST_SHADE, _last_shades)
    yield from (_restriction(rule, rules) for rule in rules.all(Allow))


@propagator_for.register
def _restriction(rule: Allow, rules: Rules) -> Propagator:
    tell = partial(words.restriction, rules.board, rule)
    return Barred(RESTRICTION, cited(rule), rule.cells, rules.board.full & ~rule.mask, tell)


@dataclass(eq=False)
class Barred(Propagator):
    """The clues rule `mask` out of each variable, whatever the grid holds."""

    technique: Technique
    clues: tuple[int, ...] = field()
    variables: tuple[int, ...]
    mask: int
    tell: Callable[[Removals], Wording]
    cost = 3

    def infer(self, grid: Grid) -> Iterator[Inference]:
        if removals := tuple(
            [(variable, self.mask) for variable in self.variables if grid.masks[variable] & self.mask]
        ):
            yield Inference(removals, lambda wanted: Reason(partial(self.tell, wanted), premises=()))


def _last_shades(grid: Grid) -> Iterator[Deduction]:
    """A cell that has lost every candidate of one shade has the other."""
    board = grid.board
    for cell in members(board.everywhere ^ grid.settled):
        if (shade := board.shade_of(grid.masks[cell])) is not None:
            tell = partial(words.last_shade, board, cell, shade)
            yield Deduction(LAST_SHADE, (Lacks(cell, board.shade_mask(not shade)),), (Shade(cell, shade),), tell)


@propagator_for.register(Distinct)
class NoRepeats(Propagator):
    """For a ban on repeats that holds in only one case of a clue, and so cannot be left to the grid's peers."""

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
            tell = partial(words.no_repeats, board, ranks)
            yield Inference(BROKEN if broken else removals, lambda wanted: Reason(partial(tell, wanted)))
