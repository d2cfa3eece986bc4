"""Digits that a clue lists, as in a quadruple."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Contains
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.strongest import propagator_for
from stepsolver.techniques.totals import clue_words

LISTED_DIGITS = Technique(
    "listed-digits",
    "Listed digits",
    1.8,
    "Each digit that a quadruple lists needs a cell of its own. "
    "When some of them have just enough cells between them, those cells hold nothing else.",
)
LISTED_DIGIT_POINTS = Technique(
    "listed-digit-points",
    "Listed digit points outward",
    2.6,
    "A digit that a quadruple lists is in one of its cells. A cell that sees all its places there cannot hold it. "
    "A digit listed twice needs two cells that do not see each other.",
)

_MOST_SUBSETS_OF = 5
_MOST_PLACEMENTS_OF = 6


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(Contains):
        yield ListedDigits(rule, rules)
        for rank, copies in sorted(Counter(rule.ranks).items()):
            if copies == 1 or len(rule.cells) <= _MOST_PLACEMENTS_OF:
                yield ListedDigitPoints(rules, rule, rank)


class ListedDigits(Propagator):
    """Listed digits that have only as many places as they need fill those places; with fewer, the rule is broken."""

    technique = LISTED_DIGITS
    wakes_on = "digits"

    def __init__(self, rule: Contains, rules: Rules) -> None:
        self._rule, self.variables, self.clues = rule, rule.cells, cited(rule)
        ranks = sorted(set(rule.ranks))
        sizes = range(1, len(ranks) + 1) if len(ranks) <= _MOST_SUBSETS_OF else (1, len(ranks))
        subsets = [some for size in sizes for some in combinations(ranks, size)]
        self._needs = [(rules.board.spread(bitset(some)), sum(map(rule.ranks.count, some))) for some in subsets]
        self.cost = 2 + len(subsets)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for digits, count in self._needs:
            places = [cell for cell in self.variables if grid.masks[cell] & digits]
            if len(places) <= count:
                removals = (
                    tuple((cell, grid.board.full ^ digits) for cell in places) if len(places) == count else BROKEN
                )
                yield Inference(removals, partial(self._reason, grid.board, digits, places))

    def _reason(self, board: Board, digits: int, places: list[int], wanted: Removals) -> Reason:
        premises = tuple((cell, digits) for cell in self.variables if cell not in places)
        return Reason(partial(clue_words.listed_digits, board, self._rule, digits, places), premises)


propagator_for.register(Contains, ListedDigits)


class ListedDigitPoints(Propagator):
    """The copies of a listed digit lie in cells that do not see each other. A cell seen from every such choice of
    cells cannot hold the digit.
    """

    technique = LISTED_DIGIT_POINTS
    wakes_on = "digits"

    def __init__(self, rules: Rules, rule: Contains, rank: int) -> None:
        self._rule, self._rank, self.variables = rule, rank, rule.cells
        self._choices = [
            (bitset(cells), union(rules.peers[cell] for cell in cells))
            for cells in combinations(rule.cells, rule.ranks.count(rank))
            if not any(rules.sees(*pair) for pair in combinations(cells, 2))
        ]
        self.clues = cited(rule, rules.sight_clues(combinations(rule.cells, 2)))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        digit = grid.board.spread(1 << self._rank)
        barred = bitset(cell for cell in self.variables if not grid.masks[cell] & digit)
        if seen := ~union(~seeing for cells, seeing in self._choices if not cells & barred):
            removals = cut_from(seen, digit) if seen > 0 else BROKEN
            yield Inference(removals, partial(self._reason, grid.rules, barred, digit))

    def _reason(self, rules: Rules, barred: int, digit: int, wanted: Removals) -> Reason:
        places = [cell for cell in self.variables if not barred >> cell & 1]
        sight = rules.sight_clues((cell, place) for cell, _ in wanted for place in places)
        words = partial(clue_words.listed_digit_points, rules.board, self._rule, self._rank, places, wanted)
        return Reason(words, cut_from(barred, digit), clues=cited(self.clues, sight))
