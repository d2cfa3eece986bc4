"""What every clue type has: a model of its entry in the file, a name, a rule, a plain check and primitives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.notation import Cells, Letter, Span, Word
from stepsolver.model.board import Board, Filling, Side
from stepsolver.model.primitives import Primitive, Source, Unknown
from stepsolver.model.values import Value, ValueTable
from stepsolver.words.phrases import capital

NUMBER_FIELDS = ("sum", "value")
"""Those in which an unknown may stand."""


class Reading(NamedTuple):
    """A finished grid as one clue reads it, cell by cell."""

    board: Board
    digits: Sequence[int]
    shaded: Sequence[bool]
    values: Sequence[Value]

    def on(self, cells: Iterable[int]) -> list[Value]:
        return [self.values[cell] for cell in cells]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    hidden: ClassVar[frozenset[str]] = frozenset()
    """Fields that a file may not set."""

    @classmethod
    def file_fields(cls) -> dict[str, str]:
        """The attribute behind each field that a file may set."""
        return {info.alias or name: name for name, info in cls.model_fields.items() if name not in cls.hidden}


class BaseClue(Model):
    """A rule with no cells of its own. `title` replaces its name when another clue of the puzzle has the same."""

    type_name: ClassVar[str]
    noun: ClassVar[str]
    needs_shading: ClassVar[bool] = False
    is_statement: ClassVar[bool] = False
    """Whether it may be a part of `any`, `all` and `not`."""
    hidden = frozenset({"title"})

    reads: Word[Literal["value", "digit"]] | None = None
    title: str = ""

    # What a clue type supplies

    def says(self, board: Board) -> str:
        """The rule as a clause."""
        raise NotImplementedError

    def check(self, grid: Reading) -> bool:
        raise NotImplementedError

    def state(self, builder: Builder) -> Iterable[Primitive]:
        raise NotImplementedError

    def names(self, board: Board) -> Iterable[str]:
        """Names for the clue, shortest first."""
        yield f"the {self.noun}"

    def vet(self, board: Board) -> None:
        """Raise ValueError, with a sentence, if the fields do not fit each other or the board."""
        if self.needs_shading:
            require_shading(board, "This clue")

    def vet_alone(self, board: Board) -> None:
        """Raise ValueError if it is plainly false. That is no fault in a part of another clue."""

    def stated_shades(self) -> Iterable[tuple[int, bool]]:
        return ()

    def is_shade_blind(self, board: Board) -> bool:
        """Whether swapping the shades plainly leaves its meaning alone. False is always safe, and only slower."""
        return False

    def work(self, board: Board) -> int:
        """Roughly how many primitives and cases it comes to, known without making them."""
        return 2 * len(board.cells)

    def work_in_a_case(self, board: Board) -> int:
        """Its work where it is one way to meet a larger rule."""
        return self.work(board)

    # Parts and unknowns

    def parts(self) -> tuple["BaseClue", ...]:
        """The clues that it is a statement about."""
        return ()

    def leaves(self) -> Iterator["BaseClue"]:
        """Itself, or else its innermost parts."""
        yield from (leaf for part in self.parts() for leaf in part.leaves()) if self.parts() else [self]

    def rebuilt(self, change: Callable[["BaseClue"], "BaseClue"]) -> "BaseClue":
        """The clue with each of its leaves changed."""
        return change(self)

    def stands_apart(self) -> bool:
        """Whether each of its parts holds by itself."""
        return False

    def letters(self) -> dict[str, Letter]:
        """The fields that name an unknown."""
        numbers = {field: getattr(self, field, None) for field in NUMBER_FIELDS}
        ends = {field: number.low if isinstance(number, Span) else number for field, number in numbers.items()}
        return {field: end for field, end in ends.items() if isinstance(end, Letter)}

    def unknowns(self) -> tuple[Unknown, ...]:
        return tuple(letter.unknown for letter in self.letters().values())

    def with_number(self, field: str, number: int) -> "BaseClue":
        ranged = isinstance(getattr(self, field), Span)
        return self.model_copy(update={field: Span(number, number) if ranged else number})

    # What a puzzle asks

    def name(self, board: Board) -> str:
        return self.title or next(iter(self.names(board)))

    def rule(self, board: Board) -> str:
        return f"{capital(self.says(board))}."

    def fields(self, board: Board) -> dict[str, object]:
        declared, entry = type(self).model_fields, dict[str, object](type=self.type_name)
        for key, name in sorted(self.file_fields().items(), key=lambda item: _FIELD_ORDER.get(item[0], 0)):
            if (value := getattr(self, name)) != declared[name].default:
                entry[key] = _written(board, key, value)
        return entry

    def holds(self, board: Board, filling: Filling) -> bool:
        values = [table[c] for table, c in zip(self.tables(board), board.candidates_of(filling), strict=True)]
        return self.check(Reading(board, filling.digits, filling.shaded, values))

    def primitives(self, board: Board, position: int) -> list[Primitive]:
        return list(self.state(Builder(board, self.source(board, position), self.tables(board), board.full)))

    # Shared by the types

    def source(self, board: Board, position: int) -> Source:
        return Source(position, self.name(board), self.noun)

    def tables(self, board: Board) -> tuple[ValueTable, ...]:
        """What it reads in each cell."""
        return (board.digits,) * len(board.cells) if self.reads == "digit" else board.value_tables

    def values(self, board: Board) -> set[Value]:
        """All that it can read anywhere."""
        return {value for table in set(self.tables(board)) for value in table}

    def unit(self, board: Board) -> str:
        return "value" if board.worth and self.reads != "digit" else "digit"

    def spells_values(self, board: Board) -> bool:
        """Whether the cells that hold digits by default, such as a pill's, hold values."""
        return self.reads == "value" and board.worth is not None


