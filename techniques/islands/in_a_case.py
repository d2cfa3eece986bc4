"""An island clue that holds in only one case of a larger clue. It has no variables, and can only be found broken."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Island, Skyline
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.islands import words
from stepsolver.techniques.islands.measures import MEASURES
from stepsolver.techniques.strongest import propagator_for

Bounds = tuple[int, int]


class Extent(NamedTuple):
    """The least and greatest measures of an island, from the cells that it has and those that it can reach."""

    size: Bounds
    total: Bounds
    height: Bounds


def _extent(grid: Grid, cell: int) -> Extent:
    board, plane = grid.board, plane_of(grid.board)
    land, water = grid.shades
    least = [board.digits_in(grid.masks[other])[0] for other in members(plane.flood(1 << cell, land))]
    most = [
        board.digits_in(grid.masks[other])[-1] for other in members(plane.flood(1 << cell, ~water & plane.everywhere))
    ]
    return Extent((len(least), len(most)), (sum(least), sum(most)), (max(least), max(most)))


class IslandInCase(Propagator):
    technique = MEASURES
    cost = 60

    def __init__(self, rule: Island | Skyline, rules: Rules) -> None:
        self._rule, self.variables, self.clues = rule, tuple(rules.board.cells), cited(rule)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        rule = self._rule
        measures = _measures(grid, rule) if isinstance(rule, Island) else _seen(grid, rule)
        for measure, wanted, found in measures:
            if wanted[1] < found[0] or wanted[0] > found[1]:
                tell = partial(words.out_of_range, rule.source.name, measure, wanted, found)
                yield Inference(BROKEN, partial(_reason, tell))


def _reason(tell: Callable[[], Wording], _: Removals) -> Reason:
    return Reason(tell)


def _measures(grid: Grid, rule: Island) -> Iterator[tuple[str, Bounds, Bounds]]:
    (cell,) = rule.cells
    extent, own, name = _extent(grid, cell), grid.board.digits_in(grid.masks[cell]), grid.board.names[cell]
    stated = {"size": rule.size, "total": rule.total, "largest digit": rule.height}
    for (measure, wanted), found in zip(stated.items(), extent, strict=True):
        if wanted is not None:
            yield f"the {measure} of the island at {name}", (own[0], own[-1]) if wanted == "digit" else wanted, found
    if (product := rule.size_times_total) is not None:
        least, most = (size * total for size, total in zip(extent.size, extent.total, strict=True))
        yield f"the size times the total of the island at {name}", (product, product), (least, most)


def _seen(grid: Grid, rule: Skyline) -> Iterator[tuple[str, Bounds, Bounds]]:
    """Once the line's shades and heights are all known, the islands can be counted."""
    shades = {cell: grid.board.shade_of(grid.masks[cell]) for cell in rule.cells}
    if None not in shades.values():
        heights = [_extent(grid, cell).height for cell, shaded in shades.items() if not shaded]
        if all(least == most for least, most in heights):
            count = len(set(accumulate(heights, max)))
            yield "the number of islands seen", (rule.low, rule.high), (count, count)


propagator_for.register(Island, IslandInCase)
propagator_for.register(Skyline, IslandInCase)
