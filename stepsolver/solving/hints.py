"""Hints: a player's mistakes, or else the easiest way to their next digit or shade."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from stepsolver.core.board import Filling
from stepsolver.core.clock import Clock, OutOfTimeError
from stepsolver.core.deduction import Deduction
from stepsolver.core.errors import NoHintError
from stepsolver.core.facts import Lacks, cells_of
from stepsolver.core.path import Hint, Position, SolvePath, Step
from stepsolver.core.puzzle import Puzzle
from stepsolver.core.rules import Rules
from stepsolver.core.words import counted, listed, named
from stepsolver.solving.attempt import Attempt, Found, Ladder, Options
from stepsolver.solving.loop import Loop
from stepsolver.solving.replay import step_of
from stepsolver.solving.tidy import decides, narrate, prune

_GOALS_COMPARED = 12
_MOST_PLACES_NAMED = 3


def give_hint(
    counted_puzzle: SolvePath,
    position: Position,
    ladder: Callable[[Rules], Ladder],
    options: Options,
    clock: Clock,
    *,
    level: int,
    every: bool,
) -> Hint:
    """`counted_puzzle` is the referee's result, whose solution serves only to find mistakes."""
    original = counted_puzzle.puzzle
    if counted_puzzle.solution is None:
        raise NoHintError(f"No hint can be given. {counted_puzzle.message}", counted_puzzle.status)
    ways = [counted_puzzle.solution, *([counted_puzzle.solution.swapped()] if original.symmetric else [])]
    solution = min(ways, key=lambda way: sum(way.shaded[cell] != shade for cell, shade in position.shades))
    if wrong := _mistakes(position, solution):
        cells = sorted({cell for group in wrong.values() for cell in group})
        text = " ".join(f"{what} {named(original.board, group, most=20)}." for what, group in wrong.items())
        return Hint(original, original, "mistake", level, text, tuple(original.board.names[cell] for cell in cells))
    puzzle = replace(
        original,
        givens=tuple(dict((*original.givens, *position.digits)).items()),
        shades=tuple(dict((*original.shades, *position.shades)).items()),
        symmetric=original.symmetric and not position.shades,
    )
    attempt = Attempt(puzzle, options, clock)
    if attempt.grid.finished:
        return Hint(puzzle, original, "finished", level, "The grid is complete, and all of it is right.")
    attempt.verdict = counted_puzzle.verdict and replace(counted_puzzle.verdict, solutions=(solution,))
    board = puzzle.board
    for cell, digits in position.marks:
        attempt.grid.apply(Lacks(cell, board.full ^ board.spread(sum(1 << d - board.low for d in set(digits)))))
    loop = Loop(attempt, ladder(puzzle.rules))
    try:
        steps = (_open_steps(loop) if every else ()) or _way_to_next(loop)
    except OutOfTimeError:
        raise NoHintError("No step was found within the time limit.", "time-limit") from None
    if not steps:
        raise NoHintError("No step was found with the techniques allowed.", "stuck")
    return _worded(puzzle, original, steps, level, every and not loop.log)


def _mistakes(position: Position, solution: Filling) -> dict[str, list[int]]:
    found = {
        "The digit is wrong in": [cell for cell, digit in position.digits if digit != solution.digits[cell]],
        "The shade is wrong in": [cell for cell, shade in position.shades if shade != solution.shaded[cell]],
        "The right digit is missing from the pencil marks of": [
            cell for cell, digits in position.marks if solution.digits[cell] not in digits
        ],
    }
    return {what: sorted(cells) for what, cells in found.items() if cells}


def _open_steps(loop: Loop) -> tuple[Step, ...]:
    """Every step that a named technique finds here, easiest first, each result once."""
    rules, masks = loop.grid.rules, loop.start
    steps: dict[frozenset[object], Step] = {}
    for found in sorted([*loop.plain.everything(), *loop.costly.everything()], key=lambda found: found.rating):
        if (result := frozenset(found.conclusions)) not in steps:
            told = found if isinstance(found, Deduction) else found.argue(found.conclusions, masks).tell(masks)
            steps[result] = step_of(rules, told, masks)
    return tuple(sorted(steps.values(), key=lambda step: step.rating))


def _way_to_next(loop: Loop) -> tuple[Step, ...]:
    """Of the digits and shades that fall first, the one that needs the fewest and easiest steps."""
    grid = loop.grid
    decided = (grid.placed, grid.settled)
    loop.run(enough=lambda: (grid.placed, grid.settled) != decided)

    def way_to(goal: Found) -> tuple[Step, ...]:
        waves = prune(grid.rules, loop.start, loop.log, lambda f, fact: f is goal and decides(f, fact), grid.clock)
        return tuple(narrate(grid.rules, loop.start, waves))

    def difficulty(steps: Sequence[Step]) -> tuple[float, int, int]:
        return max(step.rating for step in steps), len(steps), sum(len(step.premises) for step in steps)

    goals = [found for wave in loop.log[-1:] for found in wave if any(decides(found, f) for f in found.conclusions)]
    return min(map(way_to, goals[:_GOALS_COMPARED]), key=difficulty, default=())


def _worded(puzzle: Puzzle, original: Puzzle, steps: tuple[Step, ...], level: int, separate: bool) -> Hint:
    """Level 1 names no technique, and level 2 no digit or shade. `separate` steps do not build on each other."""
    board = puzzle.board
    count = f"{counted(len(steps), 'step').capitalize()} can be made here. " if separate else ""
    if level == 3:
        text = count.strip() if separate else " ".join(step.text for step in steps)
        cells = cells_of(fact for step in (steps if separate else steps[-1:]) for fact in step.deduction.conclusions)
        return Hint(puzzle, original, "hint", level, text, tuple(board.names[cell] for cell in cells), steps)
    places = dict(_place(puzzle, step) for step in steps)
    shown = list(places)[:_MOST_PLACES_NAMED]
    text = f"{count}Look at {(', or at ' if separate else ', then at ').join(shown)}."
    if len(steps) > 1 and not separate:
        text += f" It takes {counted(len(steps), 'step')} to decide a cell."
    if level == 2:
        ideas = list(dict.fromkeys(step.deduction.technique for step in steps))
        text += f" The idea{'s' * (len(ideas) > 1)} to use: {listed(idea.title for idea in ideas)}. {ideas[0].lesson}"
    cells = sorted({cell for name in shown for cell in places[name]})
    return Hint(puzzle, original, "hint", level, text, tuple(board.names[cell] for cell in cells))


def _place(puzzle: Puzzle, step: Step) -> tuple[str, Sequence[int]]:
    """The house or clue that a step is about; failing that, the box or row where it acts."""
    board, deduction = puzzle.board, step.deduction
    target = deduction.conclusions[0].cell
    for house in puzzle.rules.houses:
        if house.cells in deduction.marks.areas[:1]:
            return house.name, house.cells
    for rule in puzzle.rules.primitives if step.kind == "direct" else ():
        if rule.source.clue in deduction.clues[:1] and target in rule.cells and len(rule.cells) > 1:
            whole = sum(other.source.clue == rule.source.clue for other in puzzle.rules.primitives) <= 3
            if whole:
                return rule.source.name, rule.cells
    house = [house for house in board.houses if house.bits >> target & 1 and house.kind != "column"][-1]
    return house.name, house.cells
