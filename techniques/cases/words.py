"""Sentences about what a clue's remaining cases show, and about what single cells hold."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.facts import Related
from stepsolver.model.memo import union
from stepsolver.model.primitives import Allow, Case, Cases, Theme
from stepsolver.techniques.cases.one_case import OneCase
from stepsolver.words.clauses import either, joined
from stepsolver.words.digits import digits
from stepsolver.words.phrases import capital, counted, listed, named, numbers, options
from stepsolver.words.quantities import case_verb
from stepsolver.words.shades import being

_MOST_LISTED = 6
_MOST_NAMED = {"runs": 3, "kept": 6}
_MOST_GIVEN = 4


class CaseWords:
    """`blocked` are the labels of the cases that would fill a 2x2 block. Candidates are packed, as in `OneCase`."""

    def __init__(self, board: Board, stated: Sequence[Cases], blocked: Sequence[str]) -> None:
        self._board, self._rule, self._stated, self._blocked = board, stated[0], stated, blocked
        self._it, self._it_is = ("they", "they are") if case_verb(stated[0]) == "are" else ("it", "it is")

    def failing(self, cases: Sequence[OneCase], packed: int) -> Wording:
        """Why these cases go."""
        fitting, fit = [case for case in cases if case.fits(packed)], self._must_fit(cases, packed)
        cause = "the digits cannot meet it that way" if fitting else fit[:1].lower() + fit[1:-1]
        return self._wording(cause, fit, *case_by_case(self._it_is, fitting, packed, ()))

    def common(self, cases: Sequence[OneCase], packed: int, wanted: Removals) -> Wording:
        """Why each of the open cases fails or removes `wanted`."""
        fitting, it, theme = [case for case in cases if case.fits(packed)], self._it, self._rule.theme
        if theme == "condition" and (met := [case for case in fitting if case.needs and not packed & case.barred]):
            cases = fitting = met  # The case with no needs stands for every other shading.
        argued, cause = doubtful(fitting, wanted), self._cause(fitting, packed, wanted)
        if wanted and len(fitting) > _MOST_LISTED:
            cases, fitting, supposed = doubtful(cases, wanted), argued, placements(self._board, wanted)
            claim = f"With {supposed}, {it} would be {labels(argued)}." if argued else f"No case allows {supposed}."
        elif len(fitting) > 1:
            claim = f"{capital(it)} can only be {labels(fitting)}." * (len(argued) < len(fitting))
            claim *= not (theme in ("choice", "digit") and self._rule.limit and len(fitting) == len(self._rule.cases))
        else:
            claim = f"{capital(self._it_is)} {fitting[0].label}." if fitting else "No case is left."
        fit = "" if theme == "shade" else self._must_fit(cases, packed)
        argument = case_by_case(self._it_is * (len(fitting) > 1), argued, packed, wanted)
        return self._wording(cause, fit, claim, *argument)

    def _cause(self, fitting: Sequence[OneCase], packed: int, wanted: Removals) -> str:
        name, alive = self._rule.source.name, [case for case in fitting if case.outcome(packed) is not None]
        if not 0 < len(alive) <= _MOST_GIVEN:
            return f"no way left to meet {name} allows otherwise"
        inner = case_cause(alive[0], packed, wanted) if len(alive) == 1 else ""
        if self._rule.theme in ("condition", "shade"):
            return f"{name} can be met only as {labels(alive)}{inner}"
        return f"for {name}, {self._rule.subject} {case_verb(self._rule)} {labels(alive)}{inner}"

    def _wording(self, cause: str, *sentences: str) -> Wording:
        names, rule = listed(rule.source.name for rule in self._stated), self._rule
        if rule.limit:
            demand = f"For {names}, {rule.subject} {rule.limit}."
        elif rule.theme == "shade":
            demand = f"{capital(names)} depends on its own shade."
        elif rule.theme == "choice":
            demand = f"For {names}, consider {rule.subject}."
        elif rule.theme == "runs":
            demand = f"For {names}, consider where {rule.subject} can lie."
        else:
            demand = f"What {names} ask{'s' * (len(self._stated) == 1)} depends on {rule.subject}."
        blocked = f"Being {either(self._blocked)} would fill a 2x2 block." if self._blocked else ""
        return Wording(" ".join(filter(None, (demand, blocked, *sentences))), Marks(cells=rule.cells), cause=cause)

    def _must_fit(self, cases: Sequence[OneCase], packed: int) -> str:
        """Names a few cells that between them rule out every case that does not fit. Empty if all do."""
        board, left, cells = self._board, [case for case in cases if not case.fits(packed)], list[int]()
        masks = dict(left[0].packing.unpack(packed)) if left else {}
        while left:
            clashes = [cell for case in left for cell, mask in case.needs if not masks[cell] & mask]
            cells.append(max(clashes, key=clashes.count))
            left = [case for case in left if all(masks[c] & mask for c, mask in case.needs if c == cells[-1])]
        known = given(board, masks, sorted(cells))
        if all(mask in (board.shaded, board.unshaded) for case in cases for _, mask in case.needs):
            sides = ((shade, sorted(c for c in cells if board.shade_of(masks[c]) == shade)) for shade in (True, False))
            known = joined([f"{named(board, some)} {board.shade_word(shade)}" for shade, some in sides if some])
        return f"{capital(self._it)} must fit with {known}." if cells else ""


def doubtful(cases: Sequence[OneCase], wanted: Removals) -> list[OneCase]:
    """The cases that need an argument: those whose needs alone leave some of `wanted`, or all for a broken rule."""
    return [case for case in cases if not wanted or case.packing.pack(wanted) & ~case.barred]


def labels(cases: Sequence[OneCase]) -> str:
    return some_of(cases[0].packing.theme if cases else None, [case.label for case in cases])


def some_of(theme: Theme | None, names: Sequence[str]) -> str:
    """Some cases by their labels. Arrangements and choices of cells are too long to list when they are many."""
    if theme == "unknown" and all(name.lstrip("-").isdecimal() for name in names):
        return numbers(map(int, names))
    if theme in _MOST_NAMED and len(names) > _MOST_NAMED[theme]:
        return f"one of {len(names)} cases, such as {names[0]}"
    return either(names)


def against_relation(board: Board, rule: Cases, fact: Related) -> str:
    known = f"{named(board, fact[:2])} are {'opposite' if fact.opposite else 'alike'}"
    return f"{known}, which rules out every case of {rule.source.name} that shades them otherwise."


def sharing_relation(board: Board, rule: Cases, fact: Related, cases: Sequence[Case]) -> str:
    shades = "opposite shades" if fact.opposite else "one shade"
    left = f"For {rule.source.name}, {rule.subject} {case_verb(rule)} {some_of(rule.theme, [c.label for c in cases])}."
    return f"{left} In each case {named(board, fact[:2])} have {shades}."


def case_cause(case: OneCase, packed: int, wanted: Removals) -> str:
    """What a lone case's own argument adds to a cause, if it needs one."""
    reasons = case.reasons(packed, case.packing.pack(wanted))[0]
    return f": {cause}" if reasons and (cause := reasons[-1].words().cause) else ""


