"""The combinations that remain for a total, listed for the reader. None of this runs inside trials."""

from collections.abc import Sequence
from itertools import product
from math import prod

from stepsolver.engine.watcher import Cuts
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Masks
from stepsolver.techniques.totals.equation import Equation, addition, balance
from stepsolver.techniques.totals.families import ANY
from stepsolver.techniques.totals.groups import OneShade, totals_of
from stepsolver.techniques.totals.sums import Part, Sum
from stepsolver.words.phrases import listed, named, numbers, options

Way = tuple[int, ...]
"""What some cells add, least first."""

_MOST_LISTED = 7
_MOST_TRACKED = 4000
_LONGEST_PLACEMENTS = 90
_LONGEST_SHORTFALL = 170


def ways_of(equation: Equation, part: Part, masks: Masks, allowed: int, keep: int = ANY) -> list[Way] | None:
    """The combinations by which a part makes an allowed total; None if there are too many to work out."""
    size = equation.board.size
    states: set[tuple[int, Way]] = {(0, ())}
    for cell, mask in zip(part.cells, part.group.support(part.read(masks), keep, allowed).masks, strict=True):
        moves = {(1 << candidate % size, equation.tables[cell][candidate]) for candidate in members(mask)}
        if isinstance(part.group, OneShade):
            moves = {(bit if amount else 0, amount) for bit, amount in moves}
        states = {(used | bit, tuple(sorted((*way, a)))) for used, way in states for bit, a in moves if not used & bit}
        if len(states) > _MOST_TRACKED:
            return None
    base = part.group.base
    return sorted({way for used, way in states if keep >> used & 1 and allowed >> max(0, sum(way) - base) & 1})


def spelled(equation: Equation, part: Part, ways: Sequence[Way]) -> str:
    """As in "1+5 or 2+4". Cells that add nothing because of their shade are left out."""
    sign = equation.sign(part.cells[0])
    return listed(dict.fromkeys(_sum_of(equation, [sign * amount for amount in way]) for way in ways), "or")


def _sum_of(equation: Equation, amounts: Sequence[int]) -> str:
    return addition(amount for amount in amounts if amount or not equation.board.low) or "0"


def argument(equation: Equation, layout: Sum, masks: Masks, wanted: Cuts | None, keep: int = ANY) -> list[str]:
    """Ways to say why the total leaves no room for `wanted`, the fullest first."""
    allowed = layout.allowed(masks, layout.goal, keep)
    if wanted is None or allowed is None:
        return [_failure(equation, layout, masks, keep), "No choice of the candidates left does that."]
    touched = [(i, part) for i, part in enumerate(layout.parts) if any(cell in part.cells for cell, _ in wanted)]
    texts = []
    if whole := _whole_ways(equation, layout, masks, allowed, keep):
        texts.append(f"The candidates allow only {whole}.{_misfits(equation, layout, masks, allowed, wanted, keep)}")
    if len(layout.parts) > 1:
        rest = _rest(equation, layout, masks, [part for _, part in touched], keep)
        needs = [need(equation, layout, i, masks, allowed[i], keep) for i, _ in touched]
        misfits = _misfits(equation, layout, masks, allowed, wanted, keep)
        texts += [f"{rest}That works only if {listed(needs)}.{misfits}", f"That works only if {listed(needs)}."]
    if text := _shortfall(equation, wanted):
        texts.insert(bool(whole), f"Here {text}")
    elif len(wanted) > 1 and (text := _shortfall(equation, wanted[:1])):
        texts.append(f"Here {text} The other removals fail in the same way.")
    return [*texts, f"No combination of the candidates left has {placements(equation.board, wanted)}."]


def all_ways(equation: Equation, layout: Sum, masks: Masks) -> str | None:
    """Every combination of the total; empty if they are too many to list, and None if there is none."""
    allowed = layout.allowed(masks, layout.goal)
    return None if allowed is None else _whole_ways(equation, layout, masks, allowed, ANY)


def _whole_ways(equation: Equation, layout: Sum, masks: Masks, allowed: list[int], keep: int) -> str:
    """Every combination of the whole total, if they are few."""
    choices = []
    for index, part in enumerate(layout.parts):
        if (ways := ways_of(equation, part, masks, allowed[index], ANY if index else keep)) is None:
            return ""
        choices.append(ways)
    if prod(map(len, choices)) > _MOST_TRACKED or equation.total.counts:
        return ""
    fitting = [c for c in product(*choices) if layout.goal >> max(0, sum(map(sum, c)) - layout.base) & 1]
    if len(layout.parts) == 1:
        text = spelled(equation, layout.parts[0], choices[0])
        return text if text.count(",") + 2 <= _MOST_LISTED else ""
    if len(fitting) > 4:
        return ""
    return listed(dict.fromkeys(_spelled_whole(equation, layout, choice) for choice in fitting), "or")


