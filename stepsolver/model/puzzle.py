"""A puzzle, however it was read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, Protocol

from stepsolver.model.board import Board, Filling
from stepsolver.model.primitives import Primitive
from stepsolver.model.rules import Rules


class Clue(Protocol):
    """One instance of a rule."""

    def name(self, board: Board) -> str:
        """How a sentence names it: "the renban from r1c1"."""

    def rule(self, board: Board) -> str:
        """Its rule as a sentence for the reader, the same for all clues that work alike."""

    def fields(self, board: Board) -> dict[str, object]:
        """Its entry in a puzzle file, `type` first, without fields that hold their default."""

    def holds(self, board: Board, filling: Filling) -> bool:
        """The plain check of a finished grid, which owes nothing to the primitives."""

    def primitives(self, board: Board, position: int) -> Iterable[Primitive]:
        """The clue as primitives. `position` is its place among the puzzle's clues."""


@dataclass(frozen=True)
class Puzzle:
    """`givens` pairs a cell with its digit, and `shades` a cell with whether it is shaded.

    `shades` has every shade that the puzzle states: under `[shading]`, by a clue's `shade`, or by an island clue.
    `stored_digits` and `stored_shading` are the setter's solution, which is only ever compared with the result.
    `understood` says how each part of a link was read, and `unread` names the parts that were not understood.
    `objection` is why that reading cannot be trusted, if it cannot. `fog` says that some clues start hidden.
    `file` is the parsed puzzle file that it was built from, if there was one.
    """

    board: Board
    givens: tuple[tuple[int, int], ...] = ()
    shades: tuple[tuple[int, bool], ...] = ()
    clues: tuple[Clue, ...] = ()
    symmetric: bool = False
    title: str = ""
    author: str = ""
    source: str = ""
    rules_text: str = ""
    origin: Literal["file", "link", "text"] = "file"
    stored_digits: tuple[int | None, ...] | None = None
    stored_shading: tuple[bool, ...] | None = None
    understood: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    objection: str = ""
    fog: bool = False
    file: Mapping[str, object] | None = field(default=None, compare=False, repr=False)

    @cached_property
    def rules(self) -> Rules:
        """The clues are taken in an order of their own, so that the order in a file cannot change a path."""
        if not self.clues:
            return _plain_rules(self.board, self.symmetric)
        ordered = sorted(enumerate(self.clues), key=lambda pair: str(pair[1].fields(self.board)))
        stated = [p for position, clue in ordered for p in clue.primitives(self.board, position)]
        return Rules(self.board, stated, self.symmetric)


@lru_cache(maxsize=8)
def _plain_rules(board: Board, symmetric: bool) -> Rules:
    """A collection of classics shares one set of rules, and so one ladder."""
    return Rules(board, (), symmetric)