def case_by_case(it_is: str, cases: Sequence[OneCase], packed: int, wanted: Removals) -> Iterator[str]:
    """Each case's argument, in the words of its own propagators. Cases with the same one are told together.

    Those that fail come first. `it_is` leads up to a label, and is empty if the one case has just been named.
    """
    alike: dict[str, list[OneCase]] = {}
    for case in sorted(cases, key=lambda case: case.outcome(packed) is not None):
        reasons, emptied = case.reasons(packed, case.packing.pack(wanted))
        ending = [] if emptied is None else [f"That leaves nothing for {case.packing.board.names[emptied]}."]
        alike.setdefault(" ".join([*(reason.words().text for reason in reasons), *ending]), []).append(case)
    for place, (argument, group) in enumerate(alike.items()):
        yield f"Suppose {'instead ' * bool(place)}{it_is} {labels(group)}. {argument}" if it_is else argument


def given(board: Board, masks: Masks | dict[int, int], cells: Sequence[int]) -> str:
    """What is known of some cells, to follow "with": "r1c1 (3 or 4) and r1c2 (shaded)"."""
    if len(cells) > _MOST_GIVEN:
        return f"the candidates left in {named(board, cells)}"
    return joined([f"{board.names[cell]} ({options(board, masks[cell])})" for cell in cells]) or "any digits"


def placements(board: Board, removals: Removals) -> str:
    """As in "3 in r1c1 or r1c2, or 4 in r1c3"."""
    alike = {mask: [cell for cell, own in removals if own == mask] for _, mask in removals}
    return either([f"{options(board, mask)} in {named(board, cells, 'or')}" for mask, cells in alike.items()])


def restriction(board: Board, rule: Allow, wanted: Removals) -> Wording:
    text = f"{named(board, (cell for cell, _ in wanted))} must be {rule.says}, by {rule.source.name}."
    return Wording(text, cause=f"{rule.says}, by {rule.source.name}")


def last_shade(board: Board, cell: int, shaded: bool) -> str:
    return f"Every digit is ruled out for {board.names[cell]} as {being(board, not shaded)}."


def no_repeats(board: Board, ranks: dict[int, int], wanted: Removals) -> Wording:
    """`ranks` has the digits that each cell can be."""
    rule, known = f"No digit repeats in {named(board, ranks)}", [own for own in ranks.values() if own.bit_count() == 1]
    if wanted:
        held = union(known) & board.ranks(union(mask for _, mask in wanted))
        return Wording(
            f"{rule}, which already hold {digits(board, held)}.", cause=f"{digits(board, held)} would repeat"
        )
    if twice := next((own for own in known if known.count(own) > 1), 0):
        cells = named(board, (cell for cell, own in ranks.items() if own == twice))
        return Wording(f"{rule}, but {cells} are each {digits(board, twice)}.")
    left = digits(board, union(ranks.values()))
    return Wording(f"{rule}, but those {counted(len(ranks), 'cell')} have only {left} between them.")
