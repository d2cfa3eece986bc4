"""Clues that can be met in one of several ways: a condition on the shading, a sandwich's ends, a length, a pattern."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Case, Cases, Theme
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
CHOICE = Technique(
    "either-or",
    "Either-or clue",
    3.0,
    "Some clues need only one of their parts to hold. A part that cannot is crossed off, the last one left holds, and "
    "whatever all that are left rule out is gone.",
)
OWN_DIGIT = Technique(
    "clue-by-digit",
    "A clue for each digit",
    3.0,
    "This clue reads the cells that hold the same digit as its own. Read it for each digit that its cell can be.",
)
KEPT = Technique(
    "cells-that-count",
    "The cells that count",
    3.2,
    "Some clues read only some of their cells: those of one shade, those between two marks, or the first few. "
    "Cross off the choices of cells that cannot meet the clue, and keep what all the others share.",
)
RUNS = Technique(
    "run-arrangements",
    "Arrangements of runs",
    3.2,
    "Each total in a list of runs needs so many cells, with a gap before the next. Cross off the arrangements that do "
    "not fit the line. A shade or digit that all the others share is certain.",
)
UNKNOWN = Technique(
    "unknown-value",
    "An unknown's value",
    2.8,
    "An unknown can only be what every clue that names it can make. Each of those clues must then make one of the "
    "values that are left.",
)
_BY_THEME: dict[Theme, Technique] = {
    "condition": CONDITION,
    "shade": EITHER_SHADE,
    "digit": OWN_DIGIT,
    "sandwich": SANDWICH,
    "length": LENGTH,
    "pattern": PATTERN,
    "choice": CHOICE,
    "kept": KEPT,
    "runs": RUNS,
    "unknown": UNKNOWN,
}

_MANY = ("digit", "choice", "kept", "runs", "unknown")

MOST_ARGUED = 4
"""A removal that takes more arguments than this, among many cases, is left to trials."""
_MOST_CASES_TOGETHER = 3
"""With more cases to argue than this, removals are parted among several steps."""


@propagator_for.register
def _strongest(rule: Cases, rules: Rules) -> Propagator:
    return (ManyCases if rule.theme in _MANY else Alternatives)(rules, [rule])


def propagators(rules: Rules) -> Iterator[Propagator]:
    for group in _read_together(rule for rule in rules.all(Cases) if not rule.unknown):
        yield from forms_of(rules, group)


def forms_of(rules: Rules, group: Sequence[Cases]) -> Iterator[Propagator]:
    yield (alternatives := (ManyCases if group[0].theme in _MANY else Alternatives)(rules, group))
    if rules.added(CaseHeld, group[0]) or group[0].theme in _MANY:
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
        if rule.unknown in rules.unknowns:
            self._held = rules.unknowns[rule.unknown].variable
        self.variables = rule.cells if self._held is None else (*rule.cells, self._held)
        self._packing, self._cases = Packing(board, rule.cells, rule.theme), dict[int, OneCase]()
        others = [{case.label: case.then for case in other.cases} for other in stated[1:]]
        blocked = [case.label for case in rule.cases if self._held is None and _fills_block(board, case)]
        alias = rule.source.name if others else "this clue"
        for place, case in enumerate(rule.cases):
            if (
                (case.possible or not rule.unknown)
                and case.label not in blocked
                and all(case.label in other for other in others)
            ):
                then = (*case.then, *(inner for other in others for inner in other[case.label]))
                self._cases[place] = OneCase(self._packing, case._replace(then=then), rule.source, alias)
        self._every, self._words = bitset(self._cases), CaseWords(board, stated, blocked)
        inner = sum(propagator.cost for case in self._cases.values() for propagator in case.propagators)
        self._inner = int(inner / max(len(self._cases), 1) ** 0.5)
        self.cost = 8 + len(self._cases) + self._inner

    def infer(self, grid: Grid) -> Iterator[Inference]:
        packed = gone = self._packing.begin(grid, self._inner)
        still_open, failed, alive = self._every if self._held is None else grid.masks[self._held], 0, False
        if not (still_open := still_open & self._every) and self._held is not None:
            return  # The values of an unknown that no digits meet are barred outright.
        for place in members(still_open):
            case = self._cases[place]
            if (fits := case.fits(packed)) and (outcome := case.outcome(packed)) is not None:
                gone, alive = gone & outcome, True
            else:
                failed |= 1 << place
                gone &= case.barred if fits and self.used == "ladder" else -1
        reason = partial(self._reason, packed, still_open)
        if not alive:
            yield self._broken(packed, failed, reason)
            return
        if failed and self._held is not None:
            yield Inference(((self._held, failed),), reason, partial(self._batches, packed))
        if gone := self._told(packed, still_open, gone):
            yield Inference(self._packing.unpack(gone), reason, partial(self._ideas, packed, still_open))

    def _broken(self, packed: int, failed: int, reason: Callable[[Removals], Reason]) -> Inference:
        """What to say when every open case fails."""
        return Inference(BROKEN, reason)

    def _told(self, packed: int, still_open: int, gone: int) -> int:
        """Those of the removals that this form may make."""
        return gone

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


class ManyCases(Alternatives):
    """Cases may be hundreds, but those that share a primitive share its argument. So steps are measured in those."""

    def _arguments(self, packed: int, still_open: int, gone: int) -> dict[int, set[object]]:
        """For each candidate that goes, as its packed bit, the arguments that the open cases need against it."""
        found: dict[int, set[object]] = {bit: set() for bit in members(gone)}
        for case in self._open(still_open):
            if gone & ~case.barred and case.fits(packed):
                for bit in members(gone & ~case.barred):
                    found[bit].add(case.argument(packed, bit))
        return found

    def _told(self, packed: int, still_open: int, gone: int) -> int:
        if self.used != "ladder" or still_open.bit_count() <= MOST_ARGUED:
            return gone
        return bitset(bit for bit, own in self._arguments(packed, still_open, gone).items() if len(own) <= MOST_ARGUED)

    def _broken(self, packed: int, failed: int, reason: Callable[[Removals], Reason]) -> Inference:
        """On the ladder, the cases go a few at a time until one step can refute the rest."""
        if self.used == "ladder" and self._held is not None:
            *earlier, _ = self._batches(packed, ((self._held, failed),))
            if earlier[1:] or (earlier and self._cases[lowest(earlier[0][0][1])].fits(packed)):
                return Inference(
                    merged(cut for batch in earlier for cut in batch), reason, partial(self._batches, packed)
                )
        return Inference(BROKEN, reason)

    def _batches(self, packed: int, wanted: Removals) -> list[Removals]:
        ((held, failed),), groups = wanted, dict[object, int]()
        for place in members(failed):
            key = self._cases[place].argument(packed) if self._cases[place].fits(packed) else None
            groups[key] = groups.get(key, 0) | 1 << place
        unfit, argued, most = groups.pop(None, 0), list(groups.values()), _MOST_CASES_TOGETHER
        batches = [sum(argued[start : start + most]) for start in range(0, len(argued), most)]
        return [((held, batch),) for batch in (unfit, *batches) if batch]

    def _ideas(self, packed: int, still_open: int, wanted: Removals) -> list[Removals]:
        """What the needs remove is one idea. The rest is gathered into ideas of a few arguments each."""
        ideas: list[tuple[set[object], list[int]]] = []
        for bit, own in self._arguments(packed, still_open, self._packing.pack(wanted)).items():
            fitting = (i for i in ideas if bool(own) == bool(i[0]) and (own <= i[0] or len(own | i[0]) <= MOST_ARGUED))
            if (idea := next(fitting, None)) is None:
                ideas.append(idea := (set(), []))
            idea[0].update(own)
            idea[1].append(bit)
        return [self._packing.unpack(bitset(bits)) for _, bits in sorted(ideas, key=lambda idea: len(idea[0]))]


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
