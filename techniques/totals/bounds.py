"""The easy things to say about a total: its last cell, its least and greatest, and its parity."""

from functools import lru_cache

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import Table
from stepsolver.techniques.totals import ways
from stepsolver.techniques.totals.equation import Equation, span_of, worked
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.groups import totals_of
from stepsolver.techniques.totals.sums import Part, goal_between
from stepsolver.words.phrases import listed, options

LAST_CELL = Technique(
    "total-last-cell",
    "Last cell of a total",
    1.6,
    "When all but one of the cells in a total are known, subtract them. What is left over belongs to the last cell.",
)
COUNT_BOUNDS = Technique(
    "count-bounds",
    "Count bounds",
    1.9,
    "A count is at least the number of cells known to match, and at most the number that still can. "
    "When the clue sits at one of those limits, all the undecided cells go the same way.",
)
TOTAL_BOUNDS = Technique(
    "total-bounds",
    "Least and greatest total",
    2.4,
    "Add up the smallest candidates of a total, and see how much the clue leaves to spare. No cell can rise by more "
    "than that. The same works downward from the largest candidates, and can decide a cell's sign.",
)
TOTAL_PARITY = Technique(
    "total-parity",
    "Parity of a total",
    2.7,
    "A total is odd exactly when it has an odd number of odd parts, whatever their signs. "
    "When all the cells but one are known to be odd or even, the last one is too.",
)
CROWDED_BOUNDS = Technique(
    "crowded-bounds",
    "Least and greatest among different digits",
    2.8,
    "Cells that see each other cannot all take the smallest digit: three of them make at least 1+2+3. "
    "That tightens the least and the greatest that a total can be.",
)


@lru_cache(maxsize=1 << 14)
def amounts_in(table: Table, mask: int) -> tuple[int, ...]:
    """The different amounts that these candidates add, least first."""
    return tuple(sorted({table[candidate] for candidate in members(mask)}))


@lru_cache(maxsize=1 << 12)
def _between(table: Table, low: int, high: int) -> int:
    return bitset(candidate for candidate, amount in enumerate(table) if low <= amount <= high)


class EasyForm(Watcher):
    used = "ladder"

    def __init__(self, equation: Equation, technique: Technique) -> None:
        self.equation, self.technique = equation, technique
        self.cells, self.clues, self.cost = equation.cells, equation.clues, 2 + len(equation.cells)

    def amounts(self, masks: Masks) -> list[tuple[int, ...]]:
        return [amounts_in(table, masks[cell]) for cell, table in self.equation.tables.items()]

    def sides(self, amounts: dict[int, int], words: tuple[str, str] = ("", "")) -> list[str]:
        """What some cells add, a clause for each side of the equation."""
        equation, clauses = self.equation, []
        for sign, word in zip((1, -1), words, strict=True):
            if cells := [cell for cell in amounts if equation.sign(cell) == sign]:
                amount = word + worked([sign * amounts[cell] for cell in cells])
                counting = equation.total.counts and sign > 0
                clauses.append(f"the count is {amount}" if counting else equation.gives(cells, amount))
        return clauses


class LastCell(EasyForm):
    """When every other cell adds a known amount, the last must add what is left."""

    def narrow(self, masks: Masks) -> Cuts | None:
        total, amounts = self.equation.total, self.amounts(masks)
        undecided = [index for index, some in enumerate(amounts) if len(some) > 1] or [0]
        if len(undecided) > 1:
            return ()
        (last,) = undecided
        known = sum(some[0] for some in amounts) - amounts[last][0]
        inside, cell = _between(total.tables[last], total.low - known, total.high - known), self.cells[last]
        gone = masks[cell] & (inside if total.negate else ~inside)
        return None if gone == masks[cell] else ((cell, gone),) if gone else ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation = self.equation
        known = {cell: some[0] for cell, some in zip(self.cells, self.amounts(masks), strict=True) if len(some) == 1}
        last = [cell for cell in self.cells if cell not in known]
        if not last:
            return equation.reason(f"But {listed(self.sides(known))}.")
        lacking = "" if wanted else ", and nothing there fits"
        if not known and equation.exact and not equation.total.target and not equation.total.counts:
            return equation.reason(f"Here {equation.subject(last)} alone must make {equation.total.low}{lacking}.")
        clauses = listed(self.sides(known)).replace("the count is", "the cells decided so far count")
        so_far = f"Now {clauses}, which leaves" if known else "That leaves"
        return equation.reason(
            f"{so_far} {self._left(last[0], sum(known.values()))} for {equation.subject(last)}{lacking}."
        )

    def _left(self, cell: int, known: int) -> str:
        """What the last cell may add."""
        total, sign = self.equation.total, self.equation.sign(cell)
        low, high = sorted((sign * (total.low - known), sign * (total.high - known)))
        amounts = [sign * amount for amount in self.equation.tables[cell]]
        if total.negate or low == high or (min(amounts) < low and high < max(amounts)):
            return "anything but " * total.negate + span_of(low, high)
        return f"at most {high}" if low <= min(amounts) else f"at least {low}"


