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


def without_repeats(machine: Machine, size: int) -> Machine:
    """For cells that share a house: the machine without the moves that no word of different digits makes.

    Symbols that are `size` apart are one digit. A family of digit sets is an integer with a bit for each set.
    """
    lacking = [((1 << (1 << size)) - 1) // ((1 << (1 << rank)) + 1) for rank in range(size)]
    used = [{0: 1} if machine[0] else {}]
    for table in machine:
        further: dict[int, int] = {}
        for state, family in used[-1].items():
            for symbol, after in enumerate(table[state]):
                if after != DEAD and (sets := (family & lacking[symbol % size]) << (1 << symbol % size)):
                    further[after] = further.get(after, 0) | sets
        used.append(further)
    layers, needed = [[[DEAD] * len(row) for row in table] for table in machine], used.pop()
    for table, layer, families in zip(machine[::-1], layers[::-1], used[::-1], strict=True):
        earlier: dict[int, int] = {}
        for state, family in families.items():
            for symbol, after in enumerate(table[state]):
                if sets := needed.get(after, 0) >> (1 << symbol % size) & lacking[symbol % size] & family:
                    layer[state][symbol], earlier[state] = after, earlier.get(state, 0) | sets
        needed = earlier
    return _merged(layers, [0])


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
