"""Sets of small numbers (cells, digits, candidates) held in one integer."""

from collections.abc import Iterable, Sequence
from functools import lru_cache


@lru_cache(maxsize=1 << 14)
def members(bits: int) -> tuple[int, ...]:
    """The numbers in the set, smallest first."""
    found = []
    while bits:
        low = bits & -bits
        found.append(low.bit_length() - 1)
        bits ^= low
    return tuple(found)


def bitset(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    return bits.bit_length() - 1


def meeting(sets: Sequence[int], bits: int) -> int:
    """The positions of the sets that share a member with `bits`."""
    return sum([1 << position for position, own in enumerate(sets) if own & bits])


def in_at_least(sets: Iterable[int], most: int, everything: int) -> list[int]:
    """For each count from 0 to `most`, the members of `everything` that are in at least so many of the sets."""
    tally = [everything] + [0] * most
    for own in sets:
        for count in range(most, 0, -1):
            tally[count] |= tally[count - 1] & own
    return tally


@lru_cache(maxsize=256)
def transposed(table: tuple[int, ...]) -> tuple[int, ...]:
    """A relation read the other way: for each position, the set of the positions whose entry holds it."""
    positions = range(len(table))
    return tuple(bitset(first for first in positions if table[first] >> second & 1) for second in positions)