class Bounds(EasyForm):
    """No cell can rise further above its least than the total has to spare over all the leasts; nor fall likewise."""

    def narrow(self, masks: Masks) -> Cuts | None:
        return self._cuts(masks, True, True)

    def _cuts(self, masks: Masks, rising: bool, falling: bool) -> Cuts | None:
        total, amounts = self.equation.total, self.amounts(masks)
        spare, slack = total.high - sum(some[0] for some in amounts), sum(some[-1] for some in amounts) - total.low
        if (rising and spare < 0) or (falling and slack < 0):
            return None
        cuts = []
        for cell, table, some in zip(self.cells, total.tables, amounts, strict=True):
            low, high = some[-1] - slack if falling else some[0], some[0] + spare if rising else some[-1]
            if some[0] < low or some[-1] > high:
                if not (kept := masks[cell] & _between(table, low, high)):
                    return ()  # The bounds hold, but fall in a gap: that is an argument for the combinations.
                cuts.append((cell, masks[cell] ^ kept))
        return tuple(cuts)

    def _directions(self, masks: Masks, wanted: Cuts | None) -> list[bool]:
        """Whether the argument starts from the least total (True), the greatest (False), or both."""
        rising = self._cuts(masks, True, False)
        if wanted is None or rising is None:
            return [rising is None]
        too_high = dict(rising)
        high = any(mask & too_high.get(cell, 0) for cell, mask in wanted)
        low = any(mask & ~too_high.get(cell, 0) for cell, mask in wanted)
        return [True] * high + [False] * low

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        texts = [self._argument(masks, wanted, rising) for rising in self._directions(masks, wanted)]
        texts[1:] = [text.replace("Now", "Likewise", 1) for text in texts[1:]]
        return self.equation.reason(
            " ".join(texts), "The least and the greatest that its cells can make allow no more."
        )

    def _argument(self, masks: Masks, wanted: Cuts | None, rising: bool) -> str:
        equation, total = self.equation, self.equation.total
        extremes = {c: some[0 if rising else -1] for c, some in zip(self.cells, self.amounts(masks), strict=True)}
        words = limit_words(rising)
        if wanted is None:
            return f"But {listed(self.sides(extremes, words))}."
        room = total.high - sum(extremes.values()) if rising else sum(extremes.values()) - total.low
        cell = wanted[0][0]
        if len(wanted) > 1 or len(extremes) == 1 or (total.counts and cell not in total.target):
            aims = {aim: extremes[aim] for aim in total.target}
            from_nothing = rising and not any(amount for own, amount in extremes.items() if own not in aims)
            if from_nothing and not total.counts and not aims.keys() & dict(wanted):
                known = listed(self.sides(aims, words))
                return f"Now {f'{known}, so ' if known else ''}no one cell can add more than {room}."
            return f"Now {listed(self.sides(extremes, words))}, {_spare(equation, room, rising)}."
        sign = equation.sign(cell)
        limit = sign * (extremes.pop(cell) + (room if rising else -room))
        left = f"{words[sign > 0]}{limit} for {equation.subject([cell])}"
        return f"Now {listed(self.sides(extremes, words))}, which leaves {left}."


def _spare(equation: Equation, room: int, rising: bool) -> str:
    """What a total has to spare, and what that means for any one cell."""
    if not room:
        return "which leaves nothing to spare"
    move = "stray further than that from its limit" if equation.total.target else None
    move = move or (f"rise more than {room} above its least" if rising else f"fall more than {room} below its greatest")
    return f"which leaves {room} to spare" + f". No cell can {move}" * (not equation.total.counts)


def limit_words(rising: bool) -> tuple[str, str]:
    """How to speak of the left-hand side's limit, and of the right-hand side's."""
    return ("at least ", "at most ") if rising else ("at most ", "at least ")


