"""Following a supposition to its end as fast as possible, keeping no reasons."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from stepsolver.core.board import Board, Masks
from stepsolver.core.clock import Clock
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Cuts, Watcher

_WIDEST_CACHED = 40
_MOST_CACHED = 9_000_000
"""Cache entries are weighed by their cells plus an overhead. This many take about 100 MB."""
_ENTRY_OVERHEAD = 24
_HEAVY = 100
"""A watcher that costs more than this waits for the lighter ones in a long trial."""
_UNSEEN: Cuts = ((-1, 0),)


class _Digits(dict[int, int]):
    """A mask's digits in every shade."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __missing__(self, mask: int) -> int:
        self[mask] = self._board.spread(self._board.ranks(mask))
        return self[mask]


class Engine:
    """Runs watchers, cheapest first. Sets of watchers are integers, indexed by position in `watchers`.

    Position 0 is kept for the relations between shades, which change as the solve goes on.
    """

    def __init__(self, rules: Rules, ties: Watcher, watchers: Iterable[Watcher], clock: Clock) -> None:
        self.rules, self.board, self.clock = rules, rules.board, clock
        self.watchers = [ties, *sorted(watchers, key=lambda watcher: watcher.cost)]
        self.light = sum(1 << i for i, watcher in enumerate(self.watchers) if watcher.cost <= _HEAVY)
        self.digits = _Digits(self.board)
        self.lone = frozenset(self.board.spread(1 << rank) for rank in range(self.board.size))
        self._caches: list[dict[object, Cuts | None]] = [{} for _ in self.watchers]
        self._cached = 0
        self._keys: list[Callable[[Masks], object] | None] = [None]
        self._keys += [itemgetter(*w.cells) if len(w.cells) <= _WIDEST_CACHED else None for w in self.watchers[1:]]
        self._wakes = {reads: [0] * len(self.board.cells) for reads in ("shades", "digits", "both")}
        for position, watcher in enumerate(self.watchers):
            for cell in watcher.cells:
                self._wakes[watcher.reads][cell] |= 1 << position

    def retie(self, ties: Watcher) -> None:
        self.watchers[0] = ties
        for cell in ties.cells:
            self._wakes["shades"][cell] |= 1

    def woken(self, cell: int, old: int, new: int) -> int:
        wakes, light = self._wakes, self.board.unshaded
        awake = wakes["both"][cell]
        if self.digits[old] != self.digits[new]:
            awake |= wakes["digits"][cell]
        if old > light and old & light and (new <= light or not new & light):
            awake |= wakes["shades"][cell]
        return awake

    def narrow(self, position: int, masks: Masks) -> Cuts | None:
        key_of = self._keys[position]
        if key_of and (cuts := self._caches[position].get(key := key_of(masks), _UNSEEN)) is not _UNSEEN:
            self.clock.work += 1
            return cuts
        return self._compute(position, masks, key if key_of else None)

    def _compute(self, position: int, masks: Masks, key: object) -> Cuts | None:
        watcher = self.watchers[position]
        self.clock.spend(watcher.cost + 2)
        cuts = watcher.narrow(masks)
        if key is not None:
            self._cached += len(watcher.cells) + _ENTRY_OVERHEAD
            if self._cached > _MOST_CACHED:
                self._cached = 0
                for cache in self._caches:
                    cache.clear()
            self._caches[position][key] = cuts
        return cuts

    def settle(self, masks: Masks, cuts: Sequence[tuple[int, int]], awake: int = 0) -> bool:
        """Remove `cuts` from `masks`, and all that follows. False if a rule breaks.

        This is the hottest loop of the program, so `woken` and `narrow` are written out in it.
        """
        any_change, digit_change, shade_change = (self._wakes[reads] for reads in ("both", "digits", "shades"))
        digits, lone, peers, light = self.digits, self.lone, self.rules.peer_lists, self.board.unshaded
        keys, caches = self._keys, self._caches
        waiting, work = list(cuts), 5
        try:
            while True:
                while waiting:
                    cell, cut = waiting.pop()
                    old = masks[cell]
                    if old & cut:
                        work += 1
                        masks[cell] = new = old & ~cut
                        if not new:
                            return False
                        awake |= any_change[cell]
                        if old > light and old & light and (new <= light or not new & light):
                            awake |= shade_change[cell]
                        if (left := digits[new]) != digits[old]:
                            awake |= digit_change[cell]
                            if left in lone:
                                waiting += [(peer, left) for peer in peers[cell] if masks[peer] & left]
                if not awake:
                    return True
                work += 1
                first = awake & -awake
                awake ^= first
                position = first.bit_length() - 1
                key_of = keys[position]
                key = key_of(masks) if key_of else None
                found = caches[position].get(key, _UNSEEN)
                if found is _UNSEEN:
                    found = self._compute(position, masks, key)
                if found is None:
                    return False
                waiting += found
        finally:
            self.clock.work += work
