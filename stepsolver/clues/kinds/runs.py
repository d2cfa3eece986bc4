"""Japanese sums: numbers outside the grid that give the totals of a line's runs, in order."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import Annotated, Any, Literal

from pydantic import PlainValidator

from stepsolver.clues.base import BaseClue, Reading, outside_place
from stepsolver.clues.builder import Builder, Line, affordable
from stepsolver.clues.choices import either_shade, one_of, rest_of_house
from stepsolver.clues.notation import Index, Span, Word, quoted, read_span
from stepsolver.clues.sieve import Sieve
from stepsolver.model.board import Board, Side
from stepsolver.model.primitives import Case, Primitive, Scan
from stepsolver.model.values import Value
from stepsolver.words.phrases import cell_count, counted, listed

Item = Span | Literal["?", "*"]

_MOST_ITEMS = 33
_MOST_ARRANGEMENTS = 300


def _items(value: object) -> tuple[Item, ...]:
    if not isinstance(value, list):
        raise ValueError(f'must be a list such as [12, "?", "10-19"], not {quoted(value)}.')
    if len(value) > _MOST_ITEMS:
        raise ValueError(f"has {len(value):,} items, and the limit is {_MOST_ITEMS}.")
    return tuple(map(_item, value))


def _item(value: object) -> Item:
    if value in ("?", "*"):
        return "?" if value == "?" else "*"
    try:
        return read_span(value)
    except ValueError as error:
        raise ValueError(f'has an item that is not "?" or "*", and so {error}') from None


def _places_after(items: tuple[Item, ...], places: Iterable[int], total: "Value | None") -> frozenset[int]:
    """Where a match can stand in the list after a run with this total; with None, before any run."""
    if total is not None:
        ahead = ((place, items[place]) for place in places if place < len(items))
        places = [place + (item != "*") for place, item in ahead if isinstance(item, str) or item.has(total)]
    found = set(places)
    for place, item in enumerate(items):
        if item == "*" and place in found:
            found.add(place + 1)
    return frozenset(found)


def _matches(items: tuple[Item, ...], totals: list[Value]) -> bool:
    if not items:
        return not totals
    item, rest = items[0], items[1:]
    if item == "*":
        return any(_matches(rest, totals[skipped:]) for skipped in range(len(totals) + 1))
    return bool(totals) and (item == "?" or item.has(totals[0])) and _matches(rest, totals[1:])


class Runs(BaseClue):
    type_name = "runs"
    noun = "list of runs"
    needs_shading = is_statement = True

    side: Word[Side]
    index: Index
    of: Word[Literal["shaded", "unshaded", "either"]]
    value: Annotated[tuple[Item, ...], PlainValidator(_items)]

    @property
    def _pattern(self) -> tuple[Item, ...]:
        """The items, with no `*` straight after another."""
        return tuple(item for at, item in enumerate(self.value) if item != "*" or self.value[at - 1 : at] != ("*",))

    def _shades(self) -> list[bool]:
        return [True, False] if self.of == "either" else [self.of == "shaded"]

    def _written(self) -> list[int | str]:
        return [item if isinstance(item, str) else item.written() for item in self.value]

    def names(self, board: Board) -> Iterable[str]:
        yield f"the list ({', '.join(map(str, self._written()))}) {outside_place(self.side, self.index)}"

    def says(self, board: Board) -> str:
        shade = "one shade or the other" if self.of == "either" else f"{board.shade_word(self.of == 'shaded')} cells"
        signs = {"?": "? is any one run", "*": "* is any number of runs"}
        notes = "".join(f"; {note}" for sign, note in signs.items() if sign in self.value)
        return f"a list outside the grid gives the totals of all the runs of {shade}, in order from there{notes}"

    def check(self, grid: Reading) -> bool:
        line = grid.board.line_from(self.side, self.index)
        runs = [(shade, sum(grid.on(run))) for shade, run in groupby(line, grid.shaded.__getitem__)]
        return any(_matches(self._pattern, [total for own, total in runs if own == s]) for s in self._shades())

    def state(self, builder: Builder) -> Iterable[Primitive]:
        line = builder.board.line_from(self.side, self.index)
        rows = {shade: _Row(builder, line, shade, self._pattern) for shade in self._shades()}
        if self.of == "either":
            return either_shade(builder, line, {shade: row.primitives() for shade, row in rows.items()})
        (row,) = rows.values()
        return [*row.whole(), *row.primitives()]

    def work(self, board: Board) -> int:
        return _MOST_ARRANGEMENTS * len(self._shades())

    def vet_alone(self, board: Board) -> None:
        if (count := sum(item != "*" for item in self.value)) > (most := (board.size + 1) // 2):
            raise ValueError(f"`value` lists {counted(count, 'run')}, and {board.size} cells hold at most {most}.")


_Run = tuple[int, int, tuple[Primitive, ...]]
"""Where a run starts and stops on the line, and what its item asks of it."""


@dataclass(frozen=True)
class _Row:
    """The runs of one shade along a row or column. An *arrangement* gives a place to each item but `*`."""

    builder: Builder
    line: Line
    shade: bool
    items: tuple[Item, ...]

    def primitives(self) -> list[Primitive]:
        arrangements = list(islice(self._arrangements(0, 0), _MOST_ARRANGEMENTS + 1))
        if len(arrangements) > _MOST_ARRANGEMENTS:
            return [self._machine()]
        cases = {runs: case for runs in arrangements if (case := self._case(runs))}
        return one_of(self.builder, self.line, cases.values(), "the runs", "runs", self._limit(list(cases)))

    def _limit(self, arrangements: list[tuple[_Run, ...]]) -> str:
        """How long each run can be."""
        lengths = [cell_count([stop - start for start, stop, _ in own]) for own in zip(*arrangements, strict=True)]
        gaps = ", with a gap after each but the last" * (len(lengths) > 1)
        return f"need {'; then '.join(lengths)}{gaps}" if lengths else ""

    def whole(self) -> list[Primitive]:
        """The total of all the runs, if each has a number."""
        sieve = Sieve(self.builder.board, self.shade)
        return [sieve.total(self.builder, self.line, *self._total)] if self._total else []

    @cached_property
    def _mask(self) -> int:
        return self.builder.board.shade_mask(self.shade)

    @cached_property
    def _total(self) -> Span | None:
        spans = [item for item in self.items if isinstance(item, Span)]
        return Span(*map(sum, zip(*spans, strict=True))) if spans and len(spans) == len(self.items) else None

    @cached_property
    def _places(self) -> dict[Item, list[_Run]]:
        """For each item, the stretches that could make it."""
        found: dict[Item, list[_Run]] = {item: [] for item in self.items if item != "*"}
        for item, places in found.items():
            for start in range(len(self.line)):
                for stop in range(start + 1, len(self.line) + 1):
                    cells = self.line[start:stop]
                    stated = (
                        [] if isinstance(item, str) else [self._adding(f"the run {self._name(cells)}", cells, item)]
                    )
                    if (then := self.builder.simplified(stated, tuple((c, self._mask) for c in cells))) is not None:
                        places.append((start, stop, then))
        return found

    def _adding(self, name: str, cells: Line, span: Span) -> Primitive:
        return self.builder.named(name).total(self.builder.terms(cells), *span)

    def _name(self, cells: Line) -> str:
        names = self.builder.board.names
        return f"{names[cells[0]]}-{names[cells[-1]]}" if cells[1:] else names[cells[0]]

    def _arrangements(self, item: int, free: int) -> Iterator[tuple[_Run, ...]]:
        """Those of the items from this one on, which may start at the place `free`."""
        if item == len(self.items):
            yield ()
        elif self.items[item] == "*":
            yield from self._arrangements(item + 1, free)
        else:
            for run in self._places[self.items[item]]:
                if run[0] >= free:
                    yield from ((run, *rest) for rest in self._arrangements(item + 1, run[1] + 1))

    def _case(self, runs: tuple[_Run, ...]) -> Case | None:
        """Where a `*` stands between two runs, the cells are free, but for those that end the two."""
        line, other = self.line, self.builder.board.full ^ self._mask
        masks, left, end = dict.fromkeys(line, other), list(runs), -1
        for item in self.items:
            if item == "*":
                for cell in line[end + 1 : max(left[0][0] - 1, 0) if left else None]:
                    del masks[cell]
            else:
                start, end, _ = left.pop(0)
                masks |= dict.fromkeys(line[start:end], self._mask)
        needs = tuple(masks.items())
        rest = self.builder.simplified(self._rest(tuple(cell for cell, mask in needs if mask == other)), needs)
        label = listed(self._name(line[start:stop]) for start, stop, _ in runs) or "none"
        return None if rest is None else Case(label, needs, (*(rule for run in runs for rule in run[2]), *rest))

    def _rest(self, cells: Line) -> list[Primitive]:
        """The cells outside the runs make up the total of the house."""
        return (
            [rest_of_house(self.builder, cells, self._total)] if self._total and self.builder.unit == "digits" else []
        )

    def _machine(self) -> Scan:
        """Its state is the places that a match has reached in the list, and the total of the run that is open."""
        builder, items = self.builder, self.items

        def advance(state: Any, position: int, candidate: int) -> Hashable | None:
            places, total = state
            if self._mask >> candidate & 1:
                return places, (total or 0) + builder.tables[self.line[position]][candidate]
            return (after, None) if (after := _places_after(items, places, total)) else None

        def accepts(state: Any) -> bool:
            return len(items) in _places_after(items, *state)

        says = f"the {builder.board.shade_word(self.shade)} runs must match it in order"
        start = (_places_after(items, [0], None), None)
        return affordable(builder, Scan(builder.source, self.line, start, advance, accepts, says))
