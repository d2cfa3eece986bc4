"""Strong links as a step: its rating, its premises and its picture."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

from stepsolver.model.bitset import members
from stepsolver.model.deduction import Deduction, Link, Marks, Technique
from stepsolver.model.facts import Fact
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.strong_links import Chain, Node, Strong, eliminations
from stepsolver.techniques.houses.evidence import clues_of, confined, limited

_LENGTH_STEPS = (4, 6, 8, 12, 16, 24, 32, 48, 64)


def with_length(rating: float, nodes: int) -> float:
    """A rating with Sudoku Explainer's surcharge for a chain of this many nodes between its two ends."""
    return round(rating + 0.1 * sum(nodes > step for step in _LENGTH_STEPS), 1)


def chain_step(
    technique: Technique, grid: Grid, chain: Chain, gone: int, text: Callable[[], str] | None = None
) -> Deduction:
    """One end of the chain is true, so the candidates `gone`, which conflict with both ends, are false."""
    joints = [(link.on, following.off) for link, following in pairwise(chain)]
    ends = chain[0].off, chain[-1].on
    return linked_step(technique, grid, chain, joints, ends, gone, text or partial(words.chain, grid, chain))


def blossom_step(technique: Technique, grid: Grid, stem: int, petals: Sequence[Strong], gone: int) -> Deduction:
    """Each digit of the stem is the one that `gone` lose, or else makes a petal hold that digit."""
    rank, ends = petals[0].on[0], union(petal.on[1] for petal in petals)
    ends |= (grid.ranks[stem].bit_count() > len(petals)) << stem
    joints = [((petal.off[0], 1 << stem), petal.off) for petal in petals]
    text = partial(words.blossom, grid, stem, petals, ends)
    step = linked_step(technique, grid, petals, joints, [(rank, ends)], gone, text)
    step.premises += tuple(limited(grid, (stem,)))
    return step


def linked_step(
    technique: Technique,
    grid: Grid,
    strong: Sequence[Strong],
    weak: Sequence[tuple[Node, Node]],
    ends: Iterable[Node],
    gone: int,
    text: Callable[[], str],
) -> Deduction:
    """The links make one of `ends` true, and the candidates `gone` conflict with them all."""
    houses = [link.house for link in strong if link.house]
    sights = [(one[1], other[1]) for one, other in weak] + [(link.cells, link.cells) for link in strong]
    sights += [(cells, gone >> rank * len(grid.ranks) & grid.board.everywhere) for rank, cells in ends]
    nodes = [node for link in strong for node in (link.off, link.on)] + [node for pair in weak for node in pair]
    marks = Marks(
        areas=tuple(house.cells for house in houses) if len(strong) < 3 else (),
        other_areas=tuple(members(link.cells) for link in strong if link.cells.bit_count() > 1),
        candidates=tuple(dict.fromkeys((cell, rank) for rank, cells in nodes for cell in members(cells))),
        links=(*(_drawn(link.off, link.on, True) for link in strong), *(_drawn(*pair, False) for pair in weak)),
    )
    clues = clues_of(grid.rules, houses, sights)
    return Deduction(technique, link_premises(grid, strong), eliminations(grid, gone), text, clues, marks)


def link_premises(grid: Grid, links: Iterable[Strong]) -> tuple[Fact, ...]:
    premises: list[Fact] = []
    for link in links:
        premises += confined(grid, link.house, link.on[0]) if link.house else limited(grid, members(link.cells))
    return tuple(dict.fromkeys(premises))


def _drawn(one: Node, other: Node, strong: bool) -> Link:
    return Link(members(one[1]), one[0], members(other[1]), other[0], strong)
