"""Sentences about cells that are equal or unequal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Source
from stepsolver.words.digits import digits
from stepsolver.words.phrases import listed, named


class Apart(NamedTuple):
    """`cell` is or equals `near`, which `sees` the cell `far` of another colour or else was shown to differ from it."""

    cell: int
    near: int
    far: int
    sees: bool


def stated(source: Source) -> str:
    return f"By {source.name}, cells that match hold the same digit."


def beside_a_pair(board: Board, cells: Sequence[int], third: int, ranks: int) -> str:
    return f"{named(board, cells)} both see {board.names[third]}, and all three are {digits(board, ranks, 'or')}."


def shared(board: Board, source: int, cells: Sequence[int], mask: int) -> Wording:
    left, lost = board.ranks(mask), board.unshaded ^ board.ranks(mask)
    has = f"is {digits(board, left, 'or')}" if left.bit_count() <= lost.bit_count() else ""
    other = f"{board.names[source]}, which {has or 'cannot be ' + digits(board, lost, 'or')}"
    text = f"{named(board, cells)} {'were' if cells[1:] else 'was'} shown to equal {other}."
    return Wording(text, Marks(cells=(source,)), cause=f"equal to {other}")


def barred(board: Board, source: int, cell: int, mask: int) -> Wording:
    other = f"{board.names[source]}, which is {digits(board, board.ranks(mask))}"
    return Wording(
        f"{board.names[cell]} was shown to differ from {other}.", Marks(cells=(source,)), cause=f"not equal to {other}"
    )


def places(
    board: Board,
    colour: Sequence[int],
    house: House,
    left: Sequence[int],
    ranks: int,
    closed: Sequence[Apart],
    lacking: Sequence[int],
    pointed: Mapping[int, Sequence[Apart]],
) -> str:
    """With no place `left`, it is for the colour being one of `ranks` that the house has none."""
    names, held = board.names, digits(board, ranks, "or") if ranks else ""
    opening = f"{named(board, colour)} were shown to be equal. " if colour[1:] else ""
    subject = "their digit" if colour[1:] else f"the digit in {names[colour[0]]}"
    why = list(_apart(board, closed))
    if not left:
        return f"{opening}Every place for {held} in {house.name} differs from {subject}: {'; '.join(why)}."
    why += [f"{named(board, lacking)} cannot be {held}"] if lacking else []
    subject += f" ({held})" if lacking else ""
    text = f"{opening}In {house.name} {subject} can go only in {named(board, left, 'or')}, as {'; '.join(why)}."
    if not pointed:
        return text
    other, reasons = next(iter(pointed.items()))
    if all(one.cell == one.near and one.far == other and one.sees for one in reasons):
        return f"{text} {named(board, list(pointed))} {'see' if len(pointed) > 1 else 'sees'} all of those."
    equal = [cell for cell in dict.fromkeys(one.far for one in reasons) if cell != other]
    also = f", which equals {named(board, equal)}" if equal else ""
    return f"{text} Each of those differs from {names[other]}{also}: {'; '.join(_apart(board, reasons))}."


def _apart(board: Board, reasons: Sequence[Apart]) -> Iterator[str]:
    """Cells with the same reason are named together."""
    groups: dict[tuple[bool, int], list[str]] = {}
    for cell, near, far, sees in reasons:
        name = board.names[cell] if cell == near else f"{board.names[cell]} (through its equal {board.names[near]})"
        groups.setdefault((not sees, far), []).append(name)
    for (shown, far), own in sorted(groups.items()):
        verb = f"{'were' if own[1:] else 'was'} shown to differ from" if shown else "see" if own[1:] else "sees"
        yield f"{listed(own)} {verb} {board.names[far]}"
