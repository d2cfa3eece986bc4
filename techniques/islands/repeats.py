"""Islands on which no digit repeats."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.islands import words
from stepsolver.techniques.islands.digit_sets import Fit, fit
from stepsolver.techniques.islands.island_map import IslandMap, IslandPropagator, island_map
from stepsolver.techniques.islands.island_rules import IslandRules, island_rules

NO_REPEATS = Technique(
    "island-repeats",
    "No repeats on an island",
    1.7,
    "Where no digit repeats on an island, a digit placed on one leaves its other cells. A neighbour that would bring "
    "a repeat, by its own digit or by joining more land, is water. So is one that would make the island larger "
    "than the number of digits.",
)
SUBSETS = Technique(
    "island-subset",
    "Subset on an island",
    3.0,
    "An island without repeats works like part of a house. Cells on it that have only as many digits between them "
    "use those digits up, and so does a house whose places for a digit all lie on the island.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    if island_rules(rules).distinct:
        subsets = IslandSubsets(rules)
        subsets.easier = (NoRepeats(rules),)
        yield subsets


class NoRepeats(IslandPropagator):
    """The cells of a group, with any cell that joins it and the groups that come with that cell, all differ."""

    technique = NO_REPEATS
    cost = 100

    def ranks(self, mask: int) -> int:
        """What a land cell's ranks are taken to be. This form reads only cells that have a single digit."""
        return self.board.unshaded if mask & mask - 1 else mask

    def infer(self, grid: Grid) -> Iterator[Inference]:
        known, rules, once, twice = island_map(grid), self.islands.distinct, 0, 0
        for group in known.groups:
            exits = known.exits(group)
            once, twice = once | exits, twice | once & exits
            if not (found := self.filled(grid, members(group))):
                yield Inference(BROKEN, self.because(group, rules, self._words, grid, group))
                continue
            if removals := known.keeping(group, found.cells) + known.limiting(exits, ~found.certain):
                yield Inference(removals, self.because(group, rules, self._words, grid, group))
            yield from self.located(known, group, found)
        for cell in members(twice):
            groups = known.joined(1 << cell) ^ 1 << cell
            found = self.filled(grid, members(groups))
            if removals := known.limiting(1 << cell, ~found.certain if found else 0):
                yield Inference(removals, self.because(groups, rules, self._words, grid, groups))

    def located(self, known: IslandMap, group: int, found: Fit) -> Iterator[Inference]:
        """What follows from where a group's digits lie. Placed digits add nothing to the sudoku rules."""
        yield from ()

    def filled(self, grid: Grid, cells: Sequence[int]) -> Fit | None:
        return fit(self.plane, (), tuple([self.ranks(grid.masks[cell]) for cell in cells]), 0, 0, True)

    def crowd(self, grid: Grid, cells: int, needs: dict[int, int]) -> tuple[list[int], int]:
        """The fewest cells that use up the ranks that `needs` has for each other cell, and all the ranks they use."""

        def used(crowd: Sequence[int], besides: int = -1) -> int:
            found = self.filled(grid, [cell for cell in crowd if cell != besides])
            return found.certain if found else -1

        if self.filled(grid, whole := members(cells)):
            needs = {cell: ranks & used(whole, cell) for cell, ranks in needs.items()}
            crowd = needed(whole, lambda fewer: not any(ranks & ~used(fewer, cell) for cell, ranks in needs.items()))
        else:
            crowd = needed(whole, lambda fewer: not self.filled(grid, fewer))
        return crowd, union(self.ranks(grid.masks[cell]) for cell in crowd)

    def _words(self, islands: IslandRules, grid: Grid, groups: int, cells: int) -> Wording:
        needs = {cell: grid.masks[cell] for cell in members(cells)}
        return words.used_up(islands, groups, self.crowd(grid, groups, needs), cells)


class IslandSubsets(NoRepeats):
    """As with placed digits, but from all candidates; and a house can confine a digit to one island."""

    technique = SUBSETS
    cost = 140

    def ranks(self, mask: int) -> int:
        return mask

    def located(self, known: IslandMap, group: int, found: Fit) -> Iterator[Inference]:
        full = group.bit_count() == self.board.size
        held = {rank: found.places(group, rank) for rank in members(found.certain)}
        for places, removals in known.claims({rank: own for rank, own in held.items() if own & own - 1 or full}):
            yield Inference(removals, partial(self._holding, known, group, places))
        for house, elsewhere in _houses_across(self.board, group):
            ranks = self.board.unshaded ^ self.board.ranks(union(map(known.masks.__getitem__, elsewhere)))
            if ranks and (removals := known.limiting(self.plane.grow(group) & ~house.bits, ~ranks)):
                yield Inference(removals, partial(self._confining, group, house))

    def _holding(self, known: IslandMap, group: int, places: dict[int, int], wanted: Removals) -> Reason:
        lost = self.board.ranks_cut(wanted)
        places = {rank: own for rank, own in places.items() if lost >> rank & 1} if len(places) > 1 else places
        crowd = self.crowd(known.grid, group, {-1: bitset(places)})
        return self.because(group, self.islands.distinct, words.holds, group, crowd, places)(wanted)

    def _confining(self, group: int, house: House, wanted: Removals) -> Reason:
        ranks = union(mask for _, mask in wanted)
        return self.because(group | house.bits, self.islands.distinct, words.confined, group, house, ranks)(wanted)


@lru_cache(maxsize=1 << 10)
def _houses_across(board: Board, group: int) -> list[tuple[House, tuple[int, ...]]]:
    """The houses that hold two or more cells of a group, each with its other cells."""
    return [(house, members(house.bits & ~group)) for house in board.houses if (house.bits & group).bit_count() > 1]
