"""The rule of 45 where only remainders are known."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.grid import Grid
from stepsolver.techniques.sets import words
from stepsolver.techniques.sets.derived import technique_of
from stepsolver.techniques.sets.linear import Linear, Slots

HOUSE_PARITY = Technique(
    "house-parity",
    "Parity of houses",
    4.0,
    "Signs do not change whether a total is odd, and an arrow with its circle always makes an even number. "
    "So the rule of 45 still tells whether the cells that such clues leave over are odd or even in all. "
    "When shading multiplies a digit by another number, the same holds for another remainder.",
)

_MOST_CELLS = 3
_MOST_HOUSES = 3
_MOST_KEPT = 40


class Remainder(Propagator):
    """Weights that are multiples of the modulus drop out of an equation, which fixes the remainder of the rest."""

    wakes_on = "digits"
    cost = 6

    def __init__(self, linear: Linear, cells: tuple[int, ...], modulus: int) -> None:
        self._linear, self._modulus, self.variables, self.clues = linear, modulus, cells, linear.clues
        self.technique = HOUSE_PARITY._replace(rating=round(technique_of(linear).rating + 0.8, 1))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, linear, modulus, known = grid.board, self._linear, self._modulus, {}
        for cell in self.variables:
            if len(amounts := {linear.weights[cell] * d % modulus for d in board.digits_in(grid.masks[cell])}) == 1:
                known[cell] = amounts.pop()
        left, last = linear.constant - sum(known.values()), [cell for cell in self.variables if cell not in known]
        if len(last) == 1 or (not last and left % modulus):
            wrong = [
                bitset(c for c, d in enumerate(board.digits) if (linear.weights[cell] * d - left) % modulus)
                for cell in last
            ]
            told = partial(words.remainder, board, linear, self.variables, modulus, known, not last)
            yield Inference(tuple(zip(last, wrong, strict=True)) or BROKEN, lambda _: Reason(told))


def remainders(slots: Slots, regions: Sequence[Linear]) -> Iterator[Propagator]:
    """One for each few cells whose remainder the houses and totals fix, though not their exact total."""
    modulus = abs(1 - (1 if (factor := slots.board.factor) is None else factor)) if slots.split else 2
    if modulus < 2 or not (slots.split or any(total.minus for total in slots.totals)):
        return
    totals = [(total, bits) for total in slots.totals if (bits := _cells(slots, total, modulus))]
    seen = {bits for _, bits in totals}
    for linear in (linear for linear in regions if not linear.region.minus and not linear.region.plus[_MOST_HOUSES:]):
        left, chosen = _cells(slots, linear, modulus), list[Linear]()
        for total, bits in totals:
            if (left ^ bits).bit_count() < left.bit_count():
                left, chosen = left ^ bits, [*chosen, total]
        if not 0 < left.bit_count() <= _MOST_CELLS or left in seen or len(seen) > len(totals) + _MOST_KEPT:
            continue
        for total in chosen:
            linear = linear.added(total, -1)
        cells = _cells(slots, linear, modulus)
        if 0 < cells.bit_count() <= _MOST_CELLS and cells != slots.cells(linear.slots) and len(chosen) < MOST_CLUES - 3:
            seen.add(left)
            yield Remainder(linear, members(cells), modulus)


def _cells(slots: Slots, linear: Linear, modulus: int) -> int:
    """The cells that do not drop out; none if one of them counts differently in the two shades."""
    found = 0
    for cell in members(slots.cells(linear.slots)):
        light, dark = slots.pair(linear, cell)
        if (light - dark) % modulus:
            return 0
        found |= bool(light % modulus) << cell
    return found
