"""Sentences on the rules for all islands. The last argument of each is the set of cells that it concludes."""

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import union
from stepsolver.model.primitives import Islands
from stepsolver.techniques.islands.island_rules import IslandRules
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital, counted, named, numbers

CHECKERBOARD = "a checkerboard. Islands never touch at a corner, so its land would be one island, and part its water"

Crowd = tuple[list[int], int]
"""Cells of one island, and the ranks that they have between them."""


def _about(area: int, text: str, cause: str) -> Wording:
    return Wording(capital(text), Marks(areas=(members(area),)), cause=cause)


def two_seeds(islands: IslandRules, rule: Islands, groups: int, cells: int) -> Wording:
    seeds = named(islands.board, members(groups & bitset(rule.cells))[:2])
    ending = f"and {spots(islands.board, cells, 'or')} would join them" if cells else "but they are joined"
    return _about(groups, f"{rule.source.name} gives {seeds} an island each, {ending}.", f"else {seeds} join")


def touching(islands: IslandRules, rule: Islands, group: int, other: int, cells: int) -> Wording:
    one, two = islands.name(group), islands.name(other)
    text = f"{spots(islands.board, cells, 'or')} would join the island at {one} and touch the one at {two}, "
    text += f"but {rule.source.name} keeps those two apart, even at a corner."
    return _about(group | other, text, f"else the islands at {one} and {two} touch")


def cramped(islands: IslandRules, room: int, _: int) -> Wording:
    text = f"Every island has at least {islands.min_size} cells, and the water leaves room for only "
    text += f"{counted(room.bit_count(), 'cell')} at {named(islands.board, members(room), most=4)}."
    return _about(room, text, f"no room for {islands.min_size} island cells")


def too_small(islands: IslandRules, group: int, cells: int) -> Wording:
    island, least = f"the island at {islands.name(group)}", islands.min_size
    text = f"Every island has at least {least} cells, and {island} cannot get that many unless it takes "
    return _about(group, f"{text}{named(islands.board, members(cells), most=5)}.", f"{island} needs {least} cells")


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
        text += f"into one island without repeats, where {using}."
        return _about(groups, text, f"it would make one island where {using}")
    outside = f" As island, {named(board, members(cells & ~groups), 'or')} would be part of it."
    text = f"No digit repeats on the island at {islands.name(groups)}, where {using}."
    return _about(groups, text + outside * bool(cells & ~groups), f"on the island at {islands.name(groups)}, {using}")


def located(board: Board, places: dict[int, int]) -> str:
    """As in "4 at r1c1 or r1c2" and "4 and 5 among r1c1, r1c2 and r1c3", for the places of each of some ranks."""
    word, last = ("among", "and") if len(places) > 1 else ("at", "or")
    return f"{digits(board, bitset(places))} {word} {spots(board, union(places.values()), last)}"


def holds(islands: IslandRules, group: int, crowd: Crowd, places: dict[int, int], _: int) -> Wording:
    """`places` has the cells of the island that can hold each of some ranks."""
    where = f"has its {located(islands.board, places)}"
    text = f"{used_up(islands, group, crowd, 0).text} It {where}."
    return _about(group, text, f"the island at {islands.name(group)} {where}")


def confined(islands: IslandRules, group: int, house: House, ranks: int, _: int) -> Wording:
    cause = f"every place for {digits(islands.board, ranks)} in {house.name} is on the island at {islands.name(group)}"
    return _about(group, f"{cause}, where no digit repeats.", cause)


def out_of_range(name: str, measure: str, wanted: tuple[int, int], found: tuple[int, int]) -> Wording:
    side, limit = ("least", found[0]) if found[0] > wanted[1] else ("most", found[1])
    known = f"{measure} is {f'at {side} ' * (found[0] < found[1])}{limit}"
    return Wording(
        f"For {name}, {measure} must be {numbers(range(wanted[0], wanted[1] + 1))}. But {known}.", cause=known
    )
