"""Running propagators until they are quiet."""

from collections.abc import Callable, Iterable
from itertools import chain
from operator import itemgetter

from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.propagator import Inference, Propagator
from stepsolver.engine.removals import removals_of
from stepsolver.model.board import Masks, Removals
from stepsolver.model.facts import cells_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo

_WIDEST_CACHED = 40
_ENTRY_OVERHEAD = 24
_SELDOM = 6
_FEW_DIGITS = 3
_UNSEEN: Removals = ((-1, 0),)


class Engine:
    """Runs propagators, cheapest first. Sets of them are integers, indexed by position in `propagators`.

    `grid` supplies the rules, the clock and the relations between shades; positions are given as masks.
    """

    def __init__(self, grid: Grid, propagators: Iterable[Propagator]) -> None:
        self.rules, self.board, self.clock = grid.rules, grid.board, grid.clock
        board = self.board
        self.propagators = sorted(propagators, key=lambda p: p.cost * (_SELDOM if p.seldom else 1))
        self.light = self._where(lambda propagator: propagator.cost <= BUDGETS.heavy_propagator)
        self.relating = self._where(lambda propagator: propagator.wakes_on == "relations")
        self.digits = Memo[int, int](lambda mask: board.spread(board.ranks(mask)), 1 << 18)
        """A cell's digits in every shade."""
        self.lone = frozenset(board.spread(1 << rank) for rank in range(board.size))
        self._results: list[dict[object, Removals | None]] = [{} for _ in self.propagators]
        self._weight = 0
        self._inferences: dict[tuple[int, object], list[Inference]] = {}
        self._keys: list[Callable[[Masks], object] | None] = [
            itemgetter(*p.variables) if 0 < len(p.variables) <= _WIDEST_CACHED and p.wakes_on != "relations" else None
            for p in self.propagators
        ]
        self._costs = [propagator.cost + 2 for propagator in self.propagators]
        self._credit, self._alert = [BUDGETS.slight_changes] * len(self.propagators), -1
        self._few = board.spread((1 << _FEW_DIGITS) - 1).bit_count()
        self._any, self._digit, self._shade = ([0] * len(grid.masks) for _ in range(3))
        for position, propagator in enumerate(self.propagators):
            wakes = {"anything": self._any, "digits": self._digit, "shades": self._shade}.get(propagator.wakes_on)
            for variable in propagator.variables:
                if variable >= len(board.cells):
                    self._any[variable] |= 1 << position
                elif wakes:
                    wakes[variable] |= 1 << position
        self.relate(grid)

    def _where(self, test: Callable[[Propagator], bool]) -> int:
        return sum(1 << position for position, propagator in enumerate(self.propagators) if test(propagator))

    def relate(self, grid: Grid) -> None:
        """Take up this grid's relations."""
        self.grid = grid
        for cells in grid.relations.classes():
            for cell in cells:
                self._shade[cell] |= self.relating
        for cell in (*chain(*grid.relations.equal.classes()), *cells_of(grid.relations.unequal)):
            self._digit[cell] |= self.relating
        for lemma in grid.relations.lemmas:
            for variable, _ in removals_of(self.board, (*lemma.conditions, *lemma.results)):
                self._any[variable] |= self.relating

    def reads(self, variable: int) -> bool:
        return bool(self._any[variable])

    def woken(self, variable: int, old: int, new: int) -> int:
        awake, light = self._any[variable], self.board.unshaded
        if variable < len(self.board.cells):
            if self.digits[old] != self.digits[new]:
                awake |= self._digit[variable]
            if old > light and old & light and (new <= light or not new & light):
                awake |= self._shade[variable]
        return awake

    def inferences(self, position: int, grid: Grid) -> list[Inference]:
        """What a propagator finds, with reasons. Removals may be gone already."""
        masks, key_of = grid.masks, self._keys[position]
        key = key_of(masks) if key_of else None
        known = self._results[position].get(key, _UNSEEN)
        self.clock.work += 1
        if known is not _UNSEEN and known is not None and not any(masks[v] & mask for v, mask in known):
            return []
        if (found := self._inferences.get((position, key))) is None:
            found = self._compute(position, grid, key)[1]
            if found and key_of:
                if len(self._inferences) > BUDGETS.cached_inferences:
                    self._inferences.clear()
                self._inferences[position, key] = found
        return found

    def _compute(self, position: int, grid: Grid, key: object) -> tuple[Removals | None, list[Inference]]:
        """All of a propagator's removals, or None for a broken rule, and the inferences that make them."""
        propagator = self.propagators[position]
        self.clock.spend(self._costs[position])
        removals: Removals | None = ()
        found: list[Inference] = []
        for inference in propagator.infer(grid):
            assert isinstance(inference, Inference) and removals is not None
            if not inference.removals:
                removals, found = None, [inference]
                break
            removals += inference.removals
            found.append(inference)
        if key is not None:
            self._weight += len(propagator.variables) + _ENTRY_OVERHEAD
            if self._weight > BUDGETS.cached_results:
                self._weight = 0
                for results in self._results:
                    results.clear()
            self._results[position][key] = removals
        return removals, found

    def renew(self, credit: int) -> None:
        """Let every propagator spend at least this much work on slight changes again."""
        self._credit, self._alert = [max(own, credit) for own in self._credit], -1

    def settle(self, masks: Masks, removals: Iterable[tuple[int, int]], awake: int = 0) -> bool:
        """Make `removals` in `masks`, and what follows. False if a rule breaks.

        This is the hottest loop of the program, so `woken` is written out in it, and it leaves no trail: few
        suppositions break a rule. A propagator is not woken by what it says itself about a quantity.

        Most changes are *slight*: they decide no shade and leave a cell many digits. Most propagators never make
        anything of those, so each is woken by them only while its finds pay for its work. A `Run` wakes them all.
        """
        any_change, digit_change, shade_change = self._any, self._digit, self._shade
        digits, lone, peers, light = self.digits, self.lone, self.rules.peer_lists, self.board.unshaded
        keys, results, area, few = self._keys, self._results, len(self.board.cells), self._few
        waiting, work, running, stirred, grid = list(removals), 5, 0, 0, None
        try:
            while True:
                while waiting:
                    variable, cut = waiting.pop()
                    old = masks[variable]
                    if old & cut:
                        work += 1
                        masks[variable] = new = old & ~cut
                        if not new:
                            return False
                        grid, woken = None, any_change[variable]
                        if variable >= area:
                            awake |= woken & ~running
                            continue
                        if (left := digits[new]) != digits[old]:
                            woken |= digit_change[variable]
                            if left in lone:
                                waiting += [(peer, left) for peer in peers[variable] if masks[peer] & left]
                        if old > light and old & light and (new <= light or not new & light):
                            awake |= woken | shade_change[variable]
                        elif left.bit_count() <= few:
                            awake |= woken
                        else:
                            stirred |= woken
                if not (due := awake | stirred & self._alert):
                    return True
                work += 1
                position = (running := due & -due).bit_length() - 1
                key_of = keys[position]
                key = key_of(masks) if key_of else None
                found = results[position].get(key, _UNSEEN)
                if fresh := found is _UNSEEN:
                    grid = grid or self.grid.with_masks(masks.copy())
                    found = self._compute(position, grid, key)[0]
                if found is None:
                    return False
                stirred &= ~running
                if running & awake:
                    awake ^= running
                elif found and any(masks[variable] & cut for variable, cut in found):
                    self._credit[position] += BUDGETS.slight_find
                else:
                    self._credit[position] = credit = self._credit[position] - fresh * self._costs[position] - 1
                    if credit < 0:
                        self._alert ^= running
                waiting += found
        finally:
            self.clock.work += work
