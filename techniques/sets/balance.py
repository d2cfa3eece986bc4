"""Two collections of houses whose totals can balance only with the cells left over at their limits."""

from collections.abc import Sequence
from itertools import groupby

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import Source, Total
from stepsolver.techniques.sets.derived import marks_of
from stepsolver.techniques.sets.floors import Floor
from stepsolver.techniques.sets.sieve import Count
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.groups import totals_of
from stepsolver.techniques.totals.regions import houses_named
from stepsolver.techniques.totals.sums import Layout, Sum, goal_between
from stepsolver.words.phrases import capital, counted, listed

SETS_AT_LIMIT = Technique(
    "sets-at-limit",
    "Sets at their limit",
    6.4,
    "Choose some houses that hold the small clues, and others that hold the large ones. All houses have one total, so "
    "dropping the shared cells and allowing for the clues leaves a known gap between two small sets of cells. If they "
    "can only just open that gap, one set is at or near its greatest and the other at or near its least.",
)

_MOST_SPARE = 5
_SOURCE = Source(None, "the equation", "equation")


class Balance(Watcher):
    """The weighted cells that a count leaves must reach some amount, and their greatest is little more than that."""

    technique = SETS_AT_LIMIT

    def __init__(self, board: Board, count: Count, layout: Layout) -> None:
        self._board, self._count, self.clues = board, count, count.clues
        self.cells = tuple(cell for cells in layout for cell in cells)
        houses = len(count.region.plus) - len(count.region.minus)
        self._least = houses * sum(board.digits) + sum(floor.least for floor in count.floors)
        tables = tuple(tuple(count.weights[cell] * digit for digit in board.digits) for cell in self.cells)
        self._sum = Sum(board.size, Total(_SOURCE, self.cells, tables, self._least, self._least, "digits"), layout)
        self._goal = goal_between(self._least - self._sum.base, self._sum.span, self._sum.span)
        self.cost = self._sum.cost
        self.size = len(self.cells) + len(count.region.plus) + len(count.region.minus)
        """How much there is for a reader to take in."""

    def spare(self, masks: Masks) -> int | None:
        """By how much the cells can exceed what they must reach; None if some group cannot be filled at all."""
        reach = self._sum.reach(masks)
        return self._sum.base + reach.bit_length() - 1 - self._least if reach else None

    def narrow(self, masks: Masks) -> Cuts | None:
        """Leaves out what the ban on repeats does with no help from the balance."""
        if (spare := self.spare(masks)) is None or spare > _MOST_SPARE:
            return ()
        if spare < 0:
            return None
        cuts = self._sum.cuts(masks, self._goal) or ()
        anyway = dict(self._sum.cuts(masks, ANY) or ()) if cuts else {}
        return tuple((cell, gone) for cell, mask in cuts if (gone := mask & ~anyway.get(cell, 0)))

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        count, spare = self._count, self.spare(masks) or 0
        terms: tuple[list[str], list[str]] = ([], [])
        limits: tuple[list[int], list[int]] = ([], [])
        for cells, group, read in self._sum.parts:
            weight, text = count.weights[cells[0]], "+".join(self._board.names[cell] for cell in cells)
            terms[weight < 0].append(f"{abs(weight)}*" * (abs(weight) > 1) + (f"({text})" if cells[1:] else text))
            greatest = group.base + totals_of(group, read(masks), ANY).bit_length() - 1
            limits[weight < 0].append(-greatest if weight < 0 else greatest)
        if self._least:
            terms[self._least > 0].append(str(abs(self._least)))
            limits[self._least > 0].append(abs(self._least))
        left, right = (" + ".join(side) or "0" for side in terms)
        relation = "=" if all(floor.exact for floor in count.floors) else ">="
        opener = "Bracketed digits differ, so the" if "(" in left + right else "The"
        most, least = ("" if side.isdigit() else word for side, word in ((left, "at most "), (right, "at least ")))
        verdict = f"{-spare} short" if spare < 0 else f"{spare or 'nothing'} to spare"
        text = (
            f"{self._opening()} Allowing for {listed(_named(count.floors))} leaves {left} {relation} {right}. "
            f"{opener} left is {most}{_added(limits[0])} and the right {least}{_added(limits[1])}: {verdict}."
        )
        return Reason(text, marks_of(count.region, self.cells))

    def _opening(self) -> str:
        larger, smaller = sorted(self._count.region, key=len, reverse=True)
        name, gap = capital(houses_named(larger)), (len(larger) - len(smaller)) * sum(self._board.digits)
        if len(larger) == len(smaller):
            return f"{name} {'have' if larger[1:] else 'has'} the same total as {houses_named(smaller)}."
        rest = f" more than {houses_named(smaller)}" if smaller else ""
        return f"{name} {'total' if larger[1:] else 'totals'} {gap}{rest}."


def _named(floors: Sequence[Floor]) -> list[str]:
    """As in "three cages (12+9-17 = 4)" and "the gaps on two thermometers (1+1 = 2)"."""
    kinds: dict[tuple[str, bool], list[Floor]] = {}
    for floor in floors:
        kinds.setdefault((floor.source.noun, floor.exact), []).append(floor)
    names = []
    for (noun, exact), some in kinds.items():
        sources = list(dict.fromkeys(floor.source for floor in some))
        name = counted(len(sources), noun) if sources[1:] else sources[0].name
        sign = -1 if sum(floor.least for floor in some) < 0 else 1
        amounts = sorted((sign * floor.least for floor in some if floor.least), reverse=True)
        shown = f" ({_added(amounts)})" if amounts[1:] or (amounts and f" {amounts[0]} " not in name) else ""
        names.append(f"{name}{shown}" if exact else f"the {'gaps' if some[1:] else 'gap'} on {name}{shown}")
    return names


def _added(amounts: Sequence[int]) -> str:
    """As in "4*21+9-12 = 81"."""
    runs = [(amount, len(list(same))) for amount, same in groupby(amounts)]
    terms = (f"{'+-'[n < 0]}{times}*{abs(n)}" if times > 2 else f"{n:+}" * times for n, times in runs)
    working = "".join(terms).removeprefix("+")
    return f"{working} = {sum(amounts)}" if amounts[1:] else str(sum(amounts))
