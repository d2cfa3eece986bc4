"""Tracing a run's ending back through its premises, to keep only the sub-steps that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from stepsolver.core.bitset import members
from stepsolver.core.board import Masks
from stepsolver.core.facts import Fact, Lacks
from stepsolver.core.watcher import Cuts, Watcher
from stepsolver.solving.findings import cuts_of
from stepsolver.solving.premises import grounds
from techniques.trials.cells import Remains
from techniques.trials.run import Event, Removal, Run


@dataclass(slots=True)
class Line:
    """A kept sub-step: the conclusions wanted of an event, and the removals inside the trial that they rest on."""

    event: Event
    facts: tuple[Fact, ...]
    uses: list[Removal]
    inner: "Branch | None" = None


@dataclass(slots=True)
class Branch:
    """One case of a trial, in order. It ends on a broken rule, or else reaches `goal`, by the removals in `uses`.

    `length` counts sub-steps as the limits do. `borrowed` are the removals that it needs from enclosing trials.
    """

    supposition: Event
    base: Masks
    lines: list[Line]
    length: int
    borrowed: list[Removal]
    goal: Cuts = ()
    uses: Sequence[Removal] = ()


class _TooLongError(Exception):
    pass


def refutation(run: Run, limit: int, *, careful: bool) -> Branch | None:
    """The shortest account found of a run's broken rule, if it has at most `limit` sub-steps."""
    best = None
    for ending in run.breaks[: 4 if careful else 1]:
        tracer = _Tracer(run, limit, careful)
        try:
            tracer.keep(ending, ())
            best = tracer.finish()
        except _TooLongError:
            continue
        limit = best.length - 1
    return best


def derivation(run: Run, goal: Cuts, limit: int, *, careful: bool) -> Branch | None:
    """An account of how a run removes `goal`, if it has at most `limit` sub-steps."""
    tracer = _Tracer(run, limit, careful)
    uses = []
    for cell, mask in goal:
        remains = Remains(run.engine.board, cell, run.base[cell])
        uses += tracer.rest_on(Event(run.round + 1, remains, run.masks, ()), remains, ((cell, mask),))
    try:
        branch = tracer.finish()
    except _TooLongError:
        return None
    branch.goal, branch.uses = goal, uses
    return branch


class _Tracer:
    def __init__(self, run: Run, limit: int, careful: bool) -> None:
        self.run, self.board, self.limit, self.careful = run, run.engine.board, limit, careful
        self.lines: list[Line] = []
        self.length = 0
        self.borrowed: list[Removal] = []
        self.wanted: dict[Event, dict[Fact, int]] = {}
        self._queue: list[tuple[int, int, Event]] = []

    def finish(self) -> Branch:
        while self._queue:
            if self.length > self.limit:
                raise _TooLongError
            event = heappop(self._queue)[2]
            parts = self.wanted[event]
            wanted = (f for f in event.facts if f in parts)
            self.keep(event, tuple(Lacks(f.cell, parts[f]) if isinstance(f, Lacks) else f for f in wanted))
        if self.length > self.limit:
            raise _TooLongError
        return Branch(self.run.supposition, self.run.base, self.lines[::-1], self.length, self.borrowed)

    def keep(self, event: Event, facts: tuple[Fact, ...]) -> None:
        if event.watcher:
            uses = self.rest_on(event, event.watcher, cuts_of(self.board, facts) or None)
            self.lines.append(Line(event, facts, uses))
            return
        assert event.inner
        inner = refutation(event.inner, self.limit - self.length, careful=self.careful)
        if inner is None:
            raise _TooLongError
        self.length += inner.length
        cell, denied = event.inner.guess
        rest = ((cell, cuts_of(self.board, facts)[0][1] & ~denied),)
        uses = self.rest_on(event, Remains(self.board, cell, 0), rest)
        for removal in inner.borrowed:
            self._need(removal)
        self.lines.append(Line(event, facts, uses, inner))

    def rest_on(self, event: Event, watcher: Watcher, wanted: Cuts | None) -> list[Removal]:
        """Choose the earlier removals that an event needs, and ask for the events that made them."""
        support = _Support(self.run, event, watcher, wanted)
        opening = self.run.supposition
        support.removals.sort(key=lambda r: (r.event is opening, r.event in self.wanted, -r.event.round))
        support.shed(sum(removal.event is not opening for removal in support.removals))
        if self.careful:
            support.pare()
        for removal in support.removals:
            self._need(removal)
        return support.removals

    def _need(self, removal: Removal) -> None:
        event, opening = removal.event, self.run.supposition
        if event.round < opening.round:
            self.borrowed.append(removal)
        elif event is not opening:
            if event not in self.wanted:
                self.length += 1
                self.wanted[event] = {}
                heappush(self._queue, (-event.round, len(self.wanted), event))
            parts = self.wanted[event]
            parts[removal.fact] = parts.get(removal.fact, 0) | removal.mask


class _Support:
    """A set of removals from which, with what is known outside the trial, a watcher proves `wanted`."""

    def __init__(self, run: Run, event: Event, watcher: Watcher, wanted: Cuts | None) -> None:
        self.run, self.watcher, self.wanted = run, watcher, wanted
        for cells in (grounds(watcher, event.position, wanted), run.engine.board.cells):
            self.removals = [r for cell in cells for r in run.removals[cell] if r.event.round < event.round]
            self._masks: Masks = []
            if self._holds_with(self.removals):
                break

    def _holds_with(self, removals: list[Removal]) -> bool:
        masks = self.run.base.copy()
        for _, _, cell, mask in removals:
            masks[cell] &= ~mask
        self.run.engine.clock.spend(2 + len(removals) // 4)
        if masks != self._masks:
            self.run.engine.clock.work += min(self.watcher.cost, 20 + self.watcher.cost // 2)
            if not self.watcher.proves(masks, self.wanted):
                return False
        self.removals, self._masks = removals, masks
        return True

    def shed(self, count: int) -> None:
        """Drop what can go of the first `count` removals, in strides that double while all goes well."""
        start, stride = 0, 1
        while count:
            stride = min(stride, count)
            if self._holds_with(self.removals[:start] + self.removals[start + stride :]):
                count -= stride
                stride *= 2
            elif stride > 1:
                stride = 1
            else:
                start, count = start + 1, count - 1

    def pare(self) -> None:
        """Ask each earlier step only for the digits that matter, so that it needs less in turn."""
        board = self.run.engine.board
        for index, removal in enumerate(self.removals):
            ranks = members(board.ranks(removal.mask)) if isinstance(removal.fact, Lacks) else []
            for rank in ranks if len(ranks) > 1 else ():
                fewer = self.removals.copy()
                fewer[index] = removal._replace(mask=fewer[index].mask & ~board.spread(1 << rank))
                if fewer[index].mask:
                    self._holds_with(fewer)
