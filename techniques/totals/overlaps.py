"""Two counts, or two totals of one shade, that share many of their cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from stepsolver.engine.propagator import Inference, Propagator, Wording
from stepsolver.engine.removals import merged, shared
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Cases, Table, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.sets.derived import JOINED_TOTALS
from stepsolver.techniques.totals import clue_words
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.equation import inferred
from stepsolver.techniques.totals.groups import is_plain, totals_of
from stepsolver.techniques.totals.sums import Layout, Sum, layout_of

_MOST_UNSHARED = 6

_Needs = tuple[tuple[int, int], ...]
_Reading = tuple[_Needs, Total]
"""A clue's total, when its cells meet these needs. A clue that counts its own cell's shade has two readings."""


class _Join(NamedTuple):
    """Two readings together: subtracted if they count one shade in the shared cells, and added if both."""

    needs: _Needs
    added: bool
    sum: Sum


class Overlap(Propagator):
    """Totals that count the same shade of their shared cells differ only by their other cells. Totals that count
    opposite shades there count all of those cells between them. A candidate must suit some two readings.
    """

    technique = JOINED_TOTALS

    def __init__(self, rules: Rules, clues: Sequence[Sequence[_Reading]], shared: tuple[int, ...]) -> None:
        self._shared, self._totals = shared, [readings[0][1] for readings in clues]
        self._joins = [_joined(rules, first, second, shared) for first, second in product(*clues)]
        groups = [part.cells for join in self._joins for part in join.sum.parts]
        needed = [cell for join in self._joins for cell, _ in join.needs]
        self.variables = tuple(dict.fromkeys([*(cell for cells in groups for cell in cells), *needed]))
        sight = rules.sight_clues(pair for cells in groups for pair in combinations(cells, 2))
        self.clues = cited(sight, *self._totals)
        self.cost = sum(join.sum.cost for join in self._joins) // 2

    def infer(self, grid: Grid) -> Iterable[Inference]:
        gone: Removals | None = None
        for needs, _, layout in self._joins:
            supposed = [(cell, grid.masks[cell] & ~mask) for cell, mask in needs]
            masks = grid.without(supposed).masks if needs else grid.masks
            if all(masks[cell] for cell, _ in needs) and (unfit := layout.removals(masks, layout.goal)) is not None:
                here = merged((*supposed, *unfit))
                if not (gone := here if gone is None else shared(gone, here)):
                    return ()
        return inferred(gone, partial(self._words, grid))

    def _words(self, grid: Grid, wanted: Removals) -> Wording:
        masks, least, apart = grid.masks, None, None
        targets = {cell for total in self._totals for cell in total.target}
        for needs, added, layout in self._joins:
            if all(masks[cell] & mask for cell, mask in needs) and added:
                parts = [part for part in layout.parts if part.cells[0] in self._shared]
                least = sum(
                    p.group.base + min(members(totals_of(p.group, p.read(masks), ANY)), default=0) for p in parts
                )
            elif all(masks[cell] & mask for cell, mask in needs):
                apart = len(targets) == 2 and any(targets <= set(part.cells) for part in layout.parts)
        return clue_words.overlap(grid.board, self._totals, self._shared, least, apart, wanted)


def _joined(rules: Rules, first: _Reading, second: _Reading, shared: tuple[int, ...]) -> _Join:
    (needs, one), (other_needs, other) = first, second
    added = _table(one, shared[0]) != _table(other, shared[0])
    sign = 1 if added else -1
    tables = {
        cell: tuple(a + sign * b for a, b in zip(_table(one, cell), _table(other, cell), strict=True))
        for cell in dict.fromkeys(one.cells + other.cells)
        if added or cell not in shared
    }
    low, high = (other.low, other.high) if added else (-other.high, -other.low)

    def over(cells: tuple[int, ...]) -> Total:
        own = tuple(tables[cell] for cell in cells)
        return replace(one, cells=cells, tables=own, low=one.low + low, high=one.high + high, target=(), distinct=False)

    layout: Layout = layout_of(rules, over(tuple(cell for cell in tables if cell not in shared)))
    layout += layout_of(rules, over(shared)) if added else ()
    return _Join(needs + other_needs, added, Sum(rules.board.size, over(tuple(tables)), layout))


def _table(total: Total, cell: int) -> Table:
    return total.tables[total.cells.index(cell)] if cell in total.cells else (0,) * len(total.tables[0])


def _readings(rules: Rules) -> Iterator[list[_Reading]]:
    """Each clue's readings. Totals of plain digits are left to the linear equations."""
    size = rules.board.size
    for rule in rules.primitives:
        found: list[_Reading] = [((), rule)] if isinstance(rule, Total) else []
        if isinstance(rule, Cases) and rule.theme == "shade":
            found = [(needs, then[0]) for _, needs, then in rule.cases if len(then) == 1 and isinstance(then[0], Total)]
            found *= len(found) == len(rule.cases)
        if found and all(not t.negate and any(not is_plain(size, [table]) for table in t.tables) for _, t in found):
            yield found


def _shared(size: int, first: Sequence[_Reading], second: Sequence[_Reading]) -> tuple[int, ...]:
    """The cells that every two readings count in one shade throughout, or in opposite shades throughout."""
    cells = [cell for cell in first[0][1].cells if cell in second[0][1].cells and cell not in first[0][1].target]
    for (_, one), (_, other) in product(first, second):
        pairs = {cell: (_table(one, cell), _table(other, cell)) for cell in cells}
        alike = [cell for cell, (a, b) in pairs.items() if a == b]
        cells = alike or [cell for cell, (a, b) in pairs.items() if a == b[size:] + b[:size]]
    return tuple(cells)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for first, second in combinations(_readings(rules), 2):
        one, other = set(first[0][1].cells), set(second[0][1].cells)
        shared = _shared(rules.board.size, first, second) if len(one & other) > 1 else ()
        if len(shared) > 1 and 0 < len(one | other) - len(shared) <= _MOST_UNSHARED:
            yield Overlap(rules, (first, second), shared)
