"""Reading a saved record back into facts."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, get_args

from stepsolver.model.board import Board, Filling
from stepsolver.model.deduction import Kind
from stepsolver.model.errors import PuzzleError
from stepsolver.model.facts import Excludes, Fact, Holds, Implies, Lacks, Related, Shade
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Status
from stepsolver.words.phrases import listed

T = TypeVar("T")

_FACT = re.compile(r"(r\d+c\d+)(=|!=| like | unlike )(?:(r\d+c\d+)|(shaded|unshaded)|(?:(shaded|unshaded) )?(\d{1,9}))")
_MEASURE = re.compile(r"(\w+\([\w,]*\))(=|!=|<=|>=)(-?\d{1,18})")
_DEEPEST = 20
_TYPES: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


class Twins(NamedTuple):
    """Two cells hold the same digit, or different digits."""

    cell: int
    other: int
    equal: bool
    tag: str = "twins"


Claim = Fact | Twins
Claims = dict[Claim, str]
"""Facts in order, each with its spelling."""


@dataclass(frozen=True)
class SavedStep:
    """`number` counts from 1, with a dot for each level of sub-steps. `pattern` is set on a uniqueness step."""

    number: str
    technique: str
    kind: str
    clues: tuple[int, ...]
    premises: Claims
    conclusions: Claims
    steps: tuple["SavedStep", ...]
    pattern: tuple[int, ...] | None


class SavedPath(NamedTuple):
    status: str
    steps: tuple[SavedStep, ...]
    solution: Filling | None


def read_record(puzzle: Puzzle, record: object) -> SavedPath:
    """Raises PuzzleError, naming the place, unless this is a well-formed record on the puzzle's grid."""
    fields = _typed(record, dict, "its top level")
    if fields.get("format") != 1:
        raise _error("`format`", "must be 1")
    status = _choice(fields.get("status"), get_args(Status), "`status`")
    steps = _StepReader(puzzle).steps(fields.get("steps"), "")
    return SavedPath(status, steps, _solution(puzzle.board, fields.get("solution")) if status == "solved" else None)


