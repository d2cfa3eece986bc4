"""The earlier contract of techniques, until every family has moved to `propagator.py`."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import Any, Literal, NamedTuple

from stepsolver.engine import propagator as new
from stepsolver.engine.propagator import Propagator
from stepsolver.engine.removals import beyond, merged, present, shared
from stepsolver.model.board import Masks
from stepsolver.model.deduction import NO_MARKS, Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules

Cuts = tuple[tuple[int, int], ...]
"""Candidates to remove: pairs of a cell and a mask, each cell once."""


class Reason(NamedTuple):
    """The argument in whole sentences, without the closing "So ...".

    `technique` renames the step, and `clues` are cited besides the watcher's own.
    """

    text: str
    marks: Marks = NO_MARKS
    technique: Technique | None = None
    clues: tuple[int, ...] = ()


class Watcher(Propagator):
    """A pure function from the candidates of `cells` to removals.

    A watcher never lists its premises. They are found afterwards, and only for steps that are kept, by forgetting
    facts for as long as `proves` still holds. So `narrow` must be sound for *any* masks, must read no cell outside
    `cells`, and may rely on nothing but the base rules and `clues`. Results are cached by the masks of `cells`.

    cost:    the work of one uncached call, in microseconds, roughly. Trials run cheap watchers first.
    reads:   "shades" if only shades matter to it, "digits" if only digits do.
    used:    where it runs. A weak, easy form belongs on the ladder only, and the full form in both.
    simpler: weaker watchers, easiest first. A step is told by the first that proves it.
    """

    technique: Technique
    cells: tuple[int, ...]
    clues: tuple[int, ...] = ()
    cost: int = 10
    reads: Literal["shades", "digits", "both"] = "both"
    simpler: tuple["Watcher", ...] = ()

    variables: Any = property(lambda self: self.cells)
    easier: Any = property(lambda self: self.simpler)
    wakes_on: Any = property(lambda self: "anything" if self.reads == "both" else self.reads)

    def infer(self, grid: Grid) -> Iterable[new.Inference]:
        masks = grid.masks[: len(grid.board.cells)]
        if (cuts := self.narrow(masks)) == ():
            return ()
        return (new.Inference(cuts or (), partial(self._new_reason, masks), partial(self.ideas, masks)),)

    def _new_reason(self, masks: Masks, wanted: Cuts) -> new.Reason:
        words: Any = partial(self.explain, masks, wanted or None)
        return new.Reason(words, reads=list(self.evidence(masks, wanted or None)))

    def covering(self, grid: Grid, wanted: Cuts) -> new.Inference | None:
        masks = grid.masks[: len(grid.board.cells)]
        if not self.shows(masks, wanted or None):
            return None
        cuts = merged((*(self.narrow(masks) or ()), *present(masks, wanted))) if wanted else ()
        return new.Inference(cuts, partial(self._new_reason, masks), partial(self.ideas, masks))

    def proves(self, grid: Grid, wanted: Cuts) -> bool:
        return self.shows(grid.masks[: len(grid.board.cells)], wanted or None)

    @abstractmethod
    def narrow(self, masks: Masks) -> Cuts | None:
        """The candidates in `masks` that cannot be, or None if the rule is broken. No mask passed in is empty.

        Cuts may fall outside `cells`, as for a digit that a line must hold. Those are given whether or not they are
        still in `masks`, which must not be read there.
        """

    @abstractmethod
    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        """Why `wanted` can be removed or, for None, why the rule is broken. `proves(masks, wanted)` holds.

        `masks` is the grid as the reader sees it, and every candidate of `wanted` is in it.
        """

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """Split removals into those that share one argument. Each part becomes a step."""
        return (wanted,)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        """Whether `narrow` removes all of `wanted` that is left. Override it where one claim is quicker to test."""
        cuts = self.narrow(masks)
        if cuts is None or wanted is None:
            return cuts is None and wanted is None
        removed = dict(cuts)
        return not any(masks[cell] & mask & ~removed.get(cell, 0) for cell, mask in wanted)

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        """The cells that the argument may rest on. A watcher of many cells narrows this to save time."""
        return self.cells

    def focused(self, masks: Masks, wanted: Cuts | None) -> "Watcher":
        """A watcher that proves `wanted` from fewer clues. A watcher of many clues overrides this."""
        return self


def emptying(reason: Reason, cell_name: str) -> Reason:
    """The reason for some removals, ended as a contradiction because they were a cell's last candidates."""
    return reason._replace(text=f"{reason.text} That leaves nothing for {cell_name}.")


class _Adapted(Watcher):
    def __init__(self, rules: Rules, propagator: Propagator) -> None:
        self._grid, self._inner, self._area = Grid.empty(rules), propagator, len(rules.board.cells)
        self.technique, self.clues, self.cost = propagator.technique, propagator.clues, propagator.cost
        self.cells = tuple(variable for variable in propagator.variables if variable < self._area)
        self.simpler, self.used = tuple(as_watcher(rules, form) for form in propagator.easier), propagator.used

    def _at(self, masks: Masks) -> Grid:
        return self._grid.with_masks(masks[: self._area] + self._grid.masks[self._area :])

    def narrow(self, masks: Masks) -> Cuts | None:
        found = self._inner.inferences(self._at(masks))
        cuts = merged(cut for inference in found for cut in inference.removals if cut[0] < self._area)
        return None if (found and not found[0].removals) or any(masks[cell] == cut for cell, cut in cuts) else cuts

    def _parts(self, masks: Masks, wanted: Cuts) -> Iterable[tuple[new.Inference, Cuts]]:
        for inference in self._inner.inferences(self._at(masks)):
            if not inference.removals:
                yield inference, ()
            elif part := shared(wanted, inference.removals):
                yield from ((inference, idea) for idea in inference.ideas(part))
                wanted = beyond(wanted, part)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return [idea for _, idea in self._parts(masks, wanted)]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        cells = tuple((cell, masks[cell]) for cell in self.cells)
        reasons = [inference.reason(idea) for inference, idea in self._parts(masks, wanted or cells)]
        told = [reason.words() for reason in reasons]
        clues = tuple(clue for reason in reasons for clue in reason.clues or ())
        return Reason(" ".join(wording.text for wording in told), told[0].marks, told[0].technique, clues)


def as_watcher(rules: Rules, propagator: Propagator) -> Watcher:
    return propagator if isinstance(propagator, Watcher) else _Adapted(rules, propagator)
