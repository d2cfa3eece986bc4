"""Going over a finished path again: where it ends, and what each step rests on."""

import re
from collections.abc import Iterable, Sequence

from stepsolver.core.bitset import lowest, members
from stepsolver.core.facts import Fact, Holds, Lacks, Related, Shade, excluded
from stepsolver.core.grid import Grid
from stepsolver.core.path import Step
from stepsolver.core.puzzle import Puzzle

_CELL_NAME = re.compile(r"r\d+c\d+")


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
    shades = [(cell, board.shade_of(mask)) for cell, mask in enumerate(masks) if board.shading]
    return digits, [(cell, shade) for cell, shade in shades if shade is not None]


def named_cells(step: Step) -> set[int]:
    names = set(_CELL_NAME.findall(step.text))
    return {cell for cell, name in enumerate(step.board.names) if name in names}


def supports(puzzle: Puzzle, steps: Sequence[Step]) -> list[list[int]]:
    """For each step, the positions of the earlier steps that established its premises.

    A sentence may give a cell's digit where its premise is weaker, so a cell that it names counts with its digit.
    """
    ledger, found = _Ledger(puzzle), []
    for index, step in enumerate(steps):
        premises, names = step.deduction.premises, named_cells(step)
        ranks = {f.cell: step.board.ranks(step.before[f.cell]) for f in premises if isinstance(f, Lacks)}
        stated = [Holds(cell, lowest(left)) for cell, left in ranks.items() if left.bit_count() == 1 and cell in names]
        found.append(sorted({source for fact in (*premises, *stated) for source in ledger.sources(fact)}))
        ledger.enter(index, step.deduction.conclusions)
    return found


class _Ledger:
    """Which step first concluded each fact, and which removed each candidate. What the puzzle states has none."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._grid = Grid.start(puzzle)
        self._concluded: dict[Fact, int] = {}
        self._removed: dict[tuple[int, int], int] = {}

    def enter(self, index: int, conclusions: Iterable[Fact]) -> None:
        before = list(self._grid.masks)
        for fact in conclusions:
            if not self._grid.knows(fact):
                self._concluded[fact] = index
            self._grid.apply(fact)
        for cell, (old, new) in enumerate(zip(before, self._grid.masks, strict=True)):
            for candidate in members(old ^ new):
                self._removed[cell, candidate] = index

    def sources(self, fact: Fact) -> set[int]:
        if isinstance(fact, Related):
            return self._relation_sources(fact)
        if isinstance(fact, Holds | Shade) and fact in self._concluded:
            return {self._concluded[fact]}
        gone = ((fact.cell, candidate) for candidate in members(excluded(self._grid.board, fact)))
        return {self._removed[key] for key in gone if key in self._removed}

    def _relation_sources(self, fact: Related) -> set[int]:
        grid = self._grid
        if grid.knows(fact):
            return {self._concluded[link] for link in grid.relations.chain(fact.cell, fact.other)}
        shades = (Shade(cell, bool(grid.board.shade_of(grid.masks[cell]))) for cell in (fact.cell, fact.other))
        return {source for shade in shades for source in self.sources(shade)}
