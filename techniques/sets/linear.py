"""Adding and subtracting totals so that cells cancel.

A *slot* is a cell's digit in one shade: `cell` when unshaded, and `cell + cells` when shaded. Where no total
tells the shades apart there is only the first kind, and it stands for both.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, Masks
from stepsolver.model.primitives import Primitive, Table, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals.equation import equal_by_unknown
from stepsolver.techniques.totals.equation_words import lines_of
from stepsolver.techniques.totals.regions import Region

Greed = Literal["innies", "fewest", "outies"]
"""Which totals to take away: those wholly inside, those that leave fewer cells, or all that reach in."""

_NOWHERE = Region(())


class Term(NamedTuple):
    """A rule by which some sum is `amount`, or at least that unless `exact`. It is counted so many `times`.

    `also` is a second clue that it rests on.
    """

    rule: Primitive
    amount: int
    exact: bool = True
    times: int = 1
    also: tuple[int, ...] = ()


class Linear(NamedTuple):
    """The slots, each times its weight, add up to `constant`: to at least that, if a term is not exact.

    It follows from `region` and the terms `used`. `plus` and `minus` are the `slots` of either sign.
    """

    weights: dict[int, int]
    constant: int
    region: Region
    used: tuple[Term, ...]
    plus: int
    minus: int
    slots: int

    @classmethod
    def of(cls, weights: dict[int, int], constant: int, *used: Term, region: Region = _NOWHERE) -> "Linear":
        plus = bitset(slot for slot, weight in weights.items() if weight > 0)
        return cls(weights, constant, region, used, plus, bitset(weights) ^ plus, bitset(weights))

    @classmethod
    def of_region(cls, board: Board, region: Region, shades: int = 1) -> "Linear":
        weights = {c + s * len(board.cells): count for c, count in region.weights().items() for s in range(shades)}
        return cls.of(weights, sum(board.digits[: board.size]) * (len(region.plus) - len(region.minus)), region=region)

    @property
    def clues(self) -> tuple[int, ...]:
        return cited(self.region.clues, *(term.rule for term in self.used), *(term.also for term in self.used))

    def negated(self) -> "Linear":
        return Linear.of({}, 0).added(self, -1)

    def added(self, other: "Linear", times: int) -> "Linear":
        """`times` is 1, or -1 if the other is exact."""
        weights, plus, minus = self.weights.copy(), self.plus & ~other.slots, self.minus & ~other.slots
        for slot, weight in other.weights.items():
            if result := weights.pop(slot, 0) + times * weight:
                weights[slot] = result
                plus, minus = (plus | 1 << slot, minus) if result > 0 else (plus, minus | 1 << slot)
        region, (more, fewer) = self.region, other.region[::times]
        region = Region(region.plus + more, region.minus + fewer) if more or fewer else region
        used = other.used if times > 0 else tuple([Term(*term[:3], -term.times, term.also) for term in other.used])
        constant = self.constant + times * other.constant
        return Linear(weights, constant, region, self.used + used, plus, minus, plus | minus)

    def reduced(self, totals: Iterable["Linear"], live: int, greed: Greed) -> "Linear":
        """Cancel `live` slots with these totals, each at most once."""
        result = self
        for total in totals:
            slots = total.slots & live
            if not slots & result.slots:
                continue
            along = (slots & (total.plus & result.plus | total.minus & result.minus)).bit_count()
            against = (slots & result.slots).bit_count() - along
            times, cancelled, stacked = (-1, along, against) if along >= against else (1, against, along)
            new = slots & ~result.slots
            if greed == "innies":
                wanted = cancelled > new.bit_count() and not new & (total.plus if times < 0 else total.minus)
            elif greed == "outies":
                wanted = bool(slots & self.slots & result.slots) and cancelled > stacked
            else:
                wanted = cancelled > new.bit_count()
            if wanted:
                result = result.added(total, times)
        return result


class Slots:
    """The slots of one puzzle, and its exact totals that are linear in them, largest first."""

    def __init__(self, rules: Rules) -> None:
        self.board, self.count = rules.board, len(rules.board.cells)
        exact = [total for total in rules.all(Total) if total.exact]
        shared = equal_by_unknown(rules)
        weighed = {total: weights for total in (*exact, *shared) if (weights := _weights(self.board, total))}
        self.split = any(light != dark for weights in weighed.values() for light, dark in weights.values())
        terms = {total: Term(total, total.low, also=shared.get(total, ())) for total in weighed}
        self.totals = [Linear.of(self._slots(w), total.low, terms[total]) for total, w in weighed.items()]
        self.totals.sort(key=lambda total: -len(total.weights))
        self.all = (1 << self.count * (1 + self.split)) - 1

    def _slots(self, weights: dict[int, tuple[int, int]]) -> dict[int, int]:
        shades = range(1 + self.split)
        return {cell + s * self.count: pair[s] for cell, pair in weights.items() for s in shades if pair[s]}

    def live(self, masks: Masks) -> int:
        """The slots whose amount is not yet known."""
        board, masks = self.board, masks[: self.count]
        if not self.split:
            return bitset(cell for cell, mask in enumerate(masks) if board.ranks(mask).bit_count() > 1)
        opened = [(cell, mask) for cell, mask in enumerate(masks) if mask.bit_count() > 1]
        light, dark = (bitset(cell for cell, mask in opened if mask & board.shade_mask(s)) for s in (False, True))
        return light | dark << self.count

    def cells(self, slots: int) -> int:
        return (slots | slots >> self.count) & (1 << self.count) - 1

    def pair(self, linear: Linear, cell: int) -> tuple[int, int]:
        """A cell's weights when unshaded and when shaded."""
        return linear.weights.get(cell, 0), linear.weights.get(cell + self.count * self.split, 0)

    def table(self, light: int, dark: int) -> Table:
        return tuple(digit * (dark if c >= self.board.size else light) for c, digit in enumerate(self.board.digits))


def _weights(board: Board, total: Total) -> dict[int, tuple[int, int]] | None:
    """Each cell's multiple of its digit in either shade; None if the total is not of that form."""
    lines = {cell: lines_of(board, table) for cell, table in zip(total.cells, total.tables, strict=True)}
    if any(len(own) < 2 or own[0][1] or own[1][1] for own in lines.values()):
        return None
    return {cell: (light, dark) for cell, ((light, _), (dark, _)) in lines.items()}
