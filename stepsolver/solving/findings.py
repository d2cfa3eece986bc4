"""Deductions that have been found but not yet argued or worded.

Most findings are never shown, so their premises are worked out only when the path keeps them, and their
sentences only when the grid that the reader will see is known.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from stepsolver.core.board import Board, Masks
from stepsolver.core.deduction import Deduction, Kind, Technique
from stepsolver.core.facts import Fact, Holds, Lacks, Shade, excluded, plainest
from stepsolver.core.watcher import Cuts, Watcher
from stepsolver.core.words import named
from stepsolver.solving.premises import relax

MOST_PLACED = 9
"""A direct step places no more digits than this."""


class Argument(Protocol):
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]

    @property
    def technique(self) -> Technique: ...

    @property
    def rating(self) -> float: ...

    def tell(self, shown: Masks) -> Deduction:
        """Word the argument for a reader who sees these candidates."""


class Finding(Protocol):
    technique: Technique
    rating: float
    conclusions: tuple[Fact, ...]

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None) -> Argument:
        """An argument for some of the conclusions. For `free`, see `premises.relax`."""


def facts_of(board: Board, masks: Masks, cuts: Cuts, *, places: bool = True) -> tuple[Fact, ...]:
    """Removals as conclusions: a shade or, if `places`, a digit wherever they leave only one."""
    facts: list[Fact] = []
    room = MOST_PLACED if places else 0
    for cell, cut in cuts:
        before = masks[cell]
        left = before & ~cut
        cut &= before
        if left and board.shading and (shade := board.shade_of(left)) is not None and board.shade_of(before) is None:
            facts.append(Shade(cell, shade))
            cut &= board.shade_mask(shade)
        ranks = board.ranks(left)
        if room and ranks.bit_count() == 1 and ranks != board.ranks(before):
            facts.append(Holds(cell, ranks.bit_length() - 1))
            room -= 1
        elif cut:
            facts.append(Lacks(cell, cut))
    return tuple(facts)


def cuts_of(board: Board, facts: Iterable[Fact]) -> Cuts:
    cuts: dict[int, int] = {}
    for fact in facts:
        cuts[fact.cell] = cuts.get(fact.cell, 0) | excluded(board, fact)
    return tuple(cuts.items())


def present(masks: Masks, cuts: Cuts) -> Cuts:
    return tuple((cell, cut & masks[cell]) for cell, cut in cuts if cut & masks[cell])


def premises_of(board: Board, state: Masks) -> tuple[Fact, ...]:
    full = board.full
    return tuple(f for cell, mask in enumerate(state) if mask != full for f in plainest(board, cell, full ^ mask))


def can_tell(watcher: Watcher, masks: Masks, wanted: Cuts | None) -> bool:
    """Whether the watcher proves what is left of `wanted` in these masks as one idea."""
    if wanted is None:
        return watcher.proves(masks, None)
    left = present(masks, wanted)
    return bool(left) and watcher.proves(masks, left) and len(list(watcher.ideas(masks, left))) == 1


def simplest(watcher: Watcher, masks: Masks, wanted: Cuts | None) -> Watcher:
    easiest = next((simpler for simpler in watcher.simpler if can_tell(simpler, masks, wanted)), watcher)
    return easiest.focused(masks, wanted)


@dataclass(slots=True)
class Claim:
    """A watcher's argument. With no conclusions, it is that a rule is broken.

    `loose` is the grid of its premises alone, and `found` the one in which the watcher found it. One that is
    `supposed` stands inside a trial, whose later sub-steps rest on all its conclusions, news to the reader or not.
    """

    board: Board
    watcher: Watcher
    loose: Masks
    found: Masks
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]
    supposed: bool = False

    @property
    def technique(self) -> Technique:
        return self.watcher.technique

    @property
    def rating(self) -> float:
        return self.technique.rating

    def tell(self, shown: Masks) -> Deduction:
        watcher = self.watcher
        conclusions = self.conclusions if self.supposed else _news(shown, self.conclusions) or self.conclusions
        wanted = cuts_of(self.board, conclusions) or None
        masks = next((m for m in (shown, self.loose) if all(m) and can_tell(watcher, m, wanted)), self.found)
        text, marks, technique, more = watcher.explain(masks, wanted and present(masks, wanted))
        if watcher.reads != "both":
            text += leftover_remark(self.board, conclusions, Holds if watcher.reads == "shades" else Shade)
        clues = tuple(sorted({*watcher.clues, *more}))
        kind: Kind = "direct" if wanted else "contradiction"
        return Deduction(technique or watcher.technique, self.premises, conclusions, text, clues, marks, kind=kind)


def _news(shown: Masks, facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The facts without removals that the reader has already seen."""
    trimmed = (Lacks(f.cell, f.mask & shown[f.cell]) if isinstance(f, Lacks) else f for f in facts)
    return tuple(fact for fact in trimmed if not isinstance(fact, Lacks) or fact.mask)


