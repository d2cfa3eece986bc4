"""Links that lie on the same cells, joined into one relation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from stepsolver.model.bitset import transposed
from stepsolver.model.board import Board, Masks
from stepsolver.model.memo import Memo, unions
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules

Follows = tuple[int, ...]

SHADE_RELATIONS = ("alike", "opposite")


@dataclass(frozen=True, eq=False, slots=True)
class Arc:
    """`allows[mask]` is what `target` may take when `origin` is within `mask`."""

    origin: int
    target: int
    allows: Memo[int, int]
    bond: "Bond"

    def cut(self, masks: Masks) -> int:
        return masks[self.target] & ~self.allows[masks[self.origin]]

    def blind(self) -> "Arc":
        """The same arc by its clues alone, as if the two cells did not see each other."""
        return self.bond.blind_arcs[self.bond.arcs.index(self)]

    def by_digits(self) -> "Arc":
        """The same arc without the links that only relate shades."""
        bond = self.bond.by_digits()
        return next(arc for arc in bond.arcs if (arc.origin, arc.target) == (self.origin, self.target))

    def reversed(self) -> "Arc":
        return self.bond.arcs[-1 - self.bond.arcs.index(self)]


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
        self.relations = {link.relation for link in self.links}
        self.pairs = list(pairwise(self.cells))

    def _joined(self, links: Sequence[Links]) -> Follows:
        return _meet(tuple(link.follows if link.cells == self.cells else transposed(link.follows) for link in links))

    def by_digits(self) -> "Bond":
        """The same bond without the links that only relate shades, if it has others."""
        links = [link for link in self.links if link.relation not in SHADE_RELATIONS]
        return Bond(self.rules, links) if 0 < len(links) < len(self.links) else self

    @property
    def reads_shades(self) -> bool:
        """Whether shades make any difference to the relation."""
        board, light = self.board, self.follows[: self.board.size]
        return light != self.follows[board.size :] or any(mask != board.spread(board.ranks(mask)) for mask in light)

    @cached_property
    def arcs(self) -> list[Arc]:
        """Along the cells and back, which leaves nothing more to find. Neighbours that share a house differ."""
        return self._arcs(sight=True)

    @cached_property
    def blind_arcs(self) -> list[Arc]:
        """The same, by the clues alone."""
        return self._arcs(sight=False)

    def _arcs(self, sight: bool) -> list[Arc]:
        size, seen = self.board.size, self.rules.house_peers
        tables = [_differing(self.follows, size) if sight and seen[a] >> b & 1 else self.follows for a, b in self.pairs]
        onward = [Arc(a, b, _allows(table), self) for (a, b), table in zip(self.pairs, tables, strict=True)]
        back = [Arc(b, a, _allows(transposed(table)), self) for (a, b), table in zip(self.pairs, tables, strict=True)]
        return onward + back[::-1]


def bonds_of(rules: Rules, links: Sequence[Links]) -> list[Bond]:
    """One bond for each sequence of cells. A pair that lies along a longer line takes that line's rule too."""
    groups: dict[tuple[int, ...], list[Links]] = {}
    for link in links:
        if len(link.cells) > 1:
            groups.setdefault(min(link.cells, link.cells[::-1]), []).append(link)
    for link in (link for link in links if len(link.cells) > 2):
        for pair in pairwise(link.cells):
            if group := groups.get(min(pair, pair[::-1])):
                group.insert(0, replace(link, cells=pair))
    return [Bond(rules, group) for group in groups.values()]


def clues_of(bonds: Iterable[Bond]) -> tuple[int, ...]:
    return tuple(sorted({clue for bond in bonds for clue in bond.clues}))


def arcs_from(bonds: Iterable[Bond]) -> dict[int, list[Arc]]:
    """Each cell's arcs, one for each cell linked to it. A pair's own bond is preferred to a line through it."""
    found: dict[int, dict[int, Arc]] = {}
    for bond in sorted(bonds, key=lambda bond: len(bond.cells) > 2):
        for arc in bond.arcs:
            found.setdefault(arc.origin, {}).setdefault(arc.target, arc)
    return {cell: [found[cell][target] for target in sorted(found[cell])] for cell in sorted(found)}


def alternation(board: Board, link: Links, within: int) -> dict[int, str] | None:
    """Two named masks between which linked cells must take turns, while both cells are `within` a mask."""
    values, allows = link.values, _allows(link.follows)
    live, middle = within & (allows[within] | _allows(transposed(link.follows))[within]), min(values) + max(values)
    odd, low = board.mask_where(lambda c: values[c] % 2 == 1), board.mask_where(lambda c: 2 * values[c] < middle)
    for side, words in ((odd & live, ("odd", "even")), (low & live, ("low", "high"))):
        if 0 != side != live and not allows[side] & side and not allows[live ^ side] & (live ^ side):
            return dict(zip((side, live ^ side), words, strict=True))
    return None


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
