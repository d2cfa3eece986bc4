"""Clues that may drop cells before their rule applies: by `between`, `of`, `with` and `first`, in that order."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import comb
from typing import Literal

from pydantic import Field

from stepsolver.clues.base import Reading, refuse_repeats, require_shading
from stepsolver.clues.builder import Builder, Line, cells_read, in_one_house
from stepsolver.clues.choices import either_shade, one_of, way
from stepsolver.clues.modifiers import Local, is_loop
from stepsolver.clues.notation import DigitChoice, Positive, Word
from stepsolver.clues.sieve import FEW_WAYS, MOST_WAYS, Fold, Sieve
from stepsolver.model.board import Board
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.primitives import Case, Cases, Primitive, Scan
from stepsolver.words.phrases import a_number, cell_count, named, numbers


class Selecting(Local):
    """Any type works by a case for each way to keep cells. One that has `filtered` or a `fold` needs no such list."""

    between: Word[Literal["shaded", "unshaded"]] | None = None
    of: Word[Literal["shaded", "unshaded", "same", "opposite", "either"]] | None = None
    holding: DigitChoice = Field(default=None, alias="with")
    first: Positive | None = None

    # What a clue type may supply

    def accepts_nothing(self) -> bool:
        """Whether the rule holds when no cell is left."""
        return True

    def filtered(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive] | None:
        """The primitives of those cells that the sieve keeps, where their order does not matter."""
        return None

    def fold(self, builder: Builder) -> Fold | None:
        return None

    def machine(self, builder: Builder, line: Line, sieve: Sieve, fold: Fold) -> Scan:
        return sieve.by_machine(builder, line, fold, self.pair_clause(builder.board))

    def selects_from(self, board: Board, cells: Line) -> Line:
        """The line of a piece. A loop is opened, and closes again over what is kept."""
        return cells[:-1] if is_loop(cells) else cells

    # The plain check

    @property
    def selects(self) -> bool:
        return bool(self.between or self.of or self.holding or self.first)

    def obeyed(self, grid: Reading, cells: Line) -> bool:
        own = grid.shaded[cells[0]]
        shades = {"shaded": [True], "unshaded": [False], "same": [own], "opposite": [not own], "either": [True, False]}
        line = self.selects_from(grid.board, cells)
        if self.between:
            ends = [place for place, cell in enumerate(line) if grid.shaded[cell] == (self.between == "shaded")]
            if len(ends) < 2:
                return False
            line = line[ends[0] + 1 : ends[-1]]
        return any(self.accepts_some(grid, cells, line, shade) for shade in shades.get(self.of or "", [None]))

    def accepts_some(self, grid: Reading, cells: Line, line: Line, shade: bool | None) -> bool:
        """The check of the cells of one shade, on what `between` leaves of a piece's line."""
        if not self.selects:
            return self.accepts(grid, cells)
        kept = self.narrowed(grid, cells, [cell for cell in line if shade in (None, grid.shaded[cell])])
        return kept is not None and (self.accepts(grid, self._closed(cells, kept)) if kept else self.accepts_nothing())

    def narrowed(self, grid: Reading, cells: Line, chosen: list[int], always: Line = ()) -> Line | None:
        """What `with` and `first` leave of some cells; None if they are too few. `always` lead, whatever they hold."""
        digits = self._digits(grid.board, grid.digits[cells[0]])
        kept = always + tuple(cell for cell in chosen if digits is None or grid.digits[cell] in digits)
        return kept[: self.first] if len(kept) >= (self.first or 0) else None

    def _digits(self, board: Board, own: int) -> tuple[int, ...] | None:
        if self.holding in ("odd", "even"):
            return tuple(digit for digit in board.digits[: board.size] if digit % 2 == (self.holding == "odd"))
        return (own,) if isinstance(self.holding, str) else self.holding

    def _closed(self, cells: Line, kept: Line) -> Line:
        return (*kept, kept[0]) if is_loop(cells) and len(kept) > 2 and not (self.between or self.first) else kept

    # Primitives

    def whole_piece(self, builder: Builder, cells: Line) -> list[Primitive]:
        board = builder.board
        if self.of == "either":
            return either_shade(builder, cells, {s: self._of_shade(builder, cells, s) for s in (True, False)})
        if self.of not in ("same", "opposite"):
            return self._of_shade(builder, cells, None if self.of is None else self.of == "shaded")
        cases = []
        for own in (True, False):
            needs, stated = (
                ((cells[0], board.shade_mask(own)),),
                self._of_shade(builder, cells, own == (self.of == "same")),
            )
            if (then := builder.simplified(stated, needs)) is not None:
                cases.append(Case(board.shade_word(own), needs, then))
        if not cases:
            return [builder.impossible(cells)]
        read = cells_read(cells[:1], (rule for case in cases for rule in case.then))
        return [Cases(builder.source, read, tuple(cases), f"the shade of {board.names[cells[0]]}", "shade")]

    def sieve(self, board: Board, shade: bool | None, own: int) -> Sieve:
        """The sieve for a shade, when the clue cell holds the digit `own`."""
        digits = self._digits(board, own)
        holding = a_number(own) if self.holding == "same" else self._holding_words()
        return Sieve(board, shade, digits, holding, self.first)

    def _of_shade(self, builder: Builder, cells: Line, shade: bool | None) -> list[Primitive]:
        board = builder.board
        if self.holding != "same":
            return self._between(builder, cells, self.sieve(board, shade, 0))
        stated = {d: self._between(builder, cells, self.sieve(board, shade, d)) for d in board.digits[: board.size]}
        ways = (way(builder, str(d), ((cells[0], builder.digit_mask(d)),), own) for d, own in stated.items())
        return one_of(builder, cells, ways, f"the digit in {board.names[cells[0]]}", "digit")

    def _between(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive]:
        if not self.between:
            return self.sifted(builder, cells, sieve)
        subject = f"the first and last {builder.board.shade_word(self.between == 'shaded')} cells"
        found = [(length, case) for length, case in self._stretches(builder, cells, sieve) if case]
        limit = f"need {cell_count([length for length, _ in found])} between them" if found else ""
        return one_of(builder, cells, (case for _, case in found), subject, "kept", limit)

    def _stretches(self, builder: Builder, cells: Line, sieve: Sieve) -> Iterator[tuple[int, Case | None]]:
        """For each two places of the ends, the length between them and their case."""
        board, line = builder.board, self.selects_from(builder.board, cells)
        end = board.shade_mask(self.between == "shaded")
        alone = self.ends_alone(board, line)
        for start, stop in combinations(range(len(line)), 2):
            ends, inner = (line[start], line[stop]), line[start + 1 : stop]
            needs = tuple((cell, end if cell in ends else board.full ^ end) for cell in line if cell not in inner)
            needs += tuple((cell, board.full ^ end) for cell in inner if alone)
            stated = self.sifted(builder, cells, sieve._replace(stretch=inner))
            yield len(inner), way(builder, named(board, ends), needs, stated)

    def ends_alone(self, board: Board, line: Line) -> bool:
        """Whether the shading leaves the line no more cells of the shade `between` than the two ends."""
        twice = board.shading is not None and (self.between == "shaded", 2) in board.shading.per_house
        return twice and in_one_house(board, line)

    def sifted(self, builder: Builder, cells: Line, sieve: Sieve) -> list[Primitive]:
        """The primitives of a piece under one sieve."""
        if not self.selects:
            return super().whole_piece(builder, cells)
        line = self.selects_from(builder.board, cells) if sieve.stretch is None else sieve.stretch
        ways = sieve.ways(len(line))
        if ways > 1 and not sieve.first and (stated := self.filtered(builder, line, sieve)) is not None:
            return stated
        if ways > FEW_WAYS and not is_loop(cells) and (fold := self.fold(builder)):
            return [self.machine(builder, line, sieve, fold)]
        return sieve._replace(stretch=line).by_cases(builder, cells, partial(self._kept, builder, cells))

    def _kept(self, builder: Builder, cells: Line, kept: Line) -> list[Primitive]:
        if kept:
            return super().whole_piece(builder, self._closed(cells, kept))
        return [] if self.accepts_nothing() else [builder.impossible(cells)]

    def lists_ways(self, board: Board) -> bool:
        """Whether its primitives have a case for each way to keep cells, however many those are."""
        builder, sieve = Builder.of_digits(board, self.source(board, 0)), self.sieve(board, None, board.low)
        if not (self.of or self.holding) or (not self.first and self.filtered(builder, (), sieve) is not None):
            return False
        return is_loop(self.line(board)) or self.fold(builder) is None

    def _ways(self, board: Board) -> int:
        length = {"cell": 1, "pair": 2}.get(self.each or "", len(set(self.line(board))))
        return (comb(length, self.first) if self.first else 1 << length) if self.lists_ways(board) else 1

    def work(self, board: Board) -> int:
        if not self.selects:
            return super().work(board)
        length = len(self.selects_from(board, self.line(board) or (0,)))
        choices = (2 if self.of == "either" else 1) * (board.size if self.holding == "same" else 1)
        return super().work(board) * choices * self._ways(board) * (comb(length, 2) if self.between else 1)

    def is_shade_blind(self, board: Board) -> bool:
        return self.of is None and self.between is None and super().is_shade_blind(board)

    def reads_every_cell(self) -> bool:
        return not self.selects

    # Words

    def _holding_words(self) -> str:
        if isinstance(self.holding, tuple):
            return numbers(self.holding)
        return "the digit of its own cell" if self.holding == "same" else self.holding or ""

    def selection(self, board: Board, noun: str) -> str:
        """What it keeps, as in "shaded digits between the first and last unshaded cells"."""
        shade = {"shaded": True, "unshaded": False}.get(self.of or "")
        relative = {
            "same": " of its own shade",
            "opposite": " of the other shade",
            "either": " of one shade or the other",
        }
        words = Sieve(board, shade, None, self._holding_words(), self.first).first_words(
            noun, relative.get(self.of or "", "")
        )
        if self.between:
            words += f" between the first and last {board.shade_word(self.between == 'shaded')} cells"
        return words

    def proviso(self, board: Board) -> str:
        return f", reading only the {self.selection(board, 'cells')}" if self.selects else ""

    # Faults

    def has_clue_cell(self) -> bool:
        return bool(self.cells) or self.each == "cell"

    def vet(self, board: Board) -> None:
        if self.holding == "same" and not self.has_clue_cell():
            raise ValueError('`with = "same"` compares with the first of `cells`, and there are none.')
        if self.of in ("same", "opposite"):
            if not self.cells:
                raise ValueError(f'`of = "{self.of}"` compares with the first of `cells`, and there are none.')
            if self.each or self.when:
                raise ValueError(f'`each` and `when` cannot go with `of = "{self.of}"`.')
        for field in ("between", "of"):
            if getattr(self, field):
                require_shading(board, f"`{field}`")
        super().vet(board)
        if self.selects and not self.each:
            refuse_repeats(board, self.cells[:-1] if is_loop(self.cells) else self.cells)
        if self.selects and self._ways(board) > MOST_WAYS:
            limit = f"more than {MOST_WAYS:,} ways, which is the limit for {self.kind_words()}"
            raise UnsupportedError(f"Its {len(set(self.line(board)))} cells can be kept or dropped in {limit}.")
