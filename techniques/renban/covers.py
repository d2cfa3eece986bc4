"""Several lines that need one digit, and the houses whose copies of it they use up."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction, Marks
from stepsolver.model.facts import Fact, Lacks
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.renban import catalogue
from stepsolver.techniques.renban.line import Line
from stepsolver.techniques.renban.shapes import Shapes
from stepsolver.techniques.renban.value_words import Grounds
from stepsolver.words.clauses import LONGEST
from stepsolver.words.phrases import a_number, counted, listed

MOST_COPIES = 4


class Need(NamedTuple):
    """A line holds `copies` of a digit among `places`, a set of cells. `without` are the shapes that hold fewer."""

    line: Line
    shapes: Shapes
    copies: int
    places: int
    without: int


def cover_finder(lines: Sequence[Line]) -> Finder:
    """If lines that share no place need n copies of a digit, and n houses hold all those places, the houses have no
    copy elsewhere: each holds the digit once, and together they must supply all n.
    """

    def find(grid: Grid) -> Iterator[Deduction]:
        for rank, needs in _needs(grid, lines).items():
            for group in (group for size in (2, 3) for group in combinations(needs, size)):
                grid.clock.spend(8)
                if deduction := _covered(grid, rank, group):
                    yield deduction
                    break

    return Finder(catalogue.LINE_COVER, find)


def _needs(grid: Grid, lines: Sequence[Line]) -> dict[int, list[Need]]:
    found: dict[int, list[Need]] = {}
    for line in lines:
        if (shapes := line.shapes) is None:
            continue
        grid.clock.spend(40)
        choice, cells = line.choice(shapes, line.sets(grid.masks), True), bitset(line.cells)
        for rank, levels in enumerate(line.scale.rank_levels) if choice else ():
            if line.scale.ranks[levels].bit_count() > 1 or grid.holders[rank] & cells:
                continue
            if copies := max(count for count in range(3) if not choice & ~shapes.with_values[levels, count]):
                need = Need(line, shapes, copies, grid.spots[rank] & cells, ~shapes.with_values[levels, copies])
                found.setdefault(rank, []).append(need)
    return found


def _covered(grid: Grid, rank: int, group: Sequence[Need]) -> Deduction | None:
    copies, places = sum(need.copies for need in group), sum(need.places for need in group)
    if copies > MOST_COPIES or any(one.places & other.places for one, other in combinations(group, 2)):
        return None
    for houses in _covers(grid.rules, places, copies):
        if victims := bitset(cell for house in houses for cell in house.cells) & grid.spots[rank] & ~places:
            return _deduction(grid, rank, group, houses, victims)
    return None


@lru_cache(maxsize=4096)
def _covers(rules: Rules, places: int, count: int) -> list[tuple[House, ...]]:
    """Every way to hold the places in just so many houses."""
    if not count or not places:
        return [] if count or places else [()]
    if places.bit_count() > count * rules.board.size:
        return []
    homes = [house for house in rules.board.houses if house.bits >> lowest(places) & 1]
    return [(house, *rest) for house in homes for rest in _covers(rules, places & ~house.bits, count - 1)]


def _deduction(grid: Grid, rank: int, group: Sequence[Need], houses: Sequence[House], victims: int) -> Deduction:
    board, digit = grid.board, grid.board.spread(1 << rank)
    grounds = [
        Grounds(line, shapes, line.limits(shapes, line.sets(grid.masks), True), without)
        for line, shapes, _, _, without in group
    ]
    premises: list[Fact] = []
    for need, own in zip(group, grounds, strict=True):
        premises += own.premises()
        premises += [Lacks(cell, digit) for cell in need.line.cells if not need.places >> cell & 1]
    spots = members(sum(need.places for need in group))
    return Deduction(
        catalogue.LINE_COVER,
        tuple(dict.fromkeys(premises)),
        tuple(Lacks(cell, digit) for cell in members(victims)),
        lambda: _reason(rank + board.low, group, grounds, houses),
        tuple(sorted({clue for need in group for clue in need.line.clues})),
        Marks(areas=tuple(house.cells for house in houses), candidates=tuple((cell, rank) for cell in spots)),
    )


def _reason(digit: int, group: Sequence[Need], grounds: Sequence[Grounds], houses: Sequence[House]) -> str:
    held = [f"two {digit}s" if need.copies > 1 else a_number(digit) for need in group]
    ending = (
        f"Those {counted(len(houses), 'copy', 'copies')} can lie only in {listed(house.name for house in houses)}, "
        f"so they use up the {digit}s there."
    )
    text = " ".join([*(own.always(has) for own, has in zip(grounds, held, strict=True)), ending])
    if len(text) <= LONGEST:
        return text
    needs = listed(f"{need.line.source.name} has {has}" for need, has in zip(group, held, strict=True))
    return f"In every way that their candidates can fill them, {needs}. {ending}"
