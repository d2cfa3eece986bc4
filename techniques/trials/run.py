"""Following a supposition round by round, recording who removed what.

Every watcher of a round looks at the same position, so a broken rule is met by the shallowest route.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.core.bitset import members
from stepsolver.core.board import Masks
from stepsolver.core.facts import Fact, Holds, excluded, plainest
from stepsolver.core.watcher import Watcher
from stepsolver.solving.findings import facts_of, present
from techniques.trials.cells import Remains
from techniques.trials.engine import Engine
from techniques.trials.probes import Guess


@dataclass(slots=True, eq=False)
class Event:
    """A sub-step that may be needed. With no facts it is a broken rule.

    A supposition has neither a `watcher` nor an `inner` trial. `position` is the grid that the watcher saw.
    """

    round: int
    watcher: Watcher | None
    position: Masks
    facts: tuple[Fact, ...]
    inner: "Run | None" = None


class Removal(NamedTuple):
    """Candidates of a cell that one conclusion of an event rules out."""

    event: Event
    fact: Fact
    cell: int
    mask: int


class Run:
    """`base` is the position outside all trials, and `removals` lists each cell's, earliest first."""

    def __init__(self, engine: Engine, base: Masks, guess: Guess) -> None:
        self.engine, self.base, self.masks = engine, base, base
        self.removals: list[tuple[Removal, ...]] = [()] * len(base)
        self.round = 0
        self._awake = 0
        self._placed = sum(1 << cell for cell, mask in enumerate(base) if engine.digits[mask] in engine.lone)
        self._suppose(guess)

    def nested(self, guess: Guess) -> "Run":
        inner = copy(self)
        inner.removals = self.removals.copy()
        inner._suppose(guess)
        return inner

    def _suppose(self, guess: Guess) -> None:
        self.guess = guess
        self.breaks: list[Event] = []
        self._singles: list[int] = []
        self.round += 1
        self.supposition = Event(self.round, None, self.masks, supposed(self.engine, guess))
        self._apply([self.supposition])

    def refute(self, inner: "Run") -> None:
        """Conclude that the guess of a nested run, which broke a rule, is false."""
        self.round = inner.round + 1
        facts = facts_of(self.engine.board, self.masks, (inner.guess,), places=False)
        self._apply([Event(self.round, None, self.masks, facts, inner)])

    def follow(self, rounds: int, *, thrifty: bool = False) -> bool:
        """Whether a rule breaks within so many rounds. If `thrifty`, heavy watchers wait until the rest are quiet."""
        for _ in range(rounds):
            if self.breaks or not (self._awake or self._singles):
                break
            light = self._awake & self.engine.light
            self._round(light if thrifty and (light or self._singles) else self._awake)
        return bool(self.breaks)

    def _round(self, due: int) -> None:
        engine, masks, board = self.engine, self.masks, self.engine.board
        self.round += 1
        self._awake ^= due
        events = [
            Event(self.round, self._remains(cell), masks, (Holds(cell, board.ranks(masks[cell]).bit_length() - 1),))
            for cell in self._singles
        ]
        fired = []
        for position in members(due):
            cuts = engine.narrow(position, masks)
            if cuts is None:
                self.breaks.append(Event(self.round, engine.watchers[position], masks, ()))
            elif cuts and (cuts := present(masks, cuts)):
                fired.append((position, cuts))
        if self.breaks:
            return
        for position, cuts in fired:
            watcher = engine.watchers[position]
            engine.clock.spend(watcher.cost // 2 + 8 * len(cuts))
            ideas = watcher.ideas(masks, cuts)
            events += [Event(self.round, watcher, masks, facts_of(board, masks, idea)) for idea in ideas]
            self._awake |= 1 << position
        self._apply(events)

    def _remains(self, cell: int) -> Remains:
        return Remains(self.engine.board, cell, self.base[cell])

    def _apply(self, events: Sequence[Event]) -> None:
        engine, board, before = self.engine, self.engine.board, self.masks
        masks, removals, changed = before.copy(), self.removals, set()
        for event in events:
            effects = [(fact, fact.cell, excluded(board, fact)) for fact in event.facts]
            # An event that clashes with another of its round is dropped: its watcher will report the broken rule.
            if any(not masks[cell] & ~mask and before[cell] & ~mask for _, cell, mask in effects):
                continue
            for fact in event.facts:
                if isinstance(fact, Holds):
                    self._placed |= 1 << fact.cell
                    digit = board.spread(1 << fact.rank)
                    effects += [(fact, p, digit) for p in engine.rules.peer_lists[fact.cell] if before[p] & digit]
            engine.clock.work += 2 * len(effects)
            for fact, cell, mask in effects:
                removals[cell] += (Removal(event, fact, cell, mask),)
                masks[cell] &= ~mask
                changed.add(cell)
        self.masks, self._singles = masks, []
        for cell in sorted(changed):
            if not masks[cell]:
                self.breaks.append(Event(self.round + 1, self._remains(cell), masks, ()))
                continue
            self._awake |= engine.woken(cell, before[cell], masks[cell])
            if engine.digits[masks[cell]] in engine.lone and not self._placed >> cell & 1:
                self._singles.append(cell)
        self.round += bool(self.breaks)


def supposed(engine: Engine, guess: Guess) -> tuple[Fact, ...]:
    board = engine.board
    return tuple(plainest(board, guess.cell, board.full & ~guess.mask))
