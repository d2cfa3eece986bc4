"""Cells that are linked to one cell and see each other."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.matching import shortfall
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import words
from stepsolver.techniques.links.pairs import Pair, clues_of, is_strict, pairs_from

DISTINCT_PARTNERS = Technique(
    "distinct-partners",
    "Partners that see each other",
    3.0,
    "When the cells linked to a cell see each other, they need different digits. A candidate with too few partners "
    "goes: a 4 on a whisper needs a 9 on both sides, so it cannot lie between cells of one house.",
    ("crowded-partners", "shore-count"),
)

_MOST_PARTNERS = 4


def propagators(rules: Rules) -> Iterator[Propagator]:
    """One for each largest group of a cell's partners that all see each other."""
    for pairs in pairs_from(rules).values():
        useful = [pair for pair in pairs if not pair.shades_only and "equal" not in pair.kinds][: 2 * _MOST_PARTNERS]
        taken: list[set[Pair]] = []
        for group in (group for size in range(_MOST_PARTNERS, 1, -1) for group in combinations(useful, size)):
            mutual = all(rules.house_peers[a.target] >> b.target & 1 for a, b in combinations(group, 2))
            if mutual and not any(set(group) <= larger for larger in taken) and len(clues_of(group)) <= MOST_CLUES:
                taken.append(set(group))
                yield DistinctPartners(group)


class DistinctPartners(Propagator):
    """A candidate goes if it leaves fewer digits than cells to linked cells that all see each other."""

    technique = DISTINCT_PARTNERS

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._pairs, self._origin, self.clues = pairs, pairs[0].origin, clues_of(pairs)
        self.variables, self.cost = (self._origin, *(pair.target for pair in pairs)), 6 * len(pairs)
        self.used = "both" if all(map(is_strict, pairs)) else "ladder"

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, ranks, count = grid.masks, grid.board.ranks, len(self._pairs)
        short: dict[int, tuple[list[Pair], int]] = {}
        for candidate in members(masks[self._origin]):
            left = [ranks(masks[pair.target] & pair.follows[candidate]) for pair in self._pairs]
            may_fail = left[0] == left[1] if count == 2 else min(map(int.bit_count, left)) < count
            if may_fail and all(left) and (group := shortfall(left)):
                short[1 << candidate] = [self._pairs[i] for i in group], union(left[i] for i in group)
        if short:
            yield Inference(((self._origin, sum(short)),), partial(self._reason, grid, short))

    def _reason(self, grid: Grid, short: dict[int, tuple[list[Pair], int]], wanted: Removals) -> Reason:
        cases, gone = dict[tuple[tuple[int, ...], int], int](), []
        for cut, (group, ranks) in short.items():
            if cut & wanted[0][1]:
                gone += [(pair.target, pair.allows[cut] & ~grid.board.spread(ranks)) for pair in group]
                case = tuple(pair.target for pair in group), ranks
                cases[case] = cases.get(case, 0) | cut
        pairs = [pair for pair in self._pairs if pair.target in dict(gone)]
        return Reason(partial(words.distinct_partners, pairs, cases), merged(gone), clues=clues_of(pairs))
