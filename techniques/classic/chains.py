"""Alternating chains: if the first candidate is false the last is true, so whatever conflicts with both is false."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.almost_locked import almost_locked_sets
from stepsolver.techniques.classic.chain_steps import chain_step, with_length
from stepsolver.techniques.classic.link_graph import LinkGraph
from stepsolver.techniques.classic.strong_links import Chain, strong_links
from stepsolver.techniques.houses.evidence import finder

X_CHAIN = Technique(
    "x-chain",
    "X-chain",
    5.4,
    "Follow one digit through houses where it has two places. If it is not in the first place it is in the second, "
    "which blocks a place in the next house, and so on. One end of the chain holds the digit, so a cell that sees "
    "both ends does not.",
)
GROUPED_X_CHAIN = Technique(
    "grouped-x-chain",
    "Grouped X-chain",
    5.6,
    "This is an X-chain in which cells that share a box and a line count as one place. It does not matter which cell "
    "of the group holds the digit, because each blocks the same next place.",
)
XY_CHAIN = Technique(
    "xy-chain",
    "XY-chain",
    6.6,
    "Walk through cells with two digits each. If the first is not x it is its other digit, which settles the next "
    "cell, and so on. If the last is then x, one end is x, and a cell that sees both ends is not.",
)
ALTERNATING_CHAIN = Technique(
    "alternating-chain",
    "Alternating chain",
    7.0,
    "A strong link joins the only two digits of a cell, or the only two places of a digit in a house: one of them is "
    "true. Join strong links by pairs of candidates that cannot both be true. One end of the chain is true, so "
    "whatever conflicts with both ends is false.",
)
GROUPED_CHAIN = Technique(
    "grouped-chain",
    "Grouped alternating chain",
    7.3,
    "This is an alternating chain in which a digit's places in one box and line count as one candidate. The group is "
    "true when any of its cells holds the digit, and false when none does.",
)
ALS_CHAIN = Technique(
    "als-chain",
    "Chain with almost locked sets",
    8.4,
    "An almost locked set can miss only one of its digits, so any two of them are strongly linked. Such links join an "
    "alternating chain like any other: if the first end is false, the last is true.",
)

_MOST_LINKS = 12
"""Strong links in one step. A longer argument is a trial, told step by step."""


class ChainKind(NamedTuple):
    """`lengths` are its numbers of strong links. One that is `grouped` must use a group."""

    technique: Technique
    graph: Callable[[Grid], LinkGraph]
    lengths: range
    grouped: bool = False

    def rate(self, links: int) -> float:
        """It never falls as chains grow. A short chain on one digit is easier than a long one by far."""
        rating = self.technique.rating
        if self.technique not in (X_CHAIN, GROUPED_X_CHAIN):
            return with_length(rating, 2 * links)
        return round(rating + 0.4 * (links - 3), 1) if links < 5 else with_length(rating + 1.2, 2 * links)


def find_chains(kind: ChainKind, grid: Grid, every: bool = False) -> Iterator[Deduction]:
    """A shortest chain for each removal of the lowest rating or, with `every`, of any rating."""
    graph, ceiling, done = kind.graph(grid), grid.ceiling, 0
    grid.clock.spend(graph.size + 5 * len(graph.nodes))
    for length in range(1, kind.lengths.stop):
        rating = kind.rate(max(length, kind.lengths.start))
        grid.clock.spend(graph.size // 4)
        if rating > ceiling or not graph.reach(length):
            return
        for chain, gone in graph.chains(length, done):
            done |= gone
            if len(chain) in kind.lengths and (not kind.grouped or has_group(chain)):
                yield replace(chain_step(kind.technique, grid, chain, gone), rating=rating)
                ceiling = ceiling if every else rating


def has_group(chain: Chain) -> bool:
    return any((link.off[1] | link.on[1]).bit_count() > 2 for link in chain)


def _graph(
    grid: Grid, *, cells: bool = True, houses: bool = True, groups: bool = False, sets: bool = False
) -> LinkGraph:
    found = strong_links(grid)
    links = found.in_cells * cells + found.in_houses * houses + found.grouped * groups
    return LinkGraph(
        grid, [*links, *almost_locked_sets(grid).links()] if sets else links, within_cells=cells and houses
    )


mixed_graph = lru_cache(maxsize=1)(_graph)

KINDS = (
    ChainKind(X_CHAIN, partial(_graph, cells=False), range(3, _MOST_LINKS + 1)),
    ChainKind(GROUPED_X_CHAIN, partial(_graph, cells=False, groups=True), range(3, _MOST_LINKS + 1), grouped=True),
    ChainKind(XY_CHAIN, partial(_graph, houses=False), range(3, _MOST_LINKS + 1)),
    ChainKind(ALTERNATING_CHAIN, mixed_graph, range(2, _MOST_LINKS + 1)),
    ChainKind(GROUPED_CHAIN, partial(_graph, groups=True), range(2, _MOST_LINKS + 1), grouped=True),
    ChainKind(ALS_CHAIN, partial(_graph, groups=True, sets=True), range(2, 11)),
)


def propagators(rules: Rules) -> list[Finder]:
    return [finder(kind.technique, find_chains, kind, costly=True) for kind in KINDS]
