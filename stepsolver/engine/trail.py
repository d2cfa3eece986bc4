"""The trail of what was found, and the one walk back along it.

Trimming a trial, tidying a path, a hint and "why this cell?" all ask which earlier findings some facts rest on.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from stepsolver.model.board import Masks
from stepsolver.model.facts import Excludes, Fact, Holds, Lacks, Related, Relation, Shade, removal_of
from stepsolver.model.rules import Rules


class Entry(Protocol):
    @property
    def conclusions(self) -> tuple[Fact, ...]: ...


class Kept(Entry, Protocol):
    @property
    def premises(self) -> tuple[Fact, ...]: ...


E = TypeVar("E", bound=Entry)
K = TypeVar("K", bound=Kept)


class Round(NamedTuple, Generic[E]):
    """Entries that were all found in the position `before`. A trail is a list of rounds."""

    before: Masks
    entries: list[E]


class Needs:
    """What later steps cite and no entry seen so far, going backwards, provides. What `start` knows needs none."""

    def __init__(self, rules: Rules, start: Masks) -> None:
        self._rules, self._board, self._start = rules, rules.board, start
        self.masks = [0] * len(start)
        self._facts: set[object] = set()
        self.shades_named = True
        """Before the shades are named, a digit that is needed gone in one shade is said to go in both."""

    def __bool__(self) -> bool:
        return any(self.masks) or any(isinstance(fact, frozenset | Relation) for fact in self._facts)

    def add(self, premises: Iterable[Fact]) -> None:
        for fact in premises:
            variable, mask = removal_of(self._board, fact)
            self.masks[variable] |= mask & self._start[variable]
            if not isinstance(fact, Lacks | Excludes):
                self._facts.add(_key(fact))

    def part_of(self, fact: Fact, before: Masks) -> Fact | None:
        """As much of a conclusion as is needed, of an entry that was found in the position `before`."""
        board, masks = self._board, self.masks
        variable, mask = removal_of(board, fact)
        wanted = masks[variable]
        if not self.shades_named and not isinstance(fact, Excludes):
            wanted = board.spread(board.ranks(wanted))
        wanted &= mask & before[variable]
        if isinstance(fact, Lacks | Excludes):
            return fact._replace(mask=wanted) if wanted else None
        if wanted or _key(fact) in self._facts:
            return fact
        if isinstance(fact, Holds):
            digit = board.spread(1 << fact.rank)
            if any(masks[peer] & digit & before[peer] for peer in self._rules.peer_lists[variable]):
                return fact
        return None

    def meet(self, conclusions: Iterable[Fact]) -> None:
        masks = self.masks
        for fact in conclusions:
            variable, mask = removal_of(self._board, fact)
            masks[variable] &= ~mask
            self._facts.discard(_key(fact))
            if isinstance(fact, Holds):
                keep = ~self._board.spread(1 << fact.rank)
                for peer in self._rules.peer_lists[variable]:
                    masks[peer] &= keep


def _key(fact: Fact) -> object:
    return frozenset((fact.cell, fact.other)) if isinstance(fact, Related) else fact


def decides(_: object, fact: Fact) -> bool:
    return isinstance(fact, Holds | Shade)


def walk_back(
    trail: Sequence[Round[E]],
    needs: Needs,
    argue: Callable[[int, E, tuple[Fact, ...]], K],
    goal: Callable[[E, Fact], bool] | None = None,
) -> Iterator[list[K]]:
    """What is kept of each round, from the last to the first.

    An entry is kept for its conclusions that are needed, or that are a `goal` in themselves. `argue` is given the
    round's position in the trail, the entry and those conclusions, and supplies the premises that become needs.
    """
    for position in reversed(range(len(trail))):
        if goal is None and not needs:
            return
        before, entries = trail[position]
        kept: list[K] = []
        for entry in _most_useful_first(entries, needs, before, goal):
            parts = (f if goal and goal(entry, f) else needs.part_of(f, before) for f in entry.conclusions)
            if wanted := tuple(filter(None, parts)):
                kept.append(argue(position, entry, wanted))
                needs.meet(kept[-1].conclusions)
        for argument in kept:
            needs.add(argument.premises)
        if kept:
            yield kept


def _most_useful_first(
    entries: list[E], needs: Needs, before: Masks, goal: Callable[[E, Fact], bool] | None
) -> list[E]:
    """Where several entries remove the same candidate, the one that meets most needs with the least is kept."""
    if len(entries) < 2:
        return entries
    ranked = []
    for place, entry in enumerate(entries):
        if goal and any(goal(entry, fact) for fact in entry.conclusions):
            ranked.append((False, 0, 0, place))
        elif uses := sum(needs.part_of(fact, before) is not None for fact in entry.conclusions):
            size = len(getattr(entry, "premises", ())) + len(getattr(entry, "steps", ()))
            ranked.append((True, -uses, size, place))
    return [entries[rank[-1]] for rank in sorted(ranked)]
