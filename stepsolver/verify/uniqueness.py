"""Deadly patterns: digits that could be rearranged without any rule noticing, which a unique solution cannot have."""

from stepsolver.model.bitset import bitset
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Holds
from stepsolver.model.primitives import Distinct, Island, Islands, PerDigit, Skyline
from stepsolver.model.puzzle import Puzzle
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import Formula


def pinned(puzzle: Puzzle, pattern: tuple[int, ...]) -> str | None:
    """Why a cell of the pattern could not change its digit unnoticed, if there is such a cell."""
    names, givens = puzzle.board.names, dict(puzzle.givens)
    for cell in pattern:
        if cell in givens:
            return f"{names[cell]} of its pattern is given"
        for rule in puzzle.rules.primitives:
            reads = cell in rule.cells or isinstance(rule, Island | Islands | Skyline)
            if (
                reads
                and (rule.source.clue is not None or isinstance(rule, PerDigit))
                and not isinstance(rule, Distinct)
            ):
                reader = "the shading" if rule.source.clue is None else rule.source.name
                return f"{reader} reads {names[cell]} of its pattern"
    return None


def deadly_part(puzzle: Puzzle, pattern: tuple[int, ...], clock: Clock, filling: Filling) -> list[Holds]:
    """Digits in the pattern that have a second filling, with the same digits in each group that may not repeat."""
    board, formula = puzzle.board, Formula(clock)
    ranks = [digit - board.low for digit in filling.digits]
    domains = [board.unshaded if cell in pattern else 1 << rank for cell, rank in enumerate(ranks)]
    groups = [house.cells for house in board.houses] + [rule.cells for rule in puzzle.rules.all(Distinct)]
    parts = [tuple(cell for cell in group if cell in pattern) for group in groups]
    for part in parts:
        for cell in part:
            domains[cell] &= bitset(ranks[other] for other in part)
    grid = Cells(formula, board, domains)
    for part in parts:
        grid.distinct(part)
    formula.add(*(-grid.digits[cell][ranks[cell]] for cell in pattern))
    if not formula.solve():
        return []
    second = grid.filling().digits
    return [Holds(cell, ranks[cell]) for cell in pattern if second[cell] != filling.digits[cell]]
