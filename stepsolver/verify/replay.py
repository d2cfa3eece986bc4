"""Replaying a saved path, and stopping at the first step that does not hold."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple

from stepsolver.clues.check import is_solution
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Holds, Shade, spell
from stepsolver.model.puzzle import Puzzle
from stepsolver.referee import Referee
from stepsolver.verify.kinds import misnamed
from stepsolver.verify.knowledge import Knowledge
from stepsolver.verify.prover import Prover
from stepsolver.verify.record import SavedPath, SavedStep, read_record
from stepsolver.verify.uniqueness import deadly_part, pinned
from stepsolver.words.phrases import counted

_GROUNDS = "its premises, the clues that it cites and the base rules"


class Verification(NamedTuple):
    """If the record is not `ok`, `message` names the first step that fails, and says why."""

    ok: bool
    message: str


def verify(puzzle: Puzzle, record: object, clock: Clock | None = None) -> Verification:
    """Prove every step of a parsed JSON record. Raises PuzzleError if the record is malformed."""
    path = read_record(puzzle, record)
    replay = Replay(puzzle, clock or Clock())
    try:
        replay.run(path)
    except _FaultError as fault:
        return Verification(False, str(fault))
    inner = f" and {counted(replay.checked - len(path.steps), 'sub-step')}" * (replay.checked > len(path.steps))
    ending = ", which lead to the solution" if path.solution and path.steps else ""
    return Verification(True, f"Verified {counted(len(path.steps), 'step')}{inner}{ending}.")


class _FaultError(Exception):
    """The record does not hold."""


def _fault(step: SavedStep, cause: str) -> _FaultError:
    name = "".join(filter(str.isprintable, step.technique[:60]))
    return _FaultError(f"Step {step.number} ({name}) fails: {cause}.")


class Replay:
    def __init__(self, puzzle: Puzzle, clock: Clock) -> None:
        self._puzzle, self._board, self._clock = puzzle, puzzle.board, clock
        self._prover = Prover(puzzle.rules, clock)
        self._stated: list[Holds | Shade] = [Holds(cell, digit - puzzle.board.low) for cell, digit in puzzle.givens]
        self._stated += [Shade(cell, shaded) for cell, shaded in puzzle.shades]
        self._known = Knowledge(puzzle.rules, self._stated)
        self._named = False
        self.checked = 0

    def run(self, path: SavedPath) -> None:
        for step in path.steps:
            self.check(step, self._known)
        if path.solution:
            self._solution(path, path.solution)
        elif path.status in ("multiple", "no-solution") and path.status != self._status:
            raise _FaultError(f"The record's status is {path.status}, but the puzzle's is {self._status}.")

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
        if step.kind == "contradiction":
            return None if self._prover.contradictory(step) else f"{_GROUNDS} do not contradict each other"
        if step.kind == "convention":
            return self._convention(step)
        if step.steps:
            return self._trial(step)
        if step.pattern is not None:
            return self._uniqueness(step, step.pattern)
        text = self._prover.unsupported(step)
        return text and f"{text} does not follow from {_GROUNDS}"

    def _trial(self, trial: SavedStep) -> str | None:
        """Each case breaks or reaches the conclusions, and they also hold where no case applies."""
        cases = list(_cases(trial))
        for case in cases:
            known = Knowledge(self._puzzle.rules, trial.premises)
            for step in case:
                self.check(step, known)
                if uncited := set(step.clues) - set(trial.clues):
                    return f"step {step.number} uses clue {min(uncited)}, which the trial does not cite"
            if all(step.kind != "contradiction" for step in case):
                for fact, text in trial.conclusions.items():
                    if not known.knows(fact):
                        return f"the case from step {case[0].number} reaches neither a contradiction nor {text}"
        text = self._prover.unsupported(trial, unless=[case[0].conclusions for case in cases])
        return text and f"its cases leave out a possibility in which {text} is false"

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

    def _uniqueness(self, step: SavedStep, pattern: tuple[int, ...]) -> str | None:
        if cause := pinned(self._puzzle, pattern):
            return cause
        if self._status != "solved":
            return "it relies on there being one solution, which is not so"
        text = self._prover.unsupported(step, excuse=partial(deadly_part, self._puzzle, pattern, self._clock))
        return text and f"{text} can be false without its pattern having a second filling"

    def _solution(self, path: SavedPath, solution: Filling) -> None:
        board = self._board
        concluded = Counter(fact for step in path.steps for fact in step.conclusions)
        facts: list[Holds | Shade] = [Holds(cell, digit - board.low) for cell, digit in enumerate(solution.digits)]
        facts += [Shade(cell, shaded) for cell, shaded in enumerate(solution.shaded) if board.shading]
        for fact in facts:
            if fact not in self._stated and concluded[fact] != 1:
                how = "more than one step concludes" if concluded[fact] else "no step concludes"
                raise _FaultError(f"The solution has {spell(board, [fact])[0]}, which {how}.")
        if not is_solution(self._puzzle, solution):
            raise _FaultError("The solution breaks the puzzle's rules.")


def _cases(trial: SavedStep) -> Iterator[tuple[SavedStep, ...]]:
    starts = [index for index, step in enumerate(trial.steps) if step.kind == "assume"]
    return (trial.steps[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
