"""Names that stand for a `sum` or a `value`, and the clues that have them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import product
from math import prod
from typing import Annotated

from pydantic import PlainValidator

from stepsolver.clues.base import BaseClue, Model
from stepsolver.clues.builder import Builder
from stepsolver.clues.choices import cells_of, way
from stepsolver.clues.notation import Span, quoted, read_span, suggestion
from stepsolver.model.board import Board, Filling
from stepsolver.model.primitives import Case, Cases, Primitive, Unknown, Unknowns
from stepsolver.model.puzzle import Clue
from stepsolver.words.phrases import counted, listed

MOST_UNKNOWNS = 52
MOST_VALUES = 1000
MOST_TOGETHER = 10_000
"""The combinations of values that the unknowns of one clue may have."""
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,15}")
KEYWORDS = ("digit", "size")

Values = Mapping[Unknown, int]


def _ranges(value: object) -> dict[str, Unknown]:
    if not isinstance(value, dict) or not value:
        raise ValueError(f'must be a table such as {{ A = "1-45" }}, not {quoted(value)}.')
    if len(value) > MOST_UNKNOWNS:
        raise ValueError(f"has {len(value):,} unknowns, and the limit is {MOST_UNKNOWNS}.")
    return {name: _declared(str(name), span) for name, span in value.items()}


def _declared(name: str, written: object) -> Unknown:
    if not NAME.fullmatch(name) or name.lower() in KEYWORDS:
        advice = f"A name is up to 16 letters and digits, a letter first, and is not {listed(KEYWORDS, 'or')}."
        raise ValueError(f"cannot declare {quoted(name)}. {advice}")
    try:
        low, high = read_span(written)
    except ValueError as error:
        raise ValueError(f"of {name} {error}") from None
    if high - low >= MOST_VALUES:
        raise ValueError(f"of {name} has {high - low + 1:,} values, and the limit is {MOST_VALUES:,}.")
    return Unknown(name, low, high)


def _groups(value: object) -> tuple[tuple[str, ...], ...]:
    groups = [value] if isinstance(value, str) else value
    if not isinstance(groups, list) or not all(isinstance(group, str) for group in groups):
        raise ValueError(f'must be a list such as ["A B", "B C D"], not {quoted(value)}.')
    if len(groups) > MOST_UNKNOWNS:
        raise ValueError(f"has {len(groups):,} groups, and the limit is {MOST_UNKNOWNS}.")
    return tuple(tuple(group.replace(",", " ").split()) for group in groups)


class UnknownsTable(Model):
    range: Annotated[dict[str, Unknown], PlainValidator(_ranges)]
    distinct: Annotated[tuple[tuple[str, ...], ...], PlainValidator(_groups)] = ()

    def declaration(self) -> "Declaration":
        groups = tuple(tuple(find(self.range, name, "distinct") for name in group) for group in self.distinct)
        for group in groups:
            if len(set(group)) < max(len(group), 2):
                names = quoted(" ".join(unknown.name for unknown in group))
                raise ValueError(f"`distinct` has {names}, but a group lists two or more names, once each.")
            _vet_room(group)
        return Declaration(declared=tuple(self.range.values()), groups=groups)


def _vet_room(group: Sequence[Unknown]) -> None:
    for low, high in product({one.low for one in group}, {one.high for one in group}):
        inside = [one.name for one in group if low <= one.low and one.high <= high]
        if low <= high and len(inside) > high - low + 1:
            room = counted(high - low + 1, "value")
            raise ValueError(f"`distinct` makes {listed(inside)} differ, but they have only {room} between them.")


def find(declared: Mapping[str, Unknown], name: str, field: str) -> Unknown:
    if name not in declared:
        alike = suggestion(name, declared, {known.lower(): known for known in declared})
        advice = alike or f' To use an unknown, declare it under [unknowns]: range = {{ {name[:16]} = "1-45" }}.'
        advice *= bool(NAME.fullmatch(name))
        raise ValueError(f"`{field}` has {quoted(name)}, which is no number or declared unknown.{advice}")
    return declared[name]


class Declaration(BaseClue):
    """The table [unknowns] as the last clue of a puzzle, so that the rules state it and a step can cite it."""

    type_name = "unknowns"
    noun = "list of unknowns"

    declared: tuple[Unknown, ...]
    groups: tuple[tuple[Unknown, ...], ...]

    def says(self, board: Board) -> str:
        spans = dict.fromkeys((one.low, one.high) for one in self.declared)
        names = ([one.name for one in self.declared if (one.low, one.high) == span] for span in spans)
        ranges = [f"{listed(own)} from {low} to {high}" for own, (low, high) in zip(names, spans, strict=True)]
        apart = "".join(f". {listed(one.name for one in group)} differ" for group in self.groups)
        return f"an unknown is the same whole number wherever it stands: {'; '.join(ranges)}{apart}"

    def fields(self, board: Board) -> dict[str, object]:
        ranges = {one.name: Span(one.low, one.high).written() for one in self.declared}
        distinct = [" ".join(one.name for one in group) for group in self.groups]
        return {"type": self.type_name, "range": ranges, "distinct": distinct}

    def holds(self, board: Board, filling: Filling) -> bool:
        """It says nothing of a grid by itself: see `assignments`."""
        return True

    def state(self, builder: Builder) -> Iterable[Primitive]:
        return [Unknowns(builder.source, (), self.declared, self.groups)]

    def is_shade_blind(self, board: Board) -> bool:
        return True


class WithUnknowns(BaseClue):
    """A clue that names unknowns. Alone it holds if it does for some values of them."""

    clue: BaseClue

    @property
    def type_name(self) -> str:  # type: ignore[override]
        return self.clue.type_name

    def unknowns(self) -> tuple[Unknown, ...]:
        return self.clue.unknowns()

    def name(self, board: Board) -> str:
        return self.clue.name(board)

    def rule(self, board: Board) -> str:
        return self.clue.rule(board)

    def fields(self, board: Board) -> dict[str, object]:
        return self.clue.fields(board)

    def stated_shades(self) -> Iterable[tuple[int, bool]]:
        return self.clue.stated_shades()

    def is_shade_blind(self, board: Board) -> bool:
        return False

    def holds(self, board: Board, filling: Filling) -> bool:
        return any(self.fitting(board, filling))

    def fitting(self, board: Board, filling: Filling) -> Iterator[Values]:
        """The values of its unknowns with which a grid obeys it."""
        unknowns = self.unknowns()
        every = (dict(zip(unknowns, chosen, strict=True)) for chosen in product(*(one.values for one in unknowns)))
        return (values for values in every if _given(self.clue, values).holds(board, filling))

    def primitives(self, board: Board, position: int) -> list[Primitive]:
        if self.clue.stands_apart() or self.unknowns()[1:]:
            return self.clue.primitives(board, position)
        return by_value(self.clue, board, position)


def combinations_of(clue: BaseClue) -> int:
    return prod(len(unknown.values) for unknown in clue.unknowns())


def _given(clue: BaseClue, values: Values) -> BaseClue:
    """The clue with numbers for its unknowns."""

    def numbered(leaf: BaseClue) -> BaseClue:
        for field, letter in leaf.letters().items():
            leaf = leaf.with_number(field, values[letter.unknown])
        return leaf

    return clue.rebuilt(numbered)


def by_value(clue: BaseClue, board: Board, position: int) -> list[Primitive]:
    """The primitives of a clue with at most one unknown: those that do not depend on it, and a case for each value."""
    if not clue.unknowns():
        return clue.primitives(board, position)
    (unknown,), titled = clue.unknowns(), clue.model_copy(update={"title": clue.name(board)})
    stated = {value: _given(titled, {unknown: value}).primitives(board, position) for value in unknown.values}
    common = [rule for rule in stated[unknown.low] if all(_among(rule, own) for own in stated.values())]
    builder = Builder.of_digits(board, clue.source(board, position))
    ways = {v: way(builder, str(v), (), (r for r in own if not _among(r, common))) for v, own in stated.items()}
    cells = cells_of(builder, [case for case in ways.values() if case])
    cells = cells or next((rule.cells for own in stated.values() for rule in own), (0,))
    cases = tuple(case or Case(str(value), ((cells[0], 0),)) for value, case in ways.items())
    return [*common, Cases(builder.source, cells, cases, unknown.name, "unknown", unknown=unknown)]


def _among(rule: Primitive, others: Iterable[Primitive]) -> bool:
    alike = (other for other in others if type(other) is type(rule) and other.cells == rule.cells)
    return any(all(getattr(rule, f.name) == getattr(other, f.name) for f in fields(rule)) for other in alike)


def assignments(board: Board, clues: Sequence[Clue], filling: Filling) -> Iterator[Values]:
    """The values of all the unknowns with which a grid obeys the clues that name them. With none, one empty choice."""
    declarations = [clue for clue in clues if isinstance(clue, Declaration)]
    groups = [group for clue in declarations for group in clue.groups]
    options = [list(clue.fitting(board, filling)) for clue in clues if isinstance(clue, WithUnknowns)]
    options += [[{one: value} for value in one.values] for group in groups for one in group]
    return _agreeing(options, groups, {})


def _agreeing(options: list[list[Values]], groups: list[tuple[Unknown, ...]], chosen: Values) -> Iterator[Values]:
    """One choice from each list of options, the shortest first. A list that is settled already drops out."""

    def fits(values: Values) -> bool:
        if any(chosen.get(one, value) != value for one, value in values.items()):
            return False
        both = {**chosen, **values}
        taken = ([both[one] for one in group if one in both] for group in groups)
        return all(len(set(own)) == len(own) for own in taken)

    left = sorted(([values for values in own if fits(values)] for own in options), key=len)
    left = [own for own in left if not own or not own[0].keys() <= chosen.keys()]
    if not left:
        yield chosen
        return
    for values in left[0]:
        yield from _agreeing(left[1:], groups, {**chosen, **values})
