"""Clues, givens and shades that are true of a given solution, placed at random."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple, get_args

from stepsolver.advice import Addition
from stepsolver.clues.base import BaseClue
from stepsolver.clues.faults import read_model
from stepsolver.clues.notation import quoted, suggestion, tidy_word
from stepsolver.clues.registry import BUILT_IN, DEFINED, OTHER_NAMES
from stepsolver.model.board import Board, Filling, Side
from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.setting.forms import PLACE, Form, forms
from stepsolver.setting.rulesets import Entry, ruleset_of

GIVEN = "given"

_LONGEST = {"line": 9, "area": 4}
_SHAPES_FROM_A_CELL = 4
_MOST_TOOLS = 6


class Proposal(NamedTuple):
    """`seats` are the places that it takes on the grid, which no other may share."""

    addition: Addition
    cells: tuple[int, ...]
    seats: frozenset[object]
    clue: BaseClue | None = None

    def holds(self, board: Board, filling: Filling) -> bool:
        if self.clue:
            return self.clue.holds(board, filling)
        if self.addition.given:
            return filling.digits[self.cells[0]] == self.addition.digit
        return filling.shaded[self.cells[0]] == self.addition.shaded


def tools_of(puzzle: Puzzle, types: Sequence[str] = ()) -> list[Entry]:
    """The kinds of clue to add, as entries with no place: like the puzzle's own, or else like its ruleset's."""
    known, used = forms(), dict[str, Entry]()
    for entry in (clue.fields(puzzle.board) for clue in puzzle.clues):
        if entry.keys() & {"cells", "side"} and (form := known.get(str(entry["type"]))):
            own = {field.name for field in form.fields if field.is_label or field.kind == "cells"}
            tool = {key: None if key in own else value for key, value in entry.items() if key not in PLACE}
            used[repr(tool)] = tool
    ruleset = ruleset_of(puzzle)
    usual = list(ruleset.tools) if ruleset else []
    kinds = {tool["type"] for tool in used.values()}
    tools = list(used.values())
    if kinds <= {tool["type"] for tool in usual}:
        tools += [tool for tool in usual if tool["type"] not in kinds]
    if not types:
        return tools
    names = [str(tidy_word(name)) for name in types]
    for name in names:
        if name != GIVEN and name not in known:
            raise PuzzleError(f"There is no clue type {quoted(name)}.{suggestion(name, [*known, GIVEN], OTHER_NAMES)}")
        if name != GIVEN and known[name].placing == "everywhere":
            raise PuzzleError(f"{quoted(name)} is a rule of the whole grid, so it cannot be placed.")
    like = ([tool for tool in tools if tool["type"] == name] or [{"type": name}] for name in names if name != GIVEN)
    return [tool for some in like for tool in some]


def entries(puzzle: Puzzle, solution: Filling) -> list[Proposal]:
    """A given for each empty cell, and a shade for each cell that has none."""
    board, givens, shades = puzzle.board, dict(puzzle.givens), dict(puzzle.shades)
    found = []
    for cell, name in enumerate(board.names):
        digit, shaded = solution.digits[cell], solution.shaded[cell]
        if cell not in givens:
            found.append(Proposal(Addition(f"a given {digit} in {name}", None, name, digit), (cell,), frozenset()))
        if board.shading and cell not in shades:
            addition = Addition(f"{name} as {board.shade_word(shaded)}", shade=name, shaded=shaded)
            found.append(Proposal(addition, (cell,), frozenset()))
    return found


def clues(puzzle: Puzzle, solution: Filling, tools: Sequence[Entry], random: Random) -> list[Proposal]:
    """Clues that fit the solution and lie clear of the puzzle's own."""
    board, known = puzzle.board, forms()
    taken = {seat for clue in puzzle.clues for seat in _seats(known, clue.fields(board))}
    found: dict[str, Proposal] = {}
    for tool in tools[:_MOST_TOOLS]:
        for clue in _Placer(board, solution, known[str(tool["type"])], tool, random).everywhere():
            entry = clue.fields(board)
            if not (seats := _seats(known, entry)) & taken:
                cells = tuple(dict.fromkeys(cell for rule in clue.primitives(board, 0) for cell in rule.cells))
                found[repr(entry)] = Proposal(Addition(clue.name(board), entry), cells, seats, clue)
    return list(found.values())


