"""Sentences on the rules for all islands. The last argument of each is the set of cells that it concludes."""

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Islands
from stepsolver.techniques.islands.island_rules import IslandRules
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital, counted, named

Crowd = tuple[list[int], int]
"""Cells of one island, and the ranks that they have between them."""


def _about(area: int, text: str) -> Wording:
    return Wording(capital(text), Marks(areas=(tuple(members(area)),)))


def two_seeds(islands: IslandRules, rule: Islands, groups: int, cells: int) -> Wording:
    seeds = named(islands.board, members(groups & bitset(rule.cells))[:2])
    ending = f"and {spots(islands.board, cells, 'or')} would join them" if cells else "but they are joined"
    return _about(groups, f"{rule.source.name} gives {seeds} an island each, {ending}.")


def checkerboard(islands: IslandRules, window: int, land: int, _: int) -> Wording:
    first, second = (islands.board.names[cell] for cell in members(window ^ land))
    text = f"Islands never touch at a corner, so as land {spots(islands.board, land)} are one island. "
    return _about(window, f"{text}It would part water at {first} from water at {second}.")


def touching(islands: IslandRules, rule: Islands, group: int, other: int, cells: int) -> Wording:
    text = f"{spots(islands.board, cells, 'or')} would join the island at {islands.name(group)} and touch the one at "
    text += f"{islands.name(other)}, but {rule.source.name} keeps those two apart, even at a corner."
    return _about(group | other, text)


def cramped(islands: IslandRules, room: int, _: int) -> Wording:
    text = f"Every island has at least {islands.min_size} cells, and the water leaves room for only "
    return _about(room, f"{text}{counted(room.bit_count(), 'cell')} at {named(islands.board, members(room), most=4)}.")


def too_small(islands: IslandRules, group: int, cells: int) -> Wording:
    text = f"Every island has at least {islands.min_size} cells, and the island at {islands.name(group)} cannot get "
    return _about(group, f"{text}that many unless it takes {named(islands.board, members(cells), most=5)}.")


def _using(islands: IslandRules, crowd: Crowd) -> str:
    board, (cells, ranks) = islands.board, crowd
    names, held, short = named(board, cells, most=5), digits(board, ranks), len(cells) > ranks.bit_count()
    if len(cells) >= board.size:
        return f"{counted(len(cells), 'cell')} {'need more digits than there are' if short else 'use up every digit'}"
    if short:
        return f"{names} have only {held} between them" if ranks & ranks - 1 else f"{names} are both {held}"
    return f"{names} {'use up' if cells[1:] else 'is'} {held}"


def used_up(islands: IslandRules, groups: int, crowd: Crowd, cells: int) -> Wording:
    board, using = islands.board, _using(islands, crowd)
    if islands.plane.groups(groups)[1:]:
        text = f"As island, {spots(board, cells)} would join {spots(board, islands.plane.grow(cells) & groups)} "
        return _about(groups, f"{text}into one island without repeats, where {using}.")
    outside = f" As island, {named(board, members(cells & ~groups), 'or', 4)} would be part of it."
    text = f"No digit repeats on the island at {islands.name(groups)}, where {using}."
    return _about(groups, text + outside * bool(cells & ~groups))


def holds(islands: IslandRules, group: int, crowd: Crowd, rank: int, places: int, _: int) -> Wording:
    where = f"Its {rank + islands.board.low} is at {spots(islands.board, places, 'or')}."
    return _about(group, f"{used_up(islands, group, crowd, 0).text} {where}")


def confined(islands: IslandRules, group: int, house: House, rank: int, _: int) -> Wording:
    text = f"Every place for {rank + islands.board.low} in {house.name} is on the island at {islands.name(group)}, "
    return _about(group, f"{text}where no digit repeats.")