class Placed(BaseClue):
    """A clue with cells, whose shades it may state."""

    is_statement = True

    cells: Cells = ()
    shade: Word[Literal["shaded", "unshaded", "same", "different"]] | None = None

    def vet(self, board: Board) -> None:
        super().vet(board)
        if self.shade:
            require_shading(board, "`shade`")
            if not self.cells:
                raise ValueError("`shade` speaks of `cells`, and there are none.")
        for cell, other in pairwise(self.cells):
            if cell == other:
                raise ValueError(f"`cells` lists {board.names[cell]} twice in a row.")

    def stated_shades(self) -> Iterable[tuple[int, bool]]:
        return [(cell, self.shade == "shaded") for cell in self.cells if self.shade in ("shaded", "unshaded")]

    def work(self, board: Board) -> int:
        return len(self.cells)

    def rule(self, board: Board) -> str:
        return super().rule(board) + (f" {capital(self.shade_clause(board))}." if self.shade else "")

    def holds(self, board: Board, filling: Filling) -> bool:
        shades = [filling.shaded[cell] for cell in self.cells]
        changes = [first != second for first, second in pairwise(shades)]
        fits = {"shaded": all(shades), "unshaded": not any(shades), "same": not any(changes), "different": all(changes)}
        return (self.shade is None or fits[self.shade]) and super().holds(board, filling)

    def primitives(self, board: Board, position: int) -> list[Primitive]:
        builder = Builder.of_digits(board, self.source(board, position))
        return [*self._shade_primitives(builder), *super().primitives(board, position)]

    def _shade_primitives(self, builder: Builder) -> list[Primitive]:
        board = builder.board
        if self.shade is None:
            return []
        if self.shade in ("shaded", "unshaded"):
            shaded = self.shade == "shaded"
            return [builder.allow(self.cells, board.shade_mask(shaded), board.shade_word(shaded))]
        alike = self.shade == "same"
        follows = tuple(board.shade_mask((c >= board.size) == alike) for c in range(len(board.digits)))
        return builder.linked(self.cells, follows, "alike" if alike else "opposite", self.shade_clause(board))

    def shade_clause(self, board: Board) -> str:
        if self.shade == "same":
            return "its cells have the same shade"
        if self.shade == "different":
            return "its cells have opposite shades" if len(self.cells) == 2 else "its cells alternate in shade"
        cells = "the clue's own cell is" if len(self.cells) == 1 else "its cells are"
        return f"{cells} {board.shade_word(self.shade == 'shaded')}"


def named_apart(board: Board, clues: list[BaseClue]) -> list[BaseClue]:
    """Give each clue the shortest of its names that fits no other clue."""
    options = [list(clue.names(board)) for clue in clues]
    uses = Counter(name for names in options for name in set(names))
    titles = [min(names, key=uses.__getitem__) for names in options]
    return [
        clue if title == names[0] else clue.model_copy(update={"title": title})
        for clue, names, title in zip(clues, options, titles, strict=True)
    ]


def outside_place(side: Side, index: int) -> str:
    words = {"top": "above column", "bottom": "below column", "left": "left of row", "right": "right of row"}
    return f"{words[side]} {index}"


def require_shading(board: Board, subject: str) -> None:
    if not board.shading:
        advice = 'Add a [shading] table, such as one with kind = "yin-yang".'
        raise ValueError(f"{subject} reads the shading, but the puzzle has none. {advice}")


def require_regions(board: Board) -> None:
    if len(board.houses) == 2 * board.size:
        raise ValueError("This clue reads the boxes, but the puzzle has none. Add `regions`.")


def refuse_repeats(board: Board, cells: Line, field: str = "cells") -> None:
    if twice := [cell for place, cell in enumerate(cells) if cell in cells[:place]]:
        raise ValueError(f"`{field}` lists {board.names[twice[0]]} twice.")


_FIELD_ORDER = {"cells": -1, "shade": 1, "each": 2, "when": 3, "negate": 4, "skip": 5, "reads": 6}


def _written(board: Board, key: str, value: object) -> object:
    if isinstance(value, Span):
        return value.written()
    if not isinstance(value, tuple):
        return str(value) if isinstance(value, Letter) else value
    if key == "value":
        return [_written(board, key, item) for item in value]
    if key == "over" and value == tuple(board.cells):
        return "grid"
    if key in ("digits", "with"):
        return (" " if max(board.digits) > 9 else "").join(map(str, value))
    return " ".join(item if isinstance(item, str) else board.names[item] for item in value)
