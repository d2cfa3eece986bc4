"""What follows, through links, from every place that a house has for a digit."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import words
from stepsolver.techniques.links.pairs import Clash, Pair, Way, clues_of, pairs_from

LINKED_PLACES = Technique(
    "linked-places",
    "Wherever a digit goes",
    3.8,
    "A house must put each digit somewhere. A candidate goes if, with what links force, it clashes with every place. "
    "With no consecutive neighbours, a 5 in one of two adjacent cells keeps 4 and 6 out of both. Two cells that must "
    "be equal cannot hold a digit if between them they see all its places in a house.",
    ("denied-digit", "equal-sight"),
)

_MOST_PAIRS = 4
"""Each is a case of its own, and a step with more is left to trials."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    if pairs := [pair for own in pairs_from(rules).values() for pair in own if not pair.shades_only]:
        yield LinkForcing(rules, pairs)


class LinkForcing(Propagator):
    """A candidate goes if it clashes with each of a house's places for some digit, in one of the ways of `Clash`.

    What sight alone gives is left to locked candidates. Sets of candidates are laid out as in `Grid.packed`.
    """

    technique = LINKED_PLACES
    used = "ladder"
    variables = ()

    def __init__(self, rules: Rules, pairs: list[Pair]) -> None:
        self._board, self._peers = board, peers = rules.board, rules.house_peers
        self.cost = 150 + 3 * len(pairs)
        self._pairs = [[pair for pair in pairs if pair.origin == cell] for cell in board.cells]
        self._packed = plane_of(board).spaced
        self._sight = [[seen * self._packed[board.spread(1 << rank)] for rank in range(board.size)] for seen in peers]
        self._forcing = Memo[tuple[Pair, int, int], dict[int, int]](lambda key: _forcing(*key))

    def _clashes(
        self, grid: Grid, forcing: dict[Pair, int], rank: int, place: int
    ) -> Iterator[tuple[int, Way, Pair | None, int]]:
        """The candidates that clash with a digit in one place, each set with how it does, the plainest first.

        `forcing` has the candidates that force that digit into a pair's target.
        """
        board, packed, digit = self._board, self._packed, self._board.spread(1 << rank)
        yield packed[board.full ^ digit] << place, "fills", None, 0
        yield self._sight[place][rank], "sees", None, 0
        for pair in self._pairs[place]:
            yield packed[board.full ^ pair.allows[grid.masks[place] & digit]] << pair.target, "bars", pair, 0
        for pair, candidates in forcing.items():
            if self._peers[place] >> pair.target & 1:
                yield candidates, "blocks", pair, rank
        for pair in self._pairs[place]:
            for forced, mask in self._forcing[pair, grid.masks[place], grid.masks[pair.target]].items():
                if not grid.masks[place] & digit & ~mask:
                    yield self._sight[pair.target][forced], "forces", pair, forced

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, area = self._board, len(self._board.cells)
        forcing = [dict[Pair, int]() for _ in range(board.size)]
        for pair in (pair for cell in members(board.everywhere & ~grid.placed) for pair in self._pairs[cell]):
            for rank, mask in self._forcing[pair, grid.masks[pair.origin], grid.masks[pair.target]].items():
                forcing[rank][pair] = self._packed[mask] << pair.origin
        for rank, spots in enumerate(grid.spots):
            ways = {place: list(self._clashes(grid, forcing[rank], rank, place)) for place in members(spots)}
            clashing = {place: union([way[0] for way in own]) for place, own in ways.items()}
            for house in (house for house in board.houses if (house.bits & spots).bit_count() > 1):
                places, found, seen = members(house.bits & spots), grid.packed, -1
                for place in places:
                    found, seen = found & clashing[place], seen & self._sight[place][rank]
                ideas: dict[tuple[Clash, ...], list[tuple[int, int]]] = {}
                for bit in members(found & ~seen):
                    clashes = tuple(next(Clash(p, *way[1:]) for way in ways[p] if way[0] >> bit & 1) for p in places)
                    ideas.setdefault(clashes, []).append((bit % area, 1 << bit // area))
                for clashes, cuts in ideas.items():
                    pairs = {clash.pair for clash in clashes if clash.pair}
                    if len(pairs) <= _MOST_PAIRS and len(clues_of(pairs)) <= MOST_CLUES:
                        yield Inference(merged(cuts), partial(_reason, grid, house, rank, clashes))


def _forcing(pair: Pair, mask: int, other: int) -> dict[int, int]:
    """For each rank, the candidates in the origin's `mask` that leave the target, which has `other`, only that."""
    ranks, found = pair.rules.board.ranks, dict[int, int]()
    for candidate in members(mask) if ranks(other).bit_count() > 1 else ():
        if (left := ranks(other & pair.follows[candidate])).bit_count() == 1:
            found[lowest(left)] = found.get(lowest(left), 0) | 1 << candidate
    return found


def _reason(grid: Grid, house: House, rank: int, clashes: tuple[Clash, ...], wanted: Removals) -> Reason:
    board, cuts, digit = grid.board, dict(wanted), grid.board.spread(1 << rank)
    gone = [(cell, digit) for cell in house.cells if not grid.masks[cell] & digit]
    for place, way, pair, forced in clashes:
        if pair and way == "bars":
            gone.append((place, digit & pair.needs[cuts[pair.target]]))
        elif pair:
            mask = cuts[pair.origin] if way == "blocks" else grid.masks[place] & digit
            gone.append((pair.target, pair.allows[mask] & ~board.spread(1 << forced)))
            if way == "forces" and pair.allows[digit] != pair.allows[mask]:
                gone.append((place, digit ^ mask))
    clues = clues_of(clash.pair for clash in clashes if clash.pair)
    return Reason(partial(words.link_forcing, board, house, rank, clashes, wanted), merged(gone), clues=clues)
