"""Where the clues go, once a rule has claimed some shapes.

A drawing can be unclear: two lines that touch may be one. Each join lists the ways to take it, likeliest first.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import cast

from stepsolver.model.board import Side
from stepsolver.readers.draft import Draft, Fields, plain_board
from stepsolver.readers.published.lines import chained
from stepsolver.readers.published.shape import Shape

Way = list[Fields]


def ways(join: str, draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    found = _JOINS[join](draft, shapes)
    return [way for at, way in enumerate(found) if way and way not in found[:at]]


def place(draft: Draft, shape: Shape) -> Fields:
    return ({"cells": draft.names(shape.cells)} if shape.cells else {}) | shape.fields


def _each(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    return [[place(draft, shape) for shape in shapes]]


def _bare(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Without the numbers on them."""
    return [_listed(draft, (shape.cells for shape in shapes))]


def _all(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    return [_listed(draft, [sorted({cell for shape in shapes for cell in shape.cells})])]


def _chain(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    return [*_each(draft, chained(shapes)), *_each(draft, shapes)]


def _segments(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Like a chain, but the part of a branching line that is joined up within one region is one segment."""
    joined = chained(shapes)
    trees = [_by_segments(draft, group) for group in _groups(joined, _branch)]
    return [[{"cells": draft.names(cells)} for lists in trees for cells in lists], *_chain(draft, shapes)]


def _by_segments(draft: Draft, lines: Sequence[Shape]) -> list[Sequence[int]]:
    """Lists of segments in which no two of one region follow each other, so that a clue can tell them apart."""
    if len(lines) == 1 and len(set(lines[0].cells)) == len(lines[0].cells):
        return [lines[0].cells]
    regions = draft.regions or plain_board(draft.size).regions
    runs = [replace(line, cells=tuple(run)) for line in lines for _, run in groupby(line.cells, regions.__getitem__)]
    segments = [list(dict.fromkeys(c for run in group for c in run.cells)) for group in _groups(runs, _meet)]
    lists = [segments[0]]
    for segment in segments[1:]:
        if regions[lists[-1][-1]] == regions[segment[0]]:
            lists.append(next((other for other in segments if regions[other[0]] != regions[segment[0]]), []))
        lists[-1] = lists[-1] + segment
    return [*lists]


def _set(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Lines of one colour are one if they branch; failing that if they meet at all, or only end to end."""
    ways = [
        _groups(shapes, _branch),
        _groups(shapes, _meet),
        *([[s] for s in way] for way in (chained(shapes), shapes)),
    ]
    return [_listed(draft, ([cell for line in group for cell in line.cells] for group in way)) for way in ways]


def _branch(one: Shape, other: Shape) -> bool:
    ends = ((line.cells[end], stem) for line, stem in ((one, other), (other, one)) for end in (0, -1))
    return one.colour == other.colour and any(cell in stem.cells for cell, stem in ends)


def _meet(one: Shape, other: Shape) -> bool:
    return one.colour == other.colour and not set(one.cells).isdisjoint(other.cells)


def _areas(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Each colour is one region, or else each of its connected areas is."""
    areas = (_split(draft, cells, len(set(cells)) > draft.size) for cells in _by_colour(shapes))
    return [_listed(draft, (area for group in areas for area in group))]


def _pieces(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Each connected area of one colour."""
    return [_listed(draft, (area for cells in _by_colour(shapes) for area in _split(draft, cells, True)))]


def _squares(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Each shape, or else each connected area, or else each box that is covered."""
    covered, regions = {cell for shape in shapes for cell in shape.cells}, plain_board(draft.size).houses
    boxes = [box.cells for box in regions if box.kind == "box" and covered.issuperset(box.cells)]
    return [*_bare(draft, shapes), *_pieces(draft, shapes), _listed(draft, boxes)]


def _first_three(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """The cells nearest to a number outside the grid."""
    board, way = plain_board(draft.size), []
    for shape in (shape for shape in shapes if "side" in shape.fields):
        line = board.line_from(cast(Side, shape.fields["side"]), cast(int, shape.fields["index"]))
        way.append({"cells": draft.names(line[:3]), "value": shape.fields["value"]})
    return [way]


def _by_colour(shapes: Sequence[Shape]) -> list[list[int]]:
    colours = dict.fromkeys(shape.colour for shape in shapes)
    return [[cell for shape in shapes if shape.colour == colour for cell in shape.cells] for colour in colours]


def _copies(draft: Draft, shapes: Sequence[Shape]) -> list[Way]:
    """Connected areas of one colour and one outline are copies of each other."""
    alike: dict[object, list[list[int]]] = {}
    for colour, cells in enumerate(_by_colour(shapes)):
        for area in _split(draft, cells, True):
            spots = [divmod(cell, draft.size) for cell in area]
            alike.setdefault((colour, *((r - spots[0][0], c - spots[0][1]) for r, c in spots)), []).append(area)
    if any(len(areas) < 2 for areas in alike.values()):
        return []
    pairs = (pair for areas in alike.values() for pair in pairwise(areas))
    return [[{"cells": draft.names(first), "copy": draft.names(second)} for first, second in pairs]]


def _split(draft: Draft, cells: Iterable[int], connected: bool) -> list[list[int]]:
    left, beside, areas = set(cells), plain_board(draft.size).neighbours, []
    while left:
        area, edge = set[int](), {min(left)} if connected else set(left)
        while edge:
            area, left = area | edge, left - edge
            edge = {other for cell in edge for other in beside[cell]} & left
        areas.append(sorted(area))
    return areas


def _groups(shapes: Sequence[Shape], joined: Callable[[Shape, Shape], bool]) -> list[list[Shape]]:
    groups: list[list[Shape]] = []
    for shape in shapes:
        met = [group for group in groups if any(joined(shape, other) for other in group)]
        groups = [*(group for group in groups if group not in met), [*(s for group in met for s in group), shape]]
    return groups


def _listed(draft: Draft, groups: Iterable[Sequence[int]]) -> Way:
    return [{"cells": draft.names(dict.fromkeys(cells))} for cells in groups]


_JOINS = {
    "each": _each,
    "bare": _bare,
    "all": _all,
    "chain": _chain,
    "segments": _segments,
    "set": _set,
    "areas": _areas,
    "pieces": _pieces,
    "squares": _squares,
    "first three": _first_three,
    "copies": _copies,
}
