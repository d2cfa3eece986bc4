"""A total together with how it is known and how it is put into words."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations

from stepsolver.engine.watcher import Cuts, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.primitives import Source, Table, Total
from stepsolver.model.rules import Rules
from stepsolver.techniques.totals.sums import Layout, Sum, layout_of
from stepsolver.words.phrases import capital, named

LONGEST_REASON = 370
_MOST_NAMED = 5


class Equation:
    """A clue's total. Sentences show a `target` cell on the right-hand side, with its sign turned back."""

    def __init__(self, rules: Rules, total: Total) -> None:
        self.rules, self.board, self.total, self.cells = rules, rules.board, total, total.cells
        self.tables = dict(zip(total.cells, total.tables, strict=True))
        self.clues = cited(total.source)
        self.exact = total.low == total.high and not total.negate

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.rules, self.total)

    @cached_property
    def sum(self) -> Sum:
        return Sum(self.board.size, self.total, self.layout)

    @cached_property
    def reads_shades(self) -> bool:
        return any(table[: self.board.size] != table[-self.board.size :] for table in self.total.tables)

    def clues_with(self, layout: Layout) -> tuple[int, ...]:
        """The clues behind the total and behind its groups' seeing each other."""
        if self.total.distinct:
            return self.clues
        pairs = (pair for cells in layout for pair in combinations(cells, 2))
        return merged(self.clues, self.rules.sight_clues(pairs))

    def sight_from(self, cuts: Cuts) -> tuple[int, ...]:
        """The clues by which the cells of these removals see the total's cells."""
        return self.rules.sight_clues((cell, own) for cell, _ in cuts for own in self.cells)

    def at_least(self, technique: Technique) -> Technique:
        """The technique under which an argument of this kind from this equation is filed."""
        return technique

    def sign(self, cell: int) -> int:
        return -1 if cell in self.total.target else 1

    def amounts(self, cell: int, mask: int) -> list[int]:
        """What a cell can add, least first."""
        table = self.tables[cell]
        return sorted({table[candidate] for candidate in members(mask)})

    def is_open(self, masks: Masks, cell: int) -> bool:
        return len(self.amounts(cell, masks[cell])) > 1

    def reason(self, *arguments: str) -> Reason:
        """The statement and the first of these ways to argue that is short enough."""
        texts = [self._introduced(argument) for argument in arguments]
        return Reason(next((text for text in texts if len(text) < LONGEST_REASON), texts[-1]), self.marks())

    def _introduced(self, argument: str) -> str:
        """A name such as "the 15 cage at r1c1" states the total by itself."""
        total, (opener, _, rest) = self.total, argument.partition(" ")
        stated = self.exact and total.measure in ("digits", "values") and f" {total.low} " in total.source.name
        if not stated or total.target or opener == "That":
            return f"{self.statement()} {argument}"
        rest = rest if opener in ("Now", "Here", "Also,", "But") else argument[0].lower() + argument[1:]
        return f"Take {total.source.name}: {rest}" + f" That cannot total {total.low}." * (
            opener == "But" and "misses" not in rest
        )

    def marks(self) -> Marks:
        return Marks(cells=self.cells)

    def statement(self) -> str:
        total, name = self.total, self.total.source.name
        amount = span_of(total.low, total.high)
        if total.target and not total.counts and (formula := self.formula()):
            return f"{capital(name)} needs {formula}."
        if total.target:
            amount = f"the number in {self.subject(total.target)}"
        must = "must not" if total.negate else "must"
        if total.counts:
            return f"The count of {total.measure} for {name} {must} be {amount}."
        return f"The {total.measure} of {name} {must} total {amount}."

    def formula(self) -> str:
        """As in "r1c2 + r1c3 = r1c1 + 4"; empty unless the cells are few and each adds a multiple of its value."""
        if not self.exact or len(self.cells) > 8:
            return ""
        sides: tuple[list[str], list[str]] = ([], [])
        for cell, table in self.tables.items():
            if not (times := multiple(self.board.values, table) or multiple(self.board.digits, table)):
                return ""
            sides[times < 0].append(term(self.board, cell, abs(times)))
        return balance(*sides, self.total.low)

    def subject(self, cells: Sequence[int]) -> str:
        """Some of the cells, by name if they are few."""
        if len(cells) <= _MOST_NAMED:
            return named(self.board, cells)
        if len(cells) == len(self.cells):
            return f"the {len(cells)} cells"
        return self.many(cells)

    def many(self, cells: Sequence[int]) -> str:
        """Too many cells to name, by where they lie."""
        bits = bitset(cells)
        house = next((house for house in self.rules.houses if not bits & ~house.bits), None)
        return f"the {len(cells)} cells " + (f"in {house.name}" if house else f"from {self.board.names[cells[0]]}")

    def gives(self, cells: Sequence[int], amount: str) -> str:
        """As in "r1c1 is 4" and "r1c1 and r1c2 make 9"."""
        if len(cells) > 1:
            return f"{self.subject(cells)} make {amount}"
        table = tuple(self.sign(cells[0]) * amount for amount in self.tables[cells[0]])
        verb = "is" if table == self.board.digits else "has value" if table == self.board.values else "adds"
        return f"{self.subject(cells)} {verb} {amount}"


def cited(source: Source) -> tuple[int, ...]:
    return () if source.clue is None else (source.clue,)


def merged(*clues: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({clue for some in clues for clue in some}))


def multiple(unit: Table, table: Table) -> int:
    """How many times `unit` a table is; 0 if it is no multiple of it."""
    index = max(range(len(unit)), key=lambda candidate: abs(unit[candidate]))
    times = table[index] // unit[index]
    return times if table == tuple(times * amount for amount in unit) else 0


def span_of(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def term(board: Board, cell: int, times: int) -> str:
    return board.names[cell] if times == 1 else f"{times}*{board.names[cell]}"


def balance(left: Sequence[str], right: Sequence[str], constant: int) -> str:
    """The equation `left - right = constant`, with nothing subtracted where that can be helped."""
    if not left or (right and constant < 0):
        left, right, constant = right, left, -constant
    return f"{' + '.join(left)} = {' + '.join([*right, str(constant)] if constant or not right else right)}"


def addition(amounts: Iterable[int]) -> str:
    """As in "1+2+6" and "7+2-4"."""
    ordered = sorted(amounts, key=lambda amount: (amount < 0, abs(amount)))
    return "".join(f"{amount:+}" for amount in ordered).removeprefix("+")


def worked(amounts: Sequence[int]) -> str:
    """As in "1+2+6 = 9"; just the result if there is nothing to show or too much."""
    shown = [amount for amount in amounts if amount or amounts.count(0) == 1]
    return (
        f"{addition(shown)} = {sum(shown)}"
        if 1 < len(shown) < 10 and (max(map(abs, shown)) > 1 or len(shown) == len(amounts) < 4)
        else str(sum(shown))
    )
