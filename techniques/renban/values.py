"""The values that the cells of one renban or nabner can take."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from stepsolver.engine.propagator import BROKEN, Inference, Propagator
from stepsolver.model.bitset import members
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.renban.arguments import (
    LINE_PLACE,
    LINE_REPEAT,
    LINE_SUBSET,
    MOST_CASES,
    NABNER_EXCLUSION,
    Arguments,
    shape_technique,
)
from stepsolver.techniques.renban.fitting import Fit
from stepsolver.techniques.renban.limits import LINE_CLAIMING, LINE_PIGEONHOLE, Limit, claims, remaining
from stepsolver.techniques.renban.line import Line, LineState, lines_of
from stepsolver.techniques.strongest import propagator_for

_FEW_SHAPES = 9
"""A nabner's shapes are examined one by one only when a person could list them."""
_MOST_FITS_KEPT = 1000


class Depth(IntEnum):
    """How far a propagator looks. Each depth includes those before it."""

    BARS = 0
    SHAPES = 1
    PLACES = 2
    FITS = 3


def propagators(rules: Rules) -> Iterator[Propagator]:
    for line in lines_of(rules):
        shaping = shape_technique(line)
        if line.spaced or not line.scale.plain:
            yield LineValues(line, NABNER_EXCLUSION if line.spaced else LINE_REPEAT, Depth.BARS)
        if line.shapes.listed:
            yield LineValues(line, shaping, Depth.SHAPES)
            yield LineValues(line, shaping if shaping.rating > LINE_PLACE.rating else LINE_PLACE, Depth.PLACES)
            yield from [LineValues(line, LINE_SUBSET, Depth.FITS)] if line.scale.twins else []
            yield Claimed(line)
        yield _strongest(line)


@propagator_for.register
def _for_primitive(rule: Run | Spaced, rules: Rules) -> Propagator:
    """It leaves the range's variable alone, so that it treats the two shades alike wherever the rule does."""
    return _strongest(Line(rules, rule))


def _strongest(line: Line) -> Propagator:
    technique = LINE_PIGEONHOLE if line.scale.twins else LINE_SUBSET
    strongest = LineValues(line, technique, Depth.FITS if line.shapes.listed else Depth.BARS, houses=True)
    strongest.used = "both"
    return strongest


class LineValues(Propagator):
    """A line holds one of its shapes, each value once, so a candidate goes if it fits in none that remains.

    A cell also bars from the whole line whatever clashes with all its values. A renban's lowest value is that of a
    shape that remains.
    """

    def __init__(self, line: Line, technique: Technique, depth: Depth, houses: bool = False) -> None:
        self.line, self.technique, self._depth, self._houses = line, technique, depth, houses
        self.variables, self.clues, self.used = line.variables, line.clues, "ladder"
        self.cost = 10 + len(line.cells) * (1 + depth * (1 if line.spaced else 3))
        self._fits: dict[int, Fit] = {}

    def infer(self, grid: Grid, claimed: Sequence[Limit] = ()) -> Iterator[Inference]:
        line, shapes, depth, masks = self.line, self.line.shapes, self._depth, grid.masks
        state = line.state(masks)
        choice = fitting = remaining(state, masks, self._houses) if depth else 0
        for claim in claimed:
            choice = fitting = choice & claim.allows
        fits: dict[int, Fit] = {}
        if depth is Depth.FITS and not (line.spaced and choice.bit_count() > _FEW_SHAPES):
            fits, lost = {index: self._fit(state, shapes.list[index]) for index in members(choice)}, state.table
            for index, fit in fits.items():
                lost &= ~fit.kept
                fitting ^= (not fit.kept) << index
        else:
            lost = union(state.bars().values()) | (state.table & ~line.scale.rows[shapes.reach(choice)] if depth else 0)
        starts = masks[line.lowest.variable] & ~line.starts[fitting] if line.lowest and depth else 0
        broken = bool(depth and not fitting)
        if not (broken or lost or starts or depth is Depth.PLACES):
            return
        found = Arguments(state, masks, self._houses, claimed, choice, fits)
        if depth is Depth.PLACES:
            lost |= union(table for table, _ in found.placings())
        if len(fits) > MOST_CASES:
            broken = broken and len({fit.failure() for fit in fits.values()}) <= MOST_CASES
            lost &= ~found.too_many_cases(lost)
        if broken:
            yield Inference(BROKEN, found.broken)
        elif lost or starts:
            yield Inference(found.removals(lost, starts), found.reason, found.split)

    def _fit(self, state: LineState, shape: int) -> Fit:
        """A fit depends only on the places of the shape's own levels, so it outlasts most changes to the line."""
        if (fit := self._fits.get(key := state.table & self.line.scale.rows[shape])) is None:
            if len(self._fits) > _MOST_FITS_KEPT:
                self._fits.clear()
            fit = self._fits[key] = Fit(state, shape, self._houses)
        return fit


class Claimed(LineValues):
    """A digit whose places in a house all lie on the line is on the line, so only the shapes with it remain."""

    def __init__(self, line: Line) -> None:
        super().__init__(line, LINE_CLAIMING, Depth.PLACES, houses=True)
        self.variables = tuple({*line.variables, *(cell for part in line.parts for cell in part.house.cells)})
        self.cost += len(self.variables) // 2

    def infer(self, grid: Grid, claimed: Sequence[Limit] = ()) -> Iterator[Inference]:
        if claimed := [*claimed, *claims(self.line, grid.masks)]:
            yield from super().infer(grid, claimed)
