"""A total that reads shades, together with a count of one shade in the same cells.

A *filling* says of each digit that it is absent, unshaded or shaded, as one place of a number in base 3. A *family* of
fillings is an integer with those bits set, so adding a candidate to every filling is one shift.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import product

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Wording, worded
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Table
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases.words import were
from stepsolver.techniques.totals.combinations import combinations_of
from stepsolver.techniques.totals.equation import Equation, equations, readings
from stepsolver.techniques.totals.equation_words import addition
from stepsolver.techniques.totals.overlaps import JOINED_TOTALS
from stepsolver.techniques.totals.sums import supposing
from stepsolver.words.phrases import capital, listed, numbers

_LARGEST_BOARD = 9
_MOST_LISTED = 6


def propagators(rules: Rules) -> Iterator[Propagator]:
    counts = [clue for clue in readings(rules) if all(one.total.counts and one.reads_shades for one in clue)]
    for equation in equations(rules) if counts and rules.board.size <= _LARGEST_BOARD else ():
        total, cells = equation.total, set(equation.cells)
        if total.counts or len(cells) < 3 or len(set(total.tables)) > 1 or not equation.reads_shades:
            continue
        for clue in counts if len(equation.layout) == 1 else ():
            own = {cell for one in clue for cell in (*one.total.target, *dict(one.needs))} or {total.cells[0]}
            alike = all(len({table for cell, table in one.tables.items() if cell not in own}) == 1 for one in clue)
            if len(own) == 1 and alike and all(set(one.variables) == set(one.cells) == cells for one in clue):
                yield CountedTotal(equation, clue, own.pop())


@cache
def _moves(size: int) -> list[tuple[int, int]]:
    """For each candidate, the family of the fillings that lack its digit, and what it adds to one."""
    places = [3**rank for rank in range(size)]
    lacking = [((1 << 3**size) - 1) // ((1 << 3 * place) - 1) * ((1 << place) - 1) for place in places]
    return [(without, place * shade) for shade in (1, 2) for without, place in zip(lacking, places, strict=True)]


@lru_cache(maxsize=16)
def _by_total(table: Table) -> dict[int, int]:
    """Each total, with the family of the fillings that make it."""
    size, found = len(table) // 2, {0: 1}
    for rank in range(size):
        for total, family in list(found.items()):
            for candidate in (rank, rank + size):
                more = total + table[candidate]
                found[more] = found.get(more, 0) | family << _moves(size)[candidate][1]
    return found


@lru_cache(maxsize=256)
def _meeting(table: Table, low: int, high: int, negate: bool) -> int:
    return union(family for total, family in _by_total(table).items() if (low <= total <= high) != negate)


@lru_cache(maxsize=512)
def _grown(size: int, masks: tuple[int, ...]) -> int:
    """The fillings of some cells."""
    if not masks:
        return 1
    family, moves = _grown(size, masks[:-1]), _moves(size)
    return union([(family & moves[candidate][0]) << moves[candidate][1] for candidate in members(masks[-1])])


class CountedTotal(Propagator):
    """The digits differ. The count may depend on the candidate of one cell, its `own`, which is read last."""

    technique = JOINED_TOTALS

    def __init__(self, equation: Equation, count: list[Equation], own: int) -> None:
        self._equation, self._count, self._board = equation, count, equation.board
        self.variables = (*(cell for cell in equation.cells if cell != own), own)
        self.clues, self.cost = cited(equation.clues_with(equation.layout), count[0].clues), 30 * len(equation.cells)
        self.easier = combinations_of(equation).forms
        total, candidates = equation.total, members(self._board.full)
        making = _meeting(total.tables[0], total.low, total.high, total.negate)
        self._counting = [union(self._counted(reading, candidate) for reading in count) for candidate in candidates]
        self._goals = [family & making for family in self._counting]

    def _counted(self, reading: Equation, candidate: int) -> int:
        """The fillings that one reading of the count allows, when the own cell is this candidate."""
        total, table = reading.total, reading.tables[self.variables[0]]
        if not all(mask >> candidate & 1 for _, mask in reading.needs):
            return 0
        more = reading.tables[self.variables[-1]][candidate] - table[candidate]
        return _meeting(table, total.low - more, total.high - more, total.negate)

    def _fillings(self, masks: Masks, goals: list[int]) -> int:
        *others, own = (masks[cell] for cell in self.variables)
        family, moves = _grown(self._board.size, tuple(others)), _moves(self._board.size)
        return union((family & moves[c][0]) << moves[c][1] & goals[c] for c in members(own))

    def infer(self, grid: Grid) -> Iterator[Inference]:
        size, masks = self._board.size, tuple([grid.masks[cell] for cell in self.variables])
        moves, needed, removals = _moves(size), 0, []
        for place in range(len(masks) - 1, -1, -1):
            before, earlier, gone = _grown(size, masks[:place]), 0, 0
            for candidate in members(masks[place]):
                without, step = moves[candidate]
                if fillings := (needed or self._goals[candidate]) >> step & without & before:
                    earlier |= fillings
                else:
                    gone |= 1 << candidate
            if not (needed := earlier):
                yield Inference(BROKEN, worded(self._words, grid.masks))
                return
            removals += [(self.variables[place], gone)] * bool(gone)
        if removals:
            yield Inference(tuple(removals), worded(self._words, grid.masks), partial(self._ideas, grid.masks))

    def _ideas(self, masks: Masks, wanted: Removals) -> list[Removals]:
        """All at once if the fillings can be listed, or else a cell at a time."""
        few = self._fillings(masks, self._goals).bit_count() <= _MOST_LISTED
        return [wanted] if few else [(cut,) for cut in wanted]

    def _words(self, masks: Masks, wanted: Removals) -> Wording:
        board, name, fillings = self._board, self._count[0].name(), self._fillings(masks, self._goals)
        opening = f"{capital(name)} counts a shade in the same cells."
        if not wanted:
            return self._equation.told(f"{opening} But {self._miss(masks)}.", f" cannot be made with {name}")
        if fillings.bit_count() <= _MOST_LISTED:
            ways = listed((f"({self._spelled(filling)})" for filling in members(fillings)), "or")
            return self._equation.told(f"{opening} The candidates meet both only as {ways}.", f", with {name}")
        misses: dict[str, list[tuple[int, int]]] = {}
        for cell, mask in wanted:
            digits = [mask & board.spread(1 << rank) for rank in members(board.ranks(mask))]
            for cut in digits if cell in self._count[0].total.target else [mask]:
                misses.setdefault(self._miss(supposing(masks, cell, cut)), []).append((cell, cut))
        cases = (f"If {were(board, merged(cuts))}, then {miss}." for miss, cuts in misses.items())
        return self._equation.told(" ".join([opening, *cases]), f", with {name}")

    def _miss(self, masks: Masks) -> str:
        """What the count leaves for the total."""
        board, family = self._board, self._fillings(masks, self._counting)
        if not family:
            return "that count could not be met"
        shaded = tuple(int(candidate >= board.size) for candidate in members(board.full))
        counts, made = (
            numbers(total for total, own in _by_total(table).items() if own & family)
            for table in (shaded, self._equation.total.tables[0])
        )
        which = f"{counts} of the {len(self.variables)} cells would be {board.shade_word(True)}"
        return f"{which}, and different digits would make only {made}"

    def _spelled(self, filling: int) -> str:
        board, held = self._board, dict[bool, list[int]]()
        for shaded, rank in product((True, False), range(board.size)):
            if filling // 3**rank % 3 == 1 + shaded:
                held.setdefault(shaded, []).append(board.digits[rank])
        return ", ".join(f"{board.shade_word(shaded)} {addition(digits)}" for shaded, digits in held.items())
