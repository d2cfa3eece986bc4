"""What steps assume and conclude, and how records spell it."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from stepsolver.model.bitset import members
from stepsolver.model.board import Board
from stepsolver.model.quantities import Quantity

# Each fact carries a tag because tuples of different classes compare equal when their items do.


class Lacks(NamedTuple):
    """The cell is none of the candidates in `mask`."""

    cell: int
    mask: int
    tag: str = "lacks"


class Holds(NamedTuple):
    """The cell holds the digit of this rank. As a conclusion it also clears the digit from all that the cell sees."""

    cell: int
    rank: int
    tag: str = "holds"


class Shade(NamedTuple):
    cell: int
    shaded: bool
    tag: str = "shade"


class Related(NamedTuple):
    """Two cells have the same shade, or opposite shades."""

    cell: int
    other: int
    opposite: bool
    tag: str = "related"


class Twins(NamedTuple):
    """Two cells hold the same digit, or different digits."""

    cell: int
    other: int
    equal: bool
    tag: str = "twins"


class Excludes(NamedTuple):
    """A quantity has none of the values in `mask`. `cell` is only where it is shown."""

    quantity: Quantity
    mask: int
    tag: str = "excludes"

    @property
    def cell(self) -> int:
        return self.quantity.cell


class Implies(NamedTuple):
    """A lemma: wherever all the `conditions` hold, so do all the `results`. `cell` is only where it is shown."""

    conditions: tuple["Fact", ...]
    results: tuple["Fact", ...]
    tag: str = "implies"

    @property
    def cell(self) -> int:
        return self.conditions[0].cell


Relation = Related | Twins | Implies
"""A fact that joins variables."""
Fact = Lacks | Holds | Shade | Excludes | Relation


def excluded(board: Board, fact: Fact) -> int:
    """The candidates that a fact rules out of its own cell."""
    if isinstance(fact, Lacks):
        return fact.mask
    if isinstance(fact, Holds):
        return board.full ^ board.spread(1 << fact.rank)
    return board.shade_mask(not fact.shaded) if isinstance(fact, Shade) else 0


def removal_of(board: Board, fact: Fact) -> tuple[int, int]:
    """A fact as a variable and the mask that it rules out there."""
    return (fact.quantity.variable, fact.mask) if isinstance(fact, Excludes) else (fact.cell, excluded(board, fact))


def cells_of(facts: Iterable[Fact]) -> list[int]:
    """The cells that these facts speak of, each once."""
    return list(dict.fromkeys(c for f in facts for c in (f[:2] if isinstance(f, Related | Twins) else (f.cell,))))


def plainest(board: Board, cell: int, gone: int) -> list[Fact]:
    """Premises that say a cell lacks exactly `gone`, as a shade and a digit where they amount to that."""
    facts: list[Fact] = []
    left = board.full & ~gone
    if left and board.shading and (shade := board.shade_of(left)) is not None:
        facts.append(Shade(cell, shade))
        gone = board.spread(board.unshaded ^ board.ranks(left))
    if (ranks := board.ranks(left)).bit_count() == 1:
        facts.append(Holds(cell, ranks.bit_length() - 1))
    elif gone:
        facts.append(Lacks(cell, gone))
    return facts


def spell(board: Board, facts: Iterable[Fact]) -> tuple[str, ...]:
    """The facts as a JSON record writes them, such as `r1c1=5` and `r1c2!=shaded 3`."""
    names, words = board.names, []
    for fact in facts:
        name = names[fact.cell]
        if isinstance(fact, Holds):
            words.append(f"{name}={fact.rank + board.low}")
        elif isinstance(fact, Shade):
            words.append(f"{name}={'shaded' if fact.shaded else 'unshaded'}")
        elif isinstance(fact, Related):
            words.append(f"{name} {'unlike' if fact.opposite else 'like'} {names[fact.other]}")
        elif isinstance(fact, Twins):
            words.append(f"{name}{'=' if fact.equal else '!='}{names[fact.other]}")
        elif isinstance(fact, Implies):
            words.append(" -> ".join(" & ".join(spell(board, side)) for side in (fact.conditions, fact.results)))
        elif isinstance(fact, Excludes):
            words += _spell_quantity(fact)
        else:
            whole = fact.mask & fact.mask >> board.size if board.shading else fact.mask
            words += [f"{name}!={rank + board.low}" for rank in members(whole)]
            for candidate in members(fact.mask & ~board.spread(whole)):
                words.append(f"{name}!={'shaded' if candidate >= board.size else 'unshaded'} {board.digits[candidate]}")
    return tuple(dict.fromkeys(words))


def _spell_quantity(fact: Excludes) -> list[str]:
    """As in `total(3)=11`, `total(3)<=12`, `total(3)>=10` and `total(3)!=11`."""
    quantity = fact.quantity
    left = quantity.values(~fact.mask)
    if len(left) == 1:
        return [f"{quantity.key}={left[0]}"]
    words = []
    for _, group in groupby(enumerate(quantity.values(fact.mask)), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in group]
        if run[0] == quantity.low:
            words.append(f"{quantity.key}>={run[-1] + 1}")
        elif run[-1] == quantity.high:
            words.append(f"{quantity.key}<={run[0] - 1}")
        else:
            words += [f"{quantity.key}!={value}" for value in run]
    return words
