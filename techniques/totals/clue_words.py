"""Sentences on listed digits, lines of sight and totals that overlap."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.primitives import Contains, Sight, Total
from stepsolver.techniques.cases.words import placements
from stepsolver.techniques.totals.equation_words import span_of
from stepsolver.words.phrases import a_number, capital, counted, listed, named, numbers


def listed_digits(board: Board, rule: Contains, digits: int, places: Sequence[int]) -> Wording:
    which = listed(rank + board.low for rank in sorted(rule.ranks) if digits >> rank & 1)
    where = f"which only {named(board, places)} can hold" if places else "which has no place"
    return Wording(f"{capital(rule.source.name)} needs {which}, {where}.", Marks(cells=rule.cells))


def listed_digit_points(board: Board, rule: Contains, rank: int, places: Sequence[int], wanted: Removals) -> Wording:
    digit, one = rank + board.low, a_number(rank + board.low)
    where = f"only {named(board, places)} can hold {one}" if places else f"no cell there can hold {one}"
    result = f" No choice of places keeps the {digit}s from seeing each other." * bool(places[1:])
    if wanted:
        result = f" {capital(one)} in {named(board, [cell for cell, _ in wanted], 'or')} would leave too few places."
    needs = f"{capital(rule.source.name)} needs {counted(rule.ranks.count(rank), str(digit))}"
    return Wording(
        f"{needs}, and {where}.{result}", Marks(cells=rule.cells, candidates=tuple((c, rank) for c in places))
    )


class Line(NamedTuple):
    """One arm of a sight clue: the cells that it may reach, what it can add, and whether the step concludes on it."""

    cells: Sequence[int]
    amounts: Sequence[int]
    concluded: bool


def sight(board: Board, rule: Sight, lines: Sequence[Line], own: set[int], holds: bool) -> Wording:
    """`own` is what the clue's own cells can add."""

    def in_all(some: Iterable[Line], start: Iterable[int] = (0,)) -> set[int]:
        totals = set(start)
        for line in some:
            totals = {before + amount for before in totals for amount in line.amounts}
        return totals

    def seen(line: Line, amounts: Iterable[int]) -> str:
        down, right = (
            there - here
            for here, there in zip(*(divmod(c, board.size) for c in (rule.cells[0], line.cells[0])), strict=True)
        )
        way = ["up"] * (down < 0) + ["down"] * (down > 0) + ["left"] * (right < 0) + ["right"] * (right > 0)
        return f"{numbers(amounts) or 'no length that is left'} {'-'.join(way)}"

    def fitting(line: Line) -> Sequence[int]:
        rests = in_all((other for other in lines if other is not line), own)
        return [
            n for n in line.amounts if any((rule.low <= n + r <= rule.high) != rule.negate for r in rests)
        ] or line.amounts

    amount = (
        span_of(rule.low - max(own), rule.high - min(own))
        if rule.low != rule.high
        else numbers(rule.low - n for n in own)
    )
    measure = rule.measure.removesuffix("s") if amount == "1" else rule.measure
    what = f"{amount} {measure}" if rule.counts else f"{rule.measure} that total {amount}"
    text = f"{capital(rule.source.name)} must{' not' * rule.negate} see {what} besides its own. "
    text += f"{'It' if holds else 'But it'} can see {listed(seen(line, line.amounts) for line in lines) or 'nothing'}."
    if demands := [seen(line, fitting(line)) for line in lines if line.concluded]:
        text += f" That adds up only if it sees {listed(demands)}."
    elif lines[1:] and in_all(lines):
        text += f" That makes {numbers(in_all(lines))} in all."
    traces = tuple(Trace("sight", (rule.cells[0], *line.cells)) for line in lines)
    return Wording(text, Marks(cells=rule.cells[:1], traces=traces))


def overlap(
    board: Board,
    totals: Sequence[Total],
    shared: tuple[int, ...],
    least: int | None,
    apart: bool | None,
    wanted: Removals,
) -> Wording:
    """`least` is what the shared cells add if the two may count opposite shades. `apart` is None unless they may
    count the same shade, and then says whether their own cells see each other.
    """
    first, second = totals
    texts = [f"{capital(first.source.name)} and {second.source.name} share {counted(len(shared), 'cell')}."]
    if apart is not None:
        rest = named(board, sorted({c for total in totals for c in total.cells if c not in total.target} - set(shared)))
        differ = f"differ only by what they count in {rest}" if rest else "are equal"
        unequal = f", and {named(board, first.target + second.target)} cannot be equal" * apart
        texts.append(f"Counting the same shade, they {differ}{unequal}.")
    if least is not None:
        texts.append(f"Counting opposite shades, between them they count all of those, at least {least}.")
    ordered = zip(("first", "second"), totals, strict=True)
    texts += [f"The {which} totals {span_of(total.low, total.high)}." for which, total in ordered if not total.target]
    texts.append(f"That cannot work with {placements(board, wanted)}." if wanted else "No candidates left fit that.")
    own = tuple({cell for total in totals for cell in total.cells} - set(shared))
    return Wording(" ".join(texts), Marks(areas=(shared,), cells=own))
