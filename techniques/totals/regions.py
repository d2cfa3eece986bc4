"""Collections of whole houses, added and taken away, whose digits are therefore known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from stepsolver.model.board import Board, House, box_regions
from stepsolver.model.rules import Rules
from stepsolver.words.phrases import listed, numbers

_MOST_BOXES = 4
_MOST_CROSSING = 4
_MOST_BOX_UNIONS = 120


class Region(NamedTuple):
    """The houses of `plus`, less those of `minus`."""

    plus: tuple[House, ...]
    minus: tuple[House, ...] = ()

    @property
    def clues(self) -> tuple[int, ...]:
        return tuple(house.clue for house in (*self.plus, *self.minus) if house.clue is not None)

    def weights(self) -> dict[int, int]:
        """How often each cell is counted, for those that do not cancel."""
        counts = Counter(cell for house in self.plus for cell in house.cells)
        counts.subtract(cell for house in self.minus for cell in house.cells)
        return {cell: count for cell, count in sorted(counts.items()) if count}


def houses_named(houses: Sequence[House]) -> str:
    """As in "rows 1 to 4 and box 5"."""
    numbered: dict[str, list[int]] = {}
    others = []
    for house in houses:
        kind, _, number = house.name.partition(" ")
        if kind == house.kind and number.isdigit():
            numbered.setdefault(kind, []).append(int(number))
        else:
            others.append(house.name)
    plurals = {"row": "rows", "column": "columns", "box": "boxes"}
    parts = [f"{plurals[kind] if len(some) > 1 else kind} {numbers(some, 'and')}" for kind, some in numbered.items()]
    return listed(parts + others, "with" if any(" and " in part for part in parts) else "and")


def distinct_houses(rules: Rules) -> list[House]:
    """Without those that repeat another, as regions drawn along the rows do."""
    found: dict[int, House] = {}
    for house in rules.houses:
        found.setdefault(house.bits, house)
    return list(found.values())


def line_runs(board: Board) -> Iterator[tuple[House, ...]]:
    """Every run of neighbouring rows or columns, short of the whole grid, shortest first."""
    size = board.size
    for length in range(1, size):
        for first in (0, size):
            yield from (board.houses[first + start : first + start + length] for start in range(size - length + 1))


def ring(board: Board) -> Region | None:
    """Phistomefel's: the four corner blocks of an ordinary 9x9 grid against the ring round its centre box."""
    if board.size != 9 or board.regions != box_regions(9):
        return None
    rows, columns, boxes = (board.houses[start : start + 9] for start in (0, 9, 18))
    return Region((*columns[:2], *columns[7:]), (rows[2], rows[6], boxes[3], boxes[5]))


def crossings(board: Board) -> Iterator[Region]:
    """Rows against as many columns, in the ways that setters use: both at an edge, or both mirrored in the centre."""
    size = board.size
    for count in range(2, min(size // 2, _MOST_CROSSING) + 1):
        edges = [tuple(range(count)), tuple(range(size - count, size))]
        halves = combinations(range(min(size // 2, _MOST_CROSSING)), count // 2) if count % 2 == 0 else ()
        mirrored = [(*half, *(size - 1 - index for index in half[::-1])) for half in halves]
        for rows, columns in (*product(edges, edges), *product(mirrored, mirrored)):
            yield Region(tuple(board.houses[i] for i in rows), tuple(board.houses[size + i] for i in columns))


def regions_of(rules: Rules) -> list[Region]:
    """The regions that people try, those of fewest houses first."""
    board, size, houses = rules.board, rules.board.size, distinct_houses(rules)
    found = [Region(run) for run in line_runs(board) if 1 < len(run) <= (size + 1) // 2]
    found += [Region((house,)) for house in houses]
    found += [Region(boxes) for boxes in _box_unions(board, [house for house in houses if house.kind == "box"])]
    for house, other in combinations(houses, 2):
        if house.bits & other.bits:
            found += [Region((house, other)), Region((other,), (house,))]
    if corners := ring(board):
        found.append(corners)
    return sorted([*found, *crossings(board)], key=lambda region: len(region.plus) + len(region.minus))


def _box_unions(board: Board, boxes: Sequence[House]) -> list[tuple[House, ...]]:
    """Boxes that hang together by their edges."""
    beside = [{near for cell in box.cells for near in board.neighbours[cell]} for box in boxes]
    touching = [{j for j, other in enumerate(boxes) if not near.isdisjoint(other.cells)} for near in beside]
    unions: list[tuple[int, ...]] = [(index,) for index in range(len(boxes))]
    found: list[tuple[int, ...]] = []
    for _ in range(_MOST_BOXES - 1):
        unions = sorted({tuple(sorted((*u, j))) for u in unions for i in u for j in touching[i] if j not in u})
        if len(found) + len(unions) > _MOST_BOX_UNIONS:
            break
        found += unions
    return [tuple(boxes[index] for index in union) for union in found]
