"""The heights that the island through each cell could have."""

from collections.abc import Iterable
from functools import lru_cache

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.geometry import Plane
from stepsolver.model.primitives import Links
from stepsolver.techniques.islands.chart import Chart
from stepsolver.techniques.shading.carry import everywhere


def shore_rule(board: Board, links: Iterable[Links]) -> Links | None:
    """One link of a clue that puts land above water across every edge of the grid, if there is such a clue."""
    shores = (link for link in links if link.relation == "shore" and _land_is_higher(board, link.follows))
    return next((own[0] for own in everywhere(board, shores)), None)


@lru_cache(maxsize=8)
def _land_is_higher(board: Board, follows: tuple[int, ...]) -> bool:
    size = board.size
    return not any(follows[rank] >> size + rank or follows[size + rank] & (2 << rank) - 1 for rank in range(size))


@lru_cache(maxsize=8)
def _peaks(plane: Plane) -> list[int]:
    """For each rank, the cells where it leaves enough smaller digits for the neighbours that share a house."""
    crowd = [max((beside & house.bits).bit_count() for house in plane.board.houses) for beside in plane.beside]
    return [bitset(cell for cell, count in enumerate(crowd) if count <= rank) for rank in range(plane.size)]


class Heights:
    """For each rank: `fits`, the cells that could be on an island that high, and `summits`, where its top could be.

    Such an island has a cell of that rank and none higher. With the shore rule its top digit exceeds all its
    neighbours, and no cell beside the island is higher either.
    """

    def __init__(self, chart: Chart, shore: bool) -> None:
        plane, land = chart.plane, chart.land
        self.chart, self.shore = chart, shore
        self.fits: list[int] = []
        self.summits: list[int] = []
        low_land, higher = 0, plane.everywhere
        for rank, summits in enumerate(chart.as_land):
            low_land |= summits
            allowed = low_land
            if shore:
                summits &= _peaks(plane)[rank] & ~plane.next_to(higher)
                higher &= ~(low_land | chart.as_water[rank])
                allowed &= ~plane.grow(higher)
            if summits and land & ~allowed:
                allowed &= ~plane.grow(plane.flood(land & ~allowed, land))
            self.summits.append(summits & allowed)
            self.fits.append(plane.flood(summits & allowed, allowed))

    def tops(self, group: int, ranks: int) -> dict[int, int]:
        """Where the top of a group's island could be, for each of these heights that it could have."""
        flood = self.chart.plane.flood
        return {r: flood(group, self.fits[r]) & self.summits[r] for r in members(ranks) if self.fits[r] & group}

    def surroundings(self, cell: int) -> int:
        """All the cells that bear on the height of the island through a cell."""
        plane = self.chart.plane
        return plane.grow(plane.flood(1 << cell, plane.everywhere ^ self.chart.water))

    def floor_witness(self, cell: int, rank: int) -> tuple[int, ...]:
        """A walk from a cell to one that alone makes its island at least this high; empty if there is none."""
        chart = self.chart
        joined, lower = chart.joined(1 << cell), (1 << rank) - 1
        high = bitset(other for other in members(joined) if not chart.masks[other] & lower)
        if self.shore and not high:
            lower = chart.board.spread(lower)
            high = bitset(other for other in members(chart.plane.grow(joined)) if not chart.masks[other] & lower)
        return chart.plane.route(1 << cell, high, joined | high)
