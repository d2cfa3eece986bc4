"""Families of digit sets, held in one integer.

A set of ranks is a number below `2 ** size`, and a *family* has that number's bit set. Adding rank `r` to every
set that lacks it is then one shift by `2 ** r`, however many sets there are.
"""

from functools import cache, lru_cache

from stepsolver.model.bitset import members
from stepsolver.model.memo import union

ANY = -1
"""The family of all sets."""


@cache
def lacking(size: int) -> tuple[int, ...]:
    """For each rank, the family of the sets without it."""
    everything = (1 << (1 << size)) - 1
    return tuple(everything // ((1 << (1 << rank)) + 1) for rank in range(size))


@cache
def singles(size: int) -> int:
    """The family of the sets of one rank."""
    return sum(1 << (1 << rank) for rank in range(size))


@lru_cache(maxsize=2048)
def avoiding(size: int, ranks: int) -> int:
    """The family of the sets with none of these ranks."""
    return ~union(~lacking(size)[rank] for rank in members(ranks))


@lru_cache(maxsize=2048)
def holding(size: int, ranks: int) -> int:
    """The family of the sets with all of these ranks."""
    return ~union(lacking(size)[rank] for rank in members(ranks))


@lru_cache(maxsize=4096)
def common(size: int, family: int) -> int:
    """The ranks that every set of the family has."""
    return sum(1 << rank for rank, without in enumerate(lacking(size)) if not family & without)


def complements(size: int, family: int) -> int:
    """The family of the sets that complete these to all the ranks."""
    return int(f"{family:0{1 << size}b}"[::-1], 2)


@lru_cache(maxsize=64)
def by_total(amounts: tuple[int, ...], count: int) -> tuple[tuple[int, int], ...]:
    """Each total that `count` different ranks can make, with the family of the sets that make it."""
    found: list[dict[int, int]] = [{0: 1}] + [{} for _ in range(count)]
    for rank, amount in enumerate(amounts):
        for held in range(min(count, rank + 1), 0, -1):
            larger = found[held]
            for total, family in found[held - 1].items():
                larger[total + amount] = larger.get(total + amount, 0) | family << (1 << rank)
    return tuple(sorted(found[count].items()))
