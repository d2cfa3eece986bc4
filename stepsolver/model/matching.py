"""Giving each of several cells a different one of its options. Options are sets in one integer."""

from collections.abc import Sequence

from stepsolver.model.bitset import members
from stepsolver.model.memo import union


def one_each(options: Sequence[int]) -> list[int] | None:
    """What is left of each cell's options when as many options as cells are each used once; None if they cannot be.

    Given one complete assignment, a cell can take another option exactly when a cycle of swaps leads back to its own.
    """
    left = _without_singles(list(options))
    if left is None:
        return None
    loose = [i for i, own in enumerate(left) if own & own - 1]
    sets = [left[i] for i in loose]
    sizes = sorted(map(int.bit_count, sets))
    if all(size > count for count, size in enumerate(sizes[:-1], 1)) and union(sets).bit_count() >= len(sets):
        return left
    owner, stuck = _assign(sets)
    if stuck:
        return None
    swaps = {option: sets[i] for option, i in owner.items()}
    while swaps:
        cycle = _cycle(swaps)
        if cycle.bit_count() == len(sets):
            break
        for option in [option for option in swaps if option & cycle]:
            left[loose[owner[option]]] &= cycle
            del swaps[option]
    return left


def _cycle(swaps: dict[int, int]) -> int:
    """The options that can be reached from the first by swaps, and from which it can be reached."""
    onward = back = next(iter(swaps))
    while True:
        before = onward, back
        for option, others in swaps.items():
            if option & onward:
                onward |= others
            if others & back:
                back |= option
        if before == (onward, back):
            return onward & back


def shortfall(options: Sequence[int]) -> list[int]:
    """A small group of positions with fewer options between them than members, or nothing if each can have one."""
    return min(_assign(options)[1], key=len, default=[])


def _without_singles(left: list[int]) -> list[int] | None:
    taken = 0
    while True:
        fixed = 0
        for own in left:
            if not own & own - 1:
                if fixed & own or not own:
                    return None
                fixed |= own
        if fixed == taken:
            return left
        taken = fixed
        left = [own & ~fixed if own & own - 1 else own for own in left]


def _assign(options: Sequence[int]) -> tuple[dict[int, int], list[list[int]]]:
    """Each used option's owner, and for each position left without one, the group that competes with it."""
    owner: dict[int, int] = {}
    used = tried = 0

    def seat(i: int) -> bool:
        nonlocal used, tried
        if free := options[i] & ~used:
            used |= free & -free
            owner[free & -free] = i
            return True
        while untried := options[i] & ~tried:
            option = untried & -untried
            tried |= option
            if seat(owner[option]):
                owner[option] = i
                return True
        return False

    stuck = []
    for i in sorted(range(len(options)), key=lambda i: options[i].bit_count()):
        tried = 0
        if not seat(i):
            stuck.append(sorted([i, *(owner[1 << option] for option in members(tried))]))
    return owner, stuck
