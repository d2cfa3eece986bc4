"""Putting into words what a clue's remaining cases show."""

from collections.abc import Sequence

from stepsolver.core.board import Board, Masks
from stepsolver.core.primitives import Cases
from stepsolver.core.watcher import Cuts
from stepsolver.core.words import capital, counted, listed, named, options
from techniques.possibilities.option import Option

_MOST_LISTED = 6
_LONGEST_TEXT = 370

_Argued = Sequence[tuple[Option, Cuts | None]]
"""Cases, each with what must be shown for it: that some candidates go or, for None, that it fails."""


class CaseWords:
    def __init__(self, board: Board, stated: Sequence[Cases], cases: Sequence[Option]) -> None:
        self.board, self.rule, self.cases = board, stated[0], cases
        self._names = [rule.source.name for rule in stated]
        self._subject = f"for {listed(self._names)}, {self.rule.subject}"

    def tell(self, masks: Masks, wanted: Cuts | None) -> str:
        fitting = [case for case in self.cases if case.fits(masks)]
        alive = [case for case in fitting if case.outcome(masks)]
        if not fitting:
            return capital(self._no_room(masks))
        if not alive or not wanted:
            opening = f"{self._subject} can only be {_labels(fitting)}."
            summary = "That cannot be completed." if len(fitting) == 1 else "None of these can be completed."
            return capital(self._detailed(masks, opening, [(case, None) for case in fitting], fitting, summary))
        doubtful = [case for case in fitting if _would_keep(case, masks, wanted)]
        if len(fitting) > _MOST_LISTED and doubtful and (len(alive) > _MOST_LISTED or len(wanted) == 1):
            return capital(self._by_denial(masks, wanted))
        if len(fitting) > _MOST_LISTED and not doubtful:
            cell, cut = wanted[0]
            claim = (
                f"Of the {len(fitting)} places left, none lets {self.board.names[cell]} be {options(self.board, cut)}"
            )
            return capital(f"{self._limit()} {claim}{', and likewise for the other cells' * (len(wanted) > 1)}.")
        argued = [(case, wanted if case in alive else None) for case in doubtful]
        left = [case for case in fitting if case in alive or case not in doubtful]
        if len(fitting) > _MOST_LISTED:
            opening = f"{self._subject} can be completed only as {_labels(alive)}."
            return capital(self._detailed(masks, opening, [a for a in argued if a[1]], alive, self._none_has(wanted)))
        opening = (
            f"{self._opening(len(fitting))} {'must be' if len(fitting) == 1 else 'can only be'} {_labels(fitting)}."
        )
        failures = [case for case in fitting if case not in left]
        summary = f"It cannot be completed as {_labels(failures)}." if failures else ""
        if any(cuts for _, cuts in argued):
            summary = f"{summary} {self._none_has(wanted)}".strip()
        return capital(self._detailed(masks, opening, argued, fitting, summary))

    def _limit(self) -> str:
        return f"{self._subject} {self.rule.limit or 'has few choices left'}."

    def _opening(self, choices: int) -> str:
        return f"{self._subject} {self.rule.limit}, and so" if self.rule.limit and choices > 1 else self._subject

    def _no_room(self, masks: Masks) -> str:
        """No case fits the cells. Name the few cells that between them rule out every case."""
        left, blockers = list(self.cases), []
        while left:
            clashes = [cell for case in left for cell, mask in case.needs if not masks[cell] & mask]
            blockers.append(max(clashes, key=clashes.count))
            left = [case for case in left if all(masks[c] & mask for c, mask in case.needs if c == blockers[-1])]
        limit = self.rule.limit or (f"must be {_labels(self.cases)}" if self.cases else "can be nothing")
        return (
            f"{self._subject} {limit}. What is known of {named(self.board, sorted(blockers))} leaves no way to do that."
        )

    def _by_denial(self, masks: Masks, wanted: Cuts) -> str:
        """With many cases left, it is shorter to say which ones the removed candidates would need."""
        cell, cut = wanted[0]
        supposed = masks.copy()
        supposed[cell] &= cut
        needed = [case for case in self.cases if case.fits(supposed)]
        opening = f"if {self.board.names[cell]} were {options(self.board, cut)}, then"
        if not needed:
            return f"{opening} {self._no_room(supposed)}"
        opening += f" {self._subject} would be {_labels(needed)}."
        summary = "The total cannot be made that way." if len(needed) == 1 else "None of these can make the total."
        return self._detailed(supposed, opening, [(case, None) for case in needed], needed, summary)

    def _none_has(self, wanted: Cuts) -> str:
        claims = (f"{self.board.names[cell]} as {options(self.board, cut)}" for cell, cut in wanted[:3])
        return f"No way of completing it has {', or '.join(claims)}."

    def _detailed(self, masks: Masks, opening: str, argued: _Argued, among: Sequence[Option], summary: str) -> str:
        """Each case's own argument, if all have one and they are short enough; else the summary."""
        parts: list[str] = []
        said: set[str] = set()
        for case, cuts in argued:
            if not (reason := case.reason(masks, cuts)):
                return f"{opening} {summary}".strip()
            text = reason.text.replace(f" of {self._names[0]}", "") if len(self._names) == 1 else reason.text
            rule, _, rest = text.partition(". ")
            if len(among) == 1:
                parts.append(text)
            elif rest and (rule in said or len(argued) > 1):
                parts += [f"{rule}."] * (rule not in said) + [f"If {case.label}: {_lower(rest)}"]
                said.add(rule)
            else:
                parts.append(f"If {case.label}: {_lower(text)}")
        text = " ".join([opening, *parts])
        return text if len(text) <= _LONGEST_TEXT else f"{opening} {summary}".strip()


def _would_keep(case: Option, masks: Masks, wanted: Cuts) -> bool:
    """Whether a case's needs alone leave any of the wanted removals undone."""
    inside = case.within_needs(masks)
    return any(inside[cell] & cut for cell, cut in wanted)


def _lower(text: str) -> str:
    text = text.removeprefix("Now ").removeprefix("But ")
    return text[:1].lower() + text[1:]


def _labels(cases: Sequence[Option]) -> str:
    labels = [case.label for case in cases]
    if len(labels) > _MOST_LISTED:
        labels[_MOST_LISTED - 1 :] = [f"one of {counted(len(labels) - _MOST_LISTED + 1, 'other')}"]
    return ", or ".join(labels) if any(" and " in label for label in labels) else listed(labels, "or")
