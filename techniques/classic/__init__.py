"""The classic ladder, rated on Sudoku Explainer's scale."""

import math
from collections.abc import Iterable, Iterator

from stepsolver.core.deduction import MOST_CLUES, Deduction, Finder, Technique
from stepsolver.core.grid import Grid
from stepsolver.core.rules import Rules
from techniques.classic import (
    chains,
    colouring,
    fish,
    forcing,
    intersections,
    set_chains,
    singles,
    subsets,
    sue_de_coq,
    turbots,
    uniqueness,
    wings,
)

_PATTERNS = (intersections, subsets, fish, turbots, wings, uniqueness, colouring, chains, set_chains, sue_de_coq)

TECHNIQUES: tuple[Technique, ...] = tuple(t for family in (singles, *_PATTERNS, forcing) for t in family.TECHNIQUES)


def rungs(rules: Rules) -> Iterable[Finder]:
    patterns = [rung for family in _PATTERNS for rung in family.rungs(rules)]
    if rules.primitives:
        patterns = [_citing_few(rung) for rung in patterns]
    return [*singles.rungs(rules), *patterns, *forcing.rungs(rules)]


def _citing_few(rung: Finder) -> Finder:
    """A pattern that leans on too many clues for its lines of sight is no longer one step."""
    return rung._replace(find=lambda grid, top: (d for d in rung.find(grid, top) if len(d.clues) <= MOST_CLUES))


def instances(grid: Grid) -> Iterator[Deduction]:
    """All that the classic techniques find in a position, with chains of every length and not only the shortest."""
    kinds = {kind.technique: kind for kind in (*chains.KINDS, *set_chains.KINDS)}
    for rung in rungs(grid.rules):
        if rung.technique in kinds:
            yield from chains.find_chains(kinds[rung.technique], grid, math.inf, every=True)
        else:
            yield from rung.find(grid, math.inf)
