"""Cells that are linked to one cell and see each other."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import MOST_CLUES, Marks
from stepsolver.model.matching import shortfall
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import SHADE_RELATIONS, Arc, clues_of
from stepsolver.techniques.links.link_words import rule_of
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import counted, named, numbers, options

_MOST_PARTNERS = 4
_MOST_CASES = 3


class Crowd(Watcher):
    """A candidate goes if it leaves fewer digits than cells to linked cells that all see each other."""

    def __init__(self, arcs: Sequence[Arc]) -> None:
        self.arcs, self.origin, self.board = arcs, arcs[0].origin, arcs[0].bond.board
        self.cells = (self.origin, *(arc.target for arc in arcs))
        self.clues = clues_of(arc.bond for arc in arcs)
        self.shore = all(arc.bond.relations == {"shore"} for arc in arcs)
        self.technique = catalogue.SHORE_COUNT if self.shore else catalogue.CROWDED_PARTNERS
        self.cost = 6 * len(arcs)

    def _short(self, masks: Masks, candidate: int) -> tuple[list[int], int]:
        """Partners that a candidate leaves too few digits, and the ranks that it does leave them."""
        ranks = self.board.ranks
        left = [ranks(masks[arc.target] & arc.allows[1 << candidate]) for arc in self.arcs]
        if (
            not all(left)
            or max(map(int.bit_count, left)) >= len(left) == 2
            or min(map(int.bit_count, left)) >= len(left)
        ):
            return [], 0
        group = shortfall(left)
        return [self.arcs[i].target for i in group], bitset(rank for i in group for rank in members(left[i]))

    def narrow(self, masks: Masks) -> Cuts | None:
        mask = masks[self.origin]
        cut = bitset(candidate for candidate in members(mask) if self._short(masks, candidate)[0])
        return None if cut == mask else ((self.origin, cut),) if cut else ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        plainer = Crowd([arc.by_digits() for arc in self.arcs])
        return (plainer if plainer.shows(masks, wanted) else self)._told(masks, wanted)

    def _told(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, cut = self.board, wanted[0][1] if wanted else masks[self.origin]
        cases: dict[tuple[tuple[int, ...], int], int] = {}
        for candidate in members(cut):
            cells, ranks = self._short(masks, candidate)
            cases[tuple(cells), ranks] = cases.get((tuple(cells), ranks), 0) | 1 << candidate
        crowd = sorted({cell for cells, _ in cases for cell in cells})
        origin, clauses = board.names[self.origin], list[str]()
        for (group, ranks), mask in cases.items():
            them = "them" if list(group) == crowd else named(board, group)
            left = f"{them} only {numbers(board.digits_in(ranks), 'and')}"
            clauses.append(f"{options(board, mask)} would leave {left}")
        if len(clauses) > _MOST_CASES:
            clauses = [f"each of {options(board, cut)} would leave them fewer"]
        rule = rule_of(arc.bond for arc in self.arcs if arc.target in crowd)
        need = f"{named(board, crowd)} see each other, so they need {counted(len(crowd), 'different digit')}."
        return Reason(f"{rule} {need} In {origin}, {joined(clauses)}.", Marks(cells=tuple(crowd)))


def crowds(arcs: Sequence[Arc]) -> Iterator[Crowd]:
    """A watcher for each largest group of one cell's partners that all see each other."""
    seen = arcs[0].bond.rules.house_peers
    useful = [arc for arc in arcs if _can_crowd(arc)][: 2 * _MOST_PARTNERS]
    taken: list[set[Arc]] = []
    for size in range(_MOST_PARTNERS, 1, -1):
        for group in combinations(useful, size):
            mutual = all(seen[a.target] >> b.target & 1 for a, b in combinations(group, 2))
            new = mutual and not any(set(group) <= larger for larger in taken)
            if new and len(clues_of(arc.bond for arc in group)) <= MOST_CLUES:
                taken.append(set(group))
                yield Crowd(group)


def _can_crowd(arc: Arc) -> bool:
    return not arc.bond.relations <= {*SHADE_RELATIONS, "equal"}
