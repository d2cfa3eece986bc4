"""Reading a saved record back into facts."""

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple, get_args

from stepsolver.model.deduction import Kind
from stepsolver.model.facts import Excludes, Fact, Holds, Implies, Lacks, Related, Shade, Twins
from stepsolver.model.properties import properties_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Status
from stepsolver.verify.fields import cell_list, cell_named, choice, clue_list, list_of, malformed, number, typed
from stepsolver.verify.summary import Summary, read_summary
from stepsolver.words.phrases import listed

_FACT = re.compile(r"(r\d+c\d+)(=|!=| like | unlike )(?:(r\d+c\d+)|(shaded|unshaded)|(?:(shaded|unshaded) )?(\d{1,9}))")
_MEASURE = re.compile(r"(\w+\([\w,]*\))(=|!=|<=|>=)(-?\d{1,18})")
_DEEPEST = 20


Claims = dict[Fact, str]
"""Facts in order, each with its spelling."""


class Grounds(NamedTuple):
    """All that a proof may use."""

    premises: tuple[Fact, ...] = ()
    clues: tuple[int, ...] = ()
    houses: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()


@dataclass(frozen=True)
class SavedStep:
    """`number` counts from 1, with a dot for each level of sub-steps. `pattern` is set on a uniqueness step."""

    number: str
    technique: str
    kind: str
    rating: float | None
    clues: tuple[int, ...]
    houses: tuple[str, ...] | None
    properties: tuple[str, ...]
    premises: Claims
    conclusions: Claims
    steps: tuple["SavedStep", ...]
    pattern: tuple[int, ...] | None

    @property
    def breaks(self) -> bool:
        """Whether it says that a rule is broken, in place of any conclusion."""
        return not self.conclusions


class SavedPath(NamedTuple):
    status: str
    steps: tuple[SavedStep, ...]
    summary: Summary
    cites_houses: bool


def read_record(puzzle: Puzzle, record: object) -> SavedPath:
    """Raises PuzzleError, naming the place, unless this is a well-formed record on the puzzle's grid."""
    fields = typed(record, dict, "its top level")
    if fields.get("format") != 1:
        raise malformed("`format`", "must be 1")
    status = choice(fields.get("status"), get_args(Status), "`status`")
    reader = _StepReader(puzzle)
    steps = reader.steps(fields.get("steps"), "")
    return SavedPath(status, steps, read_summary(puzzle, fields, status), reader.cites_houses)


