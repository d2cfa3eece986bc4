"""Digits that a clue lists, as in a quadruple."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Contains
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.equation import cited, merged
from stepsolver.words.phrases import a_number, capital, counted, listed, named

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


class ListedDigits(Watcher):
    """Listed digits that have only as many places as they need fill those places; with fewer, the rule is broken."""

    technique = LISTED_DIGITS
    reads = "digits"

    def __init__(self, rules: Rules, rule: Contains) -> None:
        self.board, self.rule, self.cells, self.clues = rules.board, rule, rule.cells, cited(rule.source)
        ranks = sorted(set(rule.ranks))
        sizes = range(1, len(ranks) + 1) if len(ranks) <= _MOST_SUBSETS_OF else (1, len(ranks))
        subsets = [some for size in sizes for some in combinations(ranks, size)]
        self._needs = [(self.board.spread(bitset(some)), sum(map(rule.ranks.count, some))) for some in subsets]
        self.cost = 2 + len(subsets)

    def _tight(self, masks: Masks) -> Iterator[tuple[int, int, list[int]]]:
        for digits, needed in self._needs:
            places = [cell for cell in self.cells if masks[cell] & digits]
            if len(places) <= needed:
                yield digits, needed, places

    def narrow(self, masks: Masks) -> Cuts | None:
        gone: dict[int, int] = {}
        for digits, needed, places in self._tight(masks):
            if len(places) < needed:
                return None
            for cell in places:
                if others := masks[cell] & ~digits:
                    gone[cell] = gone.get(cell, 0) | others
        return None if any(masks[cell] == mask for cell, mask in gone.items()) else tuple(gone.items())

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, tight = self.board, list(self._tight(masks))
        if wanted is None:
            used = [entry for entry in tight if len(entry[2]) < entry[1]][:1] or tight
        else:
            used = [e for e in tight if all(cell in e[2] and not mask & e[0] for cell, mask in wanted)][:1]
            used = used or [e for e in tight if any(cell in e[2] and mask & ~e[0] for cell, mask in wanted)]
        clauses = []
        for digits, _, places in used[:4]:
            which = listed(rank + board.low for rank in sorted(self.rule.ranks) if digits >> rank & 1)
            clauses.append(
                f"{which}, which only {named(board, places)} can hold" if places else f"{which}, which has no place"
            )
        return Reason(f"{capital(self.rule.source.name)} needs {'; and '.join(clauses)}.", Marks(cells=self.cells))


class ListedDigitPoints(Watcher):
    """The copies of a listed digit lie in cells that do not see each other. A cell seen from every such choice of
    cells cannot hold the digit.
    """

    technique = LISTED_DIGIT_POINTS
    reads = "digits"

    def __init__(self, rules: Rules, rule: Contains, rank: int) -> None:
        self.board, self.rule, self._rank = rules.board, rule, rank
        self._mask, self._copies = rules.board.spread(1 << rank), rule.ranks.count(rank)
        inside = bitset(rule.cells)
        near = bitset(cell for cell in rules.board.cells if (rules.peers[cell] & inside).bit_count() > 1) | inside
        self._choices = [
            (bitset(cells), near & bitset(seen for cell in cells for seen in rules.peer_lists[cell]))
            for cells in combinations(rule.cells, self._copies)
            if not any(rules.sees(*pair) for pair in combinations(cells, 2))
        ]
        self.cells = tuple(members(near))
        pairs = ((cell, other) for cell in rule.cells for other in self.cells if rules.sees(cell, other))
        self.clues = merged(cited(rule.source), rules.sight_clues(pairs))

    def narrow(self, masks: Masks) -> Cuts | None:
        barred = bitset(cell for cell in self.rule.cells if not masks[cell] & self._mask)
        seen = -1
        for cells, seeing in self._choices:
            if not cells & barred:
                seen &= seeing
        if seen < 0:
            return None
        cuts = tuple((cell, gone) for cell in members(seen) if (gone := masks[cell] & self._mask))
        return tuple((cell, gone) for cell, gone in cuts if gone != masks[cell])

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, digit = self.board, self._rank + self.board.low
        places = [cell for cell in self.rule.cells if masks[cell] & self._mask]
        needs = f"{capital(self.rule.source.name)} needs {counted(self._copies, str(digit))}"
        one = a_number(digit)
        where = f"only {named(board, places)} can hold {one}" if places else f"no cell there can hold {one}"
        if wanted:
            result = f"{capital(one)} in {named(board, [cell for cell, _ in wanted], 'or')} would leave too few places."
        else:
            result = f"No choice of places keeps the {digit}s from seeing each other."
        marks = Marks(cells=self.rule.cells, candidates=tuple((cell, self._rank) for cell in places))
        return Reason(f"{needs}, and {where}. {result}", marks)


def pointing_digits(rules: Rules, rule: Contains) -> list[Watcher]:
    if len(rule.cells) > _MOST_PLACEMENTS_OF:
        return [ListedDigitPoints(rules, rule, rank) for rank, copies in Counter(rule.ranks).items() if copies == 1]
    return [ListedDigitPoints(rules, rule, rank) for rank in sorted(set(rule.ranks))]
