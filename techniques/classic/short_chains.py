"""The chains of two or three strong links that have names: turbot fish on one digit, and wings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest, members
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.chain_steps import blossom_step, chain_step
from stepsolver.techniques.classic.chains import has_group
from stepsolver.techniques.classic.strong_links import Strong, cell_link, digit_links, each_digit, strong_links
from stepsolver.techniques.houses.evidence import finder, with_count

SKYSCRAPER = Technique(
    "skyscraper",
    "Skyscraper",
    4.0,
    "A digit has two places in each of two parallel lines, and one place of each sees the other. Those two cannot "
    "both hold it, so one of the far ends does. Remove the digit from cells that see both far ends.",
)
KITE = Technique(
    "two-string-kite",
    "Two-string kite",
    4.1,
    "A digit has two places in a row and two in a column, and one place of each lies in the same box. Those two cannot "
    "both hold it, so one of the far ends does. Remove the digit from the cell that sees both far ends.",
)
TURBOT_FISH = Technique(
    "turbot-fish",
    "Turbot fish",
    4.2,
    "A digit has two places in each of two houses, and one place of each sees the other. One of the far ends then "
    "holds the digit, so cells that see both do not. In the grouped form a place is several cells of one box and line.",
)
EMPTY_RECTANGLE = Technique(
    "empty-rectangle",
    "Empty rectangle",
    4.3,
    "A digit's places in a box lie on one row and one column. A line elsewhere has two places for it, one of them on "
    "that row. Either the line's other place holds the digit or the box has it in that column, so the cell that sees "
    "both loses it.",
)
XY_WING = Technique(
    "xy-wing",
    "XY-Wing",
    4.2,
    "A pivot cell is x or y. It sees one cell that is x or z and another that is y or z. Whichever the pivot is, one "
    "of those two is z, so a cell that sees both is not.",
)
XYZ_WING = Technique(
    "xyz-wing",
    "XYZ-Wing",
    4.4,
    "A pivot cell is x, y or z. It sees one cell that is x or z and another that is y or z. Whichever the pivot is, "
    "one of the three is z, so a cell that sees them all is not.",
)
W_WING = Technique(
    "w-wing",
    "W-Wing",
    6.6,
    "Two cells are each x or z, and between them they see every place for x in some house. They cannot both be x, so "
    "one is z. A cell that sees both is not z.",
)

_GROUPED_RATING = 4.3


def propagators(rules: Rules) -> Iterator[Finder]:
    yield finder(SKYSCRAPER, each_digit(two_links))
    yield finder(XY_WING, pivot_wings, XY_WING, 2)
    yield finder(XYZ_WING, pivot_wings, XYZ_WING, 3)
    yield finder(W_WING, w_wings, costly=True)


def two_links(grid: Grid, rank: int) -> Iterator[Deduction]:
    """If the near ends of two strong links see each other, one of the far ends is true."""
    rules, free = grid.rules, grid.spots[rank]
    plain, grouped = digit_links(rules, rank, free)
    links = [(link, rules.seeing[link.off[1]] & free, rules.seeing[link.on[1]] & free) for link in plain + grouped]
    grid.clock.spend(len(links) ** 2 // 10)
    links = [ends for ends in links if ends[1] and ends[2]]
    for first, far, near in links:
        for second, _, other_far in links:
            if not second.off[1] & ~near and (victims := far & other_far) and first.off < second.on:
                technique, rating = _name(first, second)
                gone, text = victims << rank * len(grid.ranks), partial(words.turbot, grid.board, first, second)
                if not (first.off[1] | first.on[1]) & (second.off[1] | second.on[1]):
                    yield replace(chain_step(technique, grid, (first, second), gone, text), rating=rating)


def _name(first: Strong, second: Strong) -> tuple[Technique, float]:
    kinds = {link.house.kind for link in (first, second) if link.house}
    if has_group((first, second)):
        bent = any(link.house and link.house.kind == "box" and has_group((link,)) for link in (first, second))
        return EMPTY_RECTANGLE if bent else TURBOT_FISH, _GROUPED_RATING
    technique = TURBOT_FISH if kinds - {"row", "column"} else SKYSCRAPER if len(kinds) == 1 else KITE
    return technique, technique.rating


def pivot_wings(technique: Technique, size: int, grid: Grid) -> Iterator[Deduction]:
    """Every digit of the pivot either is the shared digit or forces it into a wing."""
    left, peers, pairs = grid.ranks, grid.rules.peers, with_count(grid, 2, 2)
    for pivot in members(pairs if size == 2 else with_count(grid, 3, 3)) if pairs else ():
        own = left[pivot]
        wings = [cell for cell in members(pairs & peers[pivot]) if (left[cell] & own).bit_count() == size - 1]
        for one, other in combinations(wings, 2):
            shared = left[one] & left[other]
            if shared.bit_count() == 1 and left[one] ^ left[other] == own & ~shared:
                rank, ends = lowest(shared), 1 << one | 1 << other | bool(own & shared) << pivot
                if victims := grid.rules.seeing[ends] & grid.spots[rank]:
                    petals = [cell_link(wing, lowest(left[wing] ^ shared), rank) for wing in (one, other)]
                    yield blossom_step(technique, grid, pivot, petals, victims << rank * len(left))


def w_wings(grid: Grid) -> Iterator[Deduction]:
    """Two like cells that would together empty a house of one of their digits hold the other at least once."""
    peers = grid.rules.peers
    for one, other in combinations(strong_links(grid).pairs, 2):
        if grid.ranks[one] == grid.ranks[other] and not peers[one] >> other & 1:
            low, high = members(grid.ranks[one])
            for hinge, rank in ((low, high), (high, low)):
                victims = peers[one] & peers[other] & grid.spots[rank]
                if victims and (bridge := _bridge(grid, hinge, peers[one], peers[other])):
                    chain = cell_link(one, rank, hinge), bridge, cell_link(other, hinge, rank)
                    text = partial(words.w_wing, grid.board, 1 << one | 1 << other, rank, bridge)
                    yield chain_step(W_WING, grid, chain, victims << rank * len(grid.ranks), text)


def _bridge(grid: Grid, rank: int, near: int, far: int) -> Strong | None:
    """The link in a house whose places for the rank are each among the `near` or the `far` cells."""
    for house in grid.rules.houses:
        free = grid.spots[rank] & house.bits
        if not free & ~(near | far) and free & near and free & ~near:
            return Strong((rank, free & near), (rank, free & ~near), house)
    return None
