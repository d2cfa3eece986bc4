"""Two sets of cells that hold the same digits, because equally many houses cover each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.cuts import overlap, united
from stepsolver.techniques.totals.regions import Region, crossings, houses_named, line_runs, ring
from stepsolver.words.phrases import capital, counted, listed, named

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
_MOST_NAMED = 4


class _Squeeze(NamedTuple):
    """The `known` cells of one side hold `ranks`, and the other side has those only in `places`."""

    ranks: int
    known: list[int]
    places: list[int]
    cuts: Cuts | None


class EqualSets(Watcher):
    """If one side is known to hold some digits as often as the other has places for them, those places hold nothing
    else, and the first side holds them nowhere else. With fewer places, the rule is broken.
    """

    reads = "digits"

    def __init__(self, rules: Rules, region: Region, technique: Technique) -> None:
        self.board, self.region, self.technique, self.clues = rules.board, region, technique, region.clues
        weights = region.weights()
        self.sides = [tuple(cell for cell, weight in weights.items() if weight == sign) for sign in (1, -1)]
        self.cells, self.cost = tuple(weights), 6 * len(weights)
        self.used = "both" if len(self.sides[0]) <= _LEFTOVERS_IN_TRIALS else "ladder"

    def _squeezes(self, masks: Masks) -> Iterator[_Squeeze]:
        board = self.board
        ranks = {cell: board.ranks(masks[cell]) for cell in self.cells}
        for side, other in (self.sides, self.sides[::-1]):
            narrow = [ranks[cell] for cell in side if ranks[cell].bit_count() <= 2]
            placed = bitset(some.bit_length() - 1 for some in narrow if some.bit_count() == 1)
            settled_there = bitset(ranks[c].bit_length() - 1 for c in other if ranks[c].bit_count() == 1)
            for digits in dict.fromkeys([*(1 << r for r in range(board.size)), *narrow, placed & ~settled_there]):
                known = [cell for cell in side if not ranks[cell] & ~digits]
                places = [cell for cell in other if ranks[cell] & digits]
                if len(places) < len(known):
                    yield _Squeeze(digits, known, places, None)
                elif len(places) == len(known):
                    mask = board.spread(digits)
                    cuts = [(cell, masks[cell] & mask) for cell in side if cell not in known and masks[cell] & mask]
                    cuts += [(cell, masks[cell] & ~mask) for cell in places if masks[cell] & ~mask]
                    if cuts:
                        yield _Squeeze(digits, known, places, tuple(cuts))

    def narrow(self, masks: Masks) -> Cuts | None:
        squeezes = list(self._squeezes(masks))
        if any(squeeze.cuts is None for squeeze in squeezes):
            return None
        return united(masks, (cut for squeeze in squeezes for cut in squeeze.cuts or ()))

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """Digits that one side lacks altogether are one idea, and each count that is tight is another."""
        left, absent, parts = dict(wanted), dict[int, int](), []
        for squeeze in sorted(self._squeezes(masks), key=lambda squeeze: bool(squeeze.known)):
            part = [(cell, gone) for cell, mask in squeeze.cuts or () if (gone := mask & left.get(cell, 0))]
            for cell, gone in part:
                left[cell] ^= gone
                if not squeeze.known:
                    absent[cell] = absent.get(cell, 0) | gone
            parts.append(tuple(part) if squeeze.known else ())
        return [part for part in (tuple(absent.items()), *parts) if part]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        squeezes = list(self._squeezes(masks))
        if wanted is None:
            used = [squeeze for squeeze in squeezes if squeeze.cuts is None][:1]
        else:
            used = [squeeze for squeeze in squeezes if overlap(squeeze.cuts or (), wanted)]
            used = [squeeze for squeeze in used if not squeeze.known] or used[:1]
        plus, minus = houses_named(self.region.plus), houses_named(self.region.minus)
        left, right = (
            named(self.board, side) if len(side) <= _MOST_NAMED else f"the {len(side)} cells left of the {which}"
            for side, which in zip(self.sides, ("first", "second"), strict=True)
        )
        same = f"The digits of {plus} are those of {minus}. Without the shared cells, {left} must match {right}."
        return Reason(f"{same} {self._count(used)}", Marks(areas=(self.sides[0],), other_areas=(self.sides[1],)))

    def _count(self, used: list[_Squeeze]) -> str:
        board = self.board
        if not used:
            return "Matching them leaves a cell with no digit."
        digits = listed(sorted({digit for squeeze in used for digit in board.digits_in(squeeze.ranks)}), "or")
        _, known, places, _ = used[0]
        if not known:
            return f"One side has no place for {digits}, so the other has none."
        room = f"just {counted(len(places), 'place')}" if places else "no place"
        return capital(
            f"{named(board, known, most=_MOST_NAMED)} must be {digits}, and the other side has {room} for that."
        )


def leftover_regions(rules: Rules) -> Iterator[Region]:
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


def equal_sets(rules: Rules) -> Iterator[Watcher]:
    if corners := ring(rules.board):
        yield EqualSets(rules, corners, PHISTOMEFEL_RING)
    for region in crossings(rules.board):
        yield EqualSets(rules, region, SET_EQUIVALENCE)
