"""Sentences about what single cells hold."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.memo import union
from stepsolver.model.primitives import Allow
from stepsolver.words.clauses import either, joined
from stepsolver.words.digits import digits
from stepsolver.words.phrases import counted, named, options

_MOST_GIVEN = 4


def given(board: Board, masks: Masks | dict[int, int], cells: Sequence[int]) -> str:
    """What is known of some cells, to follow "with": "r1c1 (3 or 4) and r1c2 (shaded)"."""
    if len(cells) > _MOST_GIVEN:
        return f"the candidates left in {named(board, cells)}"
    return joined([f"{board.names[cell]} ({options(board, masks[cell])})" for cell in cells]) or "any digits"


def placements(board: Board, removals: Removals) -> str:
    """As in "3 in r1c1 or r1c2, or 4 in r1c3"."""
    alike = {mask: [cell for cell, own in removals if own == mask] for _, mask in removals}
    return either([f"{options(board, mask)} in {named(board, cells, 'or')}" for mask, cells in alike.items()])


def restriction(board: Board, rule: Allow, wanted: Removals) -> Wording:
    return Wording(f"{named(board, (cell for cell, _ in wanted))} must be {rule.says}, by {rule.source.name}.")


def last_shade(board: Board, cell: int, shaded: bool) -> str:
    return f"Every digit is ruled out for {board.names[cell]} as {board.shade_word(not shaded)}."


def no_repeats(board: Board, ranks: dict[int, int], wanted: Removals) -> Wording:
    """`ranks` has the digits that each cell can be."""
    rule, known = f"No digit repeats in {named(board, ranks)}", [own for own in ranks.values() if own.bit_count() == 1]
    if wanted:
        held = union(known) & board.ranks(union(mask for _, mask in wanted))
        return Wording(f"{rule}, which already hold {digits(board, held)}.")
    if twice := next((own for own in known if known.count(own) > 1), 0):
        cells = named(board, (cell for cell, own in ranks.items() if own == twice))
        return Wording(f"{rule}, but {cells} are each {digits(board, twice)}.")
    left = digits(board, union(ranks.values()))
    return Wording(f"{rule}, but those {counted(len(ranks), 'cell')} have only {left} between them.")
