"""A total of one shade's digits, where a clue keeps those digits from repeating though their cells do not all see."""

from collections.abc import Iterator
from functools import cached_property

from stepsolver.engine.propagator import Propagator
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.primitives import Cases, Primitive, Source, Table, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals.bounds import CrowdedBounds
from stepsolver.techniques.totals.combinations import Combinations, combinations_of
from stepsolver.techniques.totals.digit_counts import counted_digit
from stepsolver.techniques.totals.equation import Equation, equations
from stepsolver.techniques.totals.groups import OneShade, is_one_shade
from stepsolver.techniques.totals.lookahead import required_digits
from stepsolver.techniques.totals.sums import Layout, Sum

_FREE, _ONCE, _ALONE = range(3)
"""A counted digit may repeat; or is counted at most once; or is then in no other cell at all."""


def propagators(rules: Rules) -> Iterator[Propagator]:
    board = rules.board
    for plain in equations(rules):
        total = plain.total
        if total.counts or total.negate or not is_one_shade(board.size, total.tables) or not plain.layout[1:]:
            continue
        shaded, cells = any(total.tables[0][board.size :]), bitset(total.cells)
        for stated in rules.by_clue.values():
            over = [rule for rule in stated if isinstance(rule, Total | Cases) and not cells & ~bitset(rule.cells)]
            bans = (max(_ban(board, rule, cells, c) for rule in over) for c in members(board.shade_mask(shaded)))
            if over and (ban := min(bans)):
                equation = Unrepeated(rules, total, over[0].source, shaded, ban == _ALONE)
                yield UnrepeatedCombinations(equation, combinations_of(plain))
                yield from (form for form in required_digits(equation) if not form.crosses)
                break


def _ban(board: Board, rule: Primitive, cells: int, candidate: int) -> int:
    """What a primitive says of some cells once one of them is this candidate."""
    if isinstance(rule, Cases):
        bans = (
            max((_ban(board, inner, cells, candidate) for inner in case.then), default=_FREE)
            for case in rule.cases
            if cells & ~bitset(cell for cell, mask in case.needs if not mask >> candidate & 1)
        )
        return min(bans, default=_ALONE)
    if not isinstance(rule, Total) or rule.high > 1 or cells & ~bitset(rule.cells):
        return _FREE
    if not (mask := counted_digit(board, rule)) >> candidate & 1:
        return _FREE
    return _ALONE if mask.bit_count() > 1 else _ONCE


class OnceEach(OneShade):
    """The digits that are not counted may repeat each other and, unless `alone`, the counted ones."""

    def __init__(self, size: int, tables: tuple[Table, ...], alone: bool) -> None:
        super().__init__(size, tables)
        self._whole_house, self._bars_uncounted = False, alone


class Unrepeated(Equation):
    """All its cells are one group, by the clue `ban`."""

    def __init__(self, rules: Rules, total: Total, ban: Source, shaded: bool, alone: bool) -> None:
        super().__init__(rules, total)
        self.clues, self.capping, self._ban, self._shaded = cited(total, ban), [], ban, shaded
        self.bars_uncounted = alone

    @cached_property
    def layout(self) -> Layout:
        return (self.cells,)

    def sum_over(self, layout: Layout) -> Sum:
        found, group = super().sum_over(layout), OnceEach(self.board.size, self.total.tables, self.bars_uncounted)
        found.parts[0] = found.parts[0]._replace(group=group)
        return found

    def clues_with(self, layout: Layout) -> tuple[int, ...]:
        return self.clues

    def statement(self) -> str:
        why = "" if self._ban.clue == self.total.source.clue else f", by {self._ban.name}"
        digits = f"{self.board.shade_word(self._shaded)} digit"
        ban = f"Each {digits} is in just one of its cells" if self.bars_uncounted else f"No {digits} repeats there"
        return f"{super().statement()} {ban}{why}."


class UnrepeatedCombinations(Combinations):
    def __init__(self, equation: Unrepeated, plain: Combinations) -> None:
        super().__init__(equation)
        self.easier = (*plain.forms, CrowdedBounds(equation))
