"""Sentences on listed and counted digits, lines of sight and totals that overlap."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, House, Masks, Removals
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Contains, Sight, Total
from stepsolver.techniques.cases.words import were
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.equation_words import span_of
from stepsolver.techniques.totals.words import sums_of
from stepsolver.words.clauses import either, joined
from stepsolver.words.phrases import a_number, capital, counted, listed, named, numbers, options


def listed_digits(board: Board, rule: Contains, digits: int, places: Sequence[int]) -> Wording:
    which = listed(rank + board.low for rank in sorted(rule.ranks) if digits >> rank & 1)
    where = f"which only {named(board, places)} can hold" if places else "which has no place"
    needs = f"{rule.source.name} needs {which}"
    return Wording(f"{capital(needs)}, {where}.", Marks(cells=rule.cells), cause=f"{needs} there")


def listed_digit_points(board: Board, rule: Contains, rank: int, places: Sequence[int], wanted: Removals) -> Wording:
    digit, one = rank + board.low, a_number(rank + board.low)
    where = f"only {named(board, places)} can hold {one}" if places else f"no cell there can hold {one}"
    result = f" No choice of places keeps the {digit}s from seeing each other." * bool(places[1:])
    if wanted:
        result = f" {capital(one)} in {named(board, [cell for cell, _ in wanted], 'or')} would leave too few places."
    needs = f"{capital(rule.source.name)} needs {counted(rule.ranks.count(rank), str(digit))}"
    marks = Marks(cells=rule.cells, candidates=tuple((cell, rank) for cell in places))
    return Wording(f"{needs}, and {where}.{result}", marks, cause=f"sees where {rule.source.name} needs its {digit}")


class Line(NamedTuple):
    """One arm of a sight clue: the cells that it may reach, what it can add, and whether the step concludes on it."""

    cells: Sequence[int]
    amounts: Sequence[int]
    concluded: bool


def sight(board: Board, rule: Sight, lines: Sequence[Line], own: set[int], holds: bool) -> Wording:
    """`own` is what the clue's own cells can add."""
    origin = divmod(rule.cells[0], board.size)

    def seen(line: Line, amounts: Iterable[int]) -> str:
        down, right = (there - here for here, there in zip(origin, divmod(line.cells[0], board.size), strict=True))
        way = ["up"] * (down < 0) + ["down"] * (down > 0) + ["left"] * (right < 0) + ["right"] * (right > 0)
        return f"{numbers(amounts) or 'no length that is left'} {'-'.join(way)}"

    def fitting(line: Line) -> Sequence[int]:
        rests = sums_of([own, *(other.amounts for other in lines if other is not line)])
        fits = [n for n in line.amounts if any((rule.low <= n + r <= rule.high) != rule.negate for r in rests)]
        return fits or line.amounts

    exact = rule.low == rule.high
    amount = numbers(rule.low - n for n in own) if exact else span_of(rule.low - max(own), rule.high - min(own))
    measure = rule.measure.removesuffix("s") if amount == "1" else rule.measure
    what = f"{amount} {measure}" if rule.counts else f"{rule.measure} that total {amount}"
    demand = f"must{' not' * rule.negate} see {what} besides its own cell"
    text = f"{capital(rule.source.name)} {demand}{', depending on its digit' * (len(own) > 1)}. "
    reach = listed(seen(line, line.amounts) for line in lines) or "nothing"
    text += f"{'It' if holds else 'But it'} can see {reach}."
    if demands := [seen(line, fitting(line)) for line in lines if line.concluded]:
        text += f" That adds up only if it sees {listed(demands)}."
    elif lines[1:] and (made := sums_of(line.amounts for line in lines)):
        text += f" That makes {numbers(made)} in all."
    cause = f"{board.names[rule.cells[0]]} {demand}, and can see {reach}"
    traces = tuple(Trace("sight", (rule.cells[0], *line.cells)) for line in lines)
    return Wording(text, Marks(cells=rule.cells[:1], traces=traces), cause=cause)


def overlap(
    grid: Grid, totals: Sequence[Total], shared: tuple[int, ...], cases: Sequence[tuple[Equation, Masks]], cut: Removals
) -> Wording:
    """Each case is the two totals added or subtracted, with the masks in which its readings hold."""
    board, names, alike = grid.board, listed(total.source.name for total in totals), dict[str, list[str]]()
    for join, masks in cases:
        shades = joined([f"{board.names[cell]} {options(board, mask)}" for cell, mask in join.needs])
        alike.setdefault(_joint_argument(join, shared, masks), []).append(shades)
    texts = [f"{capital(names)} share {counted(len(shared), 'cell')}."]
    texts += [f"With {either(labels)}, {text}" if labels[0] else capital(text) for text, labels in alike.items()]
    own = tuple(sorted({cell for total in totals for cell in total.cells} - set(shared)))
    read = [cell for cell in own if grid.masks[cell] != board.full and any(cell in join.tables for join, _ in cases)]
    known = joined([f"{board.names[cell]} is {options(board, grid.masks[cell])}" for cell in read])
    verdict = f"that could not hold{f' if {were(board, cut)}' * bool(cut)}."
    texts.append(f"As {known}, {verdict}" if known else capital(verdict))
    cause = f"together, {names} give {' or '.join(dict.fromkeys(join.written_out() for join, _ in cases))}"
    return Wording(" ".join(texts), Marks(areas=(shared,), cells=own), cause=cause)


def _joint_argument(join: Equation, shared: tuple[int, ...], masks: Masks) -> str:
    if shared[0] not in join.tables:
        differ = joined([named(join.board, cells) for cells in join.layout if cells[1:]])
        return f"those add the same to both, so {join.written_out()}{f', where {differ} differ' * bool(differ)}."
    least = sum(min(part.amounts(masks), default=0) for part in join.sum.parts if part.cells[0] in shared)
    short = f" The shared cells make at least {least}." * (least > len(shared))
    return f"each of those counts for just one of the two, so {join.written_out()}.{short}"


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
        where = f"{counted(len(houses), 'house')} ({listed(house.name for house in houses)})"
        found = f"Its places for that all lie in {where}, and a house has only one."
    return Wording(f"{capital(demand)}. {found}", Marks(cells=rule.cells), cause=demand)
