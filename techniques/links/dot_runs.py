"""Clusters of dots, and of other pairs that leave each candidate few partners."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import MOST_CLUES, Marks
from stepsolver.model.memo import union
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import Arc, Bond, arcs_from, clues_of
from stepsolver.techniques.links.link_words import being, brief_rule_of
from stepsolver.words.clauses import joined, seeing
from stepsolver.words.phrases import a_number, counted, listed, named

Filling = tuple[int, ...]

MOST_CELLS = 6
_MOST_LISTED = 8
"""A step lists no more fillings than this, so a cluster with more is left alone unless it is a steady run."""
_MOST_FILLINGS = 64


class DotRun(Watcher):
    """Linked cells have few fillings once those that see each other differ. A candidate in none of them goes.

    So does a digit in an outside cell that sees that digit in every filling.
    """

    technique = catalogue.DOT_RUN

    def __init__(self, bonds: Sequence[Bond]) -> None:
        self.bonds, self.board, self.clues = bonds, bonds[0].board, clues_of(bonds)
        self.peers, arcs = bonds[0].rules.house_peers, arcs_from(bonds)
        self.cells = _walk(arcs)
        inside = bitset(self.cells)
        self._seen = [
            [j for j in range(i) if self.peers[cell] >> self.cells[j] & 1] for i, cell in enumerate(self.cells)
        ]
        self._linked = [
            [(j, arc.allows) for j in range(i) for arc in arcs[self.cells[j]] if arc.target == cell]
            for i, cell in enumerate(self.cells)
        ]
        self._views: dict[tuple[int, ...], list[int]] = {}
        for cell in self.board.cells:
            if (self.peers[cell] & inside).bit_count() > 1 and not inside >> cell & 1:
                view = tuple(i for i, other in enumerate(self.cells) if self.peers[cell] >> other & 1)
                self._views.setdefault(view, []).append(cell)
        self.cost = 50 * len(self.cells)
        path = len(bonds) == len(self.cells) - 1 and all(len(out) <= 2 for out in arcs.values())
        mutual = all(self.peers[a] >> b & 1 for a, b in combinations(self.cells, 2))
        kinds = {(bond.main.relation, bond.main.amount, bond.main.values) for bond in bonds}
        plain = len(kinds) == 1 and bonds[0].main.values == self.board.digits
        self.steady = path and mutual and plain and bonds[0].main.relation in ("difference", "ratio")

    def _fillings(self, masks: Masks, chosen: Filling = ()) -> Iterator[Filling]:
        at = len(chosen)
        if at == len(self.cells):
            yield chosen
            return
        mask, size = masks[self.cells[at]], self.board.size
        for j, allows in self._linked[at]:
            mask &= allows[1 << chosen[j]]
        for j in self._seen[at]:
            mask &= ~((1 | 1 << size) << chosen[j] % size)
        for candidate in members(mask):
            yield from self._fillings(masks, (*chosen, candidate))

    def _few(self, masks: Masks) -> list[Filling] | None:
        found = list(islice(self._fillings(masks), _MOST_FILLINGS + 1))
        few = len(found) <= _MOST_FILLINGS and (self.steady or len(self._spelt(found)) <= _MOST_LISTED)
        return found if few else None

    def _spelt(self, fillings: list[Filling]) -> list[tuple[int, ...]]:
        return sorted({tuple(self.board.digits[c] for c in filling) for filling in fillings})

    def narrow(self, masks: Masks) -> Cuts | None:
        fillings = self._few(masks)
        if not fillings:
            return None if fillings == [] else ()
        board = self.board
        cuts = [(cell, masks[cell] & ~bitset(f[i] for f in fillings)) for i, cell in enumerate(self.cells)]
        for view, cells in self._views.items():
            needed = board.unshaded
            for filling in fillings:
                needed &= board.ranks(bitset(filling[i] for i in view))
            cuts += [(cell, board.spread(needed)) for cell in cells]
        return tuple(cut for cut in cuts if cut[1])

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        if wanted and (plain := self._by_shade_alone(masks, wanted)):
            return plain
        board, fillings = self.board, self._few(masks) or []
        spelt, cells = self._spelt(fillings), named(board, self.cells)
        if self.steady:
            noun = self.bonds[0].main.source.noun
            sentences = [f"{cells} see each other, so along their {noun}s the digits rise or fall steadily."]
        else:
            sentences = [brief_rule_of(self.bonds), f"That links {cells}, and no digit repeats in a house."]
        if not spelt:
            known = joined([being(board, cell, masks[cell]) for cell in self.cells if masks[cell] != board.full])
            sentences.append(f"No filling fits, since {known}." if 0 < len(known) < 120 else "No filling fits them.")
        elif len(spelt) <= _MOST_LISTED:
            sentences.append(f"In that order they can only be {listed(('-'.join(map(str, f)) for f in spelt), 'or')}.")
        else:
            sentences.append(f"Their candidates allow {counted(len(spelt), 'such run')}.")
        sentences += self._remarks(fillings, wanted or (), len(spelt) <= _MOST_LISTED)
        return Reason(" ".join(sentences), Marks(cells=self.cells))

    def _by_shade_alone(self, masks: Masks, wanted: Cuts) -> Reason | None:
        """Inside a trial the cluster may only carry a shade along, and then its digits are beside the point."""
        board = self.board
        places = any(
            board.ranks(masks[c] & ~cut).bit_count() == 1 < board.ranks(masks[c]).bit_count() for c, cut in wanted
        )
        if places or not all("alike" in bond.relations for bond in self.bonds):
            return None
        for anchor in self.cells:
            if (shade := board.shade_of(masks[anchor])) is None:
                continue
            if all(cell in self.cells and not cut & board.shade_mask(shade) for cell, cut in wanted):
                nouns = listed(dict.fromkeys(bond.main.source.noun for bond in self.bonds), "or")
                text = (
                    f"Among {named(board, self.cells)}, each {nouns} joins cells of one shade. "
                    f"{board.names[anchor]} is {board.shade_word(shade)}."
                )
                return Reason(text, Marks(cells=self.cells), catalogue.LINKED_SHADE)
        return None

    def _remarks(self, fillings: list[Filling], wanted: Cuts, shown: bool) -> Iterator[str]:
        """What the fillings have in common, where a list of their digits does not make it plain."""
        board, kept = self.board, []
        for cell, cut in (pair for pair in wanted if pair[0] in self.cells):
            used = bitset(filling[self.cells.index(cell)] for filling in fillings)
            if not shown or board.ranks(used) & board.ranks(cut):
                kept.append(being(board, cell, used))
        if kept:
            yield f"In each, {joined(kept[:2])}."
        if outside := [(cell, cut) for cell, cut in wanted if cell not in self.cells]:
            digits = board.digits_in(board.ranks(union(cut for _, cut in outside)))
            same = len({board.ranks(cut) for _, cut in outside}) == 1
            seen = listed(map(a_number, digits), "and" if same else "or")
            yield f"Whichever it is, {seeing(board, [cell for cell, _ in outside])} {seen}."


def _walk(arcs: dict[int, list[Arc]]) -> tuple[int, ...]:
    """The cells, each after one that it is linked to, and along the path if they form one."""
    order, waiting = list[int](), [min(arcs, key=lambda cell: len(arcs[cell]))]
    while waiting:
        if (cell := waiting.pop()) not in order:
            order.append(cell)
            waiting += [arc.target for arc in arcs[cell]]
    return tuple(order)


def _tight(bond: Bond) -> bool:
    """Whether no candidate has more than two digits as partners."""
    return len(bond.cells) == 2 and all(bond.board.ranks(mask).bit_count() <= 2 for mask in bond.follows)


def dot_runs(bonds: Sequence[Bond]) -> Iterator[DotRun]:
    """Every two tight pairs that share a cell, then for each pair the cluster around it, then its steady runs."""
    arcs = arcs_from(filter(_tight, bonds))
    groups = [[a.bond, b.bond] for out in arcs.values() for a, b in combinations(out, 2)]
    groups += [_cluster(arcs, cell) for cell in arcs]
    groups += [run for cell in arcs for run in _runs(arcs, [cell], [])]
    distinct = {frozenset(group): group for group in groups if len(group) > 1 and len(clues_of(group)) <= MOST_CLUES}
    yield from map(DotRun, sorted(distinct.values(), key=len))


def _cluster(arcs: dict[int, list[Arc]], start: int) -> list[Bond]:
    cells = [start]
    for cell in cells:
        cells += [arc.target for arc in arcs[cell] if arc.target not in cells][: MOST_CELLS - len(cells)]
    return list(dict.fromkeys(arc.bond for cell in cells for arc in arcs[cell] if arc.target in cells))


def _runs(arcs: dict[int, list[Arc]], cells: list[int], bonds: list[Bond]) -> Iterator[list[Bond]]:
    """The longest paths of one kind of pair from the first cell, among cells that all see each other."""
    onward = [
        arc
        for arc in arcs[cells[-1]]
        if all(arc.bond.rules.house_peers[arc.target] >> cell & 1 for cell in cells)
        and all(arc.bond.follows == bond.follows for bond in bonds[:1])
    ]
    for arc in onward[:2]:
        yield from _runs(arcs, [*cells, arc.target], [*bonds, arc.bond])
    if not onward:
        yield bonds
