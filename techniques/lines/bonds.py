"""Links that lie on the same cells, joined into one relation."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from stepsolver.core.bitset import bitset
from stepsolver.core.board import Board
from stepsolver.core.primitives import Links
from stepsolver.core.rules import Rules
from techniques.lines.memo import Memo, unions

Follows = tuple[int, ...]

SHADE_RELATIONS = ("alike", "opposite")


class Arc(NamedTuple):
    """`allows[mask]` is what `target` may take when `origin` is within `mask`."""

    origin: int
    target: int
    allows: Memo[int, int]


class Bond:
    """Every `Links` on one sequence of cells. `main` is the one that names a step, and gives the direction."""

    def __init__(self, rules: Rules, links: Sequence[Links]) -> None:
        self.rules, self.board = rules, rules.board
        self.links = sorted(links, key=lambda link: (link.relation in SHADE_RELATIONS, link.relation == "shore"))
        self.cells = self.links[0].cells
        self.follows = self._joined(self.links)
        for link in self.links[:0:-1]:
            if self._joined(rest := [other for other in self.links if other is not link]) == self.follows:
                self.links = rest
        self.main = self.links[0]
        self.clues = tuple(sorted({link.source.clue for link in self.links if link.source.clue is not None}))
        self.pairs = list(zip(self.cells, self.cells[1:], strict=False))

    def _joined(self, links: Sequence[Links]) -> Follows:
        return _meet(tuple(link.follows if link.cells == self.cells else reverse(link.follows) for link in links))

    @cached_property
    def arcs(self) -> list[Arc]:
        """Along the cells and back, which leaves nothing more to find. Neighbours that share a house differ."""
        return self._arcs(sight=True)

    @cached_property
    def blind_arcs(self) -> list[Arc]:
        """The same, by the clues alone."""
        return self._arcs(sight=False)

    def _arcs(self, sight: bool) -> list[Arc]:
        size = self.board.size
        tables = [
            _differing(self.follows, size) if sight and share_house(self.board, *pair) else self.follows
            for pair in self.pairs
        ]
        onward = [Arc(a, b, _allows(table)) for (a, b), table in zip(self.pairs, tables, strict=True)]
        back = [Arc(b, a, _allows(reverse(table))) for (a, b), table in zip(self.pairs, tables, strict=True)]
        return onward + back[::-1]


def bonds_of(rules: Rules, links: Iterable[Links]) -> list[Bond]:
    groups: dict[tuple[int, ...], list[Links]] = {}
    for link in links:
        if len(link.cells) > 1:
            groups.setdefault(min(link.cells, link.cells[::-1]), []).append(link)
    return [Bond(rules, group) for group in groups.values()]


def share_house(board: Board, cell: int, other: int) -> bool:
    """Whether a row, a column or a region holds both cells."""
    size, region = board.size, board.regions[cell]
    return cell // size == other // size or cell % size == other % size or 0 <= region == board.regions[other]


@lru_cache(maxsize=256)
def reverse(follows: Follows) -> Follows:
    return tuple(bitset(c for c, mask in enumerate(follows) if mask >> after & 1) for after in range(len(follows)))


@lru_cache(maxsize=256)
def _meet(tables: tuple[Follows, ...]) -> Follows:
    joined = tables[0]
    for table in tables[1:]:
        joined = tuple(mask & other for mask, other in zip(joined, table, strict=True))
    return joined


@lru_cache(maxsize=256)
def _differing(follows: Follows, size: int) -> Follows:
    return tuple(mask & ~((1 | 1 << size) << c % size) for c, mask in enumerate(follows))


@lru_cache(maxsize=64)
def _allows(follows: Follows) -> Memo[int, int]:
    return unions(follows)
