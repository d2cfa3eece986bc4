"""One way of satisfying a clue, tried against the grid."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from stepsolver.core.board import Masks
from stepsolver.core.primitives import Primitive
from stepsolver.core.watcher import Cuts, Reason, Watcher

Fullest = Callable[[Primitive], Watcher]
Needs = Sequence[tuple[int, int]]

_MOST_REMEMBERED = 400


class Option:
    """Holds when each cell of `needs` is in its mask and every primitive holds.

    Most changes to a clue leave most of its options as they were, so results are remembered here.
    """

    def __init__(self, needs: Needs, primitives: Iterable[Primitive], fullest: Fullest, label: str = "") -> None:
        self.needs, self.label = needs, label
        self.watchers = [fullest(primitive) for primitive in primitives]
        self._keys = [itemgetter(*watcher.cells) if watcher.cells else lambda _: () for watcher in self.watchers]
        self._results: list[dict[object, Cuts | None]] = [{} for _ in self.watchers]

    def fits(self, masks: Masks) -> bool:
        """Whether the needs alone can be met."""
        return all(masks[cell] & mask for cell, mask in self.needs)

    def within_needs(self, masks: Masks) -> Masks:
        masks = masks.copy()
        for cell, mask in self.needs:
            masks[cell] &= mask
        return masks

    def outcome(self, masks: Masks) -> Masks | None:
        """The candidates that are left under this option; None if it is impossible."""
        for cell, mask in self.needs:
            if not masks[cell] & mask:
                return None
        masks = self.within_needs(masks)
        for watcher, key_of, results in zip(self.watchers, self._keys, self._results, strict=True):
            if (key := key_of(masks)) not in results:
                if len(results) > _MOST_REMEMBERED:
                    results.clear()
                results[key] = watcher.narrow(masks)
            if (cuts := results[key]) is None:
                return None
            for cell, cut in cuts:
                masks[cell] &= ~cut
                if not masks[cell]:
                    return None
        return masks

    def reason(self, masks: Masks, wanted: Cuts | None) -> Reason | None:
        """One primitive's own words for why, under this option, `wanted` goes or the rule breaks."""
        masks = self.within_needs(masks)
        if wanted is not None and not (wanted := tuple((c, cut & masks[c]) for c, cut in wanted if cut & masks[c])):
            return None
        for watcher in (w for strongest in self.watchers for w in (*strongest.simpler, strongest)):
            if watcher.proves(masks, wanted) and (not wanted or len(list(watcher.ideas(masks, wanted))) == 1):
                return watcher.explain(masks, wanted)
        return None


def cuts_between(masks: Masks, cells: Iterable[int], kept: Masks) -> Cuts:
    return tuple((cell, masks[cell] & ~kept[cell]) for cell in cells if masks[cell] & ~kept[cell])
