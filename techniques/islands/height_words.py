"""Sentences on the heights of islands."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import highest, lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.techniques.islands.levels import Levels, Limit
from stepsolver.words.digits import spots
from stepsolver.words.phrases import capital, listed, named, numbers

_MOST_NAMED = 5


def high(board: Board, ranks: int) -> str:
    if ranks.bit_count() > 1 and ranks == board.unshaded & -(ranks & -ranks):
        return f"at least {lowest(ranks) + board.low} high"
    if ranks.bit_count() > 1 and not ranks & ranks + 1:
        return f"at most {highest(ranks) + board.low} high"
    return f"{numbers(board.digits_in(ranks))} high" if ranks else "of no height"


def _island(grid: Grid, cell: int) -> str:
    return f"{'the' if grid.shades[0] >> cell & 1 else 'any'} island at {grid.board.names[cell]}"


def only_land(board: Board, cell: int, shaded: bool, to_cell: int) -> Wording:
    """A shade from whether the cell has a height, or the other way round."""
    if to_cell:
        cause = f"{'no height is left for an island' if shaded else 'an island has a height'} at {board.names[cell]}"
    else:
        cause = f"{board.names[cell]} is {board.shade_word(shaded)}, so it has {'no' if shaded else 'a'} height"
    return Wording(f"{capital(cause)}.", cause=cause)


def capped(grid: Grid, cap: int, ranks: int, cells: int) -> Wording:
    board, others = grid.board, cells & ~(1 << cap)
    cause = f"{_island(grid, cap)} is {high(board, ranks)}"
    text = f"{capital(cause)}."
    if inside := others & grid.shades[0]:
        text += f" It includes {spots(board, inside)}."
    if others ^ inside:
        text += f" As land, {spots(board, others ^ inside, 'or')} would be part of it."
    return Wording(text, Marks(cells=(cap,)), cause=cause)


def limited(levels: Levels, grid: Grid, cell: int, limits: Sequence[Limit], closed: int = 0) -> Wording:
    """One sentence for each walk, and one for all the heights with no top, or with a top in few places."""
    walks, rooms = [limit for limit in reversed(limits) if limit.walk], [limit for limit in limits if limit.room]
    said = [_barred(grid, limit) for limit in walks] + [_tops(levels, grid, rooms, closed)] * bool(rooms)
    text = f"{capital(_island(grid, cell))} {'. It '.join(clause for clause, _ in said)}."
    area = tuple(members(union(limit.room for limit in rooms)))
    marks = Marks(
        (area,) if 0 < len(area) < len(grid.board.cells) else (),
        traces=tuple(Trace("route", w.walk) for w in walks if w.walk[1:]),
    )
    return Wording(text, marks, cause=listed(cause for _, cause in (said[-1:] if rooms else said)))


def _barred(grid: Grid, limit: Limit) -> tuple[str, str]:
    """A clause about the island, and its cause."""
    board, walk, land = grid.board, limit.walk, grid.shades[0]
    name, top = board.names[walk[-1]], highest(limit.ranks) + board.low
    doubtful = [cell for cell in walk[1 : None if limit.tied else -1] if not land >> cell & 1]
    shore = f" (as water {named(board, doubtful, 'or')} would be at least {top}, too high for its shore)"
    shore *= bool(doubtful)
    if limit.tied:
        own = high(board, board.unshaded & ~(limit.premises[-1][1] >> 1))
        if not walk[1:]:
            return f"is {own}", f"{_island(grid, walk[0])} is {own}"
        verb = f"cannot be {high(board, limit.ranks)}, or it would be" if doubtful else "is also"
        return f"{verb} the island at {name}{shore}, which is {own}", f"joined to {name}, whose island is {own}"
    least = f"{'at least ' * (top + 1 < board.digits[-1])}{top + 1}"
    if top == board.digits[-1]:
        return f"would have to exceed the water {top} at {name}{shore}", f"nothing exceeds the water {top} at {name}"
    if not walk[1:] or land >> walk[-1] & 1:
        how = f"includes {name}, which {'is' if land >> walk[-1] & 1 else 'as land is'} {least}"
        cause = f"as land, {name} is {least}" if not walk[1:] else f"joined to {name}, which is {least}"
        return f"{how}{shore}", cause
    via = f"take in {named(board, doubtful)}{shore}, and then " * bool(doubtful)
    how = f"{via}take in or exceed {name}, which as land is {least} and as water at least {top}"
    if not (digits := board.digits_in(grid.masks[walk[-1]]))[1:] and digits[0] > top:
        how = f"{via}take in or exceed the {digits[0]} at {name}"
    return (
        f"cannot be {high(board, (2 << top - board.low) - 1)}, or it would have to {how}",
        f"its island takes in or exceeds {name}, at least {top}",
    )


def _tops(levels: Levels, grid: Grid, limits: Sequence[Limit], closed: int) -> tuple[str, str]:
    board, room, places, beaten = grid.board, union(limit.room for limit in limits), 0, list[str]()
    for limit in limits:
        level = levels.of(grid)[1][rank := lowest(limit.ranks)]
        places |= limit.room & level.summits
        beaten += _beaten(levels, grid, limit.room & grid.planes[rank] & ~level.summits, rank)
    ranks, without = union(limit.ranks for limit in limits), f"without {spots(board, closed)}, " * bool(closed)
    top_digit = highest(ranks) + board.low
    if levels.shore and not room & levels.peaks[highest(ranks)]:
        why = "its highest digit exceeds all that cell's neighbours, and two of those see each other"
        why = why if highest(ranks) < 2 else f"too few digits lie below {top_digit} for the neighbours of its top"
        return f"cannot be {high(board, ranks)}: by the fortress rule {why}", why
    within = spots(board, room) if room.bit_count() <= _MOST_NAMED else "the marked cells"
    top = numbers(board.digits_in(ranks))
    where = f"can be only at {spots(board, places, 'or')}" if places else "has no place"
    text = f"needs a top digit of {top}" if places or closed else f"could be {top} high only with a top digit of {top}"
    walls = f"{capital(without)}it" if closed else "It"
    text += f". {walls} is confined to {within} by water and by cells of other heights, and there that top {where}"
    if beaten:
        text += f": by the fortress rule a top exceeds all its neighbours, and {'; '.join(beaten)}"
    return text, f"{without}its island's top, {top}, {where}"


def _beaten(levels: Levels, grid: Grid, cells: int, rank: int) -> Iterator[str]:
    names, digit = grid.board.names, rank + grid.board.low
    for cell in members(cells & levels.peaks[rank]):
        yield f"{digit} in {names[cell]} would not exceed {names[lowest(levels.no_lower(grid, cell, rank))]}"
    if crowded := cells & ~levels.peaks[rank]:
        where = named(grid.board, members(crowded), "or", _MOST_NAMED)
        yield f"too few digits lie below {digit} for the neighbours of {where}"
