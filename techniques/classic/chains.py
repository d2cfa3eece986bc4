"""Alternating chains: if the first candidate is false the last is true, so whatever conflicts with both is false."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.chain_steps import chain_step, with_length
from stepsolver.techniques.classic.survey import Survey, survey
from stepsolver.techniques.classic.web import Chain, Web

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
TECHNIQUES = (X_CHAIN, GROUPED_X_CHAIN, XY_CHAIN, ALTERNATING_CHAIN, GROUPED_CHAIN)

MOST_LINKS = 12
"""Strong links in one step. A longer argument is a trial, told step by step."""


class ChainKind(NamedTuple):
    """`rate` gives the rating for each number of strong links in `lengths`, and never falls."""

    technique: Technique
    web: Callable[[Survey], Web]
    lengths: range
    rate: Callable[[int], float]
    grouped: bool = False


def find_chains(kind: ChainKind, grid: Grid, every: bool = False) -> Iterator[Deduction]:
    """A shortest chain for each removal of the lowest rating or, with `every`, of any rating."""
    ceiling = grid.ceiling
    position = survey(grid)
    web, done = kind.web(position), 0
    grid.clock.spend(web.size + 5 * len(web.nodes))
    for length in range(1, kind.lengths.stop):
        rating = kind.rate(max(length, kind.lengths.start))
        grid.clock.spend(web.size // 4)
        if rating > ceiling or not web.reach(length):
            return
        for chain, gone in web.chains(length, done):
            done |= gone
            if len(chain) in kind.lengths and (not kind.grouped or has_group(chain)):
                yield chain_step(kind.technique, grid, position, chain, gone, rating)
                ceiling = ceiling if every else rating


def has_group(chain: Chain) -> bool:
    return any((link.off[1] | link.on[1]).bit_count() > 2 for link in chain)


@lru_cache(maxsize=1)
def mixed_web(position: Survey) -> Web:
    return Web(position, position.cell_links + position.house_links, True)


def _rate_one_digit(extra: float, links: int) -> float:
    return round(extra + ({3: 5.4, 4: 5.8}.get(links) or with_length(6.6, 2 * links)), 1)


KINDS = (
    ChainKind(X_CHAIN, lambda s: Web(s, s.house_links, False), range(3, MOST_LINKS + 1), partial(_rate_one_digit, 0)),
    ChainKind(
        GROUPED_X_CHAIN,
        lambda s: Web(s, s.house_links + s.group_links, False),
        range(3, MOST_LINKS + 1),
        partial(_rate_one_digit, 0.2),
        grouped=True,
    ),
    ChainKind(
        XY_CHAIN,
        lambda s: Web(s, s.cell_links, False),
        range(3, MOST_LINKS + 1),
        lambda links: with_length(XY_CHAIN.rating, 2 * links),
    ),
    ChainKind(
        ALTERNATING_CHAIN,
        mixed_web,
        range(2, MOST_LINKS + 1),
        lambda links: with_length(ALTERNATING_CHAIN.rating, 2 * links),
    ),
    ChainKind(
        GROUPED_CHAIN,
        lambda s: Web(s, s.cell_links + s.house_links + s.group_links, True),
        range(2, MOST_LINKS + 1),
        lambda links: with_length(GROUPED_CHAIN.rating, 2 * links),
        grouped=True,
    ),
)


def rungs(rules: Rules) -> Iterator[Finder]:
    for kind in KINDS:
        yield Finder(kind.technique, partial(find_chains, kind), costly=True)
