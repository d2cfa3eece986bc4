"""A trial in one paragraph. A what-if gives every link with its cause; a bifurcation leaves that to its sub-steps.

A link also says what the reader would otherwise have to keep in mind: the earlier links that it rests on, and the
candidates that it needs gone and that a digit placed in the trial took in passing.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, takewhile
from operator import eq

from stepsolver.engine.last_digit import NAKED_SINGLE
from stepsolver.engine.removals import after, as_conclusions, between, beyond, merged, present, removals_of, shared
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Deduction, Kind
from stepsolver.model.facts import Fact, Holds, Lacks, Shade
from stepsolver.model.rules import Rules
from stepsolver.words.claims import claims, supposition
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import capital, counted, listed, named, options

Case = Sequence[Deduction]

_MOST_TOLD_IN_FULL = 3
_NEEDS_ITS_ARGUMENT = 4.0
_FEW = 2
_MOST_RECALLED = 3


def trial_text(rules: Rules, shown: Masks, split: str, cases: Sequence[Case], kind: Kind) -> str:
    if kind not in ("direct", "what-if"):
        return _long_trial(rules, shown, split, cases)
    from_clues = sum(bool(step.clues and step.conclusions) for case in cases for step in case)
    chains = [_Chain(rules, shown, case, from_clues <= _MOST_TOLD_IN_FULL) for case in cases]
    if split:
        return _either_way(split, chains)
    guesses = [supposition(rules.board, shown, case[0].conclusions) for case in cases]
    if kind == "direct":
        taken = chains[0].taken(1)
        return f"If {guesses[0]}, a rule would break{f', as {taken}' * bool(taken)}. {cases[0][1].argument}"
    first, *others = (chain.sentences() for chain in chains)
    later = list(zip(guesses[1:], others, strict=True))
    same = [f"if {guess}" for guess, own in later if own == first]
    told = [f"What if {guesses[0]}?", *first, *([f"The same happens {listed(same, 'or')}."] if same else [])]
    for guess, own in (case for case in later if case[1] != first):
        repeated = sum(takewhile(bool, map(eq, own[::-1], first[::-1])))
        told += [f"Or if {guess}?", *own[: len(own) - repeated]]
        told += ["From there it goes as in the first case."] if repeated else []
    return " ".join(told)


def _either_way(split: str, chains: Sequence["_Chain"]) -> str:
    ends = [chain.losses() for chain in chains if not chain.broken]
    agreed = reduce(shared, ends) if ends[1:] else ()
    closing = "" if len(ends) < 2 else f" {'Both' if len(ends) == 2 else 'All'} of those cases give the same result."
    return f"{split} {' '.join(chain.as_case(agreed) for chain in chains)}{closing}"


class _Chain:
    """One case of a what-if. Its sub-steps go by their places, and the supposition's is 0."""

    def __init__(self, rules: Rules, shown: Masks, case: Case, few_clues: bool) -> None:
        self._rules, self._board, self._case, self._few_clues = rules, rules.board, case, few_clues
        self._masks = list(accumulate(case, lambda masks, step: after(rules, masks, step.conclusions), initial=shown))
        self._links = [place for place, step in enumerate(case) if place and step.conclusions]
        self._said: Removals = ()
        self.broken = case[-1].kind == "contradiction"

    def losses(self) -> Removals:
        return between(self._masks[0], self._masks[-1], range(len(self._masks[0])))

    def sentences(self) -> list[str]:
        sentences = [f"({place}) " * bool(self._links[1:]) + self._link(place) for place in self._links]
        if self.broken:
            taken = self.taken(len(self._case) - 1)
            opening = f"Now {taken}, and" if taken else "Now" if self._links else "At once"
            sentences.append(f"{opening} a rule breaks. {self._case[-1].argument}")
        return sentences

    def as_case(self, agreed: Removals) -> str:
        """With how it comes to what all the cases agree on, where no link says so."""
        shown = self._masks[0]
        guess = claims(self._board, shown, self._case[0].conclusions)
        told, taken = " ".join(self.sentences()), "" if self.broken else self._taking(len(self._case), agreed)
        if told or taken:
            return " ".join(filter(None, [f"Suppose {guess}.", told, taken and f"Now {taken}."]))
        result = as_conclusions(self._rules, shown, agreed, places=False)
        return f"If {guess}, then at once {claims(self._board, shown, result) if result else 'the result follows'}."

    def _link(self, place: int) -> str:
        """A hard link is told in full, as is one with no short cause, and those from clues if they are few."""
        step, taken, recall = self._case[place], self.taken(place), self._recall(place)
        if not step.cause or step.rating >= _NEEDS_ITS_ARGUMENT or (step.clues and self._few_clues):
            result = claims(self._board, self._masks[place], step.conclusions)
            return f"{_sentence(taken)}{step.argument} So {result}."
        if taken and not recall:
            return f"{taken}, so {self._result(place)}{f' ({step.cause})' * (step.technique is not NAKED_SINGLE)}."
        opening = recall or "Then " * (not self._links[1:])
        return capital(f"{_sentence(taken)}{opening}{self._result(place)} ({step.cause}).")

    def _result(self, place: int) -> str:
        """A digit or shade that is merely what is left comes after the candidates that the cause removes."""
        board, step, masks = self._board, self._case[place], self._masks[place]
        decided = removals_of(board, (fact for fact in step.conclusions if isinstance(fact, Holds | Shade)))
        leftovers = dict(shared(decided, removals_of(board, step.premises)))
        lost = {c: mask for c, mask in present(masks, removals_of(board, step.conclusions)) if c in leftovers}
        plain = all(board.ranks(mask).bit_count() <= _FEW or board.shade_of(mask) is not None for mask in lost.values())
        if step.clues or not plain or len(lost) > _FEW:
            lost = {}
        own: dict[int | None, list[Fact]] = {}
        for fact in step.conclusions:
            leftover = fact.cell in lost and isinstance(fact, Holds | Shade | Lacks)
            own.setdefault(fact.cell if leftover else None, []).append(fact)
        clauses = []
        for cell, facts in own.items():
            clause = claims(board, masks, facts)
            if cell is not None:
                clause = clause.replace(" ", f" loses {options(board, lost[cell], 'and')} and ", 1)
            clauses.append(clause)
        return joined(clauses)

    def _uses(self, place: int) -> Removals:
        return present(self._masks[0], removals_of(self._board, self._case[place].premises))

    def _recall(self, place: int) -> str:
        """As in "With (1) and (3), ", where a link rests on a few links and passes over others."""
        uses = self._uses(place)
        earlier = [
            link
            for link in self._links
            if link < place
            and shared(uses, present(self._masks[link], removals_of(self._board, self._case[link].conclusions)))
        ]
        if len(earlier) > _MOST_RECALLED or earlier == list(range(place - len(earlier), place)):
            return ""
        return f"With {listed(f'({link})' for link in earlier)}, "

    def taken(self, place: int) -> str:
        """As in "r1c1 takes 5 from r1c4 and r2c2", for what a sub-step needs gone and that has not been said.

        A cell's last candidates are all accounted for, even so.
        """
        if self._case[place].technique is NAKED_SINGLE:
            self._said = beyond(self._said, self._uses(place))
        return self._taking(place, self._uses(place))

    def _taking(self, place: int, wanted: Removals) -> str:
        board, clauses = self._board, []
        wanted, self._said = beyond(wanted, self._said), merged((*self._said, *wanted))
        for step, masks in zip(self._case[:place], self._masks, strict=False):
            left = beyond(present(masks, wanted), removals_of(board, step.conclusions))
            for cell, rank, _ in (fact for fact in step.conclusions if isinstance(fact, Holds)):
                digit, peers = board.spread(1 << rank), self._rules.peer_lists[cell]
                if seen := sorted(other for other, mask in left if mask & digit and other in peers):
                    which = "the cells that it sees" if seen[_MOST_RECALLED:] else named(board, seen)
                    clauses.append(f"{board.names[cell]} takes {rank + board.low} from {which}")
                    left = beyond(left, ((other, digit) for other in seen))
        return joined(clauses)


def _sentence(clause: str) -> str:
    return f"{clause}. " if clause else ""


def _long_trial(rules: Rules, shown: Masks, split: str, cases: Sequence[Case]) -> str:
    length = counted(sum(map(_length, cases)), "step")
    if split:
        return (
            f"A long trial. {capital(split)} {'Both' if len(cases) == 2 else 'All'} cases agree, after {length} in all."
        )
    (case,) = cases
    inner = sum(bool(step.steps) for step in case)
    nesting = f", with {counted(inner, 'further trial')} among them" if inner else ""
    guess = claims(rules.board, shown, case[0].conclusions)
    return f"A long trial: suppose {guess}. After {length}{nesting}, a rule breaks. {case[-1].argument}"


def _length(steps: Case) -> int:
    return sum(1 + _length(step.steps) for step in steps if step.kind not in ("assume", "contradiction"))
