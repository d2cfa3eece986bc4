"""Sentences about unknowns."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Cases
from stepsolver.model.quantities import UnknownValue
from stepsolver.techniques.cases.one_case import OneCase
from stepsolver.techniques.cases.words import case_by_case, given, labels
from stepsolver.words.phrases import capital, listed, numbers


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} {'or' if high == low + 1 else 'to'} {high}"


def never(rule: Cases, quantity: UnknownValue, wanted: Removals) -> Wording:
    name, values = rule.source.name, quantity.values(wanted[0][1] if wanted else quantity.full)
    text = f"Whatever its cells hold, {name} cannot come to {numbers(values)}."
    return Wording(text, Marks(cells=rule.cells), cause=f"out of reach for {name}")


def asked(rule: Cases, cases: Sequence[OneCase], packed: int, wanted: Removals) -> Wording:
    """What some ranges of the unknown ask of a total; without `wanted`, why it cannot meet them."""
    name, marks, is_ = rule.source.name, Marks(cells=rule.cells), f"{rule.subject} is"
    opening = f"{capital(name)} comes to {rule.subject}" + f", and {is_} {labels(cases)}" * bool(wanted)
    argument = case_by_case("" if wanted and not cases[1:] else is_, cases, packed, wanted)
    cause = f"{name} {'must' if wanted else 'cannot'} come to {labels(cases)}"
    return Wording(" ".join([f"{opening}.", *argument]), marks, cause=cause)


def makes(grid: Grid, rule: Cases, values: Sequence[int]) -> Wording:
    known = given(grid.board, grid.masks, [cell for cell in rule.cells if grid.masks[cell] != grid.board.full])
    name, only = rule.source.name, f"only {numbers(values)}" if values else "none"
    text = f"{capital(name)} comes to {rule.subject}. Of its values, the cells can make {only} with {known}."
    return Wording(text, Marks(cells=rule.cells), cause=f"{name} can make {only}")


def used_up(owners: Sequence[UnknownValue], values: Sequence[int]) -> Wording:
    names = listed(one.unknown.name for one in owners)
    cause = f"{names} use up {numbers(values, 'and')}" if owners[1:] else f"{names} is {values[0]}"
    return Wording(f"{cause}, and these unknowns must differ.", cause=f"{cause} already")