class Parity(EasyForm):
    """An exact total fixes the parity of one cell when all the others have a known parity."""

    def __init__(self, equation: Equation) -> None:
        super().__init__(equation, TOTAL_PARITY)
        self._odd = {cell: _odd_in(table) for cell, table in equation.tables.items()}

    def narrow(self, masks: Masks) -> Cuts | None:
        parity, last = self.equation.total.low, None
        for cell, odd in self._odd.items():
            if not masks[cell] & ~odd:
                parity += 1
            elif masks[cell] & odd:
                if last is not None:
                    return ()
                last = cell
        if last is None:
            return None if parity % 2 else ()
        return ((last, masks[last] & (~self._odd[last] if parity % 2 else self._odd[last])),)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, last = self.equation, wanted[0][0] if wanted else None
        odd = [cell for cell in self.cells if cell != last and masks[cell] & self._odd[cell]]
        even = [cell for cell in self.cells if cell != last and cell not in odd]
        known = listed(
            f"{equation.subject(cells)} {f'add {word} amounts' if len(cells) > 1 else f'adds an {word} amount'}"
            for cells, word in ((odd, "odd"), (even, "even"))
            if cells
        )
        if last is None:
            return equation.reason(f"But {known}, which gives the wrong parity.")
        needed = "odd" if (equation.total.low + len(odd)) % 2 else "even"
        return equation.reason(
            f"Now {f'{known}, so ' if known else ''}what {equation.subject([last])} adds must be {needed}."
        )


@lru_cache(maxsize=256)
def _odd_in(table: Table) -> int:
    return bitset(candidate for candidate, amount in enumerate(table) if amount % 2)


class CrowdedBounds(EasyForm):
    """As `Bounds`, but cells that see each other take different digits."""

    def __init__(self, equation: Equation) -> None:
        super().__init__(equation, CROWDED_BOUNDS)
        self.clues, self.cost = equation.clues_with(equation.layout), 2 * equation.sum.cost
        base, span, total = equation.sum.base, equation.sum.span, equation.total
        self._goals = {
            True: goal_between(0, total.high - base, span),
            False: goal_between(total.low - base, span, span),
        }
        widest = max(max(table) - min(table) for table in total.tables)
        self._roomy = {True: self._goals[True] >> widest, False: self._goals[False] << widest}
        """The totals that leave more to spare than any one cell could use."""

    def narrow(self, masks: Masks) -> Cuts | None:
        rising, falling = self._cuts(masks, True), self._cuts(masks, False)
        return None if rising is None or falling is None else rising or falling

    def _cuts(self, masks: Masks, rising: bool) -> Cuts | None:
        """Leaves out what the ban on repeats removes with no help from the total."""
        layout = self.equation.sum
        if layout.reach(masks) & self._roomy[rising]:
            return ()
        if (cuts := layout.cuts(masks, self._goals[rising])) == () or (anyway := layout.cuts(masks, ANY)) is None:
            return ()
        crowded = dict(anyway)
        return cuts and tuple((cell, gone) for cell, mask in cuts if (gone := mask & ~crowded.get(cell, 0)))

    def _shows(self, masks: Masks, wanted: Cuts | None, rising: bool) -> bool:
        if (cuts := self._cuts(masks, rising)) is None or wanted is None:
            return cuts is None and wanted is None
        removed = dict(cuts)
        return not any(masks[cell] & mask & ~removed.get(cell, 0) for cell, mask in wanted)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        return self._shows(masks, wanted, True) or self._shows(masks, wanted, False)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, rising = self.equation, self._shows(masks, wanted, True)
        start, supposed = "But", masks
        if wanted:
            cell, mask = wanted[0]
            nearest = (min if rising else max)(members(mask), key=equation.tables[cell].__getitem__)
            start = "Now"
            if len(wanted) == 1 and any(cell in cells and len(cells) > 1 for cells in equation.layout):
                supposed = [*masks[:cell], 1 << nearest, *masks[cell + 1 :]]
                start = f"If {equation.board.names[cell]} were {options(equation.board, 1 << nearest)}, then"
        extremes = [self._extreme(part, supposed, rising) for part in equation.sum.parts]
        made = sum(amount for amount, _ in extremes)
        room = equation.total.high - made if rising else made - equation.total.low
        miss = f"which misses by {-room}" if room < 0 else f"which leaves {room or 'nothing'} to spare"
        if room < 0 and wanted and supposed is not masks and len(equation.amounts(*wanted[0])) > 1:
            miss += "; the other candidates removed miss too"
        return equation.reason(
            f"{start} {listed(text for _, text in extremes)}, {miss}.",
            f"{start} take the {'least' if rising else 'greatest'} that different digits can make, {miss}.",
        )

    def _extreme(self, part: Part, masks: Masks, rising: bool) -> tuple[int, str]:
        equation, sign = self.equation, self.equation.sign(part.cells[0])
        total = members(totals_of(part.group, part.read(masks), ANY))[0 if rising else -1]
        amount, word = total + part.group.base, limit_words(rising)[sign < 0]
        if len(part.cells) == 1:
            return amount, equation.gives(part.cells, f"{word * equation.is_open(masks, part.cells[0])}{sign * amount}")
        way = (ways.ways_of(equation, part, masks, 1 << total) or [(amount,)])[0]
        made = word + worked([sign * some for some in way])
        return amount, f"{equation.subject(part.cells)}, all different, make {made}"
