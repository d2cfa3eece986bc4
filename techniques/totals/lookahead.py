"""Digits that a total cannot do without, and the cells that would take them away."""

from collections.abc import Iterator
from functools import lru_cache, partial

from stepsolver.engine.propagator import Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut, cut_from
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals import digit_sets, house_words
from stepsolver.techniques.totals.equation import Equation, readings
from stepsolver.techniques.totals.groups import Support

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

Seeing = dict[tuple[int, int], list[int]]
"""The cells that see each set of a total's cells. One of its own cells stands alone, and is in the key too."""
Takers = dict[tuple[int, int, int], list[int]]
"""By a digit, the places in a total that would lose it and the one that would hold it: the cells that would do that."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    for equation in (equation for clue in readings(rules) for equation in clue):
        if not equation.total.counts and not equation.total.negate:
            yield from required_digits(equation)


@lru_cache(maxsize=512)
def required_digits(equation: Equation) -> list["RequiredDigit"]:
    """For the cells that see into one of its groups, and for those whose sight crosses from one to another."""
    rules, inside, groups = equation.rules, bitset(equation.cells), [bitset(cells) for cells in equation.layout]
    forms: dict[Technique, Seeing] = {REQUIRED_DIGIT: {}, STARVED_TOTAL: {}}
    for cell in rules.board.cells:
        touched, own = (rules.peers[cell] | 1 << cell) & inside, inside & 1 << cell
        crosses = all(touched & ~group for group in groups)
        if crosses or (not own and touched.bit_count() > 1):
            forms[STARVED_TOTAL if crosses else REQUIRED_DIGIT].setdefault((touched ^ own, own), []).append(cell)
    return [RequiredDigit(equation, technique, seeing) for technique, seeing in forms.items() if seeing]


class RequiredDigit(Propagator):
    """A cell cannot hold a digit if the total cannot be met once that digit leaves the cells that it sees."""

    used = "ladder"

    def __init__(self, equation: Equation, technique: Technique, seeing: Seeing) -> None:
        self.equation, self.technique, self._seeing = equation, equation.at_least(technique), seeing
        self.crosses, self.variables = technique is STARVED_TOTAL, equation.variables
        self.clues, self.cost = equation.clues_with(equation.layout), equation.sum.cost * (6 if self.crosses else 1)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        layout, masks = self.equation.sum, grid.masks
        if not (fit := self.equation.binds(masks) and layout.fit(masks, layout.goal)):
            return
        found: dict[tuple[int, int, tuple[int, ...]], int] = {}
        for (digit, losing, _), cells in (self._starving(grid) if self.crosses else self._pointing(grid, fit)).items():
            # Digits that one group needs in the same cells are one idea.
            key = (losing, digit * self.crosses, tuple(cells))
            found[key] = found.get(key, 0) | digit
        for (losing, _, seers), digits in found.items():
            yield Inference(tuple((cell, digits) for cell in seers), partial(self._reason, grid, losing))

    def _takers(self, masks: Masks, digit: int) -> Takers:
        takers: Takers = {}
        places = bitset([cell for cell in self.variables if masks[cell] & digit])
        for (seen, own), cells in self._seeing.items() if places.bit_count() > 1 else ():
            if not own & ~places and ((seen | own) & places).bit_count() > 1:
                takers.setdefault((digit, seen & places, own), []).extend(cells)
        return takers

    def _pointing(self, grid: Grid, fit: list[Support]) -> Takers:
        """Within one group, the digits in all its combinations and their places tell it with no further sum."""
        board, found = grid.board, Takers()
        for part, (kept, family) in zip(self.equation.sum.parts, fit, strict=True):
            for digit in (board.spread(1 << rank) for rank in members(digit_sets.common(board.size, family))):
                places = bitset([cell for cell, mask in zip(part.cells, kept, strict=True) if mask & digit])
                found |= {key: cells for key, cells in self._takers(grid.masks, digit).items() if not places & ~key[1]}
        return found

    def _starving(self, grid: Grid) -> Takers:
        layout, board = self.equation.sum, grid.board
        takers = (
            pair for rank in range(board.size) for pair in self._takers(grid.masks, board.spread(1 << rank)).items()
        )
        return {key: cells for key, cells in takers if not layout.reach(_supposing(grid, *key)) & layout.goal}

    def _reason(self, grid: Grid, losing: int, wanted: Removals) -> Reason:
        equation, board = self.equation, grid.board
        own = cells_cut(wanted) & bitset(equation.cells)

        def words() -> Wording:
            ranks = members(board.ranks_cut(wanted))
            without = {rank: _supposing(grid, board.spread(1 << rank), losing, own) for rank in ranks}
            return house_words.required(equation, grid.masks, members(losing), without, wanted)

        sight = grid.rules.sight_clues((cell, own) for cell, _ in wanted for own in equation.cells)
        return Reason(words, clues=cited(self.clues, sight))


def _supposing(grid: Grid, digit: int, losing: int, holding: int) -> Masks:
    return grid.without(cut_from(losing, digit) + cut_from(holding, ~digit)).masks
