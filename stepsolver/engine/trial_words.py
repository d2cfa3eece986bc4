"""A trial in one paragraph. A what-if gives every link with its cause; a bifurcation leaves that to its sub-steps.

A link also says what the reader would otherwise have to keep in mind: the earlier links that it rests on, and the
candidates that it needs gone and that a digit placed in the trial took in passing.
"""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, takewhile
from operator import eq

from stepsolver.engine.last_digit import NAKED_SINGLE
from stepsolver.engine.removals import after, as_conclusions, between, beyond, merged, present, removals_of, shared
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.deduction import Deduction, Kind
from stepsolver.model.facts import Fact, Holds, Lacks, Shade
from stepsolver.model.rules import Rules
from stepsolver.words.claims import claims, supposition
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import capital, counted, listed, named, options

Case = Sequence[Deduction]

_MOST_TOLD_IN_FULL = 2
_NEEDS_ITS_ARGUMENT = 4.0
_FEW = 2
_MOST_RECALLED = 3
_WORTH_SPARING = 80
"""Fewer characters than this are said again, and not referred to."""
_NAME = re.compile(r"(?<![\w(])(?<!row )(?<!column )(?<!box )(?:an? )?(r\d+c\d+|\d+)")
"""A cell, or a number that names no house or link."""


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
    first, *others = ([guess, *chain.sentences()] for guess, chain in zip(guesses, chains, strict=True))
    same = [f"if {own[0]}" for own in others if own[1:] == first[1:]]
    told = [f"What if {first[0]}?", *first[1:], *([f"The same happens {listed(same, 'or')}."] if same else [])]
    for place, own in enumerate(others):
        told += [f"Or if {own[0]}?", *_abridged(own, [first, *others[:place]])] * (own[1:] != first[1:])
    return " ".join(told)


def case_text(rules: Rules, shown: Masks, case: Case) -> str:
    """The links and the ending of one case, for a step that has words of its own for the supposition."""
    return " ".join(_Chain(rules, shown, case, few_clues=False).sentences())


def _either_way(split: str, chains: Sequence["_Chain"]) -> str:
    ends = [chain.losses() for chain in chains if not chain.broken]
    agreed = reduce(shared, ends) if ends[1:] else ()
    closing = "" if len(ends) < 2 else f" {'Both' if len(ends) == 2 else 'All'} of those cases give the same result."
    cases, told = [chain.as_case(agreed) for chain in chains], [split]
    for place, (chain, own) in enumerate(zip(chains, cases, strict=True)):
        told += [f"Suppose {own[0]}.", *_abridged(own, cases[:place])] if own[1:] else [chain.at_once(agreed)]
    return f"{' '.join(told)}{closing}"


def _abridged(case: Sequence[str], earlier: Sequence[Sequence[str]]) -> Sequence[str]:
    """The sentences of a case, but for what repeats an earlier one. Each begins with the clause that it supposes."""
    own, rest = case[1:], ""
    for place, other in enumerate(earlier if len(" ".join(own)) > _WORTH_SPARING else ()):
        like = f"as in the case where {other[0]}" if place else "as in the first case"
        if case[1:] == other[1:] or (changes := _changes(other, case)):
            return [f"It goes {like}." if case[1:] == other[1:] else f"It goes {like}, with {changes}."]
        repeated = sum(takewhile(bool, map(eq, case[:0:-1], other[:0:-1])))
        if len(case) - 1 - repeated < len(own):
            own, rest = case[1:-repeated], f"From there it goes {like}."
    return [*own, rest] if rest else own


def _changes(first: Sequence[str], later: Sequence[str]) -> str:
    """As in "4 for 2" and "2 and 4 swapped", if one such change of a digit or a cell turns a case into another."""
    one, other = (_NAME.split(" ".join(case)) for case in (first, later))
    if one[::2] != other[::2]:
        return ""
    pairs = set(zip(one[1::2], other[1::2], strict=True))
    moved = sorted((old, new) for old, new in pairs if old != new)
    if not moved or any((old, old) in pairs for old, _ in moved):
        return ""
    (old, new), *more = moved
    return f"{old} and {new} swapped" * (more == [(new, old)]) if more else f"{new} for {old}"


