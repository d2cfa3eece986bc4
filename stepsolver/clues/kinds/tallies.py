"""`count` and `sum`: totals over a selection of cells that may depend on the shading."""

from collections.abc import Iterable
from itertools import dropwhile, takewhile
from typing import ClassVar, Literal

from stepsolver.clues.base import Reading, outside_place, refuse_repeats, require_shading
from stepsolver.clues.builder import Builder, Line, cells_read
from stepsolver.clues.conditions import condition_words
from stepsolver.clues.kinds.selection import Reach, Selection
from stepsolver.clues.kinds.sums import spelled, vet_spelling
from stepsolver.clues.modifiers import Negatable
from stepsolver.clues.notation import DIRECTIONS, Cells, Index, Look, Range, Word
from stepsolver.model.board import Board, Side
from stepsolver.model.primitives import Case, Cases, Primitive


class Tally(Negatable):
    counts: ClassVar[bool]
    preposition = "For"
    shape = "area"

    look: Look = ()
    side: Word[Side] | None = None
    index: Index | None = None
    over: Cells = ()
    of: Word[Literal["shaded", "unshaded", "same", "opposite"]] | None = None
    reach: Word[Reach] = "all"
    value: Range | None = None

    def line(self, board: Board) -> Line:
        return board.line_from(self.side, self.index) if self.side and self.index else self.cells

    def piece_work(self, board: Board) -> int:
        return board.size**2 if self.reach == "first-run" else 1 + len(self.look)

    def is_shade_blind(self, board: Board) -> bool:
        return self.of is None and super().is_shade_blind(board)

    def looks_outward(self) -> bool:
        return bool(self.look or self.over)

    def _lines(self, board: Board, cells: Line) -> list[Line]:
        if not self.look:
            return [self.over or cells]
        steps = [DIRECTIONS[direction] for direction in self.look]
        rays = [board.around(cells[0], ((down * n, right * n) for n in range(1, board.size))) for down, right in steps]
        return [ray for ray in rays if ray]

    def _wanted_shade(self, own: bool) -> bool | None:
        """The shade that matches when the clue cell has the shade `own`; None if both do."""
        return {"shaded": True, "unshaded": False, "same": own, "opposite": not own, None: None}[self.of]

    def accepts(self, grid: Reading, cells: Line) -> bool:
        wanted = self._wanted_shade(grid.shaded[cells[0]])

        def matches(cell: int) -> bool:
            return wanted in (None, grid.shaded[cell])

        chosen = [cells[0]] if self.reach == "sight" and matches(cells[0]) else []
        for line in self._lines(grid.board, cells):
            if self.reach in ("all", "next"):
                chosen += filter(matches, line if self.reach == "all" else line[:1])
            else:
                chosen += takewhile(
                    matches, line if self.reach == "sight" else dropwhile(lambda c: not matches(c), line)
                )
        total = len(chosen) if self.counts else sum(grid.on(chosen))
        if self.value is None:
            return total == spelled(grid, cells, self.spells_values(grid.board))
        return self.value.has(total) != self.negate

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        board = builder.board
        if self.of not in ("same", "opposite"):
            return self._selected(builder, cells, self._wanted_shade(False))
        cases = []
        for own in (True, False):
            needs = ((cells[0], board.shade_mask(own)),)
            if (then := builder.simplified(self._selected(builder, cells, self._wanted_shade(own)), needs)) is not None:
                cases.append(Case(board.shade_word(own), needs, then))
        if not cases:
            return [builder.impossible(cells)]
        read = cells_read(cells[:1], (rule for case in cases for rule in case.then))
        return [Cases(builder.source, read, tuple(cases), f"the shade of {board.names[cells[0]]}", "shade")]

    def _selected(self, builder: Builder, cells: Line, shade: bool | None) -> list[Primitive]:
        lines, of_values = self._lines(builder.board, cells), self.spells_values(builder.board)
        selection = Selection(builder, cells, lines, shade, self.counts, self.value, self.negate, of_values)
        return selection.primitives(self.reach)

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
            and not (self.of or self.negate or self.looks_outward())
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
        if exact and not self.counts and self.reach == "all":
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

    def _quantity(self, board: Board) -> str:
        """What is counted or added, as in "the number of shaded cells around it"."""
        things = "cells" if self.counts else f"{self.unit(board)}s"
        if self.of in ("same", "opposite"):
            things += " of its own shade" if self.of == "same" else " of the other shade"
        elif self.of:
            things = f"{board.shade_word(self.of == 'shaded')} {things}"
        if self.reach == "first-run":
            quantity = f"the {'length' if self.counts else 'total'} of the first run of {things}"
        else:
            quantity = f"the number of {things}" if self.counts else f"the total of the {things}"
        return f"{quantity} {self._where(board)}".strip()

    def _blocker(self, board: Board) -> str:
        if self.of in ("same", "opposite"):
            return "the other shade" if self.of == "same" else "its own shade"
        return f"{'an' if self.of == 'shaded' else 'a'} {board.shade_word(self.of != 'shaded')} cell"

    def _where(self, board: Board) -> str:
        sides, everywhere = self.look == ("n", "e", "s", "w"), len(self.look) == len(DIRECTIONS)
        if self.look:
            where = (
                "along its row and column" if sides else f"in {'all eight' if everywhere else 'the marked'} directions"
            )
        else:
            where = "in its row or column" if self.side else "on its line" if self.over else ""
        if self.reach == "sight":
            own = "" if self.of == "opposite" else ", itself included"
            return f"that it sees {where}{own}, until {self._blocker(board)} blocks the view"
        if self.reach == "next" and self.look:
            return "beside it" if sides else "around it" if everywhere else f"one step away {where}"
        return f"in first place {where}" if self.reach == "next" else where

    # Faults

    def vet(self, board: Board) -> None:
        places = [key for key, given in (("look", self.look), ("side", self.side), ("over", self.over)) if given]
        relative = self.of in ("same", "opposite")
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
            f'`of = "{self.of}"` compares with the first of `cells`, and there are none.': relative and not self.cells,
            f'`each` and `when` cannot go with `of = "{self.of}"`.': relative and (self.each or self.when),
            "`negate` needs a plain number as `value`.": self.negate and not plain_number,
        }
        for message, found in faults.items():
            if found:
                raise ValueError(message)
        if self.of:
            require_shading(board, "`of`")
        super().vet(board)
        refuse_repeats(board, self.over, "over")
        if self.value is None and self.each != "cell" and (self.each or len(self.cells) > 1):
            longest = 2 if self.each == "pair" else len(self.cells)
            vet_spelling(board, longest, self.spells_values(board))


class Count(Tally):
    type_name = "count"
    noun = "count clue"
    counts = True


class Sum(Tally):
    type_name = "sum"
    noun = "sum clue"
    counts = False
