"""Drawn positions, each with a near miss."""

from typing import NamedTuple

from stepsolver.engine.watcher import Watcher
from tests.support import concluded, grid_of, steps_found

SHADES = {"#": "shaded", "o": "unshaded"}


def puzzle(kind, *clues, size=6):
    return f'size = {size}\nclues = [{", ".join(f"{{ {clue} }}" for clue in clues)}]\n[shading]\nkind = "{kind}"'


class Example(NamedTuple):
    """`result` follows from a puzzle, a picture and further `known` facts, but not once `miss` is applied.

    The picture is the grid's top left part, in rows parted by spaces: # is shaded, o unshaded and . undecided.
    `miss` is a text that occurs once in those three, and what replaces it.
    """

    text: str
    picture: str
    known: str
    result: str
    miss: tuple[str, str]

    def almost(self):
        old, new = self.miss
        assert sum(part.count(old) for part in self[:3]) == 1
        return Example(*(part.replace(old, new) for part in self[:3]), *self[3:])

    def steps(self, family):
        """Every step that a family of techniques finds on the ladder."""
        shades = [
            f"r{row}c{column}={SHADES[mark]}"
            for row, marks in enumerate(self.picture.split(), 1)
            for column, mark in enumerate(marks, 1)
            if mark != "."
        ]
        grid = grid_of(self.text, ", ".join([*shades, self.known]))
        assert all(grid.masks)
        rungs = [rung for rung in family.rungs(grid.rules) if not isinstance(rung, Watcher) or rung.used != "trials"]
        assert all(rung.narrow(grid.masks) is not None for rung in rungs if isinstance(rung, Watcher))
        return steps_found(grid, rungs=rungs)

    def sentence(self, family, technique):
        """The words in which the technique draws the result, or None if it does not."""
        steps = (step for step in self.steps(family) if step.technique == technique)
        return next((step.text for step in steps if self.result in step.conclusions), None)

    def is_missed(self, family):
        """Whether no technique of the family draws the result from the near miss."""
        return self.result not in concluded(self.almost().steps(family))
