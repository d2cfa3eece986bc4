"""Techniques, and what they find."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from stepsolver.core.facts import Fact
from stepsolver.core.grid import Grid

Kind = Literal["direct", "convention", "what-if", "bifurcation", "search", "assume", "contradiction"]

MOST_CLUES = 12
"""A direct step cites no more clues than this."""
WHAT_IF_STEPS = 12
BIFURCATION_STEPS = 300
BIFURCATION_DEPTH = 3


class Technique(NamedTuple):
    """`name` is its identifier in records, `rating` its least rating, and `lesson` a few sentences that teach it."""

    name: str
    title: str
    rating: float
    lesson: str


class Link(NamedTuple):
    """A link of a chain, between a rank in some cells and another. Strong: one end is true. Weak: one is false."""

    cells: tuple[int, ...]
    rank: int
    other_cells: tuple[int, ...]
    other_rank: int
    strong: bool


class Trace(NamedTuple):
    """A line drawn through cell centres."""

    kind: Literal["sight", "wall", "route", "alike", "opposite"]
    cells: tuple[int, ...]


class Marks(NamedTuple):
    """What the picture of a step shows besides its premises, clues and conclusions.

    `areas` and `other_areas` are houses or groups in two tints, such as a fish's base and cover. `cells` are
    the pattern's own, and `candidates` pairs a cell with a rank.
    """

    areas: tuple[tuple[int, ...], ...] = ()
    other_areas: tuple[tuple[int, ...], ...] = ()
    cells: tuple[int, ...] = ()
    candidates: tuple[tuple[int, int], ...] = ()
    links: tuple[Link, ...] = ()
    traces: tuple[Trace, ...] = ()


NO_MARKS = Marks()


@dataclass(slots=True)
class Deduction:
    """One argument. Its conclusions follow from its premises, its clues and the base rules alone.

    `reason` is the argument in whole sentences, without the result: the path keeps only the conclusions that
    something needs, and adds "So ..." for those. For kinds `assume` and `contradiction` it is the whole text.
    `rating` defaults to the technique's. `needs_unique` marks an argument from there being one solution.

    A trial's `steps` are `assume`, direct steps, `contradiction`, then the next case. An `assume` concludes what
    it supposes. A case that does not end in a contradiction must reach the trial's conclusions. The trial's own
    premises are those of its steps that hold outside it, and whatever makes its cases exhaustive.
    """

    technique: Technique
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]
    reason: str | Callable[[], str]
    clues: tuple[int, ...] = ()
    marks: Marks = NO_MARKS
    rating: float = 0.0
    kind: Kind = "direct"
    steps: tuple["Deduction", ...] = ()
    needs_unique: bool = False

    def __post_init__(self) -> None:
        self.rating = self.rating or self.technique.rating


class Finder(NamedTuple):
    """A rung of the ladder that searches the whole grid for a pattern.

    `find(grid, ceiling)` yields every deduction of the lowest rating that it can find, and may yield harder
    ones; none rated above `ceiling` is of use. None is rated below `technique.rating`. A `costly` finder is
    tried after short what-ifs in a puzzle with clues.
    """

    technique: Technique
    find: Callable[[Grid, float], Iterable[Deduction]]
    costly: bool = False
