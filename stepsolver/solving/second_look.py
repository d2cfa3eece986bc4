"""Solving again with the trials of a first path, taking each only when nothing else goes on without it.

A first solve makes every short trial that it can before a breakthrough. Afterwards, direct steps lean on their
results because they are there, though they could do without. This time the breakthrough comes first.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.engine.findings import Argument
from stepsolver.engine.trail import Needs, Round, walk_back
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Fact, Holds, Relation, Shade
from stepsolver.model.grid import Grid
from stepsolver.solving.attempt import Found
from stepsolver.solving.loop import Loop
from stepsolver.solving.tidy import Argued
from stepsolver.solving.trials.detours import Detours
from stepsolver.solving.trials.trial import ArguedTrial, Trial


@dataclass(slots=True)
class _Settled:
    """A finding whose premises are settled, since the grid in which it was found is gone."""

    argument: Argument
    technique: Technique
    rating: float
    conclusions: tuple[Fact, ...]

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None) -> Argument:
        self.argument.conclusions = self.conclusions
        return self.argument


class _Waiting(NamedTuple):
    step: Argued
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]


def second_look(first: Loop, path: Sequence[Argued]) -> Loop | None:
    """A finished loop that fell back on the steps of a path and never on new trials; None if it needed as many."""
    trials, taken = [kept for kept in path if isinstance(kept, ArguedTrial)], 0
    detours = Detours(trials, first.attempt.options)

    def fallback(_: Callable[[], Sequence[Found]]) -> Sequence[Found]:
        nonlocal taken
        step: Argued | Trial = _first_needed(again.grid, path)
        if isinstance(step, ArguedTrial):
            step, taken = detours.instead_of(step, again.grid), taken + 1
        return [step if isinstance(step, Trial) else _reused(again.grid, step)]

    again = first.from_first_stall(fallback)
    again.run(lambda: taken >= len(trials))
    return again if taken < len(trials) else None


def _first_needed(grid: Grid, path: Sequence[Argued]) -> Argued:
    """The earliest step that the next digit or shade of the path still waits for."""
    goal = next(
        position
        for position, kept in enumerate(path)
        if any(isinstance(fact, Holds | Shade) and not grid.knows(fact) for fact in kept.conclusions)
    )

    def unknown(_: int, kept: Argued, wanted: tuple[Fact, ...]) -> _Waiting:
        return _Waiting(kept, tuple(fact for fact in kept.premises if not grid.knows(fact)), wanted)

    needs = Needs(grid.rules, grid.masks)
    needs.add(unknown(0, path[goal], ()).premises)
    waiting = list(walk_back([Round(grid.masks, [kept]) for kept in path[:goal]], needs, unknown))
    return waiting[-1][0].step if waiting else path[goal]


def _reused(grid: Grid, kept: Argued) -> Found:
    """This time a relation may be known by other links, and it is those that must stay in the path."""
    argument = copy(kept)
    argument.premises = tuple(
        link
        for fact in argument.premises
        for link in (grid.relations.links_behind(fact) if isinstance(fact, Relation) else (fact,))
    )
    if isinstance(argument, Deduction):
        return argument
    return _Settled(argument, kept.technique, kept.rating, argument.conclusions)
