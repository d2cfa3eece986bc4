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
from stepsolver.words.clauses import all_of, seeing
from stepsolver.words.digits import a_digit, digits
from stepsolver.words.phrases import capital, listed, named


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
    needs = f"{listed(a_digit(board, rank) for rank in without)} in {named(board, places, 'or')}"
    if index is not None and seers[0] not in equation.tables and working.spelled(index):
        text = f"Here {working.need(index)}. That always puts {needs}, {all_of(len(places), 'which')} "
        text += f"{seeing(board, seers)}."
    else:
        alike: dict[str, list[int]] = {}
        for rank, supposed in without.items():
            alike.setdefault(Working(equation, supposed).shortfall(), []).append(rank)
        text = " ".join(
            f"{capital(listed((a_digit(board, rank) for rank in ranks), 'or'))} in {named(board, seers, 'or', 4)} "
            f"would bar that digit from {named(board, places)}. Then {made}, which misses."
            for made, ranks in alike.items()
        )
    wording = equation.told(text, f" needs {needs}")
    spots = tuple((cell, rank) for cell in places for rank in without)
    return wording._replace(marks=wording.marks._replace(candidates=spots))


def in_house(
    equation: Equation, layout: Sum, house: House, masks: Masks, limits: Sequence[Limit], wanted: Removals
) -> Wording:
    board, keep, clauses = equation.board, allowed_by(limits), []
    if confined := sum(limit.ranks for limit in limits if limit.cell is None):
        clauses.append(f"it must use {digits(board, confined)}, for which {house.name} has no other place")
    for _, ranks, cell, other in limits:
        if cell is not None:
            them = "both" if ranks.bit_count() == 2 else "all of them"
            clauses.append(f"{board.names[cell]} is {digits(board, ranks, 'or')}, so it cannot use {them}")
        elif other:
            need = Working(other[0], masks, other[1]).need()
            clauses.append(f"for {other[0].name()}, {need}. One of those must stay free in {house.name}")
    cause, working = f", where {clauses[0]}" if clauses else "", Working(equation, masks, layout, keep)
    if not wanted:
        text = f"But {Working(equation, masks, layout).need()}, and no such combination allows that."
    elif wanted[0][0] in house.cells and wanted[0][0] not in layout.parts[0].cells:
        taken = board.ranks_cut(wanted)
        text = f"{'Then' if limits else 'Here'} {working.need()}. "
        for rank in () if working.spelled(0) else members(taken):
            without = Working(equation, masks, layout, keep & digit_sets.lacking(board.size)[rank])
            text += f"With no {rank + board.low}, {without.shortfall()}. "
        text += f"That always uses the {digits(board, taken)} of {house.name}."
        cause = f" needs the {digits(board, taken)} of {house.name}"
    else:
        text, plain = working.argument(wanted)
        cause = cause or plain
    cells = (*equation.cells, *(limit.cell for limit in limits if limit.cell is not None))
    wording = equation.told(". ".join(map(capital, [*clauses, text])), cause)
    return wording._replace(marks=Marks(areas=(house.cells,), cells=cells))
