"""Putting into words what a clue's remaining cases show."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Cases
from stepsolver.techniques.cases.cell_words import given, placements
from stepsolver.techniques.cases.one_case import OneCase
from stepsolver.words.clauses import either
from stepsolver.words.phrases import capital, listed, named
from stepsolver.words.quantities import case_verb

_MOST_LISTED = 6


class CaseWords:
    """`blocked` are the labels of the cases that would fill a 2x2 block. Candidates are packed, as in `OneCase`."""

    def __init__(self, board: Board, stated: Sequence[Cases], blocked: Sequence[str]) -> None:
        self._board, self._rule, self._stated, self._blocked = board, stated[0], stated, blocked
        self._it, self._it_is = ("they", "they are") if case_verb(stated[0]) == "are" else ("it", "it is")

    def failing(self, cases: Sequence[OneCase], packed: int) -> Wording:
        """Why these cases go."""
        known = self._blockers(cases, packed)
        fit = f"{capital(self._it)} must also fit {known}." if known else ""
        return self._wording(fit, *case_by_case(self._it_is, [c for c in cases if c.fits(packed)], packed, ()))

    def common(self, cases: Sequence[OneCase], packed: int, wanted: Removals) -> Wording:
        """Why each of the open cases fails or removes `wanted`."""
        fitting, it = [case for case in cases if case.fits(packed)], self._it
        if not fitting:
            known = self._blockers(cases, packed)
            return self._wording(f"But no case that is left fits {known}." if known else "But no case of it can hold.")
        if self._rule.theme == "condition" and (met := [c for c in fitting if c.needs and not packed & c.barred]):
            # The case with no needs stands for every other shading.
            cases = fitting = met
        argued = doubtful(fitting, wanted)
        if wanted and len(fitting) > _MOST_LISTED:
            cases, known = doubtful(cases, wanted), placements(self._board, wanted)
            claim = f"With {known}, {it} would be {labels(argued)}." if argued else f"No open case allows {known}."
            known = self._blockers(cases, packed)
            fit = f"{capital(it)} must also fit {known}." if known else ""
            return self._wording(fit, claim, *case_by_case(self._it_is * (len(argued) > 1), argued, packed, wanted))
        known = self._blockers(cases, packed)
        claim = f"{it} can only be {labels(fitting)}." if fitting[1:] else f"{self._it_is} {fitting[0].label}."
        if known and self._rule.theme != "shade":
            claim = f"with {known}, {claim}"
        elif fitting[1:] and len(argued) == len(fitting) and self._rule.theme in ("shade", "condition"):
            claim = ""
        return self._wording(capital(claim), *case_by_case(self._it_is * (len(fitting) > 1), argued, packed, wanted))

    def _wording(self, *sentences: str) -> Wording:
        names, rule = listed(rule.source.name for rule in self._stated), self._rule
        if rule.limit:
            demand = f"For {names}, {rule.subject} {rule.limit}."
        elif rule.theme == "shade":
            demand = f"{capital(names)} depends on its own shade."
        else:
            demand = f"What {names} ask{'s' * (len(self._stated) == 1)} depends on {rule.subject}."
        blocked = f"Being {either(self._blocked)} would fill a 2x2 block." if self._blocked else ""
        return Wording(" ".join(filter(None, (demand, blocked, *sentences))), Marks(cells=rule.cells))

    def _blockers(self, cases: Sequence[OneCase], packed: int) -> str:
        """A few cells that between them rule out every case that does not fit. Empty if all do."""
        board, left, cells = self._board, [case for case in cases if not case.fits(packed)], list[int]()
        if not left:
            return ""
        masks = dict(left[0].packing.unpack(packed))
        while left:
            clashes = [cell for case in left for cell, mask in case.needs if not masks[cell] & mask]
            cells.append(max(clashes, key=clashes.count))
            left = [case for case in left if all(masks[c] & mask for c, mask in case.needs if c == cells[-1])]
        if not all(mask in (board.shaded, board.unshaded) for case in cases for _, mask in case.needs):
            return given(board, masks, sorted(cells))
        groups = ((shade, sorted(c for c in cells if board.shade_of(masks[c]) == shade)) for shade in (True, False))
        return listed(f"{named(board, some)} {board.shade_word(shade)}" for shade, some in groups if some)


def doubtful(cases: Sequence[OneCase], wanted: Removals) -> list[OneCase]:
    """The cases that need an argument: those whose needs alone leave some of `wanted`, or all for a broken rule."""
    return [case for case in cases if not wanted or case.packing.pack(wanted) & ~case.barred]


def labels(cases: Sequence[OneCase]) -> str:
    return either([case.label for case in cases])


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
