"""Sentences on a total's last cell, its least and greatest, and its parity."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks, Removals
from stepsolver.techniques.totals import words
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.equation import Equation, amounts_in
from stepsolver.techniques.totals.equation_words import span_of, worked
from stepsolver.techniques.totals.groups import totals_of
from stepsolver.words.phrases import listed, named, numbers, options


def limit_words(rising: bool) -> tuple[str, str]:
    """How to speak of the left-hand side's limit, and of the right-hand side's."""
    return ("at least ", "at most ") if rising else ("at most ", "at least ")


def _sides(equation: Equation, amounts: dict[int, int], limits: tuple[str, str] = ("", "")) -> str:
    """What some cells add, a clause for each side of the equation."""
    clauses = []
    for sign, limit in zip((1, -1), limits, strict=True):
        if cells := [cell for cell in amounts if equation.sign(cell) == sign]:
            amount = limit + worked([sign * amounts[cell] for cell in cells])
            counting = equation.total.counts and sign > 0
            so_far = "" if limit or len(amounts) == len(equation.cells) else " so far"
            clauses.append(f"the count{so_far} is {amount}" if counting else equation.gives(cells, amount))
    return listed(clauses)


def last_cell(equation: Equation, amounts: dict[int, tuple[int, ...]], wanted: Removals) -> Wording:
    total, known = equation.total, {cell: some[0] for cell, some in amounts.items() if not some[1:]}
    if len(known) == len(amounts):
        return equation.told(f"But {_sides(equation, known)}.")
    (last,) = amounts.keys() - known.keys()
    sign, made = equation.sign(last), sum(known.values())
    low, high = sorted((sign * (total.low - made), sign * (total.high - made)))
    possible = [sign * amount for amount in equation.tables[last]]
    left = f"at most {high}" if low <= min(possible) else f"at least {low}"
    if total.negate or low == high or (min(possible) < low and high < max(possible)):
        left = "anything but " * total.negate + span_of(low, high)
    opening = f"Now {_sides(equation, known)}, which leaves" if known else "That leaves"
    lacking = "" if wanted else f" But {equation.gives([last], numbers(sign * a for a in amounts[last]))}."
    return equation.told(f"{opening} {left} for {equation.subject([last])}.{lacking}")


def bounds(equation: Equation, extremes: dict[int, int], room: int, rising: bool, wanted: Removals) -> Wording:
    total, limits = equation.total, limit_words(rising)
    if not wanted:
        return equation.told(f"But {_sides(equation, extremes, limits)}, {_spare(room)}.")
    cell = wanted[0][0]
    if wanted[1:] or len(extremes) == 1 or (total.counts and cell not in total.target):
        move = f"rise more than {room} above its least" if rising else f"fall more than {room} below its greatest"
        limit = f" No cell can {f'be more than {room} from its limit' if total.target else move}." * bool(room)
        return equation.told(f"Now {_sides(equation, extremes, limits)}, {_spare(room)}.{limit * (not total.counts)}")
    sign, others = equation.sign(cell), {other: amount for other, amount in extremes.items() if other != cell}
    left = f"{limits[sign > 0]}{sign * (extremes[cell] + (room if rising else -room))}"
    return equation.told(f"Now {_sides(equation, others, limits)}, which leaves {left} for {equation.subject([cell])}.")


def _spare(room: int) -> str:
    return f"which misses by {-room}" if room < 0 else f"which leaves {room or 'nothing'} to spare"


def parity(equation: Equation, odd: Sequence[int], wanted: Removals) -> Wording:
    last = [cell for cell, _ in wanted]
    even = [cell for cell in equation.cells if cell not in (*odd, *last)]
    known = listed(
        f"{equation.subject(cells)} {f'add {word} amounts' if len(cells) > 1 else f'adds an {word} amount'}"
        for cells, word in ((odd, "odd"), (even, "even"))
        if cells
    )
    if not last:
        return equation.told(f"But {known}, which gives the wrong parity.")
    needed = "odd" if (equation.total.low + len(odd)) % 2 else "even"
    return equation.told(f"Now {f'{known}, so ' if known else ''}what {equation.subject(last)} adds must be {needed}.")


def crowded(equation: Equation, masks: Masks, rising: bool, wanted: Removals) -> Wording:
    """Where the spare alone does not show a removal, the nearest miss of each such cell is worked out."""
    text, room = _extremes(equation, masks, rising)
    sentences, misses = list[str](), dict[tuple[str, int], list[int]]()
    for cell, mask in wanted:
        table = equation.tables[cell]
        nearest = (min if rising else max)(members(mask), key=table.__getitem__)
        alone = (cell,) in equation.layout
        if not alone:
            supposed = [*masks[:cell], 1 << nearest, *masks[cell + 1 :]]
            made, missed = _extremes(equation, supposed, rising)
            further = f" or {'more' if rising == (equation.sign(cell) > 0) else 'less'}" * bool(
                amounts_in(table, mask)[1:]
            )
            misses.setdefault((f"{options(equation.board, 1 << nearest)}{further}, then {made}", missed), []).append(
                cell
            )
        elif not sentences:
            sentences.append(f"Now {text}, {_spare(room)}.")
    for (made, missed), cells in misses.items():
        sentences.append(f"If {named(equation.board, cells, 'or')} were {made}, {_spare(missed)}.")
    return equation.told(" ".join(sentences) or f"But {text}, {_spare(room)}.")


def _extremes(equation: Equation, masks: Masks, rising: bool) -> tuple[str, int]:
    """The least or the greatest of each group, and what the total then has to spare."""
    clauses, made = [], 0
    for part in equation.sum.parts:
        sign, totals = equation.sign(part.cells[0]), members(totals_of(part.group, part.read(masks), ANY))
        if not totals:
            return f"{equation.subject(part.cells)} would repeat a digit", -1
        amount, limit = totals[rising - 1] + part.group.base, limit_words(rising)[sign < 0]
        made += amount
        if part.cells[1:]:
            way = (words.ways_of(equation, part, masks, 1 << totals[rising - 1]) or [(amount,)])[0]
            clauses.append(
                f"{equation.subject(part.cells)}, all different, make {limit}{worked([sign * a for a in way])}"
            )
        else:
            clauses.append(equation.gives(part.cells, f"{limit * bool(totals[1:])}{sign * amount}"))
    return listed(clauses), equation.total.high - made if rising else made - equation.total.low
