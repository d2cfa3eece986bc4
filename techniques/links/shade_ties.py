"""What one clue says before any shade is known: read it once for each way of shading a class of its cells."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Cuts, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Deduction, Marks, Technique, Trace
from stepsolver.model.facts import Fact, Lacks, Related, plainest
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.techniques.links import catalogue
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import listed, named

Group = tuple[tuple[int, bool], ...]
"""Related cells, each with whether it is opposite to the first."""

SHADES = (True, False)
_LONGEST = 420
"""An outcome whose reason cannot be told in fewer characters is left to trials."""


class Outcome(NamedTuple):
    """What holds however a group is shaded: cells tied to its first, with whether they are opposite, and removals."""

    ties: Group
    cuts: Cuts


def shaded_as(board: Board, masks: Masks, group: Group, shaded: bool) -> Masks:
    held = masks.copy()
    for cell, flip in group:
        held[cell] &= board.shade_mask(shaded != flip)
    return held


def narrowed(board: Board, watcher: Watcher, masks: Masks, group: Group, shaded: bool) -> Masks | None:
    held = shaded_as(board, masks, group, shaded)
    if (cuts := watcher.narrow(held)) is None:
        return None
    for cell, cut in cuts:
        held[cell] &= ~cut
    return held


def outcome(board: Board, watcher: Watcher, masks: Masks, group: Group) -> Outcome:
    cases = [case for shaded in SHADES if (case := narrowed(board, watcher, masks, group, shaded))]
    if not cases:
        return Outcome((), ((group[0][0], masks[group[0][0]]),))
    first, second = cases[0], cases[-1]
    shades = ((cell, board.shade_of(first[cell]), board.shade_of(second[cell])) for cell in watcher.cells)
    ties = tuple((c, not one) for c, one, other in shades if {one, other} == {True, False} and c not in dict(group))
    cuts = ((cell, masks[cell] & ~(first[cell] | second[cell])) for cell in watcher.cells)
    return Outcome(ties, tuple(cut for cut in cuts if cut[1]))


class ShadeCases:
    """A cell that follows a group's shade in both cases is related to it, and a candidate that both remove goes.

    A 0 stays possible in either shade, so a cell that may be 0 is never tied by its value.
    """

    def __init__(self, board: Board, watcher: Watcher) -> None:
        self.board, self.watcher = board, watcher
        self._outcomes: Memo[tuple[tuple[int, ...], Group], Outcome] = Memo(lambda key: self._outcome(*key), 200)

    def _outcome(self, own: tuple[int, ...], group: Group) -> Outcome:
        return outcome(self.board, self.watcher, self._alone(own), group)

    def _alone(self, own: Sequence[int]) -> Masks:
        masks = [self.board.full] * len(self.board.cells)
        for cell, mask in zip(self.watcher.cells, own, strict=True):
            masks[cell] = mask
        return masks

    def _groups(self, grid: Grid) -> list[Group]:
        classes: dict[int, list[tuple[int, bool]]] = {}
        for cell in self.watcher.cells:
            if self.board.shade_of(grid.masks[cell]) is None:
                root, flip = grid.relations.find(cell)
                classes.setdefault(root, []).append((cell, flip))
        return [tuple((cell, flip != cells[0][1]) for cell, flip in cells) for cells in classes.values()]

    def ties(self, grid: Grid, technique: Technique) -> Iterator[Deduction]:
        groups, own = self._groups(grid), tuple(grid.masks[cell] for cell in self.watcher.cells)
        tied: set[int] = set()
        for group in groups if groups[1:] else ():
            grid.clock.spend(self.watcher.cost)
            if group[0][0] not in tied and (ties := self._outcomes[own, group].ties):
                ties = tuple({grid.relations.find(cell)[0]: (cell, flip) for cell, flip in ties}.values())
                tied.update(cell for other, _ in ties for cell in grid.relations.class_of(other))
                yield from self._deductions(grid, technique, own, group, Outcome(ties, ()))

    def digits(self, grid: Grid, technique: Technique) -> Iterator[Deduction]:
        own = tuple(grid.masks[cell] for cell in self.watcher.cells)
        for group in (group for group in self._groups(grid) if group[1:]):
            grid.clock.spend(self.watcher.cost)
            if cuts := self._outcomes[own, group].cuts:
                yield from self._deductions(grid, technique, own, group, Outcome((), cuts))

    def _deductions(
        self, grid: Grid, technique: Technique, own: Sequence[int], group: Group, found: Outcome
    ) -> Iterator[Deduction]:
        masks = self._alone(own)
        for part in self._parts(masks, group, found):
            loose, few = self._loosened(masks, group, part)
            grid.clock.spend(2 * self.watcher.cost * (len(own) + len(group)))
            links = dict.fromkeys(link for cell, _ in few[1:] for link in grid.relations.chain(few[0][0], cell))
            known = [f for c in self.watcher.cells for f in plainest(self.board, c, self.board.full ^ loose[c])]
            facts: list[Fact] = [Related(few[0][0], cell, flip) for cell, flip in part.ties]
            facts += [Lacks(cell, cut) for cell, cut in part.cuts]
            traces = tuple(Trace("opposite" if flip else "alike", (few[0][0], cell)) for cell, flip in few[1:])
            reason = partial(self._reason, masks, few, part)
            yield Deduction(technique, (*links, *known), tuple(facts), reason, self.watcher.clues, Marks(traces=traces))

    def _wanted(self, masks: Masks, group: Group, found: Outcome, shaded: bool) -> Cuts:
        """What one case must remove."""
        held = shaded_as(self.board, masks, group, shaded)
        cuts = (*found.cuts, *((cell, self.board.shade_mask(shaded == flip)) for cell, flip in found.ties))
        return tuple((cell, cut & held[cell]) for cell, cut in cuts if cut & held[cell])

    def _holds(self, masks: Masks, group: Group, found: Outcome) -> bool:
        cases = ((narrowed(self.board, self.watcher, masks, group, shaded), shaded) for shaded in SHADES)
        return not any(
            case[cell] & cut
            for case, shaded in cases
            if case
            for cell, cut in self._wanted(masks, group, found, shaded)
        )

    def _parts(self, masks: Masks, group: Group, found: Outcome) -> list[Outcome]:
        """The outcome in parts that are short enough to tell."""
        if len(self._reason(masks, group, found)) < _LONGEST:
            return [found]
        if len(found.ties) + len(found.cuts) > 1:
            singles = [Outcome((tie,), ()) for tie in found.ties] + [Outcome((), (cut,)) for cut in found.cuts]
            return [part for single in singles for part in self._parts(masks, group, single)]
        board, digits = self.board, []
        for cell, cut in found.cuts:
            digits += [Outcome((), ((cell, cut & board.spread(1 << rank)),)) for rank in members(board.ranks(cut))]
        return [part for part in digits if len(self._reason(masks, group, part)) < _LONGEST]

    def _loosened(self, masks: Masks, group: Group, found: Outcome) -> tuple[Masks, Group]:
        """The candidates and the relations that the outcome rests on."""
        for member in group[1:]:
            if self._holds(masks, fewer := tuple(other for other in group if other != member), found):
                group = fewer if len(self._reason(masks, fewer, found)) < _LONGEST else group
        loose = masks.copy()
        for cell in self.watcher.cells:
            loose[cell] = self.board.full
            if not self._holds(loose, group, found):
                loose[cell] = masks[cell]
        return loose, group

    def _reason(self, masks: Masks, group: Group, found: Outcome) -> str:
        mirrored = self._mirrored(masks, group)
        cases = [(shaded, wanted) for shaded in SHADES if (wanted := self._wanted(masks, group, found, shaded))]
        sentences = self._relations(group)
        for shaded, wanted in cases[-1:] if mirrored else cases:
            sentences.append(self._supposing(group, shaded, () if cases[1:] else wanted))
            sentences += self._case(shaded_as(self.board, masks, group, shaded), wanted, sentences)
        return " ".join([*sentences, *["The other shade mirrors this."] * mirrored])

    def _relations(self, group: Group) -> list[str]:
        board = self.board
        alike, unlike = ([cell for cell, flip in group if flip == side] for side in (False, True))
        known = [f"{named(board, alike, most=5)} are alike"] if alike[1:] else []
        if unlike:
            verb = "are" if unlike[1:] else "is"
            known.append(f"{named(board, unlike, most=5)} {verb} opposite to {board.names[alike[0]]}")
        return [f"{joined(known)}."] if known else []

    def _supposing(self, group: Group, shaded: bool, cuts: Cuts) -> str:
        """A case's opening. It also gives the shade of a related cell in `cuts`, for a case that is told alone."""
        board = self.board
        shown = [group[0], *[member for member in group[1:] if member[0] in dict(cuts)][:1]]
        return f"Take {listed(f'{board.names[cell]} as {board.shade_word(shaded != flip)}' for cell, flip in shown)}."

    def _case(self, held: Masks, wanted: Cuts, said: Sequence[str]) -> list[str]:
        """The sentences of one case, without the clue's rule where it has been `said`."""
        watcher, sentences = self.watcher, list[str]()
        ideas = [None] if watcher.narrow(held) is None else watcher.ideas(held, wanted)
        for idea in ideas:
            rule, *rest = re.split(r"(?<=\.) ", watcher.explain(held, idea).text)
            sentences += rest if rest and rule in (*said, *sentences) else [rule, *rest]
        return sentences

    def _mirrored(self, masks: Masks, group: Group) -> bool:
        """Whether the two cases are one argument with the shades swapped."""
        board, cells = self.board, self.watcher.cells
        one, other = (narrowed(board, self.watcher, masks, group, shaded) for shaded in SHADES)
        if one is None or other is None or any(masks[cell] != board.spread(board.ranks(masks[cell])) for cell in cells):
            return False
        return all(one[cell] == (other[cell] >> board.size | other[cell] << board.size) & board.full for cell in cells)


def case_finders(board: Board, watchers: Sequence[Watcher]) -> Iterator[Finder]:
    cases = [ShadeCases(board, watcher) for watcher in watchers]

    def ties(grid: Grid) -> Iterator[Deduction]:
        return (found for case in cases for found in case.ties(grid, catalogue.LINE_SHADES))

    def digits(grid: Grid) -> Iterator[Deduction]:
        return (found for case in cases for found in case.digits(grid, catalogue.RELATED_DIGITS))

    if cases:
        yield from (Finder(catalogue.LINE_SHADES, ties), Finder(catalogue.RELATED_DIGITS, digits))