def _spelled_whole(equation: Equation, layout: Sum, choice: Sequence[Way]) -> str:
    sides: dict[int, list[int]] = {1: [], -1: []}
    for part, way in zip(layout.parts, choice, strict=True):
        sign = equation.sign(part.cells[0])
        sides[sign] += [sign * amount for amount in way]
    left = _sum_of(equation, sides[1])
    if not sides[-1]:
        return left
    return balance([left], [_sum_of(equation, sides[-1])], sum(sides[1]) - sum(sides[-1])).replace(" + ", "+")


def _misfits(equation: Equation, layout: Sum, masks: Masks, allowed: list[int], wanted: Cuts, keep: int) -> str:
    """A remark for removed candidates that a listed combination does use, though in another cell."""
    used: set[int] = set()
    for index, part in enumerate(layout.parts):
        if equation.sign(part.cells[0]) > 0 or len(equation.total.target) > 1:
            ways = ways_of(equation, part, masks, allowed[index], ANY if index else keep) or []
            used.update(amount for way in ways for amount in way)
    odd = tuple(
        (cell, bits)
        for cell, mask in wanted
        if (bits := sum(1 << c for c in members(mask) if equation.tables[cell][c] in used))
    )
    if not odd:
        return ""
    if shortfall := _shortfall(equation, odd):
        return f" And {shortfall}"
    return f" With {placements(equation.board, odd)}, the other cells cannot complete it."


def placements(board: Board, cuts: Cuts) -> str:
    """As in "3 in r1c1 or r1c2, or 4 in r1c3". A long list is cut short."""
    alike: dict[int, list[int]] = {}
    for cell, mask in cuts:
        alike.setdefault(mask, []).append(cell)
    texts = [f"{options(board, mask)} in {named(board, cells, 'or', 4)}" for mask, cells in alike.items()]
    text = ", or ".join(texts)
    return text if len(text) < _LONGEST_PLACEMENTS or len(texts) == 1 else f"{texts[0]}, or any other candidate removed"


def _made(equation: Equation, part: Part, totals: Sequence[int]) -> str:
    return numbers(equation.sign(part.cells[0]) * (total + part.group.base) for total in totals)


def need(equation: Equation, layout: Sum, index: int, masks: Masks, allowed: int, keep: int = ANY) -> str:
    """What one part must make, with its combinations if they are few."""
    part, keep = layout.parts[index], ANY if index else keep
    text = equation.gives(part.cells, _made(equation, part, members(allowed)))
    ways = ways_of(equation, part, masks, allowed, keep) if len(part.cells) > 1 else None
    return f"{text} ({spelled(equation, part, ways)})" if ways and len(ways) <= _MOST_LISTED else text


def reach(equation: Equation, layout: Sum, masks: Masks, parts: Sequence[Part], keep: int = ANY) -> list[str]:
    """What these parts can make, a clause for each side of the equation."""
    clauses = []
    for sign in (1, -1):
        if side := [part for part in parts if equation.sign(part.cells[0]) == sign]:
            made = {0}
            for part in side:
                totals = totals_of(part.group, part.read(masks), keep if part is layout.parts[0] else ANY)
                made = {before + sign * (total + part.group.base) for before in made for total in members(totals)}
            cells = sorted(cell for part in side for cell in part.cells)
            no_fill = f"{equation.subject(cells)} cannot be filled without repeating a digit"
            clauses.append(equation.gives(cells, _outline(made)) if made else no_fill)
    return clauses


def _outline(totals: set[int]) -> str:
    least, most = min(totals), max(totals)
    if len(totals) > 5 and totals == set(range(least, most + 1, 2)):
        return f"an {'odd' if least % 2 else 'even'} number from {least} to {most}"
    return numbers(totals)


def _rest(equation: Equation, layout: Sum, masks: Masks, touched: Sequence[Part], keep: int) -> str:
    others = [part for part in layout.parts if part not in touched]
    return f"Now {listed(reach(equation, layout, masks, others or touched, keep))}. "


def _failure(equation: Equation, layout: Sum, masks: Masks, keep: int) -> str:
    return f"But {listed(reach(equation, layout, masks, layout.parts, keep))}."


def _shortfall(equation: Equation, cuts: Cuts) -> str:
    """What the other cells of an exact total would have to make with these candidates; empty if that is long."""
    if not equation.exact or equation.total.target or len(equation.cells) == 1:
        return ""
    alike: dict[tuple[int, str], list[int]] = {}
    for cell, mask in cuts:
        left = numbers(equation.total.low - amount for amount in equation.amounts(cell, mask))
        alike.setdefault((mask, left), []).append(cell)
    clauses = []
    for (mask, left), cells in alike.items():
        others = [other for other in equation.cells if other != cells[0]]
        rest = equation.subject(others) if len(cells) == 1 and len(others) < 3 else "the rest"
        clauses.append(
            f"{placements(equation.board, tuple((cell, mask) for cell in cells))} would leave {left} for {rest}"
        )
    text = listed(clauses)
    return f"{text}, which the candidates there cannot make." if len(text) < _LONGEST_SHORTFALL else ""
