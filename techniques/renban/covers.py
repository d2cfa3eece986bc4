"""Several lines that need one digit, and the houses whose copies of it they use up."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.engine.removals import as_premises
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.renban import words
from stepsolver.techniques.renban.limits import Grounds, remaining
from stepsolver.techniques.renban.line import Line, lines_of

LINE_COVER = Technique(
    "line-cover",
    "Lines use up a digit",
    4.4,
    "Several lines may each need the same digit. If all their places for it lie in only as many houses as the copies "
    "needed, each of those houses has its copy on a line, and nowhere else.",
)

_MOST_COPIES = 4


class _Need(NamedTuple):
    """A line holds `copies` of a digit among `places`, a set of cells."""

    line: Line
    copies: int
    places: int


def propagators(rules: Rules) -> Iterator[Propagator]:
    if lines_of(rules)[1:]:
        yield Finder(LINE_COVER, _find)


def _find(grid: Grid) -> Iterator[Deduction]:
    """If lines that share no place need n copies of a digit, and n houses hold all those places, the houses have no
    copy elsewhere: each holds the digit once, and together they must supply all n.
    """
    needs: dict[int, list[_Need]] = {}
    for line in lines_of(grid.rules):
        grid.clock.spend(40)
        choice, cells = remaining(line.state(grid.masks), grid.masks, True), bitset(line.cells)
        for rank, levels in enumerate(line.scale.rank_levels) if choice else ():
            copies = sum(not choice & ~line.shapes.with_values[levels, count] for count in (1, 2))
            if copies and line.scale.ranks[levels].bit_count() == 1 and not grid.holders[rank] & cells:
                needs.setdefault(rank, []).append(_Need(line, copies, grid.spots[rank] & cells))
    for rank, some in needs.items():
        groups = (group for size in (2, 3) for group in combinations(some, size))
        if found := next((deduction for group in groups for deduction in _covered(grid, rank, group)), None):
            yield found


def _covered(grid: Grid, rank: int, group: Sequence[_Need]) -> Iterator[Deduction]:
    grid.clock.spend(8)
    copies, places = sum(need.copies for need in group), union(need.places for need in group)
    if copies > _MOST_COPIES or places != sum(need.places for need in group):
        return
    for houses in _covers(grid.rules, places, copies):
        if victims := union(house.bits for house in houses) & grid.spots[rank] & ~places:
            digit, needs, gone = grid.board.spread(1 << rank), [], []
            for line, count, _ in group:
                grounds = Grounds(line, grid.masks, True, ~line.shapes.with_values[line.scale.rank_levels[rank], count])
                needs.append((grounds, count))
                gone += [*grounds.premises(), *((cell, digit) for cell in line.cells if not places >> cell & 1)]
            yield Deduction(
                LINE_COVER,
                as_premises(grid.rules, gone),
                tuple(Lacks(cell, digit) for cell in members(victims)),
                partial(words.cover, rank + grid.board.low, needs, houses),
                cited(*(need.line.rule for need in group)),
                Marks(tuple(house.cells for house in houses), candidates=tuple((c, rank) for c in members(places))),
            )


@lru_cache(maxsize=4096)
def _covers(rules: Rules, places: int, count: int) -> list[tuple[House, ...]]:
    """Every way to hold the places in just so many houses."""
    if not places or places.bit_count() > count * rules.board.size:
        return [] if count or places else [()]
    homes = [house for house in rules.board.houses if house.bits >> lowest(places) & 1]
    return [(house, *rest) for house in homes for rest in _covers(rules, places & ~house.bits, count - 1)]
