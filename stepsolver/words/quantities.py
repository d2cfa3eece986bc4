"""Quantities in words: "the island at r2c1 is at most 6 high"."""

from collections.abc import Iterable

from stepsolver.model.bitset import members
from stepsolver.model.board import Board, Masks
from stepsolver.model.facts import Excludes
from stepsolver.model.primitives import Cases, Sight
from stepsolver.model.quantities import (
    CaseHeld,
    IslandHeight,
    IslandSize,
    LowestValue,
    Quantity,
    SightLength,
    UnknownValue,
)
from stepsolver.words.clauses import either
from stepsolver.words.phrases import cell_count, named, numbers

_MOST_LISTED = 3
_MOST_CASES_LISTED = 4


def all_measured(board: Board, facts: Iterable[Excludes], before: Masks) -> list[str]:
    """Facts as clauses, with one for all the islands that have the same heights."""
    cells: dict[tuple[str, str], list[int]] = {}
    for fact in facts:
        opening, _, rest = (clause := measured(board, fact, before)).partition(f" at {board.names[fact.cell]} ")
        alike = rest and isinstance(fact.quantity, IslandHeight)
        cells.setdefault((opening, rest) if alike else (clause, ""), []).append(fact.cell)
    return [
        f"{'any island' if own[1:] else opening} at {named(board, own, 'or')} {rest}" if rest else opening
        for (opening, rest), own in cells.items()
    ]


def measured(board: Board, fact: Excludes, before: Masks) -> str:
    """A fact as a clause, for a reader who knows `before`."""
    quantity = fact.quantity
    known = before[quantity.variable] if quantity.variable < len(before) else quantity.full
    if isinstance(quantity, IslandHeight) and fact.mask > 1:
        return _height(board, fact, known, before[quantity.cell])
    if isinstance(quantity, LowestValue) and (known & ~fact.mask).bit_count() > 2 and known & fact.mask:
        # The values that are left would have gaps from earlier steps, which would seem to follow from this one.
        return (
            f"the lowest value on {quantity.rule.source.name} cannot be {numbers(quantity.values(known & fact.mask))}"
        )
    return is_within(board, quantity, known & ~fact.mask or quantity.full & ~fact.mask, known)


def _height(board: Board, fact: Excludes, known: int, candidates: int) -> str:
    """A bound where the fact makes one, and otherwise the heights that it rules out."""
    quantity, land = fact.quantity, candidates & board.unshaded
    # The reader sees that an island is no lower than its cell, though no step need have said so.
    if (seen := known & (-(land & -land) << 1 | (candidates > land))) & ~fact.mask > 1:
        known = seen
    left, gone = known & ~fact.mask, known & fact.mask & ~1 or fact.mask & ~1
    if left <= 1:
        return is_within(board, quantity, left or quantity.full & ~fact.mask, known)
    values, lost, every = (quantity.values(mask & ~1) for mask in (left, gone, quantity.full))
    if lost[0] > values[-1] or lost[-1] < values[0]:
        side, bound = ("most", lost[0] - 1) if lost[0] > values[-1] else ("least", lost[-1] + 1)
        exact = bound in (every[0], every[-1])
        heights = f"is {f'at {side} ' * (not exact)}{bound} high"
        # The bound may rest on earlier steps too, and would seem to follow from this one alone.
        unsaid = quantity.values(quantity.full & ~fact.mask & -(land & -land) << 1)
        if earlier := [height for height in unsaid if (height > bound if side == "most" else height < bound)]:
            heights += f" (with {numbers(earlier, 'and')} ruled out earlier)" * (not exact)
    else:
        exact, heights = False, f"cannot be {numbers(lost)} high"
    only = f" (so exactly {values[0]})" * (not exact and not values[1:])
    return f"{'any' if left & 1 else 'the'} island at {board.names[fact.cell]} {heights}{only}"


def is_within(board: Board, quantity: Quantity, mask: int, known: int = -1) -> str:
    """That a quantity has a value in `mask`, as a clause. A bound that `known` already gives is left unsaid."""
    name, rule = board.names[quantity.cell], quantity.rule
    known = (known | mask) & quantity.full
    if isinstance(quantity, CaseHeld):
        assert isinstance(rule, Cases)
        return _case_held(board, rule, mask, known & ~mask)
    if isinstance(quantity, IslandHeight):
        if mask == 1 or known & ~mask == 1:
            return f"{name} is on {'no' if mask == 1 else 'an'} island"
        heights = amounts(quantity, mask & ~1, known & ~1)
        return f"{'any' if mask & 1 else 'the'} island at {name} is {heights} high"
    amount = amounts(quantity, mask, known)
    if isinstance(quantity, UnknownValue):
        return f"{quantity.unknown.name} is {amount}"
    cells = f"{amount} cell{'' if amount.split()[-1] == '1' else 's'}"
    if isinstance(quantity, IslandSize):
        return f"the island at {name} has {cells}"
    if isinstance(quantity, LowestValue):
        return f"the lowest value on {rule.source.name} is {amount}"
    if isinstance(quantity, SightLength):
        assert isinstance(rule, Sight)
        return f"{board.names[rule.cells[0]]} sees {cells} towards {name}"
    return f"each run on {rule.source.name} totals {amount}"


def _case_held(board: Board, rule: Cases, left: int, gone: int) -> str:
    """The cases that are left, or those that are gone if they are fewer."""
    denied = 0 < gone.bit_count() < left.bit_count()
    labels = [rule.cases[case].label for case in members(gone if denied else left)]
    if rule.theme in ("runs", "kept") and len(labels) > _MOST_CASES_LISTED:
        return f"{rule.source.name} can be met in only {left.bit_count()} ways"
    if rule.subject in board.names:
        return f"{rule.source.name} {'cannot add' if denied else 'adds'} {cell_count([*map(int, labels)])}"
    return f"for {rule.source.name}, {rule.subject} {'cannot be' if denied else case_verb(rule)} {either(labels)}"


def case_verb(rule: Cases) -> str:
    """The verb between the subject of some cases and a label."""
    plural = rule.theme in ("sandwich", "pattern", "kept", "runs") or rule.subject.startswith("the shades")
    return "are" if plural else "is"


def amounts(quantity: Quantity, mask: int, known: int) -> str:
    """As in "4 or 5", "at most 6" and "anything but 7"."""
    values, before = quantity.values(mask), quantity.values(known)
    gone = sorted(set(before) - set(values))
    if len(values) <= _MOST_LISTED or not gone:
        return numbers(values)
    if gone[0] > values[-1]:
        return f"at most {values[-1]}"
    if gone[-1] < values[0]:
        return f"at least {values[0]}"
    return f"anything but {numbers(gone)}" if len(gone) <= _MOST_LISTED and len(gone) < len(values) else numbers(values)
