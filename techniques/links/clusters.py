"""Cells that clues make alike or opposite in shade."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.propagator import Finder
from stepsolver.model.deduction import MOST_CLUES, Deduction, Marks, Trace
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import Arc, Bond, arcs_from, clues_of
from stepsolver.words.phrases import capital, listed, named


def shade_bonds(rules: Rules) -> list[Bond]:
    return [Bond(rules, [link]) for link in rules.all(Links) if link.relation in ("alike", "opposite")]


def cluster_finder(bonds: Sequence[Bond]) -> Finder:
    """Links that state shades compose, so every cell of a cluster is related to its first."""
    arcs = arcs_from(bonds)

    def find(grid: Grid) -> Iterator[Deduction]:
        done: set[int] = set()
        for start in arcs:
            if start not in done and (tree := _grow(grid, arcs, start, done)):
                yield _deduction(grid, tree)

    return Finder(catalogue.SHADE_CLUSTER, find)


def _grow(grid: Grid, arcs: dict[int, list[Arc]], start: int, done: set[int]) -> list[Arc]:
    """Arcs that relate new cells to the start, within what one step may cite."""
    tree, cells, classes = list[Arc](), [start], {grid.relations.find(start)[0]}
    for cell in cells:
        done.add(cell)
        for arc in arcs[cell]:
            root = grid.relations.find(arc.target)[0]
            if root in classes or arc.target in done or grid.settled >> arc.target & 1:
                continue
            if len(clues_of(step.bond for step in (*tree, arc))) <= MOST_CLUES:
                tree.append(arc)
                cells.append(arc.target)
                classes.add(root)
    return tree


def _deduction(grid: Grid, tree: list[Arc]) -> Deduction:
    start = tree[0].origin
    flipped = {start: False}
    for arc in tree:
        flipped[arc.target] = flipped[arc.origin] != (arc.bond.main.relation == "opposite")
    traces = tuple(
        Trace("opposite" if flipped[arc.origin] != flipped[arc.target] else "alike", (arc.origin, arc.target))
        for arc in tree
    )
    return Deduction(
        catalogue.SHADE_CLUSTER,
        (),
        tuple(Related(start, arc.target, flipped[arc.target]) for arc in tree),
        lambda: _reason(grid, tree),
        clues_of(arc.bond for arc in tree),
        Marks(traces=traces),
    )


def _reason(grid: Grid, tree: list[Arc]) -> str:
    links = list(dict.fromkeys(arc.bond.main for arc in tree))
    if len(links) == 1:
        return f"By {links[0].source.name}, {links[0].says}."
    kinds = []
    for relation, words in (("alike", "cells of one shade"), ("opposite", "opposite shades")):
        if nouns := dict.fromkeys(link.source.noun for link in links if link.relation == relation):
            kinds.append(f"each {listed(nouns, 'or')} joins {words}")
    cells = named(grid.board, sorted({cell for arc in tree for cell in (arc.origin, arc.target)}), most=7)
    return capital(f"among {cells}, {listed(kinds)}.")
