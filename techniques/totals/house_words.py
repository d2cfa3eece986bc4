"""Sentences on a total and the cells around it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import union
from stepsolver.techniques.totals import digit_sets, words
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.sums import Sum
from stepsolver.words.phrases import capital, listed, named


class Limit(NamedTuple):
    """The family of digit sets that something in a house allows: some ranks, a cell with those, or another total."""

    family: int
    ranks: int
    cell: int | None
    total: tuple[Equation, Sum] | None = None


def allowed_by(limits: Iterable[Limit]) -> int:
    return ~union(~limit.family for limit in limits)


def _need(equation: Equation, layout: Sum, masks: Masks, index: int = 0, keep: int = digit_sets.ANY) -> str:
    allowed = layout.allowed(masks, layout.goal, keep)
    return words.need(equation, layout, index, masks, allowed[index], keep) if allowed else ""


def required(equation: Equation, masks: Masks, places: Sequence[int], wanted: Removals) -> Wording:
    board, ranks = equation.board, equation.board.ranks(union(mask for _, mask in wanted))
    index = next(index for index, cells in enumerate(equation.layout) if places[0] in cells)
    needs = f"{listed(board.digits_in(ranks))} in {named(board, places, 'or')}"
    seeing = f"{named(board, [cell for cell, _ in wanted])} {'see' if wanted[1:] else 'sees'} all of those."
    text = f"Here {_need(equation, equation.sum, masks, index)}, which always puts {needs}. {seeing}"
    wording = equation.told(text, f" needs {needs}")
    spots = tuple((cell, rank) for cell in places for rank in members(ranks))
    return wording._replace(marks=wording.marks._replace(candidates=spots))


def starved(equation: Equation, supposed: Masks, places: Sequence[int], wanted: Removals) -> Wording:
    board = equation.board
    digit, where = board.digits_in(wanted[0][1])[0], named(board, [cell for cell, _ in wanted], "or")
    made = listed(words.reach(equation, equation.sum, supposed, equation.sum.parts))
    needs = f"{digit} in {named(board, places, 'or')}"
    return equation.told(f"With {digit} in {where}, there is no {needs}. Then {made}, which misses.", f" needs {needs}")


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
            clauses.append(
                f"{house.name} must leave room for {other[0].total.source.name}, where {_need(*other, masks)}"
            )
    cause = f", where {clauses[0]}" if clauses else ""
    if not wanted:
        text = f"But {_need(equation, layout, masks)}, and none of that allows it."
    elif wanted[0][0] in house.cells and wanted[0][0] not in layout.parts[0].cells:
        taken = listed(board.digits_in(union(mask for _, mask in wanted)))
        need = _need(equation, layout, masks, keep=keep)
        text = f"{'Then' if limits else 'Here'} {need}, which always uses {taken} in {house.name}."
        cause = f" needs the {taken} of {house.name}"
    else:
        text, plain = words.argument(equation, layout, masks, wanted, keep)
        cause = cause or plain
    cells = (*equation.cells, *(limit.cell for limit in limits if limit.cell is not None))
    wording = equation.told(f"{capital(listed(clauses))}. {text}" if clauses else text, cause)
    return wording._replace(marks=Marks(areas=(house.cells,), cells=cells))
