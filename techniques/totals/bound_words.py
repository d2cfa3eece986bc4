"""Sentences on a total's last cell, its least and greatest, and its parity."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Masks, Removals
from stepsolver.techniques.totals import words
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.equation_words import span_of, worked
from stepsolver.techniques.totals.sums import Part, Sum, supposing
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import listed, named, numbers

_LIMITS = ("at most ", "at least ")
_MOST_COUNTED = 4


class Gap(NamedTuple):
    """Open cells that would complete a 2x2 `block`, and the least that it costs a total to break it."""

    cells: tuple[int, ...]
    block: tuple[int, ...]
    cost: int


def _sides(equation: Equation, amounts: dict[int, int], limits: Sequence[str] = ("", "")) -> list[str]:
    """What some cells add, a clause for each side of the equation."""
    clauses = []
    for sign, limit in zip((1, -1), limits, strict=True):
        if cells := sorted(cell for cell in amounts if equation.sign(cell) == sign):
            if equation.total.counts and sign > 0:
                so_far = "" if limit or len(amounts) == len(equation.cells) else " so far"
                which = [cell for cell in cells if amounts[cell]]
                shown = f" ({named(equation.board, which)})" * (0 < len(which) <= _MOST_COUNTED)
                clauses.append(f"the count{so_far} is {limit}{sum(amounts[cell] for cell in cells)}{shown}")
            else:
                clauses.append(equation.gives(cells, limit + worked([sign * amounts[cell] for cell in cells])))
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
        return equation.told(f"But {equation.unfilled(stuck[0].cells)}.")
    made = sum(part.amounts(masks)[rising - 1] for part in layout.parts)
    room = equation.total.high - made if rising else made - equation.total.low
    touched = {cell: part for cell, _ in wanted for part in layout.parts if cell in part.cells}
    cases = words.suppositions(
        equation,
        tuple(cut for cut in wanted if touched[cut[0]].cells[1:]),
        lambda cell, mask: _extreme(equation, touched[cell], supposing(masks, cell, mask), rising),
    )
    needs, cause = _left_for(equation, {*touched.values()}, masks, rising, room)
    if not needs:
        text = (
            f"{'Now' if wanted else 'But'} {_extremes(equation, layout.parts, masks, rising) or 'nothing counts yet'}"
        )
        stray = f" No cell can be more than {room} from its limit." * (room > 0 and not cases)
        return equation.told(" ".join([f"{text}, which {_spare(room)}.{stray}", *cases]), cause)
    others = _extremes(equation, [part for part in layout.parts if part not in touched.values()], masks, rising)
    opening = [f"Now {others or 'no other cell need count'}, so {needs}."] * bool(others or not cases)
    return equation.told(" ".join(opening + cases), cause)


def blocks(
    equation: Equation,
    layout: Sum,
    masks: Masks,
    rising: bool,
    shaded: bool,
    gaps: Sequence[Gap],
    room: int,
    wanted: Removals,
) -> Wording:
    """`layout` takes each cell alone."""
    board, start, shade = (
        equation.board,
        _extremes(equation, layout.parts, masks, rising),
        equation.board.shade_word(not shaded),
    )
    among = joined([f"{named(board, gap.cells, 'or')} (the block at {board.names[gap.block[0]]})" for gap in gaps])
    needs, cause = _left_for(equation, {p for p in layout.parts if p.cells[0] in dict(wanted)}, masks, rising, room)
    text = (
        f"Now {start}. " * bool(start)
        + f"But by the 2x2 rule there is {'an' if shade[0] in 'aeiou' else 'a'} {shade} cell in {among}. "
    )
    text += f"That {'adds' if rising else 'takes off'} at least {worked([gap.cost for gap in gaps])}, "
    wording = equation.told(
        text + (f"so {needs}." if needs else f"which {_spare(room)}."), f", with the 2x2 rule,{cause}"
    )
    return wording._replace(marks=wording.marks._replace(areas=tuple(gap.block for gap in gaps)))


def _left_for(equation: Equation, touched: set[Part], masks: Masks, rising: bool, room: int) -> tuple[str, str]:
    """What a part must make if it alone loses candidates, else nothing; and the cause."""
    if len(touched) != 1 or (equation.sign((part := touched.pop()).cells[0]) > 0 and equation.total.counts):
        return "", f" {_spare(room)}"
    sign, limit = equation.sign(part.cells[0]), part.amounts(masks)[rising - 1]
    left = f"{_LIMITS[rising != (sign > 0)]}{sign * (limit + (room if rising else -room))}"
    cause = f" leaves {left} for {equation.subject(part.cells)}" if sign > 0 else f" comes to {left}"
    if len(part.cells) == len(equation.cells):
        cause = f" would {'go over' if rising else 'fall short of'} its total"
    return equation.gives(part.cells, left, "must"), cause


def _spare(room: int) -> str:
    return f"misses by {-room}" if room < 0 else f"leaves {room or 'nothing'} to spare"


def _extremes(equation: Equation, parts: Sequence[Part], masks: Masks, rising: bool) -> str:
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
        return equation.unfilled(part.cells)
    sign, amount = equation.sign(part.cells[0]), amounts[rising - 1]
    way = (words.ways_of(equation, part, masks, 1 << amount - part.group.base) or [(amount,)])[0]
    made = worked([sign * own for own in way if own or not equation.board.low])
    subject = "its cells" if len(part.cells) == len(equation.cells) > 2 else equation.subject(part.cells)
    return f"{subject}, all different, make {_LIMITS[rising == (sign > 0)]}{made}"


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
