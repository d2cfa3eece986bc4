"""Clues that are statements about other clues: `any`, `all` and `not`; and `shades`, which states shades alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field, PlainValidator

from stepsolver.clues.base import BaseClue, Placed, Reading, named_apart
from stepsolver.clues.builder import Builder
from stepsolver.clues.choices import one_of, way
from stepsolver.clues.negation import negation
from stepsolver.clues.notation import Word, quoted
from stepsolver.clues.unknowns import by_value
from stepsolver.model.board import Board, Filling
from stepsolver.model.primitives import Primitive, Unknown
from stepsolver.words.phrases import capital

LONGEST_WORDS = 300


def _words(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be text in quotes, not {quoted(value)}.")
    if len(value) > LONGEST_WORDS:
        raise ValueError(f"has {len(value):,} characters, and the limit is {LONGEST_WORDS}.")
    return "".join(char if char.isprintable() else "?" for char in " ".join(value.split()))


class Shades(Placed):
    type_name = "shades"
    noun = "shade clue"
    hidden = Placed.hidden | {"reads"}

    shade: Word[Literal["shaded", "unshaded", "same", "different"]]

    def names(self, board: Board) -> Iterable[str]:
        start = board.names[self.cells[0]]
        return f"the {self.noun} at {start}", f"the {self.noun} from {start} to {board.names[self.cells[-1]]}"

    def rule(self, board: Board) -> str:
        return f"For a {self.noun}, {self.shade_clause(board)}."

    def check(self, grid: Reading) -> bool:
        return True

    def state(self, builder: Builder) -> Iterable[Primitive]:
        return ()

    def is_shade_blind(self, board: Board) -> bool:
        return not self.stated_shades()


class Logic(BaseClue):
    """`some` of its parts have the truth `wanted`, or else all do. The parts are read before the clue itself."""

    some: ClassVar[bool]
    wanted: ClassVar[bool]
    demand: ClassVar[str]
    hidden = BaseClue.hidden | {"reads"}

    clues: Annotated[tuple[BaseClue, ...], PlainValidator(tuple)]
    words: Annotated[str, PlainValidator(_words)] = Field(default="", alias="says")

    def parts(self) -> tuple[BaseClue, ...]:
        return self.clues

    def rebuilt(self, change: Callable[[BaseClue], BaseClue]) -> BaseClue:
        return self.model_copy(update={"clues": tuple(part.rebuilt(change) for part in self.clues)})

    def unknowns(self) -> tuple[Unknown, ...]:
        return tuple(dict.fromkeys(unknown for part in self.clues for unknown in part.unknowns()))

    def fields(self, board: Board) -> dict[str, object]:
        words = {"says": self.words} if self.words else {}
        return {"type": self.type_name, **words, "clues": [part.fields(board) for part in self.clues]}

    def names(self, board: Board) -> Iterable[str]:
        first = next(self.leaves())
        cells = [board.names[cell] for cell in getattr(first, "cells", ())]
        if cells:
            yield f"the {self.noun} at {cells[0]}"
            yield f"the {self.noun} from {cells[0]} to {cells[-1]}"
        yield from (f"the {self.noun} on {name}" for name in first.names(board))

    def says(self, board: Board) -> str:
        if self.words:
            return f"for {self._kind()}, {self.words.rstrip('.')}"
        rules = dict.fromkeys(part.rule(board) for part in self.clues)
        demand = self.demand if self.clues[1:] else f"its part is {'true' if self.wanted else 'false'}"
        return f"in {self._kind()}, {demand}: {' '.join(f'[{rule[:-1]}]' for rule in rules)}"

    def _kind(self) -> str:
        return f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"

    def rule(self, board: Board) -> str:
        return f"{capital(self.says(board))}."

    def holds(self, board: Board, filling: Filling) -> bool:
        return (any if self.some else all)(part.holds(board, filling) == self.wanted for part in self.clues)

    def work(self, board: Board) -> int:
        """A negation has about a case for each digit or each two cells."""
        return sum(
            1 + part.work_in_a_case(board) * (1 if self.wanted or part.parts() else board.size) for part in self.clues
        )

    def is_shade_blind(self, board: Board) -> bool:
        return all(part.is_shade_blind(board) for part in self.clues)

    def vet(self, board: Board) -> None:
        for number, part in enumerate(self.clues, 1):
            if not (part.parts() or part.is_statement):
                raise ValueError(f"Part {number} is the rule `{part.type_name}`, which cannot stand inside a clue.")

    def state(self, builder: Builder) -> Iterable[Primitive]:
        return self._stated(builder, True)

    def _stated(self, builder: Builder, truth: bool) -> list[Primitive]:
        """Negation is pushed down to the innermost clues, so that none is negated twice."""
        stated = dict(self._each_part(builder, self.wanted == truth))
        if self.some != truth or len(stated) == 1:
            return [rule for own in stated.values() for rule in own]
        cells = next((rule.cells for own in stated.values() for rule in own), (0,))
        ways = (way(builder, name, (), own) for name, own in stated.items())
        return one_of(builder, cells, ways, f"the part that {'holds' if self.wanted == truth else 'fails'}", "choice")

    def _each_part(self, builder: Builder, truth: bool) -> Iterator[tuple[str, list[Primitive]]]:
        board, position = builder.board, builder.source.clue or 0
        parts = named_apart(board, list(self.clues))
        names = [part.name(board) for part in parts]
        for number, (part, name) in enumerate(zip(parts, names, strict=True), 1):
            name += f" (part {number})" * (names.count(name) > 1)
            if isinstance(part, Logic):
                yield name, part._stated(builder.named(name), truth)
                continue
            stated = by_value(part.model_copy(update={"title": name}), board, position)
            denied = replace(builder, tables=part.tables(board)).named(f"the negated {name.removeprefix('the ')}")
            yield name, stated if truth else negation(denied, stated)


class AnyOf(Logic):
    type_name = "any"
    noun = "either-or clue"
    demand = "at least one part is true"
    some = wanted = True


class AllOf(Logic):
    type_name = "all"
    noun = "compound clue"
    demand = "every part is true"
    some, wanted = False, True

    def stands_apart(self) -> bool:
        return True


class Not(Logic):
    type_name = "not"
    noun = "denial"
    demand = "at least one part is false"
    some, wanted = True, False
