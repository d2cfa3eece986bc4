"""Lines whose segments all have the same total."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import EqualSegments
from stepsolver.model.quantities import SegmentTotal
from stepsolver.model.rules import Rules
from stepsolver.techniques.segments import words
from stepsolver.techniques.segments.equal_line import EqualLine, Start, Usable
from stepsolver.techniques.strongest import propagator_for

SEGMENT_TOTALS = Technique(
    "segment-totals",
    "Equal segment totals",
    3.2,
    "When every run of one shade on a line has the same total, the most limited run sets it for all. A run that has "
    "reached that total must end, one that falls short must go on, and each keeps only the digits that can make it.",
    formerly=("segment-ends",),
)
SEGMENT_CUTTINGS = Technique(
    "segment-cuttings",
    "Cutting a line into equal runs",
    4.4,
    "Ask, for each possible total, whether the whole line can be cut into runs that make it. "
    "A total, a digit or a shade that no such cutting uses can go.",
)

_MOST_CELLS_TOGETHER = 4


@propagator_for.register
def _strongest(rule: EqualSegments, rules: Rules) -> Propagator:
    cuttings = Cuttings(line := EqualLine(rules, rule))
    cuttings.easier = (EqualTotals(line),)
    return cuttings


def propagators(rules: Rules) -> Iterator[Propagator]:
    return (_strongest(rule, rules) for rule in rules.all(EqualSegments))


class EqualTotals(Propagator):
    """The segment over each cell limits the total. A candidate needs a segment that makes an open total, between
    neighbours that can make it too.
    """

    technique = SEGMENT_TOTALS

    def __init__(self, line: EqualLine) -> None:
        self._line, self.clues, self.cost = line, line.clues, 20 + 12 * len(line.cells)
        self._total = next((total.variable for total in line.rules.added(SegmentTotal, line.rule)), None)
        self.variables = line.cells if self._total is None else (*line.cells, self._total)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        line, masks, reach = self._line, grid.masks, self._line.reach(grid.masks)
        grid.clock.spend(3 * sum(map(len, reach.along.values())))
        totals = (1 << line.width) - 1 if self._total is None else masks[self._total]
        usable, reason = self._usable(reach.segments, totals), partial(self._reason, masks, totals)
        if not usable:
            yield Inference(BROKEN, reason)
            return
        for place, made in self._limits(reach.segments, usable):
            if self._total is not None and totals & ~made:
                told = Reason(partial(words.total_limited, line, masks, place, totals, made))
                yield Inference(((self._total, line.rules.full[self._total] & ~made),), partial(_as_it_is, told))
        if removals := line.unused(masks, reach, usable):
            yield Inference(removals, reason, self._ideas)

    def _limits(self, segments: Usable, usable: Usable) -> list[tuple[int | None, int]]:
        """Sets that the total is in, the smallest first, each with the place that shows it."""
        places = {made: place for place, made in enumerate(self._line.through(segments))}
        return [(places[made], made) for made in sorted(places, key=int.bit_count)]

    def _usable(self, segments: Usable, totals: int) -> Usable:
        count, usable = len(self._line.cells), Usable()
        ending, starting = defaultdict[Start, int](int), {start: union(own.values()) for start, own in segments.items()}
        for (first, shaded), lengths in segments.items():
            for length, made in lengths.items():
                ending[(first + length) % count, shaded] |= made
        if not self._line.rule.closed:
            ending[0, False] = ending[0, True] = starting[0, False] = starting[0, True] = -1
        for (first, shaded), lengths in segments.items():
            for length, made in lengths.items():
                beside = ending[first, not shaded] & starting.get(((first + length) % count, not shaded), 0)
                if left := made & totals & (beside if length < count else -1):
                    usable.setdefault((first, shaded), {})[length] = left
        return usable

    def _reason(self, masks: Masks, totals: int, wanted: Removals) -> Reason:
        return Reason(partial(words.misfits, self._line, masks, totals, wanted, isinstance(self, Cuttings)))

    def _ideas(self, wanted: Removals) -> list[Removals]:
        """A few cells that follow each other on the line are told together."""
        ideas, place = list[Removals](), self._line.cells.index
        for cut in sorted(wanted, key=lambda cut: place(cut[0])):
            joins = ideas and place(cut[0]) == place(ideas[-1][-1][0]) + 1 and len(ideas[-1]) < _MOST_CELLS_TOGETHER
            ideas.append((*ideas.pop(), cut) if joins else (cut,))
        return ideas


class Cuttings(EqualTotals):
    """A segment must be part of a cutting of the whole line. All open totals are tried at once, as a set."""

    technique = SEGMENT_CUTTINGS

    def _limits(self, segments: Usable, usable: Usable) -> list[tuple[int | None, int]]:
        return [(None, union(made for lengths in usable.values() for made in lengths.values()))]

    def _usable(self, segments: Usable, totals: int) -> Usable:
        """A loop must come back to the opening that it left. Each opening has its own lane of bits, so that one walk
        along the line serves them all.
        """
        count, width, openings = len(self._line.cells), self._line.width, self._openings(segments)
        lanes = sum(1 << lane * width for lane in range(len(openings)))
        ahead, behind, totals = defaultdict[Start, int](int), defaultdict[Start, int](int), totals & (1 << width) - 1
        for lane, (place, shaded) in enumerate(openings):
            ahead[place, shaded] = behind[place + count, shaded] = totals << lane * width
        if not self._line.rule.closed:
            behind[count, False] = behind[count, True] = -1
        places, steps, usable = [place for place, _ in openings] or [0], [], Usable()
        for place, shaded in product(range(min(places), max(places) + count), (False, True)):
            if arriving := ahead.get((place, shaded)):
                for length, made in segments.get((place % count, shaded), {}).items():
                    if both := arriving & made * lanes:
                        ahead[place + length, not shaded] |= both
                        steps.append((place, shaded, length, both))
        for place, shaded, length, arriving in reversed(steps):
            if both := arriving & (behind.get((place + length, not shaded), 0) if length < count else -1):
                behind[place, shaded] |= both
                lengths = usable.setdefault((place % count, shaded), {})
                lengths[length] = lengths.get(length, 0) | _folded(both, width)
        return usable

    def _openings(self, segments: Usable) -> list[Start]:
        """The starts of the segments over the cell that has fewest of them. A start may lie before place 0."""
        if not self._line.rule.closed:
            return [(0, False), (0, True)]
        over: list[list[Start]] = [[] for _ in self._line.cells]
        for (first, shaded), lengths in segments.items():
            for back in range(max(lengths)):
                place = (first + back) % len(over)
                over[place].append((place - back, shaded))
        return min(over, key=len)


def _as_it_is(reason: Reason, _: Removals) -> Reason:
    return reason


def _folded(lanes: int, width: int) -> int:
    """The union of all the lanes."""
    while lanes >> width:
        half = (lanes.bit_length() + 2 * width - 1) // (2 * width) * width
        lanes = lanes >> half | lanes & (1 << half) - 1
    return lanes
