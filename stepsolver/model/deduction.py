"""Techniques, and what they find."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from stepsolver.model.facts import Fact

Kind = Literal["direct", "convention", "what-if", "bifurcation", "search", "assume", "contradiction"]

TRIAL_KINDS = ("what-if", "bifurcation", "search")

MOST_CLUES = 12
"""A direct step cites no more clues than this."""
MOST_PLACED = 9
"""A direct step places no more digits than this."""
WHAT_IF_STEPS = 12
BIFURCATION_STEPS = 300
BIFURCATION_DEPTH = 3
SEARCH_RATING = 12.0


class Technique(NamedTuple):
    """`name` is its identifier in records, `rating` its least rating, and `lesson` a few sentences that teach it.

    `formerly` has the names of techniques that were merged into it, which `--exclude` still accepts.
    """

    name: str
    title: str
    rating: float
    lesson: str
    formerly: tuple[str, ...] = ()


ASSUME = Technique("assume", "Supposition", 1.0, "Opens a case of a trial. What follows holds only if it is true.")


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
    the pattern's own, and `candidates` pairs a cell with a rank. `houses` are not drawn: they are those that the
    argument uses and that neither its picture nor its facts would show. An argument that needs nothing but some
    `properties` of the shading and its `houses` names those too, and then nothing else is cited.
    """

    areas: tuple[tuple[int, ...], ...] = ()
    other_areas: tuple[tuple[int, ...], ...] = ()
    cells: tuple[int, ...] = ()
    candidates: tuple[tuple[int, int], ...] = ()
    links: tuple[Link, ...] = ()
    traces: tuple[Trace, ...] = ()
    houses: tuple[tuple[int, ...], ...] = ()
    properties: tuple[str, ...] | None = None


NO_MARKS = Marks()


@dataclass(slots=True)
class Deduction:
    """One argument. Its conclusions follow from its premises, its clues and the base rules alone.

    `words` is the argument in whole sentences, without the result: the path keeps only the conclusions that
    something needs, and adds "So ..." for those. For kinds `assume` and `contradiction` it is the whole text.
    `rating` defaults to the technique's. `needs_unique` marks an argument from there being one solution.
    `cause` is the argument in a few words, for when it is a link in a what-if.

    A trial's `steps` are `assume`, direct steps, `contradiction`, then the next case. An `assume` concludes what
    it supposes. A case that does not end in a contradiction must reach the trial's conclusions. The trial's own
    premises are those of its steps that hold outside it, and whatever makes its cases exhaustive.
    """

    technique: Technique
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]
    words: str | Callable[[], str]
    clues: tuple[int, ...] = ()
    marks: Marks = NO_MARKS
    rating: float = 0.0
    kind: Kind = "direct"
    steps: tuple["Deduction", ...] = ()
    needs_unique: bool = False
    cause: str = ""

    def __post_init__(self) -> None:
        self.rating = self.rating or self.technique.rating

    @property
    def argument(self) -> str:
        return self.words if isinstance(self.words, str) else self.words()
