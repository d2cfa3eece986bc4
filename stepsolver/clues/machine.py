"""Reduces a state machine over a fixed number of cells to its smallest table."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

DEAD = -1


class TooLarge(Exception):
    """The machine takes more moves to explore than were allowed."""


class Machine(NamedTuple):
    """`moves[position][state][i]` is the state after the ith symbol, or DEAD. The start is 0, if there is one.

    States are numbered in the order of their moves, so machines that accept the same words are equal.
    """

    moves: tuple[tuple[tuple[int, ...], ...], ...]


def minimal(
    start: Hashable,
    advance: Callable[[Hashable, int, int], Hashable | None],
    accepts: Callable[[Hashable], bool],
    length: int,
    symbols: Sequence[int],
    most_moves: int | None = None,
) -> Machine:
    layers: list[list[list[int]]] = []
    states, spent = [start], 0
    for position in range(length):
        spent += len(states) * len(symbols)
        if most_moves is not None and spent > most_moves:
            raise TooLarge
        numbers: dict[Hashable, int] = {}
        layers.append(
            [
                [
                    DEAD
                    if (after := advance(state, position, symbol)) is None
                    else numbers.setdefault(after, len(numbers))
                    for symbol in symbols
                ]
                for state in states
            ]
        )
        states = list(numbers)
    classes = [0 if accepts(state) else DEAD for state in states]
    moves = []
    for layer in reversed(layers):
        classes.append(DEAD)  # So that a DEAD move, as an index, stays DEAD.
        rows = [tuple(classes[after] for after in row) for row in layer]
        alive = {row: number for number, row in enumerate(sorted({row for row in rows if max(row) != DEAD}))}
        classes = [alive.get(row, DEAD) for row in rows]
        moves.append(tuple(alive))
    return Machine(tuple(reversed(moves)))
