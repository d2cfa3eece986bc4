"""Sentences that compare sets of cells."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks
from stepsolver.techniques.sets.linear import Linear, Term
from stepsolver.techniques.shading.quotas import Quota, quotas_of
from stepsolver.techniques.totals.equation import Equation
from stepsolver.techniques.totals.equation_words import multiplied, with_remainder
from stepsolver.techniques.totals.regions import Region, houses_named
from stepsolver.techniques.totals.words import LIMITS, extremes
from stepsolver.words import shades
from stepsolver.words.digits import digits
from stepsolver.words.phrases import capital, counted, listed, named

Cells = tuple[int, ...]

_MOST_NAMED = 4
"""Of clues that no total tells apart."""


def marks(region: Region, cells: Sequence[int]) -> Marks:
    plus, minus = (tuple(house.cells for house in side) for side in region)
    return Marks(plus, minus, tuple(cells))


def derivation(equation: Equation, linear: Linear, known: dict[int, int]) -> str:
    """How an equation is known. `known` has what each known cell adds."""
    board, region, amount, formula = equation.board, linear.region, equation.total.low, equation.written_out()
    if not region.plus:
        how = "Adding" if all(used.times > 0 for used in linear.used) else "Subtracting"
        return f"{how} the totals of {listed(_clues(linear.used))} gives {formula}."
    whole = len(region.plus) * sum(board.digits[: board.size])
    taken = whole - linear.constant + sum(known.values())
    if not region.minus and taken > 0 and formula.endswith(f" = {abs(whole - taken)}"):
        formula = f"{formula.removesuffix(str(amount))}{max(whole, taken)}-{min(whole, taken)} = {amount}"
    cells = [cell for cell in known if known[cell]]
    allowed = _clues(linear.used) + [f"the known {named(board, cells)} ({_added([known[c] for c in cells])})"] * bool(
        cells
    )
    return f"{_opening(board, region)} Allowing for {listed(allowed)} leaves {formula}."


def source(linear: Linear, with_clues: bool = False) -> str:
    """Where an equation comes from, in a few words."""
    (plus, minus), clues = map(houses_named, linear.region), listed(_clues(linear.used))
    houses = f"setting {plus} against {minus}" if plus and minus else f"the total of {plus or minus}"
    return houses + f", allowing for {clues}" * with_clues if plus or minus else f"joining {clues}"


def balance(board: Board, linear: Linear, greatest: dict[Cells, int], shaded: bool) -> Wording:
    """`greatest` has the most that each group of cells can add."""
    terms: tuple[list[str], list[str]] = ([], [])
    limits: tuple[list[int], list[int]] = ([], [])
    for cells, amount in greatest.items():
        weight, text = linear.weights[cells[0]], "+".join(board.names[cell] for cell in cells)
        terms[weight < 0].append(multiplied(weight, f"({text})" if cells[1:] else text))
        limits[weight < 0].append(-amount if weight < 0 else amount)
    if linear.constant:
        terms[linear.constant > 0].append(str(abs(linear.constant)))
        limits[linear.constant > 0].append(abs(linear.constant))
    (left, right), spare = (" + ".join(side) or "0" for side in terms), sum(limits[0]) - sum(limits[1])
    relation = "=" if all(used.exact for used in linear.used) else ">="
    opener = "Bracketed digits differ, so the" if any(cells[1:] for cells in greatest) else "The"
    most, least = ("" if side.isdigit() else word for side, word in ((left, "at most "), (right, "at least ")))
    verdict = f"{-spare} short" if spare < 0 else f"{spare or 'nothing'} to spare"
    text = (
        f"{_opening(board, linear.region)} Allowing for {listed(_clues(linear.used))}{', as shaded,' * shaded} leaves "
        f"{left} {relation} {right}. {opener} left is {most}{_added(limits[0])} and the right {least}"
        f"{_added(limits[1])}: {verdict}."
    )
    return Wording(text, marks(linear.region, [*linear.weights]), cause=f"{source(linear)} leaves {verdict}")


def marked_balance(
    left: Equation, masks: Masks, linear: Linear, way: Sequence[Quota], high: bool, shifts: Sequence[int], spare: int
) -> Wording:
    """The cells that are `left`, and the shift of each quota of the `way`, are as `high` or as low as they can be."""
    board = left.board
    mark = shades.noun(board, quotas_of(left.rules).marked)
    terms = (f"{'+-'[left.sign(cell) < 0]} {multiplied(n, board.names[cell])}" for cell, n in linear.weights.items())
    formula = " ".join(["the shift", *terms])
    own = [house for quota in way for house in quota.houses]
    each = f"{houses_named(own)} {'each have' if own[1:] else 'has'}" if own else "each digit is in"
    cells = f" Also, {extremes(left, left.sum.parts, masks, not high)}." if left.cells else ""
    verdict = f"misses by {-spare}" if spare < 0 else f"leaves {spare or 'nothing'} to spare"
    text = (
        f"{_opening(board, linear.region)} Allowing for {listed(_clues(linear.used))} leaves {formula} = "
        f"{left.total.low}, where each {mark} there shifts the sum by the gap between its value and its digit. "
        f"As {each} one {mark}, the shift is {LIMITS[not high]}{_added(shifts)}.{cells} That {verdict}."
    )
    houses = [house.cells for side in linear.region for house in side]
    houses += [house.cells for house in board.houses if any(len({*own} & {*house.cells}) > 1 for own in left.layout)]
    picture = marks(linear.region, left.cells)._replace(houses=tuple(houses), properties=(way[0].rule,))
    return Wording(text, picture, cause=f"{source(linear)}, with its {mark}s, {verdict}")


def remainder(
    board: Board, linear: Linear, cells: Sequence[int], modulus: int, known: dict[int, int], broken: bool
) -> Wording:
    kind = partial(with_remainder, modulus=modulus)
    kept = "parity" if modulus == 2 else f"remainder on division by {modulus}"
    why = "Shading a digit" if board.factor != 1 else "Subtracting a digit rather than adding it"
    rest = " + ".join(multiplied(linear.weights[cell] % modulus, board.names[cell]) for cell in cells)
    text = f"{_opening(board, linear.region)} {why} does not change a total's {kept}. "
    text += f"So after {listed(_clues(linear.used))}, {rest} is {kind(linear.constant)}."
    if known:
        text += f" {'But' if broken else 'Now'} the part from {named(board, known)} is {kind(sum(known.values()))}."
    return Wording(text, marks(linear.region, cells), cause=f"{source(linear)} makes {rest} {kind(linear.constant)}")


def _opening(board: Board, region: Region) -> str:
    """What is known of a region's total."""
    larger, smaller = sorted(region, key=len, reverse=True)
    name, gap = capital(houses_named(larger)), (len(larger) - len(smaller)) * sum(board.digits[: board.size])
    if not gap:
        return f"{name} {'have' if larger[1:] else 'has'} the same total as {houses_named(smaller)}."
    twice = ", counting shared cells twice" * (max(map(abs, region.weights().values())) > 1)
    rest = f" more than {houses_named(smaller)}" if smaller else twice
    return f"{name} {'total' if larger[1:] else 'totals'} {gap}{rest}."


