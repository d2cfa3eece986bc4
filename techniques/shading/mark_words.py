"""Sentences about marked cells and their quotas. Sets of cells are integers."""

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.deduction import Marks
from stepsolver.techniques.shading.quotas import Quota, Quotas
from stepsolver.techniques.totals.regions import houses_named
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital, counted
from stepsolver.words.shades import being, noun


def marks_of(*quotas: Quota, cells: int = 0) -> Marks:
    areas = [tuple(house.cells for house in quota.houses) for quota in quotas]
    return Marks(
        areas[0],
        sum(areas[1:], ()),
        members(cells),
        houses=tuple(quota.houses[0].cells for quota in quotas if not quota.rule),
        properties=tuple(dict.fromkeys(quota.rule for quota in quotas if quota.rule)),
    )


def _subject(quotas: Quotas, quota: Quota) -> str:
    """As in "the doubler of row 3", "the two stars of box 1", "the doubler with a 5" and "the 5 of row 3"."""
    board, mark = quotas.board, noun(quotas.board, quotas.marked)
    if not quota.rule:
        return f"the {digits(board, quota.ranks)} of {quota.houses[0].name}"
    some = counted(quota.amount, mark) if quota.amount != 1 else mark
    if quota.houses:
        return f"the {some} of {houses_named(quota.houses)}"
    return f"the {some} that {'holds' if quota.amount == 1 else 'hold'} {digits(board, quota.ranks)}"


def _rule(quotas: Quotas, quota: Quota, only: str = "") -> str:
    marks = only + counted(quota.amount, noun(quotas.board, quotas.marked))
    if quota.houses:
        return f"{quota.houses[0].name} has {marks}"
    return f"the digit {digits(quotas.board, quota.ranks)} is in {marks}"


def found(quotas: Quotas, quota: Quota, sure: int) -> Wording:
    board, count = quotas.board, sure.bit_count()
    if count > quota.amount:
        state = being(board, quotas.marked, count) + f" with {digits(board, quota.ranks)}" * bool(quota.ranks)
        text = f"{spots(board, sure)} {'are' if count > 1 else 'is'} {state}, but {_rule(quotas, quota, 'just ')}."
    elif sure:
        text = f"{spots(board, sure)} {'are' if count > 1 else 'is'} {_subject(quotas, quota)}, and there is no other."
    else:
        text = f"{capital(_rule(quotas, quota))}."
    cause = _rule(quotas, quota) + f", {spots(board, sure)}" * bool(sure)
    return Wording(text, marks_of(quota, cells=sure), cause=cause)


def single(quotas: Quotas, quota: Quota, able: int) -> Wording:
    subject, places = _subject(quotas, quota), counted(able.bit_count(), "place")
    text = f"{capital(subject)} {'has' if quota.amount == 1 else 'have'} {'only ' * bool(able)}{places} left."
    return Wording(text, marks_of(quota, cells=able), cause=f"the last {places.removeprefix('one ')} for {subject}")


def covered(quotas: Quotas, base: Quota, cover: Quota, outside: int, besides: int, broken: bool) -> Wording:
    board = quotas.board
    if not base.rule:
        need = f"be {being(board, quotas.marked)}"
    elif cover.ranks and not base.ranks:
        need = f"hold {digits(board, cover.ranks, 'or' if cover.amount == 1 else 'and')}"
    else:
        need = f"lie in {houses_named(cover.houses)}"
    claim = f"{_subject(quotas, base)} must {need}"
    text = f"Apart from {spots(board, outside)}, {claim}" if outside else capital(claim)
    that = f"With {spots(board, besides)}, that" if besides else "That"
    text = f"{text}. {that} {'is more than' if broken else 'accounts for'} {_subject(quotas, cover)}."
    return Wording(text, marks_of(base, cover, cells=outside | besides), cause=claim)
