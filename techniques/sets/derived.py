"""Equations that follow from houses and clues together."""

from collections.abc import Iterator
from dataclasses import replace

from stepsolver.engine.findings import findings
from stepsolver.engine.propagator import Inference, Propagator, Wording, worded
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Twins
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Source, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.sets import words
from stepsolver.techniques.sets.linear import Linear, Slots
from stepsolver.techniques.totals.bounds import CrowdedBounds
from stepsolver.techniques.totals.combinations import Combinations
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.overlaps import JOINED_TOTALS

RULE_OF_45 = Technique(
    "rule-of-45",
    "Rule of 45",
    3.2,
    "Every house has the same total, 45 with the digits 1 to 9. Take away the cages, arrows and diagonals that "
    "cover most of one or more houses. What remains is a total for the cells left inside, less those that stick out. "
    "A doubler, or another cell that is not worth its digit, shifts that total, and there is only one to a house.",
)
SET_TOTALS = Technique(
    "set-totals",
    "Totals of equal sets",
    4.4,
    "Two collections of equally many houses have the same total, and still do once their shared cells are dropped. "
    "Clues that cover most of what remains leave an equation for a few cells.",
)

MOST_COMBINED = 6
"""With more open cells than this, a person uses only an equation's least and greatest."""
_MOST_SHADE_TERMS = 2
_EACH_HOUSE = 0.4
_EACH_CELL = 0.2
_FREE_CELLS = 4
_HARDEST = 6.4
_SOURCE = Source(None, "the equation", "equation")


def technique_of(linear: Linear, cells: int = 0) -> Technique:
    """Rated higher for each further house, and for each cell past a few."""
    plus, minus = linear.region
    technique = SET_TOTALS if minus else RULE_OF_45 if plus else JOINED_TOTALS
    rating = technique.rating + _EACH_HOUSE * len(plus[1:]) + _EACH_CELL * max(0, cells - _FREE_CELLS)
    return technique._replace(rating=round(min(rating, _HARDEST), 1))


def total_of(board: Board, linear: Linear, sign: int = 1) -> Total:
    """A combination of plain digits, times `sign`, as a primitive."""
    tables = tuple(tuple(sign * weight * digit for digit in board.digits) for weight in linear.weights.values())
    target = tuple(cell for cell, weight in linear.weights.items() if sign * weight < 0)
    amount = sign * linear.constant
    return Total(_SOURCE, tuple(linear.weights), tables, amount, amount, "digits", target)


class Derived(Equation):
    """A linear combination as an equation. With `masks`, cells whose amounts are known join its constant.

    `settled` lists the cells on whose candidates the equation then rests.
    """

    def __init__(self, rules: Rules, slots: Slots, linear: Linear, masks: Masks | None = None) -> None:
        self.linear, self.settled, self._known = linear, list[int](), dict[int, int]()
        self._pairs: dict[int, tuple[int, int]] = {}
        for cell in members(slots.cells(linear.slots)):
            self._enter(slots, cell, masks[cell] if masks else rules.board.full)
        flip = -1 if all(min(pair) < 0 for pair in self._pairs.values()) else 1
        self._pairs = {cell: (flip * light, flip * dark) for cell, (light, dark) in self._pairs.items()}
        tables = tuple(slots.table(*pair) for pair in self._pairs.values())
        target = tuple(cell for cell, pair in self._pairs.items() if max(pair) <= 0)
        amount = flip * (linear.constant - sum(self._known.values()))
        super().__init__(rules, Total(_SOURCE, tuple(self._pairs), tables, amount, amount, "digits", target))
        self.clues, self.technique = linear.clues, technique_of(linear, len(self.cells))

    def _enter(self, slots: Slots, cell: int, mask: int) -> None:
        pair = slots.pair(self.linear, cell)
        table = slots.table(*pair)
        if len(amounts := {table[candidate] for candidate in members(mask)}) == 1:
            self.settled.append(cell)
            self._known[cell] = amounts.pop()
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

    @property
    def equates(self) -> bool:
        """Whether it says just that two cells are equal."""
        return not self.total.low and sorted(self._pairs.values()) == [(-1, -1), (1, 1)]

    def twins(self, grid: Grid) -> Iterator[Deduction]:
        """If it `equates` two cells, that as a lemma, which later steps cite and need not derive again."""
        fact = Twins(self.cells[0], self.cells[1], True)
        if not grid.knows(fact) and not grid.placed & bitset(self.cells):
            yield Deduction(self.technique, (), (fact,), self.statement, self.clues, self.marks())

    def at_least(self, technique: Technique) -> Technique:
        return self.technique._replace(rating=round(max(self.technique.rating, technique.rating) + 0.2, 1))

    def marks(self) -> Marks:
        return words.marks(self.linear.region, self.cells)

    def statement(self) -> str:
        return words.derivation(self, self.linear, self._known)

    def name(self) -> str:
        if self.cells[_FREE_CELLS:]:
            return words.source(self.linear, with_clues=True)
        return f"{words.source(self.linear)} gives {self.written_out()}"

    def told(self, argument: str, cause: str = "") -> Wording:
        """The equation is cause enough."""
        return super().told(argument)


class DerivedTotal(Propagator):
    """The combinations of a derived equation, told in the plainest way that proves the step."""

    seldom = True

    def __init__(self, equation: Derived) -> None:
        self.equation, self.technique = equation, equation.technique
        few = len(equation.cells) <= MOST_COMBINED or len(equation.layout) == 1
        self._inner: Propagator = Combinations(equation) if few else CrowdedBounds(equation)
        self.variables, self.clues, self.cost = equation.cells, self._inner.clues, self._inner.cost

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for found in self._inner.infer(grid):
            assert isinstance(found, Inference)
            yield Inference(found.removals, worded(self._words, grid, found))

    def _words(self, grid: Grid, found: Inference, wanted: Removals) -> Wording:
        if len(self.variables) == 1:
            return self.equation.told("" if wanted else "No candidate there gives that.")
        plainest = next(filter(None, (form.covering(grid, wanted) for form in self._inner.easier)), found)
        return plainest.reason(wanted).words()


def deductions(grid: Grid, propagator: Propagator, premises: tuple[Fact, ...] = ()) -> list[Deduction]:
    """The steps of a propagator that was made for this position, and that holds under `premises`."""
    found = [f for each in propagator.inferences(grid) if each.removals for f in findings(propagator, grid, each)]
    grid.clock.spend(propagator.cost * len(propagator.variables) * len(found))
    told = (finding.argue(finding.conclusions, list(grid.rules.full)).tell(grid.masks) for finding in found)
    return [replace(deduction, premises=(*premises, *deduction.premises)) for deduction in told]
