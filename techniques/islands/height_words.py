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
from stepsolver.words.phrases import capital, counted, named, numbers

_MOST_NAMED = 9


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


def too_low(levels: Levels) -> Wording:
    return Wording(f"Every island {_topped(levels)}.")


def _topped(levels: Levels) -> str:
    crowd = counted(levels.too_low.bit_count(), "neighbour")
    return (
        "has a top digit, which exceeds the land beside it and, by the fortress rule, the water too. Every cell has "
        f"{crowd} that see each other, and they need different digits below the top"
    )


def capped(grid: Grid, cap: int, ranks: int, cells: int, land: int) -> Wording:
    board, others = grid.board, cells & ~(1 << cap)
    cause = f"{_island(grid, cap)} is {high(board, ranks)}"
    text = f"{capital(_island(grid, cap))} is known to be {high(board, ranks)}."
    if inside := others & grid.shades[0]:
        text += f" It includes {spots(board, inside)}."
    if others ^ inside:
        text += f" As land, {spots(board, others ^ inside, 'or')} would be part of it."
    if via := land & ~cells & ~(1 << cap):
        text += f" The land between runs through {spots(board, via)}."
    return Wording(text, Marks(cells=(cap, *members(via))), cause=cause)


def limited(levels: Levels, grid: Grid, cell: int, limits: Sequence[Limit], closed: int = 0) -> Wording:
    """Sentences for each walk, and for each room in which some heights have no top, or a top in few places."""
    walks, rooms = [limit for limit in reversed(limits) if limit.walk], dict[int, list[Limit]]()
    for limit in (limit for limit in limits if limit.room):
        rooms.setdefault(limit.room, []).append(limit)
    barred = [_barred(grid, limit) for limit in walks]
    said = [text for text, _ in barred] + [_tops(levels, grid, own, closed) for own in rooms.values()]
    island = _island(grid, cell)
    cause = "" if rooms else "; but ".join(cause for _, cause in barred).replace(f"but {island}", "but it")
    area = members(union(room for room in rooms if room != grid.board.everywhere))
    marks = Marks((area,) if area else (), traces=tuple(Trace("route", w.walk) for w in walks if w.walk[1:]))
    return Wording(f"{capital(island)} {'. That island '.join(said)}.", marks, cause=cause)


def _barred(grid: Grid, limit: Limit) -> tuple[str, str]:
    """What follows "The island", and a cause."""
    board, walk, land = grid.board, limit.walk, grid.shades[0]
    name, top = board.names[walk[-1]], highest(limit.ranks) + board.low
    if limit.tied:
        own = f"is known to be {high(board, board.unshaded & ~(limit.premises[-1][1] >> 1))}"
        end = f"{name}, whose island {own}"
    else:
        least = f"{'at least ' * (top + 1 < board.digits[-1])}{top + 1}" if top < board.digits[-1] else "no digit"
        end = f"{name}, which {'as land ' * (not land >> walk[-1] & 1)}is {least}"
    if not (doubtful := [cell for cell in walk[1:] if not land >> cell & 1]):
        text = own if limit.tied and not walk[1:] else f"{'is joined by land to' if walk[1:] else 'includes'} {end}"
        return text, f"{_island(grid, walk[0])} {text}"
    text = (
        f"cannot be {high(board, limit.ranks) if limit.tied else f'{top} high or lower'}. If it were, by the fortress "
        f"rule all water beside it would be below {top}. {named(board, doubtful)} cannot be water that low, so it "
        f"would run on to {end}"
    )
    return text, f"else by the fortress rule its island runs on to {end}"


def _tops(levels: Levels, grid: Grid, limits: Sequence[Limit], closed: int) -> str:
    """What follows "The island", for heights that share a room."""
    board, room, ranks = grid.board, limits[0].room, union(limit.ranks for limit in limits)
    if ranks <= levels.too_low:
        return _topped(levels)
    places, beaten, top = 0, list[str](), numbers(board.digits_in(ranks))
    for rank in members(ranks):
        level = levels.of(grid)[1][rank]
        places |= room & level.summits
        beaten += _beaten(levels, grid, room & grid.planes[rank] & ~level.summits, rank)
    text = f"needs a top digit of {top}" if places or closed else f"could be {top} high only with a top digit of {top}"
    text += f". {f'Without {spots(board, closed)}, it' if closed else 'It'} is confined to "
    text += spots(board, room) if room.bit_count() <= _MOST_NAMED else "the marked cells"
    walls: dict[str, list[int]] = {}
    for wall in limits[0].walls:
        walls.setdefault(_stopped_by(grid, wall), []).append(wall.walk[0])
    stops = [f"{named(board, cells, 'or')} would bring {what}" for what, cells in walls.items()]
    text += f", as {'; '.join(stops)}" if stops else " by water"
    nowhere = "There that top has no place" if beaten else f"No cell there can be {board.shade_word(False)} {top}"
    text += f". There its top can be only at {spots(board, places, 'or')}" if places else f". {nowhere}"
    return text + f": by the fortress rule a top exceeds all its neighbours, and {'; '.join(beaten)}" * bool(beaten)


def _stopped_by(grid: Grid, wall: Limit) -> str:
    """What an island would have to take along with a cell, and cannot."""
    board, beyond = grid.board, wall.walk[1:]
    what = "an island of another height" if wall.tied else "a higher digit"
    what += f" at {board.names[beyond[-1]]}" if beyond else ""
    doubtful = [cell for cell in beyond if not grid.shades[0] >> cell & 1]
    return what + f" ({named(board, doubtful)} cannot be water below that top)" * bool(doubtful)


def _beaten(levels: Levels, grid: Grid, cells: int, rank: int) -> Iterator[str]:
    names, digit = grid.board.names, rank + grid.board.low
    for cell in members(cells & levels.peaks[rank]):
        yield f"{digit} in {names[cell]} would not exceed {names[lowest(levels.no_lower(grid, cell, rank))]}"
    if crowded := cells & ~levels.peaks[rank]:
        where = named(grid.board, members(crowded), "or", _MOST_NAMED)
        yield f"too few digits lie below {digit} for the neighbours of {where}"
