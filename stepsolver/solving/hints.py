"""Hints: a player's mistakes, or else the easiest way to their next digit or shade."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from stepsolver.engine.trail import decides
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.deduction import Deduction
from stepsolver.model.errors import NoHintError
from stepsolver.model.facts import Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.rules import Rules
from stepsolver.path import Hint, Position, SolvePath, Step
from stepsolver.solving import hint_words
from stepsolver.solving.attempt import Attempt, Found, Options
from stepsolver.solving.loop import Ladder, Loop
from stepsolver.solving.mistakes import judged, with_entries, with_marks
from stepsolver.solving.replay import step_of
from stepsolver.solving.tidy import narrate, prune

Steps = tuple[Step, ...]

_GOALS_COMPARED = 12


@dataclass(frozen=True)
class Adviser:
    """`counted` is the referee's result for the puzzle. Its solution finds mistakes, and is no reason for a step.

    `longer` finds the patterns that the ladder passes over once it has a shorter one of the same kind.
    """

    counted: SolvePath
    ladder: Callable[[Rules], Ladder]
    longer: Callable[[Grid], Iterable[Deduction]]
    options: Options
    clock: Clock

    def hint(self, position: Position, level: int, every: bool) -> Hint:
        original, solution = self.counted.puzzle, judged(self.counted, position, self.clock)
        puzzle = with_entries(original, position)
        shown = with_marks(puzzle, position)
        if not isinstance(solution, Filling):
            return Hint(shown, original, "mistake", level, *solution)
        if Grid.start(puzzle).finished:
            return Hint(puzzle, original, "finished", level, "The grid is complete, and all of it is right.")

        def loop(ceiling: float = self.options.max_rating) -> Loop:
            return self._loop(puzzle, position, solution, ceiling)

        choices = self._open_steps(loop()) if every else ()
        steps = choices or _easiest_way(loop)
        if not steps and self._unfinished:
            raise NoHintError(f"No step was found that holds in every solution. {self.counted.message}", "multiple")
        if not steps:
            raise NoHintError("No step was found with the techniques allowed.", "stuck")
        text, cells = (hint_words.choices if choices else hint_words.way)(puzzle, steps, level)
        return Hint(shown, original, "hint", level, text, cells, steps if level == 3 else ())

    @property
    def _unfinished(self) -> bool:
        """With several solutions, a step must hold in all of them, and a long trial would most likely be in vain."""
        return self.counted.status == "multiple"

    def _loop(self, puzzle: Puzzle, position: Position, solution: Filling, ceiling: float) -> Loop:
        options = replace(self.options.without_answer(), bifurcation=False) if self._unfinished else self.options
        attempt, board = Attempt(puzzle, replace(options, max_rating=ceiling), self.clock), puzzle.board
        attempt.verdict = self.counted.verdict and replace(self.counted.verdict, status="solved", solutions=(solution,))
        for cell, digits in position.marks:
            attempt.grid.apply(Lacks(cell, board.full ^ board.spread(bitset(d - board.low for d in digits))))
        return Loop(attempt, self.ladder(puzzle.rules))

    def _open_steps(self, loop: Loop) -> Steps:
        """What the named techniques find here, easiest first: each digit once, and other results once a technique."""
        steps: dict[object, Step] = {}
        tried: set[object] = set()
        longer = (d for d in self.longer(loop.grid) if self.options.allows(d.technique, d.rating))
        for found in sorted([*loop.plain.everything(), *longer], key=lambda found: found.rating):
            if _result(found) not in tried:
                self.clock.check()
                tried.add(_result(found))
                # Findings that differ can be told as one step, since telling adds all that the reason proves.
                step = _alone(loop, found)
                steps.setdefault(_result(step.deduction), step)
        distinct = {step.text: step for step in steps.values()}
        return tuple(sorted(distinct.values(), key=lambda step: step.rating))


def _result(found: Found) -> object:
    return frozenset(found.conclusions), all(decides(found, fact) for fact in found.conclusions) or found.technique


def _alone(loop: Loop, found: Found) -> Step:
    masks = loop.start
    told = found if isinstance(found, Deduction) else found.argue(found.conclusions, masks).tell(masks)
    return step_of(loop.grid.rules, told, masks)


def _easiest_way(start: Callable[..., Loop]) -> Steps:
    """The ladder takes easy steps first, so one step may do what several did, and be no harder than their hardest."""
    way = min(_first_ways(start()), key=_difficulty, default=())
    if len(way) < 2:
        return way
    loop = start(_difficulty(way)[0])
    shortcuts = [(_alone(loop, found),) for found in _deciding(loop.plain.everything())]
    return min([way, *shortcuts], key=_difficulty)


def _first_ways(loop: Loop) -> Iterator[Steps]:
    """For each of the digits and shades that fall first, the steps that it needs."""
    grid = loop.grid
    decided = (grid.placed, grid.settled)
    loop.run(enough=lambda: (loop.grid.placed, loop.grid.settled) != decided)

    def way_to(goal: Found) -> Steps:
        waves = prune(grid.rules, loop.start, loop.trail, lambda f, fact: f is goal and decides(f, fact), grid.clock)
        return tuple(narrate(grid.rules, loop.start, waves))

    return map(way_to, _deciding(loop.trail[-1].entries if loop.trail else ()))


def _deciding(wave: Iterable[Found]) -> list[Found]:
    return [found for found in wave if any(decides(found, fact) for fact in found.conclusions)][:_GOALS_COMPARED]


def _difficulty(steps: Sequence[Step]) -> tuple[float, int, int]:
    return max(step.rating for step in steps), len(steps), sum(len(step.premises) for step in steps)
