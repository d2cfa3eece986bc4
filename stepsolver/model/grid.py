"""The candidate grid: what is known of every variable in one position."""

import math
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_

from stepsolver.model.board import Masks, Removals
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Excludes, Fact, Holds, Related, Relation, Shade, excluded
from stepsolver.model.geometry import plane_of
from stepsolver.model.memo import Once
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.relations import Relations
from stepsolver.model.rules import Rules


class Grid:
    """A grid does not change once a technique has seen it, so a reason may keep it. Sets of cells are integers.

    masks:     each variable's domain: the cells' candidates, then the quantities' values.
    relations: which cells are alike or opposite, or equal. There is such a variable for every two cells, and they
               follow from each other along chains, so they are kept apart from the masks.
    given:     the cells whose digit is given.
    ceiling:   no step rated above this is of use just now, so a search for long patterns may stop there.
    unique:    asks whether the puzzle is proven to have one solution. It may start the referee, so ask last.

    The other attributes are views of the masks, worked out when first read. On the ladder a digit or shade counts as
    known only once a step has concluded it, so there `apply` keeps `spots`, `holders`, `placed` and `settled`.
    """

    given = 0
    ceiling = math.inf
    unique: Callable[[], bool] = staticmethod(lambda: False)

    def __init__(self, rules: Rules, masks: Masks, clock: Clock, relations: Relations) -> None:
        self.rules, self.board, self.masks, self.clock, self.relations = rules, rules.board, masks, clock, relations

    @classmethod
    def empty(cls, rules: Rules, clock: Clock | None = None) -> "Grid":
        grid, board = cls(rules, list(rules.full), clock or Clock(), Relations()), rules.board
        grid.ranks = [board.unshaded] * len(board.cells) if board.shading or rules.quantities else grid.masks
        grid.spots, grid.holders = [board.everywhere] * board.size, [0] * board.size
        grid.placed, grid.settled = 0, 0 if board.shading else board.everywhere
        return grid

    @classmethod
    def start(cls, puzzle: Puzzle, clock: Clock | None = None) -> "Grid":
        grid = cls.empty(puzzle.rules, clock)
        for cell, digit in puzzle.givens:
            grid.apply(Holds(cell, digit - puzzle.board.low))
        for cell, shaded in puzzle.shades:
            grid.apply(Shade(cell, shaded))
        grid.given = grid.placed
        return grid

    # Other positions

    def with_masks(self, masks: Masks) -> "Grid":
        return Grid(self.rules, masks, self.clock, self.relations)

    def without(self, removals: Iterable[tuple[int, int]]) -> "Grid":
        masks = self.masks.copy()
        for variable, mask in removals:
            masks[variable] &= ~mask
        return self.with_masks(masks)

    def only(self, variables: Iterable[int]) -> "Grid":
        """The position in which nothing is known of any other variable."""
        masks = list(self.rules.full)
        for variable in variables:
            masks[variable] = self.masks[variable]
        return self.with_masks(masks)

    def gone(self, variables: Iterable[int]) -> Removals:
        """All that is known of some variables, as premises."""
        full, masks = self.rules.full, self.masks
        return tuple((variable, mask) for variable in variables if (mask := full[variable] & ~masks[variable]))

    # Views

    @Once
    def packed(self) -> int:
        """All candidates as one integer, with bit `candidate * cells + cell`."""
        return plane_of(self.board).pack(self.masks)

    @Once
    def planes(self) -> list[int]:
        """For each candidate, the cells that have it."""
        packed, area, everywhere = self.packed, len(self.board.cells), self.board.everywhere
        return [packed >> shift & everywhere for shift in range(0, area * len(self.board.digits), area)]

    @Once
    def places(self) -> list[int]:
        """For each rank, the cells that have it in some shade, filled or not."""
        planes = self.planes
        return list(map(or_, planes, planes[self.board.size :])) if self.board.shading else planes

    @Once
    def shades(self) -> tuple[int, int]:
        """The cells known to be unshaded, and those known to be shaded. So a shade is its own index."""
        planes, size, everywhere = self.planes, self.board.size, self.board.everywhere
        return everywhere & ~reduce(or_, planes[size:], 0), everywhere & ~reduce(or_, planes[:size])

    def sides(self, shaded: bool) -> tuple[int, int]:
        """The cells known to have this shade, and those known to have the other."""
        return self.shades[shaded], self.shades[not shaded]

    @Once
    def ranks(self) -> list[int]:
        """Each cell's possible digits as a set of ranks, whatever the shade."""
        return list(map(self.board.ranks, self.masks[: len(self.board.cells)]))

    @Once
    def placed(self) -> int:
        """The cells whose digit is known."""
        once = twice = 0
        for cells in self.places:
            twice |= once & cells
            once |= cells
        return once ^ twice

    @Once
    def spots(self) -> list[int]:
        """For each rank, the empty cells that may still take it."""
        return [cells & ~self.placed for cells in self.places]

    @Once
    def holders(self) -> list[int]:
        """For each rank, the cells where it is placed."""
        return [cells & self.placed for cells in self.places]

    @Once
    def settled(self) -> int:
        """The cells whose shade is known."""
        return self.shades[0] | self.shades[1]

    @property
    def finished(self) -> bool:
        return self.placed == self.settled == self.board.everywhere

    def knows(self, fact: Fact) -> bool:
        """Whether concluding this fact would add nothing."""
        if isinstance(fact, Holds) and not self.placed >> fact.cell & 1:
            return False
        if isinstance(fact, Relation):
            return self.relations.knows(fact)
        if isinstance(fact, Excludes):
            return not self.masks[fact.quantity.variable] & fact.mask
        if self.masks[fact.cell] & excluded(self.board, fact):
            return False
        return not isinstance(fact, Shade) or bool(self.settled >> fact.cell & 1)

    # Making the next position

    def copy(self) -> "Grid":
        """A grid to `apply` facts to."""
        grid = self.with_masks(self.masks.copy())
        grid.ranks = grid.masks if self.ranks is self.masks else self.ranks.copy()
        grid.spots, grid.holders = self.spots.copy(), self.holders.copy()
        grid.placed, grid.settled, grid.given, grid.unique = self.placed, self.settled, self.given, self.unique
        return grid

    def apply(self, fact: Fact) -> None:
        """Only for a grid that no technique has seen yet."""
        if isinstance(fact, Holds):
            self._place(fact.cell, fact.rank)
        elif isinstance(fact, Excludes):
            self.masks[fact.quantity.variable] &= ~fact.mask
        elif isinstance(fact, Relation):
            self._relate(fact)
        else:
            self._remove(fact.cell, excluded(self.board, fact))
            if isinstance(fact, Shade):
                self.settled |= 1 << fact.cell

    def _relate(self, fact: Relation) -> None:
        if isinstance(fact, Related) and self.relations.opposite(fact.cell, fact.other) == (not fact.opposite):
            self._remove(fact.cell, self.board.full)
        elif not self.relations.knows(fact):
            self.relations = self.relations.knowing(fact)

    def _place(self, cell: int, rank: int) -> None:
        masks, ranks, keep = self.masks, self.ranks, ~self.board.spread(1 << rank)
        self._remove(cell, keep)
        self.placed |= 1 << cell
        self.holders[rank] |= 1 << cell
        self.spots[rank] &= ~(self.rules.peers[cell] | 1 << cell)
        for peer in self.rules.peer_lists[cell]:
            masks[peer] &= keep
        if ranks is not masks:
            for peer in self.rules.peer_lists[cell]:
                ranks[peer] &= keep

    def _remove(self, cell: int, mask: int) -> None:
        before = self.ranks[cell]
        self.masks[cell] &= ~mask
        after = self.masks[cell]
        if self.ranks is not self.masks:
            self.ranks[cell] = after = self.board.ranks(after)
        gone, elsewhere, spots = before ^ after, ~(1 << cell), self.spots
        while gone:
            rank = gone.bit_length() - 1
            spots[rank] &= elsewhere
            gone ^= 1 << rank
