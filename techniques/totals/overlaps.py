"""Two counts, or two totals of one shade, that share many of their cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Cases, Table, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets.derived import JOINED_TOTALS
from stepsolver.techniques.totals.equation import cited, merged, span_of
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.groups import is_plain, totals_of
from stepsolver.techniques.totals.sums import Layout, Sum, layout_of
from stepsolver.techniques.totals.ways import placements
from stepsolver.words.phrases import capital, counted, named

_MOST_UNSHARED = 6

_Needs = tuple[tuple[int, int], ...]
_Reading = tuple[_Needs, Total]
"""A clue's total, when its cells meet these needs. A clue that counts its own cell's shade has two readings."""


class _Join(NamedTuple):
    """Two readings together: subtracted if they count one shade in the shared cells, and added if both."""

    needs: _Needs
    added: bool
    sum: Sum


class Overlap(Watcher):
    """Totals that count the same shade of their shared cells differ only by their other cells. Totals that count
    opposite shades there count all of those cells between them. A candidate must suit some two readings.
    """

    technique = JOINED_TOTALS

    def __init__(self, rules: Rules, clues: Sequence[Sequence[_Reading]], shared: tuple[int, ...]) -> None:
        self.rules, self._shared, self._totals = rules, shared, [readings[0][1] for readings in clues]
        self._joins = [_joined(rules, first, second, shared) for first, second in product(*clues)]
        groups = [part.cells for join in self._joins for part in join.sum.parts]
        needed = [cell for join in self._joins for cell, _ in join.needs]
        self.cells = tuple(dict.fromkeys([*(cell for cells in groups for cell in cells), *needed]))
        sight = rules.sight_clues(pair for cells in groups for pair in combinations(cells, 2))
        self.clues = merged(sight, *(cited(total.source) for total in self._totals))
        self.cost = sum(join.sum.cost for join in self._joins) // 2

    def narrow(self, masks: Masks) -> Cuts | None:
        gone: dict[int, int] | None = None
        for needs, _, layout in self._joins:
            supposed = masks.copy() if needs else masks
            for cell, mask in needs:
                supposed[cell] &= mask
            if all(supposed[cell] for cell, _ in needs) and (cuts := layout.cuts(supposed, layout.goal)) is not None:
                here = {cell: masks[cell] ^ supposed[cell] for cell, _ in needs}
                here |= {cell: here.get(cell, 0) | mask for cell, mask in cuts}
                gone = here if gone is None else {cell: mask & here.get(cell, 0) for cell, mask in gone.items()}
        return None if gone is None else tuple((cell, mask) for cell, mask in gone.items() if mask)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, (first, second) = self.rules.board, self._totals
        possible = {j.added: j for j in self._joins if all(masks[cell] & mask for cell, mask in j.needs)}
        texts = [f"{capital(first.source.name)} and {second.source.name} share {counted(len(self._shared), 'cell')}."]
        texts += [self._sum(masks, join) if added else self._difference(join) for added, join in possible.items()]
        texts += [
            f"The {which} totals {span_of(total.low, total.high)}."
            for which, total in (("first", first), ("second", second))
            if not total.target
        ]
        texts.append(
            f"That cannot work with {placements(board, wanted)}." if wanted else "No candidates left fit that."
        )
        own = tuple(cell for cell in self.cells if cell not in self._shared)
        return Reason(" ".join(texts), Marks(areas=(self._shared,), cells=own))

    def _sum(self, masks: Masks, join: _Join) -> str:
        parts = [part for part in join.sum.parts if part.cells[0] in self._shared]
        least = sum(
            part.group.base + min(members(totals_of(part.group, part.read(masks), ANY)), default=0) for part in parts
        )
        return f"Counting opposite shades, between them they count all of those, at least {least}."

    def _difference(self, join: _Join) -> str:
        board, (first, second) = self.rules.board, self._totals
        counted_in = {cell for total in self._totals for cell in total.cells if cell not in total.target}
        rest = named(board, sorted(counted_in - set(self._shared)))
        text = f"Counting the same shade, they {f'differ only by what they count in {rest}' if rest else 'are equal'}"
        targets = first.target + second.target
        seeing = len(set(targets)) == 2 and any(set(targets) <= set(part.cells) for part in join.sum.parts)
        return text + f", and {named(board, targets)} cannot be equal" * seeing + "."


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


def overlaps(rules: Rules) -> Iterator[Watcher]:
    for first, second in combinations(_readings(rules), 2):
        one, other = set(first[0][1].cells), set(second[0][1].cells)
        shared = _shared(rules.board.size, first, second) if len(one & other) > 1 else ()
        if len(shared) > 1 and 0 < len(one | other) - len(shared) <= _MOST_UNSHARED:
            yield Overlap(rules, (first, second), shared)
