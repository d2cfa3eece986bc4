"""Replaying a saved path, and stopping at the first step that does not hold."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from stepsolver.model.clock import Clock
from stepsolver.model.facts import Holds, Related, Shade
from stepsolver.model.properties import properties_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.referee import Referee
from stepsolver.verify.caps import house_cap
from stepsolver.verify.claims import false_claim, stated_facts
from stepsolver.verify.kinds import misnamed
from stepsolver.verify.knowledge import Knowledge
from stepsolver.verify.prover import Prover
from stepsolver.verify.record import Grounds, SavedPath, SavedStep, read_record
from stepsolver.verify.uniqueness import deadly_part, pinned
from stepsolver.words.phrases import counted

_GROUNDS = "its premises and the rules that it cites"
_WEAKER = (
    " The record cites no houses, so it got the weaker check: "
    "each step could use every shading rule, and any houses up to the cap."
)


class Verification(NamedTuple):
    """If the record is not `ok`, `message` names the first step or claim that fails, and says why."""

    ok: bool
    message: str


def verify(puzzle: Puzzle, record: object, clock: Clock | None = None) -> Verification:
    """Prove every step and claim of a parsed JSON record. Raises PuzzleError if the record is malformed."""
    path = read_record(puzzle, record)
    replay = Replay(puzzle, clock or Clock(), path.cites_houses)
    try:
        replay.run(path)
    except _FaultError as fault:
        return Verification(False, str(fault))
    inner = f" and {counted(replay.checked - len(path.steps), 'sub-step')}" * (replay.checked > len(path.steps))
    ending = ""
    if path.steps and (path.summary.solution or path.steps[-1].breaks):
        end = "the solution" if path.summary.solution else "a broken rule"
        ending = f", which {'leads' if len(path.steps) == 1 else 'lead'} to {end}"
    remark = _WEAKER if path.steps and not path.cites_houses else ""
    return Verification(True, f"Verified {counted(len(path.steps), 'step')}{inner}{ending}.{remark}")


class _FaultError(Exception):
    """The record does not hold."""


def _fault(step: SavedStep, cause: str) -> _FaultError:
    name = "".join(filter(str.isprintable, step.technique[:60]))
    return _FaultError(f"Step {step.number} ({name}) fails: {cause}.")


class Replay:
    """Without `cites_houses`, a step may use any houses, so long as it needs few of them."""

    def __init__(self, puzzle: Puzzle, clock: Clock, cites_houses: bool = True) -> None:
        self._puzzle, self._clock, self._cites_houses = puzzle, clock, cites_houses
        self._known = Knowledge(puzzle.rules, stated_facts(puzzle))
        houses = tuple(house.name for house in puzzle.board.houses)
        self._base_rules = Grounds(houses=houses, properties=tuple(properties_of(puzzle.rules)))
        self._named = False
        self.checked = 0

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._puzzle.rules, self._clock)

    def run(self, path: SavedPath) -> None:
        for step in path.steps:
            if step.breaks and (step is not path.steps[-1] or path.status != "no-solution"):
                raise _fault(step, "it has no conclusion, and is not the last step of a path with no solution")
            self.check(step, self._known)
        if cause := false_claim(self._puzzle, path) or self._false_status(path):
            raise _FaultError(cause)

    def _false_status(self, path: SavedPath) -> str | None:
        """The referee is asked only where the record brings no evidence of its own."""
        if path.status == "invalid":
            return "The record's status is invalid, but the puzzle can be read."
        if conflict := path.summary.conflict:
            stated = tuple(fact for fact in stated_facts(self._puzzle) if fact.cell in conflict.cells)
            if set(conflict.cells) - {fact.cell for fact in stated}:
                return "One of the conflicting cells has no given and no stated shade."
            if not self._prover.contradictory(self._base_rules._replace(premises=stated, clues=conflict.clues)):
                return "The conflicting clues and cells can all hold together."
        if conflict or path.summary.solutions or path.status not in ("multiple", "no-solution", "stuck"):
            return None
        if self._status != ("solved" if path.status == "stuck" else path.status):
            return f"The record's status is {path.status}, but the puzzle's is {self._status}."
        return None

    @cached_property
    def _status(self) -> str:
        """First asked for before any uniqueness step is accepted, so what is known does not presume the answer."""
        return Referee(self._puzzle, self._clock).verdict(self._known.masks).status

    def check(self, step: SavedStep, known: Knowledge) -> None:
        """Prove a step, and learn its conclusions."""
        self.checked += 1
        if cause := misnamed(step):
            raise _fault(step, cause)
        for fact, text in step.premises.items():
            if not known.knows(fact):
                raise _fault(step, f"its premise {text} is not known by then")
        if cause := self._flaw(step):
            raise _fault(step, cause)
        known.learn(step.conclusions)

    def _flaw(self, step: SavedStep) -> str | None:
        if step.kind == "assume":
            return None
        if step.kind == "convention":
            return self._convention(step)
        if step.steps:
            return self._trial(step)
        if step.pattern is not None and (cause := self._not_unique(step.pattern)):
            return cause
        if not self._cites_houses:
            return self._direct(step, self._base_rules._replace(premises=tuple(step.premises), clues=step.clues))
        if step.houses is None:
            return "it cites no houses, though other steps of the record do"
        return self._direct(step, Grounds(tuple(step.premises), step.clues, step.houses, step.properties))

    def _unproven(self, step: SavedStep, grounds: Grounds) -> str | None:
        if not step.conclusions:
            return None if self._prover.contradictory(grounds) else f"{_GROUNDS} do not contradict each other"
        if step.pattern is None:
            fact = self._prover.unsupported(grounds, step.conclusions)
            return fact and f"{step.conclusions[fact]} does not follow from {_GROUNDS}"
        excuse = partial(deadly_part, self._puzzle, step.pattern, self._clock)
        fact = self._prover.unsupported(grounds, step.conclusions, excuse)
        return fact and f"{step.conclusions[fact]} can be false without its pattern having a second filling"

    def _direct(self, step: SavedStep, grounds: Grounds) -> str | None:
        """Prove a step, then drop the houses that it can do without until few enough are left."""
        cap = house_cap(self._puzzle.rules, step)
        if (cause := self._unproven(step, grounds)) or step.kind == "search" or len(grounds.houses) <= cap:
            return cause
        needed = self._prover.used if step.pattern is None else set(grounds.houses)
        cells = {fact.cell for fact in (*step.premises, *step.conclusions)}
        for house in sorted(self._puzzle.board.houses, key=lambda house: len(cells.intersection(house.cells))):
            if len(needed) > cap and house.name in needed:
                fewer = needed - {house.name}
                needed = needed if self._unproven(step, grounds._replace(houses=tuple(fewer))) else fewer
        return f"it draws on {len(needed)} houses, and may draw on {cap}" if len(needed) > cap else None

    def _trial(self, trial: SavedStep) -> str | None:
        """Each case breaks or reaches the conclusions, and the cases are all there are."""
        cases = list(_cases(trial))
        for case in cases:
            known = Knowledge(self._puzzle.rules, trial.premises)
            for step in case:
                self.check(step, known)
                if uncited := _citations(step) - _citations(trial):
                    return f"step {step.number} uses {min(uncited)}, which the trial does not cite"
            if all(step.kind != "contradiction" for step in case):
                for fact, text in trial.conclusions.items():
                    if not known.knows(fact):
                        return f"the case from step {case[0].number} reaches neither a contradiction nor {text}"
        supposed = [tuple(case[0].conclusions) for case in cases]
        grounds = Grounds(tuple(trial.premises))
        if any(self._prover.covers(grounds, supposed, places) for places in self._places(trial, supposed[0])):
            return None
        for fact, text in trial.conclusions.items():
            # Failed cases may relate cells by way of the shading, as they do round the rim.
            relating = isinstance(fact, Related) and all(case[-1].breaks for case in cases)
            shading = trial.properties if self._cites_houses else self._base_rules.properties
            if not self._prover.covers(grounds._replace(properties=shading if relating else ()), [*supposed, (fact,)]):
                return f"its cases leave out a possibility, in which {text} is not shown"
        return None

    def _places(self, trial: SavedStep, supposed: tuple[object, ...]) -> Iterator[list[Holds]]:
        """If a trial's first case places a digit, all that digit's places in each cited house through the cell."""
        for fact in (fact for fact in supposed if isinstance(fact, Holds)):
            for house in self._puzzle.rules.houses:
                by_name = house.clue is None and (trial.houses is None or house.name in trial.houses)
                if fact.cell in house.cells and (by_name or house.clue in trial.clues):
                    yield [Holds(cell, fact.rank) for cell in house.cells]

    def _convention(self, step: SavedStep) -> str | None:
        """Every earlier step holds in every solution, and so of both ways of naming the shades."""
        if not self._puzzle.symmetric:
            return "swapping the shades does not give the same puzzle"
        if self._named:
            return "an earlier step already tells the shades apart"
        self._named = True
        if [type(fact) for fact in step.conclusions] != [Shade]:
            return "a convention may name only the shade of one cell"
        return None

    def _not_unique(self, pattern: tuple[int, ...]) -> str | None:
        if cause := pinned(self._puzzle, pattern):
            return cause
        return None if self._status == "solved" else "it relies on there being one solution, which is not so"


def _citations(step: SavedStep) -> set[str]:
    return {*(f"clue {clue}" for clue in step.clues), *(step.houses or ()), *step.properties}


def _cases(trial: SavedStep) -> Iterator[tuple[SavedStep, ...]]:
    starts = [index for index, step in enumerate(trial.steps) if step.kind == "assume"]
    return (trial.steps[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
