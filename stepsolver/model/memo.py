"""Unions and intersections of sets, and lookup tables that fill themselves with them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from stepsolver.model.bitset import members

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function read by subscript, which is quicker than a cached call. It forgets everything when it is full."""

    def __init__(self, compute: Callable[[K], V], most: int = 20_000) -> None:
        super().__init__()
        self._compute, self._most = compute, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        found = self[key] = self._compute(key)
        return found


class Once(Generic[V]):
    """`functools.cached_property` without the lock that Python 3.11 takes, which is dear for short-lived objects."""

    def __init__(self, compute: Callable[[Any], V]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, owner: object, _: object = None) -> V:
        found = owner.__dict__[self._name] = self._compute(owner)
        return found


def union(sets: Iterable[int]) -> int:
    found = 0
    for own in sets:
        found |= own
    return found


def unions(table: Sequence[int]) -> Memo[int, int]:
    """For a set of positions in `table`, the union of their entries."""

    def merged(positions: int) -> int:
        found = 0
        for position in members(positions):
            found |= table[position]
        return found

    return Memo(merged)


def intersections(table: Sequence[int]) -> Memo[int, int]:
    """For a set of positions in `table`, what their entries share. The empty set gives everything, which is -1."""

    def shared(positions: int) -> int:
        found = -1
        for position in members(positions):
            found &= table[position]
        return found

    return Memo(shared)
