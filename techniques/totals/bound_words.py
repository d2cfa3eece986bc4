"""Sentences on a total's last cell, its least and greatest, and its parity."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Masks, Removals
from stepsolver.techniques.totals import words
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.equation_words import span_of, worked
from stepsolver.techniques.totals.sums import Part, Sum
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import listed, named, numbers, options

_LIMITS = ("at most ", "at least ")


class Gap(NamedTuple):
    """Open cells that would complete the 2x2 block at `corner`, and the least that it costs a total to break it."""

    cells: tuple[int, ...]
    corner: int
    cost: int


def _sides(equation: Equation, amounts: dict[int, int], limits: Sequence[str] = ("", "")) -> list[str]:
    """What some cells add, a clause for each side of the equation."""
    clauses = []
    for sign, limit in zip((1, -1), limits, strict=True):
        if cells := sorted(cell for cell in amounts if equation.sign(cell) == sign):
            amount = limit + worked([sign * amounts[cell] for cell in cells])
            counting = equation.total.counts and sign > 0
            so_far = "" if limit or len(amounts) == len(equation.cells) else " so far"
            clauses.append(f"the count{so_far} is {amount}" if counting else equation.gives(cells, amount))
    return clauses


def last_cell(equation: Equation, amounts: dict[int, tuple[int, ...]], wanted: Removals) -> Wording:
    total, known = equation.total, {cell: some[0] for cell, some in amounts.items() if not some[1:]}
    if len(known) == len(amounts):
        return equation.told(f"But {joined(_sides(equation, known))}.")
    (last,) = amounts.keys() - known.keys()
    sign, made = equation.sign(last), sum(known.values())
    low, high = sorted((sign * (total.low - made), sign * (total.high - made)))
    possible = [sign * amount for amount in equation.tables[last]]
    left = f"at most {high}" if low <= min(possible) else f"at least {low}"
    if total.negate or low == high or (min(possible) < low and high < max(possible)):
        left = "anything but " * total.negate + span_of(low, high)
    opening = f"Now {joined(_sides(equation, known))}, which leaves" if known else "That leaves"
    lacking = "" if wanted else f" But {equation.gives([last], numbers(sign * a for a in amounts[last]))}."
    cause = f" leaves {left} for its last cell" if sign > 0 else f" comes to {left}"
    return equation.told(f"{opening} {left} for {equation.subject([last])}.{lacking}", cause)


def bounds(equation: Equation, layout: Sum, masks: Masks, rising: bool, wanted: Removals) -> Wording:
    """What the other parts leave for the one that loses candidates, or else what all leave to spare."""
    if stuck := [part for part in layout.parts if not part.amounts(masks)]:
        return equation.told(f"But {listed(words.reach(equation, layout, masks, stuck[:1]))}.")
    board, limit = equation.board, {part: part.amounts(masks)[rising - 1] for part in layout.parts}
    room = equation.total.high - sum(limit.values()) if rising else sum(limit.values()) - equation.total.low
    touched = {cell: part for cell, _ in wanted for part in layout.parts if cell in part.cells}
    misses: dict[tuple[int, str], list[int]] = {}
    for cell, mask in (cut for cut in wanted if touched[cut[0]].cells[1:]):
        made = _extreme(equation, touched[cell], [*masks[:cell], mask, *masks[cell + 1 :]], rising)
        misses.setdefault((mask, made), []).append(cell)
    cases = [
        f"If {named(board, own, 'or')} were {options(board, m)}, then {made}." for (m, made), own in misses.items()
    ]
    if len({*touched.values()}) != 1 or (equation.total.counts and equation.sign(wanted[0][0]) > 0):
        text = f"{'Now' if wanted else 'But'} {extremes(equation, layout.parts, masks, rising) or 'nothing counts yet'}"
        stray = f" No cell can be more than {room} from its limit." * (room > 0 and not cases)
        return equation.told(" ".join([f"{text}, which {_spare(room)}.{stray}", *cases]), f" {_spare(room)}")
    part, sign = touched[wanted[0][0]], equation.sign(wanted[0][0])
    left = f"{_LIMITS[rising != (sign > 0)]}{sign * (limit[part] + (room if rising else -room))}"
    others = extremes(equation, [other for other in layout.parts if other is not part], masks, rising)
    opening = [f"Now {others or 'no other cell need count'}, so {equation.gives(part.cells, left, 'must')}."] * bool(
        others or not cases
    )
    cause = f" leaves {left} for {equation.subject(part.cells)}" if sign > 0 else f" comes to {left}"
    return equation.told(" ".join(opening + cases), cause)


def blocks(equation: Equation, start: str, shaded: bool, rising: bool, gaps: Sequence[Gap], room: int) -> Wording:
    """`start` gives the limits without the 2x2 rule."""
    board, lost = equation.board, worked([gap.cost for gap in gaps])
    needs = joined([f"{named(board, gap.cells, 'or')} (the block at {board.names[gap.corner]})" for gap in gaps])
    text = f"Now {start}. " * bool(start) + f"But the 2x2 rule makes one cell {board.shade_word(not shaded)} "
    text += f"in {needs}. That {'adds' if rising else 'takes off'} at least {lost}, which {_spare(room)}."
    wording = equation.told(text, f", with the 2x2 rule, {_spare(room)}")
    return wording._replace(marks=wording.marks._replace(areas=tuple(gap.cells for gap in gaps)))


def _spare(room: int) -> str:
    return f"misses by {-room}" if room < 0 else f"leaves {room or 'nothing'} to spare"


def extremes(equation: Equation, parts: Sequence[Part], masks: Masks, rising: bool) -> str:
    """The least or the greatest of some parts. That a cell which is never negative adds at least 0 goes unsaid."""
    end, counts = min if rising else max, equation.total.counts
    telling = [part for part in parts if counts or end(part.amounts(masks)) or end(equation.tables[part.cells[0]])]
    lone = [part for part in telling if not part.cells[1:]]
    open_sides = {equation.sign(part.cells[0]) for part in lone if part.amounts(masks)[1:]}
    limits = [_LIMITS[rising == (sign > 0)] * (sign in open_sides) for sign in (1, -1)]
    clauses = [_extreme(equation, part, masks, rising) for part in telling if part.cells[1:]]
    return joined(clauses + _sides(equation, {p.cells[0]: p.amounts(masks)[rising - 1] for p in lone}, limits))


def _extreme(equation: Equation, part: Part, masks: Masks, rising: bool) -> str:
    if not (amounts := part.amounts(masks)):
        return f"{equation.subject(part.cells)} would repeat a digit"
    sign, amount = equation.sign(part.cells[0]), amounts[rising - 1]
    way = (words.ways_of(equation, part, masks, 1 << amount - part.group.base) or [(amount,)])[0]
    made = worked([sign * own for own in way if own or not equation.board.low])
    return f"{equation.subject(part.cells)}, all different, make {_LIMITS[rising == (sign > 0)]}{made}"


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
    text = f"Now {f'{known}, so ' if known else ''}what {equation.subject(last)} adds must be {needed}."
    return equation.told(text, f" leaves an {needed} amount")
