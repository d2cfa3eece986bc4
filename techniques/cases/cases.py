"""Clues that can be met in one of several ways: a condition on the shading, a sandwich's ends, a length, a pattern."""

from collections.abc import Iterable, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Case, Cases
from stepsolver.model.rules import Rules
from stepsolver.techniques.cases.case_words import CaseWords
from stepsolver.techniques.cases.option import Fullest, Option, cuts_between

CONDITION = Technique(
    "conditional-clue",
    "Conditional clue",
    2.8,
    "Some clues bind only when their cells are shaded in a certain way. If the rule could not hold, the cells are not "
    "shaded that way. Once the shading is known, the rule applies like any other.",
)
EITHER_SHADE = Technique(
    "clue-in-either-shade",
    "A clue in either shade",
    3.0,
    "This clue's meaning depends on its own cell's shade. Read it both ways. If one reading is impossible the cell has "
    "the other shade, and whatever both readings rule out is gone.",
)
SANDWICH = Technique(
    "sandwich-ends",
    "Sandwich ends",
    3.2,
    "Try each pair of places for the smallest and largest digits. The cells between them must make the clue, and the "
    "cells outside must make the rest of the house's total. Keep only what some pair of places allows.",
)
LENGTH = Technique(
    "clue-extent",
    "Extent of a clue",
    3.2,
    "Some totals cover a stretch whose length or place is unknown. Try each stretch against the total, and keep only "
    "what one of the workable stretches allows.",
)
PATTERN = Technique(
    "line-pattern",
    "Repeating pattern",
    2.6,
    "On entropic and modular lines the groups of digits repeat in a fixed order. Cross off the orders that some cell "
    "rules out, and keep in each cell the groups that are left.",
)
_BY_THEME = {"condition": CONDITION, "shade": EITHER_SHADE, "sandwich": SANDWICH, "length": LENGTH, "pattern": PATTERN}
TECHNIQUES = tuple(_BY_THEME.values())

_MOST_CASES_TOGETHER = 3
"""With more cases left than this, removals that need arithmetic are argued one cell at a time."""


class Alternatives(Watcher):
    """One case holds, so a candidate that no possible case keeps is impossible.

    Several clues that split into the same cases, such as a rule and its opposite under opposite conditions, are
    read together.
    """

    def __init__(self, rules: Rules, stated: Sequence[Cases], fullest: Fullest) -> None:
        self.board, self.cells = rules.board, stated[0].cells
        self.technique = _BY_THEME[stated[0].theme]
        self.clues = tuple(sorted({rule.source.clue for rule in stated if rule.source.clue is not None}))
        by_label = [{case.label: case for case in rule.cases} for rule in stated[1:]]
        possible = [case for case in stated[0].cases if not _fills_block(rules.board, case)]
        self.options = [
            Option(
                case.needs,
                [*case.then, *(p for other in by_label for p in other[case.label].then)],
                fullest,
                case.label,
            )
            for case in possible
            if all(case.label in other for other in by_label)
        ]
        self._words = CaseWords(
            rules.board, stated, self.options, [c.label for c in stated[0].cases if c not in possible]
        )
        inner = sum(watcher.cost for option in self.options for watcher in option.watchers)
        self.cost = 8 + 2 * len(self.options) + int(inner / max(len(self.options), 1) ** 0.5)

    def narrow(self, masks: Masks) -> Cuts | None:
        return self._unkept(masks, (option.outcome(masks) for option in self.options))

    def _unkept(self, masks: Masks, outcomes: Iterable[Masks | None]) -> Cuts | None:
        kept = None
        for outcome in filter(None, outcomes):
            if kept is None:
                kept = outcome
            else:
                for cell in self.cells:
                    kept[cell] |= outcome[cell]
        return None if kept is None else cuts_between(masks, self.cells, kept)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        if len(wanted) == 1 or len(self.options) <= _MOST_CASES_TOGETHER:
            return (wanted,)
        alive = [option for option in self.options if option.outcome(masks)]
        if len(alive) <= _MOST_CASES_TOGETHER:
            return (wanted,)
        by_place = dict(self._unkept(masks, (option.within_needs(masks) for option in alive)) or ())
        plain = tuple((cell, cut) for cell, cut in wanted if not cut & ~by_place.get(cell, 0))
        return [*([plain] if plain else []), *((cut,) for cut in wanted if cut not in plain)]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        return Reason(self._words.tell(masks, wanted), Marks(cells=self.cells))


def _fills_block(board: Board, case: Case) -> bool:
    """Whether a case needs a 2x2 block all of a shade that the base rules keep from filling one."""
    for shaded in board.shading.no_2x2 if board.shading else ():
        cells = {cell for cell, mask in case.needs if not mask & board.shade_mask(not shaded)}
        if len(cells) > 3 and any(map(cells.issuperset, board.windows)):
            return True
    return False


def read_together(stated: Iterable[Cases]) -> list[list[Cases]]:
    """Conditional clues on the same cells, whose cases are the same exclusive shadings, in groups of up to three."""
    groups: dict[object, list[Cases]] = {}
    for rule in stated:
        alike = rule.theme == "condition" and all(case.needs or case.label == "mixed" for case in rule.cases)
        groups.setdefault((rule.cells, rule.subject) if alike else rule, []).append(rule)
    return [group[start : start + 3] for group in groups.values() for start in range(0, len(group), 3)]
