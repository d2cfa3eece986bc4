"""Putting into words what a clue's remaining cases show."""

import re
from collections.abc import Iterator, Sequence

from stepsolver.engine.watcher import Cuts
from stepsolver.model.board import Board, Masks
from stepsolver.model.primitives import Cases
from stepsolver.techniques.cases.option import Option
from stepsolver.techniques.cases.phrases import as_many_as_fit, given
from stepsolver.words.phrases import capital, counted, listed, named, options

_MOST_LISTED = 6
_MOST_ARGUED = 2
_MOST_TOGETHER = 3

Argued = Sequence[tuple[str, Option, Cuts | None]]
"""Cases, each after its label, with what must be shown: that some candidates go or that it fails."""
_Claims = Sequence[tuple[Option, Cuts | None]]


class CaseWords:
    """`blocked` are the labels of further cases, which would fill a 2x2 block."""

    def __init__(self, board: Board, stated: Sequence[Cases], cases: Sequence[Option], blocked: list[str]) -> None:
        self.board, self.rule, self.cases, self._blocked = board, stated[0], cases, blocked
        self._names = [rule.source.name for rule in stated]
        plural = self.rule.theme in ("sandwich", "pattern") or self.rule.subject.startswith("the shades")
        self._it, self._is = ("they", "are") if plural else ("it", "is")

    def tell(self, masks: Masks, wanted: Cuts | None) -> str:
        fitting = [case for case in self.cases if case.fits(masks)]
        if not fitting:
            return f"{self._statement()} But {self._no_room(masks)}"
        if met := self._met(masks, fitting):
            opening = f"{self._statement()} {capital(self._it)} {self._is} {met.label}."
            return self._detailed(masks, opening, [met], [(met, wanted if met.outcome(masks) else None)])
        alive = [case for case in fitting if case.outcome(masks)]
        if not alive or not wanted:
            opening = self._choices(masks, fitting, len(fitting) <= _MOST_ARGUED)
            return self._detailed(masks, opening, fitting, [(case, None) for case in fitting])
        doubtful = [case for case in fitting if case.would_keep(masks, wanted)]
        if len(fitting) > _MOST_LISTED and (len(alive) > _MOST_LISTED or len(wanted) == 1 or not doubtful):
            return self._by_denial(masks, wanted)
        argued = [(case, wanted if case in alive else None) for case in sorted(doubtful, key=alive.__contains__)]
        if len(fitting) > _MOST_LISTED:
            opening = f"{self._statement()} The total can be made only if {self._it} {self._is} {_labels(alive)}."
            return self._detailed(masks, opening, alive, [(case, cuts) for case, cuts in argued if cuts])
        opening = self._choices(masks, fitting, len(doubtful) == len(fitting) <= _MOST_ARGUED)
        return self._detailed(masks, opening, fitting, argued)

    def _met(self, masks: Masks, fitting: Sequence[Option]) -> Option | None:
        """The case of one shade that the cells are known to be in, which leaves no need to argue against "mixed"."""
        if [case.label for case in fitting[1:]] == ["mixed"] and all(not masks[c] & ~m for c, m in fitting[0].needs):
            return fitting[0]
        return None

    def _statement(self) -> str:
        if not self._blocked:
            return self._demand()
        return f"{self._demand()} Being {_either(self._blocked, _MOST_TOGETHER)} would fill a 2x2 block."

    def _demand(self) -> str:
        """What the clue asks of its cases."""
        names, rule = listed(self._names), self.rule
        if rule.limit:
            return f"For {names}, {rule.subject} {rule.limit}."
        if rule.theme == "shade":
            return f"{capital(names)} depends on its own shade."
        return f"What {names} ask{'s' * (len(self._names) == 1)} depends on {rule.subject}."

    def _choices(self, masks: Masks, fitting: Sequence[Option], all_argued: bool) -> str:
        """The statement, and the cases that the cells leave. Those that are all about to be named are only counted."""
        statement, labels, blockers = self._statement(), _labels(fitting), self._blockers(masks)
        if self.rule.theme == "shade":
            return f"{statement} It is {labels}." if len(fitting) == 1 else statement
        if not blockers and self.rule.theme == "length" and self.rule.subject in self.board.names:
            return statement
        claim = f"{self._it} {'must be' if len(fitting) == 1 else 'can only be'} {labels}."
        if all_argued and len(fitting) > 1:
            claim = f"there are {counted(len(fitting), 'case')}."
        return f"{statement} " + (f"With {self._known(masks, blockers)}, {claim}" if blockers else capital(claim))

    def _blockers(self, masks: Masks) -> list[int]:
        """A few cells that between them rule out every case that does not fit."""
        left, blockers = [case for case in self.cases if not case.fits(masks)], []
        while left:
            clashes = [cell for case in left for cell, mask in case.needs if not masks[cell] & mask]
            blockers.append(max(clashes, key=clashes.count))
            left = [case for case in left if all(masks[c] & mask for c, mask in case.needs if c == blockers[-1])]
        return sorted(blockers)

    def _known(self, masks: Masks, cells: Sequence[int]) -> str:
        """The cells as the cases read them: by shade alone, if that is all that they ask."""
        board, shades = self.board, (self.board.shaded, self.board.unshaded)
        if not all(mask in shades for case in self.cases for _, mask in case.needs):
            return given(board, masks, cells)
        groups = [(shade, [cell for cell in cells if board.shade_of(masks[cell]) == shade]) for shade in (True, False)]
        return listed(f"{named(board, some, most=4)} {board.shade_word(shade)}" for shade, some in groups if some)

    def _no_room(self, masks: Masks) -> str:
        blockers = self._blockers(masks)
        return f"with {self._known(masks, blockers)}, that cannot be." if blockers else "no case of it can hold."

    def _by_denial(self, masks: Masks, wanted: Cuts) -> str:
        """With many cases left, it is shorter to say which ones the removed candidates would need."""
        return as_many_as_fit(self._statement(), (text for cut in wanted for text in self._denial(masks, *cut)))

    def _denial(self, masks: Masks, cell: int, cut: int) -> Iterator[str]:
        supposed = [*masks[:cell], masks[cell] & cut, *masks[cell + 1 :]]
        opening = f"If {self.board.names[cell]} were {options(self.board, cut)},"
        if needed := [case for case in self.cases if case.fits(supposed)]:
            yield f"{opening} {self._it} would be {_labels(needed)}."
            yield from self._argued(supposed, needed, [(case, None) for case in needed])
        elif others := [other for other in self._blockers(supposed) if other != cell]:
            yield f"{opening} then with {self._known(supposed, others)} there would be no room for that."
        else:
            yield f"{opening} there would be no room for that."

    def _argued(self, masks: Masks, among: Sequence[Option], claims: _Claims) -> Iterator[str]:
        supposing = f"if {self._it} {self._is}" if len(among) > 1 else ""
        labelled = [(case.label, case, cuts) for case, cuts in claims]
        return case_by_case(masks, supposing, labelled, self._names, stated=bool(self.rule.limit))

    def _detailed(self, masks: Masks, opening: str, among: Sequence[Option], claims: _Claims) -> str:
        return as_many_as_fit(opening, self._argued(masks, among, claims), "The rest is checked in the same way.")


