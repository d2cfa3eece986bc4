"""One way to satisfy a clue, tried against the grid.

A clue may have hundreds of cases, and a change to one cell leaves most of them as they were. So each is a few integer
operations and a lookup, and gets one pass of its own propagators where a trial would follow them to the end.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from stepsolver.engine.findings import grounds_for
from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import beyond, shared
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.primitives import Case, Primitive, Source, Theme
from stepsolver.model.rules import Rules
from stepsolver.techniques.strongest import propagator_for

_MOST_REMEMBERED = 400
_ASKING = 6
"""The work of putting a case to one propagator, besides that propagator's own."""

Idea = tuple[Grid, Removals, Reason]
"""The grid of one case, some removals that it needs, and their reason."""


class Packing:
    """Candidates of a clue's cells as one integer: a field for each cell, topped by a spare bit."""

    def __init__(self, board: Board, cells: Sequence[int], theme: Theme | None = None) -> None:
        self.theme = theme
        self.board, self.cells, self._width = board, cells, board.full.bit_length() + 1
        self._shifts = {cell: place * self._width for place, cell in enumerate(cells)}
        self.full = self.each(cells, board.full)
        self.tops = self.each(cells, board.full + 1)
        self.propagators: dict[Primitive, Propagator] = {}
        self.checks: dict[Propagator, tuple[int, Memo[int, int | None]]] = {}
        """For the primitives that the clue's cases share."""
        self.clock, self.prepaid = _blank(board).clock, 0

    def begin(self, grid: Grid, prepaid: int) -> int:
        """The packed candidates, for a call whose cost covers `prepaid` work on results that are not remembered.

        The rest is charged as it is done. So that a path never depends on an earlier solve, each starts afresh.
        """
        if grid.clock is not self.clock:
            self.clock = grid.clock
            for _, results in self.checks.values():
                results.clear()
        self.prepaid = prepaid
        return self.read(grid.masks)

    def charge(self, work: int) -> None:
        covered = min(work, self.prepaid)
        self.prepaid -= covered
        self.clock.work += work - covered

    def read(self, masks: Masks) -> int:
        packed, width = 0, self._width
        for cell in reversed(self.cells):
            packed = packed << width | masks[cell]
        return packed

    def each(self, cells: Iterable[int], mask: int) -> int:
        return self.pack((cell, mask) for cell in cells)

    def pack(self, pairs: Iterable[tuple[int, int]]) -> int:
        return union(mask << self._shifts[cell] for cell, mask in pairs if cell in self._shifts)

    def unpack(self, packed: int) -> Removals:
        full = self.board.full
        return tuple([(cell, mask) for cell, shift in self._shifts.items() if (mask := packed >> shift & full)])

    def occupied(self, packed: int) -> int:
        """The top bit of each field that is not empty."""
        return packed + self.full & self.tops


@lru_cache(maxsize=2)
def _blank(board: Board) -> Grid:
    """A case's propagators see only the board's own houses, so that a step about it rests on no other clue."""
    return Grid.empty(Rules(board))


