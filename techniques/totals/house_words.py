"""Sentences on a total and the cells around it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import union
from stepsolver.techniques.totals import digit_sets
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.sums import Sum
from stepsolver.techniques.totals.words import Working
from stepsolver.words.phrases import capital, listed, named

_MOST_PLACES = 5


class Limit(NamedTuple):
    """The family of digit sets that something in a house allows: some ranks, a cell with those, or another total."""

    family: int
    ranks: int
    cell: int | None
    total: tuple[Equation, Sum] | None = None


def allowed_by(limits: Iterable[Limit]) -> int:
    return ~union(~limit.family for limit in limits)


def required(
    equation: Equation, masks: Masks, places: Sequence[int], without: dict[int, Masks], wanted: Removals
) -> Wording:
    """`without` has, for each rank, the masks if a cell that sees all `places` held it."""
    board, working, seers = equation.board, Working(equation, masks), [cell for cell, _ in wanted]
    index = next((i for i, cells in enumerate(equation.layout) if {*places} <= {*cells}), None)
    there = equation.subject(places) if places[_MOST_PLACES:] else named(board, places, "or")
    needs = f"{listed(rank + board.low for rank in without)} in {there}"
    seeing = f"{named(board, seers, most=4)} {'see' if seers[1:] else 'sees'} every one of those cells."
    if seers[0] in equation.tables:
        ((rank, supposed),) = without.items()
        text = f"With {rank + board.low} in {named(board, seers)}, there is none in {there}. "
        text += f"Then {Working(equation, supposed).shortfall()}, which misses."
    elif index is not None and working.spelled(index):
        text = f"Here {working.need(index)}, which always puts {needs}. {seeing}"
    else:
        alike: dict[str, list[int]] = {}
        for rank, supposed in without.items():
            alike.setdefault(Working(equation, supposed).shortfall(), []).append(rank + board.low)
        misses = (f"With no {listed(some, 'or')} in {there}, {made}, which misses." for made, some in alike.items())
        text = " ".join([*misses, seeing])
    wording = equation.told(text, f" needs {needs}")
    spots = tuple((cell, rank) for cell in places for rank in without)
    return wording._replace(marks=wording.marks._replace(candidates=spots))


def in_house(
    equation: Equation, layout: Sum, house: House, masks: Masks, limits: Sequence[Limit], wanted: Removals
) -> Wording:
    board, keep, clauses = equation.board, allowed_by(limits), []
    if confined := sum(limit.ranks for limit in limits if limit.cell is None):
        clauses.append(f"{house.name} has no other place for {listed(board.digits_in(confined))}")
    for _, ranks, cell, other in limits:
        if cell is not None:
            clauses.append(f"{listed(board.digits_in(ranks), 'or')} must be left for {board.names[cell]}")
        elif other:
            need = Working(other[0], masks, other[1]).need()
            clauses.append(f"{house.name} must leave room for {other[0].name()}, where {need}")
    cause = f", where {clauses[0]}" if clauses else ""
    if not wanted:
        text = f"But {Working(equation, masks, layout).need()}, and none of that allows it."
    elif wanted[0][0] in house.cells and wanted[0][0] not in layout.parts[0].cells:
        taken = listed(board.digits_in(union(mask for _, mask in wanted)))
        need = Working(equation, masks, layout, keep).need()
        text = f"{'Then' if limits else 'Here'} {need}, which always uses {taken} in {house.name}."
        if not Working(equation, masks, layout, keep).spelled(0):
            for rank in members(board.ranks(union(mask for _, mask in wanted))):
                without = Working(equation, masks, layout, keep & digit_sets.lacking(board.size)[rank])
                text += f" With no {rank + board.low}, {without.shortfall()}."
        cause = f" needs the {taken} of {house.name}"
    else:
        text, plain = Working(equation, masks, layout, keep).argument(wanted)
        cause = cause or plain
    cells = (*equation.cells, *(limit.cell for limit in limits if limit.cell is not None))
    wording = equation.told(f"{capital(listed(clauses))}. {text}" if clauses else text, cause)
    return wording._replace(marks=Marks(areas=(house.cells,), cells=cells))
