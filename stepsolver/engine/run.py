"""Following a supposition round by round, and leaving a trail.

Every propagator of a round looks at the same position, so a broken rule is met by the shallowest route.
"""

from copy import copy
from typing import NamedTuple

from stepsolver.engine.engine import Engine
from stepsolver.engine.findings import Finding, findings
from stepsolver.engine.last_digit import NAKED_SINGLE, Remains
from stepsolver.engine.removals import as_conclusions, as_premises
from stepsolver.engine.trail import Round
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.facts import Fact, Holds, removal_of


class Supposition(NamedTuple):
    conclusions: tuple[Fact, ...]


class Refuted(NamedTuple):
    """What follows from a nested run having broken a rule."""

    run: "Run"
    conclusions: tuple[Fact, ...]


Event = Finding | Supposition | Refuted


class Loss(NamedTuple):
    """Candidates of a variable that an event of the trail's round `round` rules out."""

    round: int
    event: Event
    variable: int
    mask: int


class Run:
    """`base` is the position outside all trials, and `supposed` the removals that this one supposes.

    With `only`, a set of cells, nothing is concluded of any other.
    `opened` is the round of the supposition, `losses` lists each variable's, and `breaks` has the broken rules.
    """

    def __init__(self, engine: Engine, base: Masks, supposed: Removals, only: int = -1) -> None:
        self.engine, self.base, self.masks, self._only = engine, base, base, only
        self.trail: list[Round[Event]] = []
        self.losses: list[tuple[Loss, ...]] = [()] * len(base)
        self._awake = 0
        self._placed = sum(1 << cell for cell in engine.board.cells if engine.digits[base[cell]] in engine.lone)
        self._suppose(supposed)

    def nested(self, supposed: Removals) -> "Run":
        inner = copy(self)
        inner.trail, inner.losses = self.trail.copy(), self.losses.copy()
        inner._suppose(supposed)
        return inner

    def _suppose(self, supposed: Removals) -> None:
        self.supposed, self.opened = supposed, len(self.trail)
        self.breaks: list[Finding] = []
        self._singles: list[int] = []
        self.supposition = Supposition(as_premises(self.engine.rules, supposed))
        self._apply([self.supposition])

    def wake_all(self) -> None:
        """For a base in which the propagators may still have something to say."""
        self._awake = (1 << len(self.engine.propagators)) - 1

    def refute(self, inner: "Run") -> None:
        """Conclude that what a nested run supposed of one variable is false."""
        ((variable, gone),) = inner.supposed
        facts = as_conclusions(self.engine.rules, self.masks, ((variable, ~gone),), places=False)
        self._apply([Refuted(inner, facts)])

    def follow(self, rounds: int, *, thrifty: bool = False) -> bool:
        """Whether a rule breaks within so many rounds. If `thrifty`, heavy propagators wait until the rest rest."""
        for _ in range(rounds):
            if self.breaks or not (self._awake or self._singles):
                break
            light = self._awake & self.engine.light
            self._round(light if thrifty and (light or self._singles) else self._awake)
        return bool(self.breaks)

    def _round(self, due: int) -> None:
        engine, masks = self.engine, self.masks
        grid = engine.grid.with_masks(masks)
        self._awake ^= due
        fired = [(position, found) for position in members(due) if (found := engine.inferences(position, grid))]
        for position, found in fired:
            if broken := next(filter(None, (inference.as_broken(grid) for inference in found)), None):
                self.breaks += findings(engine.propagators[position], grid, broken)
        if self.breaks:
            return
        events: list[Event] = [self._remains(cell) for cell in self._singles]
        for position, found in fired:
            propagator = engine.propagators[position]
            ideas = (idea for inference in found for idea in findings(propagator, grid, inference))
            if kept := [idea for idea in ideas if self._only >> idea.conclusions[0].cell & 1]:
                engine.clock.spend(propagator.cost // 2 + 8 * sum(len(idea.conclusions) for idea in kept))
                events += kept
                self._awake |= 1 << position
        self._apply(events)

    def _remains(self, variable: int) -> Finding:
        grid, mask = self.engine.grid.with_masks(self.masks), self.masks[variable]
        remains = Remains(variable, self.base[variable])
        facts = (Holds(variable, grid.board.ranks(mask).bit_length() - 1),) if mask else ()
        return Finding(remains, grid, next(remains.infer(grid)), NAKED_SINGLE, NAKED_SINGLE.rating, facts)

    def _apply(self, events: list[Event]) -> None:
        engine, board, before = self.engine, self.engine.board, self.masks
        masks, losses, changed, kept, now = before.copy(), self.losses, set(), [], len(self.trail)
        for event in events:
            effects = [removal_of(board, fact) for fact in event.conclusions]
            # An event that clashes with another of its round is dropped: its propagator will report the broken rule.
            if any(not masks[variable] & ~mask and before[variable] & ~mask for variable, mask in effects):
                continue
            kept.append(event)
            for fact in event.conclusions:
                if isinstance(fact, Holds):
                    self._placed |= 1 << fact.cell
                    digit = board.spread(1 << fact.rank)
                    effects += [(peer, digit) for peer in engine.rules.peer_lists[fact.cell] if before[peer] & digit]
            engine.clock.work += 2 * len(effects)
            for variable, mask in effects:
                losses[variable] += (Loss(now, event, variable, mask & self.base[variable]),)
                masks[variable] &= ~mask
                changed.add(variable)
        self.trail.append(Round(before, kept))
        self.masks, self._singles = masks, []
        for variable in sorted(changed):
            if not masks[variable]:
                self.breaks.append(self._remains(variable))
                continue
            self._awake |= engine.woken(variable, before[variable], masks[variable])
            if (self._only & board.everywhere & ~self._placed) >> variable & 1 and engine.digits[
                masks[variable]
            ] in engine.lone:
                self._singles.append(variable)
