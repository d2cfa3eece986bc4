"""Equations that follow from houses and clues together, and how they are told."""

from collections.abc import Sequence
from functools import cached_property

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Source, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets.linear import Linear, Slots
from stepsolver.techniques.totals.bounds import CrowdedBounds
from stepsolver.techniques.totals.combinations import Combinations
from stepsolver.techniques.totals.equation import Equation, balance, merged, term, worked
from stepsolver.techniques.totals.regions import Region, houses_named
from stepsolver.words.phrases import capital, counted, listed

RULE_OF_45 = Technique(
    "rule-of-45",
    "Rule of 45",
    3.2,
    "Every house has the same total, 45 with the digits 1 to 9. Take away the cages, arrows and diagonals that "
    "cover most of one or more houses. What remains is a total for the cells left inside, less those that stick out.",
)
SET_TOTALS = Technique(
    "set-totals",
    "Totals of equal sets",
    4.4,
    "Two collections of equally many houses have the same total, and still do once their shared cells are dropped. "
    "Clues that cover most of what remains leave an equation for a few cells.",
)
JOINED_TOTALS = Technique(
    "joined-totals",
    "Two totals together",
    3.8,
    "Totals can be added or subtracted. Cells that they share cancel, and cells that see each other take different "
    "digits across both, so together they say more than either does.",
)

MOST_COMBINED = 6
"""With more open cells than this, a person uses only an equation's least and greatest."""
_MOST_TERMS = 8
_MOST_SHADE_TERMS = 2
_EACH_HOUSE = 0.4
_EACH_CELL = 0.2
_FREE_CELLS = 4
_HARDEST = 6.4
_SOURCE = Source(None, "the equation", "equation")


def technique_of(linear: Linear, cells: int = 0) -> Technique:
    """Rated higher for each further house, and for each cell past a few."""
    plus, minus = linear.region or ((), ())
    technique = SET_TOTALS if minus else RULE_OF_45 if plus else JOINED_TOTALS
    rating = technique.rating + _EACH_HOUSE * len(plus[1:]) + _EACH_CELL * max(0, cells - _FREE_CELLS)
    return technique._replace(rating=round(min(rating, _HARDEST), 1))


class Derived(Equation):
    """A linear combination as an equation. With `masks`, cells whose amounts are known join its constant.

    `settled` lists the cells on whose candidates the equation then rests.
    """

    def __init__(self, rules: Rules, slots: Slots, linear: Linear, masks: Masks | None = None) -> None:
        self.linear, self.settled, self._placed = linear, list[int](), 0
        self._pairs: dict[int, tuple[int, int]] = {}
        for cell in members(slots.cells(linear.slots)):
            self._enter(slots, cell, masks[cell] if masks else rules.board.full)
        flip = -1 if all(min(pair) < 0 for pair in self._pairs.values()) else 1
        self._pairs = {cell: (flip * light, flip * dark) for cell, (light, dark) in self._pairs.items()}
        tables = tuple(slots.table(*pair) for pair in self._pairs.values())
        target = tuple(cell for cell, pair in self._pairs.items() if max(pair) <= 0)
        amount = flip * (linear.constant - self._placed)
        super().__init__(rules, Total(_SOURCE, tuple(self._pairs), tables, amount, amount, "digits", target))
        self.clues, self.technique = clues_of(linear), technique_of(linear, len(self.cells))

    def _enter(self, slots: Slots, cell: int, mask: int) -> None:
        pair = slots.pair(self.linear, cell)
        table = slots.table(*pair)
        if len(amounts := {table[candidate] for candidate in members(mask)}) == 1:
            self.settled.append(cell)
            self._placed += amounts.pop()
        elif pair[0] != pair[1] and (shaded := slots.board.shade_of(mask)) is not None:
            self.settled.append(cell)
            self._pairs[cell] = (pair[shaded], pair[shaded])
        else:
            self._pairs[cell] = pair

    @property
    def readable(self) -> bool:
        """Whether a person would write it down: it has few terms that depend on shades, and no whole house left."""
        if uneven := {pair for pair in self._pairs.values() if pair[0] != pair[1]}:
            return sum(bool(light) + bool(dark) for light, dark in uneven) <= _MOST_SHADE_TERMS
        inside = bitset(self.cells)
        return all(house.bits & ~inside for house in self.rules.houses)

    def at_least(self, technique: Technique) -> Technique:
        return self.technique._replace(rating=round(max(self.technique.rating, technique.rating) + 0.2, 1))

    def marks(self) -> Marks:
        return marks_of(self.linear.region, self.cells)

    def statement(self) -> str:
        region, used = self.linear.region, self.linear.used
        placed = [f"{abs(self._placed)} in known cells"] if self._placed else []
        if region is None:
            how = "Adding" if all(times > 0 for _, times in used) else "Subtracting"
            return f"{how} the totals of {listed(clues_named(used))} gives {self.formula()}."
        allowing = f"Allowing for {listed(clues_named(used) + placed)}"
        return f"{opening(self.rules, region)} {allowing} leaves {self._worked_out(region)}."

    def _worked_out(self, region: Region) -> str:
        """The formula, with the subtraction that gives its number where that is all there is to it."""
        formula, amount = self.formula(), self.total.low
        whole = len(region.plus) * sum(self.board.digits[: self.board.size])
        taken = self._placed - sum(equation.total.low * times for equation, times in self.linear.used)
        if region.minus or taken <= 0 or abs(whole - taken) != amount or not formula.endswith(f" = {amount}"):
            return formula
        return f"{formula.removesuffix(str(amount))}{max(whole, taken)}-{min(whole, taken)} = {amount}"

    def formula(self) -> str:
        kinds: dict[tuple[int, int], list[int]] = {}
        for cell, pair in self._pairs.items():
            kinds.setdefault(pair, []).append(cell)
        sides: tuple[list[str], list[str]] = ([], [])
        for (light, dark), cells in kinds.items():
            if light == dark and len(cells) <= _MOST_TERMS:
                sides[light < 0].extend(term(self.board, cell, abs(light)) for cell in cells)
                continue
            shades = [("", light)] if light == dark else [("unshaded ", light), ("shaded ", dark)]
            where = self.subject(cells) if len(cells) < MOST_COMBINED else self.many(cells)
            for word, weight in shades:
                times = f"{abs(weight)}*" * (abs(weight) > 1)
                sides[weight < 0].extend([f"{times}(the {word}digits in {where})"] * bool(weight))
        return balance(*sides, self.total.low)


