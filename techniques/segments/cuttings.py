"""Every way to cut a line into runs of alternate shades with one total."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import EqualSegments, Table, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.segments.segments import EqualLine, KnownRuns
from stepsolver.techniques.totals.arms import advance, classes_of, retreat
from stepsolver.techniques.totals.cuts import replaced
from stepsolver.techniques.totals.equation import Equation, cited, merged
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.ways import placements
from stepsolver.words.phrases import capital

SEGMENT_CUTTINGS = Technique(
    "segment-cuttings",
    "Cutting a line into equal runs",
    4.4,
    "Ask, for each possible total, whether the whole line can be cut into runs that make it. "
    "A digit or a shade that no such cutting uses can go.",
)

_MOST_RUNS_IN_TRIALS = 150

_Segment = tuple[int, int]
"""The length of a run that the shades allow, and the set of its totals, counted from the origin."""


class _Runs(NamedTuple):
    """The runs with one start and shade, and what their first 0, 1, 2... cells can make."""

    segments: list[_Segment]
    along: list[int]


_Start = tuple[int, bool]


class Cuttings(EqualLine):
    """A candidate stays only if the line can be cut into runs of alternate shades that share a total.

    All possible totals are tried at once, as a set. A run whose shades are known gets its exact combinations; any
    other is limited by its candidates' sums and by what cells that see each other can make at all.
    `mixer` is a total that keeps the line from being one run.
    """

    technique = SEGMENT_CUTTINGS

    def __init__(self, rules: Rules, rule: EqualSegments, mixer: Total | None = None) -> None:
        super().__init__(rules, rule)
        self._mixer = mixer
        self._width = self._origin + max(0, *rule.values) * self._longest + 1
        self._limits: dict[tuple[int, int, bool], int] = {}
        runs = len(self.cells) * self._longest
        self.cost, self.used = 20 + 5 * runs, "both" if runs <= _MOST_RUNS_IN_TRIALS else "ladder"
        self.simpler = (KnownRuns(rules, rule),)
        if mixer:
            plain = Cuttings(rules, rule)
            plain.used, self.simpler = "ladder", (*plain.simpler, plain)
            self.clues = merged(self.clues, cited(mixer.source))

    def narrow(self, masks: Masks) -> Cuts | None:
        runs = self._runs(masks)
        kept = [0] * len(self.cells)
        for start, usable in self._usable(runs).items():
            self._keep(masks, start, runs[start].along, usable, kept)
        for shaded in () if self._mixer else (False, True):
            shade = self.board.shade_mask(shaded)
            if self.rule.closed and len(self.cells) <= self._longest and all(masks[c] & shade for c in self.cells):
                kept = [some | shade for some in kept]
        if not all(masks[cell] & some for cell, some in zip(self.cells, kept, strict=True)):
            return None
        return tuple((cell, gone) for cell, some in zip(self.cells, kept, strict=True) if (gone := masks[cell] & ~some))

    def _runs(self, masks: Masks) -> dict[_Start, _Runs]:
        count, closed, found = len(self.cells), self.rule.closed, {}
        line = [masks[cell] for cell in self.cells]
        longest = min(self._longest, count - 1) if closed or self._mixer else self._longest
        for shaded in (False, True):
            own, other = self.board.shade_mask(shaded), self.board.shade_mask(not shaded)
            padded = line + line if closed else [*line, other or -1]
            for start in range(count):
                if not line[start] & own or ((start or closed) and not line[start - 1] & other):
                    continue
                runs, known = _Runs([], [1 << self._origin]), True
                for end in range(start, start + min(longest, count if closed else count - start)):
                    if not (mask := padded[end] & own):
                        break
                    known = known and mask == padded[end]
                    runs.along.append(_advance(self.rule.values, runs.along[-1], mask))
                    if padded[end + 1] & ~own:
                        length = end + 1 - start
                        limit = self._exact(masks, start, length) if known else self._limit(start, length, shaded)
                        runs.segments.append((length, runs.along[-1] & limit))
                found[start, shaded] = runs
        return found

    def _usable(self, runs: dict[_Start, _Runs]) -> dict[_Start, dict[int, int]]:
        """For each start, the totals with which each length of run is part of a cutting of the whole line.

        A loop must come back to the opening that it left. Each opening has its own lane of bits, so that one walk
        along the line serves them all.
        """
        count, width, openings = len(self.cells), self._width, self._openings(runs)
        lanes = sum(1 << lane * width for lane in range(len(openings)))
        ahead: dict[_Start, int] = defaultdict(int)
        behind: dict[_Start, int] = defaultdict(int)
        for lane, (place, shaded) in enumerate(openings):
            ahead[place, shaded] = behind[place + count, shaded] = (1 << width) - 1 << lane * width
        if not self.rule.closed:
            behind[count, False] = behind[count, True] = ANY
        places, steps = [place for place, _ in openings] or [0], []
        for place, shade in product(range(min(places), max(places) + count), (False, True)):
            if (totals := ahead.get((place, shade))) and (place % count, shade) in runs:
                for length, made in runs[place % count, shade].segments:
                    if both := totals & made * lanes:
                        ahead[place + length, not shade] |= both
                        steps.append((place, shade, length, both))
        usable: dict[_Start, dict[int, int]] = {}
        for place, shade, length, totals in reversed(steps):
            if both := totals & behind.get((place + length, not shade), 0):
                behind[place, shade] |= both
                lengths = usable.setdefault((place % count, shade), {})
                lengths[length] = lengths.get(length, 0) | _folded(both, width)
        return usable

    def _openings(self, runs: dict[_Start, _Runs]) -> list[_Start]:
        """The starts of the runs through the cell that has fewest of them. A start may lie before place 0."""
        if not self.rule.closed:
            return [(0, False), (0, True)]
        through: list[list[_Start]] = [[] for _ in self.cells]
        for (start, shaded), (segments, _) in runs.items():
            for back in range(segments[-1][0] if segments else 0):
                place = (start + back) % len(self.cells)
                through[place].append((place - back, shaded))
        return min(through, key=len)

    def _keep(self, masks: Masks, start: _Start, along: list[int], usable: dict[int, int], kept: list[int]) -> None:
        """Add to `kept` the candidates that these runs can use."""
        (first, shaded), count, needed = start, len(self.cells), 0
        own, longest = self.board.shade_mask(shaded), max(usable)
        known = next((i for i, cell in enumerate(self._cells(first, longest)) if masks[cell] & ~own), longest)
        for length in range(longest, 0, -1):
            if length <= known and length in usable:
                gone = dict(self._exact_cuts(masks, first, length, usable[length]))
                for offset, cell in enumerate(self._cells(first, length)):
                    kept[(first + offset) % count] |= masks[cell] & ~gone.get(cell, 0)
            else:
                needed |= usable.get(length, 0)
            index = (first + length - 1) % count
            needed, fitting = _retreat(self.rule.values, along[length - 1], needed, masks[self.cells[index]] & own)
            kept[index] |= fitting

    def _limit(self, start: int, length: int, shaded: bool) -> int:
        """What a run here could make if it had every digit to choose from."""
        if length > self.board.size:
            return ANY
        if (start, length, shaded) not in self._limits:
            anything = [self.board.shade_mask(shaded)] * len(self.board.cells)
            self._limits[start, length, shaded] = self._exact(anything, start, length)
        return self._limits[start, length, shaded]

    def _statement(self) -> str:
        if not self._mixer:
            return super()._statement()
        mixer, line = capital(self._mixer.source.name), self.rule.source.name
        return f"{mixer} puts both shades on {line}, whose runs all have the same total."

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, runs = self.board, self._runs(masks)
        rule = self._statement()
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
        text = f"{rule} {known}. {self._misfit(masks, wanted, common)}"
        return Reason(text, Marks(cells=(self.cells[tightest],)))

    def _misfit(self, masks: Masks, wanted: Cuts, common: int) -> str:
        supposing = f"With {placements(self.board, wanted)},"
        if len(wanted) == 1:
            cell, mask = wanted[0]
            made = self._through(self._runs(replaced(masks, cell, mask)), self.cells.index(cell))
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


def mixer_of(rules: Rules, rule: EqualSegments) -> Total | None:
    """A count of cells on the line that could not be met if the line were all one shade."""
    board, line = rules.board, set(rule.cells)
    plain = [[board.shade_mask(shaded)] * len(board.cells) for shaded in (False, True)]
    for total in rules.all(Total):
        if total.counts and line.issuperset(total.cells):
            layout = Equation(rules, total).sum
            if not any(layout.reach(masks) & layout.goal for masks in plain):
                return total
    return None


def _folded(lanes: int, width: int) -> int:
    """The union of all the lanes."""
    while lanes >> width:
        half = (lanes.bit_length() + 2 * width - 1) // (2 * width) * width
        lanes = lanes >> half | lanes & (1 << half) - 1
    return lanes


@lru_cache(maxsize=1 << 14)
def _advance(values: Table, totals: int, mask: int) -> int:
    return advance(totals, classes_of(values, ANY), mask)


@lru_cache(maxsize=1 << 14)
def _retreat(values: Table, before: int, needed: int, mask: int) -> tuple[int, int]:
    return retreat(before, needed, classes_of(values, ANY), mask)
