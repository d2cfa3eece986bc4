"""Linked cells two at a time, with all the links between them joined into one relation."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import combinations, pairwise
from operator import and_
from typing import Literal, NamedTuple

from stepsolver.model.bitset import bitset, members, transposed
from stepsolver.model.board import Board, Masks
from stepsolver.model.memo import Memo, union, unions
from stepsolver.model.primitives import Links, Table
from stepsolver.model.rules import Rules, cited

SHADE_KINDS = frozenset(("alike", "opposite"))
"""The relations that say nothing of digits."""
Way = Literal["fills", "sees", "bars", "forces", "blocks"]


class Pair:
    """Two cells in order, under some of the links between them.

    allows: for a mask of `origin`, what `target` may take beside it.
    needs:  for a mask of `target`, its partners in `origin`.
    sight:  whether those also use that the two cells share a house, and so differ.
    """

    def __init__(self, rules: Rules, origin: int, target: int, links: Sequence[Links], sight: bool = True) -> None:
        self.rules, self.origin, self.target, self.links = rules, origin, target, links
        self.kinds = {link.relation for link in links}
        self.shades_only = bool(links) and self.kinds <= SHADE_KINDS
        self.sight = sight and not self.shades_only and bool(rules.house_peers[origin] >> target & 1)
        tables = tuple(link.follows if self.along(link) else transposed(link.follows) for link in links)
        self.follows, self.allows, self.needs = _joined(tables, rules.board, self.sight)

    def along(self, link: Links) -> bool:
        return link.cells.index(self.origin) < link.cells.index(self.target)

    def part(self, shades: bool) -> "Pair":
        """The pair under only its links between shades, or only its others, if it has both."""
        links = [link for link in self.links if (link.relation in SHADE_KINDS) == shades]
        return Pair(self.rules, self.origin, self.target, links) if 0 < len(links) < len(self.links) else self

    @cached_property
    def _plainer(self) -> list["Pair"]:
        choices = [*combinations(self.links, 1), *combinations(self.links, 2), self.links]
        return [Pair(self.rules, self.origin, self.target, few, sight) for few in choices for sight in (False, True)]

    def plainest(self, mask: int, cut: int) -> "Pair":
        """The pair with the fewest links, and without sight if it can, by which `mask` still bars `cut`."""
        return next(pair for pair in self._plainer if not cut & pair.allows[mask])

    def digit_sets(self, masks: Masks) -> set[int]:
        """The sets of ranks that the two cells can hold together."""
        return _digit_sets(self.rules.board, self.follows, masks[self.origin], masks[self.target])

    @property
    def reads_shades(self) -> bool:
        board, light = self.rules.board, self.follows[: self.rules.board.size]
        by_digit = light == self.follows[board.size :] and all(m == board.spread(board.ranks(m)) for m in light)
        return bool(board.shading) and not by_digit


@lru_cache(maxsize=1 << 12)
def _digit_sets(board: Board, follows: tuple[int, ...], first: int, second: int) -> set[int]:
    return {board.ranks(1 << a | 1 << b) for a in members(first) for b in members(second & follows[a])}


class Clash(NamedTuple):
    """How a digit in `place` rules out a candidate.

    It fills the candidate's cell, sees it, or bars it by `pair`. Or it forces the target of `pair` to the rank
    `forced`, which sees the candidate. Or it blocks that rank from that target, where the candidate would force it.
    """

    place: int
    way: Way
    pair: Pair | None
    forced: int


Route = Sequence[Pair]
"""Pairs that each start where the last one ends."""
Chain = list[tuple[Pair, int]]
"""A route with the candidates that each target loses, for want of a partner, and so takes from the next."""


@lru_cache(maxsize=256)
def _joined(tables: tuple[Table, ...], board: Board, sight: bool) -> tuple[Table, Memo[int, int], Memo[int, int]]:
    apart = [board.full ^ board.spread(board.ranks(1 << c)) * sight for c in members(board.full)]
    follows = tuple(reduce(and_, masks) for masks in zip(apart, *tables, strict=True))
    return follows, unions(follows), unions(transposed(follows))


@lru_cache(maxsize=2)
def pairs_from(rules: Rules) -> dict[int, list[Pair]]:
    """Each cell's pairs, one for each cell that is linked to it. A link that the others imply is left out."""
    links: dict[tuple[int, int], list[Links]] = {}
    for link in rules.all(Links):
        for cell, other in pairwise(link.cells):
            links[other, cell] = links.setdefault((cell, other), [])
            links[cell, other].append(link)
    found: dict[int, list[Pair]] = {}
    for (origin, target), own in sorted(links.items()):
        pair = Pair(rules, origin, target, own)
        for link in own[::-1] if own[1:] else ():
            rest = [other for other in pair.links if other is not link]
            if rest and (fewer := Pair(rules, origin, target, rest)).follows == pair.follows:
                pair = fewer
        found.setdefault(origin, []).append(pair)
    return found


def lines_of(rules: Rules) -> list[list[Links]]:
    """The links of each sequence of cells, which may be a mere two."""
    lines: dict[tuple[int, ...], list[Links]] = {}
    for link in rules.all(Links):
        lines.setdefault(min(link.cells, link.cells[::-1]), []).append(link)
    return [links for links in lines.values() if links[0].cells[1:]]


def both_ways(rules: Rules, links: Sequence[Links], sight: bool = True) -> list[Route]:
    """The routes along a line's cells and back."""
    cells = links[0].cells
    return [[Pair(rules, a, b, links, sight) for a, b in pairwise(way)] for way in (cells, cells[::-1])]


def carried(masks: Masks, route: Route) -> list[int]:
    """What each cell of a route keeps, from its first cell on."""
    kept = [masks[route[0].origin]]
    for pair in route:
        kept.append(masks[pair.target] & pair.allows[kept[-1]])
    return kept


def views_of(rules: Rules, cells: Sequence[int]) -> dict[tuple[int, ...], list[int]]:
    """The other cells that see two or more of these, by the positions of those that they see."""
    views: dict[tuple[int, ...], list[int]] = {}
    peers, inside = rules.house_peers, bitset(cells)
    for cell in members(union(peers[a] & peers[b] for a, b in combinations(cells, 2)) & ~inside):
        views.setdefault(tuple(at for at, other in enumerate(cells) if peers[cell] >> other & 1), []).append(cell)
    return views


def clues_of(pairs: Iterable[Pair]) -> tuple[int, ...]:
    return cited(*(link for pair in pairs for link in pair.links))


def is_strict(pair: Pair) -> bool:
    """Whether a pair rules out most choices of candidates, so that its rarer patterns are worth a trial's time."""
    return 2 * sum(map(int.bit_count, pair.follows)) <= len(pair.follows) ** 2


def alternation(board: Board, link: Links, within: int) -> dict[int, str] | None:
    """Two named masks between which linked cells must take turns, while both cells are `within` a mask."""
    values, (_, allows, needs) = link.values, _joined((link.follows,), board, False)
    live, middle = within & (allows[within] | needs[within]), min(values) + max(values)
    odd, low = board.mask_where(lambda c: values[c] % 2 == 1), board.mask_where(lambda c: 2 * values[c] < middle)
    for side, words in ((odd & live, ("odd", "even")), (low & live, ("low", "high"))):
        if 0 != side != live and not allows[side] & side and not allows[live ^ side] & (live ^ side):
            return dict(zip((side, live ^ side), words, strict=True))
    return None
