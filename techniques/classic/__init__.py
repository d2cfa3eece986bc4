"""The classic ladder, rated on Sudoku Explainer's scale."""

from collections.abc import Iterable, Iterator

from stepsolver.engine.propagator import Finder
from stepsolver.model.deduction import MOST_CLUES, Deduction
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import (
    chains,
    colouring,
    fish,
    forcing,
    set_chains,
    sue_de_coq,
    turbots,
    uniqueness,
    wings,
)

_PATTERNS = (fish, turbots, wings, uniqueness, colouring, chains, set_chains, sue_de_coq)


def propagators(rules: Rules) -> Iterable[Finder]:
    patterns = [rung for family in _PATTERNS for rung in family.rungs(rules)]
    if rules.primitives:
        patterns = [_citing_few(rung) for rung in patterns]
    return [*patterns, *forcing.rungs(rules)]


def _citing_few(rung: Finder) -> Finder:
    """A pattern that leans on too many clues for its lines of sight is no longer one step."""
    cited_few = lambda grid: (d for d in rung.find(grid) if len(d.clues) <= MOST_CLUES)  # noqa: E731
    return Finder(rung.technique, cited_few, rung.used == "stuck")


def instances(grid: Grid) -> Iterator[Deduction]:
    """All that the classic techniques find in a position, with chains of every length and not only the shortest."""
    kinds = {kind.technique: kind for kind in (*chains.KINDS, *set_chains.KINDS)}
    for rung in propagators(grid.rules):
        if rung.technique in kinds:
            yield from chains.find_chains(kinds[rung.technique], grid, every=True)
        else:
            yield from rung.find(grid)