def leftover_remark(board: Board, facts: Iterable[Fact], kind: type[Holds] | type[Shade]) -> str:
    """Why an argument about shades also gives a digit, or one about digits a shade."""
    cells = [fact.cell for fact in facts if isinstance(fact, kind)]
    if not cells:
        return ""
    have = f"{named(board, cells, most=4)} {'has' if len(cells) == 1 else 'each have'}"
    if kind is Holds:
        return f" In that shade, {have} one digit left."
    return f" {have} candidates left in only one shade after that."


@dataclass(slots=True)
class Watched:
    """One idea that a watcher found on the ladder."""

    board: Board
    watcher: Watcher
    masks: Masks
    technique: Technique
    rating: float
    conclusions: tuple[Fact, ...]

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None) -> Claim:
        board, cuts = self.board, cuts_of(self.board, wanted)
        watcher = simplest(self.watcher, self.masks, cuts)
        loose = relax(board, watcher, self.masks, cuts, free)
        return Claim(board, watcher, loose, self.masks, premises_of(board, loose), self._widen(watcher, loose, wanted))

    def absorb(self, wanted: tuple[Fact, ...], needed: Masks, free: Masks) -> tuple[Fact, ...]:
        """Take over needed removals that earlier steps made and that this one would have found as well.

        So a clue that was looked at several times is remarked on once, unless something needed it sooner.
        """
        watcher, masks = self.watcher, self.masks
        spare = {cell: bits for cell in watcher.cells if (bits := needed[cell] & free[cell] & ~masks[cell])}
        if not spare or watcher.reads == "shades":
            return wanted
        earlier = [mask | spare.get(cell, 0) for cell, mask in enumerate(masks)]
        extra = [
            Lacks(cell, cut & spare[cell]) for cell, cut in watcher.narrow(earlier) or () if cut & spare.get(cell, 0)
        ]
        earlier = masks.copy()
        for fact in extra:
            earlier[fact.cell] |= fact.mask
        if not extra or not can_tell(watcher, earlier, cuts_of(self.board, (*wanted, *extra))):
            return wanted
        self.masks, self.conclusions = earlier, _joined((*self.conclusions, *extra))
        return _joined((*wanted, *extra))

    def _widen(self, watcher: Watcher, loose: Masks, wanted: tuple[Fact, ...]) -> tuple[Fact, ...]:
        """Say all that the same premises give in the same cells: "at most 6", not merely "not 7"."""
        if not any(isinstance(fact, Lacks) for fact in wanted):
            return wanted
        proven = dict(watcher.narrow(loose) or ())
        found = {fact.cell: fact.mask for fact in self.conclusions if isinstance(fact, Lacks)}
        for limits in (proven, found):
            widened = tuple(
                Lacks(f.cell, f.mask | proven.get(f.cell, 0) & limits.get(f.cell, 0) & self.board.full)
                if isinstance(f, Lacks)
                else f
                for f in wanted
            )
            if widened == wanted or can_tell(watcher, loose, cuts_of(self.board, widened)):
                return widened
        return wanted


def _joined(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The same facts with one `Lacks` a cell."""
    joined: dict[tuple[int, str], Fact] = {}
    for fact in facts:
        other = joined.get((fact.cell, fact.tag))
        both = isinstance(fact, Lacks) and isinstance(other, Lacks) and Lacks(fact.cell, fact.mask | other.mask)
        joined[fact.cell, fact.tag] = both or fact
    return tuple(joined.values())


def watched(board: Board, watcher: Watcher, masks: Masks, cuts: Cuts) -> list[Watched]:
    technique = watcher.technique
    ideas = watcher.ideas(masks, cuts)
    return [Watched(board, watcher, masks, technique, technique.rating, facts_of(board, masks, i)) for i in ideas]
