"""Dots that lie in one house, and so cannot share a digit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from operator import and_

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import lacking
from stepsolver.techniques.links import words
from stepsolver.techniques.links.pairs import Pair, clues_of, pairs_from

DOMINOES = Technique(
    "dominoes",
    "Dominoes in one house",
    3.6,
    "Separate dots in one house need separate pairs of digits. Three black dots can only be {1, 2}, {3, 6} and "
    "{4, 8}, which leaves 5, 7 and 9 for the other cells.",
)

_MOST_CASES = 4
"""For the dominoes of one step, the pairs of digits of each, and the ways to choose them."""

Options = dict[Pair, set[int]]
"""Some dominoes, each with the sets of ranks that it can hold."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    dots = [pair for own in pairs_from(rules).values() for pair in own if pair.origin < pair.target and _is_dot(pair)]
    for house in rules.board.houses:
        if len(own := [dot for dot in dots if not _cells([dot]) & ~house.bits]) > 1 and _cells(own).bit_count() > 3:
            yield Dominoes(house, own)


def _is_dot(pair: Pair) -> bool:
    """Whether, at least while both cells have some one shade, no digit has more than two partners."""
    board = pair.rules.board
    shades = (shade for shade in (board.unshaded, board.full ^ board.unshaded) if pair.allows[shade] & shade)
    return any(all((pair.follows[c] & shade).bit_count() <= 2 for c in members(shade)) for shade in shades)


def _cells(pairs: Iterable[Pair]) -> int:
    return union(1 << pair.origin | 1 << pair.target for pair in pairs)


class Dominoes(Propagator):
    """Dominoes keep the digits of some choice of separate pairs. Those of every choice leave the rest of the house."""

    technique = DOMINOES

    def __init__(self, house: House, dots: Sequence[Pair]) -> None:
        self._house, self._dots, self.clues = house, dots, clues_of(dots)
        self.variables, self.cost = members(_cells(dots)), 15 * len(dots)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        groups: list[tuple[Options, set[frozenset[int]]]] = [({}, {frozenset()})]
        for dot in self._dots:
            if 1 < len(sets := dot.digit_sets(grid.masks)) <= _MOST_CASES:
                groups += [
                    (options | {dot: sets}, {f | {own} for f in families for own in sets if not own & sum(f)})
                    for options, families in groups
                    if len(options) < _MOST_CASES and not _cells([dot]) & _cells(options)
                ]
        for options, families in sorted(groups, key=lambda group: len(group[0])):
            if len(options) > 1 and len(families) <= _MOST_CASES:
                reason = partial(self._reason, options, families)
                if not families or (cuts := self._cuts(grid.board, options, families)):
                    yield Inference(cuts if families else BROKEN, reason)

    def _cuts(self, board: Board, options: Options, families: set[frozenset[int]]) -> Removals:
        used, always = frozenset[int]().union(*families), reduce(and_, map(sum, families))
        cuts = [(self._house.bits ^ _cells(options), always)]
        cuts += [(_cells([dot]), union(sets) & ~union(sets & used)) for dot, sets in options.items()]
        return tuple(cut for cells, ranks in cuts if ranks for cut in lacking(board, cells, ranks))

    def _reason(self, options: Options, families: set[frozenset[int]], _: Removals) -> Reason:
        told = partial(words.dominoes, self._house, options, sorted(map(sorted, families)))
        return Reason(told, reads=members(_cells(options)), clues=clues_of(options))
