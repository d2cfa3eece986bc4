"""Stretches of the border that the clues' ties keep from being all one shade."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import WHAT_IF_STEPS, Deduction, Marks, Technique
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.techniques.shading.changes import Edges, RimChanges
from stepsolver.techniques.shading.laws import Laws
from stepsolver.techniques.shading.pictures import Picturer, Refutation, supposing
from stepsolver.words.phrases import listed

RIM_WHAT_IF = Technique(
    "rim-what-if",
    "What if (rim)",
    5.8,
    "Suppose that a stretch of the border is all one shade. Where clues tie cells together near it, that may soon "
    "break a rule, and then the stretch holds a change of shade. The border has only two changes, so two such "
    "stretches leave none for the rest.",
)


class _Stretch(NamedTuple):
    """Border cells in clockwise order, and why they are not all one shade."""

    cells: tuple[int, ...]
    why: Refutation

    @property
    def edges(self) -> Edges:
        return tuple(pairwise(self.cells))


class RimWhatIf:
    """Each case supposes that a stretch is one shade, and fails. So the border's shadings have a change in each.

    Needs all the rules of yin-yang. The cases rest on stated ties alone, so they are looked for once. When
    a shade on the border is known, a plain what-if does the same work.
    """

    def __init__(self, board: Board, laws: Laws, picturer: Picturer) -> None:
        self.board, self.picturer, self._changes = board, picturer, RimChanges(board, laws)
        self._stretches: list[_Stretch] | None = None

    def _failing(self) -> list[_Stretch]:
        """The stretches that fail, of up to a side's length, without any that holds another."""
        rim, found = self.board.rim, dict[int, _Stretch]()
        for start in range(len(rim)):
            side = (rim * 2)[start : start + self.board.size]
            if why := self.picturer.refute(bitset(side)):
                places = [side.index(cell) for cell in members(why.cells)]
                cells = side[min(places) : max(places) + 1]
                found.setdefault(bitset(cells), _Stretch(cells, why))
        least = [own for cells, own in found.items() if not any(cells | other == cells != other for other in found)]
        return sorted((stretch for stretch in least if stretch.cells[1:]), key=lambda stretch: stretch.why.length)

    def find(self, grid: Grid) -> Iterator[Deduction]:
        if bitset(self.board.rim) & grid.settled:
            return
        if self._stretches is None:
            self._stretches = self._failing()
        for group in (*combinations(self._stretches, 1), *combinations(self._stretches, 2)):
            short = sum(stretch.why.length for stretch in group) <= WHAT_IF_STEPS
            if short and (
                found := self._changes.deduce(grid, RIM_WHAT_IF, [s.edges for s in group], self._rule(group))
            ):
                steps = tuple(step for stretch in group for step in self._case(stretch))
                clues = tuple(sorted({clue for step in (found, *steps) for clue in step.clues}))
                marks = Marks(areas=tuple(stretch.cells for stretch in group), traces=found.marks.traces)
                yield replace(found, clues=clues, marks=marks, kind="what-if", steps=steps)
                return

    def _span(self, stretch: _Stretch) -> str:
        return f"from {self.board.names[stretch.cells[0]]} clockwise to {self.board.names[stretch.cells[-1]]}"

    def _rule(self, group: Sequence[_Stretch]) -> str:
        ending = "Either way a rule breaks, so each stretch" if group[1:] else "Then a rule breaks, so that stretch"
        return (
            f"What if the border were all one shade {listed(map(self._span, group), 'or')}? {ending} holds a change of "
            "shade, and the border has at most two changes."
        )

    def _case(self, stretch: _Stretch) -> list[Deduction]:
        anchor, *others = stretch.cells
        alike = tuple(Related(anchor, cell, False) for cell in others)
        opening = supposing(self.board, f"the border is all one shade {self._span(stretch)}", alike, "it")
        return [opening, *stretch.why.steps(self.board, anchor)]
