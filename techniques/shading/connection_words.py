"""Sentences about a connected shade."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.facts import Related
from stepsolver.model.geometry import plane_of
from stepsolver.techniques.shading.related_words import known_to_be, traces_of
from stepsolver.techniques.shading.shading_rules import Parting
from stepsolver.words.phrases import capital, named


def _ends(board: Board, parting: Parting) -> tuple[str, str]:
    """The two places that the shade must join."""
    word, other, goal = board.shade_word(parting.shaded), board.shade_word(not parting.shaded), lowest(parting.goal)
    start, end = (f"the {word} cell {board.names[cell]}" for cell in (parting.inside, goal))
    return start, end if parting.to_cell else f"the 2x2 block at {board.names[goal]}, which cannot be all {other}"


def _marks(board: Board, parting: Parting, *traces: Trace, gaps: int = 0) -> Marks:
    """The side that is shut in, its wall, and the window that it must reach, if that is its goal."""
    walls = (Trace("wall", line) for line in plane_of(board).strokes(parting.wall | gaps))
    windows = () if parting.to_cell else (members(parting.goal),)
    return Marks(areas=(members(parting.side),), other_areas=windows, traces=(*traces, *walls))


def _along(board: Board, cells: int, gap: int = 0) -> str:
    """All the cells, in the order in which a pen would pass through them and through a gap."""
    order = dict.fromkeys(cell for line in plane_of(board).strokes(cells | gap) for cell in line if cells >> cell & 1)
    return named(board, order, most=len(order))


def only_exit(board: Board, parting: Parting, group: int, corridor: Sequence[int]) -> Wording:
    (start, end), way = _ends(board, parting), "along" if corridor[1:] else "through"
    start = f"the area round {start}" if group.bit_count() > 1 else start
    text = f"{capital(start)} has one way out, {way} {named(board, corridor)}, and must reach {end}."
    route = plane_of(board).route(1 << parting.inside, 1 << corridor[-1], parting.side | 1 << corridor[-1])
    marks = _marks(board, parting._replace(side=group, wall=0), Trace("route", route))
    return Wording(text, marks, cause=f"{start} has no other way out")


def pocket(board: Board, parting: Parting, broken: bool) -> Wording:
    (start, end), other = _ends(board, parting), board.shade_word(not parting.shaded)
    shut = start if broken else named(board, members(parting.side), most=4)
    text = f"{_along(board, parting.wall)} are {other} and wall off {shut} from {end}."
    text += f" But all the {board.shade_word(parting.shaded)} cells must be connected." * broken
    return Wording(text, _marks(board, parting), cause=f"{_along(board, parting.wall)} wall that off from {end}")


def cut_cell(board: Board, parting: Parting, gaps: int, other: int) -> Wording:
    start, end = _ends(board, parting)
    text = f"Every route from {start} to {end}{'' if parting.to_cell else ','} passes through {_along(board, gaps)}."
    route = Trace("route", plane_of(board).route(1 << parting.inside, parting.goal, board.everywhere ^ other))
    return Wording(text, _marks(board, parting, route), cause=_only_way(board, parting))


def _only_way(board: Board, parting: Parting) -> str:
    wall = f" with {_along(board, parting.wall)}" * bool(parting.wall)
    return f"else it makes a wall{wall} that parts {' from '.join(_ends(board, parting))}"


def wall(board: Board, parting: Parting, gap: int) -> Wording:
    (start, end), plane, whole = _ends(board, parting), plane_of(board), parting.wall | gap
    shape = "a wall from border to border" if len(plane.groups(whole & plane.rim)) > 1 else "a ring"
    text = (
        f"Were {_along(board, gap)} {board.shade_word(not parting.shaded)}, it would complete {shape} with "
        f"{_along(board, parting.wall, gap)}, and part {start} from {end}."
    )
    return Wording(text, _marks(board, parting, gaps=gap), cause=_only_way(board, parting))


def related_cut(board: Board, parting: Parting, anchor: int, links: Sequence[Related]) -> Wording:
    (start, end), name = _ends(board, parting), board.names[anchor]
    text = (
        f"{f'{name} {known_to_be(board, links)}. ' if links else ''}Were {name} "
        f"{board.shade_word(not parting.shaded)}, the wall {_along(board, parting.wall)} would part {start} from {end}."
    )
    cause = f"else, with the cells related to it, the wall {_along(board, parting.wall)} parts {start} from {end}"
    return Wording(text, _marks(board, parting, *traces_of(links)), cause=cause)