def _clues(used: Sequence[Term]) -> list[str]:
    """As in "three cages (12+9-17 = 4)", "the arrow from r1c1" and "the gaps on two thermometers (1+1 = 2)"."""
    names = []
    for noun, exact in dict.fromkeys((one.rule.source.noun, one.exact) for one in used):
        some = [one for one in used if (one.rule.source.noun, one.exact) == (noun, exact)]
        sources = list(dict.fromkeys(one.rule.source.name for one in some))
        few = len(sources) <= (1 if any(one.amount for one in some) else _MOST_NAMED)
        name = listed(sources) if few or len(used) == 2 else counted(len(sources), noun)
        sign = -1 if sum(one.amount * one.times for one in some) < 0 else 1
        amounts = sorted((sign * one.amount * one.times for one in some if one.amount), reverse=True)
        shown = f" ({_added(amounts)})" if amounts[1:] or (amounts and f" {amounts[0]} " not in name) else ""
        names.append(f"{name}{shown}" if exact else f"the {'gaps' if some[1:] else 'gap'} on {name}{shown}")
    return names


def _added(amounts: Sequence[int]) -> str:
    """As in "4*21+9-12 = 81"."""
    runs = [(amount, len(list(same))) for amount, same in groupby(amounts)]
    terms = (f"{'+-'[n < 0]}{times}*{abs(n)}" if times > 2 else f"{n:+}" * times for n, times in runs)
    return f"{''.join(terms).removeprefix('+')} = {sum(amounts)}" if amounts[1:] else str(sum(amounts))


def equal_sets(
    board: Board, region: Region, sides: Sequence[Cells], at: int, ranks: int, known: list[int], places: list[int]
) -> Wording:
    """The `known` cells of one side hold `ranks`, for which the other, side `at`, has only these `places`."""
    left, right = (named(board, side) for side in sides)
    text = f"The digits of {houses_named(region.plus)} are those of {houses_named(region.minus)}. "
    text += f"Without the shared cells, a first group ({left}) must match a second ({right}). "
    held, room = digits(board, ranks, "or"), f"only {named(board, places)}" if places else "no cell"
    text += f"{named(board, known)} must be {held}. " * bool(known)
    text += f"In the {('first', 'second')[at]}, {room} can be {held}."
    cause = f"{houses_named(region.plus)} must match {houses_named(region.minus)}"
    houses = tuple(house.cells for side in region for house in side)
    return Wording(text, Marks(areas=(sides[0],), other_areas=(sides[1],), houses=houses), cause=cause)