class _StepReader:
    def __init__(self, puzzle: Puzzle) -> None:
        self._board, self._clue_count = puzzle.board, len(puzzle.clues)
        self._cells = {name: cell for cell, name in enumerate(puzzle.board.names)}
        self._quantities = {quantity.key: quantity for quantity in puzzle.rules.quantities}
        self._facts: dict[str, Claim] = {}

    def steps(self, value: object, parent: str) -> tuple[SavedStep, ...]:
        place = f"`steps` of step {parent}" if parent else "`steps`"
        if parent.count(".") >= _DEEPEST:
            raise _error(place, f"is nested more than {_DEEPEST} deep")
        items = enumerate(_typed(value, list, place), 1)
        return tuple(self._step(item, f"{parent}.{index}" if parent else str(index)) for index, item in items)

    def _step(self, value: object, number: str) -> SavedStep:
        fields, of = _typed(value, dict, f"step {number}"), f"of step {number}"
        clues = _list_of(fields.get("clues", []), int, f"`clues` {of}")
        for clue in clues:
            if not 0 <= clue < self._clue_count:
                raise _error(f"`clues` {of}", f"has {clue}, but the puzzle has no such clue")
        pattern = None
        if _typed(fields.get("needs_unique", False), bool, f"`needs_unique` {of}"):
            names = _list_of(fields.get("pattern"), str, f"`pattern` {of}")
            pattern = tuple(sorted({self._cell(name, f"`pattern` {of}") for name in names}))
        return SavedStep(
            number,
            _typed(fields.get("technique"), str, f"`technique` {of}"),
            _choice(fields.get("kind"), get_args(Kind), f"`kind` {of}"),
            tuple(clues),
            self._claims(fields.get("premises"), f"`premises` {of}"),
            self._claims(fields.get("conclusions"), f"`conclusions` {of}"),
            self.steps(fields.get("steps", []), number),
            pattern,
        )

    def _claims(self, value: object, place: str) -> Claims:
        texts = _list_of(value, str, place)
        for text in texts:
            if text not in self._facts:
                self._facts[text] = self._fact(text, place)
        return {self._facts[text]: text for text in texts}

    def _fact(self, text: str, place: str) -> Claim:
        board = self._board
        if len(sides := text.split(" -> ")) == 2:
            conditions, results = (tuple(self._part(part, place) for part in side.split(" & ")) for side in sides)
            return Implies(conditions, results)
        if match := _MEASURE.fullmatch(text):
            return self._measure(match[1], match[2], int(match[3]), place)
        if match := _FACT.fullmatch(text):
            name, sign, other, shade, shade_of_digit, digit = match.groups()
            cell, about_shades = self._cell(name, place), "like" in sign
            if (about_shades or shade or shade_of_digit) and not board.shading:
                raise _error(place, f"has {text!r}, but the puzzle has no shading")
            if other and about_shades:
                return Related(cell, self._cell(other, place), sign == " unlike ")
            if other:
                return Twins(cell, self._cell(other, place), sign == "=")
            if shade and sign == "=":
                return Shade(cell, shade == "shaded")
            if digit and int(digit) not in board.digits:
                raise _error(place, f"has {text!r}, but the digits are {board.low} to {board.digits[-1]}")
            if digit and sign == "!=":
                shades = board.shade_mask(shade_of_digit == "shaded") if shade_of_digit else board.full
                return Lacks(cell, board.spread(1 << int(digit) - board.low) & shades)
            if digit and sign == "=" and not shade_of_digit:
                return Holds(cell, int(digit) - board.low)
        raise _error(place, f"has {text[:40]!r}, which is not a fact such as 'r1c1=5' or 'r1c1!=5'")

    def _part(self, text: str, place: str) -> Fact:
        fact = self._fact(text, place)
        if isinstance(fact, Twins):
            raise _error(place, f"has {text!r} in an implication, where digits may not be compared")
        return fact

    def _measure(self, key: str, sign: str, value: int, place: str) -> Excludes:
        """A bound may lie just outside the quantity's range, as it does where a trial leaves it no value."""
        if key not in self._quantities:
            kind = key.partition("(")[0]
            known = [other for other in self._quantities if other.startswith(f"{kind}(")] or list(self._quantities)
            others = f"it has {listed(known[:3])}{', among others' * (len(known) > 3)}" if known else "it has none"
            raise _error(place, f"has {key[:40]!r}, which is not a quantity of this puzzle: {others}")
        quantity = self._quantities[key]
        low, high = quantity.low, quantity.high
        if not low - (sign == "<=") <= value <= high + (sign == ">="):
            raise _error(place, f"has '{key}{sign}{value}', but {key} is from {low} to {high}")
        named = quantity.between(low if sign == "<=" else value, high if sign == ">=" else value)
        return Excludes(quantity, named if sign == "!=" else quantity.full ^ named)

    def _cell(self, name: str, place: str) -> int:
        if name not in self._cells:
            raise _error(place, f"has {name[:40]!r}, which is not a cell of this grid")
        return self._cells[name]


def _solution(board: Board, value: object) -> Filling:
    fields, count = _typed(value, dict, "`solution`"), len(board.cells)
    digits = _list_of(fields.get("digits"), int, "`digits` of `solution`")
    if len(digits) != count or not set(digits) <= set(board.digits):
        raise _error("`digits` of `solution`", f"must be {count} digits from {board.low} to {board.digits[-1]}")
    shading = _typed(fields.get("shading"), str, "`shading` of `solution`") if board.shading else "." * count
    if len(shading) != count or shading.strip("#."):
        raise _error("`shading` of `solution`", f"must be {count} characters, each '#' or '.'")
    return Filling(tuple(digits), tuple(mark == "#" for mark in shading))


def _typed(value: Any, kind: type[T], place: str) -> T:
    if type(value) is not kind:
        raise _error(place, f"must be {_TYPES[kind]}")
    return value


def _list_of(value: object, kind: type[T], place: str) -> list[T]:
    return [_typed(item, kind, f"each item of {place}") for item in _typed(value, list, place)]


def _choice(value: object, choices: tuple[str, ...], place: str) -> str:
    if value not in choices:
        raise _error(place, f"must be {listed(choices, 'or')}")
    return str(value)


def _error(place: str, cause: str) -> PuzzleError:
    return PuzzleError(f"In the record, {place} {cause}.")
