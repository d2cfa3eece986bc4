"""A total together with the cells around it: digits that it must hold, and digits that it must leave."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.totals import families, ways
from stepsolver.techniques.totals.combinations import COMBINATIONS
from stepsolver.techniques.totals.cuts import covers, first_emptied, overlap, united
from stepsolver.techniques.totals.equation import Equation, merged
from stepsolver.techniques.totals.groups import OneShade, Support
from stepsolver.techniques.totals.regions import distinct_houses
from stepsolver.techniques.totals.sums import Sum, layout_of
from stepsolver.words.phrases import capital, listed, named

REQUIRED_DIGIT = Technique(
    "required-digit",
    "Digit that a total needs",
    3.1,
    "A digit that is in every remaining combination of a total is somewhere in its cells. "
    "A cell that sees all of its places there cannot hold it.",
)
TOTAL_IN_HOUSE = Technique(
    "total-in-house",
    "Total within a house",
    3.5,
    "The rest of a house limits the combinations of a total in it. A digit with no other place must be among them, "
    "and a combination may not take every candidate of another cell.",
)
CLASHING_TOTALS = Technique(
    "clashing-totals",
    "Clashing combinations",
    3.9,
    "Two totals in one house cannot share a digit. "
    "A combination of one that overlaps every combination of the other can go.",
)


class RequiredDigit(Watcher):
    """A digit in every combination of a group leaves the cells that see all its places in that group."""

    used = "ladder"

    def __init__(self, equation: Equation) -> None:
        rules = equation.rules
        self.equation, self.technique = equation, equation.at_least(REQUIRED_DIGIT)
        pairs = [pair for cells in equation.layout for pair in combinations(cells, 2)]
        self._near = 0
        for cell, other in pairs:
            self._near |= rules.peers[cell] & rules.peers[other]
        self._near &= ~bitset(equation.cells)
        self.cells = (*equation.cells, *members(self._near))
        self.clues, self.cost = equation.clues_with(equation.layout), equation.sum.cost

    def _required(self, masks: Masks) -> Iterator[tuple[int, int, list[int], Cuts]]:
        """Each part's digits that remove something, with their places and removals."""
        layout, board, peers = self.equation.sum, self.equation.board, self.equation.rules.peers
        for index, (kept, family) in enumerate(layout.fit(masks, layout.goal) or ()):
            for rank in members(families.common(board.size, family)):
                digit, seeing = board.spread(1 << rank), self._near
                places = [cell for cell, mask in zip(layout.parts[index].cells, kept, strict=True) if mask & digit]
                for cell in places:
                    seeing &= peers[cell]
                cuts = tuple((c, masks[c] & digit) for c in members(seeing) if masks[c] & digit)
                if cuts and len(places) > 1:
                    yield index, rank, places, cuts

    def narrow(self, masks: Masks) -> Cuts | None:
        return united(masks, (cut for *_, cuts in self._required(masks) for cut in cuts))

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, layout, board = self.equation, self.equation.sum, self.equation.board
        found, end = list(self._required(masks)), ""
        if wanted is None:
            wanted = first_emptied(masks, (cut for *_, cuts in found for cut in cuts))
            end = f" That leaves no digit for {board.names[wanted[0][0]]}."
        found = [entry for entry in found if overlap(entry[3], wanted)]
        allowed = layout.allowed(masks, layout.goal) or []
        uses = listed(dict.fromkeys(f"{rank + board.low} in {named(board, at, 'or')}" for _, rank, at, _ in found))
        if len({tuple(at) for _, _, at, _ in found}) == 1:
            digits, places = listed(rank + board.low for _, rank, _, _ in found), found[0][2]
            uses = (
                f"{digits} there" if tuple(places) in equation.layout else f"{digits} in {named(board, places, 'or')}"
            )
        needs = listed(ways.need(equation, layout, i, masks, allowed[i]) for i in sorted({entry[0] for entry in found}))
        short = f"Every combination left has {listed(sorted({entry[1] + board.low for entry in found}))}.{end}"
        text, *_ = equation.reason(f"Here {needs}, which always puts {uses}.{end}", short)
        spots = tuple((cell, rank) for _, rank, at, _ in found for cell in at)
        return Reason(text, equation.marks()._replace(candidates=spots), clues=equation.sight_from(wanted))


class _Limit(NamedTuple):
    """The family of digit sets that something in the house allows, and the ranks and the cell (if any) behind it."""

    family: int
    ranks: int
    cell: int | None


