"""Cells that clues make alike or opposite in shade."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from stepsolver.engine.propagator import Finder, Propagator
from stepsolver.model.deduction import MOST_CLUES, Deduction, Marks, Technique
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.links.pairs import Pair, clues_of, pairs_from
from stepsolver.techniques.links.words import rule_of
from stepsolver.techniques.shading.related_words import traces_of

SHADE_CLUSTER = Technique(
    "shade-cluster",
    "Cluster of linked shades",
    1.4,
    "Clues that make cells alike or opposite join up where they share a cell. The whole cluster can then be shaded in "
    "only two ways, which is worth marking before either is known.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    parts = {cell: [pair.part(shades=True) for pair in own] for cell, own in pairs_from(rules).items()}
    if pairs := {cell: few for cell, own in parts.items() if (few := [pair for pair in own if pair.shades_only])}:
        yield Finder(SHADE_CLUSTER, partial(_clusters, pairs))


def _clusters(pairs: Mapping[int, Sequence[Pair]], grid: Grid) -> Iterator[Deduction]:
    """Links that state shades compose, so every cell of a cluster is related to its first."""
    done: set[int] = set()
    for start in (cell for cell in pairs if cell not in done and not grid.settled >> cell & 1):
        tree, cells, flipped, classes = list[Pair](), [start], {start: False}, {grid.relations.find(start)[0]}
        for pair in (pair for cell in cells for pair in pairs.get(cell, ())):
            root = grid.relations.find(target := pair.target)[0]
            new = root not in classes and target not in done and not grid.settled >> target & 1
            if new and len(clues_of((*tree, pair))) <= MOST_CLUES:
                tree.append(pair)
                cells.append(target)
                classes.add(root)
                flipped[target] = flipped[pair.origin] != ("opposite" in pair.kinds)
        done.update(cells)
        if tree:
            ties = tuple(Related(start, cell, flipped[cell]) for cell in cells[1:])
            marks = Marks(traces=traces_of(Related(p.origin, p.target, "opposite" in p.kinds) for p in tree))
            yield Deduction(SHADE_CLUSTER, (), ties, partial(rule_of, tree), clues_of(tree), marks)