class OneCase:
    """Sets of candidates are packed, and `barred` is what the case's needs rule out.

    Its primitives call their clue `source` by the shorter name `alias`, since a step has named it already.
    """

    def __init__(self, packing: Packing, case: Case, source: Source, alias: str) -> None:
        self.packing, self.label, self.needs, self.then = packing, case.label, case.needs, case.then
        self._source, self._alias = source, source._replace(name=alias)
        self.barred = packing.pack((cell, packing.board.full & ~mask) for cell, mask in case.needs)
        self._allowed = packing.full ^ self.barred

    @cached_property
    def propagators(self) -> list[Propagator]:
        known = self.packing.propagators
        for rule in self.then:
            if rule not in known:
                named = replace(rule, source=self._alias) if rule.source == self._source else rule
                known[rule] = propagator_for(named, _blank(self.packing.board).rules)
        return [known[rule] for rule in self.then]

    @cached_property
    def _checks(self) -> list[tuple[int, Memo[int, int | None]]]:
        """For each propagator, the candidates that it reads, and its results."""
        each, known = partial(self.packing.each, mask=self.packing.board.full), self.packing.checks
        for p in self.propagators:
            if p not in known:
                known[p] = each(p.variables), Memo(partial(self._removed, p), _MOST_REMEMBERED)
        return [known[p] for p in self.propagators]

    def _grid(self, packed: int) -> Grid:
        blank = _blank(self.packing.board)
        masks = blank.masks.copy()
        for cell, mask in self.packing.unpack(packed):
            masks[cell] = mask
        return Grid(blank.rules, masks, self.packing.clock, blank.relations)

    def _removed(self, propagator: Propagator, packed: int) -> int | None:
        gone = 0
        self.packing.charge(propagator.cost + _ASKING)
        for inference in propagator.infer(self._grid(packed)):
            assert isinstance(inference, Inference)
            if not inference.removals:
                return None
            gone |= self.packing.pack(inference.removals) & packed
        return gone if self.packing.occupied(packed ^ gone) == self.packing.occupied(packed) else None

    def fits(self, packed: int) -> bool:
        """Whether the needs alone can be met."""
        packing = self.packing
        return (packed & self._allowed) + packing.full & packing.tops == packing.tops

    def outcome(self, packed: int, only: Sequence[int] | None = None) -> int | None:
        """What a case that fits rules out, by all its propagators or `only` some of them. None if it fails."""
        gone = self.barred
        for reads, results in self._checks if only is None else [self._checks[place] for place in only]:
            if (more := results[packed & reads & ~gone]) is None:
                return None
            gone |= more
        return gone

    def argument(self, packed: int, bit: int | None = None) -> object:
        """A key for why a case that fits removes a candidate, or fails. Cases with one key have one argument."""
        gone, found = self.barred, None
        for propagator, (reads, results) in zip(self.propagators, self._checks, strict=True):
            if (more := results[left := packed & reads & ~gone]) is None:
                return propagator, left
            if found is None and bit is not None and more >> bit & 1:
                found = propagator, left
            gone |= more
        return found

    def reasons(self, packed: int, wanted: int) -> tuple[list[Idea], int | None]:
        """Why the case fails, or else removes `wanted`; and the cell that it leaves empty, if that is how it fails."""
        fails, wanted = self.outcome(packed) is None, wanted & packed

        def suffice(places: list[int]) -> bool:
            return (gone := self.outcome(packed, places)) is None or not (fails or wanted & ~gone)

        used, reasons, left = needed(range(len(self._checks)), suffice), list[Idea](), packed & ~self.barred
        for place in used:
            (reads, results), propagator = self._checks[place], self.propagators[place]
            if (gone := results[left & reads]) is None:
                last, emptied = self._failure(propagator, left & reads)
                return reasons + last, emptied
            useful = union(self._checks[later][0] for later in used if later > place) | (0 if fails else wanted)
            reasons += plainest_ideas(propagator, self._grid(left & reads), self.packing.unpack(gone & useful))
            left ^= gone
        return reasons, None

    def _failure(self, propagator: Propagator, packed: int) -> tuple[list[Idea], int | None]:
        grid = self._grid(packed)
        form = next(form for form in propagator.forms if self._removed(form, packed) is None)
        found = form.inferences(grid)
        if not found[0].removals:
            return [(grid, BROKEN, found[0].reason(BROKEN))], None
        left = grid.without(removal for inference in found for removal in inference.removals).masks
        cell = next(cell for cell in form.variables if not left[cell])
        return plainest_ideas(form, grid, ((cell, grid.masks[cell]),)), cell


def plainest_ideas(propagator: Propagator, grid: Grid, wanted: Removals) -> list[Idea]:
    """That of the easiest form that proves `wanted` as one idea, or else the propagator's own, an idea at a time."""
    for form in propagator.forms if wanted else ():
        if grounds := grounds_for(form, grid, wanted):
            return [(grid, wanted, grounds.reason)]
    ideas: list[Idea] = []
    for inference in propagator.inferences(grid):
        if part := shared(wanted, inference.removals):
            ideas += [(grid, idea, inference.reason(idea)) for idea in inference.ideas(part)]
            wanted = beyond(wanted, part)
    return ideas
