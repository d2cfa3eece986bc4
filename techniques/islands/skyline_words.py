"""Sentences on the heights of islands, and on the clues that count them along a line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import highest, lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Skyline
from stepsolver.techniques.islands.visibility import WATER, View, counts
from stepsolver.words.clauses import joined
from stepsolver.words.digits import a_digit
from stepsolver.words.phrases import capital, counted, named, numbers

_MOST_TOPS = 5


def _high(board: Board, ranks: int) -> str:
    if ranks.bit_count() > 1 and ranks == board.unshaded & -(ranks & -ranks):
        return f"at least {lowest(ranks) + board.low} high"
    if ranks.bit_count() > 1 and not ranks & ranks + 1:
        return f"at most {highest(ranks) + board.low} high"
    return f"{numbers(board.digits_in(ranks))} high" if ranks else "of no height"


def _island(grid: Grid, cell: int) -> str:
    return f"{'the' if grid.shades[0] >> cell & 1 else 'any'} island at {grid.board.names[cell]}"


def supposing(board: Board, cells: Sequence[int], options: int) -> str:
    where = named(board, cells, "or", 5)
    if options in (WATER, board.unshaded << 1):
        return f"with {where} {board.shade_word(options == WATER)}, "
    return f"with an island {_high(board, options >> 1)} at {where}, " if cells else ""


def joining(board: Board, cells: int, first: int, second: int) -> str:
    return f"if {named(board, members(cells), 'or', 4)} joined the islands at {named(board, (first, second))}, "


def miscount(board: Board, clue: Skyline, view: View, opening: str, cases: list[View]) -> Wording:
    """What a view says beyond its shades, and how many islands are seen in the cases that `opening` supposes."""
    known, by_bound = [], dict[int, list[int]]()
    for cell, options, first in zip(clue.cells, view.options, view.firsts, strict=True):
        if options >> 1 not in (0, board.unshaded):
            by_bound.setdefault(options, []).append(cell)
        if clue.cells[first] != cell:
            verb = "would be" if options & WATER else "is"
            known.append(f"{board.names[cell]} {verb} on the same island as {board.names[clue.cells[first]]}")
    for options, cells in by_bound.items():
        which = "any" if options & WATER or cells[1:] else "the"
        known.append(f"{which} island at {named(board, cells, 'or')} is {_high(board, options >> 1)}")
    known += [f"the line's {highest(view.least) - 1 + board.low} is on an island"] * (view.least > WATER)
    if not (seen := sorted({count for case in cases for count in counts(case)})):
        outcome = f"leave {'no island that high' if view.least > WATER else 'one island two heights'} on its line"
    elif seen[-1] >= clue.low:
        outcome = f"see {numbers(seen)} islands" if seen[0] < clue.low else f"see at least {counted(seen[0], 'island')}"
    else:
        outcome = f"see at most {counted(seen[-1], 'island')}, as {_obstacle(board, cases)}" if seen[-1] else "see none"
    outcome = f"{clue.source.name} would {outcome}"
    text = " ".join(f"{capital(part)}." for part in (joined(known), opening + outcome) if part)
    return Wording(text, Marks(traces=(Trace("sight", clue.cells),)))


def _obstacle(board: Board, cases: list[View]) -> str:
    bounds = [{options >> 1 for options in case.options} - {0, board.unshaded} for case in cases]
    if all(1 << board.size - 1 in own for own in bounds):
        return f"nothing is seen behind one {board.digits[-1]} high"
    return "each must be taller than the last" if any(bounds) else "each needs its own run of land on the line"


def only_land() -> Wording:
    return Wording("A cell has a height just when it is on an island.")


def capped(grid: Grid, cap: int, ranks: int, cells: int) -> Wording:
    board, others = grid.board, cells & ~(1 << cap)
    text = f"{capital(_island(grid, cap))} is {_high(board, ranks)}."
    if inside := others & grid.shades[0]:
        text += f" It includes {named(board, members(inside), most=4)}."
    if others ^ inside:
        text += f" As land, {named(board, members(others ^ inside), 'or', 4)} would be part of it."
    return Wording(text, Marks(cells=(cap,)))


class Limits(NamedTuple):
    """Walks from a cell to one with too high a digit and to those of other heights, and the ranks with no summit."""

    floor: tuple[int, ...]
    ties: list[tuple[int, ...]]
    topless: int


def limited(grid: Grid, heights: Mapping[int, int], cell: int, limits: Limits, shore: bool) -> Wording:
    board, clauses, walks = grid.board, [], [walk for walk in (limits.floor, *limits.ties) if walk]
    for end in limits.floor[-1:]:
        as_land, as_water = grid.masks[end] & board.unshaded, 0 if end == cell else grid.masks[end] >> board.size
        ways = [_at_least(board, "takes in", as_land), _at_least(board, "rises above", as_water)]
        clauses.append(f"{' or '.join(filter(None, ways))} at {board.names[end]}")
    for *way, end in limits.ties:
        high = _high(board, grid.masks[heights[end]] >> 1)
        clauses.append(f"is also the island at {board.names[end]}, which is {high}" if way else f"is {high}")
    if limits.topless:
        top = f"{numbers(board.digits_in(limits.topless))}{' and exceed all its neighbours' * shore}"
        clauses.append(f"can reach no cell for a top, which would have to be {top}")
    text = f"{capital(_island(grid, cell))} {joined(clauses)}."
    if dry := sorted(
        {c for walk in walks for c in walk[1:] if grid.masks[c] > board.unshaded} - set(limits.floor[-1:])
    ):
        text += f" Otherwise {named(board, dry, 'or')} would be water too high for its shore."
    return Wording(text, Marks(traces=tuple(Trace("route", walk) for walk in walks if walk[1:])))


def _at_least(board: Board, verb: str, ranks: int) -> str:
    return f"{verb} {'at least ' * (ranks.bit_count() > 1)}{a_digit(board, lowest(ranks))}" if ranks else ""


def summit(board: Board, cell: int, ranks: int, places: int, way: int) -> Wording:
    where = f"at {named(board, members(places), 'or')}" if places.bit_count() <= _MOST_TOPS else "in a marked cell"
    text = f"The island at {board.names[cell]} is {_high(board, ranks)}, and can have its top only {where}."
    text += f" It can get there only through {named(board, members(way), most=4)}." * bool(way)
    return Wording(text, Marks(cells=tuple(members(places))))
