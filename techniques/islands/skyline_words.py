"""Sentences on the clues that count the islands along a line."""

from collections.abc import Sequence
from itertools import takewhile

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import highest, lowest
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Skyline
from stepsolver.techniques.islands.height_words import high
from stepsolver.techniques.islands.visibility import WATER, View, counts, from_lowest, supported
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


def miscount(grid: Grid, clue: Skyline, view: View, opening: str, cases: list[View]) -> Wording:
    """What a view says, and how many islands are seen in the cases that `opening` supposes."""
    board, name, known = grid.board, clue.source.name, joined(_known(grid, clue, view))
    if not (seen := sorted({count for case in cases for count in counts(case)})):
        fault = (
            "no island would be that high"
            if view.least > WATER
            else "two neighbours on one island would differ in height"
        )
        outcome = f"on the line of {name}, {fault}"
        cause = f"{known}; else {fault}" if known else ""
    else:
        few, many = seen[-1] < clue.low, seen[0] > clue.high
        count = f"at {'most' if few else 'least'} {counted(seen[-few], 'island')}"
        count = f"{numbers(seen)} islands" if not (few or many) else count if seen[-1] else "no island"
        whys = dict.fromkeys(
            (_too_few if few else _too_many)(board, clue, view, case) for case in cases if counts(case)
        )
        own = [why for why in whys if not any(other.startswith(f"{why},") for other in whys)]
        why = f", as {'; or as '.join(own)}" if all(whys) and seen[-1] and (few or many) else ""
        why += ", or else one island would have two heights" * (not all(map(counts, cases)))
        outcome, cause = f"{name} would see {count}{why}", f"{known}{'; ' * bool(known)}else {name} sees {count}{why}"
    text = " ".join(f"{capital(part)}." for part in (known, opening + outcome) if part)
    return Wording(text, Marks(traces=(Trace("sight", clue.cells),)), cause=cause)


def _known(grid: Grid, clue: Skyline, view: View) -> list[str]:
    """The shades and the bounds of a view, each bound with its source."""
    board, known, alike = grid.board, [], dict[str, list[int]]()
    for cell, options, first in zip(clue.cells, view.options, view.firsts, strict=True):
        if (heights := options >> 1) not in (0, board.unshaded):
            by_digit = not from_lowest(grid.masks[cell]) & board.unshaded & ~heights
            bound = f"{'known to be ' * (not by_digit)}{high(board, heights)}{', by its digit there' * by_digit}"
            alike.setdefault(f"{'any' if options & WATER else 'the'} island at {{}} is {bound}", []).append(cell)
        elif not heights or not options & WATER:
            alike.setdefault(f"{{}} {{}} {board.shade_word(not heights)}", []).append(cell)
        if clue.cells[first] != cell:
            verb = "would be" if options & WATER else "is"
            known.append(f"{board.names[cell]} {verb} on the same island as {board.names[clue.cells[first]]}")
    if view.least > WATER:
        known.append(f"{_top(board, clue, view)} cannot be water, so some island there is at least that high")
    named_alike = (
        form.format(named(board, cells, "and" if form[0] == "{" else "or"), "are" if cells[1:] else "is")
        for form, cells in alike.items()
    )
    return [*named_alike, *known]


def _top(board: Board, clue: Skyline, view: View) -> str:
    house = next(house for house in board.houses if {*house.cells} == {*clue.cells})
    return f"the {highest(view.least) - 1 + board.low} of {house.name}"


def _name(board: Board, clue: Skyline, view: View, case: View, at: int) -> str:
    """The island at a position, which may be the one that the case supposes."""
    run = takewhile(lambda position: not case.options[position] & WATER, range(at, len(case.options)))
    supposed = any(case.options[position] != view.options[position] for position in (at, *run))
    return "that one" if supposed else f"the one at {board.names[clue.cells[at]]}"


def _too_few(board: Board, clue: Skyline, view: View, case: View) -> str:
    """An island that is certain, with too few in front of it and behind it, if there is one."""
    options, apart = case.options, tuple(range(len(case.options)))
    if not {own >> 1 for own in options} - {0, board.unshaded}:
        return "each needs its own run of land on the line"
    for at in sorted((at for at in apart if not options[at] & WATER), key=lambda at: options[at] == view.options[at]):
        shore = max((before for before in apart[:at] if options[before] & WATER), default=0)
        front, rest = (max(counts(View(part, apart)), default=0) for part in (options[:shore], options[at:]))
        if front + rest < clue.low:
            taller = board.digits[lowest(options[at]) : board.size]
            behind = f"at most {rest - 1} behind it can be taller" if rest > 1 else "none behind it can be taller"
            behind = f"a taller one behind it is {numbers(taller)} high" if 0 < rest - 1 == len(taller) else behind
            room = f"only {counted(front, 'island')} can lie" if front else "no separate island fits"
            return f"{room} in front of {_name(board, clue, view, case, at)}, and {behind}"
    return "the line has room for no more runs of land that are each taller than the last"


def _too_many(board: Board, clue: Skyline, view: View, case: View) -> str:
    """Islands that are certain, each taller than all that can lie up to the one before."""
    rising, cap, tallest = dict[int, str](), WATER, WATER
    for at, options in enumerate(supported(case, 0, len(case.options))):
        tallest = max(tallest, 1 << highest(options))
        if options & -options > cap:
            rising[at], cap = _name(board, clue, view, case, at), tallest
    if case.least > cap:
        rising[board.size] = f"the one with {_top(board, clue, case)}"
    hiding = ", and nothing in front of a lower one can hide the next" * any(list(rising)[:-1])
    return f"the heights rise from {' to '.join(rising.values())}{hiding}" * (len(rising) > clue.high)