class _Chain:
    """One case of a what-if. Its sub-steps go by their places, and the supposition's is 0."""

    def __init__(self, rules: Rules, shown: Masks, case: Case, few_clues: bool) -> None:
        self._rules, self._board, self._case, self._few_clues = rules, rules.board, case, few_clues
        self._masks = list(accumulate(case, lambda masks, step: after(rules, masks, step.conclusions), initial=shown))
        self._links = list(filter(self._is_news, range(1, len(case))))
        self._said: Removals = ()
        self._argued: dict[int, list[str]] = {}
        self.broken = case[-1].kind == "contradiction"

    def _is_news(self, place: int) -> bool:
        """A sub-step is no link if the reader knows its result, as when an earlier one named a cell's last digit."""
        board, step, masks = self._board, self._case[place], self._masks
        if step.technique is not NAKED_SINGLE or not step.conclusions:
            return masks[place] != masks[place + 1]
        cell = step.conclusions[0].cell
        for at, earlier in enumerate(self._case[:place]):
            own = [fact for fact in earlier.conclusions if isinstance(fact, Lacks) and fact.cell == cell]
            if own and board.ranks(masks[at + 1][cell]).bit_count() == 1:
                return " cannot " in claims(board, masks[at], own)
        return True

    def losses(self) -> Removals:
        return between(self._masks[0], self._masks[-1], range(len(self._masks[0])))

    def sentences(self) -> list[str]:
        sentences = [f"{self._number(place)} " * bool(self._links[1:]) + self._link(place) for place in self._links]
        if self.broken:
            taken = self.taken(len(self._case) - 1)
            opening = f"Now {taken}, and" if taken else "Now" if self._links else "At once"
            sentences.append(f"{opening} a rule breaks. {self._argument(len(self._case) - 1)}")
        return sentences

    def as_case(self, agreed: Removals) -> list[str]:
        """What it supposes, then its sentences, with how it comes to what all the cases agree on if no link says so."""
        guess = claims(self._board, self._masks[0], self._case[0].conclusions)
        told, taken = self.sentences(), "" if self.broken else self._taking(len(self._case), agreed)
        return [guess, *told, *[f"Now {taken}."] * bool(taken)]

    def at_once(self, agreed: Removals) -> str:
        """For a case that needs no sentence of its own."""
        board, shown = self._board, self._masks[0]
        result = as_conclusions(self._rules, shown, agreed, places=False)
        guess = claims(board, shown, self._case[0].conclusions)
        return f"If {guess}, then at once {claims(board, shown, result) if result else 'the result follows'}."

    def _number(self, place: int) -> str:
        return f"({self._links.index(place) + 1})"

    def _link(self, place: int) -> str:
        """A hard link is told in full, as is one with no short cause, and the first from each clue if they are few."""
        step, taken, recall = self._case[place], self.taken(place), self._recall(place)
        new_clues = set(step.clues).difference(*(self._case[link].clues for link in self._links if link < place))
        if not step.cause or step.rating >= _NEEDS_ITS_ARGUMENT or (new_clues and self._few_clues):
            result = claims(self._board, self._masks[place], step.conclusions)
            return f"{_sentence(recall and f'Recall {recall}')}{_sentence(taken)}{self._argument(place)} So {result}."
        if taken and not recall:
            return f"{taken}, so {self._result(place)}{f' ({step.cause})' * (step.technique is not NAKED_SINGLE)}."
        opening = f"With {recall}, " if recall else "Then " * (not self._links[1:])
        return capital(f"{_sentence(taken)}{opening}{self._result(place)} ({step.cause}).")

    def _argument(self, place: int) -> str:
        """A sub-step in full, but for a long opening that an earlier link has too."""
        own = self._case[place].argument.split(". ")
        common = {link: sum(takewhile(bool, map(eq, own[:-1], told))) for link, told in self._argued.items()}
        self._argued[place] = own
        link = max(common, key=common.__getitem__, default=0)
        if len(". ".join(own[: common.get(link, 0)])) > _WORTH_SPARING:
            own = [f"Begin as {f'in {self._number(link)}' if self._links[1:] else 'before'}", *own[common[link] :]]
        return ". ".join(own)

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
        """As in "(1) and (3)", where a link rests on a few links and passes over others."""
        uses = self._uses(place)
        earlier = [
            link
            for link in self._links
            if link < place
            and shared(uses, present(self._masks[link], removals_of(self._board, self._case[link].conclusions)))
        ]
        latest = [link for link in self._links if link < place][-len(earlier) :]
        return "" if len(earlier) > _MOST_RECALLED or earlier == latest else listed(map(self._number, earlier))

    def taken(self, place: int) -> str:
        """As in "r1c1 takes 5 from r1c4 and r2c2", for what a sub-step needs gone and that has not been said.

        A cell's last candidates are all accounted for, even so.
        """
        if self._case[place].technique is NAKED_SINGLE:
            self._said = beyond(self._said, self._uses(place))
        return self._taking(place, self._uses(place))

    def _taking(self, place: int, wanted: Removals) -> str:
        board, takers = self._board, dict[str, dict[int, int]]()
        wanted, self._said = beyond(wanted, self._said), merged((*self._said, *wanted))
        wanted = beyond(wanted, removals_of(board, (fact for step in self._case[:place] for fact in step.conclusions)))
        for step, masks in zip(self._case[:place], self._masks, strict=False):
            left = present(masks, wanted)
            for cell, rank, _ in (fact for fact in step.conclusions if isinstance(fact, Holds)):
                digit, peers = board.spread(1 << rank), self._rules.peer_lists[cell]
                if seen := sorted(other for other, mask in left if mask & digit and other in peers):
                    which = "" if seen[_MOST_RECALLED:] else named(board, seen)
                    takers.setdefault(which, {})[cell] = rank + board.low
                    self._said = merged((*self._said, *((other, digit) for other in peers if not which)))
                    left = beyond(left, ((other, digit) for other in seen))
        return joined([_takes(board, own, which) for which, own in takers.items()])


def _takes(board: Board, digits: dict[int, int], which: str) -> str:
    """That some cells take their digits from the cells named, or else from all that they see."""
    verb, sight = ("take", "they see") if len(digits) > 1 else ("takes", "it sees")
    return f"{named(board, digits)} {verb} {listed(digits.values())} from {which or f'the cells that {sight}'}"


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
