"""The segments that a line of equal segments could have, and the totals that each can make.

A set of totals is a mask of the line's `SegmentTotal`. A *place* is a position on the line.
"""

from itertools import combinations

from stepsolver.model.board import Masks, Removals
from stepsolver.model.memo import Memo
from stepsolver.model.primitives import Distinct, EqualSegments, Segments, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals.arms import amounts_of
from stepsolver.techniques.totals.sums import Sum, layout_of

_FEW_TOTALS = 4

Start = tuple[int, bool]
"""A segment's first place, and its shade."""
Usable = dict[Start, dict[int, int]]
"""For each start and length, the totals with which that segment can be."""
Along = dict[Start, list[int]]
"""For each start, what its first 0, 1, 2... cells can make."""


class EqualLine:
    """A segment gets its exact combinations if its shades are known, or if it may make one of a few open totals. Any
    other is limited by its candidates' sums, and by what cells that see each other can make at all.

    `mixer` is a count that keeps the line from being one segment, and `low` the total that bit 0 stands for.
    """

    def __init__(self, rules: Rules, rule: EqualSegments) -> None:
        self.rules, self.board, self.rule, self.cells = rules, rules.board, rule, rule.cells
        self._ban = next((other for other in rules.all(Segments) if _bans_repeats(other, rule)), None)
        self.mixer = next((total for total in rules.all(Total) if _mixes(rules, total, rule)), None)
        self.longest = min(len(self.cells) - bool(self.mixer), self.board.size if self._ban else len(self.cells))
        self.clues = cited(rule, self._ban, self.mixer, rules.sight_clues(combinations(self.cells, 2)))
        self.low = min(0, *rule.values) * len(self.cells)
        self.anything = (2 << max(0, *rule.values) * len(self.cells) - self.low) - 1
        self._sums, self._limits = Memo(self._sum), Memo(self._limit)
        self._amounts = amounts_of(rule.values, -1)

    def _sum(self, span: tuple[int, int]) -> Sum:
        cells, tables = self._cells(*span), (self.rule.values,) * span[1]
        total = Total(self.rule.source, cells, tables, 0, 0, "values", distinct=bool(self._ban))
        return Sum(self.board.size, total, layout_of(self.rules, total))

    def _cells(self, first: int, length: int) -> tuple[int, ...]:
        return (self.cells + self.cells)[first : first + length]

    def _exact(self, masks: Masks, first: int, length: int) -> int:
        return (layout := self._sums[first, length]).reach(masks) << layout.base - self.low

    def _limit(self, segment: tuple[int, int, bool]) -> int:
        """What a segment could make if it had every digit to choose from."""
        first, length, shaded = segment
        anything = [self.board.shade_mask(shaded)] * len(self.board.cells)
        return self._exact(anything, first, length) if length <= self.board.size else -1

    def _in_shade(self, masks: Masks, shaded: bool) -> Masks:
        own, masks = self.board.shade_mask(shaded), masks.copy()
        for cell in self.cells:
            masks[cell] &= own
        return masks

    def reach(self, masks: Masks, totals: int) -> tuple[Usable, Along]:
        """The segments that the shades allow."""
        count, closed, segments, sums = len(self.cells), self.rule.closed, Usable(), Along()
        line = [masks[cell] for cell in self.cells]
        padded = line + line if closed else [*line, -1]
        few = totals * (totals.bit_count() <= _FEW_TOTALS)
        for shaded in (False, True):
            own, held = self.board.shade_mask(shaded), self._in_shade(masks, shaded)
            for first in range(count):
                opens = line[first - 1] & ~own or not (first or closed)
                if not line[first] & own or (first and not opens):
                    continue
                lengths, along, known = {}, [1 << -self.low], True
                for length in range(1, min(self.longest, count if closed else count - first) + 1):
                    if not (mask := padded[first + length - 1] & own):
                        break
                    known = known and mask == padded[first + length - 1]
                    along.append(self._amounts.advance(along[-1], mask))
                    # A loop of one shade has no ends, and is taken to start at place 0.
                    if not first if length == count else opens and padded[first + length] & ~own:
                        made = along[-1] if known else along[-1] & self._limits[first, length, shaded]
                        lengths[length] = made & self._exact(held, first, length) if known or made & few else made
                if lengths:
                    segments[first, shaded], sums[first, shaded] = lengths, along
        return segments, sums

    def through(self, segments: Usable) -> list[int]:
        """For each place, what the segment over it can make."""
        made = [0] * len(self.cells)
        for (first, _), lengths in segments.items():
            totals = 0
            for length in range(max(lengths), 0, -1):
                totals |= lengths.get(length, 0)
                made[(first + length - 1) % len(made)] |= totals
        return made

    def unused(self, masks: Masks, totals: int, along: Along, usable: Usable) -> Removals:
        """The candidates that no usable segment has."""
        left, few = {cell: masks[cell] for cell in self.cells}, totals.bit_count() <= _FEW_TOTALS
        held = [self._in_shade(masks, shaded) for shaded in (False, True)]
        for (first, shaded), lengths in usable.items():
            own, cells, needed = self.board.shade_mask(shaded), self._cells(first, max(lengths)), 0
            known = next((count for count, cell in enumerate(cells) if masks[cell] & ~own), len(cells))
            if not any(left[cell] & own for cell in cells):
                continue
            for length in range(len(cells), 0, -1):
                if (few or length <= known) and length in lengths:
                    layout = self._sums[first, length]
                    gone = dict(layout.removals(held[shaded], lengths[length] >> layout.base - self.low) or ())
                    for cell in cells[:length]:
                        left[cell] &= gone.get(cell, 0) | ~own
                else:
                    needed |= lengths.get(length, 0)
                before, cell = along[first, shaded][length - 1], cells[length - 1]
                needed, fitting = self._amounts.retreat(before, needed, masks[cell] & own)
                left[cell] &= ~fitting
        return tuple([(cell, mask) for cell, mask in left.items() if mask])


def _bans_repeats(other: Segments, rule: EqualSegments) -> bool:
    """Whether another clue says that no digit repeats within a segment of this line."""
    count, line = len(rule.cells), rule.cells + rule.cells if rule.closed else rule.cells
    spans = (line[i:j] for i in range(count) for j in range(i + 2, min(i + count, len(line)) + 1))
    pieces = ((cells, other.piece(cells, shaded)) for cells in spans for shaded in (False, True))
    bans = (then is None or any(isinstance(p, Distinct) and p.cells == cells for p in then) for cells, then in pieces)
    return (other.cells, other.closed) == (rule.cells, rule.closed) and all(bans)


def _mixes(rules: Rules, total: Total, rule: EqualSegments) -> bool:
    """Whether this is a count of cells on the line that could not be met if the line were all one shade."""
    size = rules.board.size
    plain = ([table[start : start + size] for table in total.tables] for start in (0, size))
    missed = (sum(map(max, tables)) < total.low or sum(map(min, tables)) > total.high for tables in plain)
    return total.counts and not total.negate and {*total.cells} <= {*rule.cells} and all(missed)
