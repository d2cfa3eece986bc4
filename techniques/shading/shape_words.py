"""Sentences about a snake or a loop. Sets of cells are integers."""

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.geometry import plane_of
from stepsolver.model.primitives import Connected, Shape
from stepsolver.model.properties import property_name
from stepsolver.words.digits import spots
from stepsolver.words.phrases import capital, counted


class ShapeWords:
    def __init__(self, board: Board, rule: Shape) -> None:
        self._board, self._rule, self._names = board, rule, board.names
        self._it = "the loop" if rule.closed else "the snake"
        if len(board.shading.shape if board.shading else ()) > 1:
            self._it = f"the {board.shade_word(rule.shaded)} {'loop' if rule.closed else 'snake'}"

    def _marks(self, cells: int) -> Marks:
        return Marks(cells=members(cells), properties=(property_name(self._rule),))

    def _ends(self, ends: int) -> str:
        found = ends & ~sum(1 << cell for cell in self._rule.ends)
        why = f", as {'each' if found & found - 1 else spots(self._board, found)} has only one way on"
        return f"{capital(self._it)} ends at {spots(self._board, ends)}{why * bool(found)}. " if ends else ""

    def crowded(self, cell: int, near: int, broken: bool) -> Wording:
        name, verb = self._names[cell], "branches" if broken else "would branch"
        text = f"{spots(self._board, near)} are on {self._it}, so with {name} on it too, it {verb} there."
        if cell in self._rule.ends:
            text = f"{capital(self._it)} ends at {name}, but its neighbours {spots(self._board, near)} are on it."
        return Wording(text, self._marks(near | 1 << cell), cause=f"{self._it} would branch")

    def full(self, cell: int, near: int) -> Wording:
        name, which = self._names[cell], "its two neighbours" if near & near - 1 else "its one neighbour"
        place = "is on" if near & near - 1 else "is an end of"
        text = f"{name} {place} {self._it} and has {which} on it, {spots(self._board, near)}."
        return Wording(text, self._marks(near | 1 << cell), cause=f"{name} has {which} on {self._it}")

    def three_ends(self, ends: int) -> Wording:
        return Wording(f"{self._ends(ends)}But a snake has only two ends.", self._marks(ends))

    def needs(self, cell: int, left: int, ends: int | None, broken: bool) -> Wording:
        name, count = self._names[cell], counted(1 if ends is None else 2, "neighbour")
        have = f"only {spots(self._board, left)} {'are' if left & left - 1 else 'is'}" if left else "none is"
        text = f"{name} is on {self._it} and needs {count} on it, {'but' if broken else 'and'} {have} left."
        marks = self._marks(left | 1 << cell | (ends or 0))
        return Wording(self._ends(ends or 0) + text, marks, cause=f"{name} needs {count} on {self._it}")

    def dead_end(self, cell: int, left: int, ends: int) -> Wording:
        name = self._names[cell]
        text = f"No neighbour of {name} can be on {self._it}."
        if left:
            text = f"{name} is a dead end: of its neighbours, only {spots(self._board, left)} can be on {self._it}."
        return Wording(self._ends(ends) + text, self._marks(left | 1 << cell | ends), cause="a dead end")

    def closing(self, cells: int, gap: int, ends: int, left_out: int) -> Wording:
        board, rule = self._board, self._rule
        outcome = f", without {spots(board, left_out)}, which is on it" if left_out else ", but a snake has two ends"
        text = f"{capital(self._it)} closes into a ring through {self._names[lowest(cells)]}"
        if gap:
            text = f"With {spots(board, gap)}, {self._it} would {'join its ends' if ends else 'close into a ring'}"
        marks = self._marks(gap | left_out)
        marks = marks._replace(
            traces=tuple(Trace("route", line) for line in plane_of(board).strokes(cells | gap)),
            properties=(property_name(Connected(rule.source, rule.cells, rule.shaded)), property_name(rule)),
        )
        cause = f"{self._it} would {'finish' if ends else 'close'} too soon"
        return Wording(f"{self._ends(ends)}{text}{outcome}.", marks, cause=cause)
