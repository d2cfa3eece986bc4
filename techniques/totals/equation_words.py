"""A total as the reader meets it: its statement, and the names of its cells and sums."""

from collections.abc import Iterable, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Table, Total
from stepsolver.model.rules import Rules
from stepsolver.words.phrases import capital, named

_MOST_NAMED = 6
_MOST_TERMS = 8


class StatedTotal:
    """Sentences show a `target` cell on the right-hand side, with its sign turned back."""

    def __init__(self, rules: Rules, total: Total) -> None:
        self.rules, self.board, self.total, self.cells = rules, rules.board, total, total.cells
        self.tables = dict(zip(total.cells, total.tables, strict=True))
        self.exact = total.exact

    def sign(self, cell: int) -> int:
        return -1 if cell in self.total.target else 1

    def told(self, argument: str, cause: str = "") -> Wording:
        """`cause` follows the total's name."""
        return Wording(f"{self.statement()} {argument}".strip(), self.marks(), cause=self.name() + cause)

    def name(self) -> str:
        return self.total.source.name

    def marks(self) -> Marks:
        return Marks(cells=self.cells)

    def statement(self) -> str:
        total, name = self.total, self.total.source.name
        amount, must = span_of(total.low, total.high), "must not" if total.negate else "must"
        if total.target and not total.counts and (formula := self.formula()):
            return f"{capital(name)} needs {formula}."
        if total.target:
            amount = self._target()
        if total.counts:
            return f"For {name}, the number of {total.measure} {must} {'equal' if total.target else 'be'} {amount}."
        if total.target:
            cells = self.subject(sorted({*self.cells} - {*total.target}))
            return f"For {name}, the {total.measure} in {cells} {must} total {amount}."
        if total.measure in ("digits", "values"):
            return f"{capital(name)} {must} total {amount}."
        return f"The {total.measure} of {name} {must} total {amount}."

    def _target(self) -> str:
        """A pill that is among the cells that it totals has its own digits taken off its number."""
        cells = self.total.target
        times = {-times for cell in cells for times, _ in lines_of(self.board, self.tables[cell])}
        if cells[1:] and times & {9, 11}:
            return f"what {self.subject(cells)} make: the number that they spell, less what they add themselves"
        return f"the {'sum of' if cells[1:] and 10 not in times else 'number in'} {self.subject(cells)}"

    def formula(self) -> str:
        """As in "r1c2 + r1c3 = r1c1 + 4"; empty unless the cells are few and each adds a multiple of its value."""
        if not self.exact or len(self.cells) > _MOST_TERMS:
            return ""
        sides: tuple[list[str], list[str]] = ([], [])
        for cell, table in self.tables.items():
            if not (times := multiple(self.board.values, table) or multiple(self.board.digits, table)):
                return ""
            sides[times < 0].append(multiplied(times, self.board.names[cell]))
        return balance(*sides, self.total.low)

    def subject(self, cells: Sequence[int]) -> str:
        """Some of the cells, by name if they are few."""
        if len(cells) <= _MOST_NAMED:
            return named(self.board, cells)
        if len(cells) == len(self.cells):
            return f"its {len(cells)} cells"
        return self.many(cells)

    def many(self, cells: Sequence[int]) -> str:
        """Too many cells to name, by where they lie."""
        bits = bitset(cells)
        house = next((house for house in self.rules.houses if not bits & ~house.bits), None)
        return f"its {len(cells)} cells " + (f"in {house.name}" if house else f"from {self.board.names[cells[0]]}")

    def gives(self, cells: Sequence[int], amount: str, modal: str = "") -> str:
        """As in "r1c1 is 4", "r1c1 and r1c2 make 9" and, with a `modal`, "r1c1 must be 4"."""
        if self.total.counts and self.sign(cells[0]) > 0:
            return f"the count in {self.subject(cells)} {f'{modal} be' if modal else 'is'} {amount}"
        table = tuple(self.sign(cells[0]) * amount for amount in self.tables[cells[0]])
        verbs = {self.board.values: ("is worth", "be worth"), self.board.digits: ("is", "be")}
        verb, bare = ("make", "make") if cells[1:] else verbs.get(table, ("adds", "add"))
        return f"{self.subject(cells)} {f'{modal} {bare}' if modal else verb} {amount}"

    def written_out(self) -> str:
        """The equation in digits. In each shade, every cell must add a multiple of its digit and a constant."""
        board, sides, constant = self.board, (list[str](), list[str]()), 0
        for table in dict.fromkeys(self.total.tables):
            cells = [cell for cell, own in self.tables.items() if own == table]
            (light, light_more), (dark, dark_more) = lines_of(board, table)
            where = self.many(cells) if cells[_MOST_NAMED:] else named(board, cells)
            constant += len(cells) * (both := min(light_more, dark_more, key=abs))
            terms = [(light, f"(the digits in {where})")] if light == dark else []
            if light == dark and len(cells) <= _MOST_TERMS:
                terms = [(light, board.names[cell]) for cell in cells]
            for shaded, times, more in ((False, light, light_more - both), (True, dark, dark_more - both)):
                shade = board.shade_word(shaded)
                digits = f"(the {shade} digits in {where})" if cells[1:] else f"({where} if {shade})"
                count = f"(the number of {shade} cells in {where})" if cells[1:] else f"(1 if {where} is {shade})"
                terms += [(times * (light != dark), digits), (more, count)]
            for times, text in terms:
                sides[times < 0].extend([multiplied(times, text)] * bool(times))
        low, high = self.total.low - constant, self.total.high - constant
        if low == high:
            return balance(*sides, low)
        return f"{' - '.join([' + '.join(sides[0]) or '0', *sides[1]])} = {span_of(low, high)}"