def case_by_case(masks: Masks, supposing: str, argued: Argued, names: Sequence[str], *, stated: bool) -> Iterator[str]:
    """Each case's own argument, after `supposing` and its label. Cases with the same argument are told together.

    `supposing` is empty if there is only one case, and `stated` says that the reader has just been told the rule.
    """
    said: set[str] = set()
    alike: dict[tuple[str, ...], list[str]] = {}
    for label, case, cuts in argued:
        texts = tuple(_shortened(reason.text, names, said, stated) for reason in case.reasons(masks, cuts))
        unargued = "its rules together rule those candidates out." if cuts else "its rules cannot all be met."
        alike.setdefault(texts or (unargued,), []).append(label)
    for (first, *others), labels in alike.items():
        yield capital(f"{supposing} {_either(labels, _MOST_TOGETHER)}, {_lower(first)}" if supposing else first)
        yield from map(capital, others)


def _shortened(text: str, names: Sequence[str], said: set[str], stated: bool) -> str:
    """Another watcher's argument, without the clue's name or a rule that has been said."""
    text = re.sub(r"\. That cannot total (-?\d+)\.$", r", not \1.", text)
    text = text.removeprefix(f"Take {names[0]}: ") if len(names) == 1 else text
    rule, _, rest = text.partition(". ")
    if rest and any(name in _lower(rule) for name in names):
        if stated or rule in said:
            text = re.sub(r"^(Now|But|Here) ", "", rest)
            if rest.startswith("But") and "misses" not in rest and (goal := re.search(r"must total (-?\d+)$", rule)):
                text = f"{text.removesuffix('.')}, not {goal[1]}."
        said.add(rule)
    if len(names) == 1:
        name = re.escape(names[0])
        text = re.sub(f"^For {name}, | (of|for) {name}|, by {name}", "", text).replace(capital(names[0]), "It")
    return re.sub(r"^Take (.*?): ", r"In \1, ", text)


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def _labels(cases: Sequence[Option]) -> str:
    return _either([case.label for case in cases], _MOST_LISTED)


def _either(labels: list[str], most: int) -> str:
    if len(labels) > most:
        labels = [*labels[: most - 1], f"one of {counted(len(labels) - most + 1, 'other')}"]
    return ", or ".join(labels) if any(" and " in label for label in labels) else listed(labels, "or")
