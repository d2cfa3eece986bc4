"""Sets of small numbers (cells, digits, candidates) held in one integer."""

from collections.abc import Iterable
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


@lru_cache(maxsize=256)
def transposed(table: tuple[int, ...]) -> tuple[int, ...]:
    """A relation read the other way: for each position, the set of the positions whose entry holds it."""
    positions = range(len(table))
    return tuple(bitset(first for first in positions if table[first] >> second & 1) for second in positions)
