"""Sentences on a total's last cell, its least and greatest, and its parity."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Masks, Removals
from stepsolver.techniques.totals.equation import Equation, amounts_in
from stepsolver.techniques.totals.equation_words import span_of, worked
from stepsolver.techniques.totals.sums import Part, Sum, supposing
from stepsolver.techniques.totals.words import LIMITS, extremes, sides, suppositions
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import listed, named, numbers
from stepsolver.words.shades import a_noun


class Gap(NamedTuple):
    """Open cells that would complete a 2x2 `block`, and the least that it costs a total to break it."""

    cells: tuple[int, ...]
    block: tuple[int, ...]
    cost: int


def last_cell(equation: Equation, amounts: dict[int, tuple[int, ...]], wanted: Removals) -> Wording:
    total, known = equation.total, {cell: some[0] for cell, some in amounts.items() if not some[1:]}
    if len(known) == len(amounts):
        return equation.told(f"But {joined(sides(equation, known))}.")
    (last,) = amounts.keys() - known.keys()
    sign, made = equation.sign(last), sum(known.values())
    low, high = sorted((sign * (total.low - made), sign * (total.high - made)))
    possible = [sign * amount for amount in equation.tables[last]]
    left = f"at most {high}" if low <= min(possible) else f"at least {low}"
    if total.negate or low == high or (min(possible) < low and high < max(possible)):
        left = "anything but " * total.negate + span_of(low, high)
    opening = f"Now {joined(sides(equation, known))}, which leaves" if known else "That leaves"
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

    def outcome(cell: int, mask: int) -> str:
        held = supposing(masks, cell, mask)
        best = extremes(equation, [touched[cell]], held, rising, supposed=cell)
        verdict = f", which is too {'much' if rising == (equation.sign(cell) > 0) else 'little'}"
        return best + verdict * bool(touched[cell].amounts(held))

    full = equation.total.counts and rising and not room
    alone = [cell for cell, part in touched.items() if not part.cells[1:] or (full and not part.amounts(masks)[0])]
    cases = suppositions(equation, tuple(cut for cut in wanted if cut[0] not in alone), outcome)
    needs, cause = _left_for(equation, {*touched.values()}, masks, rising, room)
    if needs:
        others = extremes(equation, [part for part in layout.parts if part not in touched.values()], masks, rising)
        opening = [f"Now {others or 'no other cell need count'}, so {needs}."] * bool(others or not cases)
        return equation.told(" ".join(opening + cases), cause)
    start = extremes(equation, layout.parts, masks, rising) or "nothing counts yet"
    text = f"{'Now' if wanted else 'But'} {start}, which {_spare(room)}."
    return equation.told(" ".join([text + _no_further(equation, alone, rising, room), *cases]), cause)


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
    board, start = equation.board, extremes(equation, layout.parts, masks, rising)
    among = joined([f"{named(board, gap.cells, 'or')} (the block at {board.names[gap.block[0]]})" for gap in gaps])
    needs, cause = _left_for(equation, {p for p in layout.parts if p.cells[0] in dict(wanted)}, masks, rising, room)
    text = f"Now {start}. " * bool(start) + f"But by the 2x2 rule there is {a_noun(board, not shaded)} in {among}. "
    text += f"That {'adds' if rising else 'takes off'} at least {worked([gap.cost for gap in gaps])}"
    if not equation.total.counts:
        text += f" ({listed(_cheapest(equation, masks, rising, not shaded, gap) for gap in gaps)})"
    text += f", and {_spare(room)}." + (
        f" Then {needs}." if needs else _no_further(equation, [*dict(wanted)], rising, room)
    )
    wording = equation.told(text, f", with the 2x2 rule,{cause}")
    return wording._replace(marks=wording.marks._replace(areas=tuple(gap.block for gap in gaps)))


def _cheapest(equation: Equation, masks: Masks, rising: bool, shaded: bool, gap: Gap) -> str:
    """The change of one cell's amount that breaks a block at least cost."""
    table, shade = equation.tables, equation.board.shade_mask(shaded)
    ends = ([amounts_in(table[cell], masks[cell] & own)[rising - 1] for own in (-1, shade)] for cell in gap.cells)
    old, new = min(ends, key=lambda pair: abs(pair[0] - pair[1]))
    return f"{new} in place of {old}"


def _no_further(equation: Equation, cells: Sequence[int], rising: bool, room: int) -> str:
    if cells and equation.total.counts and not room:
        return " No other cell may count." if rising else " Every open cell that can still count must do so."
    low = [cell for cell in cells if (equation.sign(cell) > 0) == rising]
    ends = {"least": low, "greatest": [cell for cell in cells if cell not in low]}
    near = f"within {room} of" if room else "at"
    kept = [f"{named(equation.board, c)} {near} {'their' if c[1:] else 'its'} {end}" for end, c in ends.items() if c]
    return f" That keeps {joined(kept)}." if kept else ""


def _left_for(equation: Equation, touched: set[Part], masks: Masks, rising: bool, room: int) -> tuple[str, str]:
    """What a part must make if it alone loses candidates, else nothing; and the cause."""
    if len(touched) != 1 or (equation.sign((part := touched.pop()).cells[0]) > 0 and equation.total.counts):
        full = " has its full count" if rising else " needs every cell that can count"
        return "", full if equation.total.counts and not room else f" {_spare(room)}"
    sign, limit = equation.sign(part.cells[0]), part.amounts(masks)[rising - 1]
    left = f"{LIMITS[rising != (sign > 0)]}{sign * (limit + (room if rising else -room))}"
    cause = f" leaves {left} for {equation.subject(part.cells)}" if sign > 0 else f" comes to {left}"
    if len(part.cells) == len(equation.cells):
        cause = f" would otherwise {'go over' if rising else 'fall short of'} its total"
    return equation.gives(part.cells, left, "must"), cause


def _spare(room: int) -> str:
    return f"misses by {-room}" if room < 0 else f"leaves {room or 'nothing'} to spare"


def parity(equation: Equation, odd: Sequence[int], wanted: Removals) -> Wording:
    last = [cell for cell, _ in wanted]
    even = [cell for cell in equation.cells if cell not in (*odd, *last)]
    known = listed(
        f"{equation.subject(cells)} {f'give {word} amounts' if len(cells) > 1 else f'gives an {word} amount'}"
        for cells, word in ((odd, "odd"), (even, "even"))
        if cells
    )
    if not last:
        return equation.told(f"But {known}, which gives the wrong parity.")
    needed = "odd" if (equation.total.low + len(odd)) % 2 else "even"
    text = f"Now {f'{known}, so ' if known else ''}{equation.subject(last)} must give an {needed} amount."
    return equation.told(text, f" leaves an {needed} amount")
