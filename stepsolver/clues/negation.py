"""The primitives that hold exactly when some others do not all hold."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, groupby, pairwise
from typing import Any

from stepsolver.clues.builder import Builder, Line, follows_where, in_one_house
from stepsolver.clues.choices import nestable, one_of, way
from stepsolver.clues.kinds.sums import equal_runs
from stepsolver.model import primitives as p
from stepsolver.model.primitives import Primitive
from stepsolver.words.phrases import a_number, named, numbers, options

_Failure = tuple[str, list[Primitive]]
"""One way to break a rule: its label, and what holds then."""

_REJECTED = "rejected"


def negation(builder: Builder, stated: Iterable[Primitive]) -> list[Primitive]:
    stated = list(nestable(builder, stated))
    failures = [failure for rule in stated for failure in _failures(builder, rule)]
    if len(failures) == 1:
        return failures[0][1]
    cells = next((rule.cells for rule in stated if rule.cells), (0,))
    ways = (way(builder, label, (), then) for label, then in _told_apart(failures))
    return one_of(builder, cells, ways, "what fails", "choice")


def _told_apart(failures: list[_Failure]) -> Iterator[_Failure]:
    """The failures, with a count after any label that an earlier one has."""
    labels = [label for label, _ in failures]
    for place, (label, then) in enumerate(failures):
        earlier = labels[:place].count(label)
        yield f"{label} ({earlier + 1})" if earlier else label, then


def _failures(builder: Builder, rule: Primitive) -> Iterator[_Failure]:
    board, source, cells = builder.board, builder.source, rule.cells
    where = named(board, cells, most=3)
    match rule:
        case p.Allow():
            yield where, [_outside(builder, tuple((cell, rule.mask) for cell in cells), f"not {rule.says}")]
        case p.Distinct():
            yield from _repeats(builder, cells)
        case p.Links():
            follows = tuple(board.full ^ mask for mask in rule.follows)
            for pair in pairwise(cells):
                yield _pair(builder, pair, follows, f"it is false that {rule.says}")
        case p.Run() | p.Spaced():
            yield from _gaps(builder, rule)
        case p.Contains():
            for rank in sorted(set(rule.ranks)):
                digit = rank + board.low
                yield f"the {digit}", [_holding(builder, cells, digit, 0, rule.ranks.count(rank) - 1)]
        case p.Total():
            yield f"the total of {where}", [replace(rule, source=source, negate=not rule.negate, distinct=False)]
            yield from _repeats(builder, cells) if rule.distinct and not in_one_house(board, cells) else ()
        case p.Sight():
            yield f"the view from {board.names[cells[0]]}", [replace(rule, source=source, negate=not rule.negate)]
        case p.Scan():
            yield where, [_complement(builder, rule)]
        case p.EqualSegments():
            own = replace(builder, tables=(rule.values,) * len(board.cells))
            yield where, [_complement(builder, equal_runs(own, cells, rule.closed, "all runs have one total"))]
        case p.Island():
            yield where, [builder.allow(cells, board.shaded, board.shade_word(True))]
            yield from _other_islands(builder, rule)
        case p.Skyline():
            for low, high in _beyond((rule.low, rule.high), 0, len(cells)):
                yield f"{numbers(range(low, high + 1))} islands", [p.Skyline(source, cells, low, high)]
        case p.Cases() if rule.unknown:
            cases = tuple(p.Case(case.label, (), tuple(_not_case(builder, case))) for case in rule.cases)
            yield where, [replace(rule, source=source, cases=cases)]
        case p.Cases():
            yield rule.subject, [inner for case in rule.cases for inner in _not_case(builder, case)]
        case _:
            raise TypeError(f"a {type(rule).__name__} has no negation")


def _not_case(builder: Builder, case: p.Case) -> list[Primitive]:
    if not case.possible:
        return []
    board, needs = builder.board, case.needs
    if needs and not case.then:
        return [_outside(builder, needs, f"not as in the case {case.label}")]
    limits = [builder.allow((cell,), mask, options(board, mask)) for cell, mask in needs]
    return negation(builder, [*limits, *case.then])


def _outside(builder: Builder, needs: tuple[tuple[int, int], ...], says: str) -> Primitive:
    """Some cell is outside its mask."""
    others = [(cell, builder.board.full ^ mask) for cell, mask in needs]
    if len(others) == 1:
        return builder.allow((others[0][0],), others[0][1], says)
    return builder.count(others, 1, len(others), f"cells that are {says}")


def _holding(builder: Builder, cells: Line, digit: int, low: int, high: int) -> Primitive:
    needs = ((cell, builder.digit_mask(digit)) for cell in cells)
    return builder.count(needs, low, high, f"cells with {a_number(digit)}")


def _repeats(builder: Builder, cells: Line) -> Iterator[_Failure]:
    for digit in builder.board.digits[: builder.board.size] if cells[1:] else ():
        yield f"a repeated {digit}", [_holding(builder, cells, digit, 2, len(cells))]


def _pair(builder: Builder, pair: Line, follows: tuple[int, ...], says: str) -> _Failure:
    return f"the pair {named(builder.board, pair)}", builder.linked(pair, follows, "other", says)


def _gaps(builder: Builder, rule: p.Run | p.Spaced) -> Iterator[_Failure]:
    """Values fail to run on, or to be spaced, exactly when two of them do."""
    count, runs = len(rule.cells), isinstance(rule, p.Run)
    allowed = range(1, count) if runs else range(2, max(rule.values) - min(rule.values) + 1)
    follows = follows_where(lambda first, second: abs(first - second) not in allowed, rule.values, rule.values)
    says = f"two {builder.unit} are equal or {f'at least {count} apart' if runs else 'consecutive'}"
    return (_pair(builder, pair, follows, says) for pair in combinations(rule.cells, 2))


def _beyond(span: tuple[int, int], least: int, most: int) -> list[tuple[int, int]]:
    """The ranges from `least` to `most` that lie outside a span."""
    sides = (least, min(span[0] - 1, most)), (max(span[1] + 1, least), most)
    return [(low, high) for low, high in sides if low <= high]


def _other_islands(builder: Builder, rule: p.Island) -> Iterator[_Failure]:
    """The cell's island has some measure other than the rule's."""
    board, blank = builder.board, p.Island(builder.source, rule.cells)
    area, digits = len(board.cells), board.digits[: board.size]
    limits = {"size": (1, area), "total": (board.low, board.size * sum(digits)), "height": (board.low, digits[-1])}
    for field, (least, most) in limits.items():
        wanted = getattr(rule, field)
        spans = {digit: (digit, digit) for digit in digits} if wanted == "digit" else {None: wanted} if wanted else {}
        for digit, span in spans.items():
            own = [] if digit is None else [builder.allow(rule.cells, builder.digit_mask(digit), str(digit))]
            for other in _beyond(span, least, most):
                change: dict[str, Any] = {field: other}
                label = f"a {field} of {other[0]} to {other[1]}" + f" with {digit}" * bool(own)
                yield label, [*own, replace(blank, **change)]
    if (product := rule.size_times_total) is None:
        return
    for divides, group in groupby(range(1, area + 1), lambda size: product % size == 0):
        sizes = list(group)
        if not divides:
            yield f"a size of {numbers(sizes)}", [replace(blank, size=(sizes[0], sizes[-1]))]
        for size in sizes if divides else ():
            for other in _beyond((product // size,) * 2, *limits["total"]):
                label = f"a size of {size} with a total of {other[0]} to {other[1]}"
                yield label, [replace(blank, size=(size, size), total=other)]


def _complement(builder: Builder, scan: p.Scan) -> p.Scan:
    def advance(state: Hashable, position: int, candidate: int) -> Hashable:
        after = scan.advance(state[0], position, candidate) if isinstance(state, tuple) else None
        return _REJECTED if after is None else (after,)

    def accepts(state: Hashable) -> bool:
        return not (isinstance(state, tuple) and scan.accepts(state[0]))

    return p.Scan(builder.source, scan.cells, (scan.start,), advance, accepts, f"it is false that {scan.says}")
