"""Techniques that watch a fixed set of cells. They serve the ladder and trials alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal, NamedTuple

from stepsolver.core.board import Masks
from stepsolver.core.deduction import NO_MARKS, Marks, Technique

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


class Watcher(ABC):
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
    used: Literal["ladder", "trials", "both"] = "both"
    simpler: tuple["Watcher", ...] = ()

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

    def proves(self, masks: Masks, wanted: Cuts | None) -> bool:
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
