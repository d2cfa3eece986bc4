"""`count`, `sum` and `product`: results over a selection of cells that may depend on the shading."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import dropwhile, takewhile
from math import prod
from typing import ClassVar

from pydantic import Field

from stepsolver.clues.base import Reading, outside_place, refuse_repeats
from stepsolver.clues.builder import Builder, Line, once
from stepsolver.clues.choices import one_of, rest_of_house, way
from stepsolver.clues.conditions import condition_words
from stepsolver.clues.kinds.mixtures import CountingCircles
from stepsolver.clues.kinds.selection import Operation, Reach, Selection
from stepsolver.clues.kinds.sums import spelled, vet_spelling
from stepsolver.clues.modifiers import Negatable
from stepsolver.clues.notation import DIRECTIONS, CellsOrGrid, Index, Look, Range, Span, Word
from stepsolver.clues.selecting import Selecting
from stepsolver.clues.sieve import FEW_WAYS, Sieve
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Side
from stepsolver.model.primitives import Primitive
from stepsolver.words.phrases import named


def _of_kept(selection: Selection, kept: Line) -> list[Primitive]:
    """The rule of just these cells. Of one cell and a number, it says what that cell can be."""
    builder, (cell, *more), value = selection.builder, kept, selection.value
    if value and not more and not selection.counts:
        return builder.passing((cell,), lambda own: value.has(own) != selection.negate, value.spoken())
    return replace(selection, lines=[kept], sieve=Sieve(builder.board)).primitives("all")


class Tally(Negatable, Selecting):
    operation: ClassVar[Operation]
    preposition = "For"
    shape = "area"

    look: Look = ()
    side: Word[Side] | None = None
    index: Index | None = None
    over: CellsOrGrid = ()
    reach: Word[Reach] = "all"
    own: bool | None = Field(default=None, alias="self")
    value: Range | None = None

    @property
    def counts(self) -> bool:
        return self.operation == "count"

    def line(self, board: Board) -> Line:
        if self.side and self.index:
            return board.line_from(self.side, self.index)
        return self.cells or (self.over if self.value and not self.each else ())

    def piece_work(self, board: Board) -> int:
        if self.operation == "product":
            return 2 * min(len(self.over or self.line(board)), board.size) ** 2 + board.size * len(self.look)
        over = len(self.over) // board.size if self.selects else 0
        return board.size**2 if self.reach == "first-run" else 1 + len(self.look) + over

    def looks_outward(self) -> bool:
        return bool(self.look or self.over)

    def _lines(self, board: Board, cells: Line) -> list[Line]:
        if not self.look:
            return [self.over or cells]
        steps = [DIRECTIONS[direction] for direction in self.look]
        rays = [board.around(cells[0], ((down * n, right * n) for n in range(1, board.size))) for down, right in steps]
        return [ray for ray in rays if ray]

    def selects_from(self, board: Board, cells: Line) -> Line:
        return next(iter(self._lines(board, cells)), ())

    def lists_ways(self, board: Board) -> bool:
        return False

    def accepts_some(self, grid: Reading, cells: Line, line: Line, shade: bool | None) -> bool:
        def matches(cell: int) -> bool:
            return shade in (None, grid.shaded[cell])

        chosen = [cells[0]] if self.reach == "sight" and self.own is None and matches(cells[0]) else []
        for ray in [line] if self.between else self._lines(grid.board, cells):
            if self.reach in ("all", "next"):
                chosen += filter(matches, ray if self.reach == "all" else ray[:1])
            else:
                chosen += takewhile(matches, ray if self.reach == "sight" else dropwhile(lambda c: not matches(c), ray))
        if (kept := self.narrowed(grid, cells, chosen, always=cells[:1] if self.own else ())) is None:
            return False
        result = len(kept) if self.counts else (sum if self.operation == "sum" else prod)(grid.on(kept))
        if self.value is None:
            return result == spelled(grid, cells, self.spells_values(grid.board))
        return self.value.has(result) != self.negate

    def sifted(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive]:
        board, value = builder.board, self.value
        of_values = self.spells_values(board)
        if value is None and self.holding == "same" and sieve.digits and len(cells) == 1 and not of_values:
            value = Span(sieve.digits[0], sieve.digits[0])
        lines = self._lines(board, cells) if sieve.stretch is None else [sieve.stretch] * bool(sieve.stretch)
        selection = Selection(builder, cells, lines, sieve, self.operation, self.own, value, self.negate, of_values)
        if sieve.first and self.reach == "all" and lines and sieve.ways(len(lines[0])) <= FEW_WAYS:
            return sieve._replace(stretch=lines[0]).by_cases(builder, cells, partial(_of_kept, selection))
        return [*selection.primitives(self.reach), *self._rest(builder, sieve)]

    def _rest(self, builder: Builder, sieve: Sieve) -> list[Primitive]:
        """The digits of a row or column outside a stretch make up its total, if those inside count as they are."""
        board, line, inner = builder.board, self.line(builder.board), sieve.stretch
        plain = self.operation == "sum" and self.reach == "all" and not (self.of or self.holding or self.first)
        if not (plain and inner and self.side and self.value) or self.negate or self.each:
            return []
        inside = board.shade_mask(self.between != "shaded") if self.ends_alone(board, line) else board.full
        if any(builder.tables[cell][c] != board.digits[c] for cell in inner for c in members(inside)):
            return []
        digits = Builder.of_digits(board, builder.source)
        return [rest_of_house(digits, tuple(cell for cell in line if cell not in inner), self.value)]

    def state(self, builder: Builder) -> Iterable[Primitive]:
        alike = self.holding == "same" and self.each == "cell" and self.over and not self.between
        plain = not (self.of or self.when or self.first or self.value or self.spells_values(builder.board))
        if alike and plain and self.counts and self.reach == "all" and set(self.cells) == set(self.over):
            return CountingCircles.model_construct(cells=self.over).state(builder)
        if alike and self.of != "either" and (self.value or not self.spells_values(builder.board)):
            return self._digit_by_digit(builder)
        return super().state(builder)

    def _digit_by_digit(self, builder: Builder) -> Iterator[Primitive]:
        """Clue cells with one digit all say the same. So each digit is in none of them, or obeys the rule."""
        board, cells = builder.board, once(self.cells) or tuple(builder.board.cells)
        bound = sum(board.shade_mask(word == "shaded") for word in self.when if word != "mixed") if self.when else -1
        for digit in board.digits[: board.size]:
            sieve = self.sieve(board, None if self.of is None else self.of == "shaded", digit)
            others = board.full & ~(builder.digit_mask(digit) & bound)
            absent = way(builder, "absent", tuple((cell, others) for cell in cells), ())
            present = way(builder, "present", (), self.sifted(builder, cells[:1], sieve))
            which = f"{condition_words(board, self.when, 1)} " if self.when else ""
            yield from one_of(builder, cells, (absent, present), f"a clue cell with {which}{digit}", "choice")

    # Words

    def label(self) -> str:
        kind = "sight " * (self.reach == "sight") + self.type_name
        if self.value is None:
            return "sight clue" if kind == "sight count" else f"{kind} clue"
        if self.side and not self.negate:
            return str(self.value.written())
        return f"{'negated ' * self.negate}{kind} of {self.value.written()}"

    def places(self, board: Board) -> Iterable[str]:
        if self.side and self.index:
            return [outside_place(self.side, self.index)]
        if self.over and not self.cells:
            return [
                "over the grid" if len(self.over) == len(board.cells) else f"over {named(board, self.over, most=2)}"
            ]
        places = list(super().places(board))
        return [*places, f"{places[0]} looking {'/'.join(self.look).upper()}"] if self.look else places

    def kind_words(self) -> str:
        if self.side:
            return f"a {self.type_name} outside the grid"
        return "a sight clue" if self.reach == "sight" and self.counts and not self.value else super().kind_words()

    def says(self, board: Board) -> str:
        clue = self.kind_words()
        if (
            self.each == "segment"
            and self.counts
            and self.value
            and not (self.selects or self.negate or self.looks_outward())
        ):
            low, high = self.value
            length = f"at least {low}" if low < high >= len(self.line(board)) else self.value.spoken()
            return f"{self.scope(board).removeprefix('within ')} has a length of {length}"
        if self.each:
            return super().says(board)
        if not self.when:
            return self._claim(board, clue)
        if len(self.line(board)) == 1:
            return f"if {clue} is {condition_words(board, self.when, 1)}, {self._claim(board, 'it')}"
        return f"if the cells of {clue} are {condition_words(board, self.when, 3)}, {self._claim(board, 'it')}"

    def _claim(self, board: Board, clue: str) -> str:
        """The rule of a whole clue, which these words stand for."""
        quantity, own = self._quantity(board), "value" if self.spells_values(board) else "digit"
        if self.value is None:
            if len(self.cells) > 1:
                return f"the {own}s on {clue}, read as one number, give {quantity}"
            return f"the {own} on {clue} gives {quantity}"
        exact, no = self.value.low == self.value.high, "not " * self.negate
        if self.side or self.looks_outward():
            shown = "number" if exact else "range"
            subject = f"a {shown} outside the grid" if self.side and not self.when else f"the {shown} on {clue}"
            return f"{subject} {'is not' if self.negate else 'gives'} {quantity}"
        if exact and self.operation == "sum" and self.reach == "all":
            return f"{quantity.removeprefix('the total of ')} in {clue} {'do not ' * self.negate}add up to its number"
        return f"{quantity} in {clue} {f'is {no}the number shown' if exact else 'lies in the range shown'}"

    def clause(self, board: Board) -> str:
        if self.value is None:
            spelt = self.each in ("pair", "segment") or (self.each is None and len(self.cells) > 1)
            own = "value" if self.spells_values(board) else "digit"
            return f"its {own}{'s spell' if spelt else ' is'} {self._quantity(board)}"
        return self.pair_clause(board)

    def pair_clause(self, board: Board) -> str:
        if self.value is None:
            return self.clause(board)
        return f"{self._quantity(board)} is {'not ' * self.negate}{self.value.spoken()}"

    def proviso(self, board: Board) -> str:
        return ""

    def _quantity(self, board: Board) -> str:
        """What is counted or added, as in "the number of shaded cells around it"."""
        things = self.selection(board, "cells" if self.counts else f"{self.unit(board)}s")
        result = "total" if self.operation == "sum" else "product"
        if self.reach == "first-run":
            quantity = f"the {'length' if self.counts else result} of the first run of {things}"
        elif self.first == 1 and not self.counts:
            quantity = f"the {things}"
        else:
            quantity = f"the number of {things}" if self.counts else f"the {result} of the {things}"
        return f"{quantity} {self._where(board)}".strip()

    def _blocker(self, board: Board) -> str:
        if self.of in ("same", "opposite"):
            return "the other shade" if self.of == "same" else "its own shade"
        if self.of == "either":
            return "the other shade"
        word = board.shade_word(self.of != "shaded")
        return f"{'an' if word[0] in 'aeiou' else 'a'} {word} cell"

    def _where(self, board: Board) -> str:
        sides, everywhere = self.look == ("n", "e", "s", "w"), len(self.look) == len(DIRECTIONS)
        if self.look:
            where = (
                "along its row and column" if sides else f"in {'all eight' if everywhere else 'the marked'} directions"
            )
        elif len(self.over) == len(board.cells):
            where = "in the whole grid"
        else:
            where = "in its row or column" if self.side else "on its line" if self.over else ""
        if self.reach == "sight":
            own = "" if self.of == "opposite" else ", itself included"
            own = {True: ", always with itself", False: ", without itself", None: own}[self.own]
            return f"that it sees {where}{own}, until {self._blocker(board)} blocks the view"
        if self.reach == "next" and self.look:
            return "beside it" if sides else "around it" if everywhere else f"one step away {where}"
        return f"in first place {where}" if self.reach == "next" else where

    # Faults

    def vet(self, board: Board) -> None:
        places = [key for key, given in (("look", self.look), ("side", self.side), ("over", self.over)) if given]
        plain_number = self.value is not None and self.value.low == self.value.high
        faults = {
            "Give only one of `look`, `side` and `over`.": len(places) > 1,
            "`side` and `index` go together.": (self.side is None) != (self.index is None),
            "With `side` there is no `cells`: the clue reads that whole row or column.": self.side and self.cells,
            "`value` is missing. Only a clue with `look` or `over` can take its target from its digits.": (
                self.value is None and not self.looks_outward()
            ),
            '`reach = "sight"` needs `look` and `of`.': self.reach == "sight" and not (self.look and self.of),
            '`reach = "first-run"` needs `of`.': self.reach == "first-run" and not self.of,
            '`self` goes with reach = "sight".': self.own is not None and self.reach != "sight",
            "`between` and `first` need one line, so `look` may have only one direction.": (
                (self.between or self.first) and self.look[1:]
            ),
            "`negate` needs a plain number as `value`.": self.negate and not plain_number,
        }
        for message, found in faults.items():
            if found:
                raise ValueError(message)
        super().vet(board)
        refuse_repeats(board, self.over, "over")
        if self.value is None and self.each != "cell" and (self.each or len(self.cells) > 1):
            longest = 2 if self.each == "pair" else len(self.cells)
            vet_spelling(board, longest, self.spells_values(board))


class Count(Tally):
    type_name = "count"
    noun = "count clue"
    operation = "count"


class Sum(Tally):
    type_name = "sum"
    noun = "sum clue"
    operation = "sum"


class Product(Tally):
    type_name = "product"
    noun = "product clue"
    operation = "product"
