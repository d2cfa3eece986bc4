"""Two sets of cells that hold the same digits, because equally many houses cover each."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import present
from stepsolver.model.board import Removals, box_regions
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.sets import words
from stepsolver.techniques.totals.regions import Region, crossings, line_runs, ring

LEFTOVERS = Technique(
    "law-of-leftovers",
    "Law of leftovers",
    3.6,
    "Some rows hold the same digits as equally many regions. Drop the cells that they share: the cells of the regions "
    "that stick out hold the same digits as the cells of the rows that are left uncovered.",
)
PHISTOMEFEL_RING = Technique(
    "phistomefel-ring",
    "Phistomefel ring",
    5.5,
    "Columns 1, 2, 8 and 9 hold the same digits as rows 3 and 7 with boxes 4 and 6. Drop the cells that they share: "
    "the four corner blocks hold the same 16 digits as the ring round the centre box.",
)
SET_EQUIVALENCE = Technique(
    "set-equivalence",
    "Set equivalence",
    6.5,
    "Two collections of equally many houses hold every digit equally often, and still do once their shared cells are "
    "dropped. So the digits known on one side must all find room on the other.",
)

_MOST_LEFTOVERS = 8
_LEFTOVERS_IN_TRIALS = 3


def is_variant(rules: Rules) -> bool:
    """Classics get none of this family, so that their ratings stay on Sudoku Explainer's scale."""
    return rules.board.regions != box_regions(rules.board.size) or bool(cited(*rules.primitives))


def propagators(rules: Rules) -> Iterator[Propagator]:
    board = rules.board
    if board.regions != box_regions(board.size):
        yield from (EqualSets(rules, region, LEFTOVERS) for region in _leftover_regions(rules))
    if is_variant(rules):
        yield from [EqualSets(rules, corners, PHISTOMEFEL_RING)] if (corners := ring(board)) else []
        yield from (EqualSets(rules, region, SET_EQUIVALENCE) for region in crossings(board))


class EqualSets(Propagator):
    """If one side is known to hold some digits as often as the other has places for them, those places hold nothing
    else, and the first side holds them nowhere else. With fewer places, the rule is broken.
    """

    wakes_on = "digits"

    def __init__(self, rules: Rules, region: Region, technique: Technique) -> None:
        self._board, self._region, self.technique, self.clues = rules.board, region, technique, region.clues
        weights = region.weights()
        self._sides = [tuple(cell for cell, weight in weights.items() if weight == sign) for sign in (1, -1)]
        self.variables, self.cost = tuple(weights), 3 * len(weights)
        self.used = "both" if len(self._sides[0]) <= _LEFTOVERS_IN_TRIALS else "ladder"

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, masks = self._board, grid.masks
        for side, other in (self._sides, self._sides[::-1]):
            here, there = ([board.ranks(masks[cell]) for cell in cells] for cells in (side, other))
            narrow = [ranks for ranks in here if ranks.bit_count() <= 2]
            placed = [union([ranks for ranks in some if ranks.bit_count() == 1]) for some in (narrow, there)]
            for ranks in dict.fromkeys(filter(None, [union(here) & ~union(there), *narrow, placed[0] & ~placed[1]])):
                known = [cell for cell, own in zip(side, here, strict=True) if own | ranks == ranks]
                places = [cell for cell, own in zip(other, there, strict=True) if own & ranks]
                if len(places) > len(known):
                    continue
                digits, short = board.spread(ranks), len(places) < len(known)
                cuts = [*((cell, digits) for cell in side if cell not in known), *((cell, ~digits) for cell in places)]
                if (removals := present(masks, cuts)) or short:
                    reason = partial(self._reason, ranks, known[: len(places) + 1], places, other)
                    yield Inference(BROKEN if short else removals, reason)

    def _reason(
        self, ranks: int, known: list[int], places: list[int], other: tuple[int, ...], wanted: Removals
    ) -> Reason:
        board = self._board
        ranks = ranks if known else board.ranks_cut(wanted)
        digits = board.spread(ranks)
        gone = (*((cell, board.full ^ digits) for cell in known), *((c, digits) for c in other if c not in places))
        at = self._sides.index(other)
        return Reason(partial(words.equal_sets, board, self._region, self._sides, at, ranks, known, places), gone)


def _leftover_regions(rules: Rules) -> Iterator[Region]:
    """Each run of lines against the equally many regions that lie most within it, where few cells are left over."""
    boxes, seen = rules.board.houses[2 * rules.board.size :], set()
    for run in line_runs(rules.board):
        inside = sum(house.bits for house in run)
        nearest = sorted(boxes, key=lambda box: -(box.bits & inside).bit_count())[: len(run)]
        left = inside ^ sum(box.bits for box in nearest)
        if len(nearest) == len(run) and 0 < left.bit_count() <= 2 * _MOST_LEFTOVERS and left not in seen:
            seen.add(left)
            if len(run) > 1:  # One line against one region is locked candidates.
                yield Region(run, tuple(box for box in boxes if box in nearest))
