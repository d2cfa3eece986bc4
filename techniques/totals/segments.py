"""Lines whose runs of one shade all have the same total."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from stepsolver.core.bitset import bitset, members
from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks, Technique
from stepsolver.core.primitives import Distinct, EqualSegments, Segments, Table, Total
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import capital, numbers
from techniques.totals.equation import cited, merged
from techniques.totals.families import ANY
from techniques.totals.sight import advance, classes_of, retreat
from techniques.totals.sums import Sum, layout_of
from techniques.totals.ways import placements

SEGMENT_TOTALS = Technique(
    "segment-totals",
    "Equal segment totals",
    3.2,
    "When every run of one shade on a line has the same total, the most limited run sets it for all. "
    "Keep only the digits with which each run can make one of the totals that are left.",
)
SEGMENT_ENDS = Technique(
    "segment-ends",
    "Where a segment ends",
    3.2,
    "A run that has reached the line's common total must end, and one that falls short of it must go on. "
    "A shade goes if the line could not then be cut into runs with one total.",
)


class _Segment(NamedTuple):
    """A run that the shades allow, from the start under which it is filed. `totals` is a set, from the origin."""

    length: int
    totals: int


class _Runs(NamedTuple):
    """The runs with one start and shade, and what their first 0, 1, 2... cells can make."""

    segments: list[_Segment]
    along: list[int]


_Start = tuple[int, bool]


class SegmentTotals(Watcher):
    """A candidate stays only if the line can be cut into runs of alternate shades that share a total.

    All possible totals are tried at once, as a set. A run whose shades are known gets its exact combinations; any
    other is limited by its candidates' sums and by what cells that see each other can make at all.
    """

    technique = SEGMENT_TOTALS

    def __init__(self, rules: Rules, rule: EqualSegments) -> None:
        self.rules, self.board, self.rule, self.cells = rules, rules.board, rule, rule.cells
        bans = [other for other in rules.all(Segments) if _bans_repeats(other, rule)]
        self._distinct = bool(bans)
        self._longest = min(len(self.cells), self.board.size) if bans else len(self.cells)
        seeing = rules.sight_clues(combinations(self.cells, 2))
        self.clues = merged(cited(rule.source), *(cited(ban.source) for ban in bans[:1]), seeing)
        self._origin = -min(0, *rule.values) * self._longest
        self.cost = 20 + 3 * len(self.cells) * self._longest
        self._sums: dict[tuple[int, int], Sum] = {}
        self._limits: dict[tuple[int, int, bool], int] = {}

    def narrow(self, masks: Masks) -> Cuts | None:
        runs = self._runs(masks)
        kept = [0] * len(self.cells)
        for start, usable in self._usable(runs).items():
            self._keep(masks, start, runs[start].along, usable, kept)
        for shaded in (False, True):
            shade = self.board.shade_mask(shaded)
            if self.rule.closed and len(self.cells) <= self._longest and all(masks[c] & shade for c in self.cells):
                kept = [some | shade for some in kept]
        if not all(masks[cell] & some for cell, some in zip(self.cells, kept, strict=True)):
            return None
        return tuple((cell, gone) for cell, some in zip(self.cells, kept, strict=True) if (gone := masks[cell] & ~some))

    def _runs(self, masks: Masks) -> dict[_Start, _Runs]:
        count, closed, found = len(self.cells), self.rule.closed, {}
        line = [masks[cell] for cell in self.cells]
        for shaded in (False, True):
            own, other = self.board.shade_mask(shaded), self.board.shade_mask(not shaded)
            padded = line + line if closed else [*line, other or -1]
            for start in range(count):
                if not line[start] & own or ((start or closed) and not line[start - 1] & other):
                    continue
                runs, known = _Runs([], [1 << self._origin]), True
                for end in range(start, start + min(self._longest, count - 1 if closed else count - start)):
                    if not (mask := padded[end] & own):
                        break
                    known = known and mask == padded[end]
                    runs.along.append(_advance(self.rule.values, runs.along[-1], mask))
                    if padded[end + 1] & ~own:
                        length = end + 1 - start
                        limit = self._exact(masks, start, length) if known else self._limit(start, length, shaded)
                        runs.segments.append(_Segment(length, runs.along[-1] & limit))
                found[start, shaded] = runs
        return found

    def _usable(self, runs: dict[_Start, _Runs]) -> dict[_Start, dict[int, int]]:
        """For each start, the totals with which each length of run is part of a cutting of the whole line."""
        usable: dict[_Start, dict[int, int]] = {}
        count = len(self.cells)
        for first, shaded, reach in self._openings(runs):
            ahead, steps = {(0, shaded): -1}, []
            for place in range(count):
                for shade in (False, True):
                    if totals := ahead.get((place, shade)):
                        start = ((first + place) % count, shade)
                        for length, made in runs[start].segments if start in runs else ():
                            if (both := totals & made) and place + length <= count and place + length > reach:
                                after = (place + length, not shade)
                                ahead[after] = ahead.get(after, 0) | both
                                steps.append((place, start, length, both))
            behind = {(count, shaded): -1, (count, not shaded): 0 if self.rule.closed else -1}
            for place, start, length, totals in reversed(steps):
                if both := totals & behind.get((place + length, not start[1]), 0):
                    behind[place, start[1]] = behind.get((place, start[1]), 0) | both
                    lengths = usable.setdefault(start, {})
                    lengths[length] = lengths.get(length, 0) | both
        return usable

    def _openings(self, runs: dict[_Start, _Runs]) -> list[tuple[int, bool, int]]:
        """The ways to start the run through one chosen cell: where, in which shade, and how far back that is."""
        if not self.rule.closed:
            return [(0, False, 0), (0, True, 0)]
        through: list[list[tuple[int, bool, int]]] = [[] for _ in self.cells]
        for (start, shaded), (segments, _) in runs.items():
            for back in range(segments[-1].length if segments else 0):
                through[(start + back) % len(self.cells)].append((start, shaded, back))
        return min(through, key=len)

    def _keep(self, masks: Masks, start: _Start, along: list[int], usable: dict[int, int], kept: list[int]) -> None:
        """Add to `kept` the candidates that these runs can use."""
        (first, shaded), count, needed = start, len(self.cells), 0
        own = self.board.shade_mask(shaded)
        for length in range(max(usable), 0, -1):
            if length in usable and not any(masks[cell] & ~own for cell in self._cells(first, length)):
                layout = self._sum(first, length)
                gone = dict(layout.cuts(masks, _shifted(usable[length], -layout.base - self._origin)) or ())
                for offset, cell in enumerate(self._cells(first, length)):
                    kept[(first + offset) % count] |= masks[cell] & ~gone.get(cell, 0)
            else:
                needed |= usable.get(length, 0)
            index = (first + length - 1) % count
            needed, fitting = _retreat(self.rule.values, along[length - 1], needed, masks[self.cells[index]] & own)
            kept[index] |= fitting

    def _cells(self, start: int, length: int) -> tuple[int, ...]:
        return (self.cells + self.cells)[start : start + length]

    def _sum(self, start: int, length: int) -> Sum:
        if (start, length) not in self._sums:
            cells, tables = self._cells(start, length), (self.rule.values,) * length
            total = Total(self.rule.source, cells, tables, 0, 0, "values", distinct=self._distinct)
            self._sums[start, length] = Sum(self.board.size, total, layout_of(self.rules, total))
        return self._sums[start, length]

    def _exact(self, masks: Masks, start: int, length: int) -> int:
        layout = self._sum(start, length)
        return _shifted(layout.reach(masks), layout.base + self._origin)

    def _limit(self, start: int, length: int, shaded: bool) -> int:
        """What a run here could make if it had every digit to choose from."""
        if length > self.board.size:
            return ANY
        if (start, length, shaded) not in self._limits:
            anything = [self.board.shade_mask(shaded)] * len(self.board.cells)
            self._limits[start, length, shaded] = self._exact(anything, start, length)
        return self._limits[start, length, shaded]

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """Cells that follow each other on the line are told together."""
        parts: list[list[tuple[int, int]]] = []
        for cut in sorted(wanted, key=lambda cut: self.cells.index(cut[0])):
            if parts and self.cells.index(cut[0]) - self.cells.index(parts[-1][-1][0]) == 1:
                parts[-1].append(cut)
            else:
                parts.append([cut])
        return map(tuple, parts)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, runs = self.board, self._runs(masks)
        rule = f"All runs of one shade on {self.rule.source.name} have the same total."
        made = [self._through(runs, index) for index in range(len(self.cells))]
        tightest = min(range(len(made)), key=lambda index: made[index].bit_count() or len(self.cells) << 20)
        anchor = f"the run through {board.names[self.cells[tightest]]} can make {self._spelled(made[tightest])}"
        if wanted is None:
            clash = next((index for index, totals in enumerate(made) if not totals & made[tightest]), None)
            if clash is None:
                return Reason(f"{rule} {capital(anchor)}, but the line cannot be cut into runs that all make that.")
            other = f"the one through {board.names[self.cells[clash]]} {self._spelled(made[clash])}"
            return Reason(f"{rule} But {anchor}, and {other}.", Marks(cells=(self.cells[tightest], self.cells[clash])))
        common = bitset(
            t for lengths in self._usable(runs).values() for some in lengths.values() for t in members(some)
        )
        known = capital(anchor) if common == made[tightest] else f"The candidates leave only {self._spelled(common)}"
        ends = any(board.shade_of(masks[cell]) != board.shade_of(masks[cell] & ~mask) for cell, mask in wanted)
        text = f"{rule} {known}. {self._misfit(masks, wanted, common)}"
        return Reason(text, Marks(cells=(self.cells[tightest],)), SEGMENT_ENDS if ends else None)

    def _misfit(self, masks: Masks, wanted: Cuts, common: int) -> str:
        supposing = f"With {placements(self.board, wanted)},"
        if len(wanted) == 1:
            cell, mask = wanted[0]
            made = self._through(self._runs([*masks[:cell], mask, *masks[cell + 1 :]]), self.cells.index(cell))
            if not made & common:
                return f"{supposing} its run could make {self._spelled(made)}."
        return f"{supposing} the line could not be cut into runs that all make that."

    def _through(self, runs: dict[_Start, _Runs], index: int) -> int:
        """What the run through one place on the line can make."""
        totals = 0
        for (start, _), (segments, _) in runs.items():
            for length, made in segments:
                totals |= made if (index - start) % len(self.cells) < length else 0
        return totals

    def _spelled(self, totals: int) -> str:
        amounts = [total - self._origin for total in members(totals)]
        text = numbers(amounts) or "nothing"
        return text if len(text) < 40 else f"some totals from {amounts[0]} to {amounts[-1]}"


def _bans_repeats(other: Segments, rule: EqualSegments) -> bool:
    """Whether another clue says that no digit repeats within a run of this line."""
    if (other.cells, other.closed) != (rule.cells, rule.closed):
        return False
    return all(_is_distinct(other, cells, shaded) for cells in _stretches(rule) for shaded in (False, True))


def _stretches(rule: EqualSegments) -> Iterator[tuple[int, ...]]:
    count = len(rule.cells)
    line = rule.cells + rule.cells if rule.closed else rule.cells
    return (line[i:j] for i in range(count) for j in range(i + 2, min(i + count, len(line)) + 1))


def _is_distinct(rule: Segments, cells: tuple[int, ...], shaded: bool) -> bool:
    pieces = rule.piece(cells, shaded)
    return pieces is None or any(isinstance(piece, Distinct) and piece.cells == cells for piece in pieces)


def _shifted(totals: int, amount: int) -> int:
    return totals << amount if amount >= 0 else totals >> -amount


@lru_cache(maxsize=1 << 14)
def _advance(values: Table, totals: int, mask: int) -> int:
    return advance(totals, classes_of(values, ANY), mask)


@lru_cache(maxsize=1 << 14)
def _retreat(values: Table, before: int, needed: int, mask: int) -> tuple[int, int]:
    return retreat(before, needed, classes_of(values, ANY), mask)
