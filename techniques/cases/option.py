"""One way of satisfying a clue, tried against the grid."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.primitives import Primitive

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

    def would_keep(self, masks: Masks, wanted: Cuts) -> bool:
        """Whether the needs alone leave any of the wanted removals undone."""
        inside = self.within_needs(masks)
        return any(inside[cell] & cut for cell, cut in wanted)

    def reasons(self, masks: Masks, wanted: Cuts | None) -> list[Reason]:
        """The primitives' own words for why, under this option, `wanted` goes or the rule breaks.

        One primitive tells it all if it can. Otherwise each tells its part, in the order of `outcome`.
        """
        masks = self.within_needs(masks)
        for watcher in self.watchers:
            if found := _told(watcher, masks, wanted and _present(masks, wanted)):
                return found
        told, skipped = [], list[tuple[Watcher, Masks, Cuts]]()
        start = masks
        for watcher in self.watchers:
            cuts = watcher.narrow(masks)
            part = None if cuts is None else _present(masks, _common(cuts, wanted or ()))
            if part != ():
                if not watcher.shows(start, part):
                    told += [reason for earlier in skipped for reason in _told(*earlier)]
                    skipped.clear()
                told += _told(watcher, masks, part)
            if cuts is None:
                break
            skipped += [(watcher, masks, _present(masks, cuts))] * (not part)
            masks = masks.copy()
            for cell, cut in cuts:
                masks[cell] &= ~cut
            if not all(masks):
                break
        return told


def _present(masks: Masks, cuts: Cuts) -> Cuts:
    return tuple((cell, cut & masks[cell]) for cell, cut in cuts if cut & masks[cell])


def _common(cuts: Cuts, others: Cuts) -> Cuts:
    gone = dict(cuts)
    return tuple((cell, cut & gone.get(cell, 0)) for cell, cut in others)


def _told(strongest: Watcher, masks: Masks, wanted: Cuts | None) -> list[Reason]:
    """The words of the easiest form of a watcher that proves `wanted`, an idea at a time; none if no form does."""
    for watcher in (*strongest.simpler, strongest) if wanted != () else ():
        if watcher.shows(masks, wanted):
            ideas = [None] if wanted is None else list(watcher.ideas(masks, wanted))
            if len(ideas) == 1 or watcher is strongest:
                return [watcher.explain(masks, idea) for idea in ideas]
    return []


def cuts_between(masks: Masks, cells: Iterable[int], kept: Masks) -> Cuts:
    return tuple((cell, masks[cell] & ~kept[cell]) for cell in cells if masks[cell] & ~kept[cell])
