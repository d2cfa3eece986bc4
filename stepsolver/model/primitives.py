"""The shared forms in which every rule states itself.

Techniques and the referee read only these, never clue types. Together, a clue's primitives allow exactly the
grids that its plain check accepts. A *table* gives one number for each candidate, such as `Board.digits`.
No cell appears twice in a primitive's `cells`.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Masks, Removals

Table = tuple[int, ...]


class Source(NamedTuple):
    """Where a primitive comes from.

    `clue` is a position in the puzzle's clues, or None for a base rule. `name` fits inside a sentence, as in
    "the renban from r1c1". `noun` is its bare kind, as in "renban".
    """

    clue: int | None
    name: str
    noun: str


@dataclass(frozen=True, eq=False)
class Primitive:
    source: Source
    cells: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Allow(Primitive):
    """Each cell is a candidate in `mask`. `says` completes "must be", as in "even"."""

    mask: int
    says: str


@dataclass(frozen=True, eq=False)
class Distinct(Primitive):
    """No digit repeats. With as many cells as digits this is a house."""


Relation = Literal["rise", "gap", "difference", "ratio", "sum", "equal", "shore", "alike", "opposite", "other"]


@dataclass(frozen=True, eq=False)
class Links(Primitive):
    """Each cell stands in one relation to the next. Two cells make a plain pair.

    `follows[c]` is the mask that the next cell may take after candidate `c`, and is the whole truth. The rest is
    for wording: `says` is a clause such as "neighbours differ by at least 5", and `amount` is the gap, difference,
    ratio, sum or least rise in `values`. A negated or conditional relation is "other".
    """

    follows: tuple[int, ...]
    relation: Relation
    says: str
    values: Table
    amount: int = 0


@dataclass(frozen=True, eq=False)
class Run(Primitive):
    """The values are distinct and consecutive, in any order."""

    values: Table


@dataclass(frozen=True, eq=False)
class Spaced(Primitive):
    """No two values are equal or consecutive."""

    values: Table


@dataclass(frozen=True, eq=False)
class Contains(Primitive):
    """The cells hold the digit of each rank at least as often as `ranks` lists it."""

    ranks: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Total(Primitive):
    """The cells' contributions, `tables[i]` for `cells[i]`, add up to between `low` and `high`; or not, if `negate`.

    `target` lists the cells that stand on the other side of the equation, such as an arrow's circle; their tables
    are already negated. `measure` names what is added: "digits", "shaded digits", "water cells". `counts` marks a
    count of cells. `distinct` says that no digit repeats among the cells, which a conditional clue cannot say
    through the grid's peers.
    """

    tables: tuple[Table, ...]
    low: int
    high: int
    measure: str
    target: tuple[int, ...] = ()
    negate: bool = False
    counts: bool = False
    distinct: bool = False

    @property
    def exact(self) -> bool:
        return self.low == self.high and not self.negate


@dataclass(frozen=True, eq=False)
class Sight(Primitive):
    """A total over lines of sight.

    Each arm contributes `weights` for its cells up to, not including, the first that is outside `match`. Each of
    `terms` is a cell with a table, which always contributes: the clue cell itself, less any digits that spell
    the target. The whole is between `low` and `high`; or not, if `negate`. Arms share no cell with each other; a
    term may lie on an arm. `cells` lists every cell involved, the clue cell first.
    """

    arms: tuple[tuple[int, ...], ...]
    match: int
    weights: Table
    terms: tuple[tuple[int, Table], ...]
    low: int
    high: int
    measure: str
    negate: bool = False
    counts: bool = True


@dataclass(frozen=True, eq=False)
class Scan(Primitive):
    """A state machine accepts the cells' candidates in order.

    `advance(state, position, candidate)` is the next state, or None to reject. `says` is the rule as a clause.
    `remarks(masks, wanted)` only word a step: sentences, each with the part of `wanted` that it shows.
    """

    start: Hashable
    advance: Callable[[Hashable, int, int], Hashable | None]
    accepts: Callable[[Hashable], bool]
    says: str
    remarks: Callable[[Masks, Removals], Iterable[tuple[str, Removals]]] | None = None


class Case(NamedTuple):
    """One way to satisfy a clue: each `(cell, mask)` of `needs` holds, and so does each primitive of `then`.

    `label` is a short phrase that follows the subject of its `Cases`, as in "r1c2 and r1c6".
    """

    label: str
    needs: tuple[tuple[int, int], ...]
    then: tuple[Primitive, ...] = ()

    @property
    def possible(self) -> bool:
        return all(mask for _, mask in self.needs)


class Unknown(NamedTuple):
    """A whole number that clues share."""

    name: str
    low: int
    high: int

    @property
    def values(self) -> range:
        return range(self.low, self.high + 1)


@dataclass(frozen=True, eq=False)
class Unknowns(Primitive):
    """The unknowns of each group differ. It has no cells."""

    declared: tuple[Unknown, ...]
    groups: tuple[tuple[Unknown, ...], ...]


Theme = Literal["condition", "shade", "digit", "sandwich", "length", "pattern", "choice", "kept", "runs", "unknown"]


@dataclass(frozen=True, eq=False)
class Cases(Primitive):
    """At least one case holds. `cells` lists every cell that any case reads.

    `subject` is what the cases choose, as in "the places of the 1 and the 9". `theme` picks the technique's name.
    `limit` says, after the subject, why no other case is listed: "needs 4 to 6 cells to make its total".
    With an `unknown` there is a case for each of its values, in order, and the case of the value that it has holds.
    """

    cases: tuple[Case, ...]
    subject: str
    theme: Theme
    limit: str = ""
    unknown: Unknown | None = None


@dataclass(frozen=True, eq=False)
class Segments(Primitive):
    """Every maximal run of one shade along the line obeys its own primitives.

    `piece(cells, shaded)` states the rule of one segment, or is None if no such segment can be. A closed line of
    one shade is the segment `cells`. `says` is the rule as a clause.
    """

    closed: bool
    piece: Callable[[tuple[int, ...], bool], tuple[Primitive, ...] | None]
    says: str


@dataclass(frozen=True, eq=False)
class EqualSegments(Primitive):
    """Every maximal run of one shade along the line has the same total."""

    closed: bool
    values: Table


@dataclass(frozen=True, eq=False)
class Connected(Primitive):
    """The cells of this shade, if there are any, are joined by edges. `cells` is the whole grid."""

    shaded: bool


@dataclass(frozen=True, eq=False)
class NoBlock(Primitive):
    """No 2x2 block is wholly this shade. `cells` is the whole grid."""

    shaded: bool


@dataclass(frozen=True, eq=False)
class ReachBorder(Primitive):
    """Every area of this shade has a cell on the border. `cells` is the whole grid."""

    shaded: bool


@dataclass(frozen=True, eq=False)
class NoDiagonal(Primitive):
    """No 2x2 block is a checkerboard, in which this shade would touch itself. `cells` is the whole grid."""

    shaded: bool


@dataclass(frozen=True, eq=False)
class NoTouch(Primitive):
    """No two cells of this shade share an edge or, with `corners`, a corner. `cells` is the whole grid."""

    shaded: bool
    corners: bool


@dataclass(frozen=True, eq=False)
class PerHouse(Primitive):
    """Every row, column and region has `count` cells of this shade. `cells` is the whole grid."""

    shaded: bool
    count: int


@dataclass(frozen=True, eq=False)
class PerDigit(Primitive):
    """Every digit is in `count` cells of this shade. `cells` is the whole grid."""

    shaded: bool
    count: int


@dataclass(frozen=True, eq=False)
class Shape(Primitive):
    """Some cell has this shade, and each that does has two neighbours that do. `cells` is the whole grid.

    Unless it is `closed`, just two have one instead, among them all of `ends`. With `Connected` it is a loop or snake.
    """

    shaded: bool
    closed: bool
    ends: tuple[int, ...] = ()


Measure = tuple[int, int] | Literal["digit"] | None
"""An inclusive range, the digit in the clue's cell, or no condition."""