def clues_of(linear: Linear) -> tuple[int, ...]:
    return merged(linear.region.clues if linear.region else (), *(equation.clues for equation, _ in linear.used))


def marks_of(region: Region | None, cells: tuple[int, ...]) -> Marks:
    plus, minus = region or ((), ())
    return Marks(tuple(house.cells for house in plus), tuple(house.cells for house in minus), cells)


def opening(rules: Rules, region: Region) -> str:
    """What is known of a region's total."""
    name, count = capital(houses_named(region.plus)), len(region.plus)
    if region.minus:
        return f"{name} {'has' if count == 1 else 'have'} the same total as {houses_named(region.minus)}."
    twice = ", counting shared cells twice" * (max(region.weights().values()) > 1)
    return f"{name} {'totals' if count == 1 else 'total'} {count * sum(rules.board.digits[: rules.board.size])}{twice}."


def clues_named(used: Sequence[tuple[Equation, int]]) -> list[str]:
    """As in "three cages (12+9+17 = 38)" and "the arrow from r1c1"."""
    kinds: dict[str, list[tuple[Equation, int]]] = {}
    for equation, times in used:
        kinds.setdefault(equation.total.source.noun, []).append((equation, times))
    names = []
    for noun, some in kinds.items():
        sources = list(dict.fromkeys(equation.total.source.name for equation, _ in some))
        amounts = [equation.total.low * times * some[0][1] for equation, times in some]
        name = listed(sources) if len(sources) == 1 or len(used) == 2 else counted(len(sources), noun)
        names.append(f"{name} ({worked(amounts)})" if any(amounts) and f" {amounts[0]} " not in name else name)
    return names


class DerivedTotal(Watcher):
    """The combinations of a derived equation, told in the plainest way that proves the step."""

    def __init__(self, equation: Derived) -> None:
        self.equation, self.technique = equation, equation.technique
        few = len(equation.cells) <= MOST_COMBINED or len(equation.layout) == 1
        self._watcher = Combinations(equation) if few else CrowdedBounds(equation)
        self.cells, self.clues, self.cost = equation.cells, self._watcher.clues, self._watcher.cost

    def narrow(self, masks: Masks) -> Cuts | None:
        return self._watcher.narrow(masks)

    @cached_property
    def _forms(self) -> tuple[Watcher, ...]:
        return self._watcher.simpler

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        if len(self.cells) == 1:
            return Reason(
                self.equation.statement() + " No candidate there gives that." * (not wanted), self.equation.marks()
            )
        plainest = next((form for form in self._forms if form.shows(masks, wanted)), self._watcher)
        return plainest.explain(masks, wanted)
