"""The combinations that remain for a total, listed for the reader."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import product
from math import prod

from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.primitives import Table
from stepsolver.techniques.totals.digit_sets import ANY, singles
from stepsolver.techniques.totals.equation import Equation, amounts_in
from stepsolver.techniques.totals.equation_words import addition, balance
from stepsolver.techniques.totals.groups import OneShade, Several
from stepsolver.techniques.totals.sums import Part, Sum
from stepsolver.words.phrases import listed, named, numbers, options

Way = tuple[int, ...]
"""What some cells add, least first."""

_MOST_CASES = 4
_MOST_LISTED = 7
_MOST_TRACKED = 4000


def one_combination(equation: Equation, masks: Masks, wanted: Removals) -> Wording:
    layout = equation.sum
    text = spelled(equation, layout.parts[0], ways_of(equation, layout.parts[0], masks, layout.goal) or [])
    anywhere = layout.fit(list(equation.rules.full), layout.goal)
    always = anywhere and anywhere[0].family.bit_count() == 1
    opening = "With no digit repeated, that can only be" if always else "The candidates allow only"
    return equation.told(f"{opening} {text}.", f" is {text}")


def combinations_left(equation: Equation, masks: Masks, wanted: Removals) -> Wording:
    return equation.told(*argument(equation, equation.sum, masks, wanted))


def argument(equation: Equation, layout: Sum, masks: Masks, wanted: Removals, keep: int = ANY) -> tuple[str, str]:
    """Why the total leaves no room for `wanted`: by all its combinations if they are few, or else by arithmetic.

    It comes with a cause, to follow the total's name.
    """
    allowed = layout.allowed(masks, layout.goal, keep)
    if not wanted or allowed is None:
        made = listed(reach(equation, layout, masks, layout.parts, keep))
        return f"But {made}." if allowed is None else "But a digit would repeat in it.", ""
    touched = {i: part for i, part in enumerate(layout.parts) if any(cell in part.cells for cell, _ in wanted)}
    listings = [ways_of(equation, part, masks, allowed[i], ANY if i else keep) or [] for i, part in touched.items()]
    cause = " has no combination with the others"
    if whole := _whole_ways(equation, layout, masks, allowed, keep):
        text = f"The candidates allow only {listed(whole, 'or')}."
        cause = cause if whole[_MOST_CASES:] else f" allows only {listed(whole, 'or')}"
    elif len(touched) < len(layout.parts) and all(0 < len(ways) <= _MOST_LISTED for ways in listings):
        rest = reach(equation, layout, masks, [p for i, p in enumerate(layout.parts) if i not in touched], keep)
        needs = (need(equation, layout, i, masks, allowed[i], keep) for i in touched)
        text, cause = f"Now {listed(rest)}. That works only if {listed(needs)}.", f", where {rest[-1]}"
    else:
        return _misses(equation, layout, masks, wanted, keep), cause
    misplaced, taken, board = [], 0, equation.board
    for part, ways in zip(touched.values(), listings, strict=True):
        table = equation.tables[part.cells[0]]
        always = board.mask_where(partial(_in_all, table, ways)) if isinstance(part.group, OneShade) else 0
        for cell, mask in (cut for cut in wanted if cut[0] in part.cells):
            used = bitset(c for c in members(mask) if any(equation.tables[cell][c] in way for way in ways))
            taken |= (uncounted := used & board.spread(board.ranks(always)) & ~always)
            misplaced.append((cell, used ^ uncounted))
    text += f" That always counts {listed(board.digits_in(taken))}, which cannot appear again." * bool(taken)
    return f"{text} {_misses(equation, layout, masks, merged(misplaced), keep)}".strip(), cause


def _in_all(table: Table, ways: Sequence[Way], candidate: int) -> bool:
    return bool(table[candidate]) and all(table[candidate] in way for way in ways)


def _misses(equation: Equation, layout: Sum, masks: Masks, wanted: Removals, keep: int) -> str:
    """What each removed candidate would ask of the other cells on its side, or else what all could make with it."""
    board, alike = equation.board, dict[tuple[int, str], list[int]]()
    for cell, mask in wanted:
        sign, supposed = equation.sign(cell), [*masks[:cell], mask, *masks[cell + 1 :]]
        rest = [other for other in sorted(equation.cells) if other != cell and equation.sign(other) == sign]
        if equation.exact and rest:
            opposite = [part for part in layout.parts if equation.sign(part.cells[0]) != sign]
            adds = amounts_in(equation.tables[cell], mask)
            due = {sign * (equation.total.low - a - b) for a in adds for b in _made(layout, masks, opposite, keep)}
            then = f"the other {len(rest)} cells would have to make {numbers(due)}"
            then = then if rest[2:] else equation.gives(rest, numbers(due), "would have to")
            then += f", which {'their' if rest[1:] else 'its'} candidates cannot do"
            if any(cell in part.cells and part.cells[1:] for part in layout.parts) and (
                rest[1:] or due & {sign * a for a in amounts_in(equation.tables[rest[0]], masks[rest[0]])}
            ):
                then += " without a repeat"
        else:
            then = listed(reach(equation, layout, supposed, layout.parts, keep))
        alike.setdefault((mask, then), []).append(cell)
    return " ".join(f"With {options(board, m)} in {named(board, c, 'or')}, {then}." for (m, then), c in alike.items())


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
    keep &= ~singles(size) if isinstance(part.group, Several) else ANY
    return sorted({way for used, way in states if keep >> used & 1 and allowed >> max(0, sum(way) - base) & 1})


def spelled(equation: Equation, part: Part, ways: Sequence[Way]) -> str:
    """As in "1+5 or 2+4". Cells that add nothing because of their shade are left out."""
    sign = equation.sign(part.cells[0])
    return listed(dict.fromkeys(_sum_of(equation, [sign * amount for amount in way]) for way in ways), "or")


def _sum_of(equation: Equation, amounts: Sequence[int]) -> str:
    return addition(amount for amount in amounts if amount or not equation.board.low) or "0"


def _whole_ways(equation: Equation, layout: Sum, masks: Masks, allowed: list[int], keep: int) -> list[str]:
    """Every combination of the whole total, if they are few."""
    choices = [ways_of(equation, p, masks, allowed[i], ANY if i else keep) or [] for i, p in enumerate(layout.parts)]
    if prod(map(len, choices)) > _MOST_TRACKED or equation.total.counts:
        return []
    fitting = [c for c in product(*choices) if layout.goal >> max(0, sum(map(sum, c)) - layout.base) & 1]
    few = len(fitting) <= (_MOST_CASES if choices[1:] else _MOST_LISTED)
    return list(dict.fromkeys(_spelled_whole(equation, layout, choice) for choice in fitting)) if few else []


def _spelled_whole(equation: Equation, layout: Sum, choice: Sequence[Way]) -> str:
    sides: dict[int, list[int]] = {1: [], -1: []}
    for part, way in zip(layout.parts, choice, strict=True):
        sign = equation.sign(part.cells[0])
        sides[sign] += [sign * amount for amount in way]
    left = _sum_of(equation, sides[1])
    if not sides[-1]:
        return left
    return balance([left], [_sum_of(equation, sides[-1])], sum(sides[1]) - sum(sides[-1])).replace(" + ", "+")


def need(equation: Equation, layout: Sum, index: int, masks: Masks, allowed: int, keep: int = ANY) -> str:
    """What one part must make, with its combinations if they are few."""
    part, keep = layout.parts[index], ANY if index else keep
    text = equation.gives(
        part.cells, numbers(equation.sign(part.cells[0]) * (total + part.group.base) for total in members(allowed))
    )
    ways = ways_of(equation, part, masks, allowed, keep) if len(part.cells) > 1 else None
    return f"{text} ({spelled(equation, part, ways)})" if ways and len(ways) <= _MOST_LISTED else text


def reach(equation: Equation, layout: Sum, masks: Masks, parts: Sequence[Part], keep: int = ANY) -> list[str]:
    """What these parts can make, a clause for each side of the equation."""
    clauses = []
    for sign in (1, -1):
        if side := [part for part in parts if equation.sign(part.cells[0]) == sign]:
            made = {sign * amount for amount in _made(layout, masks, side, keep)}
            cells = sorted(cell for part in side for cell in part.cells)
            no_fill = f"{equation.subject(cells)} cannot be filled without repeating a digit"
            clauses.append(equation.gives(cells, _outline(made)) if made else no_fill)
    return clauses


def _made(layout: Sum, masks: Masks, parts: Sequence[Part], keep: int) -> set[int]:
    return sums_of(part.amounts(masks, keep if part is layout.parts[0] else ANY) for part in parts)


def sums_of(choices: Iterable[Collection[int]]) -> set[int]:
    """Every sum of one number from each."""
    made = {0}
    for amounts in choices:
        made = {before + amount for before in made for amount in amounts}
    return made


def _outline(totals: set[int]) -> str:
    least, most = min(totals), max(totals)
    if len(totals) > 5 and totals == set(range(least, most + 1, 2)):
        return f"an {'odd' if least % 2 else 'even'} number from {least} to {most}"
    return numbers(totals)