def lines_of(board: Board, table: Table) -> list[tuple[int, int]]:
    """For each shade in which a table adds a multiple of the digit and a constant, those two numbers."""
    found = []
    for half in (table[: board.size], table[-board.size :]):
        times = half[-1] - half[-2]
        if len(more := {amount - times * digit for digit, amount in enumerate(half, board.low)}) == 1:
            found.append((times, more.pop()))
    return found


def multiple(unit: Table, table: Table) -> int:
    """How many times `unit` a table is; 0 if it is no multiple of it."""
    index = max(range(len(unit)), key=lambda candidate: abs(unit[candidate]))
    times = table[index] // unit[index]
    return times if table == tuple(times * amount for amount in unit) else 0


def span_of(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def with_remainder(amount: int, modulus: int) -> str:
    """As in "an odd number" and "1 more than a multiple of 3"."""
    if modulus == 2:
        return f"an {'odd' if amount % 2 else 'even'} number"
    return f"{amount % modulus} more than " * bool(amount % modulus) + f"a multiple of {modulus}"


def multiplied(times: int, text: str) -> str:
    """A term without its sign."""
    return f"{abs(times)}*" * (abs(times) > 1) + text


def balance(left: Sequence[str], right: Sequence[str], constant: int) -> str:
    """The equation `left - right = constant`, with nothing subtracted where that can be helped."""
    if not left or (right and constant < 0):
        left, right, constant = right, left, -constant
    return f"{' + '.join(left) or 0} = {' + '.join([*right, str(constant)] if constant or not right else right)}"


def addition(amounts: Iterable[int]) -> str:
    """As in "1+2+6" and "7+2-4"."""
    ordered = sorted(amounts, key=lambda amount: (amount < 0, abs(amount)))
    return "".join(f"{amount:+}" for amount in ordered).removeprefix("+")


def worked(amounts: Sequence[int]) -> str:
    """As in "1+2+6 = 9"; just the result if there is nothing to show or too much."""
    shown = [amount for amount in amounts if amount or amounts.count(0) == 1]
    telling = 1 < len(shown) < 10 and (max(map(abs, shown)) > 1 or len(shown) == len(amounts) < 4)
    return f"{addition(shown)} = " * telling + str(sum(shown))
