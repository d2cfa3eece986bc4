"""An alternating chain as a step: its premises, its picture and its sentence."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

from stepsolver.model.bitset import members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Link, Marks, Technique
from stepsolver.model.facts import Fact
from stepsolver.model.grid import Grid
from stepsolver.techniques.classic.survey import Node, Strong, Survey
from stepsolver.techniques.classic.web import Chain
from stepsolver.techniques.houses.evidence import clues_of, confined, limited
from stepsolver.words.digits import digits, place, spots
from stepsolver.words.phrases import listed

LONGEST_REASON = 370
_LENGTH_STEPS = (4, 6, 8, 12, 16, 24, 32, 48, 64)


def with_length(rating: float, nodes: int) -> float:
    """A rating with Sudoku Explainer's surcharge for a chain of this many nodes between its two ends."""
    return round(rating + 0.1 * sum(nodes > step for step in _LENGTH_STEPS), 1)


def chain_step(
    technique: Technique,
    grid: Grid,
    survey: Survey,
    chain: Chain,
    gone: int,
    rating: float = 0.0,
    reason: Callable[[], str] | None = None,
) -> Deduction:
    """One end of the chain is true, so the candidates `gone`, which conflict with both ends, are false."""
    joints = [(link.on, following.off) for link, following in pairwise(chain)]
    reason = reason or partial(_tell, survey, chain)
    return linked_step(technique, grid, survey, chain, joints, (chain[0].off, chain[-1].on), gone, rating, reason)


def linked_step(
    technique: Technique,
    grid: Grid,
    survey: Survey,
    strong: Sequence[Strong],
    weak: Sequence[tuple[Node, Node]],
    ends: Iterable[Node],
    gone: int,
    rating: float,
    reason: Callable[[], str],
) -> Deduction:
    """The links make one of `ends` true, and the candidates `gone` conflict with them all."""
    premises: list[Fact] = []
    for link in strong:
        premises += confined(grid, link.house, link.on[0]) if link.house else limited(grid, members(link.cells))
    houses = [link.house for link in strong if link.house]
    sights = [(one[1], other[1]) for one, other in weak] + [(link.cells, link.cells) for link in strong]
    sights += [(cells, gone >> rank * survey.area & grid.board.everywhere) for rank, cells in ends]
    nodes = [node for link in strong for node in (link.off, link.on)] + [node for pair in weak for node in pair]
    marks = Marks(
        areas=tuple(house.cells for house in houses) if len(strong) < 3 else (),
        other_areas=tuple(tuple(members(link.cells)) for link in strong if link.cells.bit_count() > 1),
        candidates=tuple(dict.fromkeys((cell, rank) for rank, cells in nodes for cell in members(cells))),
        links=(*(drawn(link.off, link.on, True) for link in strong), *(drawn(*pair, False) for pair in weak)),
    )
    clues = clues_of(grid.rules, houses, sights)
    return Deduction(technique, tuple(dict.fromkeys(premises)), survey.removals(gone), reason, clues, marks, rating)


def drawn(one: Node, other: Node, strong: bool) -> Link:
    return Link(tuple(members(one[1])), one[0], tuple(members(other[1])), other[0], strong)


def claim(board: Board, node: Node) -> str:
    """As in "r1c1 or r1c2 is 5"."""
    return f"{spots(board, node[1], 'or')} is {node[0] + board.low}"


def consequence(survey: Survey, link: Strong) -> str:
    """What a link forces once its first end is false."""
    board, (rank, cells) = survey.rules.board, link.on
    if link.house:
        return f"{link.house.name} has its {rank + board.low} in {spots(board, cells, 'or')}"
    if link.cells.bit_count() == 1:
        return claim(board, link.on)
    left = 0
    for cell in members(link.cells):
        left |= survey.ranks[cell] & ~(1 << link.off[0])
    return f"{spots(board, link.cells)} hold {digits(board, left)}"


def _tell(survey: Survey, chain: Chain) -> str:
    board, (rank, cells), last = survey.rules.board, chain[0].off, chain[-1].on
    digit = rank + board.low
    opening = f"If {digit} is not in {spots(board, cells, 'or')}"
    if cells.bit_count() == 1:
        opening = f"If {spots(board, cells)} is not {digit}"
    closing = f"Thus {claim(board, chain[0].off)}, or {claim(board, last)}."
    if last == chain[0].off:
        closing = f"Thus {claim(board, last)} in any case."
    full = f"{opening}, {'; then '.join(consequence(survey, link) for link in chain)}. {closing}"
    if len(full) <= LONGEST_REASON:
        return full
    stops = [f"{link.on[0] + board.low} in {place(board, link.on[1])}" for link in chain]
    return f"{opening}, the links force in turn {listed(stops)}. {closing}"