class TotalInHouse(Watcher):
    """A total's group in a house must take each digit that has no other place there, and may not take all the
    candidates of another cell of the house. Digits that it then needs leave the rest of the house.
    """

    def __init__(self, equation: Equation, house: House, simpler: Sequence[Watcher] = ()) -> None:
        self.equation, self.house, self.simpler = equation, house, tuple(simpler)
        self.technique = TOTAL_IN_HOUSE
        layout = layout_of(equation.rules, equation.total, house.bits)
        self.sum = equation.sum if layout == equation.layout else Sum(equation.board.size, equation.total, layout)
        self.group = layout[0]
        self._rest = [cell for cell in house.cells if cell not in self.group]
        self._beyond = [index for index, cell in enumerate(self.group) if cell not in house.cells]
        self.cells = tuple(dict.fromkeys((*equation.cells, *house.cells)))
        self.clues = merged(equation.clues_with(layout), [] if house.clue is None else [house.clue])
        self.cost = min(self.sum.cost, 40) + 12

    def limits(self, masks: Masks, family: int) -> list[_Limit]:
        """What the house says against some of the digit sets in `family`."""
        size, everything = self.equation.board.size, self.equation.board.unshaded
        elsewhere, found, most = 0, [], len(self.group)
        beyond = 0
        for index in self._beyond:
            beyond |= masks[self.group[index]]
        for cell in self._rest:
            elsewhere |= (ranks := (masks[cell] | masks[cell] >> size) & everything)
            few = 1 < ranks.bit_count() <= most and not ranks & (beyond | beyond >> size)
            if few and family & (taking := families.holding(size, ranks)):
                found.append(_Limit(~taking, ranks, cell))
        for rank in members(everything ^ elsewhere):
            if family & (without := families.lacking(size)[rank]):
                found.append(_Limit(~without, 1 << rank, None))
        return found

    def narrow(self, masks: Masks) -> Cuts | None:
        if (fit := self.sum.fit(masks, self.sum.goal)) is None:
            return None
        if limits := self.limits(masks, fit[0].family):
            return self._cuts(masks, _allowed_by(limits))
        # The total's own watcher makes its own removals, which a trial should not list twice.
        return self._outward(masks, fit[0], () if self.sum is self.equation.sum else self.sum.removals(masks, fit))

    def _cuts(self, masks: Masks, keep: int) -> Cuts | None:
        fit = self.sum.fit(masks, self.sum.goal, keep)
        return None if fit is None else self._outward(masks, fit[0], self.sum.removals(masks, fit))

    def _outward(self, masks: Masks, group: Support, inward: Cuts) -> Cuts | None:
        """Add the digits that the group takes from the rest of the house."""
        size = self.equation.board.size
        needed = families.common(size, group.family)
        for index in self._beyond:
            needed &= ~(group.masks[index] | group.masks[index] >> size)
        if not needed:
            return inward
        needed |= needed << size
        return united(masks, (*[(cell, masks[cell] & needed) for cell in self._rest if masks[cell] & needed], *inward))

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """What the total's own cells lose is one idea, and what it takes from the house another."""
        parts = (tuple(cut for cut in wanted if (cut[0] in self._rest) == outward) for outward in (False, True))
        return [part for part in parts if part]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, layout = self.equation, self.sum
        fit = layout.fit(masks, layout.goal)
        limits = self.limits(masks, fit[0].family) if fit else []
        for limit in list(limits):
            fewer = [other for other in limits if other is not limit]
            if covers(masks, self._cuts(masks, _allowed_by(fewer)), wanted):
                limits = fewer
        given, keep = self.given(masks, limits), _allowed_by(limits)
        outward = wanted is None or not covers(masks, layout.cuts(masks, layout.goal, keep), wanted)
        if (allowed := layout.allowed(masks, layout.goal, keep)) is None:
            left = layout.allowed(masks, layout.goal)
            only = (
                f"But {ways.need(equation, layout, 0, masks, left[0])}, and no such combination allows that."
                if left
                else ""
            )
            texts = [only or ways.argument(equation, layout, masks, None)[0], "No combination does that."]
        elif outward:
            texts = self._needing(masks, wanted, allowed[0], keep)
        else:
            texts = ways.argument(equation, layout, masks, wanted, keep)
        text, *_ = equation.reason(*(f"{given}{text}" for text in texts), texts[-1])
        marks = Marks(
            areas=(self.house.cells,), cells=(*equation.cells, *(x.cell for x in limits if x.cell is not None))
        )
        return Reason(text, marks, None if limits else REQUIRED_DIGIT if outward else COMBINATIONS)

    def _needing(self, masks: Masks, wanted: Cuts | None, allowed: int, keep: int) -> list[str]:
        equation, board = self.equation, self.equation.board
        first = self.sum.parts[0]
        needed = families.common(board.size, first.group.support(first.read(masks), keep, allowed).family)
        used = needed & bitset(r for c, mask in wanted or () if c in self._rest for r in members(board.ranks(mask)))
        taken = f" uses {listed(board.digits_in(used or needed))} in {self.house.name}" if needed else " fails"
        starved = [cell for cell in self._rest if not board.ranks(masks[cell]) & ~needed]
        end = "." if wanted else f". That leaves no digit for {named(board, starved[:1]) or 'one of its cells'}."
        need = ways.need(equation, self.sum, 0, masks, allowed, keep)
        return [
            f"{'Here' if keep == families.ANY else 'Then'} {need}, which always{taken}{end}",
            f"Every combination left{taken}{end}",
        ]

    def given(self, masks: Masks, limits: Sequence[_Limit]) -> str:
        board, clauses = self.equation.board, []
        if confined := sum(limit.ranks for limit in limits if limit.cell is None):
            clauses.append(f"{self.house.name} has no other place for {listed(board.digits_in(confined))}")
        for _, ranks, cell in limits:
            if cell is not None:
                clauses.append(f"{listed(board.digits_in(ranks), 'or')} must be left for {board.names[cell]}")
        return f"Also, {listed(clauses)}. " if clauses else ""


