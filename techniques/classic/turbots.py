"""Two strong links on one digit: skyscraper, two-string kite, turbot fish and empty rectangle."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Finder
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.chain_steps import chain_step
from stepsolver.techniques.classic.chains import has_group
from stepsolver.techniques.classic.survey import Strong, digit_links, each_digit, survey
from stepsolver.words.digits import place
from stepsolver.words.phrases import capital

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
TECHNIQUES = (SKYSCRAPER, KITE, TURBOT_FISH, EMPTY_RECTANGLE)

_GROUPED_RATING = 4.3


def rungs(rules: Rules) -> Iterator[Finder]:
    yield Finder(SKYSCRAPER, each_digit(two_links))


def two_links(grid: Grid, rank: int) -> Iterator[Deduction]:
    """If the near ends of two strong links see each other, one of the far ends is true."""
    rules, free = grid.rules, grid.spots[rank]
    plain, grouped = digit_links(rules, rank, free)
    links = [(link, rules.seeing[link.off[1]] & free, rules.seeing[link.on[1]]) for link in plain + grouped]
    grid.clock.spend(len(links) ** 2 // 10)
    for first, far, near in links:
        for second, _, other_far in links:
            if first.off < second.on and not second.off[1] & ~near and (victims := far & other_far):
                technique, rating = _name(first, second)
                gone, reason = victims << rank * len(grid.ranks), partial(_tell, grid.board, first, second)
                if not (first.off[1] | first.on[1]) & (second.off[1] | second.on[1]):
                    yield chain_step(technique, grid, survey(grid), (first, second), gone, rating, reason)


def _name(first: Strong, second: Strong) -> tuple[Technique, float]:
    kinds = {link.house.kind for link in (first, second) if link.house}
    if has_group((first, second)):
        bent = any(link.house and link.house.kind == "box" and has_group((link,)) for link in (first, second))
        return EMPTY_RECTANGLE if bent else TURBOT_FISH, _GROUPED_RATING
    technique = TURBOT_FISH if kinds - {"row", "column"} else SKYSCRAPER if len(kinds) == 1 else KITE
    return technique, technique.rating


def _tell(board: Board, first: Strong, second: Strong) -> str:
    assert first.house and second.house
    digit = first.on[0] + board.low
    far, near, other_near, other_far = (place(board, node[1]) for node in (first.off, first.on, second.off, second.on))
    return (
        f"{capital(first.house.name)} has its {digit} in {far} or {near}, and {second.house.name} in {other_near} or "
        f"{other_far}. As {near} sees {other_near}, at least one of {far} and {other_far} is {digit}."
    )
