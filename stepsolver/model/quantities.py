"""The variables that are not cells: what people measure when they reason about a clue.

A quantity's domain is a mask whose bit `i` stands for the value `low + i`. Its variable is its position in a grid's
masks, after the cells. Every solution gives each quantity a value, by the meaning that its class states.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from stepsolver.model.bitset import members
from stepsolver.model.board import Board
from stepsolver.model.primitives import Cases, EqualSegments, Island, Primitive, Run, Sight, Skyline, Unknown, Unknowns


@dataclass(frozen=True, eq=False)
class Quantity:
    """`key` spells it in records. `cell` is where the page shows it, and `rule` the primitive that adds it."""

    key: str
    rule: Primitive
    cell: int
    low: int
    high: int
    variable: int = -1

    @property
    def full(self) -> int:
        return (1 << self.high - self.low + 1) - 1

    def values(self, mask: int) -> list[int]:
        return [self.low + bit for bit in members(mask & self.full)]

    def between(self, least: int, most: int) -> int:
        """The mask of the values from `least` to `most`."""
        least, most = max(least, self.low), min(most, self.high)
        return (1 << most - least + 1) - 1 << least - self.low if least <= most else 0


class IslandHeight(Quantity):
    """The largest digit on the island through `cell`. If the cell is shaded it is `low`, one less than any digit."""


class IslandSize(Quantity):
    """How many cells the island through `cell` has; 0 if the cell is shaded."""


class LowestValue(Quantity):
    """The least value of a renban, which fixes its range."""


class SegmentTotal(Quantity):
    """The total that all segments of a line share."""


class SightLength(Quantity):
    """How many cells of the arm that starts at `cell` come before the first that does not match."""


class CaseHeld(Quantity):
    """The position, from 0, of a case that holds. Where several hold, a fact about it is true of each."""


class UnknownValue(Quantity):
    """The value of an unknown. Where a grid allows several, a fact about it is true of each."""

    @property
    def unknown(self) -> Unknown:
        return Unknown(self.key.removeprefix("unknown(")[:-1], self.low, self.high)


def quantities_of(board: Board, primitives: Iterable[Primitive]) -> tuple[Quantity, ...]:
    """Clues share unknowns and the measures of an island. Others that one clue repeats have a count in their key."""
    found: dict[str, Quantity] = {}
    repeats = Counter[str]()
    for quantity in (quantity for rule in primitives for quantity in _added_by(board, rule)):
        key = quantity.key
        repeats[key] += 1
        if repeats[key] > 1 and not isinstance(quantity, IslandHeight | IslandSize | UnknownValue):
            key = f"{key[:-1]},{repeats[key]})"
        if key not in found:
            found[key] = replace(quantity, key=key, variable=len(board.cells) + len(found))
    return tuple(found.values())


def _added_by(board: Board, rule: Primitive) -> Iterator[Quantity]:
    clue, names = rule.source.clue, board.names
    match rule:
        case Skyline():
            for cell in rule.cells:
                yield IslandHeight(f"height({names[cell]})", rule, cell, board.low - 1, board.digits[-1])
        case Island(cells=(cell,)):
            yield IslandSize(f"size({names[cell]})", rule, cell, 0, len(board.cells))
        case Run():
            least, most = min(rule.values), max(rule.values) - len(rule.cells) + 1
            yield LowestValue(f"lowest({clue})", rule, rule.cells[0], least, max(least, most))
        case EqualSegments():
            least, most = (len(rule.cells) * bound(0, *rule.values) for bound in (min, max))
            yield SegmentTotal(f"total({clue})", rule, rule.cells[0], least, most)
        case Sight():
            for arm in filter(None, rule.arms):
                yield SightLength(f"sight({clue},{names[arm[0]]})", rule, arm[0], 0, len(arm))
        case Unknowns():
            yield from (UnknownValue(f"unknown({name})", rule, 0, low, high) for name, low, high in rule.declared)
        case Cases(unknown=Unknown(name, low, high)):
            yield UnknownValue(f"unknown({name})", rule, rule.cells[0], low, high)
        case Cases() if rule.theme not in ("condition", "shade", "digit") and rule.cases[1:]:
            # The cases of the other themes are the shades or digits of cells, which are variables already.
            yield CaseHeld(f"case({clue})", rule, rule.cells[0], 0, len(rule.cases) - 1)
