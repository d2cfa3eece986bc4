"""Why a puzzle has no solution: a small set of its clues, givens and stated shades that cannot all hold."""

from stepsolver.model.clock import Clock
from stepsolver.model.facts import Holds, Shade
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Verdict
from stepsolver.referee.formula import Formula
from stepsolver.referee.model import Model
from stepsolver.words.phrases import listed

_FIRST_BUDGET = 50_000
_TRIAL_BUDGET = 2000
_SHRINKING_BUDGET = 30_000
_MOST_NAMED = 12


def explain_conflict(puzzle: Puzzle, clock: Clock) -> Verdict:
    board, model = puzzle.board, Model(puzzle.rules, clock, switched=True)
    clues = {model.switch(position): position for position in range(len(puzzle.clues))}
    names = {switch: puzzle.clues[position].name(board) for switch, position in clues.items()}
    cells = {}
    for cell, digit in puzzle.givens:
        cells[literal := model.literal(Holds(cell, digit - board.low))] = cell
        names[literal] = f"the given {digit} in {board.names[cell]}"
    for cell, shaded in puzzle.shades:
        cells[literal := model.literal(Shade(cell, shaded))] = cell
        names[literal] = f"{board.names[cell]} being {board.shade_word(shaded)}"
    core = _small_core(model.formula, list(names))
    return Verdict(
        "no-solution",
        _message([names[literal] for literal in core], bool(board.shading)),
        cells=tuple(sorted({cells[literal] for literal in core if literal in cells})),
        clues=tuple(clues[literal] for literal in core if literal in clues),
    )


def _small_core(formula: Formula, assumptions: list[int]) -> list[int]:
    """Drop each assumption in turn if the rest still conflict, for as long as the budget lasts."""
    if formula.solve(assumptions, _FIRST_BUDGET) is not False:
        return assumptions
    core, last = formula.core(assumptions), formula.effort + _SHRINKING_BUDGET
    for literal in core[::-1]:
        if literal in core and formula.effort < last:
            rest = [other for other in core if other != literal]
            if formula.solve(rest, _TRIAL_BUDGET) is False:
                core = formula.core(rest)
    return core


def _message(names: list[str], shaded: bool) -> str:
    if not names:
        return f"There is no solution: the {'regions and the shading rules' if shaded else 'regions'} allow no grid."
    ending = {1: "cannot hold", 2: "cannot both hold"}.get(len(names), "cannot all hold")
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f"There is no solution: {listed(names)} {ending}."
