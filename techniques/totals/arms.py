"""Sets of totals carried along cells, and along arms that stop at the first cell that does not match."""

from collections.abc import Sequence
from functools import lru_cache

from stepsolver.model.bitset import bitset
from stepsolver.model.board import Masks, Removals
from stepsolver.model.primitives import Table

_REMEMBERED = 1 << 12


class Amounts:
    """What some candidates add to a total. `classes` has each amount, with the mask of the candidates that add it."""

    def __init__(self, table: Table, within: int) -> None:
        candidates = [candidate for candidate in range(len(table)) if within >> candidate & 1]
        amounts = sorted({table[candidate] for candidate in candidates})
        self.classes = [(amount, bitset(c for c in candidates if table[c] == amount)) for amount in amounts]
        self.advance, self.retreat = lru_cache(_REMEMBERED)(self._advance), lru_cache(_REMEMBERED)(self._retreat)

    def _advance(self, totals: int, mask: int) -> int:
        further = 0
        for amount, giving in self.classes:
            if mask & giving:
                further |= totals << amount if amount >= 0 else totals >> -amount
        return further

    def _retreat(self, before: int, needed: int, mask: int) -> tuple[int, int]:
        """The totals of `before` that one cell can turn into a needed one, and the candidates that do it."""
        earlier = kept = 0
        for amount, giving in self.classes:
            if mask & giving and (fitting := before & (needed >> amount if amount >= 0 else needed << -amount)):
                earlier |= fitting
                kept |= mask & giving
        return earlier, kept


amounts_of = lru_cache(maxsize=64)(Amounts)


class Arms:
    """Arms whose cells add `weights` for as long as they are in `match`. Digits may repeat."""

    def __init__(self, weights: Table, match: int) -> None:
        self._seen, self._blocks = amounts_of(weights, match), ~match

    def along(self, masks: Masks, arm: Sequence[int], lengths: int, running: int) -> tuple[int, list[int]]:
        """The totals once this arm has stopped at one of these lengths, and those with which it reaches each cell."""
        stopped, arrivals = 0, []
        for length, cell in enumerate(arm):
            arrivals.append(running)
            if masks[cell] & self._blocks and lengths >> length & 1:
                stopped |= running
            if not (running := self._seen.advance(running, masks[cell])):
                break
        return stopped | running * (lengths >> len(arm) & 1), arrivals

    def back(
        self, masks: Masks, arm: Sequence[int], lengths: int, arrivals: list[int], needed: int
    ) -> tuple[int, int, Removals]:
        """For an arm that is to end on a needed total: the totals that may come before, its lengths, its removals."""
        onward, fitting = needed * (lengths >> len(arm) & 1), 0
        removals: Removals = ()
        for length in reversed(range(len(arrivals))):
            mask = masks[arm[length]]
            onward, kept = self._seen.retreat(arrivals[length], onward, mask)
            fitting |= (length + 1 == len(arm) and onward != 0) << len(arm)
            if mask & self._blocks and lengths >> length & 1 and (stopping := arrivals[length] & needed):
                # The arm may stop here, which frees every cell beyond.
                onward, kept, removals, fitting = (
                    onward | stopping,
                    kept | mask & self._blocks,
                    (),
                    fitting | 1 << length,
                )
            if kept != mask:
                removals += ((arm[length], mask ^ kept),)
        return onward, fitting, removals
