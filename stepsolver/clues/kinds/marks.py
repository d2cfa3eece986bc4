"""Marks on cells: parity, pencil marks, quadruples, extremes, clones and indexers."""

import operator
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, Literal

from pydantic import Field

from stepsolver.clues.base import Reading
from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.check import all_differ
from stepsolver.clues.conditions import condition_words
from stepsolver.clues.modifiers import Local, Negatable
from stepsolver.clues.notation import Cells, Digits, Word
from stepsolver.model.board import NO_REGION, Board
from stepsolver.model.primitives import Contains, Distinct, Primitive
from stepsolver.words.phrases import numbers

_INDEXED = {"row": "column", "column": "row", "box": "box"}
"""The house that each kind of indexer points into."""


class Mark(Local):
    preposition = "In"
    shape = "area"


class CellMark(Mark):
    """A mark that each of its cells carries for itself. `marking` completes "each cell"."""

    def marking(self) -> str:
        raise NotImplementedError

    def scope(self, board: Board) -> str:
        if self.each == "cell" and self.cells:
            return f"in each {condition_words(board, self.when, 1) + ' ' if self.when else ''}cell {self.marking()}"
        if self.each is None and not self.when:
            return f"in each cell {self.marking()}"
        return super().scope(board)


class Even(CellMark):
    type_name = "even"
    noun = "even clue"
    remainder: ClassVar[int] = 0

    def marking(self) -> str:
        return f"of an {self.noun}" if self.when else f"marked {self.type_name}"

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)} is {self.type_name}"

    def says(self, board: Board) -> str:
        scope = self.scope(board)
        if not scope.startswith("in each "):
            return super().says(board)
        return f"{scope.removeprefix('in ')} holds an {self.type_name} {self.unit(board)}"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all(value % 2 == self.remainder for value in grid.on(cells))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        says = self.type_name if builder.unit == "digits" else f"{self.type_name} in value"
        return builder.passing(cells, lambda value: value % 2 == self.remainder, says)


class Odd(Even):
    type_name = "odd"
    noun = "odd clue"
    remainder = 1


class Candidates(CellMark):
    type_name = "candidates"
    noun = "list of candidates"

    digits: Digits

    def marking(self) -> str:
        return "with given pencil marks"

    def clause(self, board: Board) -> str:
        return "the digit is one of those listed"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all(grid.digits[cell] in self.digits for cell in cells)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        return [builder.allow(cells, builder.digit_mask(*self.digits), numbers(self.digits))]


