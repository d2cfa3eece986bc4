"""The sets of values that a renban or a nabner can hold. Each is a *shape*, a set of levels."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from stepsolver.model.bitset import bitset, in_at_least, lowest, meeting, members
from stepsolver.model.memo import Memo, unions
from stepsolver.techniques.renban.scale import Scale

_MOST_SHAPES = 6000


class Shapes:
    """A list of shapes. A choice among them is a set of their positions, so one operation tests them all.

    listed:      False if there are too many, and then the list is empty.
    meeting:     the shapes that hold any of some levels.
    with_values: for a set of levels and a count, the shapes that hold at least so many of them.
    with_digits: the same, but the levels must show that many different digits.
    """

    def __init__(self, scale: Scale, shapes: list[int]) -> None:
        self.scale, self.listed = scale, len(shapes) <= _MOST_SHAPES
        self.list = shapes = shapes if self.listed else []
        self.all = (1 << len(shapes)) - 1
        self.having = [bitset(i for i, s in enumerate(shapes) if s >> level & 1) for level in range(len(scale.values))]
        self.meeting = unions(self.having)
        self.with_values: Memo[tuple[int, int], int] = Memo(lambda key: self._with_values(*key))
        self.with_digits: Memo[tuple[int, int], int] = Memo(lambda key: self._with_digits(*key))

    def chosen(self, choice: int) -> list[int]:
        return [self.list[position] for position in members(choice)]

    def reach(self, choice: int) -> int:
        """The levels that some chosen shape holds."""
        return meeting(self.having, choice)

    def _with_values(self, levels: int, count: int) -> int:
        return in_at_least([self.having[level] for level in members(levels)], count, self.all)[count]

    def _with_digits(self, levels: int, count: int) -> int:
        return in_at_least([self.meeting[levels & own] for own in self.scale.rank_levels], count, self.all)[count]


@lru_cache(maxsize=128)
def shapes_of(scale: Scale, length: int, spaced: bool) -> Shapes:
    found = _spaced(scale, scale.everything, length) if spaced else _ranges(scale, length)
    return Shapes(scale, list(islice(found, _MOST_SHAPES + 1)))


def _room(scale: Scale, levels: int) -> int:
    """How many of these levels fit on one nabner. Taking the lowest each time is never worse than any other choice."""
    count = 0
    while levels:
        levels &= ~scale.near[lowest(levels)]
        count += 1
    return count


def _ranges(scale: Scale, length: int) -> Iterator[int]:
    for start, (low, high) in enumerate(zip(scale.values, scale.values[length - 1 :], strict=False)):
        if high - low == length - 1:
            yield (1 << length) - 1 << start


def _spaced(scale: Scale, levels: int, length: int) -> Iterator[int]:
    if not length:
        yield 0
        return
    while _room(scale, levels) >= length:
        first = lowest(levels)
        yield from (1 << first | rest for rest in _spaced(scale, levels & ~scale.near[first], length - 1))
        levels ^= 1 << first
