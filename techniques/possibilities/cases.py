"""Clues that can be met in one of several ways: a condition on the shading, a sandwich's ends, a length, a pattern."""

from collections.abc import Iterable, Sequence

from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks, Technique
from stepsolver.core.primitives import Cases
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import capital, counted, listed, options
from techniques.possibilities.option import Fullest, Option, cuts_between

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

_LONGEST_LIST = 170
_LONGEST_TEXT = 370


class Alternatives(Watcher):
    """One case holds, so a candidate that no possible case keeps is impossible."""

    def __init__(self, rules: Rules, rule: Cases, fullest: Fullest) -> None:
        self.board, self.rule, self.cells = rules.board, rule, rule.cells
        self.technique = _BY_THEME[rule.theme]
        self.options = [Option(case.needs, case.then, fullest) for case in rule.cases]
        inner = [watcher for option in self.options for watcher in option.watchers]
        self.clues = () if rule.source.clue is None else (rule.source.clue,)
        self.cost = 8 + 2 * len(self.options) + int(sum(watcher.cost for watcher in inner) / len(self.options) ** 0.5)

    def narrow(self, masks: Masks) -> Cuts | None:
        kept = None
        for option in self.options:
            if (outcome := option.outcome(masks)) is None:
                continue
            if kept is None:
                kept = outcome
            else:
                for cell in self.cells:
                    kept[cell] |= outcome[cell]
        return None if kept is None else cuts_between(masks, self.cells, kept)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        cases = list(zip((case.label for case in self.rule.cases), self.options, strict=True))
        fitting = [(label, option) for label, option in cases if option.fits(masks)]
        alive = [(label, option) for label, option in fitting if option.outcome(masks)]
        failed = [case for case in fitting if case not in alive]
        subject = f"for {self.rule.source.name}, {self.rule.subject}"
        if not alive:
            opening = f"{subject} {f'can only be {_labels(failed)}' if failed else 'can no longer be chosen'}."
            details = [_failure(masks, case, alone=len(failed) == 1) for case in failed]
            ending = f"{'That' if len(failed) == 1 else 'None of these'} can{'not' * (len(failed) == 1)} be completed."
            return self._reason(opening, details, ending if failed else "Every choice clashes with some cell.")
        assert wanted
        blamed = [case for case in failed if _would_keep(case[1], masks, wanted)]
        details = [_failure(masks, case, alone=False) for case in blamed]
        for label, option in alive:
            if _would_keep(option, masks, wanted):
                reason = option.reason(masks, wanted)
                details.append(reason and (reason.text if len(fitting) == 1 else f"If {label}: {reason.text}"))
        if len(fitting) <= 3 and details and all(details) and len(fitting) > len(alive):
            return self._reason(f"{subject} could be {_labels(fitting)}.", details, f"Only {_labels(alive)} works.")
        if len(_labels(alive, most=len(alive))) <= _LONGEST_LIST:
            verb = "must be" if len(alive) == 1 else "can only be"
            why = f"; {_others(len(blamed))} cannot be completed" if blamed else ""
            return self._reason(
                f"{subject} {verb} {_labels(alive, most=len(alive))}{why}.", details, self._none(alive, masks, wanted)
            )
        return self._by_denial(subject, masks, wanted, fitting)

    def _none(self, alive: Sequence[tuple[str, Option]], masks: Masks, wanted: Cuts) -> str:
        if not any(_would_keep(option, masks, wanted) for _, option in alive):
            return ""
        cell, cut = wanted[0]
        which = "that" if len(alive) == 1 else "these"
        return f"No way of completing {which} has {self.board.names[cell]} as {options(self.board, cut)}."

    def _by_denial(self, subject: str, masks: Masks, wanted: Cuts, fitting: Sequence[tuple[str, Option]]) -> Reason:
        """With many cases left, it is shorter to say which ones the removed candidates would need."""
        cell, cut = wanted[0]
        supposed = masks.copy()
        supposed[cell] &= cut
        needed = [case for case in fitting if case[1].fits(supposed)]
        opening = f"if {self.board.names[cell]} were {options(self.board, cut)}, then {subject} would "
        if not needed:
            return self._reason(f"{opening}have no choice left that suits the other cells.", [], "")
        details = [_failure(supposed, case, alone=len(needed) == 1) for case in needed]
        return self._reason(f"{opening}be {_labels(needed)}.", details, "The total cannot be made that way.")

    def _reason(self, opening: str, details: Iterable[str | None], otherwise: str) -> Reason:
        """Give each case's own argument if all have one and they are short, else the summary."""
        told = list(details)
        text = " ".join([opening, *filter(None, told)])
        if not told or not all(told) or len(text) > _LONGEST_TEXT:
            text = f"{opening} {otherwise}".strip()
        return Reason(capital(text), Marks(cells=self.cells))


def _would_keep(option: Option, masks: Masks, wanted: Cuts) -> bool:
    """Whether an option's needs alone leave any of the wanted removals undone."""
    inside = option.within_needs(masks)
    return any(inside[cell] & cut for cell, cut in wanted)


def _failure(masks: Masks, case: tuple[str, Option], *, alone: bool) -> str | None:
    label, option = case
    reason = option.reason(masks, None)
    return reason and (reason.text if alone else f"If {label}: {reason.text}")


def _others(count: int) -> str:
    return "the other choice" if count == 1 else f"the other {counted(count, 'choice')}"


def _labels(cases: Sequence[tuple[str, Option]], most: int = 6) -> str:
    labels = [f"({label})" if " and " in label and len(cases) > 1 else label for label, _ in cases]
    if len(labels) > most:
        labels[most - 1 :] = [f"one of {len(labels) - most + 1} others"]
    return listed(labels, "or")
