"""Sentences about how often one digit is in some cells."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Total
from stepsolver.words.phrases import capital, counted, listed, named


def _cells(rule: Total, count: int) -> str:
    singular = rule.measure.replace("cells", "cell", 1) if "cells" in rule.measure else rule.measure.removesuffix("s")
    return counted(count, singular, rule.measure)


def enough(board: Board, rule: Total, sure: Sequence[int]) -> Wording:
    demand = f"{rule.source.name} allows {'only ' * bool(rule.high)}{_cells(rule, rule.high)}"
    text = f"{capital(demand)}, and has {named(board, sure)}." if sure else f"{capital(demand)}."
    return Wording(text, Marks(cells=rule.cells), cause=demand)


def room(board: Board, rule: Total, places: Sequence[int], houses: Sequence[House]) -> Wording:
    demand = f"{rule.source.name} needs {_cells(rule, rule.low)}"
    if not places:
        found = "None of its cells can be one."
    elif len(places) == len(houses):
        found = f"Only {named(board, places)} can be."
    else:
        found = f"Its places for that all lie in {listed(house.name for house in houses)}, and a house has only one."
    return Wording(f"{capital(demand)}. {found}", Marks(cells=rule.cells), cause=demand)
