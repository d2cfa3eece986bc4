"""Why some cells cannot hold some sets of different digits, in a few facts that can be read off the grid."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, islice
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.memo import union
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import counted, listed, named, numbers

Obstacle = tuple[str, int]
"""The start of a clause, and the ranks that end it."""


class Attempt(NamedTuple):
    """To place a set of `ranks` in `cells`, each with its own ranks, and in as many new cells from `pool` as it takes.

    `pins` pairs cells with the ranks that they must take.
    """

    ranks: int
    cells: Mapping[int, int]
    pool: int = 0
    pins: tuple[tuple[int, int], ...] = ()


def misfits(board: Board, attempts: Iterable[Attempt]) -> str:
    """A clause that defeats all those attempts that fail, as in "r1c1 is 4 or 7, and no cell can be 9"."""
    failures = [found for attempt in attempts if (found := _obstacles(board, attempt))]
    left, chosen, said = [groups[0] for groups in failures], list[Obstacle](), dict[str, int]()
    while left:
        chosen.append(Counter(chain(*left)).most_common(1)[0][0])
        left = [smallest for smallest in left if chosen[-1] not in smallest]
    for obstacle in chosen.copy():
        if all(any(other in chosen and other != obstacle for other in chain(*groups)) for groups in failures):
            chosen.remove(obstacle)
        else:
            said[obstacle[0]] = said.get(obstacle[0], 0) | obstacle[1]
    return joined([f"{start} {numbers(board.digits_in(ranks))}" for start, ranks in sorted(said.items())])


def _obstacles(board: Board, attempt: Attempt) -> list[list[Obstacle]]:
    """Cells that have too few of the digits, and digits that have too few cells: the smallest groups, then the next."""
    ranks, cells = attempt.ranks, dict(attempt.cells)
    for cell, rank in dict.fromkeys(attempt.pins):
        if not attempt.cells[cell] >> rank & 1:
            return [[(f"{board.names[cell]} cannot be", 1 << rank)]]
        if cell not in cells or not ranks >> rank & 1:
            return [[(f"its clue cell {board.names[attempt.pins[0][0]]} needs the", 1 << attempt.pins[0][1])]]
        ranks ^= 1 << rank
        del cells[cell]
    groups = (list(_crowded(board, attempt, ranks, cells, size)) for size in range(1, ranks.bit_count() + 1))
    return list(islice(filter(None, groups), 2))


def _crowded(board: Board, attempt: Attempt, ranks: int, cells: Mapping[int, int], size: int) -> Iterator[Obstacle]:
    for group in combinations(cells, size):
        if ((held := union(map(cells.__getitem__, group))) & ranks).bit_count() < size:
            yield f"{named(board, group)} {'can only be' if group[1:] else 'is'}", held
    more = ranks.bit_count() - len(cells)
    for digits in map(bitset, combinations(members(ranks), size)):
        places = [board.names[cell] for cell, own in cells.items() if own & digits]
        if len(places) + (new := more * bool(attempt.pool & digits)) < size:
            places += [f"its {counted(new, 'new cell')}"] * bool(new)
            pinned = [cell for cell, own in attempt.cells.items() if cell not in cells and own & digits]
            who = f"only {listed(places)}" if places else f"no cell {'within its reach' if more else 'of it'}"
            yield f"{f'besides {named(board, pinned)}, ' * bool(pinned)}{who} can be", digits