class Quad(Negatable):
    type_name = "quad"
    noun = "quadruple"
    preposition = "Around"
    shape = "area"

    digits: Digits

    def label(self) -> str:
        return (
            f"{'negated ' * self.negate}{('/' if max(self.digits) > 9 else '').join(map(str, self.digits))} quadruple"
        )

    def clause(self, board: Board) -> str:
        appears = "is the value of a cell" if self.spells_values(board) else "appears"
        return (
            f"none of its digits {appears}" if self.negate else f"each of its digits {appears} as often as it is listed"
        )

    def accepts(self, grid: Reading, cells: Line) -> bool:
        found = [(grid.values if self.spells_values(grid.board) else grid.digits)[cell] for cell in cells]
        if self.negate:
            return not any(digit in found for digit in self.digits)
        return all(found.count(digit) >= self.digits.count(digit) for digit in self.digits)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        if self.spells_values(builder.board):
            return self._of_values(builder, cells)
        if self.negate:
            mask = builder.board.full ^ builder.digit_mask(*self.digits)
            return [builder.allow(cells, mask, f"other than {numbers(self.digits)}")]
        if len(self.digits) > len(cells):
            return [builder.impossible(cells)]
        return [Contains(builder.source, cells, tuple(sorted(digit - builder.board.low for digit in self.digits)))]

    def _of_values(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        """Each value is counted, and so are all of them together, which leaves no room for others."""
        if self.negate:
            says = f"of a value other than {numbers(self.digits)}"
            yield from builder.passing(cells, lambda value: value not in self.digits, says)
            return
        groups = [((value,), times) for value, times in Counter(self.digits).items()]
        for values, times in groups + [(self.digits, len(self.digits))] * (len(groups) > 1):
            needs = [(cell, builder.mask(cell, values.__contains__)) for cell in cells]
            yield builder.count(needs, times, max(times, len(cells)), f"cells worth {numbers(values)}")

    def vet_alone(self, board: Board) -> None:
        if not (self.negate or self.each or self.when) and len(self.digits) > len(self.cells):
            raise ValueError(f"`digits` lists {len(self.digits)} digits, too many for {len(self.cells)} cells.")


class ExtraRegion(Mark):
    type_name = "extra-region"
    noun = "extra region"

    def clause(self, board: Board) -> str:
        return "no digit repeats"

    def longest(self, board: Board) -> int:
        return board.size

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return all_differ(grid.digits[cell] for cell in cells)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        return [Distinct(builder.source, cells)] if len(cells) > 1 else []


class OutwardMark(Mark):
    def piece_work(self, board: Board) -> int:
        return board.size * (1 if self.each else len(self.cells))

    def looks_outward(self) -> bool:
        return True


class Minimum(OutwardMark):
    type_name = "minimum"
    noun = "minimum cell"
    lowest: ClassVar[bool] = True

    def clause(self, board: Board) -> str:
        return f"the {self.unit(board)} is {'below' if self.lowest else 'above'} that of each unmarked neighbour"

    def accepts(self, grid: Reading, cells: Line) -> bool:
        beats = operator.lt if self.lowest else operator.gt
        return all(beats(grid.values[cell], grid.values[other]) for cell, other in _borders(grid.board, cells))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        for cell, other in _borders(builder.board, cells):
            name = builder.board.names[cell]
            own = builder.named(f"the {self.type_name} at {name}")
            says = f"{name} is {'smaller' if self.lowest else 'larger'} than each unmarked neighbour"
            yield from own.chain((cell, other) if self.lowest else (other, cell), operator.lt, "rise", says, 1)


class Maximum(Minimum):
    type_name = "maximum"
    noun = "maximum cell"
    lowest = False


def _borders(board: Board, cells: Line) -> list[tuple[int, int]]:
    return [(cell, other) for cell in cells for other in board.neighbours[cell] if other not in cells]


class Clone(OutwardMark):
    type_name = noun = "clone"

    twins: Cells = Field(alias="copy")

    def clause(self, board: Board) -> str:
        return f"each cell holds the same {self.unit(board)} as the matching cell of its copy"

    def _twin(self, cell: int) -> int:
        return self.twins[self.cells.index(cell)]

    def accepts(self, grid: Reading, cells: Line) -> bool:
        return grid.on(cells) == grid.on(map(self._twin, cells))

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        for cell in cells:
            yield from builder.equal(cell, self._twin(cell), f"matching cells hold equal {builder.unit}")

    def vet(self, board: Board) -> None:
        super().vet(board)
        if len(self.twins) != len(self.cells) or not self.cells:
            raise ValueError(f"`cells` and `copy` must be equally long, not {len(self.cells)} and {len(self.twins)}.")


class Indexer(OutwardMark):
    """Places count from the smallest digit, so that with digits 0-8 a 0 names the first."""

    type_name = noun = "indexer"

    kind: Word[Literal["row", "column", "box"]]

    def label(self) -> str:
        return f"{self.kind} indexer"

    def kind_words(self) -> str:
        return f"a {self.label()}"

    def clause(self, board: Board) -> str:
        if self.kind == "box":
            return "a digit X at place P of its box puts the digit P at place X of that box"
        return f"a digit X in {self.kind} P puts the digit P in {self.kind} X of the same {_INDEXED[self.kind]}"

    def _house(self, board: Board, cell: int) -> Line:
        kind = _INDEXED[self.kind]
        return next(house.cells for house in board.houses if house.kind == kind and cell in house.cells)

    def accepts(self, grid: Reading, cells: Line) -> bool:
        low = grid.board.low
        houses = [(cell, self._house(grid.board, cell)) for cell in cells]
        return all(house[grid.digits[house[grid.digits[cell] - low]] - low] == cell for cell, house in houses)

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        for cell in cells:
            yield from self._pointers(builder.named(f"the {self.label()} at {builder.board.names[cell]}"), cell)

    def _pointers(self, builder: Builder, cell: int) -> Iterable[Primitive]:
        board, house = builder.board, self._house(builder.board, cell)
        own = board.low + house.index(cell)
        mask, place = builder.digit_mask(own), "place" if self.kind == "box" else self.kind
        counting = f", counting from {board.low}" * (board.low != 1)
        says = f"{board.names[cell]} gives the {place} of the {own} in its {_INDEXED[self.kind]}{counting}"
        for pointer, other in enumerate(house, board.low):
            if other != cell:
                follows = tuple(mask if digit == pointer else board.full ^ mask for digit in board.digits)
                yield from builder.linked((cell, other), follows, "other", says)

    def vet(self, board: Board) -> None:
        super().vet(board)
        for cell in self.cells or board.cells:
            if self.kind == "box" and board.regions[cell] == NO_REGION:
                raise ValueError(f"{board.names[cell]} is in no box, so it cannot be a box indexer.")
