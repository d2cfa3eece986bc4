"""Clues that can be met in one of several ways: a condition on the shading, a sandwich's ends, a length, a pattern."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Case, Cases
from stepsolver.model.quantities import CaseHeld
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases.one_case import OneCase, Packing
from stepsolver.techniques.cases.words import CaseWords
from stepsolver.techniques.strongest import propagator_for

CONDITION = Technique(
    "conditional-clue",
    "Conditional clue",
    2.8,
    "Some clues bind only when their cells are shaded in a certain way. If the rule could not hold, the cells are not "
    "shaded that way. Once the shading is known, the rule applies like any other.",
    formerly=("no-repeats",),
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
    "Some clues follow one of a few patterns, such as the order of the groups on an entropic line or the step of a "
    "sequence. Cross off the patterns that some cell rules out, and keep in each cell what the others allow.",
)
_BY_THEME = {"condition": CONDITION, "shade": EITHER_SHADE, "sandwich": SANDWICH, "length": LENGTH, "pattern": PATTERN}

_MOST_CASES_TOGETHER = 3
"""With more cases to argue than this, removals are parted among several steps."""


@propagator_for.register
def _strongest(rule: Cases, rules: Rules) -> Propagator:
    return Alternatives(rules, [rule])


def propagators(rules: Rules) -> Iterator[Propagator]:
    for group in _read_together(rules.all(Cases)):
        yield (alternatives := Alternatives(rules, group))
        if rules.added(CaseHeld, group[0]):
            yield (stepwise := copy(alternatives))
            alternatives.used, stepwise.used = "trials", "ladder"


class Alternatives(Propagator):
    """One case holds, so a case that fails goes, and so does a candidate that no open case keeps.

    Several clues that split into the same cases, such as a rule and its opposite under opposite conditions, are
    read together. The form for the ladder alone draws nothing from a case's failure until a step has stated it, so
    that each case is refuted once.
    """

    def __init__(self, rules: Rules, stated: Sequence[Cases]) -> None:
        board, rule = rules.board, stated[0]
        self.technique, self.clues = _BY_THEME[rule.theme], cited(*stated)
        self._held = next((quantity.variable for quantity in rules.added(CaseHeld, rule)), None)
        self.variables = rule.cells if self._held is None else (*rule.cells, self._held)
        self._packing, self._cases = Packing(board, rule.cells), dict[int, OneCase]()
        others = [{case.label: case.then for case in other.cases} for other in stated[1:]]
        blocked = [case.label for case in rule.cases if self._held is None and _fills_block(board, case)]
        alias = rule.source.name if others else "this clue"
        for place, case in enumerate(rule.cases):
            if case.label not in blocked and all(case.label in other for other in others):
                then = (*case.then, *(inner for other in others for inner in other[case.label]))
                self._cases[place] = OneCase(self._packing, case._replace(then=then), rule.source, alias)
        self._every, self._words = bitset(self._cases), CaseWords(board, stated, blocked)
        inner = sum(propagator.cost for case in self._cases.values() for propagator in case.propagators)
        self.cost = 8 + 2 * len(self._cases) + int(inner / max(len(self._cases), 1) ** 0.5)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        packed = gone = self._packing.read(grid.masks)
        still_open, failed, alive = self._every if self._held is None else grid.masks[self._held], 0, False
        for place in members(still_open):
            case = self._cases[place]
            if (fits := case.fits(packed)) and (outcome := case.outcome(packed)) is not None:
                gone, alive = gone & outcome, True
            else:
                failed |= 1 << place
                gone &= case.barred if fits and self.used == "ladder" else -1
        reason = partial(self._reason, packed, still_open)
        if not alive:
            yield Inference(BROKEN, reason)
            return
        if failed and self._held is not None:
            yield Inference(((self._held, failed),), reason, partial(self._batches, packed))
        if gone:
            yield Inference(self._packing.unpack(gone), reason, partial(self._ideas, packed, still_open))

    def _open(self, places: int) -> list[OneCase]:
        return [self._cases[place] for place in members(places)]

    def _reason(self, packed: int, still_open: int, wanted: Removals) -> Reason:
        if wanted and wanted[0][0] == self._held:
            return Reason(partial(self._words.failing, self._open(wanted[0][1]), packed))
        return Reason(partial(self._words.common, self._open(still_open), packed, wanted))

    def _batches(self, packed: int, wanted: Removals) -> list[Removals]:
        """The cases that do not fit go together, and those that need an argument a few at a time."""
        ((held, failed),), most = wanted, _MOST_CASES_TOGETHER
        argued = [place for place in members(failed) if self._cases[place].fits(packed)]
        batches = [bitset(argued[start : start + most]) for start in range(0, len(argued), most)]
        return [((held, batch),) for batch in (failed ^ bitset(argued), *batches) if batch]

    def _ideas(self, packed: int, still_open: int, wanted: Removals) -> list[Removals]:
        """Among many cases, what their needs remove is one idea, and the rest is argued a cell at a time."""
        alive = [case for case in self._open(still_open) if case.fits(packed) and case.outcome(packed) is not None]
        if len(alive) <= _MOST_CASES_TOGETHER:
            return [wanted]
        argued = [cut for cut in wanted if any(self._packing.pack([cut]) & ~case.barred for case in alive)]
        plain = tuple(cut for cut in wanted if cut not in argued)
        return [idea for idea in (plain, *((cut,) for cut in argued)) if idea]


def _fills_block(board: Board, case: Case) -> bool:
    """Whether a case needs a 2x2 block all of a shade that the base rules keep from filling one."""
    for shaded in board.shading.no_2x2 if board.shading else ():
        cells = {cell for cell, mask in case.needs if not mask & board.shade_mask(not shaded)}
        if len(cells) > 3 and any(map(cells.issuperset, board.windows)):
            return True
    return False


def _read_together(stated: Iterable[Cases]) -> list[list[Cases]]:
    """Conditional clues on the same cells, whose cases are the same exclusive shadings, in groups of up to three."""
    groups: dict[object, list[Cases]] = {}
    for rule in stated:
        alike = rule.theme == "condition" and all(case.needs or case.label == "mixed" for case in rule.cases)
        groups.setdefault((rule.cells, rule.subject) if alike else rule, []).append(rule)
    return [group[start : start + 3] for group in groups.values() for start in range(0, len(group), 3)]
