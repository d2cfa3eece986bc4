"""One clue's remaining possibilities, for the primitives that have no family of their own."""

from collections.abc import Iterator

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.primitives import Allow
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.possibilities import cell

TECHNIQUES: tuple[Technique, ...] = (cell.RESTRICTION, cell.LAST_SHADE)


def rungs(rules: Rules) -> Iterator[Watcher | Finder]:
    if rules.board.shading:
        yield Finder(cell.LAST_SHADE, cell.last_shades)
    for rule in rules.all(Allow):
        yield cell.Restriction(rules.board, rule)
