"""Sentences about one area under a rule for every area. Sets of cells, and of ranks, are integers."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from stepsolver.engine.propagator import Propagator
from stepsolver.model.bitset import lowest
from stepsolver.model.board import Board, Removals
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Areas
from stepsolver.techniques.totals.equation_words import span_of
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital, counted, numbers

_MOST_NAMED = 4


class AreaWords:
    """The area has the cells of `group`, and may take any of `room`. No area has more than `most` cells."""

    def __init__(self, board: Board, rule: Areas, most: int) -> None:
        self._board, self._rule, self._most = board, rule, most

    def name(self, group: int) -> str:
        board, cell = self._board, lowest(group)
        within = f" in {board.houses_at[cell][-1].name}" if self._rule.zones[1:] else ""
        return f"the {board.shade_word(self._rule.shaded)} area at {board.names[cell]}{within}"

    def cells_so_far(self, group: int) -> str:
        which = spots(self._board, group) if group.bit_count() <= _MOST_NAMED else f"its {group.bit_count()} cells"
        return which + (f" (counting in {self._rule.unit}ths)" if self._rule.unit > 1 else "")

    def _extent(self, group: int, room: int) -> str:
        if group == room:
            return f"{capital(self.name(group))} is complete, with {counted(group.bit_count(), 'cell')}"
        return f"{capital(self.name(group))} has room for at most {counted(min(room.bit_count(), self._most), 'cell')}"

    def too_large(self, group: int, _: Removals) -> str:
        return f"{capital(self.name(group))} has {counted(group.bit_count(), 'cell')}, but {self._cap()}."

    def _cap(self) -> str:
        rule, most = self._rule, self._most
        if rule.size and rule.size[1] == most:
            return f"may have only {most}"
        if rule.distinct and most == self._board.size:
            return f"there are only {most} different digits"
        if rule.height == "size" and most == self._board.digits[-1]:
            return f"its largest digit gives its size, and is at most {most}"
        return f"{'its total' if rule.total else 'a run of different values'} allows at most {most}"

    def too_small(self, group: int, room: int, _: Removals) -> str:
        assert self._rule.size
        return f"{self._extent(group, room)}, but needs {self._rule.size[0]}."

    def repeat(self, group: int, cell: int, rank: int, _: Removals) -> str:
        held = f"{digits(self._board, rank)} at {self._board.names[cell]}"
        return f"{capital(self.name(group))} has {held}, and repeats no digit."

    def too_few_digits(self, group: int, ranks: int, _: Removals) -> str:
        cells = counted(group.bit_count(), "cell")
        return f"{capital(self.name(group))} repeats no digit, but has only {digits(self._board, ranks)} for {cells}."

    def height(self, group: int, room: int, limit: int, rising: bool) -> str:
        if self._rule.height != "size":
            assert self._rule.height
            return f"The largest digit of {self.name(group)} is {span_of(*self._rule.height)}."
        size = self._extent(group, room)
        if rising and group != room:
            size += f", and has {limit} already"
        return f"{size}. Its largest digit is its size."

    def one_to_size(self, group: int, least: int, tallest: int | None) -> str:
        why = f"it has {counted(least, 'cell')}"
        if tallest is not None:
            why = f"{self._board.names[tallest]} is at least {least}"
        return f"{capital(self.name(group))} holds each digit from 1 to its size, and {why}."

    def lone_place(self, why: Callable[[], str], group: int, room: int, ranks: int, places: int, _: Removals) -> str:
        which = f"only {spots(self._board, places)}" if places else "none"
        among = "its cells" if group == room else "the cells that it can reach"
        wanted = numbers(self._board.digits_in(ranks)) or "such a digit"
        return f"{why()} Of {among}, {which} can give it {wanted}."

    def _different(self) -> str:
        assert self._rule.different
        return f"{span_of(*self._rule.different)} different digit{'s' * (self._rule.different[1] != 1)}"

    def has_its_digits(self, group: int, held: int, _: Removals) -> str:
        return f"{capital(self.name(group))} holds {self._different()}, and has {digits(self._board, held)} already."

    def lacks_digits(self, group: int, room: int, most: int, _: Removals) -> str:
        among = "its cells" if group == room else "the cells that it can reach"
        return f"{capital(self.name(group))} needs {self._different()}, but {among} can give it only {most}."

    def needs_new_digits(self, group: int, room: int, held: int, _: Removals) -> str:
        return (
            f"{self._extent(group, room)}, and needs {self._different()}. It has {digits(self._board, held)}, so each "
            "other cell must bring a new one."
        )

    def needs_all(self, group: int, able: int) -> str:
        return f"{capital(self.name(group))} needs {self._different()}, and can reach only {digits(self._board, able)}."

    def whole(self, group: int, _: Removals) -> str:
        return f"{capital(self.name(group))} holds consecutive whole numbers."

    def consecutive(self, group: int, room: int, cell: int, values: Sequence[int], _: Removals) -> str:
        low, high = (Fraction(value, self._rule.unit) for value in (values[0], values[-1]))
        worth = f"{self._board.names[cell]} is {'worth ' * bool(self._board.worth)}{low}{f' to {high}' * (low != high)}"
        near = f"differ from it by {span_of(1, room.bit_count() - 1)}"
        return f"{self._extent(group, room)}, and holds consecutive values. {worth}, so the others {near}."

    def gain(self, group: int, room: int, gain: tuple[int, int], total: str) -> str:
        """`gain` is the least and the most that the rest of the room can add."""
        less, more = (Fraction(amount, self._rule.unit) for amount in gain)
        further = f"can gain {f'{less} to' if less else 'at most'} {more} from further cells"
        return f"{capital(self.name(group))} totals {total}, and {'is complete' if group == room else further}."

    def makes(self, opening: Callable[[str], str], group: int, made: Sequence[int], _: Removals) -> str:
        assert self._rule.unknown
        verb = "make" if group & group - 1 else "is worth" if self._board.worth else "is"
        return f"{opening(self._rule.unknown.name)} {capital(self.cells_so_far(group))} {verb} {numbers(made)}."

    def total(
        self,
        opening: Callable[[str], str],
        totals: Sequence[int],
        grid: Grid,
        total: Propagator,
        removals: Removals,
        wanted: Removals,
    ) -> str:
        wanted, amount = removals and (wanted or removals), span_of(totals[0], totals[-1])
        found = next(filter(None, (form.covering(grid, wanted) for form in (*total.easier, total))))
        amount = f"{self._rule.unknown.name}, which is {amount}" if self._rule.unknown else amount
        return f"{opening(amount)} {found.reason(wanted).words().text}"
