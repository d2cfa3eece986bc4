"""Lines whose runs of one shade all have the same total."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, groupby
from operator import and_
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Distinct, EqualSegments, Segments, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.arms import Arms
from stepsolver.techniques.totals.cuts import replaced, united
from stepsolver.techniques.totals.equation import cited, merged
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.sums import Sum, layout_of
from stepsolver.techniques.totals.ways import placements
from stepsolver.words.phrases import listed, numbers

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


class EqualLine(Watcher):
    """What the watchers of such a line share. Sets of totals are counted from an origin below any of them."""

    def __init__(self, rules: Rules, rule: EqualSegments) -> None:
        self.rules, self.board, self.rule, self.cells = rules, rules.board, rule, rule.cells
        bans = [other for other in rules.all(Segments) if _bans_repeats(other, rule)]
        self._distinct = bool(bans)
        self._longest = min(len(self.cells), self.board.size) if bans else len(self.cells)
        seeing = rules.sight_clues(combinations(self.cells, 2))
        self.clues = merged(cited(rule.source), *(cited(ban.source) for ban in bans[:1]), seeing)
        self._origin = -min(0, *rule.values) * self._longest
        self._sums: dict[tuple[int, int], Sum] = {}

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

    def _exact_cuts(self, masks: Masks, start: int, length: int, totals: int) -> Cuts:
        layout = self._sum(start, length)
        return layout.cuts(masks, _shifted(totals, -layout.base - self._origin)) or ()

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """Cells that follow each other on the line are told together."""
        parts: list[list[tuple[int, int]]] = []
        for cut in sorted(wanted, key=lambda cut: self.cells.index(cut[0])):
            if parts and self.cells.index(cut[0]) - self.cells.index(parts[-1][-1][0]) == 1:
                parts[-1].append(cut)
            else:
                parts.append([cut])
        return map(tuple, parts)

    def _statement(self) -> str:
        return f"All runs of one shade on {self.rule.source.name} have the same total."

    def _technique(self, masks: Masks, wanted: Cuts) -> Technique:
        shade_of = self.board.shade_of
        ends = any(shade_of(masks[cell]) != shade_of(masks[cell] & ~mask) for cell, mask in wanted)
        return SEGMENT_ENDS if ends else SEGMENT_TOTALS

    def _spelled(self, totals: int) -> str:
        amounts = [total - self._origin for total in members(totals)]
        text = numbers(amounts) or "nothing"
        return text if len(text) < 40 else f"some totals from {amounts[0]} to {amounts[-1]}"


class _Run(NamedTuple):
    """Cells known to share a shade, the undecided ways on from their two ends, and all that the run can make."""

    start: int
    length: int
    shaded: bool
    arms: list[tuple[tuple[int, ...], list[int]]]
    totals: int


class KnownRuns(EqualLine):
    """Each stretch of known shade lies in one run, which may go on from either end. The totals that all such runs
    can make limit each of them, and a lone cell between two of them.
    """

    technique = SEGMENT_TOTALS
    possible = ANY
    """The totals that are open before any run is looked at."""

    def __init__(self, rules: Rules, rule: EqualSegments) -> None:
        super().__init__(rules, rule)
        self._arms = {shaded: Arms(rule.values, self.board.shade_mask(shaded)) for shaded in (False, True)}
        self.cost = 10 + 6 * len(self.cells)

    def _runs(self, masks: Masks) -> list[_Run]:
        count, shades = len(self.cells), [self.board.shade_of(masks[cell]) for cell in self.cells]
        if self.rule.closed and count <= self._longest and len({*shades} - {None}) < 2:
            return []  # A loop of one shade always passes.
        first = next((i for i in range(count) if shades[i] != shades[i - 1]), 0) if self.rule.closed else 0
        runs, start = [], first
        for shaded, same in groupby(shades[first:] + shades[:first]):
            length = len(list(same))
            if shaded is not None:
                runs.append(self._run(masks, start % count, length, shaded))
            start += length
        return runs

    def _run(self, masks: Masks, start: int, length: int, shaded: bool) -> _Run:
        if (room := self._longest - length) < 0:
            return _Run(start, length, shaded, [], 0)
        if self.rule.closed:
            after = self._cells((start + length) % len(self.cells), len(self.cells) - length)
            ways = (after[:room], after[::-1][:room])
        else:
            ways = (self.cells[start + length :][:room], self.cells[:start][::-1][:room])
        totals, arms = self._exact(masks, start, length), []
        for arm in ways:
            totals, arrivals = self._arms[shaded].along(masks, arm, totals)
            arms.append((arm, arrivals))
        return _Run(start, length, shaded, arms, totals)

    def _cuts(self, masks: Masks, run: _Run, needed: int) -> Cuts:
        cuts: Cuts = ()
        for arm, arrivals in reversed(run.arms):
            needed, gone = self._arms[run.shaded].back(masks, arm, arrivals, needed)
            cuts += gone
        return cuts + self._exact_cuts(masks, run.start, run.length, needed)

    def _lone(self, masks: Masks, runs: Sequence[_Run], common: int) -> Iterator[tuple[int, int]]:
        """A cell between two stretches of one shade would be a whole run in the other."""
        count, starts = len(self.cells), {run.start: run.shaded for run in runs}
        fitting = bitset(c for c, value in enumerate(self.rule.values) if common >> self._origin + value & 1)
        for run in runs:
            beyond = run.start + run.length + 1
            if starts.get(beyond % count if self.rule.closed else beyond) == run.shaded:
                cell = self.cells[(beyond - 1) % count]
                if gone := masks[cell] & self.board.shade_mask(not run.shaded) & ~fitting:
                    yield cell, gone

    def narrow(self, masks: Masks) -> Cuts | None:
        runs = self._runs(masks)
        if not (common := self._common(runs)):
            return None
        cuts = [cut for run in runs if run.totals != common for cut in self._cuts(masks, run, common)]
        return united(masks, (*cuts, *self._lone(masks, runs, common)))

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        runs = self._runs(masks)
        common = self._common(runs)
        limiting = self._fewest(runs, common)
        clauses = [f"the run through {self._name(run)} can make {self._spelled(run.totals)}" for run in limiting[:3]]
        known = listed(clauses) if len(limiting) <= 3 else f"its known runs can all make only {self._spelled(common)}"
        marks = Marks(areas=tuple(self._cells(run.start, run.length) for run in limiting))
        if wanted is None:
            end = " The runs cannot all be made to fit that." * bool(common)
            return Reason(f"{self._statement()}{f' But {known}.' * bool(known)}{end}", marks)
        misfit = f"With {placements(self.board, wanted)}, the run there or the one beside it could not make that."
        if len(wanted) == 1:
            missing = [run for run in self._runs(replaced(masks, *wanted[0])) if not run.totals & common]
            for run in missing[:1]:
                made = f"the run through {self._name(run)} could make {self._spelled(run.totals)}"
                misfit = f"With {placements(self.board, wanted)}, {made}."
        if known and common != reduce(and_, (run.totals for run in limiting)):
            known += f", so the total is {self._spelled(common)}"
        text = f"{self._statement()}{f' Now {known}.' * bool(known)} {misfit}"
        return Reason(text, marks, self._technique(masks, wanted))

    def _name(self, run: _Run) -> str:
        return self.board.names[self.cells[run.start]]

    def _common(self, runs: Iterable[_Run]) -> int:
        return reduce(and_, (run.totals for run in runs), self.possible)

    def _fewest(self, runs: list[_Run], common: int) -> list[_Run]:
        """Runs that suffice to leave only the common totals."""
        for run in sorted(runs, key=lambda run: -run.totals.bit_count()):
            if self._common(others := [other for other in runs if other is not run]) == common:
                runs = others
        return runs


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
