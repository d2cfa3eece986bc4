"""Clusters of dots, and of other pairs that leave each candidate few partners."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, worded
from stepsolver.model.bitset import bitset, members, transposed
from stepsolver.model.board import Masks
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import words
from stepsolver.techniques.links.pairs import Pair, clues_of, pairs_from, views_of

DOT_RUN = Technique(
    "dot-run",
    "Run of dots",
    3.2,
    "Cells that see each other cannot return to a digit, so a run of dots among them rises or falls steadily. A "
    "cluster of dots often has only a few fillings, and a candidate in none of them goes.",
)

_MOST_CELLS = 6
_MOST_FILLINGS = 64
_MOST_LISTED = 10
"""A step lists the fillings by their digits, so a cluster with more is left alone."""

Dots = Mapping[int, Mapping[int, Pair]]
"""Pairs by their origin and their target."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    """Every two dots that share a cell, and the cluster around each cell."""
    dots = {cell: {dot.target: dot for dot in map(_as_dot, own) if dot} for cell, own in pairs_from(rules).items()}
    groups = [[one, cell, other] for cell, own in dots.items() for one, other in combinations(own, 2)]
    groups += [_cluster(dots, cell) for cell in dots]
    for cells in sorted({frozenset(group): group for group in reversed(groups) if group[2:]}.values(), key=len):
        if len((found := DotFillings(rules, dots, tuple(cells))).clues) <= MOST_CLUES:
            yield found


def _as_dot(pair: Pair) -> Pair | None:
    """A plain pair in which no candidate has more than two digits as partners, without shades if it can ignore them."""
    dot = pair if (by_digits := pair.part(shades=False)).reads_shades else by_digits
    partners = (pair.rules.board.ranks(mask).bit_count() for mask in (*dot.follows, *transposed(dot.follows)))
    return dot if any(len(link.cells) == 2 for link in dot.links) and max(partners) <= 2 else None


def _cluster(dots: Dots, start: int) -> list[int]:
    cells = [start]
    for cell in cells:
        cells += [other for other in dots[cell] if other not in cells][: _MOST_CELLS - len(cells)]
    return cells


class DotFillings(Propagator):
    """Linked cells have few fillings once those that see each other differ. A candidate in none of them goes.

    So does a digit in an outside cell that sees it in every filling. Each of `cells` is linked to an earlier one.
    """

    technique = DOT_RUN

    def __init__(self, rules: Rules, dots: Dots, cells: tuple[int, ...]) -> None:
        self.variables, self.cost = cells, 50 * len(cells)
        self._pairs = pairs = [dots[a][b] for a, b in combinations(cells, 2) if b in dots[a]]
        self.clues, self._views = clues_of(pairs), views_of(rules, cells)
        self._by_digits = not any(pair.reads_shades for pair in pairs)
        self.wakes_on = "digits" if self._by_digits else "anything"
        sees = [Pair(rules, a, b, ()) for a, b in combinations(cells, 2) if rules.house_peers[a] >> b & 1]
        self._earlier = [[(cells.index(p.origin), p.follows) for p in pairs + sees if p.target == c] for c in cells]

    def _fillings(self, masks: Masks, chosen: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        mask = masks[at := len(chosen)]
        for earlier, follows in self._earlier[at]:
            mask &= follows[chosen[earlier]]
        for candidate in members(mask):
            if at + 1 == len(masks):
                yield (*chosen, candidate)
            else:
                yield from self._fillings(masks, (*chosen, candidate))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, masks = grid.board, [grid.masks[cell] for cell in self.variables]
        most = _MOST_LISTED if self._by_digits else _MOST_FILLINGS
        fillings = list(islice(self._fillings(list(map(board.ranks, masks)) if self._by_digits else masks), most + 1))
        spelt = {tuple([candidate % board.size for candidate in filling]) for filling in fillings}
        if len(fillings) > most or len(spelt) > _MOST_LISTED:
            return
        reason = worded(words.dot_fillings, grid, self._pairs, self.variables, fillings)
        if not fillings:
            yield Inference(BROKEN, reason)
            return
        used = [board.spread(own) if self._by_digits else own for own in map(bitset, zip(*fillings, strict=True))]
        cuts = [
            (cell, board.full ^ own) for cell, mask, own in zip(self.variables, masks, used, strict=True) if mask & ~own
        ]
        ideas = [cuts]
        for view, cells in self._views.items():
            ranks = board.unshaded
            for filling in spelt:
                ranks &= bitset([filling[at] for at in view])
            ideas.append([(cell, board.spread(ranks)) for cell in cells if ranks])
        yield from (Inference(tuple(idea), reason) for idea in ideas if idea)
