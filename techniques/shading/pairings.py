"""Whether tied cells are alike or opposite to a large class beside them, by trying one way."""

from collections.abc import Iterator, Sequence
from itertools import product

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Related
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.techniques.shading.classes import premises_of
from stepsolver.techniques.shading.pictures import Picturer, Refutation, supposing
from stepsolver.words.phrases import counted

RELATION_WHAT_IF = Technique(
    "relation-what-if",
    "What if (alike or opposite)",
    5.7,
    "Before any shade is known, cells that are alike or opposite can be pencilled in two temporary colours. Try one "
    "colour on some tied cells beside them. If a shading rule soon breaks, they have the other colour.",
)

_FEWEST_PICTURED = 10
_MOST_STEPS = 6


class RelationWhatIf:
    """Needs all the rules of yin-yang. `groups` are the sets of cells that the clues make alike."""

    def __init__(self, board: Board, picturer: Picturer, groups: Sequence[int]) -> None:
        self.board, self.picturer, self.groups, self.plane = board, picturer, groups, plane_of(board)

    def find(self, grid: Grid) -> Iterator[Deduction]:
        for cells in grid.relations.classes():
            whole = bitset(cells)
            if len(cells) < _FEWEST_PICTURED or whole & grid.settled:
                continue
            dark = bitset(cell for cell in cells if not grid.relations.opposite(cells[0], cell))
            near = (group for group in self.groups if group & self.plane.halo(whole) and not group & whole)
            for cell, opposite in product(map(lowest, near), (False, True)):
                shaded = dark if opposite else dark | 1 << cell
                why = self.picturer.refute(shaded, (whole | 1 << cell) ^ shaded)
                grid.clock.spend(self.picturer.cost)
                if why and why.length <= _MOST_STEPS and why.cells >> cell & 1 and why.cells & dark:
                    yield self._deduction(grid, why, dark, cell, opposite)

    def _deduction(self, grid: Grid, why: Refutation, dark: int, cell: int, opposite: bool) -> Deduction:
        board, others = self.board, why.cells ^ 1 << cell
        anchor = self.plane.nearest(1 << cell, others & dark)
        links = [Related(anchor, other, not dark >> other & 1) for other in members(others ^ 1 << anchor)]
        guess = f"{board.names[cell]} {{}} {'opposite to' if opposite else 'like'} {board.names[anchor]}"
        opening = supposing(board, guess.format("is"), (Related(anchor, cell, opposite),), board.names[anchor])
        steps = (opening, *why.steps(board, anchor))
        text = (
            f"What if {guess.format('were')}? Picture {board.names[anchor]} {board.shade_word(True)}, with the cells "
            f"related to it. After {counted(why.length, 'step')}, a rule breaks. {steps[-1].argument}"
        )
        clues = tuple(sorted({clue for step in steps for clue in step.clues}))
        tie = Related(anchor, cell, not opposite)
        premises, marks = premises_of(grid, links), Marks(cells=(anchor, cell))
        return Deduction(RELATION_WHAT_IF, premises, (tie,), text, clues, marks, kind="what-if", steps=steps)
