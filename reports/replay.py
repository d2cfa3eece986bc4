"""Going over a finished path again: where it ends, and what each step rests on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from stepsolver.engine.trail import Needs, Round, walk_back
from stepsolver.model.bitset import lowest, members
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Fact, Holds, Implies, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import SolvePath, Step

_CELL_NAME = re.compile(r"r\d+c\d+")


def as_set_up(path: SolvePath) -> Puzzle:
    """The puzzle to replay a path on. If time ran out before any step, its clues may be too slow to set up."""
    return replace(path.puzzle, clues=()) if path.status == "time-limit" and not path.steps else path.puzzle


def final_grid(puzzle: Puzzle, steps: Sequence[Step]) -> Grid:
    grid = Grid.start(puzzle)
    for step in steps:
        for fact in step.deduction.conclusions:
            grid.apply(fact)
    return grid


def known_entries(grid: Grid) -> tuple[list[tuple[int, int]], list[tuple[int, bool]]]:
    """Pairs of a cell with its digit, and with whether it is shaded."""
    board, masks = grid.board, grid.masks
    digits = [(cell, digit) for cell in members(grid.placed) for digit in board.digits_in(masks[cell])]
    shades = [(cell, board.shade_of(masks[cell])) for cell in board.cells if board.shading]
    return digits, [(cell, shade) for cell, shade in shades if shade is not None]


def named_cells(step: Step) -> set[int]:
    names = set(_CELL_NAME.findall(step.text))
    return {cell for cell, name in enumerate(step.board.names) if name in names}


def proofs(steps: Sequence[Step]) -> dict[Implies, int]:
    """The position of the step that proves each lemma."""
    return {f: at for at, step in enumerate(steps) for f in step.deduction.conclusions if isinstance(f, Implies)}


def lemmas_cited(step: Step, proven: Mapping[Implies, int]) -> list[int]:
    """The positions of the steps that prove the lemmas which this one cites."""
    return sorted({proven[fact] for fact in step.deduction.premises if isinstance(fact, Implies) and fact in proven})


def supports(puzzle: Puzzle, steps: Sequence[Step]) -> list[list[int]]:
    """For each step, the positions of the earlier steps that established its premises.

    A sentence may give a cell's digit where its premise is weaker, so a cell that it names counts with its digit.
    """
    start, found = Grid.start(puzzle).masks, []
    trail = [Round(step.before, [step.deduction]) for step in steps]
    for index, step in enumerate(steps):
        premises, names = step.deduction.premises, named_cells(step)
        ranks = {f.cell: step.board.ranks(step.before[f.cell]) for f in premises if isinstance(f, Lacks)}
        stated = [Holds(cell, lowest(left)) for cell, left in ranks.items() if left.bit_count() == 1 and cell in names]
        needs = Needs(puzzle.rules, start)
        needs.add((*premises, *stated))
        found.append(sorted(kept.position for (kept,) in walk_back(trail[:index], needs, _source)))
    return found


class _Source(NamedTuple):
    """A step that meets a need. It adds none, so the walk goes back only one link."""

    position: int
    conclusions: tuple[Fact, ...]
    premises: tuple[Fact, ...] = ()


def _source(position: int, deduction: Deduction, _: tuple[Fact, ...]) -> _Source:
    return _Source(position, deduction.conclusions)
