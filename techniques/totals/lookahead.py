"""Digits that a total cannot do without, and the cells that would take them away."""

from collections.abc import Iterator
from functools import lru_cache, partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals import digit_sets, house_words
from stepsolver.techniques.totals.equation import Equation, equations

REQUIRED_DIGIT = Technique(
    "required-digit",
    "Digit that a total needs",
    3.1,
    "A digit that is in every remaining combination of a total is somewhere in its cells. "
    "A cell that sees all of its places there cannot hold it.",
)
STARVED_TOTAL = Technique(
    "starved-total",
    "No combination left",
    4.0,
    "A digit in one cell is barred from all the cells of a total that it sees. "
    "If the total could not be made without it there, the cell cannot hold that digit.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for equation in equations(rules):
        if not equation.total.counts and not equation.total.negate:
            yield from [required_digit(equation)] * (len(equation.layout) < len(equation.cells))
            yield from [starved] if (starved := StarvedTotal(equation)).useful else ()


@lru_cache(maxsize=512)
def required_digit(equation: Equation) -> "RequiredDigit":
    return RequiredDigit(equation)


class RequiredDigit(Propagator):
    """A digit in every combination of a group leaves the cells that see all its places in that group."""

    used = "ladder"

    def __init__(self, equation: Equation) -> None:
        self.equation, self.technique = equation, equation.at_least(REQUIRED_DIGIT)
        self.variables, self.clues, self.cost = equation.cells, equation.clues_with(equation.layout), equation.sum.cost

    def infer(self, grid: Grid) -> Iterator[Inference]:
        layout, board, outside = self.equation.sum, grid.board, ~bitset(self.variables)
        for index, (kept, family) in enumerate(layout.fit(grid.masks, layout.goal) or ()):
            ranks_at: dict[tuple[int, ...], int] = {}
            for rank in members(digit_sets.common(board.size, family)):
                digit = board.spread(1 << rank)
                places = tuple(cell for cell, mask in zip(layout.parts[index].cells, kept, strict=True) if mask & digit)
                ranks_at[places] = ranks_at.get(places, 0) | digit
            for places, digits in ranks_at.items():
                seeing = outside
                for cell in places:
                    seeing &= grid.rules.peers[cell]
                if places[1:] and seeing:
                    removals = tuple((cell, digits) for cell in members(seeing))
                    yield Inference(removals, partial(self._reason, grid.masks, index, places))

    def _reason(self, masks: Masks, index: int, places: tuple[int, ...], wanted: Removals) -> Reason:
        words = partial(house_words.required, self.equation, masks, index, places, wanted)
        return Reason(words, clues=self.equation.clues_seeing(wanted))


class StarvedTotal(Propagator):
    """A cell cannot hold a digit if the total cannot be met once that digit leaves the cells that it sees.

    It adds something only where the sight crosses from one of the total's groups to another.
    """

    used = "ladder"

    def __init__(self, equation: Equation) -> None:
        rules, inside = equation.rules, bitset(equation.cells)
        self.equation, self.technique = equation, equation.at_least(STARVED_TOTAL)
        groups = [bitset(cells) for cells in equation.layout]
        self._seeing: dict[tuple[int, int], list[int]] = {}
        """The cells that see each set of the total's cells. One of its own cells stands alone, and is in the key."""
        for cell in rules.board.cells:
            touched = (rules.peers[cell] | 1 << cell) & inside
            if not any(touched & group == touched for group in groups):
                self._seeing.setdefault((touched & ~(1 << cell), touched & 1 << cell), []).append(cell)
        self.useful, self.variables = bool(self._seeing), equation.cells
        self.clues, self.cost = equation.clues_with(equation.layout), 6 * equation.sum.cost

    def infer(self, grid: Grid) -> Iterator[Inference]:
        layout, inside = self.equation.sum, bitset(self.variables)
        for rank, places in enumerate(grid.places) if layout.reach(grid.masks) & layout.goal else ():
            digit, takers = grid.board.spread(1 << rank), dict[tuple[int, int], list[int]]()
            for (seen, own), cells in self._seeing.items() if (places & inside).bit_count() > 1 else ():
                if not own & ~places and ((seen | own) & places).bit_count() > 1:
                    takers.setdefault((seen & places, own), []).extend(cells)
            for (losing, own), cells in takers.items():
                supposed = grid.without([*((c, digit) for c in members(losing)), *((c, ~digit) for c in members(own))])
                if not layout.reach(supposed.masks) & layout.goal:
                    yield Inference(tuple((cell, digit) for cell in cells), partial(self._reason, supposed, losing))

    def _reason(self, supposed: Grid, losing: int, wanted: Removals) -> Reason:
        words = partial(house_words.starved, self.equation, supposed.masks, losing, wanted)
        return Reason(words, clues=self.equation.clues_seeing(wanted))
