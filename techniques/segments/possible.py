"""Lines that the shading cuts into segments, each with a rule of its own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, product

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, members, transposed
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.primitives import Case, Links, Segments, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases.cell import Barred
from stepsolver.techniques.cases.one_case import OneCase, Packing
from stepsolver.techniques.cases.words import doubtful
from stepsolver.techniques.segments import words

SEGMENTS = Technique(
    "segment-cases",
    "Possible segments",
    3.6,
    "The shading cuts this line into segments, and each must obey the rule by itself. List the segments that a cell "
    "could lie in. What none of them allows is impossible, which often shows where a segment must end.",
    formerly=("no-lone-cell",),
)

_MOST_SHADINGS = 2_000

_Segment = tuple[int, OneCase]
"""A set of places on the line, and the case that they are a segment in one shade."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(Segments):
        yield PossibleSegments(rules.board, rule)
        for link, shaded in product(rules.all(Links), (True, False)):
            if link.cells in (rule.cells, rule.cells[::-1]) and not rule.closed:
                yield from _unpartnered(rules.board, rule, link, shaded)


def _unpartnered(board: Board, rule: Segments, link: Links, shaded: bool) -> Iterator[Propagator]:
    """Where no cell is a segment alone, a candidate goes if the link lets nothing of its shade stand beside it."""
    own, tell = board.shade_mask(shaded), partial(words.no_partner, board, rule, link, shaded)
    lonely = own & ~union(link.follows[c] | transposed(link.follows)[c] for c in members(own))
    if lonely and all(rule.piece((cell,), shaded) is None for cell in rule.cells):
        yield Barred(SEGMENTS, cited(rule, link), rule.cells, lonely, tell)


class PossibleSegments(Propagator):
    """One of the segments that could cover a cell is real, so whatever all of them rule out goes."""

    technique = SEGMENTS

    def __init__(self, board: Board, rule: Segments) -> None:
        self._board, self._rule, self.variables, self.clues = board, rule, rule.cells, cited(rule)
        self._packing = Packing(board, rule.cells)
        self._segments = list(self._shortest_first())
        self._unshaded = self._packing.each(rule.cells, board.unshaded)
        self._fitting = Memo(self._allowed_by, _MOST_SHADINGS)
        filled = any(case.then for _, case in self._segments)
        self.wakes_on = "anything" if filled else "shades"
        self.cost = 3 * len(rule.cells) + (80 if filled else 5)

    def _shortest_first(self) -> Iterator[_Segment]:
        board, rule, count = self._board, self._rule, len(self.variables)
        spans = [(start, length) for length in range(1, count) for start in range(count)]
        for start, length in (span for span in [*spans, (0, count)] if rule.closed or sum(span) <= count):
            cells = (rule.cells * 2)[start : start + length]
            inside = bitset(place % count for place in range(start, start + length))
            ends = bitset(i % count for i in (start - 1, start + length) if rule.closed or 0 <= i < count) & ~inside
            for shaded in (True, False):
                if (then := rule.piece(cells, shaded)) is not None:
                    own, other = board.shade_mask(shaded), board.shade_mask(not shaded)
                    needs = (*((cell, own) for cell in cells), *((rule.cells[end], other) for end in members(ends)))
                    case = Case(words.segment(board, cells, shaded), needs, then)
                    yield inside, OneCase(self._packing, case, rule.source, "the run")

    def _allowed_by(self, shades: int) -> tuple[list[_Segment], Counter[int]]:
        """The segments that fit, and how many lie over each place."""
        fitting = [segment for segment in self._segments if segment[1].fits(shades)]
        return fitting, Counter(chain.from_iterable(members(inside) for inside, _ in fitting))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        packing, size = self._packing, self._board.size
        packed = packing.begin(grid, self.cost)
        # One candidate stands for each shade that a cell has left.
        light, dark = packing.occupied(packed & self._unshaded), packing.occupied(packed & ~self._unshaded)
        fitting, counts = self._fitting[light >> 2 * size | dark >> size]
        gone, hopeful, covered = [packed] * len(self.variables), (1 << len(self.variables)) - 1, 0
        for inside, case in fitting:
            if (places := inside & hopeful) and (outcome := case.outcome(packed)) is not None:
                covered |= places
                while places:
                    place = places.bit_length() - 1
                    places ^= 1 << place
                    gone[place] = left = gone[place] & outcome
                    if not left:
                        hopeful ^= 1 << place
                if not hopeful:
                    return
        found: list[int] = []
        for place in sorted(members(hopeful & ~covered or hopeful), key=counts.__getitem__):
            if all(gone[place] & ~earlier for earlier in found):
                found.append(gone[place])
                removals = packing.unpack(gone[place]) if covered >> place & 1 else BROKEN
                yield Inference(removals, partial(self._reason, packed, place, fitting))

    def _reason(self, packed: int, place: int, fitting: list[_Segment], wanted: Removals) -> Reason:
        over = [(inside, case) for inside, case in fitting if inside >> place & 1]
        near = {other for _, case in over for other, _ in case.needs}
        told = partial(self._words, packed, self.variables[place], over, wanted)
        return Reason(told, reads=[other for other in self.variables if other in near] or None)

    def _words(self, packed: int, cell: int, over: list[_Segment], wanted: Removals) -> Wording:
        """A segment that makes too much stands for all the longer ones that include it."""
        cases: list[OneCase] = []
        overfull: list[tuple[int, tuple[int, int]]] = []
        for inside, case in over:
            if doubtful([case], wanted) and (total := _rising_total(case)):
                kind = case.needs[0][1], total.high
                if any(own == kind and not cells & ~inside for cells, own in overfull):
                    continue
                capped = Case(case.label, case.needs, (replace(total, low=0),))
                if OneCase(self._packing, capped, self._rule.source, "the run").outcome(packed) is None:
                    overfull.append((inside, kind))
            cases.append(case)
        longer = len(cases) < len(over)
        return words.possible_segments(self._board, self._rule, cell, cases, packed, wanted, longer=longer)


def _rising_total(case: OneCase) -> Total | None:
    """A segment's one rule, if that is a total to which every further cell could only add."""
    total = case.then[0] if len(case.then) == 1 else None
    return total if isinstance(total, Total) and not total.negate and min(map(min, total.tables)) >= 0 else None