class ClashingTotals(TotalInHouse):
    """Two groups in one house share no digit, so each needs a combination that misses one of the other's."""

    used = "ladder"

    def __init__(self, own: TotalInHouse, other: TotalInHouse) -> None:
        super().__init__(own.equation, own.house)
        self.technique, self.other = CLASHING_TOTALS, other
        self.cells, self.clues = tuple(dict.fromkeys(own.cells + other.cells)), merged(own.clues, other.clues)
        self.cost = own.cost + other.cost

    def limits(self, masks: Masks, family: int) -> list[_Limit]:
        other, room = self.other.sum, 0
        fit = other.fit(masks, other.goal)
        if fit is None or fit[0].family.bit_count() > _MOST_CLASHING:
            return []
        for ranks in members(fit[0].family):
            room |= families.avoiding(self.equation.board.size, ranks)
        return [_Limit(room, 0, None)] if family & ~room else []

    def given(self, masks: Masks, limits: Sequence[_Limit]) -> str:
        other = self.other
        if not limits or (allowed := other.sum.allowed(masks, other.sum.goal)) is None:
            return ""
        need = ways.need(other.equation, other.sum, 0, masks, allowed[0])
        return f"{capital(self.house.name)} must leave room for {other.equation.total.source.name}, where {need}. "


_MOST_CLASHING = 6


def in_houses(equation: Equation, simpler: Sequence[Watcher] = ()) -> list[TotalInHouse]:
    """A watcher for each house that holds two or more cells of one of the total's groups, and other cells too."""
    inside, found = bitset(equation.cells), []
    for house in distinct_houses(equation.rules):
        if 1 < (house.bits & inside).bit_count() < len(house.cells):
            watcher = TotalInHouse(equation, house, simpler)
            follows_digits = not isinstance(watcher.sum.parts[0].group, OneShade)
            if follows_digits and (bitset(watcher.group) & house.bits).bit_count() > 1:
                found.append(watcher)
    return found


def clashes(watchers: Iterable[TotalInHouse]) -> Iterator[ClashingTotals]:
    """A watcher for each two groups that lie in one house without sharing a cell, each way round."""
    within = [watcher for watcher in watchers if not bitset(watcher.group) & ~watcher.house.bits]
    seen: set[tuple[Equation, tuple[int, ...], Equation, tuple[int, ...]]] = set()
    for own in within:
        for other in within:
            key = (own.equation, own.group, other.equation, other.group)
            if own.house is other.house and not set(own.group) & set(other.group) and key not in seen:
                seen.add(key)
                yield ClashingTotals(own, other)


def _allowed_by(limits: Iterable[_Limit]) -> int:
    keep = families.ANY
    for limit in limits:
        keep &= limit.family
    return keep