@dataclass(frozen=True, eq=False)
class Island(Primitive):
    """The one cell is unshaded, and its island has these measures."""

    size: Measure = None
    total: Measure = None
    height: Measure = None
    size_times_total: int | None = None


@dataclass(frozen=True, eq=False)
class Islands(Primitive):
    """Rules for all islands. If `cells` is not empty, each of them is unshaded and every island holds exactly one."""

    distinct: bool = False
    min_size: int = 1
    no_touch: bool = False


@dataclass(frozen=True, eq=False)
class Areas(Primitive):
    """Rules for every area of a shade, each cut down to one of the `zones`: sets of cells that part the grid.

    The measures are inclusive ranges. `total` and `renban` read `tables`, one for each cell, in which a value of 1 is
    `unit`. Every total is the `unknown`, if there is one. `cells` is the whole grid.
    """

    shaded: bool
    zones: tuple[int, ...]
    tables: tuple[Table, ...]
    unit: int = 1
    size: tuple[int, int] | None = None
    total: tuple[int, int] | None = None
    height: tuple[int, int] | Literal["size"] | None = None
    different: tuple[int, int] | None = None
    distinct: bool = False
    renban: bool = False
    unknown: Unknown | None = None

    def most_cells(self, board: Board) -> int:
        """The size that no area exceeds, whatever the grid."""
        limits = [max(zone.bit_count() for zone in self.zones), *(self.size or ())[1:]]
        limits += [board.size] * self.distinct + [board.digits[-1]] * (self.height == "size")
        values = {table[c] for table in set(self.tables) for c in members(board.shade_mask(self.shaded))}
        limits += [len(values)] * self.renban
        if self.total and min(values) > 0:
            limits.append(self.total[1] * self.unit // min(values))
        return min(limits)


@dataclass(frozen=True, eq=False)
class Skyline(Primitive):
    """Along the cells, between `low` and `high` islands are each taller than every island met before."""

    low: int
    high: int
