"""What an edit did to a puzzle's path."""

from collections.abc import Iterable
from itertools import zip_longest

from stepsolver import api
from stepsolver.advice import Comparison
from stepsolver.model.clock import Clock
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import SolvePath, Step


def compare(before: Puzzle, after: Puzzle, *, time_limit: float = api.TIME_LIMIT) -> Comparison:
    """Solve two versions of a puzzle, and set their paths side by side. The first gets at most half of the time."""
    clock = Clock(time_limit)
    first = api.solve(before, time_limit=time_limit / 2)
    second = api.solve(after, time_limit=clock.left)
    pairs = zip_longest(map(_result, first.steps), map(_result, second.steps))
    parting = next((place for place, (one, other) in enumerate(pairs) if one != other), None)
    faults = [(name, path) for name, path in (("After", second), ("Before", first)) if path.status != "solved"]
    return Comparison(
        first,
        second,
        faults[0][1].status if faults else "solved",
        " ".join(f"{name} the edit: {path.message}" for name, path in reversed(faults)),
        _parts_only_in(after, before),
        _parts_only_in(before, after),
        _key_steps_only_in(second, first),
        _key_steps_only_in(first, second),
        parting,
    )


def _result(step: Step) -> object:
    return step.technique, _facts(step)


def _facts(step: Step) -> frozenset[str]:
    """What it concludes of cells. A quantity is named by its clue's position, which an edit may shift."""
    return frozenset(fact for fact in step.conclusions if "(" not in fact) or frozenset(step.conclusions)


def _key_steps_only_in(path: SolvePath, other: SolvePath) -> tuple[int, ...]:
    """A key step survives if the other path draws any of its conclusions by the same technique."""
    drawn = {(step.technique, fact) for step in other.steps for fact in _facts(step)}
    keys = ((place, step) for place, step in enumerate(path.steps) if step.key)
    return tuple(place for place, step in keys if drawn.isdisjoint((step.technique, fact) for fact in _facts(step)))


def _parts_only_in(puzzle: Puzzle, other: Puzzle) -> tuple[str, ...]:
    theirs = dict(_parts(other))
    return tuple(name for key, name in _parts(puzzle) if key not in theirs)


def _parts(puzzle: Puzzle) -> Iterable[tuple[object, str]]:
    board = puzzle.board
    yield board, "the grid or its shading rules"
    for clue in puzzle.clues:
        yield repr(clue.fields(board)), clue.name(board)
    for cell, digit in puzzle.givens:
        yield ("given", cell, digit), f"the given {digit} in {board.names[cell]}"
    for cell, shaded in puzzle.shades:
        yield ("shade", cell, shaded), f"{board.names[cell]} being {board.shade_word(shaded)}"