class _StepReader:
    def __init__(self, puzzle: Puzzle) -> None:
        self._board, self._clue_count = puzzle.board, len(puzzle.clues)
        self._houses, self._properties = {house.name for house in puzzle.board.houses}, properties_of(puzzle.rules)
        self.cites_houses = False
        self._quantities = {quantity.key: quantity for quantity in puzzle.rules.quantities}
        self._facts: dict[str, Fact] = {}

    def steps(self, value: object, parent: str) -> tuple[SavedStep, ...]:
        place = f"`steps` of step {parent}" if parent else "`steps`"
        if parent.count(".") >= _DEEPEST:
            raise malformed(place, f"is nested more than {_DEEPEST} deep")
        items = enumerate(typed(value, list, place), 1)
        return tuple(self._step(item, f"{parent}.{index}" if parent else str(index)) for index, item in items)

    def _step(self, value: object, position: str) -> SavedStep:
        fields, of = typed(value, dict, f"step {position}"), f"of step {position}"
        pattern = houses = rating = None
        if typed(fields.get("needs_unique", False), bool, f"`needs_unique` {of}"):
            pattern = cell_list(self._board, fields.get("pattern"), f"`pattern` {of}")
        if "houses" in fields:
            houses, self.cites_houses = _names(fields["houses"], self._houses, "house", f"`houses` {of}"), True
        if "rating" in fields:
            rating = number(fields["rating"], f"`rating` {of}")
        return SavedStep(
            position,
            typed(fields.get("technique"), str, f"`technique` {of}"),
            choice(fields.get("kind"), get_args(Kind), f"`kind` {of}"),
            rating,
            clue_list(fields.get("clues", []), self._clue_count, f"`clues` {of}"),
            houses,
            _names(fields.get("properties", []), self._properties, "shading property", f"`properties` {of}"),
            self._claims(fields.get("premises"), f"`premises` {of}"),
            self._claims(fields.get("conclusions"), f"`conclusions` {of}"),
            self.steps(fields.get("steps", []), position),
            pattern,
        )

    def _claims(self, value: object, place: str) -> Claims:
        texts = list_of(value, str, place)
        for text in texts:
            if text not in self._facts:
                self._facts[text] = self._fact(text, place)
        return {self._facts[text]: text for text in texts}

    def _fact(self, text: str, place: str) -> Fact:
        board = self._board
        if len(sides := text.split(" -> ")) == 2:
            conditions, results = (tuple(self._part(part, place) for part in side.split(" & ")) for side in sides)
            return Implies(conditions, results)
        if match := _MEASURE.fullmatch(text):
            return self._measure(match[1], match[2], int(match[3]), place)
        if match := _FACT.fullmatch(text):
            name, sign, other, shade, shade_of_digit, digit = match.groups()
            cell, about_shades = cell_named(board, name, place), "like" in sign
            if (about_shades or shade or shade_of_digit) and not board.shading:
                raise malformed(place, f"has {text!r}, but the puzzle has no shading")
            if other and about_shades:
                return Related(cell, cell_named(board, other, place), sign == " unlike ")
            if other:
                return Twins(cell, cell_named(board, other, place), sign == "=")
            if shade and sign == "=":
                return Shade(cell, shade == "shaded")
            if digit and int(digit) not in board.digits:
                raise malformed(place, f"has {text!r}, but the digits are {board.low} to {board.digits[-1]}")
            if digit and sign == "!=":
                shades = board.shade_mask(shade_of_digit == "shaded") if shade_of_digit else board.full
                return Lacks(cell, board.spread(1 << int(digit) - board.low) & shades)
            if digit and sign == "=" and not shade_of_digit:
                return Holds(cell, int(digit) - board.low)
        raise malformed(place, f"has {text[:40]!r}, which is not a fact such as 'r1c1=5' or 'r1c1!=5'")

    def _part(self, text: str, place: str) -> Fact:
        fact = self._fact(text, place)
        if isinstance(fact, Twins):
            raise malformed(place, f"has {text!r} in an implication, where digits may not be compared")
        return fact

    def _measure(self, key: str, sign: str, value: int, place: str) -> Excludes:
        """A bound may lie just outside the quantity's range, as it does where a trial leaves it no value."""
        if key not in self._quantities:
            kind = key.partition("(")[0]
            known = [other for other in self._quantities if other.startswith(f"{kind}(")] or list(self._quantities)
            others = f"it has {listed(known[:3])}{', among others' * (len(known) > 3)}" if known else "it has none"
            raise malformed(place, f"has {key[:40]!r}, which is not a quantity of this puzzle: {others}")
        quantity = self._quantities[key]
        low, high = quantity.low, quantity.high
        if not low - (sign == "<=") <= value <= high + (sign == ">="):
            raise malformed(place, f"has '{key}{sign}{value}', but {key} is from {low} to {high}")
        named = quantity.between(low if sign == "<=" else value, high if sign == ">=" else value)
        return Excludes(quantity, named if sign == "!=" else quantity.full ^ named)


def _names(value: object, known: Container[str], noun: str, place: str) -> tuple[str, ...]:
    for name in (names := list_of(value, str, place)):
        if name not in known:
            raise malformed(place, f"has {name[:40]!r}, but the puzzle has no such {noun}")
    return tuple(dict.fromkeys(names))
