"""Every instance of the classic techniques, for a list of all open steps."""

from collections.abc import Iterator

from stepsolver.engine.propagator import Finder
from stepsolver.model.deduction import Deduction
from stepsolver.model.grid import Grid
from stepsolver.techniques.classic.chains import KINDS, find_chains
from stepsolver.techniques.ladder import declared, ladder


def instances(grid: Grid) -> Iterator[Deduction]:
    """All that they find in a position, with chains of every length and not only the shortest."""
    own, kinds = {*declared("houses"), *declared("classic")}, {kind.technique: kind for kind in KINDS}
    for propagator in ladder(grid.rules):
        if propagator.technique in kinds:
            yield from find_chains(kinds[propagator.technique], grid, every=True)
        elif isinstance(propagator, Finder) and propagator.technique in own:
            yield from propagator.find(grid)
