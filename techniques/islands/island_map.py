"""One position as land and water, shared by all the propagators that look at islands."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from stepsolver.engine.propagator import Propagator, Reason, Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.geometry import Plane, cells_cut, plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Primitive
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands.island_rules import island_rules

_groups = lru_cache(maxsize=256)(Plane.groups)


class IslandMap:
    """`land` and `water` are the cells known to be so. A *group* is an edge-connected part of the known land.

    `as_land` has, for each rank, the cells that may be land with it.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid, self.board, self.masks, self.plane = grid, grid.board, grid.masks, plane_of(grid.board)
        self.land, self.water = grid.shades
        self.undecided = self.plane.everywhere & ~(self.land | self.water)
        self.as_land, self.groups = grid.planes[: grid.board.size], _groups(self.plane, self.land)

    def joined(self, cells: int) -> int:
        """The cells, and the groups that they are in or beside."""
        return self.plane.flood(cells, self.land)

    def exits(self, cells: int) -> int:
        """The undecided cells beside these."""
        return self.plane.grow(cells) & self.undecided & ~cells

    def limiting(self, cells: int, ranks: int) -> Removals:
        """The removals that leave these cells, as land, only these ranks."""
        others, masks = self.board.unshaded & ~ranks, self.masks
        return tuple([(cell, others) for cell in members(cells) if masks[cell] & others])

    def keeping(self, cells: int, ranks: Sequence[int]) -> Removals:
        """The removals that leave these cells, as land, each only its own ranks."""
        every, masks = self.board.unshaded, self.masks
        pairs = zip(members(cells), ranks, strict=True)
        return tuple([(cell, gone) for cell, own in pairs if (gone := masks[cell] & every & ~own)])

    def claiming(self, places: int, rank: int) -> Removals:
        """The removals that follow from one of these places being land with this rank."""
        single = places.bit_count() == 1
        gone = self.board.full ^ 1 << rank if single else self.board.spread(1 << rank)
        cells = [lowest(places)] if single else members(self.plane.seeing[places])
        return tuple([(cell, gone) for cell in cells if self.masks[cell] & gone])

    def claims(self, holdings: Mapping[int, int]) -> Iterator[tuple[dict[int, int], Removals]]:
        """For ranks that are each in one of their places: those whose places the same cells see, with what follows."""
        alike: dict[int, dict[int, int]] = {}
        for rank, places in holdings.items():
            alike.setdefault(self.plane.seeing[places] if places & places - 1 else ~rank, {})[rank] = places
        for own in alike.values():
            if removals := [removal for rank, places in own.items() for removal in self.claiming(places, rank)]:
                yield own, merged(removals)


island_map = lru_cache(maxsize=4)(IslandMap)


class IslandPropagator(Propagator):
    """Looks over all the islands at once. Each reason names the cells and the clues that it needs."""

    def __init__(self, rules: Rules) -> None:
        self.islands, self.board, self.plane = island_rules(rules), rules.board, plane_of(rules.board)
        self.variables, self.clues = tuple(self.board.cells), cited(*self.islands.general, *self.islands.measures)

    def because(
        self, cells: int, rules: Iterable[Primitive], words: Callable[..., Wording], *data: object
    ) -> Callable[[Removals], Reason]:
        """A reason that reads these cells. `words` is given the island rules, the data and the cells concluded."""
        return lambda wanted: Reason(
            partial(words, self.islands, *data, cells_cut(wanted)), reads=members(cells), clues=cited(*rules)
        )
