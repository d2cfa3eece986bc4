"""Joining clauses into sentences."""

from collections.abc import Sequence

from stepsolver.model.board import Board
from stepsolver.words.phrases import listed, named

LONGEST = 370
"""The most characters in a reason."""


def joined(clauses: Sequence[str]) -> str:
    """Clauses as a list, parted by semicolons if they hold lists of their own."""
    if len(clauses) > 2 and any(", " in clause or " and " in clause for clause in clauses):
        return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
    if len(clauses) == 2 and (" or " in clauses[0] or " and " in "".join(clauses)):
        return ", and ".join(clauses)
    return listed(clauses)


def either(choices: Sequence[str]) -> str:
    """As in "a, b or c", with an "or" before each choice if they hold lists of their own."""
    return ", or ".join(choices) if any(" and " in c or " or " in c for c in choices) else listed(choices, "or")


def seeing(board: Board, cells: Sequence[int]) -> str:
    """As in "r1c1 sees" and "r1c1 and r1c2 see"."""
    return f"{named(board, cells, most=4)} {'see' if cells[1:] else 'sees'}"


def all_of(count: int, pronoun: str) -> str:
    """As in "which", "both of which" and "all of which"."""
    return pronoun if count == 1 else f"{'both' if count == 2 else 'all'} of {pronoun}"
