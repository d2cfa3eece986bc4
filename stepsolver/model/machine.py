"""Reduces a state machine over a fixed number of cells to its smallest table."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar
from weakref import WeakKeyDictionary

from stepsolver.model.primitives import Scan

S = TypeVar("S", bound=Hashable)

DEAD = -1

Machine = tuple[tuple[tuple[int, ...], ...], ...]
"""`machine[position][state][i]` is the state after the ith symbol, or DEAD.

The start is state 0; a machine that accepts nothing has no states. States are numbered in the order of their
moves, so machines that accept the same words are equal.
"""


class TooLarge(Exception):
    """The machine takes more moves to explore than were allowed."""


_reduced = WeakKeyDictionary[Callable[..., object], dict[object, Machine]]()


def machine_of(scan: Scan, candidates: Sequence[int], most_moves: int | None = None) -> Machine:
    """A scan's smallest table. It is worked out once, however often the scan is renamed."""
    known, key = _reduced.setdefault(scan.advance, {}), (scan.start, scan.accepts, len(scan.cells), *candidates)
    if key not in known:
        known[key] = minimal(scan.start, scan.advance, scan.accepts, len(scan.cells), candidates, most_moves)
    return known[key]


def minimal(
    start: S,
    advance: Callable[[S, int, int], S | None],
    accepts: Callable[[S], bool],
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
        numbers: dict[S, int] = {}
        moves = ((advance(state, position, symbol) for symbol in symbols) for state in states)
        layers.append([[DEAD if s is None else numbers.setdefault(s, len(numbers)) for s in row] for row in moves])
        states = list(numbers)
    return _merged(layers, [0 if accepts(state) else DEAD for state in states])


def _merged(layers: list[list[list[int]]], classes: list[int]) -> Machine:
    """From the last cell back, states whose moves lead to the same classes form one class."""
    machine = []
    for layer in reversed(layers):
        classes.append(DEAD)  # So that a DEAD move, as an index, stays DEAD.
        rows = [tuple(classes[after] for after in row) for row in layer]
        alive = {row: number for number, row in enumerate(sorted({row for row in rows if max(row) != DEAD}))}
        classes = [alive.get(row, DEAD) for row in rows]
        machine.append(tuple(alive))
    return tuple(reversed(machine))
