"""A candidate that, through its links, leaves a house no place for some digit."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction, Marks
from stepsolver.model.facts import Fact, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import SHADE_RELATIONS, Arc, Bond, arcs_from, clues_of
from stepsolver.techniques.links.link_words import rule_of
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import a_number, named, options

Denial = tuple[Arc, int]
"""An arc, and the set of cells to which it denies some digit."""


class Denials:
    """A candidate goes if every place for some digit in some house is then ruled out.

    A place is ruled out if it is the candidate's own cell, sees it with the same digit, is linked to it and cannot
    have that digit beside it, or sees a linked cell that is left only that digit. What needs no link is left to
    locked candidates.
    """

    def __init__(self, rules: Rules, bonds: Sequence[Bond]) -> None:
        self.board, self.peers = rules.board, rules.house_peers
        self.arcs = arcs_from(bond for bond in bonds if not bond.relations <= set(SHADE_RELATIONS))
        self._houses = [[house for house in self.board.houses if house.bits >> cell & 1] for cell in self.board.cells]

    def finder(self) -> Finder:
        return Finder(catalogue.DENIED_DIGIT, self.find)

    def find(self, grid: Grid) -> Iterator[Deduction]:
        for cell, arcs in self.arcs.items():
            if grid.masks[cell].bit_count() < 2:
                continue
            grid.clock.spend(4 * len(arcs) * grid.masks[cell].bit_count())
            lost: dict[tuple[House, int], int] = {}
            for candidate in members(grid.masks[cell]):
                if found := self._starved(grid, arcs, candidate):
                    lost[found] = lost.get(found, 0) | 1 << candidate
            yield from (self._deduction(grid, arcs, house, rank, cut) for (house, rank), cut in lost.items())

    def _denials(self, grid: Grid, arcs: Sequence[Arc], candidate: int) -> dict[int, list[Denial]]:
        """For each rank, where the arcs deny it."""
        found: dict[int, list[Denial]] = {}
        for arc in arcs:
            left = self.board.ranks(grid.masks[arc.target] & arc.allows[1 << candidate])
            if left == grid.ranks[arc.target]:
                continue
            for rank in members(grid.ranks[arc.target] & ~left):
                found.setdefault(rank, []).append((arc, 1 << arc.target))
            if left.bit_count() == 1:
                found.setdefault(left.bit_length() - 1, []).append((arc, self.peers[arc.target]))
        return found

    def _own(self, cell: int, candidate: int, rank: int) -> int:
        """Where a candidate denies a rank with no clue."""
        return self.peers[cell] if candidate % self.board.size == rank else 1 << cell

    def _starved(self, grid: Grid, arcs: Sequence[Arc], candidate: int) -> tuple[House, int] | None:
        for rank, denials in self._denials(grid, arcs, candidate).items():
            denied, places = 0, grid.spots[rank] | grid.holders[rank]
            for _, cells in denials:
                denied |= cells
            places &= ~self._own(arcs[0].origin, candidate, rank)
            left = places & ~denied
            for cell in members(denied & places):
                for house in self._houses[cell]:
                    if not house.bits & left:
                        return house, rank
        return None

    def _deduction(self, grid: Grid, arcs: Sequence[Arc], house: House, rank: int, cut: int) -> Deduction:
        origin, digit = arcs[0].origin, self.board.spread(1 << rank)
        places = house.bits & (grid.spots[rank] | grid.holders[rank])
        premises: list[Fact] = [Lacks(cell, digit) for cell in members(house.bits & ~places)]
        used: dict[Arc, bool] = {}
        for candidate in members(cut):
            open_places = places & ~self._own(origin, candidate, rank)
            for arc, cells in self._denials(grid, arcs, candidate)[rank]:
                if cells & open_places:
                    open_places &= ~cells
                    used[arc] = forces = cells != 1 << arc.target
                    allowed = arc.allows[1 << candidate] & (~digit if forces else digit)
                    premises += [Lacks(arc.target, allowed)] if allowed else []
        equal = all(arc.bond.main.relation == "equal" and forces for arc, forces in used.items())
        return Deduction(
            catalogue.EQUAL_SIGHT if equal else catalogue.DENIED_DIGIT,
            tuple(dict.fromkeys(premises)),
            (Lacks(origin, cut),),
            lambda: self._reason(origin, cut, used, house, rank, places),
            clues_of(arc.bond for arc in used),
            Marks(areas=(house.cells,), candidates=tuple((cell, rank) for cell in members(places))),
        )

    def _reason(self, origin: int, cut: int, used: dict[Arc, bool], house: House, rank: int, places: int) -> str:
        board, digit = self.board, rank + self.board.low
        forced = [arc.target for arc, forces in used.items() if forces]
        barred = [arc.target for arc, forces in used.items() if not forces]
        effects = [f"{named(board, forced)} would be {digit}"] if forced else []
        effects += [f"{named(board, barred)} could not be {digit}"] if barred else []
        if places & ~bitset(barred) & ~(1 << origin):
            others = "the other places" if barred or places >> origin & 1 else "each of those places"
            effects.append(f"{others} would see {a_number(digit)}")
        return (
            f"The {digit} of {house.name} is in {named(board, members(places), 'or', 6)}. "
            f"{rule_of(arc.bond for arc in used)} If {board.names[origin]} were {options(board, cut)}, "
            f"{joined(effects)}, leaving {house.name} no {digit}."
        )
