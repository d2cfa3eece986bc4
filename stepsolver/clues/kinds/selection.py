"""The primitives of a `count`, `sum` or `product`, once it is settled which shade and digits it selects."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import ceil
from typing import Any, Literal

from stepsolver.clues.builder import Builder, Line, Needs, Term, affordable, once, scaled, summed
from stepsolver.clues.notation import Span
from stepsolver.clues.sieve import Sieve, weighed
from stepsolver.model.primitives import Case, Cases, Primitive, Scan, Sight, Total
from stepsolver.model.values import ValueTable, whole_table
from stepsolver.words.phrases import cell_count

Reach = Literal["all", "next", "sight", "first-run"]
Operation = Literal["count", "sum", "product"]

_LONGEST_RUN_AS_CASES = 16
_BEFORE, _INSIDE, _PAST = range(3)


@dataclass(frozen=True)
class Selection:
    """`cells` are the clue's own, which spell the target if there is no `value`. `own` is its field `self`."""

    builder: Builder
    cells: Line
    lines: list[Line]
    sieve: Sieve
    operation: Operation
    own: bool | None
    value: Span | None
    negate: bool
    of_values: bool

    def primitives(self, reach: Reach) -> list[Primitive]:
        if self.operation == "product":
            return [*self._factors(reach), self._machine(reach)]
        if self.sieve.first:
            return [self._machine(reach)]
        if reach == "sight":
            return [self._sight() or self._machine(reach)]
        if reach == "first-run" and len(self.lines) == 1 and len(self.lines[0]) <= _LONGEST_RUN_AS_CASES:
            return [self._first_run(self.lines[0])]
        if reach == "first-run" and self.lines:
            return [self._machine(reach)]
        total = self._total(tuple(cell for line in self.lines for cell in (line[:1] if reach == "next" else line)))
        if total.cells and self.sieve.digits and self.counts and self.value == (0, 0) and not self.negate:
            return [
                self.builder.allow(total.cells, self.builder.board.full ^ self._kept, f"none of the {self._measure}")
            ]
        if total.cells:
            return [total]
        return [] if self._span.has(0) != self.negate else [self.builder.impossible(self.cells)]

    @property
    def counts(self) -> bool:
        return self.operation == "count"

    @cached_property
    def _match(self) -> int:
        return self.sieve.shade_mask

    @cached_property
    def _kept(self) -> int:
        return self.sieve.mask

    @cached_property
    def _kept_own(self) -> int:
        """The candidates with which the clue cell is added to what it sees."""
        return {True: self.builder.board.full, False: 0, None: self._kept}[self.own]

    def _weights(self, cell: int, kept: int | None = None) -> ValueTable:
        return weighed(self.builder.tables[cell], self._kept if kept is None else kept, self.counts)

    @cached_property
    def _span(self) -> Span:
        return self.value or Span(0, 0)

    @cached_property
    def _target(self) -> list[Term]:
        if self.operation == "product" and not (self.value or self.of_values):
            digits = self.builder.board.digits
            return [(cell, scaled(digits, 10**place)) for place, cell in enumerate(self.cells[::-1])]
        reachable = [(cell, self._weights(cell)) for line in self.lines for cell in line]
        reachable.append((self.cells[0], self._weights(self.cells[0], self._kept | self._kept_own)))
        return [] if self.value else self.builder.spelling(self.cells, reachable, self.of_values)

    @cached_property
    def _measure(self) -> str:
        return self.sieve.words("cells" if self.counts else self.builder.unit)

    def _total(self, cells: Line) -> Total:
        total = self.builder.total([(cell, self._weights(cell)) for cell in cells], *self._span, self._target)
        return replace(total, measure=self._measure, negate=self.negate, counts=self.counts)

    def _sight(self) -> Sight | None:
        """None unless the cells in view share one table, every digit counts, and nothing has a fraction."""
        own = self.cells[0]
        target = ((cell, scaled(table, -1)) for cell, table in self._target)
        exact = summed([(own, self._weights(own, self._kept_own)), *target])
        terms = {cell: whole for cell, table in exact.items() if (whole := whole_table(table))}
        weights = whole_table(*(self._weights(cell) for line in ((own,), *self.lines) for cell in line))
        if not weights or len(terms) < len(exact) or self._kept != self._match:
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
        subject = f"the first {builder.board.shade_word(bool(self.sieve.shade))} run"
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

    def _factors(self, reach: Reach) -> list[Primitive]:
        """Each whole value that is kept divides a product other than 0."""
        (low, high), builder = self._span, self.builder
        cells = [cell for line in self.lines for cell in line]
        if reach != "all" or self.sieve.first or self.negate or not low == high != 0 or not self._whole:
            return []
        dropped = builder.board.full ^ self._kept
        masks = {cell: builder.mask(cell, lambda value: bool(value) and not low % value) | dropped for cell in cells}
        says = f"a factor of {low}" + " if it counts" * bool(dropped)
        return [builder.allow(tuple(c for c in cells if masks[c] == own), own, says) for own in once(masks.values())]

    @cached_property
    def _whole(self) -> bool:
        return all(isinstance(value, int) for table in set(self.builder.tables) for value in table)

    def _machine(self, reach: Reach) -> Scan:
        """Where cases are too many to list. Its state is the phase on a line, the result, its goal and a count."""
        sight, multiplies, first = reach == "sight", self.operation == "product", self.sieve.first
        lines = [line[:1] if reach == "next" else line for line in self.lines if line]
        target, on_lines = dict(self._target), [*self.cells[:sight], *(cell for line in lines for cell in line)]
        cells = (*(cell for cell in target if cell not in on_lines), *on_lines) or self.cells[:1]
        start, starts = len(cells) - len(on_lines), {line[0] for line in lines}
        # Whole factors never bring a product back down, but for 0, so all that are too large are one.
        cap = max(map(abs, self._span)) + sum(ceil(max(*table, -min(table))) for table in target.values()) + 1
        # So are all that do not divide the one product that is asked for.
        multiple = self._span.low if self._span.low == self._span.high and not target else 0

        def advance(state: Any, position: int, candidate: int) -> Hashable:
            cell, (phase, result, goal, taken) = cells[position], state
            if cell in target:
                amount = target[cell][candidate]
                result, goal = (result, goal + amount) if multiplies else (result - amount, goal)
            if position < start:
                return _PAST, result, goal, taken
            if sight and position == start:
                phase, kept = _PAST, self._kept_own
            elif reach in ("all", "next"):
                kept = self._kept
            else:
                phase = (_INSIDE if sight else _BEFORE) if cell in starts else phase
                inside = phase != _PAST and self._match >> candidate & 1
                phase, kept = (_INSIDE, self._kept) if inside else (_BEFORE if phase == _BEFORE else _PAST, 0)
            if kept >> candidate & 1 and taken != first:
                amount, taken = self._weights(cell, kept)[candidate], taken + bool(first)
                result = result * amount if multiplies else result + amount
                if multiplies and self._whole and result and (abs(result) >= cap or multiple % result):
                    result = cap
            return phase, result, goal, taken

        def accepts(state: Any) -> bool:
            _, result, goal, taken = state
            return taken == (first or 0) and self._span.has(result - goal) != self.negate

        goal = self.value.written() if self.value else "the clue's own number"
        where = {"sight": " in view", "first-run": " in the first such run of each line"}.get(reach, "")
        verb = f"{'do not ' * self.negate}{'multiply' if multiplies else 'come'}"
        verb = f"must {verb.removeprefix('do ')}" if first == 1 else verb
        says = f"the {self.sieve.first_words('cells' if self.counts else self.builder.unit)}{where} {verb} to {goal}"
        opening = (_PAST, int(multiplies), 0, 0)
        return affordable(self.builder, Scan(self.builder.source, cells, opening, advance, accepts, says))
