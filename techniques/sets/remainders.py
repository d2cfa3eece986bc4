"""The rule of 45 where only remainders are known."""

from collections.abc import Iterator, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets import derived
from stepsolver.techniques.sets.linear import Linear, Slots
from stepsolver.techniques.totals.bounds import amounts_in
from stepsolver.techniques.totals.equation import term
from stepsolver.words.phrases import listed, named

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
_MOST_WATCHERS = 40


class Remainder(Watcher):
    """Weights that are multiples of the modulus drop out of an equation, which fixes the remainder of the rest."""

    reads = "digits"

    def __init__(self, rules: Rules, slots: Slots, linear: Linear, weights: dict[int, int], modulus: int) -> None:
        self.rules, self.linear, self.modulus, self._weights = rules, linear, modulus, weights
        self.technique = HOUSE_PARITY._replace(rating=round(derived.technique_of(linear).rating + 0.8, 1))
        self.cells, self.clues, self.cost = tuple(weights), derived.clues_of(linear), 6
        self._tables = {c: tuple(a % modulus for a in slots.table(w, w)) for c, w in weights.items()}

    def narrow(self, masks: Masks) -> Cuts | None:
        left, last = self.linear.constant, None
        for cell, table in self._tables.items():
            if len(amounts := amounts_in(table, masks[cell])) == 1:
                left -= amounts[0]
            elif last is None:
                last = cell
            else:
                return ()
        if last is None:
            return None if left % self.modulus else ()
        gone = sum(1 << c for c in members(masks[last]) if self._tables[last][c] != left % self.modulus)
        return None if gone == masks[last] else ((last, gone),)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, linear, modulus = self.rules.board, self.linear, self.modulus
        opening = derived.opening(self.rules, linear.region) if linear.region else ""
        kept = "parity" if modulus == 2 else f"remainder on division by {modulus}"
        why = "Shading a digit" if board.factor != 1 else "Subtracting a digit rather than adding it"
        cells = " + ".join(term(board, cell, weight) for cell, weight in self._weights.items())
        text = (
            f"{opening} {why} does not change a total's {kept}. So after {listed(derived.clues_named(linear.used))}, "
        )
        text += f"{cells} is {self._kind(linear.constant)}."
        amounts = {cell: amounts_in(table, masks[cell]) for cell, table in self._tables.items()}
        if others := {cell: some[0] for cell, some in amounts.items() if len(some) == 1}:
            part = f"the part from {named(board, others)} is {self._kind(sum(others.values()))}"
            text += f" {'Now' if wanted else 'But'} {part}."
        return Reason(text, derived.marks_of(linear.region, self.cells))

    def _kind(self, amount: int) -> str:
        if self.modulus == 2:
            return "odd" if amount % 2 else "even"
        return f"{f'{amount % self.modulus} more than ' if amount % self.modulus else ''}a multiple of {self.modulus}"


def remainders(rules: Rules, slots: Slots, regions: Sequence[Linear]) -> Iterator[Watcher]:
    """A watcher for each few cells whose remainder the houses and totals fix, though not their exact total."""
    modulus = abs(1 - rules.board.factor) if slots.split else 2
    if modulus < 2 or not (slots.split or any(total.minus for total in slots.totals)):
        return
    totals = [(total, bits) for total in slots.totals if (bits := _cells(slots, total, modulus))]
    seen = {bits for _, bits in totals}
    for linear in regions:
        if not linear.region or linear.region.minus or len(linear.region.plus) > _MOST_HOUSES:
            continue
        left, chosen = _cells(slots, linear, modulus), list[Linear]()
        for total, bits in totals:
            if (left ^ bits).bit_count() < left.bit_count():
                left, chosen = left ^ bits, [*chosen, total]
        if not 0 < left.bit_count() <= _MOST_CELLS or left in seen or len(seen) > len(totals) + _MOST_WATCHERS:
            continue
        for total in chosen:
            linear = linear.added(total, -1)
        cells = _cells(slots, linear, modulus)
        if 0 < cells.bit_count() <= _MOST_CELLS and cells != slots.cells(linear.slots) and len(chosen) < MOST_CLUES - 3:
            seen.add(left)
            yield Remainder(rules, slots, linear, {c: linear.weights[c] % modulus for c in members(cells)}, modulus)


def _cells(slots: Slots, linear: Linear, modulus: int) -> int:
    """The cells that do not drop out; none if one of them counts differently in the two shades."""
    found = 0
    for cell in members(slots.cells(linear.slots)):
        light, dark = slots.pair(linear, cell)
        if (light - dark) % modulus:
            return 0
        found |= bool(light % modulus) << cell
    return found
