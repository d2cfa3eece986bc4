"""The primitives of a `count` or `sum`, once it is settled which shade it selects."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Literal

from stepsolver.clues.builder import Builder, Line, Needs, Term, affordable, once, scaled, summed
from stepsolver.clues.notation import Span
from stepsolver.model.primitives import Case, Cases, Primitive, Scan, Sight, Total
from stepsolver.model.values import ValueTable, whole_table
from stepsolver.words.phrases import cell_count

Reach = Literal["all", "next", "sight", "first-run"]

_LONGEST_RUN_AS_CASES = 16
_BEFORE, _INSIDE, _PAST = range(3)


@dataclass(frozen=True)
class Selection:
    """`cells` are the clue's own, which spell the target if there is no `value`. `shade` is None to select both."""

    builder: Builder
    cells: Line
    lines: list[Line]
    shade: bool | None
    counts: bool
    value: Span | None
    negate: bool
    of_values: bool

    def primitives(self, reach: Reach) -> list[Primitive]:
        if reach == "sight":
            return [self._sight() or self._machine(True)]
        if reach == "first-run" and len(self.lines) == 1 and len(self.lines[0]) <= _LONGEST_RUN_AS_CASES:
            return [self._first_run(self.lines[0])]
        if reach == "first-run" and self.lines:
            return [self._machine(False)]
        total = self._total(tuple(cell for line in self.lines for cell in (line[:1] if reach == "next" else line)))
        if total.cells:
            return [total]
        return [] if self._span.has(0) != self.negate else [self.builder.impossible(self.cells)]

    @cached_property
    def _match(self) -> int:
        return self.builder.board.full if self.shade is None else self.builder.board.shade_mask(self.shade)

    def _weights(self, cell: int) -> ValueTable:
        return _weighed(self.builder.tables[cell], self._match, self.counts)

    @cached_property
    def _span(self) -> Span:
        return self.value or Span(0, 0)

    @cached_property
    def _target(self) -> list[Term]:
        reachable = [(cell, self._weights(cell)) for line in (self.cells[:1], *self.lines) for cell in line]
        return [] if self.value else self.builder.spelling(self.cells, reachable, self.of_values)

    @cached_property
    def _measure(self) -> str:
        noun = "cells" if self.counts else self.builder.unit
        return noun if self.shade is None else f"{self.builder.board.shade_word(self.shade)} {noun}"

    def _total(self, cells: Line) -> Total:
        total = self.builder.total([(cell, self._weights(cell)) for cell in cells], *self._span, self._target)
        return replace(total, measure=self._measure, negate=self.negate, counts=self.counts)

    def _sight(self) -> Sight | None:
        """None unless the cells in view share one table, and nothing has a fraction."""
        own = self.cells[0]
        exact = summed([(own, self._weights(own)), *((cell, scaled(table, -1)) for cell, table in self._target)])
        terms = {cell: whole for cell, table in exact.items() if (whole := whole_table(table))}
        weights = whole_table(*(self._weights(cell) for line in ((own,), *self.lines) for cell in line))
        if not weights or len(terms) < len(exact):
            return None
        return Sight(
            self.builder.source,
            once((*terms, *(cell for line in self.lines for cell in line))),
            tuple(self.lines),
            self._match,
            weights,
            tuple(terms.items()),
            *self._span,
            self._measure,
            self.negate,
            self.counts,
        )

    def _first_run(self, line: Line) -> Primitive:
        builder, cases, lengths = self.builder, [], []
        for label, run, needs in self._runs(line):
            if (then := builder.simplified([self._total(run)], needs)) is not None:
                cases.append(Case(label, needs, then))
                lengths.append(len(run))
        if not cases:
            return builder.impossible(line)
        read = once((*(cell for cell, _ in self._target), *line))
        subject = f"the first {builder.board.shade_word(bool(self.shade))} run"
        goal = self.value.written() if self.value and not self.negate else "its total"
        limit = f"needs {cell_count(lengths)} to make {goal}"
        return Cases(builder.source, read, tuple(cases), subject, "length", limit)

    def _runs(self, line: Line) -> Iterator[tuple[str, Line, Needs]]:
        names, other = self.builder.board.names, self.builder.board.full ^ self._match
        for start, stop in combinations(range(len(line) + 1), 2):
            run = line[start:stop]
            label = f"{names[run[0]]} to {names[run[-1]]}" if len(run) > 1 else f"{names[run[0]]} alone"
            yield label, run, tuple((cell, self._match if cell in run else other) for cell in line[: stop + 1])
        yield "absent", (), tuple((cell, other) for cell in line)

    def _machine(self, sight: bool) -> Scan:
        """Several lines have too many combinations of runs to list, so a machine keeps the running total."""
        lines = [self.cells[:1], *self.lines] if sight else self.lines
        target, on_lines = dict(self._target), [cell for line in lines for cell in line]
        cells = (*(cell for cell in target if cell not in on_lines), *on_lines)
        first, starts = len(cells) - len(on_lines), {line[0] for line in lines}

        def advance(state: Hashable, position: int, candidate: int) -> Hashable:
            assert isinstance(state, tuple)
            cell = cells[position]
            phase = _PAST if position < first else (_INSIDE if sight else _BEFORE) if cell in starts else state[0]
            total = state[1] - (target[cell][candidate] if cell in target else 0)
            if phase != _PAST and self._match >> candidate & 1:
                return _INSIDE, total + self._weights(cell)[candidate]
            return _BEFORE if phase == _BEFORE else _PAST, total

        def accepts(state: Hashable) -> bool:
            assert isinstance(state, tuple)
            return self._span.has(state[1]) != self.negate

        goal = self.value.written() if self.value else "the clue's own number"
        where = "in view" if sight else "in the first such run of each line"
        says = f"the {self._measure} {where} {'do not ' * self.negate}come to {goal}"
        return affordable(self.builder, Scan(self.builder.source, cells, (_PAST, 0), advance, accepts, says))


@lru_cache(maxsize=1024)
def _weighed(values: ValueTable, match: int, counts: bool) -> ValueTable:
    return tuple((1 if counts else value) if match >> c & 1 else 0 for c, value in enumerate(values))
