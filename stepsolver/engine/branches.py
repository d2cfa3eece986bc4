"""Walking a run back from its ending, to keep only the sub-steps that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepsolver.engine.findings import Finding
from stepsolver.engine.premises import needed, pieces
from stepsolver.engine.removals import merged, present, removals_of, shared
from stepsolver.engine.run import Event, Loss, Refuted, Run
from stepsolver.engine.trail import Needs, walk_back
from stepsolver.model.board import Masks, Removals
from stepsolver.model.facts import Excludes, Fact, Lacks

_ENDINGS_COMPARED = 4


@dataclass(slots=True)
class SubStep:
    """The conclusions wanted of a finding or of a nested trial, and the removals inside the trial that they use."""

    source: "Finding | Branch"
    conclusions: tuple[Fact, ...]
    uses: Removals
    premises: tuple[Fact, ...]


@dataclass(slots=True)
class Branch:
    """One case of a trial, in order. It ends on a broken rule, or else reaches `goal`.

    `length` counts sub-steps as the limits do. `supposed` is as much of the supposition as it uses, and `borrowed`
    what it needs from enclosing trials.
    """

    run: Run
    steps: list[SubStep]
    length: int
    supposed: Removals
    borrowed: Removals
    goal: Removals = ()


class _TooLongError(Exception):
    pass


def refutation(run: Run, limit: int, *, careful: bool = True) -> Branch | None:
    """The shortest account found of a run's broken rule, if it has at most `limit` sub-steps."""
    best = None
    for ending in run.breaks[: _ENDINGS_COMPARED if careful else 1]:
        trimmer = _Trimmer(run, limit, careful)
        last = trimmer.sub_step(len(run.trail), ending, ())
        if branch := trimmer.branch(last.uses):
            branch.steps.append(last)
            best, limit = branch, branch.length - 1
    return best


def derivation(run: Run, goal: Removals, limit: int, *, careful: bool = True) -> Branch | None:
    """An account of how a run removes `goal`, if it has at most `limit` sub-steps."""
    branch = _Trimmer(run, limit, careful).branch(present(run.base, goal))
    if branch:
        branch.goal = goal
    return branch


class _Trimmer:
    """A `careful` one also asks each earlier step only for the digits that matter, so that it needs less in turn."""

    def __init__(self, run: Run, limit: int, careful: bool) -> None:
        self._run, self._limit, self._careful = run, limit, careful
        self._rules, self._clock = run.engine.rules, run.engine.clock
        self._needs = Needs(self._rules, run.base)
        self._length = 0

    def branch(self, uses: Removals) -> Branch | None:
        run, needs, first = self._run, self._needs, self._run.opened + 1
        needs.add(self._facts(uses))
        self._clock.spend(sum(len(entries) for _, entries in run.trail[first:]))
        try:
            rounds = list(walk_back(run.trail[first:], needs, lambda at, *kept: self._counted(first + at, *kept)))
        except _TooLongError:
            return None
        left = needs.masks.copy()
        needs.meet(run.supposition.conclusions)
        borrowed = tuple((variable, mask) for variable, mask in enumerate(needs.masks) if mask)
        supposed = run.supposed if len(run.supposed) == 1 else present(left, run.supposed)
        steps = [step for kept in reversed(rounds) for step in kept]
        return Branch(run, steps, self._length, supposed, borrowed) if self._length <= self._limit else None

    def _facts(self, uses: Removals) -> tuple[Fact, ...]:
        area = len(self._rules.board.cells)
        return tuple(Lacks(v, mask) if v < area else Excludes(self._rules.quantity(v), mask) for v, mask in uses)

    def _counted(self, position: int, event: Event, wanted: tuple[Fact, ...]) -> SubStep:
        self._length += 1
        if self._length > self._limit:
            raise _TooLongError
        if isinstance(event, Finding):
            return self.sub_step(position, event, wanted)
        assert isinstance(event, Refuted)
        inner = refutation(event.run, self._limit - self._length, careful=self._careful)
        if inner is None:
            raise _TooLongError
        self._length += inner.length
        besides = shared(removals_of(self._rules.board, wanted), event.run.supposed)
        uses = present(self._run.base, merged((*inner.borrowed, *besides)))
        return SubStep(inner, wanted, uses, self._facts(uses))

    def sub_step(self, position: int, finding: Finding, wanted: tuple[Fact, ...]) -> SubStep:
        removals = removals_of(self._rules.board, wanted)
        grounds = finding.grounds(removals)
        self._clock.spend(10)
        if (stated := grounds.stated(removals)) is None:
            stated = self._support(position, finding, grounds.variables(removals), removals)
        uses = present(self._run.base, merged(stated))
        return SubStep(finding, wanted, uses, self._facts(uses))

    def _support(self, position: int, finding: Finding, variables: Sequence[int], wanted: Removals) -> Removals:
        """Earlier losses from which, with what is known outside the trial, the propagator proves `wanted`.

        The latest go first, and those of events that are needed anyway last.
        """
        run, propagator, needs = self._run, finding.propagator, self._needs
        proven: Masks = []

        def holds(losses: list[Loss]) -> bool:
            nonlocal proven
            masks = run.base.copy()
            for _, _, variable, mask in losses:
                masks[variable] &= ~mask
            self._clock.spend(2 + len(losses) // 4)
            if masks != proven:
                self._clock.work += min(propagator.cost, 20 + propagator.cost // 2)
                if not propagator.proves(finding.grid.with_masks(masks), wanted):
                    return False
            proven = masks
            return True

        for among in (variables, range(len(run.base))):
            losses = [loss for variable in among for loss in run.losses[variable] if loss.round < position]
            if holds(losses):
                break
        kept = {
            id(loss.event): any(needs.part_of(fact, run.trail[loss.round].before) for fact in loss.event.conclusions)
            for loss in {id(loss.event): loss for loss in losses}.values()
        }
        losses.sort(key=lambda loss: (loss.event is run.supposition, kept[id(loss.event)], -loss.round))
        fixed = sum(loss.event is run.supposition for loss in losses) if len(run.supposed) == 1 else 0
        losses = needed(losses, holds, fixed)
        for place, loss in enumerate(losses) if self._careful else ():
            parts = pieces(finding.grid, loss.variable, loss.mask) if self._divisible(loss) else []
            for part in parts if parts[1:] else ():
                fewer = losses.copy()
                fewer[place] = loss._replace(mask=fewer[place].mask & ~part)
                if fewer[place].mask and holds(fewer):
                    losses = fewer
        return tuple((variable, mask) for _, _, variable, mask in losses)

    def _divisible(self, loss: Loss) -> bool:
        removals = (fact for fact in loss.event.conclusions if isinstance(fact, Lacks | Excludes))
        return loss.event is not self._run.supposition and bool(
            shared(removals_of(self._rules.board, removals), ((loss.variable, loss.mask),))
        )
