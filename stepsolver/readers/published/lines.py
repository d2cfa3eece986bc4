"""Shapes that run from cell to cell: lines, thermometers, arrows, and lines between two circles."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from stepsolver.readers.draft import Draft, Fields, Spot
from stepsolver.readers.published.drawings import Point, centre
from stepsolver.readers.published.shape import Shape, apart, on_border, spot_of

Path = tuple[int, ...]

_NEAR_CENTRE = 0.45
_MOST_BRANCHINGS = 8


def path_of(draft: Draft, points: Sequence[Point]) -> Path:
    """The cells that a stroke visits; none if it leaves the grid or keeps to the borders of cells."""
    if all(map(on_border, points)):
        return ()
    bends = [point for point in points[1:-1] if apart(point, centre(spot_of(point))) < _NEAR_CENTRE]
    spots = [_end(points), *map(spot_of, bends), _end(points[::-1])]
    if any(draft.cell_at(spot) is None for spot in spots):
        return ()
    walked = [spots[0], *(spot for start, end in pairwise(spots) for spot in _walk(start, end))]
    return tuple(row * draft.size + column for (row, column), _ in groupby(walked))


def without_retracing(path: Path) -> list[Path]:
    """Setters draw a branch by going back over a line. Each stretch of new steps is a line of its own."""
    seen: set[frozenset[int]] = set()
    stretches: list[Path] = []
    retracing = True
    for step in pairwise(path):
        if frozenset(step) not in seen:
            stretches.append(step if retracing else stretches.pop() + step[1:])
        retracing = frozenset(step) in seen
        seen.add(frozenset(step))
    return stretches


def _end(points: Sequence[Point]) -> Spot:
    """A line that stops on the rim of a large circle belongs to the cell beyond."""
    end, inner = points[0], points[min(1, len(points) - 1)]
    reach = 0.05 / (apart(end, inner) or 1)
    return spot_of((end[0] + (end[0] - inner[0]) * reach, end[1] + (end[1] - inner[1]) * reach))


def _walk(start: Spot, end: Spot) -> list[Spot]:
    """The cells after `start`. Editors list only the bends of a line."""
    down, across = end[0] - start[0], end[1] - start[1]
    if down and across and abs(down) != abs(across):
        return [end]
    length = max(abs(down), abs(across))
    return [(start[0] + down * step // length, start[1] + across * step // length) for step in range(1, length + 1)]


def thermometers(lines: Sequence[Shape], bulbs: Sequence[Shape]) -> Iterator[Shape]:
    """One for each tip, listed from the bulb."""
    for colour, alike in _by_colour(lines).items():
        at = {bulb.cells[0]: bulb for bulb in bulbs if bulb.colour and bulb.colour.name == alike[0].look.split()[0]}
        stems, branches = [], []
        for line in alike:
            found = [replace(line, cells=cells) for cells in _from_bulbs(line.cells, at)]
            stems += [replace(stem, kind="thermometer", ends=at[stem.cells[0]].parts) for stem in found]
            branches += [] if found else [line]
        yield from _grown(stems, branches, either_way=True) if colour else ()


def from_marks(lines: Sequence[Shape], marks: Sequence[Shape], kind: str) -> Iterator[Shape]:
    """Each line that has a mark on one end, listed from there."""
    at = {mark.cells[0]: mark for mark in marks}
    for line in chained(lines, frozenset(at)) if at else ():
        starts = [cells for cells in (line.cells, line.cells[::-1]) if cells[0] in at]
        yield from (replace(line, kind=kind, cells=cells, ends=at[cells[0]].parts) for cells in starts[:1])


def _from_bulbs(cells: Path, bulbs: Mapping[int, Shape]) -> list[Path]:
    if cells[0] in bulbs:
        return [cells]
    if cells[-1] in bulbs:
        return [cells[::-1]]
    inner = [at for at, cell in enumerate(cells) if cell in bulbs]
    return [cells[inner[0] :: -1], cells[inner[0] :]] if len(inner) == 1 else []


def arrows(shafts: Sequence[Shape], lines: Sequence[Shape], bulbs: Sequence[Shape]) -> Iterator[Shape]:
    """One for each head, listed from the circle or the pill. A shaft may branch off another, or off a plain line."""
    at = {cell: bulb for bulb in sorted(bulbs, key=lambda bulb: len(bulb.cells)) for cell in bulb.cells}
    colours, heads = {shaft.colour for shaft in shafts}, {part for shaft in shafts for part in shaft.parts}
    stems, branches = [], []
    for line in (*shafts, *(line for line in lines if line.colour in colours)):
        cells = line.cells[::-1] if line.kind == "line" and line.cells[0] not in at else line.cells
        if bulb := at.get(cells[0]):
            start = next((i for i, cell in enumerate(cells) if cell not in bulb.cells), len(cells))
            pill: Fields = {"pill": len(bulb.cells)} if len(bulb.cells) > 1 else {}
            if cells[start:]:
                stems.append(Shape("arrow", line.colour, line.parts, bulb.cells + cells[start:], pill, bulb.parts))
        elif line.kind != "line":
            branches.append(line)
    return (arrow for arrow in _grown(stems, branches, either_way=False) if arrow.parts & heads)


def _grown(stems: list[Shape], branches: Sequence[Shape], either_way: bool) -> list[Shape]:
    """Add each branch that starts on a stem, with the part of the stem that leads to it."""
    for _ in range(_MOST_BRANCHINGS):
        on = {(stem.colour, cell): stem for stem in reversed(stems) for cell in stem.cells[1:]}
        on |= {(stem.colour, stem.cells[-1]): stem for stem in stems if either_way}
        left = []
        for branch in branches:
            ways = (branch.cells, branch.cells[::-1]) if either_way else (branch.cells,)
            if cells := next((way for way in ways if (branch.colour, way[0]) in on), None):
                stem = on[branch.colour, cells[0]]
                lead = stem.cells[: stem.cells.index(cells[0], 1)]
                stems.append(replace(stem, cells=lead + cells, parts=stem.parts | branch.parts))
            else:
                left.append(branch)
        branches = left
    leads = {stem.cells[:end] for stem in stems for end in range(2, len(stem.cells))} if either_way else set()
    return [stem for stem in stems if stem.cells not in leads]


def between_ends(lines: Sequence[Shape], ends: Sequence[Shape], kind: str) -> Iterator[Shape]:
    """Each stretch of a line from one circle, or diamond, to the next."""
    at = {end.cells[0]: end for end in ends}
    for line in chained(lines, frozenset(at)) if at else ():
        cells = line.cells
        stops = [i for i, cell in enumerate(cells) if cell in at]
        if stops and stops[0] and cells[0] == cells[-1]:
            cells = cells[stops[0] : -1] + cells[: stops[0] + 1]
            stops = [i for i, cell in enumerate(cells) if cell in at]
        if stops and (stops[0], stops[-1]) == (0, len(cells) - 1):
            for start, stop in pairwise(stops):
                marks = at[cells[start]].parts | at[cells[stop]].parts
                yield Shape(kind, line.colour, line.parts, cells[start : stop + 1], ends=marks)


def chained(lines: Sequence[Shape], stops: frozenset[int] = frozenset()) -> list[Shape]:
    """Join lines of one colour where two, and no more, end in the same cell."""
    joined = []
    for alike in _by_colour(lines).values():
        ending: dict[int, list[Shape]] = {}
        for line in alike:
            for cell in (line.cells[0], line.cells[-1]):
                ending.setdefault(cell, []).append(line)
        left = dict.fromkeys(alike)
        for line in (line for line in alike if line in left):
            del left[line]
            cells, parts = line.cells, line.parts
            for _ in range(2):
                while cells[-1] not in stops and len(here := ending[cells[-1]]) == 2:
                    if not (other := next((other for other in here if other in left), None)):
                        break
                    del left[other]
                    cells += other.cells[1:] if other.cells[0] == cells[-1] else other.cells[-2::-1]
                    parts |= other.parts
                cells = cells[::-1]
            joined.append(replace(line, cells=cells, parts=parts))
    return joined


def _by_colour(lines: Sequence[Shape]) -> dict[object, list[Shape]]:
    groups: dict[object, list[Shape]] = {}
    for line in lines:
        groups.setdefault(line.colour, []).append(line)
    return groups
