"""Sentences on the clues that count the islands along a line."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import highest
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.primitives import Skyline
from stepsolver.techniques.islands.height_words import high
from stepsolver.techniques.islands.visibility import WATER, View, counts
from stepsolver.words.clauses import joined
from stepsolver.words.digits import spots
from stepsolver.words.phrases import capital, counted, named, numbers


def supposing(board: Board, cells: Sequence[int], options: int) -> str:
    where = named(board, cells, "or")
    if options in (WATER, board.unshaded << 1):
        return f"with {where} {board.shade_word(options == WATER)}, "
    return f"with an island {high(board, options >> 1)} at {where}, " if cells else ""


def joining(board: Board, cells: int, first: int, second: int) -> str:
    return f"if {spots(board, cells, 'or')} joined the islands at {named(board, (first, second))}, "


def miscount(board: Board, clue: Skyline, view: View, opening: str, cases: list[View]) -> Wording:
    """What a view says beyond its shades, and how many islands are seen in the cases that `opening` supposes."""
    known, by_bound, name = [], dict[int, list[int]](), clue.source.name
    for cell, options, first in zip(clue.cells, view.options, view.firsts, strict=True):
        if options >> 1 not in (0, board.unshaded):
            by_bound.setdefault(options, []).append(cell)
        if clue.cells[first] != cell:
            verb = "would be" if options & WATER else "is"
            known.append(f"{board.names[cell]} {verb} on the same island as {board.names[clue.cells[first]]}")
    for options, cells in by_bound.items():
        which = "any" if options & WATER or cells[1:] else "the"
        known.append(f"{which} island at {named(board, cells, 'or')} is {high(board, options >> 1)}")
    if view.least > WATER:
        known.append(f"the line's {highest(view.least) - 1 + board.low} cannot be water, so some island is that high")
    if not (seen := sorted({count for case in cases for count in counts(case)})):
        fault = "no island is that high" if view.least > WATER else "neighbours on one island differ in height"
        outcome, cause = f"on the line of {name}, {fault}", f"the heights along the line of {name}"
    elif seen[-1] >= clue.low:
        count = f"{numbers(seen)} islands" if seen[0] < clue.low else f"at least {counted(seen[0], 'island')}"
        outcome, cause = f"{name} would see {count}", f"else {name} sees {count}"
    else:
        count = f"at most {counted(seen[-1], 'island')}, as {_obstacle(board, cases)}" if seen[-1] else "none"
        outcome, cause = f"{name} would see {count}", f"else {name} sees at most {seen[-1]}"
    text = " ".join(f"{capital(part)}." for part in (joined(known), opening + outcome) if part)
    return Wording(text, Marks(traces=(Trace("sight", clue.cells),)), cause=cause)


def _obstacle(board: Board, cases: list[View]) -> str:
    bounds = [{options >> 1 for options in case.options} - {0, board.unshaded} for case in cases]
    if all(1 << board.size - 1 in own for own in bounds):
        return f"nothing is seen behind one {board.digits[-1]} high"
    return "each must be taller than the last" if any(bounds) else "each needs its own run of land on the line"