def _seats(known: dict[str, Form], entry: Entry) -> frozenset[object]:
    form, cells = known.get(str(entry["type"])), str(entry.get("cells", "")).split()
    if "side" in entry:
        return frozenset([(entry["side"], entry.get("index"))])
    if not form or form.placing in ("edge", "corner"):
        return frozenset([frozenset(cells)])
    return frozenset((form.placing, cell) for cell in cells)


class _Placer:
    """Finds places for one tool, and fills in what is written there."""

    def __init__(self, board: Board, solution: Filling, form: Form, tool: Entry, random: Random) -> None:
        self.board, self.solution, self.form, self.random = board, solution, form, random
        if "look" in tool:  # Such a clue stands in one cell, and reads others from there.
            self.form = form._replace(placing="cell")
        self.kind = DEFINED.get(form.type) or BUILT_IN[form.type]
        self.fixed = {key: value for key, value in tool.items() if key != "type" and value is not None}
        free = [field for field in form.fields if field.name not in (*PLACE, *self.fixed)]
        self.open = [field for field in free if field.required or field.name in tool]
        if not self.open and not self.fixed:
            self.open = [field for field in free if field.is_label][:1]

    def everywhere(self) -> Iterator[BaseClue]:
        board, placing = self.board, self.form.placing
        if placing == "outside":
            places = product(get_args(Side), range(1, board.size + 1))
            found = (self._fitted({"side": side, "index": index}, ()) for side, index in places)
        elif placing in _LONGEST:
            found = (self._grown(cell) for cell in board.cells for _ in range(_SHAPES_FROM_A_CELL))
        else:
            found = (self._on(cells) for cells in self._fixed_shapes())
        return filter(None, found)

    def _fixed_shapes(self) -> Iterable[Sequence[int]]:
        board, placing = self.board, self.form.placing
        if placing == "edge":
            return [(cell, other) for cell in board.cells for other in board.neighbours[cell] if cell < other]
        if placing == "diagonal":
            ways = product(board.rim, (-1, 1), (-1, 1))
            starts = [(cell, down, right) for cell, down, right in ways if board.step(cell, -down, -right) is None]
            return [
                board.around(cell, [(i * down, i * right) for i in range(board.size)]) for cell, down, right in starts
            ]
        return board.windows if placing == "corner" else [(cell,) for cell in board.cells]

    def _grown(self, start: int) -> BaseClue | None:
        """Add one cell at a time, for as long as the clue can stay true."""
        cells, best, is_line = [start], None, self.form.placing == "line"
        for _ in range(self.random.randint(2, _LONGEST[self.form.placing] - 1)):
            near = sorted({n for cell in cells[-1 if is_line else 0 :] for n in self.board.neighbours[cell]} - {*cells})
            self.random.shuffle(near)
            fits = ((cell, clue) for cell in near if (clue := self._on([*cells, cell])))
            cell, best = next(fits, (near[0] if near and not best else None, best))
            if cell is None:
                break
            cells.append(cell)
        return best

    def _on(self, cells: Sequence[int]) -> BaseClue | None:
        ordered = sorted(cells) if self.form.placing == "area" else cells
        return self._fitted({"cells": " ".join(self.board.names[cell] for cell in ordered)}, cells)

    def _fitted(self, place: Entry, cells: Sequence[int]) -> BaseClue | None:
        for values in product(*(self._values(field.kind, field.choices, cells) for field in self.open)):
            written = {field.name: value for field, value in zip(self.open, values, strict=True)}
            try:
                clue = read_model(self.kind, {**place, **self.fixed, **written}, self.board)
                clue.vet(self.board)
            except ValueError:
                continue
            if clue.holds(self.board, self.solution):
                return clue
        return None

    def _values(self, kind: str, choices: Sequence[str], cells: Sequence[int]) -> Sequence[object]:
        if kind == "number":
            most = max(abs(int(value)) for table in self.board.value_tables for value in table)
            reach = most * (len(cells) if len(cells) > 1 else self.board.size) if len(self.open) == 1 else most
            return sorted(range(-reach if min(self.board.values) < 0 else 0, reach + 1), key=abs)
        if kind == "digits":
            digits = [self.solution.digits[cell] for cell in cells] + [self.random.choice(self.board.digits)]
            return [sorted(set(digits[:2]))]
        return choices
