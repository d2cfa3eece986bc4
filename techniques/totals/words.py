"""The combinations that remain for a total, listed for the reader."""

from collections.abc import Sequence
from itertools import product
from math import prod

from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.equation_words import addition, balance
from stepsolver.techniques.totals.groups import OneShade, totals_of
from stepsolver.techniques.totals.sums import Part, Sum
from stepsolver.words.phrases import listed, named, numbers, options

Way = tuple[int, ...]
"""What some cells add, least first."""

_MOST_LISTED = 7
_MOST_TRACKED = 4000


def one_combination(equation: Equation, masks: Masks, wanted: Removals) -> Wording:
    layout = equation.sum
    text = spelled(equation, layout.parts[0], ways_of(equation, layout.parts[0], masks, layout.goal) or [])
    anywhere = layout.fit(list(equation.rules.full), layout.goal)
    always = anywhere and anywhere[0].family.bit_count() == 1
    return equation.told(
        f"With no digit repeated, that can only be {text}." if always else f"The candidates allow only {text}."
    )


def combinations_left(equation: Equation, masks: Masks, wanted: Removals) -> Wording:
    return equation.told(argument(equation, equation.sum, masks, wanted))


def argument(equation: Equation, layout: Sum, masks: Masks, wanted: Removals, keep: int = ANY) -> str:
    """Why the total leaves no room for `wanted`: by all its combinations if they are few, or else by arithmetic."""
    allowed = layout.allowed(masks, layout.goal, keep)
    if not wanted or allowed is None:
        made = listed(reach(equation, layout, masks, layout.parts, keep))
        return f"But {made}." if allowed is None else "But a digit would repeat in it."
    touched = {i: part for i, part in enumerate(layout.parts) if any(cell in part.cells for cell, _ in wanted)}
    listings = [ways_of(equation, part, masks, allowed[i], ANY if i else keep) for i, part in touched.items()]
    if whole := _whole_ways(equation, layout, masks, allowed, keep):
        text = f"The candidates allow only {whole}."
    elif len(touched) < len(layout.parts) and all(ways and len(ways) <= _MOST_LISTED for ways in listings):
        rest = reach(equation, layout, masks, [p for i, p in enumerate(layout.parts) if i not in touched], keep)
        needs = (need(equation, layout, i, masks, allowed[i], keep) for i in touched)
        text = f"Now {listed(rest)}. That works only if {listed(needs)}."
    else:
        return _misses(equation, layout, masks, wanted, keep)
    used = {
        cell: {a for way in ways or () for a in way}
        for part, ways in zip(touched.values(), listings, strict=True)
        for cell in part.cells
    }
    misplaced = [
        (cell, bitset(c for c in members(mask) if equation.tables[cell][c] in used[cell])) for cell, mask in wanted
    ]
    return f"{text} {_misses(equation, layout, masks, merged(misplaced), keep)}".strip()


def _misses(equation: Equation, layout: Sum, masks: Masks, wanted: Removals, keep: int) -> str:
    """What the cells could make with each removed candidate."""
    alike: dict[tuple[int, str], list[int]] = {}
    for cell, mask in wanted:
        made = reach(equation, layout, [*masks[:cell], mask, *masks[cell + 1 :]], layout.parts, keep)
        alike.setdefault((mask, listed(made)), []).append(cell)
    return " ".join(
        f"With {options(equation.board, mask)} in {named(equation.board, cells, 'or')}, {made}."
        for (mask, made), cells in alike.items()
    )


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
        return spelled(equation, layout.parts[0], choices[0]) if len(choices[0]) <= _MOST_LISTED else ""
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
